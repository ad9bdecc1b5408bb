//! Enums, and the attributes that say which dimension plays which part.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, Form, ParamDef};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::DeclareParamSyntax;

use super::syntax::{
    parse_convolution_numbers, parse_dimension_numbers, write_convolution_numbers, write_dimension_numbers,
};
use crate::common::attrs;

type Def = LazyLock<Arc<ParamDef>>;

pub const DIRECTIONS: &[Name] = &["EQ", "NE", "GE", "GT", "LE", "LT"];
pub const ORDERINGS: &[Name] = &["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"];
pub const PRECISIONS: &[Name] = &["DEFAULT", "HIGH", "HIGHEST"];

pub(super) static DIRECTION: Def =
    Def::new(|| keyword_enum("stablehlo.comparison_direction", "Which comparison to make", DIRECTIONS));
pub(super) static ORDERING: Def =
    Def::new(|| keyword_enum("stablehlo.comparison_type", "How values are ordered", ORDERINGS));
pub(super) static PRECISION: Def =
    Def::new(|| keyword_enum("stablehlo.precision", "How exact a product must be", PRECISIONS));
pub(super) static FFT: Def = Def::new(|| {
    keyword_enum("stablehlo.fft_type", "Which Fourier transform to take", &["FFT", "IFFT", "RFFT", "IRFFT"])
});
pub(super) static TRANSPOSE: Def = Def::new(|| {
    let cases = ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"];
    keyword_enum("stablehlo.transpose", "Whether a matrix is transposed first", &cases)
});
pub(super) static DISTRIBUTION: Def = Def::new(|| {
    keyword_enum("stablehlo.rng_distribution", "How random numbers are distributed", &["UNIFORM", "NORMAL"])
});
pub(super) static GENERATOR: Def = Def::new(|| {
    keyword_enum("stablehlo.rng_algorithm", "How random bits are made", &["DEFAULT", "THREE_FRY", "PHILOX"])
});

/// A field of dimension numbers.
#[derive(Clone, Copy)]
pub(super) enum Field {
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

pub(super) static GATHER: Def = Def::new(|| {
    let fields = &[
        Field::List("offset_dims"),
        Field::List("collapsed_slice_dims"),
        Field::List("operand_batching_dims"),
        Field::List("start_indices_batching_dims"),
        Field::List("start_index_map"),
        Field::Single("index_vector_dim"),
    ];
    dimension_numbers("stablehlo.gather", "How a gather reads its indices and lays out its slices", fields)
});

pub(super) static SCATTER: Def = Def::new(|| {
    let fields = &[
        Field::List("update_window_dims"),
        Field::List("inserted_window_dims"),
        Field::List("input_batching_dims"),
        Field::List("scatter_indices_batching_dims"),
        Field::List("scatter_dims_to_operand_dims"),
        Field::Single("index_vector_dim"),
    ];
    dimension_numbers("stablehlo.scatter", "How a scatter reads its indices and its updates", fields)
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

pub(super) static ALGORITHM: Def = Def::new(|| {
    let mut def = ParamDef::new("stablehlo.dot_algorithm", "The precisions that a product is computed in");
    for name in ["lhs_precision_type", "rhs_precision_type", "accumulation_type"] {
        def = def.param(name, attrs::ty().written(Form::Type(None)));
    }
    for name in ["lhs_component_count", "rhs_component_count", "num_primitive_operations"] {
        def = def.param(name, attrs::int(64));
    }
    Arc::new(def.param("allow_imprecise_accumulation", attrs::bool()).format("`<` struct(params) `>`"))
});

pub(super) fn declare(dialect: &mut Dialect) {
    let enums = [&DIRECTION, &ORDERING, &PRECISION, &FFT, &TRANSPOSE, &DISTRIBUTION, &GENERATOR];
    for def in enums.into_iter().chain([&DOT, &GATHER, &SCATTER, &CONV, &CHANNEL, &ALGORITHM]) {
        dialect.add_attr(def);
    }
}

pub fn integers() -> AttrConstraint {
    attrs::dense_array(Type::I64)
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

fn dimension_numbers(name: Name, summary: &'static str, fields: &'static [Field]) -> Arc<ParamDef> {
    Arc::new(with_fields(name, summary, fields).syntax(
        move |parser, values| parse_dimension_numbers(parser, fields, values),
        move |writer, values| write_dimension_numbers(writer, fields, values),
    ))
}
