func.func @full_and_empty_masks_are_constants() -> (vector<4x2xi1>, vector<[4]xi1>) {
  %r = vector.constant_mask [4, 2] : vector<4x2xi1>
  %r2 = vector.constant_mask [0] : vector<[4]xi1>
  return %r, %r2 : vector<4x2xi1>, vector<[4]xi1>
}
// after canonicalize:
// | func.func @full_and_empty_masks_are_constants() -> (vector<4x2xi1>, vector<[4]xi1>) {
// |   %cst = arith.constant dense<true> : vector<4x2xi1>
// |   %cst_0 = arith.constant dense<false> : vector<[4]xi1>
// |   return %cst, %cst_0 : vector<4x2xi1>, vector<[4]xi1>
// | }

// -----

func.func @partial_mask() -> vector<4xi1> {
  %r = vector.constant_mask [3] : vector<4xi1>
  return %r : vector<4xi1>
}
// unchanged by canonicalize

// -----

func.func @constant_bounds_are_clamped() -> (vector<4x3xi1>, vector<4x3xi1>) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %cm1 = arith.constant -1 : index
  %r = vector.create_mask %c2, %c9 : vector<4x3xi1>
  %r2 = vector.create_mask %c2, %cm1 : vector<4x3xi1>
  return %r, %r2 : vector<4x3xi1>, vector<4x3xi1>
}
// after canonicalize:
// | func.func @constant_bounds_are_clamped() -> (vector<4x3xi1>, vector<4x3xi1>) {
// |   %cst = arith.constant dense<false> : vector<4x3xi1>
// |   %0 = vector.constant_mask [2, 3] : vector<4x3xi1>
// |   return %0, %cst : vector<4x3xi1>, vector<4x3xi1>
// | }

// -----

func.func @constant_bound_of_a_scalable_dimension() -> vector<[4]xi1> {
  %c4 = arith.constant 4 : index
  %r = vector.create_mask %c4 : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
// unchanged by canonicalize

// -----

func.func @bound_that_scales_with_the_dimension() -> vector<[4]xi1> {
  %c4 = arith.constant 4 : index
  %scale = vector.vscale
  %n = arith.muli %scale, %c4 : index
  %r = vector.create_mask %n : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
// after canonicalize:
// | func.func @bound_that_scales_with_the_dimension() -> vector<[4]xi1> {
// |   %cst = arith.constant dense<true> : vector<[4]xi1>
// |   return %cst : vector<[4]xi1>
// | }

// -----

func.func @bound_that_scales_and_may_wrap() -> vector<[4]xi1> {
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
  %scale = vector.vscale
  %n = arith.muli %scale, %c4611686018427387904 : index
  %r = vector.create_mask %n : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
// unchanged by canonicalize
// LLVM differs: it assumes that the product does not wrap

// -----

func.func @empty_mask_gives_its_values(%mask: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %mask { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @empty_mask_gives_its_values(%arg0: vector<4xi1>, %arg1: vector<4xf32>) -> vector<4xf32> {
// |   return %arg1 : vector<4xf32>
// | }

// -----

func.func @empty_mask_selects(%mask: vector<4xi1>, %other: vector<4xf32>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %mask, %other { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @empty_mask_selects(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: vector<4xf32>) -> vector<4xf32> {
// |   %0 = arith.select %arg0, %arg2, %arg1 : vector<4xi1>, vector<4xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @mask_that_enables_every_lane(%v: vector<4xf32>) -> f32 {
  %c9 = arith.constant 9 : index
  %mask = vector.create_mask %c9 : vector<4xi1>
  %r = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}
// after canonicalize:
// | func.func @mask_that_enables_every_lane(%arg0: vector<4xf32>) -> f32 {
// |   %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
// |   return %0 : f32
// | }

// -----

func.func @masked_op_is_not_the_plain_one(%v: vector<4xf32>, %mask: vector<4xi1>) -> (f32, f32) {
  %r = vector.reduction <add>, %v : vector<4xf32> into f32
  %r2 = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r, %r2 : f32, f32
}
// unchanged by cse
// LLVM differs: it replaces the masked op by the plain one

// -----

func.func @ops_under_one_mask_merge(%mask: vector<4xi1>, %v: vector<4xf32>) -> (f32, f32) {
  %r = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %r2 = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r, %r2 : f32, f32
}
// after cse:
// | func.func @ops_under_one_mask_merge(%arg0: vector<4xi1>, %arg1: vector<4xf32>) -> (f32, f32) {
// |   %0 = vector.mask %arg0 { vector.reduction <add>, %arg1 : vector<4xf32> into f32 } : vector<4xi1> -> f32
// |   return %0, %0 : f32, f32
// | }
