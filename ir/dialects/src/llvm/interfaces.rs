//! What `llvm` tells the passes: how its constants are made, its branches, its effects, and what may be hoisted.

use mlir_core::def::{Branch, Dialect, Effect, EffectKind, Effects, Signature, ValueEffects};
use mlir_core::{Attr, AttrKind, Name, Op, Type, Types};
use mlir_passes::{DialectRules, Speculatable};

use super::attributes::{EXCEPTION_BEHAVIORS, ORDERINGS, ROUNDING_MODES, keyword};
use super::types::{is_compatible_outer, is_pointer};
use super::views::Func;
use crate::arith::{signed_division_is_safe, unsigned_division_is_safe};
use crate::cf;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(constant_op);
    dialect.extend(Func::NAME).with(Signature(signature));

    dialect.extend("llvm.br").with(never_decided(cf::JUMP));
    dialect.extend("llvm.cond_br").with(never_decided(cf::CONDITIONAL));
    dialect.extend("llvm.switch").with(never_decided(cf::SWITCH));
    dialect.extend("llvm.invoke").with(never_decided(cf::CONDITIONAL));

    for name in ["llvm.udiv", "llvm.urem"] {
        dialect.extend(name).with(Speculatable(unsigned_division_is_safe));
    }
    for name in ["llvm.sdiv", "llvm.srem"] {
        dialect.extend(name).with(Speculatable(signed_division_is_safe));
    }
    dialect.extend("llvm.inttoptr").with(Speculatable(promises_no_memory));

    dialect.extend("llvm.load").effects = Effects::Computed(|op| access_effects(op, EffectKind::Read));
    dialect.extend("llvm.store").effects = Effects::Computed(|op| access_effects(op, EffectKind::Write));
    dialect.extend("llvm.intr.experimental.constrained.fptrunc").effects = Effects::Computed(float_environment_effects);
}

fn constant_op(value: &Attr, ty: Type) -> Option<Name> {
    match value.kind() {
        AttrKind::SymbolRef(_) => is_pointer(ty).then_some("llvm.mlir.addressof"),
        _ => (value.ty() == Some(ty) && is_compatible_outer(ty)).then_some("llvm.mlir.constant"),
    }
}

fn signature(op: Op) -> Option<(Types, Types)> {
    let function = Func(op).function_type()?;
    Some((function.inputs, function.result.into_iter().collect()))
}

/// It passes its operands as `cf`'s branch does, but as upstream has it, constants do not say where it goes.
fn never_decided(branch: Branch) -> Branch {
    Branch { taken: |_, _| None, ..branch }
}

/// It is undefined to call an address dereferenceable where it is not.
fn promises_no_memory(op: Op) -> bool {
    op.attr("dereferenceable").is_none()
}

/// A volatile or ordered access keeps its place among all others.
fn access_effects(op: Op<'_>, kind: EffectKind) -> ValueEffects<'_> {
    let mut effects = ValueEffects::new();
    effects.push(Effect { kind, on: Some(op.value("addr")) });
    let is_ordered = !matches!(keyword(op, "ordering", &ORDERINGS), Some("not_atomic" | "unordered"));
    if is_ordered || op.attr("volatile_").is_some() {
        effects.push(Effect { kind: EffectKind::Write, on: None });
        effects.push(Effect { kind: EffectKind::Read, on: None });
    }
    effects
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
