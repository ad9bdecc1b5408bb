//! Canonicalization patterns of `scf.forall`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, DYNAMIC, Op, Position, Type, Value, ValueId, Values};
use mlir_passes::{Built, DialectRules, NewBlock, OpBuilder, OpRules, Rewriter, require};

use super::loop_patterns::{Bound, Trips, before_real_cast, trips};
use super::loop_syntax::FORALL_BOUNDS;
use super::rules::exit;

const FORALL: &str = "scf.forall";
const INSERT: &str = "tensor.parallel_insert_slice";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.foreign_pattern("DimOfForallOp", Some("tensor.dim"), size_of_result);
    dialect
        .extend(FORALL)
        .pattern("FoldTensorCastOfOutputIntoForallOp", share_uncast)
        .pattern("ForallOpControlOperandsFolder", make_bounds_static)
        .pattern("ForallOpIterArgsFolder", drop_idle_outputs)
        .pattern("ForallOpSingleOrZeroIterationDimsFolder", drop_single_dimensions)
        .pattern("ForallOpReplaceConstantInductionVar", constant_index);
}

/// The lower bound, upper bound and step of each dimension.
pub(super) fn dimensions(op: Op<'_>) -> Option<Vec<[Bound<'_>; 3]>> {
    let [lower, upper, step] = FORALL_BOUNDS.map(|(numbers, values)| {
        let mut values = op.group(values);
        let bound = |&number: &i64| {
            if number == DYNAMIC { values.next().map(Bound::Dynamic) } else { Some(Bound::Static(number)) }
        };
        op.attr(numbers)?.as_i64_array()?.iter().map(bound).collect::<Option<Vec<_>>>()
    });
    Some(lower?.into_iter().zip(upper?).zip(step?).map(|((lower, upper), step)| [lower, upper, step]).collect())
}

/// The static numbers and the dynamic values of one kind of bound.
fn split(dimensions: &[[Bound; 3]], kind: usize) -> (Attr, Vec<ValueId>) {
    let mut values = Vec::new();
    let numbers = Attr::i64_array(dimensions.iter().map(|bounds| match bounds[kind] {
        Bound::Static(number) => number,
        Bound::Dynamic(value) => {
            values.push(value.id);
            DYNAMIC
        }
    }));
    (numbers, values)
}

/// Builds the loop with these dimensions and outputs, and an empty body.
fn rebuild(op: Op, dimensions: &[[Bound; 3]], outputs: &[Value], rw: &mut Rewriter) -> (Built, NewBlock) {
    let types = outputs.iter().map(|output| output.ty());
    let mut new: OpBuilder = rw.like(op).group("outputs", outputs.iter().copied()).results(types.clone());
    for (kind, (attr, group)) in FORALL_BOUNDS.into_iter().enumerate() {
        let (numbers, values) = split(dimensions, kind);
        new = new.attr(attr, numbers).group(group, values);
    }
    let new = new.build();
    let body = rw.new_block(new.regions[0], dimensions.iter().map(|_| Type::INDEX).chain(types));
    (new, body)
}

/// The block arguments that stand for the outputs.
fn shared(op: Op<'_>) -> Values<'_> {
    let args = op.region(0).args();
    args.after(args.len().saturating_sub(op.results().len()))
}

/// The ops that write to a shared output.
fn insertions<'a>(op: Op<'a>, output: Value<'a>) -> impl Iterator<Item = Op<'a>> {
    let all = exit(op, 0).into_iter().flat_map(|exit| exit.region(0).ops());
    all.filter(move |insert| !insert.is(INSERT) || insert.operand(1) == output)
}

fn has_only_known_insertions(op: Op) -> bool {
    exit(op, 0).is_some_and(|exit| exit.region(0).ops().all(|insert| insert.is(INSERT)))
}

/// dim(forall shared_outs(x)) -> dim(x)
fn size_of_result(op: Op, rw: &mut Rewriter) -> Option<()> {
    let forall = op.operand(0).defined_by(FORALL)?;
    let index = forall.results().position(|result| result == op.operand(0))?;
    rw.set_operand(op, 0, forall.group("outputs").at(index));
    Some(())
}

/// forall shared_outs(cast(x)) -> cast(forall shared_outs(x))
fn share_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let old = op.group("outputs");
    require(old.clone().any(|output| before_real_cast(output).is_some()) && has_only_known_insertions(op))?;
    let outputs: Vec<Value> = old.clone().map(|output| before_real_cast(output).unwrap_or(output)).collect();
    let dimensions = dimensions(op)?;
    let (mut new, body) = rebuild(op, &dimensions, &outputs, rw);
    let (changed, mut args) = ((0..outputs.len()).filter(|&index| outputs[index] != old.at(index)), body.args.clone());
    for index in changed.clone() {
        args[dimensions.len() + index] = rw.value("tensor.cast", [args[dimensions.len() + index]], old.at(index).ty());
    }
    rw.inline_block(op.region(0).entry()?, Position::End(body.id), args);
    rw.at(Position::After(new.id));
    for index in changed {
        insertions(op, shared(op).at(index))
            .for_each(|insert| rw.set_operand(insert, 1, body.args[dimensions.len() + index]));
        new.results[index] = rw.value("tensor.cast", [new.results[index]], old.at(index).ty());
    }
    rw.replace(op, new.results)
}

fn make_bounds_static(op: Op, rw: &mut Rewriter) -> Option<()> {
    let settle = |bound| match bound {
        Bound::Dynamic(value) => value.constant_i64().filter(|&number| number != DYNAMIC).map_or(bound, Bound::Static),
        Bound::Static(_) => bound,
    };
    let old = dimensions(op)?;
    let new: Vec<_> = old.iter().map(|bounds| bounds.map(settle)).collect();
    require(new != old)?;
    for (kind, (attr, group)) in FORALL_BOUNDS.into_iter().enumerate() {
        let (numbers, values) = split(&new, kind);
        rw.set_attr(op, attr, numbers);
        rw.set_group(op, group, values);
    }
    Some(())
}

/// Removes the outputs that nothing writes, or whose results nothing reads.
fn drop_idle_outputs(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (old, shared) = (op.group("outputs"), shared(op));
    let is_idle = |index: usize| op.result(index).is_unused() || insertions(op, shared.at(index)).next().is_none();
    let (idle, kept): (Vec<usize>, Vec<usize>) = (0..old.len()).partition(|&index| is_idle(index));
    require(!idle.is_empty() && has_only_known_insertions(op))?;
    idle.iter().flat_map(|&index| insertions(op, shared.at(index))).for_each(|insert| _ = rw.erase(insert));
    let (dimensions, outputs) = (dimensions(op)?, Vec::from_iter(kept.iter().map(|&index| old.at(index))));
    let (new, body) = rebuild(op, &dimensions, &outputs, rw);
    let (indices, new_shared) = body.args.split_at(dimensions.len());
    let (mut args, mut results) = (old.ids(), old.ids());
    for (position, &index) in kept.iter().enumerate() {
        (args[index], results[index]) = (new_shared[position], new.results[position]);
    }
    rw.inline_block(op.region(0).entry()?, Position::End(body.id), indices.iter().copied().chain(args));
    rw.replace(op, results)
}

/// Removes the dimensions that run once, or the loop if one never runs. A mapping to hardware keeps them all.
fn drop_single_dimensions(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.stored_attr("mapping").and_then(Attr::as_array).is_none_or(<[Attr]>::is_empty))?;
    let (old, outputs) = (dimensions(op)?, op.group("outputs"));
    if old.iter().any(|&bounds| trips(bounds, true) == Some(Trips::Zero)) {
        return rw.replace(op, outputs);
    }
    let runs_once = |bounds: &[Bound; 3]| trips(*bounds, true) == Some(Trips::One);
    let kept: Vec<[Bound; 3]> = old.iter().copied().filter(|bounds| !runs_once(bounds)).collect();
    require(kept.is_empty() || kept.len() < old.len())?;
    let known: Vec<Option<ValueId>> =
        old.iter().map(|bounds| runs_once(bounds).then(|| bounds[0].to_value(rw))).collect();
    if kept.is_empty() {
        return run_once(op, known.into_iter().flatten().chain(outputs.ids()), rw);
    }
    let (new, body) = rebuild(op, &kept, &Vec::from_iter(outputs), rw);
    let mut fresh = body.args.into_iter();
    let indices: Vec<ValueId> = known.into_iter().filter_map(|known| known.or_else(|| fresh.next())).collect();
    rw.inline_block(op.region(0).entry()?, Position::End(body.id), indices.into_iter().chain(fresh));
    rw.replace(op, new.results)
}

/// Replaces the loop by its body, and each parallel insertion by a plain one.
fn run_once(op: Op, args: impl Iterator<Item = ValueId>, rw: &mut Rewriter) -> Option<()> {
    require(has_only_known_insertions(op))?;
    rw.inline_block(op.region(0).entry()?, Position::Before(op.id), args);
    let mut results = op.group("outputs").ids();
    for insert in exit(op, 0)?.region(0).ops() {
        let index = shared(op).position(|output| output == insert.operand(1))?;
        let operands = [insert.operand(0).id, results[index]].into_iter().chain(insert.operands().after(2).ids());
        let inherent = insert.attrs().iter().filter(|(name, _)| insert.def().is_inherent(name)).cloned();
        results[index] =
            rw.op("tensor.insert_slice").operands(operands).attrs(inherent).result(op.result(index).ty()).value();
    }
    rw.replace(op, results);
    rw.erase(exit(op, 0)?)
}

/// The index of a dimension that runs once is its lower bound.
fn constant_index(op: Op, rw: &mut Rewriter) -> Option<()> {
    for (bounds, index) in dimensions(op)?.into_iter().zip(op.region(0).args()) {
        if !index.is_unused() && trips(bounds, true) == Some(Trips::One) {
            let lower = bounds[0].to_value(rw);
            rw.replace_uses(index, lower);
        }
    }
    Some(())
}
