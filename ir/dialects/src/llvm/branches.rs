//! The terminators that stay within a function, or leave it.

use mlir_core::def::{Branch, Dialect, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::attributes::named;
use super::constraints::any;
use super::directives::DIRECTIVES;
use crate::cf;
use crate::common::{attrs, types};

const BRANCH: Traits = Traits::PURE.union(Traits::TERMINATOR);

pub(super) fn declare(dialect: &mut Dialect) {
    let annotation = named("llvm.loop_annotation", "");
    dialect
        .op("llvm.br", "Goes to a block")
        .variadic_operand("destOperands", any())
        .optional_attr("loop_annotation", &annotation)
        .successor("dest")
        .traits(BRANCH)
        .with(Branch { operands: |op, _| 0..op.operands().len(), taken: |_, _| None })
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
        .with(Branch { taken: |_, _| None, ..cf::CONDITIONAL })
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
        .with(Branch { taken: |_, _| None, ..cf::switch::BRANCH })
        .format_with(
            "$value `:` type($value) `,` $defaultDestination (`(` $defaultOperands^ `:` type($defaultOperands) `)`)?
             custom<SwitchOpCases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands))
             attr-dict",
            DIRECTIVES,
        )
        .with(Expressible::new(cf::switch::has_plain_cases))
        .verifier(cf::verify_weights)
        .verifier(verify_switch);
    dialect
        .op("llvm.return", "Leaves the function, with its result if it has one")
        .optional_operand("arg", any())
        .traits(BRANCH | Traits::RETURN_LIKE)
        .format("attr-dict ($arg^ `:` type($arg))?")
        .verifier(verify_return);
    dialect.op("llvm.unreachable", "Ends a block that is never run").traits(Traits::TERMINATOR).format("attr-dict");
}

fn verify_switch(op: Op, v: &mut Verifier) -> Option<()> {
    let (values, flag) = (op.attr("case_values").and_then(Attr::ty), op.operand(0).ty());
    let (element, count) = values.map_or((flag, 0), |ty| (ty.element(), ty.element_count().unwrap_or(0)));
    ensure!(
        v,
        count + 1 == op.successors().len() as i64,
        "expects number of case values to match number of case destinations"
    );
    ensure!(v, element == flag, "expects case value type to match condition value type");
    Some(())
}

fn verify_return(op: Op, v: &mut Verifier) -> Option<()> {
    let function = op.parent().filter(|parent| parent.is("llvm.func"))?;
    let message = match (op.operands().types().next(), function.signature()?.1.first()) {
        (Some(_), None) => "expected no operands",
        (None, Some(_)) => "expected 1 operand",
        (Some(ty), Some(&expected)) if ty.surely_differs(expected) => "mismatching result types",
        _ => return Some(()),
    };
    v.op_error(message).note(function, "when returning from function").stop()
}
