//! Canonicalization patterns of the ops that allocate and copy.

use mlir_core::def::{Dialect, EffectKind, Traits};
use mlir_core::{Op, Position, Type};
use mlir_passes::{LOOP, OpRules, Rewriter, require};

use super::folds::CAST;
use crate::common::{index_list, with_shape};

const ALLOCA: &str = "memref.alloca";
const HEAP_ALLOCATIONS: [&str; 4] =
    ["bufferization.alloc_tensor", "bufferization.clone", "memref.alloc", "memref.realloc"];
const MAX_HOISTED_ELEMENTS: i64 = 4096;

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
    let buffer = op.only_result();
    let is_written = |user: Op| user.is("memref.store") && user.value("value") != buffer;
    require(buffer.uses().all(|found| found.op.is("memref.dealloc") || is_written(found.op)))?;
    for user in buffer.uses().map(|found| found.op) {
        if op.is("memref.realloc") && user.is("memref.dealloc") {
            // The old buffer is no longer freed on the way.
            rw.set(user, "memref", op.value("source"));
        } else {
            rw.erase(user);
        }
    }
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
    let is_final = |next: Op| next.has(Traits::TERMINATOR);
    op.parent_region().is_some_and(|region| region.only_block().is_some()) && op.next().is_some_and(is_final)
}

/// alloca_scope {x} -> x, if it frees nothing, or ends where the scope around it does
fn inline_scope(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(!may_hold_alloca(op) || (frees_stack(op.parent()?) && is_last(op)))?;
    rw.replace_with_block(op, op.region(0).entry()?, op.operands())
}

fn is_conditional(op: Op) -> bool {
    op.is("scf.if") || op.is("affine.if")
}

/// if c { alloca_scope { alloca; x } } -> alloca; if c { alloca_scope {x} }, where nothing follows in the scope around
fn hoist(op: Op, rw: &mut Rewriter) -> Option<()> {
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
