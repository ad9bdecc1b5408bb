//! Canonicalization patterns of the ops that allocate and copy.

use mlir_core::def::{Dialect, EffectKind, Traits};
use mlir_core::{Name, Op, Position, Type};
use mlir_passes::{LOOP, OpRules, Rewriter, require};

use super::with_constant_sizes;
use crate::memref::views::{Alloc, AllocaScope, Cast, CopyBuffer, Realloc, Store};

const ALLOCA: Name = "memref.alloca";
const DEALLOC: Name = "memref.dealloc";
const HEAP_ALLOCATIONS: [Name; 4] = ["bufferization.alloc_tensor", "bufferization.clone", Alloc::NAME, Realloc::NAME];
const MAX_HOISTED_ELEMENTS: i64 = 4096;

pub(super) fn attach(dialect: &mut Dialect) {
    for name in [Alloc::NAME, ALLOCA] {
        dialect.extend(name).pattern("SimplifyAllocConst", constant_sizes);
    }
    for name in [Alloc::NAME, ALLOCA, Realloc::NAME] {
        dialect.extend(name).pattern("SimplifyDeadAlloc", never_read);
    }
    dialect
        .extend(AllocaScope::NAME)
        .pattern("AllocaScopeInliner", inline_scope)
        .pattern("AllocaScopeHoister", hoist_allocas);
    dialect.extend(CopyBuffer::NAME).pattern("FoldEmptyCopy", empty_copy).pattern("FoldSelfCopy", copy_to_itself);
}

/// `alloc(%c4) : ?xf32 -> cast(alloc() : 4xf32)`
fn constant_sizes(op: Op, rw: &mut Rewriter) -> Option<()> {
    with_constant_sizes(op, "dynamicSizes", Cast::NAME, rw)
}

/// `x = alloc(); store(value, x); dealloc(x) -> nothing`
fn never_read(op: Op, rw: &mut Rewriter) -> Option<()> {
    let buffer = op.only_result();
    let only_writes = |user: Op| Store::of(user).is_some_and(|store| store.stored() != buffer);
    require(buffer.uses().all(|found| found.op.is(DEALLOC) || only_writes(found.op)))?;
    for user in buffer.uses().map(|found| found.op) {
        if op.is(Realloc::NAME) && user.is(DEALLOC) {
            // The old buffer is no longer freed on the way.
            rw.set(user, "memref", Realloc(op).source());
        } else {
            rw.erase(user);
        }
    }
    rw.erase(op)
}

/// `copy(x : memref<0xf32>, y) -> nothing`
fn empty_copy(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().types().filter_map(Type::shape).any(|shape| shape.contains(&0)))?;
    rw.erase(op)
}

/// `copy(x, x) -> nothing`
fn copy_to_itself(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(CopyBuffer(op).source() == CopyBuffer(op).target())?;
    rw.erase(op)
}

/// Whether what is put on the stack in the op is freed when the op's region ends. Loops are scopes in name only: once
/// they are lowered, each iteration adds to the stack.
fn frees_stack(op: Op) -> bool {
    op.has(Traits::ALLOCATION_SCOPE) && !op.has_tag(LOOP)
}

fn may_take_stack(op: Op) -> bool {
    let Some(effects) = op.effects() else { return true };
    !HEAP_ALLOCATIONS.contains(&op.name()) && effects.iter().any(|effect| effect.kind == EffectKind::Allocate)
}

/// Whether something in the op may take stack space that nothing in the op frees.
fn may_hold_alloca(op: Op) -> bool {
    let mut inner_ops = op.regions().flat_map(|region| region.ops());
    inner_ops.any(|inner| may_take_stack(inner) || (!frees_stack(inner) && may_hold_alloca(inner)))
}

/// Whether nothing but a terminator runs after it in its region.
fn is_last(op: Op) -> bool {
    let is_in_only_block = op.parent_region().is_some_and(|region| region.only_block().is_some());
    is_in_only_block && op.next().is_some_and(|next| next.has(Traits::TERMINATOR))
}

/// `alloca_scope {x} -> x`, if it frees nothing, or ends where the scope around it does
fn inline_scope(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(!may_hold_alloca(op) || (frees_stack(op.parent()?) && is_last(op)))?;
    rw.replace_with_block(op, AllocaScope(op).body().entry()?, op.operands())
}

fn is_conditional(op: Op) -> bool {
    op.is("scf.if") || op.is("affine.if")
}

/// `if c { alloca_scope { alloca; x } } -> alloca; if c { alloca_scope {x} }`, where nothing follows in the outer scope
fn hoist_allocas(op: Op, rw: &mut Rewriter) -> Option<()> {
    let between: Vec<Op> = op.ancestors().take_while(|outer| !outer.has(Traits::ALLOCATION_SCOPE)).collect();
    let outermost = *between.last()?;
    require(frees_stack(outermost.parent()?))?;
    require(is_last(op) && between.iter().all(|&outer| is_last(outer)))?;
    // Iterations that run side by side cannot share a buffer.
    let is_sequential = |outer: Op| is_conditional(outer) || outer.is("scf.while") || outer.is("scf.execute_region");
    require(between.into_iter().all(is_sequential))?;

    op.walk(&mut |inner| {
        // In a loop within the scope, the buffers of several iterations may be alive at once.
        let runs_once = || inner.ancestors().take_while(|&outer| outer != op).all(is_conditional);
        if is_small_alloca(inner) && runs_once() {
            rw.move_op(inner, Position::Before(outermost.id));
        }
    });
    Some(())
}

/// Whether it can run where it would not have. A condition may be what keeps a size positive, or the stack from
/// overflowing.
fn is_small_alloca(op: Op) -> bool {
    op.is(ALLOCA)
        && op.operands().is_empty()
        && op.result_type().element_count().is_some_and(|count| count <= MAX_HOISTED_ELEMENTS)
}
