//! Affine expressions as sums of terms with constant coefficients, which cancels what can cancel. Rebuilt expressions
//! have their terms in MLIR's order, since that is what gets printed and compared.

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use mlir_core::gcd;
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Term {
    Dim(u32),
    Symbol(u32),
    /// A quotient, or a product of unknowns, by the order in which it was first met.
    Nonlinear(usize),
    One,
}

/// Sorted, with no coefficient of zero.
#[derive(Clone, Default)]
pub(super) struct Sum(pub SmallVec<[(Term, i64); 4]>);

impl Sum {
    fn of(term: Term) -> Self {
        Self(smallvec![(term, 1)])
    }

    /// `self + other * factor`, unless that overflows.
    fn plus(mut self, other: &Self, factor: i64) -> Option<Self> {
        for &(term, coefficient) in &other.0 {
            let added = coefficient.checked_mul(factor)?;
            match self.0.binary_search_by_key(&term, |own| own.0) {
                Ok(index) => self.0[index].1 = self.0[index].1.checked_add(added)?,
                Err(index) => self.0.insert(index, (term, added)),
            }
        }
        self.0.retain(|(_, coefficient)| *coefficient != 0);
        Some(self)
    }

    /// The fraction `self / divisor` in its lowest terms.
    fn reduced(&self, divisor: i64) -> (Self, i64) {
        let common = self.0.iter().fold(divisor, |common, &(_, coefficient)| gcd(common, coefficient));
        (Self(self.0.iter().map(|&(term, coefficient)| (term, coefficient / common)).collect()), divisor / common)
    }

    pub fn coefficient(&self, term: Term) -> i64 {
        self.0.iter().find(|own| own.0 == term).map_or(0, |own| own.1)
    }

    /// The sum, if the expression has no product of unknowns and no quotient.
    pub fn of_linear(expr: &AffineExpr) -> Option<Self> {
        Nonlinear { terms: Vec::new(), room: 0 }.flatten(expr)
    }
}

/// The most nodes that the nonlinear terms of one expression have between them. A term repeats those within it, and a
/// remainder repeats its dividend, so nested ones double in size.
const MAX_NONLINEAR_NODES: usize = 8192;

struct Nonlinear {
    /// The expression that each nonlinear term stands for.
    terms: Vec<AffineExpr>,
    /// How many more nodes they may have.
    room: usize,
}

/// How many operators, inputs and constants it has, if that is no more than `limit`.
pub(super) fn size_within(expr: &AffineExpr, limit: usize) -> Option<usize> {
    let mut size = 0;
    let is_too_large = expr.any(&mut |_| {
        size += 1;
        size > limit
    });
    (!is_too_large).then_some(size)
}

impl Nonlinear {
    fn term(&mut self, expr: AffineExpr) -> Option<Sum> {
        if let Some(index) = self.terms.iter().position(|known| *known == expr) {
            return Some(Sum::of(Term::Nonlinear(index)));
        }
        self.room -= size_within(&expr, self.room)?;
        self.terms.push(expr);
        Some(Sum::of(Term::Nonlinear(self.terms.len() - 1)))
    }

    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        let (op, sides) = match expr {
            Dim(dim) => return Some(Sum::of(Term::Dim(*dim))),
            Symbol(symbol) => return Some(Sum::of(Term::Symbol(*symbol))),
            Constant(value) => return Sum::default().plus(&Sum::of(Term::One), *value),
            Binary(op, sides) => (*op, sides),
        };
        let (lhs, rhs) = (self.flatten(&sides.0)?, self.flatten(&sides.1)?);
        match (op, sides.1.as_constant()) {
            (Add, _) => lhs.plus(&rhs, 1),
            (_, None) => self.term(AffineExpr::binary(op, self.rebuild(&lhs), self.rebuild(&rhs))),
            (Mul, Some(factor)) => Sum::default().plus(&lhs, factor),
            (_, Some(..=0)) => None,
            (Mod, Some(modulus)) => {
                let quotient = self.quotient(FloorDiv, &lhs, modulus)?;
                lhs.plus(&quotient, -modulus)
            }
            (FloorDiv | CeilDiv, Some(divisor)) => self.quotient(op, &lhs, divisor),
        }
    }

    fn quotient(&mut self, op: AffineOp, dividend: &Sum, divisor: i64) -> Option<Sum> {
        match dividend.reduced(divisor) {
            (whole, 1) => Some(whole),
            (dividend, divisor) => self.term(AffineExpr::binary(op, self.rebuild(&dividend), Constant(divisor))),
        }
    }

    fn expr(&self, term: Term) -> AffineExpr {
        match term {
            Term::Dim(dim) => Dim(dim),
            Term::Symbol(symbol) => Symbol(symbol),
            Term::Nonlinear(index) => self.terms[index].clone(),
            Term::One => Constant(1),
        }
    }

    fn rebuild(&self, sum: &Sum) -> AffineExpr {
        sum.0.iter().fold(Constant(0), |all, &(term, coefficient)| all + self.expr(term) * coefficient)
    }

    /// Groups the terms by the number of the input that they start with. Those that are not simple come last.
    fn by_input(&self, term: Term) -> (u32, u8, i64) {
        let last = (u32::MAX, 0, 0);
        match term {
            Term::Dim(dim) => (dim, 0, 0),
            Term::Symbol(symbol) => (symbol, 3, 0),
            Term::One => last,
            Term::Nonlinear(index) => match &self.terms[index] {
                Binary(_, sides) => match **sides {
                    (Dim(dim), Constant(_)) => (dim, 1, -(index as i64)),
                    (Dim(dim), Symbol(symbol)) => (dim, 2, symbol.into()),
                    (Symbol(symbol), Symbol(_) | Constant(_)) => (symbol, 4, 0),
                    _ => last,
                },
                _ => last,
            },
        }
    }
}

/// Whether it multiplies and divides by constants alone.
pub(super) fn is_pure(expr: &AffineExpr) -> bool {
    !expr.any(&mut |part| matches!(part, Binary(op, sides) if *op != Add && sides.1.as_constant().is_none()))
}

/// `expr / symbol`, if each of its terms has the symbol as a factor.
fn exact_quotient(expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    match expr {
        Constant(0) => Some(Constant(0)),
        Binary(op @ (Add | Mod), sides) => {
            Some(AffineExpr::binary(*op, exact_quotient(&sides.0, symbol)?, exact_quotient(&sides.1, symbol)?))
        }
        Binary(Mul, sides) => match exact_quotient(&sides.0, symbol) {
            Some(quotient) => Some(quotient * sides.1.clone()),
            None => Some(sides.0.clone() * exact_quotient(&sides.1, symbol)?),
        },
        _ => (expr == symbol).then_some(Constant(1)),
    }
}

/// `expr / symbol` rounded as `op` does, if that needs no division by the symbol.
fn rounded_quotient(op: AffineOp, expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    exact_quotient(expr, symbol).or_else(|| match expr {
        // Two divisions that round the same way can change places.
        Binary(own, sides) if *own == op => {
            Some(AffineExpr::binary(op, rounded_quotient(op, &sides.0, symbol)?, sides.1.clone()))
        }
        Binary(Add, sides) => match exact_quotient(&sides.0, symbol) {
            Some(whole) => Some(whole + rounded_quotient(op, &sides.1, symbol)?),
            None => Some(exact_quotient(&sides.1, symbol)? + rounded_quotient(op, &sides.0, symbol)?),
        },
        _ => None,
    })
}

/// Whether it is `x - x mod modulus`.
fn is_rounded_down(expr: &AffineExpr, modulus: &AffineExpr) -> bool {
    expr.as_binary(Add).is_some_and(|(whole, rest)| *rest == -(whole.clone() % modulus.clone()))
}

/// Carries out the divisions by a symbol whose outcome does not depend on it.
fn cancel_symbols(expr: &AffineExpr) -> AffineExpr {
    let Binary(op, sides) = expr else { return expr.clone() };
    let (lhs, rhs) = (cancel_symbols(&sides.0), cancel_symbols(&sides.1));
    let cancelled = match (op, &rhs) {
        (Mod, Symbol(_)) if is_rounded_down(&lhs, &rhs) || exact_quotient(&lhs, &rhs).is_some() => Some(Constant(0)),
        (FloorDiv | CeilDiv, Symbol(_)) => rounded_quotient(*op, &lhs, &rhs),
        _ => None,
    };
    cancelled.unwrap_or_else(|| AffineExpr::binary(*op, lhs, rhs))
}

/// The same function, with like terms gathered.
pub fn simplify(expr: &AffineExpr) -> AffineExpr {
    if !matches!(expr, Binary(..)) {
        return expr.clone();
    }
    let expr = if is_pure(expr) { expr.clone() } else { cancel_symbols(expr) };
    let mut nonlinear = Nonlinear { terms: Vec::new(), room: MAX_NONLINEAR_NODES };
    let Some(mut sum) = nonlinear.flatten(&expr) else { return expr };
    let rebuilt = nonlinear.rebuild(&sum);
    if is_pure(&expr) || rebuilt == expr {
        return rebuilt;
    }
    sum.0.sort_by_key(|&(term, _)| nonlinear.by_input(term));
    nonlinear.rebuild(&sum)
}
