func.func @constants_go_into_a_subview(%i: index, %m: memref<8x4xf32>) -> f32 {
  %c2 = arith.constant 2 : index
  %row = memref.subview %m[%c2, 0] [1, %c2] [1, 1] : memref<8x4xf32> to memref<?xf32, strided<[1], offset: ?>>
  %r = memref.load %row[%i] : memref<?xf32, strided<[1], offset: ?>>
  return %r : f32
}
// after canonicalize:
// | func.func @constants_go_into_a_subview(%arg0: index, %arg1: memref<8x4xf32>) -> f32 {
// |   %subview = memref.subview %arg1[2, 0] [1, 2] [1, 1] : memref<8x4xf32> to memref<2xf32, strided<[1], offset: 8>>
// |   %0 = memref.load %subview[%arg0] : memref<2xf32, strided<[1], offset: 8>>
// |   return %0 : f32
// | }

// -----

func.func @constant_is_out_of_bounds(%tag: memref<1xi32>) -> memref<1xi32, strided<[1], offset: ?>> {
  %c2 = arith.constant 2 : index
  %r = memref.subview %tag[%c2] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1], offset: ?>>
  return %r : memref<1xi32, strided<[1], offset: ?>>
}
// unchanged by canonicalize

// -----

func.func @subview_of_a_cast(%i: index, %m: memref<8x4xf32>) -> memref<2x2xf32, strided<[?, 1], offset: ?>> {
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  %r = memref.subview %cast[%i, 0] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  return %r : memref<2x2xf32, strided<[?, 1], offset: ?>>
}
// after canonicalize:
// | func.func @subview_of_a_cast(%arg0: index, %arg1: memref<8x4xf32>) -> memref<2x2xf32, strided<[?, 1], offset: ?>> {
// |   %subview = memref.subview %arg1[%arg0, 0] [2, 2] [1, 1] : memref<8x4xf32> to memref<2x2xf32, strided<[4, 1], offset: ?>>
// |   %cast = memref.cast %subview : memref<2x2xf32, strided<[4, 1], offset: ?>> to memref<2x2xf32, strided<[?, 1], offset: ?>>
// |   return %cast : memref<2x2xf32, strided<[?, 1], offset: ?>>
// | }

// -----

func.func @subview_of_everything(%m: memref<8x4xf32>) -> memref<8x4xf32, strided<[4, 1]>> {
  %same = memref.subview %m[0, 0] [8, 4] [1, 1] : memref<8x4xf32> to memref<8x4xf32>
  %r = memref.subview %same[0, 0] [8, 4] [1, 1] : memref<8x4xf32> to memref<8x4xf32, strided<[4, 1]>>
  return %r : memref<8x4xf32, strided<[4, 1]>>
}
// after canonicalize:
// | func.func @subview_of_everything(%arg0: memref<8x4xf32>) -> memref<8x4xf32, strided<[4, 1]>> {
// |   %cast = memref.cast %arg0 : memref<8x4xf32> to memref<8x4xf32, strided<[4, 1]>>
// |   return %cast : memref<8x4xf32, strided<[4, 1]>>
// | }

// -----

func.func @subview_of_the_same_size(%n: index, %line: memref<?xf32>) -> memref<?xf32, strided<[1]>> {
  %front = memref.subview %line[0] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  %r = memref.subview %front[0] [%n] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
  return %r : memref<?xf32, strided<[1]>>
}
// after canonicalize:
// | func.func @subview_of_the_same_size(%arg0: index, %arg1: memref<?xf32>) -> memref<?xf32, strided<[1]>> {
// |   %subview = memref.subview %arg1[0] [%arg0] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
// |   return %subview : memref<?xf32, strided<[1]>>
// | }

// -----

func.func @subview_of_the_same_type_may_be_shorter(%long: memref<?xf32, strided<[1]>>, %n: index) -> memref<?xf32, strided<[1]>> {
  %r = memref.subview %long[0] [%n] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
  return %r : memref<?xf32, strided<[1]>>
}
// unchanged by canonicalize

// -----

func.func @only_the_allocation_is_reinterpreted(%n: index, %m: memref<8x4xf32>) -> memref<?xf32> {
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
  %r = memref.reinterpret_cast %cast to offset: [0], sizes: [%n], strides: [1] : memref<?x?xf32> to memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @only_the_allocation_is_reinterpreted(%arg0: index, %arg1: memref<8x4xf32>) -> memref<?xf32> {
// |   %reinterpret_cast = memref.reinterpret_cast %arg1 to offset: [0], sizes: [%arg0], strides: [1] : memref<8x4xf32> to memref<?xf32>
// |   return %reinterpret_cast : memref<?xf32>
// | }

// -----

func.func @reinterpreted_as_it_is(%m: memref<8x4xf32>) -> memref<8x4xf32> {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [8, 4], strides: [4, 1] : memref<8x4xf32> to memref<8x4xf32>
  return %r : memref<8x4xf32>
}
// after canonicalize:
// | func.func @reinterpreted_as_it_is(%arg0: memref<8x4xf32>) -> memref<8x4xf32> {
// |   return %arg0 : memref<8x4xf32>
// | }

// -----

func.func @constants_go_into_a_reinterpretation(%k: index, %line: memref<?xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = memref.reinterpret_cast %line to offset: [%c2], sizes: [%c4], strides: [%k] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}
// after canonicalize:
// | func.func @constants_go_into_a_reinterpretation(%arg0: index, %arg1: memref<?xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
// |   %reinterpret_cast = memref.reinterpret_cast %arg1 to offset: [2], sizes: [4], strides: [%arg0] : memref<?xf32> to memref<4xf32, strided<[?], offset: 2>>
// |   %cast = memref.cast %reinterpret_cast : memref<4xf32, strided<[?], offset: 2>> to memref<?xf32, strided<[?], offset: ?>>
// |   return %cast : memref<?xf32, strided<[?], offset: ?>>
// | }

// -----

func.func @metadata_is_put_together_again(%n: index, %line: memref<?xf32>) -> (memref<?xf32>, memref<?xf32>) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %line : memref<?xf32> -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [0], sizes: [%size], strides: [1] : memref<f32> to memref<?xf32>
  %other = memref.reinterpret_cast %base to offset: [0], sizes: [%n], strides: [1] : memref<f32> to memref<?xf32>
  return %same, %other : memref<?xf32>, memref<?xf32>
}
// after canonicalize:
// | func.func @metadata_is_put_together_again(%arg0: index, %arg1: memref<?xf32>) -> (memref<?xf32>, memref<?xf32>) {
// |   %reinterpret_cast = memref.reinterpret_cast %arg1 to offset: [0], sizes: [%arg0], strides: [1] : memref<?xf32> to memref<?xf32>
// |   return %arg1, %reinterpret_cast : memref<?xf32>, memref<?xf32>
// | }

// -----

func.func @transpose_in_order(%m: memref<8x4xf32>) -> memref<8x4xf32> {
  %r = memref.transpose %m (a, b) -> (a, b) : memref<8x4xf32> to memref<8x4xf32>
  return %r : memref<8x4xf32>
}
// after canonicalize:
// | func.func @transpose_in_order(%arg0: memref<8x4xf32>) -> memref<8x4xf32> {
// |   return %arg0 : memref<8x4xf32>
// | }

// -----

func.func @two_transposes(%box: memref<2x3x4xf32>) -> memref<4x3x2xf32, strided<[1, 4, 12]>> {
  %turned = memref.transpose %box (a, b, c) -> (b, c, a) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %r = memref.transpose %turned (a, b, c) -> (b, a, c) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<4x3x2xf32, strided<[1, 4, 12]>>
  return %r : memref<4x3x2xf32, strided<[1, 4, 12]>>
}
// after canonicalize:
// | func.func @two_transposes(%arg0: memref<2x3x4xf32>) -> memref<4x3x2xf32, strided<[1, 4, 12]>> {
// |   %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d2, d1, d0) : memref<2x3x4xf32> to memref<4x3x2xf32, strided<[1, 4, 12]>>
// |   return %transpose : memref<4x3x2xf32, strided<[1, 4, 12]>>
// | }

// -----

func.func @view_of_all_the_bytes(%bytes: memref<64xi8>) -> memref<64xi8> {
  %c0 = arith.constant 0 : index
  %r = memref.view %bytes[%c0][] : memref<64xi8> to memref<64xi8>
  return %r : memref<64xi8>
}
// after canonicalize:
// | func.func @view_of_all_the_bytes(%arg0: memref<64xi8>) -> memref<64xi8> {
// |   return %arg0 : memref<64xi8>
// | }

// -----

func.func @constants_go_into_a_view(%i: index, %bytes: memref<64xi8>) -> memref<?xf32> {
  %c4 = arith.constant 4 : index
  %r = memref.view %bytes[%i][%c4] : memref<64xi8> to memref<?xf32>
  return %r : memref<?xf32>
}
// after canonicalize:
// | func.func @constants_go_into_a_view(%arg0: index, %arg1: memref<64xi8>) -> memref<?xf32> {
// |   %view = memref.view %arg1[%arg0][] : memref<64xi8> to memref<4xf32>
// |   %cast = memref.cast %view : memref<4xf32> to memref<?xf32>
// |   return %cast : memref<?xf32>
// | }

// -----

func.func @view_of_a_cast(%i: index) -> memref<4xf32> {
  %heap = memref.alloc() : memref<64xi8>
  %cast = memref.cast %heap : memref<64xi8> to memref<?xi8>
  %r = memref.view %cast[%i][] : memref<?xi8> to memref<4xf32>
  return %r : memref<4xf32>
}
// after canonicalize:
// | func.func @view_of_a_cast(%arg0: index) -> memref<4xf32> {
// |   %alloc = memref.alloc() : memref<64xi8>
// |   %view = memref.view %alloc[%arg0][] : memref<64xi8> to memref<4xf32>
// |   return %view : memref<4xf32>
// | }
