func.func @natural_exponent(%x: i32, %init: i32, %count: index) -> i32 {
  %c3 = arith.constant 3 : i32
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %r = math.ipowi %x, %c3 : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// after loop-invariant-code-motion:
// | func.func @natural_exponent(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
// |   %c3_i32 = arith.constant 3 : i32
// |   %0 = math.ipowi %arg0, %c3_i32 : i32
// |   %1 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (i32) {
// |     affine.yield %0 : i32
// |   }
// |   return %1 : i32
// | }

// -----

func.func @nonzero_base(%x: i32, %init: i32, %count: index) -> i32 {
  %c2 = arith.constant 2 : i32
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %r = math.ipowi %c2, %x : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// after loop-invariant-code-motion:
// | func.func @nonzero_base(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
// |   %c2_i32 = arith.constant 2 : i32
// |   %0 = math.ipowi %c2_i32, %arg0 : i32
// |   %1 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (i32) {
// |     affine.yield %0 : i32
// |   }
// |   return %1 : i32
// | }

// -----

func.func @may_be_a_negative_power_of_zero(%x: i32, %y: i32, %init: i32, %count: index) -> i32 {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %r = math.ipowi %x, %y : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// LLVM differs: it moves it, and it is lowered to a division by zero
// unchanged by loop-invariant-code-motion

// -----

func.func @static_sizes(%x: tensor<4xf32>, %y: tensor<4xf32>, %init: tensor<4xf32>, %count: index) -> tensor<4xf32> {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> tensor<4xf32> {
    %r = math.powf %x, %y : tensor<4xf32>
    affine.yield %r : tensor<4xf32>
  }
  return %last : tensor<4xf32>
}
// after loop-invariant-code-motion:
// | func.func @static_sizes(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>, %arg3: index) -> tensor<4xf32> {
// |   %0 = math.powf %arg0, %arg1 : tensor<4xf32>
// |   %1 = affine.for %arg4 = 0 to %arg3 iter_args(%arg5 = %arg2) -> (tensor<4xf32>) {
// |     affine.yield %0 : tensor<4xf32>
// |   }
// |   return %1 : tensor<4xf32>
// | }

// -----

func.func @sizes_may_differ(%x: tensor<?xf32>, %y: tensor<?xf32>, %init: tensor<?xf32>, %count: index) -> tensor<?xf32> {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> tensor<?xf32> {
    %r = math.powf %x, %y : tensor<?xf32>
    affine.yield %r : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// LLVM differs: it moves it, and it is undefined if the sizes differ
// unchanged by loop-invariant-code-motion
