func.func @reshape_to_other_elements(%t: tensor<4xf32>, %shape: tensor<1xindex>) {
  // expected-error @+1 {{element types of source and destination tensor types should be the same}}
  %r = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<1xindex>) -> tensor<4xi32>
  return
}

// -----

func.func @reshape_to_another_count(%t: tensor<4xf32>, %shape: tensor<1xindex>) {
  // expected-error @+1 {{source and destination tensor should have the same number of elements}}
  %r = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<1xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @reshape_by_a_list_of_unknown_length(%t: tensor<4xf32>, %shape: tensor<?xindex>) {
  // expected-error @+1 {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %r = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<?xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @reshape_by_too_long_a_list(%t: tensor<4xf32>, %shape: tensor<2xindex>) {
  // expected-error @+1 {{length of shape operand differs from the result's tensor rank}}
  %r = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @output_shape_is_too_short(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %r = tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @output_shape_has_a_spare_value(%t: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  %r = "tensor.expand_shape"(%t, %n) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 2>}> : (tensor<4xf32>, index) -> tensor<2x2xf32>
  return
}

// -----

func.func @empty_group(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{reassociation indices must not be empty}}
  %r = tensor.collapse_shape %t [[0, 1], []] : tensor<4x6xf32> into tensor<24x1xf32>
  return
}

// -----

func.func @collapse_to_a_higher_rank(%t: tensor<4xf32>) {
  // expected-error @+1 {{to have a higher (or same) rank than the collapsed type}}
  %r = tensor.collapse_shape %t [[0]] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @too_many_groups(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %r = tensor.collapse_shape %t [[0], [1]] : tensor<4x6xf32> into tensor<24xf32>
  return
}

// -----

func.func @groups_leave_a_dimension_out(%t: tensor<4x6x1xf32>) {
  // expected-error @+1 {{expected reassociation map #0 to have size equal to the expanded rank (3), but it is  2.}}
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<4x6x1xf32> into tensor<24xf32>
  return
}

// -----

func.func @group_out_of_order(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected reassociation map #0 to be valid and contiguous.}}
  %r = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>
  return
}

// -----

func.func @collapse_invents_a_size(%t: tensor<?x6xf32>) {
  // expected-error @+1 {{expected dimension 0 of collapsed type to be dynamic}}
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf32> into tensor<24xf32>
  return
}

// -----

func.func @collapse_forgets_a_size(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected dimension 0 of collapsed type to be static value of 24}}
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>
  return
}

// -----

func.func @collapse_to_other_elements(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected collapsed type to be 'tensor<24xf32>', but got 'tensor<24xi32>'}}
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<24xi32>
  return
}
