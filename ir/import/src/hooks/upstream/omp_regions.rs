//! OpenMP's loops, and the clauses that give a region its arguments.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Int, Name, NewOp, Op, Scalar, Type};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Argument, Kind, Parsed, Parser, Printer, RegionStyle};

use crate::hooks::common::{binding, items, parenthesized, region_of};
use crate::hooks::{guess, keywords};

/// Its arguments are the region and then, clause by clause, `$x_vars`, their types and attributes named `$x_…`.
pub(super) const fn region_with_clauses(name: Name) -> Directive {
    Directive::new(name, &[], parse, print).only_if(holds_clauses)
}

/// The keyword of each clause, and where its arguments are.
fn clauses(args: &[Arg]) -> Vec<(Name, std::ops::Range<usize>)> {
    let starts = args.iter().enumerate().filter_map(|(index, arg)| Some((arg.name.strip_suffix("_vars")?, index)));
    let keyword = |stem| if stem == "map" { "map_entries" } else { stem };
    starts.filter(|(_, index)| index + 1 < args.len()).map(|(stem, index)| (keyword(stem), index..index + 2)).collect()
}

fn find(args: &[Arg], clause: &str, part: &str) -> Option<usize> {
    args.iter().position(|arg| arg.name.strip_prefix(clause) == Some(part))
}

/// What follows a clause's name in the names of its attributes.
const CLAUSE_ATTRIBUTES: [&str; 5] = ["_mod", "_byref", "_syms", "_maps", "_needs_barrier"];

/// A clause with no variables is not written, so none of its attributes is. One with variables names a symbol for each.
fn holds_clauses(args: Shown) -> bool {
    clauses(args).into_iter().all(|(clause, range)| {
        let part = |suffix| find(args, clause, suffix).map(|index| &args[index]);
        match args[range.start].values.len() {
            0 => CLAUSE_ATTRIBUTES.into_iter().filter_map(part).all(|arg| arg.attr.is_none()),
            count => part("_syms").is_none_or(|symbols| items(symbols).len() == count),
        }
    })
}

fn parse(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut arguments = Vec::new();
    for (clause, range) in clauses(args) {
        if p.eat(clause) {
            arguments.extend(parse_clause(p, args, clause, range.start)?);
        }
    }
    p.region(&arguments).map(|body| args[0].regions.push(body))
}

/// `(mod: kind, byref @symbol %value -> %argument [map_idx=0], … : types) private_barrier`
fn parse_clause(p: &mut Parser, args: &mut [Arg], clause: &str, at: usize) -> Parsed<Vec<Argument>> {
    let [modifier, by_reference, symbols, maps, barrier] = CLAUSE_ATTRIBUTES.map(|part| find(args, clause, part));
    p.expect("(")?;
    if let Some(modifier) = modifier.filter(|_| p.eat("mod")) {
        p.expect(":")?;
        keywords::parse_arg(p, &mut args[modifier]).and_then(|()| p.expect(","))?;
    }
    let (mut flags, mut names, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    let mut arguments: Vec<Argument> = p.list(|p| {
        flags.push(Scalar::Int(Int::from_bool(by_reference.is_some() && p.eat("byref"))));
        names.extend(symbols.map(|_| p.symbol_ref()).transpose()?);
        let (value, argument) = binding(p, "->")?;
        args[at].values.push(value);
        let index = |p: &mut Parser| p.expect_all(&["map_idx", "="]).and_then(|()| p.integer());
        indices.push(if maps.is_some() && p.at("[") { p.enclosed("[", "]", index)? } else { -1 });
        Ok(argument)
    })?;
    p.expect(":")?;
    args[at + 1].types = p.types()?;
    p.expect(")")?;
    arguments.iter_mut().zip(&args[at + 1].types).for_each(|(argument, &ty)| argument.ty = ty);
    let barrier = barrier.filter(|_| p.eat("private_barrier"));
    for (index, value) in [
        (by_reference, Attr::dense_array(Type::I1, flags)),
        (symbols, Attr::array(names)),
        (maps, Attr::i64_array(indices)),
        (barrier, Attr::unit()),
    ] {
        index.into_iter().for_each(|index| args[index].attr = Some(value.clone()));
    }
    Ok(arguments)
}

fn print(p: &mut Printer, op: Op, args: Shown) {
    let Some(body) = region_of(op, &args[0]) else { return };
    let mut arguments = body.args();
    for (clause, range) in clauses(args).into_iter().filter(|(_, range)| !args[range.start].values.is_empty()) {
        let given = |part| find(args, clause, part).map(|index| &args[index]).filter(|arg| arg.attr.is_some());
        let number = |part, index: usize| given(part)?.attr.as_ref()?.to_i64s()?.get(index).copied();
        p.text(clause)
            .text("(")
            .list(given("_mod"), |p, kind| p.text("mod: ").text(&keywords::of_arg(kind)).text(", "));
        p.list(args[range.start].values.iter().enumerate(), |p, (index, &value)| {
            p.text(if number("_byref", index).is_some_and(|flag| flag != 0) { "byref " } else { "" });
            p.list(given("_syms").and_then(|symbols| items(symbols).get(index)), |p, symbol| p.attr(symbol).text(" "));
            p.value(value).text(" -> ").values(arguments.next());
            p.list(number("_maps", index).filter(|&map| map >= 0), |p, map| p.text(" [map_idx=").number(map).text("]"))
        });
        p.text(" : ").types(args[range.start + 1].types.iter().copied()).text(") ");
        p.text(if given("_needs_barrier").is_some() { "private_barrier " } else { "" });
    }
    p.styled_region(body, RegionStyle::BODY);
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
        def.with(mlir_syntax::ArgumentNames::new(|_, body, name| body.args().for_each(|counter| name(counter, "iv"))));
    }
}

/// `(%i) : type = (%lower) to (%upper) inclusive step (%step) collapse(2) tiles(4) { … }`
fn parse_nest(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut counters: Vec<_> = p.delimited("(", ")", |p| p.argument(Type::UNKNOWN))?;
    let ty = p.colon_type()?;
    counters.iter_mut().for_each(|counter| counter.ty = ty);
    for before in ["=", "to", "step"] {
        if before == "step" && p.eat("inclusive") {
            op.set("loop_inclusive", Attr::unit());
        }
        let bounds = p.expect(before).and_then(|()| parenthesized(p))?;
        p.resolve(op, &bounds, &vec![ty; counters.len()])?;
    }
    if p.eat("collapse") {
        let count = p.enclosed("(", ")", Parser::integer)?;
        op.attrs.extend((count > 1).then(|| ("collapse_num_loops", Attr::i64(count))));
    }
    if p.eat("tiles") {
        op.set("tile_sizes", Attr::i64_array(p.delimited::<_, Vec<_>>("(", ")", Parser::integer)?));
    }
    op.regions.push(p.region(&counters)?);
    p.attr_dict(op)
}

fn print_nest(p: &mut Printer, op: Op) {
    let (counters, bounds) = (op.region(0).args(), op.operands());
    let part = |index: usize| bounds.slice(index * bounds.len() / 3..(index + 1) * bounds.len() / 3);
    p.text(" (").values(counters.clone()).text(") : ").types(counters.types().take(1));
    p.text(" = (").values(part(0)).text(") to (").values(part(1)).text(") ");
    p.text(if op.attr("loop_inclusive").is_some() { "inclusive step (" } else { "step (" }).values(part(2)).text(") ");
    let collapsed = op.attr("collapse_num_loops").and_then(Attr::as_i64).filter(|&count| count > 1);
    p.list(collapsed, |p, count| p.text("collapse(").number(count).text(") "));
    p.list(op.attr("tile_sizes").and_then(Attr::to_i64s), |p, sizes| {
        p.text("tiles(").list(sizes, Printer::number).text(") ")
    });
    p.styled_region(op.region(0), RegionStyle::BODY)
        .attr_dict(op, &["loop_inclusive", "collapse_num_loops", "tile_sizes"]);
}

/// `(%handle) %i : type in range(%count) { … }`
fn parse_canonical(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let handle = if p.at_kind(Kind::Value) { Default::default() } else { parenthesized(p)? };
    let counter = p.typed_argument(false)?;
    let count = p.expect_all(&["in", "range"]).and_then(|()| parenthesized(p))?;
    p.resolve(op, &count, &[counter.ty])?;
    let handle_type = p.type_def("omp.cli")?.ty([]);
    p.resolve_all(op, &handle, handle_type);
    op.regions.push(p.region(&[counter])?);
    p.attr_dict(op)
}

fn print_canonical(p: &mut Printer, op: Op) {
    p.list(op.operands().after(1), |p, handle| p.text("(").value(handle).text(")"));
    p.text(" ").typed_values(op.region(0).args()).text(" in range(").value(op.operand(0)).text(") ");
    p.styled_region(op.region(0), RegionStyle::BODY).attr_dict(op, &[]);
}
