func.func @factors_a_vector(%a: tensor<3xf32>) {
  // expected-error @+1 {{argument 'a' must have rank >= 2, got shape 3}}
  %r = "stablehlo.cholesky"(%a) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @factors_an_oblong(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{minor dimensions of 'a' must have equal size, got shape 3, 5}}
  %r = "stablehlo.cholesky"(%a) : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @solves(%a: tensor<3x3xf32>, %b: tensor<3x5xf32>) {
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<3x3xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @matrix_is_a_vector(%a: tensor<3xf32>, %b: tensor<3x5xf32>) {
  // expected-error @+1 {{operand 'a' must have rank >= 2, but got 'tensor<3xf32>'}}
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<3xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @matrix_is_oblong(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>) {
  // expected-error @+1 {{two minor dimensions of operand 'a' must be compatible, but got 'tensor<3x5xf32>'}}
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @batch_on_one_side(%a: tensor<2x3x3xf32>, %b: tensor<3x5xf32>) {
  // expected-error @+1 {{operands must have equal rank, but got 'tensor<2x3x3xf32>' and 'tensor<3x5xf32>'}}
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x3x3xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @solves_from_the_wrong_side(%a: tensor<3x3xf32>, %b: tensor<3x5xf32>) {
  // expected-error @+1 {{shared dimension of operands 'a' and 'b' must be compatible, but got 'tensor<3x3xf32>' and 'tensor<3x5xf32>'}}
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<3x3xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @batches_differ(%a: tensor<2x3x3xf32>, %b: tensor<4x3x5xf32>) {
  // expected-error @+1 {{batch dimensions of the operands must be compatible, but got 'tensor<2x3x3xf32>' and 'tensor<4x3x5xf32>'}}
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x3x3xf32>, tensor<4x3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @invalid_transposition(%a: tensor<3x3xf32>, %b: tensor<3x5xf32>) {
  // expected-error @+1 {{Invalid transpose option value for triangular solve}}
  %r = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose TRANSPOSE_INVALID>}> : (tensor<3x3xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @half_a_spectrum(%a: tensor<3x10xf32>) {
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type RFFT>, fft_length = array<i64: 10>}> : (tensor<3x10xf32>) -> tensor<3x6xcomplex<f32>>
  return
}

// -----

func.func @back_from_half_a_spectrum(%a: tensor<3x6xcomplex<f32>>) {
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type IRFFT>, fft_length = array<i64: 3, 11>}> : (tensor<3x6xcomplex<f32>>) -> tensor<3x11xf32>
  return
}

// -----

func.func @real_transform_of_halves(%a: tensor<6xf16>) {
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type RFFT>, fft_length = array<i64: 6>}> : (tensor<6xf16>) -> tensor<4xcomplex<f16>>
  return
}

// -----

func.func @no_lengths(%a: tensor<6xcomplex<f32>>) {
  // expected-error @+1 {{rank must be between 1 and 3, but got 0.}}
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type FFT>, fft_length = array<i64>}> : (tensor<6xcomplex<f32>>) -> tensor<6xcomplex<f32>>
  return
}

// -----

func.func @real_transform_of_complex(%a: tensor<6xcomplex<f32>>) {
  // expected-error @+1 {{RFFT requires f16, bf16, f32 or f64 input type, but is given 'complex<f32>'.}}
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type RFFT>, fft_length = array<i64: 6>}> : (tensor<6xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return
}

// -----

func.func @complex_transform_of_real(%a: tensor<6xf32>) {
  // expected-error @+1 {{FFT/IFFT/IRFFT take a complex tensor as input, but is given 'tensor<6xf32>'}}
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type FFT>, fft_length = array<i64: 6>}> : (tensor<6xf32>) -> tensor<6xcomplex<f32>>
  return
}

// -----

func.func @more_lengths_than_dimensions(%a: tensor<6xcomplex<f32>>) {
  // expected-error @+1 {{operand rank must not be less than fft rank of 2 for operand of type 'tensor<6xcomplex<f32>>'}}
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type FFT>, fft_length = array<i64: 6, 6>}> : (tensor<6xcomplex<f32>>) -> tensor<6xcomplex<f32>>
  return
}

// -----

func.func @length_is_not_the_size(%a: tensor<6xf32>) {
  // expected-error @+1 {{RFFT requires innermost dimensions to be compatible with fft_length. Got: 6 but wanted 8.}}
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type RFFT>, fft_length = array<i64: 8>}> : (tensor<6xf32>) -> tensor<5xcomplex<f32>>
  return
}

// -----

func.func @outer_length_is_not_the_size(%a: tensor<3x6xcomplex<f32>>) {
  // expected-error @+1 {{IRFFT requires non-final dimensions to be compatible with fft_length. Got: 3, 6 but wanted 4, 10, and 3 != 4.}}
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type IRFFT>, fft_length = array<i64: 4, 10>}> : (tensor<3x6xcomplex<f32>>) -> tensor<3x10xf32>
  return
}

// -----

func.func @spectrum_too_long(%a: tensor<7xcomplex<f32>>) {
  // expected-error @+1 {{IRFFT requires innermost dimension to be compatible with fft_length[-1]/2+1. Got: 7 but fft_length is 10.}}
  %r = "stablehlo.fft"(%a) <{fft_type = #stablehlo<fft_type IRFFT>, fft_length = array<i64: 10>}> : (tensor<7xcomplex<f32>>) -> tensor<10xf32>
  return
}

// -----

func.func @gradients(%a: tensor<3x5xf32>, %b: tensor<5xf32>, %c: tensor<5xf32>, %d: tensor<5xf32>, %e: tensor<3x5xf32>) {
  %r:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.5 : f32, feature_index = 1}> : (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<3x5xf32>) -> (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>)
  return
}

// -----

func.func @gradient_of_another_shape(%a: tensor<3x5xf32>, %b: tensor<5xf32>, %c: tensor<5xf32>, %d: tensor<5xf32>, %e: tensor<5x5xf32>) {
  // expected-error @+1 {{expects multi-dimensional operands to have compatible shapes.}}
  %r:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.5 : f32, feature_index = 1}> : (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5x5xf32>) -> (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>)
  return
}

// -----

func.func @short_mean(%a: tensor<3x5xf32>, %b: tensor<5xf32>, %c: tensor<4xf32>, %d: tensor<5xf32>, %e: tensor<3x5xf32>) {
  // expected-error @+1 {{expects single-dimensional operands to have compatible shapes.}}
  %r:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.5 : f32, feature_index = 1}> : (tensor<3x5xf32>, tensor<5xf32>, tensor<4xf32>, tensor<5xf32>, tensor<3x5xf32>) -> (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>)
  return
}

// -----

func.func @features_past_the_rank(%a: tensor<3x5xf32>, %b: tensor<5xf32>, %c: tensor<5xf32>, %d: tensor<5xf32>, %e: tensor<3x5xf32>) {
  // expected-error @+1 {{expects featureIndex to be smaller than the rank of multi-dimensional operands; got featureIndex 2, and rank 2.}}
  %r:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.5 : f32, feature_index = 2}> : (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<3x5xf32>) -> (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>)
  return
}

// -----

func.func @features_along_the_batch(%a: tensor<3x5xf32>, %b: tensor<5xf32>, %c: tensor<5xf32>, %d: tensor<5xf32>, %e: tensor<3x5xf32>) {
  // expected-error @+1 {{expects the size of single-dimensional operands to be compatible with feature count, but the size of single-dimensional operands is 5 and the feature count is 3.}}
  %r:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<3x5xf32>) -> (tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>)
  return
}
