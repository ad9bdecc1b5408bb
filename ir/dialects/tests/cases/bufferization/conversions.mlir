func.func @there_and_back(%t: tensor<4xf32>) -> tensor<4xf32> {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %r = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @there_and_back(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// |   return %arg0 : tensor<4xf32>
// | }

// -----

func.func @written_on_the_way_back(%t: tensor<4xf32>, %i: index, %x: f32) -> tensor<4xf32> {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %buffer[%i] : memref<4xf32>
  %r = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// unchanged by canonicalize

// -----

func.func @buffer_of_a_tensor_in_a_buffer(%buffer: memref<4xf32>) -> memref<4xf32> {
  %t = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  %r = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  return %r : memref<4xf32>
}
// after canonicalize:
// | func.func @buffer_of_a_tensor_in_a_buffer(%arg0: memref<4xf32>) -> memref<4xf32> {
// |   return %arg0 : memref<4xf32>
// | }

// -----

func.func @buffer_may_be_overwritten(%buffer: memref<4xf32>, %i: index, %x: f32) {
  %t = bufferization.to_tensor %buffer restrict writable : memref<4xf32> to tensor<4xf32>
  %same = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %same[%i] : memref<4xf32>
  return
}
// after canonicalize:
// | func.func @buffer_may_be_overwritten(%arg0: memref<4xf32>, %arg1: index, %arg2: f32) {
// |   memref.store %arg2, %arg0[%arg1] : memref<4xf32>
// |   return
// | }

// -----

// LLVM differs: it stores to the argument, which bufferization would copy
func.func @buffer_may_not_be_overwritten(%buffer: memref<4xf32>, %i: index, %x: f32) {
  %t = bufferization.to_tensor %buffer restrict : memref<4xf32> to tensor<4xf32>
  %copy = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %copy[%i] : memref<4xf32>
  return
}
// unchanged by canonicalize

// -----

// LLVM differs: it stores to the buffer that the tensor is then read from
func.func @tensor_is_read_after_the_write(%buffer: memref<4xf32>, %i: index, %x: f32) -> f32 {
  %t = bufferization.to_tensor %buffer restrict writable : memref<4xf32> to tensor<4xf32>
  %copy = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %copy[%i] : memref<4xf32>
  %r = tensor.extract %t[%i] : tensor<4xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @layout_is_forgotten(%buffer: memref<4xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
  %t = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  %r = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>
  return %r : memref<4xf32, strided<[?], offset: ?>>
}
// after canonicalize:
// | func.func @layout_is_forgotten(%arg0: memref<4xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
// |   %cast = memref.cast %arg0 : memref<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// |   return %cast : memref<4xf32, strided<[?], offset: ?>>
// | }

// -----

func.func @layout_needs_a_copy(%buffer: memref<?xf32, strided<[?]>>) -> memref<?xf32> {
  %t = bufferization.to_tensor %buffer : memref<?xf32, strided<[?]>> to tensor<?xf32>
  %r = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @layout_needs_a_copy(%arg0: memref<?xf32, strided<[?]>>) -> memref<?xf32> {
// |   %c0 = arith.constant 0 : index
// |   %dim = memref.dim %arg0, %c0 : memref<?xf32, strided<[?]>>
// |   %alloc = memref.alloc(%dim) : memref<?xf32>
// |   memref.copy %arg0, %alloc : memref<?xf32, strided<[?]>> to memref<?xf32>
// |   return %alloc : memref<?xf32>
// | }

// -----

// LLVM differs: it casts, and so takes the rows to be contiguous
func.func @rows_may_have_gaps(%buffer: memref<?x?xf32, strided<[?, 1]>>) -> memref<?x?xf32> {
  %t = bufferization.to_tensor %buffer : memref<?x?xf32, strided<[?, 1]>> to tensor<?x?xf32>
  %r = bufferization.to_buffer %t : tensor<?x?xf32> to memref<?x?xf32>
  return %r : memref<?x?xf32>
}
// after canonicalize:
// | func.func @rows_may_have_gaps(%arg0: memref<?x?xf32, strided<[?, 1]>>) -> memref<?x?xf32> {
// |   %c1 = arith.constant 1 : index
// |   %c0 = arith.constant 0 : index
// |   %dim = memref.dim %arg0, %c0 : memref<?x?xf32, strided<[?, 1]>>
// |   %dim_0 = memref.dim %arg0, %c1 : memref<?x?xf32, strided<[?, 1]>>
// |   %alloc = memref.alloc(%dim, %dim_0) : memref<?x?xf32>
// |   memref.copy %arg0, %alloc : memref<?x?xf32, strided<[?, 1]>> to memref<?x?xf32>
// |   return %alloc : memref<?x?xf32>
// | }

// -----

func.func @buffer_of_a_cast(%t: tensor<4xf32>) -> memref<?xf32> {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = bufferization.to_buffer %vague read_only : tensor<?xf32> to memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @buffer_of_a_cast(%arg0: tensor<4xf32>) -> memref<?xf32> {
// |   %0 = bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>
// |   %cast = memref.cast %0 : memref<4xf32> to memref<?xf32>
// |   return %cast : memref<?xf32>
// | }

// -----

func.func @load_reads_the_tensor(%t: tensor<?xf32>, %i: index) -> f32 {
  %buffer = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %r = memref.load %buffer[%i] : memref<?xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @load_reads_the_tensor(%arg0: tensor<?xf32>, %arg1: index) -> f32 {
// |   %extracted = tensor.extract %arg0[%arg1] : tensor<?xf32>
// |   return %extracted : f32
// | }

// -----

// LLVM differs: it reads the tensor, and misses the write
func.func @load_after_a_write(%t: tensor<?xf32>, %other: memref<?xf32>, %i: index) -> f32 {
  %buffer = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  memref.copy %other, %buffer : memref<?xf32> to memref<?xf32>
  %r = memref.load %buffer[%i] : memref<?xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

// LLVM differs: it reads the tensor, and misses the write
func.func @load_after_a_write_through_a_view(%t: tensor<4xf32>, %i: index, %j: index, %x: f32) -> f32 {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %view = memref.subview %buffer[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  memref.store %x, %view[%j] : memref<2xf32, strided<[1]>>
  %r = memref.load %buffer[%i] : memref<4xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @buffers_that_are_only_read(%t: tensor<4xf32>, %i: index, %j: index) -> (f32, f32) {
  %first = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %second = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %a = memref.load %first[%i] : memref<4xf32>
  %b = memref.load %second[%j] : memref<4xf32>
  return %a, %b : f32, f32
}
// after cse:
// | func.func @buffers_that_are_only_read(%arg0: tensor<4xf32>, %arg1: index, %arg2: index) -> (f32, f32) {
// |   %0 = bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
// |   %1 = memref.load %0[%arg1] : memref<4xf32>
// |   %2 = memref.load %0[%arg2] : memref<4xf32>
// |   return %1, %2 : f32, f32
// | }

// -----

// LLVM differs: it merges the buffers, so the load sees the store
func.func @one_buffer_is_written(%t: tensor<4xf32>, %i: index, %x: f32) -> f32 {
  %first = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %first[%i] : memref<4xf32>
  %second = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %r = memref.load %second[%i] : memref<4xf32>
  return %r : f32
}
// unchanged by cse

// -----

func.func @read_only_buffer_leaves_a_loop(%t: tensor<4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
    "test.use"(%r) : (memref<4xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @read_only_buffer_leaves_a_loop(%arg0: tensor<4xf32>, %arg1: index) {
// |   %0 = bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%0) : (memref<4xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it shares the buffer among the iterations
func.func @buffer_that_may_be_written_stays_in_a_loop(%t: tensor<4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
    "test.use"(%r) : (memref<4xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion
