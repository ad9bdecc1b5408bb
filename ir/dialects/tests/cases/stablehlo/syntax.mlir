func.func @short_forms(%x: tensor<2x3xf32>, %image: tensor<1x8x8x3xf32>, %scalar: tensor<f32>) {
  %cst = stablehlo.constant dense<1.0> : tensor<3x3x3x4xf32>
  %0 = stablehlo.add %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %1 = stablehlo.compare LT, %x, %x, FLOAT : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %2 = stablehlo.select %1, %x, %x : tensor<2x3xi1>, tensor<2x3xf32>
  %3 = stablehlo.slice %2 [0:1, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>
  %4 = stablehlo.dot_general %2, %2, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [DEFAULT, HIGH] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  %5 = stablehlo.convolution(%image, %cst) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1], window = {stride = [2, 1], pad = [[1, 1], [0, 0]], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x4x4x6xf32>
  %6 = stablehlo.reduce_precision %scalar, format = e5m10 : tensor<f32>
  %7 = chlo.erf %6 : tensor<f32> -> tensor<f32>
  return
}

// -----

func.func @regions(%x: tensor<2x3xf32>, %zero: tensor<f32>, %n: tensor<i32>) {
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  reducer(%a: tensor<f32>, %b: tensor<f32>) {
    stablehlo.return %b : tensor<f32>
  }
  %2:2 = stablehlo.while(%count = %n, %sum = %zero) : tensor<i32>, tensor<f32>
  cond {
    %c = stablehlo.constant dense<false> : tensor<i1>
    stablehlo.return %c : tensor<i1>
  } do {
    stablehlo.return %count, %sum : tensor<i32>, tensor<f32>
  }
  return
}

// -----

func.func @other_directives(%x: tensor<2xf32>, %at: tensor<i32>) {
  %0 = stablehlo.complex %x, %x : tensor<2xcomplex<f32>>
  %1 = stablehlo.tuple %x, %0 : tuple<tensor<2xf32>, tensor<2xcomplex<f32>>>
  %2 = stablehlo.get_tuple_element %1[0] : (tuple<tensor<2xf32>, tensor<2xcomplex<f32>>>) -> tensor<2xf32>
  %3 = stablehlo.concatenate %x, %2, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %4:2 = stablehlo.optimization_barrier %2, %3 : tensor<2xf32>, tensor<4xf32>
  %5 = stablehlo.create_token : !stablehlo.token
  %6 = stablehlo.after_all %5, %5 : !stablehlo.token
  %7 = stablehlo.custom_call @kernel(%x) {has_side_effect = false} : (tensor<2xf32>) -> tensor<2xf32>
  %8 = stablehlo.dot %x, %x, precision = [HIGHEST, HIGHEST] : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  %9 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  %10 = stablehlo.dynamic_slice %3, %at, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
  %11 = chlo.constant dense<1> : tensor<2xi32>
  %12:2 = chlo.top_k(%3, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
  %13 = chlo.broadcast_add %x, %8 : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

// JAX differs: it allows no unregistered op.
func.func @dimension_numbers(%x: tensor<2x3xf32>, %at: tensor<5x1xi32>) -> tensor<5x3xf32> {
  %r = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<5x1xi32>) -> tensor<5x3xf32>
  "test.use"() {layouts = #stablehlo.conv<raw input_batch_dimension = 7>} : () -> ()
  return %r : tensor<5x3xf32>
}

// -----

// JAX differs: it wants these types exact, where we ask only that they are compatible.
func.func @types_that_a_short_form_would_lose(%x: tensor<2xf32>, %image: tensor<1x8x3xf32>, %kernel: tensor<3x3x4xf32>) {
  %0 = "stablehlo.tuple"(%x) : (tensor<2xf32>) -> tuple<tensor<?xf32>>
  %1 = "stablehlo.optimization_barrier"(%x) : (tensor<2xf32>) -> tensor<?xf32>
  %2 = "stablehlo.convolution"(%image, %kernel) <{batch_group_count = 1, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1, padding = dense<1> : tensor<1x2xi32>}> : (tensor<1x8x3xf32>, tensor<3x3x4xf32>) -> tensor<1x8x4xf32>
  return
}

// -----

func.func @two_types_in_a_short_form(%x: tensor<f32>) {
  // expected-error @+1 {{custom op 'stablehlo.negate' expected single output}}
  %r = stablehlo.negate %x : (tensor<f32>) -> tensor<f32>, i1
  return
}

// -----

func.func @tuple_of_a_tensor_type(%x: tensor<f32>) {
  // expected-error @+1 {{custom op 'stablehlo.tuple' expected tuple type}}
  %r = stablehlo.tuple %x : tensor<f32>
  return
}

// -----

func.func @float_format_without_a_mantissa(%x: tensor<f32>) {
  // expected-error @+1 {{custom op 'stablehlo.reduce_precision' expected exponent mantissa in format e#m#, saw e5}}
  %r = stablehlo.reduce_precision %x, format = e5 : tensor<f32>
  return
}

// -----

func.func @reduction_that_does_not_commute(%x: tensor<2xf32>, %zero: tensor<f32>) {
  // expected-error @+1 {{expected the inner-op to be a commutative binary-op from the stablehlo dialect}}
  %r = stablehlo.reduce(%x init: %zero) applies stablehlo.subtract across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @repeated_field() {
  // expected-error @+1 {{duplicated `offset_dims` entry}}
  "test.use"() {numbers = #stablehlo.gather<offset_dims = [1], offset_dims = [2]>} : () -> ()
  return
}

// -----

func.func @unknown_field() {
  // expected-error @+1 {{expected one of: `lhs_batching_dimensions`, `rhs_batching_dimensions`, `lhs_contracting_dimensions`, `rhs_contracting_dimensions`}}
  "test.use"() {numbers = #stablehlo.dot<dims = [1]>} : () -> ()
  return
}

// -----

func.func @layout_without_features() {
  // expected-error @+1 {{expected b, f and spatial dimensions from 0, once each}}
  "test.use"() {layouts = #stablehlo.conv<[b, 0]x[0, i, o]->[b, 0, f]>} : () -> ()
  return
}

// -----

func.func @repeated_window_keyword(%x: tensor<f32>) {
  // expected-error @+1 {{custom op 'stablehlo.convolution' Unexpected keyword stride}}
  %r = stablehlo.convolution(%x, %x) dim_numbers = [b, f]x[i, o]->[b, f], window = {stride = [], stride = []} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
