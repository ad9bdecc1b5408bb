//! Declares the ops of `cf`.

use mlir_core::Type;
use mlir_core::def::{Dialect, EffectKind, Traits};
use mlir_syntax::{DeclareSyntax, Expressible, Usage};

use super::{interfaces, syntax, verify};
use crate::common::{attrs, types};

const BRANCH: Traits = Traits::PURE.union(Traits::TERMINATOR);

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("cf.assert", "Aborts with a message unless a condition holds")
        .operand("arg", types::int(1))
        .attr("msg", attrs::string())
        .effect(EffectKind::Write, None)
        .format("$arg `,` $msg attr-dict");
    dialect
        .op("cf.br", "Goes to a block")
        .variadic_operand("destOperands", types::any())
        .successor("dest")
        .traits(BRANCH)
        .with(interfaces::JUMP)
        .format("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict");
    dialect
        .op("cf.cond_br", "Goes to one of two blocks, as a condition says")
        .operand("condition", types::int(1))
        .variadic_operand("trueDestOperands", types::any())
        .variadic_operand("falseDestOperands", types::any())
        .optional_attr("branch_weights", attrs::dense_array(Type::I32))
        .successor("trueDest")
        .successor("falseDest")
        .traits(BRANCH | Traits::OPERAND_SEGMENTS)
        .with(interfaces::CONDITIONAL)
        .format(
            "$condition (`weights` `(` $branch_weights^ `)`)? `,`
             $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
             $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
        )
        .verifier(verify::weights);
    dialect
        .op("cf.switch", "Goes to the block for an integer's value, or to the default")
        .operand("flag", types::any_integer())
        .variadic_operand("defaultOperands", types::any())
        .nested_operand("caseOperands", types::any(), "case_operand_segments")
        .optional_attr("case_values", attrs::integer_elements())
        .attr("case_operand_segments", attrs::dense_array(Type::I32))
        .successor("defaultDestination")
        .variadic_successor("caseDestinations")
        .traits(BRANCH | Traits::OPERAND_SEGMENTS)
        .with(interfaces::SWITCH)
        .syntax(syntax::parse_switch, syntax::print_switch)
        .with(Expressible::new(syntax::has_plain_cases))
        .with(Usage(" %$flag : $type, [\n\tdefault: ^$block\n]"))
        .verifier(verify::switch);
}
