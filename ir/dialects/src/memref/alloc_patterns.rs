//! Canonicalization patterns of the ops that allocate and copy.

use mlir_core::def::{Dialect, Traits};
use mlir_core::{Op, Position, Type, Value};
use mlir_passes::{OpRules, Rewriter, require};

use super::folds::CAST;
use crate::common::{index_list, with_shape};

const ALLOCA: &str = "memref.alloca";

pub(super) fn attach(d: &mut Dialect) {
    for name in ["memref.alloc", ALLOCA] {
        d.extend(name).pattern("SimplifyAllocConst", |op, rw| with_constant_sizes(op, "dynamicSizes", CAST, rw));
    }
    for name in ["memref.alloc", ALLOCA, "memref.realloc"] {
        d.extend(name).pattern("SimplifyDeadAlloc", never_read);
    }
    d.extend("memref.alloca_scope").pattern("AllocaScopeInliner", inline_scope).pattern("AllocaScopeHoister", hoist);
    d.extend("memref.copy")
        .pattern("FoldEmptyCopy", |op, rw| {
            require(op.operands().types().filter_map(Type::shape).any(|shape| shape.contains(&0)))?;
            rw.erase(op)
        })
        .pattern("FoldSelfCopy", |op, rw| require(op.operand(0) == op.operand(1)).and_then(|()| rw.erase(op)));
}

/// op(4) : ?xf32 -> cast(op() : 4xf32), where `group` has a size for each `?` of the result
pub fn with_constant_sizes(op: Op, group: &'static str, cast: &'static str, rw: &mut Rewriter) -> Option<()> {
    let (ty, is_size) = (op.result(0).ty(), |size: i64| size >= 0);
    require(op.group(group).any(|size| size.constant_i64().is_some_and(is_size)))?;
    let sizes = index_list::sizes(ty.shape()?, op.group(group));
    let (shape, rest) = index_list::split(sizes.into_iter().map(|size| size.inlined(is_size)));
    let new = rw.like(op).group(group, rest).result(with_shape(ty, shape.as_i64_array()?)).value();
    rw.op(cast).operand(new).replace(op)
}

/// Removes a buffer that is only stored to and freed.
fn never_read(op: Op, rw: &mut Rewriter) -> Option<()> {
    let uses = || op.result(0).uses();
    require(uses().all(|found| found.op.is("memref.dealloc") || (found.op.is("memref.store") && found.index == 1)))?;
    uses().try_for_each(|found| rw.erase(found.op))?;
    rw.erase(op)
}

fn inner_ops(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.regions().flat_map(|region| region.ops())
}

/// Whether something in the op may take stack space in the op's own scope.
fn may_hold_alloca(op: Op) -> bool {
    inner_ops(op).any(|inner| {
        inner.is(ALLOCA)
            || inner.effects().is_none()
            || (!inner.has(Traits::ALLOCATION_SCOPE) && may_hold_alloca(inner))
    })
}

/// Whether nothing but a terminator runs after it in its region.
fn is_last(op: Op) -> bool {
    let is_final = |next: Op| next.has(Traits::TERMINATOR);
    op.parent_region().is_some_and(|region| region.only_block().is_some()) && op.next().is_some_and(is_final)
}

/// Dissolves a scope that frees nothing, or that ends where the one around it does.
fn inline_scope(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(!may_hold_alloca(op) || (op.parent()?.has(Traits::ALLOCATION_SCOPE) && is_last(op)))?;
    rw.replace_with_block(op, op.region(0).entry()?, op.operands())
}

/// Moves allocations out to the scope around, where that keeps them alive through no other op.
fn hoist(op: Op, rw: &mut Rewriter) -> Option<()> {
    let between: Vec<Op> = op.ancestors().take_while(|outer| !outer.has(Traits::ALLOCATION_SCOPE)).collect();
    let outermost = *between.last().filter(|outermost| outermost.parent().is_some())?;
    require(is_last(op) && between.iter().all(|&outer| is_last(outer)))?;
    // Iterations that run side by side cannot share a buffer.
    require(
        between.iter().all(|outer| {
            matches!(outer.name(), "affine.if" | "scf.for" | "scf.if" | "scf.while" | "scf.execute_region")
        }),
    )?;
    let is_inside = |size: Value| outermost.regions().any(|region| region.defines(size));
    op.walk(&mut |inner| {
        if inner.is(ALLOCA) && !inner.operands().any(is_inside) {
            let mut above = inner.ancestors().take_while(|&outer| outer != op);
            if above.all(|outer| {
                !outer.has(Traits::ALLOCATION_SCOPE) && !outer.has(Traits::ISOLATED) && !outer.is("scf.forall")
            }) {
                rw.move_op(inner, Position::Before(outermost.id));
            }
        }
    });
    Some(())
}
