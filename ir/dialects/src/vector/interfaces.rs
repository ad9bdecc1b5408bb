//! Constants, inlining, and the effects of transfers.

use mlir_core::Op;
use mlir_core::def::{Dialect, Effect, EffectKind, Effects, ValueEffects};
use mlir_passes::{AltersBody, DialectRules, Inlining, Speculatable, require};

use super::views::{Mask, Transfer, TransferRead, TransferWrite, result_position};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(crate::arith::constant_op).with(Inlining::OPS_ONLY);
    dialect.extend(Mask::NAME).with(AltersBody);
    for name in [TransferRead::NAME, TransferWrite::NAME] {
        let transfer = dialect.extend(name);
        transfer.effects = Effects::Computed(transfer_effects);
        transfer.with(Speculatable(stays_in_tensor));
    }
    crate::common::destination::declare(dialect.extend(TransferWrite::NAME));
}

/// A transfer to or from a tensor has none.
fn transfer_effects(op: Op<'_>) -> ValueEffects<'_> {
    let kind = if op.is("vector.transfer_read") { EffectKind::Read } else { EffectKind::Write };
    op.group("base").filter(|base| base.ty().is_memref()).map(|base| Effect { kind, on: Some(base) }).collect()
}

fn stays_in_tensor(op: Op) -> bool {
    let transfer = Transfer(op);
    let stays_within = |dim| transfer.fits(dim).or_else(|| checks_bounds(transfer, dim)).is_some();
    transfer.base().ty().is_tensor() && (0..transfer.indices().len()).all(stays_within)
}

/// `Some` if the transfer itself leaves out the lanes that pass the end of this dimension.
fn checks_bounds(transfer: Transfer, dim: usize) -> Option<()> {
    let along = result_position(transfer.map()?, dim as u32)?;
    require(transfer.extent(dim).is_some() && transfer.start(dim)? >= 0)?;
    let promises_to_fit = transfer.attr("in_bounds")?.as_array()?.get(along)?.as_bool()?;
    require(!promises_to_fit)
}
