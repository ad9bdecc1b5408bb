func.func @result_of_other_elements(%x: tensor<f32>) {
  // expected-error @+1 {{'stablehlo.negate' op requires compatible types for all operands and results}}
  %r = stablehlo.negate %x : (tensor<f32>) -> tensor<f16>
  return
}

// -----

func.func @root_of_an_integer(%x: tensor<i32>) {
  // expected-error @+1 {{operand #0 must be ranked tensor of float or complex or well-formed per-tensor quantized values, but got 'tensor<i32>'}}
  %r = stablehlo.sqrt %x : tensor<i32>
  return
}

// -----

func.func @comparison_of_two_element_types(%a: tensor<2xf32>, %b: tensor<2xf16>) {
  // expected-error @+1 {{'stablehlo.compare' op requires compatible element type for all operands}}
  %r = stablehlo.compare EQ, %a, %b : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xi1>
  return
}

// -----

func.func @real_part_of_another_width(%x: tensor<2xcomplex<f32>>) {
  // expected-error @+1 {{'stablehlo.real' op inferred type(s) 'tensor<2xf32>' are incompatible with return type(s) of operation 'tensor<2xf64>'}}
  %r = stablehlo.real %x : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
  return
}

// -----

func.func @bitcast_without_the_parts(%x: tensor<2xf32>) {
  // expected-error @+1 {{rank of smaller element type (1) should be 1 more than rank of larger element type (1), but 1 != 1 + 1.}}
  %r = stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<2xi8>
  return
}

// -----

func.func @select_between_two_types(%p: tensor<2xi1>, %a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{requires compatible types for non-predicate operands}}
  %r = stablehlo.select %p, %a, %b : (tensor<2xi1>, tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @predicate_of_another_shape(%p: tensor<3xi1>, %a: tensor<2xf32>) {
  // expected-error @+1 {{requires the same shape for all operands}}
  %r = stablehlo.select %p, %a, %a : tensor<3xi1>, tensor<2xf32>
  return
}

// -----

func.func @bound_of_another_shape(%low: tensor<3xf32>, %x: tensor<2xf32>) {
  // expected-error @+1 {{min shape [3] is not scalar and is not compatible to operand shape [2]}}
  %r = stablehlo.clamp %low, %x, %x : (tensor<3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @bound_of_other_elements(%low: tensor<2xf16>, %x: tensor<2xf32>) {
  // expected-error @+1 {{'stablehlo.clamp' op requires compatible element types for all operands and results}}
  %r = stablehlo.clamp %low, %x, %x : (tensor<2xf16>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @constant_of_another_type() {
  // expected-error @+1 {{'stablehlo.constant' op inferred type(s) 'tensor<2xi32>' are incompatible with return type(s) of operation 'tensor<3xi32>'}}
  %r = "stablehlo.constant"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<3xi32>
  return
}

// -----

func.func @iota_past_the_rank() {
  // expected-error @+1 {{iota dimension cannot go beyond the output rank.}}
  %r = stablehlo.iota dim = 1 : tensor<2xf32>
  return
}

// -----

func.func @counts_in_a_scalar() {
  // expected-error @+1 {{does not support scalars.}}
  %r = "stablehlo.iota"() <{iota_dimension = 0}> : () -> tensor<i32>
  return
}

// -----

func.func @counts_past_the_rank() {
  // expected-error @+1 {{iota dimension cannot go beyond the output rank.}}
  %r = "stablehlo.iota"() <{iota_dimension = 1}> : () -> tensor<3xi32>
  return
}

// -----

func.func @state_grows(%a: tensor<2xui64>) {
  // expected-error @+1 {{output state shape must be compatible with initial state shape. Got: 'tensor<2xui64>' and 'tensor<3xui64>'}}
  %r:2 = "stablehlo.rng_bit_generator"(%a) <{rng_algorithm = #stablehlo<rng_algorithm PHILOX>}> : (tensor<2xui64>) -> (tensor<3xui64>, tensor<5xui32>)
  return
}

// -----

func.func @bits_of_a_complex(%a: tensor<3xcomplex<f32>>) {
  // expected-error @+1 {{cannot convert between real and complex types, but got: 'tensor<3xcomplex<f32>>' and 'tensor<3xi64>'}}
  %r = "stablehlo.bitcast_convert"(%a) : (tensor<3xcomplex<f32>>) -> tensor<3xi64>
  return
}

// -----

func.func @halves_without_a_dimension(%a: tensor<3xf32>) {
  // expected-error @+1 {{rank of smaller element type (1) should be 1 more than rank of larger element type (1), but 1 != 1 + 1.}}
  %r = "stablehlo.bitcast_convert"(%a) : (tensor<3xf32>) -> tensor<3xi16>
  return
}

// -----

func.func @bits_of_fewer_elements(%a: tensor<3xf32>) {
  // expected-error @+1 {{operand and result shapes must match except for the innermost dimension of the shape with the smaller element type. Got: 'tensor<3xf32>' and 'tensor<2xi32>'.}}
  %r = "stablehlo.bitcast_convert"(%a) : (tensor<3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @three_halves(%a: tensor<3xf32>) {
  // expected-error @+1 {{requires compatible bit widths. Got: 'tensor<3xf32>' and 'tensor<3x3xi16>', but 16 * 3 != 32.}}
  %r = "stablehlo.bitcast_convert"(%a) : (tensor<3xf32>) -> tensor<3x3xi16>
  return
}

// -----

func.func @parts_of_another_precision(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<3xcomplex<f32>>' are incompatible with return type(s) of operation 'tensor<3xcomplex<f64>>'}}
  %r = "stablehlo.complex"(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xcomplex<f64>>
  return
}

// -----

func.func @within_a_tolerance(%a: tensor<3xf32>) {
  %r = "stablehlo.sine"(%a) <{result_accuracy = #stablehlo.result_accuracy<atol = 0.25, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @tolerance_that_is_not_used(%a: tensor<3xf32>) {
  // expected-error @+1 {{Invalid tolerances for ResultAccuracyAttr with mode HIGHEST, must be all zero.}}
  %r = "stablehlo.sine"(%a) <{result_accuracy = #stablehlo.result_accuracy<atol = 0.25, ulps = 3, mode = #stablehlo.result_accuracy_mode<HIGHEST>>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}
