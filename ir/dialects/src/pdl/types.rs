//! The types of `pdl`: handles to parts of the matched IR, and lists of them.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{Dialect, ParamDef, TypeConstraint};
use mlir_core::{Type, TypeKind};
use mlir_syntax::DeclareParamSyntax;

use super::syntax::{parse_range_element, write_range_element};
use crate::common::attrs;

type Def = LazyLock<Arc<ParamDef>>;

pub static ATTRIBUTE: Def =
    LazyLock::new(|| ParamDef::new("pdl.attribute", "PDL handle to an `mlir::Attribute`").into());
pub static OPERATION: Def =
    LazyLock::new(|| ParamDef::new("pdl.operation", "PDL handle to an `mlir::Operation *`").into());
pub static TYPE: Def = LazyLock::new(|| ParamDef::new("pdl.type", "PDL handle to an `mlir::Type`").into());
pub static VALUE: Def = LazyLock::new(|| ParamDef::new("pdl.value", "PDL handle for an `mlir::Value`").into());

pub static RANGE: Def = LazyLock::new(|| {
    let def = ParamDef::new("pdl.range", "PDL handle to a range of a given sub-type").param("elementType", attrs::ty());
    Arc::new(def.syntax(parse_range_element, write_range_element))
});

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_type(&ATTRIBUTE).add_type(&OPERATION).add_type(&RANGE).add_type(&TYPE).add_type(&VALUE);
}

/// What a range holds, or else the type itself.
pub fn element(ty: Type) -> Type {
    ty.as_instance("pdl.range").and_then(|range| range.param("elementType")?.as_type()).unwrap_or(ty)
}

pub fn range_of(element: Type) -> Type {
    RANGE.ty([element.into()])
}

pub(super) fn any() -> TypeConstraint {
    TypeConstraint::new("pdl type", |ty| matches!(ty.kind(), TypeKind::Dialect(own) if own.def.dialect() == "pdl"))
}

pub(super) fn one(def: &Def) -> TypeConstraint {
    TypeConstraint::instance(def)
}

pub(super) fn range(def: &Def) -> TypeConstraint {
    TypeConstraint::exactly(format!("range of {} values", def.docs.summary), range_of(def.ty([])))
}

pub(super) fn one_or_range(def: &Def) -> TypeConstraint {
    let handle = def.ty([]);
    TypeConstraint::new(format!("single element or range of {}", def.docs.summary), move |ty| element(ty) == handle)
}

pub(super) fn types_or_values() -> TypeConstraint {
    range(&TYPE)
        .or(range(&VALUE))
        .summarized(format!("range of {} or {} values", TYPE.docs.summary, VALUE.docs.summary))
}
