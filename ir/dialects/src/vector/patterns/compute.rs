//! Simplifies reductions, contractions and `vector.step`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Name, Op, Position, Scalar, Value, ValueId};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use super::build_extract;
use crate::arith::attributes::{INTEGER_PREDICATES, NO_SIGNED_ZEROS, REASSOCIATE};
use crate::arith::views::{Binary, CmpI};
use crate::vector::attributes::combiner;
use crate::vector::support::{Dim, all_lanes, dims, is_masked, rank, sizes};
use crate::vector::views::{Contract, Mask, MultiReduction, Reduction, ShapeCast};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Reduction::NAME).pattern("ElideSingleElementReduction", of_one_lane);
    dialect.extend(MultiReduction::NAME).pattern("ElideUnitDimsInMultiDimReduction", along_unit_dims);
    dialect.extend("vector.step").pattern("StepCompareFolder", decide_comparison);
    for add in ["arith.addi", "arith.addf"] {
        dialect.foreign_pattern("CanonicalizeContractAdd", Some(add), add_to_contraction);
    }
}

/// The op to replace, which is the `vector.mask` if there is one, and its mask. New ops go before it.
fn root_and_mask<'a>(op: Op<'a>, rw: &mut Rewriter) -> (Op<'a>, Option<Value<'a>>) {
    let masking = if is_masked(op) { op.parent().map(Mask) } else { None };
    let root = masking.map_or(op, |masking| *masking);
    rw.at(Position::Before(root.id));
    (root, masking.map(Mask::mask))
}

/// The op of `arith` that a reduction combines with.
fn combining_op(op: Op) -> Option<Name> {
    let element = op.result_type().element();
    if element.is_float() {
        return match combiner(op)? {
            "add" => Some("arith.addf"),
            "mul" => Some("arith.mulf"),
            "minnumf" => Some("arith.minnumf"),
            "maxnumf" => Some("arith.maxnumf"),
            "minimumf" => Some("arith.minimumf"),
            "maximumf" => Some("arith.maximumf"),
            _ => None,
        };
    }
    require(element.is_index() || element.is_signless_integer())?;
    match combiner(op)? {
        "add" => Some("arith.addi"),
        "mul" => Some("arith.muli"),
        "and" => Some("arith.andi"),
        "or" => Some("arith.ori"),
        "xor" => Some("arith.xori"),
        "minui" => Some("arith.minui"),
        "minsi" => Some("arith.minsi"),
        "maxui" => Some("arith.maxui"),
        "maxsi" => Some("arith.maxsi"),
        _ => None,
    }
}

/// A masked reduction gives its accumulator where the mask is off.
fn select_if_masked(mask: Option<ValueId>, combined: ValueId, acc: Value, rw: &mut Rewriter) -> ValueId {
    match mask {
        Some(mask) => rw.value("arith.select", [mask, combined, acc.id], acc.ty()),
        None => combined,
    }
}

fn first_lane(vector: Value, rw: &mut Rewriter) -> ValueId {
    build_extract(vector, &vec![0; rank(vector.ty())], rw)
}

/// `reduction<add>([x], acc) -> x + acc`
fn of_one_lane(op: Op, rw: &mut Rewriter) -> Option<()> {
    let reduction = Reduction(op);
    let name = combining_op(op)?;
    require(dims(reduction.vector().ty()).iter().all(|&dim| dim == Dim::UNIT))?;
    require(reduction.acc().is_some() || !is_masked(op))?;

    let (root, mask) = root_and_mask(op, rw);
    let mask = mask.map(|mask| first_lane(mask, rw));
    let lane = first_lane(reduction.vector(), rw);
    // `reduction<add>([x]) -> x`
    let Some(acc) = reduction.acc() else { return rw.replace(root, [lane]) };

    let ty = op.result_type();
    let flags = if ty.is_float() { op.attr("fastmath").cloned() } else { None };
    let combined = rw.op(name).operands([lane, acc.id]).attr("fastmath", flags).result(ty).folded();
    let result = select_if_masked(mask, combined, acc, rw);
    rw.replace(root, [result])
}

/// `multi_reduction<add>(x, acc) -> acc + shape_cast(x)`, where each reduced dimension has one lane
fn along_unit_dims(op: Op, rw: &mut Rewriter) -> Option<()> {
    let reduction = MultiReduction(op);
    let source_dims = dims(reduction.source().ty());
    require(reduction.reduction_dims()?.iter().all(|&index| source_dims.get(index as usize) == Some(&Dim::UNIT)))?;
    let name = combining_op(op)?;

    let (root, mask) = root_and_mask(op, rw);
    let ty = op.result_type();
    let mut squeeze = |vector: Value| {
        if ty.is_vector() {
            rw.value(ShapeCast::NAME, [vector], ty.with_element(vector.ty().element()))
        } else {
            first_lane(vector, rw)
        }
    };
    let mask = mask.map(&mut squeeze);
    let source = squeeze(reduction.source());
    let combined = rw.op(name).operands([reduction.acc().id, source]).result(ty).folded();
    let result = select_if_masked(mask, combined, reduction.acc(), rw);
    rw.replace(root, [result])
}

/// `step : vector<4xindex> < splat(4) -> true`
fn decide_comparison(op: Op, rw: &mut Rewriter) -> Option<()> {
    let steps = op.only_result();
    require(!steps.ty().is_scalable())?;
    let last_step = sizes(steps.ty())[0] - 1;
    let mut comparisons = steps.uses().filter_map(|found| CmpI::of(found.op)).filter(|compare| compare.lhs() == steps);
    let (comparison, holds) = comparisons.find_map(|compare| Some((compare, holds_for_all(compare, last_step)?)))?;
    let constant = rw.constant(all_lanes(comparison.result_type(), holds));
    rw.replace(comparison, [constant])
}

/// What the comparison gives, if that is the same for each left side from zero to `last_step`.
fn holds_for_all(comparison: CmpI, last_step: i64) -> Option<bool> {
    let bound = comparison.rhs().constant()?.as_splat()?.as_int()?.to_i64()?;
    match *INTEGER_PREDICATES.get(comparison.attr("predicate")?.enum_value()? as usize)? {
        "ult" | "ne" if bound > last_step => Some(true),
        "uge" | "eq" if bound > last_step => Some(false),
        "ule" if bound >= last_step => Some(true),
        "ugt" if bound >= last_step => Some(false),
        _ => None,
    }
}

/// `contract(a, b, 0) + c -> contract(a, b, c)`
fn add_to_contraction(op: Op, rw: &mut Rewriter) -> Option<()> {
    // The sum changes its order and loses its zero.
    const NEEDED_FLAGS: u64 = REASSOCIATE | NO_SIGNED_ZEROS;
    require(op.is("arith.addi") || op.attr("fastmath")?.enum_value()? & NEEDED_FLAGS == NEEDED_FLAGS)?;
    let sum = Binary(op);
    let (contract, addend) = match sum_from_zero(sum.lhs()) {
        Some(contract) => (contract, sum.rhs()),
        None => (sum_from_zero(sum.rhs())?, sum.lhs()),
    };
    rw.like(*contract).group("acc", [addend]).replace(op)
}

/// The contraction that gives the value, if it adds to an accumulator of zero.
fn sum_from_zero(value: Value<'_>) -> Option<Contract<'_>> {
    let contract = Contract::defining(value)?;
    let start = contract.acc().constant().and_then(Attr::as_splat)?;
    require(combiner(*contract)? == "add" && start == Scalar::zero(contract.acc().ty().element())?)?;
    Some(contract)
}
