//! The folds of `tensor`. Those of `expand_shape` and `collapse_shape` are shared with `memref`, and are in `common`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, DYNAMIC, Dense, Op, Scalar, Type, Value};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::support::{before_cast, counts_may_agree};
use super::views::{
    Bitcast, Cast, Concat, Dim, Extract, ExtractSlice, FromElements, Gather, Generate, Insert, InsertSlice, Pad,
    Reshape, Splat,
};
use crate::common::index_list::Mixed;
use crate::common::slice::{self, SIZES, Slice};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Cast::NAME).fold(cast_to_same_type);
    dialect.extend(Bitcast::NAME).fold(cast_to_same_type);
    dialect.extend("tensor.rank").fold(known_rank);
    dialect.extend(Dim::NAME).fold(known_size);
    dialect.extend(Extract::NAME).fold(known_element);
    dialect.extend(Insert::NAME).fold(insert_same_element);
    dialect.extend(FromElements::NAME).fold(constant_elements);
    dialect.extend(Splat::NAME).fold(constant_splat);
    dialect.extend(Concat::NAME).fold(concat_of_one);
    dialect.extend(Pad::NAME).fold(pad_to_same_shape);
    dialect.extend(Gather::NAME).fold(|op, constants| resized_splat(constants.get(Gather(op).source())?, op));
    dialect
        .extend(Reshape::NAME)
        .fold(|op, constants| resized_splat(constants.get(Reshape(op).source())?, op))
        .fold(redundant_reshape);
    dialect
        .extend(ExtractSlice::NAME)
        .fold(|op, constants| resized_splat(constants.get(ExtractSlice(op).source())?, op))
        .fold(known_part);
    dialect.extend(InsertSlice::NAME).fold(redundant_insertion);
}

/// `cast(x : T) : T -> x`
fn cast_to_same_type(op: Op, _: &Constants) -> Option<Folded> {
    require(op.only_operand().ty() == op.result_type())?;
    Some(op.only_operand().into())
}

/// `rank(x : tensor<?x?xf32>) -> 2`
fn known_rank(op: Op, _: &Constants) -> Option<Folded> {
    let rank = op.only_operand().ty().rank()?;
    Some(Attr::index(rank as i64).into())
}

fn known_size(op: Op, constants: &Constants) -> Option<Folded> {
    let source = Dim(op).source();
    let dim = usize::try_from(constants.i64(Dim(op).index())?).ok()?;

    // `dim(x : tensor<4xf32>, 0) -> 4`
    let size = *source.ty().shape()?.get(dim)?;
    if size != DYNAMIC {
        return Some(Attr::index(size).into());
    }
    // `dim(generate(n), 0) -> n`
    if let Some(generate) = Generate::defining(source) {
        return Some(folded_size(*generate.sizes()?.get(dim)?));
    }
    // `dim(x[0][n][1], 0) -> n`
    if let Some(extract) = ExtractSlice::defining(source)
        && extract.source().ty().rank() == source.ty().rank()
    {
        return Some(folded_size(*Slice::of(*extract).sizes.get(dim)?));
    }
    // `dim(cast(x), i) -> dim(x, i)`
    Some(Update::new().set("source", before_cast(source)?).into())
}

fn folded_size(size: Mixed) -> Folded {
    match size {
        Mixed::Static(size) => Attr::index(size).into(),
        Mixed::Dynamic(size) => size.into(),
    }
}

fn as_dense_splat(constant: &Attr) -> Option<&Dense> {
    constant.as_dense().filter(|dense| dense.is_splat())
}

fn as_scalar(constant: &Attr) -> Option<Scalar> {
    require(!constant.is_elements())?;
    constant.as_splat()
}

/// `op(dense<c>) -> dense<c>`, for an op that only rearranges the elements of this source
pub(crate) fn resized_splat(source: &Attr, op: Op) -> Option<Folded> {
    let splat = as_dense_splat(source)?;
    let ty = op.result_type();
    require(ty.has_static_shape() && ty.element() == splat.ty().element())?;
    Some(Attr::new(AttrKind::Dense(Dense::from_bytes(ty, splat.bytes().to_vec()))).into())
}

/// The element at a row-major position. A complex number is an array of its two parts.
fn element_at(dense: &Dense, position: usize) -> Attr {
    let part = |index| Attr::splat(Dense::scalar_type(dense.ty()), dense.get(index));
    if dense.ty().element().is_complex() {
        Attr::array([part(2 * position), part(2 * position + 1)])
    } else {
        part(position)
    }
}

/// `None` if an index is out of bounds.
fn row_major_position(indices: &[i64], shape: &[i64]) -> Option<usize> {
    let mut position = 0i64;
    for (&index, &size) in indices.iter().zip(shape) {
        require((0..size).contains(&index))?;
        position = position.checked_mul(size)?.checked_add(index)?;
    }
    Some(position as usize)
}

fn known_element(op: Op, constants: &Constants) -> Option<Folded> {
    let tensor = Extract(op).tensor();
    let constant = constants.get(tensor);

    // `dense<c>[i] -> c`
    if let Some(splat) = constant.and_then(as_dense_splat) {
        return Some(element_at(splat, 0).into());
    }

    // `insert(x into t[1])[1] -> x`
    let indices: Vec<i64> = Extract(op).indices().map(|index| constants.i64(index)).collect::<Option<_>>()?;
    if let Some(insert) = Insert::defining(tensor) {
        require(insert.indices().map(Value::constant_i64).eq(indices.into_iter().map(Some)))?;
        return Some(insert.scalar().into());
    }

    let position = row_major_position(&indices, tensor.ty().shape()?)?;
    match constant.map(Attr::kind) {
        // `dense<[a, b]>[1] -> b`
        Some(AttrKind::Dense(dense)) => Some(element_at(dense, position).into()),
        // `sparse<[[1]], [b]>[1] -> b`, and zero at any other index
        Some(AttrKind::Sparse { indices: listed, values, .. }) => {
            require(!indices.is_empty())?;
            let values = values.as_dense()?;
            match listed.to_i64s()?.chunks(indices.len()).position(|entry| entry == indices) {
                Some(entry) => Some(element_at(values, entry).into()),
                None => Some(Attr::splat(op.result_type(), Scalar::zero(op.result_type())?).into()),
            }
        }
        // `from_elements(x, y)[1] -> y`
        _ => Some(FromElements::defining(tensor)?.elements().get(position)?.into()),
    }
}

/// `insert(c into dense<c>) -> dense<c>`
fn insert_same_element(op: Op, constants: &Constants) -> Option<Folded> {
    let dest = constants.get(Insert(op).dest())?;
    let splat = as_dense_splat(dest)?;
    require(*constants.get(Insert(op).scalar())? == element_at(splat, 0))?;
    Some(dest.into())
}

/// `from_elements(1, 2) -> dense<[1, 2]>`
fn constant_elements(op: Op, constants: &Constants) -> Option<Folded> {
    let ty = op.result_type();
    require(Dense::scalar_type(ty).storage_width().is_some())?;
    let mut scalars = Vec::new();
    for element in constants.all() {
        let element = element.as_ref()?;
        // A complex number is an array of its two parts.
        for part in element.as_array().unwrap_or(std::slice::from_ref(element)) {
            scalars.push(as_scalar(part)?);
        }
    }
    Some(Attr::new(AttrKind::Dense(Dense::from_scalars(ty, scalars))).into())
}

/// `splat(c) -> dense<c>`
fn constant_splat(op: Op, constants: &Constants) -> Option<Folded> {
    require(op.result_type().has_static_shape())?;
    let element = as_scalar(constants.get(Splat(op).input())?)?;
    Some(Attr::splat(op.result_type(), element).into())
}

/// `concat(x) -> x`
fn concat_of_one(op: Op, _: &Constants) -> Option<Folded> {
    require(Concat(op).inputs().len() == 1)?;
    Some(op.only_operand().into())
}

/// `pad(x : tensor<4xf32>) : tensor<4xf32> -> x`
fn pad_to_same_shape(op: Op, _: &Constants) -> Option<Folded> {
    let pad = Pad(op);
    let ty = pad.result_type();
    require(ty == pad.source().ty() && ty.has_static_shape() && pad.may_fold())?;
    // Amounts that cancel out would shift the elements.
    require(pad.low().iter().all(|amount| amount.constant().is_none_or(|amount| amount == 0)))?;
    Some(pad.source().into())
}

fn redundant_reshape(op: Op, _: &Constants) -> Option<Folded> {
    let source = Reshape(op).source();
    let ty = op.result_type();

    // `reshape(reshape(x, _), s) -> reshape(x, s)`
    if let Some(inner) = Reshape::defining(source) {
        require(counts_may_agree(inner.source().ty(), ty))?;
        return Some(Update::new().set("source", inner.source()).into());
    }

    // `reshape(x, [dim(x, 0), dim(x, 1)]) -> x`. With one dimension or none, there is no other shape to take.
    require(source.ty() == ty)?;
    if ty.rank()? > 1 {
        let sizes = FromElements::defining(Reshape(op).shape())?.elements();
        require(sizes.enumerate().all(|(dim, size)| is_size_of(size, source, dim)))?;
    }
    Some(source.into())
}

fn is_size_of<'a>(size: Value<'a>, tensor: Value<'a>, dim: usize) -> bool {
    if let Some(query) = Dim::defining(size) {
        return query.source() == tensor && query.asked() == Some(dim);
    }
    let shape = tensor.ty().shape().unwrap_or_default();
    size.constant_i64().is_some_and(|size| size != DYNAMIC && shape.get(dim) == Some(&size))
}

fn is_whole(op: Op, part: Type, whole: Type) -> bool {
    part == whole && whole.shape().is_some_and(|shape| Slice::of(op).covers(shape))
}

fn have_same_slice<'a>(first: Op<'a>, second: Op<'a>) -> bool {
    Slice::of(first) == Slice::of(second)
}

fn known_part(op: Op, _: &Constants) -> Option<Folded> {
    let whole = ExtractSlice(op).source();

    // `x[all] -> x`
    if is_whole(op, op.result_type(), whole.ty()) {
        return Some(whole.into());
    }
    // `insert(y into x[s])[s] -> y`
    let insert = InsertSlice::defining(whole)?;
    require(have_same_slice(*insert, op))?;
    Some(insert.source().into())
}

fn redundant_insertion(op: Op, constants: &Constants) -> Option<Folded> {
    let insert = InsertSlice(op);
    let part = insert.source();
    let whole = insert.dest();

    // `insert(y into x[all]) -> y`
    if is_whole(op, part.ty(), whole.ty()) {
        return Some(part.into());
    }
    // `insert(z into insert(y into x[s])[s]) -> insert(z into x[s])`
    if let Some(earlier) = InsertSlice::defining(whole)
        && have_same_slice(*earlier, op)
        && earlier.source().ty() == part.ty()
    {
        return Some(Update::new().set("dest", earlier.dest()).into());
    }
    // `insert(y into x[i][0][1]) -> x`
    if slice::statics(op, SIZES).contains(&0) || insert.dynamic_sizes().any(|size| constants.i64(size) == Some(0)) {
        return Some(whole.into());
    }
    // `insert(x[s] into x[s]) -> x`
    let extract = ExtractSlice::defining(part)?;
    require(extract.source() == whole && have_same_slice(*extract, op))?;
    Some(whole.into())
}
