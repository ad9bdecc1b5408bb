func.func @accumulates_in_a_wider_integer(%a: tensor<3x5xi8>, %b: tensor<i8>) {
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<i32>, %p1: tensor<i32>):
    stablehlo.return %p0 : tensor<i32>
  }) : (tensor<3x5xi8>, tensor<i8>) -> tensor<3xi32>
  return
}

// -----

// JAX differs: its verifier crashes.
func.func @nothing_to_reduce() {
  // expected-error @+1 {{requires at least 1 input value}}
  "stablehlo.reduce"() <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : () -> ()
  return
}

// -----

// JAX differs: its verifier crashes.
func.func @no_initial_value(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{expects an initial value for each input}}
  %r = "stablehlo.reduce"(%a) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3x5xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @dimension_past_the_rank(%a: tensor<3x5xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{Out-of-bounds dimension 2, expected to be in range [0, 2)}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3x5xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @dimension_reduced_twice(%a: tensor<3x5xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{Duplicate reduction dimension: 1}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1, 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3x5xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @body_returns_nothing(%a: tensor<3x5xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{The reduction-region expected to return some value(s)}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return
  }) : (tensor<3x5xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @body_returns_two(%a: tensor<3x5xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{Reduction-region here must produce 1 tensors, but produces 2 instead}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0, %p0 : tensor<f32>, tensor<f32>
  }) : (tensor<3x5xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @second_parameter_is_an_integer(%a: tensor<3x5xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{The type of reduction-region's parameter at index 1 is different than the corresponding result type: 'tensor<i32>' vs 'tensor<f32>'}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<i32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3x5xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @body_returns_a_token(%a: tensor<3x5xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{Reduction-region here must produce tensor-typed result(s), but produces '!stablehlo.token' instead}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: !stablehlo.token, %p1: !stablehlo.token):
    stablehlo.return %p0 : !stablehlo.token
  }) : (tensor<3x5xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @initial_value_is_a_vector(%a: tensor<3x5xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{The shape of reduction-region's result type at index 0 differs from the op's corresponding init-value type: 'tensor<f32>' vs 'tensor<3xf32>'}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3x5xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @accumulates_in_a_narrower_integer(%a: tensor<3x5xi32>, %b: tensor<i32>) {
  // expected-error @+1 {{The element-type of reduction-region's result type at index 0 is expected to be promotable from the op's corresponding init-value element-type: 'tensor<i16>' vs 'tensor<i32>'}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<i16>, %p1: tensor<i16>):
    stablehlo.return %p0 : tensor<i16>
  }) : (tensor<3x5xi32>, tensor<i32>) -> tensor<3xi16>
  return
}

// -----

func.func @input_of_another_kind(%a: tensor<3x5xi32>, %b: tensor<f32>) {
  // expected-error @+1 {{The element-type of reduction-region's argument at index 1 is expected to be promotable from 'i32', but got 'f32'}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3x5xi32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @body_takes_matrices(%a: tensor<3x5xf32>, %b: tensor<3x3xf32>) {
  // expected-error @+1 {{The rank of reduction-region's argument at index 1 is expected to be <= 1, got 2}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<3x3xf32>, %p1: tensor<3x3xf32>):
    stablehlo.return %p0 : tensor<3x3xf32>
  }) : (tensor<3x5xf32>, tensor<3x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @body_takes_the_reduced_size(%a: tensor<3x5xf32>, %b: tensor<5xf32>) {
  // expected-error @+1 {{The shape of reduction-region's argument at index 1 is not compatible with that of reduce-op's input-parameter at index 0}}
  %r = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<5xf32>, %p1: tensor<5xf32>):
    stablehlo.return %p0 : tensor<5xf32>
  }) : (tensor<3x5xf32>, tensor<5xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @pools(%a: tensor<9x6xf32>, %b: tensor<f32>) {
  %r = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 3, 2>, window_strides = array<i64: 3, 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<f32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @window_of_lower_rank(%a: tensor<9x6xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{expects window-dimensions size == input rank, but got window-dimensions size: 1 and input: 'tensor<9x6xf32>' with rank = 2.}}
  %r = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 3>, window_strides = array<i64: 3, 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<f32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @too_few_strides(%a: tensor<9x6xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{expects window-strides to have same dimension-size as size of window dimensions (2), but got: 1.}}
  %r = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 3, 2>, window_strides = array<i64: 3>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<f32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @stride_of_zero(%a: tensor<9x6xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{expects window to have positive stride for 1-th window dimension, but got 0.}}
  %r = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 3, 2>, window_strides = array<i64: 3, 0>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<f32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @padding_in_threes(%a: tensor<9x6xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{expects the shape of padding-attribute to be {N, 2}, but got {2, 3}.}}
  %r = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 3, 2>, window_strides = array<i64: 3, 2>, padding = dense<0> : tensor<2x3xi64>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<f32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @unpools(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }, {
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @no_window(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{expects window-dimensions size == operand rank, but got window-dimensions size: 0 and operand-type: 'tensor<6xf32>' with rank = 1.}}
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_strides = array<i64: 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }, {
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @one_source_too_many(%a: tensor<6xf32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{expects source-type to be 'tensor<3xf32>', but got'tensor<4xf32>'}}
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }, {
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>, tensor<4xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @selects_from_one(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{expects the select-region to take 2 parameters, but takes 1}}
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%p0: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }, {
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @selects_from_integers(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{expects the type of select-region's parameter at index 0 to be 'tensor<f32>', but got 'tensor<i32>'}}
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%p0: tensor<i32>, %p1: tensor<i32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }, {
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @selects_twice(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{expects select-region to return single value, but got: 2}}
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    %c1 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0, %c1 : tensor<i1>, tensor<i1>
  }, {
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @selects_with_a_float(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{expects the return-type of select-region to be tensor<i1>, but got: 'tensor<f32>'}}
  %r = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }, {
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>, tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
  return
}
