//! EmitC.

use mlir_core::def::OpDef;
use mlir_core::{Attr, NewOp, Op, Type};
use mlir_dialects::common::function;
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer};

use crate::hooks::common::ATTR;
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, ..Hooks::NONE };

const fn type_and_initial_value(name: &'static str) -> Directive {
    Directive::new(name, &[&[ATTR; 2]], parse_initialized, print_initialized)
}

const DIRECTIVES: &[Directive] = &[
    type_and_initial_value("EmitCGlobalOpTypeAndInitialValue"),
    type_and_initial_value("EmitCFieldOpTypeAndInitialValue"),
    mlir_dialects::scf::SWITCH_CASES,
];

fn parsers(def: &mut OpDef) {
    match def.name {
        "emitc.func" => guess::custom(def, function::parse, function::print),
        "emitc.if" => guess::format(def, "$condition $thenRegion (`else` $elseRegion^)? attr-dict"),
        "emitc.do" => guess::format(def, "$bodyRegion `while` $conditionRegion attr-dict-with-keyword"),
        "emitc.include" => {
            guess::custom(def, parse_include, print_include);
            guess::holds_only(def, &["include", "is_standard_include"]);
        }
        "emitc.expression" => guess::reading(def, parse_expression),
        "emitc.for" => guess::custom(def, parse_for, print_for),
        _ => {}
    }
}

/// `type = value`. The value of an array is written as a tensor's, and neither has its type.
fn parse_initialized(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let ty = p.ty()?;
    let as_tensor = || {
        let array = ty.as_instance("emitc.array")?;
        Some(Type::tensor(&array.param("shape")?.to_i64s()?, array.param("elementType")?.as_type()?))
    };
    args[0].attr = Some(ty.into());
    args[1].attr = p.eat("=").then(|| p.typed_attr(as_tensor().unwrap_or(ty))).transpose()?;
    Ok(())
}

fn print_initialized(p: &mut Printer, _: Op, args: Shown) {
    p.list(&args[0].attr, Printer::attr).list(&args[1].attr, |p, value| p.text(" = ").attr_without_type(value));
}

fn parse_include(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.attrs.extend(p.at("<").then(|| ("is_standard_include", Attr::unit())));
    let name = |p: &mut Parser| p.string().map(Attr::string);
    op.set("include", if p.at("<") { p.enclosed("<", ">", name)? } else { name(p)? });
    Ok(())
}

fn print_include(p: &mut Printer, op: Op) {
    let (open, close) = if op.attr("is_standard_include").is_some() { (" <", ">") } else { (" ", "") };
    p.text(open).list(op.attr("include"), Printer::attr).text(close);
}

/// `%a, %b noinline : (types) -> type { … }`, where the body's arguments have the operands' names.
fn parse_expression(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let both = |p: &mut Parser| Ok((p.peek_argument()?, p.operand()?));
    let (mut args, operands): (Vec<_>, Vec<_>) =
        if p.at_kind(Kind::Value) { p.list(both)? } else { Default::default() };
    op.attrs.extend(p.eat("noinline").then(|| ("do_not_inline", Attr::unit())));
    p.attr_dict(op)?;
    let types;
    (types, op.results) = p.expect(":").and_then(|()| p.function_type())?;
    p.resolve(op, &operands, &types)?;
    args.iter_mut().zip(types).for_each(|(arg, ty)| arg.ty = ty);
    p.shadowing_region(&args).map(|body| op.regions.push(body))
}

/// `%i = %lower to %upper step %step : type { … }`, where `index` goes without saying.
fn parse_for(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut counter = p.argument(Type::INDEX)?;
    let bounds = ["=", "to", "step"]
        .into_iter()
        .map(|before| p.expect(before).and_then(|()| p.operand()))
        .collect::<Parsed<Vec<_>>>()?;
    if p.at(":") {
        counter.ty = p.colon_type()?;
    }
    p.resolve_all(op, &bounds, counter.ty);
    op.regions.push(p.region(&[counter])?);
    p.attr_dict(op)
}

fn print_for(p: &mut Printer, op: Op) {
    p.text(" ").values(op.region(0).args());
    [" = ", " to ", " step "]
        .into_iter()
        .zip(op.operands())
        .for_each(|(before, bound)| _ = p.text(before).value(bound));
    p.text(" ").list(Some(op.operand(0).ty()).filter(|ty| !ty.is_index()), |p, ty| p.text(" : ").ty(ty).text(" "));
    p.region(op.region(0)).attr_dict(op, &[]);
}
