//! The programs in `tests/reports` that have a `@main`, after the pass that each is about.
//!
//! One test of each looks at the changed program. Another runs it, and needs LLVM.

use std::path::Path;

use mlir_core::Module;
use mlir_dialects::Builtins;
use mlir_ide::{Document, apply};
use mlir_syntax::{ModuleText, PrintOptions};
use mlir_workspace::{Span, Text};

use crate::changes::{host, in_place, opt};
use crate::llvm::{self, Lowering};

fn report(name: &str) -> String {
    std::fs::read_to_string(format!("{}/reports/{name}.mlir", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The report after `opt`, and after `opt --in-place`.
fn after_pass(pipeline: &str, name: &str) -> Vec<String> {
    let program = report(name);
    vec![opt(&program, pipeline).unwrap(), in_place(&program, pipeline).unwrap()]
}

fn canonicalized(name: &str) -> Vec<String> {
    after_pass("canonicalize", name)
}

fn hoisted(name: &str) -> Vec<String> {
    after_pass("loop-invariant-code-motion", name)
}

/// The report after "Inline call" and after "Inline every call", or why they refuse.
fn after_inlining_actions(name: &str) -> [Result<String, String>; 2] {
    let program = report(name);
    [after_action(&program, "refactor.inline", "call @"), after_action(&program, "refactor.inline.all", "private @")]
}

fn with_repeated_bound_inlined() -> Vec<String> {
    let mut programs = after_pass("inline", "inline-repeated-bound");
    programs.extend(after_inlining_actions("inline-repeated-bound").map(Result::unwrap));
    programs
}

/// Applies the action of this kind with the cursor at the end of `before_cursor`.
fn after_action(program: &str, kind: &str, before_cursor: &str) -> Result<String, String> {
    let host = host();
    let workspace = host.snapshot();
    let document = Document::detached(&workspace, Path::new("a.mlir"), Text::new(program));
    let cursor = Span::empty((program.find(before_cursor).unwrap() + before_cursor.len()) as u32);
    let action = document.actions(cursor).into_iter().find(|action| action.kind == kind).unwrap();
    let outcome = document.resolve_action(cursor, &action.id).map_err(|refusal| refusal.0)?;
    Ok(apply(program, 0, &outcome.edits))
}

#[track_caller]
fn assert_each_prints(programs: &[String], expected: &str) {
    for (program, outcome) in programs.iter().zip(llvm::run(programs, Lowering::Shaped)) {
        assert_eq!(outcome, Ok(format!("{expected}\n")), "from\n{program}");
    }
}

/// `expected` is in custom form, with the printer's names.
#[track_caller]
fn assert_each_contains(programs: &[String], expected: &str) {
    for program in programs {
        let printed = Module::parse(program, &Builtins).unwrap().print(PrintOptions::default());
        assert!(printed.contains(expected), "no `{expected}` in\n{printed}");
    }
}

/// Each program has one op of this name, directly in such a parent.
#[track_caller]
fn assert_each_has_within(programs: &[String], name: &str, parent: &str) {
    for program in programs {
        let module = Module::parse(program, &Builtins).unwrap();
        let mut count = 0;
        module.ir.op(module.root).walk(&mut |op| {
            if op.name() == name {
                count += 1;
                assert!(op.parent().unwrap().is(parent), "{name} is not in {parent} in\n{program}");
            }
        });
        assert_eq!(count, 1, "in\n{program}");
    }
}

#[test]
fn inlining_replaces_each_mention_of_a_bound() {
    assert_each_contains(&with_repeated_bound_inlined(), "to (symbol(%arg1), symbol(%arg1))");
}

#[test]
#[ignore = "needs LLVM 22"]
fn inline_repeated_bound_prints_its_result() {
    assert_each_prints(&with_repeated_bound_inlined(), "0");
}

#[test]
fn inlining_into_a_loop_does_not_grow_the_stack() {
    assert_each_has_within(&after_pass("inline", "inline-alloca-loop"), "memref.alloca", "func.func");
    for outcome in after_inlining_actions("inline-alloca-loop") {
        assert!(outcome.unwrap_err().contains("the callee holds 'memref.alloca'"));
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn inline_alloca_loop_prints_its_result() {
    assert_each_prints(&after_pass("inline", "inline-alloca-loop"), "4999950000");
}

#[test]
fn a_loop_that_grows_its_tensor_keeps_a_dynamic_type() {
    assert_each_contains(&canonicalized("loop-grows-tensor"), "iter_args(%arg3 = %cast) -> (tensor<?xi32>)");
}

#[test]
#[ignore = "needs LLVM 22"]
fn loop_grows_tensor_prints_its_result() {
    assert_each_prints(&canonicalized("loop-grows-tensor"), "5");
}

#[test]
fn an_addition_of_floats_stays_after_its_contraction() {
    assert_each_contains(&canonicalized("contract-add"), "arith.addf %0, %arg2");
}

#[test]
#[ignore = "needs LLVM 22"]
fn contract_add_prints_its_result() {
    assert_each_prints(&canonicalized("contract-add"), "3");
}

#[test]
fn an_empty_tensor_expands_to_its_output_shape() {
    let programs = canonicalized("reshape-empty");
    assert_each_contains(&programs, "output_shape [%arg1, 0]");
    assert_each_contains(&programs, "tensor.dim %expanded");
}

#[test]
#[ignore = "needs LLVM 22"]
fn reshape_empty_prints_its_result() {
    assert_each_prints(&canonicalized("reshape-empty"), "5");
}

#[test]
fn a_division_stays_in_a_loop_that_may_not_run() {
    assert_each_has_within(&hoisted("licm-zero-trip"), "affine.apply", "scf.for");
}

#[test]
#[ignore = "needs LLVM 22"]
fn licm_zero_trip_prints_its_result() {
    assert_each_prints(&hoisted("licm-zero-trip"), "0");
}

#[test]
fn each_iteration_keeps_its_own_buffer() {
    assert_each_has_within(&hoisted("licm-to-buffer"), "bufferization.to_buffer", "scf.for");
}

#[test]
#[ignore = "needs LLVM 22"]
fn licm_to_buffer_prints_its_result() {
    assert_each_prints(&hoisted("licm-to-buffer"), "10");
}
