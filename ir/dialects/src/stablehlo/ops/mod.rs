//! The declarations of the ops.

mod communication;
mod control;
mod elementwise;
mod indexing;
mod products;
mod shaping;

use mlir_core::Name;
use mlir_core::def::{CowStr, Dialect, OpDef, Traits, TypeConstraint};
use mlir_syntax::DeclareSyntax;
use mlir_syntax::format::Directives;

use super::syntax::{DIRECTIVES, PRODUCT_DIRECTIVES};
use super::types::Element;

pub(super) fn declare(dialect: &mut Dialect) {
    elementwise::declare(dialect);
    shaping::declare(dialect);
    indexing::declare(dialect);
    products::declare(dialect);
    control::declare(dialect);
    communication::declare(dialect);
}

/// Declares an op, in generic form until it is given a syntax.
fn op<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    dialect.op(name, summary).generic_only()
}

/// An op with no effects.
fn pure<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    op(dialect, name, summary).traits(Traits::NO_EFFECTS)
}

/// An op with no effects, from an `operand` to a `result`.
fn on_tensor<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    pure(dialect, name, summary).operand("operand", Element::ANY.tensor()).result("result", Element::ANY.tensor())
}

/// Like [`on_tensor`], for an op that can follow a quantized tensor's axis.
fn rearranging<'d>(
    dialect: &'d mut Dialect,
    name: Name,
    summary: &'static str,
    result: TypeConstraint,
) -> &'d mut OpDef {
    pure(dialect, name, summary).operand("operand", Element::ANY.or_per_axis().tensor()).result("result", result)
}

trait HloSyntax {
    /// A format that may use this dialect's directives.
    fn hlo_format(&mut self, format: impl Into<CowStr>) -> &mut Self;

    /// The format is `start`, the attributes and a function type.
    fn format_with_types(&mut self, start: &str) -> &mut Self {
        self.hlo_format(format!("{start} attr-dict `:` functional-type(operands, results)"))
    }
}

impl HloSyntax for OpDef {
    fn hlo_format(&mut self, format: impl Into<CowStr>) -> &mut Self {
        let find = |name: &str, kinds: &[_]| {
            DIRECTIVES.iter().chain(PRODUCT_DIRECTIVES).find(|directive| directive.fits(name, kinds)).cloned()
        };
        self.format_with(format, Directives::new(find))
    }
}
