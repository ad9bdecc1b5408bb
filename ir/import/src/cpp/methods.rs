//! The methods that we know, of builtin types, attributes, integers and lists. The receiver is the first argument.

use mlir_core::{AttrKind, FloatFormat, Int, Signedness, Type, TypeKind};

use super::functions::vector;
use super::value::only;
use super::{Function, Val};

fn number(value: impl TryInto<i128>) -> Option<Val> {
    value.try_into().ok().map(Val::Int)
}

fn types(types: &[Type]) -> Option<Val> {
    Val::list(types, |&ty| Some(Val::Type(ty)))
}

fn is(all: &[Val], test: fn(Type) -> bool) -> Option<Val> {
    Some(test(all[0].ty()?).into())
}

/// For the methods that only shaped types have.
fn shaped(all: &[Val]) -> Option<Type> {
    all[0].ty().filter(|ty| ty.is_shaped())
}

/// An integer test with an optional width.
fn is_integer(all: &[Val], signedness: Option<Signedness>) -> Option<Val> {
    let ty = all[0].ty()?;
    let has_width = all.get(1).map_or(Some(true), |width| Some(ty.width() == Some(width.int()?)))?;
    Some((ty.is_integer() && has_width && signedness.is_none_or(|wanted| ty.signedness() == Some(wanted))).into())
}

fn bits(all: &[Val]) -> Option<&Int> {
    if let Val::Bits(bits) = &all[0] { Some(bits) } else { None }
}

fn type_of(value: &Val) -> Option<Val> {
    match value {
        Val::Value(ty) => Some(Val::Type(*ty)),
        Val::List(values) => Val::list(values, type_of),
        other => other.attr()?.ty().map(Val::Type),
    }
}

fn value_of(value: &Val) -> Option<Val> {
    match value.attr()?.kind() {
        // It may be a `BoolAttr`, whose value is no `APInt`.
        AttrKind::Integer { ty, .. } if *ty == Type::I1 => None,
        AttrKind::Integer { value, .. } => Some(Val::Bits(value.clone())),
        AttrKind::Type(ty) => Some(Val::Type(*ty)),
        AttrKind::String { .. } => value.attr()?.as_str().map(|text| Val::Text(text.into())),
        _ => value.items().map(Val::List),
    }
}

fn size(value: &Val) -> Option<usize> {
    match value {
        Val::Text(text) => Some(text.len()),
        Val::Attr(attr) if let Some(bytes) = attr.as_bytes() => Some(bytes.len()),
        Val::Attr(attr) if let Some(entries) = attr.as_dictionary() => Some(entries.len()),
        other => other.items().map(|items| items.len()),
    }
}

/// Rebuilds a vector type from its changed dimensions and their scalability.
fn reshaped(all: &[Val], change: impl FnOnce(&mut Vec<i64>, &mut Vec<bool>, usize) -> Option<()>) -> Option<Val> {
    let ty = all[0].ty().filter(|ty| ty.is_vector())?;
    let mut shape = ty.shape()?.to_vec();
    let mut scalable = ty.scalable_dims().to_vec();
    let position = all.get(1)?.int().filter(|&position| position < shape.len())?;
    change(&mut shape, &mut scalable, position)?;
    vector(shape, scalable, ty.element())
}

pub(super) fn named(name: &str) -> Option<Function> {
    type_method(name).or_else(|| shaped_method(name)).or_else(|| value_method(name))
}

fn type_method(name: &str) -> Option<Function> {
    Some(match name {
        "isInteger" => |all| is_integer(all, None),
        "isSignlessInteger" => |all| is_integer(all, Some(Signedness::Signless)),
        "isSignedInteger" => |all| is_integer(all, Some(Signedness::Signed)),
        "isUnsignedInteger" => |all| is_integer(all, Some(Signedness::Unsigned)),
        "isSignless" => |all| Some((all[0].ty()?.signedness()? == Signedness::Signless).into()),
        "isSigned" => |all| Some((all[0].ty()?.signedness()? == Signedness::Signed).into()),
        "isUnsigned" => |all| Some((all[0].ty()?.signedness()? == Signedness::Unsigned).into()),
        "isIndex" => |all| is(all, Type::is_index),
        "isIntOrIndex" => |all| is(all, |ty| ty.is_integer() || ty.is_index()),
        "isIntOrFloat" => |all| is(all, |ty| ty.is_integer() || ty.is_float()),
        "isIntOrIndexOrFloat" => |all| is(all, |ty| ty.storage_width().is_some()),
        "isSignlessIntOrIndex" => |all| is(all, |ty| ty.is_signless_integer() || ty.is_index()),
        "isSignlessIntOrFloat" => |all| is(all, |ty| ty.is_signless_integer() || ty.is_float()),
        "isSignlessIntOrIndexOrFloat" => |all| is(all, |ty| ty.is_signless_integer() || ty.is_index() || ty.is_float()),
        "isBF16" => |all| is(all, |ty| ty == Type::BF16),
        "isF16" => |all| is(all, |ty| ty == Type::F16),
        "isF32" => |all| is(all, |ty| ty == Type::F32),
        "isF64" => |all| is(all, |ty| ty == Type::F64),
        "isTF32" => |all| is(all, |ty| ty.float_format().map(FloatFormat::name) == Some("tf32")),
        "isF80" => |all| is(all, |ty| ty.float_format().map(FloatFormat::name) == Some("f80")),
        "isF128" => |all| is(all, |ty| ty.float_format().map(FloatFormat::name) == Some("f128")),
        "getWidth" | "getIntOrFloatBitWidth" => |all| number(all[0].ty()?.width()?),
        "getInputs" => |all| types(all[0].ty()?.signature()?.0),
        "getResults" => |all| types(all[0].ty()?.signature()?.1),
        "getNumInputs" => |all| number(all[0].ty()?.signature()?.0.len()),
        "getNumResults" => |all| number(all[0].ty()?.signature()?.1.len()),
        "getElementType" => |all| match all[0].ty()?.kind() {
            TypeKind::Complex(element) => Some(Val::Type(*element)),
            _ => Some(Val::Type(shaped(all)?.element())),
        },
        _ => return None,
    })
}

fn shaped_method(name: &str) -> Option<Function> {
    Some(match name {
        "hasRank" => |all| Some(shaped(all)?.shape().is_some().into()),
        "getRank" => |all| number(shaped(all)?.rank()?),
        "getShape" => |all| Val::list(shaped(all)?.shape()?, |&size| number(size)),
        "getDimSize" => |all| number(*shaped(all)?.shape()?.get(all.get(1)?.int::<usize>()?)?),
        "hasStaticShape" => |all| if all.len() == 1 { Some(shaped(all)?.has_static_shape().into()) } else { None },
        "getNumElements" => |all| number(all[0].ty().or_else(|| all[0].attr()?.ty())?.element_count()?),
        "getElementTypeBitWidth" => |all| number(shaped(all)?.element().width()?),
        "getEncoding" => |all| Some(shaped(all)?.encoding().cloned().map_or(Val::Null, Val::Attr)),
        "isScalable" => |all| Some(shaped(all)?.is_scalable().into()),
        "getScalableDims" => |all| Val::list(shaped(all)?.scalable_dims(), |&flag| Some(flag.into())),
        "allDimsScalable" => |all| Some((!shaped(all)?.scalable_dims().contains(&false)).into()),
        "clone" | "setElementType" | "cloneWith" => |all| match all {
            [_, element] | [_, Val::Null, element] => Some(Val::Type(shaped(all)?.with_element(element.ty()?))),
            // `{}` is an absent shape here.
            [_, Val::List(none), element] if none.is_empty() => {
                Some(Val::Type(shaped(all)?.with_element(element.ty()?)))
            }
            _ => None,
        },
        "dropDim" => |all| {
            reshaped(all, |shape, scalable, position| {
                shape.remove(position);
                scalable.remove(position);
                Some(())
            })
        },
        "setDim" => |all| reshaped(all, |shape, _, position| all.get(2)?.int().map(|size| shape[position] = size)),
        _ => return None,
    })
}

fn value_method(name: &str) -> Option<Function> {
    Some(match name {
        "getType" | "getTypes" => |all| type_of(only(all)?),
        "getValue" | "asArrayRef" => |all| value_of(&all[0]),
        "getInt" | "getSInt" => |all| number(all[0].attr()?.as_int()?.to_i64()?),
        "getUInt" => |all| number(all[0].attr()?.as_int()?.to_u64()?),
        "getSExtValue" => |all| number(bits(all)?.to_i64()?),
        "getZExtValue" => |all| number(bits(all)?.to_u64()?),
        "getBitWidth" => |all| number(bits(all)?.width()),
        "eq" => |all| all[0].equals(all.get(1)?).map(Val::from),
        "isZero" => |all| Some(bits(all)?.is_zero().into()),
        "isNegative" => |all| Some(bits(all)?.is_negative().into()),
        "isNonNegative" => |all| Some((!bits(all)?.is_negative()).into()),
        "isStrictlyPositive" => |all| bits(all).map(|bits| (!bits.is_negative() && !bits.is_zero()).into()),
        "isPowerOf2" => |all| Some(bits(all)?.to_u64()?.is_power_of_two().into()),
        "size" => |all| number(size(&all[0])?),
        "empty" => |all| Some((size(&all[0])? == 0).into()),
        "front" => |all| all[0].items()?.into_iter().next(),
        "back" => |all| all[0].items()?.pop(),
        "drop_front" => |all| {
            let count = all.get(1).map_or(Some(1), Val::int)?;
            Some(Val::List(all[0].items()?.get(count..)?.to_vec()))
        },
        "drop_back" => |all| {
            let mut items = all[0].items()?;
            let count = all.get(1).map_or(Some(1), Val::int)?;
            items.truncate(items.len().checked_sub(count)?);
            Some(Val::List(items))
        },
        _ => return None,
    })
}
