//! The order in which each op runs its regions.

use mlir_core::def::{Point, Points, RegionFlow};
use mlir_core::{Attr, Op, Values};
use smallvec::smallvec;

fn condition(constants: &[Option<Attr>]) -> Option<bool> {
    constants.first()?.as_ref()?.as_bool()
}

/// A region's arguments, or the op's results.
fn receivers(op: Op, at: Point) -> Values {
    match at {
        Point::Parent => op.results(),
        Point::Region(index) => op.region(index).args(),
    }
}

/// Runs its one region once.
pub const ONCE: RegionFlow = RegionFlow {
    successors: |_, from, _| smallvec![if from == Point::Parent { Point::Region(0) } else { Point::Parent }],
    entry_operands: |_, _| 0..0,
    inputs: receivers,
};

pub const IF: RegionFlow = RegionFlow {
    successors: |op, from, constants| {
        let otherwise = if op.region(1).is_empty() { Point::Parent } else { Point::Region(1) };
        match (from, condition(constants)) {
            (Point::Region(_), _) => smallvec![Point::Parent],
            (_, Some(holds)) => smallvec![if holds { Point::Region(0) } else { otherwise }],
            (_, None) => smallvec![Point::Region(0), otherwise],
        }
    },
    ..ONCE
};

pub(super) const SWITCH: RegionFlow = RegionFlow {
    successors: |op, from, constants| {
        let cases = op.attr("cases").and_then(Attr::as_i64_array).unwrap_or_default();
        match (from, constants.first().and_then(|arg| arg.as_ref()?.as_i64())) {
            (Point::Region(_), _) => smallvec![Point::Parent],
            (_, Some(arg)) => {
                smallvec![Point::Region(cases.iter().position(|&case| case == arg).map_or(0, |case| case + 1))]
            }
            (_, None) => (0..op.regions().len()).map(Point::Region).collect(),
        }
    },
    ..ONCE
};

pub const FOR: RegionFlow = RegionFlow {
    successors: |_, _, _| smallvec![Point::Region(0), Point::Parent],
    entry_operands: |op, _| op.group_range("initArgs"),
    inputs: |op, at| receivers(op, at).after(usize::from(at != Point::Parent)),
};

pub(super) const WHILE: RegionFlow =
    RegionFlow { successors: while_successors, entry_operands: |op, _| 0..op.operands().len(), inputs: receivers };

fn while_successors(_: Op, from: Point, constants: &[Option<Attr>]) -> Points {
    match (from, condition(constants)) {
        (Point::Region(0), Some(true)) => smallvec![Point::Region(1)],
        (Point::Region(0), Some(false)) => smallvec![Point::Parent],
        (Point::Region(0), None) => smallvec![Point::Parent, Point::Region(1)],
        _ => smallvec![Point::Region(0)],
    }
}
