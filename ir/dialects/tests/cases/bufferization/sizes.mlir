func.func @size_of_an_allocation(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %t = bufferization.alloc_tensor(%n) : tensor<4x?xf32>
  %r = tensor.dim %t, %c1 : tensor<4x?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_an_allocation(%arg0: index) -> index {
// |   %0 = bufferization.alloc_tensor(%arg0) : tensor<4x?xf32>
// |   return %arg0 : index
// | }

// -----

func.func @size_of_a_copy(%t: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %r = tensor.dim %copy, %c0 : tensor<?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_a_copy(%arg0: tensor<?xf32>) -> index {
// |   %c0 = arith.constant 0 : index
// |   %0 = bufferization.alloc_tensor() copy(%arg0) : tensor<?xf32>
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   return %dim : index
// | }

// -----

func.func @constant_size_moves_into_the_type() -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %r = bufferization.alloc_tensor(%c4) : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @constant_size_moves_into_the_type() -> tensor<?xf32> {
// |   %0 = bufferization.alloc_tensor() : tensor<4xf32>
// |   %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @size_of_a_tensor_in_a_buffer(%buffer: memref<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %buffer : memref<?xf32> to tensor<?xf32>
  %r = tensor.dim %t, %c0 : tensor<?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_a_tensor_in_a_buffer(%arg0: memref<?xf32>) -> index {
// |   %c0 = arith.constant 0 : index
// |   %dim = memref.dim %arg0, %c0 : memref<?xf32>
// |   return %dim : index
// | }

// -----

func.func @size_of_the_buffer_of_a_tensor(%t: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %buffer = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %r = memref.dim %buffer, %c0 : memref<?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_the_buffer_of_a_tensor(%arg0: tensor<?xf32>) -> index {
// |   %c0 = arith.constant 0 : index
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   return %dim : index
// | }
