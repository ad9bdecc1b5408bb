//! The dialects that need nothing installed, a folder each: declarations, syntax, verifiers, folds and patterns.
//!
//! It knows nothing of salsa or files. Ops, operands and attributes have upstream's names, and errors upstream's words.
//!
//! A dialect's folder has those of these modules that it needs. A long one is a folder in its turn.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `mod.rs` | `dialect()`, and what other dialects may use |
//! | `ops` | the declarations of the ops |
//! | `types`, `attributes` | its types; its attributes and enums |
//! | `views` | typed views, which name the parts of an op |
//! | `syntax` | hand-written parsers, printers and directives, and the names of results |
//! | `verify` | verifiers, and the inference of types |
//! | `interfaces` | effects, hoisting, inlining, control flow, and how constants are made |
//! | `folds`, `patterns` | the rewrites, each under an example of what it does |
//! | `support` | what several of these share |
//! | `tests` | what a case in `ir/dialects/tests/cases` cannot express |
//!
//! A dialect imports only `common` and those before it in this order: builtin, ub, func, arith, cf, math, index,
//! complex, llvm, pdl, irdl, affine, memref, tensor, bufferization, scf, vector, linalg, stablehlo, chlo, sdy.

pub mod affine;
pub mod arith;
pub mod bufferization;
pub mod builtin;
pub mod cf;
pub mod chlo;
pub mod common;
pub mod complex;
mod conversions;
pub mod func;
pub mod index;
pub mod irdl;
pub mod linalg;
pub mod llvm;
pub mod math;
pub mod memref;
#[cfg(test)]
mod odd_ir_tests;
pub mod pdl;
pub mod scf;
pub mod sdy;
pub mod stablehlo;
pub mod tensor;
pub mod ub;
pub mod vector;

use std::sync::{Arc, OnceLock};

use mlir_core::Name;
use mlir_core::def::{Dialect, Dialects};
use mlir_passes::Registry;

/// The dialects whose own compilers have folds and patterns that are not built in.
pub const WITHOUT_REWRITES: &[Name] = &["chlo", "llvm", "sdy", "stablehlo"];

type Declare = fn() -> Dialect;

const DIALECTS: &[(Name, Declare)] = &[
    ("affine", affine::dialect),
    ("arith", arith::dialect),
    ("bufferization", bufferization::dialect),
    ("builtin", builtin::dialect),
    ("cf", cf::dialect),
    ("chlo", chlo::dialect),
    ("complex", complex::dialect),
    ("func", func::dialect),
    ("index", index::dialect),
    ("irdl", irdl::dialect),
    ("linalg", linalg::dialect),
    ("llvm", llvm::dialect),
    ("math", math::dialect),
    ("memref", memref::dialect),
    ("pdl", pdl::dialect),
    ("scf", scf::dialect),
    ("sdy", sdy::dialect),
    ("stablehlo", stablehlo::dialect),
    ("tensor", tensor::dialect),
    ("ub", ub::dialect),
    ("vector", vector::dialect),
];

/// The built-in dialects. Each is declared when it is first asked for.
#[derive(Clone, Copy)]
pub struct Builtins;

impl Dialects for Builtins {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        static DECLARED: [OnceLock<Arc<Dialect>>; DIALECTS.len()] = [const { OnceLock::new() }; DIALECTS.len()];
        let index = DIALECTS.iter().position(|(own, _)| *own == name)?;
        let (_, declare) = DIALECTS[index];
        Some(DECLARED[index].get_or_init(|| Arc::new(declare())).clone())
    }

    fn names(&self) -> Vec<Name> {
        DIALECTS.iter().map(|(name, _)| *name).collect()
    }
}

/// Every pass: those that suit any dialect, and the conversions between these.
pub fn passes() -> Registry {
    let mut registry = Registry::default();
    registry.passes.extend([conversions::ARITH_TO_LLVM, conversions::SCF_TO_CF]);
    registry
}

#[cfg(test)]
mod tests {
    use mlir_syntax::{Syntax, SyntaxForm};

    use super::*;

    #[test]
    fn every_op_has_a_summary_and_a_syntax_that_compiles() {
        let mut faults = Vec::new();
        for dialect in Builtins.names().into_iter().map(|name| Builtins.get(name).unwrap()) {
            for def in dialect.ops.values() {
                match def.get::<Syntax>().map(|syntax| &syntax.form) {
                    _ if def.docs.summary.is_empty() => faults.push(format!("{}: no summary", def.name)),
                    None => faults.push(format!("{}: no syntax", def.name)),
                    Some(SyntaxForm::Format(format)) => {
                        if let Err(error) = format.compile(def) {
                            faults.push(format!("{}: {}", def.name, error.message));
                        }
                    }
                    Some(_) => {}
                }
            }
        }
        assert_eq!(faults, Vec::<String>::new());
    }
}
