//! `bufferization`: the ops that stand between tensors and the buffers that come to hold them.

mod rules;
mod support;
pub mod views;

use mlir_core::def::EffectKind::{Allocate, Read, Write};
use mlir_core::def::{Dialect, Effect, Effects, OPERAND_SEGMENTS, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, NewOp, Op, Type, TypeKind, ensure};
use mlir_syntax::{DeclareSyntax, Parsed, Parser, Printer};

use crate::common::{attrs, check_dynamic_sizes, destination, types};
use crate::require_that;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("bufferization", "The passage from tensors to buffers");
    declare_tensor_ops(&mut dialect);
    declare_conversions(&mut dialect);
    declare_buffer_ops(&mut dialect);
    rules::attach(&mut dialect);
    dialect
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
        .syntax(parse_alloc_tensor, print_alloc_tensor)
        .verifier(verify_alloc_tensor);
    dialect
        .op("bufferization.dealloc_tensor", "Frees the buffer that will hold a tensor")
        .operand("tensor", types::tensor())
        .format("$tensor attr-dict `:` type($tensor)");
    let op =
        dialect.op("bufferization.materialize_in_destination", "Copies a tensor into the buffer of its destination");
    op.operand("source", types::tensor())
        .operand("dest", types::shaped())
        .optional_attr("restrict", attrs::unit())
        .optional_attr("writable", attrs::unit())
        .optional_result("result", types::tensor())
        .requires("all of {source, dest} have same element type", |op| {
            Some(op.operand(0).ty().element() == op.operand(1).ty().element())
        })
        .format("$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)")
        .verifier(verify_materialize);
    destination::declare(op).effects = Effects::Computed(|op| {
        let buffer = Some(op.operand(1)).filter(|dest| !dest.ty().is_tensor());
        buffer.map(|dest| Effect { kind: Write, on: Some(dest) }).into_iter().collect()
    });
}

/// A builtin type that passes the test. Any dialect may add types of its own to the interface.
fn interface(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint::three_valued(summary, move |ty| (!matches!(ty.kind(), TypeKind::Dialect(_))).then(|| test(ty)))
}

fn declare_conversions(dialect: &mut Dialect) {
    let tensor = interface("TensorLikeType instance", Type::is_tensor);
    let buffer = interface("BufferLikeType instance", Type::is_memref);
    dialect
        .op("bufferization.to_buffer", "The buffer that will hold a tensor")
        .operand("tensor", &tensor)
        .optional_attr("read_only", attrs::unit())
        .result("buffer", &buffer)
        .traits(Traits::SPECULATABLE)
        .format("$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)")
        .effects = Effects::Computed(|op| {
        let mut effects = mlir_core::def::ValueEffects::new();
        if !support::is_only_read(views::ToBuffer(op)) {
            effects.push(Effect { kind: Allocate, on: Some(op.only_result()) });
        }
        effects
    });
    dialect
        .op("bufferization.to_tensor", "A buffer's contents, as a tensor")
        .operand("buffer", &buffer)
        .optional_attr("restrict", attrs::unit())
        .optional_attr("writable", attrs::unit())
        .result("result", &tensor)
        .effect(Read, Some("buffer"))
        .format(
            "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
        );
    for name in ["bufferization.to_buffer", "bufferization.to_tensor"] {
        dialect.extend(name).traits(Traits::SAME_SHAPE | Traits::SAME_ELEMENT_TYPE).verifier(|op, v| {
            let (from, to) = (op.operand(0).ty(), op.result(0).ty());
            require_that!(v, from.shape()? == to.shape()?, "shapes do not match");
            Some(())
        });
    }
}

fn declare_buffer_ops(dialect: &mut Dialect) {
    let buffer = types::ranked_or_unranked_memref();
    dialect
        .op("bufferization.clone", "A buffer with the same contents, which may or may not be a copy")
        .operand("input", &buffer)
        .result("output", &buffer)
        .effect(Read, Some("input"))
        .effect(Write, Some("output"))
        .effect(Allocate, Some("output"))
        .format("$input attr-dict `:` type($input) `to` type($output)");
    dialect
        .op("bufferization.dealloc", "Frees each buffer whose condition holds, unless a retained one shares it")
        .variadic_operand("memrefs", &buffer)
        .variadic_operand("conditions", types::int(1))
        .variadic_operand("retained", &buffer)
        .variadic_result("updatedConditions", types::int(1))
        .traits(Traits::OPERAND_SEGMENTS)
        .syntax(parse_dealloc, print_dealloc)
        .verifier(verify_dealloc);
}

fn parse_alloc_tensor(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let sizes = p.operands_in("(", ")")?;
    let copy = if p.eat("copy") { Some(p.enclosed("(", ")", Parser::operand)?) } else { None };
    let hint = if p.eat("size_hint") { Some(p.expect("=").and_then(|()| p.operand())?) } else { None };
    p.attr_dict(op)?;
    let ty = p.colon_type()?;
    for (operands, ty) in [(&sizes[..], Type::INDEX), (copy.as_slice(), ty), (hint.as_slice(), Type::INDEX)] {
        p.resolve_all(op, operands, ty);
    }
    op.set_segments([sizes.len(), copy.iter().len(), hint.iter().len()]).results.push(ty);
    Ok(())
}

fn print_alloc_tensor(p: &mut Printer, op: Op) {
    p.text("(").values(op.group("dynamic_sizes")).text(")");
    op.group("copy").for_each(|copy| _ = p.text(" copy(").value(copy).text(")"));
    op.group("size_hint").for_each(|hint| _ = p.text(" size_hint=").value(hint));
    p.attr_dict(op, &[OPERAND_SEGMENTS]).text(" : ").ty(op.result(0).ty());
}

fn verify_alloc_tensor(op: Op, v: &mut Verifier) -> Option<()> {
    let (sizes, ty) = (op.group("dynamic_sizes").len(), op.result(0).ty());
    let Some(copy) = op.group("copy").next() else { return check_dynamic_sizes(v, ty, sizes) };
    require_that!(v, sizes == 0, "dynamic sizes not needed when copying a tensor");
    require_that!(v, copy.ty() == ty, "expected that `copy` and return type match");
    Some(())
}

fn verify_materialize(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, dest, has) = (op.operand(0).ty(), op.operand(1).ty(), |name| op.attr(name).is_some_and(Attr::is_unit));
    ensure!(v, dest.is_tensor() || dest.is_memref(), "'dest' must be a tensor or a memref");
    if dest.is_tensor() {
        ensure!(v, op.results().len() == 1, "tensor 'dest' implies exactly one tensor result");
        ensure!(v, op.result(0).ty() == dest, "result and 'dest' types must match");
        ensure!(v, !has("restrict"), "'restrict' is valid only for memref destinations");
    } else {
        ensure!(v, op.results().is_empty(), "memref 'dest' implies zero results");
    }
    ensure!(
        v,
        has("writable") == dest.is_memref(),
        "'writable' must be specified if and only if the destination is of memref type"
    );
    let incompatible = "source/destination shapes are incompatible";
    ensure!(v, source.rank().is_some() == dest.rank().is_some(), "{incompatible}");
    ensure!(v, source.rank() == dest.rank(), "rank mismatch between source and destination shape");
    ensure!(v, source.has_compatible_shape(dest), "{incompatible}");
    Some(())
}

/// `(%a : memref<2xf32>) if (%c) retain (%b : memref<2xf32>)`, with a result for each that is retained.
fn parse_dealloc(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut sizes = [0; 3];
    if p.at("(") {
        op.operands.extend(p.enclosed("(", ")", Parser::typed_operands)?);
        let conditions = p.expect("if").and_then(|()| p.operands_in("(", ")"))?;
        sizes = [op.operands.len(), conditions.len(), 0];
        p.resolve_all(op, &conditions, Type::I1);
    }
    if p.eat("retain") {
        op.operands.extend(p.enclosed("(", ")", Parser::typed_operands)?);
        sizes[2] = op.operands.len() - sizes[0] - sizes[1];
    }
    op.results.extend(std::iter::repeat_n(Type::I1, sizes[2]));
    p.attr_dict(op.set_segments(sizes))
}

fn print_dealloc(p: &mut Printer, op: Op) {
    if !op.group("memrefs").is_empty() {
        p.text(" (").typed_values(op.group("memrefs")).text(") if (").values(op.group("conditions")).text(")");
    }
    if !op.group("retained").is_empty() {
        p.text(" retain (").typed_values(op.group("retained")).text(")");
    }
    p.attr_dict(op, &[OPERAND_SEGMENTS]);
}

fn verify_dealloc(op: Op, v: &mut Verifier) -> Option<()> {
    let [memrefs, conditions, retained] = ["memrefs", "conditions", "retained"].map(|name| op.group(name).len());
    ensure!(v, memrefs == conditions, "must have the same number of conditions as memrefs to deallocate");
    ensure!(
        v,
        retained == op.results().len(),
        "must have the same number of updated conditions (results) as retained operands"
    );
    Some(())
}
