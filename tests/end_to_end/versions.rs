//! IR for several versions of MLIR, and moving it between them.

use crate::client::{Client, editor_capabilities};
use crate::project::{Project, Run};

const FOR_22: &str = "\
func.func @f(%index: index) -> f32 {
  // Kept.
  %buffer = memref.alloc() {alignment = 64 : i64} : memref<4xf32> // Also kept.
  %element   = memref.load %buffer[%index] : memref<4xf32>
  return %element : f32
}
";

fn for_24() -> String {
    FOR_22.replace("{alignment = 64 : i64}", "alignment = 64")
}

fn run(arguments: &str, text: &str) -> Run {
    Project::new(&[]).pipe(&format!("{arguments} --builtin-only -"), text)
}

#[test]
fn with_no_version_set_each_is_read_and_printed_as_it_came() {
    assert!(run("opt", FOR_22).out.contains("alloc() {alignment = 64 : i64} :"));
    assert!(run("opt", &for_24()).out.contains("alloc() alignment = 64 :"));
    let generic = |text: &str| run("opt --mlir-print-op-generic", text).out;
    assert!(generic(FOR_22).contains("alignment = 64"));
    assert_eq!(generic(FOR_22), generic(&for_24()));
}

#[test]
fn with_no_evidence_opt_prints_for_llvm_22() {
    let generic = run("opt --mlir-print-op-generic", &for_24()).out;
    assert!(run("opt", &generic).out.contains("alloc() {alignment = 64 : i64} :"));
    assert!(run("opt --llvm 24", &generic).out.contains("alloc() alignment = 64 :"));
}

#[test]
fn an_error_under_one_version_names_those_that_read_the_text() {
    let refused = run("lint --llvm 22 --format json", &for_24());
    assert_eq!(refused.codes(), ["wrong-version"]);
    assert!(refused.out.contains("valid in LLVM 24"), "{}", refused.out);
    assert_eq!(run("lint --llvm 24 --format json", FOR_22).codes(), ["wrong-version"]);
    assert_eq!(run("lint --llvm 24", &for_24()).status, 0);
}

#[test]
fn the_flag_wins_over_the_configuration() {
    let project = Project::new(&[("mlir-analyzer.toml", "llvm = 24\n"), ("a.mlir", FOR_22)]);
    assert_eq!(project.run("lint --format json a.mlir").codes(), ["wrong-version"]);
    assert_eq!(project.run("lint --llvm 22 a.mlir").status, 0);
    assert!(project.run("dialects --builtin-only").out.starts_with("LLVM 24, from mlir-analyzer.toml\n"));
}

#[test]
fn a_version_that_we_do_not_know_is_refused() {
    assert_eq!(run("lint --llvm 99", FOR_22).status, 2);
    assert_eq!(Project::new(&[("mlir-analyzer.toml", "llvm = 99\n"), ("a.mlir", "")]).run("lint a.mlir").status, 2);
}

#[test]
fn migrating_changes_only_the_spelling_and_can_go_back() {
    let project = Project::new(&[("a.mlir", FOR_22)]);
    assert_eq!(project.run("migrate --llvm 24 --check .").status, 1);
    assert!(project.run("migrate --llvm 24 --diff a.mlir").out.contains("+  %buffer = memref.alloc() alignment = 64"));
    assert_eq!(project.read("a.mlir"), FOR_22);

    assert_eq!(project.run("migrate --llvm 24 .").status, 0);
    assert_eq!(project.read("a.mlir"), for_24());
    assert_eq!(project.run("migrate --llvm 24 --check .").status, 0);

    assert_eq!(project.run("migrate --llvm 22 .").status, 0);
    assert_eq!(project.read("a.mlir"), FOR_22);
}

#[test]
fn migrating_lists_what_the_version_lacks_and_does_the_rest() {
    let newer_op = "func.func @g(%x: f32) {\n  %y = arith.maximumnumf %x, %x : f32\n  return\n}\n";
    let project = Project::new(&[("a.mlir", &(for_24() + newer_op))]);
    let migrated = project.run("migrate --llvm 22 a.mlir");
    assert_eq!(migrated.status, 1);
    assert!(migrated.err.contains("a.mlir:8:8: error: left as it is: LLVM 22 has no op"), "{}", migrated.err);
    assert_eq!(project.read("a.mlir"), FOR_22.to_owned() + newer_op);
}

#[test]
fn a_quick_fix_respells_the_file() {
    let mut client = Client::start(Project::new(&[("mlir-analyzer.toml", "llvm = 24\n")]), &editor_capabilities());
    assert_eq!(client.open("a.mlir", FOR_22).len(), 1);
    assert!(client.pick(client.at("alignment"), "Respell this file for LLVM 24").is_empty());
}

#[test]
fn an_op_of_llvm_24_is_understood() {
    let text = "llvm.func @scale(%pointer: !llvm.ptr, %factor: f32) {
      %old = llvm.load %pointer <alignment = 8> : !llvm.ptr -> f32
      %new = llvm.fmul %old, %factor fastmath<nnan> : f32
      llvm.store %new, %pointer <alignment = 8> : f32, !llvm.ptr
      llvm.return
    }";
    assert_eq!(run("lint --deny unchecked-op", text).status, 0);
    assert!(run("opt --mlir-print-op-generic", text).out.contains("fastmathFlags = #llvm.fastmath<nnan>"));
}

#[test]
fn booleans_in_hexadecimal_take_a_bit_or_a_byte() {
    for digits in ["0D", "01000101"] {
        let printed = run("opt", &format!("%mask = arith.constant dense<\"0x{digits}\"> : tensor<4xi1>")).out;
        assert!(printed.contains("dense<[true, false, true, true]>"), "{printed}");
    }
}

#[test]
fn booleans_that_mean_two_things_are_not_guessed() {
    let inline = "%mask = arith.constant dense<\"0x01\"> : tensor<4xi1>";
    let aliased = "#mask = dense<\"0x01\"> : tensor<4xi1>\n%mask = arith.constant #mask";
    for text in [inline, aliased] {
        assert!(run("opt --llvm 22", text).out.contains("dense<[true, false, false, false]>"));
        assert!(run("opt --llvm 24", text).out.contains("dense<true>"));
    }
    assert!(run("opt", inline).out.contains("dense<\"0x01\">"));
    assert_eq!(run("lint --format json", aliased).codes(), ["limit"]);
}

#[test]
fn what_a_later_version_adds_by_itself_is_not_printed() {
    let text = r#"func.func @f(%tiles: tensor<2x4xf32>, %flat: tensor<8xf32>, %lanes: vector<8xf32>, %sum: f32) {
      %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %flat
        {operandSegmentSizes = array<i32: 1, 1, 0, 0>} : tensor<2x4xf32> -> tensor<8xf32>
      %1 = vector.multi_reduction <add>, %lanes, %sum fastmath<none> [0] : vector<8xf32> to f32
      return
    }"#;
    let printed = run("opt --llvm 24", text).out;
    assert!(printed.contains("into %arg1 : tensor") && printed.contains("%arg3 [0] : vector"), "{printed}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_clause_of_a_later_version_makes_an_op_from_headers_opaque() {
    let function = |attribute: &str| {
        let op = format!("%sum = tosa.reduce_sum %x {attribute} : (tensor<4xf32>) -> tensor<1xf32>");
        Project::new(&[("a.mlir", &format!("func.func @f(%x: tensor<4xf32>) {{\n  {op}\n  return\n}}\n"))])
    };
    assert_eq!(function("axis(0)").run("lint --format json --warn unchecked-op a.mlir").codes(), ["unchecked-op"]);
    assert_eq!(function("axis(0)").run("lint --format json --llvm 22 a.mlir").codes(), ["syntax"]);
    assert_eq!(function("axes(0)").run("lint --format json a.mlir").codes(), ["syntax"]);

    let migrated = function("{axis = 0 : i32}").run("migrate --llvm 24 a.mlir");
    assert_eq!(migrated.status, 1);
    assert!(migrated.err.contains("the attributes of 'tosa.reduce_sum'"), "{}", migrated.err);
}

#[test]
fn an_attribute_that_became_a_property_stays_where_llvm_22_keeps_it() {
    let text = "func.func @f(%buffer: memref<f32>) {
      %element = memref.load %buffer[] {invariant = true} : memref<f32>
      return
    }";
    assert!(run("opt --mlir-print-op-generic", text).out.contains("(%arg0) {invariant = true} :"));
    let newer = text.replace("{invariant = true}", "invariant(true)");
    assert!(run("opt --mlir-print-op-generic", &newer).out.contains("(%arg0) <{invariant = true}> :"));
}
