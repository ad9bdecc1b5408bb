//! Calculations that verifiers, folds and patterns share, those of later dialects too.

mod casts;
mod known_size;
mod shapes;
mod sizes;

use mlir_core::Op;
use mlir_core::def::EffectKind;

pub use self::casts::{
    TypedOperands, accepts, before_cast, cast_to, rebuild, refines, replace_casting, uncast_operands, with_operands,
};
pub use self::known_size::{KnownSize, lies_within};
pub use self::shapes::{counts_may_agree, dropped_dims, joined_shape, padded_shape};
pub use self::sizes::{empty, size_of, sum};

/// Whether `later`, which uses a result of `op`, runs whenever `op` has. Only then does what it asserts of that result
/// hold at `op` already.
pub fn always_reaches(op: Op, later: Op) -> bool {
    let following = std::iter::successors(op.next(), |op| op.next());
    let mut between = following.take_while(|&other| other != later);
    op.block() == later.block() && !between.any(may_end_program)
}

/// An assertion says so by a write to no particular buffer.
fn may_end_program(op: Op) -> bool {
    let Some(effects) = op.effects() else { return true };
    effects.iter().any(|effect| effect.kind == EffectKind::Write && effect.on.is_none())
        || op.regions().flat_map(|region| region.ops()).any(may_end_program)
}
