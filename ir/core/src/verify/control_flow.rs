//! Checks that what branches and regions pass on fits where it arrives.

use super::{Target, Verifier};
use crate::def::{Branch, Point, RegionFlow};
use crate::{Code, Op, Values};

pub(super) fn check(op: Op, verifier: &mut Verifier) -> Option<()> {
    if let Some(branch) = op.def().get::<Branch>() {
        check_branch(op, branch, verifier)?;
    }
    let flow = op.def().get::<RegionFlow>()?;
    for to in (flow.successors)(op, Point::Parent, &[]) {
        check_edge(op, None, to, op.operands().slice((flow.entry_operands)(op, to)), flow, verifier)?;
    }
    for (index, region) in op.regions().enumerate() {
        for exit in region.blocks().filter_map(|block| block.last_op()) {
            let Some(passed) = exit.exit_operands() else { continue };
            for to in (flow.successors)(op, Point::Region(index), &[]) {
                check_edge(op, Some(exit), to, exit.operands().slice(passed.clone()), flow, verifier)?;
            }
        }
    }
    Some(())
}

fn check_branch(op: Op, branch: &Branch, verifier: &mut Verifier) -> Option<()> {
    for (index, block) in op.successors().enumerate().filter(|(_, block)| block.placeholder_tag().is_none()) {
        let passed = op.operands().slice((branch.operands)(op, index));
        let args = block.args();
        let message = if passed.len() != args.len() {
            format!("branch has {} operands for successor #{index}, but target block has {}", passed.len(), args.len())
        } else if let Some(arg) = passed.types().zip(args.types()).position(|(a, b)| a.surely_differs(b)) {
            format!("type mismatch for bb argument #{arg} of successor #{index}")
        } else {
            continue;
        };
        return verifier.error(message).code(Code::ControlFlow).at(Target::Successor(index)).stop();
    }
    Some(())
}

fn check_edge(
    op: Op,
    exit: Option<Op>,
    to: Point,
    passed: Values,
    flow: &RegionFlow,
    verifier: &mut Verifier,
) -> Option<()> {
    let inputs = (flow.inputs)(op, to);
    let problem = if passed.len() != inputs.len() {
        format!("region branch point has {} operands, but region successor needs {} inputs", passed.len(), inputs.len())
    } else if let Some(index) = passed.types().zip(inputs.types()).position(|(a, b)| a.surely_differs(b)) {
        let passed = passed.at(index).ty();
        let input = inputs.at(index).ty();
        format!("successor operand type #{index} '{passed}' should match successor input type #{index} '{input}'")
    } else {
        return Some(());
    };
    let from = exit.map_or("parent".to_owned(), |exit| format!("Operation {}", exit.name()));
    let to = match to {
        Point::Parent => "parent".to_owned(),
        Point::Region(index) => format!("Region #{index}"),
    };
    let fault = verifier.op_error(format_args!("along control flow edge from {from} to {to}: {problem}"));
    fault.code(Code::ControlFlow).note(exit.unwrap_or(op), "region branch point").stop()
}
