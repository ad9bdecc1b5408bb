//! The attributes of `linalg`, which are all enums, and the constraints on its ops' attributes.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, OpDef, ParamDef};
use mlir_core::{Attr, Name, Type};

use crate::common::attrs::{self, enum_attr};

#[derive(Clone, Copy)]
pub(super) enum Unary {
    Exp,
    Log,
    Abs,
    Ceil,
    Floor,
    Negf,
    Reciprocal,
    Round,
    Sqrt,
    Rsqrt,
    Square,
    Tanh,
    Erf,
}

#[derive(Clone, Copy)]
pub(super) enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    DivUnsigned,
    MaxSigned,
    MinSigned,
    MaxUnsigned,
    MinUnsigned,
    Powf,
}

/// What an `#linalg.elementwise_kind` names.
#[derive(Clone, Copy)]
pub(super) enum Function {
    Unary(Unary),
    Binary(Binary),
    Select,
}

/// In the order of their values in `#linalg.elementwise_kind`.
const FUNCTIONS: &[(Name, Function)] = &[
    ("exp", Function::Unary(Unary::Exp)),
    ("log", Function::Unary(Unary::Log)),
    ("abs", Function::Unary(Unary::Abs)),
    ("ceil", Function::Unary(Unary::Ceil)),
    ("floor", Function::Unary(Unary::Floor)),
    ("negf", Function::Unary(Unary::Negf)),
    ("reciprocal", Function::Unary(Unary::Reciprocal)),
    ("round", Function::Unary(Unary::Round)),
    ("sqrt", Function::Unary(Unary::Sqrt)),
    ("rsqrt", Function::Unary(Unary::Rsqrt)),
    ("square", Function::Unary(Unary::Square)),
    ("tanh", Function::Unary(Unary::Tanh)),
    ("erf", Function::Unary(Unary::Erf)),
    ("add", Function::Binary(Binary::Add)),
    ("sub", Function::Binary(Binary::Sub)),
    ("mul", Function::Binary(Binary::Mul)),
    ("div", Function::Binary(Binary::Div)),
    ("div_unsigned", Function::Binary(Binary::DivUnsigned)),
    ("max_signed", Function::Binary(Binary::MaxSigned)),
    ("min_signed", Function::Binary(Binary::MinSigned)),
    ("max_unsigned", Function::Binary(Binary::MaxUnsigned)),
    ("min_unsigned", Function::Binary(Binary::MinUnsigned)),
    ("powf", Function::Binary(Binary::Powf)),
    ("select", Function::Select),
];

impl Function {
    pub fn of(kind: &Attr) -> Option<Self> {
        kind.as_instance(ELEMENTWISE_KIND.name)?;
        FUNCTIONS.get(kind.enum_value()? as usize).map(|&(_, function)| function)
    }

    pub fn arity(self) -> usize {
        match self {
            Self::Unary(_) => 1,
            Self::Binary(_) => 2,
            Self::Select => 3,
        }
    }
}

/// How an integer is read when it is cast to or from another type.
#[derive(Clone, Copy)]
pub(super) enum Casting {
    Signed,
    Unsigned,
}

impl Casting {
    /// What an op's `cast` says. On an op that declares none, an attribute of that name means nothing.
    pub fn of(def: &OpDef, cast: Option<&Attr>) -> Self {
        let says_unsigned = cast.and_then(Attr::enum_value) == Some(Self::Unsigned as u64);
        if says_unsigned && def.attr_def("cast").is_some() { Self::Unsigned } else { Self::Signed }
    }

    pub fn attr(self) -> Attr {
        case(&TYPE_FN, self as u64)
    }
}

/// How the custom form of `linalg.generic` spells each value of `#linalg.iterator_type`.
const ITERATORS: [Name; 2] = ["parallel", "reduction"];

/// The attribute for each of [`ITERATORS`].
static ITERATOR_ATTRS: LazyLock<[Attr; 2]> =
    LazyLock::new(|| std::array::from_fn(|value| case(&ITERATOR_TYPE, value as u64)));

/// The `#linalg.iterator_type` that a string spells.
pub(super) fn iterator_type_named(name: &Attr) -> Option<&'static Attr> {
    let name = name.as_bytes()?;
    ITERATOR_ATTRS.get(ITERATORS.iter().position(|known| known.as_bytes() == name)?)
}

/// The string that spells a `#linalg.iterator_type`.
pub(super) fn name_of_iterator_type(iterator_type: &Attr) -> Option<Attr> {
    ITERATORS.get(iterator_type.enum_value()? as usize).map(Attr::string)
}

/// The algorithm F(m, r) of a Winograd convolution.
#[derive(Clone, Copy)]
pub(super) struct Winograd {
    name: Name,
    /// `m`
    pub output_tile_size: i64,
    /// `r`
    pub filter_size: i64,
}

impl Winograd {
    /// In the order of their values.
    const ALL: [Self; 3] = [
        Self { name: "F_2_3", output_tile_size: 2, filter_size: 3 },
        Self { name: "F_4_3", output_tile_size: 4, filter_size: 3 },
        Self { name: "F_2_5", output_tile_size: 2, filter_size: 5 },
    ];

    /// What an op's `fmr` says.
    pub fn of(fmr: &Attr) -> Option<Self> {
        Self::ALL.get(fmr.enum_value()? as usize).copied()
    }

    pub fn input_tile_size(self) -> i64 {
        self.output_tile_size + self.filter_size - 1
    }
}

type Declared = LazyLock<Arc<ParamDef>>;

static ITERATOR_TYPE: Declared =
    LazyLock::new(|| declared("linalg.iterator_type", "Iterator type", "::mlir::utils::IteratorType", &ITERATORS));

static TYPE_FN: Declared = LazyLock::new(|| {
    declared("linalg.type_fn", "How an element is cast", "::mlir::linalg::TypeFn", &["cast_signed", "cast_unsigned"])
});

pub(super) static ELEMENTWISE_KIND: Declared = LazyLock::new(|| {
    let cases: Vec<Name> = FUNCTIONS.iter().map(|&(name, _)| name).collect();
    declared("linalg.elementwise_kind", "A function of elements", "::mlir::linalg::ElementwiseKind", &cases)
});

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&ITERATOR_TYPE).add_attr(&TYPE_FN).add_attr(&ELEMENTWISE_KIND);
    for (arity, name, summary, class) in [
        (1, "linalg.unary_fn", "A function of one element", "::mlir::linalg::UnaryFn"),
        (2, "linalg.binary_fn", "A function of two elements", "::mlir::linalg::BinaryFn"),
        (3, "linalg.ternary_fn", "A function of three elements", "::mlir::linalg::TernaryFn"),
    ] {
        let functions = FUNCTIONS.iter().filter(|(_, function)| function.arity() == arity);
        let cases: Vec<Name> = functions.map(|&(name, _)| name).collect();
        dialect.add_attr(&declared(name, summary, class, &cases));
    }
}

fn declared(name: Name, summary: &'static str, class: &'static str, cases: &[Name]) -> Arc<ParamDef> {
    enum_attr(name, summary, &EnumDef::new(class, Type::I32, cases))
}

fn case(def: &Arc<ParamDef>, value: u64) -> Attr {
    def.attr([Attr::int(Type::I32, value)])
}

fn any_case(def: &Arc<ParamDef>) -> AttrConstraint {
    AttrConstraint::instance(def).summarized(def.params[0].constraint.summary.clone())
}

pub(super) fn casting() -> AttrConstraint {
    any_case(&TYPE_FN)
}

pub(super) fn function() -> AttrConstraint {
    any_case(&ELEMENTWISE_KIND)
}

pub(super) fn winograd_algorithm() -> AttrConstraint {
    let names = Winograd::ALL.map(|algorithm| algorithm.name);
    AttrConstraint::enumerated(&EnumDef::new("mlir::linalg::WinogradConv2DFmr", Type::I32, &names))
}

pub(super) fn iterator_types() -> AttrConstraint {
    attrs::array_of("Iterator type should be an enum.", any_case(&ITERATOR_TYPE))
}

pub(super) fn indexing_maps() -> AttrConstraint {
    attrs::array_of("AffineMap array attribute", attrs::affine_map())
}
