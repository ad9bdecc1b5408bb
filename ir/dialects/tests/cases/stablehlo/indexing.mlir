func.func @one_start_for_a_matrix(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{the number of elements in start_indices (1) does not match the rank of the operand (2)}}
  %r = "stablehlo.slice"(%a) <{start_indices = array<i64: 0>, limit_indices = array<i64: 1>, strides = array<i64: 1>}> : (tensor<3x5xf32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @starts_of_two_types(%a: tensor<3x5xf32>, %b: tensor<i32>, %c: tensor<i64>) {
  // expected-error @+1 {{start indices must have same element type}}
  %r = "stablehlo.dynamic_slice"(%a, %b, %c) <{slice_sizes = array<i64: 2, 2>}> : (tensor<3x5xf32>, tensor<i32>, tensor<i64>) -> tensor<2x2xf32>
  return
}

// -----

func.func @one_size_for_two_starts(%a: tensor<3x5xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  // expected-error @+1 {{has mismatched number of slice sizes (1) and number of start indices (2)}}
  %r = "stablehlo.dynamic_slice"(%a, %b, %c) <{slice_sizes = array<i64: 2>}> : (tensor<3x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @one_computed_start_for_a_matrix(%a: tensor<3x5xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{has mismatched number of start indices (1) and the rank of operand (2)}}
  %r = "stablehlo.dynamic_slice"(%a, %b) <{slice_sizes = array<i64: 2>}> : (tensor<3x5xf32>, tensor<i32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @negative_size(%a: tensor<3x5xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  // expected-error @+1 {{has negative size index to dynamic slice: -2}}
  %r = "stablehlo.dynamic_slice"(%a, %b, %c) <{slice_sizes = array<i64: 2, -2>}> : (tensor<3x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @block_too_large(%a: tensor<3x5xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  // expected-error @+1 {{has slice size 4 greater than dimension size 3 in dimension 0 of operand}}
  %r = "stablehlo.dynamic_slice"(%a, %b, %c) <{slice_sizes = array<i64: 4, 2>}> : (tensor<3x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @update_of_integers(%a: tensor<3x5xf32>, %b: tensor<2x2xi32>, %c: tensor<i32>, %d: tensor<i32>) {
  // expected-error @+1 {{failed to verify that all of {operand, update, result} have same element type}}
  %r = "stablehlo.dynamic_update_slice"(%a, %b, %c, %d) : (tensor<3x5xf32>, tensor<2x2xi32>, tensor<i32>, tensor<i32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @update_of_lower_rank(%a: tensor<3x5xf32>, %b: tensor<2xf32>, %c: tensor<i32>, %d: tensor<i32>) {
  // expected-error @+1 {{update rank does not match operand rank: 1 vs 2.}}
  %r = "stablehlo.dynamic_update_slice"(%a, %b, %c, %d) : (tensor<3x5xf32>, tensor<2xf32>, tensor<i32>, tensor<i32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @update_with_one_start(%a: tensor<3x5xf32>, %b: tensor<2x2xf32>, %c: tensor<i32>) {
  // expected-error @+1 {{expects number of start_indices to match operand rank: 1 vs 2.}}
  %r = "stablehlo.dynamic_update_slice"(%a, %b, %c) : (tensor<3x5xf32>, tensor<2x2xf32>, tensor<i32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @update_too_large(%a: tensor<3x5xf32>, %b: tensor<2x6xf32>, %c: tensor<i32>, %d: tensor<i32>) {
  // expected-error @+1 {{expects size at dimension 1 of update to be in range [0, 5]. Got: 6.}}
  %r = "stablehlo.dynamic_update_slice"(%a, %b, %c, %d) : (tensor<3x5xf32>, tensor<2x6xf32>, tensor<i32>, tensor<i32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @dimension_neither_kept_nor_collapsed(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{offset_dims size (1) plus collapse_slice_dims size (0) plus operand_batching_dims size (0) is not equal to operand rank (2)}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @index_vector_past_the_rank(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{Expects index_vector_dim to be in range [0, rank-of('start_indices')] i.e. [0, 2]. got: 3.}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 3>, slice_sizes = array<i64: 1, 5>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @index_of_one_part_mapped_to_two(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{start_index_map size (2) is not equal to size of index dimension (1) of start_indices (1)}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @offsets_out_of_order(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{expects offset_dims to be sorted, got: [2, 1].}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [2, 1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @offset_twice(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{expects offset_dims to not repeat, got: [1, 1].}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @offset_past_the_rank(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{Expects each element of offset_dims to be in range [0, implied-result-rank) i.e. [0, 2). got: 2.}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @one_slice_size(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{slice_sizes size (1) not equal to operand rank (2)}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @collapses_two_rows(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{Expects that for each dim in collapsed_slice_dims, slice_sizes[dim] should be <= 1, but got 2}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 5>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @slice_too_wide(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{slice size (6) is out of bounds for operand dimension (5) at index 1}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 6>}> : (tensor<9x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @one_element_of_each_row(%a: tensor<3x5xf32>, %b: tensor<3x1xi32>) {
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<3x5xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @batches_along_the_index(%a: tensor<3x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{expects start_indices_batching_dims not to include index_vector_dim 1.}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<3x5xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @batches_only_the_operand(%a: tensor<3x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{operand_batching_dims and start_indices_batching_dims should have the same size.}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<3x5xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @batches_differ(%a: tensor<4x5xf32>, %b: tensor<3x1xi32>) {
  // expected-error @+1 {{operand_batching_dims[0] and start_indices_batching_dims[0] must have compatible sizes, but got 4 and 3.}}
  %r = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @computed_slice_sizes(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>, %c: tensor<2xi32>) {
  %r = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<9x5xf32>, tensor<3x1xi32>, tensor<2xi32>) -> tensor<3x?xf32>
  return
}

// -----

func.func @updates_rows(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>, %c: tensor<3x5xf32>) {
  %r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x5xf32>, tensor<3x1xi32>, tensor<3x5xf32>) -> tensor<9x5xf32>
  return
}

// -----

func.func @only_indices(%a: tensor<3x1xi32>) {
  // expected-error @+1 {{expects one or more inputs, and an update for each}}
  %r = "stablehlo.scatter"(%a) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3x1xi32>) -> tensor<9x5xf32>
  return
}

// -----

func.func @inputs_differ(%a: tensor<9x5xf32>, %b: tensor<8x5xf32>, %c: tensor<3x1xi32>, %d: tensor<3x5xf32>, %e: tensor<3x5xf32>) {
  // expected-error @+1 {{Not all inputs have compatible shapes.}}
  %r = "stablehlo.scatter"(%a, %b, %c, %d, %e) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x5xf32>, tensor<8x5xf32>, tensor<3x1xi32>, tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<9x5xf32>
  return
}

// -----

func.func @input_of_higher_rank(%a: tensor<9x5x2xf32>, %b: tensor<3x1xi32>, %c: tensor<3x5xf32>) {
  // expected-error @+1 {{Expects rank-of operand to match size-of('update_window_dims') + size-of('inserted_window_dims') + size-of('input_batching_dims') i.e. 2 but got 3.}}
  %r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x5x2xf32>, tensor<3x1xi32>, tensor<3x5xf32>) -> tensor<9x5xf32>
  return
}

// -----

func.func @updates_of_lower_rank(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{expects updates tensor must be of rank 2 ( == rank-of('scatter_indices') - 1 + size-of('update_window_dims'), where 'scatter_indices' is expanded by a trailing 1 dimension if 'index_vector_dim' == rank-of('scatter_indices')), but got 1.}}
  %r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x5xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<9x5xf32>
  return
}

// -----

func.func @index_of_two_parts_mapped_to_one(%a: tensor<9x5xf32>, %b: tensor<3x2xi32>, %c: tensor<3x5xf32>) {
  // expected-error @+1 {{Scatter op has 1 elements in scatter_dims_to_operand_dims and the bound of dimension index_vector_dim=1 of scatter_indices is 2. These two numbers must be equal.}}
  %r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x5xf32>, tensor<3x2xi32>, tensor<3x5xf32>) -> tensor<9x5xf32>
  return
}

// -----

func.func @rows_too_long(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>, %c: tensor<3x6xf32>) {
  // expected-error @+1 {{expects bounds of the window dimensions of updates to not exceed the bounds of the corresponding dimensions of operand. For dimension 1, updates bound is 6, operand bound is 5.}}
  %r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x5xf32>, tensor<3x1xi32>, tensor<3x6xf32>) -> tensor<9x5xf32>
  return
}

// -----

func.func @more_updates_than_indices(%a: tensor<9x5xf32>, %b: tensor<3x1xi32>, %c: tensor<4x5xf32>) {
  // expected-error @+1 {{expects bounds of the scatter dimensions of updates to be same as the bounds of the corresponding dimensions of scatter indices. For scatter dimension 0, updates bound is 4 , scatter_indices bound is 3.}}
  %r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x5xf32>, tensor<3x1xi32>, tensor<4x5xf32>) -> tensor<9x5xf32>
  return
}
