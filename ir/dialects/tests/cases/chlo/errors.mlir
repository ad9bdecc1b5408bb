func.func @adds_integers_to_floats(%a: tensor<3xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{requires compatible element types for all operands and results}}
  %r = "chlo.broadcast_add"(%a, %b) : (tensor<3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @parts_of_two_precisions(%a: tensor<3xf32>, %b: tensor<f64>) {
  // expected-error @+1 {{mismatched operand types}}
  %r = "chlo.broadcast_complex"(%a, %b) : (tensor<3xf32>, tensor<f64>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @integer_like_floats(%a: tensor<3xf32>) {
  // expected-error @+1 {{value's type doesn't match element return type}}
  %r = "chlo.constant_like"(%a) <{value = 1 : i32}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @greatest_of_a_scalar(%a: tensor<f32>) {
  // expected-error @+1 {{operand's rank must be at least 1}}
  %r:2 = "chlo.top_k"(%a) <{k = 1}> : (tensor<f32>) -> (tensor<1xf32>, tensor<1xi32>)
  return
}

// -----

func.func @five_of_three(%a: tensor<3xf32>) {
  // expected-error @+1 {{operand's last dimension must be at least 5}}
  %r:2 = "chlo.top_k"(%a) <{k = 5}> : (tensor<3xf32>) -> (tensor<5xf32>, tensor<5xi32>)
  return
}

// -----

func.func @a_matrix_for_each_group(%a: tensor<6x5xf32>, %b: tensor<3x5x7xf32>, %c: tensor<3xi32>) {
  %r = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x5xf32>, tensor<3x5x7xf32>, tensor<3xi32>) -> tensor<6x7xf32>
  return
}

// -----

func.func @nothing_is_ragged(%a: tensor<6x5xf32>, %b: tensor<3x5x7xf32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{There must be exactly one ragged dimension in the lhs.}}
  %r = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<6x5xf32>, tensor<3x5x7xf32>, tensor<3xi32>) -> tensor<6x7xf32>
  return
}

// -----

func.func @groups_along_the_sum(%a: tensor<6x5xf32>, %b: tensor<3x5x7xf32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{There must be zero group dimensions in the rhs when the ragged dimension is batch or contracting.}}
  %r = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<6x5xf32>, tensor<3x5x7xf32>, tensor<3xi32>) -> tensor<6x7xf32>
  return
}

// -----

func.func @rows_without_groups(%a: tensor<6x5xf32>, %b: tensor<3x5x7xf32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{There must be exactly one group dimension in the rhs when the lhs ragged dimension is non-contracting.}}
  %r = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0]>}> : (tensor<6x5xf32>, tensor<3x5x7xf32>, tensor<3xi32>) -> tensor<6x7xf32>
  return
}

// -----

func.func @more_groups_than_matrices(%a: tensor<6x5xf32>, %b: tensor<3x5x7xf32>, %c: tensor<4xi32>) {
  // expected-error @+1 {{rhs group dimension is expected to have size=4, got 3}}
  %r = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x5xf32>, tensor<3x5x7xf32>, tensor<4xi32>) -> tensor<6x7xf32>
  return
}
