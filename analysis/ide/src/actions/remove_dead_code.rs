//! Removes an unused pure value, or the blocks of a region that no branch leads to.

use mlir_core::verify::Dominance;
use mlir_core::{Code, Op};
use mlir_syntax::Span;

use super::selection::keys;
use super::{Computed, Offers, Selection};
use crate::edit::{Reach, Workpiece};

/// How far from the cursor to look, since a line may hold a whole file.
const REACH: u32 = 512;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let cursor = selection.span.start;
    let line = document.line_at(cursor);
    let near = Span::new(line.start.max(cursor.saturating_sub(REACH)), line.end.min(cursor.saturating_add(REACH)));

    let nearest = document.dead_code(near).into_iter().min_by_key(|lint| lint.span.start.abs_diff(cursor));
    let Some(lint) = nearest else { return };
    let Some(op) = selection.op_of(&lint) else { return };
    if lint.code == Code::UnusedValue {
        offers.add_fix(&lint, "Remove the unused value", || remove_op(selection, op));
    } else {
        offers.add_fix(&lint, "Remove the unreachable blocks", || remove_blocks(selection, op));
    }
}

fn remove_op(selection: &Selection, op: Op) -> Computed {
    let mut piece = Workpiece::new(selection.document, &[op.key()], Reach::Near)?;
    piece.ir.erase(piece.selected[0]);
    piece.finish()
}

fn remove_blocks(selection: &Selection, owner: Op) -> Computed {
    let mut dominance = Dominance::default();
    let blocks = owner.regions().flat_map(|region| region.blocks());
    let unreachable = blocks.filter(|&block| !dominance.is_reachable(block));
    let ops: Vec<Op> = unreachable.flat_map(|block| block.ops()).collect();

    let mut piece = Workpiece::new(selection.document, &keys(&ops), Reach::Near)?;
    for op in piece.selected.clone() {
        if let Some(block) = piece.ir.op(op).block().map(|block| block.id) {
            piece.ir.erase_block(block);
        }
    }
    piece.finish()
}
