//! IRDL's own rules.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, Code, Op, ensure};
use rustc_hash::FxHashMap;

use super::syntax::arities;

const LISTS: [&str; 5] = ["irdl.parameters", "irdl.operands", "irdl.results", "irdl.attributes", "irdl.regions"];

/// Why IRDL does not allow this name.
pub fn name_fault(name: &str) -> Option<&'static str> {
    let fault = |(index, byte): (usize, u8)| match byte {
        b'_' if index == 0 || name.as_bytes()[index - 1] == b'_' => {
            Some("should not contain leading or double underscores")
        }
        b'_' | b'a'..=b'z' | b'0'..=b'9' => None,
        b'A'..=b'Z' => Some("should not contain uppercase letters"),
        _ => Some("must contain only lowercase letters, digits and underscores"),
    };
    if name.is_empty() { Some("is empty") } else { name.bytes().enumerate().find_map(fault) }
}

fn check_name(v: &mut Verifier, what: impl std::fmt::Display, name: &str) -> Option<()> {
    name_fault(name).map_or(Some(()), |fault| v.error(format_args!("name of {what} {fault}")).stop())
}

fn short_name(op: Op<'_>) -> &'static str {
    op.name().trim_start_matches("irdl.")
}

fn names(op: Op<'_>) -> impl Iterator<Item = &str> {
    op.attr("names").and_then(Attr::as_array).unwrap_or_default().iter().filter_map(Attr::as_str)
}

pub(super) fn definition(op: Op, v: &mut Verifier) -> Option<()> {
    let (noun, name) = (short_name(op), op.symbol_name()?.as_str()?);
    if noun == "dialect" {
        let is_namespace = !name.starts_with(|first: char| first.is_ascii_digit()) && !name.contains(['.', '-', ' ']);
        ensure!(v, is_namespace, "invalid dialect name");
        return check_name(v, noun, name);
    }
    let sigil = if noun == "type" { "!" } else { "#" };
    check_name(v, noun, name.strip_prefix(sigil).filter(|_| noun != "operation").unwrap_or(name))?;
    let (mut lists, mut owners) = (Vec::new(), FxHashMap::default());
    for list in op.region(0).ops().filter(|child| LISTS.contains(&child.name())) {
        if lists.contains(&list.name()) {
            let message = "failed to verify AtMostOneChildOf trait: the operation contains at least two operations";
            return v.error(format_args!("{message} of type {}", list.name())).stop();
        }
        lists.push(list.name());
        for name in names(list) {
            let (first, second) = (*owners.entry(name).or_insert(short_name(list)), short_name(list));
            ensure!(v, first == second, "contains a value named '{name}' for both its {first} and {second}");
        }
    }
    Some(())
}

pub(super) fn named_list(op: Op, v: &mut Verifier) -> Option<()> {
    let (plural, count) = (short_name(op), op.operands().len());
    let listed = op.attr("variadicity").and_then(arities).map(|arities| ("variadicities", arities.len()));
    for (what, given) in listed.into_iter().chain([("names", names(op).count())]) {
        ensure!(
            v,
            given == count,
            "the number of {plural} and their {what} must be the same, but got {count} and {given} respectively"
        );
    }
    let (noun, mut positions) = (plural.trim_end_matches('s'), FxHashMap::default());
    for (index, name) in names(op).enumerate() {
        check_name(v, format_args!("{noun} #{index}"), name)?;
        let first = *positions.entry(name).or_insert(index);
        ensure!(v, first == index, "name of {noun} #{index} is a duplicate of the name of {noun} #{first}");
    }
    Some(())
}

pub(super) fn attributes(op: Op, v: &mut Verifier) -> Option<()> {
    let (names, values) = (op.attr("attributeValueNames")?.as_array()?.len(), op.operands().len());
    ensure!(
        v,
        names == values,
        "the number of attribute names and their constraints must be the same but got {names} and {values} respectively"
    );
    Some(())
}

pub(super) fn region(op: Op, v: &mut Verifier) -> Option<()> {
    let blocks = op.attr("numberOfBlocks")?.as_i64()?;
    ensure!(v, blocks >= 1, "the number of blocks is expected to be >= 1 but got {blocks}");
    Some(())
}

pub(super) fn base(op: Op, v: &mut Verifier) -> Option<()> {
    let has_one = op.attr("base_ref").is_some() != op.attr("base_name").is_some();
    ensure!(v, has_one, "the base type or attribute should be specified by either a name or a reference");
    let name = op.attr("base_name")?.as_str()?;
    ensure!(v, name.starts_with(['!', '#']), "the base type or attribute name should start with '!' or '#'");
    Some(())
}

/// A reference is looked up from outside the dialect, so it always names the dialect too.
pub(super) fn reference(op: Op, v: &mut Verifier) -> Option<()> {
    let reference = op.attr("base_ref").or(op.attr("base_type"))?;
    let Some(target) = v.symbol_outside("irdl.dialect", reference)? else {
        return v.op_error(format_args!("symbol '{reference}' not found")).code(Code::UndefinedSymbol).stop();
    };
    ensure!(
        v,
        target.is("irdl.type") || target.is("irdl.attribute"),
        "symbol '{reference}' does not refer to a type or attribute definition (refers to '{}')",
        target.name()
    );
    Some(())
}
