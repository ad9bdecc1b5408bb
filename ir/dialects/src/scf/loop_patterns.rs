//! Canonicalization patterns of `scf.for` and `scf.parallel`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Block, IBig, Int, Op, Position, Type, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, Speculatable, require};

use super::rules::{exit, is_bare};
use super::sizes::keeps_sizes;
use super::views::For;
use crate::arith::never_wraps;

pub(super) const PARALLEL: &str = "scf.parallel";
pub(super) const BOUNDS: [&str; 3] = ["lowerBound", "upperBound", "step"];

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("scf.for")
        // Any other step may pass the upper bound by wrapping, and never end.
        .with(Speculatable(|op| op.value("step").constant_i64() == Some(1)))
        .pattern("SimplifyTrivialLoops", trivial_loop)
        .pattern("ForOpTensorCastFolder", carry_uncast);
    dialect
        .extend(PARALLEL)
        .pattern("ParallelOpSingleOrZeroIterationDimsFolder", drop_single_dimensions)
        .pattern("MergeNestedParallelLoops", merge_nested);
}

/// A bound or a step, which `scf.forall` may hold as a number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound<'a> {
    Static(i64),
    Dynamic(Value<'a>),
}

impl Bound<'_> {
    fn constant(self) -> Option<Int> {
        match self {
            Self::Static(number) => Some(Int::wrap(64, number)),
            Self::Dynamic(value) => value.constant()?.as_int().cloned(),
        }
    }

    pub fn to_value(self, rw: &mut Rewriter) -> ValueId {
        match self {
            Self::Static(number) => rw.constant_of("arith", Attr::index(number), Type::INDEX),
            Self::Dynamic(value) => value.id,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trips {
    Zero,
    One,
    Many,
}

/// How often a loop surely runs.
pub(super) fn trips([lower, upper, step]: [Bound; 3], signed: bool) -> Option<Trips> {
    let read = |bound: Bound| bound.constant().map(|value| if signed { value.signed() } else { value.unsigned() });
    let distance = match (lower, upper, read(lower), read(upper)) {
        _ if lower == upper => IBig::ZERO,
        (.., Some(lower), Some(upper)) => upper - lower,
        (Bound::Dynamic(lower), Bound::Dynamic(upper), None, None) => {
            let sum =
                upper.defined_by("arith.addi").filter(|sum| sum.operand(0) == lower && never_wraps(*sum, signed))?;
            read(Bound::Dynamic(sum.operand(1)))?
        }
        _ => return None,
    };
    if distance <= IBig::ZERO {
        return Some(Trips::Zero);
    }
    Some(if distance <= read(step).filter(|step| *step > IBig::ZERO)? { Trips::One } else { Trips::Many })
}

/// Removes a loop that runs at most once, or that only yields values from outside.
fn trivial_loop(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (body, inits) = (op.region(0).entry()?, op.operands().after(3));
    match trips([0, 1, 2].map(|index| Bound::Dynamic(op.operand(index))), op.stored_attr("unsignedCmp").is_none())? {
        Trips::Zero => rw.replace(op, inits),
        Trips::One => rw.replace_with_block(op, body, [op.operand(0)].into_iter().chain(inits)),
        Trips::Many => {
            let yielded = exit(op, 0)?.operands();
            require(is_bare(body) && yielded.clone().all(|value| value.block() != Some(body)))?;
            rw.replace(op, yielded)
        }
    }
}

/// The `x` of `tensor.cast(x)`, if its type says all that the result's does, and more.
pub(super) fn before_real_cast(value: Value<'_>) -> Option<Value<'_>> {
    crate::tensor::casts::before_cast(value).filter(|source| source.ty() != value.ty())
}

/// for iter_args(a = cast(x)) -> cast(for iter_args(a = x))
fn carry_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (index, source) = For(op).inits().enumerate().find_map(|(index, init)| {
        let source = before_real_cast(init)?;
        require(op.result(index).only_use().is_some() && keeps_sizes(For(op), index, source.ty()))?;
        Some((index, source))
    })?;
    let (body, exit, old_type) = (op.region(0).entry()?, exit(op, 0)?, op.result(index).ty());
    let mut types: Vec<Type> = op.results().types().collect();
    types[index] = source.ty();
    let mut new = rw.like(op).results(types.iter().copied()).build();
    rw.set_operand(&new, index + 3, source);
    let mut block = rw.new_block(new.regions[0], [body.arg(0).ty()].into_iter().chain(types));
    block.args[index + 1] = rw.value("tensor.cast", [block.args[index + 1]], old_type);
    rw.inline_block(body, Position::End(block.id), block.args);
    let yielded = rw.at(Position::Before(exit.id)).value("tensor.cast", [exit.operand(index)], source.ty());
    rw.set_operand(exit, index, yielded);
    new.results[index] = rw.at(Position::After(new.id)).value("tensor.cast", [new.results[index]], old_type);
    rw.replace(op, new.results)
}

/// Moves the reductions of an `scf.parallel` before `place`, to add one iteration's values to `totals`.
pub(super) fn reduce_once(op: Op, totals: &[ValueId], place: Position, rw: &mut Rewriter) -> Option<Vec<ValueId>> {
    let reduce = exit(op, 0)?;
    let combine = |(index, &total): (usize, &ValueId)| {
        let (combiner, result) = (reduce.region(index).entry()?, exit(reduce, index)?);
        rw.inline_block(combiner, place, [total, reduce.operand(index).id]);
        rw.erase(result);
        Some(result.operand(0).id)
    };
    let totals = totals.iter().enumerate().map(combine).collect();
    rw.erase(reduce);
    totals
}

/// The body of an `scf.parallel` that has all its bounds, which MLIR's verifier does not ask for.
pub(super) fn bounded_body(op: Op<'_>) -> Option<Block<'_>> {
    op.region(0).entry().filter(|body| BOUNDS.iter().all(|name| op.group(name).len() == body.args().len()))
}

/// Removes the dimensions that run once, or the loop if one never runs.
fn drop_single_dimensions(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (body, inits) = (bounded_body(op)?, op.group("initVals"));
    let count = |dimension| trips(BOUNDS.map(|name| Bound::Dynamic(op.group(name).at(dimension))), true);
    let counts: Vec<_> = (0..body.args().len()).map(count).collect();
    if counts.contains(&Some(Trips::Zero)) {
        return rw.replace(op, inits);
    }
    require(counts.contains(&Some(Trips::One)))?;
    let kept: Vec<usize> = (0..counts.len()).filter(|&dimension| counts[dimension] != Some(Trips::One)).collect();
    let mut indices = op.group("lowerBound").ids();
    if kept.is_empty() {
        rw.inline_block(body, Position::Before(op.id), indices);
        let totals = reduce_once(op, &inits.ids(), Position::Before(op.id), rw)?;
        return rw.replace(op, totals);
    }
    let new = BOUNDS
        .into_iter()
        .fold(rw.op(PARALLEL), |new, name| new.group(name, kept.iter().map(|&at| op.group(name).at(at))))
        .group("initVals", inits)
        .results(op.results().types())
        .build();
    let block = rw.new_block(new.regions[0], kept.iter().map(|_| Type::INDEX));
    kept.iter().zip(block.args).for_each(|(&dimension, arg)| indices[dimension] = arg);
    rw.inline_block(body, Position::End(block.id), indices);
    rw.replace(op, new.results)
}

/// parallel (i) { parallel (j) {x} } -> parallel (i, j) {x}
fn merge_nested(op: Op, rw: &mut Rewriter) -> Option<()> {
    let outer_body = bounded_body(op)?;
    let inner = outer_body.first_op().filter(|inner| inner.is(PARALLEL) && inner.next() == exit(op, 0))?;
    require(op.results().is_empty() && inner.results().is_empty())?;
    require(inner.operands().all(|bound| bound.block() != Some(outer_body)))?;
    let merged = BOUNDS
        .into_iter()
        .fold(rw.op(PARALLEL), |new, name| new.group(name, op.group(name).chain(inner.group(name))))
        .build();
    let block = rw.new_block(merged.regions[0], outer_body.args().types().chain(inner.region(0).args().types()));
    outer_body.args().zip(&block.args).for_each(|(old, &new)| rw.replace_uses(old, new));
    rw.inline_block(
        bounded_body(inner)?,
        Position::End(block.id),
        block.args[outer_body.args().len()..].iter().copied(),
    );
    rw.erase(op)
}
