//! The layout of a memref as an offset and strides, in which [`DYNAMIC`] stands for what is not known.

use mlir_core::{AffineExpr, AffineOp, Attr, AttrKind, DYNAMIC, Type};
use smallvec::{SmallVec, smallvec};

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

pub fn plus(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// Whether a ranked memref has strides. `None` where its layout is a dialect's.
pub fn is_strided(ty: Type) -> Option<bool> {
    let is_foreign = |layout: &Attr| matches!(layout.kind(), AttrKind::Dialect(_) | AttrKind::Opaque { .. });
    (!ty.layout().is_some_and(is_foreign)).then(|| Strided::of(ty).is_some())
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
        let shape = ty.shape().filter(|_| ty.is_memref())?;
        match ty.layout().map(Attr::kind) {
            None => Some(Self::contiguous(shape)),
            Some(AttrKind::Strided { strides, offset }) if strides.len() == shape.len() => {
                Some(Self { offset: *offset, strides: strides[..].into() })
            }
            Some(AttrKind::AffineMap(map)) => {
                let [address] = &map.results[..] else { return None };
                let of_address = |address: &AffineExpr| {
                    let mut layout = Self { offset: 0, strides: smallvec![0; shape.len()] };
                    layout.add_term(address, 1).map(|()| layout)
                };
                of_address(address).or_else(|| of_address(&super::affine_sum::simplify(address)))
            }
            Some(_) => None,
        }
    }

    fn add_term(&mut self, term: &AffineExpr, factor: i64) -> Option<()> {
        let value = |expr: &AffineExpr| times(expr.as_constant().unwrap_or(DYNAMIC), factor);
        match term {
            AffineExpr::Dim(dim) => {
                let stride = self.strides.get_mut(*dim as usize)?;
                *stride = plus(*stride, factor);
            }
            AffineExpr::Symbol(_) | AffineExpr::Constant(_) => self.offset = plus(self.offset, value(term)),
            AffineExpr::Binary(AffineOp::Add, sides) => {
                self.add_term(&sides.0, factor).and_then(|()| self.add_term(&sides.1, factor))?;
            }
            AffineExpr::Binary(AffineOp::Mul, sides) => {
                let (inner, scale) = if sides.1.is_symbolic() { (&sides.0, &sides.1) } else { (&sides.1, &sides.0) };
                self.add_term(inner, value(scale))?;
            }
            AffineExpr::Binary(..) => return None,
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
