func.func @reshapes(%a: tensor<3x4xf32>) {
  %b = stablehlo.constant dense<[2, 6]> : tensor<2xi64>
  %r = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<3x4xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @two_sizes_for_a_vector(%a: tensor<3x4xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{result should have a rank equal to the number of elements in output_shape}}
  %r = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<3x4xf32>, tensor<2xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @constant_shape_is_not_the_result(%a: tensor<3x4xf32>) {
  %b = stablehlo.constant dense<[6, 2]> : tensor<2xi64>
  // expected-error @+1 {{output shape [6, 2] is incompatible with return type of operation 'tensor<2x6xf32>'}}
  %r = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<3x4xf32>, tensor<2xi64>) -> tensor<2x6xf32>
  return
}

// -----

func.func @reshape_to_integers(%a: tensor<3x4xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{expects operand and result to have compatible element type. Got: 'f32' and 'i32'}}
  %r = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<3x4xf32>, tensor<2xi64>) -> tensor<?x?xi32>
  return
}

// -----

func.func @constant_shape_loses_elements(%a: tensor<3x4xf32>) {
  %b = stablehlo.constant dense<[2, 5]> : tensor<2xi64>
  // expected-error @+1 {{output_shape is incompatible with input type of operation: input has 12 elements, but output_shape has 10}}
  %r = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<3x4xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @three_grow_to_five(%a: tensor<3xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{size of operand dimension 0 (3) is not compatible with size of result dimension 0 (5)}}
  %r = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xf32>, tensor<2xi64>) -> tensor<5x?xf32>
  return
}

// -----

func.func @hints_contradict(%a: tensor<3xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{duplicate expansion hint for at least one operand dimension}}
  %r = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) <{broadcast_dimensions = array<i64: 0>, known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 0>}> : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @hint_past_the_rank(%a: tensor<3xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{hint for expanding dimension 1 does not refer to a valid operand dimension}}
  %r = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) <{broadcast_dimensions = array<i64: 0>, known_expanding_dimensions = array<i64: 1>}> : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @pads(%a: tensor<3xf32>, %b: tensor<f32>) {
  %c = stablehlo.constant dense<1> : tensor<1xi64>
  %d = stablehlo.constant dense<2> : tensor<1xi64>
  %e = stablehlo.constant dense<1> : tensor<1xi64>
  %r = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<3xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8xf32>
  return
}

// -----

func.func @amounts_for_a_matrix(%a: tensor<3xf32>, %b: tensor<f32>, %c: tensor<2xi64>, %d: tensor<2xi64>, %e: tensor<2xi64>) {
  // expected-error @+1 {{padding operands size (2) must match operand rank (1)}}
  %r = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<8xf32>
  return
}

// -----

func.func @negative_gaps(%a: tensor<3xf32>, %b: tensor<f32>) {
  %c = stablehlo.constant dense<0> : tensor<1xi64>
  %d = stablehlo.constant dense<0> : tensor<1xi64>
  %e = stablehlo.constant dense<-1> : tensor<1xi64>
  // expected-error @+1 {{interior_padding must be non-negative, but got -1}}
  %r = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<3xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8xf32>
  return
}

// -----

func.func @constant_amounts_too_small(%a: tensor<3xf32>, %b: tensor<f32>) {
  %c = stablehlo.constant dense<1> : tensor<1xi64>
  %d = stablehlo.constant dense<1> : tensor<1xi64>
  %e = stablehlo.constant dense<1> : tensor<1xi64>
  // expected-error @+1 {{expected output dimension at index 0 to equal 7, but got 8}}
  %r = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<3xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8xf32>
  return
}

// -----

func.func @random_vector_of_two_sizes(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<2xi64>) {
  // expected-error @+1 {{inferred type(s) 'tensor<?x?xf32>' are incompatible with return type(s) of operation 'tensor<?xf32>'}}
  %r = "stablehlo.rng"(%a, %b, %c) <{rng_distribution = #stablehlo<rng_distribution NORMAL>}> : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<?xf32>
  return
}
