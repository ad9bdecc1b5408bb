//! What the patterns share with each other, and with the conversion to `cf`.

use mlir_core::{Attr, Block, BlockId, IBig, Int, Op, Position, Region, Type, Value, ValueId};
use mlir_passes::{OpBuilder, Rewriter, require};

use super::views::{Dimension, ExecuteRegion, Parallel, Yield, terminator};
use crate::arith::never_wraps;
use crate::arith::views::Binary;
use crate::common::index_list::Mixed;
use crate::tensor::before_cast;

/// For a block that takes none.
pub(crate) const NO_ARGUMENTS: [ValueId; 0] = [];

/// Whether the region is empty, or holds nothing but a terminator.
pub(crate) fn does_nothing(region: Region) -> bool {
    region.entry().is_none_or(|block| block.first_op() == block.last_op())
}

/// The op in a region that holds only that and a terminator.
pub(super) fn only_op(region: Region<'_>) -> Option<Op<'_>> {
    region.entry()?.first_op().filter(|first| first.next() == terminator(region))
}

pub(super) fn boolean(value: bool, rw: &mut Rewriter) -> ValueId {
    rw.constant_of("arith", Attr::bool(value), Type::I1)
}

/// The `x` of `tensor.cast(x)`, if its type says all that the result's does, and more.
pub(super) fn before_lossy_cast(value: Value<'_>) -> Option<Value<'_>> {
    before_cast(value).filter(|source| source.ty() != value.ty())
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trips {
    Zero,
    One,
    Many,
}

/// How a loop compares its counter with its bounds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Signed,
    Unsigned,
}

impl Comparison {
    fn read(self, bound: Mixed) -> Option<IBig> {
        let bits = match bound {
            Mixed::Static(number) => Int::wrap(64, number),
            Mixed::Dynamic(value) => value.constant()?.as_int()?.clone(),
        };
        Some(if self == Self::Signed { bits.signed() } else { bits.unsigned() })
    }
}

/// How often a loop runs, if that is certain.
pub(super) fn trips(dimension: Dimension, comparison: Comparison) -> Option<Trips> {
    let distance = distance(dimension, comparison)?;
    if distance <= IBig::ZERO {
        return Some(Trips::Zero);
    }
    let step = comparison.read(dimension.step)?;
    require(step > IBig::ZERO)?;
    Some(if distance <= step { Trips::One } else { Trips::Many })
}

/// `upper - lower`, if both are constants, or the upper bound adds one to the lower.
fn distance(Dimension { lower, upper, .. }: Dimension, comparison: Comparison) -> Option<IBig> {
    if lower == upper {
        return Some(IBig::ZERO);
    }
    match (comparison.read(lower), comparison.read(upper)) {
        (Some(lower), Some(upper)) => Some(upper - lower),
        (None, None) => {
            let Mixed::Dynamic(upper) = upper else { return None };
            let sum = Binary(upper.defined_by("arith.addi")?);
            require(Mixed::Dynamic(sum.lhs()) == lower && never_wraps(*sum, comparison == Comparison::Signed))?;
            comparison.read(Mixed::Dynamic(sum.rhs()))
        }
        _ => None,
    }
}

/// Starts to build an `scf.parallel`. Constants are made for the bounds that are numbers.
pub(crate) fn build_parallel<'r, 'a>(dimensions: &[Dimension], rw: &'r mut Rewriter<'a>) -> OpBuilder<'r, 'a> {
    let lower_bounds: Vec<ValueId> = dimensions.iter().map(|dimension| dimension.lower.to_value(rw)).collect();
    let upper_bounds: Vec<ValueId> = dimensions.iter().map(|dimension| dimension.upper.to_value(rw)).collect();
    let steps: Vec<ValueId> = dimensions.iter().map(|dimension| dimension.step.to_value(rw)).collect();
    rw.op(Parallel::NAME).group("lowerBound", lower_bounds).group("upperBound", upper_bounds).group("step", steps)
}

/// Moves the loop's reductions to `place`, to add one iteration's values to `totals`. Returns the new totals.
pub(crate) fn reduce_once(
    parallel: Parallel,
    totals: &[ValueId],
    place: Position,
    rw: &mut Rewriter,
) -> Option<Vec<ValueId>> {
    let reduce = terminator(parallel.body())?;
    let mut new_totals = Vec::new();
    for (index, &total) in totals.iter().enumerate() {
        let reduction = reduce.region(index);
        let exit = terminator(reduction)?;
        rw.inline_block(reduction.entry()?, place, [total, reduce.operand(index).id]);
        rw.erase(exit);
        new_totals.push(exit.only_operand().id);
    }
    rw.erase(reduce);
    Some(new_totals)
}

pub(crate) fn jump(to: impl Into<BlockId>, arguments: impl IntoIterator<Item = impl Into<ValueId>>, rw: &mut Rewriter) {
    rw.op("cf.br").operands(arguments).successors([to]).build();
}

/// Moves the blocks of `region` into `outer`, before `rest`, and turns their yields into jumps to that.
pub(crate) fn flatten(region: Region, outer: Region, rest: BlockId, rw: &mut Rewriter) {
    for exit in region.blocks().filter_map(Block::last_op).filter_map(Yield::of) {
        rw.at(Position::Before(exit.id));
        jump(rest, exit.values(), rw);
        rw.erase(exit);
    }
    rw.move_blocks_before(region, outer, Some(rest));
}

/// The second half of a block that was split at an op.
pub(crate) struct Continuation {
    pub block: BlockId,
    /// Its arguments, one for each of the op's results.
    pub results: Vec<ValueId>,
}

impl Continuation {
    pub fn split_at(op: Op, rw: &mut Rewriter) -> Self {
        let block = rw.split_block(op);
        let results = op.results().map(|result| rw.add_argument(block, result.ty())).collect();
        Self { block, results }
    }
}

/// `execute_region {blocks}; rest -> br blocks; rest`
pub(crate) fn replace_with_blocks(op: ExecuteRegion, rw: &mut Rewriter) -> Option<()> {
    let rest = Continuation::split_at(*op, rw);
    rw.at(Position::End(op.block()?.id));
    jump(op.body().entry()?, NO_ARGUMENTS, rw);
    flatten(op.body(), op.parent_region()?, rest.block, rw);
    rw.replace(op, rest.results)
}
