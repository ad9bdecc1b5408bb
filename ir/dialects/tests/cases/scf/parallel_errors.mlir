func.func @no_dimension() {
  // expected-error @+1 {{needs at least one tuple element for lowerBound, upperBound and step}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @step_of_zero(%i: index, %n: index) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{constant step operand must be positive}}
  scf.parallel (%a) = (%i) to (%n) step (%c0) {
  }
  return
}

// -----

func.func @more_counters_than_steps(%i: index, %k: index, %n: index) {
  // expected-error @+1 {{expects the same number of induction variables: 2 as bound and step values: 1}}
  "scf.parallel"(%i, %n, %k) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%a: index, %b: index):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @counter_is_no_index(%i: index, %k: index, %n: index) {
  // expected-error @+1 {{expects arguments for the induction variable to be of index type}}
  "scf.parallel"(%i, %n, %k) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%a: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @body_ends_with_another_op(%i: index, %k: index, %n: index) {
  // expected-error @+1 {{expects body to terminate with 'scf.reduce'}}
  scf.parallel (%a) = (%i) to (%n) step (%k) {
    ub.unreachable
  }
  return
}

// -----

func.func @result_without_a_reduction(%i: index, %k: index, %n: index, %v: f32) {
  // expected-error @+1 {{expects number of results: 1 to be the same as number of reductions: 0}}
  %r = scf.parallel (%a) = (%i) to (%n) step (%k) init (%v) -> f32 {
    scf.reduce
  }
  return
}

// -----

func.func @initial_value_without_a_result(%i: index, %k: index, %n: index, %v: f32) {
  // expected-error @+1 {{expects number of results: 0 to be the same as number of initial values: 1}}
  "scf.parallel"(%i, %n, %k, %v) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%a: index):
    scf.reduce
  }) : (index, index, index, f32) -> ()
  return
}

// -----

func.func @reduces_another_type(%i: index, %k: index, %n: index, %x: i32, %v: f32) {
  %r = scf.parallel (%a) = (%i) to (%n) step (%k) init (%v) -> f32 {
    // expected-error @+1 {{expects type of 0-th reduction operand: 'i32' to be the same as the 0-th result type: 'f32'}}
    scf.reduce(%x : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      scf.reduce.return %lhs : i32
    }
  }
  return
}

// -----

func.func @value_without_a_reduction(%i: index, %k: index, %n: index, %v: f32) {
  scf.parallel (%a) = (%i) to (%n) step (%k) {
    // expected-error @+1 {{expects number of reduction regions: 0 to be the same as number of reduction operands: 1}}
    "scf.reduce"(%v) : (f32) -> ()
  }
  return
}

// -----

func.func @empty_reduction(%i: index, %k: index, %n: index, %v: f32) {
  %r = scf.parallel (%a) = (%i) to (%n) step (%k) init (%v) -> f32 {
    // expected-error @+1 {{0-th reduction has an empty body}}
    scf.reduce(%v : f32) {
    ^bb0(%lhs: f32, %rhs: f32):
    }
  }
  return
}
// LLVM differs: it first says that the block has no terminator.

// -----

func.func @reduction_with_one_argument(%i: index, %k: index, %n: index, %v: f32) {
  %r = scf.parallel (%a) = (%i) to (%n) step (%k) init (%v) -> f32 {
    // expected-error @+1 {{expected two block arguments with type 'f32' in the 0-th reduction region}}
    scf.reduce(%v : f32) {
    ^bb0(%lhs: f32):
      scf.reduce.return %lhs : f32
    }
  }
  return
}

// -----

func.func @reduction_ends_with_another_op(%i: index, %k: index, %n: index, %v: f32) {
  %r = scf.parallel (%a) = (%i) to (%n) step (%k) init (%v) -> f32 {
    // expected-error @+1 {{reduction bodies must be terminated with an 'scf.reduce.return' op}}
    scf.reduce(%v : f32) {
    ^bb0(%lhs: f32, %rhs: f32):
      ub.unreachable
    }
  }
  return
}

// -----

func.func @reduction_returns_another_type(%i: index, %k: index, %n: index, %x: i32, %v: f32) {
  %r = scf.parallel (%a) = (%i) to (%n) step (%k) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%lhs: f32, %rhs: f32):
      // expected-error @+1 {{must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %x : i32
    }
  }
  return
}
