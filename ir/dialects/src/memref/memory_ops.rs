//! Declares the ops that allocate, read and write memory.

use mlir_core::def::EffectKind::{Allocate, Free, Read, Write};
use mlir_core::def::{AttrConstraint, BlockCount, Dialect, EnumDef, OpDef, Traits, TypeConstraint};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::DeclareSyntax;

use super::{syntax, verify};
use crate::common::{attrs, types};
use crate::named;

pub const REDUCTIONS: [Name; 16] = [
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf", "mins", "minu",
    "mulf", "muli", "ori", "xori",
];

const EXIT: Traits = Traits::PURE.union(Traits::TERMINATOR).union(Traits::RETURN_LIKE);

pub fn reduction_kind() -> AttrConstraint {
    AttrConstraint::enumerated(&EnumDef::new("::mlir::arith::AtomicRMWKind", Type::I64, &REDUCTIONS))
}

pub(super) fn ranked(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint::new(summary, move |ty| ty.is_memref() && ty.rank().is_some() && test(ty))
}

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
    let line = ranked("1D memref of any type values", |ty| ty.rank() == Some(1));
    dialect
        .op("memref.realloc", "Changes the size of a buffer, which may move")
        .operand("source", &line)
        .optional_operand("dynamicResultSize", types::index())
        .optional_attr("alignment", attrs::alignment())
        .result("", &line)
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
        .with(crate::scf::flow::ONCE)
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
        .attr("type", attrs::type_of("memref type attribute", |ty| ty.is_memref() && ty.rank().is_some()))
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

fn indexed(op: &mut OpDef, memref: impl Into<TypeConstraint>) -> &mut OpDef {
    op.operand("memref", memref).variadic_operand("indices", types::index())
}

fn with_access_hints(op: &mut OpDef) -> &mut OpDef {
    op.optional_default_attr("nontemporal", attrs::bool(), Attr::bool(false))
        .optional_attr("alignment", attrs::alignment())
}

/// The attributes of `memref.prefetch` and `affine.prefetch`.
pub fn prefetch_hints(op: &mut OpDef) -> &mut OpDef {
    let locality = attrs::int(32).and("whose minimum value is 0 whose maximum value is 3", |attr| {
        attr.as_i64().is_some_and(|value| (0..=3).contains(&value))
    });
    op.attr("isWrite", attrs::bool()).attr("localityHint", locality).attr("isDataCache", attrs::bool())
}

fn declare_access(dialect: &mut Dialect) {
    with_access_hints(indexed(dialect.op("memref.load", "Reads one element"), types::memref()))
        .result("result", types::any())
        .effect(Read, Some("memref"))
        .derived_type("result type matches element type of 'memref'", ("memref", "result"), element)
        .format("$memref `[` $indices `]` attr-dict `:` type($memref)")
        .verifier(verify::load);
    let store = dialect.op("memref.store", "Writes one element").operand("value", types::any());
    with_access_hints(indexed(store, types::memref()))
        .effect(Write, Some("memref"))
        .derived_type("type of 'value' matches element type of 'memref'", ("memref", "value"), element)
        .format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")
        .verifier(|op, v| verify::indices(op, v, "store index operand count not equal to memref rank"));
    prefetch_hints(indexed(dialect.op("memref.prefetch", "Hints that an element will soon be used"), types::memref()))
        .effect(Write, Some("memref"))
        .syntax(syntax::parse_prefetch, syntax::print_prefetch)
        .with(syntax::no_attr_dict())
        .verifier(|op, v| verify::indices(op, v, "too few indices"));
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
        .with(syntax::no_attr_dict())
        .verifier(verify::dma_start);
    dialect
        .op("memref.dma_wait", "Waits for the copy that has this tag")
        .operand("tagMemRef", types::memref())
        .variadic_operand("tagIndices", types::index())
        .operand("numElements", types::index())
        .format("$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)")
        .verifier(verify::dma_wait);
}

fn declare_atomics(dialect: &mut Dialect) {
    fn is_number(ty: Type) -> bool {
        ty.is_signless_integer() || ty.is_float()
    }
    let number = TypeConstraint::new("signless integer or floating-point", is_number);
    let numbers = ranked("memref of signless integer or floating-point values", |ty| is_number(ty.element()));
    let atomic = |op: &mut OpDef| {
        indexed(op, &numbers).result("result", &number).effect(Read, Some("memref")).effect(Write, Some("memref"));
    };
    let op = dialect.op("memref.atomic_rmw", "Combines an element with a value in one step, and gives the old element");
    atomic(op.attr("kind", reduction_kind()).operand("value", &number));
    op.same_types(&["value", "result"])
        .derived_type("value type matches element type of memref", ("memref", "value"), element)
        .format("$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)")
        .verifier(verify::atomic_rmw);
    let op = dialect.op("memref.generic_atomic_rmw", "Replaces an element in one step by what its region makes of it");
    atomic(op);
    op.region("atomic_body", BlockCount::Any)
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
