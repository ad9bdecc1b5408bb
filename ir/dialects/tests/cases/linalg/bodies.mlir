func.func @implied_casts(%bytes: tensor<4x4xi8>, %halves: tensor<4x4xf16>, %matrix: tensor<4x4xf32>, %words: tensor<4x4xi32>, %flags: tensor<4x4xi1>, %complex: tensor<4x4xcomplex<f32>>, %wide: tensor<4x4xcomplex<f64>>, %k: i32) {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes, %halves : tensor<4x4xi8>, tensor<4x4xf16>) outs(%matrix : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.quantized_matmul ins(%bytes, %bytes, %k, %k : tensor<4x4xi8>, tensor<4x4xi8>, i32, i32) outs(%words : tensor<4x4xi32>) -> tensor<4x4xi32>
  %2 = linalg.matmul ins(%flags, %flags : tensor<4x4xi1>, tensor<4x4xi1>) outs(%flags : tensor<4x4xi1>) -> tensor<4x4xi1>
  %3 = linalg.copy ins(%matrix : tensor<4x4xf32>) outs(%bytes : tensor<4x4xi8>) -> tensor<4x4xi8>
  %4 = linalg.copy ins(%complex : tensor<4x4xcomplex<f32>>) outs(%wide : tensor<4x4xcomplex<f64>>) -> tensor<4x4xcomplex<f64>>
  %5 = linalg.select ins(%flags, %matrix, %matrix : tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) outs(%matrix : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @constant_leaves_a_hidden_body(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.reciprocal ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @constant_leaves_a_hidden_body(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// |   %cst = arith.constant 1.000000e+00 : f32
// |   %0 = linalg.reciprocal ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
// |   return %0 : tensor<4xf32>
// | }

// -----

func.func @body_that_is_implied_is_left_out(%t: tensor<4xf32>) {
  %r = "linalg.add"(%t, %t, %t) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// LLVM differs: it prints the custom form, which adds
func.func @another_op_in_the_body(%t: tensor<4xf32>) {
  %r = "linalg.add"(%t, %t, %t) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    %difference = arith.subf %a, %b : f32
    linalg.yield %difference : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// LLVM differs: it prints the custom form, which loses the flag
func.func @a_flag_in_the_body(%t: tensor<4xf32>) {
  %r = "linalg.add"(%t, %t, %t) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    %sum = arith.addf %a, %b fastmath<nnan> : f32
    linalg.yield %sum : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// LLVM differs: it goes by the name, and not by the body that is lowered
func.func @fill_that_keeps_its_destination(%t: tensor<4xf32>, %i: index, %x: f32) -> f32 {
  %kept = "linalg.fill"(%x, %t) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %out : f32
  }) : (f32, tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.extract %kept[%i] : tensor<4xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

// LLVM differs: it goes by the name, and not by the body that is lowered
func.func @transpose_that_negates(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = "linalg.transpose"(%t, %t) <{permutation = array<i64: 0>}> ({
  ^bb0(%in: f32, %out: f32):
    %negated = arith.negf %in : f32
    linalg.yield %negated : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// unchanged by canonicalize
