//! `transform` and its extensions.

use mlir_core::def::OpDef;
use mlir_core::{Attr, DYNAMIC, Name, NewOp, Op};
use mlir_dialects::common::{function, index_list};
use mlir_syntax::format::ArgKind::{Code, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Operands, Parsed, Parser, Printer};

use crate::hooks::common::{ATTR, items, parts};
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, extras };

pub(super) const SEMI_FUNCTION_TYPE: Directive = Directive::new(
    "SemiFunctionType",
    &[&[Types, Types], &[Types, Types, Code]],
    parse_semi_function,
    print_semi_function,
);

/// `(input) -> result`, where all the results have that type.
const fn one_result_type(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[Types; 3], &[Types; 4]],
        |p, args| {
            let (span, (inputs, results)) = (p.span(), p.function_type()?);
            if inputs.len() != 1 || results.len() != 1 {
                return p.error(span, "expects a trailing functional type with one argument and one result");
            }
            args.iter_mut().for_each(|arg| arg.types = results.clone());
            args[0].types = inputs;
            Ok(())
        },
        |p, _, args| _ = p.function_type(args[0].types.iter().copied(), args[1].types.iter().copied()),
    )
}

const DIRECTIVES: &[Directive] = &[
    one_result_type("MultitileSizesTypes"),
    one_result_type("ContinuousTileSizeTypes"),
    Directive::new(
        "PackedOrDynamicIndexList",
        &[&[Values, Values, ATTR]],
        |p, args| {
            if p.eat("*") {
                args[2].attr = Some(Attr::i64_array([]));
                return p.enclosed("(", ")", Parser::operand).map(|packed| args[0].values.push(packed));
            }
            index_list::parse(p, "[", "]")
                .map(|(statics, values)| (args[2].attr, args[1].values) = (Some(statics), values))
        },
        |p, op, args| match args[0].values[..] {
            [packed] => _ = p.text("*(").value(packed).text(")"),
            _ => index_list::DYNAMIC_INDEX_LIST.print(p, op, &args[1..]),
        },
    )
    .only_if(holds_packed_or_listed),
    Directive::new("TransformMatchDims", &[&[ATTR; 3]], parse_dims, print_dims).only_if(holds_dims),
    Directive::new("ForeachMatchSymbols", &[&[ATTR; 2]], parse_matchers, print_matchers),
    Directive::new("SequenceOpOperands", &[&[Values, Types, Values, Types]], parse_roots, print_roots),
    Directive::new("ApplyRegisteredPassOptions", &[&[ATTR, Values]], parse_options, print_options),
    Directive::new(
        "AlternativesOpSelectedRegion",
        &[&[ATTR, Values]],
        |p, args| match p.at_kind(Kind::Value) {
            true => p.operand().map(|param| args[1].values.push(param)),
            false => p.integer().map(|index| args[0].attr = Some(Attr::index(index))),
        },
        |p, _, args| _ = p.list(&args[0].attr, Printer::attr_without_type).values(args[1].values.iter().copied()),
    )
    .only_if(|args| args[0].attr.is_none() || args[1].values.is_empty()),
];

fn parsers(def: &mut OpDef) {
    match def.name {
        "transform.named_sequence" => {
            guess::custom(def, function::parse, function::print);
            guess::insist(def);
        }
        "transform.structured.split" if def.attr_def(CHUNK).is_some() => guess::custom(def, parse_split, print_split),
        _ => {}
    }
}

fn extras(def: &mut OpDef) {
    if def.name == "transform.foreach_match" {
        def.with(mlir_syntax::ResultNames::new(|op, name| {
            op.results()
                .enumerate()
                .for_each(|(index, result)| name(result, if index == 0 { "updated_root" } else { "yielded" }))
        }));
    }
}

/// `(input) -> results`, or where there are no results the input alone.
fn parse_semi_function(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if args.len() == 2 && !p.at("(") {
        return p.ty().map(|input| args[0].types.push(input));
    }
    args[0].types.push(p.enclosed("(", ")", Parser::ty)?);
    p.expect("->")?;
    p.result_types().map(|results| args[1].types = results)
}

fn print_semi_function(p: &mut Printer, _: Op, args: Shown) {
    let (input, results) = (args[0].types.iter().copied(), args[1].types.iter().copied());
    if results.len() == 0 {
        p.types(input)
    } else {
        p.function_type(input, results)
    };
}

/// `0, 1`, `except(0, 1)` or `all`.
fn parse_dims(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    args[2].attr = p.eat("all").then(Attr::unit);
    args[1].attr = (args[2].attr.is_none() && p.eat("except")).then(Attr::unit);
    let dims: Vec<_> = match (&args[1].attr, &args[2].attr) {
        (_, Some(_)) => Vec::new(),
        (Some(_), _) => p.delimited("(", ")", Parser::integer)?,
        _ => p.list(Parser::integer)?,
    };
    args[0].attr = Some(Attr::i64_array(dims));
    Ok(())
}

fn integers<'a>(arg: &'a Arg) -> &'a [i64] {
    arg.attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default()
}

/// `all` stands alone, and any other list has an item.
fn holds_dims(args: Shown) -> bool {
    let [dims, is_inverted, is_all] = parts(args);
    if is_all.attr.is_some() {
        integers(dims).is_empty() && is_inverted.attr.is_none()
    } else {
        !integers(dims).is_empty()
    }
}

fn holds_packed_or_listed(args: Shown) -> bool {
    let [packed, dynamic, statics] = parts(args);
    packed.values.is_empty() || dynamic.values.is_empty() && integers(statics).is_empty()
}

fn print_dims(p: &mut Printer, _: Op, args: Shown) {
    let dims = args[0].attr.as_ref().and_then(Attr::to_i64s).unwrap_or_default();
    match (&args[1].attr, &args[2].attr) {
        (_, Some(_)) => p.text("all"),
        (Some(_), _) => p.text("except(").list(dims, Printer::number).text(")"),
        _ => p.list(dims, Printer::number),
    };
}

/// `@matcher -> @action, …`
fn parse_matchers(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (matchers, actions): (Vec<_>, Vec<_>) =
        p.list(|p| Ok((p.symbol_ref()?, p.expect("->").and_then(|()| p.symbol_ref())?)))?;
    (args[0].attr, args[1].attr) = (Some(Attr::array(matchers)), Some(Attr::array(actions)));
    Ok(())
}

fn print_matchers(p: &mut Printer, _: Op, args: Shown) {
    let pairs = items(&args[0]).iter().zip(items(&args[1]));
    p.list(pairs, |p, (matcher, action)| p.newline().text("    ").attr(matcher).text(" -> ").attr(action));
}

/// `%root, %more : (types)`, or nothing.
fn parse_roots(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if p.at_kind(Kind::Value) {
        let values = p.operands()?;
        p.expect(":")?;
        let types = if p.at("(") { p.enclosed("(", ")", Parser::types)? } else { p.types()? };
        (args[0].values, args[2].values) = (values[..1].into(), values[1..].into());
        (args[1].types, args[3].types) = (types[..1].into(), types[1..].into());
    }
    Ok(())
}

fn print_roots(p: &mut Printer, _: Op, args: Shown) {
    let (open, close) = if args[2].values.is_empty() { (" : ", "") } else { (" : (", ")") };
    if !args[0].values.is_empty() {
        p.values(args[0].values.iter().chain(&args[2].values).copied()).text(open);
        p.types(args[1].types.iter().chain(&args[3].types).copied()).text(close);
    }
}

/// Stands for an operand among the options.
const PARAMETER: Name = "transform.param_operand";

/// `{"name" = value, "other" = [%param, 1]}`
fn parse_options(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let entries = p.dictionary_of(|p, _| parse_option(p, &mut args[1].values))?;
    args[0].attr = Some(Attr::dictionary(entries));
    Ok(())
}

fn parse_option(p: &mut Parser, params: &mut Operands) -> Parsed<Attr> {
    if p.at("[") {
        return p.nested(|p| p.delimited("[", "]", |p| parse_option(p, params))).map(|all: Vec<_>| Attr::array(all));
    } else if !p.at_kind(Kind::Value) {
        return p.attr();
    }
    params.push(p.operand()?);
    Ok(p.attr_def(PARAMETER)?.attr([Attr::i64(params.len() as i64 - 1)]))
}

fn print_options(p: &mut Printer, _: Op, args: Shown) {
    let entries = args[0].attr.as_ref().and_then(Attr::as_dictionary).unwrap_or_default();
    p.text("{")
        .list(entries, |p, (name, value)| print_option(p.string(name.as_bytes()).text(" = "), value, &args[1].values))
        .text("}");
}

fn print_option<'a, 'p>(p: &'a mut Printer<'p>, value: &Attr, params: &Operands) -> &'a mut Printer<'p> {
    let param = || params.get(usize::try_from(value.as_instance(PARAMETER)?.param("index")?.as_i64()?).ok()?);
    match (param(), value.as_array()) {
        (Some(&param), _) => p.value(param),
        (_, Some(all)) => p.text("[").list(all, |p, item| print_option(p, item, params)).text("]"),
        _ => p.attr(value),
    }
}

const CHUNK: Name = "static_chunk_sizes";

/// `%target after 4 {…} : type`, or with `%size` and then its type.
fn parse_split(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut operands = vec![p.operand()?];
    p.expect("after")?;
    operands.extend(p.at_kind(Kind::Value).then(|| p.operand()).transpose()?);
    let size = if operands.len() == 1 { p.integer()? } else { DYNAMIC };
    p.attr_dict(op.set(CHUNK, Attr::i64(size)))?;
    let types = p.expect(":").and_then(|()| p.types())?;
    op.results.push(types[0]);
    p.resolve(op, &operands, &types)
}

fn print_split(p: &mut Printer, op: Op) {
    p.text(" ").value(op.operand(0)).text(" after ").values(op.operands().after(1));
    p.list(op.attr(CHUNK).filter(|_| op.operands().len() == 1), Printer::attr_without_type);
    p.text(" ").attr_dict(op, &[CHUNK]).text(" : ").types(op.operands().types());
}
