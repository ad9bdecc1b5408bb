//! The `custom<>` directives of `pdl`. `pdl_interp` has some of the same names.

use mlir_core::{Attr, Op};
use mlir_syntax::format::{Arg, ArgKind, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::handles::{VALUE, element, range_of};

pub const DIRECTIVES: &[Directive] = &[
    Directive::new("OperationOpAttributes", &[&[ArgKind::Values, ArgKind::Attr]], parse_attributes, print_attributes),
    Directive::new(
        "ResultsValueType",
        &[&[ArgKind::Attr, ArgKind::Types]],
        |p, args| {
            let ty =
                if args[0].attr.is_some() { p.expect("->").and_then(|()| p.ty())? } else { range_of(VALUE.ty([])) };
            args[1].types.push(ty);
            Ok(())
        },
        |p, _, args| {
            if args[0].attr.is_some() {
                p.text(" -> ").types(args[1].types.iter().copied());
            }
        },
    ),
    Directive::new(
        "RangeType",
        &[&[ArgKind::Types, ArgKind::Types]],
        |p, args| {
            let ty = args[0].types.first().map_or_else(|| p.colon_type(), |&first| Ok(range_of(element(first))))?;
            args[1].types.push(ty);
            Ok(())
        },
        |p, _, args| {
            if args[0].types.is_empty() {
                p.text(": ").types(args[1].types.iter().copied());
            }
        },
    ),
];

/// A dictionary right after the operands would be read as the attributes to match.
pub(super) fn has_room_for_dictionary(op: Op) -> bool {
    op.discardable_attrs().next().is_none()
        || !op.group("attributeValues").is_empty()
        || !op.group("typeValues").is_empty()
}

/// `{"name" = %attribute, …}`, or nothing.
fn parse_attributes(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut names = Vec::new();
    if p.eat("{") {
        (names, args[0].values) =
            p.list(|p| Ok((Attr::string(p.string()?), p.expect("=").and_then(|()| p.operand())?)))?;
        p.expect("}")?;
    }
    args[1].attr = Some(Attr::array(names));
    Ok(())
}

fn print_attributes(p: &mut Printer, _: Op, args: Shown) {
    if let Some(names @ [_, ..]) = args[1].attr.as_ref().and_then(Attr::as_array) {
        let entries = names.iter().zip(&args[0].values);
        p.text(" {").list(entries, |p, (name, &value)| p.attr(name).text(" = ").value(value)).text("}");
    }
}
