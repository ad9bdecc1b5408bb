//! The stack, addresses, loads and stores.

use mlir_core::def::{AttrConstraint, Dialect, EffectKind, OpDef, Traits};
use mlir_core::{Name, Type};
use mlir_syntax::DeclareSyntax;

use crate::common::{attrs, types};
use crate::llvm::attributes::{DEREFERENCEABLE, ORDERINGS, POINTER_WRAPS, one_of, with_aliasing, with_flags};
use crate::llvm::support::{integers, pointer, pointers, sized};
use crate::llvm::syntax::directives::DIRECTIVES;
use crate::llvm::syntax::memory as syntax;
use crate::llvm::verify::memory as verify;

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("llvm.alloca", "Reserves room on the stack for a number of elements")
        .operand("arraySize", types::signless_integer())
        .optional_attr("alignment", attrs::int(64))
        .attr("elem_type", attrs::ty())
        .optional_attr("inalloca", attrs::unit())
        .result("res", pointer())
        .effect(EffectKind::Allocate, Some("res"))
        .syntax(syntax::parse_alloca, syntax::print_alloca);
    dialect
        .op("llvm.getelementptr", "The address of a part of what a pointer points to")
        .operand("base", pointers())
        .variadic_operand("dynamicIndices", integers())
        .attr("rawConstantIndices", attrs::dense_array(Type::I32))
        .attr("elem_type", attrs::ty())
        .default_attr("noWrapFlags", one_of(&POINTER_WRAPS), POINTER_WRAPS.attr(0))
        .result("res", pointers())
        .traits(Traits::PURE)
        .format_with(
            "(custom<GEPNoWrapFlags>($noWrapFlags)^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]`
             attr-dict `:` functional-type(operands, results) `,` $elem_type",
            DIRECTIVES,
        )
        .verifier(verify::element_pointer);

    let load = dialect.op("llvm.load", "Reads a value through a pointer");
    with_access(load, &["invariant", "invariantGroup"])
        .optional_attr("dereferenceable", AttrConstraint::instance(&DEREFERENCEABLE));
    with_aliasing(load)
        .result("res", sized())
        .format(
            "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
             (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)?
             attr-dict `:` qualified(type($addr)) `->` type($res)",
        )
        .verifier(verify::load);

    let store = dialect.op("llvm.store", "Writes a value through a pointer").operand("value", sized());
    with_access(store, &["invariantGroup"]);
    with_aliasing(store)
        .format(
            "(`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
             (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` qualified(type($addr))",
        )
        .verifier(verify::store);
}

/// The address and the attributes that a load and a store share, with the op's own flags among them.
fn with_access<'d>(op: &'d mut OpDef, flags: &[Name]) -> &'d mut OpDef {
    op.operand("addr", pointer()).optional_attr("alignment", attrs::int(64));
    with_flags(op, &["volatile_", "nontemporal"]);
    with_flags(op, flags)
        .default_attr("ordering", one_of(&ORDERINGS), ORDERINGS.attr(0))
        .optional_attr("syncscope", attrs::string())
}
