//! The syntax of the loops and the conditional.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{AffineExpr, AffineMap, Attr, AttrKind, Dense, Int, NewOp, Op, Scalar, Type};
use mlir_syntax::{Argument, Kind, Parsed, Parser, Printer};

use super::{InputCounts, parse_inputs, print_applied};
use crate::affine::views::{For, If, Parallel, Side};
use crate::common::buffer_access::REDUCTIONS;

/// What joins several results into one bound.
fn joining_keyword(side: Side) -> &'static str {
    side.pick("max", "min")
}

/// The inputs of a map or a set, which the error calls `what`.
fn parse_matching_inputs(parser: &mut Parser, op: &mut NewOp, what: &str, wanted: InputCounts) -> Parsed {
    let given = parse_inputs(parser, op)?;
    let kind = if given.dims != wanted.dims {
        "dim"
    } else if given.symbols != wanted.symbols {
        "symbol"
    } else {
        return Ok(());
    };
    parser.error(parser.name_span(), format_args!("{kind} operand count and {what} {kind} count must match"))
}

/// `%n`, `4`, `#map(%i)[%n]` or `max #map(%i)[%n]`. Adds the operands to the op, and returns the map.
fn parse_bound(parser: &mut Parser, op: &mut NewOp, side: Side) -> Parsed<Attr> {
    let keyword = joining_keyword(side);
    let has_keyword = parser.eat(keyword);
    if parser.at_kind(Kind::Value) {
        let operands = parser.operands()?;
        if operands.len() > 1 {
            return parser.error(parser.name_span(), "expected only one loop bound operand");
        }
        parser.resolve_all(op, &operands, Type::INDEX);
        return Ok(Attr::affine_map(AffineMap::new(0, 1, [AffineExpr::Symbol(0)])));
    }

    let span = parser.span();
    let bound = parser.typed_attr(Type::INDEX)?;
    if let Some(constant) = bound.as_i64() {
        return Ok(Attr::affine_map(AffineMap::new(0, 0, [constant.into()])));
    }

    let Some(map) = bound.as_affine_map() else {
        return parser.error(parser.name_span(), "expected valid affine map representation for loop bounds");
    };
    parse_matching_inputs(parser, op, "affine map", InputCounts { dims: map.dims, symbols: map.symbols })?;
    if map.results.len() > 1 && !has_keyword {
        let side = side.name();
        let message = format!("{side} loop bound affine map with multiple results requires '{keyword}' prefix");
        return parser.error(span, message);
    }
    Ok(bound)
}

fn print_bound(printer: &mut Printer, for_loop: For, side: Side) {
    let attr = for_loop.attr(For::map_name(side));
    let Some(map) = attr.and_then(Attr::as_affine_map) else { return };
    match map.results[..] {
        [AffineExpr::Constant(value)] if map.inputs() == 0 => {
            printer.number(value);
        }
        [AffineExpr::Symbol(_)] if map.dims == 0 && map.symbols == 1 => {
            printer.values(for_loop.inputs(side));
        }
        [_] => print_applied(printer, attr, for_loop.inputs(side)),
        _ => {
            printer.text(joining_keyword(side)).text(" ");
            print_applied(printer, attr, for_loop.inputs(side));
        }
    }
}

/// `step 2`, or nothing for one.
fn parse_step(parser: &mut Parser) -> Parsed<Attr> {
    if !parser.eat("step") {
        return Ok(Attr::index(1));
    }
    let span = parser.span();
    let step = parser.typed_attr(Type::INDEX)?;
    if step.as_i64().is_none_or(|step| step < 0) {
        return parser.error(span, "expected step to be representable as a positive signed integer");
    }
    Ok(step)
}

/// `(%arg = %init) -> (f32)`. Adds the initial values and the results to the op, and returns the arguments.
fn parse_carried(parser: &mut Parser, op: &mut NewOp) -> Parsed<Vec<Argument>> {
    let (mut carried, inits) = parser.assignments()?;
    parser.expect("->")?;
    let types = parser.result_types()?;
    if carried.len() != types.len() {
        return parser.error(parser.name_span(), "mismatch between the number of loop-carried values and results");
    }
    parser.resolve_assignments(op, &mut carried, &inits, &types)?;
    op.results = types;
    Ok(carried)
}

/// `%i = 0 to %n step 2 iter_args(%arg = %init) -> (f32) {…}`
pub fn parse_for(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut args = vec![parser.argument(Type::INDEX)?];
    parser.expect("=")?;
    let lower = parse_bound(parser, op, Side::Lower)?;
    op.set("lowerBoundMap", lower);
    let lower_inputs = op.operands.len();

    parser.expect("to")?;
    let upper = parse_bound(parser, op, Side::Upper)?;
    op.set("upperBoundMap", upper);
    let upper_inputs = op.operands.len() - lower_inputs;

    op.set("step", parse_step(parser)?);
    if parser.eat("iter_args") {
        args.extend(parse_carried(parser, op)?);
    }
    op.set_segments([lower_inputs, upper_inputs, op.results.len()]);
    op.regions.push(parser.region(&args)?);
    parser.attr_dict(op)
}

/// MLIR's verifier allows a negative step, and operands that do not match their map, but its parser does not.
pub fn can_print_for(op: Op) -> bool {
    let for_loop = For(op);
    let has_inputs = |side| for_loop.map(side).is_some_and(|map| map.inputs() == for_loop.inputs(side).len());
    for_loop.step().is_some_and(|step| step >= 0) && Side::BOTH.into_iter().all(has_inputs)
}

pub fn print_for(printer: &mut Printer, op: Op) {
    let for_loop = For(op);
    let counter = for_loop.counter();
    printer.text(" ").value(counter).argument_location(counter).text(" = ");
    print_bound(printer, for_loop, Side::Lower);
    printer.text(" to ");
    print_bound(printer, for_loop, Side::Upper);
    if let Some(step) = for_loop.step().filter(|&step| step != 1) {
        printer.text(" step ").number(step);
    }
    if !op.results().is_empty() {
        printer.text(" iter_args(").assignments(for_loop.carried(), for_loop.inits()).text(")");
        printer.text(" -> (").types(op.results().types()).text(")");
    }
    printer.text(" ").region(for_loop.body());
    printer.attr_dict(op, &["lowerBoundMap", "upperBoundMap", "step", OPERAND_SEGMENTS]);
}

/// `#set(%i)[%n] -> f32 {…} else {…}`
pub fn parse_if(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let span = parser.span();
    let condition = parser.attr()?;
    let Some(set) = condition.as_integer_set() else {
        return parser.error(span, "invalid kind of attribute specified");
    };
    parse_matching_inputs(parser, op, "integer set", InputCounts { dims: set.dims, symbols: set.symbols })?;
    op.set("condition", condition);
    op.results = parser.arrow_types()?;
    op.regions.push(parser.region(&[])?);
    op.regions.push(if parser.eat("else") { parser.region(&[])? } else { parser.empty_region() });
    parser.attr_dict(op)
}

pub fn print_if(printer: &mut Printer, op: Op) {
    let branch = If(op);
    printer.text(" ");
    print_applied(printer, op.attr("condition"), branch.inputs());
    printer.arrow_types(op.results().types());
    printer.text(" ").region(branch.then_region());
    if !branch.else_region().is_empty() {
        printer.text(" else ").region(branch.else_region());
    }
    printer.attr_dict(op, &["condition"]);
}

/// `(0, max(%i, 4))`: one bound of each dimension.
fn parse_bounds(parser: &mut Parser, op: &mut NewOp, side: Side) -> Parsed {
    let (map, counts, operands) = parser.affine_groups_of_values(joining_keyword(side))?;
    parser.resolve_all(op, &operands.dims, Type::INDEX);
    parser.resolve_all(op, &operands.symbols, Type::INDEX);
    let ty = Type::tensor(&[counts.len() as i64], Type::I32);
    let counts = Dense::from_scalars(ty, counts.into_iter().map(|count| Scalar::Int(Int::wrap(32, count))));
    op.set(Parallel::map_name(side), Attr::affine_map(map));
    op.set(Parallel::groups_name(side), Attr::new(AttrKind::Dense(counts)));
    Ok(())
}

fn print_bounds(printer: &mut Printer, parallel: Parallel, side: Side) {
    let Some(map) = parallel.map(side) else { return };
    let inputs = parallel.inputs(side).slice(0..map.inputs()).ids();
    let mut results = map.results.iter().cloned();
    printer.text("(").list(parallel.groups(side).unwrap_or_default(), |printer, count| {
        let group = AffineMap::new(map.dims, map.symbols, results.by_ref().take(count as usize));
        match count {
            1 => printer.affine_map_of_values(&group, &inputs),
            _ => printer.text(joining_keyword(side)).text("(").affine_map_of_values(&group, &inputs).text(")"),
        }
    });
    printer.text(")");
}

/// `step (2, 4)`, or nothing for ones.
fn parse_steps(parser: &mut Parser, rank: usize) -> Parsed<Vec<i64>> {
    if !parser.eat("step") {
        return Ok(vec![1; rank]);
    }
    let (map, _) = parser.affine_map_of_values("(", ")")?;
    match map.results.iter().map(AffineExpr::as_constant).collect() {
        Some(steps) => Ok(steps),
        None => parser.error(parser.name_span(), "steps must be constant integers"),
    }
}

/// `"addf"`
fn parse_reduction(parser: &mut Parser) -> Parsed<Attr> {
    let span = parser.span();
    let name = parser.typed_attr(Type::NONE)?;
    match REDUCTIONS.iter().position(|&kind| name.as_str() == Some(kind)) {
        Some(kind) => Ok(Attr::i64(kind as i64)),
        None => parser.error(span, format_args!("invalid reduction value: {name}")),
    }
}

/// `(%i, %j) = (0, 0) to (8, %n) step (2, 1) reduce ("addf") -> (f32) {…}`
pub fn parse_parallel(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let counters: Vec<Argument> = parser.delimited("(", ")", |parser| parser.argument(Type::INDEX))?;
    parser.expect("=")?;
    parse_bounds(parser, op, Side::Lower)?;
    parser.expect("to")?;
    parse_bounds(parser, op, Side::Upper)?;
    let steps = parse_steps(parser, counters.len())?;
    op.set("steps", Attr::array(steps.into_iter().map(Attr::i64)));

    let mut reductions = Vec::new();
    if parser.eat("reduce") {
        reductions = parser.enclosed("(", ")", |parser| parser.list(parse_reduction))?;
    }
    op.set("reductions", Attr::array(reductions));
    op.results = parser.arrow_types()?;
    op.regions.push(parser.region(&counters)?);
    parser.attr_dict(op)
}

/// MLIR's verifier does not count the operands.
pub fn can_print_parallel(op: Op) -> bool {
    let maps = Side::BOTH.into_iter().filter_map(|side| Parallel(op).map(side));
    maps.map(AffineMap::inputs).sum::<usize>() == op.operands().len()
}

pub fn print_parallel(printer: &mut Printer, op: Op) {
    let parallel = Parallel(op);
    printer.text(" (").values(parallel.body().args()).text(") = ");
    print_bounds(printer, parallel, Side::Lower);
    printer.text(" to ");
    print_bounds(printer, parallel, Side::Upper);

    let steps = parallel.steps().unwrap_or_default();
    if steps.iter().any(|&step| step != 1) {
        printer.text(" step (").list(steps, |printer, step| printer.number(step)).text(")");
    }
    if !op.results().is_empty() {
        let numbers = parallel.reductions().unwrap_or_default();
        let kinds = numbers.into_iter().filter_map(|number| REDUCTIONS.get(number as usize));
        printer.text(" reduce (").list(kinds, |printer, kind| printer.string(kind.as_bytes())).text(")");
        printer.text(" -> (").types(op.results().types()).text(")");
    }
    let spelled: Vec<_> = op.def().attrs.iter().map(|attr| attr.name).collect();
    printer.text(" ").region(parallel.body()).attr_dict(op, &spelled);
}
