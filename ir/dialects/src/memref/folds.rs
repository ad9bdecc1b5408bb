//! Folds. The driver takes a value in place of a result only if their types are the same.

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Op};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::support::{before_cast, is_static, layouts, ranked_source};
use super::views::{
    Alloc, AtomicRmw, Cast, CopyBuffer, Dim, DmaWait, Load, ReinterpretCast, Store, Subview, Transpose, View,
};
use crate::common::buffer_access::replace_operands;
use crate::common::index_list::{self, Mixed};
use crate::common::slice::{self, Slice};
use crate::common::strided::Strided;

pub(super) fn attach(dialect: &mut Dialect) {
    for name in [AtomicRmw::NAME, "memref.dealloc", "memref.dma_start", DmaWait::NAME, Load::NAME, "memref.prefetch"] {
        dialect.extend(name).fold(drop_casts);
    }
    dialect.extend(Store::NAME).fold(store_to_uncast);
    dialect.extend(CopyBuffer::NAME).fold(copy_uncast);
    dialect.extend(Dim::NAME).fold(known_size).fold(size_of_uncast);
    dialect.extend("memref.rank").fold(known_rank);

    dialect.extend(Cast::NAME).fold(cast_of_cast).fold(cast_to_same_type);
    dialect.extend("memref.memory_space_cast").fold(merge_memory_space_casts).fold(cast_to_same_type);
    dialect.extend("memref.assume_alignment").fold(repeated_alignment);
    dialect.extend(ReinterpretCast::NAME).fold(reinterpret_base).fold(reinterpret_as_itself);
    dialect.extend(Subview::NAME).fold(whole_subview);
    dialect.extend(Transpose::NAME).fold(transpose);
    dialect.extend(View::NAME).fold(view_as_itself);
}

/// `op(cast(x)) -> op(x)`, for each operand
pub fn drop_casts(op: Op, _: &Constants) -> Option<Folded> {
    replace_operands(op, ranked_source)
}

/// `store(value, cast(x)) -> store(value, x)`. A buffer that is itself stored must keep its type.
fn store_to_uncast(op: Op, _: &Constants) -> Option<Folded> {
    Update::new().set("memref", ranked_source(Store(op).memref())?).if_any()
}

/// `copy(cast(x), cast(y)) -> copy(x, y)`, for the casts that only forget
fn copy_uncast(op: Op, _: &Constants) -> Option<Folded> {
    replace_operands(op, before_cast)
}

fn known_size(op: Op, constants: &Constants) -> Option<Folded> {
    let source = Dim(op).source();
    let dim = usize::try_from(constants.i64(Dim(op).index())?).ok()?;
    let shape = source.ty().shape()?;

    // `dim(x : memref<4xf32>, 0) -> 4`
    if *shape.get(dim)? != DYNAMIC {
        return Some(Attr::index(shape[dim]).into());
    }

    // `dim(alloc(n), 0) -> n`, and likewise for the views that are given their sizes
    match *given_sizes(source.defining_op()?, shape)?.get(dim)? {
        Mixed::Static(size) => Some(Attr::index(size).into()),
        Mixed::Dynamic(size) => Some(size.into()),
    }
}

/// The sizes that the op gives its result, which has this shape.
fn given_sizes<'a>(maker: Op<'a>, shape: &[i64]) -> Option<Vec<Mixed<'a>>> {
    match maker.name() {
        Alloc::NAME | "memref.alloca" => Some(index_list::sizes(shape, Alloc(maker).dynamic_sizes())),
        View::NAME => Some(index_list::sizes(shape, View(maker).sizes())),
        ReinterpretCast::NAME => Some(Slice::of(maker).sizes),
        Subview::NAME => {
            let dropped = slice::dropped_dims(slice::statics(maker, slice::SIZES), shape)?;
            Some(slice::kept(&Slice::of(maker).sizes, &dropped))
        }
        _ => None,
    }
}

/// `dim(cast(x), i) -> dim(x, i)`, unless `x` has no dimensions, which would be invalid
fn size_of_uncast(op: Op, _: &Constants) -> Option<Folded> {
    let source = ranked_source(Dim(op).source())?;
    require(source.ty().rank() != Some(0))?;
    Update::new().set("source", source).if_any()
}

/// `rank(x : memref<?x?xf32>) -> 2`
fn known_rank(op: Op, _: &Constants) -> Option<Folded> {
    let rank = op.only_operand().ty().rank()?;
    Some(Attr::index(rank as i64).into())
}

/// `cast(cast(x)) -> cast(x)`
fn cast_of_cast(op: Op, _: &Constants) -> Option<Folded> {
    let source = ranked_source(op.only_operand())?;
    require(layouts::is_castable(source.ty(), op.result_type())?)?;
    Update::new().set("source", source).if_any()
}

/// `cast(x : T) : T -> x`
fn cast_to_same_type(op: Op, _: &Constants) -> Option<Folded> {
    Some(op.only_operand().into())
}

/// `memory_space_cast(memory_space_cast(x)) -> memory_space_cast(x)`
fn merge_memory_space_casts(op: Op, _: &Constants) -> Option<Folded> {
    let inner = op.only_operand().defined_by(op.name())?;
    Update::new().set("source", inner.only_operand()).if_any()
}

/// `assume_alignment(assume_alignment(x, 16), 16) -> assume_alignment(x, 16)`
fn repeated_alignment(op: Op, _: &Constants) -> Option<Folded> {
    let source = op.only_operand();
    require(source.defined_by(op.name())?.attr("alignment") == op.attr("alignment"))?;
    Some(source.into())
}

/// `reinterpret_cast(cast(x)) -> reinterpret_cast(x)`, and likewise for a `reinterpret_cast` or a `subview` from the
/// origin, as only the allocation matters
fn reinterpret_base(op: Op, _: &Constants) -> Option<Folded> {
    let inner = ReinterpretCast(op).source().defining_op()?;
    let starts_at_origin = || Slice::of(inner).offsets.iter().all(|offset| offset.constant() == Some(0));
    require(
        inner.is(ReinterpretCast::NAME) || inner.is(Cast::NAME) || (inner.is(Subview::NAME) && starts_at_origin()),
    )?;
    Update::new().set("source", inner.value("source")).if_any()
}

/// `reinterpret_cast(x : T) : T -> x`, where the type says everything and has no offset
fn reinterpret_as_itself(op: Op, _: &Constants) -> Option<Folded> {
    let ty = op.result_type();
    require(is_static(ty)? && Strided::of(ty)?.offset == 0)?;
    Some(ReinterpretCast(op).source().into())
}

fn whole_subview(op: Op, _: &Constants) -> Option<Folded> {
    let source = Subview(op).source();
    require(source.ty() == op.result_type())?;

    // `subview(x : T) : T -> x`, where the type says everything
    if is_static(source.ty())? {
        return Some(source.into());
    }

    // `subview(subview(x)[i][n][s])[0][n][1] -> subview(x)[i][n][s]`
    let inner = Subview::defining(source)?;
    let slice = Slice::of(op);
    require(slice.is_leading() && Slice::of(*inner).sizes == slice.sizes)?;
    Some(source.into())
}

fn transpose(op: Op, _: &Constants) -> Option<Folded> {
    let source = Transpose(op).source();
    let order = Transpose(op).order()?;

    // `transpose(x, identity) -> x`
    if order.is_sorted() && source.ty() == op.result_type() {
        return Some(source.into());
    }

    // `transpose(transpose(x, p), q) -> transpose(x, p then q)`
    let inner = Transpose::defining(source)?;
    let inner_order = inner.order()?;
    require(inner_order.len() == order.len())?;
    let combined = order.iter().map(|&dim| AffineExpr::Dim(inner_order[dim] as u32));
    let permutation = Attr::affine_map(AffineMap::new(order.len() as u32, 0, combined));
    Update::new().set("in", inner.source()).attr("permutation", permutation).if_any()
}

/// `view(x : T)[0] : T -> x`, where the type says everything
fn view_as_itself(op: Op, constants: &Constants) -> Option<Folded> {
    let view = View(op);
    require(is_static(op.result_type())? && constants.i64(view.byte_shift())? == 0)?;
    Some(view.source().into())
}
