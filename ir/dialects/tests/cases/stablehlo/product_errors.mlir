func.func @contracted_sizes_differ(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{contracting dimension sizes must match for lhs/rhs}}
  %r = stablehlo.dot %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @batch_on_one_side(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{lhs and rhs should have the same number of batching dimensions}}
  %r = stablehlo.dot_general %x, %x, batching_dims = [0] x [], contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @kernel_of_another_rank(%x: tensor<1x8x3xf32>, %kernel: tensor<3x4xf32>) {
  // expected-error @+1 {{expects convolution arguments to have same number of dimensions. Got: 'tensor<1x8x3xf32>' and 'tensor<3x4xf32>'.}}
  %r = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[i, o]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x8x3xf32>, tensor<3x4xf32>) -> tensor<1x8x4xf32>
  return
}

// -----

func.func @kernel_for_other_features(%x: tensor<1x8x3xf32>, %kernel: tensor<3x2x4xf32>) {
  // expected-error @+1 {{expects input feature dimension (3) / feature_group_count = kernel input feature dimension (2)}}
  %r = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x8x3xf32>, tensor<3x2x4xf32>) -> tensor<1x6x4xf32>
  return
}

// -----

func.func @window_that_gives_another_size(%x: tensor<1x8x3xf32>, %kernel: tensor<3x3x4xf32>) {
  // expected-error @+1 {{inferred shape '[1, 3, 4]' is incompatible with return type of operation 'tensor<1x6x4xf32>'}}
  %r = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x8x3xf32>, tensor<3x3x4xf32>) -> tensor<1x6x4xf32>
  return
}
