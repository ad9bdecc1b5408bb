//! The ops that take blocks out of vectors, and put them in.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::same_type;
use crate::vector::support::{chain, dense, lane_count, lane_within, sizes};
use crate::vector::views::{ExtractSlice, InsertSlice};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(ExtractSlice::NAME).fold(same_type).fold(of_inserts).fold(of_constant);
    dialect.extend(InsertSlice::NAME).fold(same_type);
}

/// `extract_strided_slice(insert_strided_slice(x, _)) -> extract_strided_slice(x)`, past the inserts that lie elsewhere
fn of_inserts(op: Op, _: &Constants) -> Option<Folded> {
    let extract = ExtractSlice(op);
    let offsets = extract.all_offsets()?;
    let taken = sizes(op.result_type());
    for insert in chain(InsertSlice::defining(extract.source()), |insert| InsertSlice::defining(insert.dest())) {
        let block = sizes(insert.value_to_store().ty());
        require(block.len() == taken.len())?;

        // Where the slice starts and ends, counted from the corner of the inserted block.
        let starts: Vec<i64> = offsets.iter().zip(insert.offsets()?).map(|(own, corner)| own - corner).collect();
        let end = |dim: usize| starts[dim] + taken[dim];
        let is_inside = (0..starts.len()).all(|dim| starts[dim] >= 0 && end(dim) <= block[dim]);
        if is_inside {
            let written = &starts[..extract.offsets()?.len()];
            let offsets = Attr::array(written.iter().copied().map(Attr::i64));
            return Some(Update::new().set("source", insert.value_to_store()).attr("offsets", offsets).into());
        }
        let is_elsewhere = (0..starts.len()).any(|dim| end(dim) <= 0 || starts[dim] >= block[dim]);
        require(is_elsewhere)?;
    }
    None
}

/// `extract_strided_slice([1, 2, 3]) {offsets = [1], sizes = [2]} -> [2, 3]`
fn of_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let extract = ExtractSlice(op);
    let source = constants.get(extract.source())?.as_dense()?;
    let offsets = extract.all_offsets()?;
    let ty = op.result_type();
    let count = if source.is_splat() { 1 } else { lane_count(ty)? };
    let lanes = (0..count).map(|lane| source.get(lane_within(source.ty(), &offsets, ty, lane)));
    Some(dense(ty, lanes).into())
}
