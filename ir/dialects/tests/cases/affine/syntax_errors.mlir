func.func @apply_without_a_map(%i: index) {
  // expected-error @+1 {{invalid kind of attribute specified}}
  %r = affine.apply 4(%i)
  return
}

// -----

func.func @apply_with_a_symbol_too_many(%i: index, %n: index) {
  // expected-error @+1 {{dimension or symbol index mismatch}}
  %r = affine.apply affine_map<(d0) -> (d0)>(%i)[%n]
  return
}

// -----

func.func @load_from_a_tensor(%t: tensor<8xf32>) {
  // expected-error @+1 {{invalid kind of type specified: expected builtin.memref, but found 'tensor<8xf32>'}}
  %r = affine.load %t[0] : tensor<8xf32>
  return
}

// -----

func.func @dma_with_one_stride(%i: index, %n: index, %line: memref<?xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{expected two stride related operands}}
  affine.dma_start %line[0], %line[1], %tag[0], %n, %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_with_two_types(%n: index, %line: memref<?xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{expected three types}}
  affine.dma_start %line[0], %line[1], %tag[0], %n : memref<?xf32>, memref<?xf32>
  return
}

// -----

func.func @bound_without_its_dimension() {
  // expected-error @+1 {{dim operand count and affine map dim count must match}}
  affine.for %a = 0 to affine_map<(d0) -> (d0)>() {
  }
  return
}

// -----

func.func @set_without_its_symbol() {
  // expected-error @+1 {{symbol operand count and integer set symbol count must match}}
  affine.if affine_set<()[s0] : (s0 >= 0)>() {
  }
  return
}

// -----

func.func @bound_of_two_values(%i: index, %j: index) {
  // expected-error @+1 {{expected only one loop bound operand}}
  affine.for %a = 0 to %i, %j {
  }
  return
}

// -----

func.func @bound_is_a_string() {
  // expected-error @+1 {{expected valid affine map representation for loop bounds}}
  affine.for %a = 0 to "eight" {
  }
  return
}

// -----

func.func @bound_without_max() {
  // expected-error @+1 {{lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %a = affine_map<() -> (0, 1)>() to 8 {
  }
  return
}

// -----

func.func @bound_is_an_undefined_alias() {
  // expected-error @+1 {{undefined symbol alias id 'missing'}}
  affine.for %a = 0 to #missing() {
  }
  return
}

// -----

func.func @negative_step() {
  // expected-error @+1 {{expected step to be representable as a positive signed integer}}
  affine.for %a = 0 to 8 step -1 {
  }
  return
}

// -----

func.func @more_types_than_carried_values(%x: i32) {
  // expected-error @+1 {{mismatch between the number of loop-carried values and results}}
  %r:2 = affine.for %a = 0 to 8 iter_args(%p = %x) -> (i32, i32) {
  }
  return
}

// -----

func.func @condition_is_a_map() {
  // expected-error @+1 {{invalid kind of attribute specified}}
  affine.if affine_map<() -> (0)>() {
  }
  return
}

// -----

func.func @unknown_reduction(%v: f32) {
  // expected-error @+1 {{invalid reduction value: "sum"}}
  %r = affine.parallel (%a) = (0) to (8) reduce ("sum") -> f32 {
    affine.yield %v : f32
  }
  return
}

// -----

func.func @step_is_a_value(%k: index) {
  // expected-error @+1 {{steps must be constant integers}}
  affine.parallel (%a) = (0) to (8) step (%k) {
  }
  return
}
