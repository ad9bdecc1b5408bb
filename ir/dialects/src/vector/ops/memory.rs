//! Loads and stores of whole vectors: plain, masked, compressed and scattered, and transfers through a permutation.

use mlir_core::def::{AttrConstraint, Dialect, EffectKind, OpDef, Traits, TypeConstraint};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::DeclareSyntax;

use super::{ranked, ranked_mask, vector_where};
use crate::common::{attrs, types};
use crate::vector::support::rank;
use crate::vector::{syntax, verify};

pub(super) fn declare(dialect: &mut Dialect) {
    let load = dialect.op("vector.load", "Reads a vector from a memref");
    with_hints(addressed(load, types::memref(), "indices", EffectKind::Read))
        .result("result", types::vector())
        .format("$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)")
        .verifier(verify::plain_access);

    let store = dialect.op("vector.store", "Writes a vector to a memref").operand("valueToStore", types::vector());
    with_hints(addressed(store, types::memref(), "indices", EffectKind::Write))
        .format("$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)")
        .verifier(verify::plain_access);

    declare_masked(dialect);
    declare_scattered(dialect);
    declare_transfers(dialect);
}

fn declare_masked(dialect: &mut Dialect) {
    let fixed_mask = vector_where("fixed-length vector of 1-bit signless integer values", |ty| {
        ty.element() == Type::I1 && rank(ty) > 0 && !ty.is_scalable()
    });
    for (name, mask, summary) in [
        ("vector.maskedload", ranked_mask(), "Reads the lanes that a mask enables"),
        ("vector.expandload", fixed_mask.clone(), "Reads consecutive elements into the lanes that a mask enables"),
    ] {
        let load = addressed(dialect.op(name, summary), types::memref(), "indices", EffectKind::Read);
        masked_read(load, mask).format(
            "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
             `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        );
    }

    for (name, mask, summary) in [
        ("vector.maskedstore", ranked_mask(), "Writes the lanes that a mask enables"),
        ("vector.compressstore", fixed_mask, "Writes the lanes that a mask enables to consecutive elements"),
    ] {
        let store = addressed(dialect.op(name, summary), types::memref(), "indices", EffectKind::Write);
        masked_write(store, mask).format(
            "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
             `:` type($base) `,` type($mask) `,` type($valueToStore)",
        );
    }
}

fn declare_scattered(dialect: &mut Dialect) {
    let gather = dialect.op("vector.gather", "Reads each enabled lane from an offset of its own");
    masked_read(scattered(gather, EffectKind::Read), ranked_mask()).format(
        "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
         `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
    );

    let scatter = dialect.op("vector.scatter", "Writes each enabled lane to an offset of its own");
    masked_write(scattered(scatter, EffectKind::Write), ranked_mask())
        .optional_result("result", types::ranked_tensor())
        .format(
            "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
             `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
        );
}

fn declare_transfers(dialect: &mut Dialect) {
    let read = dialect.op("vector.transfer_read", "Reads a vector, with padding for the lanes that are out of bounds");
    transferring(read).operand("padding", types::any());
    with_mask_and_bounds(read)
        .result("vector", types::vector())
        .syntax(syntax::parse_transfer_read, syntax::print_transfer_read)
        .verifier(verify::transfer_read);

    let write = dialect
        .op("vector.transfer_write", "Writes a vector, but for the lanes that are out of bounds")
        .operand("valueToStore", types::vector());
    with_mask_and_bounds(transferring(write))
        .optional_result("result", types::ranked_tensor())
        .syntax(syntax::parse_transfer_write, syntax::print_transfer_write)
        .verifier(verify::transfer_write);
}

fn alignment() -> AttrConstraint {
    attrs::int(64).and("whose value is positive and whose value is a power of two > 0", |attr| {
        attr.as_i64().is_some_and(|value| value > 0 && value.count_ones() == 1)
    })
}

fn addressed(op: &mut OpDef, base: TypeConstraint, indices: Name, effect: EffectKind) -> &mut OpDef {
    op.operand("base", base).variadic_operand(indices, types::index()).effect(effect, Some("base"))
}

fn with_hints(op: &mut OpDef) -> &mut OpDef {
    op.optional_default_attr("nontemporal", attrs::bool(), Attr::bool(false)).optional_attr("alignment", alignment())
}

fn scattered(op: &mut OpDef, effect: EffectKind) -> &mut OpDef {
    let base = TypeConstraint::new("Tensor or MemRef of any type values", |ty| {
        ty.is_tensor() || (ty.is_memref() && ty.rank().is_some())
    });
    let indices = vector_where("vector of integer or index values", |ty| {
        rank(ty) > 0 && (ty.element().is_integer() || ty.element().is_index())
    });
    addressed(op, base, "offsets", effect).operand("indices", indices)
}

fn masked_read(op: &mut OpDef, mask: TypeConstraint) -> &mut OpDef {
    op.operand("mask", mask).operand("pass_thru", ranked()).result("result", ranked());
    op.optional_attr("alignment", alignment()).verifier(verify::masked_access)
}

fn masked_write(op: &mut OpDef, mask: TypeConstraint) -> &mut OpDef {
    op.operand("mask", mask).operand("valueToStore", ranked());
    op.optional_attr("alignment", alignment()).verifier(verify::masked_access)
}

fn transferring(op: &mut OpDef) -> &mut OpDef {
    op.operand("base", types::shaped())
        .variadic_operand("indices", types::index())
        .attr("permutation_map", attrs::affine_map())
        .traits(Traits::OPERAND_SEGMENTS)
}

fn with_mask_and_bounds(op: &mut OpDef) -> &mut OpDef {
    op.optional_operand("mask", ranked_mask())
        .attr("in_bounds", attrs::array_of("1-bit boolean array attribute", attrs::bool()))
}
