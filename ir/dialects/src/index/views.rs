//! Typed views of `index`'s ops.

use crate::arith::Predicate;

mlir_core::views! {
    pub struct Sub = "index.sub" { operand lhs, operand rhs }

    pub struct Cmp = "index.cmp" { operand lhs, operand rhs }
}

impl Cmp<'_> {
    pub(super) fn predicate(self) -> Option<Predicate> {
        Predicate::from_attr(self.attr("pred")?)
    }
}
