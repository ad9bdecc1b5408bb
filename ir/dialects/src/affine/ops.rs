//! Declares the ops.

use mlir_core::def::EffectKind::{Read, Write};
use mlir_core::def::{AttrConstraint, BlockCount, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::{Attr, Name, Type};
use mlir_passes::LOOP;
use mlir_syntax::{DeclareSyntax, Expressible, NoProperties};

use super::syntax::{access, control};
use super::verify;
use super::views::{DMA_START_MAPS, DMA_WAIT_MAPS};
use crate::common::buffer_access::{declare_prefetch_hints, no_attr_dict, reduction_kind};
use crate::common::index_list::DYNAMIC_INDEX_LIST;
use crate::common::{attrs, types};

const ONE_BLOCK: BlockCount = BlockCount::Exactly(1);
const BASIS: &str = r#"custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}", "Delimiter::Paren")"#;

pub(super) fn declare(dialect: &mut Dialect) {
    declare_indices(dialect);
    declare_control(dialect);
    declare_access(dialect);
    declare_transfers(dialect);
}

fn declare_indices(dialect: &mut Dialect) {
    for (name, operands, summary) in [
        ("affine.apply", "mapOperands", "The one result of a map"),
        ("affine.min", "operands", "The least result of a map"),
        ("affine.max", "operands", "The greatest result of a map"),
    ] {
        dialect
            .op(name, summary)
            .attr("map", attrs::affine_map())
            .variadic_operand(operands, types::index())
            .result("", types::index())
            .traits(Traits::PURE)
            .syntax(access::parse_apply, access::print_apply)
            .verifier(verify::apply);
    }
    dialect
        .op("affine.delinearize_index", "Splits an index into its digits in a mixed radix")
        .operand("linear_index", types::index())
        .variadic_operand("dynamic_basis", types::index())
        .attr("static_basis", attrs::dense_array(Type::I64))
        .variadic_result("multi_index", types::index())
        .traits(Traits::PURE)
        .format_with(format!("$linear_index `into` {BASIS} attr-dict `:` type($multi_index)"), [DYNAMIC_INDEX_LIST])
        .verifier(verify::delinearize);
    dialect
        .op("affine.linearize_index", "Joins digits in a mixed radix into one index")
        .variadic_operand("multi_index", types::index())
        .variadic_operand("dynamic_basis", types::index())
        .attr("static_basis", attrs::dense_array(Type::I64))
        .default_attr("disjoint", attrs::unit_property(), Attr::bool(false))
        .result("linear_index", types::index())
        .traits(Traits::PURE | Traits::OPERAND_SEGMENTS)
        .format_with(
            format!("(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` {BASIS} attr-dict `:` type($linear_index)"),
            [DYNAMIC_INDEX_LIST],
        )
        .verifier(verify::linearize);
}

fn structured<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    let op = dialect.op(name, summary).variadic_result("results", types::any());
    op.traits(Traits::RECURSIVE_EFFECTS).ends_with("affine.yield")
}

fn declare_control(dialect: &mut Dialect) {
    structured(dialect, "affine.for", "Runs its body for each step between two affine bounds")
        .variadic_operand("lowerBoundOperands", types::index())
        .variadic_operand("upperBoundOperands", types::index())
        .variadic_operand("inits", types::any())
        .attr("lowerBoundMap", attrs::affine_map())
        .attr("upperBoundMap", attrs::affine_map())
        .attr("step", attrs::index())
        .region("region", ONE_BLOCK)
        .traits(Traits::OPERAND_SEGMENTS | Traits::ALLOCATION_SCOPE)
        .tag(LOOP)
        .syntax(control::parse_for, control::print_for)
        .with(Expressible::new(control::can_print_for))
        .verifier(verify::for_loop);
    structured(dialect, "affine.if", "Runs one of two regions, as its operands are in an integer set or not")
        .variadic_operand("", types::any())
        .attr("condition", AttrConstraint::new("IntegerSet attribute", |attr| attr.as_integer_set().is_some()))
        .region("thenRegion", ONE_BLOCK)
        .region("elseRegion", BlockCount::Any)
        .traits(Traits::RECURSIVELY_SPECULATABLE | Traits::NO_REGION_ARGUMENTS)
        .syntax(control::parse_if, control::print_if)
        .verifier(verify::conditional);
    let counts = AttrConstraint::new("32-bit signless integer elements attribute", |attr| {
        attr.as_dense().is_some_and(|dense| dense.ty().element() == Type::I32)
    });
    structured(dialect, "affine.parallel", "Runs its body for each point of a grid, in any order")
        .attr("reductions", attrs::array_of("Reduction ops", reduction_kind()))
        .attr("lowerBoundsMap", attrs::affine_map())
        .attr("lowerBoundsGroups", &counts)
        .attr("upperBoundsMap", attrs::affine_map())
        .attr("upperBoundsGroups", &counts)
        .attr("steps", attrs::i64_array())
        .variadic_operand("mapOperands", types::index())
        .region("region", ONE_BLOCK)
        .traits(Traits::ALLOCATION_SCOPE | Traits::RECURSIVELY_SPECULATABLE)
        .tag(LOOP)
        .syntax(control::parse_parallel, control::print_parallel)
        .with(Expressible::new(control::can_print_parallel))
        .verifier(verify::parallel);
    dialect
        .op("affine.yield", "Leaves a region with these values")
        .variadic_operand("operands", types::any())
        .traits(Traits::PURE | Traits::TERMINATOR | Traits::RETURN_LIKE)
        .format("attr-dict ($operands^ `:` type($operands))?")
        .verifier(verify::yield_op);
}

/// Adds a buffer, and the map that gives an index into it.
fn indexed(op: &mut OpDef) -> &mut OpDef {
    op.operand("memref", types::memref()).variadic_operand("indices", types::index()).attr("map", attrs::affine_map())
}

fn declare_access(dialect: &mut Dialect) {
    let vector = TypeConstraint::new("vector of any type values", |ty| ty.is_vector() && ty.rank() != Some(0));
    for (name, summary, loaded) in [
        ("affine.load", "Reads the element at an affine index", types::any()),
        ("affine.vector_load", "Reads the elements from an affine index on, as a vector", vector.clone()),
    ] {
        indexed(dialect.op(name, summary))
            .result("result", loaded)
            .effect(Read, Some("memref"))
            .syntax(access::parse_load, access::print_load)
            .verifier(verify::load);
    }
    for (name, summary, stored) in [
        ("affine.store", "Writes the element at an affine index", types::any()),
        ("affine.vector_store", "Writes a vector to the elements from an affine index on", vector),
    ] {
        indexed(dialect.op(name, summary).operand("value", stored))
            .effect(Write, Some("memref"))
            .syntax(access::parse_store, access::print_store)
            .verifier(verify::store);
    }
    let prefetch = dialect.op("affine.prefetch", "Hints that the element at an affine index will soon be used");
    declare_prefetch_hints(prefetch);
    indexed(prefetch).syntax(access::parse_prefetch, access::print_prefetch).verifier(verify::prefetch);
}

fn declare_transfers(dialect: &mut Dialect) {
    for (name, summary, maps) in [
        ("affine.dma_start", "Starts a copy between affine indices that goes on in the background", DMA_START_MAPS),
        ("affine.dma_wait", "Waits for the copy whose tag is at an affine index", DMA_WAIT_MAPS),
    ] {
        let op = dialect.op(name, summary);
        for map in maps {
            op.attr(map, attrs::affine_map());
        }
        op.variadic_operand("operands", types::any())
            .with(NoProperties)
            .with(no_attr_dict())
            .syntax(access::parse_dma, access::print_dma)
            .verifier(verify::dma);
    }
}
