//! The syntax of constants, loops and reductions.

use std::sync::Arc;

use mlir_core::def::{OpDef, Traits};
use mlir_core::{NewOp, Op, Region, RegionId, Type};
use mlir_syntax::{Argument, Namer, Operands, Parsed, Parser, Printer, RegionStyle};

use crate::stablehlo::views::{Reduce, While};

/// A value whose type is the result's, or else what follows the name in generic form.
pub fn parse_constant(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    if parser.eat("(") {
        parser.expect(")")?;
        parser.prop_dict(op)?;
        parser.attr_dict(op)?;
        parser.expect(":")?;
        let (_, results) = parser.function_type()?;
        op.results = results;
        return Ok(());
    }
    parser.attr_dict(op)?;
    let value = parser.attr()?;
    op.results.push(value.ty().unwrap_or(Type::UNKNOWN));
    op.set("value", value);
    Ok(())
}

pub fn print_constant(printer: &mut Printer, op: Op) {
    match op.attr("value").filter(|value| op.results().types().eq(value.ty())) {
        Some(value) => printer.attr_dict(op, &["value"]).text(" ").attr(value),
        None => printer.text("()").attr_dict(op, &[]).text(" : ").function_type([], op.results().types()),
    };
}

pub fn name_constant<'a>(op: Op<'a>, name: Namer<'a, '_>) {
    let is_integer = op.result_type().element().is_integer();
    name(op.only_result(), if is_integer { "c" } else { "cst" });
}

/// `(%arg = %init) : type cond { … } do { … }`. Both regions have the same arguments.
pub fn parse_while(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let (mut args, operands) = parser.assignments()?;
    if !operands.is_empty() {
        parser.expect(":")?;
        op.results = parser.types()?;
    }
    let types = op.results.clone();
    parser.resolve_assignments(op, &mut args, &operands, &types)?;
    parser.attr_dict_with_keyword(op)?;
    for keyword in ["cond", "do"] {
        parser.expect(keyword)?;
        op.regions.push(parser.region_ending_with(&args, None)?);
    }
    Ok(())
}

/// Whether one list of types says them all.
pub fn is_plain_while(op: Op) -> bool {
    let mut lists = op.regions().map(|region| region.args()).chain([op.results()]);
    lists.all(|values| values.types().eq(op.operands().types()))
}

pub fn print_while(printer: &mut Printer, op: Op) {
    let while_loop = While(op);
    printer.text("(").assignments(while_loop.body().args(), op.operands()).text(")");
    if !op.operands().is_empty() {
        printer.text(" : ").types(op.operands().types());
    }
    printer.attr_dict_with_keyword(op, &[]).newline().text("cond ").styled_region(while_loop.cond(), RegionStyle::BODY);
    printer.text(" do ").styled_region(while_loop.body(), RegionStyle::BODY);
}

pub fn name_carried_values<'a>(_: Op<'a>, region: Region<'a>, name: Namer<'a, '_>) {
    for arg in region.args() {
        name(arg, "iterArg");
    }
}

/// Whether a reduction can name the op in place of a region.
fn can_be_applied(def: &OpDef) -> bool {
    def.dialect() == "stablehlo" && def.has(Traits::COMMUTATIVE)
}

/// `(%input init: %zero) applies stablehlo.add across dimensions = [0] : type`, or with `reducer(%a, %b) { … }` last.
pub fn parse_reduce(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let input = |parser: &mut Parser| {
        let input = parser.operand()?;
        parser.expect_all(&["init", ":"])?;
        Ok((input, parser.operand()?))
    };
    let (mut operands, inits): (Operands, Operands) = parser.list(|parser| parser.enclosed("(", ")", input))?;
    operands.extend(inits);

    let applied = if parser.eat("applies") { Some(parser.named_op()?) } else { None };
    if applied.is_some_and(|def| !can_be_applied(def)) {
        return parser.error(
            parser.name_span(),
            "expected the inner-op to be a commutative binary-op from the stablehlo dialect, with zero region, \
             producing single result",
        );
    }
    parser.expect_all(&["across", "dimensions", "="])?;
    op.set("dimensions", parser.bracketed_array(Type::I64)?);
    parser.attr_dict(op)?;
    parser.expect(":")?;
    let (types, results) = parser.function_type()?;
    op.results = results;
    parser.resolve(op, &operands, &types)?;

    let body = match applied {
        Some(applied) => body_applying(parser, applied, Type::tensor(&[], types[0].element()))?,
        None => parse_reducer(parser)?,
    };
    op.regions.push(body);
    Ok(())
}

/// Builds `{ ^bb0(%a, %b): return applied(%a, %b) }`.
fn body_applying(parser: &mut Parser, applied: &Arc<OpDef>, scalar: Type) -> Parsed<RegionId> {
    let terminator = parser.op_def("stablehlo.return")?;
    let region = parser.empty_region();
    let block = parser.ir().append_block(region);
    let lhs = parser.ir().add_argument(block, scalar, None);
    let rhs = parser.ir().add_argument(block, scalar, None);
    let mut combine = NewOp { operands: [lhs, rhs][..].into(), results: [scalar][..].into(), ..NewOp::default() };
    let inner = parser.create(applied, &mut combine, block);
    let operands = parser.ir().op(inner).results().ids();
    parser.create(terminator, &mut NewOp { operands, ..NewOp::default() }, block);
    Ok(region)
}

/// `reducer(%a0: type, %b0: type) (%a1: type, %b1: type) { … }`, whose block takes every `a` and then every `b`.
fn parse_reducer(parser: &mut Parser) -> Parsed<RegionId> {
    parser.expect("reducer")?;
    let mut args: Vec<Argument> = Vec::new();
    let mut later: Vec<Argument> = Vec::new();
    while parser.eat("(") {
        args.push(parser.typed_argument(false)?);
        parser.expect(",")?;
        later.push(parser.typed_argument(false)?);
        parser.expect(")")?;
    }
    args.append(&mut later);
    parser.region_ending_with(&args, None)
}

/// The syntax pairs each input with an initial value, and with two arguments of the body.
pub fn has_paired_operands(op: Op) -> bool {
    let count = op.operands().len();
    count > 0 && count.is_multiple_of(2) && Reduce(op).body().args().len() == count
}

/// The one op of a body that only applies it to the arguments.
fn applied_op(op: Op) -> Option<Op> {
    let block = Reduce(op).body().only_block()?;
    let scalar = Type::tensor(&[], op.operands().types().next()?.element());
    let inner = block.first_op()?;
    let last = block.last_op()?;
    let is_bare = inner.next() == Some(last) && inner.attrs().is_empty() && last.attrs().is_empty();
    let is_wired = inner.operands().eq(block.args()) && last.operands().eq(inner.results());
    let is_scalar = inner.operands().types().chain(inner.results().types()).all(|ty| ty == scalar);
    (can_be_applied(inner.def()) && is_bare && is_wired && is_scalar).then_some(inner)
}

pub fn print_reduce(printer: &mut Printer, op: Op) {
    let reduce = Reduce(op);
    let applied = applied_op(op);
    printer.list(reduce.inputs().zip(reduce.init_values()), |printer, (input, init)| {
        printer.text("(").value(input).text(" init: ").value(init).text(")")
    });
    if let Some(inner) = applied {
        printer.text(" applies ").text(inner.name());
    }
    printer
        .text(" across dimensions = ")
        .list(op.attr("dimensions"), Printer::stripped_attr)
        .attr_dict(op, &["dimensions"]);
    printer.text(" : ").function_type(op.operands().types(), op.results().types());
    if applied.is_none() {
        let count = reduce.inputs().len();
        let args = reduce.body().args();
        printer.newline().text(" reducer");
        for index in 0..count {
            printer.text("(").argument(args.at(index), &[]).text(", ").argument(args.at(count + index), &[]).text(") ");
        }
        printer.text(" ").styled_region(reduce.body(), RegionStyle::BODY);
    }
}
