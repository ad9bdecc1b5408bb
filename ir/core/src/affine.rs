//! Affine expressions, maps and sets. Expressions simplify as they are built, to the same forms as in MLIR, since
//! those forms are what gets printed and compared.

use std::ops::{Add, Mul, Neg, Rem, Sub};
use std::sync::Arc;

use AffineExpr::{Binary, Constant, Dim, Symbol};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(AffineOp, Arc<(AffineExpr, AffineExpr)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AffineOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dims: u32,
    pub symbols: u32,
    pub results: Box<[AffineExpr]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    pub dims: u32,
    pub symbols: u32,
    /// Each expression is `== 0` where its flag is set, and `>= 0` otherwise.
    pub constraints: Box<[(AffineExpr, bool)]>,
}

impl AffineMap {
    pub fn new(dims: u32, symbols: u32, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self { dims, symbols, results: results.into_iter().collect() }
    }

    pub fn identity(dims: u32) -> Self {
        Self::new(dims, 0, (0..dims).map(Dim))
    }

    pub fn is_identity(&self) -> bool {
        self.results.len() == self.dims as usize && self.results.iter().zip(0..).all(|(expr, dim)| *expr == Dim(dim))
    }

    pub fn inputs(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }
}

impl AffineOp {
    /// `None` on overflow, and where the divisor is out of the operation's domain.
    pub fn evaluate(self, lhs: i64, rhs: i64) -> Option<i64> {
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv | Self::CeilDiv => {
                // Rust's division rounds toward zero.
                let quotient = lhs.checked_div(rhs)?;
                let rest = lhs.checked_rem(rhs)?;
                let is_positive = (rest > 0) == (rhs > 0);
                Some(match self {
                    Self::FloorDiv if rest != 0 && !is_positive => quotient - 1,
                    Self::CeilDiv if rest != 0 && is_positive => quotient + 1,
                    _ => quotient,
                })
            }
        }
    }
}

/// One where it would not fit.
pub fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.checked_abs().unwrap_or(1) } else { gcd(b, a.wrapping_rem(b)) }
}

impl AffineExpr {
    pub fn binary(op: AffineOp, lhs: Self, rhs: Self) -> Self {
        crate::cancel::poll();
        let simpler = match (&lhs, &rhs, op) {
            (Constant(lhs), Constant(rhs), _) => op.evaluate(*lhs, *rhs).map(Constant),
            (_, _, AffineOp::Add) => simplify_sum(&lhs, &rhs),
            (_, _, AffineOp::Mul) => simplify_product(&lhs, &rhs),
            (_, &Constant(modulus @ 1..), AffineOp::Mod) => simplify_remainder(&lhs, modulus),
            (_, &Constant(divisor), AffineOp::FloorDiv | AffineOp::CeilDiv) if divisor != 0 => {
                simplify_quotient(op, &lhs, divisor)
            }
            _ => None,
        };
        simpler.unwrap_or_else(|| {
            let swap = matches!(op, AffineOp::Add | AffineOp::Mul)
                && match (&lhs, &rhs) {
                    (Dim(lhs), Dim(rhs)) | (Symbol(lhs), Symbol(rhs)) => lhs > rhs,
                    pair => matches!(pair, (Symbol(_), Dim(_))),
                };
            Binary(op, Arc::new(if swap { (rhs, lhs) } else { (lhs, rhs) }))
        })
    }

    pub fn floor_div(self, rhs: impl Into<Self>) -> Self {
        Self::binary(AffineOp::FloorDiv, self, rhs.into())
    }

    pub fn as_constant(&self) -> Option<i64> {
        match self {
            Constant(value) => Some(*value),
            _ => None,
        }
    }

    /// The two sides, if this is an `op`.
    pub fn as_binary(&self, op: AffineOp) -> Option<(&Self, &Self)> {
        match self {
            Binary(own, sides) if *own == op => Some((&sides.0, &sides.1)),
            _ => None,
        }
    }

    /// `x` and `c`, if this is `x op c`.
    pub fn with_constant(&self, op: AffineOp) -> Option<(&Self, i64)> {
        let (lhs, rhs) = self.as_binary(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// Whether `test` holds for it or for any expression in it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        crate::cancel::poll();
        test(self) || matches!(self, Binary(_, sides) if sides.0.any(test) || sides.1.any(test))
    }

    /// Whether it mentions no dimension.
    pub fn is_symbolic(&self) -> bool {
        !self.any(&mut |expr| matches!(expr, Dim(_)))
    }

    /// Rebuilds it with each dimension, symbol and constant replaced.
    pub fn map_leaves(&self, replace: &mut impl FnMut(&Self) -> Self) -> Self {
        match self {
            Binary(op, sides) => Self::binary(*op, sides.0.map_leaves(replace), sides.1.map_leaves(replace)),
            leaf => replace(leaf),
        }
    }

    pub fn largest_known_divisor(&self) -> i64 {
        crate::cancel::poll();
        let Binary(op, sides) = self else {
            return self.as_constant().map_or(1, |value| value.checked_abs().unwrap_or(1));
        };
        let lhs = sides.0.largest_known_divisor();
        match (op, &sides.1) {
            (AffineOp::Mul, rhs) => lhs.checked_mul(rhs.largest_known_divisor()).unwrap_or(1),
            (AffineOp::Add | AffineOp::Mod, rhs) => gcd(lhs, rhs.largest_known_divisor()),
            (_, &Constant(divisor)) if lhs.checked_rem(divisor) == Some(0) => (lhs / divisor).abs(),
            _ => 1,
        }
    }
}

/// Constants, and then symbolic terms, belong on the right.
fn belongs_right(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    matches!(lhs, Constant(_)) || (!rhs.is_symbolic() && lhs.is_symbolic())
}

fn simplify_sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if belongs_right(lhs, rhs) && !matches!(rhs, Constant(_)) {
        return Some(rhs.clone() + lhs.clone());
    }
    let shifted = lhs.with_constant(AffineOp::Add);
    match (shifted, rhs) {
        (_, Constant(0)) => return Some(lhs.clone()),
        (Some((x, a)), &Constant(b)) => return Some(x.clone() + a.checked_add(b)?),
        _ => {}
    }
    // x * a + x * b -> x * (a + b)
    let [(x, a), (y, b)] = [lhs, rhs].map(|side| side.with_constant(AffineOp::Mul).unwrap_or((side, 1)));
    if x == y {
        return Some(x.clone() * a.checked_add(b)?);
    }
    // (x + a) + y -> (x + y) + a
    if let Some((x, a)) = shifted {
        return Some(x.clone() + rhs.clone() + a);
    }
    // x - (x floordiv q) * q -> x mod q
    let (scaled, factor) = rhs.as_binary(AffineOp::Mul)?;
    if let (Some((quotient, q)), Constant(-1)) = (scaled.as_binary(AffineOp::Mul), factor) {
        return (quotient.as_binary(AffineOp::FloorDiv)? == (lhs, q)).then(|| lhs.clone() % q.clone());
    }
    let (x, q) = scaled.as_binary(AffineOp::FloorDiv)?;
    if x == lhs && q.as_constant().is_some_and(|q| q > 0 && *factor == Constant(-q)) {
        return Some(lhs.clone() % q.clone());
    }
    let (rest, last) = lhs.as_binary(AffineOp::Add)?;
    Some(rest.clone() + simplify_sum(last, rhs)?)
}

fn simplify_product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if belongs_right(lhs, rhs) {
        return Some(rhs.clone() * lhs.clone());
    }
    match (lhs.with_constant(AffineOp::Mul), rhs) {
        (_, Constant(1)) => Some(lhs.clone()),
        (_, Constant(0)) => Some(Constant(0)),
        (Some((x, a)), &Constant(b)) => Some(x.clone() * a.checked_mul(b)?),
        (Some((x, a)), _) if rhs.is_symbolic() || lhs.is_symbolic() => Some(x.clone() * rhs.clone() * a),
        _ => None,
    }
}

fn simplify_quotient(op: AffineOp, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    let divides = |value: i64| value.checked_rem(divisor) == Some(0);
    if divisor == 1 {
        return Some(lhs.clone());
    }
    // (x * 6) floordiv 3 -> x * 2
    if let Some((x, factor)) = lhs.with_constant(AffineOp::Mul) {
        return divides(factor).then(|| x.clone() * (factor / divisor));
    }
    if op != AffineOp::FloorDiv {
        return None;
    }
    // (a + b) floordiv c -> a floordiv c + b floordiv c, if c divides either
    let (a, b) = lhs.as_binary(AffineOp::Add)?;
    (divides(a.largest_known_divisor()) || divides(b.largest_known_divisor()))
        .then(|| a.clone().floor_div(divisor) + b.clone().floor_div(divisor))
}

fn simplify_remainder(lhs: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    let multiple = |expr: &AffineExpr| expr.largest_known_divisor() % modulus == 0;
    if multiple(lhs) {
        return Some(Constant(0));
    }
    // (x * 4 + y) mod 4 -> y mod 4, and (x mod 8) mod 4 -> x mod 4
    let rest = match (lhs.as_binary(AffineOp::Add), lhs.with_constant(AffineOp::Mod)) {
        (Some((a, b)), _) if multiple(a) => b,
        (Some((a, b)), _) if multiple(b) => a,
        (_, Some((x, inner @ 1..))) if inner % modulus == 0 => x,
        _ => return None,
    };
    Some(rest.clone() % modulus)
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Constant(value)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl<T: Into<AffineExpr>> $trait<T> for AffineExpr {
            type Output = Self;

            fn $method(self, rhs: T) -> Self {
                Self::binary(AffineOp::$op, self, rhs.into())
            }
        }
    )*};
}

operators!(Add add Add, Mul mul Mul, Rem rem Mod);

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl<T: Into<AffineExpr>> Sub<T> for AffineExpr {
    type Output = Self;

    fn sub(self, rhs: T) -> Self {
        self + -rhs.into()
    }
}
