//! The dimensions of vector types.

use std::fmt;

use mlir_core::{Type, TypeKind};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dim {
    pub size: i64,
    /// It is `size` times the machine's `vscale`.
    pub scalable: bool,
}

pub type Dims = SmallVec<[Dim; 4]>;

impl Dim {
    pub const UNIT: Self = Self::fixed(1);

    pub const fn fixed(size: i64) -> Self {
        Self { size, scalable: false }
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.scalable { write!(formatter, "[{}]", self.size) } else { write!(formatter, "{}", self.size) }
    }
}

/// A scalar has none.
pub fn dims(ty: Type) -> Dims {
    let scalable = ty.scalable_dims();
    let dim = |(index, &size)| Dim { size, scalable: scalable.get(index) == Some(&true) };
    sizes(ty).iter().enumerate().map(dim).collect()
}

/// The shape of a vector, or none for any other type.
pub fn sizes(ty: Type) -> &'static [i64] {
    if ty.is_vector() { ty.shape().unwrap_or_default() } else { &[] }
}

pub fn rank(ty: Type) -> usize {
    sizes(ty).len()
}

pub fn vector_of(dims: impl IntoIterator<Item = Dim>, element: Type) -> Type {
    let (shape, scalable): (Vec<i64>, Vec<bool>) = dims.into_iter().map(|dim| (dim.size, dim.scalable)).unzip();
    Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element })
}

/// With no dimensions, the element itself.
pub fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims.iter().copied(), element) }
}

/// The last `count` dimensions.
pub fn trailing(ty: Type, count: usize) -> Option<Vec<Dim>> {
    let first = rank(ty).checked_sub(count)?;
    Some(dims(ty)[first..].to_vec())
}

pub fn scalable_count(ty: Type) -> usize {
    ty.scalable_dims().iter().filter(|&&scalable| scalable).count()
}

/// The type with these as its leading sizes.
pub fn sliced(source: Type, block: &[i64]) -> Type {
    let resized = |(index, dim): (usize, Dim)| Dim { size: *block.get(index).unwrap_or(&dim.size), ..dim };
    vector_of(dims(source).into_iter().enumerate().map(resized), source.element())
}

pub fn outer_product_type(lhs: Type, rhs: Type) -> Type {
    vector_of([lhs, rhs].into_iter().filter_map(|ty| dims(ty).first().copied()), lhs.element())
}

/// Why `source` cannot be broadcast to `result`.
pub fn broadcast_fault(source: Type, result: Type) -> Option<String> {
    if !source.is_vector() {
        return (source != result.element()).then(|| "source type is not a vector".into());
    }
    let Some(added) = rank(result).checked_sub(rank(source)) else {
        return Some("source rank higher than destination rank".into());
    };
    let mut aligned = dims(source).into_iter().zip(dims(result).into_iter().skip(added));
    let stretches = |from: Dim| from == Dim::UNIT;
    let (from, to) = aligned.find(|&(from, to)| from != to && !stretches(from))?;
    Some(format!("dimension mismatch ({from} vs. {to})"))
}
