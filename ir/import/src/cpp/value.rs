//! The values of C++ expressions, and their conversions from and to attributes.

use mlir_core::def::{Form, Truth};
use mlir_core::{Attr, Float, Int, Part, Scalar, Type};

/// A list with more items, at any depth, is unknown, which keeps each predicate quick.
pub(super) const MAX_LIST: usize = 1 << 12;

#[derive(Clone)]
pub(crate) enum Val {
    Null,
    /// Any of C++'s integers, booleans and enums.
    Int(i128),
    /// An `APInt`.
    Bits(Int),
    Float(f64),
    Text(Box<str>),
    Type(Type),
    Attr(Attr),
    /// An operand or result, of which only the type matters.
    Value(Type),
    List(Vec<Val>),
}

impl From<bool> for Val {
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}

impl Val {
    pub fn list<T>(items: impl IntoIterator<Item = T>, mut convert: impl FnMut(T) -> Option<Self>) -> Option<Self> {
        let mut room = MAX_LIST;
        let fitting = |item| {
            let item = convert(item)?;
            room = room.checked_sub(item.size())?;
            Some(item)
        };
        items.into_iter().map(fitting).collect::<Option<_>>().map(Self::List)
    }

    fn size(&self) -> usize {
        1 + if let Self::List(items) = self { items.iter().map(Self::size).sum() } else { 0 }
    }

    pub fn truth(&self) -> Truth {
        match self {
            Self::Null => Some(false),
            Self::Int(value) => Some(*value != 0),
            Self::Type(_) | Self::Attr(_) | Self::Value(_) => Some(true),
            _ => None,
        }
    }

    pub fn int<T: TryFrom<i128>>(&self) -> Option<T> {
        if let Self::Int(value) = *self { value.try_into().ok() } else { None }
    }

    pub fn ty(&self) -> Option<Type> {
        if let Self::Type(ty) = *self { Some(ty).filter(|&ty| ty != Type::UNKNOWN) } else { None }
    }

    pub fn attr(&self) -> Option<&Attr> {
        if let Self::Attr(attr) = self { Some(attr) } else { None }
    }

    pub fn part(&self) -> Option<Part<'_>> {
        self.ty().map(Part::Type).or_else(|| self.attr().map(Part::Attr))
    }

    /// The elements of anything that C++ can iterate over.
    pub fn items(&self) -> Option<Vec<Self>> {
        let list = match self {
            Self::Attr(attr) if let Some(items) = attr.as_array() => {
                Self::list(items, |item| Some(Self::Attr(item.clone())))
            }
            Self::Attr(attr) if attr.dense_array_element().is_some() => {
                Self::list(attr.to_i64s()?, |item| Some(Self::Int(item.into())))
            }
            other => Some(other.clone()),
        };
        if let Self::List(items) = list? { Some(items) } else { None }
    }

    pub fn each<T>(&self, convert: impl FnMut(&Self) -> Option<T>) -> Option<Vec<T>> {
        self.items()?.iter().map(convert).collect()
    }

    pub fn equals(&self, other: &Self) -> Truth {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => Some(left == right),
            (Self::Bits(left), Self::Bits(right)) => (left.width() == right.width()).then(|| left == right),
            (Self::Bits(_), Self::Int(..0)) => None,
            (Self::Bits(left), Self::Int(right)) => Some(i128::from(left.to_u64()?) == *right),
            (Self::Text(left), Self::Text(right)) => Some(left == right),
            (Self::Type(left), Self::Type(right)) if left.surely_differs(*right) => Some(false),
            (Self::Type(left), Self::Type(right)) => (left == right && *left != Type::UNKNOWN).then_some(true),
            (Self::Attr(left), Self::Attr(right)) => {
                Some(left == right).filter(|&same| same || !(left.contents().inexact || right.contents().inexact))
            }
            (Self::List(left), Self::List(right)) if left.len() != right.len() => Some(false),
            (Self::List(left), Self::List(right)) => {
                all(left.iter().zip(right).map(|(left, right)| left.equals(right)))
            }
            (Self::Null, Self::Null) => Some(true),
            (Self::Null, Self::Type(_) | Self::Attr(_)) | (Self::Type(_) | Self::Attr(_), Self::Null) => Some(false),
            _ => None,
        }
    }

    /// What the getter of a parameter of this form returns.
    pub fn of_param(attr: &Attr, form: &Form) -> Option<Self> {
        match form {
            Form::Type(_) => attr.as_type().map(Self::Type),
            Form::Enum(_) => attr.enum_value().map(|value| Self::Int(value.into())),
            Form::Typed(_) if let Some(value) = attr.as_bool() => Some(value.into()),
            Form::Typed(_) if let Some(text) = attr.as_str() => Some(Self::Text(text.into())),
            Form::Typed(_) => attr.as_i64().map(|value| Self::Int(value.into())),
            Form::List(item) => Self::list(attr.as_array()?, |attr| Self::of_param(attr, item)),
            Form::Foreign => None,
            _ => Some(Self::Attr(attr.clone())),
        }
    }

    pub fn to_scalar(&self, ty: Type) -> Option<Scalar> {
        match (self, ty.float_format()) {
            (Self::Int(value), None) => Some(Scalar::Int(Int::wrap(ty.storage_width()?, *value))),
            (Self::Int(value), Some(format)) => Some(Scalar::Float(Float::from_f64(format, *value as f64))),
            (Self::Float(value), Some(format)) => Some(Scalar::Float(Float::from_f64(format, *value))),
            _ => None,
        }
    }

    /// The attribute that holds this value in the given form.
    pub fn to_attr(&self, form: &Form) -> Option<Attr> {
        match (self, form) {
            (_, Form::Foreign) => None,
            (Self::Attr(attr), _) => Some(attr.clone()),
            (Self::Type(ty), Form::Type(_)) => Some((*ty).into()),
            (Self::Text(text), Form::Typed(_) | Form::SymbolName) => Some(Attr::string(&**text)),
            (_, Form::Typed(ty)) => Some(Attr::splat(*ty, self.to_scalar(*ty)?)),
            (Self::Int(value), Form::Enum(def)) => Some(def.attr((*value).try_into().ok()?)),
            (_, Form::DenseArray(ty)) => Some(Attr::dense_array(*ty, self.each(|item| item.to_scalar(*ty))?)),
            (_, Form::List(form)) => Some(Attr::array(self.each(|item| item.to_attr(form))?)),
            _ => None,
        }
    }
}

/// Three-valued conjunction, which stops at the first that is false.
pub(crate) fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut result = Some(true);
    for truth in truths {
        match truth {
            Some(false) => return truth,
            Some(true) => {}
            None => result = None,
        }
    }
    result
}

pub(crate) fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    all(truths.into_iter().map(|truth| truth.map(|holds| !holds))).map(|none| !none)
}

/// The one argument of a call.
pub(super) fn only<T>(arguments: &[T]) -> Option<&T> {
    if let [only] = arguments { Some(only) } else { None }
}
