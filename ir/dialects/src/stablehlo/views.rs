//! Typed views of the ops, and accessors that suit any of them.

use mlir_core::def::Instance;
use mlir_core::{Attr, AttrKind, Name, Op, Type, Value, views};
use smallvec::SmallVec;

/// Sizes, or the numbers of dimensions.
pub type Dims = SmallVec<[i64; 8]>;

views! {
    /// An op on two operands, such as `stablehlo.compare`.
    pub struct Binary { operand lhs, operand rhs }
    pub struct Select { operand pred, operand on_true, operand on_false }
    pub struct Clamp { operand min, operand operand, operand max }
    pub struct While { region cond, region body }
    /// `stablehlo.reduce` or `stablehlo.reduce_window`.
    pub struct Reduce { variadic_operand inputs, variadic_operand init_values, region body }
    pub struct Sort { region comparator }
    pub struct SelectAndScatter { operand operand, operand source, operand init_value, region select, region scatter }
    pub struct Scatter { variadic_operand inputs, region update_computation }
    /// `stablehlo.map`, or a collective that combines the tensors of its devices, such as `stablehlo.all_reduce`.
    pub struct Computing { region computation }
    pub struct AsyncStart { region body }
}

/// The type of the first operand or result that the definition calls `name`.
pub fn type_of(op: Op, name: &str) -> Option<Type> {
    Some(op.group(name).get(0)?.ty())
}

pub fn shape_of(op: Op, name: &str) -> Option<&'static [i64]> {
    type_of(op, name)?.shape()
}

/// The integers of the attribute `name`.
pub(super) fn list<'a>(op: Op<'a>, name: &str) -> Option<&'a [i64]> {
    op.attr(name)?.as_i64_array()
}

pub(super) fn integer(op: Op, name: &str) -> Option<i64> {
    op.attr(name)?.as_i64()
}

/// The integers of a `dense<…>`, unless one value stands for very many.
pub(super) fn dense_integers(attr: &Attr) -> Option<Dims> {
    const MOST_COPIES: i64 = 1 << 12;
    let dense = attr.as_dense()?;
    if dense.is_splat() && dense.ty().element_count()? > MOST_COPIES {
        return None;
    }
    let is_unsigned = dense.ty().element().signedness() == Some(mlir_core::Signedness::Unsigned);
    let value = |scalar: mlir_core::Scalar| {
        let int = scalar.as_int()?;
        if is_unsigned { int.to_u64()?.try_into().ok() } else { int.to_i64() }
    };
    dense.scalars()?.map(value).collect()
}

pub(super) fn constant_integers(value: Value) -> Option<Dims> {
    dense_integers(value.constant()?)
}

/// Dimensions, under the name that errors give them.
#[derive(Clone, Copy)]
pub struct NamedDims<'a> {
    pub name: Name,
    pub dims: &'a [i64],
}

/// An attribute that says which dimension plays which part.
#[derive(Clone, Copy)]
pub struct DimensionNumbers<'a>(&'a Instance);

impl<'a> DimensionNumbers<'a> {
    pub fn of(op: Op<'a>, name: &str) -> Option<Self> {
        match op.attr(name)?.kind() {
            AttrKind::Dialect(instance) => Some(Self(instance)),
            _ => None,
        }
    }

    pub fn list(self, name: Name) -> Option<NamedDims<'a>> {
        Some(NamedDims { name, dims: self.0.param(name)?.as_i64_array()? })
    }

    pub fn single(self, name: Name) -> Option<i64> {
        self.0.param(name)?.as_i64()
    }
}
