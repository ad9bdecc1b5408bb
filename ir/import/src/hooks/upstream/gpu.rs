//! `gpu`.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Name, NewOp, Op, Type};
use mlir_dialects::common::function::{self, Signature};
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Argument, Kind, Operands, Parsed, Parser, Printer, RegionStyle, ResultNames};

use crate::hooks::common::{ATTR, parts, parts_mut, print_typed_value, typed_value};
use crate::hooks::{Hooks, guess, keywords};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, extras };

pub(super) const ASYNC_DEPENDENCIES: Directive =
    Directive::new("AsyncDependencies", &[&[Types, Values]], parse_dependencies, |printer, _, args| {
        print_dependencies(printer, args)
    });

const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "AllReduceOperation",
        &[&[ATTR]],
        |parser, args| if parser.at_kind(Kind::Word) { keywords::parse_arg(parser, &mut args[0]) } else { Ok(()) },
        |printer, _, args| {
            _ = printer.text(if args[0].attr.is_some() { " " } else { "" }).text(&keywords::of_arg(&args[0]))
        },
    ),
    Directive::new("LaunchDimType", &[&[Types, Values, Types, Types, Types]], parse_size_type, print_size_type),
    Directive::new(
        "LaunchFuncOperands",
        &[&[Values, Types]],
        |parser, args| {
            if parser.eat("args") { parser.delimited("(", ")", |parser| typed_value(parser, args)) } else { Ok(()) }
        },
        |printer, _, args| {
            if !args[0].values.is_empty() {
                printer
                    .text("args(")
                    .list(0..args[0].values.len(), |printer, index| print_typed_value(printer, args, index))
                    .text(")");
            }
        },
    ),
    Directive::new(
        "WarpResults",
        &[&[Types]],
        |parser, args| parser.arrow_types().map(|types| args[0].types = types),
        |printer, _, args| {
            if !args[0].types.is_empty() {
                printer.text(" -> (").types(args[0].types.iter().copied()).text(")");
            }
        },
    ),
    Directive::new("OffloadingHandler", &[&[ATTR]], parse_handler, print_handler),
];

const DEFAULT_HANDLER: Name = "gpu.select_object";
const WORKGROUP_COUNT: Name = "workgroup_attributions";
const KERNEL: Name = "gpu.kernel";

fn parsers(def: &mut OpDef) {
    match def.name {
        "gpu.func" => {
            guess::custom(def, parse_function, print_function);
            guess::print_only_if(def, |op| op.attr(KERNEL).is_none_or(Attr::is_unit));
        }
        "gpu.launch" => {
            guess::custom(def, parse_launch, print_launch);
            guess::print_only_if(def, has_level_arguments);
        }
        "gpu.warp_execute_on_lane_0" => guess::format(
            def,
            "`(` $laneid `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)? `` \
             custom<WarpResults>(type($results)) $warpRegion attr-dict",
        ),
        _ => {}
    }
    guess::insist(def);
}

fn extras(def: &mut OpDef) {
    if def.attr_def("dimension").is_some() && def.operands.is_empty() && def.results.len() == 1 {
        def.with(ResultNames::new(|op, name| {
            let mnemonic = op.name().trim_start_matches("gpu.");
            name(op.only_result(), &format!("{mnemonic}_{}", keywords::of_attr(op, "dimension")));
        }));
    }
}

/// `: type`, which all the sizes of a launch have. `index` goes without saying.
fn parse_size_type(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [grid, clusters, cluster_x, cluster_y, cluster_z] = parts_mut(args);
    let ty = if parser.at(":") { parser.colon_type()? } else { Type::INDEX };
    grid.types.push(ty);
    if !clusters.values.is_empty() {
        for size in [cluster_x, cluster_y, cluster_z] {
            size.types.push(ty);
        }
    }
    Ok(())
}

fn print_size_type(printer: &mut Printer, _: Op, args: Shown) {
    if let Some(&ty) = args[0].types.first()
        && !ty.is_index()
    {
        printer.text(": ").ty(ty);
    }
}

/// `<#handler>`, or nothing for the default one.
fn parse_handler(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let handler = if parser.at("<") {
        parser.enclosed("<", ">", Parser::attr)?
    } else {
        parser.attr_def(DEFAULT_HANDLER)?.attr([])
    };
    args[0].attr = Some(handler);
    Ok(())
}

fn print_handler(printer: &mut Printer, _: Op, args: Shown) {
    let Some(handler) = &args[0].attr else { return };
    let is_default = handler.as_instance(DEFAULT_HANDLER).is_some_and(|own| own.params.iter().all(Option::is_none));
    if !is_default {
        printer.text("<").attr(handler).text(">");
    }
}

/// `async [%a, %b]`, where each half is optional.
fn parse_dependencies(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [token, dependencies] = parts_mut(args);
    let span = parser.span();
    if parser.eat("async") {
        if parser.named_results() == 0 {
            return parser.error(span, "needs to be named when marked 'async'");
        }
        token.types.push(token_type(parser)?);
    }
    if parser.at("[") {
        dependencies.values = parser.operands_in("[", "]")?;
    }
    Ok(())
}

/// The token is the last result.
fn token_type(parser: &mut Parser) -> Parsed<Type> {
    parser.def().results.last().and_then(|token| token.constraint.buildable).map_or_else(|| parser.give_up(), Ok)
}

fn print_dependencies(printer: &mut Printer, args: Shown) {
    let [token, dependencies] = parts(args);
    let is_async = !token.types.is_empty();
    if is_async {
        printer.text("async");
    }
    if !dependencies.values.is_empty() {
        printer.text(if is_async { " [" } else { "[" }).values(dependencies.values.iter().copied()).text("]");
    }
}

/// The keyword of each kind of buffer, and the attribute that holds the dictionaries of a function's.
const BUFFERS: [(&str, Name); 2] = [("workgroup", "workgroup_attrib_attrs"), ("private", "private_attrib_attrs")];

/// `workgroup(%a : type) private(%b : type)`, which are further arguments of the body.
fn parse_buffers(parser: &mut Parser, op: &mut NewOp, args: &mut Vec<Argument>) -> Parsed {
    for (keyword, attrs) in BUFFERS {
        let buffers: Vec<_> = if parser.eat(keyword) {
            parser.delimited("(", ")", |parser| parser.typed_argument(true))?
        } else {
            Vec::new()
        };
        function::set_dictionaries(op, attrs, buffers.iter().map(|buffer| buffer.attrs.clone()).collect());
        if keyword == "workgroup" {
            op.set(WORKGROUP_COUNT, Attr::i64(buffers.len() as i64));
        }
        args.extend(buffers);
    }
    Ok(())
}

/// `first` is where they begin among the body's arguments.
fn print_buffers(printer: &mut Printer, op: Op, first: usize) {
    let all: Vec<_> = op.body().args().skip(first).collect();
    let count = op.attr(WORKGROUP_COUNT).and_then(Attr::as_i64).map_or(0, |count| all.len().min(count as usize));
    let (shared, private) = all.split_at(count);
    for ((keyword, attrs), buffers) in BUFFERS.into_iter().zip([shared, private]) {
        if buffers.is_empty() {
            continue;
        }
        printer.text(" ").text(keyword).text("(").list(buffers.iter().enumerate(), |printer, (index, &buffer)| {
            printer.value(buffer).text(" : ").ty(buffer.ty()).dictionary(" ", function::attrs_at(op, attrs, index))
        });
        printer.text(")");
    }
}

fn parse_function(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let name = parser.symbol_name()?;
    let mut signature = Signature::parse(parser, false)?;
    if signature.args.len() != signature.inputs.len() {
        return parser.error(parser.name_span(), "gpu.func requires named arguments");
    }
    signature.set_attrs(op.set("sym_name", name).set("function_type", signature.function_type().into()));
    parse_buffers(parser, op, &mut signature.args)?;
    if parser.eat("kernel") {
        op.set(KERNEL, Attr::unit());
    }
    parser.attr_dict_with_keyword(op)?;
    op.regions.push(parser.region(&signature.args)?);
    Ok(())
}

fn print_function(printer: &mut Printer, op: Op) {
    let (inputs, results) = op.signature().unwrap_or_default();
    printer.text(" ").list(op.symbol_name(), Printer::symbol);
    function::print_signature(printer, op, (&inputs, &results), false);
    print_buffers(printer, op, inputs.len());
    if op.attr(KERNEL).is_some() {
        printer.text(" kernel");
    }
    let spelled =
        ["sym_name", "function_type", "arg_attrs", "res_attrs", WORKGROUP_COUNT, KERNEL, BUFFERS[0].1, BUFFERS[1].1];
    printer.attr_dict_with_keyword(op, &spelled).text(" ").styled_region(op.body(), RegionStyle::BODY);
}

/// A launch's clusters, blocks or threads. Each list has three items, or none if there are no clusters.
#[derive(Default)]
struct Level {
    ids: Vec<Argument>,
    /// As the body sees them.
    sizes: Vec<Argument>,
    operands: Operands,
}

/// Where a level's ids and sizes begin among the body's arguments, and its sizes among the operands after the tokens.
struct LevelPlaces {
    keyword: &'static str,
    ids: usize,
    sizes: usize,
    operands: usize,
}

const CLUSTERS: LevelPlaces = LevelPlaces { keyword: "clusters", ids: 12, sizes: 15, operands: 6 };
const BLOCKS: LevelPlaces = LevelPlaces { keyword: "blocks", ids: 0, sizes: 6, operands: 0 };
const THREADS: LevelPlaces = LevelPlaces { keyword: "threads", ids: 3, sizes: 9, operands: 3 };

/// `keyword(%x, %y, %z) in (%size_x = %a, …)`
fn parse_level(parser: &mut Parser, keyword: &str) -> Parsed<Level> {
    parser.expect(keyword)?;
    let ids: Vec<_> = parser.delimited("(", ")", |parser| parser.argument(Type::INDEX))?;
    parser.expect("in")?;
    let (mut sizes, operands) = parser.assignments()?;
    for size in &mut sizes {
        size.ty = Type::INDEX;
    }
    if ids.len() == 3 && sizes.len() == 3 { Ok(Level { ids, sizes, operands }) } else { parser.give_up() }
}

fn print_level(printer: &mut Printer, op: Op, level: LevelPlaces) {
    let args = op.body().args();
    let operands = op.operands().after(op.group("asyncDependencies").len());
    printer.text(" ").text(level.keyword).text("(").values(args.clone().skip(level.ids).take(3)).text(") in (");
    let sizes = args.skip(level.sizes).zip(operands.skip(level.operands)).take(3);
    printer.list(sizes, |printer, (size, operand)| printer.value(size).text(" = ").value(operand)).text(")");
}

const LAUNCHED: [Name; 2] = ["module", "function"];

fn parse_launch(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut asynchronous = [Arg::default(), Arg::default()];
    parse_dependencies(parser, &mut asynchronous)?;
    let [token, dependencies] = asynchronous;
    let token_type = token_type(parser)?;
    let clusters = if parser.at(CLUSTERS.keyword) { parse_level(parser, CLUSTERS.keyword)? } else { Level::default() };
    let blocks = parse_level(parser, BLOCKS.keyword)?;
    let threads = parse_level(parser, THREADS.keyword)?;
    let memory = if parser.eat("dynamic_shared_memory_size") { Some(parser.operand()?) } else { None };

    parser.resolve_all(op, &dependencies.values, token_type);
    for level in [&blocks, &threads, &clusters] {
        parser.resolve_all(op, &level.operands, Type::INDEX);
    }
    parser.resolve_all(op, memory.as_slice(), Type::I32);
    // Each size is a group of its own.
    let sizes = [1; 6].into_iter().chain([clusters.operands.len() / 3; 3]);
    op.set_segments([dependencies.values.len()].into_iter().chain(sizes).chain([memory.as_slice().len()]));
    op.results = token.types;

    for name in LAUNCHED {
        if parser.eat(name) {
            op.set(name, parser.enclosed("(", ")", Parser::symbol_ref)?);
        }
    }
    let levels = [blocks.ids, threads.ids, blocks.sizes, threads.sizes, clusters.ids, clusters.sizes];
    let mut args = levels.into_iter().flatten().collect();
    parse_buffers(parser, op, &mut args)?;
    op.regions.push(parser.region(&args)?);
    parser.attr_dict(op)
}

/// How many of the body's arguments are ids and sizes.
fn level_arguments(op: Op) -> usize {
    if op.group("clusterSizeX").is_empty() { 12 } else { 18 }
}

/// The text gives them no type, so they are read back as indices.
fn has_level_arguments(op: Op) -> bool {
    let indices = op.body().args().types().take_while(|ty| ty.is_index());
    indices.count() >= level_arguments(op)
}

fn print_launch(printer: &mut Printer, op: Op) {
    if !op.results().is_empty() {
        printer.text(" async");
    }
    let dependencies = op.group("asyncDependencies");
    if !dependencies.is_empty() {
        printer.text(" [").values(dependencies).text("]");
    }
    if !op.group("clusterSizeX").is_empty() {
        print_level(printer, op, CLUSTERS);
    }
    print_level(printer, op, BLOCKS);
    print_level(printer, op, THREADS);
    if let Some(size) = op.group("dynamicSharedMemorySize").next() {
        printer.text(" dynamic_shared_memory_size ").value(size);
    }
    for name in LAUNCHED {
        if let Some(symbol) = op.attr(name) {
            printer.text(" ").text(name).text("(").attr(symbol).text(")");
        }
    }
    print_buffers(printer, op, level_arguments(op));
    printer.text(" ").styled_region(op.body(), RegionStyle::BODY);
    printer.attr_dict(op, &[mlir_core::def::OPERAND_SEGMENTS, WORKGROUP_COUNT, LAUNCHED[0], LAUNCHED[1]]);
}
