//! Canonicalization patterns of `scf.forall`.

use mlir_core::def::Dialect;
use mlir_core::{Name, Op, Position, Type, Value, ValueId};
use mlir_passes::{Built, DialectRules, NewBlock, OpRules, Rewriter, require};

use crate::common::index_list;
use crate::scf::support::{Comparison, Trips, before_lossy_cast, trips};
use crate::scf::views::{Dimension, Forall, LOWER_BOUNDS, STEPS, UPPER_BOUNDS};
use crate::tensor::views::{Cast, Dim, InsertSlice};

const PARALLEL_INSERT: Name = "tensor.parallel_insert_slice";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.foreign_pattern("DimOfForallOp", Some(Dim::NAME), size_of_result);
    dialect
        .extend(Forall::NAME)
        .pattern("FoldTensorCastOfOutputIntoForallOp", share_uncast)
        .pattern("ForallOpControlOperandsFolder", make_bounds_static)
        .pattern("ForallOpIterArgsFolder", drop_idle_outputs)
        .pattern("ForallOpSingleOrZeroIterationDimsFolder", drop_single_dimensions)
        .pattern("ForallOpReplaceConstantInductionVar", constant_counter);
}

/// Builds the loop with these dimensions and outputs, and an empty body.
fn rebuild(forall: Forall, dimensions: &[Dimension], outputs: &[Value], rw: &mut Rewriter) -> (Built, NewBlock) {
    let types = outputs.iter().map(|output| output.ty());
    let mut new = rw.like(*forall).group("outputs", outputs.iter().copied()).results(types.clone());
    new = index_list::set(new, LOWER_BOUNDS, dimensions.iter().map(|dimension| dimension.lower));
    new = index_list::set(new, UPPER_BOUNDS, dimensions.iter().map(|dimension| dimension.upper));
    new = index_list::set(new, STEPS, dimensions.iter().map(|dimension| dimension.step));
    let new = new.build();
    let body = rw.new_block(new.regions[0], dimensions.iter().map(|_| Type::INDEX).chain(types));
    (new, body)
}

/// The ops that may write to a shared output.
fn writes_to<'a>(forall: Forall<'a>, shared: Value<'a>) -> impl Iterator<Item = Op<'a>> {
    let writes = forall.in_parallel().into_iter().flat_map(|exit| exit.body().ops());
    writes.filter(move |write| !write.is(PARALLEL_INSERT) || InsertSlice(*write).dest() == shared)
}

fn has_only_known_writes(forall: Forall) -> bool {
    forall.in_parallel().is_some_and(|exit| exit.body().ops().all(|write| write.is(PARALLEL_INSERT)))
}

fn runs_once(dimension: Dimension) -> bool {
    trips(dimension, Comparison::Signed) == Some(Trips::One)
}

/// `dim(forall shared_outs(x)) -> dim(x)`
fn size_of_result(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = Dim(op).source();
    let forall = Forall::defining(source)?;
    let index = forall.results().position(|result| result == source)?;
    rw.set(op, "source", forall.outputs().at(index));
    Some(())
}

/// `forall shared_outs(cast(x)) -> cast(forall shared_outs(x))`
fn share_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let forall = Forall(op);
    let old_outputs = forall.outputs();
    require(forall.outputs().any(|output| before_lossy_cast(output).is_some()) && has_only_known_writes(forall))?;
    let outputs: Vec<Value> = forall.outputs().map(|output| before_lossy_cast(output).unwrap_or(output)).collect();
    let changed = (0..outputs.len()).filter(|&index| outputs[index] != old_outputs.at(index));

    let (mut new, body) = rebuild(forall, &forall.dimensions(), &outputs, rw);
    let (counters, new_shared) = body.args.split_at(forall.rank());

    // The body reads each output under its old type, but must write to the argument itself.
    let mut as_before = new_shared.to_vec();
    for index in changed.clone() {
        as_before[index] = rw.value(Cast::NAME, [new_shared[index]], old_outputs.at(index).ty());
    }
    rw.inline_block(forall.body().entry()?, Position::End(body.id), counters.iter().copied().chain(as_before));

    rw.at(Position::After(new.id));
    for index in changed {
        for write in writes_to(forall, forall.shared_outputs().at(index)) {
            rw.set(write, "dest", new_shared[index]);
        }
        new.results[index] = rw.value(Cast::NAME, [new.results[index]], old_outputs.at(index).ty());
    }
    rw.replace(op, new.results)
}

/// `forall (i) in (%c4) -> forall (i) in (4)`
fn make_bounds_static(op: Op, rw: &mut Rewriter) -> Option<()> {
    let lists = [LOWER_BOUNDS, UPPER_BOUNDS, STEPS].map(|names| (names, Forall(op).list(names)));
    let mut entries = lists.iter().flat_map(|(_, list)| list);
    require(entries.any(|&entry| entry.inlined(|_| true) != entry))?;
    for ((statics, dynamics), list) in lists {
        let (numbers, values) = index_list::split(list.into_iter().map(|entry| entry.inlined(|_| true)));
        rw.set_attr(op, statics, numbers);
        rw.set_group(op, dynamics, values);
    }
    Some(())
}

/// `forall shared_outs(a = x) { f(a) } -> forall { f(x) }; x`, where nothing writes `a` or nothing reads the result
fn drop_idle_outputs(op: Op, rw: &mut Rewriter) -> Option<()> {
    let forall = Forall(op);
    let old_outputs = forall.outputs();
    let writes = |index: usize| writes_to(forall, forall.shared_outputs().at(index));
    let is_idle = |&index: &usize| op.result(index).is_unused() || writes(index).next().is_none();
    let (idle, kept): (Vec<usize>, Vec<usize>) = (0..old_outputs.len()).partition(is_idle);
    require(!idle.is_empty() && has_only_known_writes(forall))?;
    for write in idle.into_iter().flat_map(writes) {
        rw.erase(write);
    }

    let outputs: Vec<Value> = kept.iter().map(|&index| old_outputs.at(index)).collect();
    let (new, body) = rebuild(forall, &forall.dimensions(), &outputs, rw);
    let (counters, new_shared) = body.args.split_at(forall.rank());
    let mut shared = old_outputs.ids();
    let mut results = old_outputs.ids();
    for (new_index, &old_index) in kept.iter().enumerate() {
        shared[old_index] = new_shared[new_index];
        results[old_index] = new.results[new_index];
    }
    rw.inline_block(forall.body().entry()?, Position::End(body.id), counters.iter().copied().chain(shared));
    rw.replace(op, results)
}

fn drop_single_dimensions(op: Op, rw: &mut Rewriter) -> Option<()> {
    let forall = Forall(op);
    // A mapping to hardware needs all of its dimensions.
    require(forall.mapping().is_empty())?;
    let dimensions = forall.dimensions();

    // `forall (i, j) in (0, n) shared_outs(a = x) {…} -> x`
    if dimensions.iter().any(|&dimension| trips(dimension, Comparison::Signed) == Some(Trips::Zero)) {
        return rw.replace(op, forall.outputs());
    }
    let kept: Vec<Dimension> = dimensions.iter().copied().filter(|&dimension| !runs_once(dimension)).collect();
    require(kept.is_empty() || kept.len() < dimensions.len())?;
    let mut fixed_counters = Vec::new();
    for dimension in dimensions {
        fixed_counters.push(if runs_once(dimension) { Some(dimension.lower.to_value(rw)) } else { None });
    }

    // `forall (i) in (1) { f(i) } -> f(0)`
    if kept.is_empty() {
        return replace_with_body(forall, fixed_counters.into_iter().flatten(), rw);
    }

    // `forall (i, j) in (1, n) { f(i, j) } -> forall (j) in (n) { f(0, j) }`
    let (new, body) = rebuild(forall, &kept, &Vec::from_iter(forall.outputs()), rw);
    let mut new_args = body.args.into_iter();
    let counters: Vec<ValueId> =
        fixed_counters.into_iter().filter_map(|fixed| fixed.or_else(|| new_args.next())).collect();
    rw.inline_block(forall.body().entry()?, Position::End(body.id), counters.into_iter().chain(new_args));
    rw.replace(op, new.results)
}

/// Replaces the loop by one run of its body, and each parallel insertion by a plain one.
fn replace_with_body(forall: Forall, counters: impl Iterator<Item = ValueId>, rw: &mut Rewriter) -> Option<()> {
    require(has_only_known_writes(forall))?;
    let exit = forall.in_parallel()?;
    rw.inline_block(forall.body().entry()?, Position::Before(forall.id), counters.chain(forall.outputs().ids()));

    let mut results = forall.outputs().ids();
    for write in exit.body().ops().map(InsertSlice) {
        let index = forall.shared_outputs().position(|shared| shared == write.dest())?;
        let slice_operands = write.operands().after(write.group_range("dest").end);
        let inherent = write.attrs().iter().filter(|(name, _)| write.def().is_inherent(name)).cloned();
        let insert = rw.op(InsertSlice::NAME).operand(write.source()).operand(results[index]).operands(slice_operands);
        results[index] = insert.attrs(inherent).result(forall.result(index).ty()).value();
    }
    rw.replace(forall, results);
    rw.erase(exit)
}

/// `forall (i) in (1) { f(i) } -> forall (i) in (1) { f(0) }`, which is all that a mapping to hardware allows
fn constant_counter(op: Op, rw: &mut Rewriter) -> Option<()> {
    let forall = Forall(op);
    for (dimension, counter) in forall.dimensions().into_iter().zip(forall.counters()) {
        if !counter.is_unused() && runs_once(dimension) {
            let lower = dimension.lower.to_value(rw);
            rw.replace_uses(counter, lower);
        }
    }
    Some(())
}
