//! The verifiers of addresses, loads and stores.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

use crate::llvm::attributes::{DYNAMIC_INDEX, INBOUNDS_FLAG, ORDERINGS, keyword};
use crate::llvm::types::{as_array, fields, is_float, is_pointer};
use crate::llvm::views::{ElementPointer, Store};

pub fn element_pointer(op: Op, verifier: &mut Verifier) -> Option<()> {
    let indices = op.attr("rawConstantIndices")?.as_i32s()?;
    let dynamic_count = indices.clone().filter(|&index| index == DYNAMIC_INDEX).count();
    ensure!(
        verifier,
        dynamic_count == ElementPointer(op).dynamic_indices().len(),
        "expected as many dynamic indices as specified in 'rawConstantIndices'"
    );
    ensure!(
        verifier,
        op.attr("noWrapFlags")?.enum_value() != Some(INBOUNDS_FLAG),
        "'inbounds_flag' cannot be used directly."
    );

    let mut ty = op.attr("elem_type")?.as_type()?;
    // The first index steps over whole elements, and the others go into one.
    for (number, index) in indices.enumerate().skip(1) {
        ty = if let Some(fields) = fields(ty) {
            ensure!(verifier, index != DYNAMIC_INDEX, "expected index {number} indexing a struct to be constant");
            ensure!(
                verifier,
                (0..fields.len() as i32).contains(&index),
                "index {number} indexing a struct is out of bounds"
            );
            fields[index as usize].as_type()?
        } else if let Some((element, _)) = as_array(ty) {
            element
        } else {
            ensure!(verifier, ty.is_vector(), "type '{ty}' cannot be indexed (index #{number})");
            ty.element()
        };
    }
    Some(())
}

pub fn load(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_atomic(op, verifier, op.result_type(), "release")
}

pub fn store(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_atomic(op, verifier, Store(op).value().ty(), "acquire")
}

/// `forbidden` is the ordering that makes no sense in this direction.
fn check_atomic(op: Op, verifier: &mut Verifier, ty: Type, forbidden: &str) -> Option<()> {
    let ordering = keyword(op, "ordering", &ORDERINGS)?;
    if ordering == "not_atomic" {
        ensure!(verifier, op.attr("syncscope").is_none(), "expected syncscope to be null for non-atomic access");
        return Some(());
    }
    let is_scalar = ty.is_integer() || is_float(ty) || is_pointer(ty);
    let has_machine_width = ty.width().is_none_or(|width| width >= 8 && width.is_power_of_two());
    ensure!(verifier, is_scalar && has_machine_width, "unsupported type '{ty}' for atomic access");
    ensure!(verifier, ordering != forbidden && ordering != "acq_rel", "unsupported ordering '{ordering}'");
    ensure!(verifier, op.attr("alignment").is_some(), "expected alignment for atomic access");
    Some(())
}
