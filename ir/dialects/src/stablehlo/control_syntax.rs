//! The syntax of constants, loops and reductions.

use mlir_core::def::{OpDef, Traits};
use mlir_core::{NewOp, Op, Type};
use mlir_syntax::{Argument, Operands, Parsed, Parser, Printer, RegionStyle};

/// A value whose type is the result's, or else what follows the name in generic form.
pub fn parse_constant(p: &mut Parser, op: &mut NewOp) -> Parsed {
    if p.eat("(") {
        p.expect(")")?;
        p.prop_dict(op)?;
        p.attr_dict(op)?;
        p.expect(":")?;
        return p.function_type().map(|(_, results)| op.results = results);
    }
    p.attr_dict(op)?;
    let value = p.attr()?;
    op.results.push(value.ty().unwrap_or(Type::UNKNOWN));
    op.set("value", value);
    Ok(())
}

pub fn print_constant(p: &mut Printer, op: Op) {
    match op.attr("value").filter(|value| op.results().types().eq(value.ty())) {
        Some(value) => p.attr_dict(op, &["value"]).text(" ").attr(value),
        None => p.text("()").attr_dict(op, &[]).text(" : ").function_type([], op.results().types()),
    };
}

/// `(%arg = %init) : type cond { … } do { … }`. Both regions have the same arguments.
pub(super) fn parse_while(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (mut args, operands) = p.assignments()?;
    if !operands.is_empty() {
        p.expect(":")?;
        op.results = p.types()?;
    }
    let types = op.results.clone();
    p.resolve(op, &operands, &types)?;
    args.iter_mut().zip(types).for_each(|(arg, ty)| arg.ty = ty);
    p.attr_dict_with_keyword(op)?;
    for keyword in ["cond", "do"] {
        p.expect(keyword)?;
        op.regions.push(p.region_ending_with(&args, None)?);
    }
    Ok(())
}

/// Whether one list of types says them all.
pub(super) fn is_plain_while(op: Op) -> bool {
    op.regions()
        .map(|region| region.args())
        .chain([op.results()])
        .all(|values| values.types().eq(op.operands().types()))
}

pub(super) fn print_while(p: &mut Printer, op: Op) {
    p.text("(").assignments(op.region(1).args(), op.operands()).text(")");
    p.text(if op.operands().is_empty() { "" } else { " : " }).types(op.operands().types());
    p.attr_dict_with_keyword(op, &[]).newline().text("cond ").styled_region(op.region(0), RegionStyle::BODY);
    p.text(" do ").styled_region(op.region(1), RegionStyle::BODY);
}

/// Whether a reduction can name the op in place of a region.
fn can_be_applied(def: &OpDef) -> bool {
    def.dialect() == "stablehlo" && def.has(Traits::COMMUTATIVE)
}

/// `(%input init: %zero) applies stablehlo.add across dimensions = [0] : type`, or with `reducer(%a, %b) { … }` last.
pub(super) fn parse_reduce(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let input = |p: &mut Parser| {
        let input = p.operand()?;
        p.expect_all(&["init", ":"])?;
        Ok((input, p.operand()?))
    };
    let (mut operands, inits): (Operands, Operands) = p.list(|p| p.enclosed("(", ")", input))?;
    operands.extend(inits);
    let applied = p.eat("applies").then(|| p.named_op()).transpose()?;
    if applied.is_some_and(|def| !can_be_applied(def)) {
        return p
            .error(p.name_span(), "expected the inner-op to be a commutative binary-op from the stablehlo dialect");
    }
    p.expect_all(&["across", "dimensions", "="])?;
    op.set("dimensions", p.bracketed_array(Type::I64)?);
    p.attr_dict(op)?;
    p.expect(":")?;
    let types;
    (types, op.results) = p.function_type()?;
    p.resolve(op, &operands, &types)?;
    let Some(applied) = applied else { return parse_reducer(p, op) };

    let (scalar, terminator) = (Type::tensor(&[], types[0].element()), p.op_def("stablehlo.return")?);
    let region = p.empty_region();
    let block = p.ir().append_block(region);
    let operands = [(); 2].map(|()| p.ir().add_argument(block, scalar, None))[..].into();
    let inner = p.create(applied, &mut NewOp { operands, results: [scalar][..].into(), ..NewOp::default() }, block);
    let operands = p.ir().op(inner).results().ids();
    p.create(terminator, &mut NewOp { operands, ..NewOp::default() }, block);
    op.regions.push(region);
    Ok(())
}

fn parse_reducer(p: &mut Parser, op: &mut NewOp) -> Parsed {
    p.expect("reducer")?;
    let (mut args, mut later): (Vec<Argument>, Vec<Argument>) = Default::default();
    while p.eat("(") {
        args.push(p.typed_argument(false)?);
        p.expect(",")?;
        later.push(p.typed_argument(false)?);
        p.expect(")")?;
    }
    args.append(&mut later);
    p.region_ending_with(&args, None).map(|body| op.regions.push(body))
}

/// The one op of a body that only applies it to the arguments.
fn applied_op(op: Op) -> Option<Op> {
    let (block, scalar) = (op.region(0).only_block()?, Type::tensor(&[], op.operands().get(0)?.ty().element()));
    let (inner, last) = (block.first_op()?, block.last_op()?);
    let is_bare = inner.next() == Some(last) && inner.attrs().is_empty() && last.attrs().is_empty();
    let is_wired = inner.operands().eq(block.args()) && last.operands().eq(inner.results());
    let is_scalar = inner.operands().types().chain(inner.results().types()).all(|ty| ty == scalar);
    (can_be_applied(inner.def()) && is_bare && is_wired && is_scalar).then_some(inner)
}

pub(super) fn print_reduce(p: &mut Printer, op: Op) {
    let (inputs, applied) = (op.group("inputs"), applied_op(op));
    let count = inputs.len();
    p.list(inputs.zip(op.group("init_values")), |p, (input, init)| {
        p.text("(").value(input).text(" init: ").value(init).text(")")
    });
    p.list(applied, |p, inner| p.text(" applies ").text(inner.name()));
    p.text(" across dimensions = ").list(op.attr("dimensions"), Printer::stripped_attr).attr_dict(op, &["dimensions"]);
    p.text(" : ").function_type(op.operands().types(), op.results().types());
    if applied.is_none() {
        let args = op.region(0).args();
        p.newline().text(" reducer");
        for index in 0..count {
            p.text("(").argument(args.at(index), &[]).text(", ").argument(args.at(count + index), &[]).text(") ");
        }
        p.text(" ").styled_region(op.region(0), RegionStyle::BODY);
    }
}
