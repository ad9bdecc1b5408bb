//! Reads a single element from where the tensor came from.

use mlir_core::def::Dialect;
use mlir_core::{Op, ValueId};
use mlir_passes::{OpRules, Rewriter, is_effect_free, require};

use crate::tensor::views::{Cast, Extract, Generate};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Extract::NAME)
        .pattern("ExtractFromTensorCast", extract_before_cast)
        .pattern("ExtractElementFromIndexCast", extract_before_index_cast)
        .pattern("ExtractFromTensorGenerate", extract_generated);
}

/// `cast(x)[i] -> x[i]`
fn extract_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = Cast::defining(Extract(op).tensor())?.source();
    require(source.ty().rank().is_some())?;
    rw.like(op).group("tensor", [source]).replace(op)
}

/// `index_cast(x)[i] -> index_cast(x[i])`
fn extract_before_index_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let tensor = Extract(op).tensor();
    let source = tensor.defined_by("arith.index_cast")?.only_operand();
    require(source.ty().rank() == tensor.ty().rank())?;
    let element = rw.like(op).group("tensor", [source]).result(source.ty().element()).value();
    rw.op("arith.index_cast").operand(element).replace(op)
}

/// `generate(f)[i] -> f(i)`
fn extract_generated(op: Op, rw: &mut Rewriter) -> Option<()> {
    let generate = Generate::defining(Extract(op).tensor())?;
    // A body that reads memory could read other values where the element is extracted.
    require(is_effect_free(*generate))?;
    let body = generate.body().entry()?;
    let terminator = body.last_op()?;

    let mut substitutions: Vec<(ValueId, ValueId)> =
        body.args().zip(Extract(op).indices()).map(|(arg, index)| (arg.id, index.id)).collect();
    for inner in body.ops().filter(|&inner| inner != terminator) {
        let copy = rw.clone_op(inner, &substitutions);
        substitutions.extend(inner.results().ids().into_iter().zip(copy.results));
    }

    let yielded = terminator.only_operand().id;
    let element = substitutions.iter().find(|(old, _)| *old == yielded).map_or(yielded, |&(_, new)| new);
    rw.replace(op, [element])
}
