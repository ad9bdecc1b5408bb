//! Tokens and futures, and constraints on tensors.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{Form, Instance, ParamDef, TypeConstraint};
use mlir_core::{Attr, Signedness, Type, TypeKind, Types};
use mlir_syntax::DeclareParamSyntax;

use super::support::{Quantized, is_read};
use crate::common::{attrs, dynamic_count};

pub(super) static TOKEN: LazyLock<Arc<ParamDef>> =
    LazyLock::new(|| Arc::new(ParamDef::new("stablehlo.token", "Orders the ops that have side effects")));

pub(super) static FUTURE: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let types = attrs::array_of("types", attrs::ty()).written(Form::List(Box::new(Form::Type(None))));
    let def = ParamDef::new("stablehlo.future", "Tensors that are still being computed").param("types", types);
    Arc::new(def.format("`<` $types `>`").verifier(verify_future))
});

fn types_of(future: &Instance) -> Option<Types> {
    future.param("types")?.as_array()?.iter().map(Attr::as_type).collect()
}

/// The tensors of a future.
pub(super) fn promised(future: Type) -> Option<Types> {
    types_of(future.as_instance(FUTURE.name)?)
}

fn verify_future(future: &Instance) -> Result<(), String> {
    match types_of(future).into_iter().flatten().find(|ty| !ty.is_tensor() || ty.rank().is_none()) {
        Some(ty) => Err(format!("future element type must be a ranked tensor, but got '{ty}'")),
        None => Ok(()),
    }
}

bitflags::bitflags! {
    /// Kinds of element. One that is quantized with a single scale counts as the float that it stands for.
    #[derive(Clone, Copy)]
    pub struct Element: u8 {
        const BOOL = 1;
        const SIGNED = 2;
        const UNSIGNED = 4;
        const FLOAT = 8;
        const COMPLEX = 16;
        const INDEX = 32;
        /// Quantized with a scale for each slice along an axis.
        const PER_AXIS = 64;
        const INTEGER = Self::SIGNED.bits() | Self::UNSIGNED.bits();
        const BITS = Self::BOOL.bits() | Self::INTEGER.bits();
        const INEXACT = Self::FLOAT.bits() | Self::COMPLEX.bits();
        const NUMBER = Self::INTEGER.bits() | Self::INEXACT.bits();
        const ANY = Self::BOOL.bits() | Self::NUMBER.bits();
        const SIZE = Self::INTEGER.bits() | Self::INDEX.bits();
    }
}

impl Element {
    fn holds(self, tensor: Type) -> bool {
        self.intersects(match *tensor.element().kind() {
            TypeKind::Integer { width: 1, signedness: Signedness::Signless } => Self::BOOL,
            TypeKind::Integer { width: 2 | 4 | 8 | 16 | 32 | 64, signedness } => match signedness {
                Signedness::Signless => Self::SIGNED,
                Signedness::Unsigned => Self::UNSIGNED,
                Signedness::Signed => Self::empty(),
            },
            TypeKind::Float(_) => Self::FLOAT,
            TypeKind::Complex(_) => Self::COMPLEX,
            TypeKind::Index => Self::INDEX,
            _ => match Quantized::of(tensor).filter(|quantized| quantized.suits(tensor)) {
                Some(Quantized { axis: Some(_), .. }) => Self::PER_AXIS,
                Some(_) => Self::FLOAT,
                None => Self::empty(),
            },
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
            (Self::FLOAT, "well-formed per-tensor quantized"),
            (Self::PER_AXIS, "well-formed per-axis quantized"),
        ];
        let held: Vec<_> = words.into_iter().filter(|(kind, _)| self.contains(*kind)).map(|(_, word)| word).collect();
        held.join(" or ")
    }

    fn tensors(self, noun: &str, shape: fn(Type) -> bool) -> TypeConstraint {
        let summary = format!("{noun} of {} values", self.summary());
        let test = move |ty: Type| {
            let is_allowed = ty.is_tensor() && shape(ty) && self.holds(ty);
            (is_allowed || is_read(ty)).then_some(is_allowed)
        };
        TypeConstraint::three_valued(summary, test).reading_text()
    }

    pub fn or_per_axis(self) -> Self {
        self | Self::PER_AXIS
    }

    pub fn tensor(self) -> TypeConstraint {
        self.tensors("ranked tensor", |ty| ty.rank().is_some())
    }

    pub fn maybe_ranked(self) -> TypeConstraint {
        self.or_per_axis().tensors("tensor", |_| true)
    }

    pub fn static_tensor(self) -> TypeConstraint {
        self.tensors("statically shaped tensor", Type::has_static_shape)
    }

    /// One size may be `?`, if the encoding gives it a bound.
    pub fn bounded_tensor(self) -> TypeConstraint {
        let is_bounded =
            |ty: Type| ty.has_static_shape() || (ty.encoding().is_some() && ty.shape().map(dynamic_count) == Some(1));
        self.tensors("statically shaped or single bounded dimension tensor", is_bounded)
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
