func.func @loop_with_a_step_of_one(%rows: index, %i: index, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %r = scf.for %a = %i to %n step %c1 iter_args(%p = %x) -> i32 {
      %q = arith.muli %p, %p : i32
      scf.yield %q : i32
    }
    "my.use"(%r) : (i32) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @loop_with_a_step_of_one(%arg0: index, %arg1: index, %arg2: index, %arg3: i32) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   %0 = scf.for %arg4 = %arg1 to %arg2 step %c1 iter_args(%arg5 = %arg3) -> (i32) {
// |     %1 = arith.muli %arg5, %arg5 : i32
// |     scf.yield %1 : i32
// |   }
// |   scf.for %arg4 = %c0 to %arg0 step %c1 {
// |     "my.use"(%0) : (i32) -> ()
// |   }
// |   return
// | }

// -----

func.func @loop_that_may_never_end(%rows: index, %i: index, %k: index, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %r = scf.for %a = %i to %n step %k iter_args(%p = %x) -> i32 {
      %q = arith.muli %p, %p : i32
      scf.yield %q : i32
    }
    "my.use"(%r) : (i32) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @condition_around_a_product(%rows: index, %c: i1, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %r = scf.if %c -> i32 {
      %q = arith.muli %x, %y : i32
      scf.yield %q : i32
    } else {
      scf.yield %x : i32
    }
    "my.use"(%r) : (i32) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @condition_around_a_product(%arg0: index, %arg1: i1, %arg2: i32, %arg3: i32) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   %0 = scf.if %arg1 -> (i32) {
// |     %1 = arith.muli %arg2, %arg3 : i32
// |     scf.yield %1 : i32
// |   } else {
// |     scf.yield %arg2 : i32
// |   }
// |   scf.for %arg4 = %c0 to %arg0 step %c1 {
// |     "my.use"(%0) : (i32) -> ()
// |   }
// |   return
// | }

// -----

func.func @condition_around_a_division(%rows: index, %c: i1, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %r = scf.if %c -> i32 {
      %q = arith.divui %x, %y : i32
      scf.yield %q : i32
    } else {
      scf.yield %x : i32
    }
    "my.use"(%r) : (i32) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion
