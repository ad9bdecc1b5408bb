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
    |parser, args| {
        let mut op = NewOp::default();
        function::parse_visibility(parser, &mut op);
        args[0].attr = op.take("sym_visibility");
        Ok(())
    },
    |printer, _, args| _ = printer.text(args[0].attr.as_ref().and_then(Attr::as_str).unwrap_or("public")),
)];

/// `%value : type`, added to the first two arguments.
pub(super) fn typed_value(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, types] = parts_mut(args);
    values.values.push(parser.operand()?);
    types.types.push(parser.colon_type()?);
    Ok(())
}

pub(super) fn print_typed_value<'a, 'p>(
    printer: &'a mut Printer<'p>,
    args: &[Arg],
    index: usize,
) -> &'a mut Printer<'p> {
    let [values, types] = parts(args);
    printer.values(values.values.get(index).copied()).text(" : ").types(types.types.get(index).copied())
}

/// The items of an array that may be absent.
pub(super) fn items<'a>(arg: &'a Arg) -> &'a [Attr] {
    arg.attr.as_ref().and_then(Attr::as_array).unwrap_or_default()
}

/// A directive's first arguments, to be given names. Its signature says that it has that many.
pub(super) fn parts<'a, 'e, const N: usize>(args: &'a [Arg<'e>]) -> &'a [Arg<'e>; N] {
    args.first_chunk().expect("the signature was matched")
}

pub(super) fn parts_mut<'a, 'e, const N: usize>(args: &'a mut [Arg<'e>]) -> &'a mut [Arg<'e>; N] {
    args.first_chunk_mut().expect("the signature was matched")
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
pub(super) fn binding(parser: &mut Parser, between: &str) -> Parsed<(mlir_core::ValueId, Argument)> {
    let value = parser.operand()?;
    parser.expect(between)?;
    Ok((value, parser.argument(Type::UNKNOWN)?))
}

/// `(%a, %b)`
pub(super) fn parenthesized(parser: &mut Parser) -> Parsed<Operands> {
    parser.operands_in("(", ")")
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
    match (required.next(), required.next()) {
        (Some(only), None) => Some(only.name),
        (None, _) => def.attr_def("value").map(|value| value.name),
        _ => None,
    }
}

/// A value, whose type is the result's.
pub(super) fn parse_constant(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_typed_value(parser, op)?;
    // In some dialects `i32` stands for a type of their own, which a container never does.
    let def = parser.def();
    let is_allowed = |ty: Type| def.results.iter().all(|own| own.constraint.allows(ty).unwrap_or(ty.is_shaped()));
    if op.results.iter().copied().all(is_allowed) { Ok(()) } else { parser.give_up() }
}

/// Likewise, for an op whose types are known to be MLIR's.
pub(super) fn parse_typed_value(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parser.attr_dict(op)?;
    let value = parser.attr()?;
    let Some(name) = value_of(parser.def()) else { return parser.give_up() };
    op.results.extend(value.ty());
    parser.attr_dict(op.set(name, value))
}

/// `%a, %b {…} : (types) -> types`, with or without the parentheses. Only where every type is written, or the
/// definition says that all are one, can nothing else be meant.
fn parse_operands_and_types(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let def = parser.def();
    let operands = if parser.at("(") { parenthesized(parser)? } else { parser.operands()? };
    parser.attr_dict(op)?;
    if operands.is_empty() && def.results.is_empty() && !parser.at(":") {
        return Ok(());
    }
    parser.expect(":")?;
    let mut types = parser.types()?;
    match types[..] {
        [only] if let Some((inputs, results)) = only.signature() => {
            types = inputs.into();
            op.results = results.into();
        }
        _ if parser.eat("->") => op.results = if parser.at("(") { parser.result_types()? } else { parser.types()? },
        [only] if def.has(Traits::SAME_TYPE) && def.results.iter().all(|result| result.arity == Arity::One) => {
            types = vec![only; operands.len()].into();
            op.results = vec![only; def.results.len()].into();
        }
        _ if def.has(Traits::TERMINATOR) => {}
        _ => return parser.give_up(),
    }
    parser.resolve(op, &operands, &types)
}
