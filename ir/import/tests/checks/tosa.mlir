func.func @f(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape {values = dense<[-4, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expect element of 'multiples' to be positive integer or -1.}}
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{expect 'multiples' to have rank 2 but got 1.}}
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expect same input and output tensor rank.}}
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expect input and output to have same element type, got 'f32' and 'i32'}}
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xi32>
  return
}

// -----

func.func @f(%a: tensor<2x3x!quant.uniform<i8:f32, 0.5>>) {
  %b = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expect element of 'multiples' to be positive integer or -1.}}
  %0 = tosa.tile %a, %b : (tensor<2x3x!quant.uniform<i8:f32, 0.5>>, !tosa.shape<2>) -> tensor<?x?x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<2x3x!quant.uniform<i8:f32, 0.5>>) {
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %a, %b : (tensor<2x3x!quant.uniform<i8:f32, 0.5>>, !tosa.shape<2>) -> tensor<2x3x!quant.uniform<i8:f32, 5.0e-1>>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{specified axis is outside the rank of the tensor}}
  %0 = tosa.argmax %a {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected output shape '2', got '3'}}
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @f(%a: tensor<2x?xf32>) {
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<2x?xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) {
  // expected-error @+1 {{expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got 5}}
  %0 = tosa.concat %a, %b {axis = 5 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{expect all operands to have the same rank, but got 2 vs 1 on operands 0 and 1}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{expect all operand shapes to have the same sizes on non-axis dimensions, but got 4 vs 3 at index 1 on operands 0 and 1}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) {
  // expected-error @+1 {{expect output rank to match inputs rank, got 1 vs 2}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) {
  // expected-error @+1 {{requires sum of axis dimensions of input1 equal to output axis dimension, got 4 and 5}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<?x3xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x4x3xf32>, %b: tensor<1x5xi32>) {
  // expected-error @+1 {{requires indices dimension 0 to have size 2, got 1}}
  %0 = tosa.gather %a, %b : (tensor<2x4x3xf32>, tensor<1x5xi32>) -> tensor<2x5x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x4x3xf32>, %b: tensor<2x5xi32>) {
  // expected-error @+1 {{requires output dimension 1 to have size 5, got 4}}
  %0 = tosa.gather %a, %b : (tensor<2x4x3xf32>, tensor<2x5xi32>) -> tensor<2x4x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{a and b operands don't have matching ranks, got 2 and 1}}
  %0 = tosa.mul %a, %b, %c : (tensor<2x3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{a and b operands don't have broadcast-compatible shapes, got 'tensor<2x3xf32>' and 'tensor<2x4xf32>'}}
  %0 = tosa.mul %a, %b, %c : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x1xf32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{result type has different rank than a, got 1 vs 2}}
  %0 = tosa.mul %a, %b, %c : (tensor<2x3xf32>, tensor<2x1xf32>, tensor<1xi8>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<2xi16>, %c: tensor<1xi8>) {
  // expected-error @+1 {{requires the same element type for all operands}}
  %0 = tosa.mul %a, %b, %c : (tensor<2xi8>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>, %c: tensor<1xi8>) {
  // expected-error @+1 {{invalid data type size for operands or result}}
  %0 = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xf16>, %c: tensor<1xi8>) {
  // expected-error @+1 {{requires the same element type for all operands and results}}
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<2xf16>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) {
  %0 = tosa.mul %a, %b, %c : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %c: tensor<1xf32>) {
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expect same input and output tensor rank, but got inputRank: 1, outputRank: 2}}
  %0 = tosa.pad %a, %b, %c : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %c: tensor<1xf32>) {
  %b = tosa.const_shape {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @+1 {{padding tensor must have 1 * 2 = 2 elements, but got 4}}
  %0 = tosa.pad %a, %b, %c : (tensor<2xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %c: tensor<1xf32>) {
  %b = tosa.const_shape {values = dense<[-1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %b, %c : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{reduce axis must not be negative}}
  %0 = tosa.reduce_sum %a {axis = -1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expect input tensor rank (2) to be larger than reduce axis (2)}}
  %0 = tosa.reduce_sum %a {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expect output tensor rank to be equal to input tensor rank}}
  %0 = tosa.reduce_max %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expect reduced dimension size to be 1, got 3}}
  %0 = tosa.reduce_min %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<2x1xf32>' are incompatible with return type(s) of operation 'tensor<4x1xf32>'}}
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @f(%a: tensor<?x3xf32>) {
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expected at most one target dimension to be -1}}
  %0 = tosa.reshape %a, %b : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{new shape does not match result rank}}
  %0 = tosa.reshape %a, %b : (tensor<6xf32>, !tosa.shape<2>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{new shape is inconsistent with result shape}}
  %0 = tosa.reshape %a, %b : (tensor<6xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[-2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{new shape has invalid tensor dimension size -2}}
  %0 = tosa.reshape %a, %b : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[2, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot reshape 6 elements into 8}}
  %0 = tosa.reshape %a, %b : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %b : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected non-negative reverse axis}}
  %0 = tosa.reverse %a {axis = -1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expect input tensor rank (1) to be larger than reverse axis (1)}}
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>) {
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{expect input1 and output to have the same ranks, got 2 and 1}}
  %0 = tosa.slice %a, %b, %c : (tensor<4x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>) {
  %b = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{length of start is not equal to rank of input shape}}
  %0 = tosa.slice %a, %b, %c : (tensor<4x4xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected perms attribute to have size 2 (input rank) but got size 3}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0, 2>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected input tensor rank to equal result tensor rank}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected valid permutation indices}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 1>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected input1 and output to have same numbers of elements, got 6 and 9}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected output tensor dim 0 to match input dim 1 with value of 3}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<?x3xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<?x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{expect input and output to have same element type, got 'i32' and 'f32'}}
  %0 = tosa.select %a, %b, %c : (tensor<2xi1>, tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{min/max attributes types are incompatible with input/output element types.}}
  %0 = tosa.clamp %a {min_val = 0 : i32, max_val = 6 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected min_val <= max_val, got min_val=6.000000e+00 : f32, max_val=0.000000e+00 : f32}}
  %0 = tosa.clamp %a {min_val = 6.0 : f32, max_val = 0.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xui8>) {
  %0 = tosa.clamp %a {min_val = 1 : ui8, max_val = 200 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return
}

// -----

func.func @f(%a: tensor<1x2x3xf32>, %b: tensor<1x3x4xf32>, %c: tensor<1xf16>, %d: tensor<1xf32>) {
  // expected-error @+1 {{expect input a and a_zp have the same element type, got 'f32' and 'f16'}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x2x3xf32>, tensor<1x3x4xf32>, tensor<1xf16>, tensor<1xf32>) -> tensor<1x2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x3xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x3xf32>) {
  // expected-error @+1 {{expect all stride values to be >= 1, got 0, 2}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 0, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x3xf32>) {
  // expected-error @+1 {{expected top/bottom padding to be less than the height of the kernel, got pad_top=2, pad_bottom=0, kernel_y=2}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 2, 0, 0, 0>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x3xf32>) {
  // expected-error @+1 {{expected input_height + pad_top + pad_bottom - kernel_y to be wholly divisible by stride_y, got (4 + 0 + 0 - 3) / 2}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x3xf32>) {
  // expected-error @+1 {{calculated output width did not match expected: calculated=2, expected=3}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x3x3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x3xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) {
  // expected-error @+1 {{accumulator type for integer tensor is not i32}}
  %0 = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<1x4x4x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x3xi8>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x3xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) {
  // expected-error @+1 {{accumulator type for f32 tensor is not f32}}
  %0 = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, acc_type = f16} : (tensor<1x4x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 2, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<3x2x2x4xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<3x2x2x4xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x5x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{calculated output height did not match expected: calculated=4, expected=6}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{expected input_height - 1 + pad_top + pad_bottom - (kernel_height - 1) * dilation_y to be wholly divisible by stride_y, got (6 - 1 + 0 + 0 - (3 - 1) * 1) / 2}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xf32>, %c: tensor<4xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{bias channels expected to be equal to output channels (8) or 1, got 4}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xf32>, %c: tensor<8xf16>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{expect both bias and result to have same element type, got 'f16' and 'f32'}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xf32>, tensor<8xf16>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xi8>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{expect both input and weight to be float or not together, got 'f32' and 'i8'}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xi8>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x2xf32>, %b: tensor<8x3x3x2xf32>, %c: tensor<8xf32>, %d: tensor<1xi8>, %e: tensor<1xf32>) {
  // expected-error @+1 {{expect both input and its zero point are the same element type, got 'f32' and 'i8'}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x6x6x2xf32>, tensor<8x3x3x2xf32>, tensor<8xf32>, tensor<1xi8>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x6x6x2xf32>, %b: tensor<8x3x3x3x2xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error @+1 {{expected input_depth - 1 + pad_front + pad_back - (kernel_depth - 1) * dilation_d to be wholly divisible by stride_d, got (6 - 1 + 0 + 0 - (3 - 1) * 1) / 2}}
  %0 = tosa.conv3d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 2, 1, 1>, dilation = array<i64: 1, 1, 1>, acc_type = f32} : (tensor<1x6x6x6x2xf32>, tensor<8x3x3x3x2xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4x4x8xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xf32>, %e: tensor<1xi8>) {
  // expected-error @+1 {{expect input to have integer element type, got 'f32'}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<1xi16>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @+1 {{expect i32 element type for multiplier for scale32=true, got 'i16'}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%c: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>, %i: tensor<2xi32>) {
  %0 = "tosa.cond_if"(%c, %a) ({
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }, {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%c: tensor<2xi1>, %a: tensor<2xf32>, %b: tensor<3xf32>, %i: tensor<2xi32>) {
  // expected-error @+1 {{'condition' must be a size 1 tensor, got 'tensor<2xi1>'}}
  %0 = "tosa.cond_if"(%c, %a) ({
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }, {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }) : (tensor<2xi1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%c: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>, %i: tensor<2xi32>) {
  // expected-error @+1 {{require same shapes for 'then_graph' results ('tensor<3xf32>') and 'output_list' ('tensor<2xf32>')}}
  %0 = "tosa.cond_if"(%c, %a) ({
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %b : tensor<3xf32>
  }, {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%c: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>, %i: tensor<2xi32>) {
  // expected-error @+1 {{require same element type for 'then_graph' results ('i32') and 'output_list' ('f32')}}
  %0 = "tosa.cond_if"(%c, %a) ({
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %i : tensor<2xi32>
  }, {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%c: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>, %i: tensor<2xi32>) {
  // expected-error @+1 {{require same number of values in 'then_graph' results (2) and 'output_list' (1)}}
  %0 = "tosa.cond_if"(%c, %a) ({
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x, %x : tensor<2xf32>, tensor<2xf32>
  }, {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<i32>, %c: tensor<i1>, %many: tensor<2xi1>) {
  %0 = tosa.while_loop (%x = %a) : (tensor<i32>) -> tensor<i32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%y: tensor<i32>):
    tosa.yield %y : tensor<i32>
  }
  return
}

// -----

func.func @f(%a: tensor<i32>, %c: tensor<i1>, %many: tensor<2xi1>) {
  // expected-error @+1 {{require 'cond_graph' only have one result}}
  %0 = tosa.while_loop (%x = %a) : (tensor<i32>) -> tensor<i32> {
    tosa.yield %c, %c : tensor<i1>, tensor<i1>
  } do {
  ^bb0(%y: tensor<i32>):
    tosa.yield %y : tensor<i32>
  }
  return
}

// -----

func.func @f(%a: tensor<i32>, %c: tensor<i1>, %many: tensor<2xi1>) {
  // expected-error @+1 {{'cond_graph' result must be a size 1 tensor, got 'tensor<2xi1>'}}
  %0 = tosa.while_loop (%x = %a) : (tensor<i32>) -> tensor<i32> {
    tosa.yield %many : tensor<2xi1>
  } do {
  ^bb0(%y: tensor<i32>):
    tosa.yield %y : tensor<i32>
  }
  return
}

// -----

func.func @f(%a: tensor<i32>, %c: tensor<i1>, %many: tensor<2xi1>) {
  // expected-error @+1 {{'cond_graph' result must be a boolean tensor, got 'tensor<i32>'}}
  %0 = tosa.while_loop (%x = %a) : (tensor<i32>) -> tensor<i32> {
    tosa.yield %x : tensor<i32>
  } do {
  ^bb0(%y: tensor<i32>):
    tosa.yield %y : tensor<i32>
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expect elements in attribute values with rank 1}}
  %0 = tosa.const_shape {values = dense<[[1, 2]]> : tensor<1x2xindex>} : () -> !tosa.shape<2>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expect number of elements in attribute values (2) to be equal to the rank (3) for the result shape type}}
  %0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<3>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'missing' has not been declared by 'tosa.variable'}}
  %0 = tosa.variable_read @missing : tensor<2xf32>
  return
}

// -----

tosa.variable @state : tensor<2xf32>
func.func @f() {
  %0 = tosa.variable_read @state : tensor<2xf32>
  return
}

// -----

func.func @f() {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{operands don't have matching ranks}}
  %0 = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

// -----

func.func @f() {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{result shape has different rank than operands}}
  %0 = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<1>
  return
}
