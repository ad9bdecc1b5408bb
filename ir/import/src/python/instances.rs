//! The builtin types and attributes that annotations such as `IntegerType[32]` stand for.

use mlir_core::{Attr, DYNAMIC, FloatFormat, Type, TypeKind};
use mlir_syntax::limits::{NESTING, WIDEST_INTEGER};

use super::Annotation;
use super::expressions::Object;

/// What the class's `get` returns for these arguments. A type is held as a type attribute.
pub(super) fn instance(class: &str, arguments: &[Object]) -> Option<Attr> {
    let attr = match (class, arguments) {
        ("UnitAttr", []) => Attr::unit(),
        ("StringAttr", [Object::Text(text)]) => Attr::string(text),
        ("IntegerAttr", [ty, Object::Int(value)]) => {
            let ty = exact_type(ty).filter(|ty| ty.is_integer() || ty.is_index())?;
            Attr::int(ty, *value)
        }
        ("TypeAttr", [ty]) => exact_type(ty)?.into(),
        _ => type_instance(class, arguments)?.into(),
    };
    (attr.contents().depth <= NESTING).then_some(attr)
}

fn type_instance(class: &str, arguments: &[Object]) -> Option<Type> {
    Some(match (class, arguments) {
        ("IntegerType", &[Object::Int(width)]) => {
            Type::int(u32::try_from(width).ok().filter(|&width| width <= WIDEST_INTEGER)?)
        }
        ("IndexType", []) => Type::INDEX,
        ("NoneType", []) => Type::NONE,
        ("ComplexType", [element]) => Type::new(TypeKind::Complex(exact_type(element)?)),
        ("VectorType", [shape, element]) => Type::vector(&sizes(shape)?, exact_type(element)?),
        ("RankedTensorType", [shape, element]) => Type::tensor(&sizes(shape)?, exact_type(element)?),
        ("MemRefType", [shape, element]) => Type::memref(Some(&sizes(shape)?), exact_type(element)?, None, None),
        _ => {
            let Annotation::Class(base) = Annotation::builtin_class(class)? else { return None };
            Type::float(FloatFormat::from_name(base.name.trim_start_matches("builtin."))?)
        }
    })
}

fn exact_type(object: &Object) -> Option<Type> {
    match object {
        Object::Annotation(Annotation::Exactly(attr)) => attr.as_type(),
        _ => None,
    }
}

fn sizes(object: &Object) -> Option<Vec<i64>> {
    let Object::List(items) = object else { return None };
    let size = |item: &Object| match *item {
        Object::Int(size) if size >= 0 || size == DYNAMIC => Some(size),
        _ => None,
    };
    items.iter().map(size).collect()
}
