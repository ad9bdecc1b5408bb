//! The shapes of C++ syntax that many projects have in common.

use mlir_core::def::{Arity, OpDef, Traits};
use mlir_core::{Attr, Name, NewOp, Op, Region, Type};
use mlir_dialects::common::function;
use mlir_syntax::format::ArgKind;
use mlir_syntax::format::{Arg, Directive};
use mlir_syntax::{Argument, Operands, Parsed, Parser, Printer};

use super::guess;

pub(super) const ATTR: ArgKind = ArgKind::Attr;

pub(super) const DIRECTIVES: &[Directive] = &[Directive::new(
    "SymbolVisibility",
    &[&[ATTR]],
    |p, args| {
        let mut op = NewOp::default();
        function::parse_visibility(p, &mut op);
        args[0].attr = op.take("sym_visibility");
        Ok(())
    },
    |p, _, args| _ = p.text(args[0].attr.as_ref().and_then(Attr::as_str).unwrap_or("public")),
)];

/// `%value : type`, added to the first two arguments.
pub(super) fn typed_value(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    args[0].values.push(p.operand()?);
    p.colon_type().map(|ty| args[1].types.push(ty))
}

pub(super) fn print_typed_value<'a, 'p>(p: &'a mut Printer<'p>, args: &[Arg], index: usize) -> &'a mut Printer<'p> {
    p.values(args[0].values.get(index).copied()).text(" : ").types(args[1].types.get(index).copied())
}

/// The items of an array that may be absent.
pub(super) fn items<'a>(arg: &'a Arg) -> &'a [Attr] {
    arg.attr.as_ref().and_then(Attr::as_array).unwrap_or_default()
}

/// A directive's first arguments, to be given names. Its signature says that it has that many.
pub(super) fn parts<'a, 'e, const N: usize>(args: &'a [Arg<'e>]) -> &'a [Arg<'e>; N] {
    args.first_chunk().expect("the signature was matched")
}

/// Whether the third argument has an item for each value of the first.
pub(super) fn has_item_for_each_value(args: &[Arg]) -> bool {
    let [values, _types, array] = parts(args);
    values.values.len() == items(array).len()
}

/// The region that a directive is given.
pub(super) fn region_of<'a>(op: Op<'a>, arg: &Arg) -> Option<Region<'a>> {
    op.regions().find(|region| arg.regions.contains(&region.id))
}

/// `%value -> %argument`, or with another token between them.
pub(super) fn binding(p: &mut Parser, between: &str) -> Parsed<(mlir_core::ValueId, Argument)> {
    let value = p.operand()?;
    p.expect(between)?;
    Ok((value, p.argument(Type::UNKNOWN)?))
}

/// `(%a, %b)`
pub(super) fn parenthesized(p: &mut Parser) -> Parsed<Operands> {
    p.operands_in("(", ")")
}

/// Chooses a syntax by the parts that the op has. It may not be all that the C++ reads, so it is never printed.
pub(super) fn by_shape(def: &mut OpDef) {
    let is_plain = def.regions.is_empty() && def.successors.is_empty();
    let is_constant = def.has(Traits::CONSTANT_LIKE) || def.name.ends_with(".constant");
    match (def.operands.len(), def.results.len()) {
        (0, 0) if def.has(Traits::FUNCTION) && def.regions.len() == 1 => guess::reading(def, function::parse),
        (0, 1) if is_plain && is_constant && value_of(def).is_some() => guess::reading(def, parse_constant),
        (1.., _) if is_plain && !def.has(Traits::OPERAND_SEGMENTS) && !def.has(Traits::RESULT_SEGMENTS) => {
            guess::reading(def, parse_operands_and_types)
        }
        _ => {}
    }
}

/// The attribute that holds a constant's value: the one that it needs, or else the one that is named so.
fn value_of(def: &OpDef) -> Option<Name> {
    let mut required = def.attrs.iter().filter(|attr| !attr.optional && attr.default.is_none());
    required.next().or_else(|| def.attr_def("value")).filter(|_| required.next().is_none()).map(|attr| attr.name)
}

/// A value, whose type is the result's.
pub(super) fn parse_constant(p: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_typed_value(p, op)?;
    // In some dialects `i32` stands for a type of their own, which a container never does.
    let def = p.def();
    let is_allowed = |ty: Type| def.results.iter().all(|own| own.constraint.allows(ty).unwrap_or(ty.is_shaped()));
    if op.results.iter().copied().all(is_allowed) { Ok(()) } else { p.give_up() }
}

/// Likewise, for an op whose types are known to be MLIR's.
pub(super) fn parse_typed_value(p: &mut Parser, op: &mut NewOp) -> Parsed {
    p.attr_dict(op)?;
    let (Some(name), value) = (value_of(p.def()), p.attr()?) else { return p.give_up() };
    op.results.extend(value.ty());
    p.attr_dict(op.set(name, value))
}

/// `%a, %b {…} : (types) -> types`, with or without the parentheses. Only where every type is written, or the
/// definition says that all are one, can nothing else be meant.
fn parse_operands_and_types(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (def, operands) = (p.def(), if p.at("(") { parenthesized(p)? } else { p.operands()? });
    p.attr_dict(op)?;
    if operands.is_empty() && def.results.is_empty() && !p.at(":") {
        return Ok(());
    }
    p.expect(":")?;
    let mut types = p.types()?;
    match types[..] {
        [only] if let Some((inputs, results)) = only.signature() => {
            (types, op.results) = (inputs.into(), results.into())
        }
        _ if p.eat("->") => op.results = if p.at("(") { p.result_types()? } else { p.types()? },
        [only] if def.has(Traits::SAME_TYPE) && def.results.iter().all(|result| result.arity == Arity::One) => {
            (types, op.results) = (vec![only; operands.len()].into(), vec![only; def.results.len()].into())
        }
        _ if def.has(Traits::TERMINATOR) => {}
        _ => return p.give_up(),
    }
    p.resolve(op, &operands, &types)
}
