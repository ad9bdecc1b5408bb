func.func @result_without_an_output() {
  // expected-error @+1 {{produces 1 results, but has only 0 outputs}}
  %r = "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 8>}> ({
  ^bb0(%a: index):
    scf.forall.in_parallel {}
  }) : () -> tensor<8xf32>
  return
}

// -----

func.func @body_without_a_counter() {
  // expected-error @+1 {{region expects 1 arguments}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 8>}> ({
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @counter_is_no_index() {
  // expected-error @+1 {{expects 0-th block argument to be an index}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 8>}> ({
  ^bb0(%a: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @argument_differs_from_its_output(%t: tensor<8xf32>) {
  // expected-error @+1 {{type mismatch between 0-th output and corresponding block argument}}
  %r = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 8>}> ({
  ^bb0(%a: index, %out: tensor<4xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @result_differs_from_its_output(%t: tensor<8xf32>) {
  // expected-error @+1 {{expected type of operand #0 ('tensor<8xf32>') to match type of corresponding result ('tensor<4xf32>')}}
  %r = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 8>}> ({
  ^bb0(%a: index, %out: tensor<8xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<8xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @mapping_of_another_rank() {
  // expected-error @+1 {{mapping attribute size must match op rank}}
  scf.forall (%a, %b) in (4, 4) {
  } {mapping = [0]}
  return
}
// LLVM differs: it first checks the kind of each entry, which is another dialect's.

// -----

func.func @more_bounds_than_counters() {
  // expected-error @+1 {{expected 1 upper bound values, got 2}}
  scf.forall (%a) in (4, 4) {
  }
  return
}

// -----

func.func @writes_what_is_not_shared(%t: tensor<8xf32>, %part: tensor<1xf32>) {
  %r = scf.forall (%a) in (8) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      // expected-error @+1 {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %part into %t[%a] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return
}
