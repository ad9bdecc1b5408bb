//! The Rust that stands in for the C++ parsers of imported ops.

use mlir_core::def::{OpDef, Traits};
use mlir_core::{NewOp, Op};
use mlir_dialects::common::function;
use mlir_syntax::format::{Directives, ParamDirectives};
use mlir_syntax::{Parsed, Parser, Printer, Syntax};
use mlir_tablegen::Record;

pub(crate) const PARAM_DIRECTIVES: &ParamDirectives = &[];

pub(crate) fn directives(_dialect: &str) -> Directives {
    Directives::default()
}

/// The likely syntax of an op whose parser is C++.
pub(crate) fn syntax(_record: Record<'_>, def: &OpDef) -> Option<Syntax> {
    let is_function = def.has(Traits::FUNCTION) && def.regions.len() == 1 && def.operands.is_empty();
    is_function.then(|| guess(function::parse, function::print))
}

/// A syntax that holds only where it gives the op the attributes that its definition asks for.
fn guess(parse: fn(&mut Parser, &mut NewOp) -> Parsed, print: fn(&mut Printer, Op)) -> Syntax {
    let checked = move |p: &mut Parser, op: &mut NewOp| {
        parse(p, op)?;
        let fits = p.def().attrs.iter().all(|attr| match op.attr(attr.name) {
            Some(value) => attr.constraint.allows(value) != Some(false),
            None => attr.optional || attr.default.is_some(),
        });
        if fits { Ok(()) } else { p.give_up() }
    };
    Syntax::custom(checked, print).tentative()
}
