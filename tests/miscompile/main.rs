//! Generated programs print the same under `mlir-runner` before and after our passes and code actions.
//!
//! `MISCOMPILE_PROGRAMS` says how many of each kind to try, and `MISCOMPILE_FIRST_SEED` where to start.
//! `REFACTORING_SELECTIONS` says on how many selections to try code actions in scalar programs.

mod changes;
mod comparison;
mod coverage;
mod llvm;
mod programs;
mod refactorings;
mod reports;
mod spelling_out;

use std::ops::Range;

use changes::Change;
use comparison::Comparison;
use programs::{Kind, program};

const SCALAR_PROGRAMS: u64 = 200;
const SHAPED_PROGRAMS: u64 = 40;

/// Together they hold every pass that changes code.
const SCALAR_PIPELINES: [&str; 3] = [
    "inline,canonicalize,cse",
    "canonicalize{top-down=false cse-between-iterations},loop-invariant-code-motion,convert-arith-to-llvm",
    "sccp,cse,loop-invariant-code-motion,convert-scf-to-cf,canonicalize{region-simplify=aggressive},inline,symbol-dce",
];

/// They convert nothing, since LLVM bufferizes only structured loops.
const SHAPED_PIPELINES: [&str; 3] = [
    "inline,loop-invariant-code-motion,canonicalize,cse",
    "canonicalize{top-down=false cse-between-iterations},loop-invariant-code-motion",
    "loop-invariant-code-motion,sccp,cse,canonicalize{region-simplify=aggressive},inline,symbol-dce",
];

fn setting(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |number| number.parse().expect(variable))
}

fn seeds_from_first(count: u64) -> Range<u64> {
    let first = setting("MISCOMPILE_FIRST_SEED", 0);
    first..first + count
}

fn seeds(default_count: u64) -> Range<u64> {
    seeds_from_first(setting("MISCOMPILE_PROGRAMS", default_count))
}

fn in_turn(pipelines: [&'static str; 3], turn: u64) -> &'static str {
    pipelines[turn as usize % pipelines.len()]
}

fn compare_shaped(kind: Kind) {
    let changes = |seed| {
        vec![
            Change::Opt(in_turn(SHAPED_PIPELINES, seed)),
            Change::InPlace(in_turn(SHAPED_PIPELINES, seed + 1)),
            Change::Actions(4),
        ]
    };
    Comparison::run(kind, seeds(SHAPED_PROGRAMS), changes).assert_all_agree();
}

#[test]
#[ignore = "needs LLVM 22"]
fn shaped_vector_programs_print_the_same() {
    compare_shaped(Kind::Vector);
}

#[test]
#[ignore = "needs LLVM 22"]
fn shaped_tensor_programs_print_the_same() {
    compare_shaped(Kind::Tensor);
}

#[test]
#[ignore = "needs LLVM 22"]
fn shaped_memref_programs_print_the_same() {
    compare_shaped(Kind::Memref);
}

#[test]
#[ignore = "needs LLVM 22"]
fn shaped_affine_programs_print_the_same() {
    compare_shaped(Kind::Affine);
}

#[test]
#[ignore = "needs LLVM 22"]
fn shaped_linalg_programs_print_the_same() {
    compare_shaped(Kind::Linalg);
}

#[test]
#[ignore = "needs LLVM 22"]
fn scalar_programs_print_the_same_after_our_passes() {
    let changes = |seed| {
        let mut changes = SCALAR_PIPELINES.map(Change::Opt).to_vec();
        // An edit in place is slow beside a pass.
        if seed % 4 == 0 {
            changes.push(Change::InPlace(in_turn(SCALAR_PIPELINES, seed)));
        }
        changes
    };
    Comparison::run(Kind::Scalar, seeds(SCALAR_PROGRAMS), changes).assert_all_agree();
}

#[test]
#[ignore = "needs LLVM 22"]
fn scalar_programs_print_the_same_after_code_actions() {
    const SELECTIONS_IN_A_PROGRAM: usize = 25;
    let selections = setting("REFACTORING_SELECTIONS", 1000);
    let seeds = seeds_from_first(selections / SELECTIONS_IN_A_PROGRAM as u64);
    let comparison = Comparison::run(Kind::Scalar, seeds, |_| vec![Change::Actions(SELECTIONS_IN_A_PROGRAM)]);
    comparison.assert_all_agree();
    let edits: usize = comparison.actions.values().map(|count| count.made_an_edit).sum();
    assert!(edits as u64 > selections / 3);
}

#[test]
fn scalar_programs_stay_valid_and_shrink() {
    let programs: Vec<String> = (0..25).map(|seed| program(Kind::Scalar, seed)).collect();
    let lines_after = |pipeline| -> usize {
        programs.iter().map(|program| changes::opt(program, pipeline).unwrap().lines().count()).sum()
    };
    let original = lines_after("");
    for pipeline in SCALAR_PIPELINES {
        assert!(lines_after(pipeline) < original, "{pipeline}");
    }
}
