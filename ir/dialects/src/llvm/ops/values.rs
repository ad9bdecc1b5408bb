//! Constants, and the ops that take parts out of aggregates and vectors or put them in.

use mlir_core::Type;
use mlir_core::def::{Dialect, Traits, TypeConstraint};
use mlir_syntax::{DeclareSyntax, Expressible};

use crate::common::{attrs, types};
use crate::llvm::support::{aggregate, any, primitive, vector};
use crate::llvm::syntax::directives::{DIRECTIVES, has_inferred_lanes};
use crate::llvm::types::TOKEN;
use crate::llvm::verify::{constants, values as verify};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_constants(dialect);
    declare_on_aggregates(dialect);
    declare_on_vectors(dialect);
}

fn declare_constants(dialect: &mut Dialect) {
    dialect
        .op("llvm.mlir.constant", "A number, a string, or an aggregate or vector of numbers")
        .attr("value", attrs::any())
        .result("res", any())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .format("`(` $value `)` attr-dict `:` type($res)")
        .verifier(constants::constant);
    for (name, summary) in [
        ("llvm.mlir.poison", "A poison value"),
        ("llvm.mlir.undef", "An undefined value"),
        ("llvm.mlir.zero", "The value whose bits are all zero, such as a null pointer"),
    ] {
        dialect
            .op(name, summary)
            .result("res", any())
            .traits(Traits::PURE | Traits::CONSTANT_LIKE)
            .format("attr-dict `:` type($res)");
    }
    dialect
        .op("llvm.mlir.none", "The empty token")
        .result("res", TypeConstraint::exactly("LLVM token type", TOKEN.ty([])))
        .traits(Traits::PURE)
        .format("attr-dict `:` type($res)");
}

fn declare_on_aggregates(dialect: &mut Dialect) {
    dialect
        .op("llvm.extractvalue", "The part of a struct or array at a position")
        .operand("container", aggregate())
        .attr("position", attrs::dense_array(Type::I64))
        .result("res", any())
        .traits(Traits::PURE)
        .format_with(
            "$container `` $position attr-dict `:` type($container)
             custom<InsertExtractValueElementType>(type($res), ref(type($container)), ref($position))",
            DIRECTIVES,
        )
        .verifier(verify::extract_value);
    dialect
        .op("llvm.insertvalue", "A copy of a struct or array with a part put at a position")
        .operand("container", aggregate())
        .operand("value", primitive())
        .attr("position", attrs::dense_array(Type::I64))
        .result("res", aggregate())
        .traits(Traits::PURE)
        .same_types(&["container", "res"])
        .format_with(
            "$value `,` $container `` $position attr-dict `:` type($container)
             custom<InsertExtractValueElementType>(type($value), ref(type($container)), ref($position))",
            DIRECTIVES,
        )
        .verifier(verify::insert_value);
}

fn declare_on_vectors(dialect: &mut Dialect) {
    dialect
        .op("llvm.extractelement", "One lane of a vector")
        .operand("vector", vector())
        .operand("position", types::signless_integer())
        .result("res", any())
        .traits(Traits::PURE)
        .derived_type("result type matches vector element type", ("vector", "res"), |ty| Some(ty.element()))
        .format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)");
    dialect
        .op("llvm.insertelement", "A copy of a vector with one lane replaced")
        .operand("vector", vector())
        .operand("value", primitive())
        .operand("position", types::signless_integer())
        .result("res", vector())
        .traits(Traits::PURE)
        .derived_type("argument type matches vector element type", ("vector", "value"), |ty| Some(ty.element()))
        .same_types(&["res", "vector"])
        .format("$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)");
    dialect
        .op("llvm.shufflevector", "Picks lanes from two vectors by their numbers")
        .operand("v1", vector())
        .operand("v2", vector())
        .attr("mask", attrs::dense_array(Type::I32))
        .result("res", vector())
        .traits(Traits::PURE)
        .same_types(&["v1", "v2"])
        .format_with(
            "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))",
            DIRECTIVES,
        )
        .with(Expressible::new(has_inferred_lanes))
        .verifier(verify::shuffle);
}
