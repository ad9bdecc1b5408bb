func.func @constant_sizes_go_into_the_type(%n: index) -> memref<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %heap = memref.alloc(%c4, %n) : memref<?x?xf32>
  %stack = memref.alloca(%c0) : memref<?xf32>
  "my.use"(%stack) : (memref<?xf32>) -> ()
  return %heap : memref<?x?xf32>
}
// after canonicalize:
// | func.func @constant_sizes_go_into_the_type(%arg0: index) -> memref<?x?xf32> {
// |   %alloc = memref.alloc(%arg0) : memref<4x?xf32>
// |   %cast = memref.cast %alloc : memref<4x?xf32> to memref<?x?xf32>
// |   %alloca = memref.alloca() : memref<0xf32>
// |   %cast_0 = memref.cast %alloca : memref<0xf32> to memref<?xf32>
// |   "my.use"(%cast_0) : (memref<?xf32>) -> ()
// |   return %cast : memref<?x?xf32>
// | }

// -----

func.func @negative_size() -> memref<?xf32> {
  %minus1 = arith.constant -1 : index
  %r = memref.alloc(%minus1) : memref<?xf32>
  return %r : memref<?xf32>
}
// unchanged by canonicalize

// -----

func.func @buffers_that_are_never_read(%v: f32) {
  %heap = memref.alloc() : memref<f32>
  memref.store %v, %heap[] : memref<f32>
  memref.dealloc %heap : memref<f32>
  %stack = memref.alloca() : memref<f32>
  memref.store %v, %stack[] : memref<f32>
  return
}
// after canonicalize:
// | func.func @buffers_that_are_never_read(%arg0: f32) {
// |   return
// | }

// -----

func.func @buffer_escapes_through_a_store(%slot: memref<memref<f32>>) {
  %heap = memref.alloc() : memref<f32>
  memref.store %heap, %slot[] : memref<memref<f32>>
  return
}
// unchanged by canonicalize

// -----

func.func @old_buffer_is_still_freed(%i: index, %v: f32, %line: memref<?xf32>) {
  %larger = memref.realloc %line : memref<?xf32> to memref<8xf32>
  memref.store %v, %larger[%i] : memref<8xf32>
  memref.dealloc %larger : memref<8xf32>
  return
}
// LLVM differs: it deletes the `dealloc` too, so that the old buffer leaks.
// after canonicalize:
// | func.func @old_buffer_is_still_freed(%arg0: index, %arg1: f32, %arg2: memref<?xf32>) {
// |   memref.dealloc %arg2 : memref<?xf32>
// |   return
// | }

// -----

func.func @copies_that_do_nothing(%none: memref<0xf32>, %m: memref<8x4xf32>, %line: memref<?xf32>) {
  memref.copy %m, %m : memref<8x4xf32> to memref<8x4xf32>
  memref.copy %none, %line : memref<0xf32> to memref<?xf32>
  return
}
// after canonicalize:
// | func.func @copies_that_do_nothing(%arg0: memref<0xf32>, %arg1: memref<8x4xf32>, %arg2: memref<?xf32>) {
// |   return
// | }
