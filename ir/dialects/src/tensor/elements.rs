//! Folds tensors whose elements are known, and reads of single elements.

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, Dense, Op, Scalar};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, is_effect_free, require};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("tensor.extract")
        .fold(known_element)
        .pattern("ExtractFromTensorCast", extract_before_cast)
        .pattern("ExtractElementFromIndexCast", extract_before_index_cast)
        .pattern("ExtractFromTensorGenerate", extract_generated);
    dialect.extend("tensor.insert").fold(insert_same_element);
    dialect.extend("tensor.from_elements").fold(constant_elements);
    dialect.extend("tensor.splat").fold(|op, constants| {
        let ty = Some(op.result(0).ty()).filter(|ty| ty.has_static_shape())?;
        Some(Attr::splat(ty, scalar(constants.get(0)?)?).into())
    });
    for name in ["tensor.gather", "tensor.reshape", "tensor.extract_slice"] {
        dialect.extend(name).fold(resized_splat);
    }
}

/// An op that only rearranges the elements of a splat gives a splat.
pub(crate) fn resized_splat(op: Op, constants: &Constants) -> Option<Folded> {
    let (splat, ty) = (constants.get(0)?.as_dense().filter(|dense| dense.is_splat())?, op.result(0).ty());
    require(ty.has_static_shape() && ty.element() == splat.ty().element())?;
    Some(Attr::new(AttrKind::Dense(Dense::from_bytes(ty, splat.bytes().to_vec()))).into())
}

fn scalar(value: &Attr) -> Option<Scalar> {
    value.as_splat().filter(|_| !value.is_elements())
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

fn known_element(op: Op, constants: &Constants) -> Option<Folded> {
    let (tensor, dense) = (op.operand(0), constants.get(0).and_then(Attr::as_dense));
    if let Some(splat) = dense.filter(|dense| dense.is_splat()) {
        return Some(element_at(splat, 0).into());
    }
    let indices: Vec<i64> = (1..op.operands().len()).map(|operand| constants.i64(operand)).collect::<Option<_>>()?;
    if let Some(insert) = tensor.defined_by("tensor.insert") {
        let is_same = insert.group("indices").map(|index| index.constant_i64()).eq(indices.into_iter().map(Some));
        return is_same.then(|| insert.operand(0).into());
    }
    let mut dims = indices.iter().zip(tensor.ty().shape()?);
    let position = dims.try_fold(0i64, |position, (&index, &size)| {
        position.checked_mul(size).filter(|_| (0..size).contains(&index))?.checked_add(index)
    })? as usize;
    match constants.get(0).map(Attr::kind) {
        Some(AttrKind::Dense(dense)) => Some(element_at(dense, position).into()),
        Some(AttrKind::Sparse { indices: listed, values, .. }) => {
            let (listed, values) = (listed.to_i64s().filter(|_| !indices.is_empty())?, values.as_dense()?);
            Some(match listed.chunks(indices.len()).position(|own| own == indices) {
                Some(entry) => element_at(values, entry).into(),
                None => Attr::splat(op.result(0).ty(), Scalar::zero(op.result(0).ty())?).into(),
            })
        }
        _ => Some(tensor.defined_by("tensor.from_elements")?.operands().get(position)?.into()),
    }
}

/// insert(c, splat(c)) -> splat(c)
fn insert_same_element(_: Op, constants: &Constants) -> Option<Folded> {
    let splat = constants.get(1)?.as_dense().filter(|dense| dense.is_splat())?;
    (*constants.get(0)? == element_at(splat, 0)).then(|| constants.get(1).map(Folded::from))?
}

fn constant_elements(op: Op, constants: &Constants) -> Option<Folded> {
    let (ty, mut scalars) = (op.result(0).ty(), Vec::new());
    require(Dense::scalar_type(ty).storage_width().is_some())?;
    for element in constants.all() {
        let element = element.as_ref()?;
        for part in element.as_array().unwrap_or(std::slice::from_ref(element)) {
            scalars.push(scalar(part)?);
        }
    }
    Some(Attr::new(AttrKind::Dense(Dense::from_scalars(ty, scalars))).into())
}

/// cast(x)[i] -> x[i]
fn extract_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = op.operand(0).defined_by("tensor.cast")?.operand(0);
    source.ty().rank()?;
    rw.like(op).group("tensor", [source]).replace(op)
}

/// index_cast(x)[i] -> index_cast(x[i])
fn extract_before_index_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = op.operand(0).defined_by("arith.index_cast")?.operand(0);
    require(source.ty().rank() == op.operand(0).ty().rank())?;
    let element = rw.like(op).group("tensor", [source]).result(source.ty().element()).value();
    rw.op("arith.index_cast").operand(element).replace(op)
}

/// generate(f)[i] -> f(i). A body that reads memory could read other values where the element is extracted.
fn extract_generated(op: Op, rw: &mut Rewriter) -> Option<()> {
    let body = op.operand(0).defined_by("tensor.generate").filter(|&maker| is_effect_free(maker))?.region(0).entry()?;
    let (exit, mut values) =
        (body.last_op()?, Vec::from_iter(body.args().ids().into_iter().zip(op.group("indices").ids())));
    for inner in body.ops().filter(|&inner| inner != exit) {
        let copy = rw.clone_op(inner, &values);
        values.extend(inner.results().ids().into_iter().zip(copy.results));
    }
    let yielded = exit.operand(0).id;
    rw.replace(op, [values.iter().find(|(old, _)| *old == yielded).map_or(yielded, |(_, new)| *new)])
}
