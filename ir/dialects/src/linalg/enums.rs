//! The enums of `linalg`.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, ParamDef};
use mlir_core::{Attr, Name, Type};

use crate::common::attrs::enum_attr;

const UNARY: &[Name] =
    &["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf"];
const BINARY: &[Name] =
    &["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf"];
const TERNARY: &[Name] = &["select"];
pub(super) const ITERATORS: [Name; 2] = ["parallel", "reduction"];

type Declared = LazyLock<Arc<ParamDef>>;

pub(super) static ITERATOR_TYPE: Declared =
    LazyLock::new(|| declared("linalg.iterator_type", "Iterator type", "::mlir::utils::IteratorType", &ITERATORS));

pub(super) static TYPE_FN: Declared = LazyLock::new(|| {
    declared("linalg.type_fn", "How an element is cast", "::mlir::linalg::TypeFn", &["cast_signed", "cast_unsigned"])
});

pub(super) static ELEMENTWISE_KIND: Declared = LazyLock::new(|| {
    let cases = [UNARY, BINARY, TERNARY].concat();
    declared("linalg.elementwise_kind", "A function of elements", "::mlir::linalg::ElementwiseKind", &cases)
});

/// The attribute for each of [`ITERATORS`].
pub(super) static ITERATOR_ATTRS: LazyLock<[Attr; 2]> =
    LazyLock::new(|| [0, 1].map(|value| case(&ITERATOR_TYPE, value)));

fn declared(name: Name, summary: &'static str, class: &'static str, cases: &[Name]) -> Arc<ParamDef> {
    enum_attr(name, summary, &EnumDef::new(class, Type::I32, cases))
}

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .add_attr(&ITERATOR_TYPE)
        .add_attr(&TYPE_FN)
        .add_attr(&ELEMENTWISE_KIND)
        .add_attr(&declared("linalg.unary_fn", "A function of one element", "::mlir::linalg::UnaryFn", UNARY))
        .add_attr(&declared("linalg.binary_fn", "A function of two elements", "::mlir::linalg::BinaryFn", BINARY))
        .add_attr(&declared("linalg.ternary_fn", "A function of three elements", "::mlir::linalg::TernaryFn", TERNARY));
}

pub(super) fn case(def: &Arc<ParamDef>, value: u64) -> Attr {
    def.attr([Attr::int(Type::I32, value)])
}

pub(super) fn constraint(def: &Arc<ParamDef>) -> AttrConstraint {
    AttrConstraint::instance(def).summarized(def.params[0].constraint.summary.clone())
}

/// The function that an `#linalg.elementwise_kind` names.
pub(super) fn function_of(kind: &Attr) -> Option<Name> {
    kind.as_instance(ELEMENTWISE_KIND.name)?;
    UNARY.iter().chain(BINARY).chain(TERNARY).nth(kind.enum_value()? as usize).copied()
}

pub(super) fn arity(function: Name) -> usize {
    1 + usize::from(BINARY.contains(&function)) + 2 * usize::from(TERNARY.contains(&function))
}
