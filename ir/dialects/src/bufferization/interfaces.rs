//! The effects that depend on an op's types or users, and what may be inlined.

use mlir_core::Op;
use mlir_core::def::{Dialect, Effect, EffectKind, Effects, ValueEffects};
use mlir_passes::Inlining;

use super::support::is_only_read;
use super::views::{Materialize, ToBuffer};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY);
    dialect.extend(Materialize::NAME).effects = Effects::Computed(materialize_effects);
    dialect.extend(ToBuffer::NAME).effects = Effects::Computed(to_buffer_effects);
}

fn materialize_effects(op: Op) -> ValueEffects {
    let dest = Materialize(op).dest();
    let mut effects = ValueEffects::new();
    if !dest.ty().is_tensor() {
        effects.push(Effect { kind: EffectKind::Write, on: Some(dest) });
    }
    effects
}

/// A buffer that is written may be a copy, so that two of them must not be merged.
fn to_buffer_effects(op: Op) -> ValueEffects {
    let to_buffer = ToBuffer(op);
    let mut effects = ValueEffects::new();
    if !is_only_read(to_buffer) {
        effects.push(Effect { kind: EffectKind::Allocate, on: Some(to_buffer.buffer()) });
    }
    effects
}
