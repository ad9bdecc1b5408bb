//! Declares the ops of `func`.

use std::sync::Arc;

use mlir_core::def::{BlockCount, Call, Dialect, OpDef, Rule, Traits};
use mlir_core::{Type, Types};
use mlir_syntax::{DeclareSyntax, Usage};

use super::verify;
use crate::common::function::{self, with_argument_attrs};
use crate::common::{attrs, types};
use crate::named;

pub(super) fn declare(dialect: &mut Dialect) {
    declare_functions(dialect);
    declare_calls(dialect);
}

fn declare_functions(dialect: &mut Dialect) {
    let func = dialect
        .op("func.func", "Defines a function, or with no body declares one")
        .attr("sym_name", attrs::symbol_name())
        .attr("function_type", attrs::type_of("type attribute of function type", |ty| ty.signature().is_some()))
        .optional_attr("sym_visibility", attrs::string());
    with_argument_attrs(func)
        .optional_attr("no_inline", attrs::unit())
        .region("body", BlockCount::Any)
        .traits(Traits::AFFINE_SCOPE | Traits::ALLOCATION_SCOPE | Traits::FUNCTION | Traits::SYMBOL | Traits::ISOLATED)
        .default_dialect("func")
        .syntax(function::parse, function::print)
        .with(Usage(" @$name($arguments) -> $results {\n\t$body\n}"))
        .verifier(verify::declaration);
    dialect
        .op("func.return", "Leaves the function with these results")
        .variadic_operand("operands", types::any())
        .traits(Traits::PURE | Traits::TERMINATOR | Traits::RETURN_LIKE)
        .inside(&["func.func"])
        .format("attr-dict ($operands^ `:` type($operands))?")
        .verifier(verify::returned);
    dialect
        .op("func.constant", "Gives a function as a value")
        .attr("value", attrs::flat_symbol_ref())
        .result("", types::any())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .with(named!("f"))
        .format("attr-dict $value `:` type(results)")
        .symbol_verifier(verify::constant);
}

fn declare_calls(dialect: &mut Dialect) {
    let call = dialect
        .op("func.call", "Calls a function by its name")
        .attr("callee", attrs::flat_symbol_ref())
        .variadic_operand("operands", types::any());
    with_argument_attrs(call)
        .optional_attr("no_inline", attrs::unit())
        .variadic_result("", types::any())
        .with(Call { callee: "callee", arguments: "operands" })
        .format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)")
        .symbol_verifier(verify::call);

    let indirect = dialect
        .op("func.call_indirect", "Calls the function that a value holds")
        .operand("callee", types::function())
        .variadic_operand("callee_operands", types::any())
        .variadic_result("results", types::any())
        .with(Call { callee: "callee", arguments: "callee_operands" })
        .format("$callee `(` $callee_operands `)` attr-dict `:` type($callee)");
    types_from_callee(indirect, "callee input types match argument types", "callee_operands", verify::input_types);
    types_from_callee(indirect, "callee result types match result types", "results", verify::result_types);
    with_argument_attrs(indirect).verifier(verify::indirect_call);
}

/// Says that the types of a group of operands or results follow from the callee's type.
fn types_from_callee(op: &mut OpDef, summary: &'static str, group: &str, derive: fn(Type) -> Option<Types>) {
    let from = op.declared_slot("callee");
    let to = op.declared_slot(group);
    op.relation(summary, Rule::Derived { from, to, derive: Arc::new(derive) });
}
