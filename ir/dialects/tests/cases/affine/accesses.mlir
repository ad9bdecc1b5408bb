func.func @maps_take_in_their_indices(%i: index, %line: memref<?xf32>) -> f32 {
  %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %lanes = affine.vector_load %line[%next] : memref<?xf32>, vector<2xf32>
  affine.vector_store %lanes, %line[%next * 2] : memref<?xf32>, vector<2xf32>
  affine.prefetch %line[%next], read, locality<3>, data : memref<?xf32>
  %r = affine.load %line[%next] : memref<?xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @maps_take_in_their_indices(%arg0: index, %arg1: memref<?xf32>) -> f32 {
// |   %0 = affine.vector_load %arg1[symbol(%arg0) + 1] : memref<?xf32>, vector<2xf32>
// |   affine.vector_store %0, %arg1[symbol(%arg0) * 2 + 2] : memref<?xf32>, vector<2xf32>
// |   affine.prefetch %arg1[symbol(%arg0) + 1], read, locality<3>, data : memref<?xf32>
// |   %1 = affine.load %arg1[symbol(%arg0) + 1] : memref<?xf32>
// |   return %1 : f32
// | }

// -----

func.func @casts_are_looked_through(%n: index, %v: f32, %m: memref<8x4xf32>, %line: memref<?xf32>, %tag: memref<1xi32>) -> f32 {
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  %tags = memref.cast %tag : memref<1xi32> to memref<?xi32>
  affine.store %v, %cast[0, 1] : memref<?x?xf32>
  affine.prefetch %cast[0, 1], read, locality<3>, data : memref<?x?xf32>
  affine.dma_start %cast[0, 0], %line[0], %tags[0], %n : memref<?x?xf32>, memref<?xf32>, memref<?xi32>
  affine.dma_wait %tags[0], %n : memref<?xi32>
  %r = affine.load %cast[1, 0] : memref<?x?xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @casts_are_looked_through(%arg0: index, %arg1: f32, %arg2: memref<8x4xf32>, %arg3: memref<?xf32>, %arg4: memref<1xi32>) -> f32 {
// |   affine.store %arg1, %arg2[0, 1] : memref<8x4xf32>
// |   affine.prefetch %arg2[0, 1], read, locality<3>, data : memref<8x4xf32>
// |   affine.dma_start %arg2[0, 0], %arg3[0], %arg4[0], %arg0 : memref<8x4xf32>, memref<?xf32>, memref<1xi32>
// |   affine.dma_wait %arg4[0], %arg0 : memref<1xi32>
// |   %0 = affine.load %arg2[1, 0] : memref<8x4xf32>
// |   return %0 : f32
// | }

// -----

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func @element_of_a_constant_global() -> i32 {
  %table = memref.get_global @table : memref<2x2xi32>
  %r = affine.load %table[1, 0] : memref<2x2xi32>
  return %r : i32
}
// after canonicalize:
// | memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
// | func.func @element_of_a_constant_global() -> i32 {
// |   %c3_i32 = arith.constant 3 : i32
// |   return %c3_i32 : i32
// | }

// -----

memref.global "private" constant @table : memref<2xi32> = dense<7>
func.func @any_element_of_a_splat(%i: index) -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %r = affine.load %table[symbol(%i)] : memref<2xi32>
  return %r : i32
}
// after canonicalize:
// | memref.global "private" constant @table : memref<2xi32> = dense<7>
// | func.func @any_element_of_a_splat(%arg0: index) -> i32 {
// |   %c7_i32 = arith.constant 7 : i32
// |   return %c7_i32 : i32
// | }

// -----

memref.global "private" @table : memref<2xi32> = dense<7>
func.func @global_may_be_written() -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %r = affine.load %table[0] : memref<2xi32>
  return %r : i32
}
// unchanged by canonicalize
