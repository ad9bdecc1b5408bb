//! Patterns of `linearize_index` and `delinearize_index`, which join and split the digits of an index. The examples
//! call them `join` and `split`.

use std::ops::Range;

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, AffineMap, Attr, Op, Position, Type, Value, ValueId, ValueOrigin};
use mlir_passes::{OpBuilder, OpRules, Rewriter, require};

use crate::affine::support::applied::MAX_MAP_SIZE;
use crate::affine::support::digits::{BASIS, Radix, constant_radix, radices};
use crate::affine::support::scope::is_only_dim;
use crate::affine::views::{Apply, Delinearize, Linearize};
use crate::common::index_list::{self, Entry, Mixed, index_constant};

/// A [`Radix`] of an op that is being built.
type NewRadix = Option<Entry>;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Delinearize::NAME)
        .pattern("CancelDelinearizeOfLinearizeDisjointExactTail", cancel_tail)
        .pattern("DropUnitExtentBasis", drop_unit_results)
        .pattern("SplitDelinearizeSpanningLastLinearizeArg", split_last_digit);
    dialect
        .extend(Linearize::NAME)
        .pattern("CancelLinearizeOfDelinearizePortion", rejoin_run)
        .pattern("DropLinearizeLeadingZero", drop_leading_zero)
        .pattern("DropLinearizeUnitComponentsIfDisjointOrZero", drop_unit_digits);
}

/// Starts to build a `linearize_index` that is disjoint if `like` is.
fn build_join<'r, 'a>(
    like: Linearize,
    digits: impl IntoIterator<Item = impl Into<ValueId>>,
    radices: &[Option<impl Into<Entry> + Copy>],
    rw: &'r mut Rewriter<'a>,
) -> OpBuilder<'r, 'a> {
    let disjoint = like.is_disjoint().then(Attr::unit);
    let new = rw.op(Linearize::NAME).group("multi_index", digits).attr("disjoint", disjoint);
    index_list::set(new, BASIS, radices.iter().copied().flatten()).result(Type::INDEX)
}

/// Builds a `delinearize_index`, and returns its digits. With no radices, there is nothing to build.
fn build_split(
    index: impl Into<ValueId>,
    radices: &[Option<impl Into<Entry> + Copy>],
    rw: &mut Rewriter,
) -> Vec<ValueId> {
    if radices.is_empty() {
        return Vec::new();
    }
    let new = index_list::set(rw.op(Delinearize::NAME).operand(index), BASIS, radices.iter().copied().flatten());
    new.results(radices.iter().map(|_| Type::INDEX)).build().results.to_vec()
}

fn is_unit(radix: Radix) -> bool {
    constant_radix(radix) == Some(1)
}

/// `split x into (m, 1, n) -> a, 0, b`, where `a, b = split x into (m, n)`
fn drop_unit_results(op: Op, rw: &mut Rewriter) -> Option<()> {
    let radices = radices(op);
    require(radices.iter().copied().any(is_unit))?;
    let zero = index_constant(0, rw);
    let kept: Vec<Radix> = radices.iter().copied().filter(|&radix| !is_unit(radix)).collect();
    let mut digits = build_split(Delinearize(op).linear_index(), &kept, rw).into_iter();

    let mut results = Vec::new();
    for radix in radices {
        results.push(if is_unit(radix) { zero } else { digits.next()? });
    }
    rw.replace(op, results)
}

/// The disjoint `linearize_index` that the op splits.
fn disjoint_source(split: Op<'_>) -> Option<Linearize<'_>> {
    Linearize::defining(Delinearize(split).linear_index()).filter(|join| join.is_disjoint())
}

/// Joins as many of the op's leading digits as `given` has radices, and splits that by `wanted`.
fn resplit_head(join: Linearize, given: &[Radix], wanted: &[Radix], rw: &mut Rewriter) -> Vec<ValueId> {
    if wanted.is_empty() {
        return Vec::new();
    }
    let head = build_join(join, join.digits().slice(0..given.len()), given, rw).value();
    build_split(head, wanted, rw)
}

/// `split(join(a, b, c)) -> split(join(a, b)), c`, for the last digits whose radices are the same
fn cancel_tail(op: Op, rw: &mut Rewriter) -> Option<()> {
    let join = disjoint_source(op)?;
    let given = radices(*join);
    let wanted = radices(op);
    let from_the_end = given.iter().rev().zip(wanted.iter().rev());
    let tail = from_the_end.take_while(|(given, wanted)| given.is_some() && given == wanted).count();
    require(tail > 0)?;

    let given_head = &given[..given.len() - tail];
    let mut results = resplit_head(join, given_head, &wanted[..wanted.len() - tail], rw);
    results.extend(join.digits().after(given_head.len()).ids());
    rw.replace(op, results)
}

/// `split(join(a, b)) -> split(join(a)), split(b)`, where the last few radices multiply to that of `b`
fn split_last_digit(op: Op, rw: &mut Rewriter) -> Option<()> {
    let join = disjoint_source(op)?;
    let given = radices(*join);
    let (&last_radix, given_head) = given.split_last()?;
    let last_radix = constant_radix(last_radix)?;

    let wanted = radices(op);
    let mut tail_start = wanted.len();
    let mut tail_product: i64 = 1;
    while tail_product < last_radix {
        tail_start = tail_start.checked_sub(1)?;
        tail_product = tail_product.checked_mul(constant_radix(wanted[tail_start])?)?;
    }
    let (wanted_head, wanted_tail) = wanted.split_at(tail_start);
    require(tail_product == last_radix && wanted_tail.len() >= 2)?;

    let mut results = resplit_head(join, given_head, wanted_head, rw);
    results.extend(build_split(join.digits().at(given_head.len()), wanted_tail, rw));
    rw.replace(op, results)
}

/// Neighbouring results of a split that are neighbouring digits of a join, with the same radices.
struct Run<'a> {
    split: Delinearize<'a>,
    in_split: Range<usize>,
    in_join: Range<usize>,
}

impl<'a> Run<'a> {
    /// The run of two or more that starts at this digit of the join.
    fn starting_at(position: usize, join: Linearize<'a>, join_radices: &[Radix<'a>]) -> Option<Self> {
        let digits = join.digits().after(position);
        let own_radices = &join_radices[position..];
        let ValueOrigin::Result(source, start) = digits.get(0)?.origin() else { return None };
        let split = Delinearize::of(source).filter(|split| split.digits().len() <= MAX_MAP_SIZE)?;
        let split_radices = radices(source);

        // The radix of the leading digit of either op is only a promise.
        let is_unbounded = split_radices[0].is_none() && join.is_disjoint();
        let may_differ = start == 0 && (position == 0 || is_unbounded);
        require(may_differ || own_radices[0] == split_radices[start])?;

        let continues = |&offset: &usize| {
            split.digits().get(start + offset) == Some(digits.at(offset))
                && own_radices[offset] == split_radices[start + offset]
        };
        let length = 1 + (1..digits.len()).take_while(continues).count();
        require(length > 1)?;
        Some(Self { split, in_split: start..start + length, in_join: position..position + length })
    }
}

fn to_new(radices: &[Radix]) -> Vec<NewRadix> {
    radices.iter().map(|radix| radix.map(Entry::from)).collect()
}

/// The radix of several digits taken as one. `None` if that overflows.
fn product(radices: &[Radix], rw: &mut Rewriter) -> Option<NewRadix> {
    let mut known: i64 = 1;
    let mut unknown: Vec<Value> = Vec::new();
    for radix in radices {
        let Some(radix) = radix else { return Some(None) };
        match radix.inlined(|_| true) {
            Mixed::Static(size) => known = known.checked_mul(size)?,
            Mixed::Dynamic(size) => unknown.push(size),
        }
    }
    if unknown.is_empty() {
        return Some(Some(Entry::Static(known)));
    }

    let symbols = unknown.len() as u32;
    let expr = (0..symbols).fold(AffineExpr::Constant(known), |all, symbol| all * AffineExpr::Symbol(symbol));
    let map = Attr::affine_map(AffineMap::new(0, symbols, [expr]));
    let value = rw.op(Apply::NAME).attr("map", map).operands(unknown).result(Type::INDEX).value();
    Some(Some(Entry::Dynamic(value)))
}

/// `a, b, c = split(x); join(…, b, c, …) -> a, bc = split(x); join(…, bc, …)`
fn rejoin_run(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().len() <= MAX_MAP_SIZE)?;
    let join = Linearize(op);
    let join_radices = radices(op);
    let run = (0..join.digits().len()).find_map(|position| Run::starting_at(position, join, &join_radices))?;
    let split_radices = radices(*run.split);
    let joined_radices = &join_radices[run.in_join.clone()];

    // A product with a loop's counter is not affine.
    let varies = |radix: &Radix| matches!(*radix, Some(Mixed::Dynamic(size)) if is_only_dim(size, op));
    require(!joined_radices.iter().chain(&split_radices[run.in_split.clone()]).any(varies))?;

    let merged = if run.in_split.len() == split_radices.len() {
        MergedDigit { value: run.split.linear_index().id, radix: product(joined_radices, rw)? }
    } else {
        split_in_two_steps(&run, join, joined_radices, &split_radices, rw)?
    };
    let mut digits = join.digits().ids().to_vec();
    digits.splice(run.in_join.clone(), [merged.value]);
    let mut new_radices = to_new(&join_radices);
    new_radices.splice(run.in_join, [merged.radix]);
    build_join(join, digits, &new_radices, rw).replace(op)
}

/// What the join takes in place of a run.
struct MergedDigit {
    value: ValueId,
    radix: NewRadix,
}

/// Replaces the run's split by one that gives the run as a single digit, and another that splits that digit.
fn split_in_two_steps(
    run: &Run,
    join: Linearize,
    joined_radices: &[Radix],
    split_radices: &[Radix],
    rw: &mut Rewriter,
) -> Option<MergedDigit> {
    let run_radices = &split_radices[run.in_split.clone()];
    // The two ops agree on all of the run's radices but perhaps the first.
    let may_share_radix = match joined_radices[0] {
        first if first == run_radices[0] => true,
        None => true,
        // The bound on the first digit is promised only where the join runs.
        Some(Mixed::Static(_)) => join.block() == run.split.block(),
        Some(Mixed::Dynamic(_)) => false,
    };

    // The other users of these digits come after the old split, so the new ones take its place.
    rw.at(Position::Before(run.split.id));
    let coarse_radix = product(if may_share_radix { joined_radices } else { run_radices }, rw)?;
    let mut coarse_radices = to_new(split_radices);
    coarse_radices.splice(run.in_split.clone(), [coarse_radix]);
    let mut results = build_split(run.split.linear_index(), &coarse_radices, rw);
    let position = run.in_split.start;
    let value = results[position];
    results.splice(position..=position, build_split(value, run_radices, rw));
    rw.replace(run.split, results);

    rw.at(Position::Before(join.id));
    let radix = if may_share_radix { coarse_radix } else { product(joined_radices, rw)? };
    Some(MergedDigit { value, radix })
}

/// `join(0, a, b) -> join(a, b)`
fn drop_leading_zero(op: Op, rw: &mut Rewriter) -> Option<()> {
    let join = Linearize(op);
    require(join.digits().next()?.constant_i64()? == 0)?;
    build_join(join, join.digits().after(1), radices(op).get(1..)?, rw).replace(op)
}

/// `join [a, b, c] by (m, 1, n) -> join [a, c] by (m, n)`, where `b` is surely zero
fn drop_unit_digits(op: Op, rw: &mut Rewriter) -> Option<()> {
    let join = Linearize(op);
    let mut kept_digits = Vec::new();
    let mut kept_radices = Vec::new();
    for (digit, radix) in join.digits().zip(radices(op)) {
        let adds_nothing = is_unit(radix) && (join.is_disjoint() || digit.constant_i64() == Some(0));
        if !adds_nothing {
            kept_digits.push(digit);
            kept_radices.push(radix);
        }
    }
    require(kept_digits.len() < join.digits().len())?;
    build_join(join, kept_digits, &kept_radices, rw).replace(op)
}
