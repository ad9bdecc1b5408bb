//! `pdl_interp`.

use mlir_core::def::OpDef;
use mlir_core::{Attr, NewOp, Op, Type};
use mlir_dialects::common::function;
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::Directive;
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};

use crate::hooks::common::{ATTR, items};
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, ..Hooks::NONE };

const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "CreateOperationOpAttributes",
        &[&[Values, ATTR]],
        |p, args| {
            let entry = |p: &mut Parser| Ok((p.attr()?, p.expect("=").and_then(|()| p.operand())?));
            let names: Vec<_>;
            (names, args[0].values) = if p.at("{") { p.delimited("{", "}", entry)? } else { Default::default() };
            args[1].attr = Some(Attr::array(names));
            Ok(())
        },
        |p, _, args| {
            if !args[0].values.is_empty() {
                p.text(" {")
                    .list(items(&args[1]).iter().zip(&args[0].values), |p, (name, &value)| {
                        p.attr(name).text(" = ").value(value)
                    })
                    .text("}");
            }
        },
    ),
    Directive::new(
        "CreateOperationOpResults",
        &[&[Values, Types, ATTR]],
        |p, args| {
            if !p.eat("->") {
                return Ok(());
            } else if p.eat("<") {
                args[2].attr = Some(Attr::unit());
                return p.expect_all(&["inferred", ">"]);
            }
            args[0].values = p.operands_in("(", ":")?;
            args[1].types = p.types()?;
            p.expect(")")
        },
        |p, _, args| {
            if args[2].attr.is_some() {
                p.text(" -> <inferred>");
            } else if !args[0].values.is_empty() {
                p.text(" -> (")
                    .values(args[0].values.iter().copied())
                    .text(" : ")
                    .types(args[1].types.iter().copied())
                    .text(")");
            }
        },
    )
    .only_if(|args| args[2].attr.is_none() || args[0].values.is_empty()),
    Directive::new(
        "RangeType",
        &[&[Types, Types]],
        |p, args| {
            let range = if let Some(&first) = args[0].types.first() { range_of(p, first)? } else { p.colon_type()? };
            args[1].types.push(range);
            Ok(())
        },
        |p, _, args| {
            _ = p.list(args[1].types.iter().filter(|_| args[0].types.is_empty()), |p, &ty| p.text(": ").ty(ty))
        },
    ),
];

fn parsers(def: &mut OpDef) {
    match def.name {
        "pdl_interp.func" => guess::custom(def, function::parse, function::print),
        "pdl_interp.foreach" => guess::custom(def, parse_foreach, print_foreach),
        _ => {}
    }
}

fn range_of(p: &mut Parser, ty: Type) -> Parsed<Type> {
    Ok(if ty.as_instance("pdl.range").is_some() { ty } else { p.type_def("pdl.range")?.ty([ty.into()]) })
}

/// `%item : type in %range { … } -> ^next`
fn parse_foreach(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let item = p.typed_argument(false)?;
    let (range, ty) = (p.expect("in").and_then(|()| p.operand())?, range_of(p, item.ty)?);
    p.resolve_all(op, &[range], ty);
    op.regions.push(p.region(&[item])?);
    p.attr_dict(op)?;
    p.expect("->").and_then(|()| p.successor()).map(|next| op.successors.push(next))
}

fn print_foreach(p: &mut Printer, op: Op) {
    p.text(" ")
        .typed_values(op.region(0).args())
        .text(" in ")
        .values(op.operands())
        .text(" ")
        .styled_region(op.region(0), RegionStyle::BODY);
    p.attr_dict(op, &[]).text(" -> ").list(op.successors(), Printer::successor);
}
