//! Folds, and the ways in which ops look through `memref.cast`.

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Op, Type, Value};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::layouts;
use crate::common::index_list::{self, Mixed};
use crate::common::slice::{self, Slice};
use crate::common::strided::Strided;

pub(super) const CAST: &str = "memref.cast";

pub(super) fn attach(d: &mut Dialect) {
    d.extend("memref.dim").fold(size);
    for name in ["atomic_rmw", "dealloc", "dim", "dma_start", "dma_wait", "load", "prefetch", "store"] {
        d.extend(&format!("memref.{name}")).fold(drop_casts);
    }
    d.extend(CAST).fold(cast_of_cast).fold(source);
    d.extend("memref.copy").fold(|op, _| {
        let sources = op.operands().enumerate().filter_map(|(index, operand)| Some((index, before_cast(operand)?)));
        sources.fold(Update::new(), |update, (index, source)| update.operand(index, source)).if_any()
    });
    d.extend("memref.memory_space_cast")
        .fold(|op, _| Update::new().operand(0, op.operand(0).defined_by(op.name())?.operand(0)).if_any())
        .fold(source);
    d.extend("memref.assume_alignment").fold(|op, _| {
        (op.operand(0).defined_by(op.name())?.attr("alignment") == op.attr("alignment")).then(|| op.operand(0).into())
    });
    d.extend("memref.rank").fold(|op, _| Some(Attr::index(op.operand(0).ty().rank()? as i64).into()));
    d.extend("memref.reinterpret_cast").fold(reinterpret_base).fold(|op, _| {
        let ty = op.result(0).ty();
        (is_static(ty)? && Strided::of(ty)?.offset == 0).then(|| op.operand(0).into())
    });
    d.extend("memref.subview").fold(whole_subview);
    d.extend("memref.transpose").fold(transpose);
    d.extend("memref.view")
        .fold(|op, constants| (is_static(op.result(0).ty())? && constants.i64(1)? == 0).then(|| op.operand(0).into()));
}

/// The operand, which the driver takes only if it has the result's type.
fn source(op: Op, _: &Constants) -> Option<Folded> {
    Some(op.operand(0).into())
}

/// Whether the type says all of its sizes and strides, and its offset.
pub(super) fn is_static(ty: Type) -> Option<bool> {
    Some(ty.has_static_shape() && Strided::of(ty)?.entries().all(|entry| entry != DYNAMIC))
}

/// The `x` of `cast(x)`, if it has a rank.
pub(crate) fn ranked_source(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_by(CAST)?.operand(0)).filter(|source| source.ty().rank().is_some())
}

/// The `x` of `cast(x)`, if its type says all that the result's does.
pub fn before_cast(value: Value<'_>) -> Option<Value<'_>> {
    let source = ranked_source(value)?;
    let facts = |ty: Type| Some(Strided::of(ty)?.entries().chain(ty.shape()?.iter().copied()).collect::<Vec<_>>());
    let loses =
        facts(source.ty())?.into_iter().zip(facts(value.ty())?).any(|(from, to)| from == DYNAMIC && to != DYNAMIC);
    (!loses).then_some(source)
}

/// op(cast(x)) -> op(x), for each buffer but one that is being stored
pub fn drop_casts(op: Op, _: &Constants) -> Option<Folded> {
    let buffers = op.operands().enumerate().skip(usize::from(op.name().ends_with("store")));
    let sources = buffers.filter_map(|(index, operand)| Some((index, ranked_source(operand)?)));
    let usable = sources.filter(|(_, source)| !op.is("memref.dim") || source.ty().rank() != Some(0));
    usable.fold(Update::new(), |update, (index, source)| update.operand(index, source)).if_any()
}

/// cast(cast(x)) -> cast(x)
fn cast_of_cast(op: Op, _: &Constants) -> Option<Folded> {
    let source = ranked_source(op.operand(0))?;
    layouts::is_castable(source.ty(), op.result(0).ty())?.then(|| Update::new().operand(0, source).into())
}

/// dim(x, i) -> the size that the type or the op that made `x` says
fn size(op: Op, constants: &Constants) -> Option<Folded> {
    let (dim, shape) = (usize::try_from(constants.i64(1)?).ok()?, op.operand(0).ty().shape()?);
    if *shape.get(dim)? != DYNAMIC {
        return Some(Attr::index(shape[dim]).into());
    }
    let made = op.operand(0).defining_op()?;
    let sizes = match made.name() {
        "memref.alloc" | "memref.alloca" => index_list::sizes(shape, made.group("dynamicSizes")),
        "memref.view" => index_list::sizes(shape, made.group("sizes")),
        "memref.reinterpret_cast" => Slice::of(made).sizes,
        "memref.subview" => {
            slice::kept(&Slice::of(made).sizes, &slice::dropped_dims(slice::statics(made, slice::SIZES), shape, false)?)
        }
        _ => return None,
    };
    Some(match *sizes.get(dim)? {
        Mixed::Static(size) => Attr::index(size).into(),
        Mixed::Dynamic(size) => size.into(),
    })
}

/// reinterpret_cast(view(x)) -> reinterpret_cast(x), as only the allocation matters
fn reinterpret_base(op: Op, _: &Constants) -> Option<Folded> {
    let view = op.operand(0).defining_op()?;
    let is_leading = || view.is("memref.subview") && Slice::of(view).offsets.iter().all(|at| at.constant() == Some(0));
    (view.is(op.name()) || view.is(CAST) || is_leading()).then(|| Update::new().operand(0, view.operand(0)).into())
}

/// A subview of all of its source is that source.
fn whole_subview(op: Op, _: &Constants) -> Option<Folded> {
    let source = op.operand(0);
    require(source.ty() == op.result(0).ty())?;
    let own = Slice::of(op);
    let repeats = || source.defined_by(op.name()).is_some_and(|inner| Slice::of(inner).sizes == own.sizes);
    (is_static(source.ty())? || (own.is_leading() && repeats())).then(|| source.into())
}

/// transpose(x, identity) -> x, and transpose(transpose(x)) -> transpose(x)
fn transpose(op: Op, _: &Constants) -> Option<Folded> {
    let order = |op: Op| layouts::permutation(op.attr("permutation")?.as_affine_map()?);
    let own = order(op)?;
    if own.is_sorted() && op.operand(0).ty() == op.result(0).ty() {
        return Some(op.operand(0).into());
    }
    let inner = op.operand(0).defined_by(op.name())?;
    let first = order(inner).filter(|first| first.len() == own.len())?;
    let both = AffineMap::new(own.len() as u32, 0, own.iter().map(|&dim| AffineExpr::Dim(first[dim] as u32)));
    Some(Update::new().operand(0, inner.operand(0)).attr("permutation", Attr::affine_map(both)).into())
}
