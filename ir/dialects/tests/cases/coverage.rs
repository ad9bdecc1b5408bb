//! Finds the messages, folds, patterns and syntaxes that no case reaches.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use mlir_core::Name;
use mlir_core::def::{Dialect, Dialects, OpDef, Traits};
use mlir_dialects::Builtins;
use mlir_passes::{Speculatable, rules_in};
use mlir_syntax::{Syntax, SyntaxForm};
use regex_lite::Regex;

use crate::case::{Case, files_below, repository};
use crate::{run, samples};

fn built_in(dialect_names: &[&str]) -> Vec<Arc<Dialect>> {
    dialect_names.iter().map(|name| Builtins.get(name).unwrap()).collect()
}

/// What the folder's cases leave out of these dialects.
pub fn gaps(folder_name: &str, dialect_names: &[&str]) -> Vec<String> {
    let cases = Case::all_in(folder_name);
    let mut gaps = unreached_messages(&cases, &[&format!("ir/dialects/src/{folder_name}")]);
    for dialect in &built_in(dialect_names) {
        gaps.extend(unfired_rules(&cases, dialect));
        gaps.extend(unused_syntaxes(&cases, dialect));
    }
    gaps
}

/// The places in these source folders that raise an error which no case expects.
pub fn unreached_messages(cases: &[Case], source_folders: &[&str]) -> Vec<String> {
    let errors = cases.iter().filter(|case| !case.errors.is_empty()).flat_map(|case| run::errors(&case.text));
    let origins = errors.map(|error| error.origin).chain([samples::fault_of_a_lost_definition().origin]);
    let reached: HashSet<(PathBuf, u32)> =
        origins.map(|origin| (repository().join(origin.file()), origin.line())).collect();
    // `self.` and `$verifier.` are the helpers and macros that the others go through.
    let raises_error = Regex::new(r"\b(ensure|require_that)!\(|\.(op_error|error)(_on)?\(").unwrap();
    let passes_on = Regex::new(r"(self|\$\w+)\.(op_error|error)(_on)?\(|^\s*//").unwrap();
    let mut unreached = Vec::new();
    for path in source_folders.iter().flat_map(|source| files_below(&repository().join(source), "rs")) {
        for (number, line) in (1..).zip(std::fs::read_to_string(&path).unwrap().lines()) {
            if raises_error.is_match(line) && !passes_on.is_match(line) && !reached.contains(&(path.clone(), number)) {
                let path = path.strip_prefix(repository()).unwrap().display();
                unreached.push(format!("{path}:{number}: no case raises this error"));
            }
        }
    }
    unreached
}

/// Linalg's structured ops are made from one table and share all their rules, so one stands for all.
fn family(def: &OpDef) -> Name {
    if def.tags.contains(&"LinalgOp") { "a structured linalg op" } else { def.name }
}

fn unfired_rules(cases: &[Case], dialect: &Dialect) -> BTreeSet<String> {
    let mut fired = HashSet::new();
    for case in cases {
        for done in case.rewrites.iter().filter_map(|expected| run::rewrite(&case.text, &expected.pipeline).ok()) {
            for (op, rule) in done.fired {
                fired.insert((Builtins.op(op).map_or(op, |def| family(&def)), rule));
                fired.insert(("any op", rule));
            }
        }
    }
    let of_ops = dialect.ops.values().flat_map(|def| rules_in(&def.extensions).map(|rule| (family(def), rule)));
    let of_dialect = rules_in(&dialect.extensions).map(|rule| ("any op", rule));
    let unfired = of_ops.chain(of_dialect).filter(|key| !fired.contains(key));
    unfired.map(|(op, rule)| format!("{}: no case fires {} on {op}", rule.origin, rule.name)).collect()
}

/// The ops with a parser and a printer of their own that no valid case holds.
fn unused_syntaxes(cases: &[Case], dialect: &Dialect) -> BTreeSet<String> {
    let mut used = HashSet::new();
    for module in cases.iter().filter_map(|case| run::parse(&case.text).ok()) {
        module.ir.op(module.root).walk(&mut |op| _ = used.insert(family(op.def())));
    }
    let is_custom =
        |def: &OpDef| def.get::<Syntax>().is_some_and(|syntax| matches!(syntax.form, SyntaxForm::Custom(..)));
    let unused = dialect.ops.values().filter(|def| is_custom(def) && !used.contains(family(def)));
    unused.map(|def| format!("no valid case has {}", family(def))).collect()
}

/// Whether each op may leave a loop that might not run. It stands in a file so that each decision is reviewed.
pub fn hoisting_table(dialect_names: &[&str]) -> String {
    let decision = |def: &OpDef| {
        if def.has(Traits::TERMINATOR) {
            "never"
        } else if def.get::<Speculatable>().is_some() {
            "if it is shown to be safe"
        } else if def.has(Traits::SPECULATABLE) {
            if def.has(Traits::NO_EFFECTS) { "always" } else { "if it has no effects" }
        } else if def.has(Traits::RECURSIVELY_SPECULATABLE) {
            "if the ops in it may"
        } else {
            "never"
        }
    };
    let dialects = built_in(dialect_names);
    let ops = dialects.iter().flat_map(|dialect| dialect.ops.values());
    let lines: BTreeSet<String> = ops.map(|def| format!("{}: {}\n", def.name, decision(def))).collect();
    lines.into_iter().collect()
}
