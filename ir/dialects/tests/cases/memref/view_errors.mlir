func.func @cast_to_another_size(%m: memref<8x4xf32>) {
  // expected-error @+1 {{operand type 'memref<8x4xf32>' and result type 'memref<8x5xf32>' are cast incompatible}}
  %r = memref.cast %m : memref<8x4xf32> to memref<8x5xf32>
  return
}

// -----

func.func @cast_of_space_and_layout(%line: memref<?xf32>) {
  // expected-error @+1 {{operand type 'memref<?xf32>' and result type 'memref<?xf32, strided<[2]>, 1>' are cast incompatible}}
  %r = memref.memory_space_cast %line : memref<?xf32> to memref<?xf32, strided<[2]>, 1>
  return
}

// -----

func.func @alignment_of_three(%m: memref<8x4xf32>) {
  // expected-error @+1 {{alignment must be power of 2}}
  %r = memref.assume_alignment %m, 3 : memref<8x4xf32>
  return
}

// -----

func.func @distinct_objects_change_type(%m: memref<8x4xf32>) {
  // expected-error @+1 {{operand types and result types must match}}
  %r = "memref.distinct_objects"(%m) : (memref<8x4xf32>) -> memref<?xf32>
  return
}

// -----

func.func @no_distinct_objects() {
  // expected-error @+1 {{expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @subview_in_another_space(%line: memref<?xf32>) {
  // expected-error @+1 {{different memory spaces specified for base memref type 'memref<?xf32>' and subview memref type 'memref<2xf32, 1>'}}
  %r = memref.subview %line[0] [2] [1] : memref<?xf32> to memref<2xf32, 1>
  return
}

// -----

func.func @subview_of_tiles(%tiles: memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>) {
  // expected-error @+1 {{base type 'memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>' is not strided}}
  %r = memref.subview %tiles[0] [2] [1] : memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>> to memref<2xf32>
  return
}

// -----

func.func @subview_gains_a_dimension(%line: memref<?xf32>) {
  // expected-error @+1 {{expected result rank to be smaller or equal to the source rank, but got 'memref<1x2xf32>'}}
  %r = memref.subview %line[0] [2] [1] : memref<?xf32> to memref<1x2xf32>
  return
}

// -----

func.func @subview_of_another_size(%line: memref<?xf32>) {
  // expected-error @+1 {{expected result type to be 'memref<2xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xf32>'}}
  %r = memref.subview %line[0] [2] [1] : memref<?xf32> to memref<3xf32>
  return
}

// -----

func.func @subview_of_other_elements(%line: memref<?xf32>) {
  // expected-error @+1 {{expected result element type to be 'f32', but got 'memref<2xi32>'}}
  %r = memref.subview %line[0] [2] [1] : memref<?xf32> to memref<2xi32>
  return
}

// -----

func.func @subview_forgets_its_offset(%m: memref<8x4xf32>) {
  // expected-error @+1 {{expected result type to be 'memref<2x4xf32, strided<[4, 1], offset: 4>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2x4xf32>'}}
  %r = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<8x4xf32> to memref<2x4xf32>
  return
}

// -----

func.func @subview_out_of_bounds(%m: memref<8x4xf32>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %r = memref.subview %m[0, 0] [9, 4] [1, 1] : memref<8x4xf32> to memref<9x4xf32>
  return
}

// -----

func.func @reinterpreted_in_another_space(%line: memref<?xf32>) {
  // expected-error @+1 {{different memory spaces specified for source type 'memref<?xf32>' and result memref type 'memref<2xf32, 1>'}}
  %r = memref.reinterpret_cast %line to offset: [0], sizes: [2], strides: [1] : memref<?xf32> to memref<2xf32, 1>
  return
}

// -----

func.func @reinterpreted_as_other_elements(%line: memref<?xf32>) {
  // expected-error @+1 {{different element types specified for source type 'memref<?xf32>' and result memref type 'memref<2xi32>'}}
  %r = memref.reinterpret_cast %line to offset: [0], sizes: [2], strides: [1] : memref<?xf32> to memref<2xi32>
  return
}

// -----

func.func @reinterpreted_with_another_size(%n: index, %line: memref<?xf32>) {
  // expected-error @+1 {{expected result type with size = dynamic instead of 2 in dim = 0}}
  %r = memref.reinterpret_cast %line to offset: [0], sizes: [%n], strides: [1] : memref<?xf32> to memref<2xf32>
  return
}

// -----

func.func @reinterpreted_with_another_offset(%line: memref<?xf32>) {
  // expected-error @+1 {{expected result type with offset = 1 instead of 0}}
  %r = memref.reinterpret_cast %line to offset: [1], sizes: [2], strides: [1] : memref<?xf32> to memref<2xf32>
  return
}

// -----

func.func @reinterpreted_with_another_stride(%line: memref<?xf32>) {
  // expected-error @+1 {{expected result type with stride = 3 instead of 1 in dim = 0}}
  %r = memref.reinterpret_cast %line to offset: [0], sizes: [2], strides: [3] : memref<?xf32> to memref<2xf32>
  return
}

// -----

func.func @transpose_repeats_a_dimension(%m: memref<8x4xf32>) {
  // expected-error @+1 {{expected a permutation map}}
  %r = memref.transpose %m (a, b) -> (a, a) : memref<8x4xf32> to memref<8x8xf32>
  return
}

// -----

func.func @transpose_of_another_rank(%m: memref<8x4xf32>) {
  // expected-error @+1 {{expected a permutation map of same rank as the input}}
  %r = memref.transpose %m (a) -> (a) : memref<8x4xf32> to memref<8x4xf32>
  return
}

// -----

func.func @transpose_forgets_its_strides(%m: memref<8x4xf32>) {
  // expected-error @+1 {{result type 'memref<4x8xf32>' is not equivalent to the canonical transposed input type 'memref<4x8xf32, affine_map<(d0, d1) -> (d0 + d1 * 4)>>'}}
  %r = memref.transpose %m (a, b) -> (b, a) : memref<8x4xf32> to memref<4x8xf32>
  return
}

// -----

func.func @view_of_strided_bytes(%gaps: memref<64xi8, strided<[2]>>, %i: index) {
  // expected-error @+1 {{unsupported map for base memref type 'memref<64xi8, strided<[2]>>'}}
  %r = memref.view %gaps[%i][] : memref<64xi8, strided<[2]>> to memref<2xf32>
  return
}

// -----

func.func @strided_view(%i: index, %bytes: memref<64xi8>) {
  // expected-error @+1 {{unsupported map for result memref type 'memref<2xf32, strided<[2]>>'}}
  %r = memref.view %bytes[%i][] : memref<64xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @view_in_another_space(%i: index, %bytes: memref<64xi8>) {
  // expected-error @+1 {{different memory spaces specified for base memref type 'memref<64xi8>' and view memref type 'memref<2xf32, 1>'}}
  %r = memref.view %bytes[%i][] : memref<64xi8> to memref<2xf32, 1>
  return
}
