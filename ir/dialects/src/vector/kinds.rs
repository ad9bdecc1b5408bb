//! The enums of `vector`, and the constraints that its ops share.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, EnumDef, OpDef, ParamDef, TypeConstraint};
use mlir_core::{Attr, Name, Op, Type};

use crate::common::attrs::enum_attr;

pub(super) const COMBINERS: [Name; 13] = [
    "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf",
];

pub(super) const ITERATORS: [Name; 2] = ["parallel", "reduction"];

pub(super) static COMBINING: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let cases = EnumDef::new("::mlir::vector::CombiningKind", Type::I32, &COMBINERS);
    enum_attr("vector.kind", "Kind of combining function for contractions and reductions", &cases)
});

pub(super) static ITERATOR: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let cases = EnumDef::new("::mlir::vector::IteratorType", Type::I32, &ITERATORS);
    enum_attr("vector.iterator_type", "Iterator type", &cases)
});

pub(super) static PUNCTUATION: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let keywords = ["no_punctuation", "newline", "comma", "open", "close"];
    let cases = EnumDef::new("::mlir::vector::PrintPunctuation", Type::I32, &keywords);
    enum_attr("vector.punctuation", "Punctuation for separating vectors or vector elements", &cases)
});

pub(super) fn case(def: &Arc<ParamDef>, value: u64) -> Attr {
    def.attr([Attr::int(Type::I32, value)])
}

/// Declares a `kind` that is `add` unless it is written.
pub(super) fn with_default_kind(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("kind", AttrConstraint::instance(&COMBINING), case(&COMBINING, 0))
}

/// The keyword of the op's `kind`.
pub(super) fn combiner(op: Op) -> Option<Name> {
    COMBINERS.get(op.attr("kind")?.enum_value()? as usize).copied()
}

pub(super) fn can_combine(combiner: &str, element: Type) -> bool {
    let is_integral = element.is_integer() || element.is_index();
    match combiner {
        "add" | "mul" => is_integral || element.is_float(),
        _ if combiner.ends_with('f') => element.is_float(),
        _ => is_integral,
    }
}

pub(super) fn vector_where(summary: &'static str, test: fn(Type) -> bool) -> TypeConstraint {
    TypeConstraint::new(summary, move |ty| ty.is_vector() && test(ty))
}

/// A vector of one dimension or more.
pub(super) fn ranked() -> TypeConstraint {
    vector_where("vector of any type values", |ty| ty.rank() != Some(0))
}

pub(super) fn fixed() -> TypeConstraint {
    vector_where("fixed-length vector of any type values", |ty| !ty.is_scalable())
}

/// A vector of `i1` of any rank.
pub(super) fn any_mask() -> TypeConstraint {
    vector_where("vector of 1-bit signless integer values", |ty| ty.element() == Type::I1)
}

pub(super) fn ranked_mask() -> TypeConstraint {
    vector_where("vector of 1-bit signless integer values", |ty| ty.element() == Type::I1 && ty.rank() != Some(0))
}
