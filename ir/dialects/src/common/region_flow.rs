//! The orders in which structured ops run their regions.

use std::ops::Range;

use mlir_core::def::{Point, Points, RegionFlow};
use mlir_core::{Op, Values};
use smallvec::smallvec;

const BODY: Point = Point::Region(0);
const THEN: Point = Point::Region(0);
const ELSE: Point = Point::Region(1);

/// Runs its one region once.
pub const ONCE: RegionFlow = RegionFlow {
    successors: |_, from, _| smallvec![if from == Point::Parent { BODY } else { Point::Parent }],
    entry_operands: |_, _| 0..0,
    inputs: receivers,
};

/// Runs one of two regions, of which the second may be empty.
pub const CONDITIONAL: RegionFlow =
    RegionFlow { successors: |op, from, _| conditional_successors(op, from, None), ..ONCE };

/// Runs its body any number of times. The body's first argument is a counter, and the others are carried.
pub const fn counted_loop(inits: fn(Op, Point) -> Range<usize>) -> RegionFlow {
    RegionFlow {
        successors: |_, _, _| smallvec![BODY, Point::Parent],
        entry_operands: inits,
        inputs: |op, at| if at == Point::Parent { op.results() } else { receivers(op, at).after(1) },
    }
}

/// A region's arguments, or the op's results.
pub fn receivers(op: Op, at: Point) -> Values {
    match at {
        Point::Parent => op.results(),
        Point::Region(index) => op.region(index).args(),
    }
}

/// Where a [`CONDITIONAL`] op goes next, given its condition if that is known.
pub fn conditional_successors(op: Op, from: Point, condition: Option<bool>) -> Points {
    if from != Point::Parent {
        return smallvec![Point::Parent];
    }
    let has_else = op.regions().nth(1).is_some_and(|region| !region.is_empty());
    let otherwise = if has_else { ELSE } else { Point::Parent };
    match condition {
        Some(true) => smallvec![THEN],
        Some(false) => smallvec![otherwise],
        None => smallvec![THEN, otherwise],
    }
}
