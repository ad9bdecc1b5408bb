//! The syntax of the loops.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{Attr, NewOp, Op, Type, Values};
use mlir_syntax::{Argument, Operands, Parsed, Parser, Printer, RegionStyle};

use super::views::{Forall, InParallel};
use crate::common::index_list;

/// Gives the loop-carried arguments and their initial values these types, and adds the values to the op.
fn carry(
    p: &mut Parser,
    op: &mut NewOp,
    (mut args, inits): (Vec<Argument>, Operands),
    types: &[Type],
) -> Parsed<Vec<Argument>> {
    if args.len() != types.len() {
        return p.error(p.name_span(), "mismatch in number of loop-carried values and defined values");
    }
    args.iter_mut().zip(types).for_each(|(arg, &ty)| arg.ty = ty);
    p.resolve(op, &inits, types).map(|()| args)
}

/// `keyword(%a = %b) -> (types)`, or nothing. The types are the op's results.
fn carried_after(p: &mut Parser, op: &mut NewOp, keyword: &str) -> Parsed<(Vec<Argument>, Operands)> {
    if !p.eat(keyword) {
        return Ok(Default::default());
    }
    let assignments = p.assignments()?;
    p.expect("->")?;
    op.results = p.result_types()?;
    Ok(assignments)
}

fn print_carried(p: &mut Printer, keyword: &str, args: Values, inits: Values) {
    if !inits.is_empty() {
        p.text(keyword).text("(").assignments(args, inits).text(")");
    }
}

pub(super) fn parse_for(p: &mut Parser, op: &mut NewOp) -> Parsed {
    if p.eat("unsigned") {
        op.set("unsignedCmp", Attr::unit());
    }
    let mut counter = p.argument(Type::INDEX)?;
    let mut bound = |before| p.expect(before).and_then(|()| p.operand());
    let bounds = [bound("=")?, bound("to")?, bound("step")?];
    let carried = carried_after(p, op, "iter_args")?;
    if p.eat(":") {
        counter.ty = p.ty()?;
    }
    p.resolve_all(op, &bounds, counter.ty);
    let mut args = carry(p, op, carried, &op.results.clone())?;
    args.insert(0, counter);
    op.regions.push(p.region(&args)?);
    p.attr_dict(op)
}

pub(super) fn print_for(p: &mut Printer, op: Op) {
    let (args, inits) = (op.region(0).args(), op.operands().after(3));
    p.text(if op.attr("unsignedCmp").is_some() { " unsigned " } else { " " }).value(args.at(0));
    p.text(" = ").value(op.operand(0)).text(" to ").value(op.operand(1)).text(" step ").value(op.operand(2));
    print_carried(p, " iter_args", args.after(1), inits.clone());
    if !inits.is_empty() {
        p.text(" -> (").types(inits.types()).text(")");
    }
    if !args.at(0).ty().is_index() {
        p.text("  : ").ty(args.at(0).ty());
    }
    p.text(" ").region(op.region(0)).attr_dict(op, &["unsignedCmp"]);
}

pub(super) fn parse_while(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let carried = if p.at("(") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let (start, (inputs, results)) = (p.token().start, p.function_type()?);
    if inputs.len() != carried.1.len() {
        let message =
            format!("expected as many input types as operands (expected {} got {})", carried.1.len(), inputs.len());
        return p.error(p.since(start), message);
    }
    let args = carry(p, op, carried, &inputs)?;
    op.results = results;
    op.regions.push(p.region(&args)?);
    p.expect("do")?;
    op.regions.push(p.region(&[])?);
    p.attr_dict_with_keyword(op)
}

pub(super) fn print_while(p: &mut Printer, op: Op) {
    print_carried(p, " ", op.region(0).args(), op.operands());
    p.text(" : ").function_type(op.operands().types(), op.results().types());
    p.text(" ").region(op.region(0)).text(" do ").whole_region(op.region(1)).attr_dict_with_keyword(op, &[]);
}

fn counters(p: &mut Parser) -> Parsed<Vec<Argument>> {
    p.delimited("(", ")", |p| p.argument(Type::INDEX))
}

pub(super) fn parse_parallel(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let counters = counters(p)?;
    for before in ["=", "to", "step"] {
        p.expect(before)?;
        let (start, bounds) = (p.token().start, p.operands_in("(", ")")?);
        if bounds.len() != counters.len() {
            return p.error(p.since(start), format_args!("expected {} operands", counters.len()));
        }
        p.resolve_all(op, &bounds, Type::INDEX);
    }
    let inits = if p.eat("init") { p.operands_in("(", ")")? } else { Operands::new() };
    let results = p.arrow_types()?;
    p.resolve(op, &inits, &results)?;
    op.set_segments([counters.len(), counters.len(), counters.len(), inits.len()]).results = results;
    op.regions.push(p.region(&counters)?);
    p.attr_dict(op)
}

pub(super) fn print_parallel(p: &mut Printer, op: Op) {
    p.text(" (").values(op.region(0).args()).text(") = (").values(op.group("lowerBound"));
    p.text(") to (").values(op.group("upperBound")).text(") step (").values(op.group("step")).text(")");
    if !op.group("initVals").is_empty() {
        p.text(" init (").values(op.group("initVals")).text(")");
    }
    let style = RegionStyle::BODY;
    p.arrow_types(op.results().types()).text(" ").styled_region(op.region(0), style).attr_dict(op, &[OPERAND_SEGMENTS]);
}

/// Each bound's attribute and operands.
pub(super) const FORALL_BOUNDS: [(&str, &str); 3] = [
    ("staticLowerBound", "dynamicLowerBound"),
    ("staticUpperBound", "dynamicUpperBound"),
    ("staticStep", "dynamicStep"),
];

pub(super) fn parse_forall(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut args = counters(p)?;
    let all = |value| (Attr::i64_array(vec![value; args.len()]), Operands::new());
    let is_normalized = p.at("in");
    let mut after = |keyword| p.expect(keyword).and_then(|()| index_list::parse(p, "(", ")"));
    let bounds =
        if is_normalized { [all(0), after("in")?, all(1)] } else { [after("=")?, after("to")?, after("step")?] };
    for ((statics, values), (name, _)) in bounds.iter().zip(FORALL_BOUNDS) {
        p.resolve_all(op.set(name, statics.clone()), values, Type::INDEX);
    }
    let carried = carried_after(p, op, "shared_outs")?;
    op.set_segments(bounds.iter().map(|(_, values)| values.len()).chain([carried.1.len()]));
    args.extend(carry(p, op, carried, &op.results.clone())?);
    op.regions.push(p.region(&args)?);
    p.attr_dict(op)
}

pub(super) fn print_forall(p: &mut Printer, op: Op) {
    let (outputs, args) = (op.group("outputs"), op.region(0).args());
    let rank = args.len().saturating_sub(outputs.len());
    let all_are = |(statics, dynamics), value| {
        index_list::mixed(op, statics, dynamics).iter().all(|entry| entry.constant() == Some(value))
    };
    let is_normalized = all_are(FORALL_BOUNDS[0], 0) && all_are(FORALL_BOUNDS[2], 1);
    p.text(" (").values(args.slice(0..rank)).text(")");
    for (keyword, bound) in
        if is_normalized { &[(" in (", 1)][..] } else { &[(" = (", 0), (" to (", 1), (" step (", 2)] }
    {
        let (statics, dynamics) = FORALL_BOUNDS[*bound];
        index_list::print(p.text(keyword), op.attr(statics), &op.group(dynamics).ids()).text(")");
    }
    print_carried(p, " shared_outs", args.after(rank), outputs.clone());
    if !outputs.is_empty() {
        p.text(" -> (").types(op.results().types()).text(")");
    }
    let says_something = |exit: InParallel| !exit.attrs().is_empty() || exit.body().ops().next().is_some();
    let terminators = !outputs.is_empty() || Forall(op).in_parallel().is_none_or(says_something);
    let style = RegionStyle { terminators, ..RegionStyle::BODY };
    p.text(" ")
        .styled_region(op.region(0), style)
        .attr_dict(op, &[OPERAND_SEGMENTS, "staticLowerBound", "staticUpperBound", "staticStep"]);
}
