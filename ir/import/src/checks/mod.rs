//! What the C++ verifiers of MLIR's own dialects check most often, in their words.
//!
//! A check is attached by a trait or interface where MLIR's C++ for that one has the rule, and so holds for any project's
//! op. The others go by an op's name. The headers may be of any version, so a check reaches an op's parts only through
//! [`Parts`](parts::Parts), and gives up where one is not as it expects.

mod acc;
mod amdgpu;
mod asynchronous;
mod atomics;
mod common;
mod emitc;
mod gpu;
mod llvm;
mod ml_program;
mod nvgpu;
mod nvvm;
mod omp;
mod parts;
mod quant;
mod shape;
mod sparse_tensor;
mod spirv;
mod text_types;
mod tosa;
mod transform;

use std::sync::Arc;

use mlir_core::Op;
use mlir_core::def::{Dialect, Instance, OpDef, ParamDef};
use mlir_core::verify::Verifier;
pub(crate) use transform::ConsumesOperands;

use crate::Declares;

type Check = fn(Op, &mut Verifier) -> Option<()>;

/// The checks of one dialect. Each function takes a name without the dialect's prefix.
#[derive(Clone, Copy)]
struct Checks {
    /// Those that stand in for an op's verifier, in the order that they run.
    verifier: fn(&str) -> &'static [Check],
    /// Those of the ops that ODS does not say have a verifier: an interface or the dialect runs them.
    undeclared: fn(&str) -> &'static [Check],
    symbols: fn(&str) -> Option<Check>,
    /// What is wrong with an instance of a type or attribute.
    params: fn(&str, &Instance) -> Option<String>,
}

impl Checks {
    const NONE: Self = Self { verifier: |_| &[], undeclared: |_| &[], symbols: |_| None, params: |_, _| None };

    /// A project may have a `gpu` or a `shape` of its own, so a dialect is known by its C++ namespace too.
    fn of(dialect: &str, namespace: &str) -> Option<Self> {
        let last = namespace.trim_start_matches(':').strip_prefix("mlir::")?;
        if !last.eq_ignore_ascii_case(dialect) {
            return None;
        }
        Some(match dialect {
            "acc" => acc::CHECKS,
            "amdgpu" => amdgpu::CHECKS,
            "async" => asynchronous::CHECKS,
            "emitc" => emitc::CHECKS,
            "gpu" => gpu::CHECKS,
            "llvm" => llvm::CHECKS,
            "ml_program" => ml_program::CHECKS,
            "nvgpu" => nvgpu::CHECKS,
            "nvvm" => nvvm::CHECKS,
            "omp" => omp::CHECKS,
            "quant" => quant::CHECKS,
            "shape" => shape::CHECKS,
            "sparse_tensor" => sparse_tensor::CHECKS,
            "spirv" => spirv::CHECKS,
            "tosa" => tosa::CHECKS,
            "transform" => transform::CHECKS,
            _ => return None,
        })
    }
}

/// The checks that come with a trait or an interface.
fn of_trait(tag: &str) -> &'static [Check] {
    match tag {
        "AtomicCaptureOpInterface" => &[atomics::capture],
        "AtomicReadOpInterface" => &[atomics::read],
        "AtomicUpdateOpInterface" => &[atomics::update],
        "LoopWrapperInterface" => &[omp::loop_wrapper],
        "PossibleTopLevelTransformOpTrait" => &[transform::may_be_top_level, transform::nested_has_operands],
        "TosaShapeOperatorWithSameRanks" => &[tosa::same_shape_ranks],
        _ => &[],
    }
}

/// `namespace` is that of the op's dialect in C++.
pub(crate) fn attach_to_op(def: &mut OpDef, namespace: &str) {
    for tag in def.tags.clone() {
        add(def, of_trait(tag));
    }

    let Some(checks) = Checks::of(def.dialect(), namespace) else { return };
    let mnemonic = def.name.split_once('.').map_or("", |(_, mnemonic)| mnemonic);
    add(def, (checks.undeclared)(mnemonic));
    if let Some(check) = (checks.symbols)(mnemonic) {
        def.symbol_check = Some(Arc::new(move |op, verifier| run_surely(check, op, verifier)));
    }

    // In a version where the op has no verifier, it has none of these rules.
    let declares = def.get::<Declares>().copied().unwrap_or_default();
    if declares.verifier {
        add(def, (checks.verifier)(mnemonic));
        let is_partly_verified = !def.checks.is_empty() || def.symbol_check.is_some();
        def.with(Declares { is_partly_verified, ..declares });
    }
}

fn add(def: &mut OpDef, checks: &[Check]) {
    for &check in checks {
        def.verifier(move |op, verifier| run_surely(check, op, verifier));
    }
}

/// These checks judge only what they can read, so a fault stands even if the op has a type that is kept as text.
fn run_surely(check: Check, op: Op, verifier: &mut Verifier) -> Option<()> {
    let count = verifier.faults.len();
    let outcome = check(op, verifier);
    for fault in &mut verifier.faults[count..] {
        fault.is_sure = true;
    }
    outcome
}

/// For a type or attribute that has a verifier in C++.
pub(crate) fn attach_to_params(def: &mut ParamDef, namespace: &str) {
    if let Some(Checks { params, .. }) = Checks::of(def.dialect(), namespace) {
        def.verify = Some(Arc::new(move |instance| params(instance.def.mnemonic(), instance).map_or(Ok(()), Err)));
        if def.name == "sparse_tensor.encoding" {
            def.extensions.insert(sparse_tensor::ENCODING);
        }
    }
}

/// Adds the checks of the types that only C++ defines.
pub(crate) fn attach_to_dialect(dialect: &mut Dialect, namespace: &str) {
    if Checks::of(dialect.name, namespace).is_some() {
        text_types::declare(dialect);
    }
}
