//! Declares the casts.

use std::cmp::Ordering;

use mlir_core::def::{AttrConstraint, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Name, Op, Type, ensure};
use mlir_syntax::DeclareSyntax;

use super::flags::{FAST_MATH, rounding_mode, with_overflow};
use crate::common::{check_cast, types};

/// Whether one element type can be cast to another.
type Compatible = fn(Type, Type) -> bool;

fn widens(from: Type, to: Type) -> bool {
    from.width() < to.width()
}

fn narrows(from: Type, to: Type) -> bool {
    from.width() > to.width()
}

fn cast<'d>(
    dialect: &'d mut Dialect,
    name: Name,
    summary: &'static str,
    (from, to): (&TypeConstraint, &TypeConstraint),
    compatible: Compatible,
) -> &'d mut OpDef {
    dialect
        .op(name, summary)
        .operand("in", from)
        .result("out", to)
        .traits(Traits::PURE | Traits::ELEMENTWISE | Traits::SAME_SHAPE)
        .format("$in attr-dict `:` type($in) `to` type($out)")
        .verifier(move |op, v| verify_cast(op, v, compatible))
}

pub(super) fn declare(dialect: &mut Dialect) {
    let integers = types::like("signless-fixed-width-integer-like", Type::is_signless_integer);
    let floats = types::float_like();
    let (between_integers, between_floats) = ((&integers, &integers), (&floats, &floats));
    cast(dialect, "arith.extsi", "Widens an integer, copying its sign bit", between_integers, widens);
    cast(dialect, "arith.extui", "Widens an integer with zeros", between_integers, widens);
    with_overflow(cast(dialect, "arith.trunci", "Keeps the low bits of an integer", between_integers, narrows))
        .format("$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)");
    cast(dialect, "arith.sitofp", "The float nearest to a signed integer", (&integers, &floats), |_, _| true);
    cast(dialect, "arith.uitofp", "The float nearest to an unsigned integer", (&integers, &floats), |_, _| true);
    cast(dialect, "arith.fptosi", "A float as a signed integer, rounded towards zero", (&floats, &integers), |_, _| {
        true
    });
    cast(
        dialect,
        "arith.fptoui",
        "A float as an unsigned integer, rounded towards zero",
        (&floats, &integers),
        |_, _| true,
    );
    with_optional_fast_math(cast(dialect, "arith.extf", "Widens a float", between_floats, widens))
        .format("$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)");
    let truncf = cast(dialect, "arith.truncf", "Rounds a float to a narrower format", between_floats, narrows);
    with_optional_fast_math(truncf.optional_attr("roundingmode", rounding_mode()))
        .format("$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)");
    with_optional_fast_math(scaling(
        dialect,
        "arith.scaling_extf",
        "Widens floats and multiplies them by their scales",
        Ordering::Less,
    ))
    .format("$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)");
    let scaling_truncf =
        scaling(dialect, "arith.scaling_truncf", "Divides floats by their scales and narrows them", Ordering::Greater);
    with_optional_fast_math(scaling_truncf.optional_attr("roundingmode", rounding_mode()))
        .format("$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)");
    let indices = TypeConstraint::new("signless-integer-like or memref of signless-integer", |ty| {
        (ty.element().is_signless_integer() || ty.element().is_index()) && is_ranked_if_memref(ty)
    });
    let one_is_index = |from: Type, to: Type| from.is_index() != to.is_index();
    cast(
        dialect,
        "arith.index_cast",
        "Converts between `index` and a signed integer",
        (&indices, &indices),
        one_is_index,
    );
    cast(
        dialect,
        "arith.index_castui",
        "Converts between `index` and an unsigned integer",
        (&indices, &indices),
        one_is_index,
    );
    let bits = TypeConstraint::new("signless-integer-or-float-like or memref of signless-integer or float", |ty| {
        (ty.element().is_signless_integer() || ty.element().is_float()) && is_ranked_if_memref(ty)
    });
    cast(dialect, "arith.bitcast", "Reads the same bits as another type", (&bits, &bits), |from, to| {
        from.width() == to.width()
    });
}

fn is_ranked_if_memref(ty: Type) -> bool {
    !ty.is_memref() || ty.rank().is_some()
}

fn with_optional_fast_math(op: &mut OpDef) -> &mut OpDef {
    op.optional_attr("fastmath", AttrConstraint::instance(&FAST_MATH))
}

fn scaling<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str, widths: Ordering) -> &'d mut OpDef {
    let floats = types::float_like();
    let op = dialect.op(name, summary).operand("in", &floats).operand("scale", &floats).result("out", &floats);
    op.traits(Traits::PURE | Traits::ELEMENTWISE)
        .verifier(move |op, v| verify_cast(op, v, if widths.is_lt() { widens } else { narrows }))
}

fn verify_cast(op: Op, v: &mut Verifier, compatible: Compatible) -> Option<()> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    let same_dimensions = !(from.is_tensor() && to.is_tensor()) || from.shape() == to.shape();
    ensure!(v, same_dimensions, "failed to verify that input and output have the same tensor dimensions");
    check_cast(op, v, from.encoding() == to.encoding() && compatible(from.element(), to.element()))
}
