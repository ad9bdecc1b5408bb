func.func @whole_vector(%a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [4], strides = [1]} : vector<4xf32> to vector<4xf32>
  %r = vector.insert_strided_slice %0, %b {offsets = [0], strides = [1]} : vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @whole_vector(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
// |   return %arg0 : vector<4xf32>
// | }

// -----

func.func @within_an_inserted_block(%a: vector<3xf32>, %v: vector<8xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [1], strides = [1]} : vector<3xf32> into vector<8xf32>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [6], strides = [1]} : vector<2xf32> into vector<8xf32>
  %r = vector.extract_strided_slice %1 {offsets = [2], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %r : vector<2xf32>
}
// after canonicalize:
// | func.func @within_an_inserted_block(%arg0: vector<3xf32>, %arg1: vector<8xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
// |   %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<3xf32> to vector<2xf32>
// |   return %0 : vector<2xf32>
// | }

// -----

func.func @across_the_edge_of_an_inserted_block(%a: vector<3xf32>, %v: vector<8xf32>) -> vector<2xf32> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [1], strides = [1]} : vector<3xf32> into vector<8xf32>
  %r = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %r : vector<2xf32>
}
// unchanged by canonicalize

// -----

func.func @of_a_splat() -> vector<2xi8> {
  %0 = arith.constant dense<1> : vector<4xi8>
  %r = vector.extract_strided_slice %0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  return %r : vector<2xi8>
}
// after canonicalize:
// | func.func @of_a_splat() -> vector<2xi8> {
// |   %cst = arith.constant dense<1> : vector<2xi8>
// |   return %cst : vector<2xi8>
// | }

// -----

func.func @of_a_mask_up_to_a_size(%t: tensor<?xf32>, %i: index) -> vector<2x3xi1> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = vector.create_mask %n, %i : vector<4x4xi1>
  %r = vector.extract_strided_slice %0 {offsets = [2, 0], sizes = [2, 3], strides = [1, 1]} : vector<4x4xi1> to vector<2x3xi1>
  return %r : vector<2x3xi1>
}
// after canonicalize:
// | func.func @of_a_mask_up_to_a_size(%arg0: tensor<?xf32>, %arg1: index) -> vector<2x3xi1> {
// |   %c2 = arith.constant 2 : index
// |   %c0 = arith.constant 0 : index
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   %0 = arith.subi %dim, %c2 : index
// |   %1 = vector.create_mask %0, %arg1 : vector<2x3xi1>
// |   return %1 : vector<2x3xi1>
// | }

// -----

func.func @of_a_mask_whose_bound_may_wrap(%i: index) -> vector<2xi1> {
  %0 = vector.create_mask %i : vector<4xi1>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>
  return %r : vector<2xi1>
}
// unchanged by canonicalize
// LLVM differs: it subtracts the offset, which turns the least bound into a great one

// -----

func.func @of_a_constant_mask() -> vector<4xi1> {
  %0 = vector.constant_mask [3] : vector<8xi1>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %r : vector<4xi1>
}
// after canonicalize:
// | func.func @of_a_constant_mask() -> vector<4xi1> {
// |   %0 = vector.constant_mask [1] : vector<4xi1>
// |   return %0 : vector<4xi1>
// | }

// -----

func.func @of_repeated_rows(%v: vector<4xf32>) -> vector<3x4xf32> {
  %0 = vector.broadcast %v : vector<4xf32> to vector<8x4xf32>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [3], strides = [1]} : vector<8x4xf32> to vector<3x4xf32>
  return %r : vector<3x4xf32>
}
// after canonicalize:
// | func.func @of_repeated_rows(%arg0: vector<4xf32>) -> vector<3x4xf32> {
// |   %0 = vector.broadcast %arg0 : vector<4xf32> to vector<3x4xf32>
// |   return %0 : vector<3x4xf32>
// | }

// -----

func.func @of_a_part_of_repeated_rows(%v: vector<4xf32>) -> vector<3x2xf32> {
  %0 = vector.broadcast %v : vector<4xf32> to vector<8x4xf32>
  %r = vector.extract_strided_slice %0 {offsets = [2, 1], sizes = [3, 2], strides = [1, 1]} : vector<8x4xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}
// after canonicalize:
// | func.func @of_a_part_of_repeated_rows(%arg0: vector<4xf32>) -> vector<3x2xf32> {
// |   %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
// |   %1 = vector.broadcast %0 : vector<2xf32> to vector<3x2xf32>
// |   return %1 : vector<3x2xf32>
// | }

// -----

func.func @of_a_broadcast_scalar(%x: f32) -> vector<3xf32> {
  %0 = vector.broadcast %x : f32 to vector<8xf32>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [3], strides = [1]} : vector<8xf32> to vector<3xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @of_a_broadcast_scalar(%arg0: f32) -> vector<3xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<3xf32>
// |   return %0 : vector<3xf32>
// | }

// -----

func.func @of_a_broadcast_scalar_by_its_own_pattern(%x: f32) -> vector<3xf32> {
  %0 = vector.broadcast %x : f32 to vector<8xf32>
  %r = vector.extract_strided_slice %0 {offsets = [2], sizes = [3], strides = [1]} : vector<8xf32> to vector<3xf32>
  return %r : vector<3xf32>
}
// after canonicalize{enable-patterns=StridedSliceSplat}:
// | func.func @of_a_broadcast_scalar_by_its_own_pattern(%arg0: f32) -> vector<3xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<3xf32>
// |   return %0 : vector<3xf32>
// | }
// LLVM differs: it names the pattern with its namespace

// -----

func.func @one_whole_row(%v: vector<3x4xf32>) -> vector<1x4xf32> {
  %r = vector.extract_strided_slice %v {offsets = [2, 0], sizes = [1, 4], strides = [1, 1]} : vector<3x4xf32> to vector<1x4xf32>
  return %r : vector<1x4xf32>
}
// after canonicalize:
// | func.func @one_whole_row(%arg0: vector<3x4xf32>) -> vector<1x4xf32> {
// |   %0 = vector.extract %arg0[2] : vector<4xf32> from vector<3x4xf32>
// |   %1 = vector.shape_cast %0 : vector<4xf32> to vector<1x4xf32>
// |   return %1 : vector<1x4xf32>
// | }

// -----

func.func @splat_into_the_same_splat(%x: f32) -> vector<4xf32> {
  %0 = vector.broadcast %x : f32 to vector<2xf32>
  %1 = vector.broadcast %x : f32 to vector<4xf32>
  %r = vector.insert_strided_slice %0, %1 {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @splat_into_the_same_splat(%arg0: f32) -> vector<4xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<4xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @block_put_back(%v: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %r = vector.insert_strided_slice %0, %v {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @block_put_back(%arg0: vector<4xf32>) -> vector<4xf32> {
// |   return %arg0 : vector<4xf32>
// | }

// -----

func.func @block_put_elsewhere(%v: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %r = vector.insert_strided_slice %0, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize

// -----

func.func @into_a_constant() -> vector<2x3xi8> {
  %0 = arith.constant dense<[1, 2]> : vector<2xi8>
  %1 = arith.constant dense<0> : vector<2x3xi8>
  %r = vector.insert_strided_slice %0, %1 {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  return %r : vector<2x3xi8>
}
// after canonicalize:
// | func.func @into_a_constant() -> vector<2x3xi8> {
// |   %cst = arith.constant dense<[[0, 0, 0], [0, 1, 2]]> : vector<2x3xi8>
// |   return %cst : vector<2x3xi8>
// | }
