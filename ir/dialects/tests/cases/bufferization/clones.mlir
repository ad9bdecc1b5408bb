func.func @clone_is_freed_first(%buffer: memref<?xf32>, %i: index) -> f32 {
  %clone = bufferization.clone %buffer : memref<?xf32> to memref<?xf32>
  %r = memref.load %clone[%i] : memref<?xf32>
  memref.dealloc %clone : memref<?xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @clone_is_freed_first(%arg0: memref<?xf32>, %arg1: index) -> f32 {
// |   %0 = memref.load %arg0[%arg1] : memref<?xf32>
// |   return %0 : f32
// | }

// -----

func.func @source_is_freed_first(%buffer: memref<?xf32>) -> memref<?xf32> {
  %r = bufferization.clone %buffer : memref<?xf32> to memref<?xf32>
  memref.dealloc %buffer : memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @source_is_freed_first(%arg0: memref<?xf32>) -> memref<?xf32> {
// |   return %arg0 : memref<?xf32>
// | }

// -----

func.func @clone_of_a_cast(%buffer: memref<4xf32>) -> memref<?xf32> {
  %vague = memref.cast %buffer : memref<4xf32> to memref<?xf32>
  %r = bufferization.clone %vague : memref<?xf32> to memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @clone_of_a_cast(%arg0: memref<4xf32>) -> memref<?xf32> {
// |   %0 = bufferization.clone %arg0 : memref<4xf32> to memref<?xf32>
// |   return %0 : memref<?xf32>
// | }

// -----

// LLVM differs: it frees the source before the load
func.func @clone_is_freed_by_another_op(%buffer: memref<?xf32>, %i: index, %p: i1) -> f32 {
  %clone = bufferization.clone %buffer : memref<?xf32> to memref<?xf32>
  bufferization.dealloc (%clone : memref<?xf32>) if (%p)
  %r = memref.load %buffer[%i] : memref<?xf32>
  memref.dealloc %buffer : memref<?xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

// LLVM differs: it casts, and so takes the stride to be one
func.func @clone_makes_a_buffer_contiguous(%buffer: memref<4xf32, strided<[?]>>, %i: index) -> f32 {
  %clone = bufferization.clone %buffer : memref<4xf32, strided<[?]>> to memref<4xf32>
  %r = memref.load %clone[%i] : memref<4xf32>
  memref.dealloc %clone : memref<4xf32>
  return %r : f32
}
// unchanged by canonicalize
