//! Declares the ops that allocate, read and write memory.

use mlir_core::def::EffectKind::{Allocate, Free, Read, Write};
use mlir_core::def::{BlockCount, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::{Attr, Type};
use mlir_syntax::DeclareSyntax;

use super::ranked;
use crate::common::buffer_access::{declare_prefetch_hints, is_ranked_memref, no_attr_dict, reduction_kind};
use crate::common::{attrs, types};
use crate::memref::syntax;
use crate::memref::verify::memory as verify;
use crate::named;

const EXIT: Traits = Traits::PURE.union(Traits::TERMINATOR).union(Traits::RETURN_LIKE);

fn element(ty: Type) -> Option<Type> {
    ty.is_memref().then(|| ty.element())
}

pub(super) fn declare(dialect: &mut Dialect) {
    declare_allocation(dialect);
    declare_globals(dialect);
    declare_access(dialect);
    declare_atomics(dialect);
}

fn declare_allocation(dialect: &mut Dialect) {
    for (name, summary, result_name) in [
        ("memref.alloc", "Allocates a buffer on the heap", named!("alloc")),
        ("memref.alloca", "Allocates a buffer on the stack, until its scope ends", named!("alloca")),
    ] {
        dialect
            .op(name, summary)
            .variadic_operand("dynamicSizes", types::index())
            .variadic_operand("symbolOperands", types::index())
            .optional_attr("alignment", attrs::alignment())
            .result("memref", types::memref())
            .traits(Traits::OPERAND_SEGMENTS)
            .effect(Allocate, Some("memref"))
            .with(result_name)
            .format("`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)")
            .verifier(verify::alloc);
    }
    let one_dimensional = ranked("1D memref of any type values", |ty| ty.rank() == Some(1));
    dialect
        .op("memref.realloc", "Changes the size of a buffer, which may move")
        .operand("source", &one_dimensional)
        .optional_operand("dynamicResultSize", types::index())
        .optional_attr("alignment", attrs::alignment())
        .result("", &one_dimensional)
        .effect(Free, Some("source"))
        .effect(Allocate, Some(""))
        .format("$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)")
        .verifier(verify::realloc);
    dialect
        .op("memref.dealloc", "Frees a buffer on the heap")
        .operand("memref", types::ranked_or_unranked_memref())
        .effect(Free, Some("memref"))
        .format("$memref attr-dict `:` type($memref)");
    dialect
        .op("memref.alloca_scope", "Runs its region, and then frees what that put on the stack")
        .variadic_result("results", types::any())
        .region("bodyRegion", BlockCount::Exactly(1))
        .traits(Traits::ALLOCATION_SCOPE | Traits::RECURSIVE_EFFECTS | Traits::NO_REGION_ARGUMENTS)
        .ends_with("memref.alloca_scope.return")
        .syntax(syntax::parse_scope, syntax::print_scope);
    dialect
        .op("memref.alloca_scope.return", "Leaves the scope with these values")
        .variadic_operand("results", types::any())
        .traits(EXIT)
        .inside(&["memref.alloca_scope"])
        .format("attr-dict ($results^ `:` type($results))?");
}

fn declare_globals(dialect: &mut Dialect) {
    dialect
        .op("memref.global", "A buffer that has a name and lasts as long as the program")
        .attr("sym_name", attrs::symbol_name())
        .optional_attr("sym_visibility", attrs::string())
        .attr("type", attrs::type_of("memref type attribute", is_ranked_memref))
        .optional_attr("initial_value", attrs::any())
        .optional_attr("constant", attrs::unit())
        .optional_attr("alignment", attrs::alignment())
        .traits(Traits::SYMBOL)
        .format_with(
            "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` \
             custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict",
            [syntax::TYPE_AND_INITIAL_VALUE],
        )
        .verifier(verify::global);
    dialect
        .op("memref.get_global", "The buffer of a global")
        .attr("name", attrs::flat_symbol_ref())
        .result("result", ranked("statically shaped memref of any type values", Type::has_static_shape))
        .traits(Traits::PURE)
        .format("$name `:` type($result) attr-dict")
        .symbol_verifier(verify::get_global);
}

fn declare_access(dialect: &mut Dialect) {
    dialect
        .op("memref.load", "Reads one element")
        .operand("memref", types::memref())
        .variadic_operand("indices", types::index())
        .optional_default_attr("nontemporal", attrs::bool(), Attr::bool(false))
        .optional_attr("alignment", attrs::alignment())
        .result("result", types::any())
        .effect(Read, Some("memref"))
        .derived_type("result type matches element type of 'memref'", ("memref", "result"), element)
        .format("$memref `[` $indices `]` attr-dict `:` type($memref)")
        .verifier(verify::load);
    dialect
        .op("memref.store", "Writes one element")
        .operand("value", types::any())
        .operand("memref", types::memref())
        .variadic_operand("indices", types::index())
        .optional_default_attr("nontemporal", attrs::bool(), Attr::bool(false))
        .optional_attr("alignment", attrs::alignment())
        .effect(Write, Some("memref"))
        .derived_type("type of 'value' matches element type of 'memref'", ("memref", "value"), element)
        .format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")
        .verifier(verify::store);
    declare_prefetch_hints(dialect.op("memref.prefetch", "Hints that an element will soon be used"))
        .operand("memref", types::memref())
        .variadic_operand("indices", types::index())
        .effect(Write, Some("memref"))
        .syntax(syntax::parse_prefetch, syntax::print_prefetch)
        .with(no_attr_dict())
        .verifier(verify::prefetch);
    dialect
        .op("memref.copy", "Copies each element of one buffer to another")
        .operand("source", types::ranked_or_unranked_memref())
        .operand("target", types::ranked_or_unranked_memref())
        .traits(Traits::SAME_OPERAND_ELEMENT_TYPE | Traits::SAME_OPERAND_SHAPE)
        .effect(Read, Some("source"))
        .effect(Write, Some("target"))
        .format("$source `,` $target attr-dict `:` type($source) `to` type($target)");
    dialect
        .op("memref.dma_start", "Starts a copy that goes on in the background")
        .variadic_operand("operands", types::any())
        .syntax(syntax::parse_dma_start, syntax::print_dma_start)
        .with(no_attr_dict())
        .verifier(verify::dma_start);
    dialect
        .op("memref.dma_wait", "Waits for the copy that has this tag")
        .operand("tagMemRef", types::memref())
        .variadic_operand("tagIndices", types::index())
        .operand("numElements", types::index())
        .format("$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)")
        .verifier(verify::dma_wait);
}

fn is_number(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_float()
}

fn number() -> TypeConstraint {
    TypeConstraint::new("signless integer or floating-point", is_number)
}

/// Adds the element that the op reads and writes, and its old value as the result.
fn updates_element(op: &mut OpDef) -> &mut OpDef {
    op.operand("memref", ranked("memref of signless integer or floating-point values", |ty| is_number(ty.element())))
        .variadic_operand("indices", types::index())
        .result("result", number())
        .effect(Read, Some("memref"))
        .effect(Write, Some("memref"))
}

fn declare_atomics(dialect: &mut Dialect) {
    let fixed = dialect
        .op("memref.atomic_rmw", "Combines an element with a value in one step, and gives the old element")
        .attr("kind", reduction_kind())
        .operand("value", number());
    updates_element(fixed)
        .same_types(&["value", "result"])
        .derived_type("value type matches element type of memref", ("memref", "value"), element)
        .format(
            "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` \
             `->` type($result)",
        )
        .verifier(verify::atomic_rmw);
    let generic =
        dialect.op("memref.generic_atomic_rmw", "Replaces an element in one step by what its region makes of it");
    updates_element(generic)
        .region("atomic_body", BlockCount::Any)
        .ends_with("memref.atomic_yield")
        .derived_type("result type matches element type of memref", ("memref", "result"), element)
        .syntax(syntax::parse_generic_atomic, syntax::print_generic_atomic)
        .verifier(verify::generic_atomic_rmw);
    dialect
        .op("memref.atomic_yield", "Gives the element's new value")
        .operand("result", types::any())
        .traits(EXIT)
        .inside(&["memref.generic_atomic_rmw"])
        .format("$result attr-dict `:` type($result)")
        .verifier(verify::atomic_yield);
}
