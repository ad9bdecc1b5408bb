func.func @condition_in_a_loop(%c: i1, %x: i32, %y: i32, %z: i32) {
  scf.for %a = %x to %y step %z : i32 {
    scf.if %c {
      "my.use"(%a) : (i32) -> ()
    }
  }
  return
}
// after convert-scf-to-cf:
// | func.func @condition_in_a_loop(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i32) {
// |   cf.br ^bb1(%arg1 : i32)
// | ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb4
// |   %1 = arith.cmpi slt, %0, %arg2 : i32
// |   cf.cond_br %1, ^bb2, ^bb5
// | ^bb2:  // pred: ^bb1
// |   cf.cond_br %arg0, ^bb3, ^bb4
// | ^bb3:  // pred: ^bb2
// |   "my.use"(%0) : (i32) -> ()
// |   cf.br ^bb4
// | ^bb4:  // 2 preds: ^bb2, ^bb3
// |   %2 = arith.addi %0, %arg3 : i32
// |   cf.br ^bb1(%2 : i32)
// | ^bb5:  // pred: ^bb1
// |   return
// | }

// -----

func.func @unsigned_loop_with_a_result(%c: i1, %x: i32, %y: i32, %z: i32, %v: f32) -> f32 {
  %r = scf.for unsigned %a = %x to %y step %z iter_args(%p = %v) -> f32 : i32 {
    %q = scf.if %c -> f32 {
      scf.yield %p : f32
    } else {
      scf.yield %v : f32
    }
    scf.yield %q : f32
  }
  return %r : f32
}
// after convert-scf-to-cf:
// | func.func @unsigned_loop_with_a_result(%arg0: i1, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: f32) -> f32 {
// |   cf.br ^bb1(%arg1, %arg4 : i32, f32)
// | ^bb1(%0: i32, %1: f32):  // 2 preds: ^bb0, ^bb6
// |   %2 = arith.cmpi ult, %0, %arg2 : i32
// |   cf.cond_br %2, ^bb2, ^bb7
// | ^bb2:  // pred: ^bb1
// |   cf.cond_br %arg0, ^bb3, ^bb4
// | ^bb3:  // pred: ^bb2
// |   cf.br ^bb5(%1 : f32)
// | ^bb4:  // pred: ^bb2
// |   cf.br ^bb5(%arg4 : f32)
// | ^bb5(%3: f32):  // 2 preds: ^bb3, ^bb4
// |   cf.br ^bb6
// | ^bb6:  // pred: ^bb5
// |   %4 = arith.addi %0, %arg3 : i32
// |   cf.br ^bb1(%4, %3 : i32, f32)
// | ^bb7:  // pred: ^bb1
// |   return %1 : f32
// | }

// -----

func.func @loop_with_a_test(%x: i32) -> i32 {
  %r = scf.while (%p = %x) : (i32) -> i32 {
    %more = "my.more"(%p) : (i32) -> i1
    scf.condition(%more) %p : i32
  } do {
  ^bb0(%a: i32):
    %next = "my.next"(%a) : (i32) -> i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after convert-scf-to-cf:
// | func.func @loop_with_a_test(%arg0: i32) -> i32 {
// |   cf.br ^bb1(%arg0 : i32)
// | ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
// |   %1 = "my.more"(%0) : (i32) -> i1
// |   cf.cond_br %1, ^bb2(%0 : i32), ^bb3
// | ^bb2(%2: i32):  // pred: ^bb1
// |   %3 = "my.next"(%2) : (i32) -> i32
// |   cf.br ^bb1(%3 : i32)
// | ^bb3:  // pred: ^bb1
// |   return %0 : i32
// | }

// -----

func.func @loop_that_tests_last(%x: i32) -> i32 {
  %r = scf.while (%p = %x) : (i32) -> i32 {
    %next:2 = "my.next"(%p) : (i32) -> (i1, i32)
    scf.condition(%next#0) %next#1 : i32
  } do {
  ^bb0(%a: i32):
    scf.yield %a : i32
  }
  return %r : i32
}
// after convert-scf-to-cf:
// | func.func @loop_that_tests_last(%arg0: i32) -> i32 {
// |   cf.br ^bb1(%arg0 : i32)
// | ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
// |   %1:2 = "my.next"(%0) : (i32) -> (i1, i32)
// |   cf.cond_br %1#0, ^bb1(%1#1 : i32), ^bb2
// | ^bb2:  // pred: ^bb1
// |   return %1#1 : i32
// | }

// -----

func.func @region_that_runs_once(%x: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    scf.yield %x : i32
  }
  return %r : i32
}
// after convert-scf-to-cf:
// | func.func @region_that_runs_once(%arg0: i32) -> i32 {
// |   cf.br ^bb1
// | ^bb1:  // pred: ^bb0
// |   cf.br ^bb2(%arg0 : i32)
// | ^bb2(%0: i32):  // pred: ^bb1
// |   return %0 : i32
// | }

// -----

func.func @switch(%i: index, %x: i32, %y: i32) -> i32 {
  %r = scf.index_switch %i -> i32
  case 4294967296 {
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  return %r : i32
}
// LLVM differs: it narrows the flag to `i32`.
// after convert-scf-to-cf:
// | func.func @switch(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
// |   %0 = arith.index_cast %arg0 : index to i64
// |   cf.switch %0 : i64, [
// |     default: ^bb2,
// |     4294967296: ^bb1
// |   ]
// | ^bb1:  // pred: ^bb0
// |   cf.br ^bb3(%arg1 : i32)
// | ^bb2:  // pred: ^bb0
// |   cf.br ^bb3(%arg2 : i32)
// | ^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
// |   return %1 : i32
// | }

// -----

func.func @reduction(%i: index, %j: index, %k: index, %n: index, %v: f32) -> f32 {
  %r = scf.parallel (%a, %b) = (%i, %j) to (%n, %n) step (%k, %k) init (%v) -> f32 {
    %p = "my.next"(%a, %b) : (index, index) -> f32
    scf.reduce(%p : f32) {
    ^bb0(%lhs: f32, %rhs: f32):
      %sum = arith.addf %lhs, %rhs : f32
      scf.reduce.return %sum : f32
    }
  }
  return %r : f32
}
// after convert-scf-to-cf:
// | func.func @reduction(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: f32) -> f32 {
// |   cf.br ^bb1(%arg0, %arg4 : index, f32)
// | ^bb1(%0: index, %1: f32):  // 2 preds: ^bb0, ^bb5
// |   %2 = arith.cmpi slt, %0, %arg3 : index
// |   cf.cond_br %2, ^bb2, ^bb6
// | ^bb2:  // pred: ^bb1
// |   cf.br ^bb3(%arg1, %1 : index, f32)
// | ^bb3(%3: index, %4: f32):  // 2 preds: ^bb2, ^bb4
// |   %5 = arith.cmpi slt, %3, %arg3 : index
// |   cf.cond_br %5, ^bb4, ^bb5
// | ^bb4:  // pred: ^bb3
// |   %6 = "my.next"(%0, %3) : (index, index) -> f32
// |   %7 = arith.addf %4, %6 : f32
// |   %8 = arith.addi %3, %arg2 : index
// |   cf.br ^bb3(%8, %7 : index, f32)
// | ^bb5:  // pred: ^bb3
// |   %9 = arith.addi %0, %arg2 : index
// |   cf.br ^bb1(%9, %4 : index, f32)
// | ^bb6:  // pred: ^bb1
// |   return %1 : f32
// | }

// -----

func.func @threads(%n: index) {
  scf.forall (%a) in (%n) {
    "my.use"(%a) : (index) -> ()
  }
  return
}
// after convert-scf-to-cf:
// | func.func @threads(%arg0: index) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   cf.br ^bb1(%c0 : index)
// | ^bb1(%0: index):  // 2 preds: ^bb0, ^bb2
// |   %1 = arith.cmpi slt, %0, %arg0 : index
// |   cf.cond_br %1, ^bb2, ^bb3
// | ^bb2:  // pred: ^bb1
// |   "my.use"(%0) : (index) -> ()
// |   %2 = arith.addi %0, %c1 : index
// |   cf.br ^bb1(%2 : index)
// | ^bb3:  // pred: ^bb1
// |   return
// | }
