//! Simplifies reductions, contractions and `vector.step`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Name, Op, Position, Scalar, Value, ValueId};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use super::masks::all_lanes;
use super::{extracted, is_masked};
use crate::arith::flags::{INTEGER_PREDICATES, NO_SIGNED_ZEROS, REASSOCIATE};
use crate::vector::kinds::combiner;
use crate::vector::shape::{Dim, dims, integers, rank, sizes};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("vector.reduction").pattern("ElideSingleElementReduction", of_one_lane);
    dialect.extend("vector.multi_reduction").pattern("ElideUnitDimsInMultiDimReduction", along_unit_dims);
    dialect.extend("vector.step").pattern("StepCompareFolder", decide_comparison);
    for add in ["arith.addi", "arith.addf"] {
        dialect.foreign_pattern("CanonicalizeContractAdd", Some(add), add_to_contraction);
    }
}

/// The op to replace, which is the `vector.mask` if there is one, and its mask. New ops go before it.
fn root_and_mask<'a>(op: Op<'a>, rw: &mut Rewriter) -> (Op<'a>, Option<Value<'a>>) {
    let masking = op.parent().filter(|_| is_masked(op));
    rw.at(Position::Before(masking.unwrap_or(op).id));
    (masking.unwrap_or(op), masking.map(|masking| masking.operand(0)))
}

/// The op of `arith` that a reduction combines with.
fn combining_op(op: Op) -> Option<Name> {
    let element = op.result(0).ty().element();
    require(element.is_float() || element.is_index() || element.is_signless_integer())?;
    let names: &[Name] = if element.is_float() {
        &["arith.addf", "arith.mulf", "arith.minnumf", "arith.maxnumf", "arith.minimumf", "arith.maximumf"]
    } else {
        &[
            "arith.addi",
            "arith.muli",
            "arith.andi",
            "arith.ori",
            "arith.xori",
            "arith.minui",
            "arith.minsi",
            "arith.maxui",
            "arith.maxsi",
        ]
    };
    let kind = combiner(op)?;
    names.iter().copied().find(|name| name["arith.".len()..].starts_with(kind))
}

/// Combines two values as the reduction does, but gives its accumulator where the mask is off.
fn combined(op: Op, name: Name, operands: [ValueId; 2], mask: Option<ValueId>, rw: &mut Rewriter) -> ValueId {
    let (acc, ty) = (op.operand(1), op.result(0).ty());
    let flags = op.attr("fastmath").filter(|_| ty.is_float() && op.is("vector.reduction")).cloned();
    let result = rw.op(name).operands(operands).attr("fastmath", flags).result(ty).folded();
    mask.map_or(result, |mask| rw.value("arith.select", [mask, result, acc.id], ty))
}

fn first_lane(vector: Value, rw: &mut Rewriter) -> ValueId {
    extracted(vector, &vec![0; rank(vector.ty())], rw)
}

/// reduction<add>([x], acc) -> x + acc
fn of_one_lane(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (acc, name) = (op.operands().get(1), combining_op(op)?);
    require(dims(op.operand(0).ty()).iter().all(|&dim| dim == Dim::UNIT) && (acc.is_some() || !is_masked(op)))?;
    let (root, mask) = root_and_mask(op, rw);
    let (mask, lane) = (mask.map(|mask| first_lane(mask, rw)), first_lane(op.operand(0), rw));
    let result = acc.map_or(lane, |acc| combined(op, name, [lane, acc.id], mask, rw));
    rw.replace(root, [result])
}

/// multi_reduction<add>(x, acc) -> acc + shape_cast(x), where each reduced dimension has one lane
fn along_unit_dims(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (own, reduced, ty) = (dims(op.operand(0).ty()), integers(op, "reduction_dims")?, op.result(0).ty());
    require(reduced.iter().all(|&index| own.get(index as usize) == Some(&Dim::UNIT)))?;
    let (name, (root, mask)) = (combining_op(op)?, root_and_mask(op, rw));
    let mut squeezed = |vector: Value| match ty.is_vector() {
        true => rw.value("vector.shape_cast", [vector], ty.with_element(vector.ty().element())),
        false => first_lane(vector, rw),
    };
    let (mask, source) = (mask.map(&mut squeezed), squeezed(op.operand(0)));
    let result = combined(op, name, [op.operand(1).id, source], mask, rw);
    rw.replace(root, [result])
}

/// step : vector<4xindex> < splat(4) -> true
fn decide_comparison(op: Op, rw: &mut Rewriter) -> Option<()> {
    let count = Some(op.result(0).ty()).filter(|ty| !ty.is_scalable()).map(|ty| sizes(ty)[0])?;
    let decided = |comparison: Op| {
        let bound = comparison.operand(1).constant()?.as_splat()?.as_int()?.to_i64()?;
        match *INTEGER_PREDICATES.get(comparison.attr("predicate")?.enum_value()? as usize)? {
            predicate @ ("ult" | "uge" | "ne" | "eq") if bound >= count => Some(matches!(predicate, "ult" | "ne")),
            predicate @ ("ule" | "ugt") if bound >= count - 1 => Some(predicate == "ule"),
            _ => None,
        }
    };
    let mut comparisons = op.result(0).uses().filter(|found| found.index == 0 && found.op.is("arith.cmpi"));
    let (comparison, holds) = comparisons.find_map(|found| Some((found.op, decided(found.op)?)))?;
    let constant = rw.constant(all_lanes(comparison.result(0).ty(), holds));
    rw.replace(comparison, [constant])
}

/// contract(a, b, 0) + c -> contract(a, b, c)
fn add_to_contraction(op: Op, rw: &mut Rewriter) -> Option<()> {
    // The sum changes its order and loses its zero.
    const NEEDED_FLAGS: u64 = REASSOCIATE | NO_SIGNED_ZEROS;
    require(op.is("arith.addi") || op.attr("fastmath")?.enum_value()? & NEEDED_FLAGS == NEEDED_FLAGS)?;
    let starts_at_zero = |contract: &Op| {
        let acc = contract.operand(2);
        let start = acc.constant().and_then(Attr::as_splat);
        combiner(*contract) == Some("add") && start.is_some() && start == Scalar::zero(acc.ty().element())
    };
    let contraction =
        |side: usize| Some((op.operand(side).defined_by("vector.contract").filter(starts_at_zero)?, 1 - side));
    let (contract, other) = contraction(0).or_else(|| contraction(1))?;
    rw.like(contract).group("acc", [op.operand(other)]).replace(op)
}
