use std::io::Write;
use std::process::{Command, Stdio};

use mlir_core::Attr;
use mlir_syntax::{Module, PrintOptions};

use super::loops::{Indexing, Loops};
use crate::testing::{canonicalizes, parse, rejects, round_trip};

fn function(ops: &str) -> String {
    let arguments = "%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4x4xi8>, %arg3: memref<4x4xf32>";
    format!("func.func @f({arguments}) {{\n{ops}\nreturn\n}}")
}

fn first_op_named<'a>(module: &'a Module, prefix: &str) -> mlir_core::Op<'a> {
    let mut found = None;
    module.ir.op(module.root).walk(&mut |op| found = found.or(op.name().starts_with(prefix).then_some(op)));
    found.unwrap()
}

#[test]
fn prints_each_kind_of_syntax() {
    round_trip(&function(
        r#"%0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg1 : tensor<4xf32>) attrs =  {note} {
           ^bb0(%out: f32):
             linalg.yield %out : f32
           } -> tensor<4xf32>
           linalg.copy {cast = #linalg.type_fn<cast_signed>} ins(%arg3 : memref<4x4xf32>) outs(%arg3 : memref<4x4xf32>)
           %1 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg1 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
           %mapped = linalg.map { arith.negf } ins(%arg1 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>)
           %reduced = linalg.reduce ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1]
             (%in: f32, %init: f32) {
               linalg.yield %in : f32
             }
           %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) permutation = [1, 0]"#,
    ));
}

#[test]
fn a_named_op_implies_its_body() {
    let module = parse(&function(
        "%0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2, %arg0 : tensor<4x4xi8>, tensor<4x4xf32>)
           outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>",
    ));
    let body: Vec<&str> = first_op_named(&module, "linalg.matmul").region(0).ops().map(|op| op.name()).collect();
    assert_eq!(body, ["arith.uitofp", "arith.mulf", "arith.addf", "linalg.yield"]);
}

#[test]
fn rejects_operands_that_do_not_fit_the_loops() {
    let (matrix, vector) = ("%arg0 : tensor<4x4xf32>", "%arg1 : tensor<4xf32>");
    for (op, error) in [
        (format!("linalg.exp ins({vector}) outs({matrix}) -> tensor<4x4xf32>"), "operand #0 rank (1) to match"),
        (format!("linalg.exp ins({matrix}) outs(%arg3 : memref<4x4xf32>)"), "pure tensor or buffer semantics"),
        (format!("linalg.exp ins({matrix}) outs({matrix})"), "number of tensor results (0)"),
        (format!("linalg.add ins({matrix}) outs({matrix})"), "region expects 3 args, got 2"),
        (format!("linalg.exp ins(%arg2 : tensor<4x4xi8>) outs({matrix})"), "unsupported non numeric type"),
        (format!("linalg.map {{ arith.negg }} ins({matrix}) outs({matrix})"), "'arith.negg'"),
        (format!("linalg.transpose ins({matrix}) outs({matrix}) permutation = [1, 1]"), "permutation is not valid"),
        (
            format!("linalg.conv_1d ins(%arg1, %arg1 : tensor<4xf32>, tensor<4xf32>) outs({vector}) -> tensor<4xf32>"),
            "operand #0 has shape's dimension #0 to be greater than or equal to 7, but found 4",
        ),
        (
            "linalg.pack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<4xf32> -> tensor<4x4xf32>"
                .into(),
            "expected 'tensor<1x4xf32>' for the packed domain value",
        ),
        ("linalg.index 0 : index".into(), "expected parent op with LinalgOp interface"),
    ] {
        rejects(&function(&op), error);
    }
}

#[test]
fn an_unknown_op_may_be_structured() {
    let module = parse(r#""other.loops"() ({ linalg.yield }) : () -> ()"#);
    assert!(first_op_named(&module, "linalg.").is("linalg.yield"));
}

#[test]
fn absorbs_casts_and_fills() {
    canonicalizes(
        "func.func @f(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %c: f32, %i: index) -> (tensor<?x?xf32>, f32) {
           %vague = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
           %turned = linalg.transpose ins(%vague : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) permutation = [1, 0]
           %filled = linalg.fill ins(%c : f32) outs(%b : tensor<?x?xf32>) -> tensor<?x?xf32>
           %element = tensor.extract %filled[%i, %i] : tensor<?x?xf32>
           return %turned, %element : tensor<?x?xf32>, f32
         }",
        "func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<?x?xf32>, %arg2: f32, %arg3: index) -> (tensor<?x?xf32>, f32) {
           %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<3x2xf32>
           %transposed = linalg.transpose ins(%arg0 : tensor<2x3xf32>) outs(%cast : tensor<3x2xf32>) permutation = [1, 0]
           %cast_0 = tensor.cast %transposed : tensor<3x2xf32> to tensor<?x?xf32>
           return %cast_0, %arg2 : tensor<?x?xf32>, f32
         }",
    );
}

#[test]
fn keeps_a_cast_that_hides_a_conflict() {
    let unchanged = "
        func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
          %cast = tensor.cast %arg0 : tensor<2xf32> to tensor<?xf32>
          %0 = linalg.conv_1d ins(%cast, %arg1 : tensor<?xf32>, tensor<3xf32>) outs(%arg1 : tensor<3xf32>) -> tensor<3xf32>
          return %0 : tensor<3xf32>
        }";
    canonicalizes(unchanged, unchanged);
}

fn generalized_by_upstream(text: &str) -> Module {
    let mut command = Command::new("mlir-opt-22");
    command.arg("--linalg-generalize-named-ops").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    parse(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap())
}

#[test]
#[ignore = "needs LLVM 22"]
fn layouts_and_bodies_are_upstreams() {
    for def in super::dialect().ops.values().filter(|def| def.name != "linalg.fill_rng_2d") {
        let Some(Indexing::Fixed(layout)) = def.get::<Indexing>() else { continue };
        let count = layout.operands().count();
        let operand = |(index, word): (usize, &str)| match word.len() {
            0 if index + 1 < count => "i16".into(),
            rank => format!("memref<{}{}>", "?x".repeat(rank), if index + 1 < count { "i8" } else { "i32" }),
        };
        let types: Vec<String> = layout.operands().enumerate().map(operand).collect();
        let names: Vec<String> = (0..count).map(|index| format!("%a{index}")).collect();
        let windows = layout.windows().count();
        let factors = |name, all: [i64; 3]| format!("{name} = dense<{:?}> : tensor<{windows}xi64>", &all[..windows]);
        let attrs =
            def.attr_def("strides").map(|_| factors("strides", [2, 3, 4]) + "," + &factors("dilations", [5, 6, 7]));
        let group =
            |range: std::ops::Range<usize>| format!("{} : {}", names[range.clone()].join(","), types[range].join(","));
        let arguments = (0..count).map(|index| group(index..index + 1)).collect::<Vec<_>>().join(",");
        let (name, attrs, inputs, output) =
            (def.name, attrs.unwrap_or_default(), group(0..count - 1), group(count - 1..count));
        let text = format!("func.func @f({arguments}) {{\n{name} {{{attrs}}} ins({inputs}) outs({output})\nreturn\n}}");
        let ours = parse(&text);
        let maps = |module: &Module| {
            let loops = Loops::of(first_op_named(module, "linalg.")).unwrap();
            loops.maps.into_iter().map(|map| Attr::affine_map(map.into_owned())).collect::<Vec<_>>()
        };
        // The generic form spells our body out, and the custom form leaves it to upstream.
        let spelled_out = ours.print(PrintOptions { generic: true, ..PrintOptions::default() });
        let [theirs, with_our_body] = [&text, &spelled_out].map(|text| generalized_by_upstream(text));
        assert_eq!(maps(&ours), maps(&theirs), "{name}");
        assert_eq!(with_our_body.print(PrintOptions::default()), theirs.print(PrintOptions::default()));
    }
}
