//! What scf offers to the passes, the patterns of its simplest ops, and the helpers that the others share.

use mlir_core::def::{Dialect, Traits};
use mlir_core::{Attr, Block, BlockId, NewOp, Op, OpId, Position, Region, RegionId, Type, ValueId};
use mlir_passes::{
    Editor, Inlining, OpRules, Refusal, Rewriter, must_stay_one_block, require, simplify_region_flow, splice_body,
};

pub(super) const YIELD: &str = "scf.yield";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::ALWAYS);
    dialect
        .extend("scf.execute_region")
        .pattern("SingleBlockExecuteInliner", inline_only_block)
        .pattern("MultiBlockExecuteInliner", inline_blocks);
    dialect.extend("scf.index_switch").pattern("FoldConstantCase", constant_case);
    super::if_patterns::attach(dialect);
    super::loop_patterns::attach(dialect);
    super::while_patterns::attach(dialect);
    super::forall_patterns::attach(dialect);
    for name in ["scf.execute_region", "scf.index_switch", "scf.if", "scf.for", "scf.while"] {
        simplify_region_flow(dialect.extend(name));
    }
}

/// The terminator of the op's region of one block.
pub(super) fn exit(op: Op<'_>, region: usize) -> Option<Op<'_>> {
    op.region(region).only_block()?.last_op().filter(|last| last.has(Traits::TERMINATOR))
}

/// Whether the block holds nothing but its terminator.
pub(super) fn is_bare(block: Block) -> bool {
    block.first_op() == block.last_op()
}

pub(super) fn boolean(value: bool, rw: &mut Rewriter) -> ValueId {
    rw.constant_of("arith", Attr::bool(value), Type::I1)
}

pub(super) fn jump(to: impl Into<BlockId>, arguments: impl IntoIterator<Item = impl Into<ValueId>>, rw: &mut Rewriter) {
    rw.op("cf.br").operands(arguments).successors([to]).build();
}

/// Puts the blocks of the region before `rest`, and turns their yields into jumps to it.
pub(super) fn flatten(region: Region, home: Region, rest: BlockId, rw: &mut Rewriter) {
    for exit in region.blocks().filter_map(Block::last_op).filter(|last| last.is(YIELD)) {
        jump(rest, exit.operands(), rw.at(Position::Before(exit.id)));
        rw.erase(exit);
    }
    rw.move_blocks_before(region, home, Some(rest));
}

/// Splits the op's block before it, and returns the second half with an argument for each of the op's results.
pub(super) fn continuation(op: Op, rw: &mut Rewriter) -> (BlockId, Vec<ValueId>) {
    let rest = rw.split_block(op);
    (rest, op.results().map(|result| rw.add_argument(rest, result.ty())).collect())
}

/// Replaces an `scf.execute_region` by its blocks.
pub(super) fn dissolve(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (rest, results) = continuation(op, rw);
    jump(op.region(0).entry()?, op.operands(), rw.at(Position::End(op.block()?.id)));
    flatten(op.region(0), op.parent_region()?, rest, rw);
    rw.replace(op, results)
}

fn inline_only_block(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.stored_attr("no_inline").is_none() && exit(op, 0)?.is(YIELD))?;
    rw.replace_with_block(op, op.region(0).entry()?, op.operands())
}

fn inline_blocks(op: Op, rw: &mut Rewriter) -> Option<()> {
    let parent = op.parent().filter(|parent| parent.has(Traits::FUNCTION) || parent.is("scf.execute_region"))?;
    require(op.stored_attr("no_inline").is_none() && !parent.has(Traits::SINGLE_BLOCK))?;
    dissolve(op, rw)
}

fn constant_case(op: Op, rw: &mut Rewriter) -> Option<()> {
    let flag = op.operand(0).constant_i64()?;
    let case = op.attr("cases")?.as_i64_array()?.iter().position(|&value| value == flag);
    rw.replace_with_block(op, op.region(case.map_or(0, |case| case + 1)).entry()?, None::<ValueId>)
}

/// A clone callback for the inliner, to go with `can_handle_multiple_blocks`. Where the call's region must stay one
/// block, it wraps a body of several in `scf.execute_region`.
pub fn splice_or_wrap(editor: &mut Editor, call: OpId, body: RegionId) -> Result<(), Refusal> {
    let (op, region) = (editor.op(call), editor.ir().region(body));
    let is_return = |last: &Op| last.has(Traits::RETURN_LIKE);
    if !must_stay_one_block(op) || region.only_block().and_then(Block::last_op).as_ref().is_some_and(is_return) {
        return splice_body(editor, call, body);
    }
    let no_room = Refusal::MultipleBlocks(op.parent().map_or("", Op::name));
    let (wrapper, yield_def) = editor.def("scf.execute_region").zip(editor.def(YIELD)).ok_or(no_room)?;
    let (results, location) = (op.results().types().collect(), op.location().cloned());
    let returns: Vec<OpId> = region.blocks().filter_map(Block::last_op).filter(is_return).map(|exit| exit.id).collect();
    for exit in returns {
        let (operands, location) = (editor.op(exit).operands().ids(), editor.op(exit).location().cloned());
        editor.set_cursor(Position::Before(exit));
        editor.create(&yield_def, &mut NewOp { operands, location, ..NewOp::default() });
        editor.erase(exit);
    }
    editor.set_cursor(Position::Before(call));
    let regions = [body].into_iter().collect();
    let wrapper = editor.create(&wrapper, &mut NewOp { results, regions, location, ..NewOp::default() });
    editor.replace(call, &editor.op(wrapper).results().ids());
    Ok(())
}
