//! Enums, and the attributes that say which dimension plays which part.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, Form, Instance, ParamDef};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::DeclareParamSyntax;

use super::syntax::{
    parse_accuracy, parse_convolution_numbers, parse_dimension_numbers, write_accuracy, write_convolution_numbers,
    write_dimension_numbers,
};
use crate::common::attrs;

type Def = LazyLock<Arc<ParamDef>>;

pub const DIRECTIONS: &[Name] = &["EQ", "NE", "GE", "GT", "LE", "LT"];
pub const ORDERINGS: &[Name] = &["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"];
pub const PRECISIONS: &[Name] = &["DEFAULT", "HIGH", "HIGHEST"];
pub(super) const TRANSFORMS: &[Name] = &["FFT", "IFFT", "RFFT", "IRFFT"];
pub(super) const TRANSPOSITIONS: &[Name] = &["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"];
const ACCURACY_MODES: &[Name] = &["DEFAULT", "HIGHEST", "TOLERANCE"];

pub(super) static DIRECTION: Def =
    Def::new(|| keyword_enum("stablehlo.comparison_direction", "Which comparison to make", DIRECTIONS));
pub(super) static ORDERING: Def =
    Def::new(|| keyword_enum("stablehlo.comparison_type", "How values are ordered", ORDERINGS));
pub(super) static PRECISION: Def =
    Def::new(|| keyword_enum("stablehlo.precision", "How exact a product must be", PRECISIONS));
pub(super) static FFT: Def =
    Def::new(|| keyword_enum("stablehlo.fft_type", "Which Fourier transform to take", TRANSFORMS));
pub(super) static TRANSPOSE: Def =
    Def::new(|| keyword_enum("stablehlo.transpose", "Whether a matrix is transposed first", TRANSPOSITIONS));
pub(super) static DISTRIBUTION: Def = Def::new(|| {
    keyword_enum("stablehlo.rng_distribution", "How random numbers are distributed", &["UNIFORM", "NORMAL"])
});
pub(super) static GENERATOR: Def = Def::new(|| {
    keyword_enum("stablehlo.rng_algorithm", "How random bits are made", &["DEFAULT", "THREE_FRY", "PHILOX"])
});

/// A field of dimension numbers.
#[derive(Clone, Copy)]
pub enum Field {
    Single(Name),
    List(Name),
}

impl Field {
    pub fn name(self) -> Name {
        let (Self::Single(name) | Self::List(name)) = self;
        name
    }

    /// What it holds unless it is written.
    pub fn default_value(self) -> Attr {
        match self {
            Self::Single(_) => Attr::i64(0),
            Self::List(_) => Attr::i64_array([]),
        }
    }
}

pub(super) static DOT: Def = Def::new(|| {
    let fields = &[
        Field::List("lhs_batching_dimensions"),
        Field::List("rhs_batching_dimensions"),
        Field::List("lhs_contracting_dimensions"),
        Field::List("rhs_contracting_dimensions"),
    ];
    dimension_numbers("stablehlo.dot", "The dimensions that a product batches and contracts", fields)
});

pub(super) const GATHER_FIELDS: &[Field; 6] = &[
    Field::List("offset_dims"),
    Field::List("collapsed_slice_dims"),
    Field::List("operand_batching_dims"),
    Field::List("start_indices_batching_dims"),
    Field::List("start_index_map"),
    Field::Single("index_vector_dim"),
];

pub(super) static GATHER: Def = Def::new(|| {
    dimension_numbers("stablehlo.gather", "How a gather reads its indices and lays out its slices", GATHER_FIELDS)
});

pub(super) const SCATTER_FIELDS: &[Field; 6] = &[
    Field::List("update_window_dims"),
    Field::List("inserted_window_dims"),
    Field::List("input_batching_dims"),
    Field::List("scatter_indices_batching_dims"),
    Field::List("scatter_dims_to_operand_dims"),
    Field::Single("index_vector_dim"),
];

pub(super) static SCATTER: Def = Def::new(|| {
    dimension_numbers("stablehlo.scatter", "How a scatter reads its indices and its updates", SCATTER_FIELDS)
});

/// Two dimensions and then the spatial ones, for each of the input, the kernel and the output.
pub(super) const CONV_FIELDS: &[Field] = &[
    Field::Single("input_batch_dimension"),
    Field::Single("input_feature_dimension"),
    Field::List("input_spatial_dimensions"),
    Field::Single("kernel_input_feature_dimension"),
    Field::Single("kernel_output_feature_dimension"),
    Field::List("kernel_spatial_dimensions"),
    Field::Single("output_batch_dimension"),
    Field::Single("output_feature_dimension"),
    Field::List("output_spatial_dimensions"),
];

pub(super) static CONV: Def = Def::new(|| {
    let def = with_fields("stablehlo.conv", "The layouts of a convolution's tensors", CONV_FIELDS);
    Arc::new(def.syntax(parse_convolution_numbers, write_convolution_numbers))
});

pub(super) static CHANNEL: Def = Def::new(|| {
    let def = ParamDef::new("stablehlo.channel_handle", "Names a channel between devices");
    Arc::new(def.param("handle", attrs::int(64)).param("type", attrs::int(64)).format("`<` struct(params) `>`"))
});

const ALGORITHM_COUNTS: [Name; 3] = ["lhs_component_count", "rhs_component_count", "num_primitive_operations"];

pub(super) static ALGORITHM: Def = Def::new(|| {
    let mut def = ParamDef::new("stablehlo.dot_algorithm", "The precisions that a product is computed in");
    for name in ["lhs_precision_type", "rhs_precision_type", "accumulation_type"] {
        def = def.param(name, attrs::ty().written(Form::Type(None)));
    }
    for name in ALGORITHM_COUNTS {
        def = def.param(name, attrs::int(64));
    }
    def = def.param("allow_imprecise_accumulation", attrs::bool());
    Arc::new(def.format("`<` struct(params) `>`").verifier(verify_algorithm))
});

/// Which algorithms some hardware has changes with each version, so that is not checked.
fn verify_algorithm(algorithm: &Instance) -> Result<(), String> {
    match ALGORITHM_COUNTS.into_iter().find(|name| algorithm.param(name).and_then(Attr::as_i64) < Some(1)) {
        Some(name) => Err(format!("{} must be positive", name.replace('_', " "))),
        None => Ok(()),
    }
}

pub(super) static ALIAS: Def = Def::new(|| {
    let def = ParamDef::new("stablehlo.output_operand_alias", "Says that a result has the memory of an operand")
        .param("output_tuple_indices", integers())
        .param("operand_index", attrs::int(64))
        .param("operand_tuple_indices", integers());
    Arc::new(def.format("`<` struct(params) `>`"))
});

static ACCURACY_MODE: Def = Def::new(|| {
    let name = "stablehlo.result_accuracy_mode";
    attrs::enum_attr(name, "How the accuracy of a function is chosen", &EnumDef::new(name, Type::I32, ACCURACY_MODES))
});

/// The name and type of each limit on a function's error. One that is zero is absent.
pub(super) const TOLERANCES: [(Name, Type); 3] = [("atol", Type::F64), ("rtol", Type::F64), ("ulps", Type::I64)];

pub(super) static ACCURACY: Def = Def::new(|| {
    let mut def = ParamDef::new("stablehlo.result_accuracy", "How accurate a function must be");
    for (name, _) in TOLERANCES {
        def = def.optional_param(name, attrs::any(), None);
    }
    def = def.param("mode", AttrConstraint::instance(&ACCURACY_MODE));
    Arc::new(def.syntax(parse_accuracy, write_accuracy).verifier(verify_accuracy))
});

fn verify_accuracy(accuracy: &Instance) -> Result<(), String> {
    let has_tolerance = TOLERANCES.iter().any(|(name, _)| accuracy.param(name).is_some());
    let mode = accuracy.param("mode").and_then(Attr::enum_value).and_then(|case| ACCURACY_MODES.get(case as usize));
    match mode {
        Some(&mode) if has_tolerance && mode != "TOLERANCE" => {
            Err(format!("Invalid tolerances for ResultAccuracyAttr with mode {mode}, must be all zero."))
        }
        _ => Ok(()),
    }
}

pub(super) fn declare(dialect: &mut Dialect) {
    let enums = [&DIRECTION, &ORDERING, &PRECISION, &FFT, &TRANSPOSE, &DISTRIBUTION, &GENERATOR];
    for def in enums.into_iter().chain([
        &DOT,
        &GATHER,
        &SCATTER,
        &CONV,
        &CHANNEL,
        &ALGORITHM,
        &ALIAS,
        &ACCURACY_MODE,
        &ACCURACY,
    ]) {
        dialect.add_attr(def);
    }
}

pub fn integers() -> AttrConstraint {
    attrs::dense_array(Type::I64)
}

pub(super) fn non_negative(width: u32) -> AttrConstraint {
    attrs::int(width).and("whose value is non-negative", |attr| attr.as_i64() >= Some(0))
}

pub(super) fn positive(width: u32) -> AttrConstraint {
    attrs::int(width).and("whose value is positive", |attr| attr.as_i64() > Some(0))
}

pub fn constant_elements() -> AttrConstraint {
    AttrConstraint::new("constant vector/tensor attribute", Attr::is_elements)
}

/// An enum that is written `#dialect<name CASE>`.
pub fn keyword_enum(name: Name, summary: &'static str, cases: &[Name]) -> Arc<ParamDef> {
    let cases = AttrConstraint::enumerated(&EnumDef::new(name, Type::I32, cases));
    Arc::new(ParamDef::new(name, summary).param("value", cases).format("$value"))
}

fn with_fields(name: Name, summary: &'static str, fields: &[Field]) -> ParamDef {
    let mut def = ParamDef::new(name, summary);
    for field in fields {
        def = def.optional_param(field.name(), attrs::any(), Some(field.default_value()));
    }
    def
}

pub fn dimension_numbers(name: Name, summary: &'static str, fields: &'static [Field]) -> Arc<ParamDef> {
    Arc::new(with_fields(name, summary, fields).syntax(
        move |parser, values| parse_dimension_numbers(parser, fields, values),
        move |writer, values| write_dimension_numbers(writer, fields, values),
    ))
}
