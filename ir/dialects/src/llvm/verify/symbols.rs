//! The verifiers of functions, global variables and aliases, and of references to them.

use mlir_core::def::Traits;
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Code, Name, NamedAttr, Op, Type, TypeKind, ensure};
use mlir_passes::require;

use crate::common::function::attrs_at;
use crate::llvm::attributes::{LINKAGES, keyword};
use crate::llvm::types::{address_space, array, is_compatible_outer, is_pointer, is_storable, mnemonic};
use crate::llvm::views::{Func, Global, Return};
use crate::require_that;

/// The attributes of an argument or a result that suit only an integer.
const OF_INTEGERS: &[Name] = &["signext", "zeroext", "allocalign"];

/// Those that suit only a pointer.
const OF_POINTERS: &[Name] = &[
    "noalias",
    "readonly",
    "readnone",
    "writeonly",
    "nest",
    "nocapture",
    "nofree",
    "nonnull",
    "sret",
    "byval",
    "byref",
    "inalloca",
    "preallocated",
    "elementtype",
    "align",
    "dereferenceable",
    "dereferenceable_or_null",
];

pub fn function(op: Op, verifier: &mut Verifier) -> Option<()> {
    let linkage = keyword(op, "linkage", &LINKAGES)?;
    let ty = Func(op).function_type()?;
    for (index, &input) in ty.inputs.iter().enumerate() {
        check_parameter_attrs(attrs_at(op, "arg_attrs", index), input, verifier)?;
    }
    if let Some(result) = ty.result {
        check_parameter_attrs(attrs_at(op, "res_attrs", 0), result, verifier)?;
    }

    ensure!(verifier, linkage != "common", "functions cannot have 'common' linkage");
    if Func(op).body().is_empty() {
        let is_external = matches!(linkage, "external" | "extern_weak");
        ensure!(verifier, is_external, "external functions must have 'external' or 'extern_weak' linkage");
        return Some(());
    }

    let has = |flag| op.attr(flag).is_some();
    require_that!(
        verifier,
        !(has("no_inline") && has("always_inline")),
        "no_inline and always_inline attributes are incompatible"
    );
    ensure!(verifier, has("no_inline") || !has("optimize_none"), "with optimize_none must also be no_inline");
    Some(())
}

/// That each attribute of an argument or a result suits its type.
fn check_parameter_attrs(attrs: &[NamedAttr], ty: Type, verifier: &mut Verifier) -> Option<()> {
    for (full_name, _) in attrs {
        let kind = match full_name.strip_prefix("llvm.") {
            Some(name) if !ty.is_integer() && OF_INTEGERS.contains(&name) => "integer",
            Some(name) if !is_pointer(ty) && OF_POINTERS.contains(&name) => "pointer",
            _ => continue,
        };
        return verifier.error(format_args!("\"{full_name}\" attribute attached to non-{kind} LLVM type")).stop();
    }
    Some(())
}

/// The type that the initializer returns, if there is one.
fn initializer_type(op: Op, verifier: &mut Verifier) -> Option<Type> {
    let last = Global(op).initializer().entry()?.last_op()?;
    let Some(returned) = Return::of(last)?.arg() else {
        return verifier.op_error("initializer region cannot return void").stop();
    };
    Some(returned.ty())
}

/// The first op of the initializer that surely has side effects.
fn first_with_effects(op: Op<'_>) -> Option<Op<'_>> {
    let has_effects = |inner: &Op| match inner.effects() {
        Some(effects) => !effects.is_empty(),
        None => inner.is("llvm.call"),
    };
    Global(op).initializer().ops().filter(|inner| !inner.has(Traits::SPECULATABLE)).find(has_effects)
}

fn can_be_global(ty: Type) -> bool {
    // Another dialect's type may say that it can be pointed to.
    let is_builtin = !matches!(ty.kind(), TypeKind::Dialect(_) | TypeKind::Opaque { .. } | TypeKind::Unknown);
    if is_builtin { is_compatible_outer(ty) } else { is_storable(ty) || mnemonic(ty) == "func" }
}

pub fn global(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.attr("global_type")?.as_type()?;
    let value = op.attr("value");
    ensure!(verifier, can_be_global(ty), "expects type to be a valid element type for an LLVM global");
    if let Some(text) = value.and_then(Attr::as_bytes) {
        ensure!(
            verifier,
            ty == array(Type::I8, text.len() as i64),
            "requires an i8 array type of the length equal to that of the string attribute"
        );
    }
    ensure!(
        verifier,
        mnemonic(ty) == "array" || keyword(op, "linkage", &LINKAGES)? != "appending",
        "expected array type for 'appending' linkage"
    );
    if let Some(alignment) = op.attr("alignment").and_then(Attr::as_i64) {
        require_that!(verifier, alignment.count_ones() == 1, "alignment attribute is not a power of 2");
    }

    let returned = initializer_type(op, verifier)?;
    ensure!(verifier, returned == ty, "initializer region type '{returned}' does not match global type '{ty}'");
    if let Some(inner) = first_with_effects(op) {
        return verifier.error_on(inner, "ops with side effects not allowed in global initializers").stop();
    }
    ensure!(verifier, value.is_none(), "cannot have both initializer value and region");
    Some(())
}

pub fn alias(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.attr("alias_type")?.as_type()?;
    let linkage = keyword(op, "linkage", &LINKAGES)?;
    ensure!(verifier, can_be_global(ty), "expects type to be a valid element type for an LLVM global alias");
    ensure!(
        verifier,
        !matches!(linkage, "appending" | "extern_weak" | "common"),
        "'{linkage}' linkage not supported in aliases, available options: private, internal, linkonce, weak, \
         linkonce_odr, weak_odr, external or available_externally"
    );

    let returned = initializer_type(op, verifier)?;
    ensure!(verifier, is_pointer(returned), "initializer region must always return a pointer");
    if let Some(inner) = first_with_effects(op) {
        return verifier.error_on(inner, "ops with side effects are not allowed in alias initializers").stop();
    }
    Some(())
}

pub fn comdat(op: Op, verifier: &mut Verifier) -> Option<()> {
    let found = verifier.symbol(op.attr("comdat")?)?;
    if found.is_some_and(|found| found.is("llvm.comdat_selector")) {
        return Some(());
    }
    verifier.error("expected comdat symbol").code(Code::UndefinedSymbol).stop()
}

pub fn address_of(op: Op, verifier: &mut Verifier) -> Option<()> {
    // Symbols are looked for in the nearest module, which need not be the nearest symbol table.
    let table = op.ancestors().find(|outer| outer.has(Traits::SYMBOL_TABLE))?;
    require(table.has(Traits::ISOLATED))?;

    let has_address =
        |found: &Op| matches!(found.name(), "llvm.mlir.global" | "llvm.mlir.alias" | "llvm.func" | "llvm.mlir.ifunc");
    let Some(found) = verifier.symbol(op.attr("global_name")?)?.filter(has_address) else {
        let message = "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or \
                       'llvm.mlir.ifunc'";
        return verifier.op_error(message).code(Code::UndefinedSymbol).at(Target::Attr("global_name")).stop();
    };
    ensure!(
        verifier,
        found.attr("addr_space")?.as_i64() == address_space(op.result_type()),
        "pointer address space must match address space of the referenced global or alias"
    );
    Some(())
}
