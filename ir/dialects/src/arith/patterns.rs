//! Canonicalization patterns that combine two arith ops.

use mlir_core::def::Dialect;
use mlir_core::{Attr, IBig, Int, Name, Op, Type, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::compare_converted::compare_as_integers;
use super::flags::{self, NSW, NUW, OVERFLOW};
use super::fold_comparisons::Predicate;
use super::rules::{complemented, constant_int, flags, splat, width};

const ADD: Name = "arith.addi";
const SUB: Name = "arith.subi";
const MUL: Name = "arith.muli";
const EXTSI: Name = "arith.extsi";
const EXTUI: Name = "arith.extui";

pub(super) fn attach(d: &mut Dialect) {
    d.extend(ADD)
        .pattern("AddIAddConstant", regroup(0, ADD, 0))
        .pattern("AddISubConstantRHS", regroup(0, SUB, 0))
        .pattern("AddISubConstantLHS", regroup(0, SUB, 1))
        .pattern("AddIMulNegativeOneRhs", add_negated(1))
        .pattern("AddIMulNegativeOneLhs", add_negated(0));
    d.extend(SUB)
        .pattern("SubIRHSAddConstant", regroup(0, ADD, 0))
        .pattern("SubILHSAddConstant", regroup(1, ADD, 0))
        .pattern("SubIRHSSubConstantRHS", regroup(0, SUB, 0))
        .pattern("SubIRHSSubConstantLHS", regroup(0, SUB, 1))
        .pattern("SubILHSSubConstantRHS", regroup(1, SUB, 0))
        .pattern("SubILHSSubConstantLHS", regroup(1, SUB, 1))
        .pattern("SubISubILHSRHSLHS", subtract_minuend);
    d.extend(MUL).pattern("MulIMulIConstant", multiply_constants);
    d.extend("arith.addui_extended").pattern("AddUIExtendedToAddI", low_half_only(ADD));
    d.extend("arith.mulsi_extended")
        .pattern("MulSIExtendedToMulI", low_half_only(MUL))
        .pattern("MulSIExtendedRHSOne", signed_product_with_one);
    d.extend("arith.mului_extended").pattern("MulUIExtendedToMulI", low_half_only(MUL));
    d.extend("arith.andi")
        .pattern("AndOfExtUI", extend_afterwards(EXTUI))
        .pattern("AndOfExtSI", extend_afterwards(EXTSI));
    d.extend("arith.ori").pattern("OrOfExtUI", extend_afterwards(EXTUI)).pattern("OrOfExtSI", extend_afterwards(EXTSI));
    d.extend("arith.xori")
        .pattern("XOrINotCmpI", invert_comparison)
        .pattern("XOrIOfExtUI", extend_afterwards(EXTUI))
        .pattern("XOrIOfExtSI", extend_afterwards(EXTSI));
    d.extend("arith.mulf").pattern("MulFOfNegF", cancel_negations);
    d.extend("arith.divf").pattern("DivFOfNegF", cancel_negations);
    d.extend("arith.cmpi")
        .pattern("CmpIExtSI", compare_unextended(EXTSI))
        .pattern("CmpIExtUI", compare_unextended(EXTUI));
    d.extend("arith.cmpf").pattern("CmpFIntToFPConst", compare_as_integers);
    d.extend("arith.select")
        .pattern("RedundantSelectFalse", select_once(2))
        .pattern("RedundantSelectTrue", select_once(1))
        .pattern("SelectNotCond", select_unnegated)
        .pattern("SelectI1ToNot", select_negation)
        .pattern("SelectToExtUI", select_zero_or_one);
    attach_casts(d);
}

fn attach_casts(d: &mut Dialect) {
    d.extend(EXTSI).pattern("ExtSIOfExtUI", cast_directly(EXTUI, EXTUI));
    d.extend("arith.bitcast").pattern("BitcastOfBitcast", cast_directly("arith.bitcast", "arith.bitcast"));
    d.extend("arith.index_cast")
        .pattern("IndexCastOfIndexCast", cast_back)
        .pattern("IndexCastOfExtSI", cast_directly(EXTSI, "arith.index_cast"));
    d.extend("arith.index_castui")
        .pattern("IndexCastUIOfIndexCastUI", cast_back)
        .pattern("IndexCastUIOfExtUI", cast_directly(EXTUI, "arith.index_castui"));
    d.extend("arith.trunci")
        .pattern("TruncIExtSIToExtSI", extend_less(EXTSI))
        .pattern("TruncIExtUIToExtUI", extend_less(EXTUI))
        .pattern("TruncIShrSIToTrunciShrUI", shift_without_sign);
    d.extend("arith.truncf")
        .pattern("TruncFSIToFPToSIToFP", convert_to_narrow("arith.sitofp"))
        .pattern("TruncFUIToFPToUIToFP", convert_to_narrow("arith.uitofp"));
}

fn scalar(value: Value<'_>) -> Option<&Int> {
    value.constant()?.as_int()
}

/// The overflow flags that both ops have, among `allowed`.
fn common_flags(outer: Op, inner: Op, allowed: u64) -> Option<Attr> {
    let bits = flags(outer, "overflowFlags") & flags(inner, "overflowFlags") & allowed;
    (bits != 0).then(|| flags::flags(&OVERFLOW, bits))
}

/// Builds the constant that `combine` makes of two. A promise not to wrap survives only if that does not wrap.
fn combined(
    op: Op,
    inner: Op,
    rw: &mut Rewriter,
    combine: impl Fn(fn(&Int) -> IBig) -> IBig,
) -> Option<(ValueId, Option<Attr>)> {
    let constant = Attr::int(op.result(0).ty(), combine(Int::signed));
    let wrapped = constant.as_int()?;
    let exact = |read: fn(&Int) -> IBig, flag| if read(wrapped) == combine(read) { flag } else { 0 };
    let flags = common_flags(op, inner, exact(Int::signed, NSW) | exact(Int::unsigned, NUW));
    Some((rw.constant(constant), flags))
}

/// c1 - (x + c0) -> (c1 - c0) - x, and the like. The inner op is operand `outer_slot`, and `x` is its `inner_slot`.
fn regroup(outer_slot: usize, inner_name: Name, inner_slot: usize) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let c1 = scalar(op.operand(1 - outer_slot))?;
        let inner = op.operand(outer_slot).defined_by(inner_name)?;
        let (x, c0) = (inner.operand(inner_slot).id, scalar(inner.operand(1 - inner_slot))?);
        let sign = |op: Op, slot| if slot == 1 && op.is(SUB) { -1 } else { 1 };
        let x_sign = sign(op, outer_slot) * sign(inner, inner_slot);
        let (c0_sign, c1_sign) = (sign(op, outer_slot) * sign(inner, 1 - inner_slot), sign(op, 1 - outer_slot));
        let total_sign = if c0_sign < 0 && c1_sign < 0 { -1 } else { 1 };
        let (c, flags) = combined(op, inner, rw, |read| (read(c0) * c0_sign + read(c1) * c1_sign) * total_sign)?;
        let (name, operands) = match (x_sign, total_sign) {
            (-1, _) => (SUB, [c, x]),
            (_, -1) => (SUB, [x, c]),
            _ => (ADD, [x, c]),
        };
        rw.op(name).operands(operands).attr("overflowFlags", flags).replace(op)
    }
}

/// (x * c0) * c1 -> x * (c0 * c1)
fn multiply_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (c1, inner) = (scalar(op.operand(1))?, op.operand(0).defined_by(MUL)?);
    let c0 = scalar(inner.operand(1))?;
    let (c, flags) = combined(op, inner, rw, |read| read(c0) * read(c1))?;
    rw.op(MUL).operands([inner.operand(0).id, c]).attr("overflowFlags", flags).replace(op)
}

/// x + y * -1 -> x - y
fn add_negated(slot: usize) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let product = op.operand(slot).defined_by(MUL)?;
        require(constant_int(product.operand(1))?.is_all_ones())?;
        rw.op(SUB).operands([op.operand(1 - slot), product.operand(0)]).replace(op)
    }
}

/// (a - b) - a -> 0 - b
fn subtract_minuend(op: Op, rw: &mut Rewriter) -> Option<()> {
    let inner = op.operand(0).defined_by(SUB).filter(|inner| inner.operand(0) == op.operand(1))?;
    let zero = rw.constant(splat(op.result(0).ty(), 0)?);
    rw.op(SUB)
        .operands([zero, inner.operand(1).id])
        .attr("overflowFlags", common_flags(op, inner, NSW | NUW))
        .replace(op)
}

/// mului_extended(x, y) -> muli(x, y), if the high half is unused
fn low_half_only(plain: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        require(op.result(1).is_unused())?;
        let low = rw.op(plain).operands(op.operands()).value();
        rw.replace_uses(op.result(0), low);
        rw.erase(op)
    }
}

/// mulsi_extended(x, 1) -> x, extsi(x < 0)
fn signed_product_with_one(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (x, ty) = (op.operand(0).id, op.result(0).ty());
    require(constant_int(op.operand(1))?.signed() == IBig::ONE && !ty.element().is_index())?;
    let (zero, less) = (rw.constant(splat(ty, 0)?), Predicate { less: true, equal: false, greater: false, u: false });
    let negative = rw
        .op("arith.cmpi")
        .operands([x, zero])
        .attr("predicate", less.to_attr())
        .result(ty.with_element(Type::I1))
        .value();
    let high = rw.value(EXTSI, [negative], ty);
    rw.replace(op, [x, high])
}

/// The `a` and `b` of `op(inner(a), inner(b))`, if they have one type.
fn both_through<'a>(op: Op<'a>, inner: Name) -> Option<[Value<'a>; 2]> {
    let (a, b) = (op.operand(0).defined_by(inner)?.operand(0), op.operand(1).defined_by(inner)?.operand(0));
    (a.ty() == b.ty()).then_some([a, b])
}

/// ext(a) & ext(b) -> ext(a & b)
fn extend_afterwards(extension: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let operands = both_through(op, extension)?;
        let narrow = rw.op(op.name()).operands(operands).value();
        rw.op(extension).operand(narrow).replace(op)
    }
}

/// ext(a) == ext(b) -> a == b
fn compare_unextended(extension: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let operands = both_through(op, extension)?;
        require(Predicate::of(op)?.is_equality())?;
        rw.op(op.name()).operands(operands).attr("predicate", op.attr("predicate").cloned()).replace(op)
    }
}

/// -a * -b -> a * b
fn cancel_negations(op: Op, rw: &mut Rewriter) -> Option<()> {
    let operands = both_through(op, "arith.negf")?;
    rw.op(op.name()).operands(operands).attr("fastmath", op.stored_attr("fastmath").cloned()).replace(op)
}

/// !(a < b) -> a >= b
fn invert_comparison(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operand(1).constant()?.as_bool()?)?;
    let comparison = op.operand(0).defined_by("arith.cmpi")?;
    let inverse = Predicate::of(comparison)?.inverse().to_attr()?;
    rw.op("arith.cmpi").operands(comparison.operands()).attr("predicate", inverse).replace(op)
}

/// select(c, select(c, a, b), d) -> select(c, a, d)
fn select_once(slot: usize) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let inner = op.operand(slot).defined_by("arith.select").filter(|inner| inner.operand(0) == op.operand(0))?;
        let operands = (0..3).map(|index| if index == slot { inner } else { op }.operand(index));
        rw.op("arith.select").operands(operands).replace(op)
    }
}

/// select(!c, a, b) -> select(c, b, a)
fn select_unnegated(op: Op, rw: &mut Rewriter) -> Option<()> {
    let condition = complemented(op.operand(0))?;
    rw.op("arith.select").operands([condition, op.operand(2), op.operand(1)]).replace(op)
}

/// Builds `!condition`.
pub(crate) fn negate(condition: Value, rw: &mut Rewriter) -> ValueId {
    let yes = rw.constant_of("arith", Attr::bool(true), Type::I1);
    rw.value("arith.xori", [condition.id, yes], Type::I1)
}

/// select(c, false, true) -> !c
fn select_negation(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(!op.operand(1).constant()?.as_bool()? && op.operand(2).constant()?.as_bool()?)?;
    let negated = negate(op.operand(0), rw);
    rw.replace(op, [negated])
}

/// select(c, 1, 0) -> extui(c)
fn select_zero_or_one(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.result(0).ty().is_signless_integer() && width(op.result(0))? > 1)?;
    let condition = match (op.operand(1).constant_i64()?, op.operand(2).constant_i64()?) {
        (1, 0) => op.operand(0).id,
        (0, 1) => negate(op.operand(0), rw),
        _ => return None,
    };
    rw.op(EXTUI).operand(condition).replace(op)
}

/// cast(inner(x)) -> direct(x)
fn cast_directly(inner: Name, direct: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let source = op.operand(0).defined_by(inner)?.operand(0);
        rw.op(direct).operand(source).replace(op)
    }
}

/// index_cast(index_cast(x)) -> x, unless the first cuts bits off
fn cast_back(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = op.operand(0).defined_by(op.name())?.operand(0);
    require(source.ty() == op.result(0).ty() && width(op.operand(0))? >= width(source)?)?;
    rw.replace(op, [source])
}

/// trunci(extsi(x)) -> extsi(x), if the result is still wider than `x`
fn extend_less(extension: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let source = op.operand(0).defined_by(extension)?.operand(0);
        require(width(op.result(0))? > width(source)?)?;
        rw.op(extension).operand(source).replace(op)
    }
}

/// trunci(shrsi(x, c)) -> trunci(shrui(x, c)), if just the bits that were shifted in are cut off
fn shift_without_sign(op: Op, rw: &mut Rewriter) -> Option<()> {
    let shift = op.operand(0).defined_by("arith.shrsi")?;
    require(constant_int(shift.operand(1))?.to_u64()? == u64::from(width(op.operand(0))? - width(op.result(0))?))?;
    let amount = rw.constant(shift.operand(1).constant()?.clone());
    let shifted = rw
        .op("arith.shrui")
        .operands([shift.operand(0).id, amount])
        .attr("isExact", shift.stored_attr("isExact").cloned())
        .value();
    rw.op("arith.trunci").operand(shifted).replace(op)
}

/// truncf(sitofp(x)) -> sitofp(x), unless the first rounds too
fn convert_to_narrow(conversion: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let source = op.operand(0).defined_by(conversion)?.operand(0);
        let precision = op.operand(0).ty().element().float_format()?.precision();
        require(op.stored_attr("roundingmode").is_none() && width(source)? <= precision)?;
        rw.op(conversion).operand(source).replace(op)
    }
}
