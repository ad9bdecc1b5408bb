func.func @elementwise(%x: tensor<2xf32>, %n: tensor<2xi32>) {
  %0 = chlo.erf %x : tensor<2xf32> -> tensor<2xf32>
  %1 = chlo.is_inf %x : tensor<2xf32> -> tensor<2xi1>
  %2 = chlo.zeta %x, %0 : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  %3 = chlo.mulhi %n, %n : tensor<2xi32>, tensor<2xi32> -> tensor<2xi32>
  return
}

// -----

func.func @broadcasts(%x: tensor<2xf32>, %y: tensor<f32>) {
  %0 = chlo.broadcast_add %x, %y : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = chlo.broadcast_compare %x, %y {comparison_direction = #chlo<comparison_direction LT>} : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
  %2 = chlo.broadcast_select %1, %x, %y : (tensor<2xi1>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @others(%x: tensor<4xf32>) {
  %0 = chlo.constant dense<1> : tensor<2xi32>
  %1:2 = chlo.top_k(%x, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return
}
