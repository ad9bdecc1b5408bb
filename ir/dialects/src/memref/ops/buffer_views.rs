//! Declares the ops that make or examine a view of a buffer, and leave its elements alone.

use mlir_core::def::{Dialect, EffectKind, InferResults, OpDef, Traits, TypeConstraint};
use mlir_core::{Name, Type};
use mlir_syntax::{DeclareSyntax, ResultNames};

use super::ranked;
use crate::common::index_list::DYNAMIC_INDEX_LIST;
use crate::common::strided::is_strided;
use crate::common::{attrs, slice, types};
use crate::memref::support::RESHAPES;
use crate::memref::syntax;
use crate::memref::verify::buffer_views as verify;
use crate::named;

fn strided(summary: &'static str, allows_rank: fn(usize) -> bool) -> TypeConstraint {
    let test = move |ty: Type| if ty.rank().is_some_and(allows_rank) { is_strided(ty) } else { Some(false) };
    TypeConstraint::three_valued(summary, test)
}

fn any_strided() -> TypeConstraint {
    strided("strided memref of any type values", |_| true)
}

fn pure<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    dialect.op(name, summary).traits(Traits::PURE)
}

pub(super) fn declare(dialect: &mut Dialect) {
    declare_casts(dialect);
    declare_promises(dialect);
    declare_views(dialect);
    declare_queries(dialect);
}

fn declare_casts(dialect: &mut Dialect) {
    let any = types::ranked_or_unranked_memref();
    for (name, summary) in [
        ("memref.cast", "The same buffer, with more or less known of its shape and layout"),
        ("memref.memory_space_cast", "The same buffer, as another memory space addresses it"),
    ] {
        pure(dialect, name, summary)
            .operand("source", &any)
            .result("dest", &any)
            .traits(Traits::SAME_SHAPE)
            .tag("CastOpInterface")
            .format("$source attr-dict `:` type($source) `to` type($dest)");
    }
    dialect.extend("memref.cast").with(named!("cast")).verifier(verify::cast);
    dialect
        .extend("memref.memory_space_cast")
        .traits(Traits::SAME_ELEMENT_TYPE)
        .with(named!("memspacecast"))
        .verifier(verify::memory_space_cast);
}

/// A promise holds only where the program makes it, so these are never speculated.
fn declare_promises(dialect: &mut Dialect) {
    dialect
        .op("memref.assume_alignment", "The same buffer, whose address is promised to be a multiple of a number")
        .operand("memref", types::memref())
        .attr("alignment", attrs::int(32).and("whose value is positive", |attr| attr.as_i64() > Some(0)))
        .result("result", types::memref())
        .traits(Traits::NO_EFFECTS | Traits::SAME_TYPE)
        .with(named!("assume_align"))
        .format("$memref `,` $alignment attr-dict `:` type($memref)")
        .verifier(verify::assume_alignment);
    dialect
        .op("memref.distinct_objects", "The same buffers, which are promised not to overlap")
        .variadic_operand("operands", types::memref())
        .variadic_result("results", types::memref())
        .traits(Traits::NO_EFFECTS)
        .with(InferResults(|operands, _| Some(operands.into())))
        .format("$operands attr-dict `:` type($operands)")
        .verifier(verify::distinct_objects);
}

fn declare_views(dialect: &mut Dialect) {
    let any = types::ranked_or_unranked_memref();
    slice::declare(pure(dialect, "memref.subview", "A view of part of a buffer").operand("source", types::memref()))
        .result("result", types::memref())
        .with(named!("subview"))
        .format_with(
            format!("$source `` {} attr-dict `:` type($source) `to` type($result)", slice::FORMAT),
            [DYNAMIC_INDEX_LIST],
        )
        .verifier(verify::subview);
    let summary = "A view of a buffer's whole allocation, with a new offset, sizes and strides";
    slice::declare(pure(dialect, "memref.reinterpret_cast", summary).operand("source", &any))
        .result("result", any_strided())
        .with(named!("reinterpret_cast"))
        .format_with(
            "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) \
             `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) \
             `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) \
             attr-dict `:` type($source) `to` type($result)",
            [DYNAMIC_INDEX_LIST],
        )
        .verifier(verify::reinterpret_cast);
    RESHAPES.declare(dialect, &any_strided());
    dialect.extend("memref.expand_shape").with(named!("expand_shape")).verifier(verify::expand_shape);
    dialect.extend("memref.collapse_shape").with(named!("collapse_shape")).verifier(verify::collapse_shape);
    let is_shape = |ty: Type| ty.rank() == Some(1) && (ty.element().is_signless_integer() || ty.element().is_index());
    dialect
        .op("memref.reshape", "A view of a contiguous buffer, with sizes that are read from another")
        .operand("source", &any)
        .operand("shape", ranked("1D memref of signless integer or index values", is_shape))
        .result("result", &any)
        .effect(EffectKind::Read, Some("shape"))
        .with(named!("reshape"))
        .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
        .verifier(verify::reshape);
    pure(dialect, "memref.transpose", "A view with the dimensions in another order")
        .operand("in", any_strided())
        .attr("permutation", attrs::affine_map())
        .result("", any_strided())
        .with(named!("transpose"))
        .syntax(syntax::parse_transpose, syntax::print_transpose)
        .verifier(verify::transpose);
    let is_bytes = |ty: Type| ty.rank() == Some(1) && ty.element() == Type::I8;
    pure(dialect, "memref.view", "A contiguous buffer of any type, laid over bytes")
        .operand("source", ranked("1D memref of 8-bit signless integer values", is_bytes))
        .operand("byte_shift", types::index())
        .variadic_operand("sizes", types::index())
        .result("", types::memref())
        .with(named!("view"))
        .format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)")
        .verifier(verify::view);
}

fn declare_queries(dialect: &mut Dialect) {
    let summary = "unranked.memref of any type values or non-0-ranked.memref of any type values";
    dialect
        .op("memref.dim", "The size of one dimension")
        .operand("source", TypeConstraint::new(summary, |ty| ty.is_memref() && ty.rank() != Some(0)))
        .operand("index", types::index())
        .result("result", types::index())
        .traits(Traits::NO_EFFECTS)
        .tag("ShapedDimOpInterface")
        .with(named!("dim"))
        .format("attr-dict $source `,` $index `:` type($source)");
    pure(dialect, "memref.rank", "How many dimensions a buffer has")
        .operand("memref", types::ranked_or_unranked_memref())
        .result("", types::index())
        .format("$memref attr-dict `:` type($memref)");
    pure(dialect, "memref.extract_aligned_pointer_as_index", "The address that a buffer's offset counts from")
        .operand("source", types::ranked_or_unranked_memref())
        .result("aligned_pointer", types::index())
        .with(named!("intptr"))
        .format("$source `:` type($source) `->` type(results) attr-dict");
    pure(dialect, "memref.extract_strided_metadata", "A view's base, offset, sizes and strides")
        .operand("source", any_strided())
        .result("base_buffer", strided("strided memref of any type values of rank 0", |rank| rank == 0))
        .result("offset", types::index())
        .variadic_result("sizes", types::index())
        .variadic_result("strides", types::index())
        .with(InferResults(verify::infer_metadata))
        .with(ResultNames::new(syntax::name_metadata))
        .format("$source `:` type($source) `->` type(results) attr-dict");
}
