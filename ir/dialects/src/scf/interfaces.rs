//! The order in which each op runs its regions, and what scf offers to hoisting and inlining.

use mlir_core::def::{Dialect, Point, Points, RegionExit, RegionFlow, Traits};
use mlir_core::{Attr, Block, NewOp, Op, OpId, Position, RegionId};
use mlir_passes::{Editor, Inlining, Refusal, Speculatable, must_stay_one_block, splice_body};
use smallvec::smallvec;

use super::views::{Condition, ExecuteRegion, For, If, IndexSwitch, While, Yield};
use crate::common::region_flow::{ONCE, conditional_successors, counted_loop, receivers};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::ALWAYS);
    dialect.extend(ExecuteRegion::NAME).with(ONCE);
    dialect.extend(If::NAME).with(RegionFlow { successors: if_successors, ..ONCE });
    dialect.extend(IndexSwitch::NAME).with(RegionFlow { successors: switch_successors, ..ONCE });
    dialect.extend(For::NAME).with(counted_loop(|op, _| op.group_range("initArgs"))).with(Speculatable(surely_ends));
    dialect.extend(While::NAME).with(RegionFlow {
        successors: while_successors,
        entry_operands: |op, _| 0..op.operands().len(),
        inputs: receivers,
    });
    dialect.extend(Condition::NAME).with(RegionExit(|op| op.group_range("args")));
}

/// Any other step than one may pass the upper bound by wrapping, and never end.
fn surely_ends(op: Op) -> bool {
    For(op).step().constant_i64() == Some(1)
}

/// The condition or flag, which is the first operand of each op that chooses a region.
fn selector(constants: &[Option<Attr>]) -> Option<&Attr> {
    constants.first()?.as_ref()
}

fn if_successors(op: Op, from: Point, constants: &[Option<Attr>]) -> Points {
    conditional_successors(op, from, selector(constants).and_then(Attr::as_bool))
}

fn switch_successors(op: Op, from: Point, constants: &[Option<Attr>]) -> Points {
    if from != Point::Parent {
        return smallvec![Point::Parent];
    }
    let Some(flag) = selector(constants).and_then(Attr::as_i64) else {
        return (0..op.regions().len()).map(Point::Region).collect();
    };
    // The default region comes before those of the cases.
    let case = IndexSwitch(op).cases().iter().position(|&case| case == flag);
    smallvec![Point::Region(case.map_or(0, |case| case + 1))]
}

fn while_successors(_: Op, from: Point, constants: &[Option<Attr>]) -> Points {
    const BEFORE: Point = Point::Region(0);
    const AFTER: Point = Point::Region(1);
    if from != BEFORE {
        return smallvec![BEFORE];
    }
    match selector(constants).and_then(Attr::as_bool) {
        Some(true) => smallvec![AFTER],
        Some(false) => smallvec![Point::Parent],
        None => smallvec![Point::Parent, AFTER],
    }
}

/// A clone callback for the inliner, to go with `can_handle_multiple_blocks`. Where the call's region must stay one
/// block, it wraps a body of several in `scf.execute_region`.
pub fn splice_or_wrap(editor: &mut Editor, call: OpId, body: RegionId) -> Result<(), Refusal> {
    let op = editor.op(call);
    let region = editor.ir().region(body);
    let is_return = |last: &Op| last.has(Traits::RETURN_LIKE);
    let is_straight = region.only_block().and_then(Block::last_op).is_some_and(|last| is_return(&last));
    if is_straight || !must_stay_one_block(op) {
        return splice_body(editor, call, body);
    }
    let (Some(wrapper_def), Some(yield_def)) = (editor.def(ExecuteRegion::NAME), editor.def(Yield::NAME)) else {
        return Err(Refusal::MultipleBlocks(op.parent().map_or("", Op::name)));
    };
    let mut wrapper = NewOp {
        results: op.results().types().collect(),
        regions: [body].into_iter().collect(),
        location: op.location().cloned(),
        ..NewOp::default()
    };

    let returns: Vec<OpId> = region.blocks().filter_map(Block::last_op).filter(is_return).map(|exit| exit.id).collect();
    for exit in returns {
        let operands = editor.op(exit).operands().ids();
        let location = editor.op(exit).location().cloned();
        editor.set_cursor(Position::Before(exit));
        editor.create(&yield_def, &mut NewOp { operands, location, ..NewOp::default() });
        editor.erase(exit);
    }

    editor.set_cursor(Position::Before(call));
    let wrapper = editor.create(&wrapper_def, &mut wrapper);
    editor.replace(call, &editor.op(wrapper).results().ids());
    Ok(())
}
