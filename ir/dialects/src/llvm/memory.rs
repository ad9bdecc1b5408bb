//! The stack, addresses, loads and stores.

use mlir_core::def::{AttrConstraint, Dialect, Effect, EffectKind, Effects, OpDef, Traits, ValueEffects};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, NewOp, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, Parsed, Parser, Printer};

use super::attributes::{DEREFERENCEABLE, ORDERINGS, POINTER_WRAPS, keyword, one_of, with_aliasing, with_flags};
use super::constraints::{integers, pointer, pointers, sized};
use super::directives::{DIRECTIVES, DYNAMIC_INDEX};
use super::types::{as_array, fields, is_float, is_pointer};
use crate::common::{attrs, types};

pub(super) fn declare(dialect: &mut Dialect) {
    let alloca = dialect
        .op("llvm.alloca", "Reserves room on the stack for a number of elements")
        .operand("arraySize", types::signless_integer())
        .optional_attr("alignment", attrs::int(64))
        .attr("elem_type", attrs::ty())
        .result("res", pointer())
        .effect(EffectKind::Allocate, Some("res"))
        .syntax(parse_alloca, print_alloca);
    with_flags(alloca, &["inalloca"]);
    dialect
        .op("llvm.getelementptr", "The address of a part of what a pointer points to")
        .operand("base", pointers())
        .variadic_operand("dynamicIndices", integers())
        .attr("rawConstantIndices", attrs::dense_array(Type::I32))
        .attr("elem_type", attrs::ty())
        .default_attr("noWrapFlags", one_of(&POINTER_WRAPS), POINTER_WRAPS.attr(0))
        .result("res", pointers())
        .traits(Traits::PURE)
        .format_with(
            "(custom<GEPNoWrapFlags>($noWrapFlags)^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]`
             attr-dict `:` functional-type(operands, results) `,` $elem_type",
            DIRECTIVES,
        )
        .verifier(verify_address);
    let load = access(dialect.op("llvm.load", "Reads a value through a pointer"), &["invariant", "invariantGroup"]);
    with_aliasing(load.optional_attr("dereferenceable", AttrConstraint::instance(&DEREFERENCEABLE)))
        .result("res", sized())
        .format(
            "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
             (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)?
             attr-dict `:` qualified(type($addr)) `->` type($res)",
        )
        .verifier(|op, v| verify_atomic(op, v, op.result(0).ty(), "release"));
    let store = dialect.op("llvm.store", "Writes a value through a pointer").operand("value", sized());
    with_aliasing(access(store, &["invariantGroup"]))
        .format(
            "(`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
             (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` qualified(type($addr))",
        )
        .verifier(|op, v| verify_atomic(op, v, op.operand(0).ty(), "acquire"));
}

fn access<'d>(op: &'d mut OpDef, flags: &[Name]) -> &'d mut OpDef {
    op.effects = Effects::Computed(effects);
    op.operand("addr", pointer()).optional_attr("alignment", attrs::int(64));
    with_flags(with_flags(op, &["volatile_", "nontemporal"]), flags)
        .default_attr("ordering", one_of(&ORDERINGS), ORDERINGS.attr(0))
        .optional_attr("syncscope", attrs::string())
}

/// A volatile or ordered access keeps its place among all others.
fn effects(op: Op<'_>) -> ValueEffects<'_> {
    let kind = if op.is("llvm.load") { EffectKind::Read } else { EffectKind::Write };
    let is_plain = matches!(keyword(op, "ordering", &ORDERINGS), Some("not_atomic" | "unordered"));
    let barrier =
        [EffectKind::Write, EffectKind::Read].into_iter().filter(|_| !is_plain || op.attr("volatile_").is_some());
    [Effect { kind, on: Some(op.value("addr")) }]
        .into_iter()
        .chain(barrier.map(|kind| Effect { kind, on: None }))
        .collect()
}

/// `inalloca %count x type {…} : (i32) -> !llvm.ptr`
fn parse_alloca(p: &mut Parser, op: &mut NewOp) -> Parsed {
    if p.eat("inalloca") {
        op.set("inalloca", Attr::unit());
    }
    let (count, element) = (p.operand()?, p.expect("x").and_then(|()| p.ty())?);
    p.attr_dict(op)?;
    let (start, ty) = (p.token().start, p.colon_type()?);
    let Some((&[size], &[result])) = ty.signature() else {
        return p.error(p.since(start), "expected trailing function type with one argument and one result");
    };
    if op.attr("alignment").and_then(Attr::as_i64) == Some(0) {
        op.take("alignment");
    }
    op.set("elem_type", element.into()).results.push(result);
    p.resolve(op, &[count], &[size])
}

fn print_alloca(p: &mut Printer, op: Op) {
    p.text(if op.attr("inalloca").is_some() { " inalloca " } else { " " }).value(op.operand(0)).text(" x ");
    let hidden = if op.attr("alignment").and_then(Attr::as_i64) == Some(0) { "alignment" } else { "" };
    p.list(op.attr("elem_type"), Printer::attr).attr_dict(op, &["elem_type", "inalloca", hidden]);
    p.text(" : ").function_type(op.operands().types(), op.results().types());
}

fn verify_address(op: Op, v: &mut Verifier) -> Option<()> {
    let indices = op.attr("rawConstantIndices")?.as_i32s()?;
    ensure!(
        v,
        indices.clone().filter(|&index| index == DYNAMIC_INDEX).count() + 1 == op.operands().len(),
        "expected as many dynamic indices as specified in 'rawConstantIndices'"
    );
    ensure!(v, op.attr("noWrapFlags")?.enum_value() != Some(1), "'inbounds_flag' cannot be used directly.");
    let mut ty = op.attr("elem_type")?.as_type()?;
    for (number, index) in indices.enumerate().skip(1) {
        ty = if let Some(fields) = fields(ty) {
            ensure!(v, index != DYNAMIC_INDEX, "expected index {number} indexing a struct to be constant");
            ensure!(v, (0..fields.len() as i32).contains(&index), "index {number} indexing a struct is out of bounds");
            fields[index as usize].as_type()?
        } else if let Some((element, _)) = as_array(ty) {
            element
        } else {
            ensure!(v, ty.is_vector(), "type '{ty}' cannot be indexed (index #{number})");
            ty.element()
        };
    }
    Some(())
}

fn verify_atomic(op: Op, v: &mut Verifier, ty: Type, forbidden: &str) -> Option<()> {
    let ordering = keyword(op, "ordering", &ORDERINGS)?;
    if ordering == "not_atomic" {
        ensure!(v, op.attr("syncscope").is_none(), "expected syncscope to be null for non-atomic access");
        return Some(());
    }
    let is_whole = ty.width().is_none_or(|width| width >= 8 && width.is_power_of_two());
    ensure!(
        v,
        (ty.is_integer() || is_float(ty) || is_pointer(ty)) && is_whole,
        "unsupported type '{ty}' for atomic access"
    );
    ensure!(v, ordering != forbidden && ordering != "acq_rel", "unsupported ordering '{ordering}'");
    ensure!(v, op.attr("alignment").is_some(), "expected alignment for atomic access");
    Some(())
}
