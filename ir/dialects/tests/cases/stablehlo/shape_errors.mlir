func.func @transpose_to_the_same_shape(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{'stablehlo.transpose' op inferred type(s) 'tensor<3x2xf32>' are incompatible with return type(s) of operation 'tensor<2x3xf32>'}}
  %r = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @dimension_taken_twice(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{attribute permutation must be a permutation of [0, 1] but got 1, 1}}
  %r = stablehlo.transpose %x, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @short_permutation(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{TransposeOp operand rank 2 does not match permutation size 1}}
  %r = stablehlo.transpose %x, dims = [0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reshape_drops_elements(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{number of output elements (5) doesn't match expected number of elements (6)}}
  %r = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @broadcast_of_another_size(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{size of operand dimension 0 (2) is not equal to 1 or size of result dimension 1 (3)}}
  %r = stablehlo.broadcast_in_dim %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @negative_interior_padding(%x: tensor<2xf32>, %zero: tensor<f32>) {
  // expected-error @+1 {{Interior padding cannot be negative: -1}}
  %r = stablehlo.pad %x, %zero, low = [0], high = [0], interior = [-1] : (tensor<2xf32>, tensor<f32>) -> tensor<1xf32>
  return
}

// -----

func.func @padding_removes_too_much(%x: tensor<2xf32>, %zero: tensor<f32>) {
  // expected-error @+1 {{Padding result in negative size for dimension 0}}
  %r = stablehlo.pad %x, %zero, low = [-3], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<0xf32>
  return
}

// -----

func.func @concatenation_of_nothing() {
  // expected-error @+1 {{expected 1 or more operands, but found 0}}
  %r = stablehlo.concatenate dim = 0 : () -> tensor<0xf32>
  return
}

// -----

func.func @concatenation_of_two_ranks(%a: tensor<2xf32>, %b: tensor<2x3xf32>) {
  // expected-error @+1 {{operands (0) and (1) do not match rank}}
  %r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2xf32>, tensor<2x3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concatenation_of_other_rows(%a: tensor<2x2xf32>, %b: tensor<2x3xf32>) {
  // expected-error @+1 {{shapes of operand (0) and (1) are not compatible at non-concat index 1}}
  %r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @concatenation_along_the_other_dimension(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{'stablehlo.concatenate' op inferred type(s) 'tensor<4x3xf32>' are incompatible with return type(s) of operation 'tensor<2x6xf32>'}}
  %r = stablehlo.concatenate %x, %x, dim = 0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @member_past_the_end(%x: tuple<tensor<2xf32>>) {
  // expected-error @+1 {{index 1 is out of bounds of operand with size 1}}
  %r = stablehlo.get_tuple_element %x[1] : (tuple<tensor<2xf32>>) -> tensor<2xf32>
  return
}

// -----

func.func @negative_start(%x: tensor<2xf32>) {
  // expected-error @+1 {{negative start index -1 in dimension 0}}
  %r = stablehlo.slice %x [-1:1] : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @limit_past_the_end(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{limit index 3 is larger than dimension size 2 in dimension 0}}
  %r = stablehlo.slice %x [0:3, 0:3] : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @start_past_the_limit(%x: tensor<2xf32>) {
  // expected-error @+1 {{start index 2 is larger than limit index 1 in dimension 0}}
  %r = stablehlo.slice %x [2:1] : (tensor<2xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @stride_of_zero(%x: tensor<2xf32>) {
  // expected-error @+1 {{stride must be positive but got 0 in dimension 0}}
  %r = stablehlo.slice %x [0:1:0] : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @block_that_does_not_fit(%x: tensor<2xf32>, %at: tensor<i32>) {
  // expected-error @+1 {{has slice size 3 greater than dimension size 2 in dimension 0 of operand}}
  %r = stablehlo.dynamic_slice %x, %at, sizes = [3] : (tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_with_too_few_offsets(%x: tensor<2x3xf32>, %at: tensor<5x1xi32>) {
  // expected-error @+1 {{offset_dims size (0) plus collapse_slice_dims size (1) plus operand_batching_dims size (0) is not equal to operand rank (2)}}
  %r = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<5x1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @reversed_twice(%a: tensor<3xf32>) {
  // expected-error @+1 {{dimensions should be unique. Got: 0, 0}}
  %r = "stablehlo.reverse"(%a) <{dimensions = array<i64: 0, 0>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @reversed_along_a_negative(%a: tensor<3xf32>) {
  // expected-error @+1 {{all dimensions should be non-negative. Got dimension: -1.}}
  %r = "stablehlo.reverse"(%a) <{dimensions = array<i64: -1>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @reversed_past_the_rank(%a: tensor<3xf32>) {
  // expected-error @+1 {{all dimensions should be between [0, 1). Got dimension: 1.}}
  %r = "stablehlo.reverse"(%a) <{dimensions = array<i64: 1>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @negative_copies(%a: tensor<3xf32>) {
  // expected-error @+1 {{Broadcast with negative dimension size -3}}
  %r = "stablehlo.broadcast"(%a) <{broadcast_sizes = array<i64: -3>}> : (tensor<3xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @one_place_for_two_dimensions(%a: tensor<3x3xf32>) {
  // expected-error @+1 {{broadcast_dimensions size (1) does not match operand rank (2)}}
  %r = "stablehlo.broadcast_in_dim"(%a) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @two_dimensions_in_one_place(%a: tensor<3x3xf32>) {
  // expected-error @+1 {{broadcast_dimensions should not have duplicates}}
  %r = "stablehlo.broadcast_in_dim"(%a) <{broadcast_dimensions = array<i64: 0, 0>}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @place_past_the_rank(%a: tensor<3x3xf32>) {
  // expected-error @+1 {{broadcast_dimensions contains invalid value 2 for result with rank 2}}
  %r = "stablehlo.broadcast_in_dim"(%a) <{broadcast_dimensions = array<i64: 0, 2>}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @pads_one_dimension_of_two(%a: tensor<3x5xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{edge_padding_low length (1) must match operand rank (2)}}
  %r = "stablehlo.pad"(%a, %b) <{edge_padding_low = array<i64: 0>, edge_padding_high = array<i64: 0>, interior_padding = array<i64: 0>}> : (tensor<3x5xf32>, tensor<f32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @joins_scalars(%a: tensor<f32>, %b: tensor<f32>) {
  // expected-error @+1 {{rank-0 values cannot be concatenated}}
  %r = "stablehlo.concatenate"(%a, %b) <{dimension = 0}> : (tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @joins_past_the_rank(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{dimension 1 is out-of-bounds for input rank 1}}
  %r = "stablehlo.concatenate"(%a, %b) <{dimension = 1}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @size_past_the_rank(%a: tensor<3xf32>) {
  // expected-error @+1 {{requires dimension attribute in range [0, 1); found (1)}}
  %r = "stablehlo.get_dimension_size"(%a) <{dimension = 1}> : (tensor<3xf32>) -> tensor<i32>
  return
}

// -----

func.func @reshape_to_an_unbounded_size(%a: tensor<3xf32>) {
  // expected-error @+1 {{result #0 must be statically shaped or single bounded dimension tensor}}
  %r = "stablehlo.reshape"(%a) : (tensor<3xf32>) -> tensor<?xf32>
  return
}
