//! `affine`: loops, conditions and memory accesses whose bounds and indices are affine maps of loop counters and of
//! values that stay the same throughout.

mod access_syntax;
mod applied;
mod control_rules;
mod control_syntax;
mod digit_rules;
mod map_operands;
mod ops;
mod ranges;
mod rules;
pub mod scope;
mod speculation;
#[cfg(test)]
mod tests;
mod verify;

use mlir_core::def::Dialect;
use mlir_core::{AffineMap, Name, Op};

pub use applied::Applied;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("affine", "Loops and accesses that are simple enough to analyse exactly");
    ops::declare(&mut dialect);
    speculation::attach(&mut dialect);
    map_operands::attach(&mut dialect);
    rules::attach(&mut dialect);
    dialect
}

fn map_of<'a>(op: Op<'a>, name: &str) -> Option<&'a AffineMap> {
    op.attr(name)?.as_affine_map()
}

/// The map and the operands of each bound of an `affine.for`.
const FOR_BOUNDS: [(Name, Name); 2] =
    [("lowerBoundMap", "lowerBoundOperands"), ("upperBoundMap", "upperBoundOperands")];

/// The map of each bound of an `affine.parallel`, and the attribute that says how many results each dimension takes.
const PARALLEL_BOUNDS: [(Name, Name); 2] =
    [("lowerBoundsMap", "lowerBoundsGroups"), ("upperBoundsMap", "upperBoundsGroups")];

const DMA_MAPS: [Name; 3] = ["src_map", "dst_map", "tag_map"];
