//! Conversions between types.

use mlir_core::def::{AttrConstraint, Dialect, Traits};
use mlir_syntax::DeclareSyntax;

use crate::llvm::attributes::{
    DEREFERENCEABLE, EXCEPTION_BEHAVIORS, ROUNDING_MODES, one_of, with_flags, with_overflow,
};
use crate::llvm::support::{any, floats, integers, non_aggregate, pointers};
use crate::llvm::syntax::directives::DIRECTIVES;
use crate::llvm::verify::values as verify;

pub(super) fn declare(dialect: &mut Dialect) {
    declare_plain_casts(dialect);
    add_flags_and_verifiers(dialect);
    dialect
        .op("llvm.intr.experimental.constrained.fptrunc", "Narrows a float, rounding as it is told")
        .operand("arg_0", any())
        .attr("roundingmode", one_of(&ROUNDING_MODES))
        .attr("fpExceptionBehavior", one_of(&EXCEPTION_BEHAVIORS))
        .result("res", any())
        .traits(Traits::SPECULATABLE)
        .format("$arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)");
}

fn declare_plain_casts(dialect: &mut Dialect) {
    let integers = &integers();
    let floats = &floats();
    let pointers = &pointers();
    let bits = &non_aggregate();
    for (name, from, to, summary) in [
        ("llvm.trunc", integers, integers, "Keeps the low bits of an integer"),
        ("llvm.sext", integers, integers, "Widens an integer, copying its sign bit"),
        ("llvm.zext", integers, integers, "Widens an integer with zeros"),
        ("llvm.fpext", floats, floats, "Widens a float"),
        ("llvm.fptrunc", floats, floats, "Narrows a float"),
        ("llvm.fptosi", floats, integers, "A float as a signed integer, rounded towards zero"),
        ("llvm.fptoui", floats, integers, "A float as an unsigned integer, rounded towards zero"),
        ("llvm.sitofp", integers, floats, "A signed integer as a float"),
        ("llvm.uitofp", integers, floats, "An unsigned integer as a float"),
        ("llvm.ptrtoint", pointers, integers, "The address that a pointer holds"),
        ("llvm.inttoptr", integers, pointers, "A pointer to an address"),
        ("llvm.addrspacecast", pointers, pointers, "A pointer in another address space"),
        ("llvm.bitcast", bits, bits, "The same bits as another type"),
    ] {
        dialect
            .op(name, summary)
            .operand("arg", from)
            .result("res", to)
            .traits(Traits::PURE)
            .format("$arg attr-dict `:` type($arg) `to` type($res)");
    }
}

fn add_flags_and_verifiers(dialect: &mut Dialect) {
    for name in ["llvm.zext", "llvm.uitofp"] {
        with_flags(dialect.extend(name), &["nonNeg"])
            .format("(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)");
    }
    with_overflow(dialect.extend("llvm.trunc")).format_with(
        "$arg `` custom<OverflowFlags>($overflowFlags) attr-dict `:` type($arg) `to` type($res)",
        DIRECTIVES,
    );
    dialect
        .extend("llvm.inttoptr")
        .optional_attr("dereferenceable", AttrConstraint::instance(&DEREFERENCEABLE))
        .format("$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)");
    dialect.extend("llvm.sext").verifier(verify::extension);
    dialect.extend("llvm.zext").verifier(verify::extension);
    dialect.extend("llvm.bitcast").verifier(verify::bitcast);
}
