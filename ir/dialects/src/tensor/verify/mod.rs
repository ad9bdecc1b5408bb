//! The verifiers of `tensor`. Here are those of the ops that make tensors and access their elements.

mod reshapes;
mod slices;

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Region, Type, ensure};

pub(super) use self::reshapes::{bitcast, cast, collapse_shape, expand_shape, reshape};
pub(super) use self::slices::{extract_slice, gather, in_parallel, insert_slice, scatter};
use super::support::{joined_shape, padded_shape};
use super::views::{Concat, Empty, Extract, FromElements, Generate, Insert, Pad, Splat};
use crate::common::check_dynamic_sizes;
use crate::require_that;

pub(super) fn empty(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_dynamic_sizes(verifier, op.result_type(), Empty(op).dynamic_sizes().len())
}

pub(super) fn splat(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_dynamic_sizes(verifier, op.result_type(), Splat(op).dynamic_sizes().len())
}

pub(super) fn from_elements(op: Op, verifier: &mut Verifier) -> Option<()> {
    let given = FromElements(op).elements().len();
    let wanted = op.result_type().element_count()?;
    ensure!(
        verifier,
        given as i64 == wanted,
        "failed to verify that operand types match result element type: got {given} operands for {wanted} elements"
    );
    Some(())
}

pub(super) fn extract(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = Extract(op).tensor().ty().rank()?;
    ensure!(verifier, Extract(op).indices().len() == rank, "incorrect number of indices for extract_element");
    Some(())
}

pub(super) fn insert(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = Insert(op).dest().ty().rank()?;
    ensure!(verifier, Insert(op).indices().len() == rank, "incorrect number of indices");
    Some(())
}

/// `None` if the terminator is broken, which is reported elsewhere.
fn yielded_type(body: Region) -> Option<Type> {
    let terminator = body.entry()?.last_op().filter(|last| last.is("tensor.yield"))?;
    terminator.operands().types().next()
}

pub(super) fn generate(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.result_type();
    check_dynamic_sizes(verifier, ty, Generate(op).dynamic_extents().len())?;

    let body = Generate(op).body();
    require_that!(verifier, body.args().types().all(Type::is_index), "all body arguments must be index");
    require_that!(verifier, body.args().len() == ty.rank()?, "must have one body argument per input dimension");
    ensure!(
        verifier,
        yielded_type(body)? == ty.element(),
        "body must be terminated with a `yield` operation of the tensor element type"
    );
    Some(())
}

pub(super) fn pad(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = Pad(op).source().ty();
    let ty = op.result_type();
    let low = op.attr("static_low")?.as_i64_array()?;
    let high = op.attr("static_high")?.as_i64_array()?;
    let Some(inferred) = padded_shape(source.shape()?, low, high) else {
        let message =
            format_args!("failed to infer expectedType from sourceType '{source}', specified resultType is '{ty}'");
        return verifier.error(message).stop();
    };
    let shape = ty.shape()?;
    let has_inferred_sizes =
        inferred.iter().zip(shape).all(|(&inferred, &size)| inferred == size || inferred == DYNAMIC);
    require_that!(
        verifier,
        shape.len() == inferred.len() && has_inferred_sizes,
        "specified type '{ty}' does not match the inferred type '{}'",
        Type::tensor(&inferred, source.element())
    );

    let body = Pad(op).body();
    require_that!(verifier, body.args().len() == shape.len(), "expected the block to have {} arguments", shape.len());
    for (position, arg) in (1..).zip(body.args().types()) {
        ensure!(verifier, arg.is_index(), "expected block argument {position} to be an index");
    }
    ensure!(verifier, yielded_type(body)? == ty.element(), "expected yield type to match shape element type");
    Some(())
}

pub(super) fn concat(op: Op, verifier: &mut Verifier) -> Option<()> {
    let inputs = Concat(op).inputs();
    let ty = op.result_type();
    let dim = op.attr("dim")?.as_i64()?;
    ensure!(verifier, !inputs.is_empty(), "requires at least one input");
    let ranks_match = inputs.types().all(|input| input.rank() == ty.rank());
    ensure!(verifier, ranks_match, "rank of concatenated inputs must match result rank");
    let elements_match = inputs.types().all(|input| input.element() == ty.element());
    ensure!(verifier, elements_match, "inputs and result element type must match");
    ensure!(verifier, dim < ty.rank()? as i64, "concatenation dim must be less than the tensor rank");

    let inferred = match joined_shape(inputs.types().filter_map(Type::shape), usize::try_from(dim).ok()?) {
        Ok(shape) => Type::tensor(&shape, ty.element()),
        Err(other) => {
            let message = format_args!("static concatenation size mismatch along non-concatenated dimension {other}");
            return verifier.op_error(message).stop();
        }
    };
    ensure!(
        verifier,
        inferred.has_compatible_shape(ty),
        "result type '{ty}'does not match inferred shape '{inferred}' static sizes"
    );
    Some(())
}
