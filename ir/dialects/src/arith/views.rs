//! Typed views of `arith`'s ops.

mlir_core::views! {
    /// Any op on two operands, such as `arith.addi` or `arith.cmpf`.
    pub struct Binary { operand lhs, operand rhs }

    /// An op that gives the bits above its result's width too, such as `arith.mului_extended`.
    pub struct Extended { operand lhs, operand rhs, result low = "sum", result high = "overflow" }

    pub struct CmpI = "arith.cmpi" { operand lhs, operand rhs }

    pub struct Select = "arith.select" { operand condition, operand true_value, operand false_value }
}
