//! The dimensions of vector types, and the lists of integers that index them.

use std::fmt;

use mlir_core::{Attr, Op, Type, TypeKind};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dim {
    pub size: i64,
    /// It is `size` times the machine's `vscale`.
    pub scalable: bool,
}

pub(super) type Dims = SmallVec<[Dim; 4]>;

impl Dim {
    pub const UNIT: Self = Self::fixed(1);

    pub const fn fixed(size: i64) -> Self {
        Self { size, scalable: false }
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

/// A scalar has none.
pub(super) fn dims(ty: Type) -> Dims {
    let scalable = ty.scalable_dims();
    let dim = |(index, &size)| Dim { size, scalable: scalable.get(index) == Some(&true) };
    sizes(ty).iter().enumerate().map(dim).collect()
}

/// The shape of a vector, or none for any other type.
pub(super) fn sizes(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| ty.is_vector()).unwrap_or_default()
}

pub(super) fn rank(ty: Type) -> usize {
    sizes(ty).len()
}

pub(super) fn vector_of(dims: impl IntoIterator<Item = Dim>, element: Type) -> Type {
    let (shape, scalable): (Vec<i64>, Vec<bool>) = dims.into_iter().map(|dim| (dim.size, dim.scalable)).unzip();
    Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element })
}

/// With no dimensions, the element itself.
pub(super) fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims.iter().copied(), element) }
}

/// The integers of an attribute, whether it is written `array<i64: 1>` or `[1]`.
pub(super) fn integers(op: Op, name: &str) -> Option<Vec<i64>> {
    op.attr(name).and_then(Attr::to_i64s)
}
