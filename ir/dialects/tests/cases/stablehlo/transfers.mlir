func.func @sends_to_the_host(%a: tensor<3xf32>, %b: !stablehlo.token) {
  %r = "stablehlo.send"(%a, %b) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<3xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @host_channel_between_devices(%a: tensor<3xf32>, %b: !stablehlo.token) {
  // expected-error @+1 {{channel_type should be DEVICE_TO_DEVICE when is_host_transfer is false}}
  %r = "stablehlo.send"(%a, %b) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>}> : (tensor<3xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @receives_nothing(%a: !stablehlo.token) {
  // expected-error @+1 {{result is expected to be at least of size 1, but got 0}}
  "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> ()
  return
}

// -----

func.func @receives_a_token(%a: !stablehlo.token) {
  // expected-error @+1 {{everything but the last element of result types is expected to be of tensor type, but got '!stablehlo.token'}}
  %r:2 = "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> (!stablehlo.token, !stablehlo.token)
  return
}

// -----

func.func @no_token_after(%a: !stablehlo.token) {
  // expected-error @+1 {{last element of result types is expected to be of token type, but got 'tensor<3xf32>'}}
  %r = "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> tensor<3xf32>
  return
}

// -----

func.func @reads_with_a_layout(%a: !stablehlo.token) {
  %r:2 = "stablehlo.infeed"(%a) <{layout = [[0]]}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
  return
}

// -----

func.func @layout_missing(%a: !stablehlo.token) {
  // expected-error @+1 {{layout-attribute size must be 1 (which is the number of op-results - 1 (for token result)), but got 0}}
  %r:2 = "stablehlo.infeed"(%a) <{layout = []}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
  return
}

// -----

func.func @flat_layout(%a: !stablehlo.token) {
  // expected-error @+1 {{layout-attribute expected to have elements of type array, but got 0 : i64}}
  %r:2 = "stablehlo.infeed"(%a) <{layout = [0]}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
  return
}

// -----

func.func @layout_of_strings(%a: !stablehlo.token) {
  // expected-error @+1 {{layout-attribute's leaf elements are expected to be of type integer, but got "rows"}}
  %r:2 = "stablehlo.infeed"(%a) <{layout = [["rows"]]}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
  return
}

// -----

func.func @slices_in_the_background(%a: tensor<6xf32>) {
  %r = "stablehlo.async_start"(%a) ({
  ^bb0(%whole: tensor<6xf32>):
    %part = stablehlo.slice %whole [0:2] : (tensor<6xf32>) -> tensor<2xf32>
    stablehlo.return %part : tensor<2xf32>
  }) : (tensor<6xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @operand_without_a_parameter(%a: tensor<6xf32>, %b: tensor<6xf32>) {
  // expected-error @+1 {{number of operands (2) must match number of region arguments (1)}}
  %r = "stablehlo.async_start"(%a, %b) ({
  ^bb0(%whole: tensor<6xf32>):
    %part = stablehlo.slice %whole [0:2] : (tensor<6xf32>) -> tensor<2xf32>
    stablehlo.return %part : tensor<2xf32>
  }) : (tensor<6xf32>, tensor<6xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @parameter_of_another_type(%a: tensor<7xf32>) {
  // expected-error @+1 {{operand type 'tensor<7xf32>' at index 0 must match region argument type 'tensor<6xf32>'}}
  %r = "stablehlo.async_start"(%a) ({
  ^bb0(%whole: tensor<6xf32>):
    %part = stablehlo.slice %whole [0:2] : (tensor<6xf32>) -> tensor<2xf32>
    stablehlo.return %part : tensor<2xf32>
  }) : (tensor<7xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @nothing_to_start(%a: tensor<6xf32>) {
  // expected-error @+1 {{region must contain exactly one operation and a return}}
  %r = "stablehlo.async_start"(%a) ({
  ^bb0(%p0: tensor<6xf32>):
    stablehlo.return %p0 : tensor<6xf32>
  }) : (tensor<6xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @promises_another_type(%a: tensor<6xf32>) {
  // expected-error @+1 {{inferred type(s) '!stablehlo.future<tensor<2xf32>>' are incompatible with return type(s) of operation '!stablehlo.future<tensor<3xf32>>'}}
  %r = "stablehlo.async_start"(%a) ({
  ^bb0(%whole: tensor<6xf32>):
    %part = stablehlo.slice %whole [0:2] : (tensor<6xf32>) -> tensor<2xf32>
    stablehlo.return %part : tensor<2xf32>
  }) : (tensor<6xf32>) -> !stablehlo.future<tensor<3xf32>>
  return
}

// -----

func.func @starts_a_constant(%a: tensor<6xf32>) {
  // expected-error @+1 {{region must contain a collective or slice operation}}
  %r = "stablehlo.async_start"(%a) ({
  ^bb0(%p0: tensor<6xf32>):
    %c0 = stablehlo.constant dense<0.0> : tensor<2xf32>
    stablehlo.return %c0 : tensor<2xf32>
  }) : (tensor<6xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @waits_for_another_type(%a: !stablehlo.future<tensor<2xf32>>) {
  // expected-error @+1 {{inferred type(s) 'tensor<2xf32>' are incompatible with return type(s) of operation 'tensor<3xf32>'}}
  %r = "stablehlo.async_done"(%a) : (!stablehlo.future<tensor<2xf32>>) -> tensor<3xf32>
  return
}
