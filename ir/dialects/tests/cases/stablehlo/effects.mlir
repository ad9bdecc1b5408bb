// Calls inline and only effects stay.
func.func private @g(%x: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.custom_call @quiet(%x) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  stablehlo.custom_call @check(%x) : (tensor<f32>) -> ()
  stablehlo.custom_call @print(%x) {has_side_effect = true} : (tensor<f32>) -> ()
  %1 = stablehlo.negate %x : tensor<f32>
  return %1 : tensor<f32>
}
func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @g(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
// after inline:
// | func.func @f(%arg0: tensor<f32>) -> tensor<f32> {
// |   stablehlo.custom_call @check(%arg0) : (tensor<f32>) -> ()
// |   stablehlo.custom_call @print(%arg0) {has_side_effect = true} : (tensor<f32>) -> ()
// |   %0 = stablehlo.negate %arg0 : tensor<f32>
// |   return %0 : tensor<f32>
// | }
