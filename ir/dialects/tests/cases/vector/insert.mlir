func.func @whole_vector(%a: vector<4xf32>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.insert %a, %v[] : vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @whole_vector(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
// |   return %arg0 : vector<4xf32>
// | }

// -----

func.func @constant_index_is_written_in(%x: f32, %v: vector<4xf32>) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %r = vector.insert %x, %v[%c1] : f32 into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @constant_index_is_written_in(%arg0: f32, %arg1: vector<4xf32>) -> vector<4xf32> {
// |   %0 = vector.insert %arg0, %arg1 [1] : f32 into vector<4xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @poison_index(%x: f32, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.insert %x, %v[-1] : f32 into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @poison_index(%arg0: f32, %arg1: vector<4xf32>) -> vector<4xf32> {
// |   %0 = ub.poison : vector<4xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @over_an_insert(%x: f32, %v: vector<4xf32>, %i: index, %y: f32) -> vector<4xf32> {
  %0 = vector.insert %x, %v[%i] : f32 into vector<4xf32>
  %r = vector.insert %y, %0[%i] : f32 into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @over_an_insert(%arg0: f32, %arg1: vector<4xf32>, %arg2: index, %arg3: f32) -> vector<4xf32> {
// |   %0 = vector.insert %arg3, %arg1 [%arg2] : f32 into vector<4xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @into_a_constant() -> vector<2x2xi8> {
  %0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %1 = arith.constant 9 : i8
  %2 = vector.insert %1, %0[1, 2] : i8 into vector<2x3xi8>
  %r = vector.extract_strided_slice %2 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi8> to vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// after canonicalize:
// | func.func @into_a_constant() -> vector<2x2xi8> {
// |   %cst = arith.constant dense<[[2, 3], [5, 9]]> : vector<2x2xi8>
// |   return %cst : vector<2x2xi8>
// | }

// -----

func.func @of_every_lane(%row: vector<4xf32>, %v: vector<1x4xf32>) -> vector<1x4xf32> {
  %r = vector.insert %row, %v[0] : vector<4xf32> into vector<1x4xf32>
  return %r : vector<1x4xf32>
}
// after canonicalize:
// | func.func @of_every_lane(%arg0: vector<4xf32>, %arg1: vector<1x4xf32>) -> vector<1x4xf32> {
// |   %0 = vector.broadcast %arg0 : vector<4xf32> to vector<1x4xf32>
// |   return %0 : vector<1x4xf32>
// | }

// -----

func.func @scalable_unit_dimension_has_more_lanes(%row: vector<4xf32>, %v: vector<[1]x4xf32>) -> vector<[1]x4xf32> {
  %r = vector.insert %row, %v[0] : vector<4xf32> into vector<[1]x4xf32>
  return %r : vector<[1]x4xf32>
}
// unchanged by canonicalize
// LLVM differs: it takes a scalable dimension for one row

// -----

func.func @splat_into_the_same_splat(%x: f32) -> vector<2x4xf32> {
  %0 = vector.broadcast %x : f32 to vector<4xf32>
  %1 = vector.broadcast %x : f32 to vector<2x4xf32>
  %r = vector.insert %0, %1[1] : vector<4xf32> into vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// after canonicalize:
// | func.func @splat_into_the_same_splat(%arg0: f32) -> vector<2x4xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
// |   return %0 : vector<2x4xf32>
// | }

// -----

func.func @chain_that_sets_every_lane(%row: vector<2xf32>, %v: vector<2x2xf32>, %x: f32, %y: f32) -> vector<2x2xf32> {
  %0 = vector.insert %row, %v[0] : vector<2xf32> into vector<2x2xf32>
  %1 = vector.insert %x, %0[1, 0] : f32 into vector<2x2xf32>
  %r = vector.insert %y, %1[1, 1] : f32 into vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// after canonicalize:
// | func.func @chain_that_sets_every_lane(%arg0: vector<2xf32>, %arg1: vector<2x2xf32>, %arg2: f32, %arg3: f32) -> vector<2x2xf32> {
// |   %0:2 = vector.to_elements %arg0 : vector<2xf32>
// |   %1 = vector.from_elements %0#0, %0#1, %arg2, %arg3 : vector<2x2xf32>
// |   return %1 : vector<2x2xf32>
// | }

// -----

func.func @chain_that_leaves_a_lane(%x: f32, %v: vector<3xf32>, %y: f32) -> vector<3xf32> {
  %0 = vector.insert %x, %v[0] : f32 into vector<3xf32>
  %r = vector.insert %y, %0[2] : f32 into vector<3xf32>
  return %r : vector<3xf32>
}
// unchanged by canonicalize

// -----

func.func @row_that_does_not_fit(%row: vector<8xf32>, %v: vector<2x4xf32>) -> vector<2x4xf32> {
  %r = vector.insert %row, %v[1] : vector<8xf32> into vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// unchanged by canonicalize
// LLVM differs: it makes a broadcast that is not valid
