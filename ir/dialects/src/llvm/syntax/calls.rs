//! The syntax of calls, which all end in `["tag"(%a : i32)] {…} : (types) -> type`.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{Attr, Name, NewOp, Op, Value, ValueId, Values};
use mlir_syntax::format::Arg;
use mlir_syntax::{Kind, Operands, Parsed, Parser, Printer};

use super::directives::{parse_bundles, print_bundles};
use super::{eat_case, eat_flag, parse_overriding_attrs, print_case};
use crate::common::function::{self, Signature};
use crate::llvm::attributes::{CONVENTION, CONVENTIONS, TAIL_CALL, TAIL_CALLS, case};
use crate::llvm::types::mnemonic;
use crate::llvm::views::{Call, optional_result_type};

/// The attributes that have a place of their own in the syntax.
const SPELLED: &[Name] = &[
    "callee",
    "intrin",
    "CConv",
    "TailCallKind",
    "var_callee_type",
    "op_bundle_sizes",
    "op_bundle_tags",
    "arg_attrs",
    "res_attrs",
    OPERAND_SEGMENTS,
];

/// The syntax has a place for the attributes of each argument and result and no more, and hides all that it may spell.
pub fn is_plain_call(op: Op) -> bool {
    let passed = if op.is("llvm.call_intrinsic") { op.group("args") } else { Call(op).arguments() };
    let fits = |name, count| op.attr(name).and_then(Attr::as_array).is_none_or(|all| all.len() == count);
    fits("arg_attrs", passed.len())
        && fits("res_attrs", op.results().len())
        && op.discardable_attrs().all(|(name, _)| !SPELLED.contains(name))
}

/// The operands of a call's head, whose types come only at its end.
struct Head {
    /// What an indirect call goes through.
    pointer: Option<ValueId>,
    arguments: Operands,
}

/// `fastcc tail @name(%a, %b) vararg(type) …`
pub fn parse_call(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("CConv", case(&CONVENTION, eat_case(parser, &CONVENTIONS)));
    op.set("TailCallKind", case(&TAIL_CALL, eat_case(parser, &TAIL_CALLS)));
    let head = parse_head(parser, op)?;
    parse_rest(parser, op, &head, &[])
}

pub fn print_call(printer: &mut Printer, op: Op) {
    print_case(printer, op, "CConv", &CONVENTIONS);
    print_case(printer, op, "TailCallKind", &TAIL_CALLS);
    let call = Call(op);
    print_head(printer, call);
    print_rest(printer, op, call.pointer(), call.arguments());
}

/// `fastcc @name(%a, %b) to ^normal unwind ^thrown vararg(type) …`
pub fn parse_invoke(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("CConv", case(&CONVENTION, eat_case(parser, &CONVENTIONS)));
    let head = parse_head(parser, op)?;
    parser.expect("to")?;
    let (normal, to_normal) = parser.successor_and_operands()?;
    parser.expect("unwind")?;
    let (unwind, to_unwind) = parser.successor_and_operands()?;
    op.successors.extend([normal, unwind]);
    parse_rest(parser, op, &head, &[&to_normal, &to_unwind])
}

pub fn print_invoke(printer: &mut Printer, op: Op) {
    print_case(printer, op, "CConv", &CONVENTIONS);
    let call = Call(op);
    print_head(printer, call);
    let destinations = [(" to ", "normalDestOperands"), (" unwind ", "unwindDestOperands")];
    for (block, (keyword, group)) in op.successors().zip(destinations) {
        printer.text(keyword).successor_and_operands(block, op.group(group));
    }
    print_rest(printer, op, call.pointer(), call.arguments());
}

/// `"llvm.name"(%a, %b) …`
pub fn parse_intrinsic(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("intrin", Attr::string(parser.string()?));
    let arguments = parser.operands_in("(", ")")?;
    parse_rest(parser, op, &Head { pointer: None, arguments }, &[])
}

pub fn print_intrinsic(printer: &mut Printer, op: Op) {
    printer.text(" ").list(op.attr("intrin"), Printer::attr).text("(").values(op.group("args")).text(")");
    print_rest(printer, op, None, op.group("args"));
}

/// `@name(%a, %b)` or `%pointer(%a, %b)`
fn parse_head(parser: &mut Parser, op: &mut NewOp) -> Parsed<Head> {
    let mut pointer = None;
    if parser.at_kind(Kind::Value) {
        pointer = Some(parser.operand()?);
    } else {
        op.set("callee", parser.symbol_ref()?);
    }
    Ok(Head { pointer, arguments: parser.operands_in("(", ")")? })
}

fn print_head(printer: &mut Printer, call: Call) {
    match call.attr("callee") {
        Some(callee) => printer.text(" ").attr(callee),
        None => printer.text(" ").values(call.pointer()),
    };
    printer.text("(").values(call.arguments()).text(")");
}

/// `passed` are the groups of operands that go to successors. They lie between the arguments and the bundles.
fn parse_rest(parser: &mut Parser, op: &mut NewOp, head: &Head, passed: &[&[ValueId]]) -> Parsed {
    if parser.eat("vararg") {
        op.set("var_callee_type", parser.enclosed("(", ")", Parser::ty)?.into());
    }
    let mut bundles: [Arg; 3] = Default::default();
    parse_bundles(parser, &mut bundles)?;
    let [bundled, _, tags] = bundles;
    parse_overriding_attrs(parser, op)?;
    let signature = parse_types(parser, op, head)?;

    let head_size = op.operands.len();
    let later_groups = passed.iter().copied().chain([&bundled.values[..]]);
    op.operands.extend(later_groups.clone().flatten().copied());
    op.set_segments([head_size].into_iter().chain(later_groups.map(|group| group.len())));

    op.set("op_bundle_sizes", Attr::i32_array(bundled.groups.iter().map(|&size| size as i64)));
    if let Some(tags) = tags.attr {
        op.attrs.push(("op_bundle_tags", tags));
    }
    signature.set_attrs(op);
    op.results = signature.results;
    Ok(())
}

/// `: !llvm.ptr, (types) -> type`. It gives the op the head's operands.
fn parse_types(parser: &mut Parser, op: &mut NewOp, head: &Head) -> Parsed<Signature> {
    parser.expect(":")?;
    if let Some(pointer) = head.pointer {
        let ty = parser.ty()?;
        parser.resolve(op, &[pointer], &[ty])?;
        parser.expect(",")?;
    }
    let start = parser.token().start;
    let signature = Signature::parse(parser, false)?;
    match signature.results[..] {
        [_, _, ..] => return parser.error(parser.since(start), "expected function with 0 or 1 result"),
        [only] if mnemonic(only) == "void" => {
            return parser.error(parser.since(start), "expected a non-void result type");
        }
        _ => parser.resolve(op, &head.arguments, &signature.inputs)?,
    }
    Ok(signature)
}

fn print_rest(printer: &mut Printer, op: Op, pointer: Option<Value>, arguments: Values) {
    if let Some(ty) = op.attr("var_callee_type") {
        printer.text(" vararg(").attr(ty).text(")");
    }
    print_bundles_of(printer, op);
    printer.attr_dict(op, SPELLED).text(" : ");
    if let Some(pointer) = pointer {
        printer.ty(pointer.ty()).text(", ");
    }
    printer.text("(").list(arguments.types().enumerate(), |printer, (index, ty)| {
        printer.ty(ty).dictionary(" ", function::attrs_at(op, "arg_attrs", index))
    });
    printer.text(") -> ");
    function::print_results(printer, op, optional_result_type(op).as_slice());
}

/// Hands the op's bundles to their directive.
fn print_bundles_of(printer: &mut Printer, op: Op) {
    let Some(sizes) = op.attr("op_bundle_sizes").and_then(Attr::as_i32s) else { return };
    if sizes.len() == 0 {
        return;
    }
    let bundled = op.group("op_bundle_operands");
    let values = Arg { values: bundled.ids(), groups: sizes.map(|size| size as usize).collect(), ..Arg::default() };
    let types = Arg { types: bundled.types().collect(), ..Arg::default() };
    let tags = Arg { attr: op.attr("op_bundle_tags").cloned(), ..Arg::default() };
    printer.text(" ");
    print_bundles(printer, &[values, types, tags]);
}

/// MLIR prints a dictionary here, but does not read one.
pub fn is_plain_landing_pad(op: Op) -> bool {
    op.discardable_attrs().next().is_none()
}

/// `cleanup (catch %a : type) (filter %b : type) {…} : type`
pub fn parse_landing_pad(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    eat_flag(parser, op, "cleanup", "cleanup");
    while parser.eat("(") {
        if parser.eat_one_of(&["catch", "filter"]).is_none() {
            return parser.expected("'catch' or 'filter'");
        }
        let clause = parser.operand()?;
        let ty = parser.colon_type()?;
        parser.resolve(op, &[clause], &[ty])?;
        parser.expect(")")?;
    }
    parser.attr_dict(op)?;
    op.results.push(parser.colon_type()?);
    Ok(())
}

pub fn print_landing_pad(printer: &mut Printer, op: Op) {
    printer.text(if op.attr("cleanup").is_some() { " cleanup " } else { " " });
    for clause in op.operands() {
        printer.text(if mnemonic(clause.ty()) == "array" { "(filter " } else { "(catch " });
        printer.value(clause).text(" : ").ty(clause.ty()).text(") ");
    }
    printer.attr_dict(op, &["cleanup"]).text(": ").ty(op.result_type());
}
