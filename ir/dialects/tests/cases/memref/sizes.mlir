func.func @static_size_and_rank(%m: memref<8x4xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %size = memref.dim %m, %c1 : memref<8x4xf32>
  %rank = memref.rank %m : memref<8x4xf32>
  return %size, %rank : index, index
}
// after canonicalize:
// | func.func @static_size_and_rank(%arg0: memref<8x4xf32>) -> (index, index) {
// |   %c4 = arith.constant 4 : index
// |   %c2 = arith.constant 2 : index
// |   return %c4, %c2 : index, index
// | }

// -----

func.func @sizes_from_the_ops_that_made_them(%i: index, %j: index, %k: index, %n: index, %dyn: memref<?x?xf32>, %bytes: memref<64xi8>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %heap = memref.alloc(%i, %j) : memref<?x4x?xf32>
  %view = memref.view %bytes[%i][%k] : memref<64xi8> to memref<?xf32>
  %row = memref.subview %dyn[0, 0] [1, %n] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1]>>
  %0 = memref.dim %heap, %c2 : memref<?x4x?xf32>
  %1 = memref.dim %view, %c0 : memref<?xf32>
  %2 = memref.dim %row, %c0 : memref<?xf32, strided<[1]>>
  return %0, %1, %2 : index, index, index
}
// after canonicalize:
// | func.func @sizes_from_the_ops_that_made_them(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: memref<?x?xf32>, %arg5: memref<64xi8>) -> (index, index, index) {
// |   return %arg1, %arg2, %arg3 : index, index, index
// | }

// -----

func.func @size_of_a_reinterpretation(%n: index, %dyn: memref<?x?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %flat = memref.reinterpret_cast %dyn to offset: [0], sizes: [%n], strides: [1] : memref<?x?xf32> to memref<?xf32>
  %r = memref.dim %flat, %c0 : memref<?xf32>
  return %r : index
}
// LLVM differs: it does not fold this.
// after canonicalize:
// | func.func @size_of_a_reinterpretation(%arg0: index, %arg1: memref<?x?xf32>) -> index {
// |   return %arg0 : index
// | }

// -----

func.func @dimension_out_of_range(%m: memref<8x4xf32>) -> index {
  %c2 = arith.constant 2 : index
  %r = memref.dim %m, %c2 : memref<8x4xf32>
  return %r : index
}
// unchanged by canonicalize

// -----

func.func @shape_is_read_before_it_is_written(%x: i32, %tag: memref<1xi32>, %any: memref<*xf32>) -> index {
  %c0 = arith.constant 0 : index
  %flat = memref.reshape %any(%tag) : (memref<*xf32>, memref<1xi32>) -> memref<?xf32>
  memref.store %x, %tag[%c0] : memref<1xi32>
  %r = memref.dim %flat, %c0 : memref<?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @shape_is_read_before_it_is_written(%arg0: i32, %arg1: memref<1xi32>, %arg2: memref<*xf32>) -> index {
// |   %c0 = arith.constant 0 : index
// |   %0 = memref.load %arg1[%c0] : memref<1xi32>
// |   %1 = arith.index_cast %0 : i32 to index
// |   memref.store %arg0, %arg1[%c0] : memref<1xi32>
// |   return %1 : index
// | }

// -----

func.func @condition_guards_the_dimension(%i: index, %c: i1, %cells: memref<?xindex>, %any: memref<*xf32>) {
  %shaped = memref.reshape %any(%cells) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  scf.if %c {
    %size = memref.dim %shaped, %i : memref<*xf32>
    "my.use"(%size) : (index) -> ()
  }
  return
}
// LLVM differs: it reads the shape outside the condition, perhaps out of bounds.
// unchanged by canonicalize

// -----

func.func @shape_changes_between_two_reshapes(%i: index, %x: i32, %tag: memref<1xi32>, %any: memref<*xf32>) -> (memref<?xf32>, memref<?xf32>) {
  %first = memref.reshape %any(%tag) : (memref<*xf32>, memref<1xi32>) -> memref<?xf32>
  memref.store %x, %tag[%i] : memref<1xi32>
  %second = memref.reshape %any(%tag) : (memref<*xf32>, memref<1xi32>) -> memref<?xf32>
  return %first, %second : memref<?xf32>, memref<?xf32>
}
// unchanged by cse

// -----

func.func @metadata_from_the_type(%m: memref<8x4xf32>) -> (memref<f32>, index, index, index) {
  %cast = memref.cast %m : memref<8x4xf32> to memref<?x4xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %cast : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  return %base, %offset, %sizes#0, %strides#0 : memref<f32>, index, index, index
}
// after canonicalize:
// | func.func @metadata_from_the_type(%arg0: memref<8x4xf32>) -> (memref<f32>, index, index, index) {
// |   %c0 = arith.constant 0 : index
// |   %c4 = arith.constant 4 : index
// |   %c8 = arith.constant 8 : index
// |   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<8x4xf32> -> memref<f32>, index, index, index, index, index
// |   return %base_buffer, %c0, %c8, %c4 : memref<f32>, index, index, index
// | }
