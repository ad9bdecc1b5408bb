//! The hovers that show a definition: of an op, a type or an attribute. Each is a list of paragraphs, which may be empty.

use mlir_core::def::{Arity, AttrDef, Docs, OpDef, ParamDef, Slot, Standing, ValueDef};
use mlir_core::render::Writer;
use mlir_core::{Op, Type};
use mlir_syntax::{ParamSyntax, Syntax, SyntaxForm};

use super::{LONGEST_ATTRIBUTE, MOST_VALUES};
use crate::features::documentation::declared_hooks;
use crate::features::markdown::{block, code, prose};

/// What the definition says, beside what this use has.
pub(super) fn op_hover(op: Op, def: &OpDef) -> Vec<String> {
    let standing = op.def().standing;
    let heading = match standing {
        Standing::Defined | Standing::Unregistered => {
            format!("{} : {}", op.name(), Type::function(op.operands().types(), op.results().types()))
        }
        _ => op.name().to_owned(),
    };
    let why_unchecked = match (standing, def.standing) {
        (Standing::Opaque, Standing::Defined) => "Its syntax is written in C++, so this use is not checked.",
        (Standing::Opaque | Standing::Unregistered, _) => "No definition of this op was found, so it is not checked.",
        _ => "",
    };
    let understood = (standing == Standing::Defined).then_some(op);
    vec![
        block("mlir", heading),
        prose(&def.docs.summary),
        why_unchecked.to_owned(),
        list("Operands", value_entries(&def.operands, Slot::Operand, understood)),
        list("Attributes", def.attrs.iter().map(|attr| attr_entry(attr, understood))),
        list("Results", value_entries(&def.results, Slot::Result, understood)),
        list("Regions", def.regions.iter().map(|region| code(region.name))),
        list("Successors", def.successors.iter().map(|successor| code(successor.name))),
        traits(def),
        syntax_of(def).map(|syntax| syntax_paragraph(&syntax)).unwrap_or_default(),
        declared_hooks(def),
        description(&def.docs),
    ]
}

pub(super) fn param_hover(def: &ParamDef, docs: &Docs) -> Vec<String> {
    let syntax = def.extensions.get::<ParamSyntax>().and_then(|syntax| syntax.source.as_ref());
    vec![
        block("mlir", def.name),
        prose(&def.docs.summary),
        list("Parameters", def.params.iter().map(|param| entry(param.name, &param.constraint.summary, None))),
        syntax.map(|syntax| syntax_paragraph(syntax.trim())).unwrap_or_default(),
        description(docs),
    ]
}

/// A constraint's summary, with how many values it is for.
pub(crate) fn describe(value: &ValueDef) -> String {
    let arity = match value.arity {
        Arity::One => "",
        Arity::Optional => "optional ",
        Arity::Variadic | Arity::Nested(_) => "variadic of ",
    };
    format!("{arity}{}", value.constraint.summary)
}

fn list(title: &str, entries: impl Iterator<Item = String>) -> String {
    let lines: String = entries.map(|entry| format!("\n- {entry}")).collect();
    if lines.is_empty() { lines } else { format!("**{title}**{lines}") }
}

/// `here` is what the hovered op has in that place.
fn entry(name: &str, summary: &str, here: Option<String>) -> String {
    let mut entry = if name.is_empty() { prose(summary) } else { format!("{}: {}", code(name), prose(summary)) };
    if let Some(here) = here {
        entry += &format!(", here {}", code(here));
    }
    entry
}

fn value_entries(defs: &[ValueDef], slot: fn(usize) -> Slot, op: Option<Op>) -> impl Iterator<Item = String> {
    defs.iter().enumerate().map(move |(index, def)| {
        let here = op.and_then(|op| types_in(op, slot(index)));
        entry(def.name, &describe(def), here)
    })
}

fn types_in(op: Op, slot: Slot) -> Option<String> {
    let types: Vec<String> = op.slot_values(slot).types().take(MOST_VALUES).map(|ty| ty.to_string()).collect();
    (!types.is_empty()).then(|| types.join(", "))
}

fn attr_entry(attr: &AttrDef, op: Option<Op>) -> String {
    let optional = if attr.optional || attr.default.is_some() { "optional " } else { "" };
    let here = op.and_then(|op| op.stored_attr(attr.name)).map(|value| {
        let mut writer = Writer::with_limit(LONGEST_ATTRIBUTE);
        mlir_syntax::format::write_as(&mut writer, &attr.constraint.form, value);
        writer.out
    });
    entry(attr.name, &format!("{optional}{}", attr.constraint.summary), here)
}

fn traits(def: &OpDef) -> String {
    let names: Vec<String> = def.traits.mlir_names().chain(def.tags.iter().copied()).map(code).collect();
    if names.is_empty() { String::new() } else { format!("**Traits** {}", names.join(", ")) }
}

/// Its format on one line, or else a typical use.
fn syntax_of(def: &OpDef) -> Option<String> {
    match def.get::<Syntax>().map(|syntax| &syntax.form) {
        Some(SyntaxForm::Format(format)) => Some(format.source.split_whitespace().collect::<Vec<_>>().join(" ")),
        _ => mlir_syntax::usage(def).map(|usage| format!("{}{usage}", def.name)),
    }
}

fn syntax_paragraph(syntax: &str) -> String {
    format!("**Syntax**\n{}", block("text", syntax))
}

fn description(docs: &Docs) -> String {
    if docs.description.is_empty() { String::new() } else { format!("---\n\n{}", docs.description) }
}
