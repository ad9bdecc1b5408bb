func.func @a_tensor_that_grows_in_a_loop(%seed: tensor<1xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = tensor.cast %seed : tensor<1xi32> to tensor<?xi32>
  %all = scf.for %row = %c0 to %n step %c1 iter_args(%acc = %start) -> tensor<?xi32> {
    %more = tensor.concat dim(0) %acc, %seed : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
    scf.yield %more : tensor<?xi32>
  }
  %len = tensor.dim %all, %c0 : tensor<?xi32>
  return %len : index
}
// LLVM differs: it gives the loop the static type of its first value.
// unchanged by canonicalize
