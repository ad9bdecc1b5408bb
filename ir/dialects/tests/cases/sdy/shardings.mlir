sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @misspelled_mesh(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{unknown mesh: @gird}}
  %r = sdy.sharding_constraint %a <@gird, [{}, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @sharded_token(%a: !stablehlo.token) {
  // expected-error @+1 {{non-shaped tensors can only have a sharding with rank 0 and no replicated or unreduced axes}}
  %r = sdy.sharding_constraint %a <@grid, [{"x"}]> : !stablehlo.token
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @unranked(%a: tensor<*xf32>) {
  // expected-error @+1 {{only ranked tensors can have a sharding}}
  %r = sdy.sharding_constraint %a <@grid, []> : tensor<*xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @one_dimension_of_two(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{sharding doesn't match tensor rank: 1 != 2}}
  %r = sdy.sharding_constraint %a <@grid, [{"x"}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @priority_of_nothing(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{dim 0 is empty and closed but has a priority}}
  %r = sdy.sharding_constraint %a <@grid, [{}p1, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @misspelled_priority(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{expecting priority in format 'p<number>', got: pone}}
  %r = sdy.sharding_constraint %a <@grid, [{"x"}pone, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @unknown_axis(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{unknown axis name: "z"}}
  %r = sdy.sharding_constraint %a <@grid, [{"z"}, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @axis_used_twice(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{duplicate axis ref: "x"}}
  %r = sdy.sharding_constraint %a <@grid, [{"x"}, {"x"}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @factor_after_nothing(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{sub-axis pre-size must be at least 1: "x":(0)2}}
  %r = sdy.sharding_constraint %a <@grid, [{"x":(0)2}, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @factor_of_one(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{sub-axis sizes must be greater than 1: "x":(2)1}}
  %r = sdy.sharding_constraint %a <@grid, [{"x":(2)1}, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @factor_does_not_divide(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{sub-axis next pre-size 3 doesn't divide the size of the full axis 8: "x":(1)3}}
  %r = sdy.sharding_constraint %a <@grid, [{"x":(1)3}, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @factor_is_the_whole(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{sub-axis size is equal to the full axis size: "x":(1)8}}
  %r = sdy.sharding_constraint %a <@grid, [{"x":(1)8}, {}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @factor_beside_the_whole(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{both sub-axis and full-axis are used for axis name: "x"}}
  %r = sdy.sharding_constraint %a <@grid, [{"x":(1)2}, {"x"}]> : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @factors_overlap(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{overlapping sub-axes: "x":(1)4, "x":(2)4}}
  %r = sdy.sharding_constraint %a <@grid, [{"x":(1)4}, {"x":(2)4}]> : tensor<16x6xf32>
  return
}

// -----

func.func @barrier_that_bars_nothing(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{cannot specify `BOTH` as the direction}}
  %r = sdy.propagation_barrier %a allowed_direction=BOTH : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @result_without_a_list(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{should have a sharding attribute of type TensorShardingPerValueAttr}}
  %r = stablehlo.negate %a {sdy.sharding = #sdy.sharding<@grid, [{}, {}]>} : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @two_shardings_for_one_result(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{result shardings don't match number of values: 2 shardings vs 1 values}}
  %r = stablehlo.negate %a {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{}, {}]>, <@grid, [{}, {}]>]>} : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @result_over_an_unknown_axis(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{result - unknown axis name: "z"}}
  %r = stablehlo.negate %a {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"z"}, {}]>]>} : tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
// expected-error @+1 {{arg 0 - should have a sharding attribute of type TensorShardingAttr}}
func.func private @argument_with_a_list(tensor<16x6xf32> {sdy.sharding = #sdy.sharding_per_value<[]>})

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
// expected-error @+1 {{arg 0 - unknown axis name: "z"}}
func.func private @argument_over_an_unknown_axis(tensor<16x6xf32> {sdy.sharding = #sdy.sharding<@grid, [{"z"}, {}]>})
