//! Ops that rearrange the elements of tensors.

use mlir_core::def::{Dialect, OpDef};
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Name, Op, Type, TypeKind, sizes_agree};
use mlir_syntax::Expressible;

use super::attributes::integers;
use super::inference::*;
use super::types::{Of, carried, tuple};
use super::{HloSyntax, pure};
use crate::common::attrs;
use crate::require_that;

/// An op from an `operand` to a `result`.
pub(super) fn on_tensor<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    pure(dialect, name, summary).operand("operand", Of::ANY.tensor()).result("result", Of::ANY.tensor())
}

pub(super) fn declare(dialect: &mut Dialect) {
    on_tensor(dialect, "stablehlo.reshape", "The same elements in another shape")
        .typed("operands")
        .verifier(same_elements)
        .verifier(verify_reshape);
    on_tensor(dialect, "stablehlo.transpose", "Puts the dimensions in another order")
        .attr("permutation", integers())
        .typed("$operand `,` `dims` `=` $permutation")
        .verifier(verify_transpose);
    on_tensor(dialect, "stablehlo.reverse", "Reverses the order of elements along some dimensions")
        .attr("dimensions", integers())
        .written("$operand `,` `dims` `=` $dimensions attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))")
        .verifier(same_types)
        .verifier(|op, v| check_dims(v, "dimensions", list(op, "dimensions")?, shape_of(op, "operand")?.len()));
    on_tensor(dialect, "stablehlo.broadcast", "Repeats a tensor along new leading dimensions")
        .attr("broadcast_sizes", integers())
        .typed("$operand `,` `sizes` `=` $broadcast_sizes")
        .verifier(|op, v| check_rearranged(op, v, &[list(op, "broadcast_sizes")?, shape_of(op, "operand")?].concat()));
    on_tensor(dialect, "stablehlo.broadcast_in_dim", "Repeats a tensor along new dimensions, and those of size one")
        .attr("broadcast_dimensions", integers())
        .typed("$operand `,` `dims` `=` $broadcast_dimensions")
        .verifier(same_elements)
        .verifier(verify_broadcast);
    on_tensor(dialect, "stablehlo.pad", "Puts a value around and between elements")
        .operand("padding_value", Of::ANY.scalar())
        .attr("edge_padding_low", integers())
        .attr("edge_padding_high", integers())
        .attr("interior_padding", integers())
        .typed(
            "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` \
             `interior` `=` $interior_padding",
        )
        .verifier(same_elements)
        .verifier(verify_pad);
    pure(dialect, "stablehlo.concatenate", "Joins tensors along a dimension")
        .variadic_operand("inputs", Of::ANY.tensor())
        .attr("dimension", attrs::int(64))
        .result("result", Of::ANY.tensor())
        .typed("custom<VariadicOperandWithAttribute>($inputs) `dim` `=` $dimension")
        .verifier(same_elements)
        .verifier(verify_concatenate);
    declare_dynamic(dialect);
    declare_tuples(dialect);
}

fn declare_dynamic(dialect: &mut Dialect) {
    on_tensor(dialect, "stablehlo.dynamic_reshape", "The same elements in a computed shape")
        .operand("output_shape", Of::SIZE.list())
        .typed("operands");
    on_tensor(dialect, "stablehlo.dynamic_broadcast_in_dim", "Repeats a tensor to fill a computed shape")
        .operand("output_dimensions", Of::SIZE.list())
        .attr("broadcast_dimensions", integers())
        .optional_attr("known_expanding_dimensions", integers())
        .optional_attr("known_nonexpanding_dimensions", integers())
        .typed("$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions")
        .verifier(verify_broadcast);
    on_tensor(dialect, "stablehlo.dynamic_pad", "Pads by computed amounts")
        .operand("padding_value", Of::ANY.scalar())
        .operand("edge_padding_low", Of::SIZE.list())
        .operand("edge_padding_high", Of::SIZE.list())
        .operand("interior_padding", Of::SIZE.list())
        .typed("operands");
    let has_dimension =
        |op: Op, v: &mut Verifier| checked_dim(op, v, "dimension", shape_of(op, "operand")?.len()).map(drop);
    on_tensor(dialect, "stablehlo.get_dimension_size", "The size of a dimension")
        .attr("dimension", attrs::int(64))
        .typed("$operand `,` `dim` `=` $dimension")
        .verifier(has_dimension)
        .verifier(|op, v| check_results(op, v, [Type::tensor(&[], Type::I32)].into_iter()));
    on_tensor(dialect, "stablehlo.set_dimension_size", "Says how much of a bounded dimension is in use")
        .operand("size", Of::SIGNED.scalar())
        .attr("dimension", attrs::int(64))
        .typed("$operand `,` $size `,` `dim` `=` $dimension")
        .verifier(has_dimension);
}

fn declare_tuples(dialect: &mut Dialect) {
    pure(dialect, "stablehlo.tuple", "Makes one value of several")
        .variadic_operand("val", carried())
        .result("result", tuple())
        .written("$val attr-dict `:` custom<TupleOpType>(type($val), type($result))")
        .with(Expressible::new(|op| op.result_type() == Type::new(TypeKind::Tuple(op.operands().types().collect()))))
        .verifier(|op, v| {
            check_results(op, v, [Type::new(TypeKind::Tuple(op.operands().types().collect()))].into_iter())
        });
    pure(dialect, "stablehlo.get_tuple_element", "A member of a tuple")
        .operand("operand", tuple())
        .attr("index", attrs::int(32))
        .result("result", carried())
        .typed("$operand `[` $index `]`")
        .verifier(|op, v| {
            let (TypeKind::Tuple(members), index) = (op.operand(0).ty().kind(), op.attr("index")?.as_i64()?) else {
                return None;
            };
            let count = members.len();
            require_that!(
                v,
                (0..count as i64).contains(&index),
                "index {index} is out of bounds of operand with size {count}"
            );
            check_results(op, v, [members[index as usize]].into_iter())
        });
}

fn verify_reshape(op: Op, v: &mut Verifier) -> Option<()> {
    let (given, made) = (op.operand(0).ty().element_count()?, op.result(0).ty().element_count()?);
    require_that!(
        v,
        given == made,
        "number of output elements ({made}) doesn't match expected number of elements ({given})"
    );
    Some(())
}

fn verify_transpose(op: Op, v: &mut Verifier) -> Option<()> {
    let (shape, permutation) = (shape_of(op, "operand")?, list(op, "permutation")?);
    check_length(v, "permutation", permutation.len(), shape.len())?;
    check_dims(v, "permutation", permutation, shape.len())?;
    check_rearranged(op, v, &pick(shape, permutation)?)
}

fn verify_broadcast(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to, dims) = (shape_of(op, "operand")?, shape_of(op, "result")?, list(op, "broadcast_dimensions")?);
    check_length(v, "broadcast_dimensions", dims.len(), from.len())?;
    check_dims(v, "broadcast_dimensions", dims, to.len())?;
    for (index, (&size, &dim)) in from.iter().zip(dims).enumerate() {
        let grown = to[dim as usize];
        require_that!(
            v,
            size == 1 || sizes_agree(size, grown),
            "size of operand dimension {index} ({size}) is not equal to 1 or size of result dimension {dim} ({grown})"
        );
    }
    Some(())
}

fn verify_pad(op: Op, v: &mut Verifier) -> Option<()> {
    let mut shape = shape_of(op, "operand")?.to_vec();
    let names = ["edge_padding_low", "edge_padding_high", "interior_padding"];
    names.iter().try_for_each(|name| check_length(v, name, list(op, name)?.len(), shape.len()))?;
    for (dim, size) in shape.iter_mut().enumerate() {
        let [low, high, interior] = names.map(|name| list(op, name).map_or(0, |all| all[dim]));
        require_that!(v, interior >= 0, "Interior padding cannot be negative: {interior}");
        if *size != DYNAMIC {
            *size =
                (*size - 1).max(0).checked_mul(interior)?.checked_add(*size)?.checked_add(low)?.checked_add(high)?;
            require_that!(v, *size >= 0, "Padding result in negative size for dimension {dim}");
        }
    }
    check_rearranged(op, v, &shape)
}

fn verify_concatenate(op: Op, v: &mut Verifier) -> Option<()> {
    require_that!(v, !op.operands().is_empty(), "expected 1 or more operands, but found 0");
    let mut joined = shape_of(op, "inputs")?.to_vec();
    let along = checked_dim(op, v, "dimension", joined.len())?;
    for (index, ty) in op.operands().types().enumerate().skip(1) {
        let shape = ty.shape()?;
        require_that!(v, shape.len() == joined.len(), "operands (0) and ({index}) do not match rank");
        for (dim, (total, &size)) in joined.iter_mut().zip(shape).enumerate() {
            if dim == along {
                *total = if *total == DYNAMIC || size == DYNAMIC { DYNAMIC } else { total.checked_add(size)? };
            } else {
                require_that!(
                    v,
                    sizes_agree(*total, size),
                    "shapes of operand (0) and ({index}) are not compatible at non-concat index {dim}"
                );
            }
        }
    }
    check_rearranged(op, v, &joined)
}
