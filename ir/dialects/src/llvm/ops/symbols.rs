//! Functions, global variables and aliases, and their addresses.

use mlir_core::def::{AttrConstraint, BlockCount, Dialect, OpDef, Traits};
use mlir_core::{Attr, Type};
use mlir_syntax::DeclareSyntax;

use crate::common::attrs;
use crate::common::function::with_argument_attrs;
use crate::llvm::attributes::{
    LINKAGE, UNNAMED_ADDRESSES, case, named, one_of, with_convention, with_flags, with_visibility,
};
use crate::llvm::support::{function_type, pointer};
use crate::llvm::syntax::symbols as syntax;
use crate::llvm::verify::symbols as verify;

pub(super) fn declare(dialect: &mut Dialect) {
    declare_function(dialect);
    declare_global(dialect);
    declare_alias(dialect);
    dialect
        .op("llvm.mlir.addressof", "The address of a global or a function")
        .attr("global_name", attrs::flat_symbol_ref())
        .result("res", pointer())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .format("$global_name attr-dict `:` qualified(type($res))")
        .symbol_verifier(verify::address_of);
}

fn declare_function(dialect: &mut Dialect) {
    let function = dialect
        .op("llvm.func", "Defines a function, or with no body declares one")
        .attr("sym_name", attrs::string())
        .optional_attr("sym_visibility", attrs::string())
        .attr("function_type", function_type())
        .default_attr("linkage", AttrConstraint::instance(&LINKAGE), case(&LINKAGE, 0))
        .optional_attr("dso_local", attrs::unit());
    with_convention(function)
        .region("body", BlockCount::Any)
        .traits(Traits::AFFINE_SCOPE | Traits::ALLOCATION_SCOPE | Traits::FUNCTION | Traits::SYMBOL | Traits::ISOLATED)
        .syntax(syntax::parse_function, syntax::print_function)
        .verifier(verify::function)
        .symbol_verifier(verify::comdat);
    with_function_hints(function);
}

/// What a function may tell the optimizer and the code generator.
fn with_function_hints(op: &mut OpDef) {
    op.optional_attr("comdat", attrs::symbol_ref())
        .optional_attr("convergent", attrs::unit())
        .optional_attr("personality", attrs::flat_symbol_ref())
        .optional_attr("garbageCollector", attrs::string())
        .optional_attr("passthrough", attrs::array());
    with_argument_attrs(op)
        .optional_attr("function_entry_count", attrs::int(64))
        .optional_attr("memory_effects", named("llvm.memory_effects", ""));
    with_visibility(op);
    with_flags(op, &["arm_streaming", "arm_locally_streaming", "arm_streaming_compatible"]);
    with_flags(op, &["arm_new_za", "arm_in_za", "arm_out_za", "arm_inout_za", "arm_preserves_za"]);
    op.optional_attr("section", attrs::string())
        .optional_attr("unnamed_addr", one_of(&UNNAMED_ADDRESSES))
        .optional_attr("alignment", attrs::int(64))
        .optional_attr("vscale_range", named("llvm.vscale_range", ""))
        .optional_attr("frame_pointer", named("llvm.framePointerKind", ""))
        .optional_attr("target_cpu", attrs::string())
        .optional_attr("tune_cpu", attrs::string())
        .optional_attr("reciprocal_estimates", attrs::string())
        .optional_attr("prefer_vector_width", attrs::string())
        .optional_attr("target_features", named("llvm.target_features", "LLVM target features attribute"))
        .optional_attr("no_infs_fp_math", attrs::bool())
        .optional_attr("no_nans_fp_math", attrs::bool())
        .optional_attr("no_signed_zeros_fp_math", attrs::bool())
        .optional_attr("denormal_fp_math", attrs::string())
        .optional_attr("denormal_fp_math_f32", attrs::string())
        .optional_attr("fp_contract", attrs::string())
        .optional_attr("instrument_function_entry", attrs::string())
        .optional_attr("instrument_function_exit", attrs::string());
    with_flags(op, &["no_inline", "always_inline", "inline_hint", "no_unwind", "will_return", "optimize_none"]);
    op.optional_attr("vec_type_hint", named("llvm.vec_type_hint", "Explicit vectorization compiler hint"))
        .optional_attr("work_group_size_hint", attrs::dense_array(Type::I32))
        .optional_attr("reqd_work_group_size", attrs::dense_array(Type::I32))
        .optional_attr("intel_reqd_sub_group_size", attrs::int(32))
        .optional_attr("uwtable_kind", named("llvm.uwtableKind", ""));
}

fn declare_global(dialect: &mut Dialect) {
    let space = attrs::int(32).and("whose value is non-negative", |attr| attr.as_i64() >= Some(0));
    let expressions = named("llvm.di_global_variable_expression", "");
    let global = dialect
        .op("llvm.mlir.global", "A global variable, with a value or a region that computes one")
        .attr("global_type", attrs::ty())
        .optional_attr("constant", attrs::unit());
    with_linkage_and_initializer(global, BlockCount::Any)
        .optional_attr("externally_initialized", attrs::unit())
        .optional_attr("value", attrs::any())
        .optional_attr("alignment", attrs::int(64))
        .default_attr("addr_space", space, Attr::int(Type::I32, 0))
        .optional_attr("unnamed_addr", one_of(&UNNAMED_ADDRESSES))
        .optional_attr("section", attrs::string())
        .optional_attr("comdat", attrs::symbol_ref())
        .optional_attr("dbg_exprs", attrs::array_of("an array of variable expressions", expressions));
    with_visibility(global)
        .optional_attr("target_specific_attrs", attrs::array())
        .syntax(syntax::parse_global, syntax::print_global)
        .verifier(verify::global)
        .symbol_verifier(verify::comdat);
}

fn declare_alias(dialect: &mut Dialect) {
    let alias = dialect.op("llvm.mlir.alias", "Another name for an address").attr("alias_type", attrs::ty());
    with_linkage_and_initializer(alias, BlockCount::Exactly(1))
        .optional_attr("unnamed_addr", one_of(&UNNAMED_ADDRESSES));
    with_visibility(alias).syntax(syntax::parse_alias, syntax::print_alias).verifier(verify::alias);
}

fn with_linkage_and_initializer(op: &mut OpDef, blocks: BlockCount) -> &mut OpDef {
    op.attr("sym_name", attrs::string()).attr("linkage", AttrConstraint::instance(&LINKAGE));
    with_flags(op, &["dso_local", "thread_local_"])
        .region("initializer", blocks)
        .ends_with("llvm.return")
        .traits(Traits::ISOLATED | Traits::SYMBOL)
}
