//! `transform` and its extensions.

use mlir_core::def::OpDef;
use mlir_core::{Attr, DYNAMIC, Name, NewOp, Op};
use mlir_dialects::common::{function, index_list};
use mlir_syntax::format::ArgKind::{Code, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Kind, Operands, Parsed, Parser, Printer};

use crate::hooks::common::{ATTR, items, parts, parts_mut};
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
        |parser, args| {
            let span = parser.span();
            let (inputs, results) = parser.function_type()?;
            if inputs.len() != 1 || results.len() != 1 {
                return parser.error(span, "expects a trailing functional type with one argument and one result");
            }
            for result in &mut args[1..] {
                result.types = results.clone();
            }
            args[0].types = inputs;
            Ok(())
        },
        |printer, _, args| _ = printer.function_type(args[0].types.iter().copied(), args[1].types.iter().copied()),
    )
}

const DIRECTIVES: &[Directive] = &[
    one_result_type("MultitileSizesTypes"),
    one_result_type("ContinuousTileSizeTypes"),
    Directive::new(
        "PackedOrDynamicIndexList",
        &[&[Values, Values, ATTR]],
        parse_packed_or_listed,
        print_packed_or_listed,
    )
    .only_if(holds_packed_or_listed),
    Directive::new("TransformMatchDims", &[&[ATTR; 3]], parse_dims, print_dims).only_if(holds_dims),
    Directive::new("ForeachMatchSymbols", &[&[ATTR; 2]], parse_matchers, print_matchers),
    Directive::new("SequenceOpOperands", &[&[Values, Types, Values, Types]], parse_roots, print_roots),
    Directive::new("ApplyRegisteredPassOptions", &[&[ATTR, Values]], parse_options, print_options),
    Directive::new("AlternativesOpSelectedRegion", &[&[ATTR, Values]], parse_selection, print_selection)
        .only_if(|_, args| args[0].attr.is_none() || args[1].values.is_empty()),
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
            for (index, result) in op.results().enumerate() {
                name(result, if index == 0 { "updated_root" } else { "yielded" });
            }
        }));
    }
}

/// `(input) -> results`, or where there are no results the input alone.
fn parse_semi_function(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    if args.len() == 2 && !parser.at("(") {
        return parser.ty().map(|input| args[0].types.push(input));
    }
    args[0].types.push(parser.enclosed("(", ")", Parser::ty)?);
    parser.expect("->")?;
    parser.result_types().map(|results| args[1].types = results)
}

fn print_semi_function(printer: &mut Printer, _: Op, args: Shown) {
    let input = args[0].types.iter().copied();
    let results = args[1].types.iter().copied();
    if results.len() == 0 {
        printer.types(input)
    } else {
        printer.function_type(input, results)
    };
}

/// `0, 1`, `except(0, 1)` or `all`.
fn parse_dims(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [dims, is_inverted, is_all] = parts_mut(args);
    let listed: Vec<_> = if parser.eat("all") {
        is_all.attr = Some(Attr::unit());
        Vec::new()
    } else if parser.eat("except") {
        is_inverted.attr = Some(Attr::unit());
        parser.delimited("(", ")", Parser::integer)?
    } else {
        parser.list(Parser::integer)?
    };
    dims.attr = Some(Attr::i64_array(listed));
    Ok(())
}

fn integers<'a>(arg: &'a Arg) -> &'a [i64] {
    arg.attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default()
}

/// `all` stands alone, and any other list has an item.
fn holds_dims(_: Op, args: Shown) -> bool {
    let [dims, is_inverted, is_all] = parts(args);
    if is_all.attr.is_some() {
        integers(dims).is_empty() && is_inverted.attr.is_none()
    } else {
        !integers(dims).is_empty()
    }
}

fn holds_packed_or_listed(_: Op, args: Shown) -> bool {
    let [packed, dynamic, statics] = parts(args);
    packed.values.is_empty() || dynamic.values.is_empty() && integers(statics).is_empty()
}

fn print_dims(printer: &mut Printer, _: Op, args: Shown) {
    let [dims, is_inverted, is_all] = parts(args);
    let dims = integers(dims).iter().copied();
    if is_all.attr.is_some() {
        printer.text("all");
    } else if is_inverted.attr.is_some() {
        printer.text("except(").list(dims, Printer::number).text(")");
    } else {
        printer.list(dims, Printer::number);
    }
}

/// `*(%packed)` or `[1, %size]`
fn parse_packed_or_listed(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [packed, dynamic, statics] = parts_mut(args);
    if parser.eat("*") {
        packed.values.push(parser.enclosed("(", ")", Parser::operand)?);
        statics.attr = Some(Attr::i64_array([]));
    } else {
        let (list, values) = index_list::parse(parser, "[", "]")?;
        dynamic.values = values;
        statics.attr = Some(list);
    }
    Ok(())
}

fn print_packed_or_listed(printer: &mut Printer, op: Op, args: Shown) {
    if let [packed] = args[0].values[..] {
        printer.text("*(").value(packed).text(")");
    } else {
        index_list::DYNAMIC_INDEX_LIST.print(printer, op, &args[1..]);
    }
}

/// `1` or `%param`
fn parse_selection(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [index, param] = parts_mut(args);
    if parser.at_kind(Kind::Value) {
        param.values.push(parser.operand()?);
    } else {
        index.attr = Some(Attr::index(parser.integer()?));
    }
    Ok(())
}

fn print_selection(printer: &mut Printer, _: Op, args: Shown) {
    let [index, param] = parts(args);
    printer.list(&index.attr, Printer::attr_without_type).values(param.values.iter().copied());
}

/// `@matcher -> @action, …`
fn parse_matchers(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (read_matchers, read_actions): (Vec<_>, Vec<_>) = parser.list(|parser| {
        let matcher = parser.symbol_ref()?;
        parser.expect("->")?;
        Ok((matcher, parser.symbol_ref()?))
    })?;
    let [matchers, actions] = parts_mut(args);
    matchers.attr = Some(Attr::array(read_matchers));
    actions.attr = Some(Attr::array(read_actions));
    Ok(())
}

fn print_matchers(printer: &mut Printer, _: Op, args: Shown) {
    let pairs = items(&args[0]).iter().zip(items(&args[1]));
    printer.list(pairs, |printer, (matcher, action)| {
        printer.newline().text("    ").attr(matcher).text(" -> ").attr(action)
    });
}

/// `%root, %more : (types)`, or nothing.
fn parse_roots(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    if !parser.at_kind(Kind::Value) {
        return Ok(());
    }
    let values = parser.operands()?;
    parser.expect(":")?;
    let types = if parser.at("(") { parser.enclosed("(", ")", Parser::types)? } else { parser.types()? };
    let [root, root_type, more, more_types] = parts_mut(args);
    root.values = values[..1].into();
    root_type.types = types[..1].into();
    more.values = values[1..].into();
    more_types.types = types[1..].into();
    Ok(())
}

fn print_roots(printer: &mut Printer, _: Op, args: Shown) {
    let [root, root_type, more, more_types] = parts(args);
    if root.values.is_empty() {
        return;
    }
    printer.values(root.values.iter().chain(&more.values).copied()).text(" : ");
    let types = root_type.types.iter().chain(&more_types.types).copied();
    if more.values.is_empty() {
        printer.types(types);
    } else {
        printer.text("(").types(types).text(")");
    }
}

/// Stands for an operand among the options.
const PARAMETER: Name = "transform.param_operand";

/// `{"name" = value, "other" = [%param, 1]}`
fn parse_options(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let entries = parser.dictionary_of(|parser, _| parse_option(parser, &mut args[1].values))?;
    args[0].attr = Some(Attr::dictionary(entries));
    Ok(())
}

fn parse_option(parser: &mut Parser, params: &mut Operands) -> Parsed<Attr> {
    if parser.at("[") {
        return parser
            .nested(|parser| parser.delimited("[", "]", |parser| parse_option(parser, params)))
            .map(|all: Vec<_>| Attr::array(all));
    } else if !parser.at_kind(Kind::Value) {
        return parser.attr();
    }
    params.push(parser.operand()?);
    Ok(parser.attr_def(PARAMETER)?.attr([Attr::i64(params.len() as i64 - 1)]))
}

fn print_options(printer: &mut Printer, _: Op, args: Shown) {
    let [options, params] = parts(args);
    let entries = options.attr.as_ref().and_then(Attr::as_dictionary).unwrap_or_default();
    printer.text("{").list(entries, |printer, (name, value)| {
        printer.string(name.as_bytes()).text(" = ");
        print_option(printer, value, &params.values)
    });
    printer.text("}");
}

fn print_option<'a, 'p>(printer: &'a mut Printer<'p>, value: &Attr, params: &Operands) -> &'a mut Printer<'p> {
    let param = || params.get(usize::try_from(value.as_instance(PARAMETER)?.param("index")?.as_i64()?).ok()?);
    match (param(), value.as_array()) {
        (Some(&param), _) => printer.value(param),
        (_, Some(all)) => printer.text("[").list(all, |printer, item| print_option(printer, item, params)).text("]"),
        _ => printer.attr(value),
    }
}

const CHUNK: Name = "static_chunk_sizes";

/// `%target after 4 {…} : type`, or with `%size` and then its type.
fn parse_split(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut operands = vec![parser.operand()?];
    parser.expect("after")?;
    let size = if parser.at_kind(Kind::Value) {
        operands.push(parser.operand()?);
        DYNAMIC
    } else {
        parser.integer()?
    };
    parser.attr_dict(op.set(CHUNK, Attr::i64(size)))?;
    parser.expect(":")?;
    let types = parser.types()?;
    op.results.push(types[0]);
    parser.resolve(op, &operands, &types)
}

fn print_split(printer: &mut Printer, op: Op) {
    printer.text(" ").value(op.operand(0)).text(" after ").values(op.operands().after(1));
    if op.operands().len() == 1 {
        printer.list(op.attr(CHUNK), Printer::attr_without_type);
    }
    printer.text(" ").attr_dict(op, &[CHUNK]).text(" : ").types(op.operands().types());
}
