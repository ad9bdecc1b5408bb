//! Verifies the ops that allocate, read and write memory.

use mlir_core::def::{Standing, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use super::{REDUCTIONS, layouts};
use crate::common::check_dynamic_sizes;
use crate::common::strided::has_identity_layout;
use crate::require_that;

pub(super) fn alloc(op: Op, v: &mut Verifier) -> Option<()> {
    if op.is("memref.alloca") {
        let is_scope = |def: &mlir_core::def::OpDef| def.might_have(Traits::ALLOCATION_SCOPE);
        let has_scope = op.parent_def().is_some_and(is_scope) || op.ancestors().any(|outer| is_scope(outer.def()));
        ensure!(v, has_scope || v.is_excerpt, "requires an ancestor op with AutomaticAllocationScope trait");
    }
    check_dynamic_sizes(v, op.result(0).ty(), op.group("dynamicSizes").len())?;
    let (wanted, given) = (layouts::symbol_count(op.result(0).ty())?, op.group("symbolOperands").len());
    ensure!(
        v,
        wanted == given,
        "symbol operand count does not equal memref symbol count: expected {wanted}, got {given}"
    );
    Some(())
}

pub(super) fn realloc(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    require_that!(v, has_identity_layout(from), "unsupported layout for source memref type '{from}'");
    require_that!(v, has_identity_layout(to), "unsupported layout for result memref type '{to}'");
    let both = format_args!("specified for source memref type '{from}' and result memref type '{to}'");
    require_that!(v, from.memory_space() == to.memory_space(), "different memory spaces {both}");
    require_that!(v, from.element() == to.element(), "different element types {both}");
    let has_size = op.operands().len() > 1;
    let fault = if has_size { "unnecessary" } else { "missing" };
    require_that!(v, has_size != to.has_static_shape(), "{fault} dimension operand for result type '{to}'");
    Some(())
}

pub(super) fn global(op: Op, v: &mut Verifier) -> Option<()> {
    let ty = op.attr("type")?.as_type()?;
    ensure!(v, ty.has_static_shape(), "type should be static shaped memref, but got '{ty}'");
    let value = op.attr("initial_value").filter(|value| !value.is_unit())?;
    ensure!(v, value.is_elements(), "initial value should be a unit or elements attribute, but got {value}");
    let (wanted, given) = (ty.element(), value.ty()?.element());
    ensure!(v, wanted == given, "initial value element expected to be of type '{wanted}', but was of type '{given}'");
    let spelled = |shape: &[i64]| shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    let (wanted, given) = (ty.shape()?, value.ty()?.shape()?);
    ensure!(v, wanted == given, "initial value shape expected to be {} but was {}", spelled(wanted), spelled(given));
    Some(())
}

pub(super) fn get_global(op: Op, v: &mut Verifier) -> Option<()> {
    let reference = op.attr("name")?;
    let name = reference.as_symbol_path()?.first()?.as_str()?;
    let Some(global) = v.symbol(reference)?.filter(|global| global.is("memref.global")) else {
        let fault = v.op_error(format_args!("'{name}' does not reference a valid global memref"));
        return fault.code(mlir_core::Code::UndefinedSymbol).at(mlir_core::verify::Target::Attr("name")).stop();
    };
    let (own, declared) = (op.result(0).ty(), global.attr("type")?.as_type()?);
    ensure!(
        v,
        !own.surely_differs(declared),
        "result type '{own}' does not match type '{declared}' of the global memref @{name}"
    );
    Some(())
}

pub(super) fn load(op: Op, v: &mut Verifier) -> Option<()> {
    let (rank, given) = (op.operand(0).ty().rank()?, op.operands().len() - 1);
    ensure!(v, rank == given, "incorrect number of indices for load, expected {rank} but got {given}");
    Some(())
}

/// That there is an index for each dimension.
pub(super) fn indices(op: Op, v: &mut Verifier, otherwise: &str) -> Option<()> {
    ensure!(v, op.value("memref").ty().rank()? == op.group("indices").len(), "{otherwise}");
    Some(())
}

pub(super) fn dma_start(op: Op, v: &mut Verifier) -> Option<()> {
    let (operands, mut next, mut least) = (op.operands(), 0, 4);
    ensure!(v, operands.len() >= least, "expected at least 4 operands");
    let are_indices = |range| operands.slice(range).types().all(|ty| ty.is_index());
    for role in ["source", "destination", "tag"] {
        if role == "tag" {
            ensure!(v, are_indices(next..next + 1), "expected num elements to be of index type");
            next += 1;
        }
        let ty = operands.at(next).ty();
        ensure!(v, ty.is_memref() && ty.rank().is_some(), "expected {role} to be of memref type");
        least += ty.rank()?;
        ensure!(v, operands.len() >= least, "expected at least {least} operands");
        ensure!(v, are_indices(next + 1..next + 1 + ty.rank()?), "expected {role} indices to be of index type");
        next += 1 + ty.rank()?;
    }
    ensure!(v, matches!(operands.len() - next, 0 | 2), "incorrect number of operands");
    ensure!(v, are_indices(next..next + 2), "expected stride and num elements per stride to be of type index");
    Some(())
}

pub(super) fn dma_wait(op: Op, v: &mut Verifier) -> Option<()> {
    let (rank, given) = (op.operand(0).ty().rank()?, op.group("tagIndices").len());
    ensure!(
        v,
        rank == given,
        "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but got {given}"
    );
    Some(())
}

pub(super) fn atomic_rmw(op: Op, v: &mut Verifier) -> Option<()> {
    indices(op, v, "expects the number of subscripts to be equal to memref rank")?;
    let kind = REDUCTIONS.get(op.attr("kind")?.enum_value()? as usize).filter(|&&kind| kind != "assign")?;
    let wanted = if kind.ends_with('f') { "a floating-point" } else { "an integer" };
    ensure!(v, kind.ends_with('f') == op.operand(0).ty().is_float(), "with kind '{kind}' expects {wanted} type");
    Some(())
}

pub(super) fn generic_atomic_rmw(op: Op, v: &mut Verifier) -> Option<()> {
    let args = op.region(0).args();
    ensure!(v, args.len() == 1, "expected single number of entry block arguments");
    ensure!(v, args.at(0).ty() == op.result(0).ty(), "expected block argument of the same type result type");
    let has_effects = |inner: &Op| inner.def().standing == Standing::Defined && !mlir_passes::is_effect_free(*inner);
    // What an op with regions does depends on ops that we may be unable to read.
    let culprit = op.region(0).ops().filter(|inner| inner.regions().len() == 0).find(has_effects)?;
    v.error_on(culprit, "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects")
        .stop()
}

pub(super) fn atomic_yield(op: Op, v: &mut Verifier) -> Option<()> {
    let (own, wanted) = (op.operand(0).ty(), op.parent()?.result(0).ty());
    ensure!(v, !own.surely_differs(wanted), "types mismatch between yield op: '{own}' and its parent: '{wanted}'");
    Some(())
}
