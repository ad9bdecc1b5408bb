//! `cf`: branches between the blocks of a region.

mod rules;
pub mod switch;
mod switch_patterns;

use mlir_core::def::{Branch, Dialect, EffectKind, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, Type};
use mlir_syntax::{DeclareSyntax, Expressible, Usage};

use crate::common::{attrs, types};

const BRANCH: Traits = Traits::PURE.union(Traits::TERMINATOR);

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("cf", "Branches between blocks");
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
        .with(Branch { operands: |op, _| 0..op.operands().len(), taken: |_, _| Some(0) })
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
        .with(CONDITIONAL)
        .format(
            "$condition (`weights` `(` $branch_weights^ `)`)? `,`
             $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
             $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
        )
        .verifier(verify_weights);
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
        .with(switch::BRANCH)
        .syntax(switch::parse, switch::print)
        .with(Expressible::new(switch::has_plain_cases))
        .with(Usage(" %$flag : $type, [\n\tdefault: ^$block\n]"))
        .verifier(switch::verify);
    rules::attach(&mut dialect);
    dialect
}

/// A branch whose operand groups are the condition and what goes to each successor.
pub const CONDITIONAL: Branch = Branch {
    operands: |op, successor| op.slot_range(mlir_core::def::Slot::Operand(1 + successor.min(1))),
    taken: |_, constants| Some(usize::from(!constants.first()?.as_ref()?.as_bool()?)),
};

pub fn verify_weights(op: Op, v: &mut Verifier) -> Option<()> {
    let mut weights = op.attr("branch_weights").and_then(Attr::as_i32s).filter(|weights| weights.len() > 0)?;
    let (count, successors) = (weights.len(), op.successors().len());
    if count != successors {
        return v
            .error(format_args!(
                "expects number of branch weights to match number of successors: {count} vs {successors}"
            ))
            .stop();
    }
    if weights.all(|weight| weight == 0) { v.error("branch weights cannot all be zero").stop() } else { Some(()) }
}
