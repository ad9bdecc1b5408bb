func.func private @halve(tensor<3xf32>) -> tensor<3xf32>
func.func @calls_its_decomposition(%a: tensor<3xf32>) {
  %r = "stablehlo.composite"(%a) <{name = "my.halve", decomposition = @halve}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func private @halve(tensor<3xf32>) -> tensor<3xf32>
func.func @name_without_a_namespace(%a: tensor<3xf32>) {
  // expected-error @+1 {{name must be a valid namespaced op name, such as "my_namespace.my_op"}}
  %r = "stablehlo.composite"(%a) <{name = "halve", decomposition = @halve}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func private @halve(tensor<3xf32>) -> tensor<3xf32>
func.func @one_operand_too_many(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{has 2 operand(s), but decomposition has 1}}
  %r = "stablehlo.composite"(%a, %b) <{name = "my.halve", decomposition = @halve}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func private @halve(tensor<3xf32>) -> tensor<3xf32>
func.func @operand_of_another_type(%a: tensor<3xi32>) {
  // expected-error @+1 {{operand at index 0 has type 'tensor<3xi32>', but decomposition has type 'tensor<3xf32>'}}
  %r = "stablehlo.composite"(%a) <{name = "my.halve", decomposition = @halve}> : (tensor<3xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @works_in_place(%a: tensor<3x5xf32>) {
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", operand_layouts = [dense<[1, 0]> : tensor<2xindex>], result_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @typed_config_is_a_string(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{backend_config for api_version API_VERSION_TYPED_FFI must be a dictionary attribute.}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", api_version = 4 : i32, backend_config = "fast"}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @layouts_of_operands_only(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{Layout attributes should be specified for either both operands and results or none.}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", operand_layouts = [dense<[1, 0]> : tensor<2xindex>]}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @layout_missing(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{Number of operands must match the number of operand layouts, 1 != 0}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", operand_layouts = [], result_layouts = [dense<[1, 0]> : tensor<2xindex>]}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @layout_of_a_tuple(%a: tuple<tensor<f32>>) {
  // expected-error @+1 {{Tuple types are not fully supported with layout constraints yet}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", operand_layouts = [dense<[0]> : tensor<1xindex>], result_layouts = [dense<[1, 0]> : tensor<2xindex>]}> : (tuple<tensor<f32>>) -> tensor<3x5xf32>
  return
}

// -----

func.func @layout_of_a_token(%a: !stablehlo.token) {
  // expected-error @+1 {{Only tensor types can have non-empty layout: operand #0 of type '!stablehlo.token' has layout dense<0> : tensor<1xindex>}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", operand_layouts = [dense<[0]> : tensor<1xindex>], result_layouts = [dense<[1, 0]> : tensor<2xindex>]}> : (!stablehlo.token) -> tensor<3x5xf32>
  return
}

// -----

func.func @layout_repeats_a_dimension(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{incorrect layout dense<1> : tensor<2xindex> for type 'tensor<3x5xf32>', layout must be a permutation of [0, 2)}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", operand_layouts = [dense<[1, 1]> : tensor<2xindex>], result_layouts = [dense<[1, 0]> : tensor<2xindex>]}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @alias_of_no_operand(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{expects operandIndex in the output_operand_alias attribute to be in range [0, 1); got: 1.}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>]}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @alias_of_a_member_of_a_tensor(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{output_tuple_indices in the output_operand_alias attribute out of bounds}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>]}> : (tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @alias_of_another_shape(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{shapes mismatch in the output_operand_alias attribute: operand part has type 'tensor<3x5xf32>' and output part has type 'tensor<5x3xf32>'}}
  %r = "stablehlo.custom_call"(%a) <{call_target_name = "kernel", output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}> : (tensor<3x5xf32>) -> tensor<5x3xf32>
  return
}
