func.func @three_precisions(%a: tensor<3x5xf32>, %b: tensor<5x7xf32>) {
  // expected-error @+1 {{expects precision config to be empty or have <= 2 elements.}}
  %r = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGH>, #stablehlo<precision HIGH>]}> : (tensor<3x5xf32>, tensor<5x7xf32>) -> tensor<3x7xf32>
  return
}

// -----

func.func @precision_beside_an_algorithm(%a: tensor<3x5xf32>, %b: tensor<5x7xf32>) {
  // expected-error @+1 {{must specify DEFAULT precision config when algorithm is set}}
  %r = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGH>], algorithm = #stablehlo.dot_algorithm<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>}> : (tensor<3x5xf32>, tensor<5x7xf32>) -> tensor<3x7xf32>
  return
}

// -----

func.func @algorithm_of_no_steps(%a: tensor<3x5xf32>, %b: tensor<5x7xf32>) {
  // expected-error @+1 {{num primitive operations must be positive}}
  %r = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, algorithm = #stablehlo.dot_algorithm<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 0, allow_imprecise_accumulation = false>}> : (tensor<3x5xf32>, tensor<5x7xf32>) -> tensor<3x7xf32>
  return
}

// -----

func.func @summed_twice(%a: tensor<3x5xf32>, %b: tensor<5x7xf32>) {
  // expected-error @+1 {{has duplicated dimension from lhs_batching_dimensions and lhs_contracting_dimensions: 1}}
  %r = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1, 1], rhs_contracting_dimensions = [0, 1]>}> : (tensor<3x5xf32>, tensor<5x7xf32>) -> tensor<3x7xf32>
  return
}

// -----

func.func @summed_past_the_rank(%a: tensor<3x5xf32>, %b: tensor<5x7xf32>) {
  // expected-error @+1 {{lhs_contracting_dimensions value: 2 is out of range: [0, 2)}}
  %r = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>}> : (tensor<3x5xf32>, tensor<5x7xf32>) -> tensor<3x7xf32>
  return
}

// -----

func.func @transposed_result(%a: tensor<3x5xf32>, %b: tensor<5x7xf32>) {
  // expected-error @+1 {{inferred shape '[3, 7]' is incompatible with return type of operation 'tensor<7x3xf32>'}}
  %r = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}> : (tensor<3x5xf32>, tensor<5x7xf32>) -> tensor<7x3xf32>
  return
}

// -----

func.func @dot_of_a_batch(%a: tensor<2x3x5xf32>, %b: tensor<5xf32>) {
  // expected-error @+1 {{expected both lhs/rhs ranks to be either 1 or 2}}
  %r = "stablehlo.dot"(%a, %b) : (tensor<2x3x5xf32>, tensor<5xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @grouped_features(%a: tensor<2x6x9xf32>, %b: tensor<3x4x3xf32>) {
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 2, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<3x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @kernel_of_lower_rank(%a: tensor<2x6x9xf32>, %b: tensor<6x4xf32>) {
  // expected-error @+1 {{expects convolution arguments to have same number of dimensions. Got: 'tensor<2x6x9xf32>' and 'tensor<6x4xf32>'.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @vectors(%a: tensor<9xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{expects convolution arguments to have >= 2 dimensions. Got: 'tensor<9xf32>' and 'tensor<3xf32>'.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<9xf32>, tensor<3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @kernel_of_integers(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xi32>) {
  // expected-error @+1 {{expects lhs and rhs to have compatible element type. Got: 'f32' and 'i32'}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xi32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @layouts_of_lower_rank(%a: tensor<2x6x9x9xf32>, %b: tensor<6x4x3x3xf32>) {
  // expected-error @+1 {{expects convolution arguments to have 3 dimensions. Got: 4}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9x9xf32>, tensor<6x4x3x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @kernel_without_space(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{expects the same size for input, kernel and output spatial-dimensions, but got 1, 0, and 1 resp.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 1, input_spatial_dimensions = [2], kernel_input_feature_dimension = 0, kernel_output_feature_dimension = 1, kernel_spatial_dimensions = [], output_batch_dimension = 0, output_feature_dimension = 1, output_spatial_dimensions = [2]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @space_past_the_rank(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{expects input, kernel, and output dimension-numbers to be in-range [0, 3).}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 1, input_spatial_dimensions = [3], kernel_input_feature_dimension = 0, kernel_output_feature_dimension = 1, kernel_spatial_dimensions = [2], output_batch_dimension = 0, output_feature_dimension = 1, output_spatial_dimensions = [2]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @features_are_also_space(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{expects input dimension-numbers to be unique, got {0, 1, 1}.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 1, input_spatial_dimensions = [1], kernel_input_feature_dimension = 0, kernel_output_feature_dimension = 1, kernel_spatial_dimensions = [2], output_batch_dimension = 0, output_feature_dimension = 1, output_spatial_dimensions = [2]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @no_groups(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{attribute 'feature_group_count' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 0, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @grouped_both_ways(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{expects batch_group_count and feature_group_count not to be both greater than 1. Got 2 and 2 resp.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 2, batch_group_count = 2}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @outputs_in_uneven_batch_groups(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{expects output feature dimension size (4) to be a multiple of batch_group_count. Got batch_group_count = 3.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 3}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @uneven_batch_groups(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{expects input batch dimension (2) to be divisible by batch_group_count. Got batch_group_count = 4.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 4}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @uneven_feature_groups(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{expects input feature dimension (6) to be a multiple of feature_group_count. Got feature_group_count = 4.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 4, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @outputs_in_uneven_feature_groups(%a: tensor<2x6x9xf32>, %b: tensor<2x4x3xf32>) {
  // expected-error @+1 {{expects kernel output feature dimension (4) to be divisible by feature_group_count. For feature_group_count = 3.}}
  %r = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 3, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<2x4x3xf32>) -> tensor<2x4x7xf32>
  return
}

// -----

func.func @computed_padding(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>, %c: tensor<1x2xi64>) {
  %r = "stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>, tensor<1x2xi64>) -> tensor<2x4x9xf32>
  return
}

// -----

func.func @padding_for_two_dimensions(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>, %c: tensor<2x2xi64>) {
  // expected-error @+1 {{expects padding to be of shape [1, 2], but got [2, 2]}}
  %r = "stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>, tensor<2x2xi64>) -> tensor<2x4x9xf32>
  return
}

// -----

func.func @two_strides_for_one_dimension(%a: tensor<2x6x9xf32>, %b: tensor<6x4x3xf32>) {
  %c = stablehlo.constant dense<[[1, 1]]> : tensor<1x2xi64>
  // expected-error @+1 {{expects window-strides to have same dimension-size as size of window dimensions (1), but got: 2.}}
  %r = "stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[i, o, 0]->[b, f, 0]>, feature_group_count = 1, batch_group_count = 1, window_strides = array<i64: 1, 1>}> : (tensor<2x6x9xf32>, tensor<6x4x3xf32>, tensor<1x2xi64>) -> tensor<2x4x9xf32>
  return
}
