//! Types.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::def::Instance;
use crate::intern::{Contents, Table, hash_of};
use crate::{Attr, AttrKind, FloatFormat, Name, Part};

/// The size of a `?` dimension, and likewise of an unknown stride or offset.
pub const DYNAMIC: i64 = i64::MIN;

/// Whether two sizes, strides or offsets can be equal at run time.
pub fn sizes_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// A short list of types.
pub type Types = smallvec::SmallVec<[Type; 4]>;

/// An interned type. Compare with `==`.
#[derive(Clone, Copy)]
pub struct Type(&'static TypeData);

struct TypeData {
    kind: TypeKind,
    contents: Contents,
    text: OnceLock<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// What a broken or opaque op defines. It matches anything.
    Unknown,
    None,
    /// Since LLVM 23.
    Token,
    Index,
    Integer {
        width: u32,
        signedness: Signedness,
    },
    Float(FloatFormat),
    Complex(Type),
    Tuple(Box<[Type]>),
    Function {
        inputs: Box<[Type]>,
        results: Box<[Type]>,
    },
    Vector {
        shape: Box<[i64]>,
        scalable: Box<[bool]>,
        element: Type,
    },
    /// `shape` is `None` when unranked.
    Tensor {
        shape: Option<Box<[i64]>>,
        element: Type,
        encoding: Option<Attr>,
    },
    /// `layout` is `None` for the identity, and `space` for the default; [`Type::memref`] sees to that.
    MemRef {
        shape: Option<Box<[i64]>>,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    Dialect(Instance),
    /// A dialect's type that we cannot read. `body` is what follows `!dialect.`.
    Opaque {
        dialect: Name,
        body: Box<str>,
    },
}

/// The commonest types are statics, so that naming one takes no lock.
macro_rules! common_types {
    ($($name:ident = ($($kind:tt)*),)*) => {
        impl Type {
            $(pub const $name: Self = {
                static DATA: TypeData = TypeData {
                    kind: $($kind)*,
                    contents: Contents { inexact: matches!(stringify!($name).as_bytes(), b"UNKNOWN"), ..Contents::LEAF },
                    text: OnceLock::new(),
                };
                Self(&DATA)
            };)*

            #[inline]
            fn common(kind: &TypeKind) -> Option<Self> {
                match kind { $($($kind)* => Some(Self::$name),)* _ => None }
            }
        }
    };
}

common_types! {
    UNKNOWN = (TypeKind::Unknown),
    NONE = (TypeKind::None),
    INDEX = (TypeKind::Index),
    I1 = (TypeKind::Integer { width: 1, signedness: Signedness::Signless }),
    I8 = (TypeKind::Integer { width: 8, signedness: Signedness::Signless }),
    I16 = (TypeKind::Integer { width: 16, signedness: Signedness::Signless }),
    I32 = (TypeKind::Integer { width: 32, signedness: Signedness::Signless }),
    I64 = (TypeKind::Integer { width: 64, signedness: Signedness::Signless }),
    BF16 = (TypeKind::Float(FloatFormat::BF16)),
    F16 = (TypeKind::Float(FloatFormat::F16)),
    F32 = (TypeKind::Float(FloatFormat::F32)),
    F64 = (TypeKind::Float(FloatFormat::F64)),
}

static TYPES: Table<(u64, Type)> = Table::new();
static COLLECTABLE_BYTES: AtomicUsize = AtomicUsize::new(0);

/// About how much [`collect_types`] would free.
pub fn collectable_bytes() -> usize {
    COLLECTABLE_BYTES.load(Ordering::Relaxed)
}

/// Frees the types that are [collectable](Contents::collectable), with the attributes and definitions that they hold.
///
/// # Safety
/// None of them is used afterwards, nor is any attribute that holds one, and no other thread is making types.
#[expect(unsafe_code, reason = "a type is `Copy`, so its uses cannot be counted")]
pub unsafe fn collect_types() {
    let collectable = TYPES.remove_all(|(_, ty)| ty.contents().collectable);
    for (_, ty) in collectable {
        // SAFETY: `intern` made it from a box, the table no longer has it, and the caller vouches for the rest. To drop
        // one type reads no other.
        drop(unsafe { Box::from_raw(std::ptr::from_ref(ty.0).cast_mut()) });
    }
    COLLECTABLE_BYTES.store(0, Ordering::Relaxed);
}

impl Type {
    #[inline]
    pub fn new(kind: TypeKind) -> Self {
        Self::common(&kind).unwrap_or_else(|| Self::intern(kind))
    }

    fn intern(kind: TypeKind) -> Self {
        let hash = hash_of(&kind);
        let mut shard = TYPES.shard(hash);
        if let Some(&(_, known)) = shard.find(hash, |(_, ty)| ty.0.kind == kind) {
            drop(shard);
            return known;
        }
        let mut contents = Contents::of_bytes(if let TypeKind::Opaque { body, .. } = &kind { body.len() } else { 0 });
        contents.inexact = matches!(kind, TypeKind::Opaque { .. });
        contents.aliased = kind.alias().is_some();
        kind.for_each_part(&mut |part| contents.include(part.contents(), part.has_alias()));
        contents.collectable |= matches!(kind, TypeKind::Opaque { .. });
        contents.collectable |= matches!(&kind, TypeKind::Dialect(instance) if instance.def.is_imported());
        if contents.collectable {
            COLLECTABLE_BYTES.fetch_add(size_of::<TypeData>() + contents.bytes(), Ordering::Relaxed);
        }
        let ty = Self(Box::leak(Box::new(TypeData { kind, contents, text: OnceLock::new() })));
        shard.insert_unique(hash, (hash, ty), |&(hash, _)| hash);
        ty
    }

    /// Whether its numbers are narrow enough to fold. Wider ones would take minutes to multiply and to print.
    pub fn is_computable(self) -> bool {
        self.element().storage_width().is_none_or(|bits| bits <= 1 << 16)
    }

    /// A signless integer.
    pub fn int(width: u32) -> Self {
        Self::new(TypeKind::Integer { width, signedness: Signedness::Signless })
    }

    pub fn float(format: FloatFormat) -> Self {
        Self::new(TypeKind::Float(format))
    }

    pub fn function(inputs: impl IntoIterator<Item = Type>, results: impl IntoIterator<Item = Type>) -> Self {
        Self::new(TypeKind::Function { inputs: inputs.into_iter().collect(), results: results.into_iter().collect() })
    }

    /// A vector with no scalable dimension.
    pub fn vector(shape: &[i64], element: Type) -> Self {
        Self::new(TypeKind::Vector { shape: shape.into(), scalable: vec![false; shape.len()].into(), element })
    }

    /// A ranked tensor with no encoding.
    pub fn tensor(shape: &[i64], element: Type) -> Self {
        Self::new(TypeKind::Tensor { shape: Some(shape.into()), element, encoding: None })
    }

    pub fn memref(shape: Option<&[i64]>, element: Type, layout: Option<Attr>, space: Option<Attr>) -> Self {
        let layout = layout.filter(|layout| !layout.as_affine_map().is_some_and(|map| map.is_identity()));
        let space = space.filter(|space| !space.as_int().is_some_and(|number| number.is_zero()));
        Self::new(TypeKind::MemRef { shape: shape.map(Into::into), element, layout, space })
    }

    #[inline]
    pub fn kind(self) -> &'static TypeKind {
        &self.0.kind
    }

    #[inline]
    pub fn contents(self) -> Contents {
        self.0.contents
    }

    pub(crate) fn cached_text(self) -> &'static OnceLock<Box<str>> {
        &self.0.text
    }

    /// Whether the two cannot be the same type, however their unreadable parts are meant.
    #[inline]
    pub fn surely_differs(self, other: Type) -> bool {
        self != other && self.differs_in_what_we_read(other)
    }

    fn differs_in_what_we_read(self, other: Type) -> bool {
        let foreign = |ty: Type| matches!(ty.kind(), TypeKind::Dialect(_) | TypeKind::Opaque { .. });
        if !self.contents().inexact && !other.contents().inexact {
            true
        } else if self == Self::UNKNOWN || other == Self::UNKNOWN || (foreign(self) && foreign(other)) {
            false
        } else if std::mem::discriminant(self.kind()) != std::mem::discriminant(other.kind()) {
            true
        } else {
            self.is_shaped() && (self.shape() != other.shape() || self.element().surely_differs(other.element()))
        }
    }

    pub fn is_index(self) -> bool {
        self == Self::INDEX
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind(), TypeKind::Integer { .. })
    }

    pub fn is_signless_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind(), TypeKind::Float(_))
    }

    pub fn is_complex(self) -> bool {
        matches!(self.kind(), TypeKind::Complex(_))
    }

    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. })
    }

    /// Ranked or not.
    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. })
    }

    /// Ranked or not.
    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef { .. })
    }

    pub fn is_shaped(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. } | TypeKind::Tensor { .. } | TypeKind::MemRef { .. })
    }

    pub fn signedness(self) -> Option<Signedness> {
        match self.kind() {
            TypeKind::Integer { signedness, .. } => Some(*signedness),
            _ => None,
        }
    }

    pub fn float_format(self) -> Option<FloatFormat> {
        match self.kind() {
            TypeKind::Float(format) => Some(*format),
            _ => None,
        }
    }

    /// The bits of an integer or a float.
    pub fn width(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Integer { width, .. } => Some(*width),
            TypeKind::Float(format) => Some(format.width()),
            _ => None,
        }
    }

    /// The bits of a constant of this type: an `index` constant has 64.
    pub fn storage_width(self) -> Option<u32> {
        if self.is_index() { Some(64) } else { self.width() }
    }

    /// The inputs and results of a function type.
    pub fn signature(self) -> Option<(&'static [Type], &'static [Type])> {
        match self.kind() {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref; any other type is its own.
    #[inline]
    pub fn element(self) -> Type {
        match self.kind() {
            TypeKind::Vector { element, .. } | TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } => {
                *element
            }
            _ => self,
        }
    }

    /// The dimensions of a ranked type.
    pub fn shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Vector { shape, .. } => Some(shape),
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => shape.as_deref(),
            _ => None,
        }
    }

    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    /// Which dimensions of a vector are scalable; empty for other types.
    pub fn scalable_dims(self) -> &'static [bool] {
        match self.kind() {
            TypeKind::Vector { scalable, .. } => scalable,
            _ => &[],
        }
    }

    pub fn is_scalable(self) -> bool {
        self.scalable_dims().contains(&true)
    }

    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// `None` unless the shape is static and the product fits.
    pub fn element_count(self) -> Option<i64> {
        self.shape()?.iter().try_fold(1i64, |count, &size| if size < 0 { None } else { count.checked_mul(size) })
    }

    pub fn encoding(self) -> Option<&'static Attr> {
        match self.kind() {
            TypeKind::Tensor { encoding, .. } => encoding.as_ref(),
            _ => None,
        }
    }

    pub fn layout(self) -> Option<&'static Attr> {
        match self.kind() {
            TypeKind::MemRef { layout, .. } => layout.as_ref(),
            _ => None,
        }
    }

    pub fn memory_space(self) -> Option<&'static Attr> {
        match self.kind() {
            TypeKind::MemRef { space, .. } => space.as_ref(),
            _ => None,
        }
    }

    /// The same container around another element; for a scalar, `new` itself.
    pub fn with_element(self, new: Type) -> Type {
        if !self.is_shaped() {
            return new;
        }
        let mut kind = self.kind().clone();
        if let TypeKind::Vector { element, .. } | TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } =
            &mut kind
        {
            *element = new;
        }
        Type::new(kind)
    }

    /// The parameters, if this is the dialect type of that full name.
    pub fn as_instance(self, name: &str) -> Option<&'static Instance> {
        match self.kind() {
            TypeKind::Dialect(instance) if instance.def.name == name => Some(instance),
            _ => None,
        }
    }

    /// Whether both are unshaped, or their shapes could be equal at run time.
    pub fn has_compatible_shape(self, other: Type) -> bool {
        match (self.shape(), other.shape()) {
            (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| sizes_agree(a, b)),
            _ => self.is_shaped() == other.is_shaped(),
        }
    }
}

impl TypeKind {
    /// Visits what is nested directly in it, in the order that it is printed.
    pub fn for_each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        let (types, more, attrs): (&[Type], &[Type], _) = match self {
            Self::Complex(element) | Self::Vector { element, .. } => (std::slice::from_ref(element), &[], [&None; 2]),
            Self::Tuple(types) => (types, &[], [&None; 2]),
            Self::Function { inputs, results } => (inputs, results, [&None; 2]),
            Self::Tensor { element, encoding, .. } => (std::slice::from_ref(element), &[], [encoding, &None]),
            Self::MemRef { element, layout, space, .. } => (std::slice::from_ref(element), &[], [layout, space]),
            Self::Dialect(instance) => return instance.for_each_part(visit),
            _ => return,
        };
        types.iter().chain(more).for_each(|&ty| visit(Part::Type(ty)));
        attrs.into_iter().flatten().for_each(|attr| visit(Part::Attr(attr)));
    }
}

impl From<Type> for Attr {
    fn from(ty: Type) -> Self {
        Attr::new(AttrKind::Type(ty))
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}
