//! Sees through `tensor.cast`s, and rebuilds ops with types that say more of their shapes.

use mlir_core::def::Slot;
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Ir, Mapping, Op, Type, Types, Value, ValueId};
use mlir_passes::{OpBuilder, Rewriter, require};

use crate::common::destination::init_range;
use crate::tensor::views::Cast;

/// Whether `exact` says all that `vague` does of a ranked tensor.
pub fn refines(exact: Type, vague: Type) -> bool {
    let Some(exact_shape) = exact.shape() else { return false };
    let Some(vague_shape) = vague.shape() else { return false };
    exact.element() == vague.element()
        && exact.encoding() == vague.encoding()
        && exact_shape.len() == vague_shape.len()
        && exact_shape.iter().zip(vague_shape).all(|(&exact, &vague)| exact == vague || vague == DYNAMIC)
}

/// The `x` of `tensor.cast(x)`, if the cast only forgets sizes.
pub fn before_cast(value: Value<'_>) -> Option<Value<'_>> {
    let source = Cast::defining(value)?.source();
    refines(source.ty(), value.ty()).then_some(source)
}

/// The value as this type, through a cast if it has another.
pub fn cast_to(value: impl Into<ValueId>, ty: Type, rw: &mut Rewriter) -> ValueId {
    let value = value.into();
    if rw.ty(value) == ty { value } else { rw.value(Cast::NAME, [value], ty) }
}

/// Replaces the op's results by these values, cast to the types that it had.
pub fn replace_casting(op: Op, values: &[ValueId], rw: &mut Rewriter) -> Option<()> {
    let mut casts = Vec::new();
    for (&value, wanted) in values.iter().zip(op.results().types()) {
        let given = rw.ty(value);
        require(given.has_compatible_shape(wanted) && given.element() == wanted.element())?;
        casts.push(cast_to(value, wanted, rw));
    }
    rw.replace(op, casts)
}

/// Replaces the op by one like it, with its regions, whose results may have other sizes.
pub fn rebuild<'a>(
    op: Op,
    rw: &mut Rewriter<'a>,
    change: impl for<'r> FnOnce(OpBuilder<'r, 'a>) -> OpBuilder<'r, 'a>,
) -> Option<()> {
    let new = change(rw.like(op)).build();
    for (old_region, &new_region) in op.regions().zip(&new.regions) {
        rw.move_blocks(old_region, new_region);
    }
    replace_casting(op, &new.results, rw)
}

/// A new value for each operand of an op.
pub struct TypedOperands {
    pub values: Vec<ValueId>,
    pub types: Types,
}

/// The op's operands from before the casts that only forget sizes. `None` if there are no such.
pub fn uncast_operands(op: Op) -> Option<TypedOperands> {
    require(op.operands().any(|operand| before_cast(operand).is_some()))?;
    let sources = op.operands().map(|operand| before_cast(operand).unwrap_or(operand));
    let (values, types) = sources.map(|source| (source.id, source.ty())).unzip();
    Some(TypedOperands { values, types })
}

/// Gives an op like `op` these operands, and a result for each destination among them.
pub fn with_operands<'r, 'a>(mut builder: OpBuilder<'r, 'a>, op: Op, operands: &TypedOperands) -> OpBuilder<'r, 'a> {
    for (index, group) in op.def().operands.iter().enumerate() {
        let values = &operands.values[op.slot_range(Slot::Operand(index))];
        builder = builder.group(group.name, values.iter().copied());
    }
    builder.results(result_types(op, &operands.types))
}

fn result_types(op: Op, operand_types: &[Type]) -> Types {
    operand_types[init_range(op)].iter().copied().filter(|ty| ty.is_tensor()).collect()
}

/// Whether a destination-style op would be valid with operands of these types. Sizes that casts hid may conflict.
pub fn accepts(op: Op, operand_types: &[Type]) -> bool {
    let mut scratch = Ir::default();
    let copy = scratch.import_op(op, &mut Mapping::default());
    let operands: Vec<ValueId> = operand_types.iter().map(|&ty| scratch.placeholder_value(ty, 0)).collect();
    scratch.set_operands(copy, &operands);
    let results = scratch.op(copy).results().ids();
    for (result, ty) in results.into_iter().zip(result_types(op, operand_types)) {
        scratch.set_type(result, ty);
    }

    let mut verifier = Verifier::new(scratch.op(copy));
    verifier.check_op(scratch.op(copy));
    verifier.faults.is_empty()
}
