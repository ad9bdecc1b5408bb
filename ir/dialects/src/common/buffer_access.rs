//! What the dialects that read and write buffers share: kinds of reduction, prefetch hints, and looking through casts.

use mlir_core::def::{AttrConstraint, EnumDef, OpDef};
use mlir_core::{Attr, Name, NewOp, Op, Type, Value};
use mlir_passes::{Folded, Update};
use mlir_syntax::{Expressible, Parsed, Parser, Printer};

use super::attrs;

/// The ways to combine two values, in the order of their numbers.
pub const REDUCTIONS: [Name; 16] = [
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf", "mins", "minu",
    "mulf", "muli", "ori", "xori",
];

pub fn reduction_kind() -> AttrConstraint {
    AttrConstraint::enumerated(&EnumDef::new("::mlir::arith::AtomicRMWKind", Type::I64, &REDUCTIONS))
}

pub fn is_ranked_memref(ty: Type) -> bool {
    ty.is_memref() && ty.rank().is_some()
}

/// For a syntax in which `mlir-opt` reads no `{…}`.
pub fn no_attr_dict() -> Expressible {
    Expressible::new(|op| op.discardable_attrs().next().is_none())
}

/// The attributes of a prefetch.
pub const PREFETCH_HINTS: [Name; 3] = ["isWrite", "localityHint", "isDataCache"];

pub fn declare_prefetch_hints(op: &mut OpDef) -> &mut OpDef {
    let locality = attrs::int(32).and("whose minimum value is 0 whose maximum value is 3", |attr| {
        attr.as_i64().is_some_and(|value| (0..=3).contains(&value))
    });
    op.attr("isWrite", attrs::bool()).attr("localityHint", locality).attr("isDataCache", attrs::bool())
}

/// `, read, locality<3>, data`
pub fn parse_prefetch_hints(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parser.expect(",")?;
    let access = parse_either(parser, "rw specifier", "read", "write")?;
    op.set("isWrite", Attr::bool(access == "write"));
    parser.expect_all(&[",", "locality", "<"])?;
    op.set("localityHint", parser.typed_attr(Type::I32)?);
    parser.expect_all(&[">", ","])?;
    let cache = parse_either(parser, "cache type", "data", "instr")?;
    op.set("isDataCache", Attr::bool(cache == "data"));
    Ok(())
}

fn parse_either(parser: &mut Parser, what: &str, first: Name, second: Name) -> Parsed<Name> {
    let span = parser.span();
    let word = parser.keyword()?;
    match [first, second].into_iter().find(|&allowed| allowed == word) {
        Some(word) => Ok(word),
        None => parser.error(span, format_args!("{what} has to be '{first}' or '{second}'")),
    }
}

pub fn print_prefetch_hints(printer: &mut Printer, op: Op) {
    let number = |name| op.attr(name).and_then(Attr::as_i64).unwrap_or(0);
    printer.text(if number("isWrite") == 0 { ", read" } else { ", write" });
    printer.text(", locality<").number(number("localityHint")).text(">");
    printer.text(if number("isDataCache") == 0 { ", instr" } else { ", data" });
}

/// The `x` of `cast(x)`, if it has a rank.
pub fn ranked_source<'a>(value: Value<'a>, cast: Name) -> Option<Value<'a>> {
    let source = value.defined_by(cast)?.only_operand();
    source.ty().rank().is_some().then_some(source)
}

/// A fold that replaces each operand for which `replacement` has a value.
pub fn replace_operands<'a>(op: Op<'a>, replacement: impl Fn(Value<'a>) -> Option<Value<'a>>) -> Option<Folded> {
    let mut update = Update::new();
    for (index, operand) in op.operands().enumerate() {
        if let Some(new) = replacement(operand) {
            update = update.operand(index, new);
        }
    }
    update.if_any()
}
