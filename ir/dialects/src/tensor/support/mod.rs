//! Calculations that verifiers, folds and patterns share, those of later dialects too.

mod known_size;

pub use known_size::{KnownSize, lies_within};
use mlir_core::Op;
use mlir_core::def::EffectKind;

/// Whether `later`, which uses a result of `op`, runs whenever `op` has. Only then does what it asserts of that result
/// hold at `op` already.
pub fn always_reaches(op: Op, later: Op) -> bool {
    let following = std::iter::successors(op.next(), |op| op.next());
    op.block() == later.block() && !following.take_while(|&between| between != later).any(may_end_program)
}

/// An assertion says so by a write to no particular buffer.
fn may_end_program(op: Op) -> bool {
    let Some(effects) = op.effects() else { return true };
    effects.iter().any(|effect| effect.kind == EffectKind::Write && effect.on.is_none())
        || op.regions().flat_map(|region| region.ops()).any(may_end_program)
}
