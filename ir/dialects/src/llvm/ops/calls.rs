//! Calls: plain, of an intrinsic, and with a block to unwind to.

use mlir_core::def::{AttrConstraint, Call, Dialect, OpDef, Traits};
use mlir_core::{Name, Type};
use mlir_syntax::{DeclareSyntax, Expressible};

use crate::common::attrs;
use crate::common::function::with_argument_attrs;
use crate::llvm::attributes::{TAIL_CALL, case, named, with_aliasing, with_convention, with_fast_math, with_flags};
use crate::llvm::support::{any, function_type};
use crate::llvm::syntax::calls as syntax;
use crate::llvm::verify::control as verify;

pub(super) fn declare(dialect: &mut Dialect) {
    declare_call(dialect);
    declare_invoke(dialect);
    declare_intrinsic_call(dialect);
    declare_landing_pad(dialect);
}

fn declare_call(dialect: &mut Dialect) {
    let call = dialect.op("llvm.call", "Calls a function by its name, or through a pointer");
    with_callee(call);
    with_fast_math(call);
    with_convention(call)
        .default_attr("TailCallKind", AttrConstraint::instance(&TAIL_CALL), case(&TAIL_CALL, 0))
        .optional_attr("memory_effects", named("llvm.memory_effects", ""))
        .syntax(syntax::parse_call, syntax::print_call)
        .symbol_verifier(verify::callee);
    with_flags(call, &["convergent", "no_unwind", "will_return"]);
    with_bundles_and_result(call, "result");
    with_argument_attrs(call);
    with_flags(call, &["no_inline", "always_inline", "inline_hint"]);
    with_aliasing(call);
}

fn declare_invoke(dialect: &mut Dialect) {
    let invoke = dialect.op("llvm.invoke", "Calls a function, then goes to one block, or another if it throws");
    with_callee(invoke);
    with_argument_attrs(invoke)
        .variadic_operand("normalDestOperands", any())
        .variadic_operand("unwindDestOperands", any())
        .optional_attr("branch_weights", attrs::dense_array(Type::I32))
        .successor("normalDest")
        .successor("unwindDest")
        .traits(Traits::TERMINATOR)
        .syntax(syntax::parse_invoke, syntax::print_invoke)
        .verifier(verify::unwind_destination);
    with_convention(invoke);
    with_bundles_and_result(invoke, "result");
}

fn declare_intrinsic_call(dialect: &mut Dialect) {
    let intrinsic = dialect
        .op("llvm.call_intrinsic", "Calls one of LLVM's intrinsics by its name")
        .attr("intrin", attrs::string())
        .variadic_operand("args", any())
        .syntax(syntax::parse_intrinsic, syntax::print_intrinsic)
        .verifier(verify::intrinsic_name);
    with_fast_math(intrinsic);
    with_bundles_and_result(intrinsic, "results");
    with_argument_attrs(intrinsic);
}

fn declare_landing_pad(dialect: &mut Dialect) {
    let pad = dialect.op("llvm.landingpad", "Receives an exception that matches one of its clauses");
    with_flags(pad, &["cleanup"])
        .variadic_operand("", any())
        .result("res", any())
        .syntax(syntax::parse_landing_pad, syntax::print_landing_pad)
        .with(Expressible::new(syntax::is_plain_landing_pad))
        .verifier(verify::landing_pad);
}

fn with_callee(op: &mut OpDef) -> &mut OpDef {
    op.optional_attr("var_callee_type", function_type())
        .optional_attr("callee", attrs::flat_symbol_ref())
        .variadic_operand("callee_operands", any())
        .with(Call { callee: "callee", arguments: "callee_operands" })
        .verifier(verify::call)
}

fn with_bundles_and_result(op: &mut OpDef, result: Name) -> &mut OpDef {
    op.nested_operand("op_bundle_operands", any(), "op_bundle_sizes")
        .attr("op_bundle_sizes", attrs::dense_array(Type::I32))
        .optional_attr("op_bundle_tags", attrs::array())
        .optional_result(result, any())
        .traits(Traits::OPERAND_SEGMENTS)
        .with(Expressible::new(syntax::is_plain_call))
        .verifier(verify::bundles)
}
