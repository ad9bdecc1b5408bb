//! The terminators that stay within a function, or leave it.

use mlir_core::Type;
use mlir_core::def::{Dialect, Traits};
use mlir_syntax::{DeclareSyntax, Expressible};

use crate::cf;
use crate::common::{attrs, types};
use crate::llvm::attributes::named;
use crate::llvm::support::any;
use crate::llvm::syntax::directives::DIRECTIVES;
use crate::llvm::verify::control as verify;

const BRANCH: Traits = Traits::PURE.union(Traits::TERMINATOR);

pub(super) fn declare(dialect: &mut Dialect) {
    let annotation = named("llvm.loop_annotation", "");
    dialect
        .op("llvm.br", "Goes to a block")
        .variadic_operand("destOperands", any())
        .optional_attr("loop_annotation", &annotation)
        .successor("dest")
        .traits(BRANCH)
        .format("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict");
    dialect
        .op("llvm.cond_br", "Goes to one of two blocks, as a condition says")
        .operand("condition", types::int(1))
        .variadic_operand("trueDestOperands", any())
        .variadic_operand("falseDestOperands", any())
        .optional_attr("branch_weights", attrs::dense_array(Type::I32))
        .optional_attr("loop_annotation", &annotation)
        .successor("trueDest")
        .successor("falseDest")
        .traits(BRANCH | Traits::OPERAND_SEGMENTS)
        .format(
            "$condition (`weights` `(` $branch_weights^ `)`)? `,`
             $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
             $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
        )
        .verifier(cf::verify_weights);
    dialect
        .op("llvm.switch", "Goes to the block for an integer's value, or to the default")
        .operand("value", types::signless_integer())
        .variadic_operand("defaultOperands", types::any())
        .nested_operand("caseOperands", types::any(), "case_operand_segments")
        .optional_attr("case_values", attrs::integer_elements())
        .attr("case_operand_segments", attrs::dense_array(Type::I32))
        .optional_attr("branch_weights", attrs::dense_array(Type::I32))
        .successor("defaultDestination")
        .variadic_successor("caseDestinations")
        .traits(BRANCH | Traits::OPERAND_SEGMENTS)
        .format_with(
            "$value `:` type($value) `,` $defaultDestination (`(` $defaultOperands^ `:` type($defaultOperands) `)`)?
             custom<SwitchOpCases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands))
             attr-dict",
            DIRECTIVES,
        )
        .with(Expressible::new(cf::has_plain_cases))
        .verifier(cf::verify_weights)
        .verifier(verify::switch);
    dialect
        .op("llvm.return", "Leaves the function, with its result if it has one")
        .optional_operand("arg", any())
        .traits(BRANCH | Traits::RETURN_LIKE)
        .format("attr-dict ($arg^ `:` type($arg))?")
        .verifier(verify::returned);
    dialect.op("llvm.unreachable", "Ends a block that is never run").traits(Traits::TERMINATOR).format("attr-dict");
}
