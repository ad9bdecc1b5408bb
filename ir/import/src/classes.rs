//! The classes of builtin types and attributes, under the names that C++, IRDL and Python give them.

use mlir_core::def::{Instance, Truth};
use mlir_core::{Attr, AttrKind, FloatFormat, Name, Part, Type, TypeKind};

#[derive(Clone, Copy)]
pub(crate) enum BuiltinClass {
    Type(fn(Type) -> bool),
    Float(FloatFormat),
    Attr(fn(&Attr) -> bool),
}

/// The classes that a dialect's type or attribute can join, by declaring the interface.
const OPEN_CLASSES: [&str; 7] = [
    "ShapedType",
    "FloatType",
    "TypedAttr",
    "ElementsAttr",
    "LocationAttr",
    "MemRefLayoutAttrInterface",
    "ValueSemantics",
];

/// `Float8E5M2Type` in C++ and Python, and `F32Type` in Python.
fn float_format(class: &str) -> Option<FloatFormat> {
    match class.strip_suffix("Type")? {
        "BFloat16" | "BF16" => Some(FloatFormat::BF16),
        "FloatTF32" | "TF32" => FloatFormat::from_name("tf32"),
        name => FloatFormat::from_name(&format!("f{}", name.strip_prefix("Float").or(name.strip_prefix('F'))?)),
    }
}

/// The element type of a class such as `DenseI64ArrayAttr`.
pub(crate) fn dense_array_element(class: &str) -> Option<Type> {
    Some(match class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")? {
        "Bool" => Type::I1,
        "I8" => Type::I8,
        "I16" => Type::I16,
        "I32" => Type::I32,
        "I64" => Type::I64,
        "F32" => Type::F32,
        "F64" => Type::F64,
        _ => return None,
    })
}

fn dense_of(attr: &Attr, element: fn(Type) -> bool) -> bool {
    attr.as_dense().is_some_and(|dense| element(dense.ty().element()))
}

impl BuiltinClass {
    /// By its C++ name, without `mlir::`.
    pub fn named(name: &str) -> Option<Self> {
        let ty = Self::Type;
        let attr = Self::Attr;
        Some(match name {
            "Type" => ty(|_| true),
            "IntegerType" => ty(Type::is_integer),
            "IndexType" => ty(Type::is_index),
            "FloatType" => ty(Type::is_float),
            "ComplexType" => ty(Type::is_complex),
            "NoneType" => ty(|ty| ty == Type::NONE),
            "TupleType" => ty(|ty| matches!(ty.kind(), TypeKind::Tuple(_))),
            "FunctionType" => ty(|ty| ty.signature().is_some()),
            "ShapedType" => ty(Type::is_shaped),
            "ValueSemantics" => ty(|ty| ty.is_vector() || ty.is_tensor()),
            "VectorType" => ty(Type::is_vector),
            "FixedVectorType" => ty(|ty| ty.is_vector() && !ty.is_scalable()),
            "ScalableVectorType" => ty(Type::is_scalable),
            "TensorType" => ty(Type::is_tensor),
            "RankedTensorType" => ty(|ty| ty.is_tensor() && ty.shape().is_some()),
            "UnrankedTensorType" => ty(|ty| ty.is_tensor() && ty.shape().is_none()),
            "BaseMemRefType" => ty(Type::is_memref),
            "MemRefType" => ty(|ty| ty.is_memref() && ty.shape().is_some()),
            "UnrankedMemRefType" => ty(|ty| ty.is_memref() && ty.shape().is_none()),
            "Attribute" => attr(|_| true),
            "UnitAttr" => attr(Attr::is_unit),
            "BoolAttr" => attr(|attr| attr.as_bool().is_some()),
            "IntegerAttr" => attr(|attr| attr.as_int().is_some()),
            "FloatAttr" => attr(|attr| attr.as_float().is_some()),
            "StringAttr" => attr(|attr| attr.as_bytes().is_some()),
            "TypeAttr" => attr(|attr| attr.as_type().is_some()),
            "TypedAttr" => attr(|attr| attr.ty().is_some()),
            "ArrayAttr" => attr(|attr| attr.as_array().is_some()),
            "DictionaryAttr" => attr(|attr| attr.as_dictionary().is_some()),
            "SymbolRefAttr" => attr(|attr| attr.as_symbol_path().is_some()),
            "FlatSymbolRefAttr" => attr(|attr| matches!(attr.as_symbol_path(), Some([_]))),
            "AffineMapAttr" => attr(|attr| attr.as_affine_map().is_some()),
            "IntegerSetAttr" => attr(|attr| attr.as_integer_set().is_some()),
            "LocationAttr" => attr(|attr| attr.as_location().is_some()),
            "DistinctAttr" => attr(|attr| matches!(attr.kind(), AttrKind::Distinct { .. })),
            "StridedLayoutAttr" => attr(|attr| matches!(attr.kind(), AttrKind::Strided { .. })),
            "MemRefLayoutAttrInterface" => {
                attr(|attr| matches!(attr.kind(), AttrKind::Strided { .. } | AttrKind::AffineMap(_)))
            }
            "ElementsAttr" => attr(Attr::is_elements),
            "DenseElementsAttr" => {
                attr(|attr| matches!(attr.kind(), AttrKind::Dense(_) | AttrKind::DenseStrings { .. }))
            }
            "DenseIntOrFPElementsAttr" | "DenseTypedElementsAttr" => attr(|attr| attr.as_dense().is_some()),
            "DenseIntElementsAttr" => attr(|attr| dense_of(attr, |ty| ty.is_integer() || ty.is_index())),
            "DenseFPElementsAttr" => attr(|attr| dense_of(attr, Type::is_float)),
            "DenseStringElementsAttr" => attr(|attr| matches!(attr.kind(), AttrKind::DenseStrings { .. })),
            "DenseResourceElementsAttr" => attr(|attr| matches!(attr.kind(), AttrKind::DenseResource { .. })),
            "SparseElementsAttr" => attr(|attr| matches!(attr.kind(), AttrKind::Sparse { .. })),
            "DenseArrayAttr" => attr(|attr| attr.dense_array_element().is_some()),
            "DenseBoolArrayAttr" => attr(|attr| attr.dense_array_element() == Some(Type::I1)),
            "DenseI8ArrayAttr" => attr(|attr| attr.dense_array_element() == Some(Type::I8)),
            "DenseI16ArrayAttr" => attr(|attr| attr.dense_array_element() == Some(Type::I16)),
            "DenseI32ArrayAttr" => attr(|attr| attr.dense_array_element() == Some(Type::I32)),
            "DenseI64ArrayAttr" => attr(|attr| attr.dense_array_element() == Some(Type::I64)),
            "DenseF32ArrayAttr" => attr(|attr| attr.dense_array_element() == Some(Type::F32)),
            "DenseF64ArrayAttr" => attr(|attr| attr.dense_array_element() == Some(Type::F64)),
            _ => Self::Float(float_format(name)?),
        })
    }

    /// Whether `part` is of this class, which is called `name`.
    pub fn contains(self, name: &str, part: Part<'_>) -> Truth {
        let holds = match (self, part) {
            (_, Part::Type(ty)) if ty == Type::UNKNOWN => return None,
            (Self::Type(test), Part::Type(ty)) => test(ty),
            (Self::Float(format), Part::Type(ty)) => ty.float_format() == Some(format),
            (Self::Attr(test), Part::Attr(attr)) => test(attr),
            _ => return None,
        };
        match Provenance::of(part) {
            Provenance::Instance(instance) => Some(holds || instance.def.tags.contains(&name)),
            Provenance::Unread(_) if !holds && OPEN_CLASSES.contains(&name) => None,
            _ => Some(holds),
        }
    }
}

/// Who defines a type or attribute.
#[derive(Clone, Copy)]
pub(crate) enum Provenance<'a> {
    Builtin,
    Instance(&'a Instance),
    /// Text of this dialect's, or with `None` a type that we do not know at all.
    Unread(Option<Name>),
}

impl<'a> Provenance<'a> {
    pub fn of(part: Part<'a>) -> Self {
        match part {
            Part::Type(ty) => match ty.kind() {
                TypeKind::Dialect(instance) => Self::Instance(instance),
                TypeKind::Opaque { dialect, .. } => Self::Unread(Some(dialect)),
                TypeKind::Unknown => Self::Unread(None),
                _ => Self::Builtin,
            },
            Part::Attr(attr) => match attr.kind() {
                AttrKind::Dialect(instance) => Self::Instance(instance),
                AttrKind::Opaque { dialect, .. } => Self::Unread(Some(dialect)),
                _ => Self::Builtin,
            },
        }
    }

    /// Whether it is the dialect type or attribute of that full name.
    pub fn is(self, name: &str) -> Truth {
        match self {
            Self::Instance(instance) => Some(instance.def.name == name),
            Self::Unread(dialect) if dialect.is_none_or(|dialect| dialect == mlir_core::def::dialect_of(name)) => None,
            _ => Some(false),
        }
    }
}

/// Each builtin kind's registered name, which IRDL uses, and its C++ class.
pub(crate) const REGISTERED: &[(&str, &str)] = &[
    ("!builtin.integer", "IntegerType"),
    ("!builtin.index", "IndexType"),
    ("!builtin.complex", "ComplexType"),
    ("!builtin.none", "NoneType"),
    ("!builtin.tuple", "TupleType"),
    ("!builtin.function", "FunctionType"),
    ("!builtin.vector", "VectorType"),
    ("!builtin.tensor", "RankedTensorType"),
    ("!builtin.unranked_tensor", "UnrankedTensorType"),
    ("!builtin.memref", "MemRefType"),
    ("!builtin.unranked_memref", "UnrankedMemRefType"),
    ("#builtin.unit", "UnitAttr"),
    ("#builtin.integer", "IntegerAttr"),
    ("#builtin.float", "FloatAttr"),
    ("#builtin.string", "StringAttr"),
    ("#builtin.type", "TypeAttr"),
    ("#builtin.array", "ArrayAttr"),
    ("#builtin.dictionary", "DictionaryAttr"),
    ("#builtin.symbol_ref", "SymbolRefAttr"),
    ("#builtin.affine_map", "AffineMapAttr"),
    ("#builtin.integer_set", "IntegerSetAttr"),
    ("#builtin.distinct", "DistinctAttr"),
    ("#builtin.strided_layout", "StridedLayoutAttr"),
    ("#builtin.dense_array", "DenseArrayAttr"),
    ("#builtin.dense_int_or_fp_elements", "DenseIntOrFPElementsAttr"),
    ("#builtin.dense_string_elements", "DenseStringElementsAttr"),
    ("#builtin.dense_resource_elements", "DenseResourceElementsAttr"),
    ("#builtin.sparse_elements", "SparseElementsAttr"),
];

/// The name that the kind of `part` is registered under, without its `!` or `#`.
pub(crate) fn registered_name(part: Part<'_>) -> Option<String> {
    match (Provenance::of(part), part) {
        (Provenance::Instance(instance), _) => Some(instance.def.name.to_owned()),
        (Provenance::Unread(_), _) => None,
        (_, Part::Type(ty)) if let Some(format) = ty.float_format() => Some(format!("builtin.{}", format.name())),
        _ => {
            let holds = |class| BuiltinClass::named(class).and_then(|known| known.contains(class, part)) == Some(true);
            REGISTERED.iter().find(|(_, class)| holds(class)).map(|(name, _)| name[1..].to_owned())
        }
    }
}
