//! The numbers of a `dense<…>` or `array<…>` attribute.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::{Float, Int, Type, TypeKind, Version};

/// The most elements that are ever listed one by one; a splat may stand for far more.
pub const MAX_EXPANDED_ELEMENTS: usize = 1 << 28;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Int(Int),
    Float(Float),
}

impl Scalar {
    /// The zero of an integer, index or float type.
    pub fn zero(ty: Type) -> Option<Self> {
        match ty.float_format() {
            Some(format) => Some(Self::Float(Float::from_f64(format, 0.0))),
            None => Some(Self::Int(Int::wrap(ty.storage_width()?, 0))),
        }
    }

    pub fn as_int(&self) -> Option<&Int> {
        match self {
            Self::Int(value) => Some(value),
            Self::Float(_) => None,
        }
    }

    pub fn as_float(&self) -> Option<Float> {
        match self {
            Self::Float(value) => Some(*value),
            Self::Int(_) => None,
        }
    }

    /// Appends it as `size` little-endian bytes.
    pub fn write_le_bytes(&self, size: usize, out: &mut Vec<u8>) {
        crate::cancel::poll();
        match self {
            Self::Int(value) => value.write_le_bytes(size, out),
            Self::Float(value) => out.extend_from_slice(&value.bits.to_le_bytes()[..size]),
        }
    }
}

/// Bytes that stay as hexadecimal text until something needs their values.
pub trait LazyBytes: Send + Sync {
    fn byte_count(&self) -> usize;
    /// The first `count` bytes.
    fn decode(&self, count: usize) -> Vec<u8>;
    /// Appends all the digits, in upper case.
    fn write_digits(&self, out: &mut String);
}

#[derive(Clone)]
enum Storage {
    Bytes(Box<[u8]>),
    Lazy(Arc<Undecoded>),
}

struct Undecoded {
    text: Box<dyn LazyBytes>,
    /// Once they were needed.
    bytes: OnceLock<Vec<u8>>,
}

/// Little-endian scalars in whole bytes. A complex element is two scalars, and a splat holds one element.
#[derive(Clone)]
pub struct Dense {
    ty: Type,
    storage: Storage,
}

/// How much of the data is hashed, and looked at before the rest is decoded.
const SAMPLE: usize = 4096;

impl Dense {
    /// From this version on, a boolean in hexadecimal takes a byte, and not a bit.
    pub const BYTE_BOOLEANS_SINCE: Version = Version::V23;

    /// The type of each scalar in a constant of the shaped type `ty`.
    pub fn scalar_type(ty: Type) -> Type {
        match ty.element().kind() {
            TypeKind::Complex(part) => *part,
            _ => ty.element(),
        }
    }

    pub fn scalar_size(ty: Type) -> usize {
        Self::scalar_type(ty).storage_width().unwrap_or(0).div_ceil(8).max(1) as usize
    }

    pub fn element_size(ty: Type) -> usize {
        Self::scalar_size(ty) * scalars_per_element(ty)
    }

    /// `bytes` holds every element, or just one.
    pub fn from_bytes(ty: Type, mut bytes: Vec<u8>) -> Self {
        let size = Self::element_size(ty);
        if repeats(&bytes, size) {
            bytes.truncate(size);
        }
        Self { ty, storage: Storage::Bytes(bytes.into()) }
    }

    pub fn from_scalars(ty: Type, values: impl IntoIterator<Item = Scalar>) -> Self {
        let size = Self::scalar_size(ty);
        let mut bytes = Vec::new();
        for value in values {
            value.write_le_bytes(size, &mut bytes);
        }
        Self::from_bytes(ty, bytes)
    }

    /// The items of an `array<…>`, which are all kept even where they are the same.
    pub(crate) fn array(element: Type, values: &[Scalar]) -> Self {
        let ty = Type::tensor(&[values.len() as i64], element);
        let mut bytes = Vec::new();
        for value in values {
            value.write_le_bytes(Self::scalar_size(ty), &mut bytes);
        }
        Self { ty, storage: Storage::Bytes(bytes.into()) }
    }

    pub fn from_lazy(ty: Type, lazy: Box<dyn LazyBytes>) -> Self {
        let count = lazy.byte_count();
        if count <= SAMPLE || repeats(&lazy.decode(SAMPLE), Self::element_size(ty)) {
            return Self::from_bytes(ty, lazy.decode(count));
        }
        Self { ty, storage: Storage::Lazy(Arc::new(Undecoded { text: lazy, bytes: OnceLock::new() })) }
    }

    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The same data under another type with as many elements of the same size.
    pub fn with_type(&self, ty: Type) -> Self {
        Self { ty, storage: self.storage.clone() }
    }

    pub fn is_splat(&self) -> bool {
        self.stored_bytes() == Self::element_size(self.ty)
    }

    /// Without decoding them.
    pub(crate) fn stored_bytes(&self) -> usize {
        match &self.storage {
            Storage::Bytes(bytes) => bytes.len(),
            Storage::Lazy(lazy) => lazy.text.byte_count(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Bytes(bytes) => bytes,
            Storage::Lazy(lazy) => lazy.bytes.get_or_init(|| lazy.text.decode(lazy.text.byte_count())),
        }
    }

    /// The scalar at a flat index.
    pub fn get(&self, index: usize) -> Scalar {
        crate::cancel::poll();
        let size = Self::scalar_size(self.ty);
        let bytes = self.bytes();
        let ty = Self::scalar_type(self.ty);
        let bytes = &bytes[index * size % bytes.len()..][..size];
        match ty.float_format() {
            Some(format) => {
                let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
                Scalar::Float(Float { format, bits: bits & u128::MAX >> (128 - format.width()) })
            }
            None => Scalar::Int(Int::from_le_bytes(ty.storage_width().unwrap_or(0), bytes)),
        }
    }

    /// Every scalar, a splat's too, unless there are more than [`MAX_EXPANDED_ELEMENTS`].
    pub fn scalars(&self) -> Option<impl ExactSizeIterator<Item = Scalar>> {
        let count = usize::try_from(self.ty.element_count()?).ok().filter(|&count| count <= MAX_EXPANDED_ELEMENTS)?;
        Some((0..count * scalars_per_element(self.ty)).map(|index| self.get(index)))
    }

    pub(crate) fn lazy(&self) -> Option<&dyn LazyBytes> {
        match &self.storage {
            Storage::Bytes(_) => None,
            Storage::Lazy(lazy) => Some(&*lazy.text),
        }
    }
}

fn scalars_per_element(ty: Type) -> usize {
    if ty.element().is_complex() { 2 } else { 1 }
}

fn repeats(bytes: &[u8], period: usize) -> bool {
    bytes.len() <= period || bytes[period..] == bytes[..bytes.len() - period]
}

impl PartialEq for Dense {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty && self.stored_bytes() == other.stored_bytes() && self.bytes() == other.bytes()
    }
}

impl Eq for Dense {}

impl Hash for Dense {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ty.hash(state);
        match &self.storage {
            Storage::Bytes(bytes) => bytes[..bytes.len().min(SAMPLE)].hash(state),
            Storage::Lazy(lazy) => lazy.text.decode(SAMPLE)[..].hash(state),
        }
    }
}

impl std::fmt::Debug for Dense {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} bytes of {}", self.stored_bytes(), self.ty)
    }
}
