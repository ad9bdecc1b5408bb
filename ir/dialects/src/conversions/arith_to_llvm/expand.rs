//! The divisions that LLVM lacks, in terms of those that it has.
//!
//! Each is written with arith ops, which are folded or converted in their turn. They come in upstream's order.

use mlir_core::{Name, OpId, Type, ValueId};

use super::{CONSTANT, Conversion};
use crate::arith::views::Binary;
use crate::arith::{Predicate, splat};

impl Conversion<'_, '_> {
    pub(super) fn expand_division(&mut self, id: OpId) -> Option<ValueId> {
        let op = Binary(self.editor.op(id));
        let dividend = op.lhs().id;
        let divisor = op.rhs().id;
        let ty = op.result_type();
        match op.name() {
            "arith.ceildivui" => self.unsigned_ceiling(dividend, divisor, ty),
            "arith.ceildivsi" => self.signed_ceiling(dividend, divisor, ty),
            _ => self.signed_floor(dividend, divisor, ty),
        }
    }

    /// `a == 0 ? 0 : (a - 1) / b + 1`
    fn unsigned_ceiling(&mut self, dividend: ValueId, divisor: ValueId, ty: Type) -> Option<ValueId> {
        let zero = self.number(ty, 0)?;
        let is_zero = self.compare(Predicate::EQUAL, dividend, zero)?;
        let one = self.number(ty, 1)?;
        let decremented = self.apply("arith.subi", [dividend, one])?;
        let quotient = self.apply("arith.divui", [decremented, divisor])?;
        let incremented = self.apply("arith.addi", [quotient, one])?;
        self.apply("arith.select", [is_zero, zero, incremented])
    }

    /// `a / b`, plus one if that is inexact and the signs agree
    fn signed_ceiling(&mut self, dividend: ValueId, divisor: ValueId, ty: Type) -> Option<ValueId> {
        let zero = self.number(ty, 0)?;
        let one = self.number(ty, 1)?;
        let quotient = self.apply("arith.divsi", [dividend, divisor])?;
        let is_inexact = self.is_inexact(quotient, dividend, divisor)?;
        let signs_agree = self.compare_signs(Predicate::EQUAL, dividend, divisor, zero)?;
        let was_rounded_down = self.apply("arith.andi", [is_inexact, signs_agree])?;
        let incremented = self.apply("arith.addi", [quotient, one])?;
        self.apply("arith.select", [was_rounded_down, incremented, quotient])
    }

    /// `a / b`, minus one if that is inexact and the signs differ
    fn signed_floor(&mut self, dividend: ValueId, divisor: ValueId, ty: Type) -> Option<ValueId> {
        let quotient = self.apply("arith.divsi", [dividend, divisor])?;
        let is_inexact = self.is_inexact(quotient, dividend, divisor)?;
        let zero = self.number(ty, 0)?;
        let signs_differ = self.compare_signs(Predicate::UNEQUAL, dividend, divisor, zero)?;
        let was_rounded_up = self.apply("arith.andi", [is_inexact, signs_differ])?;
        let minus_one = self.number(ty, -1)?;
        let decremented = self.apply("arith.addi", [quotient, minus_one])?;
        self.apply("arith.select", [was_rounded_up, decremented, quotient])
    }

    fn is_inexact(&mut self, quotient: ValueId, dividend: ValueId, divisor: ValueId) -> Option<ValueId> {
        let product = self.apply("arith.muli", [quotient, divisor])?;
        self.compare(Predicate::UNEQUAL, dividend, product)
    }

    fn compare_signs(&mut self, predicate: Predicate, lhs: ValueId, rhs: ValueId, zero: ValueId) -> Option<ValueId> {
        let lhs_is_negative = self.compare(Predicate::LESS, lhs, zero)?;
        let rhs_is_negative = self.compare(Predicate::LESS, rhs, zero)?;
        self.compare(predicate, lhs_is_negative, rhs_is_negative)
    }

    fn number(&mut self, ty: Type, value: i8) -> Option<ValueId> {
        self.emit_arith(CONSTANT, &[], ty, vec![("value", splat(ty, value)?)])
    }

    /// Emits an op whose result has the type of its last operand.
    fn apply<const N: usize>(&mut self, name: Name, operands: [ValueId; N]) -> Option<ValueId> {
        self.emit_arith(name, &operands, self.ty(*operands.last()?), Vec::new())
    }

    fn compare(&mut self, predicate: Predicate, lhs: ValueId, rhs: ValueId) -> Option<ValueId> {
        let ty = self.ty(lhs).with_element(Type::I1);
        self.emit_arith("arith.cmpi", &[lhs, rhs], ty, vec![("predicate", predicate.to_attr()?)])
    }
}
