func.func @freed_twice(%buffer: memref<?xf32>, %p: i1, %q: i1) {
  bufferization.dealloc (%buffer, %buffer : memref<?xf32>, memref<?xf32>) if (%p, %q)
  return
}
// after canonicalize:
// | func.func @freed_twice(%arg0: memref<?xf32>, %arg1: i1, %arg2: i1) {
// |   %0 = arith.ori %arg1, %arg2 : i1
// |   bufferization.dealloc (%arg0 : memref<?xf32>) if (%0)
// |   return
// | }

// -----

func.func @retained_twice(%buffer: memref<?xf32>, %kept: memref<?xf32>, %p: i1) -> (i1, i1) {
  %owned:2 = bufferization.dealloc (%buffer : memref<?xf32>) if (%p) retain (%kept, %kept : memref<?xf32>, memref<?xf32>)
  return %owned#0, %owned#1 : i1, i1
}
// after canonicalize:
// | func.func @retained_twice(%arg0: memref<?xf32>, %arg1: memref<?xf32>, %arg2: i1) -> (i1, i1) {
// |   %0 = bufferization.dealloc (%arg0 : memref<?xf32>) if (%arg2) retain (%arg1 : memref<?xf32>)
// |   return %0, %0 : i1, i1
// | }

// -----

func.func @nothing_is_freed(%kept: memref<?xf32>) -> i1 {
  %r = bufferization.dealloc retain (%kept : memref<?xf32>)
  return %r : i1
}
// after canonicalize:
// | func.func @nothing_is_freed(%arg0: memref<?xf32>) -> i1 {
// |   %false = arith.constant false
// |   return %false : i1
// | }

// -----

func.func @condition_never_holds(%a: memref<?xf32>, %b: memref<?xf32>, %p: i1) {
  %false = arith.constant false
  bufferization.dealloc (%a, %b : memref<?xf32>, memref<?xf32>) if (%false, %p)
  return
}
// after canonicalize:
// | func.func @condition_never_holds(%arg0: memref<?xf32>, %arg1: memref<?xf32>, %arg2: i1) {
// |   bufferization.dealloc (%arg1 : memref<?xf32>) if (%arg2)
// |   return
// | }

// -----

func.func @base_of_an_allocation(%p: i1) {
  %buffer = memref.alloc() : memref<4xf32>
  "test.use"(%buffer) : (memref<4xf32>) -> ()
  %base, %offset, %size, %stride = memref.extract_strided_metadata %buffer : memref<4xf32> -> memref<f32>, index, index, index
  bufferization.dealloc (%base : memref<f32>) if (%p)
  return
}
// after canonicalize:
// | func.func @base_of_an_allocation(%arg0: i1) {
// |   %alloc = memref.alloc() : memref<4xf32>
// |   "test.use"(%alloc) : (memref<4xf32>) -> ()
// |   bufferization.dealloc (%alloc : memref<4xf32>) if (%arg0)
// |   return
// | }

// -----

func.func @allocation_is_only_freed(%other: memref<?xf32>, %p: i1, %q: i1) {
  %buffer = memref.alloc() : memref<4xf32>
  bufferization.dealloc (%buffer, %other : memref<4xf32>, memref<?xf32>) if (%p, %q)
  return
}
// after canonicalize:
// | func.func @allocation_is_only_freed(%arg0: memref<?xf32>, %arg1: i1, %arg2: i1) {
// |   bufferization.dealloc (%arg0 : memref<?xf32>) if (%arg2)
// |   return
// | }
