//! Patterns of conversions between types.

use mlir_core::def::Dialect;
use mlir_core::{Name, Op};
use mlir_passes::{OpRules, Rewriter, require};

use crate::arith::support::{EXTSI, EXTUI, constant_int, input_of, width};
use crate::arith::views::ShRSI;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(EXTSI).pattern("ExtSIOfExtUI", extend_with_zeros_only);
    dialect.extend("arith.bitcast").pattern("BitcastOfBitcast", skip_inner("arith.bitcast"));
    dialect
        .extend("arith.index_cast")
        .pattern("IndexCastOfIndexCast", cast_back)
        .pattern("IndexCastOfExtSI", skip_inner(EXTSI));
    dialect
        .extend("arith.index_castui")
        .pattern("IndexCastUIOfIndexCastUI", cast_back)
        .pattern("IndexCastUIOfExtUI", skip_inner(EXTUI));
    dialect
        .extend("arith.trunci")
        .pattern("TruncIExtSIToExtSI", extend_less(EXTSI))
        .pattern("TruncIExtUIToExtUI", extend_less(EXTUI))
        .pattern("TruncIShrSIToTrunciShrUI", shift_without_sign);
    dialect
        .extend("arith.truncf")
        .pattern("TruncFSIToFPToSIToFP", convert_to_narrow("arith.sitofp"))
        .pattern("TruncFUIToFPToUIToFP", convert_to_narrow("arith.uitofp"));
}

/// `extsi(extui(x)) -> extui(x)`
fn extend_with_zeros_only(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = input_of(EXTUI, op.only_operand())?;
    rw.op(EXTUI).operand(source).replace(op)
}

/// `index_cast(extsi(x)) -> index_cast(x)`, and `bitcast(bitcast(x)) -> bitcast(x)`
fn skip_inner(inner: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let source = input_of(inner, op.only_operand())?;
        rw.op(op.name()).operand(source).replace(op)
    }
}

/// `index_cast(index_cast(x)) -> x`, unless the first cuts bits off
fn cast_back(op: Op, rw: &mut Rewriter) -> Option<()> {
    let between = op.only_operand();
    let source = input_of(op.name(), between)?;
    require(source.ty() == op.result_type() && width(between)? >= width(source)?)?;
    rw.replace(op, [source])
}

/// `trunci(extsi(x)) -> extsi(x)`, if the result is still wider than `x`
fn extend_less(extension: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let source = input_of(extension, op.only_operand())?;
        require(width(op.only_result())? > width(source)?)?;
        rw.op(extension).operand(source).replace(op)
    }
}

/// `trunci(shrsi(x, c)) -> trunci(shrui(x, c))`, if just the bits that were shifted in are cut off
fn shift_without_sign(op: Op, rw: &mut Rewriter) -> Option<()> {
    let shift = ShRSI::defining(op.only_operand())?;
    let bits_shifted_in = constant_int(shift.rhs())?.to_u64()?;
    let bits_cut_off = width(op.only_operand())? - width(op.only_result())?;
    require(bits_shifted_in == u64::from(bits_cut_off))?;

    let amount = rw.constant(shift.rhs().constant()?.clone());
    let is_exact = shift.stored_attr("isExact").cloned();
    let shifted = rw.op("arith.shrui").operands([shift.lhs().id, amount]).attr("isExact", is_exact).value();
    rw.op("arith.trunci").operand(shifted).replace(op)
}

/// `truncf(sitofp(x)) -> sitofp(x)`, unless the first rounds too
fn convert_to_narrow(conversion: Name) -> impl Fn(Op, &mut Rewriter) -> Option<()> {
    move |op, rw| {
        let wide = op.only_operand();
        let source = input_of(conversion, wide)?;
        let precision = wide.ty().element().float_format()?.precision();
        require(op.stored_attr("roundingmode").is_none() && width(source)? <= precision)?;
        rw.op(conversion).operand(source).replace(op)
    }
}
