func.func @maps(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @one_input_for_two_parameters(%a: tensor<3xf32>) {
  // expected-error @+1 {{expects number of operands to match the arity of map computation, but got: 1 and 2}}
  %r = "stablehlo.map"(%a) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @parameters_are_vectors(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{computation arguments must be 0-rank tensor, but got: arg #0 of type 'tensor<3xf32>'}}
  %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p0: tensor<3xf32>, %p1: tensor<3xf32>):
    stablehlo.return %p0 : tensor<3xf32>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @parameters_are_integers(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{element type of operands and computation arguments must match, but got: 'f32' and 'i32'}}
  %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p0: tensor<i32>, %p1: tensor<i32>):
    stablehlo.return %p0 : tensor<i32>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @two_outputs(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{computation must return single output, but got: 2}}
  %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0, %p0 : tensor<f32>, tensor<f32>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @output_is_a_vector(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{computation must return 0-rank tensor, but got: 'tensor<3xf32>'}}
  %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<0.0> : tensor<3xf32>
    stablehlo.return %c0 : tensor<3xf32>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @dimensions_from_one(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{requires monotonically increasing dimension numbers, but got: 1}}
  %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @no_dimensions(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{applied to a subset of dimensions currently not supported: operand dimensions = 1, requested map dimensions size = 0}}
  %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @sorts_along_the_last(%a: tensor<7xf32>) {
  %r = "stablehlo.sort"(%a) ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }) : (tensor<7xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @sorts_past_the_rank(%a: tensor<7xf32>) {
  // expected-error @+1 {{dimension attribute value must be in range [-1, 1), but found 1}}
  %r = "stablehlo.sort"(%a) <{dimension = 1}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }) : (tensor<7xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @compares_integers(%a: tensor<7xf32>) {
  // expected-error @+1 {{comparator block argument #0 should be of type 'tensor<f32>' but got 'tensor<i32>'}}
  %r = "stablehlo.sort"(%a) ({
  ^bb0(%p0: tensor<i32>, %p1: tensor<i32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0 : tensor<i1>
  }) : (tensor<7xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @compares_twice(%a: tensor<7xf32>) {
  // expected-error @+1 {{comparator must return single output but got 2}}
  %r = "stablehlo.sort"(%a) ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    %c0 = stablehlo.constant dense<true> : tensor<i1>
    %c1 = stablehlo.constant dense<true> : tensor<i1>
    stablehlo.return %c0, %c1 : tensor<i1>, tensor<i1>
  }) : (tensor<7xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @comparison_is_a_float(%a: tensor<7xf32>) {
  // expected-error @+1 {{comparator must return tensor<i1> but got 'tensor<f32>'}}
  %r = "stablehlo.sort"(%a) ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<7xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @two_conditions(%a: tensor<i1>) {
  // expected-error @+1 {{expect condition body returns a single value but got 2}}
  %r = "stablehlo.while"(%a) ({
  ^bb0(%p0: tensor<i1>):
    stablehlo.return %p0, %p0 : tensor<i1>, tensor<i1>
  }, {
  ^bb0(%p0: tensor<i1>):
    stablehlo.return %p0 : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  return
}

// -----

func.func @branches_disagree(%a: tensor<i1>) {
  // expected-error @+1 {{branch 0 and branch 1 have mismatched return types: 'tensor<f32>' vs 'tensor<i32>'}}
  %r = "stablehlo.if"(%a) ({
    %c0 = stablehlo.constant dense<0.0> : tensor<f32>
    stablehlo.return %c0 : tensor<f32>
  }, {
    %c0 = stablehlo.constant dense<0> : tensor<i32>
    stablehlo.return %c0 : tensor<i32>
  }) : (tensor<i1>) -> tensor<f32>
  return
}
