//! OpenMP's loops, and the clauses that give a region its arguments.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Int, Name, NewOp, Op, Scalar, Type, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Argument, Kind, Parsed, Parser, Printer, RegionStyle};

use crate::hooks::common::{binding, items, parenthesized, region_of};
use crate::hooks::{guess, keywords};

/// Its arguments are the region and then, clause by clause, `$x_vars`, their types and attributes named `$x_…`.
pub(super) const fn region_with_clauses(name: Name) -> Directive {
    Directive::new(name, &[], parse, print).only_if(|op, args| holds_clauses(args) && implies_arguments(op, args))
}

/// The keyword of each clause, and where its variables are among the arguments. Their types come next.
fn clauses(args: &[Arg]) -> Vec<(Name, usize)> {
    let mut clauses = Vec::new();
    for (at, arg) in args.iter().enumerate() {
        if let Some(stem) = arg.name.strip_suffix("_vars")
            && at + 1 < args.len()
        {
            clauses.push((if stem == "map" { "map_entries" } else { stem }, at));
        }
    }
    clauses
}

fn find(args: &[Arg], clause: &str, part: &str) -> Option<usize> {
    args.iter().position(|arg| arg.name.strip_prefix(clause) == Some(part))
}

/// What follows a clause's name in the names of its attributes.
const CLAUSE_ATTRIBUTES: [&str; 5] = ["_mod", "_byref", "_syms", "_maps", "_needs_barrier"];

/// A clause with no variables is not written, so none of its attributes is. One with variables names a symbol for each.
fn holds_clauses(args: Shown) -> bool {
    clauses(args).into_iter().all(|(clause, at)| {
        let part = |suffix| find(args, clause, suffix).map(|index| &args[index]);
        match args[at].values.len() {
            0 => CLAUSE_ATTRIBUTES.into_iter().filter_map(part).all(|arg| arg.attr.is_none()),
            count => part("_syms").is_none_or(|symbols| items(symbols).len() == count),
        }
    })
}

/// The text gives the region an argument for each variable, of that variable's type, and no others.
fn implies_arguments(op: Op, args: Shown) -> bool {
    let implied = clauses(args).into_iter().flat_map(|(_, at)| args[at + 1].types.iter().copied());
    region_of(op, &args[0]).is_none_or(|body| body.args().types().eq(implied))
}

fn parse(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut arguments = Vec::new();
    for (clause, at) in clauses(args) {
        if parser.eat(clause) {
            arguments.extend(parse_clause(parser, args, clause, at)?);
        }
    }
    args[0].regions.push(parser.region(&arguments)?);
    Ok(())
}

/// `(mod: kind, byref @symbol %value -> %argument [map_idx=0], … : types) private_barrier`
fn parse_clause(parser: &mut Parser, args: &mut [Arg], clause: &str, at: usize) -> Parsed<Vec<Argument>> {
    let [modifier, by_reference, symbols, maps, barrier] = CLAUSE_ATTRIBUTES.map(|part| find(args, clause, part));
    parser.expect("(")?;
    if let Some(modifier) = modifier
        && parser.eat("mod")
    {
        parser.expect(":")?;
        keywords::parse_arg(parser, &mut args[modifier])?;
        parser.expect(",")?;
    }

    let mut flags = Vec::new();
    let mut names = Vec::new();
    let mut indices = Vec::new();
    let mut arguments: Vec<Argument> = parser.list(|parser| {
        let is_by_reference = by_reference.is_some() && parser.eat("byref");
        flags.push(Scalar::Int(Int::from_bool(is_by_reference)));
        if symbols.is_some() {
            names.push(parser.symbol_ref()?);
        }
        let (value, argument) = binding(parser, "->")?;
        args[at].values.push(value);
        let has_index = maps.is_some() && parser.at("[");
        indices.push(if has_index { parser.enclosed("[", "]", parse_map_index)? } else { -1 });
        Ok(argument)
    })?;
    parser.expect(":")?;
    args[at + 1].types = parser.types()?;
    parser.expect(")")?;
    for (argument, &ty) in arguments.iter_mut().zip(&args[at + 1].types) {
        argument.ty = ty;
    }

    let mut set = |index: Option<usize>, value| {
        if let Some(index) = index {
            args[index].attr = Some(value);
        }
    };
    set(by_reference, Attr::dense_array(Type::I1, flags));
    set(symbols, Attr::array(names));
    set(maps, Attr::i64_array(indices));
    if barrier.is_some() && parser.eat("private_barrier") {
        set(barrier, Attr::unit());
    }
    Ok(arguments)
}

fn parse_map_index(parser: &mut Parser) -> Parsed<i64> {
    parser.expect_all(&["map_idx", "="])?;
    parser.integer()
}

fn print(printer: &mut Printer, op: Op, args: Shown) {
    let Some(body) = region_of(op, &args[0]) else { return };
    let mut arguments = body.args();
    for (clause, at) in clauses(args) {
        if !args[at].values.is_empty() {
            print_clause(printer, args, clause, at, &mut arguments);
        }
    }
    printer.styled_region(body, RegionStyle::BODY);
}

/// Takes one of the region's `arguments` for each variable.
fn print_clause(printer: &mut Printer, args: Shown, clause: &str, at: usize, arguments: &mut Values) {
    let given = |part| find(args, clause, part).map(|index| &args[index]).filter(|arg| arg.attr.is_some());
    let [modifier, by_reference, symbols, maps, barrier] = CLAUSE_ATTRIBUTES.map(given);
    let number = |list: Option<&Arg>, index: usize| list?.attr.as_ref()?.to_i64s()?.get(index).copied();

    printer.text(clause).text("(");
    if let Some(modifier) = modifier {
        printer.text("mod: ").text(&keywords::of_arg(modifier)).text(", ");
    }
    printer.list(args[at].values.iter().enumerate(), |printer, (index, &value)| {
        if number(by_reference, index).is_some_and(|flag| flag != 0) {
            printer.text("byref ");
        }
        if let Some(symbol) = symbols.and_then(|symbols| items(symbols).get(index)) {
            printer.attr(symbol).text(" ");
        }
        printer.value(value).text(" -> ").values(arguments.next());
        if let Some(map @ 0..) = number(maps, index) {
            printer.text(" [map_idx=").number(map).text("]");
        }
        printer
    });
    printer.text(" : ").types(args[at + 1].types.iter().copied()).text(") ");
    if barrier.is_some() {
        printer.text("private_barrier ");
    }
}

pub(super) fn loops(def: &mut OpDef) {
    match def.name {
        "omp.loop_nest" => guess::custom(def, parse_nest, print_nest),
        "omp.canonical_loop" => guess::custom(def, parse_canonical, print_canonical),
        "omp.unroll_heuristic" => guess::format(def, "`(` $applyee `)` attr-dict"),
        _ => {}
    }
}

pub(super) fn names(def: &mut OpDef) {
    if def.name == "omp.canonical_loop" {
        def.with(mlir_syntax::ArgumentNames::new(|_, body, name| {
            for counter in body.args() {
                name(counter, "iv");
            }
        }));
    }
}

/// `(%i) : type = (%lower) to (%upper) inclusive step (%step) collapse(2) tiles(4) { … }`
fn parse_nest(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut counters: Vec<_> = parser.delimited("(", ")", |parser| parser.argument(Type::UNKNOWN))?;
    let ty = parser.colon_type()?;
    for counter in &mut counters {
        counter.ty = ty;
    }
    for before in ["=", "to", "step"] {
        if before == "step" && parser.eat("inclusive") {
            op.set("loop_inclusive", Attr::unit());
        }
        parser.expect(before)?;
        let bounds = parenthesized(parser)?;
        parser.resolve(op, &bounds, &vec![ty; counters.len()])?;
    }
    if parser.eat("collapse") {
        let count = parser.enclosed("(", ")", Parser::integer)?;
        if count > 1 {
            op.set("collapse_num_loops", Attr::i64(count));
        }
    }
    if parser.eat("tiles") {
        op.set("tile_sizes", Attr::i64_array(parser.delimited::<_, Vec<_>>("(", ")", Parser::integer)?));
    }
    op.regions.push(parser.region(&counters)?);
    parser.attr_dict(op)
}

fn print_nest(printer: &mut Printer, op: Op) {
    let body = op.body();
    let bounds = op.operands();
    let [lower, upper, steps] =
        [0, 1, 2].map(|third| bounds.slice(third * bounds.len() / 3..(third + 1) * bounds.len() / 3));
    printer.text(" (").values(body.args()).text(") : ").types(body.args().types().take(1));
    printer.text(" = (").values(lower).text(") to (").values(upper).text(") ");
    if op.attr("loop_inclusive").is_some() {
        printer.text("inclusive ");
    }
    printer.text("step (").values(steps).text(") ");
    if let Some(count @ 2..) = op.attr("collapse_num_loops").and_then(Attr::as_i64) {
        printer.text("collapse(").number(count).text(") ");
    }
    if let Some(sizes) = op.attr("tile_sizes").and_then(Attr::to_i64s) {
        printer.text("tiles(").list(sizes, Printer::number).text(") ");
    }
    printer
        .styled_region(body, RegionStyle::BODY)
        .attr_dict(op, &["loop_inclusive", "collapse_num_loops", "tile_sizes"]);
}

/// `(%handle) %i : type in range(%count) { … }`
fn parse_canonical(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let handle = if parser.at_kind(Kind::Value) { Default::default() } else { parenthesized(parser)? };
    let counter = parser.typed_argument(false)?;
    parser.expect_all(&["in", "range"])?;
    let count = parenthesized(parser)?;
    parser.resolve(op, &count, &[counter.ty])?;
    let handle_type = parser.type_def("omp.cli")?.ty([]);
    parser.resolve_all(op, &handle, handle_type);
    op.regions.push(parser.region(&[counter])?);
    parser.attr_dict(op)
}

fn print_canonical(printer: &mut Printer, op: Op) {
    if let Some(handle) = op.operands().get(1) {
        printer.text("(").value(handle).text(")");
    }
    printer.text(" ").typed_values(op.body().args()).text(" in range(").value(op.operand(0)).text(") ");
    printer.styled_region(op.body(), RegionStyle::BODY).attr_dict(op, &[]);
}
