//! The declarations of the ops.

use mlir_core::def::{Dialect, EffectKind, Traits, TypeConstraint};
use mlir_core::{Type, TypeKind};
use mlir_syntax::DeclareSyntax;

use super::{syntax, verify};
use crate::common::{attrs, destination, types};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_tensor_ops(dialect);
    declare_conversions(dialect);
    declare_buffer_ops(dialect);
}

fn declare_tensor_ops(dialect: &mut Dialect) {
    dialect
        .op("bufferization.alloc_tensor", "A tensor that will get a buffer of its own, empty or as a copy")
        .variadic_operand("dynamic_sizes", types::index())
        .optional_operand("copy", types::tensor())
        .optional_operand("size_hint", types::index())
        .optional_attr("memory_space", attrs::any())
        .result("result", types::tensor())
        .traits(Traits::OPERAND_SEGMENTS)
        .syntax(syntax::parse_alloc_tensor, syntax::print_alloc_tensor)
        .verifier(verify::alloc_tensor);

    dialect
        .op("bufferization.dealloc_tensor", "Frees the buffer that will hold a tensor")
        .operand("tensor", types::tensor())
        .format("$tensor attr-dict `:` type($tensor)");

    let materialize = dialect
        .op("bufferization.materialize_in_destination", "Copies a tensor into the buffer of its destination")
        .operand("source", types::tensor())
        .operand("dest", types::shaped())
        .optional_attr("restrict", attrs::unit())
        .optional_attr("writable", attrs::unit())
        .optional_result("result", types::tensor())
        .requires("all of {source, dest} have same element type", verify::keeps_element_type)
        .format(
            "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` \
             functional-type(operands, results)",
        )
        .verifier(verify::materialize);
    destination::declare(materialize);
}

/// A builtin type that passes the test. Any dialect may add types of its own to the interface.
fn type_interface(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint::three_valued(summary, move |ty| match ty.kind() {
        TypeKind::Dialect(_) => None,
        _ => Some(test(ty)),
    })
}

fn declare_conversions(dialect: &mut Dialect) {
    let tensor = type_interface("TensorLikeType instance", Type::is_tensor);
    let buffer = type_interface("BufferLikeType instance", Type::is_memref);

    dialect
        .op("bufferization.to_buffer", "The buffer that will hold a tensor")
        .operand("tensor", &tensor)
        .optional_attr("read_only", attrs::unit())
        .result("buffer", &buffer)
        .traits(Traits::SPECULATABLE | Traits::SAME_SHAPE | Traits::SAME_ELEMENT_TYPE)
        .format("$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)")
        .verifier(verify::conversion);

    dialect
        .op("bufferization.to_tensor", "A buffer's contents, as a tensor")
        .operand("buffer", &buffer)
        .optional_attr("restrict", attrs::unit())
        .optional_attr("writable", attrs::unit())
        .result("result", &tensor)
        .traits(Traits::SAME_SHAPE | Traits::SAME_ELEMENT_TYPE)
        .effect(EffectKind::Read, Some("buffer"))
        .format(
            "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
        )
        .verifier(verify::conversion);
}

fn declare_buffer_ops(dialect: &mut Dialect) {
    let buffer = types::ranked_or_unranked_memref();

    dialect
        .op("bufferization.clone", "A buffer with the same contents, which may or may not be a copy")
        .operand("input", &buffer)
        .result("output", &buffer)
        .effect(EffectKind::Read, Some("input"))
        .effect(EffectKind::Write, Some("output"))
        .effect(EffectKind::Allocate, Some("output"))
        .format("$input attr-dict `:` type($input) `to` type($output)");

    dialect
        .op("bufferization.dealloc", "Frees each buffer whose condition holds, unless a retained one shares it")
        .variadic_operand("memrefs", &buffer)
        .variadic_operand("conditions", types::int(1))
        .variadic_operand("retained", &buffer)
        .variadic_result("updatedConditions", types::int(1))
        .traits(Traits::OPERAND_SEGMENTS)
        .syntax(syntax::parse_dealloc, syntax::print_dealloc)
        .verifier(verify::dealloc);
}
