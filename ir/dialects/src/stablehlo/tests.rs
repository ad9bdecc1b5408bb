use crate::testing::{rejects, round_trip, transforms};

const HEAD: &str =
    "func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>, %arg2: tensor<i32>, %arg3: tensor<1x8x8x3xf32>) {";

fn function(body: &str) -> String {
    format!("{HEAD}\n{}\nreturn\n}}", body.trim())
}

#[test]
fn short_forms_read_back() {
    round_trip(&function(
        "%cst = stablehlo.constant dense<1.000000e+00> : tensor<3x3x3x4xf32>
        %0 = stablehlo.add %arg0, %arg0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
        %1 = stablehlo.compare  LT, %arg0, %arg0,  FLOAT : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
        %2 = stablehlo.select %1, %arg0, %arg0 : tensor<2x3xi1>, tensor<2x3xf32>
        %3 = stablehlo.slice %2 [0:1, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>
        %4 = stablehlo.dot_general %2, %2, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [DEFAULT, HIGH] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
        %5 = stablehlo.convolution(%arg3, %cst) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1], window = {stride = [2, 1], pad = [[1, 1], [0, 0]], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x4x4x6xf32>
        %6 = stablehlo.reduce_precision %arg1, format = e5m10 : tensor<f32>
        %7 = chlo.erf %6 : tensor<f32> -> tensor<f32>",
    ));
}

#[test]
fn regions_read_back() {
    round_trip(&function(
        "%0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
        %1 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
        reducer(%arg4: tensor<f32>, %arg5: tensor<f32>)  {
          stablehlo.return %arg5 : tensor<f32>
        }
        %2:2 = stablehlo.while(%iterArg = %arg2, %iterArg_0 = %arg1) : tensor<i32>, tensor<f32>
        cond {
          %c = stablehlo.constant dense<false> : tensor<i1>
          stablehlo.return %c : tensor<i1>
        } do {
          stablehlo.return %iterArg, %iterArg_0 : tensor<i32>, tensor<f32>
        }",
    ));
}

#[test]
fn shapes_are_checked() {
    for (op, types, error) in [
        (
            "transpose %arg0, dims = [1, 0]",
            "(tensor<2x3xf32>) -> tensor<2x3xf32>",
            "inferred type(s) 'tensor<3x2xf32>'",
        ),
        ("transpose %arg0, dims = [1, 1]", "(tensor<2x3xf32>) -> tensor<3x3xf32>", "dimension 1 twice"),
        ("reshape %arg0", "(tensor<2x3xf32>) -> tensor<5xf32>", "number of output elements (5)"),
        ("slice %arg0 [0:3, 0:3]", "(tensor<2x3xf32>) -> tensor<3x3xf32>", "limit index 3 is larger"),
        ("broadcast_in_dim %arg0, dims = [1, 0]", "(tensor<2x3xf32>) -> tensor<2x3xf32>", "is not equal to 1"),
        (
            "concatenate %arg0, %arg0, dim = 0",
            "(tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>",
            "'tensor<4x3xf32>'",
        ),
        ("dot %arg0, %arg0", "(tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>", "contracting dimension sizes"),
        ("negate %arg1", "(tensor<f32>) -> tensor<f16>", "requires compatible types"),
        ("negate %arg1", "(tensor<f32>) -> tensor<f32>, i1", "or its short form"),
        ("sqrt %arg2", "tensor<i32>", "must be ranked tensor of float or complex values"),
    ] {
        rejects(&function(&format!("%0 = stablehlo.{op} : {types}")), error);
    }
}

#[test]
fn calls_inline_and_only_effects_stay() {
    transforms(
        "inline",
        "func.func private @g(%x: tensor<f32>) -> tensor<f32> {
          %0 = stablehlo.custom_call @quiet(%x) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
          stablehlo.custom_call @check(%x) : (tensor<f32>) -> ()
          stablehlo.custom_call @print(%x) {has_side_effect = true} : (tensor<f32>) -> ()
          %1 = stablehlo.negate %x : tensor<f32>
          return %1 : tensor<f32>
        }
        func.func @f(%x: tensor<f32>) -> tensor<f32> {
          %0 = call @g(%x) : (tensor<f32>) -> tensor<f32>
          return %0 : tensor<f32>
        }",
        "func.func @f(%x: tensor<f32>) -> tensor<f32> {
          stablehlo.custom_call @check(%x) : (tensor<f32>) -> ()
          stablehlo.custom_call @print(%x) {has_side_effect = true} : (tensor<f32>) -> ()
          %1 = stablehlo.negate %x : tensor<f32>
          return %1 : tensor<f32>
        }",
    );
}
