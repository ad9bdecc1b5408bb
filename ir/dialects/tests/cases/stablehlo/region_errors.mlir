func.func @loop_that_changes_a_type(%x: tensor<2xf32>, %p: tensor<i1>, %y: tensor<3xf32>) {
  // expected-error @+1 {{expect operands to be compatible with body block return types but got 'tensor<2xf32>' vs 'tensor<3xf32>'}}
  %r = stablehlo.while(%a = %x) : tensor<2xf32>
  cond {
    stablehlo.return %p : tensor<i1>
  } do {
    stablehlo.return %y : tensor<3xf32>
  }
  return
}

// -----

func.func @condition_that_is_a_float(%x: tensor<f32>) {
  // expected-error @+1 {{expect condition block return a zero-ranked tensor of i1 but got 'tensor<f32>'}}
  %r = stablehlo.while(%a = %x) : tensor<f32>
  cond {
    stablehlo.return %a : tensor<f32>
  } do {
    stablehlo.return %a : tensor<f32>
  }
  return
}

// -----

func.func @case_with_no_branch(%n: tensor<i32>) {
  // expected-error @+1 {{expect at least one branch}}
  "stablehlo.case"(%n) : (tensor<i32>) -> ()
  return
}

// -----

func.func @branch_with_an_argument(%n: tensor<i32>) {
  // expected-error @+1 {{branch 0 must have 0 arguments, but found 1}}
  "stablehlo.case"(%n) ({
  ^entry(%a: tensor<f32>):
    stablehlo.return
  }) : (tensor<i32>) -> ()
  return
}

// -----

func.func @comparator_of_one_value(%x: tensor<2xf32>, %p: tensor<i1>) {
  // expected-error @+1 {{comparator block should have 2 arguments}}
  %r = "stablehlo.sort"(%x) ({
  ^entry(%a: tensor<f32>):
    stablehlo.return %p : tensor<i1>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @missing_decomposition(%x: tensor<2xf32>) {
  // expected-error @+1 {{'missing' does not reference a valid function}}
  %r = stablehlo.composite "my.op" %x {decomposition = @missing} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduction_with_two_results(%x: tensor<2xf32>, %zero: tensor<f32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<f32>' are incompatible with return type(s) of operation 'tensor<f32>', 'tensor<f32>'}}
  %0:2 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @inputs_of_two_shapes(%x: tensor<2xf32>, %zero: tensor<f32>, %y: tensor<3xf32>) {
  // expected-error @+1 {{expects all inputs to have compatible shapes. Shape at input-index 1 is not compatible with shape at input-index 0}}
  %0:2 = stablehlo.reduce(%x init: %zero), (%y init: %zero) across dimensions = [0] : (tensor<2xf32>, tensor<3xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  reducer(%a: tensor<f32>, %b: tensor<f32>) (%c: tensor<f32>, %d: tensor<f32>) {
    stablehlo.return %a, %c : tensor<f32>, tensor<f32>
  }
  return
}

// -----

func.func @reducer_of_one_value(%x: tensor<2xf32>, %zero: tensor<f32>) {
  // expected-error @+1 {{Reduction-region must take 2 parameters, but takes 1 parameter(s)}}
  %r = "stablehlo.reduce"(%x, %zero) <{dimensions = array<i64: 0>}> ({
  ^entry(%a: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @reducer_that_gives_nothing(%x: tensor<2xf32>, %zero: tensor<f32>) {
  // expected-error @+1 {{The reduction-region expected to return some value(s)}}
  %r = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  reducer(%a: tensor<f32>, %b: tensor<f32>) {
    stablehlo.return
  }
  return
}

// -----

func.func @reducer_takes_a_narrower_float(%x: tensor<2xf32>, %zero: tensor<f32>) {
  %r = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  reducer(%a: tensor<f32>, %b: tensor<f16>) {
    stablehlo.return %a : tensor<f32>
  }
  return
}

// -----

func.func @window_that_gives_another_size(%x: tensor<4xf32>, %zero: tensor<f32>) {
  // expected-error @+1 {{'stablehlo.reduce_window' op inferred type(s) 'tensor<3xf32>' are incompatible with return type(s) of operation 'tensor<4xf32>'}}
  %r = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2>}> ({
  ^entry(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return
}
