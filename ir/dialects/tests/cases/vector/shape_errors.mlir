func.func @broadcast_of_a_tensor(%t: tensor<4xf32>) {
  // expected-error @+1 {{'vector.broadcast' op source type is not a vector}}
  %r = vector.broadcast %t : tensor<4xf32> to vector<4xf32>
  return
}

// -----

func.func @broadcast_to_a_lower_rank(%v: vector<1x4xf32>) {
  // expected-error @+1 {{'vector.broadcast' op source rank higher than destination rank}}
  %r = vector.broadcast %v : vector<1x4xf32> to vector<4xf32>
  return
}

// -----

func.func @broadcast_to_a_scalable_size(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.broadcast' op dimension mismatch (4 vs. [4])}}
  %r = vector.broadcast %v : vector<4xf32> to vector<2x[4]xf32>
  return
}

// -----

func.func @shape_cast_of_elements(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.shape_cast' op has different source and result element types}}
  %r = vector.shape_cast %v : vector<4xf32> to vector<4xi32>
  return
}

// -----

func.func @shape_cast_adds_lanes(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.shape_cast' op has different number of elements at source (4) and result (6)}}
  %r = vector.shape_cast %v : vector<4xf32> to vector<3x2xf32>
  return
}

// -----

func.func @shape_cast_drops_scaling(%v: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)}}
  %r = vector.shape_cast %v : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @bitcast_of_rows(%v: vector<2x4xf32>) {
  // expected-error @+1 {{'vector.bitcast' op dimension size mismatch at: 0}}
  %r = vector.bitcast %v : vector<2x4xf32> to vector<4x4xi32>
  return
}

// -----

func.func @bitcast_drops_bits(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal}}
  %r = vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----

func.func @bitcast_of_one_lane_drops_bits(%v: vector<f32>) {
  // expected-error @+1 {{'vector.bitcast' op source/result bitwidth of the 0-D vector element types must be equal}}
  %r = vector.bitcast %v : vector<f32> to vector<i16>
  return
}

// -----

func.func @transpose_to_another_rank(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.transpose' op vector result rank mismatch: 2}}
  %r = vector.transpose %v, [0] : vector<4xf32> to vector<4x1xf32>
  return
}

// -----

func.func @short_permutation(%v: vector<2x3xf32>) {
  // expected-error @+1 {{'vector.transpose' op transposition length mismatch: 1}}
  %r = vector.transpose %v, [0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @permutation_past_the_rank(%v: vector<2x3xf32>) {
  // expected-error @+1 {{'vector.transpose' op transposition index out of range: 2}}
  %r = vector.transpose %v, [2, 0] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @dimension_taken_twice(%v: vector<2x2xf32>) {
  // expected-error @+1 {{'vector.transpose' op duplicate position index: 0}}
  %r = vector.transpose %v, [0, 0] : vector<2x2xf32> to vector<2x2xf32>
  return
}

// -----

func.func @transpose_to_another_size(%v: vector<2x3xf32>) {
  // expected-error @+1 {{'vector.transpose' op dimension size mismatch at: 1}}
  %r = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @type_cast_of_a_strided_memref(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{'vector.type_cast' op expects operand to be a memref with identity layout}}
  %r = vector.type_cast %m : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @type_cast_to_a_strided_memref(%m: memref<2x4xf32>) {
  // expected-error @+1 {{'vector.type_cast' op expects result to be a memref with identity layout}}
  %r = vector.type_cast %m : memref<2x4xf32> to memref<2xvector<4xf32>, strided<[2]>>
  return
}

// -----

func.func @type_cast_to_another_space(%m: memref<4xf32>) {
  // expected-error @+1 {{'vector.type_cast' op expects result in same memory space}}
  %r = vector.type_cast %m : memref<4xf32> to memref<vector<4xf32>, 1>
  return
}

// -----

func.func @type_cast_to_other_elements(%m: memref<4xf32>) {
  // expected-error @+1 {{'vector.type_cast' op expects result and operand with same underlying scalar type: 'memref<vector<4xi32>>'}}
  %r = vector.type_cast %m : memref<4xf32> to memref<vector<4xi32>>
  return
}

// -----

func.func @type_cast_to_another_size(%m: memref<4xf32>) {
  // expected-error @+1 {{'vector.type_cast' op expects concatenated result and operand shapes to be equal: 'memref<vector<8xf32>>'}}
  %r = vector.type_cast %m : memref<4xf32> to memref<vector<8xf32>>
  return
}

// -----

func.func @deinterleave_of_an_odd_size(%v: vector<3xf32>) {
  // expected-error @+1 {{'vector.deinterleave' op failed to verify that the trailing dimension of the source vector has an even number of elements}}
  %0:2 = vector.deinterleave %v : vector<3xf32> -> vector<1xf32>
  return
}
