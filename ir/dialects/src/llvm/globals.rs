//! Global variables and aliases, and their addresses.

use mlir_core::def::{AttrConstraint, BlockCount, Dialect, OpDef, Traits};
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Code, Name, NewOp, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, Parsed, Parser, Printer, attrs_with_defaults};

use super::attributes::{
    LINKAGE, LINKAGES, UNNAMED_ADDRESSES, VISIBILITIES, case, eat_case, keyword, named, one_of, print_case, with_flags,
};
use super::constraints::pointer;
use super::types::{address_space, array, is_pointer, is_storable, name};
use crate::common::{attrs, function};

/// What stands before the name of a global or an alias, and the name.
const LEADING: [Name; 5] = ["linkage", "visibility_", "thread_local_", "unnamed_addr", "sym_name"];

pub(super) fn declare(dialect: &mut Dialect) {
    let global = dialect.op("llvm.mlir.global", "A global variable, with a value or a region that computes one");
    let space = attrs::int(32).and("whose value is non-negative", |attr| attr.as_i64() >= Some(0));
    let expressions = named("llvm.di_global_variable_expression", "");
    linked(with_flags(global.attr("global_type", attrs::ty()), &["constant"]), BlockCount::Any)
        .optional_attr("externally_initialized", attrs::unit())
        .optional_attr("value", attrs::any())
        .optional_attr("alignment", attrs::int(64))
        .default_attr("addr_space", space, Attr::int(Type::I32, 0))
        .optional_attr("unnamed_addr", one_of(&UNNAMED_ADDRESSES))
        .optional_attr("section", attrs::string())
        .optional_attr("comdat", attrs::symbol_ref())
        .optional_attr("dbg_exprs", attrs::array_of("an array of variable expressions", expressions))
        .default_attr("visibility_", one_of(&VISIBILITIES), VISIBILITIES.attr(0))
        .optional_attr("target_specific_attrs", attrs::array())
        .syntax(parse_global, print_global)
        .verifier(verify_global)
        .symbol_verifier(verify_comdat);
    let alias = dialect.op("llvm.mlir.alias", "Another name for an address").attr("alias_type", attrs::ty());
    linked(alias, BlockCount::Exactly(1))
        .optional_attr("unnamed_addr", one_of(&UNNAMED_ADDRESSES))
        .default_attr("visibility_", one_of(&VISIBILITIES), VISIBILITIES.attr(0))
        .syntax(parse_alias, print_alias)
        .verifier(verify_alias);
    dialect
        .op("llvm.mlir.addressof", "The address of a global or a function")
        .attr("global_name", attrs::flat_symbol_ref())
        .result("res", pointer())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .format("$global_name attr-dict `:` qualified(type($res))")
        .symbol_verifier(verify_address);
}

fn linked(op: &mut OpDef, blocks: BlockCount) -> &mut OpDef {
    op.attr("sym_name", attrs::string()).attr("linkage", AttrConstraint::instance(&LINKAGE));
    with_flags(op, &["dso_local", "thread_local_"])
        .region("initializer", blocks)
        .ends_with("llvm.return")
        .traits(Traits::ISOLATED | Traits::SYMBOL)
}

/// `private hidden thread_local unnamed_addr`, each of which may be left out.
fn parse_linkage(p: &mut Parser, op: &mut NewOp) {
    op.set("linkage", case(&LINKAGE, eat_case(p, &LINKAGES)));
    op.set("visibility_", VISIBILITIES.attr(eat_case(p, &VISIBILITIES)));
    op.attrs.extend(p.eat("thread_local").then(|| ("thread_local_", Attr::unit())));
    op.set("unnamed_addr", UNNAMED_ADDRESSES.attr(eat_case(p, &UNNAMED_ADDRESSES)));
}

fn print_linkage<'a, 'p>(p: &'a mut Printer<'p>, op: Op) -> &'a mut Printer<'p> {
    p.text(" ").text(keyword(op, "linkage", &LINKAGES).unwrap_or_default());
    print_case(p, op, "visibility_", &VISIBILITIES);
    p.text(if op.attr("thread_local_").is_some() { " thread_local" } else { "" });
    print_case(p, op, "unnamed_addr", &UNNAMED_ADDRESSES);
    p.text(" ")
}

pub(super) fn parse_comdat(p: &mut Parser, op: &mut NewOp) -> Parsed {
    if p.eat("comdat") {
        op.set("comdat", p.enclosed("(", ")", Parser::symbol_ref)?);
    }
    Ok(())
}

pub(super) fn print_comdat<'a, 'p>(p: &'a mut Printer<'p>, op: Op) -> &'a mut Printer<'p> {
    p.list(op.attr("comdat"), |p, comdat| p.text(" comdat(").attr(comdat).text(")"))
}

/// The dictionary, which may repeat what the keywords left at its default.
fn parse_dictionary(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut written = NewOp::default();
    p.attr_dict(&mut written)?;
    written.attrs.into_iter().for_each(|(name, value)| _ = op.set(name, value));
    Ok(())
}

fn parse_initializer(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.regions.push(if p.at_region() { p.region_ending_with(&[], None)? } else { p.empty_region() });
    Ok(())
}

/// `internal constant @name(value) comdat(@a::@b) {…} : type { … }`. A string needs no type.
fn parse_global(p: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_linkage(p, op);
    op.attrs.extend(p.eat("constant").then(|| ("constant", Attr::unit())));
    op.set("sym_name", p.symbol_name()?);
    let value = p.enclosed("(", ")", |p| if p.at(")") { Ok(None) } else { p.attr().map(Some) })?;
    let text_type = value.as_ref().and_then(Attr::as_bytes).map(|text| array(Type::I8, text.len() as i64));
    op.attrs.extend(value.map(|value| ("value", value)));
    parse_comdat(p, op)?;
    parse_dictionary(p, op)?;
    let Some(ty) = (if p.eat(":") { Some(p.ty()?) } else { text_type }) else {
        return p.error(p.name_span(), "type can only be omitted for string globals");
    };
    parse_initializer(p, op.set("global_type", ty.into()))
}

fn print_global(p: &mut Printer, op: Op) {
    print_linkage(p, op).text(if op.attr("constant").is_some() { "constant " } else { "" });
    p.list(op.symbol_name(), Printer::symbol).text("(").list(op.attr("value"), Printer::attr).text(")");
    let is_spelled = |name| LEADING.contains(&name) || matches!(name, "global_type" | "constant" | "value" | "comdat");
    print_comdat(p, op).dictionary(" ", attrs_with_defaults(op).iter().filter(|(name, _)| !is_spelled(name)));
    if op.attr("value").and_then(Attr::as_bytes).is_none() {
        function::print_body(p.text(" : ").list(op.attr("global_type"), Printer::attr), op.region(0));
    }
}

/// `private @name {…} : type { … }`
fn parse_alias(p: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_linkage(p, op);
    op.set("sym_name", p.symbol_name()?);
    parse_dictionary(p, op)?;
    op.set("alias_type", p.colon_type()?.into());
    parse_initializer(p, op)
}

fn print_alias(p: &mut Printer, op: Op) {
    print_linkage(p, op)
        .list(op.symbol_name(), Printer::symbol)
        .attr_dict(op, &[&LEADING[..], &["alias_type"]].concat());
    function::print_body(p.text(" : ").list(op.attr("alias_type"), Printer::attr), op.region(0));
}

/// The type that the initializer returns.
fn initializer_type(op: Op, v: &mut Verifier) -> Option<Type> {
    let returned = op.region(0).entry()?.last_op().filter(|last| last.is("llvm.return"))?;
    ensure!(v, !returned.operands().is_empty(), "initializer region cannot return void");
    Some(returned.operand(0).ty())
}

fn first_with_effects(op: Op<'_>) -> Option<Op<'_>> {
    let mut impure = op.region(0).ops().filter(|inner| !inner.has(Traits::SPECULATABLE));
    impure.find(|inner| inner.effects().map_or(inner.is("llvm.call"), |effects| !effects.is_empty()))
}

fn verify_global(op: Op, v: &mut Verifier) -> Option<()> {
    let (ty, value) = (op.attr("global_type")?.as_type()?, op.attr("value"));
    ensure!(v, is_storable(ty) || name(ty) == "func", "expects type to be a valid element type for an LLVM global");
    if let Some(text) = value.and_then(Attr::as_bytes) {
        ensure!(
            v,
            ty == array(Type::I8, text.len() as i64),
            "requires an i8 array type of the length equal to that of the string attribute"
        );
    }
    ensure!(
        v,
        name(ty) == "array" || keyword(op, "linkage", &LINKAGES)? != "appending",
        "expected array type for 'appending' linkage"
    );
    if op.attr("alignment").and_then(Attr::as_i64).is_some_and(|alignment| alignment.count_ones() != 1) {
        return v.error("alignment attribute is not a power of 2").stop();
    }
    let returned = initializer_type(op, v)?;
    ensure!(v, returned == ty, "initializer region type '{returned}' does not match global type '{ty}'");
    if let Some(inner) = first_with_effects(op) {
        return v.error_on(inner, "ops with side effects not allowed in global initializers").stop();
    }
    ensure!(v, value.is_none(), "cannot have both initializer value and region");
    Some(())
}

fn verify_alias(op: Op, v: &mut Verifier) -> Option<()> {
    let (ty, linkage) = (op.attr("alias_type")?.as_type()?, keyword(op, "linkage", &LINKAGES)?);
    ensure!(
        v,
        is_storable(ty) || name(ty) == "func",
        "expects type to be a valid element type for an LLVM global alias"
    );
    ensure!(
        v,
        !matches!(linkage, "appending" | "extern_weak" | "common"),
        "'{linkage}' linkage not supported in aliases, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally"
    );
    let returned = initializer_type(op, v)?;
    ensure!(v, is_pointer(returned), "initializer region must always return a pointer");
    v.error_on(first_with_effects(op)?, "ops with side effects are not allowed in alias initializers").stop()
}

pub(super) fn verify_comdat(op: Op, v: &mut Verifier) -> Option<()> {
    let is_selector = v.symbol(op.attr("comdat")?)?.is_some_and(|found| found.is("llvm.comdat_selector"));
    if is_selector { Some(()) } else { v.error("expected comdat symbol").code(Code::UndefinedSymbol).stop() }
}

fn verify_address(op: Op, v: &mut Verifier) -> Option<()> {
    // Symbols are looked for in the nearest module, which need not be the nearest symbol table.
    op.ancestors().find(|outer| outer.has(Traits::SYMBOL_TABLE)).filter(|table| table.has(Traits::ISOLATED))?;
    let has_address =
        |found: &Op| matches!(found.name(), "llvm.mlir.global" | "llvm.mlir.alias" | "llvm.func" | "llvm.mlir.ifunc");
    let Some(found) = v.symbol(op.attr("global_name")?)?.filter(has_address) else {
        let message = "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'";
        return v.op_error(message).code(Code::UndefinedSymbol).at(Target::Attr("global_name")).stop();
    };
    ensure!(
        v,
        found.attr("addr_space")?.as_i64() == address_space(op.result(0).ty()),
        "pointer address space must match address space of the referenced global or alias"
    );
    Some(())
}
