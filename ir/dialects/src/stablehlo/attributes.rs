//! Enums, and the attributes that say which dimension plays which part.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, Form, ParamDef};
use mlir_core::render::Writer;
use mlir_core::{Attr, Name, Op, Type};
use mlir_syntax::{DeclareParamSyntax, Parsed, Parser};

use super::product_syntax::{parse_layouts, write_layouts};
use crate::common::attrs;

type Def = LazyLock<Arc<ParamDef>>;

pub(super) const DIRECTIONS: &[Name] = &["EQ", "NE", "GE", "GT", "LE", "LT"];
pub(super) const ORDERINGS: &[Name] = &["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"];
pub(super) const PRECISIONS: &[Name] = &["DEFAULT", "HIGH", "HIGHEST"];

pub(super) static DIRECTION: Def =
    Def::new(|| keyword("stablehlo.comparison_direction", "Which comparison to make", DIRECTIONS));
pub(super) static ORDERING: Def =
    Def::new(|| keyword("stablehlo.comparison_type", "How values are ordered", ORDERINGS));
pub(super) static PRECISION: Def =
    Def::new(|| keyword("stablehlo.precision", "How exact a product must be", PRECISIONS));
pub(super) static FFT: Def =
    Def::new(|| keyword("stablehlo.fft_type", "Which Fourier transform to take", &["FFT", "IFFT", "RFFT", "IRFFT"]));
pub(super) static TRANSPOSE: Def = Def::new(|| {
    let cases = ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"];
    keyword("stablehlo.transpose", "Whether a matrix is transposed first", &cases)
});
pub(super) static DISTRIBUTION: Def =
    Def::new(|| keyword("stablehlo.rng_distribution", "How random numbers are distributed", &["UNIFORM", "NORMAL"]));
pub(super) static GENERATOR: Def =
    Def::new(|| keyword("stablehlo.rng_algorithm", "How random bits are made", &["DEFAULT", "THREE_FRY", "PHILOX"]));

pub(super) static DOT: Def = Def::new(|| {
    let fields = &[
        "lhs_batching_dimensions",
        "rhs_batching_dimensions",
        "lhs_contracting_dimensions",
        "rhs_contracting_dimensions",
    ];
    dimension_numbers("stablehlo.dot", "The dimensions that a product batches and contracts", fields)
});
pub(super) static GATHER: Def = Def::new(|| {
    let fields = &[
        "offset_dims",
        "collapsed_slice_dims",
        "operand_batching_dims",
        "start_indices_batching_dims",
        "start_index_map",
        "index_vector_dim",
    ];
    dimension_numbers("stablehlo.gather", "How a gather reads its indices and lays out its slices", fields)
});
pub(super) static SCATTER: Def = Def::new(|| {
    let fields = &[
        "update_window_dims",
        "inserted_window_dims",
        "input_batching_dims",
        "scatter_indices_batching_dims",
        "scatter_dims_to_operand_dims",
        "index_vector_dim",
    ];
    dimension_numbers("stablehlo.scatter", "How a scatter reads its indices and its updates", fields)
});

/// Two dimensions and then the spatial ones, for each of the input, the kernel and the output.
const CONV_FIELDS: &[Name] = &[
    "input_batch_dimension",
    "input_feature_dimension",
    "input_spatial_dimensions",
    "kernel_input_feature_dimension",
    "kernel_output_feature_dimension",
    "kernel_spatial_dimensions",
    "output_batch_dimension",
    "output_feature_dimension",
    "output_spatial_dimensions",
];

pub(super) static CONV: Def = Def::new(|| {
    let parse =
        |p: &mut Parser, values: &mut [Option<Attr>]| {
            p.enclosed("<", ">", |p| {
                if p.eat("raw") { parse_fields(p, CONV_FIELDS, values) } else { parse_layouts(p, values) }
            })
        };
    let write = |w: &mut Writer, values: &[Option<Attr>]| {
        if write_layouts(w.text("<"), values).is_none() {
            write_fields(w.text("raw "), CONV_FIELDS, values);
        }
        w.text(">");
    };
    Arc::new(with_fields("stablehlo.conv", "The layouts of a convolution's tensors", CONV_FIELDS).syntax(parse, write))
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

pub(super) fn one(def: &Arc<ParamDef>) -> AttrConstraint {
    AttrConstraint::instance(def)
}

pub(super) fn integers() -> AttrConstraint {
    attrs::dense_array(Type::I64)
}

/// An enum that is written `#dialect<name CASE>`.
pub(super) fn keyword(name: Name, summary: &'static str, cases: &[Name]) -> Arc<ParamDef> {
    let cases = AttrConstraint::enumerated(&EnumDef::new(name, Type::I32, cases));
    Arc::new(ParamDef::new(name, summary).param("value", cases).format("$value"))
}

/// The fields of the dimension numbers in the attribute `name`. A single dimension is a list of one.
pub(super) fn fields<const N: usize>(op: Op, name: &str, def: &ParamDef) -> Option<[Vec<i64>; N]> {
    let params = op.attr(name)?.as_instance(def.name)?.params.iter().flatten();
    let lists: Option<Vec<_>> = params.map(|field| field.to_i64s().or_else(|| Some(vec![field.as_i64()?]))).collect();
    lists?.try_into().ok()
}

/// A field whose name is a plural holds a list.
fn empty(field: &str) -> Attr {
    if field.ends_with("_dim") || field.ends_with("_dimension") { Attr::i64(0) } else { Attr::i64_array([]) }
}

fn with_fields(name: Name, summary: &'static str, fields: &[Name]) -> ParamDef {
    let add = |def: ParamDef, field: &Name| def.optional_param(field, attrs::any(), Some(empty(field)));
    fields.iter().fold(ParamDef::new(name, summary), add)
}

fn dimension_numbers(name: Name, summary: &'static str, fields: &'static [Name]) -> Arc<ParamDef> {
    Arc::new(with_fields(name, summary, fields).syntax(
        move |p, values| p.enclosed("<", ">", |p| parse_fields(p, fields, values)),
        move |w, values| _ = write_fields(w.text("<"), fields, values).text(">"),
    ))
}

/// `a = [0, 1], b = 2`, in any order and perhaps with a comma after the last.
fn parse_fields(p: &mut Parser, fields: &[Name], values: &mut [Option<Attr>]) -> Parsed {
    while !p.at(">") {
        let span = p.span();
        let Some(index) = p.eat_one_of(fields) else {
            return p.expected(format_args!("one of: `{}`", fields.join("`, `")));
        };
        p.expect("=")?;
        let is_single = empty(fields[index]).as_int().is_some();
        let value = if is_single { Attr::i64(p.integer()?) } else { p.bracketed_array(Type::I64)? };
        if values[index].replace(value).is_some() {
            return p.error(span, format_args!("duplicated `{}` entry", fields[index]));
        } else if !p.eat(",") {
            break;
        }
    }
    Ok(())
}

fn write_fields<'w>(w: &'w mut Writer, fields: &[Name], values: &[Option<Attr>]) -> &'w mut Writer {
    let given = fields.iter().zip(values.iter().flatten()).filter(|(field, value)| **value != empty(field));
    w.list(given, |w, (field, value)| match value.as_i64() {
        Some(number) => w.text(field).text(" = ").number(number),
        None => w.text(field).text(" = ").stripped_attr(value),
    })
}
