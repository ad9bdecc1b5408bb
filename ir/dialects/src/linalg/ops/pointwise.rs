//! The named ops that compute each element on its own.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Name};
use mlir_syntax::DeclareSyntax;

use super::{DeclareStructured, named_op};
use crate::linalg::attributes::{self, Binary, Function, Unary};
use crate::linalg::support::{Indexing, Payload, layout, rank_of_init};
use crate::linalg::{syntax, verify};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_functions(dialect);
    declare_fills(dialect);

    named_op(dialect, "linalg.copy", "Copies each element, cast to the destination's type", Payload::CastInput)
        .cast_attr()
        .structured(Indexing::Pointwise);

    dialect
        .op("linalg.elementwise", "Applies a function to elements that maps pick out")
        .inputs_and_outputs()
        .implied_body()
        .attr("kind", attributes::function())
        .optional_default_attr("indexing_maps", attributes::indexing_maps(), Attr::array([]))
        .syntax(syntax::parse_elementwise, syntax::print_elementwise)
        .structured(Indexing::Listed { loop_count: rank_of_init });
}

fn declare_functions(dialect: &mut Dialect) {
    unary(dialect, "linalg.abs", "The absolute value of each element", Unary::Abs);
    unary(dialect, "linalg.ceil", "Each element, rounded up", Unary::Ceil);
    unary(dialect, "linalg.erf", "The error function of each element", Unary::Erf);
    unary(dialect, "linalg.exp", "The exponential of each element", Unary::Exp);
    unary(dialect, "linalg.floor", "Each element, rounded down", Unary::Floor);
    unary(dialect, "linalg.log", "The natural logarithm of each element", Unary::Log);
    unary(dialect, "linalg.negf", "The negation of each element", Unary::Negf);
    unary(dialect, "linalg.reciprocal", "One over each element", Unary::Reciprocal);
    unary(dialect, "linalg.round", "Each element, rounded to the nearest integer", Unary::Round);
    unary(dialect, "linalg.rsqrt", "One over the square root of each element", Unary::Rsqrt);
    unary(dialect, "linalg.sqrt", "The square root of each element", Unary::Sqrt);
    unary(dialect, "linalg.square", "The square of each element", Unary::Square);
    unary(dialect, "linalg.tanh", "The hyperbolic tangent of each element", Unary::Tanh);

    binary(dialect, "linalg.add", "The sum of each pair of elements", Binary::Add);
    binary(dialect, "linalg.div", "The signed quotient of each pair of elements", Binary::Div);
    binary(dialect, "linalg.div_unsigned", "The unsigned quotient of each pair of elements", Binary::DivUnsigned);
    binary(dialect, "linalg.max", "The signed maximum of each pair of elements", Binary::MaxSigned);
    binary(dialect, "linalg.min", "The signed minimum of each pair of elements", Binary::MinSigned);
    binary(dialect, "linalg.mul", "The product of each pair of elements", Binary::Mul);
    binary(dialect, "linalg.powf", "Each element of one operand to the power of the other's", Binary::Powf);
    binary(dialect, "linalg.sub", "The difference of each pair of elements", Binary::Sub);

    applying(dialect, "linalg.select", "Each element from one of two operands, as a mask says", Function::Select);
}

fn unary(dialect: &mut Dialect, name: Name, summary: &'static str, function: Unary) {
    applying(dialect, name, summary, Function::Unary(function));
}

fn binary(dialect: &mut Dialect, name: Name, summary: &'static str, function: Binary) {
    applying(dialect, name, summary, Function::Binary(function));
}

fn applying(dialect: &mut Dialect, name: Name, summary: &'static str, function: Function) {
    named_op(dialect, name, summary, Payload::Apply(function)).structured(Indexing::Pointwise);
}

fn declare_fills(dialect: &mut Dialect) {
    named_op(dialect, "linalg.fill", "Sets every element to one value", Payload::Input)
        .tag("FillOpInterface")
        .verifier(verify::fill)
        .structured(Indexing::Pointwise);

    let layout = layout! { for m, n: min[], max[], seed[] => output[m, n] };
    named_op(dialect, "linalg.fill_rng_2d", "Fills a matrix with pseudo-random numbers from a range", Payload::Random)
        .structured(Indexing::Fixed(layout));
}
