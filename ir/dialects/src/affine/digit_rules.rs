//! Folds and patterns of `linearize_index` and `delinearize_index`, which join and split the digits of an index.

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, AffineMap, Attr, Name, Op, Position, Type, Value, ValueId, ValueOrigin};
use mlir_passes::{Constants, Folded, OpBuilder, OpRules, Rewriter, Update, require};

use super::applied::MAX_MAP_SIZE;
use super::scope::{is_dim, is_symbol};
use crate::common::index_list::{self, Entry, Mixed, index_constant};

const JOIN: Name = "affine.linearize_index";
const SPLIT: Name = "affine.delinearize_index";
const BASIS: (Name, Name) = ("static_basis", "dynamic_basis");

/// How many values a digit can take. The first digit may have no bound.
type Radix<'a> = Option<Mixed<'a>>;

pub(super) fn attach(d: &mut Dialect) {
    d.extend(SPLIT)
        .fold(constant_basis)
        .fold(split_constant)
        .pattern("CancelDelinearizeOfLinearizeDisjointExactTail", cancel_tail)
        .pattern("DropUnitExtentBasis", drop_unit_results)
        .pattern("SplitDelinearizeSpanningLastLinearizeArg", split_last_digit);
    d.extend(JOIN)
        .fold(constant_basis)
        .fold(join_constants)
        .pattern("CancelLinearizeOfDelinearizePortion", rejoin_runs)
        .pattern("DropLinearizeLeadingZero", drop_leading_zero)
        .pattern("DropLinearizeUnitComponentsIfDisjointOrZero", drop_unit_digits);
}

/// The radix of each digit.
fn radices(op: Op<'_>) -> Vec<Radix<'_>> {
    let (basis, digits) = (index_list::mixed(op, BASIS.0, BASIS.1), op.group("multi_index").len());
    (digits > basis.len()).then_some(None).into_iter().chain(basis.into_iter().map(Some)).collect()
}

fn constant(radix: Radix) -> Option<i64> {
    radix?.constant()
}

fn is_disjoint(op: Op) -> bool {
    op.attr("disjoint").is_some_and(|flag| flag.as_bool() != Some(false))
}

/// Starts to build a `linearize_index` that is disjoint if `like` is.
fn join<'r, 'a>(
    like: Op,
    digits: impl IntoIterator<Item = impl Into<ValueId>>,
    radices: impl IntoIterator<Item = Option<impl Into<Entry>>>,
    rw: &'r mut Rewriter<'a>,
) -> OpBuilder<'r, 'a> {
    let new = rw.op(JOIN).group("multi_index", digits).attr("disjoint", is_disjoint(like).then(Attr::unit));
    index_list::set(new, BASIS, radices.into_iter().flatten()).result(Type::INDEX)
}

fn split(index: impl Into<ValueId>, radices: &[Option<impl Into<Entry> + Copy>], rw: &mut Rewriter) -> Vec<ValueId> {
    let new = index_list::set(rw.op(SPLIT).operand(index), BASIS, radices.iter().copied().flatten());
    new.results(radices.iter().map(|_| Type::INDEX)).build().results.to_vec()
}

fn constant_basis(op: Op, _: &Constants) -> Option<Folded> {
    let is_radix = |radix| radix > 0;
    require(op.group(BASIS.1).any(|radix| radix.constant_i64().is_some_and(is_radix)))?;
    let (statics, dynamics) = index_list::split(radices(op).into_iter().flatten().map(|radix| radix.inlined(is_radix)));
    Some(Update::new().attr(BASIS.0, statics).group(BASIS.1, dynamics).into())
}

fn split_constant(op: Op, constants: &Constants) -> Option<Folded> {
    if op.results().len() == 1 {
        return Some(op.operand(0).into());
    }
    let (mut rest, mut digits) = (constants.i64(0)?, Vec::new());
    for &radix in radices(op).get(1..)?.iter().rev() {
        let radix = constant(radix).filter(|&radix| radix > 0)?;
        digits.push(rest.rem_euclid(radix));
        rest = rest.div_euclid(radix);
    }
    Some([rest].into_iter().chain(digits.into_iter().rev()).map(Attr::index).collect())
}

fn join_constants(op: Op, constants: &Constants) -> Option<Folded> {
    match op.group("multi_index").len() {
        0 => Some(Attr::index(0).into()),
        1 => Some(op.operand(0).into()),
        _ => {
            let shift =
                |all: i64, (digit, radix)| all.checked_mul(constant(radix)?)?.checked_add(constants.i64(digit)?);
            Some(Attr::index(radices(op).into_iter().enumerate().skip(1).try_fold(constants.i64(0)?, shift)?).into())
        }
    }
}

/// A digit whose radix is one is zero.
fn drop_unit_results(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (radices, is_unit) = (radices(op), |radix: &Radix| constant(*radix) == Some(1));
    require(radices.iter().any(is_unit))?;
    let zero = index_constant(0, rw);
    let kept: Vec<_> = radices.iter().copied().filter(|radix| !is_unit(radix)).collect();
    let mut digits = if kept.is_empty() { Vec::new() } else { split(op.operand(0), &kept, rw) }.into_iter();
    let results = radices.iter().map(|radix| if is_unit(radix) { Some(zero) } else { digits.next() });
    rw.replace(op, results.collect::<Option<Vec<_>>>()?)
}

/// The disjoint `linearize_index` that the op splits.
fn joined(op: Op<'_>) -> Option<Op<'_>> {
    op.operand(0).defined_by(JOIN).filter(|inner| is_disjoint(*inner))
}

/// split(join(a, b, c)) -> split(join(a, b)), c, for the last digits whose radices are the same
fn cancel_tail(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = joined(op)?;
    let (digits, given, wanted) = (inner.group("multi_index"), radices(inner), radices(op));
    let same = given.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a.is_some() && a == b).count();
    require(same > 0)?;
    let (kept, mut results) = (given.len() - same, Vec::new());
    if wanted.len() > same {
        let head = join(inner, digits.slice(0..kept), given[..kept].iter().copied(), rw).value();
        results = split(head, &wanted[..wanted.len() - same], rw);
    }
    rw.replace(op, results.into_iter().chain(digits.after(kept).ids()))
}

/// split(join(a, b)) -> split(join(a)), split(b), where the last few radices multiply to that of `b`
fn split_last_digit(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = joined(op)?;
    let (digits, given, wanted) = (inner.group("multi_index"), radices(inner), radices(op));
    let (target, mut product, mut cut) = (constant(*given.last()?)?, 1i64, wanted.len());
    while product < target {
        cut = cut.checked_sub(1)?;
        product = product.checked_mul(constant(wanted[cut])?)?;
    }
    require(product == target && wanted.len() - cut >= 2)?;
    let (last, mut results) = (given.len() - 1, Vec::new());
    if cut > 0 {
        let head = join(inner, digits.slice(0..last), given[..last].iter().copied(), rw).value();
        results = split(head, &wanted[..cut], rw);
    }
    results.extend(split(digits.at(last), &wanted[cut..], rw));
    rw.replace(op, results)
}

/// The radix of several digits taken as one.
fn product(radices: &[Radix], rw: &mut Rewriter) -> Option<Option<Entry>> {
    let (mut known, mut unknown) = (1i64, Vec::new());
    for radix in radices {
        match radix.map(|radix| radix.inlined(|_| true)) {
            None => return Some(None),
            Some(Mixed::Static(size)) => known = known.checked_mul(size)?,
            Some(Mixed::Dynamic(size)) => unknown.push(size),
        }
    }
    if unknown.is_empty() {
        return Some(Some(Entry::Static(known)));
    }
    let symbols = unknown.len() as u32;
    let map = AffineMap::new(
        0,
        symbols,
        [(0..symbols).map(AffineExpr::Symbol).fold(known.into(), |all: AffineExpr, size| all * size)],
    );
    Some(Some(Entry::Dynamic(
        rw.op("affine.apply").attr("map", Attr::affine_map(map)).operands(unknown).result(Type::INDEX).value(),
    )))
}

/// The `delinearize_index` whose digits these begin with, where they start in it, and how many follow in order.
fn run<'a>(join: Op<'a>, digits: &[Value<'a>], own: &[Radix<'a>], is_first: bool) -> Option<(Op<'a>, usize, usize)> {
    let ValueOrigin::Result(source, start) = digits.first()?.origin() else { return None };
    let theirs = radices(Some(source).filter(|source| source.is(SPLIT) && source.results().len() <= MAX_MAP_SIZE)?);
    // The radix of the leading digit of either op is only a promise.
    let is_free = start == 0 && (is_first || (theirs[0].is_none() && is_disjoint(join)));
    require(is_free || own[0] == theirs[start])?;
    let follows =
        |step: &usize| source.results().get(start + step) == Some(digits[*step]) && own[*step] == theirs[start + step];
    Some((source, start, 1 + (1..digits.len()).take_while(follows).count())).filter(|run| run.2 > 1)
}

/// join(…, a, b, …) of split(x) -> join(…, ab, …), where a new split gives the neighbouring digits as one
fn rejoin_runs(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().len() <= MAX_MAP_SIZE)?;
    let (digits, own): (Vec<_>, _) = (op.group("multi_index").collect(), radices(op));
    let (at, (source, start, count)) =
        (0..digits.len()).find_map(|at| Some((at, run(op, &digits[at..], &own[at..], at == 0)?)))?;
    let entries = |radices: &[Radix]| radices.iter().map(|radix| radix.map(Entry::from)).collect::<Vec<_>>();
    let (theirs, taken) = (radices(source), start..start + count);
    let mut new_digits: Vec<ValueId> = digits.iter().map(|digit| digit.id).collect();
    let mut new_radices = entries(&own);
    let mine = &own[at..at + count];
    // A product with a loop's counter is not affine.
    let varies = |radix: &Radix| matches!(*radix, Some(Mixed::Dynamic(size)) if is_symbol(size, op) == Some(false) && is_dim(size, op) == Some(true));
    require(!mine.iter().chain(&theirs[taken.clone()]).any(varies))?;
    let (whole, radix) = if count == theirs.len() {
        (source.operand(0).id, product(mine, rw)?)
    } else {
        // The other users of these digits come after the old split, so the new ones take its place.
        let is_shared = match mine[0] {
            _ if mine[0] == theirs[start] => true,
            None => true,
            // The bound on the first digit is promised only where the join runs.
            Some(Mixed::Static(_)) => op.block() == source.block(),
            Some(Mixed::Dynamic(_)) => false,
        };
        let merged =
            product(if is_shared { mine } else { &theirs[taken.clone()] }, rw.at(Position::Before(source.id)))?;
        let mut coarse = entries(&theirs);
        coarse.splice(taken.clone(), [merged]);
        let mut results = split(source.operand(0), &coarse, rw);
        let whole = results[start];
        results.splice(start..=start, split(whole, &theirs[taken], rw));
        rw.replace(source, results);
        rw.at(Position::Before(op.id));
        (whole, if is_shared { merged } else { product(mine, rw)? })
    };
    new_digits.splice(at..at + count, [whole]);
    new_radices.splice(at..at + count, [radix]);
    join(op, new_digits, new_radices, rw).replace(op)
}

/// join(0, a, b) -> join(a, b)
fn drop_leading_zero(op: Op, rw: &mut Rewriter) -> Option<()> {
    let digits = op.group("multi_index");
    require(digits.get(0)?.constant_i64()? == 0)?;
    join(op, digits.after(1), radices(op).into_iter().skip(1), rw).replace(op)
}

/// Leaves out the digits whose radix is one, and which are surely zero.
fn drop_unit_digits(op: Op, rw: &mut Rewriter) -> Option<()> {
    let is_zero = |digit: &Value| is_disjoint(op) || digit.constant_i64() == Some(0);
    let pairs = op.group("multi_index").zip(radices(op));
    let (digits, kept): (Vec<_>, Vec<_>) =
        pairs.filter(|(digit, radix)| constant(*radix) != Some(1) || !is_zero(digit)).unzip();
    require(digits.len() < op.group("multi_index").len())?;
    join(op, digits, kept, rw).replace(op)
}
