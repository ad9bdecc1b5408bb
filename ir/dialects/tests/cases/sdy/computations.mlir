sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @parameter_without_an_operand(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{number of op operands and region operands must match. Op has 1 op operands and 2 region operands}}
  %r = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%part: tensor<2x6xf32>, %other: tensor<f32>) {
    sdy.return %part : tensor<2x6xf32>
  } : (tensor<16x6xf32>) -> tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @unknown_manual_axis(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{unknown manual axis: "z"}}
  %r = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x", "z"} (%part: tensor<2x6xf32>) {
    sdy.return %part : tensor<2x6xf32>
  } : (tensor<16x6xf32>) -> tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @free_axis_first(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{operand sharding at index 0 must have all manual axes come before free axes in its dimension sharding at index 0}}
  %r = sdy.manual_computation(%a) in_shardings=[<@grid, [{"y", "x"}, {}]>] out_shardings=[<@grid, [{"y", "x"}, {}]>] manual_axes={"x"} (%part: tensor<2x6xf32>) {
    sdy.return %part : tensor<2x6xf32>
  } : (tensor<16x6xf32>) -> tensor<16x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @uneven_parts(%a: tensor<12x6xf32>) {
  // expected-error @+1 {{dimension size 12 is not divisible by the manual axes size 8}}
  %r = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%part: tensor<2x6xf32>) {
    sdy.return %part : tensor<2x6xf32>
  } : (tensor<12x6xf32>) -> tensor<12x6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=8, "y"=3]>
func.func @body_takes_the_whole(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{operand shape, corresponding sharding, and region operand shape at index 0 must match. Expected local shape 'tensor<2x6xf32>', actual local shape 'tensor<16x6xf32>'}}
  %r = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%part: tensor<16x6xf32>) {
    sdy.return %part : tensor<16x6xf32>
  } : (tensor<16x6xf32>) -> tensor<16x6xf32>
  return
}

// -----

func.func @named_body_takes_a_part(%a: tensor<16x6xf32>) {
  // expected-error @+1 {{expected the type of region operand 0 to match that of the op's operand: 'tensor<2x6xf32>' vs 'tensor<16x6xf32>'}}
  sdy.named_computation<"step">(%a) (%part: tensor<2x6xf32>) {
    sdy.return
  } : (tensor<16x6xf32>) -> ()
  return
}
