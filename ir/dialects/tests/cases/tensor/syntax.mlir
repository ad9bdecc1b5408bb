func.func @names_of_results(%t: tensor<4x?xf32>, %at: tensor<3x1xindex>, %shape: tensor<1xindex>, %n: index, %x: f32) {
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = tensor.extract_slice %t[1, 0] [1, %n] [1, 2] : tensor<4x?xf32> to tensor<?xf32>
  %2 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  %3 = tensor.pad %0 nofold low[1] high[%n] {
  ^bb0(%at0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %4 = tensor.from_elements %x, %x : tensor<2xf32>
  %5 = tensor.gather %0[%at] gather_dims([0]) unique : (tensor<?xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  %6 = tensor.scatter %5 into %0[%at] scatter_dims([0]) unique : (tensor<3xf32>, tensor<?xf32>, tensor<3x1xindex>) -> tensor<?xf32>
  %7 = tensor.collapse_shape %t [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %8 = tensor.splat %x[%n] : tensor<?xf32>
  %9 = tensor.reshape %t(%shape) : (tensor<4x?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %10 = tensor.concat dim(0) %4, %5 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %11 = tensor.rank %t : tensor<4x?xf32>
  %12 = tensor.insert %x into %0[%n] : tensor<?xf32>
  %13 = tensor.insert_slice %4 into %0[%n] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return
}
