func.func @result_without_an_initial_value(%i: index, %k: index, %n: index) {
  // expected-error @+1 {{mismatch in number of loop-carried values and defined values}}
  %r = "scf.for"(%i, %n, %k) ({
  ^bb0(%a: index):
    scf.yield
  }) : (index, index, index) -> i32
  return
}

// -----

func.func @body_without_a_counter(%i: index, %k: index, %n: index) {
  // expected-error @+1 {{expected body to have at least 1 argument(s) for the induction variable}}
  "scf.for"(%i, %n, %k) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// LLVM differs: it counts -1 carried values.

// -----

func.func @counter_of_another_type(%i: index, %k: index, %n: index) {
  // expected-error @+1 {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%i, %n, %k) ({
  ^bb0(%a: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @initial_value_without_an_argument(%i: index, %k: index, %n: index, %x: i32) {
  // expected-error @+1 {{different number of inits and region iter_args: 1 != 0}}
  %r = "scf.for"(%i, %n, %k, %x) ({
  ^bb0(%a: index):
    scf.yield %x : i32
  }) : (index, index, index, i32) -> i32
  return
}

// -----

func.func @yields_too_many(%i: index, %k: index, %n: index, %x: i32) {
  // expected-error @+1 {{different number of region iter_args and yielded values: 1 != 2}}
  %r = scf.for %a = %i to %n step %k iter_args(%p = %x) -> i32 {
    scf.yield %p, %p : i32, i32
  }
  return
}

// -----

func.func @argument_differs_from_its_initial_value(%i: index, %k: index, %n: index, %x: i32) {
  // expected-error @+1 {{0-th init and 0-th region iter_arg have different type: 'i32' != 'f32'}}
  %r = "scf.for"(%i, %n, %k, %x) ({
  ^bb0(%a: index, %p: f32):
    scf.yield %p : f32
  }) : (index, index, index, i32) -> f32
  return
}

// -----

func.func @yields_another_type(%i: index, %k: index, %n: index, %c: i1) {
  // expected-error @+1 {{0-th region iter_arg and 0-th yielded value have different type: 'i1' != 'index'}}
  %r = scf.for %a = %i to %n step %k iter_args(%p = %c) -> i1 {
    scf.yield %a : index
  }
  return
}

// -----

func.func @result_differs_from_its_argument(%i: index, %k: index, %n: index, %x: i32) {
  // expected-error @+1 {{0-th region iter_arg and 0-th loop result have different type: 'i32' != 'f32'}}
  %r = "scf.for"(%i, %n, %k, %x) ({
  ^bb0(%a: index, %p: i32):
    scf.yield %p : i32
  }) : (index, index, index, i32) -> f32
  return
}

// -----

func.func @test_ends_with_a_yield() {
  // expected-error @+1 {{expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @body_ends_with_a_condition(%c: i1) {
  // expected-error @+1 {{expects the 'after' region to terminate with 'scf.yield'}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.condition(%c)
  }
  return
}
