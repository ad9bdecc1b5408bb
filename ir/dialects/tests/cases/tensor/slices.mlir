func.func @slice_of_everything(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.extract_slice %t[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @slice_of_everything(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// |   return %arg0 : tensor<4xf32>
// | }

// -----

func.func @slice_that_was_inserted(%t: tensor<?xf32>, %part: tensor<2xf32>, %i: index) -> tensor<2xf32> {
  %new = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %r = tensor.extract_slice %new[%i] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// after canonicalize:
// | func.func @slice_that_was_inserted(%arg0: tensor<?xf32>, %arg1: tensor<2xf32>, %arg2: index) -> tensor<2xf32> {
// |   return %arg1 : tensor<2xf32>
// | }

// -----

func.func @slice_with_another_stride(%t: tensor<?xf32>, %part: tensor<2xf32>, %i: index) -> tensor<2xf32> {
  %new = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %r = tensor.extract_slice %new[%i] [2] [2] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// unchanged by canonicalize

// -----

// LLVM differs: it drops the first dimension in place of the last, which transposes the shape
func.func @slice_keeps_the_dimensions_that_it_had(%t: tensor<8x8x8xf32>) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = tensor.extract_slice %t[0, 0, 0] [%c1, %c4, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after canonicalize:
// | func.func @slice_keeps_the_dimensions_that_it_had(%arg0: tensor<8x8x8xf32>) -> tensor<?x?xf32> {
// |   %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, 4, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<1x4xf32>
// |   %cast = tensor.cast %extracted_slice : tensor<1x4xf32> to tensor<?x?xf32>
// |   return %cast : tensor<?x?xf32>
// | }

// -----

func.func @constant_offset_is_out_of_bounds(%t: tensor<4xf32>) -> tensor<1xf32> {
  %c4 = arith.constant 4 : index
  %r = tensor.extract_slice %t[%c4] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}
// unchanged by canonicalize

// -----

func.func @slice_of_a_cast(%t: tensor<4xf32>) -> tensor<2xf32> {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = tensor.extract_slice %vague[0] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// after canonicalize:
// | func.func @slice_of_a_cast(%arg0: tensor<4xf32>) -> tensor<2xf32> {
// |   %extracted_slice = tensor.extract_slice %arg0[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
// |   return %extracted_slice : tensor<2xf32>
// | }

// -----

func.func @cast_hides_that_a_slice_is_too_long(%t: tensor<4xf32>) -> tensor<8xf32> {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = tensor.extract_slice %vague[0] [8] [1] : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
// unchanged by canonicalize

// -----

func.func @cast_says_the_size_of_a_slice(%t: tensor<8xf32>, %n: index) -> tensor<4xf32> {
  %part = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %r = tensor.cast %part : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @cast_says_the_size_of_a_slice(%arg0: tensor<8xf32>, %arg1: index) -> tensor<4xf32> {
// |   %extracted_slice = tensor.extract_slice %arg0[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
// |   return %extracted_slice : tensor<4xf32>
// | }

// -----

func.func @insertion_covers_everything(%t: tensor<4xf32>, %part: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.insert_slice %part into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @insertion_covers_everything(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
// |   return %arg1 : tensor<4xf32>
// | }

// -----

func.func @insertion_is_overwritten(%t: tensor<8xf32>, %old: tensor<2xf32>, %new: tensor<2xf32>, %i: index) -> tensor<8xf32> {
  %first = tensor.insert_slice %old into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %r = tensor.insert_slice %new into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @insertion_is_overwritten(%arg0: tensor<8xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>, %arg3: index) -> tensor<8xf32> {
// |   %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg3] [2] [1] : tensor<2xf32> into tensor<8xf32>
// |   return %inserted_slice : tensor<8xf32>
// | }

// -----

func.func @insertion_puts_a_slice_back(%t: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %part = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %r = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @insertion_puts_a_slice_back(%arg0: tensor<8xf32>, %arg1: index) -> tensor<8xf32> {
// |   return %arg0 : tensor<8xf32>
// | }

// -----

func.func @insertion_moves_a_slice(%t: tensor<8xf32>, %i: index, %j: index) -> tensor<8xf32> {
  %part = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %r = tensor.insert_slice %part into %t[%j] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// unchanged by canonicalize

// -----

func.func @insertion_of_nothing(%t: tensor<8xf32>, %part: tensor<0xf32>, %i: index) -> tensor<8xf32> {
  %r = tensor.insert_slice %part into %t[%i] [0] [1] : tensor<0xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @insertion_of_nothing(%arg0: tensor<8xf32>, %arg1: tensor<0xf32>, %arg2: index) -> tensor<8xf32> {
// |   return %arg0 : tensor<8xf32>
// | }

// -----

func.func @insertion_with_constants(%t: tensor<8xf32>, %part: tensor<?xf32>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = tensor.insert_slice %part into %t[%c1] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @insertion_with_constants(%arg0: tensor<8xf32>, %arg1: tensor<?xf32>) -> tensor<8xf32> {
// |   %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// |   %inserted_slice = tensor.insert_slice %cast into %arg0[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
// |   return %inserted_slice : tensor<8xf32>
// | }

// -----

func.func @insertion_into_a_cast(%t: tensor<8xf32>, %part: tensor<2xf32>, %i: index) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = tensor.insert_slice %part into %vague[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @insertion_into_a_cast(%arg0: tensor<8xf32>, %arg1: tensor<2xf32>, %arg2: index) -> tensor<?xf32> {
// |   %inserted_slice = tensor.insert_slice %arg1 into %arg0[%arg2] [2] [1] : tensor<2xf32> into tensor<8xf32>
// |   %cast = tensor.cast %inserted_slice : tensor<8xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @parallel_insertion_with_constants(%t: tensor<8xf32>, %part: tensor<?xf32>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %r = scf.forall (%thread) in (4) shared_outs(%shared = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%thread] [%c1] [1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @parallel_insertion_with_constants(%arg0: tensor<8xf32>, %arg1: tensor<?xf32>) -> tensor<8xf32> {
// |   %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<8xf32>) {
// |     %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<1xf32>
// |     scf.forall.in_parallel {
// |       tensor.parallel_insert_slice %cast into %arg3[%arg2] [1] [1] : tensor<1xf32> into tensor<8xf32>
// |     }
// |   }
// |   return %0 : tensor<8xf32>
// | }

// -----

func.func @parallel_insertion_of_a_cast(%t: tensor<8xf32>, %part: tensor<1xf32>, %n: index) -> tensor<8xf32> {
  %vague = tensor.cast %part : tensor<1xf32> to tensor<?xf32>
  %r = scf.forall (%thread) in (4) shared_outs(%shared = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %vague into %shared[%thread] [%n] [1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @parallel_insertion_of_a_cast(%arg0: tensor<8xf32>, %arg1: tensor<1xf32>, %arg2: index) -> tensor<8xf32> {
// |   %0 = scf.forall (%arg3) in (4) shared_outs(%arg4 = %arg0) -> (tensor<8xf32>) {
// |     scf.forall.in_parallel {
// |       tensor.parallel_insert_slice %arg1 into %arg4[%arg3] [1] [1] : tensor<1xf32> into tensor<8xf32>
// |     }
// |   }
// |   return %0 : tensor<8xf32>
// | }
