func.func @splats(%tiles: tensor<2x4xf32>, %t: tensor<8xf32>) -> (tensor<2x4xf32>, tensor<8xf32>) {
  %flat = arith.constant dense<1.0> : tensor<8xf32>
  %tiled = arith.constant dense<2.0> : tensor<2x4xf32>
  %packed = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %unpacked = linalg.unpack %tiled inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return %packed, %unpacked : tensor<2x4xf32>, tensor<8xf32>
}
// after canonicalize:
// | func.func @splats(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>) -> (tensor<2x4xf32>, tensor<8xf32>) {
// |   %cst = arith.constant dense<1.000000e+00> : tensor<2x4xf32>
// |   %cst_0 = arith.constant dense<2.000000e+00> : tensor<8xf32>
// |   return %cst, %cst_0 : tensor<2x4xf32>, tensor<8xf32>
// | }

// -----

// LLVM differs: it gives a splat, and loses the padding
func.func @splat_with_other_padding(%tiles: tensor<2x4xf32>, %x: f32) -> tensor<2x4xf32> {
  %flat = arith.constant dense<1.0> : tensor<7xf32>
  %r = linalg.pack %flat padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// unchanged by canonicalize

// -----

func.func @unpacking_is_undone(%tiles: tensor<2x4xf32>, %t: tensor<8xf32>, %dest: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %flat = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  %r = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// after canonicalize:
// | func.func @unpacking_is_undone(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> {
// |   return %arg0 : tensor<2x4xf32>
// | }

// -----

func.func @packing_is_undone(%t: tensor<?xf32>, %tiles: tensor<?x4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %dest = tensor.empty(%size) : tensor<?xf32>
  %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<?x4xf32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @packing_is_undone(%arg0: tensor<?xf32>, %arg1: tensor<?x4xf32>) -> tensor<?xf32> {
// |   return %arg0 : tensor<?xf32>
// | }

// -----

// LLVM differs: it gives back the source, with the elements that were cut off
func.func @unpacked_into_what_may_be_shorter(%t: tensor<?xf32>, %tiles: tensor<?x4xf32>, %dest: tensor<?xf32>) -> tensor<?xf32> {
  %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<?x4xf32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// unchanged by canonicalize

// -----

func.func @whole_tiles_need_no_padding(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>, %x: f32) -> tensor<2x4xf32> {
  %r = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// after canonicalize:
// | func.func @whole_tiles_need_no_padding(%arg0: tensor<8xf32>, %arg1: tensor<2x4xf32>, %arg2: f32) -> tensor<2x4xf32> {
// |   %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<8xf32> -> tensor<2x4xf32>
// |   return %pack : tensor<2x4xf32>
// | }

// -----

func.func @destination_is_overwritten(%tiles: tensor<2x4xf32>, %t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %r = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %filled : tensor<2x4xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @destination_is_overwritten(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>, %arg2: f32) -> tensor<8xf32> {
// |   %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<8xf32>
// |   return %unpack : tensor<8xf32>
// | }

// -----

func.func @slice_cuts_the_last_tile(%tiles: tensor<2x4xf32>, %t: tensor<8xf32>) -> tensor<7xf32> {
  %flat = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  %r = tensor.extract_slice %flat[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
  return %r : tensor<7xf32>
}
// after canonicalize:
// | func.func @slice_cuts_the_last_tile(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>) -> tensor<7xf32> {
// |   %extracted_slice = tensor.extract_slice %arg1[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
// |   %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %extracted_slice : tensor<2x4xf32> -> tensor<7xf32>
// |   return %unpack : tensor<7xf32>
// | }

// -----

// LLVM differs: it takes the slice before the check
func.func @slice_is_taken_after_a_check(%tiles: tensor<2x4xf32>, %t: tensor<?xf32>, %p: i1) -> tensor<7xf32> {
  %flat = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<?xf32>
  cf.assert %p, "too short"
  %r = tensor.extract_slice %flat[0] [7] [1] : tensor<?xf32> to tensor<7xf32>
  return %r : tensor<7xf32>
}
// unchanged by canonicalize

// -----

func.func @untiled_size_is_shared(%t: tensor<?x8xf32>, %tiles: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
  %r = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %tiles : tensor<?x8xf32> -> tensor<3x2x4xf32>
  return %r : tensor<3x2x4xf32>
}
// after canonicalize:
// | func.func @untiled_size_is_shared(%arg0: tensor<?x8xf32>, %arg1: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
// |   %cast = tensor.cast %arg0 : tensor<?x8xf32> to tensor<3x8xf32>
// |   %pack = linalg.pack %cast inner_dims_pos = [1] inner_tiles = [4] into %arg1 : tensor<3x8xf32> -> tensor<3x2x4xf32>
// |   return %pack : tensor<3x2x4xf32>
// | }

// -----

func.func @pack_of_a_cast(%t: tensor<8xf32>, %tiles: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = linalg.pack %vague inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// after canonicalize:
// | func.func @pack_of_a_cast(%arg0: tensor<8xf32>, %arg1: tensor<?x4xf32>) -> tensor<?x4xf32> {
// |   %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<8xf32> -> tensor<?x4xf32>
// |   return %pack : tensor<?x4xf32>
// | }

// -----

func.func @unpack_of_a_cast(%tiles: tensor<2x4xf32>, %t: tensor<?xf32>) -> tensor<?xf32> {
  %vague = tensor.cast %tiles : tensor<2x4xf32> to tensor<?x4xf32>
  %r = linalg.unpack %vague inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @unpack_of_a_cast(%arg0: tensor<2x4xf32>, %arg1: tensor<?xf32>) -> tensor<?xf32> {
// |   %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<?xf32>
// |   return %unpack : tensor<?xf32>
// | }
