//! Moves `tensor.cast`s out of the way, so that ops get all that is known of their operands' shapes.

use mlir_core::def::{Dialect, Slot, ValueDef};
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Ir, Mapping, Op, Type, Types, Value, ValueId};
use mlir_passes::{Constants, DialectRules, Folded, OpBuilder, OpRules, Rewriter, require};

use crate::common::destination::{init_range, is_destination_style};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("tensor.cast").fold(same_type).pattern("ChainedTensorCast", merge_casts);
    dialect.extend("tensor.bitcast").fold(same_type).pattern("ChainedTensorBitcast", merge_bitcasts);
    dialect.foreign_pattern("FoldTensorCastProducerOp", None, absorb_casts);
}

/// Whether `exact` says all that `vague` does of a ranked tensor.
pub(crate) fn refines(exact: Type, vague: Type) -> bool {
    let keeps_sizes = |(exact, vague): (&[i64], &[i64])| {
        exact.len() == vague.len() && exact.iter().zip(vague).all(|(&exact, &vague)| exact == vague || vague == DYNAMIC)
    };
    (exact.element(), exact.encoding()) == (vague.element(), vague.encoding())
        && exact.shape().zip(vague.shape()).is_some_and(keeps_sizes)
}

/// The `x` of `tensor.cast(x)`, if the cast only forgets sizes.
pub(crate) fn before_cast(value: Value<'_>) -> Option<Value<'_>> {
    let source = value.defined_by("tensor.cast")?.operand(0);
    refines(source.ty(), value.ty()).then_some(source)
}

/// The op of this name that a cast is of, if the cast only adds sizes.
pub(super) fn refined_producer<'a>(cast: Op<'a>, name: &str) -> Option<Op<'a>> {
    cast.operand(0).defined_by(name).filter(|_| refines(cast.result(0).ty(), cast.operand(0).ty()))
}

/// The value as this type, through a cast if it has another.
pub(crate) fn cast_to(value: impl Into<ValueId>, ty: Type, rw: &mut Rewriter) -> ValueId {
    let value = value.into();
    if rw.ty(value) == ty { value } else { rw.value("tensor.cast", [value], ty) }
}

/// Replaces the op's results by these values, cast to the types that it had.
pub(crate) fn replace_casting(op: Op, values: &[ValueId], rw: &mut Rewriter) -> Option<()> {
    let results = || values.iter().zip(op.results().types());
    require(
        results().all(|(&value, ty)| rw.ty(value).has_compatible_shape(ty) && rw.ty(value).element() == ty.element()),
    )?;
    let casts: Vec<ValueId> = results().map(|(&value, ty)| cast_to(value, ty, rw)).collect();
    rw.replace(op, casts)
}

/// Replaces the op by one like it, with its regions, whose results may have other sizes.
pub(crate) fn rebuild<'a>(
    op: Op,
    rw: &mut Rewriter<'a>,
    change: impl for<'r> FnOnce(OpBuilder<'r, 'a>) -> OpBuilder<'r, 'a>,
) -> Option<()> {
    let new = change(rw.like(op)).build();
    op.regions().zip(&new.regions).for_each(|(old, &new)| rw.move_blocks(old, new));
    replace_casting(op, &new.results, rw)
}

/// Gives an op like `op` these operands, and a result for each destination among them.
pub(crate) fn with_operands<'r, 'a>(
    builder: OpBuilder<'r, 'a>,
    op: Op,
    operands: &[ValueId],
    types: &[Type],
) -> OpBuilder<'r, 'a> {
    let groups = op.def().operands.iter().enumerate();
    let set = |builder: OpBuilder<'r, 'a>, (index, group): (usize, &ValueDef)| {
        builder.group(group.name, operands[op.slot_range(Slot::Operand(index))].iter().copied())
    };
    groups.fold(builder, set).results(result_types(op, types))
}

fn result_types(op: Op, operands: &[Type]) -> Types {
    operands[init_range(op)].iter().copied().filter(|ty| ty.is_tensor()).collect()
}

/// Whether a destination-style op would be valid with operands of these types. Sizes that casts hid may conflict.
pub(crate) fn accepts(op: Op, types: &[Type]) -> bool {
    let mut ir = Ir::default();
    let copy = ir.import_op(op, &mut Mapping::default());
    let operands: Vec<ValueId> = types.iter().map(|&ty| ir.placeholder_value(ty, 0)).collect();
    ir.set_operands(copy, &operands);
    ir.op(copy)
        .results()
        .ids()
        .into_iter()
        .zip(result_types(op, types))
        .for_each(|(result, ty)| ir.set_type(result, ty));
    let mut verifier = Verifier::new(ir.op(copy));
    verifier.check_op(ir.op(copy));
    verifier.faults.is_empty()
}

/// The op's operands and their types, from before the casts that only forget sizes. `None` if there are no such.
pub(crate) fn uncast_operands(op: Op) -> Option<(Vec<ValueId>, Types)> {
    require(op.operands().any(|operand| before_cast(operand).is_some()))?;
    Some(op.operands().map(|operand| before_cast(operand).unwrap_or(operand)).map(|own| (own.id, own.ty())).unzip())
}

/// op(cast(x)) -> cast(op(x))
fn absorb_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let has_own_rule = || ["tensor.insert_slice", "linalg.pack", "linalg.unpack"].contains(&op.name());
    require(is_destination_style(op) && !has_own_rule())?;
    // The region of a mask has no room for the cast of a result.
    require(op.parent_def()?.name != "vector.mask")?;
    let (operands, types) = uncast_operands(op)?;
    require(accepts(op, &types))?;
    rebuild(op, rw, |new| with_operands(new, op, &operands, &types))
}

fn same_type(op: Op, _: &Constants) -> Option<Folded> {
    (op.operand(0).ty() == op.result(0).ty()).then(|| op.operand(0).into())
}

/// cast(cast(x)) -> cast(x), unless the first checks a size that neither end has
fn merge_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (middle, source) = (op.operand(0).ty(), op.operand(0).defined_by("tensor.cast")?.operand(0));
    let ends = [source.ty(), op.result(0).ty()];
    require(ends[0].has_compatible_shape(ends[1]) && ends.iter().all(|end| end.has_compatible_shape(middle)))?;
    if let Some(shape) = middle.shape() {
        let shapes = || ends.iter().filter_map(|ty| ty.shape());
        let is_implied = |(dim, &size): (usize, &i64)| size == DYNAMIC || shapes().any(|own| own[dim] == size);
        require(shapes().next().is_some() && shape.iter().enumerate().all(is_implied))?;
    }
    rw.op("tensor.cast").operand(source).replace(op)
}

/// bitcast(bitcast(x)) -> bitcast(x)
fn merge_bitcasts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = op.operand(0).defined_by("tensor.bitcast")?.operand(0);
    require(source.ty().has_compatible_shape(op.result(0).ty()))?;
    rw.op("tensor.bitcast").operand(source).replace(op)
}
