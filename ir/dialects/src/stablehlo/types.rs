//! The token type, and constraints on tensors.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{ParamDef, TypeConstraint};
use mlir_core::{Signedness, Type, TypeKind};

pub(super) static TOKEN: LazyLock<Arc<ParamDef>> =
    LazyLock::new(|| Arc::new(ParamDef::new("stablehlo.token", "Orders the ops that have side effects")));

bitflags::bitflags! {
    /// Kinds of element. A quantized one is a type that we keep as text, so no constraint rejects it.
    #[derive(Clone, Copy)]
    pub struct Element: u8 {
        const BOOL = 1;
        const SIGNED = 2;
        const UNSIGNED = 4;
        const FLOAT = 8;
        const COMPLEX = 16;
        const INDEX = 32;
        const INTEGER = Self::SIGNED.bits() | Self::UNSIGNED.bits();
        const BITS = Self::BOOL.bits() | Self::INTEGER.bits();
        const INEXACT = Self::FLOAT.bits() | Self::COMPLEX.bits();
        const NUMBER = Self::INTEGER.bits() | Self::INEXACT.bits();
        const ANY = Self::BOOL.bits() | Self::NUMBER.bits();
        const SIZE = Self::INTEGER.bits() | Self::INDEX.bits();
    }
}

impl Element {
    fn holds(self, element: Type) -> bool {
        self.intersects(match *element.kind() {
            TypeKind::Integer { width: 1, signedness: Signedness::Signless } => Self::BOOL,
            TypeKind::Integer { width: 2 | 4 | 8 | 16 | 32 | 64, signedness } => match signedness {
                Signedness::Signless => Self::SIGNED,
                Signedness::Unsigned => Self::UNSIGNED,
                Signedness::Signed => Self::empty(),
            },
            TypeKind::Float(_) => Self::FLOAT,
            TypeKind::Complex(_) => Self::COMPLEX,
            TypeKind::Index => Self::INDEX,
            _ => Self::empty(),
        })
    }

    fn summary(self) -> String {
        let words = [
            (Self::BOOL, "bool"),
            (Self::SIGNED, "2/4/8/16/32/64-bit signless integer"),
            (Self::UNSIGNED, "2/4/8/16/32/64-bit unsigned integer"),
            (Self::FLOAT, "float"),
            (Self::COMPLEX, "complex"),
            (Self::INDEX, "index"),
        ];
        let held: Vec<_> = words.into_iter().filter(|(kind, _)| self.contains(*kind)).map(|(_, word)| word).collect();
        held.join(" or ")
    }

    fn tensors(self, noun: &str, shape: fn(Type) -> bool) -> TypeConstraint {
        let summary = format!("{noun} of {} values", self.summary());
        TypeConstraint::new(summary, move |ty| ty.is_tensor() && shape(ty) && self.holds(ty.element()))
    }

    pub fn tensor(self) -> TypeConstraint {
        self.tensors("ranked tensor", |ty| ty.rank().is_some())
    }

    pub fn maybe_ranked(self) -> TypeConstraint {
        self.tensors("tensor", |_| true)
    }

    pub fn static_tensor(self) -> TypeConstraint {
        self.tensors("statically shaped tensor", Type::has_static_shape)
    }

    pub fn scalar(self) -> TypeConstraint {
        self.tensors("0D tensor", |ty| ty.rank() == Some(0))
    }

    pub fn list(self) -> TypeConstraint {
        self.tensors("1D tensor", |ty| ty.rank() == Some(1))
    }
}

pub(super) fn token() -> TypeConstraint {
    TypeConstraint::new("token", |ty| ty.as_instance(TOKEN.name).is_some())
}

pub(super) fn tuple() -> TypeConstraint {
    TypeConstraint::new("tuple", |ty| matches!(ty.kind(), TypeKind::Tuple(_)))
}

/// What regions, calls and tuples may carry.
pub(super) fn carried() -> TypeConstraint {
    TypeConstraint::new("tensor, buffer, token or tuple", |ty| {
        ty.is_tensor() || ty.is_memref() || matches!(ty.kind(), TypeKind::Tuple(_) | TypeKind::Dialect(_))
    })
}
