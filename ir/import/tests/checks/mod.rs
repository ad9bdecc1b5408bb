//! The checks that stand in for upstream's C++. Each `.mlir` file here has cases between `// -----` lines. A case has
//! the one error that its `expected-error` comment states, or none, and `mlir-opt` must say the same.

use std::collections::HashSet;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock};

use mlir_core::Module;
use mlir_syntax::{Diagnostic, ModuleText};
use regex_lite::Regex;

use crate::support::{Loaded, unchecked_ops};
use crate::{toy_with, upstream};

const SEPARATOR: &str = "// -----\n";

static UPSTREAM: LazyLock<Loaded> = LazyLock::new(upstream);

fn files_below(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|own| own == extension) {
            files.push(path);
        }
    }
    files
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// An error, by its line in the case and its message without the op's name.
#[derive(Debug, PartialEq)]
struct Error {
    line: usize,
    message: String,
}

impl Error {
    fn new(line: usize, message: &str) -> Self {
        static OP_NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^'[\w.]+' op ").unwrap());
        Self { line, message: OP_NAME.replace(message, "").trim().to_owned() }
    }

    fn expected_in(case: &str) -> Option<Self> {
        let (before, rest) = case.split_once("// expected-error @+1 {{")?;
        Some(Self::new(before.matches('\n').count() + 2, rest.split_once("}}\n")?.0))
    }
}

fn our_errors(case: &str) -> Vec<Diagnostic> {
    match Module::parse(case, &*UPSTREAM) {
        Ok(module) => {
            assert_eq!(unchecked_ops(&module), [""; 0], "in\n{case}");
            Vec::new()
        }
        Err(errors) => errors,
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_case_has_its_error_and_no_other() {
    let mut wrong = Vec::new();
    for path in files_below("tests/checks", "mlir") {
        for case in read(&path).split(SEPARATOR) {
            let line_of = |error: &Diagnostic| case[..error.span.start as usize].matches('\n').count() + 1;
            let found: Vec<_> =
                our_errors(case).iter().map(|error| Error::new(line_of(error), &error.message)).collect();
            if found != Vec::from_iter(Error::expected_in(case)) {
                wrong.push(format!("{found:?} in{case}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// All the errors of a file's cases, each by its line in the file.
fn errors_of_mlir_opt(text: &str) -> Vec<Error> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(text.as_bytes()).unwrap();
    input.rewind().unwrap();
    let output =
        Command::new("timeout").args(["60", "mlir-opt-22", "--split-input-file"]).stdin(input).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "mlir-opt-22 ended with {}", output.status);

    let pattern =
        Regex::new(r"(?m)^(?:within split at <stdin>:(\d+) offset |<stdin>):(\d+):\d+: error: (.*)$").unwrap();
    let error = |parts: regex_lite::Captures| {
        let first_line: usize = parts.get(1).map_or(1, |digits| digits.as_str().parse().unwrap());
        Error::new(first_line + parts[2].parse::<usize>().unwrap() - 1, &parts[3])
    };
    pattern.captures_iter(&String::from_utf8_lossy(&output.stderr)).map(error).collect()
}

#[test]
#[ignore = "needs LLVM 22"]
fn mlir_opt_agrees_with_each_case() {
    for path in files_below("tests/checks", "mlir") {
        let text = read(&path);
        let theirs = errors_of_mlir_opt(&text);
        let mut lines_before = 0;
        for case in text.split(SEPARATOR) {
            let lines = lines_before + 1..=lines_before + case.lines().count();
            let first = theirs.iter().find(|error| lines.contains(&error.line));
            let first = first.map(|error| Error::new(error.line - lines_before, &error.message));
            assert_eq!(first, Error::expected_in(case), "in {}:{case}", path.display());
            lines_before = lines.end() + 1;
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_message_has_a_case() {
    let mut reached = HashSet::new();
    for path in files_below("tests/checks", "mlir") {
        for error in read(&path).split(SEPARATOR).flat_map(our_errors) {
            let repository = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
            reached.insert((repository.join(error.origin.file()), error.origin.line()));
        }
    }

    let raises_error =
        Regex::new(r"\b(ensure|require_that)!\(|\.(op_error|error)(_on)?\(|\brequired_symbol\(").unwrap();
    let mut unreached = Vec::new();
    for path in files_below("src/checks", "rs") {
        for (number, line) in (1..).zip(read(&path).lines()) {
            // `required_symbol` reports in its caller's name.
            let passes_on = line.contains("Target::Attr(attr)");
            if raises_error.is_match(line) && !passes_on && !reached.contains(&(path.clone(), number)) {
                unreached.push(format!("{}:{number}", path.display()));
            }
        }
    }
    assert!(unreached.is_empty(), "no case raises the errors at\n{}", unreached.join("\n"));
}

/// A dialect `tosa` in that namespace, whose `reverse` has these arguments and a verifier.
fn other_tosa(namespace: &str, arguments: &str) -> Loaded {
    let (ods, _) = toy_with(&format!(
        r#"def Other : Dialect {{ let name = "tosa"; let cppNamespace = "{namespace}"; }}
        def OtherReverse : Op<Other, "reverse"> {{ let arguments = (ins {arguments}); let hasVerifier = 1; }}"#
    ));
    Loaded(vec![Arc::new(ods.dialect("tosa").unwrap())])
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_check_by_name_leaves_another_definition_alone() {
    let text = r#"%0 = "test.value"() : () -> tensor<2xf32>
        "tosa.reverse"(%0) <{axis = 3 : i32}> : (tensor<2xf32>) -> ()"#;
    let error = other_tosa("mlir::tosa", "AnyType:$input1, I32Attr:$axis").run(text).unwrap_err();
    assert!(error.contains("to be larger than reverse axis (3)"), "{error}");

    other_tosa("acme::tosa", "AnyType:$input1, I32Attr:$axis").run(text).unwrap();
    other_tosa("mlir::tosa", "AnyType:$source, I32Attr:$axis").run(text).unwrap();
    other_tosa("mlir::tosa", "Variadic<AnyType>:$input1, I32Attr:$axis").run(text).unwrap();
    other_tosa("mlir::tosa", "AnyType:$axis").run(&text.replace("<{axis = 3 : i32}>", "")).unwrap();
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_trait_brings_its_check_to_a_projects_op() {
    let (ods, _) = toy_with(
        r#"include "mlir/Dialect/Transform/IR/TransformDialect.td"
        def Other : Dialect { let name = "acme"; }
        def Script : Op<Other, "script", [PossibleTopLevelTransformOpTrait]> { let regions = (region AnyRegion:$body); }"#,
    );
    let dialects = Loaded(vec![Arc::new(ods.dialect("acme").unwrap())]);
    let error = dialects.run(r#""acme.script"() ({ "test.end"() : () -> () }) : () -> ()"#).unwrap_err();
    assert!(error.contains("expects the entry block to have at least one argument"), "{error}");
}
