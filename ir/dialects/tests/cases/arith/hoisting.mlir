func.func @unsigned_by_a_constant(%x: i32, %init: i32, %count: index) -> i32 {
  %c-1 = arith.constant -1 : i32
  %c3 = arith.constant 3 : i32
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %a = arith.divui %x, %c-1 : i32
    %b = arith.ceildivui %a, %c3 : i32
    %r = arith.remui %b, %c3 : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// after loop-invariant-code-motion:
// | func.func @unsigned_by_a_constant(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
// |   %c-1_i32 = arith.constant -1 : i32
// |   %c3_i32 = arith.constant 3 : i32
// |   %0 = arith.divui %arg0, %c-1_i32 : i32
// |   %1 = arith.ceildivui %0, %c3_i32 : i32
// |   %2 = arith.remui %1, %c3_i32 : i32
// |   %3 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (i32) {
// |     affine.yield %2 : i32
// |   }
// |   return %3 : i32
// | }

// -----

func.func @signed_by_a_constant(%x: i32, %init: i32, %count: index) -> i32 {
  %c-3 = arith.constant -3 : i32
  %c3 = arith.constant 3 : i32
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %a = arith.divsi %x, %c-3 : i32
    %b = arith.ceildivsi %a, %c3 : i32
    %c = arith.floordivsi %b, %c3 : i32
    %r = arith.remsi %c, %c3 : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// after loop-invariant-code-motion:
// | func.func @signed_by_a_constant(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
// |   %c-3_i32 = arith.constant -3 : i32
// |   %c3_i32 = arith.constant 3 : i32
// |   %0 = arith.divsi %arg0, %c-3_i32 : i32
// |   %1 = arith.ceildivsi %0, %c3_i32 : i32
// |   %2 = arith.floordivsi %1, %c3_i32 : i32
// |   %3 = arith.remsi %2, %c3_i32 : i32
// |   %4 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (i32) {
// |     affine.yield %3 : i32
// |   }
// |   return %4 : i32
// | }

// -----

func.func @no_lane_is_zero(%x: vector<2xi32>, %init: vector<2xi32>, %count: index) -> vector<2xi32> {
  %k = arith.constant dense<[2, 3]> : vector<2xi32>
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> vector<2xi32> {
    %r = arith.divui %x, %k : vector<2xi32>
    affine.yield %r : vector<2xi32>
  }
  return %last : vector<2xi32>
}
// after loop-invariant-code-motion:
// | func.func @no_lane_is_zero(%arg0: vector<2xi32>, %arg1: vector<2xi32>, %arg2: index) -> vector<2xi32> {
// |   %cst = arith.constant dense<[2, 3]> : vector<2xi32>
// |   %0 = arith.divui %arg0, %cst : vector<2xi32>
// |   %1 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (vector<2xi32>) {
// |     affine.yield %0 : vector<2xi32>
// |   }
// |   return %1 : vector<2xi32>
// | }

// -----

func.func @one_lane_is_zero(%x: vector<2xi32>, %init: vector<2xi32>, %count: index) -> vector<2xi32> {
  %k = arith.constant dense<[2, 0]> : vector<2xi32>
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> vector<2xi32> {
    %r = arith.divui %x, %k : vector<2xi32>
    affine.yield %r : vector<2xi32>
  }
  return %last : vector<2xi32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @quotients_by_any_value(%x: i32, %y: i32, %init: i32, %count: index) -> i32 {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %a = arith.divui %x, %y : i32
    %b = arith.ceildivui %x, %y : i32
    %c = arith.ceildivsi %x, %y : i32
    %r = arith.divsi %x, %y : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// unchanged by loop-invariant-code-motion

// -----

func.func @quotient_by_minus_one(%x: i32, %init: i32, %count: index) -> i32 {
  %c-1 = arith.constant -1 : i32
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %r = arith.divsi %x, %c-1 : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// unchanged by loop-invariant-code-motion

// -----

func.func @remainders_by_any_value(%x: i32, %y: i32, %init: i32, %count: index) -> i32 {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> i32 {
    %a = arith.remui %x, %y : i32
    %b = arith.floordivsi %x, %y : i32
    %r = arith.remsi %x, %y : i32
    affine.yield %r : i32
  }
  return %last : i32
}
// LLVM differs: it moves them, and they trap on zero
// unchanged by loop-invariant-code-motion

// -----

func.func @static_sizes(%x: tensor<4xf32>, %y: tensor<4xf32>, %init: tensor<4xf32>, %count: index) -> tensor<4xf32> {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> tensor<4xf32> {
    %r = arith.addf %x, %y : tensor<4xf32>
    affine.yield %r : tensor<4xf32>
  }
  return %last : tensor<4xf32>
}
// after loop-invariant-code-motion:
// | func.func @static_sizes(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>, %arg3: index) -> tensor<4xf32> {
// |   %0 = arith.addf %arg0, %arg1 : tensor<4xf32>
// |   %1 = affine.for %arg4 = 0 to %arg3 iter_args(%arg5 = %arg2) -> (tensor<4xf32>) {
// |     affine.yield %0 : tensor<4xf32>
// |   }
// |   return %1 : tensor<4xf32>
// | }

// -----

func.func @one_dynamic_tensor(%x: tensor<?xf32>, %init: tensor<?xf32>, %count: index) -> tensor<?xf32> {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> tensor<?xf32> {
    %a = arith.negf %x : tensor<?xf32>
    %r = arith.mulf %a, %a : tensor<?xf32>
    affine.yield %r : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// after loop-invariant-code-motion:
// | func.func @one_dynamic_tensor(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>, %arg2: index) -> tensor<?xf32> {
// |   %0 = arith.negf %arg0 : tensor<?xf32>
// |   %1 = arith.mulf %0, %0 : tensor<?xf32>
// |   %2 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (tensor<?xf32>) {
// |     affine.yield %1 : tensor<?xf32>
// |   }
// |   return %2 : tensor<?xf32>
// | }

// -----

func.func @sizes_may_differ(%x: tensor<?xf32>, %y: tensor<?xf32>, %init: tensor<?xf32>, %count: index) -> tensor<?xf32> {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> tensor<?xf32> {
    %r = arith.addf %x, %y : tensor<?xf32>
    affine.yield %r : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// LLVM differs: it moves it, and it is undefined if the sizes differ
// unchanged by loop-invariant-code-motion

// -----

func.func @choice_of_a_whole_tensor(%p: i1, %x: tensor<?xf32>, %y: tensor<?xf32>, %init: tensor<?xf32>, %count: index) -> tensor<?xf32> {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> tensor<?xf32> {
    %r = arith.select %p, %x, %y : tensor<?xf32>
    affine.yield %r : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// after loop-invariant-code-motion:
// | func.func @choice_of_a_whole_tensor(%arg0: i1, %arg1: tensor<?xf32>, %arg2: tensor<?xf32>, %arg3: tensor<?xf32>, %arg4: index) -> tensor<?xf32> {
// |   %0 = arith.select %arg0, %arg1, %arg2 : tensor<?xf32>
// |   %1 = affine.for %arg5 = 0 to %arg4 iter_args(%arg6 = %arg3) -> (tensor<?xf32>) {
// |     affine.yield %0 : tensor<?xf32>
// |   }
// |   return %1 : tensor<?xf32>
// | }

// -----

func.func @choice_of_elements(%x: tensor<?xf32>, %y: tensor<?xf32>, %mask: tensor<?xi1>, %init: tensor<?xf32>, %count: index) -> tensor<?xf32> {
  %last = affine.for %i = 0 to %count iter_args(%previous = %init) -> tensor<?xf32> {
    %r = arith.select %mask, %x, %y : tensor<?xi1>, tensor<?xf32>
    affine.yield %r : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// LLVM differs: it moves it, and it is undefined if the sizes differ
// unchanged by loop-invariant-code-motion
