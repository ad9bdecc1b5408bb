func.func @no_dims(%t: tensor<4xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{gather_dims must be non-empty}}
  %r = tensor.gather %t[%at] gather_dims([]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @more_dims_than_the_rank(%t: tensor<4xf32>, %at: tensor<3x2xindex>) {
  // expected-error @+1 {{gather_dims overflow source rank}}
  %r = tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @coordinates_of_another_length(%t: tensor<4xf32>, %at: tensor<3x2xindex>) {
  // expected-error @+1 {{gather_dims length must match the size of last dimension of indices}}
  %r = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @negative_dim(%t: tensor<4xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{gather_dims value must be non-negative}}
  %r = tensor.gather %t[%at] gather_dims([-1]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @dim_past_the_rank(%t: tensor<4xf32>, %part: tensor<3xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{scatter_dims value must be smaller than dest rank}}
  %r = tensor.scatter %part into %t[%at] scatter_dims([1]) unique : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @dims_out_of_order(%t: tensor<4x4xf32>, %at: tensor<3x2xindex>) {
  // expected-error @+1 {{gather_dims values must be strictly increasing}}
  %r = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @scatter_that_is_not_unique(%t: tensor<4xf32>, %part: tensor<3xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{requires 'unique' attribute to be set}}
  %r = tensor.scatter %part into %t[%at] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @gather_to_another_shape(%t: tensor<4xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{result type mismatch: expected 'tensor<3x1xf32>' or its rank-reduced variant 'tensor<3xf32>' (got: 'tensor<2xf32>')}}
  %r = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<2xf32>
  return
}

// -----

func.func @scatter_of_another_shape(%t: tensor<4xf32>, %part: tensor<2xf32>, %at: tensor<3x1xindex>) {
  // expected-error @+1 {{source type mismatch: expected 'tensor<3x1xf32>' or its rank-reduced variant 'tensor<3xf32>' (got: 'tensor<2xf32>')}}
  %r = tensor.scatter %part into %t[%at] scatter_dims([0]) unique : (tensor<2xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}
