//! The verifiers of `linalg`. Here are those of `fill`, `softmax`, `pack` and `unpack`.

mod products;
mod shaping;
mod structured;
mod winograd;

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

pub(super) use self::products::{batch_matmul, contract, contraction, matmul};
pub(super) use self::shaping::{broadcast, map, reduce, transpose};
pub(super) use self::structured::{index, structured, yielded};
pub(super) use self::winograd::{winograd_filter, winograd_input, winograd_output};
use super::support::Packing;
use super::views::{Fill, Pack, PackOrUnpack, Structured, Transform};
use crate::require_that;

pub(super) fn fill(op: Op, verifier: &mut Verifier) -> Option<()> {
    let has_one_of_each = Structured(op).has_one_input_and_init();
    require_that!(verifier, has_one_of_each, "expected op with 1 input and 1 output");

    let value = Fill(op).element().ty();
    let element = Fill(op).init().ty().element();
    require_that!(verifier, !value.is_tensor() && !value.is_memref(), "expected op with scalar input");
    ensure!(
        verifier,
        value == element,
        "expected fill value type ('{value}') to match output element type ('{element}')"
    );
    Some(())
}

pub(super) fn keeps_element_type(op: Op) -> Option<bool> {
    Some(Transform(op).source().ty().element() == Transform(op).dest().ty().element())
}

pub(super) fn softmax(op: Op, verifier: &mut Verifier) -> Option<()> {
    let input = Transform(op).source().ty();
    ensure!(verifier, input.has_compatible_shape(Transform(op).dest().ty()), "incompatible output shape");
    let rank = input.rank()? as i64;
    let dimension = op.attr("dimension")?.as_i64()?;
    ensure!(verifier, (0..rank).contains(&dimension), "incorrect dimension specified");
    Some(())
}

/// For `pack` and `unpack`.
pub(super) fn tiles(op: Op, verifier: &mut Verifier) -> Option<()> {
    let packing = Packing::of(op)?;
    if let Some(fault) = packing.fault() {
        return verifier.error(fault).stop();
    }
    let packed = PackOrUnpack(op).packed().ty();
    let expected = Type::tensor(&packing.inferred_packed_shape(), packed.element());
    require_that!(
        verifier,
        expected.has_compatible_shape(packed),
        "expected '{expected}' for the packed domain value, got '{packed}'"
    );
    Some(())
}

/// For `pack`.
pub(super) fn padding(op: Op, verifier: &mut Verifier) -> Option<()> {
    if let Some(padding) = Pack(op).padding_value() {
        let element = Pack(op).source().ty().element();
        let given = padding.ty();
        ensure!(verifier, given == element, "expected padding_value has '{element}' but got: '{given}'");
    } else {
        ensure!(
            verifier,
            !Packing::of(op)?.has_partial_tiles(),
            "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set"
        );
    }
    Some(())
}
