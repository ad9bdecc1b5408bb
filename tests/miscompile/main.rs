//! Generated programs print the same under `mlir-runner` before and after our passes.
//!
//! `MISCOMPILE_PROGRAMS` says how many to try.

mod arithmetic;
mod control_flow;
mod programs;
mod refactorings;

use std::io::{Seek, Write};
use std::process::Command;

use mlir_core::Module;
use mlir_dialects::Builtins;
use mlir_passes::PassManager;
use mlir_syntax::{ModuleText, PrintOptions};

const PIPELINES: &[&str] = &[
    "inline,canonicalize,cse",
    "canonicalize{top-down=false cse-between-iterations},loop-invariant-code-motion,convert-arith-to-llvm",
    "sccp,cse,loop-invariant-code-motion,convert-scf-to-cf,canonicalize{region-simplify=aggressive},inline,symbol-dce",
];
const PROGRAMS_IN_A_MODULE: u64 = 25;

/// In generic form, since LLVM cannot read all of the custom form that it prints.
fn transform(text: &str, pipeline: &str) -> String {
    let (mut module, pipeline) = (Module::parse(text, &Builtins).unwrap(), mlir_dialects::passes().pipeline(pipeline));
    PassManager::new(&mut module.ir, &Builtins).run(&pipeline.unwrap(), module.root).unwrap();
    module.print(PrintOptions { generic: true, ..PrintOptions::default() })
}

fn pipe(tool: &str, args: &[&str], input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let output = Command::new(tool).args(args).stdin(file).output().unwrap_or_else(|error| panic!("{tool}: {error}"));
    assert!(output.status.success(), "{tool}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn execute(text: &str) -> String {
    let lowering =
        ["--convert-scf-to-cf", "--convert-arith-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts"];
    let library =
        format!("--shared-libs={}/libmlir_c_runner_utils.so", pipe("llvm-config-22", &["--libdir"], "").trim());
    pipe("mlir-runner-22", &["-O0", "--entry-point-result=void", &library], &pipe("mlir-opt-22", &lowering, text))
}

#[test]
#[ignore = "needs LLVM 22"]
fn programs_print_the_same_after_our_passes() {
    let count = std::env::var("MISCOMPILE_PROGRAMS").map_or(200, |count| count.parse().unwrap());
    for first in (0..count).step_by(PROGRAMS_IN_A_MODULE as usize) {
        let text = programs::module(first..first + PROGRAMS_IN_A_MODULE);
        let expected = execute(&text);
        assert_eq!(expected.lines().count() as u64, PROGRAMS_IN_A_MODULE);
        for pipeline in PIPELINES {
            let got = execute(&transform(&text, pipeline));
            let difference = expected.lines().zip(got.lines()).find(|(expected, got)| expected != got);
            assert!(expected == got, "after {pipeline}, each line starting with its seed: {difference:#?}");
        }
    }
}

#[test]
fn programs_stay_valid_and_shrink() {
    let text = programs::module(0..PROGRAMS_IN_A_MODULE);
    let size = |pipeline| transform(&text, pipeline).lines().count();
    let original = size("");
    PIPELINES.iter().for_each(|pipeline| assert!(size(pipeline) < original, "{pipeline}"));
}
