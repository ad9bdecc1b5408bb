// Change a size, and each op that no longer fits says so.

#each = affine_map<(i, j) -> (i, j)>

func.func @dense_relu(%input: tensor<8x16xf32>, %weights: tensor<16x4xf32>) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  %product = linalg.matmul ins(%input, %weights : tensor<8x16xf32>, tensor<16x4xf32>)
                           outs(%zeros : tensor<8x4xf32>) -> tensor<8x4xf32>
  %activated = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%product : tensor<8x4xf32>) outs(%empty : tensor<8x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %positive = arith.maximumf %in, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<8x4xf32>
  return %activated : tensor<8x4xf32>
}
