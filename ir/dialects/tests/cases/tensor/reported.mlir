// LLVM differs: it gives back the source, which has another number of rows
func.func @regroup(%x: tensor<?x0xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x0xi32> into tensor<?xi32>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 0] : tensor<?xi32> into tensor<?x0xi32>
  %len = tensor.dim %back, %c0 : tensor<?x0xi32>
  return %len : index
}
// unchanged by canonicalize
