//! Loads and stores of whole vectors: plain, masked, compressed and scattered.

use mlir_core::def::{AttrConstraint, Dialect, EffectKind, OpDef, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, Op, Type, ensure};
use mlir_syntax::DeclareSyntax;

use super::kinds::{ranked, ranked_mask, vector_where};
use super::shape::{rank, sizes};
use crate::common::strided::Strided;
use crate::common::{attrs, types};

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

pub(super) fn declare(dialect: &mut Dialect) {
    let load = dialect.op("vector.load", "Reads a vector from a memref");
    with_hints(addressed(load, types::memref(), "indices", EffectKind::Read))
        .result("result", types::vector())
        .format("$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)")
        .verifier(verify_plain);
    let store = dialect.op("vector.store", "Writes a vector to a memref").operand("valueToStore", types::vector());
    with_hints(addressed(store, types::memref(), "indices", EffectKind::Write))
        .format("$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)")
        .verifier(verify_plain);
    let fixed_mask = vector_where("fixed-length vector of 1-bit signless integer values", |ty| {
        ty.element() == Type::I1 && rank(ty) > 0 && !ty.is_scalable()
    });
    for (name, mask, summary) in [
        ("vector.maskedload", ranked_mask(), "Reads the lanes that a mask enables"),
        ("vector.expandload", fixed_mask.clone(), "Reads consecutive elements into the lanes that a mask enables"),
    ] {
        masked_read(addressed(dialect.op(name, summary), types::memref(), "indices", EffectKind::Read), mask).format(
            "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
             `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        );
    }
    for (name, mask, summary) in [
        ("vector.maskedstore", ranked_mask(), "Writes the lanes that a mask enables"),
        ("vector.compressstore", fixed_mask, "Writes the lanes that a mask enables to consecutive elements"),
    ] {
        masked_write(addressed(dialect.op(name, summary), types::memref(), "indices", EffectKind::Write), mask).format(
            "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
             `:` type($base) `,` type($mask) `,` type($valueToStore)",
        );
    }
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
    op.optional_attr("alignment", alignment()).verifier(verify_masked)
}

fn masked_write(op: &mut OpDef, mask: TypeConstraint) -> &mut OpDef {
    op.operand("mask", mask).operand("valueToStore", ranked());
    op.optional_attr("alignment", alignment()).verifier(verify_masked)
}

/// The name and type of the vector that is read or written.
pub(super) fn moved(op: Op) -> (Name, Type) {
    let name = if op.def().slot("valueToStore").is_some() { "valueToStore" } else { "result" };
    (name, op.value(name).ty())
}

pub(super) fn has_unit_stride(memref: Type) -> bool {
    memref.layout().is_none() || Strided::of(memref).is_some_and(|own| matches!(own.strides.last(), None | Some(1)))
}

fn verify_plain(op: Op, v: &mut Verifier) -> Option<()> {
    let (base, (name, vector)) = (op.value("base").ty(), moved(op));
    let (is_load, base_rank) = (name == "result", base.rank()?);
    let is_one_lane = vector.element_count() == Some(1) && !vector.is_scalable();
    ensure!(
        v,
        is_one_lane || has_unit_stride(base) || Strided::of(base).is_none(),
        "most minor memref dim must have unit stride"
    );
    if is_load {
        ensure!(v, base_rank >= rank(vector), "destination memref has lower rank than the result vector");
    } else {
        ensure!(v, base_rank >= rank(vector), "source memref has lower rank than the vector to store");
    }
    if base.element().is_vector() {
        ensure!(v, base.element() == vector, "base memref and {name} vector types should match");
    } else {
        let plural = if is_load { "s" } else { "" };
        ensure!(v, base.element() == vector.element(), "base and {name} element type{plural} should match");
    }
    ensure!(v, op.group("indices").len() == base_rank, "requires {base_rank} indices");
    Some(())
}

fn verify_masked(op: Op, v: &mut Verifier) -> Option<()> {
    let (base, mask, (name, vector)) = (op.operand(0).ty(), sizes(op.value("mask").ty()), moved(op));
    let is_scattered = op.def().slot("offsets").is_some();
    ensure!(v, base.rank().is_some(), "requires base to be a memref or ranked tensor type");
    ensure!(v, base.element() == vector.element(), "base and {name} element type should match");
    let indices = op.group(if is_scattered { "offsets" } else { "indices" });
    ensure!(v, Some(indices.len()) == base.rank(), "requires {} indices", base.rank()?);
    if is_scattered {
        ensure!(v, sizes(vector) == sizes(op.value("indices").ty()), "expected {name} dim to match indices dim");
        ensure!(v, sizes(vector) == mask, "expected {name} dim to match mask dim");
    } else if op.name().starts_with("vector.masked") {
        ensure!(v, sizes(vector) == mask, "expected {name} shape to match mask shape");
    } else {
        ensure!(v, sizes(vector)[0] == mask[0], "expected {name} dim to match mask dim");
    }
    ensure!(
        v,
        name != "result" || op.value("pass_thru").ty() == vector,
        "expected pass_thru of same type as result type"
    );
    Some(())
}
