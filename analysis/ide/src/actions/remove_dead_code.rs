//! Removes an unused pure value, or the blocks of a region that no branch leads to.

use mlir_core::verify::Dominance;
use mlir_core::{Code, Op};
use mlir_syntax::Span;

use super::selection::keys;
use super::{Computed, Offers, Selection};
use crate::edit::{Reach, Workpiece};

const REACH: u32 = 512;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let (document, cursor) = (selection.document, selection.span.start);
    let line = document.line_at(cursor);
    // A line may hold a whole file.
    let near = Span::new(line.start.max(cursor.saturating_sub(REACH)), line.end.min(cursor.saturating_add(REACH)));
    // Of several on one line, the nearest.
    if let Some(lint) = document.dead_code(near).into_iter().min_by_key(|lint| lint.span.start.abs_diff(cursor))
        && let Some(op) = selection.op_of(&lint)
    {
        if lint.code == Code::UnusedValue {
            offers.add_fix(&lint, "Remove the unused value", || {
                let mut piece = Workpiece::new(document, &[op.key()], Reach::Near)?;
                piece.ir.erase(piece.selected[0]);
                piece.finish()
            });
        } else {
            offers.add_fix(&lint, "Remove the unreachable blocks", || remove_blocks(selection, op));
        }
    }
}

fn remove_blocks(selection: &Selection, owner: Op) -> Computed {
    let mut dominance = Dominance::default();
    let dead: Vec<_> =
        owner.regions().flat_map(|region| region.blocks()).filter(|&block| !dominance.is_reachable(block)).collect();
    let ops: Vec<Op> = dead.iter().flat_map(|block| block.ops()).collect();
    let mut piece = Workpiece::new(selection.document, &keys(&ops), Reach::Near)?;
    for op in piece.selected.clone() {
        piece.ir.op(op).block().map(|block| block.id).into_iter().for_each(|block| piece.ir.erase_block(block));
    }
    piece.finish()
}
