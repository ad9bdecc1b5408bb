//! What may be done to an op without changing what the program does.

use mlir_core::def::{Effect, EffectKind, Traits};
use mlir_core::{Op, Value};

use crate::Speculatable;

/// Whether each effect of the op, and of the ops that it runs, is known and passes the test.
pub(crate) fn all_effects<'a>(op: Op<'a>, test: &mut impl FnMut(Op<'a>, Effect<Value<'a>>) -> bool) -> bool {
    if op.has(Traits::NO_EFFECTS) {
        return true;
    }
    let Some(effects) = op.effects() else { return false };
    if !effects.into_iter().all(|effect| test(op, effect)) {
        return false;
    }
    !op.has(Traits::RECURSIVE_EFFECTS) || op.regions().flat_map(|region| region.ops()).all(|op| all_effects(op, test))
}

/// Whether it neither reads nor changes memory.
pub fn is_effect_free(op: Op) -> bool {
    all_effects(op, &mut |_, _| false)
}

/// Whether it could be deleted if its results were unused.
pub fn is_removable(op: Op) -> bool {
    let harmless = &mut |owner: Op, effect: Effect<Value>| {
        let allocates = |value: Value| {
            let own = owner.effects().unwrap_or_default();
            value.defining_op() == Some(owner)
                && own.iter().any(|other| other.kind == EffectKind::Allocate && other.on == Some(value))
        };
        effect.kind == EffectKind::Read || effect.on.is_some_and(allocates)
    };
    !op.def().might_have(Traits::TERMINATOR) && !op.has(Traits::SYMBOL) && all_effects(op, harmless)
}

/// Whether it may run where the program would not have run it.
pub fn is_speculatable(op: Op) -> bool {
    let inner = || op.regions().flat_map(|region| region.ops()).all(is_speculatable);
    match op.def().get::<Speculatable>() {
        Some(Speculatable(allows)) => allows(op) && inner(),
        None => op.has(Traits::SPECULATABLE) || (op.has(Traits::RECURSIVELY_SPECULATABLE) && inner()),
    }
}
