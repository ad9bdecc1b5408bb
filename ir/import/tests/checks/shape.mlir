func.func @f(%a: !shape.size, %b: index) {
  // expected-error @+1 {{if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
  %0 = shape.add %a, %b : !shape.size, index -> index
  return
}

// -----

func.func @f(%a: index) {
  %0 = shape.add %a, %a : index, index -> index
  return
}

// -----

func.func @f(%a: !shape.shape) {
  // expected-error @+1 {{if at least one of the operands can hold error values then the result must be of type `shape` to propagate them}}
  %0 = shape.broadcast %a, %a : !shape.shape, !shape.shape -> tensor<?xindex>
  return
}

// -----

func.func @f(%a: !shape.shape) {
  // expected-error @+1 {{required at least 2 input shapes}}
  %0 = shape.cstr_broadcastable %a : !shape.shape
  return
}

// -----

func.func @f(%w: !shape.witness, %x: i32) {
  // expected-error @+1 {{along control flow edge from Operation shape.assuming_yield to parent: successor operand type #0 'i32' should match successor input type #0 'f32'}}
  %0 = shape.assuming %w -> (f32) {
    shape.assuming_yield %x : i32
  }
  return
}

// -----

func.func @f(%s: tensor<?xindex>, %n: index, %x: f32) {
  %0 = shape.reduce(%s, %n) : tensor<?xindex> -> index {
  ^bb0(%i: index, %d: index, %a: index):
    shape.yield %a : index
  }
  return
}

// -----

func.func @f(%s: tensor<?xindex>, %n: index, %x: f32) {
  // expected-error @+1 {{ReduceOp body is expected to have 3 arguments}}
  %0 = shape.reduce(%s, %n) : tensor<?xindex> -> index {
  ^bb0(%d: index, %a: index):
    shape.yield %a : index
  }
  return
}

// -----

func.func @f(%s: tensor<?xindex>, %n: index, %x: f32) {
  // expected-error @+1 {{argument 0 of ReduceOp body is expected to be of IndexType}}
  %0 = shape.reduce(%s, %n) : tensor<?xindex> -> index {
  ^bb0(%i: i32, %d: index, %a: index):
    shape.yield %a : index
  }
  return
}

// -----

func.func @f(%s: tensor<?xindex>, %n: index, %x: f32) {
  // expected-error @+1 {{type mismatch between argument 2 of ReduceOp body and initial value 0}}
  %0 = shape.reduce(%s, %n) : tensor<?xindex> -> index {
  ^bb0(%i: index, %d: index, %a: i32):
    shape.yield %d : index
  }
  return
}

// -----

func.func @f(%s: tensor<?xindex>, %n: index, %x: f32) {
  %0 = shape.reduce(%s, %n) : tensor<?xindex> -> index {
  ^bb0(%i: index, %d: index, %a: index):
    // expected-error @+1 {{number of operands does not match number of results of its parent}}
    shape.yield %a, %a : index, index
  }
  return
}

// -----

func.func @f(%s: tensor<?xindex>, %n: index, %x: f32) {
  %0 = shape.reduce(%s, %n) : tensor<?xindex> -> index {
  ^bb0(%i: index, %d: index, %a: index):
    // expected-error @+1 {{types mismatch between yield op and its parent}}
    shape.yield %x : f32
  }
  return
}
