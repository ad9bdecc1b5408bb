//! The syntax of the loops and the conditional.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{AffineExpr, AffineMap, Attr, AttrKind, Dense, Int, NewOp, Op, Scalar, Type, Values};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

use super::access_syntax::{parse_inputs, print_applied};
use super::{FOR_BOUNDS, PARALLEL_BOUNDS, map_of};
use crate::memref::REDUCTIONS;

/// What joins the results of a lower and of an upper bound.
const EXTREMES: [&str; 2] = ["max", "min"];

/// The inputs of a map or a set that has these numbers of dimensions and symbols.
fn parse_matching_inputs(p: &mut Parser, op: &mut NewOp, what: &str, wanted: (u32, u32)) -> Parsed {
    let given = parse_inputs(p, op)?;
    if given == wanted {
        return Ok(());
    }
    let kind = if given.0 == wanted.0 { "symbol" } else { "dim" };
    p.error(p.name_span(), format_args!("{kind} operand count and {what} {kind} count must match"))
}

fn parse_bound(p: &mut Parser, op: &mut NewOp, side: usize) -> Parsed<Attr> {
    let has_keyword = p.eat(EXTREMES[side]);
    if p.at_kind(Kind::Value) {
        let operands = p.operands()?;
        if operands.len() > 1 {
            return p.error(p.name_span(), "expected only one loop bound operand");
        }
        p.resolve_all(op, &operands, Type::INDEX);
        return Ok(Attr::affine_map(AffineMap::new(0, 1, [AffineExpr::Symbol(0)])));
    }
    let (span, bound) = (p.span(), p.typed_attr(Type::INDEX)?);
    if let Some(constant) = bound.as_i64() {
        return Ok(Attr::affine_map(AffineMap::new(0, 0, [constant.into()])));
    }
    let Some(map) = bound.as_affine_map() else {
        return p.error(p.name_span(), "expected valid affine map representation for loop bounds");
    };
    parse_matching_inputs(p, op, "affine map", (map.dims, map.symbols))?;
    if map.results.len() > 1 && !has_keyword {
        let (name, keyword) = (["lower", "upper"][side], EXTREMES[side]);
        return p.error(
            span,
            format_args!("{name} loop bound affine map with multiple results requires '{keyword}' prefix"),
        );
    }
    Ok(bound)
}

fn print_bound(p: &mut Printer, op: Op, side: usize) {
    let (name, operands) = (FOR_BOUNDS[side].0, op.group(FOR_BOUNDS[side].1));
    match map_of(op, name).map(|map| (map.dims, map.symbols, &map.results[..])) {
        Some((0, 0, [AffineExpr::Constant(value)])) => p.number(*value),
        Some((0, 1, [AffineExpr::Symbol(_)])) => p.values(operands),
        Some((.., [_])) => print_applied(p, op.attr(name), operands),
        _ => print_applied(p.text(EXTREMES[side]).text(" "), op.attr(name), operands),
    };
}

pub(super) fn parse_for(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (mut args, mut ends) = (vec![p.argument(Type::INDEX)?], [0; 2]);
    for (side, before) in ["=", "to"].into_iter().enumerate() {
        let bound = p.expect(before).and_then(|()| parse_bound(p, op, side))?;
        ends[side] = op.set(FOR_BOUNDS[side].0, bound).operands.len();
    }
    let (span, step) = if p.eat("step") { (p.span(), p.typed_attr(Type::INDEX)?) } else { (p.span(), Attr::index(1)) };
    if step.as_i64().is_none_or(|step| step < 0) {
        return p.error(span, "expected step to be representable as a positive signed integer");
    }
    if p.eat("iter_args") {
        let (carried, inits) = p.assignments()?;
        let types = p.expect("->").and_then(|()| p.result_types())?;
        if carried.len() != types.len() {
            return p.error(p.name_span(), "mismatch between the number of loop-carried values and results");
        }
        p.resolve(op, &inits, &types)?;
        args.extend(carried.into_iter().zip(&types).map(|(mut arg, &ty)| {
            arg.ty = ty;
            arg
        }));
        op.results = types;
    }
    op.set("step", step).set_segments([ends[0], ends[1] - ends[0], args.len() - 1]);
    op.regions.push(p.region(&args)?);
    p.attr_dict(op)
}

/// MLIR's verifier allows a negative step, and operands that do not match their map, but its parser does not.
pub(super) fn can_print_for(op: Op) -> bool {
    let has_inputs = |(map, operands)| map_of(op, map).is_some_and(|map| map.inputs() == op.group(operands).len());
    op.attr("step").and_then(Attr::as_i64) >= Some(0) && FOR_BOUNDS.into_iter().all(has_inputs)
}

pub(super) fn print_for(p: &mut Printer, op: Op) {
    let args = op.region(0).args();
    print_bound(p.text(" ").value(args.at(0)).argument_location(args.at(0)).text(" = "), op, 0);
    print_bound(p.text(" to "), op, 1);
    if let Some(step) = op.attr("step").and_then(Attr::as_i64).filter(|&step| step != 1) {
        p.text(" step ").number(step);
    }
    if !op.results().is_empty() {
        p.text(" iter_args(").assignments(args.after(1), op.group("inits"));
        p.text(") -> (").types(op.results().types()).text(")");
    }
    p.text(" ").region(op.region(0)).attr_dict(op, &[FOR_BOUNDS[0].0, FOR_BOUNDS[1].0, "step", OPERAND_SEGMENTS]);
}

pub(super) fn parse_if(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (span, condition) = (p.span(), p.attr()?);
    let Some(set) = condition.as_integer_set() else { return p.error(span, "invalid kind of attribute specified") };
    parse_matching_inputs(p, op, "integer set", (set.dims, set.symbols))?;
    op.set("condition", condition).results = p.arrow_types()?;
    op.regions.push(p.region(&[])?);
    op.regions.push(if p.eat("else") { p.region(&[])? } else { p.empty_region() });
    p.attr_dict(op)
}

pub(super) fn print_if(p: &mut Printer, op: Op) {
    print_applied(p.text(" "), op.attr("condition"), op.operands()).arrow_types(op.results().types());
    p.text(" ").region(op.region(0));
    if !op.region(1).is_empty() {
        p.text(" else ").region(op.region(1));
    }
    p.attr_dict(op, &["condition"]);
}

fn parse_reduction(p: &mut Parser) -> Parsed<Attr> {
    let (span, name) = (p.span(), p.typed_attr(Type::NONE)?);
    match REDUCTIONS.iter().position(|&kind| name.as_str() == Some(kind)) {
        Some(kind) => Ok(Attr::i64(kind as i64)),
        None => p.error(span, format_args!("invalid reduction value: {name}")),
    }
}

pub(super) fn parse_parallel(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let counters: Vec<_> = p.delimited("(", ")", |p| p.argument(Type::INDEX))?;
    for (side, before) in ["=", "to"].into_iter().enumerate() {
        let (map, counts, operands) = p.expect(before).and_then(|()| p.affine_groups_of_values(EXTREMES[side]))?;
        p.resolve_all(op, &operands.dims, Type::INDEX);
        p.resolve_all(op, &operands.symbols, Type::INDEX);
        let ty = Type::tensor(&[counts.len() as i64], Type::I32);
        let counts = Dense::from_scalars(ty, counts.into_iter().map(|count| Scalar::Int(Int::wrap(32, count))));
        op.set(PARALLEL_BOUNDS[side].0, Attr::affine_map(map));
        op.set(PARALLEL_BOUNDS[side].1, Attr::new(AttrKind::Dense(counts)));
    }
    let steps = match p.eat("step") {
        true => p.affine_map_of_values("(", ")")?.0.results.iter().map(AffineExpr::as_constant).collect(),
        false => Some(vec![1; counters.len()]),
    };
    let Some(steps) = steps else { return p.error(p.name_span(), "steps must be constant integers") };
    let reductions: Vec<_> =
        if p.eat("reduce") { p.enclosed("(", ")", |p| p.list(parse_reduction))? } else { Vec::new() };
    op.set("steps", Attr::array(steps.into_iter().map(Attr::i64))).set("reductions", Attr::array(reductions));
    op.results = p.arrow_types()?;
    op.regions.push(p.region(&counters)?);
    p.attr_dict(op)
}

/// Prints one side's bounds, and returns the operands that they leave.
fn print_bounds<'a>(p: &mut Printer, op: Op, side: usize, operands: Values<'a>) -> Values<'a> {
    let (Some(map), counts) = (map_of(op, PARALLEL_BOUNDS[side].0), op.attr(PARALLEL_BOUNDS[side].1)) else {
        return operands;
    };
    let (mut results, inputs) = (map.results.iter().cloned(), operands.slice(0..map.inputs()).ids());
    p.list(counts.and_then(Attr::to_i64s).unwrap_or_default(), |p, count| {
        let group = AffineMap::new(map.dims, map.symbols, results.by_ref().take(count as usize));
        match count {
            1 => p.affine_map_of_values(&group, &inputs),
            _ => p.text(EXTREMES[side]).text("(").affine_map_of_values(&group, &inputs).text(")"),
        }
    });
    operands.after(map.inputs())
}

/// MLIR's verifier does not count the operands.
pub(super) fn can_print_parallel(op: Op) -> bool {
    let maps = PARALLEL_BOUNDS.iter().filter_map(|(name, _)| map_of(op, name));
    maps.map(AffineMap::inputs).sum::<usize>() == op.operands().len()
}

pub(super) fn print_parallel(p: &mut Printer, op: Op) {
    let numbers = |name| op.attr(name).and_then(Attr::to_i64s).unwrap_or_default();
    let rest = print_bounds(p.text(" (").values(op.region(0).args()).text(") = ("), op, 0, op.operands());
    print_bounds(p.text(") to ("), op, 1, rest);
    if numbers("steps").iter().any(|&step| step != 1) {
        p.text(") step (").list(numbers("steps"), |p, step| p.number(step));
    }
    if !op.results().is_empty() {
        let kinds = numbers("reductions").into_iter().filter_map(|kind| REDUCTIONS.get(kind as usize));
        p.text(") reduce (")
            .list(kinds, |p, kind| p.string(kind.as_bytes()))
            .text(") -> (")
            .types(op.results().types());
    }
    let spelled: Vec<_> = op.def().attrs.iter().map(|attr| attr.name).collect();
    p.text(") ").region(op.region(0)).attr_dict(op, &spelled);
}
