//! What the verifiers, folds and patterns know of affine expressions and of the values that they are over.

pub(super) mod applied;
mod compose;
pub(super) mod digits;
mod ranges;
pub(super) mod scope;

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::AffineOp::{CeilDiv, FloorDiv, Mod};

/// Why an expression has no constant value.
pub(super) enum Unfolded {
    Unknown,
    /// It divides by zero, or takes a remainder by a number that is not positive.
    Poison,
}

/// `inputs` numbers the map's dimensions and then its symbols.
pub(super) fn evaluate(expr: &AffineExpr, dims: u32, inputs: &impl Fn(usize) -> Option<i64>) -> Result<i64, Unfolded> {
    let value = match expr {
        Constant(value) => Some(*value),
        Dim(dim) => inputs(*dim as usize),
        Symbol(symbol) => inputs((dims + symbol) as usize),
        Binary(op, sides) => {
            let (lhs, rhs) = &**sides;
            let lhs = evaluate(lhs, dims, inputs)?;
            let rhs = evaluate(rhs, dims, inputs)?;
            match (op, rhs) {
                (Mod, ..=0) | (FloorDiv | CeilDiv, 0) => return Err(Unfolded::Poison),
                // Lowered code takes a divisor to be positive, and rounds another way if it is not.
                (FloorDiv | CeilDiv, ..0) => None,
                _ => op.evaluate(lhs, rhs),
            }
        }
    };
    value.ok_or(Unfolded::Unknown)
}

/// What it divides by, if it is a quotient or a remainder.
pub(super) fn divisor_of(expr: &AffineExpr) -> Option<&AffineExpr> {
    let Binary(FloorDiv | CeilDiv | Mod, sides) = expr else { return None };
    let (_, divisor) = &**sides;
    Some(divisor)
}
