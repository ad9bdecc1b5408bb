func.func @traits_are_no_dictionary(%t: tensor<4xf32>) {
  // expected-error @+1 {{invalid kind of attribute specified}}
  %r = linalg.generic [1] outs(%t : tensor<4xf32>) {
  } -> tensor<4xf32>
  return
}

// -----

func.func @no_iterator_types(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected "iterator_types" array attribute}}
  %r = linalg.generic {indexing_maps = []} outs(%t : tensor<4xf32>) {
  } -> tensor<4xf32>
  return
}

// -----

func.func @unknown_iterator_type(%t: tensor<4xf32>) {
  // expected-error @+1 {{unexpected iterator_type (window)}}
  %r = linalg.generic {indexing_maps = [], iterator_types = ["window"]} outs(%t : tensor<4xf32>) {
  } -> tensor<4xf32>
  return
}

// -----

func.func @maps_are_no_list(%t: tensor<4x4xf32>) {
  // expected-error @+1 {{invalid kind of attribute specified}}
  %r = linalg.matmul indexing_maps = 1 ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @map_is_a_number(%t: tensor<4x4xf32>) {
  // expected-error @+1 {{element of indexing_maps array is not an affine_map}}
  %r = linalg.matmul indexing_maps = [1] ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @contraction_without_maps(%t: tensor<4x4xf32>) {
  // expected-error @+1 {{expected 'indexing_maps' attribute}}
  %r = linalg.contract ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @kind_is_a_number(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected ElementwiseKind attribute}}
  %r = linalg.elementwise kind=1 ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// LLVM differs: it blames the next line
func.func @elementwise_into_a_scalar(%x: f32) {
  // expected-error @+1 {{return type needs to be shaped type}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%x : f32) outs(%x : f32)
  return
}

// -----

func.func @operand_is_missing(%t: tensor<4xf32>) {
  // expected-error @+1 {{region expects 3 args, got 2}}
  %r = linalg.add ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32> loc(unknown)
  return
}

// -----

func.func @unknown_op_in_a_short_form(%t: tensor<4xf32>) {
  // expected-error @+1 {{'arith.negg'}}
  %r = linalg.map { arith.negg } ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @exponential_of_integers(%t: tensor<4xi8>) {
  // expected-error @+1 {{unsupported non numeric type}}
  %r = linalg.exp ins(%t : tensor<4xi8>) outs(%t : tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----

func.func @sum_of_a_float_and_an_integer(%t: tensor<4xf32>, %bytes: tensor<4xi8>) {
  // expected-error @+1 {{expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i8'}}
  %r = linalg.add ins(%t, %bytes : tensor<4xf32>, tensor<4xi8>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @difference_of_bools(%t: tensor<4xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  %r = linalg.sub ins(%t, %t : tensor<4xi1>, tensor<4xi1>) outs(%t : tensor<4xi1>) -> tensor<4xi1>
  return
}

// -----

func.func @quotient_of_bools(%t: tensor<4xi1>) {
  // expected-error @+1 {{unsupported operation: div with bools}}
  %r = linalg.div ins(%t, %t : tensor<4xi1>, tensor<4xi1>) outs(%t : tensor<4xi1>) -> tensor<4xi1>
  return
}

// -----

func.func @unsigned_quotient_of_floats(%t: tensor<4xf32>) {
  // expected-error @+1 {{unsupported operation: unsigned div not on uint}}
  %r = linalg.div_unsigned ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @unsigned_maximum_of_floats(%t: tensor<1x1x1xf32>, %window: tensor<1xf32>) {
  // expected-error @+1 {{unsupported operation: unsigned max not on uint}}
  %r = linalg.pooling_nwc_max_unsigned ins(%t, %window : tensor<1x1x1xf32>, tensor<1xf32>) outs(%t : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return
}

// -----

func.func @unsigned_minimum_of_floats(%t: tensor<1x1x1xf32>, %window: tensor<1xf32>) {
  // expected-error @+1 {{unsupported operation: unsigned min not on uint}}
  %r = linalg.pooling_nwc_min_unsigned ins(%t, %window : tensor<1x1x1xf32>, tensor<1xf32>) outs(%t : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return
}

// -----

// LLVM differs: it only asserts this
func.func @maximum_of_complex_numbers(%t: memref<4xcomplex<f32>>) {
  // expected-error @+1 {{unsupported operation: max of complex numbers}}
  linalg.max ins(%t, %t : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%t : memref<4xcomplex<f32>>)
  return
}

// -----

// LLVM differs: it only asserts this
func.func @minimum_of_complex_numbers(%t: memref<4xcomplex<f32>>) {
  // expected-error @+1 {{unsupported operation: min of complex numbers}}
  linalg.min ins(%t, %t : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%t : memref<4xcomplex<f32>>)
  return
}

// -----

// LLVM differs: it only asserts this
func.func @power_of_integers(%t: tensor<4xi8>) {
  // expected-error @+1 {{unsupported operation: powf not on floats}}
  %r = linalg.powf ins(%t, %t : tensor<4xi8>, tensor<4xi8>) outs(%t : tensor<4xi8>) -> tensor<4xi8>
  return
}
