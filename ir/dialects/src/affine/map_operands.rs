//! Says which operands each map is applied to, for the ops whose syntax writes their maps over values.

use std::ops::Range;

use mlir_core::def::Dialect;
use mlir_core::{Name, Op};
use mlir_passes::MapOperands;
use smallvec::SmallVec;

type Maps = SmallVec<[(Name, Range<usize>); 3]>;

pub(super) fn attach(dialect: &mut Dialect) {
    for name in ["affine.load", "affine.vector_load", "affine.store", "affine.vector_store", "affine.prefetch"] {
        dialect.extend(name).with(MapOperands(|op| [("map", op.group_range("indices"))].into_iter().collect()));
    }
    dialect.extend("affine.parallel").with(MapOperands(|op| in_turn(op, &["lowerBoundsMap", "upperBoundsMap"], 0)));
    // The operands of each map of a transfer follow a memref.
    dialect.extend("affine.dma_start").with(MapOperands(|op| in_turn(op, &["src_map", "dst_map", "tag_map"], 1)));
    dialect.extend("affine.dma_wait").with(MapOperands(|op| in_turn(op, &["tag_map"], 1)));
}

/// The maps take the operands one after another, each after `skipped` others.
fn in_turn(op: Op, names: &[Name], skipped: usize) -> Maps {
    let mut maps = Maps::new();
    let mut end = 0;
    for &name in names {
        let start = end + skipped;
        end = start + op.attr(name).and_then(|map| map.as_affine_map()).map_or(0, |map| map.inputs());
        maps.push((name, start..end));
    }
    maps
}
