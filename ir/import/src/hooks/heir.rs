//! HEIR.

use mlir_core::{Name, NewOp, Op};
use mlir_dialects::common::function::{attrs_at, results, set_dictionaries};
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};

use super::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks {
    parsers: |def| match def.name {
        "secret.generic" => guess::custom(def, parse_generic, print_generic),
        "secret.yield" => guess::format(def, "operands attr-dict (`:` type(operands)^)?"),
        _ => {}
    },
    ..Hooks::NONE
};

const OPERAND_ATTRS: Name = "__argattrs";
const RESULT_ATTRS: Name = "__resattrs";

/// `secret.generic(%a: type {…}) attrs = {…} { … } -> (type {…})`
fn parse_generic(p: &mut Parser, op: &mut NewOp) -> Parsed {
    if p.at("(") {
        let operand_attrs = p.delimited("(", ")", |p| {
            let operand = p.operand()?;
            let ty = p.colon_type()?;
            p.resolve_all(op, &[operand], ty);
            p.at("{").then(|| p.dictionary()).transpose()
        })?;
        set_dictionaries(op, OPERAND_ATTRS, operand_attrs);
    }
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict(op)?;
    }
    op.regions.push(p.region_ending_with(&[], None)?);
    if p.eat("->") {
        let (types, result_attrs) = results(p)?;
        op.results = types;
        set_dictionaries(op, RESULT_ATTRS, result_attrs);
    }
    Ok(())
}

fn print_generic(p: &mut Printer, op: Op) {
    p.text("(").list(op.operands().enumerate(), |p, (index, operand)| {
        p.value(operand).text(": ").ty(operand.ty()).dictionary(" ", attrs_at(op, OPERAND_ATTRS, index))
    });
    p.text(")").dictionary(" attrs = ", mlir_syntax::written_attrs(op, &[OPERAND_ATTRS, RESULT_ATTRS]));
    p.text(" ").styled_region(op.body(), RegionStyle::BODY_AND_ARGUMENTS);
    if op.attr(RESULT_ATTRS).is_none() {
        p.arrow_types(op.results().types());
        return;
    }
    let results = op.results().types().enumerate();
    p.text(" -> (")
        .list(results, |p, (index, ty)| p.ty(ty).dictionary(" ", attrs_at(op, RESULT_ATTRS, index)))
        .text(")");
}
