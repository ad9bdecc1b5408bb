//! Canonicalization patterns of views. Most move what is known into a view's type, and cast that back to the old one.

use mlir_core::def::Dialect;
use mlir_core::{Attr, DYNAMIC, Op, Position, Type, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::alloc_patterns::with_constant_sizes;
use super::folds::{CAST, before_cast, ranked_source};
use super::layouts;
use crate::common::index_list::{Mixed, index_constant};
use crate::common::reshape::{self, MEMREF};
use crate::common::slice::{self, Slice};
use crate::common::strided::Strided;

const METADATA: &str = "memref.extract_strided_metadata";

pub(super) fn attach(d: &mut Dialect) {
    d.extend("memref.subview")
        .pattern("OpWithOffsetSizesAndStridesConstantArgumentFolder", |op, rw| {
            narrow_subview(op, op.operand(0), &Slice::of(op).with_constants()?, rw)
        })
        .pattern("SubViewOpMemRefCastFolder", |op, rw| {
            require(op.operands().all(|operand| operand.constant().is_none()))?;
            narrow_subview(op, before_cast(op.operand(0))?, &Slice::of(op), rw)
        })
        .pattern("TrivialSubViewOpFolder", |op, rw| {
            let source = op.operand(0);
            require(source.ty().rank() == op.result(0).ty().rank() && Slice::of(op).covers(source.ty().shape()?))?;
            replace_with_cast(op, source.id, rw)
        });
    d.extend("memref.reinterpret_cast")
        .pattern("ReinterpretCastOpExtractStridedMetadataFolder", reassembled)
        .pattern("ReinterpretCastOpConstantFolder", narrow_reinterpretation);
    d.extend(MEMREF.collapse).pattern("CollapseShapeOpMemRefCastFolder", collapse_uncast);
    d.extend(MEMREF.expand).pattern("ExpandShapeOpMemRefCastFolder", expand_uncast);
    d.extend("memref.view").pattern("ViewOpShapeFolder", |op, rw| with_constant_sizes(op, "sizes", CAST, rw)).pattern(
        "ViewOpMemrefCastFolder",
        |op, rw| {
            let source = ranked_source(op.operand(0)).filter(|source| source.ty().layout().is_none())?;
            rw.set_operand(op, 0, source);
            Some(())
        },
    );
    d.extend(METADATA).canonicalize(known_metadata);
    d.extend("memref.dim").pattern("DimOfMemRefReshape", size_of_reshape);
}

/// Replaces the op by the same buffer under another type.
fn replace_with_cast(op: Op, new: ValueId, rw: &mut Rewriter) -> Option<()> {
    if rw.ty(new) == op.result(0).ty() {
        return rw.replace(op, [new]);
    }
    require(layouts::is_castable(rw.ty(new), op.result(0).ty())?)?;
    rw.op(CAST).operand(new).replace(op)
}

/// Rebuilds a subview from an equal source and slice, without the dimensions that it dropped before.
fn narrow_subview(op: Op, source: Value, slice: &Slice, rw: &mut Rewriter) -> Option<()> {
    let full =
        |source: Value, slice: &Slice| layouts::subview(source.ty(), slice.written().each_ref().map(Vec::as_slice));
    require(slice.is_in_bounds(source.ty().shape()?))?;
    let (dropped, new) =
        (layouts::dropped_dims(full(op.operand(0), &Slice::of(op))?, op.result(0).ty())?, full(source, slice)?);
    let layout = Strided::of(new)?;
    let layout = Strided { strides: slice::kept(&layout.strides, &dropped).into(), ..layout };
    let ty = layout.memref(&slice::kept(new.shape()?, &dropped), new);
    let view = slice.set(rw.op(op.name()).operand(source)).result(ty).value();
    replace_with_cast(op, view, rw)
}

/// The lists, with the numbers that the type or a constant says in place of values.
fn informed<'a>(slice: &Slice<'a>, ty: Type) -> Option<Slice<'a>> {
    let layout = Strided::of(ty)?;
    let merge = |list: &[Mixed<'a>], typed: &[i64], least| {
        let best = |(entry, &typed): (&Mixed<'a>, &i64)| match typed {
            DYNAMIC => entry.inlined(|value| value >= least),
            _ => Mixed::Static(typed),
        };
        list.iter().zip(typed).map(best).collect()
    };
    Some(Slice {
        offsets: merge(&slice.offsets, &[layout.offset], 0),
        sizes: merge(&slice.sizes, ty.shape()?, 0),
        strides: merge(&slice.strides, &layout.strides, i64::MIN),
    })
}

fn metadata(op: Op<'_>) -> Option<Slice<'_>> {
    let [offsets, sizes, strides] =
        ["offset", "sizes", "strides"].map(|name| op.group(name).map(Mixed::Dynamic).collect());
    informed(&Slice { offsets, sizes, strides }, op.operand(0).ty())
}

/// reinterpret_cast(extract_strided_metadata(x)) -> reinterpret_cast(x), or `x` if the layout is its own
fn reassembled(op: Op, rw: &mut Rewriter) -> Option<()> {
    let parts = op.operand(0).defined_by(METADATA)?;
    if metadata(parts)? != informed(&Slice::of(op), op.result(0).ty())? {
        rw.set_operand(op, 0, parts.operand(0));
        return Some(());
    }
    replace_with_cast(op, parts.operand(0).id, rw)
}

fn narrow_reinterpretation(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (old, ty) = (Slice::of(op), op.result(0).ty());
    let slice = informed(&old, ty).filter(|new| *new != old)?;
    let [offsets, sizes, strides] = slice.written();
    let ty = Strided { offset: *offsets.first()?, strides: strides.into() }.memref(&sizes, ty);
    let view = slice.set(rw.op(op.name()).operand(op.operand(0))).result(ty).value();
    replace_with_cast(op, view, rw)
}

/// Uses constants for what the source's type says, and then looks through a cast.
fn known_metadata(op: Op, rw: &mut Rewriter) -> Option<()> {
    for (result, entry) in op.results().after(1).zip(metadata(op)?.lists().concat()) {
        if let (Mixed::Static(value), false) = (entry, result.is_unused()) {
            let constant = index_constant(value, rw);
            rw.replace_uses(result, constant);
        }
    }
    if let Some(source) = ranked_source(op.operand(0)).filter(|source| Strided::of(source.ty()).is_some()) {
        rw.set_operand(op, 0, source);
    }
    Some(())
}

/// collapse(cast(x)) -> cast(collapse(x))
fn collapse_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, groups) = (before_cast(op.operand(0))?, reshape::groups(op)?);
    let view = MEMREF.collapse(source, &groups, rw).result(layouts::collapsed(source.ty(), &groups)?).value();
    replace_with_cast(op, view, rw)
}

/// expand(cast(x)) -> cast(expand(x))
fn expand_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, groups) = (before_cast(op.operand(0))?, reshape::groups(op)?);
    let sizes: Vec<_> = reshape::output_shape(op).into_iter().map(|size| size.inlined(|size| size >= 0)).collect();
    let shape: Vec<_> = sizes.iter().map(|size| size.written()).collect();
    require(reshape::collapsed_shape(&shape, &groups)? == source.ty().shape()?)?;
    let view =
        MEMREF.expand(source, &groups, sizes, rw).result(layouts::expanded(source.ty(), &shape, &groups)?).value();
    replace_with_cast(op, view, rw)
}

/// dim(reshape(x, shape), i) -> load(shape, i), read where the reshape is, as the shape may be written later
fn size_of_reshape(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (reshape, index) = (op.operand(0).defined_by("memref.reshape")?, op.operand(1));
    let is_ready = match index.defining_op().filter(|made| made.block() == reshape.block()) {
        Some(made) => std::iter::successors(made.next(), |op| op.next()).any(|later| later == reshape),
        None => {
            reshape.ancestors().map(Op::block).chain([reshape.block()]).any(|block| block == index.block())
                && (op.block() == reshape.block() || index.defining_op().is_none())
        }
    };
    require(is_ready)?;
    // What lies between the two ops may be what keeps the index in bounds.
    let length = *reshape.operand(1).ty().shape()?.first()?;
    require(op.block() == reshape.block() || index.constant_i64().is_some_and(|index| (0..length).contains(&index)))?;
    let ty = reshape.operand(1).ty().element();
    let size = rw.at(Position::After(reshape.id)).op("memref.load").operands([reshape.operand(1), index]);
    let size = size.attr("nontemporal", Attr::bool(false)).result(ty).value();
    let size = if ty.is_index() { size } else { rw.value("arith.index_cast", [size], Type::INDEX) };
    rw.replace(op, [size])
}
