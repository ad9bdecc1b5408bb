//! Builds the ops that compute sizes, and tensors of those sizes.

use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Type, Value, ValueId};
use mlir_passes::{Rewriter, require};

use crate::common::index_list::{self, Entry, index_constant};
use crate::tensor::views::{Dim, Empty};

/// One size of a ranked tensor, from its type or from a new `tensor.dim`.
pub fn size_of(tensor: Value, dim: usize, rw: &mut Rewriter) -> Option<Entry> {
    let size = *tensor.ty().shape()?.get(dim)?;
    if size != DYNAMIC {
        return Some(Entry::Static(size));
    }
    let index = index_constant(dim as i64, rw);
    Some(Entry::Dynamic(rw.op(Dim::NAME).operands([tensor.id, index]).result(Type::INDEX).folded()))
}

/// The sum, by an `affine.apply` unless it is constant.
pub fn sum(terms: impl IntoIterator<Item = Entry>, rw: &mut Rewriter) -> Option<Entry> {
    let mut known = 0i64;
    let mut unknown = Vec::new();
    for term in terms {
        match term {
            Entry::Static(constant) => known = known.checked_add(constant)?,
            Entry::Dynamic(value) => match rw.existing(value).and_then(Value::constant_i64) {
                Some(constant) => known = known.checked_add(constant)?,
                None => unknown.push(value),
            },
        }
    }

    match unknown[..] {
        [] => (known != DYNAMIC).then_some(Entry::Static(known)),
        [only] if known == 0 => Some(Entry::Dynamic(only)),
        _ => {
            let symbols = unknown.len() as u32;
            let total = (0..symbols).map(AffineExpr::Symbol).reduce(|a, b| a + b)? + known;
            let map = Attr::affine_map(AffineMap::new(0, symbols, [total]));
            Some(Entry::Dynamic(rw.op("affine.apply").attr("map", map).operands(unknown).result(Type::INDEX).value()))
        }
    }
}

/// A new `tensor.empty`.
pub fn empty(sizes: impl IntoIterator<Item = Entry>, element: Type, rw: &mut Rewriter) -> Option<ValueId> {
    let (shape, dynamic_sizes) = index_list::split(sizes);
    let shape = shape.as_i64_array()?;
    require(shape.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
    Some(rw.value(Empty::NAME, dynamic_sizes, Type::tensor(shape, element)))
}
