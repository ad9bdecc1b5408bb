//! The syntax of the ops that run at most one region, once.

use mlir_core::{Attr, NewOp, Op, Type};
use mlir_syntax::format::{ArgKind, Directive};
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};

pub(super) fn parse_execute_region(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.results = p.arrow_types()?;
    if p.eat("no_inline") {
        op.set("no_inline", Attr::unit());
    }
    op.regions.push(p.region(&[])?);
    p.attr_dict(op)
}

pub(super) fn print_execute_region(p: &mut Printer, op: Op) {
    p.arrow_types(op.results().types()).text(if op.attr("no_inline").is_some() { " no_inline " } else { " " });
    p.region(op.region(0)).attr_dict(op, &["no_inline"]);
}

pub(super) fn parse_if(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let condition = p.operand()?;
    p.resolve_all(op, &[condition], Type::I1);
    op.results = p.arrow_types()?;
    op.regions.push(p.region(&[])?);
    op.regions.push(if p.eat("else") { p.region(&[])? } else { p.empty_region() });
    p.attr_dict(op)
}

pub(super) fn print_if(p: &mut Printer, op: Op) {
    p.text(" ").value(op.operand(0));
    if !op.results().is_empty() {
        p.text(" -> (").types(op.results().types()).text(")");
    }
    p.text(" ").region(op.region(0));
    if !op.region(1).is_empty() {
        p.text(" else ").region(op.region(1));
    }
    p.attr_dict(op, &[]);
}

/// `case 1 { … } case 2 { … }`
pub const SWITCH_CASES: Directive = Directive::new(
    "SwitchCases",
    &[&[ArgKind::Attr, ArgKind::Regions]],
    |p, args| {
        let mut cases = Vec::new();
        while p.eat("case") {
            cases.push(p.integer()?);
            args[1].regions.push(p.region(&[])?);
        }
        args[0].attr = Some(Attr::i64_array(cases));
        Ok(())
    },
    |p, op, args| {
        for (&case, &region) in
            args[0].attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default().iter().zip(&args[1].regions)
        {
            let style = RegionStyle::BODY;
            p.newline().text("case ").number(case).text(" ").styled_region(op.segment.region(region), style);
        }
    },
);
