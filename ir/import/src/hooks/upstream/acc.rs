//! OpenACC. Most clauses can be given for some kinds of device only, which follow in brackets.

use mlir_core::{Attr, Op, Type};
use mlir_syntax::format::ArgKind::{Regions, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};

use crate::hooks::common::{ATTR, has_item_for_each_value, items, parts, print_typed_value, region_of, typed_value};
use crate::hooks::{Hooks, keywords};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, ..Hooks::NONE };

const DIRECTIVES: &[Directive] = &[
    Directive::new("Var", &[&[Values]], parse_variable, print_variable),
    Directive::new("VarPtrType", &[&[Types, ATTR]], parse_variable_type, print_variable_type),
    Directive::new(
        "AccVar",
        &[&[Values, Types]],
        |p, args| {
            p.expect(if p.at("accVar") { "accVar" } else { "accPtr" })?;
            p.enclosed("(", ")", |p| typed_value(p, args))
        },
        |p, _, args| {
            let keyword = if args[1].types.iter().all(|&ty| is_pointer(ty)) { "accPtr(" } else { "accVar(" };
            print_typed_value(p.text(keyword), args, 0).text(")");
        },
    ),
    Directive::new(
        "RecipeSym",
        &[&[ATTR]],
        |p, args| p.symbol_ref().map(|name| args[0].attr = Some(name)),
        |p, _, args| _ = p.list(&args[0].attr, Printer::attr),
    ),
    Directive::new("DeviceTypeOperands", &[&[Values, Types, ATTR]], parse_operands, |p, _, args| {
        print_operands(p, args)
    })
    .only_if(has_item_for_each_value),
    Directive::new(
        "DeviceTypeOperandsWithKeywordOnly",
        &[&[Values, Types, ATTR, ATTR]],
        |p, args| parse_clause(p, args, 3, parse_operands),
        |p, _, args| print_clause(p, args, 3, 2, print_operands),
    )
    .only_if(holds_operands_or_keyword),
    operand_groups("NumGangs"),
    operand_groups("DeviceTypeOperandsWithSegment"),
    Directive::new(
        "WaitClause",
        &[&[Values, Types, ATTR, ATTR, ATTR, ATTR]],
        |p, args| parse_clause(p, args, 5, parse_waits).map(|()| _ = args[5].attr.get_or_insert(Attr::array([]))),
        |p, _, args| print_clause(p, args, 5, 2, print_waits),
    )
    .only_if(holds_waits),
    Directive::new(
        "GangClause",
        &[&[Values, Types, ATTR, ATTR, ATTR, ATTR]],
        |p, args| parse_clause(p, args, 5, parse_gangs).map(|()| _ = args[5].attr.get_or_insert(Attr::array([]))),
        |p, _, args| print_clause(p, args, 5, 3, print_gangs),
    )
    .only_if(holds_gangs),
    Directive::new(
        "RoutineGangClause",
        &[&[ATTR; 3]],
        |p, args| parse_clause(p, args, 0, parse_gang_dims).map(|()| _ = args[0].attr.get_or_insert(Attr::array([]))),
        |p, _, args| print_clause(p, args, 0, 2, |p, args| print_per_device(p, "dim: ", [(&args[1], &args[2])])),
    )
    .only_if(holds_gang_dims),
    Directive::new(
        "DeviceTypeArrayAttr",
        &[&[ATTR]],
        |p, args| parse_clause(p, args, 0, |p, _| p.expected("'['")),
        |p, _, args| {
            if !is_for_any(items(&args[0])) {
                p.text("([").list(items(&args[0]), Printer::attr).text("])");
            }
        },
    )
    .only_if(|args| !items(&args[0]).is_empty()),
    Directive::new("BindName", &[&[ATTR; 4]], parse_bindings, |p, _, args| {
        print_per_device(p, "", [(&args[0], &args[2]), (&args[1], &args[3])])
    })
    .only_if(holds_bindings),
    operands_or_flag("OperandsWithKeywordOnly"),
    operands_or_flag("OperandWithKeywordOnly"),
    Directive::new(
        "CombinedConstructsLoop",
        &[&[ATTR]],
        |p, args| {
            let keyword = format!("{}_loop", p.keyword()?);
            args[0].attr = args[0].form.and_then(|form| keywords::from_keyword(form, &keyword));
            if args[0].attr.is_some() { Ok(()) } else { p.expected("compute construct name") }
        },
        |p, _, args| _ = p.text(keywords::of_arg(&args[0]).trim_end_matches("_loop")),
    ),
    Directive::new(
        "LoopControl",
        &[&[Regions, Values, Types, Values, Types, Values, Types]],
        parse_control,
        print_control,
    ),
];

const fn operand_groups(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[Values, Types, ATTR, ATTR]],
        |p, args| parse_groups(p, args, 2, |_, _| Ok(())),
        |p, _, args| print_groups(p, args, 2, |_, _, _| {}),
    )
    .only_if(|args| are_groups(&args[0], &args[2], &args[3]))
}

/// `(%a, %b : types)`, or nothing, which sets a flag.
const fn operands_or_flag(name: &'static str) -> Directive {
    Directive::new(
        name,
        &[&[Values, Types, ATTR]],
        |p, args| {
            args[2].attr = (!p.at("(")).then(Attr::unit);
            if p.at("(") { parse_typed_list(p, args) } else { Ok(()) }
        },
        |p, _, args| {
            if args[2].attr.is_none() {
                print_typed_list(p, args);
            }
        },
    )
    .only_if(|args| args[0].values.is_empty() == args[2].attr.is_some())
}

/// MLIR's parser drops the devices for which the keyword stands alone, unless there is nothing else.
fn holds_operands_or_keyword(args: Shown) -> bool {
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

fn holds_waits(args: Shown) -> bool {
    let [operands, _types, devices, sizes, has_number, bare] = parts(args);
    are_groups(operands, devices, sizes)
        && (has_number.attr.is_none() || items(has_number).len() == items(devices).len())
        && (!operands.values.is_empty() || is_for_any(items(bare)))
}

fn holds_gangs(args: Shown) -> bool {
    let [operands, _types, _kinds, devices, sizes, bare] = parts(args);
    are_groups(operands, devices, sizes)
        && has_item_for_each_value(args)
        && !(operands.values.is_empty() && items(bare).is_empty())
}

fn holds_gang_dims(args: Shown) -> bool {
    let [bare, dims, devices] = parts(args);
    items(dims).len() == items(devices).len() && (!items(dims).is_empty() || is_for_any(items(bare)))
}

fn holds_bindings(args: Shown) -> bool {
    let [symbols, strings, symbol_devices, string_devices] = parts(args);
    items(symbols).len() == items(symbol_devices).len()
        && items(strings).len() == items(string_devices).len()
        && !(items(symbols).is_empty() && items(strings).is_empty())
}

/// `(%a, %b : types)`
fn parse_typed_list(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    p.enclosed("(", ")", |p| {
        args[0].values = p.list(Parser::operand)?;
        p.expect(":")?;
        p.types().map(|types| args[1].types = types)
    })
}

fn print_typed_list<'a, 'p>(p: &'a mut Printer<'p>, args: &[Arg]) -> &'a mut Printer<'p> {
    p.text("(").values(args[0].values.iter().copied()).text(" : ").types(args[1].types.iter().copied()).text(")")
}

fn is_pointer(ty: Type) -> bool {
    ty.is_memref() || ty.as_instance("llvm.ptr").is_some()
}

/// `varPtr(%x`, whose parenthesis the type closes.
fn parse_variable(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    p.expect_all(&[if p.at("var") { "var" } else { "varPtr" }, "("])?;
    p.operand().map(|variable| args[0].values.push(variable))
}

fn print_variable(p: &mut Printer, op: Op, args: Shown) {
    let keyword = if op.group(args[0].name).types().all(is_pointer) { "varPtr(" } else { "var(" };
    p.text(keyword).values(args[0].values.iter().copied());
}

/// What a variable of this type holds, where that goes without saying.
fn pointee(ty: Type) -> Option<Type> {
    ty.is_memref().then(|| ty.element())
}

fn parse_variable_type(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let ty = p.ty()?;
    p.expect(")")?;
    let held = if p.eat("varType") { Some(p.enclosed("(", ")", Parser::ty)?) } else { pointee(ty) };
    let Some(held) = held else { return p.give_up() };
    args[0].types.push(ty);
    args[1].attr = Some(held.into());
    Ok(())
}

fn print_variable_type(p: &mut Printer, _: Op, args: Shown) {
    let held = args[1].attr.as_ref().and_then(Attr::as_type);
    p.types(args[0].types.iter().copied()).text(")");
    if args[0].types.first().is_some_and(|&ty| pointee(ty) != held) {
        p.text(" varType(").types(held).text(")");
    }
}

fn any_device(p: &mut Parser) -> Parsed<Attr> {
    keywords::named(p, "acc.device_type", "none")
}

fn is_for_any(devices: &[Attr]) -> bool {
    matches!(devices, [only] if keywords::of(only) == "none")
}

fn parse_device(p: &mut Parser) -> Parsed<Attr> {
    if p.at("[") { p.enclosed("[", "]", Parser::attr) } else { any_device(p) }
}

fn print_device<'a, 'p>(p: &'a mut Printer<'p>, device: &Attr) -> &'a mut Printer<'p> {
    if keywords::of(device) == "none" { p } else { p.text(" [").attr(device).text("]") }
}

/// Nothing, or `([devices], entries)`. The argument at `bare` has the devices for which the keyword stands alone.
fn parse_clause(
    p: &mut Parser,
    args: &mut [Arg],
    bare: usize,
    entries: fn(&mut Parser, &mut [Arg]) -> Parsed,
) -> Parsed {
    if !p.eat("(") {
        return any_device(p).map(|any| args[bare].attr = Some(Attr::array([any])));
    }
    if p.at("[") {
        args[bare].attr = Some(Attr::array(p.delimited::<_, Vec<_>>("[", "]", Parser::attr)?));
        if !p.eat(",") {
            return p.expect(")");
        }
    }
    entries(p, args).and_then(|()| p.expect(")"))
}

/// The argument at `devices` has one for each entry.
fn print_clause(p: &mut Printer, args: Shown, bare: usize, devices: usize, entries: fn(&mut Printer, Shown)) {
    let (bare, has_entries) = (items(&args[bare]), !items(&args[devices]).is_empty());
    if !has_entries && is_for_any(bare) {
        return;
    }
    p.text("(");
    if !bare.is_empty() {
        p.text("[").list(bare, Printer::attr).text(if has_entries { "], " } else { "]" });
    }
    entries(p, args);
    p.text(")");
}

/// `%a : type [device], …`
fn parse_operands(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let devices: Vec<_> = p.list(|p| typed_value(p, args).and_then(|()| parse_device(p)))?;
    args[2].attr = Some(Attr::array(devices));
    Ok(())
}

fn print_operands(p: &mut Printer, args: Shown) {
    p.list(items(&args[2]).iter().enumerate(), |p, (index, device)| {
        print_device(print_typed_value(p, args, index), device)
    });
}

/// `{%a : type, …} [device], …`. The devices go to the argument at `devices` and the groups' sizes to the next.
/// `prefix` reads what comes before an operand, given its place in the group.
fn parse_groups(
    p: &mut Parser,
    args: &mut [Arg],
    devices: usize,
    mut prefix: impl FnMut(&mut Parser, i64) -> Parsed,
) -> Parsed {
    let (sizes, kinds): (Vec<i64>, Vec<Attr>) = p.list(|p| {
        let mut size = 0;
        p.delimited::<(), ()>("{", "}", |p| {
            size += 1;
            prefix(p, size - 1).and_then(|()| typed_value(p, args))
        })?;
        Ok((size, parse_device(p)?))
    })?;
    (args[devices].attr, args[devices + 1].attr) = (Some(Attr::array(kinds)), Some(Attr::i32_array(sizes)));
    Ok(())
}

/// `prefix` gets the group that an operand is the first of, if any, and its place among all.
fn print_groups(p: &mut Printer, args: Shown, devices: usize, prefix: impl Fn(&mut Printer, Option<usize>, usize)) {
    let (sizes, mut end) = (args[devices + 1].attr.as_ref().and_then(Attr::to_i64s).unwrap_or_default(), 0);
    p.list(items(&args[devices]).iter().zip(sizes).enumerate(), |p, (group, (device, size))| {
        let start = end;
        end = args[0].values.len().min(start + size.max(0) as usize);
        p.text("{").list(start..end, |p, index| {
            prefix(p, (index == start).then_some(group), index);
            print_typed_value(p, args, index)
        });
        print_device(p.text("}"), device)
    });
}

fn parse_waits(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut numbered = Vec::new();
    parse_groups(p, args, 2, |p, place| {
        let has_number = place == 0 && p.eat("devnum");
        numbered.extend((place == 0).then(|| Attr::bool(has_number)));
        if has_number { p.expect(":") } else { Ok(()) }
    })?;
    args[4].attr = Some(Attr::array(numbered));
    Ok(())
}

fn print_waits(p: &mut Printer, args: Shown) {
    print_groups(p, args, 2, |p, group, _| {
        let has_number = group.and_then(|group| items(&args[4]).get(group)?.as_bool()) == Some(true);
        p.text(if has_number { "devnum: " } else { "" });
    });
}

fn parse_gangs(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut kinds = Vec::new();
    parse_groups(p, args, 3, |p, _| {
        let Some(kind) = p.eat_one_of(&["num", "dim", "static"]) else { return p.expected("num, dim or static") };
        kinds.push(keywords::named(p, "acc.gang_arg_type", ["Num", "Dim", "Static"][kind])?);
        p.expect("=")
    })?;
    args[2].attr = Some(Attr::array(kinds));
    Ok(())
}

fn print_gangs(p: &mut Printer, args: Shown) {
    print_groups(p, args, 3, |p, _, index| {
        p.list(items(&args[2]).get(index), |p, kind| p.text(&keywords::of(kind).to_lowercase()).text("="));
    });
}

fn parse_gang_dims(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let (dims, devices): (Vec<_>, Vec<_>) = p.list(|p| {
        p.expect_all(&["dim", ":"])?;
        Ok((p.attr()?, parse_device(p)?))
    })?;
    (args[1].attr, args[2].attr) = (Some(Attr::array(dims)), Some(Attr::array(devices)));
    Ok(())
}

/// Symbols and strings are kept apart, each with their devices.
fn parse_bindings(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let all: Vec<_> = p.list(|p| Ok((p.attr()?, parse_device(p)?)))?;
    // MLIR drops a name that is of neither kind.
    let kinds: [fn(&Attr) -> bool; 2] = [|name| name.as_symbol_path().is_some(), |name| name.as_bytes().is_some()];
    for (index, is_of_kind) in kinds.into_iter().enumerate() {
        let (names, devices): (Vec<_>, Vec<_>) = all.iter().filter(|(name, _)| is_of_kind(name)).cloned().unzip();
        (args[index].attr, args[index + 2].attr) = (Some(Attr::array(names)), Some(Attr::array(devices)));
    }
    Ok(())
}

fn print_per_device<const N: usize>(p: &mut Printer, prefix: &str, lists: [(&Arg, &Arg); N]) {
    let entries = lists.into_iter().flat_map(|(values, devices)| items(values).iter().zip(items(devices)));
    p.list(entries, |p, (value, device)| print_device(p.text(prefix).attr(value), device));
}

/// `control(%i : index) = (%lower : index) to (%upper : index) step (%step : index) { … }`, or the region alone.
fn parse_control(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let mut counters = Vec::new();
    if p.eat("control") {
        counters = p.delimited("(", ")", |p| p.typed_argument(false))?;
        for (before, bounds) in ["=", "to", "step"].into_iter().zip(args[1..].chunks_mut(2)) {
            p.expect(before)?;
            parse_typed_list(p, bounds)?;
        }
    }
    p.region(&counters).map(|body| args[0].regions.push(body))
}

fn print_control(p: &mut Printer, op: Op, args: Shown) {
    let Some(body) = region_of(op, &args[0]) else { return };
    if !body.args().is_empty() {
        p.text("control(").list(body.args(), |p, counter| p.value(counter).text(" : ").ty(counter.ty())).text(")");
        for (before, bounds) in [" = ", " to ", "  step "].into_iter().zip(args[1..].chunks(2)) {
            print_typed_list(p.text(before), bounds);
        }
        p.text(" ");
    }
    p.styled_region(body, RegionStyle::BODY);
}
