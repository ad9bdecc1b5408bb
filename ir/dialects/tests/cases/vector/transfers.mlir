func.func @read_of_what_was_written_past_a_write_elsewhere(%a: vector<4xf32>, %t: tensor<8xf32>, %b: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %r = vector.transfer_read %1[%c0], %pad {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @read_of_what_was_written_past_a_write_elsewhere(%arg0: vector<4xf32>, %arg1: tensor<8xf32>, %arg2: vector<4xf32>, %arg3: f32) -> vector<4xf32> {
// |   return %arg0 : vector<4xf32>
// | }

// -----

func.func @read_past_a_write_that_overlaps(%a: vector<4xf32>, %t: tensor<8xf32>, %b: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%c3] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %r = vector.transfer_read %1[%c0], %pad {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize

// -----

func.func @read_past_a_scalable_write(%a: vector<[4]xf32>, %t: tensor<?xf32>, %b: vector<[4]xf32>, %pad: f32) -> vector<[4]xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<[4]xf32>, tensor<?xf32>
  %1 = vector.transfer_write %b, %0[%c4] {in_bounds = [true]} : vector<[4]xf32>, tensor<?xf32>
  %r = vector.transfer_read %1[%c0], %pad {in_bounds = [true]} : tensor<?xf32>, vector<[4]xf32>
  return %r : vector<[4]xf32>
}
// unchanged by canonicalize
// LLVM differs: it takes a scalable vector for its least size

// -----

func.func @read_past_a_write_of_wider_lanes(%a: vector<4xi64>, %t: tensor<16xi32>, %b: vector<4xi64>, %pad: i32) -> vector<4xi64> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xi64>, tensor<16xi32>
  %1 = vector.transfer_write %b, %0[%c4] {in_bounds = [true]} : vector<4xi64>, tensor<16xi32>
  %r = vector.transfer_read %1[%c0], %pad {in_bounds = [true]} : tensor<16xi32>, vector<4xi64>
  return %r : vector<4xi64>
}
// unchanged by canonicalize
// LLVM differs: it counts lanes, and not the elements that they cover

// -----

func.func @read_of_a_write_that_may_be_cut_short(%v: vector<4xf32>, %t: tensor<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %0[%i], %pad : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize

// -----

func.func @read_of_a_masked_write(%v: vector<4xf32>, %t: tensor<?xf32>, %i: index, %mask: vector<4xi1>, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_write %v, %t[%i], %mask {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize

// -----

func.func @masked_read_of_a_write(%v: vector<4xf32>, %t: tensor<?xf32>, %i: index, %mask: vector<4xi1>, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %r = vector.mask %mask { vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize
// LLVM differs: it ignores the mask around the read

// -----

func.func @masked_read_whose_padding_was_written(%t: tensor<?xf32>, %i: index, %mask: vector<4xi1>) -> vector<4xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %0 = vector.transfer_write %zeros, %t[%i], %mask {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %0[%i], %zero, %mask {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @masked_read_whose_padding_was_written(%arg0: tensor<?xf32>, %arg1: index, %arg2: vector<4xi1>) -> vector<4xf32> {
// |   %cst = arith.constant dense<0.000000e+00> : vector<4xf32>
// |   return %cst : vector<4xf32>
// | }

// -----

func.func @masked_read_whose_padding_has_another_sign(%t: tensor<?xf32>, %i: index, %mask: vector<4xi1>) -> vector<4xf32> {
  %zero = arith.constant -0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %0 = vector.transfer_write %zeros, %t[%i], %mask {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %0[%i], %zero, %mask {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize

// -----

func.func @read_in_another_order(%v: vector<2x3xf32>, %t: tensor<?x?xf32>, %i: index, %j: index, %pad: f32) -> vector<3x4x2xf32> {
  %0 = vector.transfer_write %v, %t[%i, %j] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<?x?xf32>
  %r = vector.transfer_read %0[%i, %j], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1) -> (d1, 0, d0)>} : tensor<?x?xf32>, vector<3x4x2xf32>
  return %r : vector<3x4x2xf32>
}
// after canonicalize:
// | func.func @read_in_another_order(%arg0: vector<2x3xf32>, %arg1: tensor<?x?xf32>, %arg2: index, %arg3: index, %arg4: f32) -> vector<3x4x2xf32> {
// |   %0 = vector.broadcast %arg0 : vector<2x3xf32> to vector<4x2x3xf32>
// |   %1 = vector.transpose %0, [2, 0, 1] : vector<4x2x3xf32> to vector<3x4x2xf32>
// |   return %1 : vector<3x4x2xf32>
// | }

// -----

func.func @copy_of_a_whole_tensor(%a: tensor<4xf32>, %pad: f32, %b: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %a[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %r = vector.transfer_write %0, %b[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @copy_of_a_whole_tensor(%arg0: tensor<4xf32>, %arg1: f32, %arg2: tensor<4xf32>) -> tensor<4xf32> {
// |   return %arg0 : tensor<4xf32>
// | }

// -----

func.func @copy_of_narrower_lanes(%a: tensor<4xi64>, %pad: i64, %b: tensor<4xi64>) -> tensor<4xi64> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %a[%c0], %pad {in_bounds = [true]} : tensor<4xi64>, vector<4xi32>
  %r = vector.transfer_write %0, %b[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi64>
  return %r : tensor<4xi64>
}
// unchanged by canonicalize
// LLVM differs: it takes half of the bits for all of them

// -----

func.func @copy_of_one_row_of_vectors(%a: tensor<4x4xvector<4xf32>>, %v: vector<4xf32>, %b: tensor<4x4xvector<4xf32>>) -> tensor<4x4xvector<4xf32>> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %a[%c0, %c0], %v {in_bounds = [true]} : tensor<4x4xvector<4xf32>>, vector<4x4xf32>
  %r = vector.transfer_write %0, %b[%c0, %c0] {in_bounds = [true]} : vector<4x4xf32>, tensor<4x4xvector<4xf32>>
  return %r : tensor<4x4xvector<4xf32>>
}
// unchanged by canonicalize
// LLVM differs: it takes one row for the whole tensor

// -----

func.func @write_of_what_was_read(%t: tensor<?xf32>, %i: index, %pad: f32) -> tensor<?xf32> {
  %0 = vector.transfer_read %t[%i], %pad : tensor<?xf32>, vector<4xf32>
  %r = vector.transfer_write %0, %t[%i] : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @write_of_what_was_read(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32) -> tensor<?xf32> {
// |   return %arg0 : tensor<?xf32>
// | }

// -----

func.func @write_of_padding(%t: tensor<?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>) -> tensor<?xf32> {
  %0 = vector.transfer_read %t[%i], %pad, %mask : tensor<?xf32>, vector<4xf32>
  %r = vector.transfer_write %0, %t[%i] : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}
// unchanged by canonicalize

// -----

func.func @overwritten_write(%a: vector<4xf32>, %t: tensor<8xf32>, %b: vector<4xf32>, %c: vector<4xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %r = vector.transfer_write %c, %1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @overwritten_write(%arg0: vector<4xf32>, %arg1: tensor<8xf32>, %arg2: vector<4xf32>, %arg3: vector<4xf32>) -> tensor<8xf32> {
// |   %c0 = arith.constant 0 : index
// |   %c4 = arith.constant 4 : index
// |   %0 = vector.transfer_write %arg2, %arg1[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
// |   %1 = vector.transfer_write %arg3, %0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
// |   return %1 : tensor<8xf32>
// | }

// -----

func.func @write_under_another_mask(%a: vector<4xf32>, %t: tensor<?xf32>, %i: index, %b: vector<4xf32>, %mask: vector<4xi1>) -> tensor<?xf32> {
  %0 = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_write %b, %0[%i], %mask : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}
// unchanged by canonicalize

// -----

func.func @write_inside_a_mask(%a: vector<4xf32>, %t: tensor<?xf32>, %i: index, %mask: vector<4xi1>, %b: vector<4xf32>) -> tensor<?xf32> {
  %0 = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.mask %mask { vector.transfer_write %b, %0[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// unchanged by canonicalize
// LLVM differs: it ignores the mask around the second write

// -----

func.func @constant_indices_are_in_bounds(%m: memref<8x8xf32>, %pad: f32, %i: index) -> vector<4x4xf32> {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c4 = arith.constant 4 : index
  %r = vector.transfer_read %m[%c0, %c5], %pad : memref<8x8xf32>, vector<4x4xf32>
  vector.transfer_write %r, %m[%c4, %i] : vector<4x4xf32>, memref<8x8xf32>
  return %r : vector<4x4xf32>
}
// after canonicalize:
// | func.func @constant_indices_are_in_bounds(%arg0: memref<8x8xf32>, %arg1: f32, %arg2: index) -> vector<4x4xf32> {
// |   %c0 = arith.constant 0 : index
// |   %c5 = arith.constant 5 : index
// |   %c4 = arith.constant 4 : index
// |   %0 = vector.transfer_read %arg0[%c0, %c5], %arg1 {in_bounds = [true, false]} : memref<8x8xf32>, vector<4x4xf32>
// |   vector.transfer_write %0, %arg0[%c4, %arg2] {in_bounds = [true, false]} : vector<4x4xf32>, memref<8x8xf32>
// |   return %0 : vector<4x4xf32>
// | }

// -----

func.func @scalable_transfer_may_be_out_of_bounds(%m: memref<4xf32>, %pad: f32) -> vector<[4]xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0], %pad : memref<4xf32>, vector<[4]xf32>
  return %r : vector<[4]xf32>
}
// unchanged by canonicalize
// LLVM differs: it takes a scalable vector for its least size

// -----

func.func @wider_lanes_may_be_out_of_bounds(%m: memref<4xi32>, %pad: i32) -> vector<4xi64> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0], %pad : memref<4xi32>, vector<4xi64>
  return %r : vector<4xi64>
}
// unchanged by canonicalize
// LLVM differs: it counts lanes, and not the elements that they cover

// -----

func.func @full_mask_is_dropped(%m: memref<?xf32>, %i: index, %pad: f32, %j: index) -> vector<4xf32> {
  %all = arith.constant dense<true> : vector<4xi1>
  %r = vector.transfer_read %m[%i], %pad, %all : memref<?xf32>, vector<4xf32>
  vector.transfer_write %r, %m[%j], %all : vector<4xf32>, memref<?xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @full_mask_is_dropped(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: index) -> vector<4xf32> {
// |   %0 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<4xf32>
// |   vector.transfer_write %0, %arg0[%arg3] : vector<4xf32>, memref<?xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @casts_are_dropped(%m: memref<8xf32>, %t: tensor<8xf32>, %i: index, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
  %0 = memref.cast %m : memref<8xf32> to memref<?xf32>
  %1 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = vector.transfer_read %0[%i], %pad : memref<?xf32>, vector<4xf32>
  %r2 = vector.transfer_read %1[%i], %pad : tensor<?xf32>, vector<4xf32>
  vector.transfer_write %r2, %0[%i] : vector<4xf32>, memref<?xf32>
  return %r, %r2 : vector<4xf32>, vector<4xf32>
}
// after canonicalize:
// | func.func @casts_are_dropped(%arg0: memref<8xf32>, %arg1: tensor<8xf32>, %arg2: index, %arg3: f32) -> (vector<4xf32>, vector<4xf32>) {
// |   %0 = vector.transfer_read %arg0[%arg2], %arg3 : memref<8xf32>, vector<4xf32>
// |   %1 = vector.transfer_read %arg1[%arg2], %arg3 : tensor<8xf32>, vector<4xf32>
// |   vector.transfer_write %1, %arg0[%arg2] : vector<4xf32>, memref<8xf32>
// |   return %0, %1 : vector<4xf32>, vector<4xf32>
// | }

// -----

func.func @write_goes_into_the_destination(%v: vector<4xf32>, %scratch: tensor<4xf32>, %n: index, %t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %scratch[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %r = tensor.insert_slice %1 into %t[%i] [%n] [1] : tensor<?xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
// after canonicalize:
// | func.func @write_goes_into_the_destination(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: tensor<16xf32>, %arg4: index) -> tensor<16xf32> {
// |   %c0 = arith.constant 0 : index
// |   %extracted_slice = tensor.extract_slice %arg3[%arg4] [%arg2] [1] : tensor<16xf32> to tensor<?xf32>
// |   %0 = vector.transfer_write %arg0, %extracted_slice[%c0] : vector<4xf32>, tensor<?xf32>
// |   %inserted_slice = tensor.insert_slice %0 into %arg3[%arg4] [%arg2] [1] : tensor<?xf32> into tensor<16xf32>
// |   return %inserted_slice : tensor<16xf32>
// | }
