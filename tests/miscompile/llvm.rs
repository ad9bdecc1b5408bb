//! Lowers and runs programs with LLVM 22, many to a process.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{Seek, Write};
use std::process::Command;
use std::sync::LazyLock;

use mlir_core::Module;
use mlir_core::verify::Dominance;
use mlir_dialects::Builtins;
use mlir_syntax::{ModuleText, PrintOptions};

use crate::spelling_out::spelled_out;

const SPLIT: &str = "// -----\n";
/// What is printed after each program's own output.
const FORM_FEED: char = '\x0c';
/// A miscompiled loop may never end.
const SECONDS_FOR_A_PROCESS: &str = "120";
const FRAMES_SHOWN: usize = 3;
/// Where LLVM is known to crash on valid IR.
const KNOWN_CRASHES: [&str; 2] = [
    // On a slice that drops one of several dimensions of size one, whose strides are not one.
    "memref::SubViewOp::getDroppedDims",
    // On a chain of inserts that mixes rows and lanes.
    "vector::InsertOp::fold",
];

/// The passes that take a program to the `llvm` dialect. None is LLVM's canonicalizer, which shares some faults that
/// we look for, and so would hide them.
#[derive(Clone, Copy)]
pub enum Lowering {
    /// These passes do not even run LLVM's folds to a fixed point.
    Scalar,
    Shaped,
}

impl Lowering {
    fn flags(self) -> Vec<&'static str> {
        let to_loops: &[&str] = match self {
            Self::Scalar => &["--convert-scf-to-cf"],
            Self::Shaped => &[
                // Between passes, empty slices and scopes of several blocks do not verify, though they lower well.
                "--verify-each=false",
                "--convert-elementwise-to-linalg",
                // It is sometimes wrong about what may be written in place, and about the layouts of results.
                "--one-shot-bufferize=copy-before-write allow-return-allocs-from-loops \
                 bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map",
                "--convert-linalg-to-loops",
                "--scf-forall-to-for",
                "--lower-vector-multi-reduction",
                "--lower-vector-mask",
                "--convert-vector-to-scf=full-unroll",
                "--memref-expand",
                "--expand-strided-metadata",
                "--affine-expand-index-ops",
                "--lower-affine",
                "--convert-scf-to-cf",
                "--convert-vector-to-llvm",
            ],
        };
        [to_loops, &["--convert-arith-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts"]].concat()
    }
}

/// Why a program has no output, with LLVM's first words on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Rejected(String),
    NotLowered(String),
    Crashed(String),
}

impl Failure {
    pub fn is_known_crash_of_llvm(&self) -> bool {
        matches!(self, Self::NotLowered(error) if KNOWN_CRASHES.iter().any(|function| error.contains(function)))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rejected(error) => write!(f, "LLVM rejects it: {error}"),
            Self::NotLowered(error) => write!(f, "LLVM cannot lower it: {error}"),
            Self::Crashed(error) => write!(f, "it crashes: {error}"),
        }
    }
}

/// What a program prints.
pub type Outcome = Result<String, Failure>;

static LIBRARIES: LazyLock<String> = LazyLock::new(|| {
    let folder = pipe("llvm-config-22", &["--libdir"], "").expect("llvm-config-22");
    format!("--shared-libs={0}/libmlir_c_runner_utils.so,{0}/libmlir_runner_utils.so", folder.trim())
});

/// Runs the `@main` of each program.
pub fn run(programs: &[String], lowering: Lowering) -> Vec<Outcome> {
    let read = narrowing_down(programs, &read_together);
    // Different ways of changing a program often give the same one.
    let distinct: BTreeSet<&String> = read.iter().flatten().collect();
    let distinct: Vec<String> = distinct.into_iter().cloned().collect();
    let outcomes = narrowing_down(&distinct, &|programs: &[String]| run_together(programs, lowering));
    read.into_iter().map(|generic| outcomes[distinct.binary_search(&generic?).unwrap()].clone()).collect()
}

/// Tries all the programs at once, and if that fails, each half.
fn narrowing_down(programs: &[String], attempt: &impl Fn(&[String]) -> Result<Vec<String>, Failure>) -> Vec<Outcome> {
    if programs.is_empty() {
        return Vec::new();
    }
    match attempt(programs) {
        Ok(outputs) => {
            assert_eq!(outputs.len(), programs.len());
            outputs.into_iter().map(Ok).collect()
        }
        Err(failure) if programs.len() == 1 => vec![Err(failure)],
        Err(_) => {
            let (first, second) = programs.split_at(programs.len() / 2);
            [narrowing_down(first, attempt), narrowing_down(second, attempt)].concat()
        }
    }
}

/// The tool's output, or its first error.
fn pipe(tool: &str, flags: &[&str], input: &str) -> Result<String, String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let mut command = Command::new("timeout");
    command.args([SECONDS_FOR_A_PROCESS, tool]).args(flags).env("LLVM_DISABLE_SYMBOLIZATION", "1").stdin(file);
    let output = command.output().unwrap();
    assert_ne!(output.status.code(), Some(127), "{tool} is not installed");
    if output.status.success() {
        return Ok(String::from_utf8(output.stdout).unwrap());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    if let Some((_, message)) = errors.lines().find_map(|line| line.split_once("error: ")) {
        return Err(message.to_owned());
    }
    let stack = errors.lines().filter_map(|line| line.split_once(" mlir::")?.1.split(['(', '<']).next());
    let innermost: Vec<&str> = stack.take(FRAMES_SHOWN).collect();
    Err(format!("{tool} ended with {} in {innermost:?}", output.status))
}

/// Each program as LLVM reads it, in generic form and with no aliases.
fn read_together(programs: &[String]) -> Result<Vec<String>, Failure> {
    let flags =
        ["--split-input-file", "--mlir-print-op-generic", "--mlir-print-local-scope", "--mlir-disable-threading"];
    let printed = pipe("mlir-opt-22", &flags, &programs.join(&format!("\n{SPLIT}"))).map_err(Failure::Rejected)?;
    Ok(printed.split(SPLIT).map(reachable_part).collect())
}

/// An edit of a branch may leave a block unreachable, which is valid, but which LLVM does not lower.
fn reachable_part(generic: &str) -> String {
    if !generic.contains("^bb1") {
        return generic.trim().to_owned();
    }
    let mut module = Module::parse(generic, &Builtins).unwrap();
    let mut dominance = Dominance::default();
    let mut dead = Vec::new();
    module.ir.op(module.root).walk(&mut |op| {
        let blocks = op.regions().flat_map(|region| region.blocks());
        dead.extend(blocks.filter(|&block| !dominance.is_reachable(block)).map(|block| block.id));
    });
    if dead.is_empty() {
        return generic.trim().to_owned();
    }
    for block in dead {
        module.ir.erase_block(block);
    }
    module.print(PrintOptions { generic: true, local_scope: true, ..PrintOptions::default() }).trim().to_owned()
}

fn run_together(programs: &[String], lowering: Lowering) -> Result<Vec<String>, Failure> {
    let flags = [lowering.flags(), vec!["--mlir-disable-threading"]].concat();
    let lowered = pipe("mlir-opt-22", &flags, &joined(programs)).map_err(Failure::NotLowered)?;
    // With AVX-512, LLVM cannot pass a `vector<1xi1>` to a function.
    let flags = ["-O0", "--mattr=-avx512f", "--entry-point-result=void", &LIBRARIES];
    let printed = pipe("mlir-runner-22", &flags, &lowered);
    // An error is about an op that was left unlowered. A crash has none.
    let printed = printed.map_err(|error| {
        if error.starts_with("mlir-runner-22 ended") { Failure::Crashed(error) } else { Failure::NotLowered(error) }
    })?;
    Ok(printed.split_terminator(FORM_FEED).map(defined_part).collect())
}

/// One module that runs all the programs. Their symbols get prefixes, except the library's, which start with `print`.
fn joined(generic_programs: &[String]) -> String {
    let mut declarations = BTreeSet::new();
    let mut module = String::new();
    let mut calls = String::new();
    for (number, program) in generic_programs.iter().enumerate() {
        let lines: Vec<&str> = program.lines().collect();
        let mut inside_module = lines[1..lines.len() - 1].iter();
        while let Some(line) = inside_module.next() {
            if line.contains("sym_name = \"print") {
                declarations.insert(format!("{line}\n{}\n", inside_module.next().unwrap()));
            } else if line.contains("@print") {
                module += &format!("{line}\n");
            } else {
                let line = spelled_out(line).replace('@', &format!("@p{number}_"));
                module += &line.replace("sym_name = \"", &format!("sym_name = \"p{number}_"));
                module.push('\n');
            }
        }
        calls += &format!("func.call @p{number}_main() : () -> ()\nfunc.call @putchar(%end) : (i32) -> i32\n");
    }
    module.extend(declarations);
    let end = u32::from(FORM_FEED);
    format!(
        "{module}func.func private @putchar(i32) -> i32\n\
         func.func @main() {{\n%end = arith.constant {end} : i32\n{calls}return\n}}\n"
    )
}

/// Leaves out what a program does not decide: the sign of a NaN, and where a printed buffer lies.
fn defined_part(output: &str) -> String {
    let without_layout = |line: &str| match line.split_once("sizes = ") {
        Some((_, rest)) => format!("sizes = {}\n", rest.split(" strides").next().unwrap()),
        None => format!("{line}\n"),
    };
    output.replace("-nan", "nan").lines().map(without_layout).collect()
}
