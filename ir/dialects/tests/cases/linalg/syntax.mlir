func.func @each_kind(%matrix: tensor<4x4xf32>, %v: tensor<4xf32>, %buffer: memref<4x4xf32>) {
  %0 = linalg.generic {doc = "keeps", indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%v : tensor<4xf32>) attrs = {note} {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  } -> tensor<4xf32>
  linalg.copy {cast = #linalg.type_fn<cast_signed>} ins(%buffer : memref<4x4xf32>) outs(%buffer : memref<4x4xf32>)
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.map { arith.negf } ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>)
  %3 = linalg.reduce ins(%matrix : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
    (%in: f32, %init: f32) {
      linalg.yield %in : f32
    }
  %4 = linalg.reduce { arith.addf } ins(%matrix : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
  %5 = linalg.transpose ins(%matrix : tensor<4x4xf32>) outs(%matrix : tensor<4x4xf32>) permutation = [1, 0]
  %6 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%matrix : tensor<4x4xf32>) dimensions = [0]
  %7 = linalg.softmax dimension(0) ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @written_maps(%matrix: tensor<4x4xf32>, %v: tensor<4xf32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%matrix, %matrix : tensor<4x4xf32>, tensor<4x4xf32>) outs(%matrix : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>] ins(%matrix, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (n)>, affine_map<(m, n) -> (m, n)>] ins(%matrix, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%matrix : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @winograd(%filter: tensor<2x3x3x5xf32>, %tiles: tensor<6x6x5x2xf32>, %image: tensor<2x6x6x5xf32>, %tiled: tensor<6x6x1x1x2x5xf32>, %result: tensor<2x4x4x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x3x3x5xf32>) outs(%tiles : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<2x6x6x5xf32>) outs(%tiled : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%tiled : tensor<6x6x1x1x2x5xf32>) outs(%result : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return
}

// -----

// LLVM differs: it knows that an unregistered op has no interface
func.func @an_unknown_op_may_be_structured() {
  "other.loops"() ({
    linalg.yield
  }) : () -> ()
  return
}
