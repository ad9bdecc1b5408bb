use std::io::Write;
use std::process::{Command, Stdio};

use mlir_core::def::OpDef;
use mlir_core::{Attr, Module, Op};
use mlir_syntax::{ModuleText, PrintOptions};

use super::support::{Indexing, Layout, Loops};
use crate::Builtins;

fn parse(text: &str) -> Module {
    Module::parse(text, &Builtins).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

fn first_op_named<'a>(module: &'a Module, prefix: &str) -> Op<'a> {
    let mut found = None;
    module.ir.op(module.root).walk(&mut |op| {
        if found.is_none() && op.name().starts_with(prefix) {
            found = Some(op);
        }
    });
    found.unwrap()
}

#[test]
fn a_named_op_implies_its_body() {
    let module = parse(
        "func.func @f(%bytes: tensor<4x4xi8>, %floats: tensor<4x4xf32>) {
           %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
             ins(%bytes, %floats : tensor<4x4xi8>, tensor<4x4xf32>) outs(%floats : tensor<4x4xf32>) -> tensor<4x4xf32>
           return
         }",
    );
    let body: Vec<&str> = first_op_named(&module, "linalg.matmul").body().ops().map(|op| op.name()).collect();
    assert_eq!(body, ["arith.uitofp", "arith.mulf", "arith.addf", "linalg.yield"]);
}

/// A function that holds the op. Each input needs a cast, and no two strides or dilations are equal.
fn example(def: &OpDef, layout: Layout) -> String {
    let memref = |rank, element| format!("memref<{}{element}>", "?x".repeat(rank));
    let mut input_types: Vec<String> = layout.inputs.iter().map(|subscripts| memref(subscripts.len(), "i8")).collect();
    input_types.extend(vec!["i16".to_owned(); layout.zero_points]);
    let output_type = memref(layout.output.len(), "i32");
    let inputs: Vec<String> = (0..input_types.len()).map(|index| format!("%in{index}")).collect();
    let arguments: Vec<String> = inputs.iter().zip(&input_types).map(|(name, ty)| format!("{name}: {ty}")).collect();

    let mut attrs = String::new();
    if def.attr_def("strides").is_some() {
        let count = layout.window_rank();
        let factors = |all: [i64; 3]| format!("dense<{:?}> : tensor<{count}xi64>", &all[..count]);
        attrs = format!("strides = {}, dilations = {}", factors([2, 3, 4]), factors([5, 6, 7]));
    }

    format!(
        "func.func @f({arguments}, %out: {output_type}) {{
           {name} {{{attrs}}} ins({inputs} : {input_types}) outs(%out : {output_type})
           return
         }}",
        name = def.name,
        arguments = arguments.join(", "),
        inputs = inputs.join(", "),
        input_types = input_types.join(", "),
    )
}

fn indexing_maps(module: &Module) -> Vec<Attr> {
    let loops = Loops::of(first_op_named(module, "linalg.")).unwrap();
    loops.maps.into_iter().map(|map| Attr::affine_map(map.into_owned())).collect()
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
        let Some(&Indexing::Fixed(layout)) = def.get::<Indexing>() else { continue };
        let text = example(def, layout);
        let ours = parse(&text);
        let theirs = generalized_by_upstream(&text);
        assert_eq!(indexing_maps(&ours), indexing_maps(&theirs), "{}", def.name);

        // The generic form spells our body out, and the custom form leaves it to upstream.
        let spelled_out = ours.print(PrintOptions { generic: true, ..PrintOptions::default() });
        let with_our_body = generalized_by_upstream(&spelled_out);
        assert_eq!(with_our_body.print(PrintOptions::default()), theirs.print(PrintOptions::default()));
    }
}
