//! `gpu`.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Name, NewOp, Op, Type};
use mlir_dialects::common::function::{self, Signature};
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Argument, Kind, Operands, Parsed, Parser, Printer, RegionStyle, ResultNames};

use crate::hooks::common::{ATTR, print_typed_value, typed_value};
use crate::hooks::{Hooks, guess, keywords};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, extras };

pub(super) const ASYNC_DEPENDENCIES: Directive =
    Directive::new("AsyncDependencies", &[&[Types, Values]], parse_dependencies, |p, _, args| {
        print_dependencies(p, args)
    });

const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "AllReduceOperation",
        &[&[ATTR]],
        |p, args| if p.at_kind(Kind::Word) { keywords::parse_arg(p, &mut args[0]) } else { Ok(()) },
        |p, _, args| _ = p.text(if args[0].attr.is_some() { " " } else { "" }).text(&keywords::of_arg(&args[0])),
    ),
    Directive::new(
        "LaunchDimType",
        &[&[Types, Values, Types, Types, Types]],
        |p, args| {
            let ty = if p.at(":") { p.colon_type()? } else { Type::INDEX };
            let clusters = if args[1].values.is_empty() { 2..2 } else { 2..5 };
            clusters.chain([0]).for_each(|index| args[index].types.push(ty));
            Ok(())
        },
        |p, _, args| _ = p.list(args[0].types.iter().filter(|ty| !ty.is_index()), |p, &ty| p.text(": ").ty(ty)),
    ),
    Directive::new(
        "LaunchFuncOperands",
        &[&[Values, Types]],
        |p, args| if p.eat("args") { p.delimited("(", ")", |p| typed_value(p, args)) } else { Ok(()) },
        |p, _, args| {
            if !args[0].values.is_empty() {
                p.text("args(").list(0..args[0].values.len(), |p, index| print_typed_value(p, args, index)).text(")");
            }
        },
    ),
    Directive::new(
        "WarpResults",
        &[&[Types]],
        |p, args| p.arrow_types().map(|types| args[0].types = types),
        |p, _, args| {
            if !args[0].types.is_empty() {
                p.text(" -> (").types(args[0].types.iter().copied()).text(")");
            }
        },
    ),
    Directive::new(
        "OffloadingHandler",
        &[&[ATTR]],
        |p, args| {
            let handler =
                if p.at("<") { p.enclosed("<", ">", Parser::attr)? } else { p.attr_def(DEFAULT_HANDLER)?.attr([]) };
            args[0].attr = Some(handler);
            Ok(())
        },
        |p, _, args| {
            let is_default = |handler: &Attr| {
                handler.as_instance(DEFAULT_HANDLER).is_some_and(|own| own.params.iter().all(Option::is_none))
            };
            p.list(args[0].attr.iter().filter(|handler| !is_default(handler)), |p, handler| {
                p.text("<").attr(handler).text(">")
            });
        },
    ),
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
            guess::print_only_if(def, |op| op.region(0).args().len() >= level_arguments(op));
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
            name(
                op.result(0),
                &format!("{}_{}", op.name().trim_start_matches("gpu."), keywords::of_attr(op, "dimension")),
            )
        }));
    }
}

/// `async [%a, %b]`, where each half is optional.
fn parse_dependencies(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let span = p.span();
    if p.eat("async") {
        if p.named_results() == 0 {
            return p.error(span, "needs to be named when marked 'async'");
        }
        args[0].types.push(token_type(p)?);
    }
    if p.at("[") {
        args[1].values = p.operands_in("[", "]")?;
    }
    Ok(())
}

/// The token is the last result.
fn token_type(p: &mut Parser) -> Parsed<Type> {
    p.def().results.last().and_then(|token| token.constraint.buildable).map_or_else(|| p.give_up(), Ok)
}

fn print_dependencies(p: &mut Printer, args: Shown) {
    let is_async = !args[0].types.is_empty();
    p.text(if is_async { "async" } else { "" });
    if !args[1].values.is_empty() {
        p.text(if is_async { " [" } else { "[" }).values(args[1].values.iter().copied()).text("]");
    }
}

/// The keyword of each kind of buffer, and the attribute that holds the dictionaries of a function's.
const BUFFERS: [(&str, Name); 2] = [("workgroup", "workgroup_attrib_attrs"), ("private", "private_attrib_attrs")];

/// `workgroup(%a : type) private(%b : type)`, which are further arguments of the body.
fn parse_buffers(p: &mut Parser, op: &mut NewOp, args: &mut Vec<Argument>) -> Parsed {
    for (keyword, attrs) in BUFFERS {
        let buffers: Vec<_> =
            if p.eat(keyword) { p.delimited("(", ")", |p| p.typed_argument(true))? } else { Vec::new() };
        function::set_dictionaries(op, attrs, buffers.iter().map(|buffer| buffer.attrs.clone()).collect());
        op.attrs.extend((keyword == "workgroup").then(|| (WORKGROUP_COUNT, Attr::i64(buffers.len() as i64))));
        args.extend(buffers);
    }
    Ok(())
}

fn print_buffers(p: &mut Printer, op: Op, first: usize) {
    let all: Vec<_> = op.region(0).args().skip(first).collect();
    let shared = op.attr(WORKGROUP_COUNT).and_then(Attr::as_i64).map_or(0, |count| all.len().min(count as usize));
    for ((keyword, attrs), buffers) in
        BUFFERS.into_iter().zip([&all[..shared], &all[shared..]]).filter(|(_, all)| !all.is_empty())
    {
        p.text(" ").text(keyword).text("(").list(buffers.iter().enumerate(), |p, (index, &buffer)| {
            p.value(buffer).text(" : ").ty(buffer.ty()).dictionary(" ", function::attrs_at(op, attrs, index))
        });
        p.text(")");
    }
}

fn parse_function(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (name, mut signature) = (p.symbol_name()?, Signature::parse(p, false)?);
    if signature.args.len() != signature.inputs.len() {
        return p.error(p.name_span(), "gpu.func requires named arguments");
    }
    signature.set_attrs(op.set("sym_name", name).set("function_type", signature.function_type().into()));
    parse_buffers(p, op, &mut signature.args)?;
    op.attrs.extend(p.eat("kernel").then(|| (KERNEL, Attr::unit())));
    p.attr_dict_with_keyword(op)?;
    p.region(&signature.args).map(|body| op.regions.push(body))
}

fn print_function(p: &mut Printer, op: Op) {
    let (inputs, results) = op.signature().unwrap_or_default();
    p.text(" ").list(op.symbol_name(), Printer::symbol);
    function::print_signature(p, op, (&inputs, &results), false);
    print_buffers(p, op, inputs.len());
    p.text(if op.attr(KERNEL).is_some() { " kernel" } else { "" });
    let spelled =
        ["sym_name", "function_type", "arg_attrs", "res_attrs", WORKGROUP_COUNT, KERNEL, BUFFERS[0].1, BUFFERS[1].1];
    p.attr_dict_with_keyword(op, &spelled).text(" ").styled_region(op.region(0), RegionStyle::BODY);
}

/// `(%x, %y, %z) in (%size_x = %a, …)`: the ids, the sizes inside, and the sizes outside.
fn parse_level(p: &mut Parser, keyword: &str) -> Parsed<(Vec<Argument>, Vec<Argument>, Operands)> {
    p.expect(keyword)?;
    let ids: Vec<_> = p.delimited("(", ")", |p| p.argument(Type::INDEX))?;
    let (mut sizes, operands) = p.expect("in").and_then(|()| p.assignments())?;
    sizes.iter_mut().for_each(|size| size.ty = Type::INDEX);
    if ids.len() == 3 && sizes.len() == 3 { Ok((ids, sizes, operands)) } else { p.give_up() }
}

const LAUNCHED: [Name; 2] = ["module", "function"];

fn parse_launch(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut waits = [Arg::default(), Arg::default()];
    parse_dependencies(p, &mut waits)?;
    let (token, clusters) =
        (token_type(p)?, if p.at("clusters") { parse_level(p, "clusters")? } else { Default::default() });
    let (blocks, threads) = (parse_level(p, "blocks")?, parse_level(p, "threads")?);
    let memory = p.eat("dynamic_shared_memory_size").then(|| p.operand()).transpose()?;
    p.resolve_all(op, &waits[1].values, token);
    p.resolve_all(op, &[&blocks.2[..], &threads.2, &clusters.2].concat(), Type::INDEX);
    p.resolve_all(op, memory.as_slice(), Type::I32);
    let sizes = [waits[1].values.len()].into_iter().chain([1; 6]).chain([clusters.2.len() / 3; 3]);
    op.set_segments(sizes.chain([memory.as_slice().len()])).results = waits[0].types.clone();
    for name in LAUNCHED {
        op.attrs.extend(
            p.eat(name).then(|| p.enclosed("(", ")", Parser::symbol_ref)).transpose()?.map(|symbol| (name, symbol)),
        );
    }
    let mut args = [blocks.0, threads.0, blocks.1, threads.1, clusters.0, clusters.1].into_iter().flatten().collect();
    parse_buffers(p, op, &mut args)?;
    op.regions.push(p.region(&args)?);
    p.attr_dict(op)
}

/// How many of the body's arguments are ids and sizes.
fn level_arguments(op: Op) -> usize {
    if op.group("clusterSizeX").is_empty() { 12 } else { 18 }
}

fn print_launch(p: &mut Printer, op: Op) {
    let (waits, args) = (op.group("asyncDependencies"), op.region(0).args());
    let (sizes, has_clusters) = (op.operands().after(waits.len()), !op.group("clusterSizeX").is_empty());
    p.text(if op.results().is_empty() { "" } else { " async" });
    if !waits.is_empty() {
        p.text(" [").values(waits).text("]");
    }
    let levels = [(" clusters(", 12, 15, 6), (" blocks(", 0, 6, 0), (" threads(", 3, 9, 3)];
    for (keyword, ids, inner, outer) in levels.into_iter().skip(usize::from(!has_clusters)) {
        p.text(keyword).values(args.clone().skip(ids).take(3)).text(") in (");
        p.list(args.clone().skip(inner).zip(sizes.clone().skip(outer)).take(3), |p, (inner, outer)| {
            p.value(inner).text(" = ").value(outer)
        });
        p.text(")");
    }
    p.list(op.group("dynamicSharedMemorySize"), |p, size| p.text(" dynamic_shared_memory_size ").value(size));
    for name in LAUNCHED {
        p.list(op.attr(name), |p, symbol| p.text(" ").text(name).text("(").attr(symbol).text(")"));
    }
    print_buffers(p, op, level_arguments(op));
    p.text(" ").styled_region(op.region(0), RegionStyle::BODY);
    p.attr_dict(op, &[mlir_core::def::OPERAND_SEGMENTS, WORKGROUP_COUNT, LAUNCHED[0], LAUNCHED[1]]);
}
