func.func @filter_is_too_tall(%filter: tensor<2x4x3x5xf32>, %tiles: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x4x3x5xf32>) outs(%tiles : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @filter_is_too_wide(%filter: tensor<2x3x4x5xf32>, %tiles: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{expect filter width either equals to r or 1}}
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x3x4x5xf32>) outs(%tiles : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @filter_of_one_element(%filter: tensor<2x1x1x5xf32>, %tiles: tensor<1x1x5x2xf32>) {
  // expected-error @+1 {{expect either filter height or width equals to r}}
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x1x1x5xf32>) outs(%tiles : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @too_many_tiles(%image: tensor<2x6x6x5xf32>, %tiled: tensor<6x6x2x1x2x5xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %r = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<2x6x6x5xf32>) outs(%tiled : tensor<6x6x2x1x2x5xf32>) -> tensor<6x6x2x1x2x5xf32>
  return
}

// -----

func.func @tiles_are_too_short(%tiled: tensor<5x6x1x1x2x5xf32>, %result: tensor<2x4x4x5xf32>) {
  // expected-error @+1 {{expect input height equals to input tile size}}
  %r = linalg.winograd_output_transform fmr(F_4_3) ins(%tiled : tensor<5x6x1x1x2x5xf32>) outs(%result : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return
}

// -----

func.func @tiles_are_too_narrow(%tiled: tensor<6x5x1x1x2x5xf32>, %result: tensor<2x4x4x5xf32>) {
  // expected-error @+1 {{expect input width equals to input tile size}}
  %r = linalg.winograd_output_transform fmr(F_4_3) ins(%tiled : tensor<6x5x1x1x2x5xf32>) outs(%result : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return
}
