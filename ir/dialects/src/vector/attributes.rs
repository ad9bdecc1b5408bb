//! The enums of `vector`.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{Dialect, EnumDef, ParamDef};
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

pub(super) const ADD: u64 = 0;
pub(super) const NEWLINE: u64 = 1;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&COMBINING).add_attr(&ITERATOR).add_attr(&PUNCTUATION);
}

pub(super) fn case(def: &Arc<ParamDef>, value: u64) -> Attr {
    def.attr([Attr::int(Type::I32, value)])
}

/// The keyword of the op's `kind`.
pub(super) fn combiner(op: Op) -> Option<Name> {
    COMBINERS.get(op.attr("kind")?.enum_value()? as usize).copied()
}
