func.func @rank_and_static_size(%t: tensor<4x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %rank = tensor.rank %t : tensor<4x?xf32>
  %rows = tensor.dim %t, %c0 : tensor<4x?xf32>
  return %rank, %rows : index, index
}
// after canonicalize:
// | func.func @rank_and_static_size(%arg0: tensor<4x?xf32>) -> (index, index) {
// |   %c2 = arith.constant 2 : index
// |   %c4 = arith.constant 4 : index
// |   return %c2, %c4 : index, index
// | }

// -----

func.func @size_of_what_is_generated(%n: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %t = tensor.generate %n {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %r = tensor.dim %t, %c0 : tensor<?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_what_is_generated(%arg0: index, %arg1: f32) -> index {
// |   return %arg0 : index
// | }

// -----

func.func @size_of_a_slice(%t: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %part = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.dim %part, %c0 : tensor<?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_a_slice(%arg0: tensor<?xf32>, %arg1: index) -> index {
// |   return %arg1 : index
// | }

// -----

func.func @size_of_a_cast(%t: tensor<4x?xf32>, %i: index) -> index {
  %unranked = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %r = tensor.dim %unranked, %i : tensor<*xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_a_cast(%arg0: tensor<4x?xf32>, %arg1: index) -> index {
// |   %dim = tensor.dim %arg0, %arg1 : tensor<4x?xf32>
// |   return %dim : index
// | }

// -----

func.func @size_of_a_destination(%t: tensor<?xf32>, %i: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
  %r = tensor.dim %new, %c0 : tensor<?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_a_destination(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32) -> index {
// |   %c0 = arith.constant 0 : index
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   return %dim : index
// | }

// -----

func.func @size_of_a_reshape(%t: tensor<?xf32>, %shape: tensor<2xi32>) -> index {
  %c1 = arith.constant 1 : index
  %matrix = tensor.reshape %t(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r = tensor.dim %matrix, %c1 : tensor<?x?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_a_reshape(%arg0: tensor<?xf32>, %arg1: tensor<2xi32>) -> index {
// |   %c1 = arith.constant 1 : index
// |   %extracted = tensor.extract %arg1[%c1] : tensor<2xi32>
// |   %0 = arith.index_cast %extracted : i32 to index
// |   return %0 : index
// | }

// -----

func.func @size_of_an_empty_tensor(%n: index, %m: index) -> index {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%n, %m) : tensor<?x4x?xf32>
  %r = tensor.dim %t, %c2 : tensor<?x4x?xf32>
  return %r : index
}
// after canonicalize:
// | func.func @size_of_an_empty_tensor(%arg0: index, %arg1: index) -> index {
// |   return %arg1 : index
// | }

// -----

func.func @constant_size_moves_into_the_type() -> (tensor<?xf32>, index) {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %t = tensor.empty(%c4) : tensor<?xf32>
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  return %t, %size : tensor<?xf32>, index
}
// after canonicalize:
// | func.func @constant_size_moves_into_the_type() -> (tensor<?xf32>, index) {
// |   %c4 = arith.constant 4 : index
// |   %0 = tensor.empty() : tensor<4xf32>
// |   %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// |   return %cast, %c4 : tensor<?xf32>, index
// | }

// -----

func.func @negative_size_stays_an_operand() -> tensor<?xf32> {
  %c_1 = arith.constant -1 : index
  %r = tensor.empty(%c_1) : tensor<?xf32>
  return %r : tensor<?xf32>
}
// unchanged by canonicalize

// -----

func.func @constant_extent_moves_into_the_type() -> tensor<?xindex> {
  %c4 = arith.constant 4 : index
  %r = tensor.generate %c4 {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<?xindex>
  return %r : tensor<?xindex>
}
// after canonicalize:
// | func.func @constant_extent_moves_into_the_type() -> tensor<?xindex> {
// |   %generated = tensor.generate  {
// |   ^bb0(%arg0: index):
// |     tensor.yield %arg0 : index
// |   } : tensor<4xindex>
// |   %cast = tensor.cast %generated : tensor<4xindex> to tensor<?xindex>
// |   return %cast : tensor<?xindex>
// | }

// -----

func.func @cast_says_the_size(%n: index, %m: index) -> tensor<4x?xf32> {
  %t = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = tensor.cast %t : tensor<?x?xf32> to tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}
// after canonicalize:
// | func.func @cast_says_the_size(%arg0: index, %arg1: index) -> tensor<4x?xf32> {
// |   %0 = tensor.empty(%arg1) : tensor<4x?xf32>
// |   return %0 : tensor<4x?xf32>
// | }

// -----

func.func @concat_of_one(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @concat_of_one(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// |   return %arg0 : tensor<4xf32>
// | }

// -----

func.func @concat_of_one_forgets_a_size(%t: tensor<4xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @concat_of_one_forgets_a_size(%arg0: tensor<4xf32>) -> tensor<?xf32> {
// |   %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @concat_shares_sizes(%a: tensor<2x?xf32>, %b: tensor<3x4xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after canonicalize:
// | func.func @concat_shares_sizes(%arg0: tensor<2x?xf32>, %arg1: tensor<3x4xf32>) -> tensor<?x?xf32> {
// |   %cast = tensor.cast %arg0 : tensor<2x?xf32> to tensor<2x4xf32>
// |   %concat = tensor.concat dim(0) %cast, %arg1 : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
// |   %cast_0 = tensor.cast %concat : tensor<5x4xf32> to tensor<?x?xf32>
// |   return %cast_0 : tensor<?x?xf32>
// | }
