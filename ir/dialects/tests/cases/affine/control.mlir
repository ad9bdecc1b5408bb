func.func @constant_bounds() {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  affine.for %a = max affine_map<(d0) -> (d0, 1)>(%c2) to min affine_map<(d0) -> (d0, 9)>(%c8) {
    "my.use"(%a) : (index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @constant_bounds() {
// |   affine.for %arg0 = 2 to 8 {
// |     "my.use"(%arg0) : (index) -> ()
// |   }
// |   return
// | }

// -----

func.func @outer_loop_decides_a_bound() {
  affine.for %a = 0 to 4 {
    affine.for %b = 0 to min affine_map<(d0) -> (d0 + 8, 6)>(%a) {
      "my.use"(%b) : (index) -> ()
    }
  }
  return
}
// after canonicalize:
// | func.func @outer_loop_decides_a_bound() {
// |   affine.for %arg0 = 0 to 4 {
// |     affine.for %arg1 = 0 to 6 {
// |       "my.use"(%arg1) : (index) -> ()
// |     }
// |   }
// |   return
// | }

// -----

func.func @loop_yields_an_outer_value(%x: i32, %y: i32) -> i32 {
  %r = affine.for %a = 0 to 3 iter_args(%p = %x) -> i32 {
    affine.yield %y : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @loop_yields_an_outer_value(%arg0: i32, %arg1: i32) -> i32 {
// |   return %arg1 : i32
// | }

// -----

func.func @loop_never_runs(%x: i32, %y: i32) -> i32 {
  %r = affine.for %a = 3 to 3 iter_args(%p = %x) -> i32 {
    affine.yield %y : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @loop_never_runs(%arg0: i32, %arg1: i32) -> i32 {
// |   return %arg0 : i32
// | }

// -----

func.func @loop_may_never_run(%n: index, %x: i32, %y: i32) -> i32 {
  %r = affine.for %a = 0 to %n iter_args(%p = %x) -> i32 {
    affine.yield %y : i32
  }
  return %r : i32
}
// unchanged by canonicalize

// -----

func.func @carried_values_swap(%x: i32, %y: i32) -> (i32, i32) {
  %r:2 = affine.for %a = 0 to 2 iter_args(%p = %x, %q = %y) -> (i32, i32) {
    affine.yield %q, %p : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// unchanged by canonicalize

// -----

func.func @grid_takes_in_its_bounds(%n: index) {
  %c1 = arith.constant 1 : index
  %end = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%n]
  affine.parallel (%a) = (%c1) to (%end) {
    "my.use"(%a) : (index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @grid_takes_in_its_bounds(%arg0: index) {
// |   affine.parallel (%arg1) = (1) to (symbol(%arg0) * 2) {
// |     "my.use"(%arg1) : (index) -> ()
// |   }
// |   return
// | }

// -----

func.func @condition_takes_in_its_operands(%n: index) {
  %last = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
  affine.if affine_set<(d0) : (d0 >= 0)>(%last) {
    "my.effect"() : () -> ()
  }
  return
}
// after canonicalize:
// | func.func @condition_takes_in_its_operands(%arg0: index) {
// |   affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%arg0] {
// |     "my.effect"() : () -> ()
// |   }
// |   return
// | }

// -----

func.func @empty_else(%n: index) {
  affine.if affine_set<()[s0] : (s0 >= 0)>()[%n] {
    "my.effect"() : () -> ()
  } else {
  }
  return
}
// after canonicalize:
// | func.func @empty_else(%arg0: index) {
// |   affine.if affine_set<()[s0] : (s0 >= 0)>()[%arg0] {
// |     "my.effect"() : () -> ()
// |   }
// |   return
// | }

// -----

func.func @decided_conditions(%x: i32, %y: i32) -> i32 {
  affine.if affine_set<() : (1 == 0)>() {
    "my.never"() : () -> ()
  }
  affine.if affine_set<() : (0 == 0)>() {
    "my.always"() : () -> ()
  }
  %r = affine.if affine_set<() : (1 == 0)>() -> i32 {
    affine.yield %x : i32
  } else {
    affine.yield %y : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @decided_conditions(%arg0: i32, %arg1: i32) -> i32 {
// |   "my.always"() : () -> ()
// |   return %arg1 : i32
// | }
