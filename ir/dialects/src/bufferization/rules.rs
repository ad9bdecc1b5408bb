//! Folds and patterns of `bufferization`.

use mlir_core::def::{Dialect, EffectKind, Traits};
use mlir_core::{Attr, DYNAMIC, Op, Type, Value, ValueId};
use mlir_passes::{DialectRules, Inlining, OpRules, Rewriter, require};

use super::support::{MAX_VIEWS, is_only_read, may_share_buffer, surely_has_layout, viewed_by};
use super::views::{ToBuffer, ToTensor};
use crate::common::index_list::{self, index_constant};
use crate::common::strided::Strided;
use crate::memref::{drop_casts, layouts, with_constant_sizes};

const ALLOC_TENSOR: &str = "bufferization.alloc_tensor";
const TO_BUFFER: &str = "bufferization.to_buffer";
const TO_TENSOR: &str = "bufferization.to_tensor";
const FREE: &str = "memref.dealloc";

pub(super) fn attach(d: &mut Dialect) {
    d.with(Inlining::OPS_ONLY)
        .foreign_pattern("FoldDimOfAllocTensorOp", Some("tensor.dim"), size_of_allocation)
        .foreign_pattern("DimOfToTensorFolder", Some("tensor.dim"), |op, rw| {
            let buffer = op.operand(0).defined_by(TO_TENSOR)?.operand(0);
            require(buffer.ty().is_memref())?;
            rw.op("memref.dim").operands([buffer, op.operand(1)]).replace(op)
        })
        .foreign_pattern("DimOfCastOp", Some("memref.dim"), |op, rw| {
            let tensor = op.operand(0).defined_by(TO_BUFFER)?.operand(0);
            require(tensor.ty().is_tensor())?;
            rw.op("tensor.dim").operands([tensor, op.operand(1)]).replace(op)
        })
        .foreign_pattern("LoadOfToBuffer", Some("memref.load"), |op, rw| {
            let made = op.operand(0).defined_by(TO_BUFFER).filter(|made| is_only_read(ToBuffer(*made)))?;
            require(made.operand(0).ty().is_tensor())?;
            rw.op("tensor.extract").operand(made.operand(0)).operands(op.operands().after(1)).replace(op)
        });
    d.extend(ALLOC_TENSOR)
        .pattern("ReplaceStaticShapeDims", |op, rw| with_constant_sizes(op, "dynamic_sizes", "tensor.cast", rw));
    // With any op between them, the buffer might have been written.
    d.extend(TO_TENSOR).fold(|op, _| {
        op.operand(0).defined_by(TO_BUFFER).filter(|made| made.next() == Some(op)).map(|made| made.operand(0).into())
    });
    d.extend(TO_BUFFER)
        .fold(|op, _| {
            let to_tensor = ToTensor::defining(op.only_operand())?;
            may_share_buffer(ToBuffer(op), to_tensor).then(|| to_tensor.buffer().into())
        })
        .pattern("ToBufferOfCast", buffer_of_cast)
        .pattern("ToBufferToTensorFolding", same_buffer);
    d.extend("bufferization.clone").fold(drop_casts).pattern("SimplifyClones", needless_clone);
    d.extend("bufferization.dealloc")
        .pattern("DeallocRemoveDuplicateDeallocMemrefs", merge_freed)
        .pattern("DeallocRemoveDuplicateRetainedMemrefs", merge_retained)
        .pattern("EraseEmptyDealloc", |op, rw| {
            require(op.group("memrefs").is_empty())?;
            let never: Vec<_> = op.results().map(|_| rw.constant_of("arith", Attr::bool(false), Type::I1)).collect();
            rw.replace(op, never)
        })
        .pattern("EraseAlwaysFalseDealloc", |op, rw| {
            keep_freed(op, rw, |_, condition| condition.constant_i64() != Some(0))
        })
        .pattern("SkipExtractMetadataOfAlloc", free_allocation)
        .pattern("RemoveAllocDeallocPairWhenNoOtherUsers", never_used);
}

/// dim(alloc_tensor(n), i) -> n
fn size_of_allocation(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (made, shape) = (op.operand(0).defined_by(ALLOC_TENSOR)?, op.operand(0).ty().shape()?);
    let dim = usize::try_from(op.operand(1).constant_i64()?).ok().filter(|&dim| shape.get(dim) == Some(&DYNAMIC))?;
    if let Some(copy) = made.group("copy").next() {
        return rw.op("tensor.dim").operands([copy, op.operand(1)]).replace(op);
    }
    let size = index_list::sizes(shape, made.group("dynamic_sizes")).get(dim)?.to_value(rw);
    rw.replace(op, [size])
}

/// to_buffer(cast(x)) -> cast(to_buffer(x))
fn buffer_of_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, old) = (op.operand(0).defined_by("tensor.cast")?.operand(0), op.result(0).ty());
    let ty =
        Type::memref(Some(source.ty().shape()?), old.element(), old.layout().cloned(), old.memory_space().cloned());
    require(layouts::is_castable(ty, old)?)?;
    let buffer = rw.op(TO_BUFFER).operand(source).attr("read_only", op.attr("read_only").cloned()).result(ty).value();
    rw.op("memref.cast").operand(buffer).replace(op)
}

/// to_buffer(to_tensor(x)) -> cast(x), or a copy where that cast could fail
fn same_buffer(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = op.operand(0).defined_by(TO_TENSOR)?.operand(0);
    let (from, to) = (source.ty(), op.result(0).ty());
    require(from.is_memref() && to.is_memref() && from.shape()? == to.shape()?)?;
    if surely_has_layout(from, to)? {
        require(may_share_buffer(ToBuffer(op), ToTensor::defining(op.only_operand())?))?;
        return rw.op("memref.cast").operand(source).replace(op);
    }
    require(Strided::of(to).is_some() && layouts::symbol_count(to)? == 0)?;
    let mut size = |dim: usize| {
        let dim = index_constant(dim as i64, rw);
        rw.value("memref.dim", [source.id, dim], Type::INDEX)
    };
    let sizes: Vec<_> =
        to.shape()?.iter().enumerate().filter(|(_, size)| **size == DYNAMIC).map(|(dim, _)| size(dim)).collect();
    let copy = rw.op("memref.alloc").group("dynamicSizes", sizes).result(to).value();
    rw.op("memref.copy").operands([source.id, copy]).build();
    rw.replace(op, [copy])
}

/// The buffer, then the one that it is a view of, and so on.
fn viewed(buffer: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    std::iter::successors(Some(buffer), |view| viewed_by(view.defining_op()?)).take(MAX_VIEWS)
}

/// The op that frees the buffer. `None` if there are several.
fn only_free(buffer: Value<'_>) -> Option<Option<Op<'_>>> {
    let mut frees = buffer.uses().map(|found| found.op).filter(|user| user.is(FREE));
    Some(frees.next()).filter(|_| frees.next().is_none())
}

fn may_free(op: Op) -> bool {
    let frees =
        |op: Op| op.effects().is_some_and(|effects| effects.iter().any(|effect| effect.kind == EffectKind::Free));
    frees(op) || (op.has(Traits::RECURSIVE_EFFECTS) && op.regions().flat_map(|region| region.ops()).any(may_free))
}

fn may_free_other_than<'a>(op: Op<'a>, buffer: Value<'a>) -> bool {
    let takes_another = || op.operands().any(|operand| operand.ty().is_memref() && operand != buffer);
    (op.effects().is_none() && takes_another())
        || op.regions().flat_map(|region| region.ops()).any(|inner| may_free_other_than(inner, buffer))
}

/// Removes a clone along with the first `dealloc` of it or of its source. Neither may be written after a clone.
fn needless_clone(op: Op, rw: &mut Rewriter) -> Option<()> {
    if op.is_unused() {
        return rw.erase(op);
    }
    let (source, ty) = (op.operand(0), op.result(0).ty());
    let frees = [only_free(op.result(0))?, only_free(viewed(source).last()?)?];
    // With no `dealloc` of its own, the source may be freed by any op that we know nothing of.
    let escapes = viewed(source).any(|buffer| buffer.uses().any(|found| found.op.effects().is_none()));
    require(frees[1].is_some() || !escapes)?;
    let first = std::iter::successors(op.next(), |op| op.next()).find(|&later| may_free(later))?;
    require(frees.contains(&Some(first)) && (source.ty() == ty || surely_has_layout(source.ty(), ty)?))?;
    if frees.contains(&None) {
        // The buffer that has no `dealloc` could be freed by an op that we know nothing of, while the other is in use.
        let mut between = std::iter::successors(op.next(), |op| op.next()).take_while(|&later| later != first);
        require(!between.any(|later| may_free_other_than(later, first.only_operand())))?;
    }
    let same = if source.ty() == ty { source.id } else { rw.value("memref.cast", [source], ty) };
    rw.replace(op, [same]);
    rw.erase(first)
}

fn freed(op: Op<'_>) -> impl Iterator<Item = (Value<'_>, Value<'_>)> {
    op.group("memrefs").zip(op.group("conditions"))
}

fn set_freed(op: Op, pairs: Vec<(ValueId, ValueId)>, rw: &mut Rewriter) -> Option<()> {
    require(pairs.len() < op.group("memrefs").len())?;
    rw.set_group(op, "memrefs", pairs.iter().map(|pair| pair.0));
    rw.set_group(op, "conditions", pairs.iter().map(|pair| pair.1));
    Some(())
}

fn keep_freed(op: Op, rw: &mut Rewriter, keep: impl Fn(Value, Value) -> bool) -> Option<()> {
    let kept = freed(op).filter(|&(buffer, condition)| keep(buffer, condition));
    set_freed(op, kept.map(|(buffer, condition)| (buffer.id, condition.id)).collect(), rw)
}

/// dealloc (x, x) if (a, b) -> dealloc (x) if (a or b)
fn merge_freed(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut pairs: Vec<(ValueId, ValueId)> = Vec::new();
    for (buffer, condition) in freed(op) {
        match pairs.iter_mut().find(|pair| pair.0 == buffer.id) {
            Some((_, either)) if *either != condition.id => {
                *either = rw.value("arith.ori", [*either, condition.id], Type::I1)
            }
            Some(_) => {}
            None => pairs.push((buffer.id, condition.id)),
        }
    }
    set_freed(op, pairs, rw)
}

/// retain (x, x) -> retain (x)
fn merge_retained(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut distinct = Vec::new();
    let mut place = |buffer| {
        distinct.iter().position(|&own| own == buffer).unwrap_or_else(|| {
            distinct.push(buffer);
            distinct.len() - 1
        })
    };
    let places: Vec<usize> = op.group("retained").map(&mut place).collect();
    require(distinct.len() < places.len())?;
    let new = rw.like(op).results(vec![Type::I1; distinct.len()]).group("retained", distinct).build();
    rw.replace(op, places.into_iter().map(|place| new.results[place]))
}

fn allocation(buffer: Value<'_>) -> Option<Op<'_>> {
    buffer.defined_by("memref.alloc")
}

/// dealloc (base of alloc()) -> dealloc (alloc())
fn free_allocation(op: Op, rw: &mut Rewriter) -> Option<()> {
    for (index, base) in op.group("memrefs").enumerate() {
        if let Some(made) =
            base.defined_by("memref.extract_strided_metadata").and_then(|parts| allocation(parts.operand(0)))
        {
            rw.set_operand(op, index, made.result(0));
        }
    }
    Some(())
}

/// Removes the allocations that nothing else uses.
fn never_used(op: Op, rw: &mut Rewriter) -> Option<()> {
    let is_dead = |buffer: Value| allocation(buffer).is_some() && buffer.only_use().is_some();
    keep_freed(op, rw, |buffer, _| !is_dead(buffer))?;
    op.group("memrefs").filter(|&buffer| is_dead(buffer)).try_for_each(|buffer| rw.erase(allocation(buffer)?))
}
