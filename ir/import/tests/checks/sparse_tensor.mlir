#bsr = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j : compressed(nonunique, nonordered), i mod 2 : dense)}>
func.func @f(%t: tensor<4x4xf32, #bsr>) {
  %0 = sparse_tensor.positions %t {level = 2 : index} : tensor<4x4xf32, #bsr> to memref<?xindex>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
// expected-error @+1 {{dimension-rank mismatch between encoding and tensor shape: 2 != 1}}
func.func private @f(tensor<4xf32, #csr>)

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%t: tensor<4x4xf32, #csr>, %x: f32) {
  // expected-error @+1 {{unexpected conversion mismatch in rank}}
  %0 = sparse_tensor.convert %t : tensor<4x4xf32, #csr> to tensor<16xf32>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%t: tensor<4x4xf32, #csr>, %x: f32) {
  // expected-error @+1 {{unexpected conversion mismatch in dimension 1}}
  %0 = sparse_tensor.convert %t : tensor<4x4xf32, #csr> to tensor<4x5xf32>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%t: tensor<4x4xf32, #csr>, %x: f32) {
  // expected-error @+1 {{requested level is out of bounds}}
  %0 = sparse_tensor.positions %t {level = 2 : index} : tensor<4x4xf32, #csr> to memref<?xindex>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%t: tensor<4x4xf32, #csr>, %x: f32) {
  // expected-error @+1 {{unexpected mismatch in element types}}
  %0 = sparse_tensor.values %t : tensor<4x4xf32, #csr> to memref<?xf64>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%t: tensor<4x4xf32, #csr>, %x: f32) {
  // expected-error @+1 {{Unmatched number of arguments in the block}}
  sparse_tensor.foreach in %t : tensor<4x4xf32, #csr> do {
  ^bb0(%i: index, %v: f32):
  }
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%t: tensor<4x4xf32, #csr>, %x: f32) {
  // expected-error @+1 {{Mismatch in types of yield values and results}}
  sparse_tensor.foreach in %t : tensor<4x4xf32, #csr> do {
  ^bb0(%i: index, %j: index, %v: f32):
    sparse_tensor.yield %v : f32
  }
  return
}
