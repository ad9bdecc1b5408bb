//! Typed views of `arith`'s ops, and their flags.

use mlir_core::{Attr, Op, Value};

use super::attributes::{NSW, NUW};

mlir_core::views! {
    /// Any op on two operands, such as `arith.addi` or `arith.cmpf`.
    pub struct Binary { operand lhs, operand rhs }

    /// An op that gives the bits above its result's width too, such as `arith.mului_extended`.
    pub struct Extended { operand lhs, operand rhs, result low = "sum", result high = "overflow" }

    /// Any conversion between types, also one that takes a scale.
    pub struct Cast { operand input = "in" }

    pub struct AddI = "arith.addi" { operand lhs, operand rhs }

    pub struct SubI = "arith.subi" { operand lhs, operand rhs }

    pub struct MulI = "arith.muli" { operand lhs, operand rhs }

    pub struct XOrI = "arith.xori" { operand lhs, operand rhs }

    pub struct ShRSI = "arith.shrsi" { operand lhs, operand rhs }

    pub struct CmpI = "arith.cmpi" { operand lhs, operand rhs }

    pub struct Select = "arith.select" { operand condition, operand true_value, operand false_value }
}

impl<'a> Binary<'a> {
    /// The operands as they stand and then swapped, for a rule that holds either way.
    pub fn both_orders(self) -> [(Value<'a>, Value<'a>); 2] {
        [(self.lhs(), self.rhs()), (self.rhs(), self.lhs())]
    }

    /// If `operand` is one of the two, the other.
    pub fn other_than(self, operand: Value) -> Option<Value<'a>> {
        if self.rhs() == operand {
            Some(self.lhs())
        } else if self.lhs() == operand {
            Some(self.rhs())
        } else {
            None
        }
    }
}

/// The bits of `overflowFlags`.
pub(crate) fn overflow_flags(op: Op) -> u64 {
    op.attr("overflowFlags").and_then(Attr::enum_value).unwrap_or(0)
}

/// The bits of `fastmath`.
pub(crate) fn fast_math_flags(op: Op) -> u64 {
    op.attr("fastmath").and_then(Attr::enum_value).unwrap_or(0)
}

/// Whether the op promises not to overflow as a signed, or as an unsigned, number.
pub(crate) fn never_wraps(op: Op, signed: bool) -> bool {
    let promise = if signed { NSW } else { NUW };
    overflow_flags(op) & promise != 0
}
