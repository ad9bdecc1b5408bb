func.func @cast_to_the_same_type(%t: tensor<4xf32>) -> tensor<4xf32> {
  %same = tensor.cast %t : tensor<4xf32> to tensor<4xf32>
  %r = tensor.bitcast %same : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @cast_to_the_same_type(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// |   return %arg0 : tensor<4xf32>
// | }

// -----

func.func @chain_of_casts(%t: tensor<4x?xf32>) -> tensor<?x8xf32> {
  %vague = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %r = tensor.cast %vague : tensor<?x?xf32> to tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
// after canonicalize:
// | func.func @chain_of_casts(%arg0: tensor<4x?xf32>) -> tensor<?x8xf32> {
// |   %cast = tensor.cast %arg0 : tensor<4x?xf32> to tensor<?x8xf32>
// |   return %cast : tensor<?x8xf32>
// | }

// -----

func.func @middle_cast_checks_a_size(%t: tensor<?x?xf32>) -> tensor<?x8xf32> {
  %checked = tensor.cast %t : tensor<?x?xf32> to tensor<4x?xf32>
  %r = tensor.cast %checked : tensor<4x?xf32> to tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
// unchanged by canonicalize

// -----

func.func @chain_of_bitcasts(%t: tensor<4xf32>) -> tensor<4xui32> {
  %bits = tensor.bitcast %t : tensor<4xf32> to tensor<4xi32>
  %r = tensor.bitcast %bits : tensor<4xi32> to tensor<4xui32>
  return %r : tensor<4xui32>
}
// after canonicalize:
// | func.func @chain_of_bitcasts(%arg0: tensor<4xf32>) -> tensor<4xui32> {
// |   %0 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<4xui32>
// |   return %0 : tensor<4xui32>
// | }

// -----

func.func @destination_is_cast(%t: tensor<4xf32>, %i: index, %x: f32) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = tensor.insert %x into %vague[%i] : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @destination_is_cast(%arg0: tensor<4xf32>, %arg1: index, %arg2: f32) -> tensor<?xf32> {
// |   %inserted = tensor.insert %arg2 into %arg0[%arg1] : tensor<4xf32>
// |   %cast = tensor.cast %inserted : tensor<4xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }
