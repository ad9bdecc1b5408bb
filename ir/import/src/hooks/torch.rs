//! Torch-MLIR.

use mlir_core::{NewOp, Op};
use mlir_syntax::{Parsed, Parser, Printer};

use super::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks {
    parsers: |def| match def.name {
        "torch.constant.int" => guess::format(def, "$value attr-dict"),
        "torch.prim.If" => guess::custom(def, parse_if, print_if),
        _ => {}
    },
    ..Hooks::NONE
};

pub(super) fn default_syntax(def: &mut mlir_core::def::OpDef) {
    guess::custom(def, parse_default, print_default);
}

/// `%a, %b {…} : type, type -> type, type`
fn parse_default(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let has_operands = !p.def().operands.is_empty();
    let has_results = !p.def().results.is_empty();
    let operands = if has_operands { p.operands()? } else { Default::default() };
    p.attr_dict(op)?;
    p.expect(":")?;
    if has_operands {
        let types = p.types()?;
        p.resolve(op, &operands, &types)?;
    }
    if has_operands && has_results {
        p.expect("->")?;
    }
    if has_results {
        op.results = p.types()?;
    }
    Ok(())
}

fn print_default(p: &mut Printer, op: Op) {
    let operands = op.operands();
    let results = op.results();
    p.text(if operands.is_empty() { "" } else { " " }).values(op.operands()).attr_dict(op, &[]).text(" : ");
    p.types(operands.types())
        .text(if operands.is_empty() || results.is_empty() { "" } else { " -> " })
        .types(results.types());
}

/// `%condition -> (types) { … } else { … }`
fn parse_if(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let Some(boolean) = p.def().operands.first().and_then(|condition| condition.constraint.buildable) else {
        return p.give_up();
    };
    let condition = p.operand()?;
    p.resolve_all(op, &[condition], boolean);
    op.results = p.arrow_types()?;
    op.regions.push(p.region(&[])?);
    p.expect("else")?;
    op.regions.push(p.region(&[])?);
    p.attr_dict(op)
}

fn print_if(p: &mut Printer, op: Op) {
    p.text(" ").values(op.operands()).text(" -> (").types(op.results().types()).text(") ");
    p.whole_region(op.region(0)).text(" else ").whole_region(op.region(1)).attr_dict(op, &[]);
}
