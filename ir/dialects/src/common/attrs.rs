//! Constraints on attributes, summarised as upstream's errors word them.

use std::sync::Arc;

use mlir_core::def::{AttrConstraint, CowStr, EnumDef, Form, ParamDef};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::DeclareParamSyntax;

pub fn any() -> AttrConstraint {
    AttrConstraint::any()
}

pub fn unit() -> AttrConstraint {
    AttrConstraint::new("unit attribute", Attr::is_unit).written(Form::Unit)
}

/// ODS's `UnitProp`, which the generic form shows as `false` where it is absent.
pub fn unit_property() -> AttrConstraint {
    AttrConstraint::new("unit property", |attr| attr.is_unit() || attr.as_bool().is_some()).written(Form::Unit)
}

pub fn bool() -> AttrConstraint {
    integer("bool attribute", Type::I1)
}

/// The signless integer of this width.
pub fn int(width: u32) -> AttrConstraint {
    integer(format!("{width}-bit signless integer attribute"), Type::int(width))
}

pub fn index() -> AttrConstraint {
    integer("index attribute", Type::INDEX)
}

fn integer(summary: impl Into<CowStr>, ty: Type) -> AttrConstraint {
    AttrConstraint::new(summary, move |attr| attr.as_int().is_some() && attr.ty() == Some(ty)).written(Form::Typed(ty))
}

pub fn string() -> AttrConstraint {
    AttrConstraint::new("string attribute", |attr| attr.as_bytes().is_some()).written(Form::Typed(Type::NONE))
}

pub fn symbol_name() -> AttrConstraint {
    string().written(Form::SymbolName)
}

pub fn symbol_ref() -> AttrConstraint {
    AttrConstraint::new("symbol reference attribute", |attr| attr.as_symbol_path().is_some())
}

pub fn flat_symbol_ref() -> AttrConstraint {
    AttrConstraint::new("flat symbol reference attribute", |attr| matches!(attr.as_symbol_path(), Some([_])))
}

pub fn typed() -> AttrConstraint {
    AttrConstraint::new("TypedAttr instance", |attr| attr.ty().is_some())
}

pub fn ty() -> AttrConstraint {
    type_of("any type attribute", |_| true)
}

/// A type that passes the test.
pub fn type_of(summary: &'static str, test: fn(Type) -> bool) -> AttrConstraint {
    AttrConstraint::new(summary, move |attr| attr.as_type().is_some_and(test)).written(Form::Type(None))
}

pub fn array() -> AttrConstraint {
    array_of("array attribute", any())
}

/// A `[…]` of such items.
pub fn array_of(summary: &'static str, item: AttrConstraint) -> AttrConstraint {
    AttrConstraint::new(summary, move |attr| {
        attr.as_array().is_some_and(|items| items.iter().all(|given| item.allows(given) != Some(false)))
    })
}

pub fn dictionary() -> AttrConstraint {
    AttrConstraint::new("dictionary of named attribute values", |attr| attr.as_dictionary().is_some())
}

pub fn dictionaries() -> AttrConstraint {
    array_of("Array of dictionary attributes", dictionary())
}

/// An `array<element: …>`.
pub fn dense_array(element: Type) -> AttrConstraint {
    AttrConstraint::new(format!("{element} dense array attribute"), move |attr| {
        attr.dense_array_element() == Some(element)
    })
    .written(Form::DenseArray(element))
}

pub fn integer_elements() -> AttrConstraint {
    AttrConstraint::new("integer elements attribute", |attr| {
        let element = attr.as_dense().map(|dense| dense.ty().element());
        element.is_some_and(|element| element.is_integer() || element.is_index())
    })
}

pub fn affine_map() -> AttrConstraint {
    AttrConstraint::new("AffineMap attribute", |attr| attr.as_affine_map().is_some())
}

/// The dialect attribute `#name<case>` that wraps an enum.
pub fn enum_attr(name: Name, summary: &'static str, cases: &Arc<EnumDef>) -> Arc<ParamDef> {
    Arc::new(ParamDef::new(name, summary).param("value", AttrConstraint::enumerated(cases)).format("`<` $value `>`"))
}

pub fn i64_array() -> AttrConstraint {
    array_of("64-bit integer array attribute", int(64))
}

/// A number of bytes that an address is a multiple of.
pub fn alignment() -> AttrConstraint {
    int(64)
        .and("whose value is positive", |attr| attr.as_i64() > Some(0))
        .and("and whose value is a power of two > 0", |attr| attr.as_i64().is_some_and(|value| value.count_ones() == 1))
}
