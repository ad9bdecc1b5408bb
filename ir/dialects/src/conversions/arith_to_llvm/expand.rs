//! The divisions that LLVM lacks, in terms of those that it has.

use mlir_core::{Attr, Name, OpId, Type, ValueId};

use super::{CONSTANT, Conversion};
use crate::arith::flags::INTEGER_PREDICATES;
use crate::arith::splat;

impl Conversion<'_, '_> {
    fn number(&mut self, ty: Type, value: i8) -> Option<ValueId> {
        self.emit_arith(CONSTANT, &[], ty, vec![("value", splat(ty, value)?)])
    }

    fn apply<const N: usize>(&mut self, name: Name, operands: [ValueId; N]) -> Option<ValueId> {
        self.emit_arith(name, &operands, self.ty(*operands.last()?), Vec::new())
    }

    fn compare(&mut self, predicate: &str, a: ValueId, b: ValueId) -> Option<ValueId> {
        let predicate = Attr::i64(INTEGER_PREDICATES.iter().position(|&known| known == predicate)? as i64);
        self.emit_arith("arith.cmpi", &[a, b], self.ty(a).with_element(Type::I1), vec![("predicate", predicate)])
    }

    pub(super) fn expand_division(&mut self, id: OpId) -> Option<ValueId> {
        let op = self.editor.op(id);
        let (a, b, ty, rounds_up) = (op.operand(0).id, op.operand(1).id, op.result(0).ty(), op.is("arith.ceildivsi"));
        if op.is("arith.ceildivui") {
            // a == 0 ? 0 : (a - 1) / b + 1
            let zero = self.number(ty, 0)?;
            let (is_zero, one) = (self.compare("eq", a, zero)?, self.number(ty, 1)?);
            let less = self.apply("arith.subi", [a, one])?;
            let quotient = self.apply("arith.divui", [less, b])?;
            let more = self.apply("arith.addi", [quotient, one])?;
            return self.apply("arith.select", [is_zero, zero, more]);
        }
        // An inexact quotient was rounded toward zero, and is one off if it lies on the other side.
        let constants = if rounds_up { Some((self.number(ty, 0)?, self.number(ty, 1)?)) } else { None };
        let quotient = self.apply("arith.divsi", [a, b])?;
        let product = self.apply("arith.muli", [quotient, b])?;
        let is_inexact = self.compare("ne", a, product)?;
        let zero = constants.map(|(zero, _)| zero).or_else(|| self.number(ty, 0))?;
        let (a_is_negative, b_is_negative) = (self.compare("slt", a, zero)?, self.compare("slt", b, zero)?);
        let is_on_that_side = self.compare(if rounds_up { "eq" } else { "ne" }, a_is_negative, b_is_negative)?;
        let is_off = self.apply("arith.andi", [is_inexact, is_on_that_side])?;
        let step = constants.map(|(_, one)| one).or_else(|| self.number(ty, -1))?;
        let adjusted = self.apply("arith.addi", [quotient, step])?;
        self.apply("arith.select", [is_off, adjusted, quotient])
    }
}
