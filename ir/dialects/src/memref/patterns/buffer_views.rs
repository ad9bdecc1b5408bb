//! Canonicalization patterns of views. Most move what is known into a view's type, and cast that back to the old one.

use mlir_core::def::Dialect;
use mlir_core::{Attr, DYNAMIC, Op, Position, Type, Value, ValueId};
use mlir_passes::{OpRules, Rewriter, require};

use super::with_constant_sizes;
use crate::common::index_list::{Mixed, index_constant};
use crate::common::reshape::{self, Regroup};
use crate::common::slice::{self, Slice};
use crate::common::strided::Strided;
use crate::memref::support::{RESHAPES, before_cast, layouts, ranked_source};
use crate::memref::views::{Cast, Dim, Load, Metadata, ReinterpretCast, Reshape, Subview, View};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Subview::NAME)
        .pattern("OpWithOffsetSizesAndStridesConstantArgumentFolder", subview_with_constants)
        .pattern("SubViewOpMemRefCastFolder", subview_uncast)
        .pattern("TrivialSubViewOpFolder", subview_of_everything);
    dialect
        .extend(ReinterpretCast::NAME)
        .pattern("ReinterpretCastOpExtractStridedMetadataFolder", reinterpret_metadata)
        .pattern("ReinterpretCastOpConstantFolder", reinterpret_with_constants);
    dialect.extend(RESHAPES.collapse).pattern("CollapseShapeOpMemRefCastFolder", collapse_uncast);
    dialect.extend(RESHAPES.expand).pattern("ExpandShapeOpMemRefCastFolder", expand_uncast);
    dialect
        .extend(View::NAME)
        .pattern("ViewOpShapeFolder", view_with_constants)
        .pattern("ViewOpMemrefCastFolder", view_uncast);
    dialect.extend(Metadata::NAME).canonicalize(simplify_metadata);
    dialect.extend(Dim::NAME).pattern("DimOfMemRefReshape", size_of_reshape);
}

/// Replaces the op by the same buffer under another type.
fn replace_with_cast(op: Op, new: ValueId, rw: &mut Rewriter) -> Option<()> {
    if rw.ty(new) == op.result_type() {
        return rw.replace(op, [new]);
    }
    require(layouts::is_castable(rw.ty(new), op.result_type())?)?;
    rw.op(Cast::NAME).operand(new).replace(op)
}

/// `subview(x)[%c0][%c4][%c1] -> cast(subview(x)[0][4][1])`
fn subview_with_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    let subview = Subview(op);
    rebuild_subview(subview, subview.source(), &Slice::of(op).with_constants()?, rw)
}

/// `subview(cast(x)) -> cast(subview(x))`, once its constants are written in
fn subview_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let subview = Subview(op);
    require(op.operands().all(|operand| operand.constant().is_none()))?;
    rebuild_subview(subview, before_cast(subview.source())?, &Slice::of(op), rw)
}

/// `subview(x : memref<4xf32>)[0][4][1] -> cast(x)`
fn subview_of_everything(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = Subview(op).source();
    require(source.ty().rank() == op.result_type().rank() && Slice::of(op).covers(source.ty().shape()?))?;
    replace_with_cast(op, source.id, rw)
}

/// The type of a subview that keeps all its dimensions.
fn full_type(source: Value, slice: &Slice) -> Option<Type> {
    let [offsets, sizes, strides] = slice.written();
    layouts::subview(source.ty(), [&offsets, &sizes, &strides])
}

/// Rebuilds a subview from an equal source and slice, without the dimensions that it dropped before.
fn rebuild_subview(old: Subview, source: Value, slice: &Slice, rw: &mut Rewriter) -> Option<()> {
    require(slice.is_in_bounds(source.ty().shape()?))?;
    let dropped = layouts::dropped_dims(full_type(old.source(), &Slice::of(*old))?, old.result_type())?;

    let full = full_type(source, slice)?;
    let mut layout = Strided::of(full)?;
    layout.strides = slice::kept(&layout.strides, &dropped).into();
    let ty = layout.memref(&slice::kept(full.shape()?, &dropped), full);
    let new = slice.set(rw.op(Subview::NAME).operand(source)).result(ty).value();
    replace_with_cast(*old, new, rw)
}

/// The lists, with the numbers that the type or a constant says in place of values.
fn with_known_numbers<'a>(slice: &Slice<'a>, ty: Type) -> Option<Slice<'a>> {
    let layout = Strided::of(ty)?;
    let merge = |list: &[Mixed<'a>], in_type: &[i64], least_allowed: i64| {
        let most_exact = |(entry, &number): (&Mixed<'a>, &i64)| match number {
            DYNAMIC => entry.inlined(|value| value >= least_allowed),
            _ => Mixed::Static(number),
        };
        list.iter().zip(in_type).map(most_exact).collect()
    };
    Some(Slice {
        offsets: merge(&slice.offsets, &[layout.offset], 0),
        sizes: merge(&slice.sizes, ty.shape()?, 0),
        strides: merge(&slice.strides, &layout.strides, i64::MIN),
    })
}

/// The op's offset, sizes and strides: numbers where its source's type says them, and otherwise its results.
fn extracted_layout(metadata: Metadata<'_>) -> Option<Slice<'_>> {
    let results = Slice {
        offsets: vec![Mixed::Dynamic(metadata.offset())],
        sizes: metadata.sizes().map(Mixed::Dynamic).collect(),
        strides: metadata.strides().map(Mixed::Dynamic).collect(),
    };
    with_known_numbers(&results, metadata.source().ty())
}

fn reinterpret_metadata(op: Op, rw: &mut Rewriter) -> Option<()> {
    let metadata = Metadata::defining(ReinterpretCast(op).source())?;

    // `reinterpret_cast(base of x, layout of x) -> cast(x)`
    if extracted_layout(metadata)? == with_known_numbers(&Slice::of(op), op.result_type())? {
        return replace_with_cast(op, metadata.source().id, rw);
    }

    // `reinterpret_cast(base of x, layout) -> reinterpret_cast(x, layout)`
    rw.set(op, "source", metadata.source());
    Some(())
}

/// `reinterpret_cast(x, sizes: [%c4]) -> cast(reinterpret_cast(x, sizes: [4]))`
fn reinterpret_with_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    let old_slice = Slice::of(op);
    let slice = with_known_numbers(&old_slice, op.result_type())?;
    require(slice != old_slice)?;
    let [offsets, sizes, strides] = slice.written();
    let layout = Strided { offset: *offsets.first()?, strides: strides.into() };
    let ty = layout.memref(&sizes, op.result_type());
    let new = slice.set(rw.op(ReinterpretCast::NAME).operand(ReinterpretCast(op).source())).result(ty).value();
    replace_with_cast(op, new, rw)
}

fn simplify_metadata(op: Op, rw: &mut Rewriter) -> Option<()> {
    let metadata = Metadata(op);

    // `size of (x : memref<4xf32>) -> 4`, and likewise for the offset and the strides
    let numbers = [metadata.offset()].into_iter().chain(metadata.sizes()).chain(metadata.strides());
    for (result, entry) in numbers.zip(extracted_layout(metadata)?.lists().concat()) {
        let Mixed::Static(value) = entry else { continue };
        if !result.is_unused() {
            let constant = index_constant(value, rw);
            rw.replace_uses(result, constant);
        }
    }

    // `extract_strided_metadata(cast(x)) -> extract_strided_metadata(x)`
    if let Some(source) = ranked_source(metadata.source()).filter(|source| Strided::of(source.ty()).is_some()) {
        rw.set(op, "source", source);
    }
    Some(())
}

/// `collapse(cast(x)) -> cast(collapse(x))`
fn collapse_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = before_cast(Regroup(op).source())?;
    let groups = reshape::groups(op)?;
    let ty = layouts::collapsed(source.ty(), &groups)?;
    let new = RESHAPES.collapse(source, &groups, rw).result(ty).value();
    replace_with_cast(op, new, rw)
}

/// `expand(cast(x)) -> cast(expand(x))`
fn expand_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = before_cast(Regroup(op).source())?;
    let groups = reshape::groups(op)?;
    let sizes: Vec<Mixed> = reshape::output_shape(op).into_iter().map(|size| size.inlined(|size| size >= 0)).collect();
    let shape: Vec<i64> = sizes.iter().map(|size| size.written()).collect();
    require(reshape::collapsed_shape(&shape, &groups)? == source.ty().shape()?)?;
    let ty = layouts::expanded(source.ty(), &shape, &groups)?;
    let new = RESHAPES.expand(source, &groups, sizes, rw).result(ty).value();
    replace_with_cast(op, new, rw)
}

/// `view(x)[shift][%c4] : ?xf32 -> cast(view(x)[shift][] : 4xf32)`
fn view_with_constants(op: Op, rw: &mut Rewriter) -> Option<()> {
    with_constant_sizes(op, "sizes", Cast::NAME, rw)
}

/// `view(cast(x)) -> view(x)`
fn view_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = ranked_source(View(op).source())?;
    require(source.ty().layout().is_none())?;
    rw.set(op, "source", source);
    Some(())
}

/// `dim(reshape(x, shape), i) -> load(shape, i)`, read where the reshape is, as the shape may be written later
fn size_of_reshape(op: Op, rw: &mut Rewriter) -> Option<()> {
    let reshape = Reshape::defining(Dim(op).source())?;
    let index = Dim(op).index();
    require(has_index_at(*reshape, Dim(op)))?;

    // What lies between the two ops may be what keeps the index in bounds.
    let shape = reshape.shape();
    let length = *shape.ty().shape()?.first()?;
    let is_in_bounds = index.constant_i64().is_some_and(|index| (0..length).contains(&index));
    require(op.block() == reshape.block() || is_in_bounds)?;

    let element = shape.ty().element();
    rw.at(Position::After(reshape.id));
    let load = rw.op(Load::NAME).operands([shape, index]).attr("nontemporal", Attr::bool(false));
    let loaded = load.result(element).value();
    let size = if element.is_index() { loaded } else { rw.value("arith.index_cast", [loaded], Type::INDEX) };
    rw.replace(op, [size])
}

/// Whether the query's index is surely defined before an earlier op.
fn has_index_at(earlier: Op, query: Dim) -> bool {
    let index = query.index();
    let definition = index.defining_op();
    if let Some(definition) = definition.filter(|definition| definition.block() == earlier.block()) {
        return std::iter::successors(definition.next(), |op| op.next()).any(|later| later == earlier);
    }
    let mut blocks_around = earlier.ancestors().chain([earlier]).map(Op::block);
    // An op of an outer block may still come after `earlier`, unless the query shares a block with that.
    blocks_around.any(|block| block == index.block()) && (definition.is_none() || query.block() == earlier.block())
}
