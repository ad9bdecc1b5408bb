func.func @allocations_and_frees(%t: tensor<?xf32>, %n: index, %p: i1) {
  %copy = bufferization.alloc_tensor() copy(%t) size_hint=%n : tensor<?xf32>
  %new = bufferization.alloc_tensor(%n) {memory_space = 1 : i64} : tensor<?xf32>
  %buffer = bufferization.to_buffer %copy read_only : tensor<?xf32> to memref<?xf32>
  bufferization.materialize_in_destination %copy in writable %buffer : (tensor<?xf32>, memref<?xf32>) -> ()
  %filled = bufferization.materialize_in_destination %copy in %new : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %owned = bufferization.dealloc (%buffer : memref<?xf32>) if (%p) retain (%buffer : memref<?xf32>)
  bufferization.dealloc
  bufferization.dealloc_tensor %new : tensor<?xf32>
  return
}
