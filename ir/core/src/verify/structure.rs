//! Checks where ops and blocks stand.

use super::Verifier;
use crate::def::{OpDef, Standing, Traits, dialect_of};
use crate::{Block, Code, Op};

/// The op's place in its parent, and the shape of its regions.
pub(super) fn check_placement(op: Op, verifier: &mut Verifier) -> Option<()> {
    let def = op.def();
    if !def.parents.is_empty() {
        // A parent that is broken and has no definition may be a misspelling of the right one.
        let misspelled = |parent: &OpDef| parent.standing == Standing::Broken && parent.known.is_none();
        // Syntax that we cannot read may imply another op of its dialect around its regions.
        let may_imply_it = |parent: &OpDef| {
            parent.standing == Standing::Opaque && def.parents.iter().any(|name| dialect_of(name) == parent.dialect())
        };
        let fits = |parent: &OpDef| def.parents.contains(&parent.name) || misspelled(parent) || may_imply_it(parent);
        if !op.parent_def().is_some_and(fits) {
            let several = if def.parents.len() > 1 { "to be one of " } else { "" };
            let message = format!("expects parent op {several}'{}'", def.parents.join(", "));
            return verifier.op_error(message).code(Code::Structure).stop();
        }
    }
    if def.has(Traits::TERMINATOR) && op.next().is_some_and(|next| next.def().standing != Standing::Broken) {
        return verifier.op_error("must be the last operation in the parent block").code(Code::Terminator).stop();
    }
    for (index, region) in op.regions().enumerate() {
        let Some(entry) = region.entry() else { continue };
        let message = if def.has(Traits::SINGLE_BLOCK) && entry.next().is_some() {
            format!("expects region #{index} to have 0 or 1 blocks")
        } else if def.has(Traits::GRAPH_REGIONS) && entry.next().is_some() {
            format!("expects graph region #{index} to have 0 or 1 blocks")
        } else if def.has(Traits::SINGLE_BLOCK) && !def.has(Traits::NO_TERMINATOR) && entry.is_empty() {
            "expects a non-empty block".to_owned()
        } else if def.has(Traits::NO_REGION_ARGUMENTS) && !entry.args().is_empty() {
            let number = if op.regions().len() > 1 { format!(" #{index}") } else { String::new() };
            format!("region{number} should have no arguments")
        } else {
            continue;
        };
        return verifier.op_error(message).code(Code::Structure).stop();
    }
    Some(())
}

/// That branches end their blocks, and that each of the op's blocks ends as it should.
pub(super) fn check_blocks(op: Op, verifier: &mut Verifier) -> Option<()> {
    if op.successors().len() > 0 {
        if op.next().is_some_and(|next| next.def().standing != Standing::Broken) {
            return verifier
                .error("operation with block successors must terminate its parent block")
                .code(Code::Terminator)
                .stop();
        }
        if let Some(index) = op.successors().position(Block::is_entry) {
            let owner = op.parent()?;
            let fault =
                verifier.error_on(owner, "entry block of region may not have predecessors").code(Code::Structure);
            return fault.note(op, format_args!("successor #{index} of this op is the entry block")).stop();
        }
    }
    for region in op.regions() {
        if op.def().might_have(Traits::NO_TERMINATOR) && region.only_block().is_some() {
            continue;
        }
        for block in region.blocks() {
            check_terminator(op, block, verifier);
        }
    }
    Some(())
}

fn check_terminator(op: Op, block: Block, verifier: &mut Verifier) -> Option<()> {
    let Some(last) = block.last_op() else {
        return verifier.error("empty block: expect at least a terminator").code(Code::Terminator).stop();
    };
    if last.def().standing == Standing::Broken {
        return None;
    }
    if !last.def().might_have(Traits::TERMINATOR) {
        // A terminator further up has its own error.
        if block.ops().any(|op| op.has(Traits::TERMINATOR)) {
            return None;
        }
        let message = format!("block with no terminator, has '{}'", last.name());
        return verifier
            .error_on(last, message)
            .code(Code::Terminator)
            .explain(last, |notes| notes.no_terminator)
            .stop();
    }
    // The terminator that the text leaves out is not added after an opaque op, which may be one.
    let expected = op
        .def()
        .implicit_terminator
        .filter(|&expected| expected != last.name() && last.def().standing != Standing::Opaque)?;
    verifier
        .op_error(format_args!("expects regions to end with '{expected}', found '{}'", last.name()))
        .code(Code::Terminator)
        .note(op, format_args!("in custom textual format, the absence of terminator implies '{expected}'"))
        .stop()
}
