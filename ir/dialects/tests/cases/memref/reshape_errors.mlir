func.func @too_many_groups(%m: memref<8x4xf32>) {
  // expected-error @+1 {{invalid number of reassociation groups: found 2, expected 1}}
  %r = memref.collapse_shape %m [[0], [1]] : memref<8x4xf32> into memref<32xf32>
  return
}

// -----

func.func @group_out_of_order(%m: memref<8x4xf32>) {
  // expected-error @+1 {{reassociation indices must be contiguous}}
  %r = memref.collapse_shape %m [[1, 0]] : memref<8x4xf32> into memref<32xf32>
  return
}

// -----

func.func @group_out_of_bounds(%m: memref<8x4xf32>) {
  // expected-error @+1 {{reassociation index 2 is out of bounds}}
  %r = memref.collapse_shape %m [[0, 1, 2]] : memref<8x4xf32> into memref<32xf32>
  return
}

// -----

func.func @static_group_becomes_dynamic(%m: memref<8x4xf32>) {
  // expected-error @+1 {{collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %r = memref.collapse_shape %m [[0, 1]] : memref<8x4xf32> into memref<?xf32>
  return
}

// -----

func.func @group_of_another_size(%m: memref<8x4xf32>) {
  // expected-error @+1 {{collapsed dim size (8) must equal reassociation group size (9)}}
  %r = memref.expand_shape %m [[0, 1], [2]] output_shape [3, 3, 4] : memref<8x4xf32> into memref<3x3x4xf32>
  return
}

// -----

func.func @many_elements_become_one(%m: memref<8x4xf32>) {
  // expected-error @+1 {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  %r = memref.collapse_shape %m [] : memref<8x4xf32> into memref<f32>
  return
}

// -----

func.func @dimension_in_no_group(%m: memref<8x4xf32>) {
  // expected-error @+1 {{expanded rank (2) inconsistent with number of reassociation indices (1)}}
  %r = memref.collapse_shape %m [[0]] : memref<8x4xf32> into memref<8xf32>
  return
}

// -----

func.func @expansion_loses_a_dimension(%m: memref<8x4xf32>) {
  // expected-error @+1 {{has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  %r = memref.expand_shape %m [[0], [1]] output_shape [32] : memref<8x4xf32> into memref<32xf32>
  return
}

// -----

func.func @expansion_invents_a_layout(%tag: memref<1xi32>) {
  // expected-error @+1 {{expected expanded type to be 'memref<1x1xi32>' but found 'memref<1x1xi32, strided<[2, 2]>>'}}
  %r = memref.expand_shape %tag [[0, 1]] output_shape [1, 1] : memref<1xi32> into memref<1x1xi32, strided<[2, 2]>>
  return
}

// -----

func.func @output_shape_differs_from_the_type(%tag: memref<1xi32>) {
  // expected-error @+1 {{invalid output shape provided at pos 1}}
  %r = memref.expand_shape %tag [[0, 1]] output_shape [1, 2] : memref<1xi32> into memref<1x1xi32>
  return
}

// -----

func.func @collapse_gains_a_dimension(%tag: memref<1xi32>) {
  // expected-error @+1 {{has source rank 1 and result rank 2. This is not a collapse (1 < 2).}}
  %r = memref.collapse_shape %tag [[0]] : memref<1xi32> into memref<1x1xi32>
  return
}

// -----

func.func @collapse_over_gaps(%gaps: memref<8x2xf32, strided<[4, 1]>>) {
  // expected-error @+1 {{invalid source layout map or collapsing non-contiguous dims}}
  %r = memref.collapse_shape %gaps [[0, 1]] : memref<8x2xf32, strided<[4, 1]>> into memref<16xf32>
  return
}

// -----

func.func @collapse_invents_a_layout(%m: memref<8x4xf32>) {
  // expected-error @+1 {{expected collapsed type to be 'memref<32xf32>' but found 'memref<32xf32, strided<[2]>>'}}
  %r = memref.collapse_shape %m [[0, 1]] : memref<8x4xf32> into memref<32xf32, strided<[2]>>
  return
}

// -----

func.func @reshape_to_other_elements(%m: memref<8x4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{element types of source and destination memref types should be the same}}
  %r = memref.reshape %m(%tag) : (memref<8x4xf32>, memref<1xi32>) -> memref<?xi32>
  return
}

// -----

func.func @reshape_of_a_strided_buffer(%gaps: memref<4xf32, strided<[2]>>, %tag: memref<1xi32>) {
  // expected-error @+1 {{source memref type should have identity affine map}}
  %r = memref.reshape %gaps(%tag) : (memref<4xf32, strided<[2]>>, memref<1xi32>) -> memref<?xf32>
  return
}

// -----

func.func @reshape_to_a_strided_buffer(%m: memref<8x4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{result memref type should have identity affine map}}
  %r = memref.reshape %m(%tag) : (memref<8x4xf32>, memref<1xi32>) -> memref<?xf32, strided<[2]>>
  return
}

// -----

func.func @shape_of_unknown_length(%m: memref<8x4xf32>, %cells: memref<?xindex>) {
  // expected-error @+1 {{cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  %r = memref.reshape %m(%cells) : (memref<8x4xf32>, memref<?xindex>) -> memref<?xf32>
  return
}

// -----

func.func @shape_of_another_length(%m: memref<8x4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{length of shape operand differs from the result's memref rank}}
  %r = memref.reshape %m(%tag) : (memref<8x4xf32>, memref<1xi32>) -> memref<?x?xf32>
  return
}
