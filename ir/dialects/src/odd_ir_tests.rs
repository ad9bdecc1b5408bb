//! IR that is valid, or cannot be shown not to be, but that no rewrite was written for. What the passes make of it
//! reads back.

use mlir_core::Module;
use mlir_passes::PassManager;
use mlir_syntax::{ModuleText, PrintOptions};

use crate::Builtins;

fn parse(text: &str) -> Module {
    Module::parse(text, &Builtins).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

/// The ops of the module, with no indentation, aliases or `module` around them.
fn print(module: &Module) -> String {
    let text = module.print(PrintOptions { local_scope: true, ..PrintOptions::default() });
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines[1..lines.len() - 1].join("\n")
}

#[track_caller]
fn transformed(pipeline: &str, text: &str) -> Module {
    let mut module = parse(text);
    let pipeline = crate::passes().pipeline(pipeline).unwrap();
    PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).unwrap();
    module
}

/// What the pipeline makes of the text, once that is printed and read back.
#[track_caller]
fn after(pipeline: &str, text: &str) -> String {
    let printed = print(&transformed(pipeline, text));
    print(&parse(&printed))
}

#[track_caller]
fn canonicalized(arguments: &str, ops: &str) -> String {
    after("canonicalize", &format!("func.func @f({arguments}) {{\n{ops}\nreturn\n}}"))
}

#[test]
fn ops_that_feed_themselves() {
    let unreachable = |ops| format!("func.func @f(%z: i8) -> i8 {{\nreturn %z : i8\n^b:\n{ops}\nreturn %a : i8\n}}");
    let sums = "%c = arith.constant 0 : i8\n%a = arith.addi %b, %c : i8\n%b = arith.addi %a, %c : i8";
    assert!(after("convert-arith-to-llvm", &unreachable(sums)).contains("llvm.add"));
    let call = unreachable("%a = call @g(%a) : (i8) -> i8") + "func.func @g(%x: i8) -> i8 { return %x : i8 }";
    assert!(after("inline{default-pipeline=}", &call).contains("call @g"));
    let swap = "{ scf.yield %r#1, %r#0 : i8, i8 }";
    let text = format!("%t = arith.constant true\n%r:2 = scf.if %t -> (i8, i8) {swap} else {swap}\nmy.use %r#0, %r#1");
    assert!(after("canonicalize", &text).contains("scf.if"));
}

#[test]
fn the_region_of_an_opaque_op_stays_one_block() {
    let text = "func.func @f(%c: i1) {\nmy.region {\nscf.if %c {\nmy.effect\n}\n}\nreturn\n}";
    assert!(after("convert-scf-to-cf", text).contains("scf.if"));
}

#[test]
fn nested_remainders_take_no_exponential_time() {
    let moduli = || (0..40).map(|step| 997 - 2 * step);
    let apply = |(n, by)| format!("%{} = affine.apply affine_map<(d0) -> ((d0 * 3 + 1) mod {by})>(%{n})\n", n + 1);
    let chain: String = moduli().enumerate().map(apply).collect();
    assert!(canonicalized("%0: index", &format!("{chain}my.use %40")).contains("mod 919"));
    let nested: String = moduli().map(|by| format!(" mod {by}")).collect();
    let apply = format!("%1 = affine.apply affine_map<(d0) -> (d0{nested})>(%0)\nmy.use %1");
    assert!(canonicalized("%0: index", &apply).contains("mod 919"));
}

#[test]
fn a_counter_becomes_no_symbol() {
    for ops in [
        "%r = affine.min affine_map<(d0)[s0] -> (d0 mod s0)>(%i)[%j]",
        "%d:3 = affine.delinearize_index %x into (%i, %j, 4) : index, index, index
         %r = affine.linearize_index [%x, %d#0, %d#1] by (%i, %j) : index",
    ] {
        let loops =
            format!("affine.for %i = 1 to 9 {{\naffine.for %j = 1 to 9 {{\n{ops}\nvector.print %r : index\n}}\n}}");
        assert!(!canonicalized("%x: index", &loops).contains("affine.apply"));
    }
}

#[test]
fn shapes_that_do_not_add_up() {
    let empty = "%c = arith.constant dense<> : tensor<0xf32>
        %b = tensor.collapse_shape %c [] : tensor<0xf32> into tensor<f32>
        %v = tensor.extract %b[] : tensor<f32>\nmy.use %v";
    assert!(canonicalized("", empty).contains("collapse_shape"));
    let transposes = "%a = memref.transpose %t (i) -> (i) : memref<2x3x!my.s> to memref<3x2x!my.s>
        %b = memref.transpose %a (i, j, k) -> (k, j, i) : memref<3x2x!my.s> to memref<3x!my.s>\nmy.use %b";
    assert_eq!(canonicalized("%t: memref<2x3x!my.s>", transposes).matches("memref.transpose").count(), 2);
    let slice = "%z = arith.constant 0 : index
        %s = tensor.extract_slice %t[0, %z] [%n, 0] [1, 1] : tensor<?x0xf32> to tensor<?x0xf32>\nmy.use %s";
    assert!(canonicalized("%t: tensor<?x0xf32>, %n: index", slice).contains("[0, %c0]"));
    let reread = "%i = arith.constant 0 : index\n%p = arith.constant 0.0 : f32
        %w = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
        %r = vector.transfer_read %w[%i], %p {in_bounds = [true]} : tensor<4xf32>, vector<4xi32>\nmy.use %r";
    assert!(canonicalized("%v: vector<4xf32>, %t: tensor<4xf32>", reread).contains("transfer_read"));
    let unbounded = r#"func.func @f(%n: index) {
        "scf.parallel"(%n) <{operandSegmentSizes = array<i32: 0, 0, 1, 0>}> ({
        ^b(%i: index):
          my.effect
          scf.reduce
        }) : (index) -> ()
        return
    }"#;
    assert!(print(&transformed("canonicalize,convert-scf-to-cf", unbounded)).contains("scf.parallel"));
}

#[test]
fn a_layout_may_be_strided_only_once_it_is_simplified() {
    let ty = "memref<8xf32, affine_map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4)>>";
    let view = format!("%s = memref.subview %a[0] [2] [1] : {ty} to memref<2xf32, strided<[1]>>\nmy.use %s");
    assert!(canonicalized(&format!("%a: {ty}"), &view).contains("subview"));
}

#[test]
fn an_unregistered_payload_is_printed_in_full() {
    let map = r#"%m = linalg.map ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) (%x: f32, %o: f32) {
          %s = "my.op"(%x) <{p = 1}> {fastmath = 0} : (f32) -> f32
          linalg.yield %s : f32
        }
        my.use %m"#;
    assert!(canonicalized("%t: tensor<2xf32>", map).contains("fastmath = 0"));
}

#[test]
fn an_argument_keeps_attributes_that_get_no_alias() {
    let text = r#"
        func.func @f(%t: tensor<1xi8> {a.map = affine_map<(d0) -> (d0)>, a.data = [dense_resource<blob> : tensor<1xi8>]}) {
          return
        }
        {-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}"#;
    let printed = parse(text).print(Default::default());
    assert!(printed.contains("a.map = affine_map<(d0) -> (d0)>") && printed.contains("0x0100000007"), "{printed}");
}
