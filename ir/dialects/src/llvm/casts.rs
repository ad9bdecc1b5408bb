//! Conversions between types.

use mlir_core::def::{AttrConstraint, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Name, Op, ensure};
use mlir_syntax::DeclareSyntax;

use super::attributes::{DEREFERENCEABLE, EXCEPTION_BEHAVIORS, ROUNDING_MODES, one_of, with_flags, with_overflow};
use super::constraints::{any, floats, integers, non_aggregate, pointers};
use super::directives::DIRECTIVES;
use super::types::{address_space, is_pointer};

pub(super) fn declare(dialect: &mut Dialect) {
    let (integers, floats, pointers, bits) = (&integers(), &floats(), &pointers(), &non_aggregate());
    let casts: [(Name, &TypeConstraint, &TypeConstraint, &str); 13] = [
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
    ];
    for (name, from, to, summary) in casts {
        let op = dialect.op(name, summary).operand("arg", from).result("res", to).traits(Traits::PURE);
        op.format("$arg attr-dict `:` type($arg) `to` type($res)");
    }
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
    dialect.extend("llvm.sext").verifier(verify_extension);
    dialect.extend("llvm.zext").verifier(verify_extension);
    dialect.extend("llvm.bitcast").verifier(verify_bitcast);
    rounding(dialect.op("llvm.intr.experimental.constrained.fptrunc", "Narrows a float, rounding as it is told"));
}

fn rounding(op: &mut OpDef) {
    op.operand("arg_0", any())
        .attr("roundingmode", one_of(&ROUNDING_MODES))
        .attr("fpExceptionBehavior", one_of(&EXCEPTION_BEHAVIORS))
        .result("res", any())
        .traits(Traits::SPECULATABLE)
        .format("$arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)");
}

fn verify_extension(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    let message = match (from.is_vector(), to.is_vector()) {
        (true, false) => "input type is a vector but output type is an integer",
        (false, true) => "input type is an integer but output type is a vector",
        _ if from.with_element(to.element()) != to => "input and output vectors are of incompatible shape",
        _ if to.element().width()? <= from.element().width()? => {
            "integer width of the output type is smaller or equal to the integer width of the input type"
        }
        _ => return Some(()),
    };
    v.op_error(message).stop()
}

fn verify_bitcast(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    ensure!(v, is_pointer(from.element()) == is_pointer(to.element()), "can only cast pointers from and to pointers");
    let spaces = (address_space(from.element())?, address_space(to.element())?);
    ensure!(v, from.is_vector() || !to.is_vector(), "cannot cast pointer to vector of pointers");
    ensure!(v, to.is_vector() || !from.is_vector(), "cannot cast vector of pointers to pointer");
    ensure!(
        v,
        spaces.0 == spaces.1,
        "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
    );
    Some(())
}
