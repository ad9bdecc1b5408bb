//! The operators, free functions and builders that we know.

use mlir_core::def::Form;
use mlir_core::{Attr, Int, Signedness, Type, TypeKind};
use mlir_dialects::llvm;
use mlir_syntax::limits::WIDEST_INTEGER;

use super::value::MAX_LIST;
use super::value::only;
use super::{Expr, Function, Val, all, any};
use crate::classes::{BuiltinClass, Provenance};

fn ints(arguments: &[Val], operator: fn(i128, i128) -> Option<i128>) -> Option<Val> {
    let [left, right] = arguments else { return None };
    operator(left.int()?, right.int()?).map(Val::Int)
}

fn equal(arguments: &[Val]) -> Option<bool> {
    let [left, right] = arguments else { return None };
    left.equals(right)
}

fn element_or_self(value: &Val) -> Option<Val> {
    let ty = match value {
        Val::Type(ty) | Val::Value(ty) => *ty,
        other => other.attr()?.ty()?,
    };
    let may_be_shaped = BuiltinClass::Type(|_| false).contains("ShapedType", mlir_core::Part::Type(ty)) != Some(false);
    (!may_be_shaped).then(|| Val::Type(ty.element()))
}

fn flatten(ty: Type, leaves: &mut Vec<Val>) {
    match ty.kind() {
        _ if leaves.len() > MAX_LIST => {}
        TypeKind::Tuple(types) => types.iter().for_each(|&ty| flatten(ty, leaves)),
        _ => leaves.push(Val::Type(ty)),
    }
}

/// Which dialects' types LLVM has changes between versions, so only a builtin type is surely not one of them.
fn is_of_llvm(arguments: &[Val], test: fn(Type) -> bool) -> Option<Val> {
    let ty = arguments.first()?.ty()?;
    let is_builtin = !matches!(ty.element().kind(), TypeKind::Dialect(_) | TypeKind::Opaque { .. } | TypeKind::Unknown);
    (test(ty) || is_builtin).then(|| test(ty).into())
}

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "==" | "equal_to" | "equal" => |all| equal(all).map(Val::from),
        "!=" => |all| equal(all).map(|same| (!same).into()),
        "<" => |all| ints(all, |a, b| Some((a < b).into())),
        "<=" => |all| ints(all, |a, b| Some((a <= b).into())),
        ">" => |all| ints(all, |a, b| Some((a > b).into())),
        ">=" => |all| ints(all, |a, b| Some((a >= b).into())),
        "+" => |all| ints(all, i128::checked_add),
        "*" => |all| ints(all, i128::checked_mul),
        "/" => |all| ints(all, i128::checked_div),
        "%" => |all| ints(all, i128::checked_rem),
        "&" => |all| ints(all, |a, b| Some(a & b)),
        "|" => |all| ints(all, |a, b| Some(a | b)),
        "<<" => |all| ints(all, |a, b| a.checked_mul(1 << u8::try_from(b).ok().filter(|&b| b < 64)?)),
        "max" => |all| ints(all, |a, b| Some(a.max(b))),
        "min" => |all| ints(all, |a, b| Some(a.min(b))),
        "~" => |all| Some(Val::Int(!all.first()?.int::<i128>()?)),
        "-" => |all| match all {
            [Val::Int(value)] => value.checked_neg().map(Val::Int),
            [Val::Float(value)] => Some(Val::Float(-value)),
            // Below zero, an unsigned type would wrap around.
            _ => ints(all, |a, b| a.checked_sub(b).filter(|&difference| difference >= 0)),
        },
        "[]" => |all| all.first()?.items()?.into_iter().nth(all.get(1)?.int()?),
        "size" => |all| Some(Val::Int(all.first()?.items()?.len() as i128)),
        // A cast to an unsigned type or an enum, which changes no small value.
        "non_negative" => |all| all.first()?.int::<u8>().map(|value| Val::Int(value.into())),
        "Log2_64_Ceil" | "Log2_32_Ceil" => {
            |all| Some(Val::Int((64 - all.first()?.int::<u64>()?.checked_sub(1)?.leading_zeros()).into()))
        }
        "isPowerOf2_32" | "isPowerOf2_64" => |all| Some(all.first()?.int::<u32>()?.is_power_of_two().into()),
        "ShapedType::isDynamic" => |all| Some((all.first()?.int::<i64>()? == mlir_core::DYNAMIC).into()),
        "APInt" => |all| Some(Val::Bits(Int::wrap(all.first()?.int::<u16>()?.into(), all.get(1)?.int::<i128>()?))),
        "SmallVector" => |all| match all {
            [count, item] => Val::list(0..count.int::<usize>()?, |_| Some(item.clone())),
            _ => all.is_empty().then(|| Val::List(Vec::new())),
        },
        "is_contained" => |all| {
            let [list, wanted] = all else { return None };
            any(list.items()?.iter().map(|item| item.equals(wanted))).map(Val::from)
        },
        "all_equal" => |list| all(list.first()?.items()?.windows(2).map(equal)).map(Val::from),
        "is_sorted" => |all| Some(only(all)?.each(Val::int::<i128>)?.is_sorted().into()),
        "getElementTypeOrSelf" => |all| element_or_self(all.first()?),
        "getFlattenedTypes" => |all| {
            let mut leaves = Vec::new();
            flatten(all.first()?.ty().filter(|ty| ty.contents().weight as usize <= MAX_LIST)?, &mut leaves);
            Val::list(leaves, Some)
        },
        "LLVM::isCompatibleOuterType" => |all| is_of_llvm(all, llvm::types::is_compatible_outer),
        "LLVM::isCompatibleFloatingPointType" => |all| is_of_llvm(all, llvm::types::is_float),
        "LLVM::isCompatibleVectorType" => |all| is_of_llvm(all, llvm::types::is_vector),
        // Each dialect that has a function of this name means the same by it.
        "getI1SameShape" => |all| {
            let ty = all.first()?.ty()?;
            let is_plain =
                ty.is_shaped() || !matches!(Provenance::of(mlir_core::Part::Type(ty)), Provenance::Unread(_));
            is_plain.then(|| Val::Type(ty.with_element(Type::I1)))
        },
        _ => return None,
    })
}

fn integer_type(width: &Val, signedness: Signedness) -> Option<Val> {
    let width = width.int().filter(|&width| width <= WIDEST_INTEGER)?;
    Some(Val::Type(Type::new(TypeKind::Integer { width, signedness })))
}

pub(super) fn vector(shape: Vec<i64>, mut scalable: Vec<bool>, element: Type) -> Option<Val> {
    if scalable.is_empty() {
        scalable.resize(shape.len(), false);
    }
    let is_valid = shape.len() == scalable.len() && shape.iter().all(|&size| size > 0);
    is_valid.then(|| Val::Type(Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element })))
}

fn scalar_attr(arguments: &[Val]) -> Option<Val> {
    let [ty, value] = arguments else { return None };
    value.to_attr(&Form::Typed(ty.ty()?)).map(Val::Attr)
}

fn converted(arguments: &[Val], form: Form) -> Option<Val> {
    let [value] = arguments else { return None };
    value.to_attr(&form).map(Val::Attr)
}

/// The `get` of a builtin class.
pub(super) fn builder(class: &str) -> Option<Function> {
    Some(match class {
        "IndexType" => |_| Some(Val::Type(Type::INDEX)),
        "NoneType" => |_| Some(Val::Type(Type::NONE)),
        "IntegerType" => |all| integer_type(only(all)?, Signedness::Signless),
        "ComplexType" => |all| Some(Val::Type(Type::new(TypeKind::Complex(all.first()?.ty()?)))),
        "FunctionType" => {
            |all| Some(Val::Type(Type::function(all.first()?.each(Val::ty)?, all.get(1)?.each(Val::ty)?)))
        }
        "VectorType" => |all| {
            let scalable = all.get(2).map_or(Some(Vec::new()), |flags| flags.each(Val::truth))?;
            vector(all.first()?.each(Val::int)?, scalable, all.get(1)?.ty()?)
        },
        "RankedTensorType" => |all| {
            let [shape, element] = all else { return None };
            Some(Val::Type(Type::tensor(&shape.each(Val::int)?, element.ty()?)))
        },
        "UnitAttr" => |_| Some(Val::Attr(Attr::unit())),
        "IntegerAttr" | "FloatAttr" => scalar_attr,
        "BoolAttr" => |all| converted(all, Form::Typed(Type::I1)),
        "StringAttr" => |all| converted(all, Form::Typed(Type::NONE)),
        "TypeAttr" => |all| converted(all, Form::Type(None)),
        "ArrayAttr" => |all| converted(all, Form::List(Box::new(Form::Any))),
        "DictionaryAttr" => |all| all.first()?.items()?.is_empty().then(|| Val::Attr(Attr::dictionary([]))),
        "DenseI32ArrayAttr" => |all| converted(all, Form::DenseArray(Type::I32)),
        "DenseI64ArrayAttr" => |all| converted(all, Form::DenseArray(Type::I64)),
        _ => return None,
    })
}

/// `I32`, `F64` or `Index`, as the builder's methods spell them.
fn scalar_type(name: &str) -> Option<Type> {
    match BuiltinClass::named(&format!("{name}Type")) {
        Some(BuiltinClass::Float(format)) => Some(Type::float(format)),
        _ if name == "Index" => Some(Type::INDEX),
        _ => name.strip_prefix('I')?.parse().ok().filter(|&width| width <= WIDEST_INTEGER).map(Type::int),
    }
}

/// A call of one of the methods of `mlir::Builder`.
pub(super) fn builder_method(name: &str, mut arguments: Vec<Expr>) -> Expr {
    let class = name.strip_prefix("get").unwrap_or_default();
    let typed = |suffix| scalar_type(class.strip_suffix(suffix)?);
    let function: Function = if let Some(ty) = typed("Type") {
        return Expr::of_type(ty);
    } else if let Some(ty) = typed("IntegerAttr").or(typed("FloatAttr")).or(typed("Attr")) {
        arguments.insert(0, Expr::of_type(ty));
        scalar_attr
    } else if let Some(ty) = typed("ArrayAttr") {
        arguments.insert(0, Expr::of_type(ty));
        |all| converted(&all[1..], Form::List(Box::new(Form::Typed(all[0].ty()?))))
    } else if class == "IntegerType" && arguments.len() == 2 {
        |all| integer_type(&all[0], if all[1].truth()? { Signedness::Signed } else { Signedness::Unsigned })
    } else {
        let Some(function) = builder(class) else { return Expr::Unknown };
        function
    };
    Expr::Call(function, arguments)
}
