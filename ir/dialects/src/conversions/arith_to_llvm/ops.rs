//! The llvm ops for each arith op.

use std::cmp::Ordering;

use mlir_core::def::Standing;
use mlir_core::{Attr, Name, NamedAttr, Op, OpId, Type, ValueId};
use mlir_passes::require;

use super::Conversion;
use crate::arith::attributes::ROUNDING_MODES;
use crate::arith::views::Extended;
use crate::arith::{fast_math_flags, overflow_flags, splat};
use crate::llvm::attributes::{FAST_MATH, case};
use crate::llvm::types::{as_array, innermost, is_float, structure};

/// A vector of several dimensions takes a few ops for each row. One with more rows than this stays as it is.
const MOST_ROWS: i64 = 1 << 16;

/// The op that does the same to scalars and to vectors of one dimension.
fn counterpart(mnemonic: &str) -> Option<Name> {
    Some(match mnemonic {
        "addf" => "llvm.fadd",
        "addi" => "llvm.add",
        "andi" => "llvm.and",
        "bitcast" => "llvm.bitcast",
        "cmpf" => "llvm.fcmp",
        "cmpi" => "llvm.icmp",
        "divf" => "llvm.fdiv",
        "divsi" => "llvm.sdiv",
        "divui" => "llvm.udiv",
        "extf" => "llvm.fpext",
        "extsi" | "index_cast" => "llvm.sext",
        "extui" | "index_castui" => "llvm.zext",
        "fptosi" => "llvm.fptosi",
        "fptoui" => "llvm.fptoui",
        "maximumf" => "llvm.intr.maximum",
        "maxnumf" => "llvm.intr.maxnum",
        "maxsi" => "llvm.intr.smax",
        "maxui" => "llvm.intr.umax",
        "minimumf" => "llvm.intr.minimum",
        "minnumf" => "llvm.intr.minnum",
        "minsi" => "llvm.intr.smin",
        "minui" => "llvm.intr.umin",
        "mulf" => "llvm.fmul",
        "muli" => "llvm.mul",
        "negf" => "llvm.fneg",
        "ori" => "llvm.or",
        "remf" => "llvm.frem",
        "remsi" => "llvm.srem",
        "remui" => "llvm.urem",
        "select" => "llvm.select",
        "shli" => "llvm.shl",
        "shrsi" => "llvm.ashr",
        "shrui" => "llvm.lshr",
        "sitofp" => "llvm.sitofp",
        "subf" => "llvm.fsub",
        "subi" => "llvm.sub",
        "truncf" => "llvm.fptrunc",
        "trunci" => "llvm.trunc",
        "uitofp" => "llvm.uitofp",
        "xori" => "llvm.xor",
        _ => return None,
    })
}

/// LLVM has `reassoc` as its highest bit, where arith has it lowest. The others are in the same order.
fn translated_fast_math(bits: u64) -> Attr {
    let reassociate = bits & 1;
    case(&FAST_MATH, (bits >> 1) | (reassociate << 6))
}

/// LLVM's number for one of arith's rounding modes.
fn translated_rounding_mode(mode: &Attr) -> Attr {
    let name = mode.enum_value().and_then(|number| ROUNDING_MODES.get(number as usize));
    Attr::i64(match name.copied() {
        Some("toward_zero") => 0,
        Some("upward") => 2,
        Some("downward") => 3,
        Some("to_nearest_away") => 4,
        _to_nearest_even => 1,
    })
}

fn translated_attrs(op: Op) -> Vec<NamedAttr> {
    let mut attrs = Vec::new();
    for (name, value) in op.attrs() {
        match *name {
            "overflowFlags" => attrs.push((*name, Attr::int(Type::I32, overflow_flags(op)))),
            "fastmath" if !op.is("arith.extf") && !op.is("arith.truncf") => {
                attrs.push(("fastmathFlags", translated_fast_math(fast_math_flags(op))));
            }
            "roundingmode" => {
                attrs.push((*name, translated_rounding_mode(value)));
                attrs.push(("fpExceptionBehavior", Attr::i64(0)));
            }
            _ if op.name().starts_with("arith.cmp") && *name != "predicate" => {}
            _ => attrs.push((*name, value.clone())),
        }
    }
    attrs
}

fn position(indices: &[i64]) -> Vec<NamedAttr> {
    vec![("position", Attr::i64_array(indices.iter().copied()))]
}

/// The sizes of a vector but for the last, which is that of each row. Other types have none.
fn outer_sizes(ty: &Type) -> &[i64] {
    match ty.shape() {
        Some([outer @ .., _]) if ty.is_vector() => outer,
        _ => &[],
    }
}

fn row_count(ty: Type) -> i64 {
    outer_sizes(&ty).iter().fold(1, |rows, &size| rows.saturating_mul(size))
}

/// Where the row with this number lies, if they are counted with the last index running fastest.
fn indices_of_row(row: i64, outer_sizes: &[i64]) -> Vec<i64> {
    let mut indices = vec![0; outer_sizes.len()];
    let mut rest = row;
    for (index, size) in indices.iter_mut().zip(outer_sizes).rev() {
        *index = rest % size;
        rest /= size;
    }
    indices
}

/// The llvm op that computes a scalar, or one row of a vector.
struct Lowered {
    name: Name,
    attrs: Vec<NamedAttr>,
}

impl Conversion<'_, '_> {
    pub(super) fn is_convertible(&self, id: OpId) -> bool {
        let op = self.editor.op(id);
        let only_moves_bits = ["arith.constant", "arith.select", "arith.bitcast"].contains(&op.name());
        let is_supported = |ty: Type| {
            let llvm_lacks_float = ty.element().is_float() && !is_float(ty.element());
            let takes_too_many_ops = !op.operands().is_empty() && row_count(ty) > MOST_ROWS;
            self.types.convert(ty).is_some() && (only_moves_bits || !llvm_lacks_float) && !takes_too_many_ops
        };
        op.def().dialect() == "arith"
            && op.def().standing == Standing::Defined
            && op.operands().chain(op.results()).all(|value| is_supported(value.ty()))
    }

    /// Returns what stands for each result.
    pub(super) fn lower(&mut self, id: OpId) -> Option<Vec<ValueId>> {
        require(self.is_convertible(id))?;
        let op = self.editor.op(id);
        let mnemonic = op.name().strip_prefix("arith.")?;
        match mnemonic {
            "constant" => {
                let ty = self.types.convert(op.result_type())?;
                let attrs = translated_attrs(op);
                Some(vec![self.emit("llvm.mlir.constant", &[], ty, attrs)?])
            }
            "ceildivsi" | "ceildivui" | "floordivsi" => Some(vec![self.expand_division(id)?]),
            "addui_extended" => self.lower_extended_sum(id),
            "mulsi_extended" => self.lower_extended_product(id, "llvm.sext"),
            "mului_extended" => self.lower_extended_product(id, "llvm.zext"),
            _ => Some(vec![self.lower_to_counterpart(id, mnemonic)?]),
        }
    }

    fn lower_to_counterpart(&mut self, id: OpId, mnemonic: &str) -> Option<ValueId> {
        let op = self.editor.op(id);
        let old_type = op.result_type();
        let ty = self.types.convert(old_type)?;
        let mut lowered = Lowered { name: counterpart(mnemonic)?, attrs: translated_attrs(op) };
        require(!old_type.is_memref() || matches!(mnemonic, "select" | "bitcast"))?;

        let operands = self.converted_operands(id)?;
        let &first_operand = operands.first()?;
        let op = self.editor.op(id);
        match mnemonic {
            "bitcast" if self.ty(first_operand) == ty => return Some(first_operand),
            "index_cast" | "index_castui" => {
                let width = |ty: Type| self.types.convert(ty.element()).and_then(Type::width);
                match width(op.only_operand().ty()).cmp(&width(old_type)) {
                    Ordering::Equal => return Some(first_operand),
                    Ordering::Greater => lowered.name = "llvm.trunc",
                    Ordering::Less => {}
                }
                lowered.attrs.clear();
            }
            "truncf" if op.stored_attr("roundingmode").is_some() => {
                lowered.name = "llvm.intr.experimental.constrained.fptrunc";
            }
            _ => {}
        }

        if as_array(self.ty(first_operand)).is_some() {
            self.emit_for_each_row(&lowered, &operands, old_type, ty)
        } else {
            self.emit(lowered.name, &operands, ty, lowered.attrs)
        }
    }

    /// Takes each row out of the operands, computes on it, and puts the result into nested arrays of type `ty`.
    fn emit_for_each_row(
        &mut self,
        lowered: &Lowered,
        operands: &[ValueId],
        vector: Type,
        ty: Type,
    ) -> Option<ValueId> {
        let mut whole = self.emit("llvm.mlir.poison", &[], ty, Vec::new())?;
        for row in 0..row_count(vector) {
            let indices = indices_of_row(row, outer_sizes(&vector));
            let mut operand_rows = Vec::new();
            for &operand in operands {
                let row_type = innermost(self.ty(operand));
                operand_rows.push(self.emit("llvm.extractvalue", &[operand], row_type, position(&indices))?);
            }
            let computed = self.emit(lowered.name, &operand_rows, innermost(ty), lowered.attrs.clone())?;
            whole = self.emit("llvm.insertvalue", &[whole, computed], ty, position(&indices))?;
        }
        Some(whole)
    }

    fn converted_operands(&mut self, id: OpId) -> Option<Vec<ValueId>> {
        let operands = self.editor.op(id).operands().ids();
        let converted = |operand| self.seen_as(operand, self.types.convert(self.ty(operand))?);
        operands.into_iter().map(converted).collect()
    }

    /// The type of an extended op's low half. Those on vectors of several dimensions are not converted.
    fn low_type(&self, id: OpId) -> Option<Type> {
        let ty = self.types.convert(Extended(self.editor.op(id)).low().ty())?;
        require(as_array(ty).is_none())?;
        Some(ty)
    }

    fn lower_extended_sum(&mut self, id: OpId) -> Option<Vec<ValueId>> {
        let sum_type = self.low_type(id)?;
        let carry_type = sum_type.with_element(Type::I1);
        let operands = self.converted_operands(id)?;
        let both =
            self.emit("llvm.intr.uadd.with.overflow", &operands, structure([sum_type, carry_type]), Vec::new())?;
        let sum = self.emit("llvm.extractvalue", &[both], sum_type, position(&[0]))?;
        let carry = self.emit("llvm.extractvalue", &[both], carry_type, position(&[1]))?;
        Some(vec![sum, carry])
    }

    /// Multiplies at twice the width, and cuts the product in two.
    fn lower_extended_product(&mut self, id: OpId, extension: Name) -> Option<Vec<ValueId>> {
        let ty = self.low_type(id)?;
        let [lhs, rhs] = self.converted_operands(id)?.try_into().ok()?;
        let width = ty.element().width()?;
        let wide = ty.with_element(Type::int(2 * width));

        let wide_lhs = self.emit(extension, &[lhs], wide, Vec::new())?;
        let wide_rhs = self.emit(extension, &[rhs], wide, Vec::new())?;
        let product = self.emit("llvm.mul", &[wide_lhs, wide_rhs], wide, Vec::new())?;
        let low = self.emit("llvm.trunc", &[product], ty, Vec::new())?;
        let shift = self.emit("llvm.mlir.constant", &[], wide, vec![("value", splat(wide, width)?)])?;
        let shifted = self.emit("llvm.lshr", &[product, shift], wide, Vec::new())?;
        let high = self.emit("llvm.trunc", &[shifted], ty, Vec::new())?;
        Some(vec![low, high])
    }
}
