func.func @expansion_of_a_collapse(%m: memref<8x4xf32>) -> memref<2x4x4xf32> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x4xf32> into memref<32xf32>
  %r = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 4, 4] : memref<32xf32> into memref<2x4x4xf32>
  return %r : memref<2x4x4xf32>
}
// after canonicalize:
// | func.func @expansion_of_a_collapse(%arg0: memref<8x4xf32>) -> memref<2x4x4xf32> {
// |   %expand_shape = memref.expand_shape %arg0 [[0, 1], [2]] output_shape [2, 4, 4] : memref<8x4xf32> into memref<2x4x4xf32>
// |   return %expand_shape : memref<2x4x4xf32>
// | }

// -----

func.func @collapse_of_an_expansion(%m: memref<8x4xf32>) -> memref<32xf32> {
  %box = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 4, 4] : memref<8x4xf32> into memref<2x4x4xf32>
  %r = memref.collapse_shape %box [[0, 1, 2]] : memref<2x4x4xf32> into memref<32xf32>
  return %r : memref<32xf32>
}
// after canonicalize:
// | func.func @collapse_of_an_expansion(%arg0: memref<8x4xf32>) -> memref<32xf32> {
// |   %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<8x4xf32> into memref<32xf32>
// |   return %collapse_shape : memref<32xf32>
// | }

// -----

func.func @there_and_back(%m: memref<8x4xf32>, %tag: memref<1xi32>) -> (memref<8x4xf32>, memref<1xi32>) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x4xf32> into memref<32xf32>
  %back = memref.expand_shape %flat [[0, 1]] output_shape [8, 4] : memref<32xf32> into memref<8x4xf32>
  %square = memref.expand_shape %tag [[0, 1]] output_shape [1, 1] : memref<1xi32> into memref<1x1xi32>
  %again = memref.collapse_shape %square [[0, 1]] : memref<1x1xi32> into memref<1xi32>
  return %back, %again : memref<8x4xf32>, memref<1xi32>
}
// after canonicalize:
// | func.func @there_and_back(%arg0: memref<8x4xf32>, %arg1: memref<1xi32>) -> (memref<8x4xf32>, memref<1xi32>) {
// |   return %arg0, %arg1 : memref<8x4xf32>, memref<1xi32>
// | }

// -----

func.func @two_collapses(%box: memref<2x3x4xf32>) -> memref<24xf32> {
  %sheet = memref.collapse_shape %box [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %r = memref.collapse_shape %sheet [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  return %r : memref<24xf32>
}
// after canonicalize:
// | func.func @two_collapses(%arg0: memref<2x3x4xf32>) -> memref<24xf32> {
// |   %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// |   return %collapse_shape : memref<24xf32>
// | }

// -----

func.func @two_expansions(%bytes: memref<64xi8>) -> memref<8x2x4xi8> {
  %sheet = memref.expand_shape %bytes [[0, 1]] output_shape [8, 8] : memref<64xi8> into memref<8x8xi8>
  %r = memref.expand_shape %sheet [[0], [1, 2]] output_shape [8, 2, 4] : memref<8x8xi8> into memref<8x2x4xi8>
  return %r : memref<8x2x4xi8>
}
// after canonicalize:
// | func.func @two_expansions(%arg0: memref<64xi8>) -> memref<8x2x4xi8> {
// |   %expand_shape = memref.expand_shape %arg0 [[0, 1, 2]] output_shape [8, 2, 4] : memref<64xi8> into memref<8x2x4xi8>
// |   return %expand_shape : memref<8x2x4xi8>
// | }

// -----

func.func @collapse_of_a_cast(%m: memref<8x4xf32>) -> memref<?xf32> {
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  %r = memref.collapse_shape %cast [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @collapse_of_a_cast(%arg0: memref<8x4xf32>) -> memref<?xf32> {
// |   %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<8x4xf32> into memref<32xf32>
// |   %cast = memref.cast %collapse_shape : memref<32xf32> to memref<?xf32>
// |   return %cast : memref<?xf32>
// | }

// -----

func.func @expansion_of_a_cast(%bytes: memref<64xi8>) -> memref<?x4xi8> {
  %c16 = arith.constant 16 : index
  %cast = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %r = memref.expand_shape %cast [[0, 1]] output_shape [%c16, 4] : memref<?xi8> into memref<?x4xi8>
  return %r : memref<?x4xi8>
}
// after canonicalize:
// | func.func @expansion_of_a_cast(%arg0: memref<64xi8>) -> memref<?x4xi8> {
// |   %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [16, 4] : memref<64xi8> into memref<16x4xi8>
// |   %cast = memref.cast %expand_shape : memref<16x4xi8> to memref<?x4xi8>
// |   return %cast : memref<?x4xi8>
// | }
