//! OpenACC. Most clauses can be given for some kinds of device only, which follow in brackets.

use mlir_core::{Attr, Op, Type};
use mlir_syntax::format::ArgKind::{Regions, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};

use crate::hooks::common::{
    ATTR, has_item_for_each_value, items, parts, parts_mut, print_typed_value, region_of, typed_value,
};
use crate::hooks::{Hooks, keywords};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, ..Hooks::NONE };

/// Where a clause's lists of devices are among its directive's arguments. The first two are its operands and their types.
#[derive(Clone, Copy)]
struct Clause {
    /// This has a device for each entry. Where the entries are groups of operands, the next has their sizes.
    devices: usize,
    /// This has the devices for which the keyword stands alone.
    bare: usize,
}

const OPERANDS: Clause = Clause { devices: 2, bare: 3 };
const WAITS: Clause = Clause { devices: 2, bare: 5 };
const GANGS: Clause = Clause { devices: 3, bare: 5 };
/// These two have no operands.
const GANG_DIMS: Clause = Clause { devices: 2, bare: 0 };
const DEVICES_ONLY: Clause = Clause { devices: 0, bare: 0 };

const DIRECTIVES: &[Directive] = &[
    Directive::new("Var", &[&[Values]], parse_variable, print_variable),
    Directive::new("VarPtrType", &[&[Types, ATTR]], parse_variable_type, print_variable_type),
    Directive::new(
        "AccVar",
        &[&[Values, Types]],
        |parser, args| {
            parser.expect(if parser.at("accVar") { "accVar" } else { "accPtr" })?;
            parser.enclosed("(", ")", |parser| typed_value(parser, args))
        },
        |printer, _, args| {
            let keyword = if args[1].types.iter().all(|&ty| is_pointer(ty)) { "accPtr(" } else { "accVar(" };
            print_typed_value(printer.text(keyword), args, 0).text(")");
        },
    ),
    Directive::new(
        "RecipeSym",
        &[&[ATTR]],
        |parser, args| parser.symbol_ref().map(|name| args[0].attr = Some(name)),
        |printer, _, args| _ = printer.list(&args[0].attr, Printer::attr),
    ),
    Directive::new("DeviceTypeOperands", &[&[Values, Types, ATTR]], parse_operands, |printer, _, args| {
        print_operands(printer, args)
    })
    .only_if(|_, args| has_item_for_each_value(args)),
    Directive::new(
        "DeviceTypeOperandsWithKeywordOnly",
        &[&[Values, Types, ATTR, ATTR]],
        |parser, args| parse_clause(parser, args, OPERANDS, parse_operands),
        |printer, _, args| print_clause(printer, args, OPERANDS, print_operands),
    )
    .only_if(holds_operands_or_keyword),
    operand_groups("NumGangs"),
    operand_groups("DeviceTypeOperandsWithSegment"),
    Directive::new(
        "WaitClause",
        &[&[Values, Types, ATTR, ATTR, ATTR, ATTR]],
        |parser, args| parse_clause_and_list(parser, args, WAITS, parse_waits),
        |printer, _, args| print_clause(printer, args, WAITS, print_waits),
    )
    .only_if(holds_waits),
    Directive::new(
        "GangClause",
        &[&[Values, Types, ATTR, ATTR, ATTR, ATTR]],
        |parser, args| parse_clause_and_list(parser, args, GANGS, parse_gangs),
        |printer, _, args| print_clause(printer, args, GANGS, print_gangs),
    )
    .only_if(holds_gangs),
    Directive::new(
        "RoutineGangClause",
        &[&[ATTR; 3]],
        |parser, args| parse_clause_and_list(parser, args, GANG_DIMS, parse_gang_dims),
        |printer, _, args| print_clause(printer, args, GANG_DIMS, print_gang_dims),
    )
    .only_if(holds_gang_dims),
    Directive::new(
        "DeviceTypeArrayAttr",
        &[&[ATTR]],
        |parser, args| parse_clause(parser, args, DEVICES_ONLY, |parser, _| parser.expected("'['")),
        |printer, _, args| {
            if !is_for_any(items(&args[0])) {
                printer.text("([").list(items(&args[0]), Printer::attr).text("])");
            }
        },
    )
    .only_if(|_, args| !items(&args[0]).is_empty()),
    Directive::new("BindName", &[&[ATTR; 4]], parse_bindings, print_bindings).only_if(holds_bindings),
    operands_or_flag("OperandsWithKeywordOnly"),
    operands_or_flag("OperandWithKeywordOnly"),
    Directive::new(
        "CombinedConstructsLoop",
        &[&[ATTR]],
        |parser, args| {
            let keyword = format!("{}_loop", parser.keyword()?);
            args[0].attr = args[0].form.and_then(|form| keywords::from_keyword(form, &keyword));
            if args[0].attr.is_some() { Ok(()) } else { parser.expected("compute construct name") }
        },
        |printer, _, args| _ = printer.text(keywords::of_arg(&args[0]).trim_end_matches("_loop")),
    ),
    Directive::new(
        "LoopControl",
        &[&[Regions, Values, Types, Values, Types, Values, Types]],
        parse_control,
        print_control,
    )
    .only_if(holds_control),
];

const fn operand_groups(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[Values, Types, ATTR, ATTR]],
        |parser, args| parse_groups(parser, args, OPERANDS.devices, |_, _| Ok(())),
        |printer, _, args| print_groups(printer, args, OPERANDS.devices, |_, _| {}),
    )
    .only_if(|_, args| are_groups(&args[0], &args[2], &args[3]))
}

/// `(%a, %b : types)`, or nothing, which sets a flag.
const fn operands_or_flag(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[Values, Types, ATTR]],
        |parser, args| {
            if parser.at("(") {
                return parse_typed_list(parser, args);
            }
            let [_values, _types, flag] = parts_mut(args);
            flag.attr = Some(Attr::unit());
            Ok(())
        },
        |printer, _, args| {
            if args[2].attr.is_none() {
                print_typed_list(printer, args);
            }
        },
    )
    .only_if(|_, args| args[0].values.is_empty() == args[2].attr.is_some())
}

/// MLIR's parser drops the devices for which the keyword stands alone, unless there is nothing else.
fn holds_operands_or_keyword(_: Op, args: Shown) -> bool {
    let [operands, _types, _devices, bare] = parts(args);
    let is_one_or_other = if operands.values.is_empty() { is_for_any(items(bare)) } else { items(bare).is_empty() };
    is_one_or_other && has_item_for_each_value(args)
}

/// Whether the operands fall into one group for each device, and no group is empty.
fn are_groups(operands: &Arg, devices: &Arg, sizes: &Arg) -> bool {
    let sizes = sizes.attr.as_ref().and_then(Attr::to_i64s).unwrap_or_default();
    sizes.len() == items(devices).len()
        && sizes.iter().all(|&size| size > 0)
        && sizes.iter().sum::<i64>() == operands.values.len() as i64
}

fn holds_waits(_: Op, args: Shown) -> bool {
    let [operands, _types, devices, sizes, has_number, bare] = parts(args);
    are_groups(operands, devices, sizes)
        && (has_number.attr.is_none() || items(has_number).len() == items(devices).len())
        && (!operands.values.is_empty() || is_for_any(items(bare)))
}

fn holds_gangs(_: Op, args: Shown) -> bool {
    let [operands, _types, _kinds, devices, sizes, bare] = parts(args);
    are_groups(operands, devices, sizes)
        && has_item_for_each_value(args)
        && !(operands.values.is_empty() && items(bare).is_empty())
}

fn holds_gang_dims(_: Op, args: Shown) -> bool {
    let [bare, dims, devices] = parts(args);
    items(dims).len() == items(devices).len() && (!items(dims).is_empty() || is_for_any(items(bare)))
}

fn holds_bindings(_: Op, args: Shown) -> bool {
    let [symbols, strings, symbol_devices, string_devices] = parts(args);
    items(symbols).len() == items(symbol_devices).len()
        && items(strings).len() == items(string_devices).len()
        && !(items(symbols).is_empty() && items(strings).is_empty())
}

/// `(%a, %b : types)`
fn parse_typed_list(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, types] = parts_mut(args);
    parser.enclosed("(", ")", |parser| {
        values.values = parser.list(Parser::operand)?;
        parser.expect(":")?;
        types.types = parser.types()?;
        Ok(())
    })
}

fn print_typed_list<'a, 'p>(printer: &'a mut Printer<'p>, args: &[Arg]) -> &'a mut Printer<'p> {
    printer.text("(").values(args[0].values.iter().copied()).text(" : ").types(args[1].types.iter().copied()).text(")")
}

fn is_pointer(ty: Type) -> bool {
    ty.is_memref() || ty.as_instance("llvm.ptr").is_some()
}

/// `varPtr(%x`, whose parenthesis the type closes.
fn parse_variable(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    parser.expect_all(&[if parser.at("var") { "var" } else { "varPtr" }, "("])?;
    args[0].values.push(parser.operand()?);
    Ok(())
}

fn print_variable(printer: &mut Printer, op: Op, args: Shown) {
    let keyword = if op.group(args[0].name).types().all(is_pointer) { "varPtr(" } else { "var(" };
    printer.text(keyword).values(args[0].values.iter().copied());
}

/// What a variable of this type holds, where that goes without saying.
fn pointee(ty: Type) -> Option<Type> {
    ty.is_memref().then(|| ty.element())
}

fn parse_variable_type(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [variable, held] = parts_mut(args);
    let ty = parser.ty()?;
    parser.expect(")")?;
    let held_type = if parser.eat("varType") { Some(parser.enclosed("(", ")", Parser::ty)?) } else { pointee(ty) };
    let Some(held_type) = held_type else { return parser.give_up() };
    variable.types.push(ty);
    held.attr = Some(held_type.into());
    Ok(())
}

fn print_variable_type(printer: &mut Printer, _: Op, args: Shown) {
    let [variable, held] = parts(args);
    let held = held.attr.as_ref().and_then(Attr::as_type);
    printer.types(variable.types.iter().copied()).text(")");
    if variable.types.first().is_some_and(|&ty| pointee(ty) != held) {
        printer.text(" varType(").types(held).text(")");
    }
}

fn any_device(parser: &mut Parser) -> Parsed<Attr> {
    keywords::named(parser, "acc.device_type", "none")
}

fn is_for_any(devices: &[Attr]) -> bool {
    matches!(devices, [only] if keywords::of(only) == "none")
}

fn parse_device(parser: &mut Parser) -> Parsed<Attr> {
    if parser.at("[") { parser.enclosed("[", "]", Parser::attr) } else { any_device(parser) }
}

fn print_device<'a, 'p>(printer: &'a mut Printer<'p>, device: &Attr) -> &'a mut Printer<'p> {
    if keywords::of(device) == "none" { printer } else { printer.text(" [").attr(device).text("]") }
}

/// Nothing, or `([devices], entries)`.
fn parse_clause(
    parser: &mut Parser,
    args: &mut [Arg],
    clause: Clause,
    entries: fn(&mut Parser, &mut [Arg]) -> Parsed,
) -> Parsed {
    if !parser.eat("(") {
        args[clause.bare].attr = Some(Attr::array([any_device(parser)?]));
        return Ok(());
    }
    if parser.at("[") {
        let devices: Vec<_> = parser.delimited("[", "]", Parser::attr)?;
        args[clause.bare].attr = Some(Attr::array(devices));
        if !parser.eat(",") {
            return parser.expect(")");
        }
    }
    entries(parser, args)?;
    parser.expect(")")
}

/// Likewise, for a clause that has an empty list where the keyword stands alone for no device.
fn parse_clause_and_list(
    parser: &mut Parser,
    args: &mut [Arg],
    clause: Clause,
    entries: fn(&mut Parser, &mut [Arg]) -> Parsed,
) -> Parsed {
    parse_clause(parser, args, clause, entries)?;
    args[clause.bare].attr.get_or_insert(Attr::array([]));
    Ok(())
}

/// The counterpart of both.
fn print_clause(printer: &mut Printer, args: Shown, clause: Clause, entries: fn(&mut Printer, Shown)) {
    let bare = items(&args[clause.bare]);
    let has_entries = !items(&args[clause.devices]).is_empty();
    if !has_entries && is_for_any(bare) {
        return;
    }
    printer.text("(");
    if !bare.is_empty() {
        printer.text("[").list(bare, Printer::attr).text(if has_entries { "], " } else { "]" });
    }
    entries(printer, args);
    printer.text(")");
}

/// `%a : type [device], …`
fn parse_operands(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let devices: Vec<_> = parser.list(|parser| {
        typed_value(parser, args)?;
        parse_device(parser)
    })?;
    args[OPERANDS.devices].attr = Some(Attr::array(devices));
    Ok(())
}

fn print_operands(printer: &mut Printer, args: Shown) {
    printer.list(items(&args[OPERANDS.devices]).iter().enumerate(), |printer, (index, device)| {
        print_typed_value(printer, args, index);
        print_device(printer, device)
    });
}

/// `{%a : type, …} [device], …`. The devices go to the argument at `devices` and the groups' sizes to the next.
/// `prefix` reads what comes before an operand, given whether that is the first of its group.
fn parse_groups(
    parser: &mut Parser,
    args: &mut [Arg],
    devices: usize,
    mut prefix: impl FnMut(&mut Parser, bool) -> Parsed,
) -> Parsed {
    let (sizes, kinds): (Vec<i64>, Vec<Attr>) = parser.list(|parser| {
        let mut size = 0;
        parser.delimited::<(), ()>("{", "}", |parser| {
            prefix(parser, size == 0)?;
            size += 1;
            typed_value(parser, args)
        })?;
        Ok((size, parse_device(parser)?))
    })?;
    args[devices].attr = Some(Attr::array(kinds));
    args[devices + 1].attr = Some(Attr::i32_array(sizes));
    Ok(())
}

/// An operand in one of a clause's groups.
struct Member {
    /// Among all of the clause's operands.
    index: usize,
    group: usize,
    is_first: bool,
}

/// `prefix` writes what comes before an operand.
fn print_groups(printer: &mut Printer, args: Shown, devices: usize, prefix: impl Fn(&mut Printer, Member)) {
    let sizes = args[devices + 1].attr.as_ref().and_then(Attr::to_i64s).unwrap_or_default();
    let mut end = 0;
    printer.list(items(&args[devices]).iter().zip(sizes).enumerate(), |printer, (group, (device, size))| {
        let start = end;
        end = args[0].values.len().min(start + size.max(0) as usize);
        printer.text("{").list(start..end, |printer, index| {
            prefix(printer, Member { index, group, is_first: index == start });
            print_typed_value(printer, args, index)
        });
        print_device(printer.text("}"), device)
    });
}

/// `{devnum: %a : type, %b : type} [device], …`
fn parse_waits(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut numbered = Vec::new();
    parse_groups(parser, args, WAITS.devices, |parser, is_first| {
        if is_first {
            let has_number = parser.eat("devnum");
            numbered.push(Attr::bool(has_number));
            if has_number {
                parser.expect(":")?;
            }
        }
        Ok(())
    })?;
    let [_values, _types, _devices, _sizes, has_number] = parts_mut(args);
    has_number.attr = Some(Attr::array(numbered));
    Ok(())
}

fn print_waits(printer: &mut Printer, args: Shown) {
    let [_values, _types, _devices, _sizes, has_number] = parts(args);
    print_groups(printer, args, WAITS.devices, |printer, member| {
        if member.is_first && items(has_number).get(member.group).and_then(Attr::as_bool) == Some(true) {
            printer.text("devnum: ");
        }
    });
}

/// `{num=%a : type, static=%b : type} [device], …`
fn parse_gangs(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut read = Vec::new();
    parse_groups(parser, args, GANGS.devices, |parser, _| {
        let Some(kind) = parser.eat_one_of(&["num", "dim", "static"]) else {
            return parser.expected("num, dim or static");
        };
        read.push(keywords::named(parser, "acc.gang_arg_type", ["Num", "Dim", "Static"][kind])?);
        parser.expect("=")
    })?;
    let [_values, _types, kinds] = parts_mut(args);
    kinds.attr = Some(Attr::array(read));
    Ok(())
}

fn print_gangs(printer: &mut Printer, args: Shown) {
    let [_values, _types, kinds] = parts(args);
    print_groups(printer, args, GANGS.devices, |printer, member| {
        if let Some(kind) = items(kinds).get(member.index) {
            printer.text(&keywords::of(kind).to_lowercase()).text("=");
        }
    });
}

/// `dim: 1 : i64 [device], …`
fn parse_gang_dims(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (read_dims, read_devices): (Vec<_>, Vec<_>) = parser.list(|parser| {
        parser.expect_all(&["dim", ":"])?;
        Ok((parser.attr()?, parse_device(parser)?))
    })?;
    let [_bare, dims, devices] = parts_mut(args);
    dims.attr = Some(Attr::array(read_dims));
    devices.attr = Some(Attr::array(read_devices));
    Ok(())
}

fn print_gang_dims(printer: &mut Printer, args: Shown) {
    let [_bare, dims, devices] = parts(args);
    print_per_device(printer, "dim: ", [(dims, devices)]);
}

/// Symbols and strings are kept apart, each with their devices.
fn parse_bindings(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let all: Vec<_> = parser.list(|parser| Ok((parser.attr()?, parse_device(parser)?)))?;
    // MLIR drops a name that is of neither kind.
    let keep = |names: &mut Arg, devices: &mut Arg, is_of_kind: fn(&Attr) -> bool| {
        let (kept_names, kept_devices): (Vec<_>, Vec<_>) =
            all.iter().filter(|(name, _)| is_of_kind(name)).cloned().unzip();
        names.attr = Some(Attr::array(kept_names));
        devices.attr = Some(Attr::array(kept_devices));
    };
    let [symbols, strings, symbol_devices, string_devices] = parts_mut(args);
    keep(symbols, symbol_devices, |name| name.as_symbol_path().is_some());
    keep(strings, string_devices, |name| name.as_bytes().is_some());
    Ok(())
}

fn print_bindings(printer: &mut Printer, _: Op, args: Shown) {
    let [symbols, strings, symbol_devices, string_devices] = parts(args);
    print_per_device(printer, "", [(symbols, symbol_devices), (strings, string_devices)]);
}

fn print_per_device<const N: usize>(printer: &mut Printer, prefix: &str, lists: [(&Arg, &Arg); N]) {
    let entries = lists.into_iter().flat_map(|(values, devices)| items(values).iter().zip(items(devices)));
    printer.list(entries, |printer, (value, device)| print_device(printer.text(prefix).attr(value), device));
}

/// `control(%i : index) = (%lower : index) to (%upper : index) step (%step : index) { … }`, or the region alone.
fn parse_control(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut counters = Vec::new();
    if parser.eat("control") {
        counters = parser.delimited("(", ")", |parser| parser.typed_argument(false))?;
        for (before, bounds) in ["=", "to", "step"].into_iter().zip(args[1..].chunks_mut(2)) {
            parser.expect(before)?;
            parse_typed_list(parser, bounds)?;
        }
    }
    args[0].regions.push(parser.region(&counters)?);
    Ok(())
}

/// The bounds are written only with counters, and there is one of each kind for each.
fn holds_control(op: Op, args: Shown) -> bool {
    let counters = region_of(op, &args[0]).map_or(0, |body| body.args().len());
    args[1..].chunks(2).all(|bounds| bounds[0].values.len() == counters)
}

fn print_control(printer: &mut Printer, op: Op, args: Shown) {
    let Some(body) = region_of(op, &args[0]) else { return };
    if !body.args().is_empty() {
        printer
            .text("control(")
            .list(body.args(), |printer, counter| printer.value(counter).text(" : ").ty(counter.ty()))
            .text(")");
        for (before, bounds) in [" = ", " to ", "  step "].into_iter().zip(args[1..].chunks(2)) {
            print_typed_list(printer.text(before), bounds);
        }
        printer.text(" ");
    }
    printer.styled_region(body, RegionStyle::BODY);
}
