//! IRDL's own rules.

use mlir_core::verify::Verifier;
use mlir_core::{Code, Op, ensure};
use rustc_hash::FxHashMap;

use super::attributes::arities;
use super::views::{Definition, NamedList};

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

fn check_name(verifier: &mut Verifier, what: impl std::fmt::Display, name: &str) -> Option<()> {
    match name_fault(name) {
        Some(fault) => verifier.error(format_args!("name of {what} {fault}")).stop(),
        None => Some(()),
    }
}

fn short_name(op: Op<'_>) -> &'static str {
    op.name().trim_start_matches("irdl.")
}

pub(super) fn definition(op: Op, verifier: &mut Verifier) -> Option<()> {
    let noun = short_name(op);
    let name = op.symbol_name()?.as_str()?;
    if noun == "dialect" {
        let is_namespace = !name.starts_with(|first: char| first.is_ascii_digit()) && !name.contains(['.', '-', ' ']);
        ensure!(verifier, is_namespace, "invalid dialect name");
        return check_name(verifier, noun, name);
    }
    let without_sigil = match noun {
        "type" => name.strip_prefix('!'),
        "attribute" => name.strip_prefix('#'),
        _ => None,
    };
    check_name(verifier, noun, without_sigil.unwrap_or(name))?;
    check_lists(Definition(op), verifier)
}

/// That each kind of list appears once at most, and that no two share a name.
fn check_lists(definition: Definition, verifier: &mut Verifier) -> Option<()> {
    let mut lists = Vec::new();
    let mut owners = FxHashMap::default();
    for list in definition.body().ops().filter(|child| LISTS.contains(&child.name())) {
        if lists.contains(&list.name()) {
            let message = "failed to verify AtMostOneChildOf trait: the operation contains at least two operations";
            return verifier.error(format_args!("{message} of type {}", list.name())).stop();
        }
        lists.push(list.name());
        for name in NamedList(list).names() {
            let second = short_name(list);
            let first = *owners.entry(name).or_insert(second);
            ensure!(verifier, first == second, "contains a value named '{name}' for both its {first} and {second}");
        }
    }
    Some(())
}

pub(super) fn named_list(op: Op, verifier: &mut Verifier) -> Option<()> {
    let plural = short_name(op);
    let count = op.operands().len();
    let listed = op.attr("variadicity").and_then(arities).map(|arities| ("variadicities", arities.len()));
    for (what, given) in listed.into_iter().chain([("names", NamedList(op).names().count())]) {
        ensure!(
            verifier,
            given == count,
            "the number of {plural} and their {what} must be the same, but got {count} and {given} respectively"
        );
    }

    let noun = plural.trim_end_matches('s');
    let mut positions = FxHashMap::default();
    for (index, name) in NamedList(op).names().enumerate() {
        check_name(verifier, format_args!("{noun} #{index}"), name)?;
        let first = *positions.entry(name).or_insert(index);
        ensure!(verifier, first == index, "name of {noun} #{index} is a duplicate of the name of {noun} #{first}");
    }
    Some(())
}

pub(super) fn attributes(op: Op, verifier: &mut Verifier) -> Option<()> {
    let names = op.attr("attributeValueNames")?.as_array()?.len();
    let values = op.operands().len();
    ensure!(
        verifier,
        names == values,
        "the number of attribute names and their constraints must be the same but got {names} and {values} respectively"
    );
    Some(())
}

pub(super) fn region(op: Op, verifier: &mut Verifier) -> Option<()> {
    let blocks = op.attr("numberOfBlocks")?.as_i64()?;
    ensure!(verifier, blocks >= 1, "the number of blocks is expected to be >= 1 but got {blocks}");
    Some(())
}

pub(super) fn base(op: Op, verifier: &mut Verifier) -> Option<()> {
    let has_one = op.attr("base_ref").is_some() != op.attr("base_name").is_some();
    ensure!(verifier, has_one, "the base type or attribute should be specified by either a name or a reference");
    let name = op.attr("base_name")?.as_str()?;
    ensure!(verifier, name.starts_with(['!', '#']), "the base type or attribute name should start with '!' or '#'");
    Some(())
}

/// A reference is looked up from outside the dialect, so it always names the dialect too.
pub(super) fn reference(op: Op, verifier: &mut Verifier) -> Option<()> {
    let reference = op.attr("base_ref").or(op.attr("base_type"))?;
    let Some(target) = verifier.symbol_outside("irdl.dialect", reference)? else {
        return verifier.op_error(format_args!("symbol '{reference}' not found")).code(Code::UndefinedSymbol).stop();
    };
    ensure!(
        verifier,
        target.is("irdl.type") || target.is("irdl.attribute"),
        "symbol '{reference}' does not refer to a type or attribute definition (refers to '{}')",
        target.name()
    );
    Some(())
}
