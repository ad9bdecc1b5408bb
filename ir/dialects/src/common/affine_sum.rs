//! Affine expressions as sums of terms with constant coefficients, which cancels what can cancel. Rebuilt expressions
//! have their terms in MLIR's order, since that is what gets printed and compared.

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use mlir_core::gcd;
use smallvec::{SmallVec, smallvec};

/// The most nodes that the nonlinear terms of one expression have between them. A term repeats those within it, and a
/// remainder repeats its dividend, so nested ones double in size.
const MAX_NONLINEAR_NODES: usize = 8192;

/// The same function, with like terms gathered.
pub fn simplify(expr: &AffineExpr) -> AffineExpr {
    if !matches!(expr, Binary(..)) {
        return expr.clone();
    }
    let expr = if has_constant_factors(expr) { expr.clone() } else { cancel_symbols(expr) };
    let mut flattener = Flattener::with_room(MAX_NONLINEAR_NODES);
    let Some(mut sum) = flattener.flatten(&expr) else { return expr };
    let rebuilt = flattener.rebuild(&sum);
    if has_constant_factors(&expr) || rebuilt == expr {
        return rebuilt;
    }
    // MLIR has another order for the terms of an expression that multiplies or divides by a symbol.
    sum.terms.sort_by_key(|&(term, _)| flattener.place_by_input(term));
    flattener.rebuild(&sum)
}

/// Whether it multiplies and divides by constants alone.
pub fn has_constant_factors(expr: &AffineExpr) -> bool {
    !expr.any(&mut |part| match part {
        Binary(Mul | FloorDiv | CeilDiv | Mod, sides) => {
            let (_, factor) = &**sides;
            factor.as_constant().is_none()
        }
        _ => false,
    })
}

/// How many operators, inputs and constants it has, if that is no more than `limit`.
pub fn size_within(expr: &AffineExpr, limit: usize) -> Option<usize> {
    let mut size = 0;
    let is_too_large = expr.any(&mut |_| {
        size += 1;
        size > limit
    });
    (!is_too_large).then_some(size)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Dim(u32),
    Symbol(u32),
    /// A quotient, or a product of unknowns, by the order in which it was first met.
    Nonlinear(usize),
    One,
}

#[derive(Clone, Default)]
pub struct Sum {
    /// Each with its coefficient, which is not zero. They are sorted.
    pub terms: SmallVec<[(Term, i64); 4]>,
}

impl Sum {
    /// The sum, if the expression has no product of unknowns and no quotient.
    pub fn of_linear(expr: &AffineExpr) -> Option<Self> {
        Flattener::with_room(0).flatten(expr)
    }

    fn of(term: Term) -> Self {
        Self { terms: smallvec![(term, 1)] }
    }

    pub fn coefficient(&self, term: Term) -> i64 {
        self.position(term).map_or(0, |index| self.terms[index].1)
    }

    /// Where the term is, or else where it belongs.
    fn position(&self, term: Term) -> Result<usize, usize> {
        self.terms.binary_search_by_key(&term, |&(own, _)| own)
    }

    /// `self + other * factor`, unless that overflows.
    fn plus(mut self, other: &Self, factor: i64) -> Option<Self> {
        for &(term, coefficient) in &other.terms {
            let added = coefficient.checked_mul(factor)?;
            match self.position(term) {
                Ok(index) => self.terms[index].1 = self.terms[index].1.checked_add(added)?,
                Err(index) => self.terms.insert(index, (term, added)),
            }
        }
        self.terms.retain(|(_, coefficient)| *coefficient != 0);
        Some(self)
    }

    fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(self, factor)
    }

    /// The fraction `self / divisor` in its lowest terms.
    fn reduced(&self, divisor: i64) -> (Self, i64) {
        let common = self.terms.iter().fold(divisor, |common, &(_, coefficient)| gcd(common, coefficient));
        let terms = self.terms.iter().map(|&(term, coefficient)| (term, coefficient / common)).collect();
        (Self { terms }, divisor / common)
    }
}

/// The order of the terms that start with an input of the same number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Dim,
    /// The last that was met comes first.
    DimWithConstant(std::cmp::Reverse<usize>),
    DimWithSymbol(u32),
    Symbol,
    SymbolWithOther,
}

/// Turns expressions into sums and back.
struct Flattener {
    /// The expression that each nonlinear term stands for.
    nonlinear: Vec<AffineExpr>,
    /// How many more nodes those may have.
    room: usize,
}

impl Flattener {
    fn with_room(room: usize) -> Self {
        Self { nonlinear: Vec::new(), room }
    }

    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        let (op, sides) = match expr {
            Dim(dim) => return Some(Sum::of(Term::Dim(*dim))),
            Symbol(symbol) => return Some(Sum::of(Term::Symbol(*symbol))),
            Constant(value) => return Sum::of(Term::One).times(*value),
            Binary(op, sides) => (*op, sides),
        };
        let (lhs_expr, rhs_expr) = &**sides;
        let lhs = self.flatten(lhs_expr)?;
        let rhs = self.flatten(rhs_expr)?;
        match (op, rhs_expr.as_constant()) {
            (Add, _) => lhs.plus(&rhs, 1),
            (_, None) => self.nonlinear_term(AffineExpr::binary(op, self.rebuild(&lhs), self.rebuild(&rhs))),
            (Mul, Some(factor)) => lhs.times(factor),
            (_, Some(..=0)) => None,
            // `x mod c` is `x - (x floordiv c) * c`, which may cancel with a quotient elsewhere.
            (Mod, Some(modulus)) => {
                let quotient = self.quotient(FloorDiv, &lhs, modulus)?;
                lhs.plus(&quotient, -modulus)
            }
            (FloorDiv | CeilDiv, Some(divisor)) => self.quotient(op, &lhs, divisor),
        }
    }

    fn quotient(&mut self, op: AffineOp, dividend: &Sum, divisor: i64) -> Option<Sum> {
        let (dividend, divisor) = dividend.reduced(divisor);
        if divisor == 1 {
            return Some(dividend);
        }
        self.nonlinear_term(AffineExpr::binary(op, self.rebuild(&dividend), Constant(divisor)))
    }

    fn nonlinear_term(&mut self, expr: AffineExpr) -> Option<Sum> {
        if let Some(index) = self.nonlinear.iter().position(|known| *known == expr) {
            return Some(Sum::of(Term::Nonlinear(index)));
        }
        self.room -= size_within(&expr, self.room)?;
        self.nonlinear.push(expr);
        Some(Sum::of(Term::Nonlinear(self.nonlinear.len() - 1)))
    }

    fn expr(&self, term: Term) -> AffineExpr {
        match term {
            Term::Dim(dim) => Dim(dim),
            Term::Symbol(symbol) => Symbol(symbol),
            Term::Nonlinear(index) => self.nonlinear[index].clone(),
            Term::One => Constant(1),
        }
    }

    fn rebuild(&self, sum: &Sum) -> AffineExpr {
        sum.terms.iter().fold(Constant(0), |total, &(term, coefficient)| total + self.expr(term) * coefficient)
    }

    /// Groups the terms by the number of the input that they start with. Those that are not simple come last.
    fn place_by_input(&self, term: Term) -> (u32, Place) {
        const LAST: (u32, Place) = (u32::MAX, Place::Dim);
        match term {
            Term::Dim(dim) => (dim, Place::Dim),
            Term::Symbol(symbol) => (symbol, Place::Symbol),
            Term::One => LAST,
            Term::Nonlinear(index) => {
                let Binary(_, sides) = &self.nonlinear[index] else { return LAST };
                match **sides {
                    (Dim(dim), Constant(_)) => (dim, Place::DimWithConstant(std::cmp::Reverse(index))),
                    (Dim(dim), Symbol(symbol)) => (dim, Place::DimWithSymbol(symbol)),
                    (Symbol(symbol), Symbol(_) | Constant(_)) => (symbol, Place::SymbolWithOther),
                    _ => LAST,
                }
            }
        }
    }
}

/// Carries out the divisions by a symbol whose outcome does not depend on it.
fn cancel_symbols(expr: &AffineExpr) -> AffineExpr {
    let Binary(op, sides) = expr else { return expr.clone() };
    let (lhs, rhs) = &**sides;
    let lhs = cancel_symbols(lhs);
    let rhs = cancel_symbols(rhs);
    let cancelled = match (op, &rhs) {
        // `(x * s) mod s -> 0`, and `(x - x mod s) mod s -> 0`
        (Mod, Symbol(_)) if is_rounded_down(&lhs, &rhs) || exact_quotient(&lhs, &rhs).is_some() => Some(Constant(0)),
        // `(x * s) floordiv s -> x`
        (FloorDiv | CeilDiv, Symbol(_)) => rounded_quotient(*op, &lhs, &rhs),
        _ => None,
    };
    cancelled.unwrap_or_else(|| AffineExpr::binary(*op, lhs, rhs))
}

/// Whether it is `x - x mod modulus`.
fn is_rounded_down(expr: &AffineExpr, modulus: &AffineExpr) -> bool {
    expr.as_binary(Add).is_some_and(|(whole, rest)| *rest == -(whole.clone() % modulus.clone()))
}

/// `expr / symbol`, if each of its terms has the symbol as a factor.
fn exact_quotient(expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    let (op, (lhs, rhs)) = match expr {
        Binary(op, sides) => (*op, &**sides),
        Constant(0) => return Some(Constant(0)),
        _ => return (expr == symbol).then_some(Constant(1)),
    };
    match op {
        Add | Mod => Some(AffineExpr::binary(op, exact_quotient(lhs, symbol)?, exact_quotient(rhs, symbol)?)),
        Mul => match exact_quotient(lhs, symbol) {
            Some(quotient) => Some(quotient * rhs.clone()),
            None => Some(lhs.clone() * exact_quotient(rhs, symbol)?),
        },
        FloorDiv | CeilDiv => None,
    }
}

/// `expr / symbol` rounded as `op` does, if that needs no division by the symbol.
fn rounded_quotient(op: AffineOp, expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    if let Some(quotient) = exact_quotient(expr, symbol) {
        return Some(quotient);
    }
    // Two divisions that round the same way can change places.
    if let Some((dividend, divisor)) = expr.as_binary(op) {
        return Some(AffineExpr::binary(op, rounded_quotient(op, dividend, symbol)?, divisor.clone()));
    }
    // A term that divides exactly does not change how the other rounds.
    let (lhs, rhs) = expr.as_binary(Add)?;
    match exact_quotient(lhs, symbol) {
        Some(whole) => Some(whole + rounded_quotient(op, rhs, symbol)?),
        None => Some(exact_quotient(rhs, symbol)? + rounded_quotient(op, lhs, symbol)?),
    }
}
