//! The canonicalization patterns of `bufferization`.

use mlir_core::def::{Dialect, EffectKind, Traits};
use mlir_core::{Attr, DYNAMIC, Op, Type, Value, ValueId};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};

use super::support::{MAX_VIEWS, is_only_read, may_share_buffer, surely_has_layout, viewed_by};
use super::views::{AllocTensor, CloneOp, Dealloc, ToBuffer, ToTensor};
use crate::common::index_list::{self, index_constant};
use crate::common::strided::Strided;
use crate::memref::{self, layouts, with_constant_sizes};
use crate::tensor;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .foreign_pattern("FoldDimOfAllocTensorOp", Some("tensor.dim"), size_of_allocation)
        .foreign_pattern("DimOfToTensorFolder", Some("tensor.dim"), size_of_tensor)
        .foreign_pattern("DimOfCastOp", Some("memref.dim"), size_of_buffer)
        .foreign_pattern("LoadOfToBuffer", Some("memref.load"), load_from_tensor);
    dialect.extend(AllocTensor::NAME).pattern("ReplaceStaticShapeDims", inline_sizes);
    dialect
        .extend(ToBuffer::NAME)
        .pattern("ToBufferOfCast", buffer_of_cast)
        .pattern("ToBufferToTensorFolding", buffer_of_tensor);
    dialect.extend(CloneOp::NAME).pattern("SimplifyClones", needless_clone);
    dialect
        .extend(Dealloc::NAME)
        .pattern("DeallocRemoveDuplicateDeallocMemrefs", merge_freed)
        .pattern("DeallocRemoveDuplicateRetainedMemrefs", merge_retained)
        .pattern("EraseEmptyDealloc", frees_nothing)
        .pattern("EraseAlwaysFalseDealloc", never_freed)
        .pattern("SkipExtractMetadataOfAlloc", free_allocation)
        .pattern("RemoveAllocDeallocPairWhenNoOtherUsers", never_used);
}

/// `alloc_tensor(%c4) : tensor<?xf32> -> cast(alloc_tensor() : tensor<4xf32>)`
fn inline_sizes(op: Op, rw: &mut Rewriter) -> Option<()> {
    with_constant_sizes(op, "dynamic_sizes", "tensor.cast", rw)
}

fn size_of_allocation(op: Op, rw: &mut Rewriter) -> Option<()> {
    let query = tensor::views::Dim(op);
    let alloc = AllocTensor::defining(query.source())?;
    let shape = alloc.result_type().shape()?;
    let dim = query.asked().filter(|&dim| shape[dim] == DYNAMIC)?;

    // `dim(alloc_tensor() copy(x), i) -> dim(x, i)`
    if let Some(copy) = alloc.copy() {
        return rw.op("tensor.dim").operands([copy, query.index()]).replace(op);
    }
    // `dim(alloc_tensor(n), 0) -> n`
    let size = index_list::sizes(shape, alloc.dynamic_sizes()).get(dim)?.to_value(rw);
    rw.replace(op, [size])
}

/// `tensor.dim(to_tensor(x), i) -> memref.dim(x, i)`
fn size_of_tensor(op: Op, rw: &mut Rewriter) -> Option<()> {
    let query = tensor::views::Dim(op);
    let buffer = ToTensor::defining(query.source())?.buffer();
    require(buffer.ty().is_memref())?;
    rw.op("memref.dim").operands([buffer, query.index()]).replace(op)
}

/// `memref.dim(to_buffer(x), i) -> tensor.dim(x, i)`
fn size_of_buffer(op: Op, rw: &mut Rewriter) -> Option<()> {
    let query = memref::views::Dim(op);
    let tensor = ToBuffer::defining(query.source())?.tensor();
    require(tensor.ty().is_tensor())?;
    rw.op("tensor.dim").operands([tensor, query.index()]).replace(op)
}

/// `load(to_buffer(x), i) -> extract(x, i)`, where nothing writes to the buffer
fn load_from_tensor(op: Op, rw: &mut Rewriter) -> Option<()> {
    let load = memref::views::Load(op);
    let to_buffer = ToBuffer::defining(load.memref())?;
    require(to_buffer.tensor().ty().is_tensor() && is_only_read(to_buffer))?;
    rw.op("tensor.extract").operand(to_buffer.tensor()).operands(load.indices()).replace(op)
}

/// `to_buffer(tensor.cast(x)) -> memref.cast(to_buffer(x))`
fn buffer_of_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = tensor::views::Cast::defining(ToBuffer(op).tensor())?.source();
    let shape = source.ty().shape()?;
    let old = op.result_type();
    let new = Type::memref(Some(shape), old.element(), old.layout().cloned(), old.memory_space().cloned());
    require(layouts::is_castable(new, old)?)?;

    let read_only = op.attr("read_only").cloned();
    let buffer = rw.op(ToBuffer::NAME).operand(source).attr("read_only", read_only).result(new).value();
    rw.op("memref.cast").operand(buffer).replace(op)
}

fn buffer_of_tensor(op: Op, rw: &mut Rewriter) -> Option<()> {
    let to_tensor = ToTensor::defining(ToBuffer(op).tensor())?;
    let source = to_tensor.buffer();
    let from = source.ty();
    let to = op.result_type();
    require(from.is_memref() && to.is_memref() && from.shape()? == to.shape()?)?;

    // `to_buffer(to_tensor(x)) -> cast(x)`
    if surely_has_layout(from, to)? {
        require(may_share_buffer(ToBuffer(op), to_tensor))?;
        return rw.op("memref.cast").operand(source).replace(op);
    }

    // `to_buffer(to_tensor(x)) -> copy(x into alloc())`, where that cast could fail
    require(Strided::of(to).is_some() && layouts::symbol_count(to)? == 0)?;
    let mut dynamic_sizes = Vec::new();
    for (dim, &size) in to.shape()?.iter().enumerate() {
        if size == DYNAMIC {
            let index = index_constant(dim as i64, rw);
            dynamic_sizes.push(rw.value("memref.dim", [source.id, index], Type::INDEX));
        }
    }
    let copy = rw.op("memref.alloc").group("dynamicSizes", dynamic_sizes).result(to).value();
    rw.op("memref.copy").operands([source.id, copy]).build();
    rw.replace(op, [copy])
}

/// `y = clone(x); dealloc(x) -> y = x`, and likewise for `dealloc(y)`
///
/// This holds because neither buffer may be written after a clone.
fn needless_clone(op: Op, rw: &mut Rewriter) -> Option<()> {
    if op.is_unused() {
        return rw.erase(op);
    }
    let source = CloneOp(op).input();
    let clone_free = only_free(CloneOp(op).output())?;
    let source_free = only_free(viewed_buffers(source).last()?)?;
    // With no `dealloc` of its own, the source may be freed by any op that we know nothing of.
    let escapes = viewed_buffers(source).any(|buffer| buffer.uses().any(|found| found.op.effects().is_none()));
    require(source_free.is_some() || !escapes)?;

    let first_free = ops_after(op).find(|&later| may_free(later))?;
    require(clone_free == Some(first_free) || source_free == Some(first_free))?;
    let ty = op.result_type();
    require(source.ty() == ty || surely_has_layout(source.ty(), ty)?)?;
    if clone_free.is_none() || source_free.is_none() {
        // The buffer that has no `dealloc` could be freed by an op that we know nothing of, while the other is in use.
        let mut between = ops_after(op).take_while(|&later| later != first_free);
        require(!between.any(|later| may_free_other_than(later, first_free.only_operand())))?;
    }

    let replacement = if source.ty() == ty { source.id } else { rw.value("memref.cast", [source], ty) };
    rw.replace(op, [replacement]);
    rw.erase(first_free)
}

fn ops_after(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    std::iter::successors(op.next(), |op| op.next())
}

/// The buffer, then the one that it is a view of, and so on.
fn viewed_buffers(buffer: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    std::iter::successors(Some(buffer), |view| viewed_by(view.defining_op()?)).take(MAX_VIEWS)
}

/// The op that frees the buffer, if it has one. The outer `None` says that there are several.
fn only_free(buffer: Value<'_>) -> Option<Option<Op<'_>>> {
    let mut frees = buffer.uses().map(|found| found.op).filter(|user| user.is("memref.dealloc"));
    let first = frees.next();
    require(frees.next().is_none())?;
    Some(first)
}

fn may_free(op: Op) -> bool {
    let frees = op.effects().is_some_and(|effects| effects.iter().any(|effect| effect.kind == EffectKind::Free));
    frees || (op.has(Traits::RECURSIVE_EFFECTS) && op.regions().flat_map(|region| region.ops()).any(may_free))
}

fn may_free_other_than<'a>(op: Op<'a>, buffer: Value<'a>) -> bool {
    if op.effects().is_none() && op.operands().any(|operand| operand.ty().is_memref() && operand != buffer) {
        return true;
    }
    op.regions().flat_map(|region| region.ops()).any(|inner| may_free_other_than(inner, buffer))
}

/// One buffer of a `dealloc`, with the condition under which it is freed.
struct Freed {
    buffer: ValueId,
    condition: ValueId,
}

/// Has the op free only these, if they are fewer than it does.
fn shorten_freed(dealloc: Dealloc, freed: &[Freed], rw: &mut Rewriter) -> Option<()> {
    require(freed.len() < dealloc.memrefs().len())?;
    rw.set_group(dealloc, "memrefs", freed.iter().map(|freed| freed.buffer));
    rw.set_group(dealloc, "conditions", freed.iter().map(|freed| freed.condition));
    Some(())
}

/// Keeps the buffers that pass the test, which also gets their conditions.
fn keep_freed(dealloc: Dealloc, rw: &mut Rewriter, keep: impl Fn(Value, Value) -> bool) -> Option<()> {
    let kept = dealloc.freed().filter(|&(buffer, condition)| keep(buffer, condition));
    let kept: Vec<Freed> =
        kept.map(|(buffer, condition)| Freed { buffer: buffer.id, condition: condition.id }).collect();
    shorten_freed(dealloc, &kept, rw)
}

/// `dealloc (x, x) if (a, b) -> dealloc (x) if (a or b)`
fn merge_freed(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut merged: Vec<Freed> = Vec::new();
    for (buffer, condition) in Dealloc(op).freed() {
        let Some(earlier) = merged.iter_mut().find(|earlier| earlier.buffer == buffer.id) else {
            merged.push(Freed { buffer: buffer.id, condition: condition.id });
            continue;
        };
        if earlier.condition != condition.id {
            earlier.condition = rw.value("arith.ori", [earlier.condition, condition.id], Type::I1);
        }
    }
    shorten_freed(Dealloc(op), &merged, rw)
}

/// `dealloc retain (x, x) -> dealloc retain (x)`
fn merge_retained(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut distinct = Vec::new();
    let mut new_positions = Vec::new();
    for buffer in Dealloc(op).retained() {
        let position = distinct.iter().position(|&earlier| earlier == buffer);
        new_positions.push(position.unwrap_or(distinct.len()));
        if position.is_none() {
            distinct.push(buffer);
        }
    }
    require(distinct.len() < new_positions.len())?;

    let new = rw.like(op).results(vec![Type::I1; distinct.len()]).group("retained", distinct).build();
    rw.replace(op, new_positions.into_iter().map(|position| new.results[position]))
}

/// `dealloc retain (x) -> false`
fn frees_nothing(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(Dealloc(op).memrefs().is_empty())?;
    let never: Vec<ValueId> = op.results().map(|_| rw.constant_of("arith", Attr::bool(false), Type::I1)).collect();
    rw.replace(op, never)
}

/// `dealloc (x, y) if (false, b) -> dealloc (y) if (b)`
fn never_freed(op: Op, rw: &mut Rewriter) -> Option<()> {
    keep_freed(Dealloc(op), rw, |_, condition| condition.constant_i64() != Some(0))
}

fn allocation(buffer: Value<'_>) -> Option<Op<'_>> {
    buffer.defined_by("memref.alloc")
}

/// `dealloc (extract_strided_metadata(alloc())) -> dealloc (alloc())`
fn free_allocation(op: Op, rw: &mut Rewriter) -> Option<()> {
    for (index, base) in Dealloc(op).memrefs().enumerate() {
        if let Some(metadata) = base.defined_by("memref.extract_strided_metadata")
            && let Some(alloc) = allocation(metadata.only_operand())
        {
            rw.set_operand(op, index, alloc.only_result());
        }
    }
    Some(())
}

/// `dealloc (alloc(), y) -> dealloc (y)`, where nothing else uses the allocation
fn never_used(op: Op, rw: &mut Rewriter) -> Option<()> {
    let is_dead = |buffer: Value| allocation(buffer).is_some() && buffer.only_use().is_some();
    keep_freed(Dealloc(op), rw, |buffer, _| !is_dead(buffer))?;
    for buffer in Dealloc(op).memrefs().filter(|&buffer| is_dead(buffer)) {
        rw.erase(allocation(buffer)?)?;
    }
    Some(())
}
