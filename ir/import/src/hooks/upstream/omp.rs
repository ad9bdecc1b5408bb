//! OpenMP's clauses.

use mlir_core::{Attr, Op, Type};
use mlir_syntax::format::ArgKind::{Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

use super::omp_regions::{self, region_with_clauses};
use crate::hooks::common::{
    ATTR, has_item_for_each_value, items, parenthesized, parts, print_typed_value, typed_value,
};
use crate::hooks::{Hooks, keywords};

pub(super) const HOOKS: Hooks =
    Hooks { directives: DIRECTIVES, parsers: omp_regions::loops, extras: omp_regions::names };

const fn keyword_clause(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[ATTR]],
        |p, args| keywords::parse_arg(p, &mut args[0]),
        |p, _, args| _ = p.text(&keywords::of_arg(&args[0])),
    )
}

/// `strict, %size: type`, where the keyword is optional.
const fn granularity_clause(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[ATTR, Values, Types]],
        |p, args| {
            if p.at_kind(mlir_syntax::Kind::Word) {
                keywords::parse_arg(p, &mut args[0]).and_then(|()| p.expect(","))?;
            }
            typed_value(p, &mut args[1..])
        },
        |p, _, args| {
            p.text(&keywords::of_arg(&args[0])).text(if args[0].attr.is_some() { ", " } else { "" });
            p.values(args[1].values.iter().copied()).text(": ").types(args[2].types.iter().copied());
        },
    )
    .only_if(|args| !args[1].values.is_empty())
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
    Directive::new(
        "AllocateAndAllocator",
        &[&[Values, Types, Values, Types]],
        |p, args| {
            p.list(|p| typed_value(p, &mut args[2..]).and_then(|()| p.expect("->")).and_then(|()| typed_value(p, args)))
        },
        |p, _, args| {
            p.list(0..args[0].values.len(), |p, index| {
                print_typed_value(print_typed_value(p, &args[2..], index).text(" -> "), args, index)
            });
        },
    )
    .only_if(|args| args[0].values.len() == args[2].values.len()),
    Directive::new(
        "OrderClause",
        &[&[ATTR; 2]],
        |p, args| {
            if p.peek().text == ":" {
                keywords::parse_arg(p, &mut args[1]).and_then(|()| p.expect(":"))?;
            }
            keywords::parse_arg(p, &mut args[0])
        },
        |p, _, args| {
            p.text(&keywords::of_arg(&args[1]))
                .text(if args[1].attr.is_some() { ":" } else { "" })
                .text(&keywords::of_arg(&args[0]));
        },
    )
    .only_if(|args| args[0].attr.is_some()),
    Directive::new(
        "LinearClause",
        &[&[Values, Types, Values]],
        |p, args| {
            p.list(|p| {
                args[0].values.push(p.operand()?);
                p.expect("=")?;
                args[2].values.push(p.operand()?);
                p.colon_type().map(|ty| args[1].types.push(ty))
            })
        },
        |p, _, args| {
            let entries = args[0].values.iter().zip(&args[2].values).zip(&args[1].types);
            p.list(entries, |p, ((&variable, &step), &ty)| {
                p.value(variable).text(" = ").value(step).text(" : ").ty(ty)
            });
        },
    )
    .only_if(|args| args[0].values.len() == args[2].values.len()),
    Directive::new(
        "DependVarList",
        &[&[Values, Types, ATTR]],
        |p, args| {
            parse_entries(p, args, |p, args| {
                let kind = p.keyword().and_then(|keyword| keywords::named(p, "omp.clause_task_depend", keyword))?;
                p.expect("->")?;
                typed_value(p, args).map(|()| kind)
            })
        },
        |p, _, args| {
            p.list(items(&args[2]).iter().enumerate(), |p, (index, kind)| {
                print_typed_value(p.text(&keywords::of(kind)).text(" -> "), args, index)
            });
        },
    )
    .only_if(has_item_for_each_value),
    Directive::new(
        "AlignedClause",
        &[&[Values, Types, ATTR]],
        |p, args| {
            parse_entries(p, args, |p, args| typed_value(p, args).and_then(|()| p.expect("->")).and_then(|()| p.attr()))
        },
        |p, _, args| {
            p.list(items(&args[2]).iter().enumerate(), |p, (index, bytes)| {
                print_typed_value(p, args, index).text(" -> ").attr(bytes)
            });
        },
    )
    .only_if(has_item_for_each_value),
    Directive::new(
        "Copyprivate",
        &[&[Values, Types, ATTR]],
        |p, args| {
            parse_entries(p, args, |p, args| {
                args[0].values.push(p.operand()?);
                let copier = p.expect("->").and_then(|()| p.symbol_ref())?;
                p.colon_type().map(|ty| args[1].types.push(ty)).map(|()| copier)
            })
        },
        |p, _, args| {
            let entries = args[0].values.iter().zip(items(&args[2])).zip(&args[1].types);
            p.list(entries, |p, ((&variable, copier), &ty)| {
                p.value(variable).text(" -> ").attr(copier).text(" : ").ty(ty)
            });
        },
    )
    .only_if(has_item_for_each_value),
    Directive::new(
        "MembersIndex",
        &[&[ATTR]],
        |p, args| p.list(Parser::attr).map(|paths: Vec<_>| args[0].attr = Some(Attr::array(paths))),
        |p, _, args| _ = p.list(items(&args[0]), Printer::attr),
    )
    .only_if(|args| !items(&args[0]).is_empty()),
    Directive::new("ScheduleClause", &[&[ATTR, ATTR, ATTR, Values, Types]], parse_schedule, print_schedule)
        .only_if(holds_schedule),
    Directive::new("SynchronizationHint", &[&[ATTR]], parse_hints, print_hints).only_if(has_only_named_hints),
    Directive::new("MapClause", &[&[ATTR]], parse_map_flags, print_map_flags),
    Directive::new(
        "LoopTransformClis",
        &[&[Values, Values]],
        |p, args| {
            if p.at("(") {
                args[0].values = parenthesized(p)?;
            }
            p.expect_all(&["<", "-"])?;
            parenthesized(p).map(|loops| args[1].values = loops)
        },
        |p, _, args| {
            for (opening, loops) in ["(", " <- ("].into_iter().zip(args).filter(|(_, loops)| !loops.values.is_empty()) {
                p.text(opening).values(loops.values.iter().copied()).text(")");
            }
        },
    ),
];

/// Entries that each give an item of the third argument.
fn parse_entries(p: &mut Parser, args: &mut [Arg], entry: fn(&mut Parser, &mut [Arg]) -> Parsed<Attr>) -> Parsed {
    p.list(|p| entry(p, args)).map(|all: Vec<_>| args[2].attr = Some(Attr::array(all)))
}

/// `dynamic = %chunk : type, monotonic, simd`
fn parse_schedule(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    keywords::parse_arg(p, &mut args[0])?;
    if p.eat("=") {
        typed_value(p, &mut args[3..])?;
    }
    while p.eat(",") {
        if p.eat("simd") {
            args[1].attr = args[1].attr.take().or_else(|| keywords::from_keyword(args[1].form?, "none"));
            args[2].attr = Some(Attr::unit());
        } else {
            keywords::parse_arg(p, &mut args[1])?;
        }
    }
    Ok(())
}

fn holds_schedule(args: Shown) -> bool {
    let [kind, _modifier, _simd, chunk] = parts(args);
    // The other kinds take no chunk size.
    kind.attr.is_some()
        && (chunk.values.is_empty() || matches!(&*keywords::of_arg(kind), "static" | "dynamic" | "guided"))
}

fn print_schedule(p: &mut Printer, _: Op, args: Shown) {
    p.text(&keywords::of_arg(&args[0]));
    if !args[3].values.is_empty() {
        print_typed_value(p.text(" = "), &args[3..], 0);
    }
    p.text(if args[1].attr.is_some() { ", " } else { "" }).text(&keywords::of_arg(&args[1]));
    p.text(if args[2].attr.is_some() { ", simd" } else { "" });
}

/// Each is a bit, from the lowest.
const HINTS: [&str; 4] = ["uncontended", "contended", "nonspeculative", "speculative"];

fn parse_hints(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let hint =
        |p: &mut Parser| p.eat_one_of(&HINTS).map_or_else(|| p.expected("a synchronization hint"), |bit| Ok(1 << bit));
    let bits: Vec<i64> = if p.eat("none") { Vec::new() } else { p.list(hint)? };
    args[0].attr = Some(Attr::int(Type::I64, bits.into_iter().fold(0, |all, bit| all | bit)));
    Ok(())
}

fn has_only_named_hints(args: Shown) -> bool {
    args[0].attr.as_ref().and_then(Attr::as_i64).is_none_or(|bits| bits >> HINTS.len() == 0)
}

fn print_hints(p: &mut Printer, _: Op, args: Shown) {
    let bits = args[0].attr.as_ref().and_then(Attr::as_i64).unwrap_or(0);
    let hints = HINTS.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
    p.text(if bits == 0 { "none" } else { "" }).list(hints, |p, (_, hint)| p.text(hint));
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

fn parse_map_flags(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let Some((form, cases)) = args[0].form.and_then(|form| Some((form, keywords::cases(form)?))) else {
        return p.give_up();
    };
    let words: Vec<_> = p.list(Parser::keyword)?;
    let value = |word| cases.value(MAP_FLAGS.into_iter().find(|(own, _)| *own == word).map_or(word, |(_, case)| case));
    args[0].attr = keywords::from_value(form, words.into_iter().filter_map(value).fold(0, |all, bits| all | bits));
    Ok(())
}

fn print_map_flags(p: &mut Printer, _: Op, args: Shown) {
    let Some((cases, mut left)) =
        args[0].form.and_then(keywords::cases).zip(args[0].attr.as_ref().and_then(Attr::enum_value))
    else {
        return;
    };
    let first = MAP_FLAGS.into_iter().filter_map(|(word, case)| Some((word, cases.value(case)?)));
    p.text(if left == 0 { "none" } else { "" });
    let held = first.chain(cases.cases.iter().map(|case| (case.keyword, case.value))).filter(|&(_, bits)| {
        let is_held = bits != 0 && left & bits == bits;
        left &= if is_held { !bits } else { !0 };
        is_held
    });
    p.list(held, |p, (word, _)| p.text(word));
}
