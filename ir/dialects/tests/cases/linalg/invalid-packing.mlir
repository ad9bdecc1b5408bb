func.func @tile_of_zero(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [0] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @tiled_dimension_past_the_rank(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %r = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @outer_dimension_past_the_rank(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid outer_dims_perm vector}}
  %r = linalg.unpack %tiles outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @outer_order_is_too_short(%t: tensor<8x3xf32>, %tiles: tensor<2x3x4xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %r = linalg.pack %t outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8x3xf32> -> tensor<2x3x4xf32>
  return
}

// -----

func.func @more_tiles_than_dimensions(%t: tensor<8xf32>, %tiles: tensor<2x2x2xf32>) {
  // expected-error @+1 {{tiling factors must be less than or equal to the input rank for pack or output rank for unpack}}
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2, 2] into %tiles : tensor<8xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @tile_is_missing(%t: tensor<8x8xf32>, %tiles: tensor<2x8x4xf32>) {
  // expected-error @+1 {{tiling factors must equal the number of dimensions to tile}}
  %r = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [4] into %tiles : tensor<8x8xf32> -> tensor<2x8x4xf32>
  return
}

// -----

func.func @packed_into_the_same_rank(%t: tensor<8xf32>) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 1 != 2}}
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<8xf32> -> tensor<8xf32>
  return
}

// -----

func.func @tiles_of_another_size(%t: tensor<8xf32>, %tiles: tensor<4x2xf32>) {
  // expected-error @+1 {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @too_many_tiles(%t: tensor<4xf32>, %tiles: tensor<4x4xf32>) {
  // expected-error @+1 {{expected 'tensor<1x4xf32>' for the packed domain value, got 'tensor<4x4xf32>'}}
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<4xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @padding_of_another_type(%t: tensor<7xf32>, %tiles: tensor<2x4xf32>, %k: i32) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'i32'}}
  %r = linalg.pack %t padding_value(%k : i32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @partial_tile_without_padding(%t: tensor<7xf32>, %tiles: tensor<2x4xf32>) {
  // expected-error @+1 {{Only full tiles are supported when padding_value is not set}}
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return
}
