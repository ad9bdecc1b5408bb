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
        |p, args| keywords::parse_arg(p, &mut args[0]),
        |p, _, args| _ = p.string(keywords::of_arg(&args[0]).as_bytes()),
    ),
    Directive::new(
        "ImageOperands",
        &[&[ATTR]],
        |p, args| {
            if p.at("[") { p.enclosed("[", "]", |p| keywords::parse_arg(p, &mut args[0])) } else { Ok(()) }
        },
        |p, _, args| {
            _ = p.list(&args[0].attr, |p, _| p.text("[").string(keywords::of_arg(&args[0]).as_bytes()).text("]"))
        },
    ),
    Directive::new(
        "MoreAttributes",
        &[&[ATTR]],
        |p, args| {
            let item = |p: &mut Parser| if p.at_kind(Kind::Symbol) { p.symbol_ref() } else { p.typed_attr(Type::I32) };
            let all: Vec<_> = if p.eat(",") { p.list(item)? } else { Vec::new() };
            args[0].attr = Some(Attr::array(all));
            Ok(())
        },
        |p, _, args| items(&args[0]).iter().for_each(|item| _ = p.text(", ").attr_without_type(item)),
    ),
    Directive::new(
        "OneType",
        &[&[Types; 4]],
        |p, args| p.ty().map(|ty| args.iter_mut().for_each(|arg| arg.types.push(ty))),
        |p, _, args| _ = p.types(args[0].types.iter().copied()),
    ),
];

/// `[5, 1]`, or nothing.
fn parse_weights(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if p.at("[") {
        let weights: Vec<_> = p.delimited("[", "]", |p| p.typed_attr(Type::I32))?;
        args[0].attr = Some(Attr::array(weights));
    }
    Ok(())
}

fn print_weights(p: &mut Printer, _: Op, args: Shown) {
    if args[0].attr.is_some() {
        p.text(" [").list(items(&args[0]), Printer::attr_without_type).text("]");
    }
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
                name(op.result(0), &format!("{}_addr", variable.unwrap_or_default()))
            }));
        }
        _ => {}
    }
}

fn name_constant<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    let (ty, value) = (op.result(0).ty(), op.attr("value").and_then(Attr::as_int));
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
    name(op.result(0), &text);
}

const MODELS: [Name; 2] = ["addressing_model", "memory_model"];

/// `@name Logical GLSL450 requires #spirv.vce<…> attributes {…} { … }`
fn parse_module(p: &mut Parser, op: &mut NewOp) -> Parsed {
    if p.at_kind(Kind::Symbol) {
        op.set("sym_name", p.symbol_name()?);
    }
    MODELS.into_iter().try_for_each(|name| keywords::parse_attr(p, op, name))?;
    if p.eat("requires") {
        op.set("vce_triple", p.attr()?);
    }
    p.attr_dict_with_keyword(op)?;
    let body = p.region(&[])?;
    if p.ir().region(body).is_empty() {
        p.ir().append_block(body);
    }
    op.regions.push(body);
    Ok(())
}

fn print_module(p: &mut Printer, op: Op) {
    p.list(op.symbol_name(), |p, name| p.text(" ").symbol(name));
    MODELS.into_iter().for_each(|name| _ = p.text(" ").text(&keywords::of_attr(op, name)));
    p.list(op.attr("vce_triple"), |p, triple| p.text(" requires ").attr(triple));
    p.attr_dict_with_keyword(op, &["sym_name", "vce_triple", MODELS[0], MODELS[1]])
        .text(" ")
        .styled_region(op.region(0), RegionStyle::BODY);
}

/// A function, with `"None"` or other controls after its signature.
fn parse_function(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (name, signature) = (p.symbol_name()?, Signature::parse(p, false)?);
    signature.set_attrs(op.set("sym_name", name).set("function_type", signature.function_type().into()));
    keywords::parse_attr(p, op, "function_control")?;
    p.attr_dict_with_keyword(op)?;
    function::parse_body(p, op, &signature.args)
}

fn print_function(p: &mut Printer, op: Op) {
    let (inputs, results) = op.signature().unwrap_or_default();
    p.text(" ").list(op.symbol_name(), Printer::symbol);
    function::print_signature(p, op, (&inputs, &results), false);
    p.text(" ").string(keywords::of_attr(op, "function_control").as_bytes());
    p.attr_dict_with_keyword(op, &["sym_name", "function_type", "arg_attrs", "res_attrs", "function_control"]);
    function::print_body(p, op.region(0));
}

/// A value, and then the result's type unless that is the value's.
fn parse_constant(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let value = p.attr()?;
    op.results.extend(if p.at(":") { Some(p.colon_type()?) } else { value.ty() });
    op.set("value", value);
    Ok(())
}

fn print_constant(p: &mut Printer, op: Op) {
    let own = op.attr("value").and_then(Attr::ty);
    p.text(" ")
        .list(op.attr("value"), Printer::attr)
        .list(op.results().types().filter(|&ty| Some(ty) != own), |p, ty| p.text(" : ").ty(ty));
}

/// `@name spec_id(1) = value`
fn parse_specialized(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("sym_name", p.symbol_name()?);
    if p.eat("spec_id") {
        op.set("spec_id", p.enclosed("(", ")", Parser::attr)?);
    }
    p.expect("=").and_then(|()| p.attr()).map(|value| _ = op.set("default_value", value))
}

fn print_specialized(p: &mut Printer, op: Op) {
    p.text(" ")
        .list(op.symbol_name(), Printer::symbol)
        .list(op.attr("spec_id"), |p, id| p.text(" spec_id(").attr_without_type(id).text(")"));
    p.text(" = ").list(op.attr("default_value"), Printer::attr);
}

/// `control(Flatten) -> types { … }`
fn parse_structured(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let control = &p.def().attrs[0];
    if p.eat("control") {
        p.enclosed("(", ")", |p| keywords::parse_attr(p, op, control.name))?;
    } else {
        op.attrs.extend(keywords::from_value(&control.constraint.form, 0).map(|none| (control.name, none)));
    }
    if p.eat("->") {
        op.results = if p.at("(") { p.result_types()? } else { p.types()? };
    }
    p.region(&[]).map(|body| op.regions.push(body))
}

fn print_structured(p: &mut Printer, op: Op) {
    let control = keywords::of_attr(op, op.def().attrs[0].name);
    if control != "None" {
        p.text(" control(").text(&control).text(")");
    }
    p.text(if op.results().is_empty() { "" } else { " -> " }).types(op.results().types());
    p.text(" ").styled_region(op.region(0), RegionStyle::BODY);
}
