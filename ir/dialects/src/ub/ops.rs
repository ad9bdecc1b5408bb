//! Declares the ops of `ub`.

use mlir_core::def::{Dialect, Traits};
use mlir_syntax::DeclareSyntax;

use super::attributes::{any_poison, poison};
use crate::common::types;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("ub.poison", "A value whose use may be undefined behaviour")
        .default_attr("value", any_poison(), poison())
        .result("result", types::any())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .format("attr-dict (`<` $value^ `>`)? `:` type($result)");
    dialect.op("ub.unreachable", "Ends a block that must never run").traits(Traits::TERMINATOR).format("attr-dict");
}
