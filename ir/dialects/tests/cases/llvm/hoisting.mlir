func.func @by_a_constant(%x: i32, %init: i32, %count: index) -> i32 {
  %c3 = llvm.mlir.constant(3 : i32) : i32
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %a = llvm.udiv %x, %c3 : i32
    %b = llvm.urem %a, %c3 : i32
    %c = llvm.sdiv %b, %c3 : i32
    %r = llvm.srem %c, %c3 : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// after loop-invariant-code-motion:
// | func.func @by_a_constant(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
// |   %0 = llvm.mlir.constant(3 : i32) : i32
// |   %1 = llvm.udiv %arg0, %0 : i32
// |   %2 = llvm.urem %1, %0 : i32
// |   %3 = llvm.sdiv %2, %0 : i32
// |   %4 = llvm.srem %3, %0 : i32
// |   %5 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (i32) {
// |     affine.yield %4 : i32
// |   }
// |   return %5 : i32
// | }

// -----

func.func @quotients_by_any_value(%x: i32, %y: i32, %init: i32, %count: index) -> i32 {
  %c-1 = llvm.mlir.constant(-1 : i32) : i32
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %a = llvm.udiv %x, %y : i32
    %b = llvm.sdiv %x, %c-1 : i32
    %r = llvm.sdiv %x, %y : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// unchanged by loop-invariant-code-motion

// -----

func.func @remainders_by_any_value(%x: i32, %y: i32, %init: i32, %count: index) -> i32 {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %a = llvm.urem %x, %y : i32
    %r = llvm.srem %x, %y : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// LLVM differs: it moves them, and they trap on zero
// unchanged by loop-invariant-code-motion

// -----

func.func @any_address(%x: i64, %init: !llvm.ptr, %count: index) -> !llvm.ptr {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> !llvm.ptr {
    %r = llvm.inttoptr %x : i64 to !llvm.ptr
    affine.yield %r : !llvm.ptr
  }
  return %last : !llvm.ptr
}
// after loop-invariant-code-motion:
// | func.func @any_address(%arg0: i64, %arg1: !llvm.ptr, %arg2: index) -> !llvm.ptr {
// |   %0 = llvm.inttoptr %arg0 : i64 to !llvm.ptr
// |   %1 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (!llvm.ptr) {
// |     affine.yield %0 : !llvm.ptr
// |   }
// |   return %1 : !llvm.ptr
// | }

// -----

func.func @dereferenceable_address(%x: i64, %init: !llvm.ptr, %count: index) -> !llvm.ptr {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> !llvm.ptr {
    %r = llvm.inttoptr %x dereferenceable<bytes = 4> : i64 to !llvm.ptr
    affine.yield %r : !llvm.ptr
  }
  return %last : !llvm.ptr
}
// LLVM differs: it moves the promise to where it may not hold
// unchanged by loop-invariant-code-motion

// -----

func.func @fixed_rounding(%x: f64, %init: f32, %count: index) -> f32 {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> f32 {
    %r = llvm.intr.experimental.constrained.fptrunc %x upward ignore : f64 to f32
    affine.yield %r : f32
  }
  return %last : f32
}
// after loop-invariant-code-motion:
// | func.func @fixed_rounding(%arg0: f64, %arg1: f32, %arg2: index) -> f32 {
// |   %0 = llvm.intr.experimental.constrained.fptrunc %arg0 upward ignore : f64 to f32
// |   %1 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (f32) {
// |     affine.yield %0 : f32
// |   }
// |   return %1 : f32
// | }

// -----

func.func @rounding_or_exceptions_of_the_processor(%x: f64, %init: f32, %count: index) -> f32 {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> f32 {
    %a = llvm.intr.experimental.constrained.fptrunc %x upward strict : f64 to f32
    %r = llvm.intr.experimental.constrained.fptrunc %x dynamic ignore : f64 to f32
    affine.yield %r : f32
  }
  return %last : f32
}
// LLVM differs: it moves them past whatever changes the rounding mode or tests for exceptions
// unchanged by loop-invariant-code-motion
