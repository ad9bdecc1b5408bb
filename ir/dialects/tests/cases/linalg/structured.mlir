func.func @counter_of_a_loop_that_runs_once(%t: tensor<1xindex>) -> tensor<1xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%t : tensor<1xindex>) {
  ^bb0(%out: index):
    %counter = linalg.index 0 : index
    linalg.yield %counter : index
  } -> tensor<1xindex>
  return %r : tensor<1xindex>
}
// after canonicalize:
// | func.func @counter_of_a_loop_that_runs_once(%arg0: tensor<1xindex>) -> tensor<1xindex> {
// |   %c0 = arith.constant 0 : index
// |   %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : tensor<1xindex>) {
// |   ^bb0(%out: index):
// |     linalg.yield %c0 : index
// |   } -> tensor<1xindex>
// |   return %0 : tensor<1xindex>
// | }

// -----

// LLVM differs: it gives the inner op the counter of the outer one
func.func @counters_of_nested_ops(%outer: memref<4xindex>, %inner: memref<8xindex>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%outer : memref<4xindex>) {
  ^bb0(%out: index):
    %row = linalg.index 0 : index
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%inner : memref<8xindex>) {
    ^bb0(%old: index):
      %column = linalg.index 0 : index
      linalg.yield %column : index
    }
    linalg.yield %row : index
  }
  return
}
// unchanged by cse

// -----

func.func @one_counter_read_twice(%buffer: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xindex>) {
  ^bb0(%out: index):
    %first = linalg.index 0 : index
    %second = linalg.index 0 : index
    %square = arith.muli %first, %second : index
    linalg.yield %square : index
  }
  return
}
// after cse:
// | func.func @one_counter_read_twice(%arg0: memref<4xindex>) {
// |   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : memref<4xindex>) {
// |   ^bb0(%out: index):
// |     %0 = linalg.index 0 : index
// |     %1 = arith.muli %0, %0 : index
// |     linalg.yield %1 : index
// |   }
// |   return
// | }

// -----

func.func @buffers_are_cast(%buffer: memref<4xf32>, %x: f32) {
  %vague = memref.cast %buffer : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%vague : memref<?xf32>)
  linalg.softmax dimension(0) ins(%vague : memref<?xf32>) outs(%vague : memref<?xf32>)
  return
}
// after canonicalize:
// | func.func @buffers_are_cast(%arg0: memref<4xf32>, %arg1: f32) {
// |   linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<4xf32>)
// |   linalg.softmax dimension(0) ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// |   return
// | }

// -----

func.func @buffer_has_no_elements(%buffer: memref<0xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%buffer : memref<0xf32>)
  return
}
// after canonicalize:
// | func.func @buffer_has_no_elements(%arg0: memref<0xf32>, %arg1: f32) {
// |   return
// | }

// -----

func.func @copy_onto_itself(%buffer: memref<4xf32>) {
  linalg.copy ins(%buffer : memref<4xf32>) outs(%buffer : memref<4xf32>)
  return
}
// after canonicalize:
// | func.func @copy_onto_itself(%arg0: memref<4xf32>) {
// |   return
// | }

// -----

func.func @body_only_yields_an_input(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @body_only_yields_an_input(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
// |   return %arg0 : tensor<4xf32>
// | }

// -----

// LLVM differs: it gives the whole input
func.func @body_yields_a_diagonal(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0, d0)>, affine_map<(d0) -> (d0, d0)>], iterator_types = ["parallel"]} ins(%a : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// unchanged by canonicalize

// -----

func.func @body_copies_between_buffers(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}
// unchanged by canonicalize

// -----

func.func @sizes_are_shared(%a: tensor<4xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.exp ins(%a : tensor<4xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @sizes_are_shared(%arg0: tensor<4xf32>, %arg1: tensor<?xf32>) -> tensor<?xf32> {
// |   %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<4xf32>
// |   %0 = linalg.exp ins(%arg0 : tensor<4xf32>) outs(%cast : tensor<4xf32>) -> tensor<4xf32>
// |   %cast_0 = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// |   return %cast_0 : tensor<?xf32>
// | }

// -----

func.func @cast_is_absorbed_by_a_transposition(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %vague = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %r = linalg.transpose ins(%vague : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
// after canonicalize:
// | func.func @cast_is_absorbed_by_a_transposition(%arg0: tensor<2x3xf32>, %arg1: tensor<?x?xf32>) -> tensor<?x?xf32> {
// |   %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<3x2xf32>
// |   %transposed = linalg.transpose ins(%arg0 : tensor<2x3xf32>) outs(%cast : tensor<3x2xf32>) permutation = [1, 0] 
// |   %cast_0 = tensor.cast %transposed : tensor<3x2xf32> to tensor<?x?xf32>
// |   return %cast_0 : tensor<?x?xf32>
// | }

// -----

// LLVM differs: it absorbs the cast, and makes an invalid op
func.func @cast_hides_a_conflict(%short: tensor<2xf32>, %t: tensor<3xf32>) -> tensor<3xf32> {
  %vague = tensor.cast %short : tensor<2xf32> to tensor<?xf32>
  %r = linalg.conv_1d ins(%vague, %t : tensor<?xf32>, tensor<3xf32>) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// unchanged by canonicalize

// -----

func.func @result_is_cast(%t: tensor<?xf32>, %x: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %filled : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @result_is_cast(%arg0: tensor<?xf32>, %arg1: f32) -> tensor<4xf32> {
// |   %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
// |   %0 = linalg.fill ins(%arg1 : f32) outs(%cast : tensor<4xf32>) -> tensor<4xf32>
// |   return %0 : tensor<4xf32>
// | }

// -----

// LLVM differs: it fills four elements before the check that there are as many
func.func @result_is_cast_after_a_check(%t: tensor<?xf32>, %x: f32, %p: i1) -> tensor<4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  cf.assert %p, "too short"
  %r = tensor.cast %filled : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// unchanged by canonicalize
