//! The types of `llvm`, and which builtin types it shares.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{Dialect, Instance, ParamDef};
use mlir_core::{Attr, FloatFormat, Name, Type, TypeKind, Types};
use mlir_syntax::DeclareParamSyntax;

use super::syntax::types::{self as syntax, DIRECTIVES};
use crate::common::attrs;

pub(super) type Def = LazyLock<Arc<ParamDef>>;

pub static POINTER: Def = LazyLock::new(|| {
    ParamDef::new("llvm.ptr", "LLVM pointer type")
        .optional_param("addressSpace", attrs::int(32), Some(Attr::int(Type::I32, 0)))
        .format("(`<` $addressSpace^ `>`)?")
        .into()
});

pub static ARRAY: Def = LazyLock::new(|| {
    ParamDef::new("llvm.array", "LLVM array type")
        .param("elementType", attrs::ty())
        .param("numElements", attrs::int(64))
        .verifier(|array| check_held(array, "elementType", "array element", is_storable))
        .format_with("`<` $numElements `x` custom<PrettyLLVMType>($elementType) `>`", DIRECTIVES)
        .into()
});

pub static FUNCTION: Def = LazyLock::new(|| {
    ParamDef::new("llvm.func", "LLVM function type")
        .param("returnType", attrs::ty())
        .param("params", attrs::array())
        .param("varArg", attrs::bool())
        .verifier(|function| {
            let can_be_returned = |ty| !matches!(mnemonic(ty), "func" | "metadata" | "label");
            let can_be_passed = |ty| !matches!(mnemonic(ty), "func" | "void");
            check_held(function, "returnType", "function result", can_be_returned)?;
            check_held(function, "params", "function argument", can_be_passed)
        })
        .syntax(syntax::parse_function, syntax::write_function)
        .into()
});

/// One with no `body` is opaque.
pub static STRUCT: Def = LazyLock::new(|| {
    ParamDef::new("llvm.struct", "LLVM struct type")
        .optional_param("name", attrs::string(), None)
        .optional_param("body", attrs::array(), None)
        .optional_param("packed", attrs::unit(), None)
        .verifier(|structure| check_held(structure, "body", "LLVM structure element", is_storable))
        .syntax(syntax::parse_struct, syntax::write_struct)
        .into()
});

static TARGET: Def = LazyLock::new(|| {
    ParamDef::new("llvm.target", "LLVM target-specific extension type")
        .param("extTypeName", attrs::string())
        .param("typeParams", attrs::array())
        .param("intParams", attrs::array())
        .syntax(syntax::parse_target, syntax::write_target)
        .into()
});

pub static VOID: Def = LazyLock::new(|| ParamDef::new("llvm.void", "The result of a function that has none").into());
pub static TOKEN: Def = LazyLock::new(|| ParamDef::new("llvm.token", "LLVM token type").into());

pub(super) static ALL: LazyLock<Vec<Arc<ParamDef>>> = LazyLock::new(|| {
    let plain = [
        ("llvm.label", "The type of a block"),
        ("llvm.metadata", "The type of metadata that is passed to an intrinsic"),
        ("llvm.ppc_fp128", "PowerPC's 128-bit float: a pair of doubles"),
        ("llvm.x86_amx", "A tile register of x86's matrix extension"),
    ];
    let shared = [&POINTER, &ARRAY, &FUNCTION, &STRUCT, &TARGET, &VOID, &TOKEN].map(|def| Arc::clone(def));
    shared.into_iter().chain(plain.map(|(name, summary)| ParamDef::new(name, summary).into())).collect()
});

pub(super) fn declare(dialect: &mut Dialect) {
    for def in ALL.iter() {
        dialect.add_type(def);
    }
}

/// The types that a parameter holds: one, or an array of them.
fn held(instance: &Instance, param: &str) -> impl Iterator<Item = Type> {
    let held = instance.param(param).map(|attr| attr.as_array().unwrap_or(std::slice::from_ref(attr)));
    held.into_iter().flatten().filter_map(Attr::as_type)
}

/// Checks each type that a parameter holds. The error calls it by its `role`.
fn check_held(instance: &Instance, param: &str, role: &str, is_valid: fn(Type) -> bool) -> Result<(), String> {
    match held(instance, param).find(|&ty| !is_valid(ty)) {
        Some(invalid) => Err(format!("invalid {role} type: '{invalid}'")),
        None => Ok(()),
    }
}

/// The mnemonic of one of this dialect's types, or nothing for any other type.
pub(super) fn mnemonic(ty: Type) -> Name {
    match ty.kind() {
        TypeKind::Dialect(instance) => instance.def.name.strip_prefix("llvm.").unwrap_or_default(),
        _ => "",
    }
}

/// Whether it can be the type of a global, or a part of an aggregate.
pub(super) fn is_storable(ty: Type) -> bool {
    !matches!(mnemonic(ty), "void" | "label" | "metadata" | "func" | "token")
}

pub fn is_pointer(ty: Type) -> bool {
    mnemonic(ty) == "ptr"
}

pub fn is_aggregate(ty: Type) -> bool {
    matches!(mnemonic(ty), "struct" | "array")
}

pub fn is_float(ty: Type) -> bool {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.float_format(), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || mnemonic(ty) == "ppc_fp128"
}

pub fn is_vector(ty: Type) -> bool {
    let element = ty.element();
    ty.is_vector()
        && ty.rank() == Some(1)
        && (element.is_signless_integer() || is_float(element) || is_pointer(element) || is_generic_pointer(element))
}

/// Of the `ptr` dialect.
fn is_generic_pointer(ty: Type) -> bool {
    ty.as_instance("ptr.ptr").is_some() || matches!(ty.kind(), TypeKind::Opaque { dialect: "ptr", .. })
}

/// Whether LLVM has this kind of type, whatever it holds.
pub fn is_compatible_outer(ty: Type) -> bool {
    !mnemonic(ty).is_empty()
        || is_generic_pointer(ty)
        || ty.is_signless_integer()
        || is_float(ty)
        || (ty.is_vector() && ty.rank() == Some(1))
}

/// Whether LLVM has this type and all that it holds.
pub fn is_compatible(ty: Type) -> bool {
    let mut pending = Types::from_slice(&[ty]);
    // A type may hold another many times over, so each is looked into only once.
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(ty) = pending.pop() {
        match ty.kind() {
            TypeKind::Opaque { dialect: "llvm", .. } => {}
            _ if !is_compatible_outer(ty) => return false,
            TypeKind::Vector { element, .. } => pending.push(*element),
            TypeKind::Dialect(own) if !is_pointer(ty) && seen.insert(std::ptr::from_ref(own)) => {
                pending.extend(own.def.params.iter().flat_map(|param| held(own, param.name)));
            }
            _ => {}
        }
    }
    true
}

pub fn address_space(pointer: Type) -> Option<i64> {
    pointer.as_instance("llvm.ptr")?.param("addressSpace")?.as_i64()
}

pub fn array(element: Type, length: i64) -> Type {
    ARRAY.ty([element.into(), Attr::i64(length)])
}

/// The element type and the length.
pub fn as_array(ty: Type) -> Option<(Type, i64)> {
    let array = ty.as_instance("llvm.array")?;
    Some((array.param("elementType")?.as_type()?, array.param("numElements")?.as_i64()?))
}

/// What nested arrays hold. Any other type stands for itself.
pub fn innermost(mut ty: Type) -> Type {
    while let Some((element, _)) = as_array(ty) {
        ty = element;
    }
    ty
}

/// A struct with no name.
pub fn structure(fields: impl IntoIterator<Item = Type>) -> Type {
    let name = None;
    let body = Attr::array(fields.into_iter().map(Attr::from));
    Type::new(TypeKind::Dialect(STRUCT.instance([name, Some(body)])))
}

/// Each is a type attribute. An opaque struct has none.
pub fn fields(ty: Type) -> Option<&'static [Attr]> {
    Some(ty.as_instance("llvm.struct")?.param("body").and_then(Attr::as_array).unwrap_or_default())
}

/// The type at a position within an aggregate, or why there is none.
pub(super) fn element_at(container: Type, position: &[i64]) -> Result<Type, String> {
    let mut ty = container;
    for &index in position {
        let part = if let Some((element, length)) = as_array(ty) {
            // A length is unsigned.
            (index >= 0 && (index as u64) < length as u64).then_some(element)
        } else if let Some(fields) = fields(ty) {
            usize::try_from(index).ok().and_then(|index| fields.get(index)?.as_type())
        } else {
            return Err(format!("expected LLVM IR structure/array type, got: '{ty}'"));
        };
        ty = part.ok_or_else(|| format!("position out of bounds: {index}"))?;
    }
    Ok(ty)
}

/// The type of so many lanes picked from a vector.
pub(super) fn shuffled(source: Type, lanes: usize) -> Type {
    Type::new(TypeKind::Vector {
        shape: [lanes as i64].into(),
        scalable: [source.is_scalable()].into(),
        element: source.element(),
    })
}

/// The parts of an `!llvm.func`.
pub struct Function {
    pub inputs: Types,
    /// `None` for `void`.
    pub result: Option<Type>,
    pub is_variadic: bool,
}

impl Function {
    pub fn of(ty: Type) -> Option<Self> {
        let own = ty.as_instance("llvm.func")?;
        let result = held(own, "returnType").find(|&result| mnemonic(result) != "void");
        Some(Self { inputs: held(own, "params").collect(), result, is_variadic: own.param("varArg")?.as_bool()? })
    }

    pub fn ty(&self) -> Type {
        let result = self.result.unwrap_or_else(|| VOID.ty([]));
        let inputs = self.inputs.iter().copied().map(Attr::from);
        FUNCTION.ty([result.into(), Attr::array(inputs), Attr::bool(self.is_variadic)])
    }
}
