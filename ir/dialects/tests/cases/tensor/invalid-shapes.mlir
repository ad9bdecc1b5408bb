func.func @cast_to_another_size(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %r = tensor.cast %t : tensor<4x6xf32> to tensor<5x?xf32>
  return
}

// -----

func.func @bitcast_to_another_width(%t: tensor<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %r = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @pad_lacks_an_amount(%t: tensor<4x4xf32>, %x: f32) {
  // expected-error @+1 {{failed to infer expectedType from sourceType}}
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<6x4xf32>
  return
}

// -----

func.func @pad_to_another_size(%t: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{specified type 'tensor<7xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----

func.func @pad_lacks_an_argument(%t: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{expected the block to have 1 arguments}}
  %r = tensor.pad %t low[1] high[1] {
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @pad_from_an_integer(%t: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{expected block argument 1 to be an index}}
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%at: i32):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @pad_yields_another_type(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected yield type to match shape element type}}
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @concat_of_nothing() {
  // expected-error @+1 {{requires at least one input}}
  %r = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @concat_of_another_rank(%t: tensor<4xf32>) {
  // expected-error @+1 {{rank of concatenated inputs must match result rank}}
  %r = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @concat_of_other_elements(%t: tensor<4xf32>) {
  // expected-error @+1 {{inputs and result element type must match}}
  %r = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @concat_past_the_rank(%t: tensor<4xf32>) {
  // expected-error @+1 {{concatenation dim must be less than the tensor rank}}
  %r = tensor.concat dim(1) %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat_of_unequal_rows(%a: tensor<1x2xf32>, %b: tensor<1x3xf32>) {
  // expected-error @+1 {{static concatenation size mismatch along non-concatenated dimension 1}}
  %r = tensor.concat dim(0) %a, %b : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @concat_to_another_size(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{does not match inferred shape}}
  %r = tensor.concat dim(0) %t : (tensor<4x6xf32>) -> tensor<8x6xf32>
  return
}
