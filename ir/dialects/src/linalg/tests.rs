use std::io::Write;
use std::process::{Command, Stdio};

use mlir_core::{Attr, Module};
use mlir_syntax::{ModuleText, PrintOptions};

use super::loops::{Indexing, Loops};
use crate::testing::parse;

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
fn a_named_op_implies_its_body() {
    let module = parse(&function(
        "%0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2, %arg0 : tensor<4x4xi8>, tensor<4x4xf32>)
           outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>",
    ));
    let body: Vec<&str> = first_op_named(&module, "linalg.matmul").region(0).ops().map(|op| op.name()).collect();
    assert_eq!(body, ["arith.uitofp", "arith.mulf", "arith.addf", "linalg.yield"]);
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
