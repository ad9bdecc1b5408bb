func.func @base_of_unknown_rank(%t: tensor<*xf32>, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires source to be a memref or ranked tensor type}}
  %r = "vector.transfer_read"(%t, %pad) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 0, 1, 0>, permutation_map = affine_map<() -> ()>}> : (tensor<*xf32>, f32) -> vector<f32>
  return
}

// -----

func.func @too_few_indices(%m: memref<?x?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires 2 indices}}
  %r = vector.transfer_read %m[%i], %pad : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @masked_attribute(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op masked attribute has been removed. Use in_bounds instead.}}
  %r = vector.transfer_read %m[%i], %pad {masked = [false]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @base_that_is_a_vector(%v: vector<4xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires source to be a memref or ranked tensor type}}
  %r = "vector.transfer_read"(%v, %i, %pad) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (vector<4xf32>, index, f32) -> vector<4xf32>
  return
}

// -----

func.func @part_of_an_element(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  %r = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<3xi8>
  return
}

// -----

func.func @part_of_a_vector_element(%m: memref<?xvector<4xf32>>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the minor 1-D vector of the source}}
  %r = vector.transfer_read %m[%i], %v : memref<?xvector<4xf32>>, vector<2x3xf32>
  return
}

// -----

func.func @element_of_a_higher_rank(%m: memref<?xvector<2x4xf32>>, %i: index, %v: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.transfer_read' op requires source vector element and vector result ranks to match.}}
  %r = vector.transfer_read %m[%i], %v {permutation_map = affine_map<(d0) -> (d0)>} : memref<?xvector<2x4xf32>>, vector<4xf32>
  return
}

// -----

func.func @map_with_too_few_results(%m: memref<?x?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type}}
  %r = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<?x?xf32>, vector<4x4xf32>
  return
}

// -----

func.func @mask_on_vector_elements(%m: memref<?xvector<4xf32>>, %i: index, %v: vector<4xf32>, %mask: vector<2xi1>) {
  // expected-error @+1 {{'vector.transfer_read' op does not support masks with vector element type}}
  %r = "vector.transfer_read"(%m, %i, %v, %mask) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xvector<4xf32>>, index, vector<4xf32>, vector<2xi1>) -> vector<2x4xf32>
  return
}

// -----

func.func @map_with_a_symbol(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires permutation_map without symbols}}
  %r = vector.transfer_read %m[%i], %pad {permutation_map = affine_map<(d0)[s0] -> (d0)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @map_with_too_many_inputs(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires a permutation_map with input dims of the same rank as the source type}}
  %r = vector.transfer_read %m[%i], %pad {permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @mask_of_another_size(%m: memref<?xf32>, %i: index, %pad: f32, %mask: vector<8xi1>) {
  // expected-error @+1 {{'vector.transfer_read' op inferred mask type ('vector<4xi1>') and mask operand type ('vector<8xi1>') don't match}}
  %r = "vector.transfer_read"(%m, %i, %pad, %mask) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, f32, vector<8xi1>) -> vector<4xf32>
  return
}

// -----

func.func @too_many_flags(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0) -> (d0)> vs inBounds of size: 2}}
  %r = vector.transfer_read %m[%i], %pad {in_bounds = [true, true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @map_that_computes(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  %r = vector.transfer_read %m[%i], %pad {permutation_map = affine_map<(d0) -> (d0 + 1)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @dimension_read_twice(%m: memref<?x?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires a permutation_map that is a permutation (found one dim used more than once)}}
  %r = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(d0, d1) -> (d0, d0)>} : memref<?x?xf32>, vector<4x4xf32>
  return
}

// -----

func.func @scalar_padding_for_vector_elements(%m: memref<?xvector<4xf32>>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op requires source element type and padding type to match.}}
  %r = "vector.transfer_read"(%m, %i, %pad) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xvector<4xf32>>, index, f32) -> vector<2x4xf32>
  return
}

// -----

func.func @vector_padding(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.transfer_read' op requires valid padding vector elemental type}}
  %r = "vector.transfer_read"(%m, %i, %v) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @padding_of_another_type(%m: memref<?xf32>, %i: index, %pad: i32) {
  // expected-error @+1 {{'vector.transfer_read' op requires formal padding and source of the same elemental type}}
  %r = "vector.transfer_read"(%m, %i, %pad) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, i32) -> vector<4xf32>
  return
}

// -----

func.func @write_to_a_tensor_with_no_result(%v: vector<4xf32>, %t: tensor<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.transfer_write' op expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  "vector.transfer_write"(%v, %t, %i) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (vector<4xf32>, tensor<?xf32>, index) -> ()
  return
}

// -----

func.func @write_that_gives_another_tensor(%v: vector<4xf32>, %t: tensor<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.transfer_write' op expected type of operand #1 ('tensor<?xf32>') to match type of corresponding result ('tensor<4xf32>')}}
  %r = "vector.transfer_write"(%v, %t, %i) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (vector<4xf32>, tensor<?xf32>, index) -> tensor<4xf32>
  return
}

// -----

func.func @write_that_broadcasts(%v: vector<4xf32>, %m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.transfer_write' op should not have broadcast dimensions}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}
