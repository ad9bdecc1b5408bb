//! The hand-written syntax of `llvm`'s ops and types, and the pieces that they share.

pub(super) mod calls;
pub(super) mod comparisons;
pub mod directives;
pub(super) mod memory;
pub(super) mod symbols;
pub(super) mod types;

use mlir_core::def::EnumDef;
use mlir_core::{Attr, Name, NewOp, Op};
use mlir_syntax::{Parsed, Parser, Printer};

use super::attributes::keyword;

/// The value of the enum's keyword if one comes next, or else zero, which is each enum's default.
fn eat_case(parser: &mut Parser, cases: &EnumDef) -> u64 {
    for case in &cases.cases {
        if !case.keyword.is_empty() && parser.eat(case.keyword) {
            return case.value;
        }
    }
    0
}

/// A space and the keyword, unless it is the default.
fn print_case(printer: &mut Printer, op: Op, name: &str, cases: &EnumDef) {
    if let Some(keyword) = keyword(op, name, cases)
        && Some(keyword) != cases.keyword(0)
    {
        printer.text(" ").text(keyword);
    }
}

/// Sets a unit attribute if its keyword comes next.
fn eat_flag(parser: &mut Parser, op: &mut NewOp, keyword: &str, name: Name) {
    if parser.eat(keyword) {
        op.set(name, Attr::unit());
    }
}

/// A dictionary that may override what the keywords before it left at their defaults.
fn parse_overriding_attrs(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut written = NewOp::default();
    parser.attr_dict(&mut written)?;
    override_attrs(op, written);
    Ok(())
}

fn override_attrs(op: &mut NewOp, written: NewOp) {
    for (name, value) in written.attrs {
        op.set(name, value);
    }
}
