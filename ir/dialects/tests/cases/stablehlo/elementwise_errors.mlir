func.func @result_of_other_elements(%x: tensor<f32>) {
  // expected-error @+1 {{'stablehlo.negate' op requires compatible types for all operands and results}}
  %r = stablehlo.negate %x : (tensor<f32>) -> tensor<f16>
  return
}

// -----

func.func @root_of_an_integer(%x: tensor<i32>) {
  // expected-error @+1 {{'stablehlo.sqrt' op operand #0 must be ranked tensor of float or complex values, but got 'tensor<i32>'}}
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
  // expected-error @+1 {{'stablehlo.bitcast_convert' op inferred type(s) 'tensor<2x4xi8>' are incompatible with return type(s) of operation 'tensor<2xi8>'}}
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
  // expected-error @+1 {{min 'tensor<3xf32>' is not scalar and is not compatible to operand 'tensor<2xf32>'}}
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
  // expected-error @+1 {{iota_dimension value: 1 is out of range: [0, 1)}}
  %r = stablehlo.iota dim = 1 : tensor<2xf32>
  return
}
