func.func @accesses_look_through_a_cast(%i: index, %j: index, %k: index, %n: index, %v: f32, %m: memref<8x4xf32>, %line: memref<?xf32>, %tag: memref<1xi32>, %dyn: memref<?x?xf32>) {
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  %tags = memref.cast %tag : memref<1xi32> to memref<?xi32>
  %loaded = memref.load %cast[%i, %j] : memref<?x?xf32>
  memref.store %loaded, %cast[%j, %i] : memref<?x?xf32>
  %old = memref.atomic_rmw addf %v, %cast[%i, %j] : (f32, memref<?x?xf32>) -> f32
  memref.prefetch %cast[%i, %j], read, locality<3>, data : memref<?x?xf32>
  memref.dma_start %cast[%i, %j], %line[%i], %n, %tags[%k] : memref<?x?xf32>, memref<?xf32>, memref<?xi32>
  memref.dma_wait %tags[%k], %n : memref<?xi32>
  memref.copy %cast, %dyn : memref<?x?xf32> to memref<?x?xf32>
  memref.dealloc %cast : memref<?x?xf32>
  return
}
// after canonicalize:
// | func.func @accesses_look_through_a_cast(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: f32, %arg5: memref<8x4xf32>, %arg6: memref<?xf32>, %arg7: memref<1xi32>, %arg8: memref<?x?xf32>) {
// |   %0 = memref.load %arg5[%arg0, %arg1] : memref<8x4xf32>
// |   memref.store %0, %arg5[%arg1, %arg0] : memref<8x4xf32>
// |   %1 = memref.atomic_rmw addf %arg4, %arg5[%arg0, %arg1] : (f32, memref<8x4xf32>) -> f32
// |   memref.prefetch %arg5[%arg0, %arg1], read, locality<3>, data : memref<8x4xf32>
// |   memref.dma_start %arg5[%arg0, %arg1], %arg6[%arg0], %arg3, %arg7[%arg2] : memref<8x4xf32>, memref<?xf32>, memref<1xi32>
// |   memref.dma_wait %arg7[%arg2], %arg3 : memref<1xi32>
// |   memref.copy %arg5, %arg8 : memref<8x4xf32> to memref<?x?xf32>
// |   memref.dealloc %arg5 : memref<8x4xf32>
// |   return
// | }

// -----

func.func @size_of_a_cast(%m: memref<8x4xf32>) -> index {
  %c1 = arith.constant 1 : index
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  %size = memref.dim %cast, %c1 : memref<?x?xf32>
  return %size : index
}
// after canonicalize:
// | func.func @size_of_a_cast(%arg0: memref<8x4xf32>) -> index {
// |   %c4 = arith.constant 4 : index
// |   return %c4 : index
// | }

// -----

func.func @stored_buffer_keeps_its_cast(%slot: memref<memref<?x?xf32>>, %m: memref<8x4xf32>) {
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  memref.store %cast, %slot[] : memref<memref<?x?xf32>>
  return
}
// unchanged by canonicalize

// -----

func.func @copy_keeps_a_cast_that_adds_sizes(%m: memref<8x4xf32>, %dyn: memref<?x?xf32>) {
  %cast = memref.cast %dyn : memref<?x?xf32> to memref<8x4xf32>
  memref.copy %cast, %m : memref<8x4xf32> to memref<8x4xf32>
  return
}
// unchanged by canonicalize

// -----

func.func @there_and_back(%m: memref<8x4xf32>) -> memref<8x4xf32> {
  %vague = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  %r = memref.cast %vague : memref<?x?xf32> to memref<8x4xf32>
  return %r : memref<8x4xf32>
}
// after canonicalize:
// | func.func @there_and_back(%arg0: memref<8x4xf32>) -> memref<8x4xf32> {
// |   return %arg0 : memref<8x4xf32>
// | }

// -----

func.func @through_other_spaces(%line: memref<?xf32>) -> memref<?xf32> {
  %near = memref.memory_space_cast %line : memref<?xf32> to memref<?xf32, 1>
  %r = memref.memory_space_cast %near : memref<?xf32, 1> to memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @through_other_spaces(%arg0: memref<?xf32>) -> memref<?xf32> {
// |   return %arg0 : memref<?xf32>
// | }

// -----

func.func @alignment_is_promised_twice(%line: memref<?xf32>) -> memref<?xf32> {
  %once = memref.assume_alignment %line, 16 : memref<?xf32>
  %twice = memref.assume_alignment %once, 16 : memref<?xf32>
  %r = memref.assume_alignment %twice, 32 : memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @alignment_is_promised_twice(%arg0: memref<?xf32>) -> memref<?xf32> {
// |   %assume_align = memref.assume_alignment %arg0, 16 : memref<?xf32>
// |   %assume_align_0 = memref.assume_alignment %assume_align, 32 : memref<?xf32>
// |   return %assume_align_0 : memref<?xf32>
// | }
