func.func @counter_is_no_index() {
  // expected-error @+1 {{expected body to have a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> (8)>}> ({
  ^bb0(%a: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @bound_without_a_result() {
  // expected-error @+1 {{expected upper bound map to have at least one result}}
  affine.for %a = 0 to affine_map<() -> ()>() {
  }
  return
}

// -----

func.func @initial_value_without_a_result(%x: i32) {
  // expected-error @+1 {{mismatch between the number of loop-carried values and results}}
  "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = affine_map<() -> (8)>}> ({
  ^bb0(%a: index, %p: i32):
    affine.yield
  }) : (i32) -> ()
  return
}
// LLVM differs: it first checks the flow between the regions.

// -----

func.func @result_without_an_argument(%x: i32) {
  // expected-error @+1 {{mismatch between the number of basic block args and results}}
  %r = "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = affine_map<() -> (8)>}> ({
  ^bb0(%a: index):
    affine.yield %x : i32
  }) : (i32) -> i32
  return
}
// LLVM differs: it first compares the initial values with the arguments.

// -----

func.func @operand_that_the_set_lacks(%i: index) {
  // expected-error @+1 {{operand count and condition integer set dimension and symbol count must match}}
  "affine.if"(%i) <{condition = affine_set<() : (0 == 0)>}> ({
    affine.yield
  }, {
  }) : (index) -> ()
  return
}

// -----

func.func @more_bounds_than_counters() {
  // expected-error @+1 {{the number of region arguments (1) and the number of map groups for lower (2) and upper bound (1), and the number of steps (1) must all match}}
  affine.parallel (%a) = (0, 0) to (8) {
  }
  return
}

// -----

func.func @grid_bound_without_a_result() {
  // expected-error @+1 {{expected lower bound map to have at least one result}}
  affine.parallel (%a) = (max()) to (8) {
  }
  return
}

// -----

func.func @groups_do_not_add_up() {
  // expected-error @+1 {{expected lower bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsGroups = dense<2> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (8)>}> ({
  ^bb0(%a: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @result_without_a_reduction(%v: f32) {
  // expected-error @+1 {{a reduction must be specified for each output}}
  %r = affine.parallel (%a) = (0) to (8) -> f32 {
    affine.yield %v : f32
  }
  return
}

// -----

func.func @integer_reduction_of_floats(%v: f32) {
  // expected-error @+1 {{result type cannot match reduction attribute}}
  %r = affine.parallel (%a) = (0) to (8) reduce ("addi") -> f32 {
    affine.yield %v : f32
  }
  return
}

// -----

// Yield in a function.
func.func @f() {
  // expected-error @+1 {{only terminates affine.if/for/parallel regions}}
  affine.yield
}

// -----

func.func @yields_too_many(%v: f32) {
  affine.parallel (%a) = (0) to (8) {
    // expected-error @+1 {{parent of yield must have same number of results as the yield operands}}
    affine.yield %v : f32
  }
  return
}

// -----

func.func @yields_another_type(%x: i32) {
  %r = affine.parallel (%a) = (0) to (8) reduce ("addf") -> f32 {
    // expected-error @+1 {{types mismatch between yield op and its parent}}
    affine.yield %x : i32
  }
  return
}
