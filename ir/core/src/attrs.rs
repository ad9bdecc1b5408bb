//! Attributes.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use crate::def::Instance;
use crate::intern::{Contents, Table, hash_of};
use crate::{AffineMap, Dense, Float, IBig, Int, IntegerSet, Location, Name, OpaquePiece, Scalar, Signedness, Type};

/// An interned attribute. Compare with `==`.
#[derive(Clone)]
pub struct Attr(Arc<AttrData>);

struct AttrData {
    kind: AttrKind,
    contents: Contents,
    hash: u64,
}

pub type NamedAttr = (Name, Attr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttrKind {
    Unit,
    /// Booleans too, as `i1`.
    Integer {
        value: Int,
        ty: Type,
    },
    Float(Float),
    String {
        bytes: Box<[u8]>,
        ty: Option<Type>,
    },
    Type(Type),
    Array(Box<[Attr]>),
    /// Sorted by name.
    Dictionary(Box<[NamedAttr]>),
    /// `@a::@b`, as one string attribute for each name.
    SymbolRef(Box<[Attr]>),
    AffineMap(AffineMap),
    IntegerSet(IntegerSet),
    Strided {
        strides: Box<[i64]>,
        offset: i64,
    },
    /// `array<i64: 1, 2>`, the commonest dense array and the only one that is read in hot loops.
    I64Array(Box<[i64]>),
    /// Any other `array<…>`. Its type is a one-dimensional tensor.
    DenseArray(Dense),
    Dense(Dense),
    /// One string if all are the same.
    DenseStrings {
        ty: Type,
        strings: Box<[Box<[u8]>]>,
    },
    DenseResource {
        ty: Type,
        key: Box<str>,
    },
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    Distinct {
        id: u64,
        referenced: Attr,
    },
    Location(Location),
    Dialect(Instance),
    /// A dialect's attribute that we cannot read. `body` is what follows `#dialect.`.
    Opaque {
        dialect: Name,
        body: Box<str>,
        ty: Option<Type>,
    },
    /// What follows the name of an op that we cannot read. No file can spell it as an attribute.
    OpaqueOpText(Box<[OpaquePiece]>),
}

/// A type or attribute nested in another.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Type(Type),
    Attr(&'a Attr),
}

impl<'a> Part<'a> {
    pub fn contents(self) -> Contents {
        match self {
            Self::Type(ty) => ty.contents(),
            Self::Attr(attr) => attr.contents(),
        }
    }

    pub fn for_each_part(self, visit: &mut dyn FnMut(Part<'a>)) {
        match self {
            Self::Type(ty) => ty.kind().for_each_part(visit),
            Self::Attr(attr) => attr.kind().for_each_part(visit),
        }
    }
}

static ATTRS: Table<(u64, Weak<AttrData>)> = Table::new();

impl Drop for AttrData {
    fn drop(&mut self) {
        let this: *const Self = self;
        let mut shard = ATTRS.shard(self.hash);
        if let Ok(entry) = shard.find_entry(self.hash, |(_, weak)| std::ptr::eq(weak.as_ptr(), this)) {
            entry.remove();
        }
    }
}

impl Attr {
    pub fn new(kind: AttrKind) -> Self {
        let hash = hash_of(&kind);
        // Declared before the lock, as dropping what may be a last handle takes the lock too.
        let mut collisions = Vec::new();
        let mut shard = ATTRS.shard(hash);
        for (_, weak) in shard.iter_hash(hash).filter(|(other, _)| *other == hash) {
            match weak.upgrade() {
                Some(known) if known.kind == kind => return Self(known),
                other => collisions.push(other),
            }
        }
        let mut contents = Contents::of_bytes(match &kind {
            AttrKind::String { bytes, .. } => bytes.len(),
            AttrKind::Opaque { body, .. } => body.len(),
            AttrKind::I64Array(values) => 8 * values.len(),
            AttrKind::Dense(dense) | AttrKind::DenseArray(dense) => dense.stored_bytes(),
            _ => 0,
        });
        contents.inexact = matches!(kind, AttrKind::Opaque { .. });
        contents.aliased =
            kind.alias().is_some() || matches!(kind, AttrKind::DenseResource { .. } | AttrKind::Distinct { .. });
        contents.symbols = matches!(kind, AttrKind::SymbolRef(_));
        contents.collectable |= matches!(kind, AttrKind::Opaque { .. });
        contents.collectable |= matches!(&kind, AttrKind::Dialect(instance) if instance.def.is_imported());
        kind.for_each_part(&mut |part| contents.include(part.contents(), part.has_alias()));
        let data = Arc::new(AttrData { kind, contents, hash });
        shard.insert_unique(hash, (hash, Arc::downgrade(&data)), |&(hash, _)| hash);
        Self(data)
    }

    pub fn unit() -> Self {
        Self::new(AttrKind::Unit)
    }

    pub fn bool(value: bool) -> Self {
        Self::int(Type::I1, value)
    }

    /// The value wrapped to the width of `ty`, an integer type or `index`.
    pub fn int(ty: Type, value: impl Into<IBig>) -> Self {
        Self::new(AttrKind::Integer { value: Int::wrap(ty.storage_width().unwrap_or(64), value), ty })
    }

    pub fn i64(value: i64) -> Self {
        Self::int(Type::I64, value)
    }

    pub fn index(value: i64) -> Self {
        Self::int(Type::INDEX, value)
    }

    pub fn float(value: Float) -> Self {
        Self::new(AttrKind::Float(value))
    }

    pub fn string(bytes: impl AsRef<[u8]>) -> Self {
        Self::new(AttrKind::String { bytes: bytes.as_ref().into(), ty: None })
    }

    pub fn array(items: impl IntoIterator<Item = Attr>) -> Self {
        Self::new(AttrKind::Array(items.into_iter().collect()))
    }

    pub fn dictionary(entries: impl IntoIterator<Item = NamedAttr>) -> Self {
        let mut entries: Box<[NamedAttr]> = entries.into_iter().collect();
        entries.sort_by_key(|(name, _)| *name);
        Self::new(AttrKind::Dictionary(entries))
    }

    /// `@name`, from the string attribute that a symbol is named by.
    pub fn symbol_ref(name: Attr) -> Self {
        Self::new(AttrKind::SymbolRef([name].into()))
    }

    pub fn affine_map(map: AffineMap) -> Self {
        Self::new(AttrKind::AffineMap(map))
    }

    pub fn i64_array(values: impl IntoIterator<Item = i64>) -> Self {
        Self::new(AttrKind::I64Array(values.into_iter().collect()))
    }

    /// `array<element: …>`.
    pub fn dense_array(element: Type, values: impl IntoIterator<Item = Scalar>) -> Self {
        let values: Vec<Scalar> = values.into_iter().collect();
        if element == Type::I64 {
            return Self::i64_array(values.iter().filter_map(|value| value.as_int()?.to_i64()));
        }
        Self::new(AttrKind::DenseArray(Dense::array(element, &values)))
    }

    pub fn i32_array(values: impl IntoIterator<Item = i64>) -> Self {
        Self::dense_array(Type::I32, values.into_iter().map(|value| Scalar::Int(Int::wrap(32, value))))
    }

    /// A scalar constant of type `ty`, or a splat if `ty` is shaped.
    pub fn splat(ty: Type, value: Scalar) -> Self {
        match value {
            _ if ty.is_shaped() => Self::new(AttrKind::Dense(Dense::from_scalars(ty, [value]))),
            Scalar::Int(value) => Self::new(AttrKind::Integer { value, ty }),
            Scalar::Float(value) => Self::float(value),
        }
    }

    #[inline]
    pub fn kind(&self) -> &AttrKind {
        &self.0.kind
    }

    #[inline]
    pub fn contents(&self) -> Contents {
        self.0.contents
    }

    /// The type of a typed attribute.
    pub fn ty(&self) -> Option<Type> {
        match self.kind() {
            AttrKind::Integer { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Sparse { ty, .. } => Some(*ty),
            AttrKind::Float(value) => Some(Type::float(value.format)),
            AttrKind::Dense(dense) => Some(dense.ty()),
            AttrKind::String { ty, .. } | AttrKind::Opaque { ty, .. } => Some(ty.unwrap_or(Type::NONE)),
            AttrKind::Dialect(instance) => instance.self_type(),
            _ => None,
        }
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.kind(), AttrKind::Unit)
    }

    /// Whether it is a dense, sparse or resource constant of a shaped type.
    pub fn is_elements(&self) -> bool {
        use AttrKind::{Dense, DenseResource, DenseStrings, Sparse};
        matches!(self.kind(), Dense(_) | DenseStrings { .. } | DenseResource { .. } | Sparse { .. })
    }

    pub fn as_int(&self) -> Option<&Int> {
        match self.kind() {
            AttrKind::Integer { value, .. } => Some(value),
            _ => None,
        }
    }

    /// An integer's value: sign-extended, unless its type is unsigned.
    pub fn as_i64(&self) -> Option<i64> {
        match self.kind() {
            AttrKind::Integer { value, ty } if ty.signedness() == Some(Signedness::Unsigned) => {
                value.to_u64()?.try_into().ok()
            }
            _ => self.as_int()?.to_i64(),
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.kind() {
            AttrKind::Integer { value, ty } if *ty == Type::I1 => Some(!value.is_zero()),
            _ => None,
        }
    }

    pub fn as_float(&self) -> Option<Float> {
        match self.kind() {
            AttrKind::Float(value) => Some(*value),
            _ => None,
        }
    }

    /// The value of an integer, a float, or a splat of either.
    pub fn as_splat(&self) -> Option<Scalar> {
        match self.kind() {
            AttrKind::Integer { value, .. } => Some(Scalar::Int(value.clone())),
            AttrKind::Float(value) => Some(Scalar::Float(*value)),
            AttrKind::Dense(dense) if dense.is_splat() && !dense.ty().element().is_complex() => Some(dense.get(0)),
            _ => None,
        }
    }

    pub fn as_bytes(&self) -> Option<&[u8]> {
        match self.kind() {
            AttrKind::String { bytes, .. } => Some(bytes),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        std::str::from_utf8(self.as_bytes()?).ok()
    }

    pub fn as_type(&self) -> Option<Type> {
        match self.kind() {
            AttrKind::Type(ty) => Some(*ty),
            _ => None,
        }
    }

    pub fn as_array(&self) -> Option<&[Attr]> {
        match self.kind() {
            AttrKind::Array(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_dictionary(&self) -> Option<&[NamedAttr]> {
        match self.kind() {
            AttrKind::Dictionary(entries) => Some(entries),
            _ => None,
        }
    }

    /// The names of a symbol reference, outermost first.
    pub fn as_symbol_path(&self) -> Option<&[Attr]> {
        match self.kind() {
            AttrKind::SymbolRef(path) => Some(path),
            _ => None,
        }
    }

    pub fn as_affine_map(&self) -> Option<&AffineMap> {
        match self.kind() {
            AttrKind::AffineMap(map) => Some(map),
            _ => None,
        }
    }

    pub fn as_integer_set(&self) -> Option<&IntegerSet> {
        match self.kind() {
            AttrKind::IntegerSet(set) => Some(set),
            _ => None,
        }
    }

    pub fn as_i64_array(&self) -> Option<&[i64]> {
        match self.kind() {
            AttrKind::I64Array(values) => Some(values),
            _ => None,
        }
    }

    /// The items of an `array<i32: …>`.
    pub fn as_i32s(&self) -> Option<impl ExactSizeIterator<Item = i32> + Clone> {
        match self.kind() {
            AttrKind::DenseArray(dense) if dense.ty().element() == Type::I32 => {
                Some(dense.bytes().as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)))
            }
            _ => None,
        }
    }

    /// The element type of an `array<…>`.
    pub fn dense_array_element(&self) -> Option<Type> {
        match self.kind() {
            AttrKind::I64Array(_) => Some(Type::I64),
            AttrKind::DenseArray(dense) => Some(dense.ty().element()),
            _ => None,
        }
    }

    /// The integers of an `array<…>`, a `dense<…>` or a `[…]`.
    pub fn to_i64s(&self) -> Option<Vec<i64>> {
        match self.kind() {
            AttrKind::I64Array(values) => Some(values.to_vec()),
            AttrKind::DenseArray(dense) | AttrKind::Dense(dense) => {
                dense.scalars()?.map(|value| value.as_int()?.to_i64()).collect()
            }
            AttrKind::Array(items) => items.iter().map(Attr::as_i64).collect(),
            _ => None,
        }
    }

    pub fn as_dense(&self) -> Option<&Dense> {
        match self.kind() {
            AttrKind::Dense(dense) => Some(dense),
            _ => None,
        }
    }

    pub fn as_location(&self) -> Option<&Location> {
        match self.kind() {
            AttrKind::Location(location) => Some(location),
            _ => None,
        }
    }

    /// The parameters, if this is the dialect attribute of that full name.
    pub fn as_instance(&self, name: &str) -> Option<&Instance> {
        match self.kind() {
            AttrKind::Dialect(instance) if instance.def.name == name => Some(instance),
            _ => None,
        }
    }

    /// The case or the bits of an enum, whether it is a plain integer or wrapped in a dialect attribute.
    pub fn enum_value(&self) -> Option<u64> {
        match self.kind() {
            AttrKind::Dialect(instance) => instance.params.first()?.as_ref()?.enum_value(),
            _ => self.as_int()?.to_u64(),
        }
    }
}

impl AttrKind {
    /// Visits what is nested directly in it, in the order that it is printed.
    pub fn for_each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        match self {
            Self::Type(ty)
            | Self::Integer { ty, .. }
            | Self::String { ty: Some(ty), .. }
            | Self::Opaque { ty: Some(ty), .. }
            | Self::DenseStrings { ty, .. }
            | Self::DenseResource { ty, .. }
            | Self::Sparse { ty, .. } => visit(Part::Type(*ty)),
            Self::Dense(dense) => visit(Part::Type(dense.ty())),
            Self::Array(items) => items.iter().for_each(|item| visit(Part::Attr(item))),
            Self::Dictionary(entries) => entries.iter().for_each(|(_, value)| visit(Part::Attr(value))),
            Self::OpaqueOpText(pieces) => {
                for piece in pieces {
                    if let OpaquePiece::Attr(attr) = piece {
                        visit(Part::Attr(attr));
                    }
                }
            }
            Self::Distinct { referenced, .. } => visit(Part::Attr(referenced)),
            Self::Location(location) => location.for_each_part(visit),
            Self::Dialect(instance) => instance.for_each_part(visit),
            _ => {}
        }
    }
}

impl PartialEq for Attr {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Attr {}

impl Hash for Attr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(Arc::as_ptr(&self.0), state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attribute_is_shared_while_it_lives_and_freed_after() {
        let first = Attr::string("only in this test");
        let second = Attr::string("only in this test");
        assert_eq!(first, second);
        let hash = first.0.hash;
        let weak = Arc::downgrade(&first.0);
        drop((first, second));
        assert!(ATTRS.shard(hash).find(hash, |(_, other)| other.ptr_eq(&weak)).is_none());
    }
}
