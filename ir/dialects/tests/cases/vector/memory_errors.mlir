func.func @load_with_a_stride(%m: memref<?xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{'vector.load' op most minor memref dim must have unit stride}}
  %r = vector.load %m[%i] : memref<?xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @load_of_a_higher_rank(%m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.load' op destination memref has lower rank than the result vector}}
  %r = vector.load %m[%i] : memref<?xf32>, vector<2x2xf32>
  return
}

// -----

func.func @store_of_a_higher_rank(%v: vector<2x2xf32>, %m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.store' op source memref has lower rank than the vector to store}}
  vector.store %v, %m[%i] : memref<?xf32>, vector<2x2xf32>
  return
}

// -----

func.func @load_of_another_vector(%m: memref<?xvector<4xf32>>, %i: index) {
  // expected-error @+1 {{'vector.load' op base memref and result vector types should match}}
  %r = vector.load %m[%i] : memref<?xvector<4xf32>>, vector<8xf32>
  return
}

// -----

func.func @load_of_other_elements(%m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.load' op base and result element types should match}}
  %r = vector.load %m[%i] : memref<?xf32>, vector<4xi32>
  return
}

// -----

func.func @store_of_other_elements(%v: vector<4xi32>, %m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.store' op base and valueToStore element type should match}}
  vector.store %v, %m[%i] : memref<?xf32>, vector<4xi32>
  return
}

// -----

func.func @load_with_two_indices(%m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.load' op requires 1 indices}}
  %r = vector.load %m[%i, %i] : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @gather_of_unknown_rank(%t: tensor<*xf32>, %i: index, %at: vector<4xi32>, %mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.gather' op requires base to be a memref or ranked tensor type}}
  %r = vector.gather %t[%i][%at], %mask, %v : tensor<*xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @masked_load_of_other_elements(%m: memref<?xf64>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.maskedload' op base and result element type should match}}
  %r = vector.maskedload %m[%i], %mask, %v : memref<?xf64>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @masked_store_with_two_indices(%m: memref<?xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.maskedstore' op requires 1 indices}}
  vector.maskedstore %m[%i, %i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @gather_with_more_offsets(%m: memref<?xf32>, %i: index, %at: vector<8xi32>, %mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.gather' op expected result dim to match indices dim}}
  %r = vector.gather %m[%i][%at], %mask, %v : memref<?xf32>, vector<8xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @scatter_with_a_longer_mask(%m: memref<?xf32>, %i: index, %at: vector<4xi32>, %mask: vector<8xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.scatter' op expected valueToStore dim to match mask dim}}
  vector.scatter %m[%i][%at], %mask, %v : memref<?xf32>, vector<4xi32>, vector<8xi1>, vector<4xf32>
  return
}

// -----

func.func @masked_load_with_a_longer_mask(%m: memref<?xf32>, %i: index, %mask: vector<8xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.maskedload' op expected result shape to match mask shape}}
  %r = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<8xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @expansion_with_a_longer_mask(%m: memref<?xf32>, %i: index, %mask: vector<8xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.expandload' op expected result dim to match mask dim}}
  %r = vector.expandload %m[%i], %mask, %v : memref<?xf32>, vector<8xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @longer_pass_thru(%m: memref<?xf32>, %i: index, %mask: vector<4xi1>, %v: vector<8xf32>) {
  // expected-error @+1 {{'vector.maskedload' op expected pass_thru of same type as result type}}
  %r = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<8xf32> into vector<4xf32>
  return
}
