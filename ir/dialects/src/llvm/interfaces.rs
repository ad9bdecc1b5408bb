//! What `llvm` tells the passes about hoisting and effects.

use mlir_core::Op;
use mlir_core::def::{Dialect, Effect, EffectKind, Effects, ValueEffects};
use mlir_passes::Speculatable;

use super::attributes::{EXCEPTION_BEHAVIORS, ROUNDING_MODES, keyword};
use crate::arith::{signed_division_is_safe, unsigned_division_is_safe};

pub(super) fn attach(dialect: &mut Dialect) {
    for name in ["llvm.udiv", "llvm.urem"] {
        dialect.extend(name).with(Speculatable(unsigned_division_is_safe));
    }
    for name in ["llvm.sdiv", "llvm.srem"] {
        dialect.extend(name).with(Speculatable(signed_division_is_safe));
    }
    dialect.extend("llvm.inttoptr").with(Speculatable(promises_no_memory));
    dialect.extend("llvm.intr.experimental.constrained.fptrunc").effects = Effects::Computed(float_environment_effects);
}

/// It is undefined to call an address dereferenceable where it is not.
fn promises_no_memory(op: Op) -> bool {
    op.attr("dereferenceable").is_none()
}

/// A constrained op may read the processor's rounding mode, and may trap or set its exception flags.
fn float_environment_effects(op: Op<'_>) -> ValueEffects<'_> {
    let mut effects = ValueEffects::new();
    if keyword(op, "roundingmode", &ROUNDING_MODES) == Some("dynamic") {
        effects.push(Effect { kind: EffectKind::Read, on: None });
    }
    if keyword(op, "fpExceptionBehavior", &EXCEPTION_BEHAVIORS) != Some("ignore") {
        effects.push(Effect { kind: EffectKind::Write, on: None });
    }
    effects
}
