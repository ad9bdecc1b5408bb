//! Arithmetic on constant indices. A result counts only if it is the same at both widths that a target may choose.

use mlir_core::{Attr, Name};
use mlir_passes::require;

use self::Reading::{Signed, Unsigned};

/// How an op reads its operands' bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Signed,
    Unsigned,
}

impl Reading {
    /// The number, as a 64-bit target reads it.
    pub fn wide(self, value: i64) -> i128 {
        match self {
            Signed => value.into(),
            Unsigned => (value as u64).into(),
        }
    }

    /// The number, as a 32-bit target reads it.
    pub fn narrow(self, value: i64) -> i128 {
        match self {
            Signed => (value as i32).into(),
            Unsigned => (value as u32).into(),
        }
    }
}

/// Computes exactly, on operands that have been read as numbers.
type Compute = fn(i128, i128) -> Option<i128>;

/// What an op on two indices computes.
#[derive(Clone, Copy)]
pub(super) struct Arithmetic {
    pub op: Name,
    reading: Reading,
    compute: Compute,
}

impl Arithmetic {
    const fn new(op: Name, reading: Reading, compute: Compute) -> Self {
        Self { op, reading, compute }
    }

    pub fn evaluate(self, lhs: i64, rhs: i64) -> Option<Attr> {
        let wide = (self.compute)(self.reading.wide(lhs), self.reading.wide(rhs))?;
        let narrow = (self.compute)(self.reading.narrow(lhs), self.reading.narrow(rhs))?;
        require(wide as i32 == narrow as i32)?;
        Some(Attr::index(wide as i64))
    }
}

pub(super) const ARITHMETIC: &[Arithmetic] = &[
    Arithmetic::new("index.add", Signed, i128::checked_add),
    Arithmetic::new("index.sub", Signed, i128::checked_sub),
    Arithmetic::new("index.mul", Signed, i128::checked_mul),
    Arithmetic::new("index.divs", Signed, i128::checked_div),
    Arithmetic::new("index.divu", Unsigned, i128::checked_div),
    Arithmetic::new("index.ceildivs", Signed, |a, b| floor_div(-a, b).map(|quotient| -quotient)),
    Arithmetic::new("index.ceildivu", Unsigned, |a, b| (a + b - 1).checked_div(b)),
    Arithmetic::new("index.floordivs", Signed, floor_div),
    Arithmetic::new("index.rems", Signed, i128::checked_rem),
    Arithmetic::new("index.remu", Unsigned, i128::checked_rem),
    Arithmetic::new("index.maxs", Signed, |a, b| Some(a.max(b))),
    Arithmetic::new("index.maxu", Unsigned, |a, b| Some(a.max(b))),
    Arithmetic::new("index.mins", Signed, |a, b| Some(a.min(b))),
    Arithmetic::new("index.minu", Unsigned, |a, b| Some(a.min(b))),
    Arithmetic::new("index.shl", Signed, |a, b| Some(a << shift_amount(b)?)),
    Arithmetic::new("index.shrs", Signed, |a, b| Some(a >> shift_amount(b)?)),
    Arithmetic::new("index.shru", Unsigned, |a, b| Some(a >> shift_amount(b)?)),
    Arithmetic::new("index.and", Signed, |a, b| Some(a & b)),
    Arithmetic::new("index.or", Signed, |a, b| Some(a | b)),
    Arithmetic::new("index.xor", Signed, |a, b| Some(a ^ b)),
];

fn floor_div(dividend: i128, divisor: i128) -> Option<i128> {
    // Euclid's division rounds down where the divisor is positive.
    (dividend * divisor.signum()).checked_div_euclid(divisor.abs())
}

/// A shift by 32 or more is poison on a narrow target.
fn shift_amount(bits: i128) -> Option<i128> {
    (0..32).contains(&bits).then_some(bits)
}
