func.func @element_of_a_fill(%t: tensor<?x?xf32>, %i: index, %x: f32) -> f32 {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.extract %filled[%i, %i] : tensor<?x?xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @element_of_a_fill(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: f32) -> f32 {
// |   return %arg2 : f32
// | }

// -----

func.func @copy_of_a_fill(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.copy ins(%filled : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @copy_of_a_fill(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: f32) -> tensor<4xf32> {
// |   %0 = linalg.fill ins(%arg2 : f32) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
// |   return %0 : tensor<4xf32>
// | }

// -----

// LLVM differs: it fills with a value of the wrong type
func.func @converting_copy_of_a_fill(%a: tensor<4xf32>, %b: tensor<4xi8>, %x: f32) -> tensor<4xi8> {
  %filled = linalg.fill ins(%x : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.copy ins(%filled : tensor<4xf32>) outs(%b : tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// unchanged by canonicalize

// -----

func.func @copy_over_a_fill(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.copy ins(%a : tensor<4xf32>) outs(%filled : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @copy_over_a_fill(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: f32) -> tensor<4xf32> {
// |   %0 = linalg.copy ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
// |   return %0 : tensor<4xf32>
// | }

// -----

func.func @transposition_of_a_fill(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %x: f32) -> tensor<3x2xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.transpose ins(%filled : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  return %r : tensor<3x2xf32>
}
// after canonicalize:
// | func.func @transposition_of_a_fill(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xf32>, %arg2: f32) -> tensor<3x2xf32> {
// |   %0 = linalg.fill ins(%arg2 : f32) outs(%arg1 : tensor<3x2xf32>) -> tensor<3x2xf32>
// |   return %0 : tensor<3x2xf32>
// | }

// -----

func.func @pack_of_a_fill(%t: tensor<7xf32>, %tiles: tensor<2x4xf32>, %x: f32) -> tensor<2x4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<7xf32>) -> tensor<7xf32>
  %r = linalg.pack %filled padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// after canonicalize:
// | func.func @pack_of_a_fill(%arg0: tensor<7xf32>, %arg1: tensor<2x4xf32>, %arg2: f32) -> tensor<2x4xf32> {
// |   %0 = linalg.fill ins(%arg2 : f32) outs(%arg1 : tensor<2x4xf32>) -> tensor<2x4xf32>
// |   return %0 : tensor<2x4xf32>
// | }

// -----

func.func @pack_of_a_fill_with_other_padding(%t: tensor<7xf32>, %tiles: tensor<2x4xf32>, %x: f32, %y: f32) -> tensor<2x4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<7xf32>) -> tensor<7xf32>
  %r = linalg.pack %filled padding_value(%y : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// unchanged by canonicalize

// -----

func.func @reshapes_of_a_fill(%t: tensor<2x2xf32>, %x: f32) -> (tensor<4xf32>, tensor<1x2x2xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %flat = tensor.collapse_shape %filled [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %cube = tensor.expand_shape %filled [[0, 1], [2]] output_shape [1, 2, 2] : tensor<2x2xf32> into tensor<1x2x2xf32>
  return %flat, %cube : tensor<4xf32>, tensor<1x2x2xf32>
}
// after canonicalize:
// | func.func @reshapes_of_a_fill(%arg0: tensor<2x2xf32>, %arg1: f32) -> (tensor<4xf32>, tensor<1x2x2xf32>) {
// |   %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
// |   %0 = linalg.fill ins(%arg1 : f32) outs(%collapsed : tensor<4xf32>) -> tensor<4xf32>
// |   %expanded = tensor.expand_shape %arg0 [[0, 1], [2]] output_shape [1, 2, 2] : tensor<2x2xf32> into tensor<1x2x2xf32>
// |   %1 = linalg.fill ins(%arg1 : f32) outs(%expanded : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
// |   return %0, %1 : tensor<4xf32>, tensor<1x2x2xf32>
// | }

// -----

func.func @concat_of_fills(%a: tensor<2xf32>, %b: tensor<3xf32>, %x: f32) -> tensor<5xf32> {
  %first = linalg.fill ins(%x : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %second = linalg.fill ins(%x : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  %r = tensor.concat dim(0) %first, %second : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// after canonicalize:
// | func.func @concat_of_fills(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>, %arg2: f32) -> tensor<5xf32> {
// |   %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
// |   %0 = linalg.fill ins(%arg2 : f32) outs(%concat : tensor<5xf32>) -> tensor<5xf32>
// |   return %0 : tensor<5xf32>
// | }

// -----

func.func @concat_of_both_zeros(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<5xf32> {
  %positive = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %first = linalg.fill ins(%positive : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %second = linalg.fill ins(%negative : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  %r = tensor.concat dim(0) %first, %second : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// unchanged by canonicalize

// -----

func.func @padding_of_a_fill(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.pad %filled low[1] high[2] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @padding_of_a_fill(%arg0: tensor<?xf32>, %arg1: f32) -> tensor<?xf32> {
// |   %c0 = arith.constant 0 : index
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   %0 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%dim]
// |   %1 = tensor.empty(%0) : tensor<?xf32>
// |   %2 = linalg.fill ins(%arg1 : f32) outs(%1 : tensor<?xf32>) -> tensor<?xf32>
// |   return %2 : tensor<?xf32>
// | }

// -----

func.func @padding_is_inserted_into_a_fill(%t: tensor<16xf32>, %part: tensor<2xf32>, %other: tensor<4xf32>, %x: f32) -> tensor<16xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %elsewhere = tensor.insert_slice %other into %filled[12] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %padded = tensor.pad %part low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %elsewhere[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
// after canonicalize:
// | func.func @padding_is_inserted_into_a_fill(%arg0: tensor<16xf32>, %arg1: tensor<2xf32>, %arg2: tensor<4xf32>, %arg3: f32) -> tensor<16xf32> {
// |   %0 = linalg.fill ins(%arg3 : f32) outs(%arg0 : tensor<16xf32>) -> tensor<16xf32>
// |   %inserted_slice = tensor.insert_slice %arg2 into %0[12] [4] [1] : tensor<4xf32> into tensor<16xf32>
// |   %inserted_slice_0 = tensor.insert_slice %arg1 into %inserted_slice[5] [2] [1] : tensor<2xf32> into tensor<16xf32>
// |   return %inserted_slice_0 : tensor<16xf32>
// | }

// -----

func.func @padding_covers_an_earlier_insertion(%t: tensor<16xf32>, %part: tensor<2xf32>, %other: tensor<4xf32>, %x: f32) -> tensor<16xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %overlapping = tensor.insert_slice %other into %filled[7] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %padded = tensor.pad %part low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %overlapping[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
// unchanged by canonicalize

// -----

// In generic form a copy may have a second input, which is not its destination.
// LLVM differs: it prints the custom form, which it cannot read back
// unchanged by canonicalize
func.func @second_input_of_copy(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%c : f32) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  %0 = "linalg.copy"(%a, %filled, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%first: f32, %second: f32, %out: f32):
    linalg.yield %second : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
