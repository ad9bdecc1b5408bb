func.func @transposition_keeps_the_order(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%b : tensor<2x3xf32>) permutation = [0, 1]
  return %r : tensor<2x3xf32>
}
// after canonicalize:
// | func.func @transposition_keeps_the_order(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
// |   return %arg0 : tensor<2x3xf32>
// | }

// -----

func.func @transposition_copies_between_buffers(%a: memref<2x3xf32>, %b: memref<2x3xf32>) {
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%b : memref<2x3xf32>) permutation = [0, 1]
  return
}
// unchanged by canonicalize

// -----

func.func @two_transpositions(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %once = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %r = linalg.transpose ins(%once : tensor<3x4x2xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %r : tensor<4x3x2xf32>
}
// after canonicalize:
// | func.func @two_transpositions(%arg0: tensor<2x3x4xf32>, %arg1: tensor<3x4x2xf32>, %arg2: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
// |   %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg2 : tensor<4x3x2xf32>) permutation = [2, 1, 0] 
// |   return %transposed : tensor<4x3x2xf32>
// | }

// -----

func.func @transposition_of_a_broadcast(%a: tensor<2x3xf32>, %b: tensor<2x4x3xf32>, %c: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
  %wide = linalg.broadcast ins(%a : tensor<2x3xf32>) outs(%b : tensor<2x4x3xf32>) dimensions = [1]
  %r = linalg.transpose ins(%wide : tensor<2x4x3xf32>) outs(%c : tensor<3x2x4xf32>) permutation = [2, 0, 1]
  return %r : tensor<3x2x4xf32>
}
// after canonicalize:
// | func.func @transposition_of_a_broadcast(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4x3xf32>, %arg2: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
// |   %0 = tensor.empty() : tensor<3x2xf32>
// |   %transposed = linalg.transpose ins(%arg0 : tensor<2x3xf32>) outs(%0 : tensor<3x2xf32>) permutation = [1, 0] 
// |   %broadcasted = linalg.broadcast ins(%transposed : tensor<3x2xf32>) outs(%arg2 : tensor<3x2x4xf32>) dimensions = [2] 
// |   return %broadcasted : tensor<3x2x4xf32>
// | }

// -----

func.func @two_broadcasts(%a: tensor<2xf32>, %b: tensor<2x3xf32>, %c: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %once = linalg.broadcast ins(%a : tensor<2xf32>) outs(%b : tensor<2x3xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%once : tensor<2x3xf32>) outs(%c : tensor<4x2x3xf32>) dimensions = [0]
  return %r : tensor<4x2x3xf32>
}
// after canonicalize:
// | func.func @two_broadcasts(%arg0: tensor<2xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
// |   %broadcasted = linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg2 : tensor<4x2x3xf32>) dimensions = [0, 2] 
// |   return %broadcasted : tensor<4x2x3xf32>
// | }

// -----

func.func @broadcast_adds_nothing(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.broadcast ins(%a : tensor<2xf32>) outs(%b : tensor<2xf32>) dimensions = []
  return %r : tensor<2xf32>
}
// after canonicalize:
// | func.func @broadcast_adds_nothing(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
// |   return %arg0 : tensor<2xf32>
// | }
