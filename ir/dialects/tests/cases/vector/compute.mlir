func.func @reduction_of_one_lane(%v: vector<1xi32>) -> i32 {
  %r = vector.reduction <mul>, %v : vector<1xi32> into i32
  return %r : i32
}
// after canonicalize:
// | func.func @reduction_of_one_lane(%arg0: vector<1xi32>) -> i32 {
// |   %0 = vector.extract %arg0[0] : i32 from vector<1xi32>
// |   return %0 : i32
// | }

// -----

func.func @reduction_of_one_lane_keeps_its_flags(%v: vector<1xf32>, %acc: f32) -> f32 {
  %r = vector.reduction <add>, %v, %acc fastmath<nnan> : vector<1xf32> into f32
  return %r : f32
}
// after canonicalize:
// | func.func @reduction_of_one_lane_keeps_its_flags(%arg0: vector<1xf32>, %arg1: f32) -> f32 {
// |   %0 = vector.extract %arg0[0] : f32 from vector<1xf32>
// |   %1 = arith.addf %0, %arg1 fastmath<nnan> : f32
// |   return %1 : f32
// | }

// -----

func.func @masked_reduction_of_one_lane(%mask: vector<1xi1>, %v: vector<1xi32>, %acc: i32) -> i32 {
  %r = vector.mask %mask { vector.reduction <maxsi>, %v, %acc : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}
// after canonicalize:
// | func.func @masked_reduction_of_one_lane(%arg0: vector<1xi1>, %arg1: vector<1xi32>, %arg2: i32) -> i32 {
// |   %0 = vector.extract %arg0[0] : i1 from vector<1xi1>
// |   %1 = vector.extract %arg1[0] : i32 from vector<1xi32>
// |   %2 = arith.maxsi %1, %arg2 : i32
// |   %3 = arith.select %0, %2, %arg2 : i32
// |   return %3 : i32
// | }

// -----

func.func @masked_lane_with_no_accumulator(%mask: vector<1xi1>, %v: vector<1xi32>) -> i32 {
  %r = vector.mask %mask { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}
// unchanged by canonicalize
// LLVM differs: it takes the lane even where the mask is off

// -----

func.func @scalable_lane_is_many(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}
// unchanged by canonicalize
// LLVM differs: it takes the first lane for all of them

// -----

func.func @unit_dimension_is_reduced(%v: vector<1x4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %r = vector.multi_reduction <add>, %v, %acc [0] : vector<1x4xf32> to vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @unit_dimension_is_reduced(%arg0: vector<1x4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
// |   %0 = vector.shape_cast %arg0 : vector<1x4xf32> to vector<4xf32>
// |   %1 = arith.addf %arg1, %0 : vector<4xf32>
// |   return %1 : vector<4xf32>
// | }

// -----

func.func @all_unit_dimensions_are_reduced(%v: vector<1x1xi32>, %acc: i32) -> i32 {
  %r = vector.multi_reduction <minui>, %v, %acc [0, 1] : vector<1x1xi32> to i32
  return %r : i32
}
// after canonicalize:
// | func.func @all_unit_dimensions_are_reduced(%arg0: vector<1x1xi32>, %arg1: i32) -> i32 {
// |   %0 = vector.extract %arg0[0, 0] : i32 from vector<1x1xi32>
// |   %1 = arith.minui %arg1, %0 : i32
// |   return %1 : i32
// | }

// -----

func.func @accumulator_where_the_mask_is_off(%mask: vector<4x1xi1>, %v: vector<4x1xi32>, %acc: vector<4xi32>) -> vector<4xi32> {
  %r = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xi32> to vector<4xi32> } : vector<4x1xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
// after canonicalize:
// | func.func @accumulator_where_the_mask_is_off(%arg0: vector<4x1xi1>, %arg1: vector<4x1xi32>, %arg2: vector<4xi32>) -> vector<4xi32> {
// |   %0 = vector.shape_cast %arg0 : vector<4x1xi1> to vector<4xi1>
// |   %1 = vector.shape_cast %arg1 : vector<4x1xi32> to vector<4xi32>
// |   %2 = arith.addi %arg2, %1 : vector<4xi32>
// |   %3 = arith.select %0, %2, %arg2 : vector<4xi1>, vector<4xi32>
// |   return %3 : vector<4xi32>
// | }
// LLVM differs: it gives the source where the mask is off

// -----

func.func @scalable_unit_dimension(%v: vector<[1]x4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %r = vector.multi_reduction <add>, %v, %acc [0] : vector<[1]x4xf32> to vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize
// LLVM differs: it takes a scalable dimension for one lane

// -----

func.func @step_is_below_its_length() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %step = vector.step : vector<4xindex>
  %four = arith.constant dense<4> : vector<4xindex>
  %three = arith.constant dense<3> : vector<4xindex>
  %r = arith.cmpi ult, %step, %four : vector<4xindex>
  %r2 = arith.cmpi ugt, %step, %three : vector<4xindex>
  %r3 = arith.cmpi eq, %step, %four : vector<4xindex>
  return %r, %r2, %r3 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}
// after canonicalize:
// | func.func @step_is_below_its_length() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
// |   %cst = arith.constant dense<false> : vector<4xi1>
// |   %cst_0 = arith.constant dense<true> : vector<4xi1>
// |   return %cst_0, %cst, %cst : vector<4xi1>, vector<4xi1>, vector<4xi1>
// | }

// -----

func.func @step_reaches_the_bound() -> vector<4xi1> {
  %three = arith.constant dense<3> : vector<4xindex>
  %step = vector.step : vector<4xindex>
  %r = arith.cmpi ult, %step, %three : vector<4xindex>
  return %r : vector<4xi1>
}
// unchanged by canonicalize

// -----

func.func @scalable_step_has_no_known_length() -> vector<[4]xi1> {
  %four = arith.constant dense<4> : vector<[4]xindex>
  %step = vector.step : vector<[4]xindex>
  %r = arith.cmpi ult, %step, %four : vector<[4]xindex>
  return %r : vector<[4]xi1>
}
// unchanged by canonicalize
// LLVM differs: it takes a scalable vector for its least size

// -----

func.func @integer_sum_becomes_the_accumulator(%a: vector<2xi32>, %b: vector<2xi32>, %c: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %zero {note} : vector<2xi32>, vector<2xi32> into i32
  %r = arith.addi %c, %dot : i32
  return %r : i32
}
// after canonicalize:
// | func.func @integer_sum_becomes_the_accumulator(%arg0: vector<2xi32>, %arg1: vector<2xi32>, %arg2: i32) -> i32 {
// |   %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<2xi32>, vector<2xi32> into i32
// |   return %0 : i32
// | }

// -----

func.func @float_sum_that_may_be_reordered(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %zero : vector<2xf32>, vector<2xf32> into f32
  %r = arith.addf %dot, %c fastmath<reassoc,nsz> : f32
  return %r : f32
}
// after canonicalize:
// | func.func @float_sum_that_may_be_reordered(%arg0: vector<2xf32>, %arg1: vector<2xf32>, %arg2: f32) -> f32 {
// |   %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2xf32>, vector<2xf32> into f32
// |   return %0 : f32
// | }

// -----

func.func @float_sum_that_keeps_signed_zeros(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %zero : vector<2xf32>, vector<2xf32> into f32
  %r = arith.addf %dot, %c fastmath<reassoc> : f32
  return %r : f32
}
// unchanged by canonicalize
// LLVM differs: it drops the addition of zero, which turns -0 into +0

// -----

func.func @contraction_by_another_kind(%a: vector<2xi32>, %b: vector<2xi32>, %c: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %most = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %a, %b, %zero : vector<2xi32>, vector<2xi32> into i32
  %r = arith.addi %most, %c : i32
  return %r : i32
}
// unchanged by canonicalize
// LLVM differs: it takes any kind for a sum
