//! Folds and patterns of `index`. A result is folded only if it is the same at both widths that a target may choose.

use std::cmp::Ordering;

use mlir_core::def::{Dialect, Traits};
use mlir_core::{Attr, IBig, Int, Name, Op, Type};
use mlir_passes::{Constants, DialectRules, Folded, Inlining, OpRules, Rewriter, require};

use crate::arith::flags::INTEGER_PREDICATES;

/// Exact on operands that have been read as signed or as unsigned.
type Compute = fn(i128, i128) -> Option<i128>;

const SIGNED: &[(Name, Compute)] = &[
    ("index.add", i128::checked_add),
    ("index.sub", i128::checked_sub),
    ("index.mul", i128::checked_mul),
    ("index.divs", i128::checked_div),
    ("index.ceildivs", |a, b| floor_div(-a, b).map(|quotient| -quotient)),
    ("index.floordivs", floor_div),
    ("index.rems", i128::checked_rem),
    ("index.maxs", |a, b| Some(a.max(b))),
    ("index.mins", |a, b| Some(a.min(b))),
    ("index.shl", |a, b| (0..32).contains(&b).then(|| a << b)),
    ("index.shrs", shift_right),
    ("index.and", |a, b| Some(a & b)),
    ("index.or", |a, b| Some(a | b)),
    ("index.xor", |a, b| Some(a ^ b)),
];

const UNSIGNED: &[(Name, Compute)] = &[
    ("index.divu", i128::checked_div),
    ("index.ceildivu", |a, b| (a + b - 1).checked_div(b)),
    ("index.remu", i128::checked_rem),
    ("index.maxu", |a, b| Some(a.max(b))),
    ("index.minu", |a, b| Some(a.min(b))),
    ("index.shru", shift_right),
];

fn floor_div(a: i128, b: i128) -> Option<i128> {
    (a * b.signum()).checked_div_euclid(b.abs())
}

fn shift_right(a: i128, b: i128) -> Option<i128> {
    (0..32).contains(&b).then(|| a >> b)
}

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::OPS_ONLY).materializes(|value, ty| match value.ty().filter(|&own| own == ty)? {
        own if own == Type::I1 => Some("index.bool.constant"),
        own => own.is_index().then_some("index.constant"),
    });
    for (rows, signed) in [(SIGNED, true), (UNSIGNED, false)] {
        for &(name, compute) in rows {
            let op = dialect.extend(name);
            op.fold(move |_, constants| Some(evaluate(compute, signed, constants.i64(0)?, constants.i64(1)?)?.into()));
            if op.has(Traits::COMMUTATIVE) {
                op.canonicalize(move |op, rw| gather_constants(op, compute, signed, rw));
            }
        }
    }
    for (name, neutral) in [("index.add", 0), ("index.sub", 0), ("index.mul", 1)] {
        dialect.extend(name).fold(move |op, constants| (constants.i64(1)? == neutral).then(|| op.operand(0).into()));
    }
    dialect.extend("index.mul").fold(|op, constants| (constants.i64(1)? == 0).then(|| op.operand(1).into()));
    dialect.extend("index.casts").fold(|op, constants| cast(op, constants, Int::signed));
    dialect.extend("index.castu").fold(|op, constants| cast(op, constants, Int::unsigned));
    dialect.extend("index.cmp").fold(compare).canonicalize(compare_difference);
}

/// The number as a 64-bit and as a 32-bit target reads it.
fn readings(value: i64, signed: bool) -> [i128; 2] {
    if signed { [value.into(), (value as i32).into()] } else { [(value as u64).into(), (value as u32).into()] }
}

fn evaluate(compute: Compute, signed: bool, a: i64, b: i64) -> Option<Attr> {
    let (a, b) = (readings(a, signed), readings(b, signed));
    let (wide, narrow) = (compute(a[0], b[0])?, compute(a[1], b[1])?);
    (wide as i32 == narrow as i32).then(|| Attr::index(wide as i64))
}

/// (x op a) op b -> x op (a op b)
fn gather_constants(op: Op, compute: Compute, signed: bool, rw: &mut Rewriter) -> Option<()> {
    let inner = op.operand(0).defined_by(op.name())?;
    let both = rw.constant(evaluate(compute, signed, inner.operand(1).constant_i64()?, op.operand(1).constant_i64()?)?);
    rw.op(op.name()).operands([inner.operand(0).id, both]).replace(op)
}

fn cast(op: Op, constants: &Constants, read: fn(&Int) -> IBig) -> Option<Folded> {
    let (value, ty) = (read(&constants.int(0)?), op.result(0).ty());
    let narrow = || Attr::int(ty, read(&Int::wrap(32, value.clone())));
    Some(Attr::int(ty, value.clone())).filter(|wide| ty.is_index() || *wide == narrow()).map(Folded::from)
}

fn predicate(op: Op) -> Option<&'static str> {
    INTEGER_PREDICATES.get(op.attr("pred")?.enum_value()? as usize).copied()
}

fn holds(predicate: &str, order: Ordering) -> bool {
    match predicate.trim_start_matches(['s', 'u']) {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        _ => order.is_ge(),
    }
}

/// Decides a comparison of a value with itself, or of a constant with a constant, a minimum or a maximum.
fn compare(op: Op, constants: &Constants) -> Option<Folded> {
    let predicate = predicate(op)?;
    if op.operand(0) == op.operand(1) {
        return Some(Attr::bool(holds(predicate, Ordering::Equal)).into());
    }
    let limit = || {
        let bound = op.operand(0).defining_op()?;
        let (side, signed) = match bound.name() {
            name @ ("index.mins" | "index.minu") => (Ordering::Less, name.ends_with('s')),
            name @ ("index.maxs" | "index.maxu") => (Ordering::Greater, name.ends_with('s')),
            _ => return None,
        };
        require(!predicate.starts_with(if signed { 'u' } else { 's' }))?;
        Some((bound.operand(1).constant_i64()?, side, signed))
    };
    let exact = constants.i64(0).map(|value| (value, Ordering::Equal, !predicate.starts_with('u')));
    let (left, side, signed) = exact.or_else(limit)?;
    let orders = readings(left, signed).into_iter().zip(readings(constants.i64(1)?, signed)).map(|(a, b)| a.cmp(&b));
    // The left side may lie anywhere from its limit towards `side`.
    let between = |order: Ordering| if order == side.reverse() { Ordering::Equal } else { order };
    let possible = orders.flat_map(|order| [order, between(order), side.then(order)]);
    let outcomes: Vec<bool> = possible.map(|order| holds(predicate, order)).collect();
    (!outcomes.contains(&!outcomes[0])).then(|| Attr::bool(outcomes[0]).into())
}

/// x - y == 0 -> x == y. An order would not survive a difference that wraps.
fn compare_difference(op: Op, rw: &mut Rewriter) -> Option<()> {
    let zero = op.operands().position(|operand| operand.constant_i64() == Some(0))?;
    let difference = op.operand(1 - zero).defined_by("index.sub")?;
    require(matches!(predicate(op)?, "eq" | "ne"))?;
    let operands = [difference.operand(1 - zero), difference.operand(zero)];
    rw.op("index.cmp").attr("pred", op.attr("pred").cloned()).operands(operands).replace(op)
}
