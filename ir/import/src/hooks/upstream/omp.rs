//! OpenMP's clauses.

use mlir_core::{Attr, Op, Type};
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::omp_regions::{self, region_with_clauses};
use crate::hooks::common::{
    ATTR, has_item_for_each_value, items, parenthesized, parts, parts_mut, print_typed_value, typed_value,
};
use crate::hooks::{Hooks, keywords};

pub(super) const HOOKS: Hooks =
    Hooks { directives: DIRECTIVES, parsers: omp_regions::loops, extras: omp_regions::names };

const fn keyword_clause(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[ATTR]],
        |parser, args| keywords::parse_arg(parser, &mut args[0]),
        |printer, _, args| _ = printer.text(&keywords::of_arg(&args[0])),
    )
}

/// `strict, %size: type`, where the keyword is optional.
const fn granularity_clause(name: &'static str) -> Directive {
    Directive::new(name, &[&[ATTR, Values, Types]], parse_granularity, print_granularity)
        .only_if(|_, args| !args[1].values.is_empty())
}

const DIRECTIVES: &[Directive] = &[
    keyword_clause("ClauseAttr"),
    keyword_clause("CaptureType"),
    granularity_clause("GrainsizeClause"),
    granularity_clause("NumTasksClause"),
    region_with_clauses("PrivateRegion"),
    region_with_clauses("PrivateReductionRegion"),
    region_with_clauses("InReductionPrivateRegion"),
    region_with_clauses("InReductionPrivateReductionRegion"),
    region_with_clauses("TaskReductionRegion"),
    region_with_clauses("TargetOpRegion"),
    region_with_clauses("UseDeviceAddrUseDevicePtrRegion"),
    Directive::new("AllocateAndAllocator", &[&[Values, Types, Values, Types]], parse_allocations, print_allocations)
        .only_if(|_, args| args[0].values.len() == args[2].values.len()),
    Directive::new("OrderClause", &[&[ATTR; 2]], parse_order, print_order).only_if(|_, args| args[0].attr.is_some()),
    Directive::new("LinearClause", &[&[Values, Types, Values]], parse_linear, print_linear)
        .only_if(|_, args| args[0].values.len() == args[2].values.len()),
    Directive::new("DependVarList", &[&[Values, Types, ATTR]], parse_dependences, print_dependences)
        .only_if(|_, args| has_item_for_each_value(args)),
    Directive::new("AlignedClause", &[&[Values, Types, ATTR]], parse_alignments, print_alignments)
        .only_if(|_, args| has_item_for_each_value(args)),
    Directive::new("Copyprivate", &[&[Values, Types, ATTR]], parse_copiers, print_copiers)
        .only_if(|_, args| has_item_for_each_value(args)),
    Directive::new(
        "MembersIndex",
        &[&[ATTR]],
        |parser, args| parser.list(Parser::attr).map(|paths: Vec<_>| args[0].attr = Some(Attr::array(paths))),
        |printer, _, args| _ = printer.list(items(&args[0]), Printer::attr),
    )
    .only_if(|_, args| !items(&args[0]).is_empty()),
    Directive::new("ScheduleClause", &[&[ATTR, ATTR, ATTR, Values, Types]], parse_schedule, print_schedule)
        .only_if(holds_schedule),
    Directive::new("SynchronizationHint", &[&[ATTR]], parse_hints, print_hints).only_if(has_only_named_hints),
    Directive::new("MapClause", &[&[ATTR]], parse_map_flags, print_map_flags),
    Directive::new("LoopTransformClis", &[&[Values, Values]], parse_loop_handles, print_loop_handles),
];

/// Entries that each give an item of the third argument.
fn parse_entries(parser: &mut Parser, args: &mut [Arg], entry: fn(&mut Parser, &mut [Arg]) -> Parsed<Attr>) -> Parsed {
    let all: Vec<_> = parser.list(|parser| entry(parser, args))?;
    args[2].attr = Some(Attr::array(all));
    Ok(())
}

fn parse_granularity(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    if parser.at_kind(mlir_syntax::Kind::Word) {
        keywords::parse_arg(parser, &mut args[0])?;
        parser.expect(",")?;
    }
    typed_value(parser, &mut args[1..])
}

fn print_granularity(printer: &mut Printer, _: Op, args: Shown) {
    let [modifier, size, ty] = parts(args);
    if modifier.attr.is_some() {
        printer.text(&keywords::of_arg(modifier)).text(", ");
    }
    printer.values(size.values.iter().copied()).text(": ").types(ty.types.iter().copied());
}

/// `%allocator : type -> %variable : type, …`
fn parse_allocations(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (variables, allocators) = args.split_at_mut(2);
    parser.list(|parser| {
        typed_value(parser, allocators)?;
        parser.expect("->")?;
        typed_value(parser, variables)
    })
}

fn print_allocations(printer: &mut Printer, _: Op, args: Shown) {
    let (variables, allocators) = args.split_at(2);
    printer.list(0..variables[0].values.len(), |printer, index| {
        print_typed_value(printer, allocators, index).text(" -> ");
        print_typed_value(printer, variables, index)
    });
}

/// `reproducible:concurrent`, where the modifier is optional.
fn parse_order(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [order, modifier] = parts_mut(args);
    if parser.peek().text == ":" {
        keywords::parse_arg(parser, modifier)?;
        parser.expect(":")?;
    }
    keywords::parse_arg(parser, order)
}

fn print_order(printer: &mut Printer, _: Op, args: Shown) {
    let [order, modifier] = parts(args);
    if modifier.attr.is_some() {
        printer.text(&keywords::of_arg(modifier)).text(":");
    }
    printer.text(&keywords::of_arg(order));
}

/// `%variable = %step : type, …`
fn parse_linear(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [variables, types, steps] = parts_mut(args);
    parser.list(|parser| {
        variables.values.push(parser.operand()?);
        parser.expect("=")?;
        steps.values.push(parser.operand()?);
        types.types.push(parser.colon_type()?);
        Ok(())
    })
}

fn print_linear(printer: &mut Printer, _: Op, args: Shown) {
    let [variables, types, steps] = parts(args);
    let entries = variables.values.iter().zip(&steps.values).zip(&types.types);
    printer.list(entries, |printer, ((&variable, &step), &ty)| {
        printer.value(variable).text(" = ").value(step).text(" : ").ty(ty)
    });
}

/// `taskdependin -> %variable : type, …`
fn parse_dependences(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    parse_entries(parser, args, |parser, args| {
        let keyword = parser.keyword()?;
        let kind = keywords::named(parser, "omp.clause_task_depend", keyword)?;
        parser.expect("->")?;
        typed_value(parser, args)?;
        Ok(kind)
    })
}

fn print_dependences(printer: &mut Printer, _: Op, args: Shown) {
    let [_variables, _types, kinds] = parts(args);
    printer.list(items(kinds).iter().enumerate(), |printer, (index, kind)| {
        printer.text(&keywords::of(kind)).text(" -> ");
        print_typed_value(printer, args, index)
    });
}

/// `%variable : type -> 32 : i64, …`
fn parse_alignments(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    parse_entries(parser, args, |parser, args| {
        typed_value(parser, args)?;
        parser.expect("->")?;
        parser.attr()
    })
}

fn print_alignments(printer: &mut Printer, _: Op, args: Shown) {
    let [_variables, _types, alignments] = parts(args);
    printer.list(items(alignments).iter().enumerate(), |printer, (index, bytes)| {
        print_typed_value(printer, args, index).text(" -> ").attr(bytes)
    });
}

/// `%variable -> @copier : type, …`
fn parse_copiers(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    parse_entries(parser, args, |parser, args| {
        let [variables, types] = parts_mut(args);
        variables.values.push(parser.operand()?);
        parser.expect("->")?;
        let copier = parser.symbol_ref()?;
        types.types.push(parser.colon_type()?);
        Ok(copier)
    })
}

fn print_copiers(printer: &mut Printer, _: Op, args: Shown) {
    let [variables, types, copiers] = parts(args);
    let entries = variables.values.iter().zip(items(copiers)).zip(&types.types);
    printer.list(entries, |printer, ((&variable, copier), &ty)| {
        printer.value(variable).text(" -> ").attr(copier).text(" : ").ty(ty)
    });
}

/// `(%generated) <- (%transformed)`, where the first list is optional.
fn parse_loop_handles(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [generated, transformed] = parts_mut(args);
    if parser.at("(") {
        generated.values = parenthesized(parser)?;
    }
    parser.expect_all(&["<", "-"])?;
    transformed.values = parenthesized(parser)?;
    Ok(())
}

fn print_loop_handles(printer: &mut Printer, _: Op, args: Shown) {
    for (opening, loops) in ["(", " <- ("].into_iter().zip(args) {
        if !loops.values.is_empty() {
            printer.text(opening).values(loops.values.iter().copied()).text(")");
        }
    }
}

/// `dynamic = %chunk : type, monotonic, simd`
fn parse_schedule(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (settings, chunk) = args.split_at_mut(3);
    let [kind, modifier, simd] = parts_mut(settings);
    keywords::parse_arg(parser, kind)?;
    if parser.eat("=") {
        typed_value(parser, chunk)?;
    }
    while parser.eat(",") {
        if !parser.eat("simd") {
            keywords::parse_arg(parser, modifier)?;
            continue;
        }
        simd.attr = Some(Attr::unit());
        if modifier.attr.is_none() {
            modifier.attr = modifier.form.and_then(|form| keywords::from_keyword(form, "none"));
        }
    }
    Ok(())
}

fn holds_schedule(_: Op, args: Shown) -> bool {
    let [kind, _modifier, _simd, chunk] = parts(args);
    // The other kinds take no chunk size.
    kind.attr.is_some()
        && (chunk.values.is_empty() || matches!(&*keywords::of_arg(kind), "static" | "dynamic" | "guided"))
}

fn print_schedule(printer: &mut Printer, _: Op, args: Shown) {
    let [kind, modifier, simd, chunk] = parts(args);
    printer.text(&keywords::of_arg(kind));
    if !chunk.values.is_empty() {
        print_typed_value(printer.text(" = "), &args[3..], 0);
    }
    if modifier.attr.is_some() {
        printer.text(", ").text(&keywords::of_arg(modifier));
    }
    if simd.attr.is_some() {
        printer.text(", simd");
    }
}

/// Each is a bit, from the lowest.
const HINTS: [&str; 4] = ["uncontended", "contended", "nonspeculative", "speculative"];

fn parse_hints(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let hint = |parser: &mut Parser| {
        parser.eat_one_of(&HINTS).map_or_else(|| parser.expected("a synchronization hint"), |bit| Ok(1 << bit))
    };
    let bits: Vec<i64> = if parser.eat("none") { Vec::new() } else { parser.list(hint)? };
    args[0].attr = Some(Attr::int(Type::I64, bits.into_iter().fold(0, |all, bit| all | bit)));
    Ok(())
}

fn has_only_named_hints(_: Op, args: Shown) -> bool {
    args[0].attr.as_ref().and_then(Attr::as_i64).is_none_or(|bits| bits >> HINTS.len() == 0)
}

fn print_hints(printer: &mut Printer, _: Op, args: Shown) {
    let bits = args[0].attr.as_ref().and_then(Attr::as_i64).unwrap_or(0);
    let hints = HINTS.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
    printer.text(if bits == 0 { "none" } else { "" }).list(hints, |printer, (_, hint)| printer.text(hint));
}

/// The keywords that are printed first, in order, with the enum's cases where those are spelled otherwise.
const MAP_FLAGS: [(&str, &str); 12] = [
    ("always", "always"),
    ("implicit", "implicit"),
    ("ompx_hold", "ompx_hold"),
    ("close", "close"),
    ("present", "present"),
    ("tofrom", "to|from"),
    ("from", "from"),
    ("to", "to"),
    ("delete", "del"),
    ("return_param", "return_param"),
    ("storage", "storage"),
    ("private", "priv"),
];

fn parse_map_flags(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let Some(form) = args[0].form else { return parser.give_up() };
    let Some(cases) = keywords::cases(form) else { return parser.give_up() };
    let words: Vec<_> = parser.list(Parser::keyword)?;
    let mut bits = 0;
    for word in words {
        let case = MAP_FLAGS.into_iter().find(|(own, _)| *own == word).map_or(word, |(_, case)| case);
        bits |= cases.value(case).unwrap_or(0);
    }
    args[0].attr = keywords::from_value(form, bits);
    Ok(())
}

fn print_map_flags(printer: &mut Printer, _: Op, args: Shown) {
    let Some(cases) = args[0].form.and_then(keywords::cases) else { return };
    let Some(mut left) = args[0].attr.as_ref().and_then(Attr::enum_value) else { return };
    if left == 0 {
        printer.text("none");
    }
    let first = MAP_FLAGS.into_iter().filter_map(|(word, case)| Some((word, cases.value(case)?)));
    let rest = cases.cases.iter().map(|case| (case.keyword, case.value));
    let mut separator = "";
    for (word, bits) in first.chain(rest) {
        if bits != 0 && left & bits == bits {
            left &= !bits;
            printer.text(separator).text(word);
            separator = ", ";
        }
    }
}
