//! SPIR-V's modules, functions, constants and control flow. Its types are C++ through and through, and kept as text.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Name, NewOp, Op, Type, Value};
use mlir_dialects::common::function::{self, Signature};
use mlir_syntax::format::ArgKind::Types;
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Parsed, Parser, Printer, RegionStyle, ResultNames, Syntax};

use super::spirv_memory;
use crate::hooks::common::{ATTR, items};
use crate::hooks::{Hooks, guess, keywords};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, extras };

const DIRECTIVES: &[Directive] = &[
    Directive::new("BranchWeights", &[&[ATTR]], parse_weights, print_weights),
    Directive::new(
        "Quoted",
        &[&[ATTR]],
        |parser, args| keywords::parse_arg(parser, &mut args[0]),
        |printer, _, args| _ = printer.string(keywords::of_arg(&args[0]).as_bytes()),
    ),
    Directive::new("ImageOperands", &[&[ATTR]], parse_image_operands, print_image_operands),
    Directive::new("MoreAttributes", &[&[ATTR]], parse_more_attributes, print_more_attributes),
    Directive::new("OneType", &[&[Types; 4]], parse_one_type, |printer, _, args| {
        _ = printer.types(args[0].types.iter().copied())
    }),
];

/// `[5, 1]`, or nothing.
fn parse_weights(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    if parser.at("[") {
        let weights: Vec<_> = parser.delimited("[", "]", |parser| parser.typed_attr(Type::I32))?;
        args[0].attr = Some(Attr::array(weights));
    }
    Ok(())
}

fn print_weights(printer: &mut Printer, _: Op, args: Shown) {
    if args[0].attr.is_some() {
        printer.text(" [").list(items(&args[0]), Printer::attr_without_type).text("]");
    }
}

/// `["Bias|Lod"]`, or nothing.
fn parse_image_operands(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    if parser.at("[") { parser.enclosed("[", "]", |parser| keywords::parse_arg(parser, &mut args[0])) } else { Ok(()) }
}

fn print_image_operands(printer: &mut Printer, _: Op, args: Shown) {
    if args[0].attr.is_some() {
        printer.text("[").string(keywords::of_arg(&args[0]).as_bytes()).text("]");
    }
}

/// `, @symbol, 1`, or nothing.
fn parse_more_attributes(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let item = |parser: &mut Parser| {
        if parser.at_kind(Kind::Symbol) { parser.symbol_ref() } else { parser.typed_attr(Type::I32) }
    };
    let all: Vec<_> = if parser.eat(",") { parser.list(item)? } else { Vec::new() };
    args[0].attr = Some(Attr::array(all));
    Ok(())
}

fn print_more_attributes(printer: &mut Printer, _: Op, args: Shown) {
    for item in items(&args[0]) {
        printer.text(", ").attr_without_type(item);
    }
}

fn parse_one_type(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let ty = parser.ty()?;
    for arg in args {
        arg.types.push(ty);
    }
    Ok(())
}

fn parsers(def: &mut OpDef) {
    match def.name.trim_start_matches("spirv.") {
        "module" => guess::custom(def, parse_module, print_module),
        "func" => guess::custom(def, parse_function, print_function),
        "Constant" => guess::custom(def, parse_constant, print_constant),
        "mlir.selection" | "mlir.loop" if def.attrs.len() == 1 => {
            guess::custom(def, parse_structured, print_structured)
        }
        "BranchConditional" => guess::format(
            def,
            "$condition `` custom<BranchWeights>($branch_weights) `,` $trueTarget (`(` $trueTargetOperands^ `:` type($trueTargetOperands) `)`)? `,` \
             $falseTarget (`(` $falseTargetOperands^ `:` type($falseTargetOperands) `)`)? attr-dict",
        ),
        "EntryPoint" => {
            guess::format(def, "custom<Quoted>($execution_model) $fn `` custom<MoreAttributes>($interface) attr-dict")
        }
        "ExecutionMode" => {
            guess::format(def, "$fn custom<Quoted>($execution_mode) `` custom<MoreAttributes>($values) attr-dict")
        }
        "SpecConstant" => guess::custom(def, parse_specialized, print_specialized),
        "GL.Fma" | "GL.FClamp" | "GL.SClamp" | "GL.UClamp" | "CL.fma" => {
            guess::format(def, "operands attr-dict `:` custom<OneType>(type($x), type($y), type($z), type($result))")
        }
        _ => spirv_memory::parsers(def),
    }
    if def.get::<Syntax>().is_some()
        && let Some(spelled) = spelled_without_dictionary(def.name)
    {
        guess::holds_only(def, spelled);
    }
    if matches!(def.name, "spirv.module" | "spirv.mlir.selection" | "spirv.mlir.loop") && def.get::<Syntax>().is_some()
    {
        guess::print_only_if(def, |op| op.body().args().is_empty());
    }
    if def.name == "spirv.SpecConstant" {
        guess::implies_type(def, "spec_id", Type::I64);
    }
}

/// For an op whose parser reads no dictionary, the attributes that it does read.
fn spelled_without_dictionary(op: &str) -> Option<&'static [Name]> {
    Some(match op.trim_start_matches("spirv.") {
        "Constant" => &["value"],
        "SpecConstant" => &["sym_name", "spec_id", "default_value"],
        "mlir.selection" => &["selection_control"],
        "mlir.loop" => &["loop_control"],
        "BranchConditional" => &["branch_weights"],
        "EntryPoint" => &["execution_model", "fn", "interface"],
        "ExecutionMode" => &["fn", "execution_mode", "values"],
        // A load's parser has one before the type, but its printer writes it after.
        "Load" | "Store" => &["memory_access", "alignment"],
        "CompositeExtract" | "CompositeInsert" => &["indices"],
        _ => return None,
    })
}

fn extras(def: &mut OpDef) {
    match def.name {
        "spirv.Constant" => _ = def.with(ResultNames::new(name_constant)),
        "spirv.mlir.addressof" => {
            def.with(ResultNames::new(|op, name| {
                let variable = op.attr("variable").and_then(|symbol| symbol.as_symbol_path()?.first()?.as_str());
                name(op.only_result(), &format!("{}_addr", variable.unwrap_or_default()))
            }));
        }
        _ => {}
    }
}

fn name_constant<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    let ty = op.result_type();
    let value = op.attr("value").and_then(Attr::as_int);
    let text = match (value, ty.shape()) {
        (Some(value), _) if ty == Type::I1 => (!value.is_zero()).to_string(),
        (Some(value), _) if ty.signedness() == Some(mlir_core::Signedness::Unsigned) => {
            format!("cst{}_{ty}", value.unsigned())
        }
        (Some(value), _) => format!("cst{}_{ty}", value.signed()),
        (_, Some([size, ..])) if ty.is_vector() => format!("cst_vec_{size}x{}", ty.element()),
        _ if ty.is_float() => format!("cst_{ty}"),
        _ => "cst".into(),
    };
    name(op.only_result(), &text);
}

const MODELS: [Name; 2] = ["addressing_model", "memory_model"];

/// `@name Logical GLSL450 requires #spirv.vce<…> attributes {…} { … }`
fn parse_module(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    if parser.at_kind(Kind::Symbol) {
        op.set("sym_name", parser.symbol_name()?);
    }
    MODELS.into_iter().try_for_each(|name| keywords::parse_attr(parser, op, name))?;
    if parser.eat("requires") {
        op.set("vce_triple", parser.attr()?);
    }
    parser.attr_dict_with_keyword(op)?;
    let body = parser.region(&[])?;
    if parser.ir().region(body).is_empty() {
        parser.ir().append_block(body);
    }
    op.regions.push(body);
    Ok(())
}

fn print_module(printer: &mut Printer, op: Op) {
    if let Some(name) = op.symbol_name() {
        printer.text(" ").symbol(name);
    }
    for model in MODELS {
        printer.text(" ").text(&keywords::of_attr(op, model));
    }
    if let Some(triple) = op.attr("vce_triple") {
        printer.text(" requires ").attr(triple);
    }
    printer.attr_dict_with_keyword(op, &["sym_name", "vce_triple", MODELS[0], MODELS[1]]);
    printer.text(" ").styled_region(op.body(), RegionStyle::BODY);
}

/// A function, with `"None"` or other controls after its signature.
fn parse_function(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let name = parser.symbol_name()?;
    let signature = Signature::parse(parser, false)?;
    signature.set_attrs(op.set("sym_name", name).set("function_type", signature.function_type().into()));
    keywords::parse_attr(parser, op, "function_control")?;
    parser.attr_dict_with_keyword(op)?;
    function::parse_body(parser, op, &signature.args)
}

fn print_function(printer: &mut Printer, op: Op) {
    let (inputs, results) = op.signature().unwrap_or_default();
    printer.text(" ").list(op.symbol_name(), Printer::symbol);
    function::print_signature(printer, op, (&inputs, &results), false);
    printer.text(" ").string(keywords::of_attr(op, "function_control").as_bytes());
    printer.attr_dict_with_keyword(op, &["sym_name", "function_type", "arg_attrs", "res_attrs", "function_control"]);
    function::print_body(printer, op.body());
}

/// A value, and then the result's type unless that is the value's.
fn parse_constant(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let value = parser.attr()?;
    op.results.extend(if parser.at(":") { Some(parser.colon_type()?) } else { value.ty() });
    op.set("value", value);
    Ok(())
}

fn print_constant(printer: &mut Printer, op: Op) {
    let Some(value) = op.attr("value") else { return };
    printer.text(" ").attr(value);
    if value.ty() != Some(op.result_type()) {
        printer.text(" : ").ty(op.result_type());
    }
}

/// `@name spec_id(1) = value`
fn parse_specialized(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("sym_name", parser.symbol_name()?);
    if parser.eat("spec_id") {
        op.set("spec_id", parser.enclosed("(", ")", Parser::attr)?);
    }
    parser.expect("=")?;
    op.set("default_value", parser.attr()?);
    Ok(())
}

fn print_specialized(printer: &mut Printer, op: Op) {
    printer.text(" ").list(op.symbol_name(), Printer::symbol);
    if let Some(id) = op.attr("spec_id") {
        printer.text(" spec_id(").attr_without_type(id).text(")");
    }
    printer.text(" = ").list(op.attr("default_value"), Printer::attr);
}

/// `control(Flatten) -> types { … }`
fn parse_structured(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let control = &parser.def().attrs[0];
    if parser.eat("control") {
        parser.enclosed("(", ")", |parser| keywords::parse_attr(parser, op, control.name))?;
    } else {
        op.attrs.extend(keywords::from_value(&control.constraint.form, 0).map(|none| (control.name, none)));
    }
    if parser.eat("->") {
        op.results = if parser.at("(") { parser.result_types()? } else { parser.types()? };
    }
    op.regions.push(parser.region(&[])?);
    Ok(())
}

fn print_structured(printer: &mut Printer, op: Op) {
    let control = keywords::of_attr(op, op.def().attrs[0].name);
    if control != "None" {
        printer.text(" control(").text(&control).text(")");
    }
    if !op.results().is_empty() {
        printer.text(" -> ").types(op.results().types());
    }
    printer.text(" ").styled_region(op.body(), RegionStyle::BODY);
}
