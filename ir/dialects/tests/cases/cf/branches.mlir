func.func @blocks_are_joined(%x: i8) -> i8 {
  cf.br ^next(%x : i8)
^next(%a: i8):
  return %a : i8
}
// after canonicalize:
// | func.func @blocks_are_joined(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @jump_to_a_jump(%x: i8) -> i8 {
  "my.branch"()[^start, ^hop, ^end] : () -> ()
^start:
  "my.effect"() : () -> ()
  cf.br ^hop
^hop:
  cf.br ^end
^end:
  return %x : i8
}
// after canonicalize:
// | func.func @jump_to_a_jump(%arg0: i8) -> i8 {
// |   "my.branch"()[^bb1, ^bb2, ^bb3] : () -> ()
// | ^bb1:  // pred: ^bb0
// |   "my.effect"() : () -> ()
// |   cf.br ^bb3
// | ^bb2:  // pred: ^bb0
// |   cf.br ^bb3
// | ^bb3:  // 3 preds: ^bb0, ^bb1, ^bb2
// |   return %arg0 : i8
// | }

// -----

func.func @known_condition(%x: i8, %y: i8) -> i8 {
  %false = arith.constant false
  cf.cond_br %false, ^yes, ^no
^yes:
  return %x : i8
^no:
  return %y : i8
}
// after canonicalize:
// | func.func @known_condition(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @two_ways_to_one_block(%p: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %p, ^hop, ^end(%y : i8)
^hop:
  cf.br ^end(%x : i8)
^end(%a: i8):
  return %a : i8
}
// after canonicalize{test-convergence=true}:
// | func.func @two_ways_to_one_block(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
// |   %0 = arith.select %arg0, %arg1, %arg2 : i8
// |   return %0 : i8
// | }

// -----

func.func @weights_survive(%p: i1, %q: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %p weights([1, 9]), ^hop, ^no
^hop:
  cf.br ^yes
^no:
  cf.cond_br %q, ^yes, ^end
^yes:
  return %x : i8
^end:
  return %y : i8
}
// after canonicalize:
// | func.func @weights_survive(%arg0: i1, %arg1: i1, %arg2: i8, %arg3: i8) -> i8 {
// |   cf.cond_br %arg0 weights([1, 9]), ^bb2, ^bb1
// | ^bb1:  // pred: ^bb0
// |   cf.cond_br %arg1, ^bb2, ^bb3
// | ^bb2:  // 2 preds: ^bb0, ^bb1
// |   return %arg2 : i8
// | ^bb3:  // pred: ^bb1
// |   return %arg3 : i8
// | }

// -----

func.func @tested_again(%p: i1, %x: i8, %y: i8) -> i8 {
  "my.branch"()[^first] : () -> ()
^again:
  cf.cond_br %p, ^yes, ^no
^first:
  cf.cond_br %p, ^again, ^no
^yes:
  return %x : i8
^no:
  return %y : i8
}
// after canonicalize:
// | func.func @tested_again(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
// |   "my.branch"()[^bb2] : () -> ()
// | ^bb1:  // pred: ^bb2
// |   return %arg1 : i8
// | ^bb2:  // pred: ^bb0
// |   cf.cond_br %arg0, ^bb1, ^bb3
// | ^bb3:  // pred: ^bb2
// |   return %arg2 : i8
// | }

// -----

func.func @condition_is_known_in_each_successor(%p: i1) -> i1 {
  cf.cond_br %p, ^yes, ^no
^yes:
  return %p : i1
^no:
  return %p : i1
}
// after canonicalize:
// | func.func @condition_is_known_in_each_successor(%arg0: i1) -> i1 {
// |   %true = arith.constant true
// |   %false = arith.constant false
// |   cf.cond_br %arg0, ^bb1, ^bb2
// | ^bb1:  // pred: ^bb0
// |   return %true : i1
// | ^bb2:  // pred: ^bb0
// |   return %false : i1
// | }

// -----

func.func @successor_has_another_entrance(%p: i1) -> i1 {
  cf.cond_br %p, ^yes, ^end
^yes:
  "my.effect"() : () -> ()
  cf.br ^end
^end:
  return %p : i1
}
// unchanged by canonicalize

// -----

func.func @one_side_is_unreachable(%p: i1, %x: i8) -> i8 {
  cf.cond_br %p, ^never, ^end
^never:
  ub.unreachable
^end:
  return %x : i8
}
// after canonicalize:
// | func.func @one_side_is_unreachable(%arg0: i1, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @endless_loop_of_jumps(%p: i1) {
  cf.cond_br %p, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}
// unchanged by canonicalize{test-convergence=true}

// -----

func.func @one_weight(%p: i1) {
  // expected-error @+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %p weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @zero_weights(%p: i1) {
  // expected-error @+1 {{branch weights cannot all be zero}}
  cf.cond_br %p weights([0, 0]), ^end, ^end
^end:
  return
}
