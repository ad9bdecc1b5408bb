//! The llvm ops for each arith op.

use std::cmp::Ordering;

use mlir_core::def::Standing;
use mlir_core::{Attr, Name, NamedAttr, Op, OpId, Type, ValueId};
use mlir_passes::require;

use super::Conversion;
use crate::arith::{flags, splat};
use crate::llvm::attributes::{FAST_MATH, case};
use crate::llvm::types::{as_array, is_float, structure};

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

fn translated_attrs(op: Op) -> Vec<NamedAttr> {
    let mut attrs = Vec::new();
    for (name, value) in op.attrs() {
        match *name {
            "overflowFlags" => attrs.push((*name, Attr::int(Type::I32, flags(op, name)))),
            "fastmath" if !op.is("arith.extf") && !op.is("arith.truncf") => {
                // LLVM has `reassoc` as its highest bit, where arith has it lowest.
                let bits = flags(op, name);
                attrs.push(("fastmathFlags", case(&FAST_MATH, bits >> 1 | (bits & 1) << 6)));
            }
            "roundingmode" => {
                let mode = [1, 3, 2, 0, 4].into_iter().nth(flags(op, name) as usize).unwrap_or(1);
                attrs.extend([(*name, Attr::i64(mode)), ("fpExceptionBehavior", Attr::i64(0))]);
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

impl Conversion<'_, '_> {
    pub(super) fn is_convertible(&self, id: OpId) -> bool {
        let op = self.editor.op(id);
        let only_moves_bits = ["arith.constant", "arith.select", "arith.bitcast"].contains(&op.name());
        let is_supported = |ty: Type| {
            let outer =
                ty.shape().filter(|_| ty.is_vector()).and_then(<[i64]>::split_last).map_or(&[][..], |(_, outer)| outer);
            self.types.convert(ty).is_some()
                && (only_moves_bits || !ty.element().is_float() || is_float(ty.element()))
                && (op.operands().is_empty()
                    || outer.iter().fold(1i64, |rows, &size| rows.saturating_mul(size)) <= MOST_ROWS)
        };
        op.def().dialect() == "arith"
            && op.def().standing == Standing::Defined
            && op.operands().chain(op.results()).all(|value| is_supported(value.ty()))
    }

    /// Returns what stands for each result.
    pub(super) fn lower(&mut self, id: OpId) -> Option<Vec<ValueId>> {
        require(self.is_convertible(id))?;
        let op = self.editor.op(id);
        let (mnemonic, attrs, old_type) = (op.name().strip_prefix("arith.")?, translated_attrs(op), op.result(0).ty());
        let (ty, has_rounding_mode) = (self.types.convert(old_type)?, op.stored_attr("roundingmode").is_some());
        match mnemonic {
            "constant" => return Some(vec![self.emit("llvm.mlir.constant", &[], ty, attrs)?]),
            "ceildivsi" | "ceildivui" | "floordivsi" => return Some(vec![self.expand_division(id)?]),
            "addui_extended" | "mulsi_extended" | "mului_extended" => return self.lower_extended(id, mnemonic, ty),
            _ => {}
        }
        let (mut name, mut attrs) = (counterpart(mnemonic)?, attrs);
        let widths = [op.operand(0).ty(), old_type].map(|ty| self.types.convert(ty.element()).and_then(Type::width));
        require(!old_type.is_memref() || ["select", "bitcast"].contains(&mnemonic))?;
        let operands = self.operands(id)?;
        match (mnemonic, widths[0].cmp(&widths[1])) {
            ("bitcast", _) if self.ty(operands[0]) == ty => return Some(operands),
            ("index_cast" | "index_castui", Ordering::Equal) => return Some(operands),
            ("index_cast" | "index_castui", order) => {
                (name, attrs) = (if order == Ordering::Greater { "llvm.trunc" } else { name }, Vec::new());
            }
            ("truncf", _) if has_rounding_mode => name = "llvm.intr.experimental.constrained.fptrunc",
            _ => {}
        }
        if as_array(self.ty(operands[0])).is_none() {
            return Some(vec![self.emit(name, &operands, ty, attrs)?]);
        }
        let mut whole = self.emit("llvm.mlir.poison", &[], ty, Vec::new())?;
        let (outer, row_type) = (old_type.shape()?.split_last()?.1, row_of(ty));
        for row in 0..outer.iter().product() {
            let mut indices = outer.to_vec();
            indices.iter_mut().rfold(row, |rest, size| rest / std::mem::replace(size, rest % *size));
            let part = |operand: &ValueId| {
                self.emit("llvm.extractvalue", &[*operand], row_of(self.ty(*operand)), position(&indices))
            };
            let parts: Vec<ValueId> = operands.iter().map(part).collect::<Option<_>>()?;
            let computed = self.emit(name, &parts, row_type, attrs.clone())?;
            whole = self.emit("llvm.insertvalue", &[whole, computed], ty, position(&indices))?;
        }
        Some(vec![whole])
    }

    fn operands(&mut self, id: OpId) -> Option<Vec<ValueId>> {
        let operands = self.editor.op(id).operands().ids();
        let converted = |operand| self.seen_as(operand, self.types.convert(self.ty(operand))?);
        operands.into_iter().map(converted).collect()
    }

    fn lower_extended(&mut self, id: OpId, mnemonic: &str, ty: Type) -> Option<Vec<ValueId>> {
        require(as_array(ty).is_none())?;
        let operands = self.operands(id)?;
        if mnemonic == "addui_extended" {
            let halves = [ty, ty.with_element(Type::I1)];
            let both = self.emit("llvm.intr.uadd.with.overflow", &operands, structure(halves), Vec::new())?;
            return (0..)
                .zip(halves)
                .map(|(index, ty)| self.emit("llvm.extractvalue", &[both], ty, position(&[index])))
                .collect();
        }
        let (width, extend) =
            (ty.element().width()?, if mnemonic == "mulsi_extended" { "llvm.sext" } else { "llvm.zext" });
        let wide = ty.with_element(Type::int(2 * width));
        let factors = [
            self.emit(extend, &operands[..1], wide, Vec::new())?,
            self.emit(extend, &operands[1..], wide, Vec::new())?,
        ];
        let product = self.emit("llvm.mul", &factors, wide, Vec::new())?;
        let low = self.emit("llvm.trunc", &[product], ty, Vec::new())?;
        let shift = self.emit("llvm.mlir.constant", &[], wide, vec![("value", splat(wide, width)?)])?;
        let high = self.emit("llvm.lshr", &[product, shift], wide, Vec::new())?;
        Some(vec![low, self.emit("llvm.trunc", &[high], ty, Vec::new())?])
    }
}

/// The vector within nested arrays.
fn row_of(ty: Type) -> Type {
    as_array(ty).map_or(ty, |(inner, _)| row_of(inner))
}
