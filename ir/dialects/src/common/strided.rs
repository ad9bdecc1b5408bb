//! The layout of a memref as an offset and strides, in which [`DYNAMIC`] stands for what is not known.

use mlir_core::{AffineExpr, AffineOp, Attr, AttrKind, DYNAMIC, Type};
use smallvec::{SmallVec, smallvec};

use super::affine_sum::simplify;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strided {
    pub offset: i64,
    pub strides: SmallVec<[i64; 6]>,
}

/// A product of sizes or strides. Zero times anything is known.
pub fn times(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.checked_mul(b).unwrap_or(DYNAMIC),
    }
}

/// A sum of sizes or offsets.
pub fn plus(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// Whether a ranked memref has strides. `None` where its layout is a dialect's.
pub fn is_strided(ty: Type) -> Option<bool> {
    let is_foreign = |layout: &Attr| matches!(layout.kind(), AttrKind::Dialect(_) | AttrKind::Opaque { .. });
    if ty.layout().is_some_and(is_foreign) { None } else { Some(Strided::of(ty).is_some()) }
}

/// Whether it has no layout, or the one strided layout that is the identity map.
pub fn has_identity_layout(ty: Type) -> bool {
    ty.layout()
        .is_none_or(|layout| matches!(layout.kind(), AttrKind::Strided { strides, offset: 0 } if **strides == [1]))
}

impl Strided {
    /// Row-major, with no gaps. A size of zero makes the strides before it unknown.
    pub fn contiguous(shape: &[i64]) -> Self {
        let mut strides: SmallVec<_> = smallvec![1; shape.len()];
        for dim in (1..shape.len()).rev() {
            strides[dim - 1] = if shape[dim] > 0 { times(strides[dim], shape[dim]) } else { DYNAMIC };
        }
        Self { offset: 0, strides }
    }

    /// `None` unless it is a ranked memref whose layout is linear.
    pub fn of(ty: Type) -> Option<Self> {
        if !ty.is_memref() {
            return None;
        }
        let shape = ty.shape()?;
        match ty.layout().map(Attr::kind) {
            None => Some(Self::contiguous(shape)),
            Some(AttrKind::Strided { strides, offset }) if strides.len() == shape.len() => {
                Some(Self { offset: *offset, strides: strides[..].into() })
            }
            Some(AttrKind::AffineMap(map)) => {
                let [address] = &map.results[..] else { return None };
                // Simplifying may remove a division or a remainder.
                Self::of_address(address, shape.len()).or_else(|| Self::of_address(&simplify(address), shape.len()))
            }
            Some(_) => None,
        }
    }

    /// `None` unless the expression is linear in the dimensions.
    fn of_address(address: &AffineExpr, rank: usize) -> Option<Self> {
        let mut layout = Self { offset: 0, strides: smallvec![0; rank] };
        layout.add_term(address, 1)?;
        Some(layout)
    }

    /// Adds `term * factor` to the address.
    fn add_term(&mut self, term: &AffineExpr, factor: i64) -> Option<()> {
        let times_factor = |expr: &AffineExpr| times(expr.as_constant().unwrap_or(DYNAMIC), factor);
        match term {
            AffineExpr::Dim(dim) => {
                let stride = self.strides.get_mut(*dim as usize)?;
                *stride = plus(*stride, factor);
            }
            AffineExpr::Symbol(_) | AffineExpr::Constant(_) => self.offset = plus(self.offset, times_factor(term)),
            AffineExpr::Binary(op, sides) => {
                let (lhs, rhs) = &**sides;
                match op {
                    AffineOp::Add => {
                        self.add_term(lhs, factor)?;
                        self.add_term(rhs, factor)?;
                    }
                    AffineOp::Mul if rhs.is_symbolic() => self.add_term(lhs, times_factor(rhs))?,
                    AffineOp::Mul => self.add_term(rhs, times_factor(lhs))?,
                    _ => return None,
                }
            }
        }
        Some(())
    }

    /// The offset, then the strides.
    pub fn entries(&self) -> impl Iterator<Item = i64> {
        [self.offset].into_iter().chain(self.strides.iter().copied())
    }

    /// A memref with this layout and shape, and the elements and memory space of `like`.
    pub fn memref(&self, shape: &[i64], like: Type) -> Type {
        let layout = Attr::new(AttrKind::Strided { strides: self.strides[..].into(), offset: self.offset });
        Type::memref(Some(shape), like.element(), Some(layout), like.memory_space().cloned())
    }
}
