//! The syntax of calls, which all end in `["tag"(%a : i32)] {…} : (types) -> type`.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{Attr, Name, NewOp, Op, ValueId, Values};
use mlir_syntax::format::Arg;
use mlir_syntax::{Kind, Operands, Parsed, Parser, Printer};

use super::attributes::{CONVENTION, CONVENTIONS, TAIL_CALL, TAIL_CALLS, case, eat_case, print_case};
use super::calls::arguments;
use super::directives::{parse_bundles, print_bundles};
use super::types::name;
use crate::common::function::{self, Signature};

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
pub(super) fn is_plain_call(op: Op) -> bool {
    let passed = if op.is("llvm.call_intrinsic") { op.group("args") } else { arguments(op) };
    let fits = |name, count| op.attr(name).and_then(Attr::as_array).is_none_or(|all| all.len() == count);
    fits("arg_attrs", passed.len())
        && fits("res_attrs", op.results().len())
        && op.discardable_attrs().all(|(name, _)| !SPELLED.contains(name))
}

/// `fastcc tail @name(%a, %b) vararg(type) …`
pub(super) fn parse_call(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("CConv", case(&CONVENTION, eat_case(p, &CONVENTIONS)));
    op.set("TailCallKind", case(&TAIL_CALL, eat_case(p, &TAIL_CALLS)));
    let (pointer, arguments) = parse_callee(p, op)?;
    parse_rest(p, op, pointer, &arguments, &[])
}

pub(super) fn print_call(p: &mut Printer, op: Op) {
    print_case(p, op, "CConv", &CONVENTIONS);
    print_case(p, op, "TailCallKind", &TAIL_CALLS);
    print_rest(print_callee(p, op), op, arguments(op));
}

/// `fastcc @name(%a, %b) to ^normal unwind ^thrown vararg(type) …`
pub(super) fn parse_invoke(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("CConv", case(&CONVENTION, eat_case(p, &CONVENTIONS)));
    let (pointer, arguments) = parse_callee(p, op)?;
    let (normal, to_normal) = p.expect("to").and_then(|()| p.successor_and_operands())?;
    let (unwind, to_unwind) = p.expect("unwind").and_then(|()| p.successor_and_operands())?;
    op.successors.extend([normal, unwind]);
    parse_rest(p, op, pointer, &arguments, &[&to_normal, &to_unwind])
}

pub(super) fn print_invoke(p: &mut Printer, op: Op) {
    print_case(p, op, "CConv", &CONVENTIONS);
    print_callee(p, op);
    for (block, (keyword, group)) in
        op.successors().zip([(" to ", "normalDestOperands"), (" unwind ", "unwindDestOperands")])
    {
        p.text(keyword).successor_and_operands(block, op.group(group));
    }
    print_rest(p, op, arguments(op));
}

/// `"llvm.name"(%a, %b) …`
pub(super) fn parse_intrinsic(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("intrin", Attr::string(p.string()?));
    let arguments = p.operands_in("(", ")")?;
    parse_rest(p, op, None, &arguments, &[])
}

pub(super) fn print_intrinsic(p: &mut Printer, op: Op) {
    p.text(" ").list(op.attr("intrin"), Printer::attr).text("(").values(op.group("args")).text(")");
    print_rest(p, op, op.group("args"));
}

/// The pointer of an indirect call, and the arguments.
fn parse_callee(p: &mut Parser, op: &mut NewOp) -> Parsed<(Option<ValueId>, Operands)> {
    let pointer = if p.at_kind(Kind::Value) { Some(p.operand()?) } else { None };
    if pointer.is_none() {
        op.set("callee", p.symbol_ref()?);
    }
    Ok((pointer, p.operands_in("(", ")")?))
}

fn print_callee<'a, 'p>(p: &'a mut Printer<'p>, op: Op) -> &'a mut Printer<'p> {
    match op.attr("callee") {
        Some(callee) => p.text(" ").attr(callee),
        None => p.text(" ").value(op.operand(0)),
    };
    p.text("(").values(arguments(op)).text(")")
}

/// `passed` are the groups of operands between the arguments and the bundles.
fn parse_rest(
    p: &mut Parser,
    op: &mut NewOp,
    pointer: Option<ValueId>,
    arguments: &[ValueId],
    passed: &[&[ValueId]],
) -> Parsed {
    if p.eat("vararg") {
        op.set("var_callee_type", p.enclosed("(", ")", Parser::ty)?.into());
    }
    let mut bundles: [Arg; 3] = Default::default();
    parse_bundles(p, &mut bundles)?;
    let [bundled, _, tags] = bundles;
    let mut written = NewOp::default();
    p.attr_dict(&mut written)?;
    written.attrs.into_iter().for_each(|(name, value)| _ = op.set(name, value));
    p.expect(":")?;
    if let Some(pointer) = pointer {
        let ty = p.ty()?;
        p.resolve(op, &[pointer], &[ty])?;
        p.expect(",")?;
    }
    let (start, signature) = (p.token().start, Signature::parse(p, false)?);
    match signature.results[..] {
        [_, _, ..] => return p.error(p.since(start), "expected function with 0 or 1 result"),
        [only] if name(only) == "void" => return p.error(p.since(start), "expected a non-void result type"),
        _ => p.resolve(op, arguments, &signature.inputs)?,
    }
    let called = op.operands.len();
    let groups = || passed.iter().copied().chain([&bundled.values[..]]);
    op.operands.extend(groups().flatten().copied());
    op.set_segments([called].into_iter().chain(groups().map(<[_]>::len)));
    op.set("op_bundle_sizes", Attr::i32_array(bundled.groups.iter().map(|&size| size as i64)));
    op.attrs.extend(tags.attr.map(|tags| ("op_bundle_tags", tags)));
    signature.set_attrs(op);
    op.results = signature.results;
    Ok(())
}

fn print_rest(p: &mut Printer, op: Op, arguments: Values) {
    p.list(op.attr("var_callee_type"), |p, ty| p.text(" vararg(").attr(ty).text(")"));
    if let Some(sizes) = op.attr("op_bundle_sizes").and_then(Attr::as_i32s).filter(|sizes| sizes.len() > 0) {
        let (bundled, groups) = (op.group("op_bundle_operands"), sizes.map(|size| size as usize).collect());
        let values = Arg { values: bundled.ids(), groups, ..Arg::default() };
        let types = Arg { types: bundled.types().collect(), ..Arg::default() };
        print_bundles(
            p.text(" "),
            &[values, types, Arg { attr: op.attr("op_bundle_tags").cloned(), ..Arg::default() }],
        );
    }
    p.attr_dict(op, SPELLED).text(" : ");
    if op.attr("callee").or(op.attr("intrin")).is_none() {
        p.ty(op.operand(0).ty()).text(", ");
    }
    p.text("(").list(arguments.types().enumerate(), |p, (index, ty)| {
        p.ty(ty).dictionary(" ", function::attrs_at(op, "arg_attrs", index))
    });
    function::print_results(p.text(") -> "), op, op.results().types().next().as_slice());
}

/// MLIR prints a dictionary here, but does not read one.
pub(super) fn is_plain_landing_pad(op: Op) -> bool {
    op.discardable_attrs().next().is_none()
}

/// `cleanup (catch %a : type) (filter %b : type) {…} : type`
pub(super) fn parse_landing_pad(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.attrs.extend(p.eat("cleanup").then(|| ("cleanup", Attr::unit())));
    while p.eat("(") {
        if p.eat_one_of(&["catch", "filter"]).is_none() {
            return p.expected("'catch' or 'filter'");
        }
        let (clause, ty) = (p.operand()?, p.colon_type()?);
        p.resolve(op, &[clause], &[ty]).and_then(|()| p.expect(")"))?;
    }
    p.attr_dict(op)?;
    op.results.push(p.colon_type()?);
    Ok(())
}

pub(super) fn print_landing_pad(p: &mut Printer, op: Op) {
    p.text(if op.attr("cleanup").is_some() { " cleanup " } else { " " });
    for clause in op.operands() {
        p.text(if name(clause.ty()) == "array" { "(filter " } else { "(catch " });
        p.value(clause).text(" : ").ty(clause.ty()).text(") ");
    }
    p.attr_dict(op, &["cleanup"]).text(": ").ty(op.result(0).ty());
}
