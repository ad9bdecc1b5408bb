//! The passes that suit every dialect.

mod canonicalize;
pub(crate) mod cse;
mod licm;
mod propagation;
mod reconcile_casts;
mod sccp;
mod strip_debuginfo;
mod symbol_dce;

use std::sync::Arc;

pub use canonicalize::{ApplyPatterns, Canonicalize};
use mlir_core::OpId;

use crate::{PassInfo, PassManager};

macro_rules! without_options {
    ($argument:literal, $name:literal, $summary:literal, $run:path) => {
        PassInfo {
            argument: $argument,
            name: $name,
            summary: $summary,
            options: &[],
            create: |_, _| {
                Ok(Arc::new(|manager: &mut PassManager, op: OpId| $run(&mut manager.editor, op).map(|_| ())))
            },
        }
    };
}

pub(crate) const ALL: &[PassInfo] = &[
    canonicalize::INFO,
    without_options!("cse", "CSE", "Merge ops that compute the same thing", cse::run),
    crate::inline::INFO,
    without_options!("loop-invariant-code-motion", "LoopInvariantCodeMotion", "Move pure ops out of loops", licm::run),
    without_options!(
        "reconcile-unrealized-casts",
        "ReconcileUnrealizedCastsPass",
        "Remove unrealized casts that cancel out",
        reconcile_casts::run
    ),
    without_options!("sccp", "SCCP", "Propagate constants through branches, loops and calls", sccp::run),
    without_options!("strip-debuginfo", "StripDebugInfo", "Make every location unknown", strip_debuginfo::run),
    without_options!("symbol-dce", "SymbolDCE", "Delete private symbols that nothing uses", symbol_dce::run),
];
