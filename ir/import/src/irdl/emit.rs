//! Writes any dialect as IRDL.

use std::fmt::Write;

use mlir_core::Attr;
use mlir_core::def::{Arity, Dialect};
use mlir_core::render::Writer;

use super::approximate::approximate;
use super::{Base, Constraint, DialectSpec, Entry, ItemKind, ItemSpec, RegionSpec, Variable};

/// One `irdl.dialect`. For a dialect that came from IRDL or Python it is exact. For any other it is what IRDL can say:
/// most constraints become `irdl.any`, and optional attributes and the ops that it cannot name are left out.
pub fn emit(dialect: &Dialect) -> String {
    let derived;
    let spec = match dialect.extensions.get::<DialectSpec>() {
        Some(spec) => spec,
        None => {
            derived = approximate(dialect);
            &derived
        }
    };
    let mut out = format!("irdl.dialect {} {{\n", symbol(spec.name));
    for item in &spec.items {
        let keyword = match item.kind {
            ItemKind::Operation => "operation",
            ItemKind::Type => "type",
            ItemKind::Attribute => "attribute",
        };
        let body = Body { item, numbers: vec![None; item.variables.len()], count: 0, out: String::new() }.write();
        let body = if body.is_empty() { body } else { format!(" {{\n{body}  }}") };
        _ = writeln!(out, "  irdl.{keyword} {}{body}", symbol(item.name));
    }
    out + "}\n"
}

fn symbol(name: &str) -> String {
    Attr::symbol_ref(Attr::string(name)).to_string()
}

fn quoted(text: &str) -> String {
    let mut writer = Writer::with_limit(usize::MAX);
    writer.string(text.as_bytes());
    writer.out
}

fn reference(base: Base) -> String {
    match base.name.split_once('.') {
        Some((dialect, item)) if base.is_symbol => format!("{}::{}", symbol(dialect), symbol(item)),
        _ => quoted(&format!("{}{}", base.sigil(), base.name)),
    }
}

/// Each variable is written just before its first use.
struct Body<'a> {
    item: &'a ItemSpec,
    numbers: Vec<Option<usize>>,
    count: usize,
    out: String,
}

impl Body<'_> {
    fn write(mut self) -> String {
        let item = self.item;
        self.entries("parameters", &item.parameters);
        self.entries("operands", &item.operands);
        let attributes =
            item.attributes.iter().map(|entry| format!("{} = {}", quoted(entry.name), self.name(entry.variable)));
        let attributes: Vec<_> = attributes.collect();
        self.list("attributes {", &attributes, '}');
        self.entries("results", &item.results);
        let regions: Vec<_> =
            item.regions.iter().map(|region| format!("{}: %{}", region.name, self.region(region))).collect();
        self.list("regions(", &regions, ')');
        self.out
    }

    fn list(&mut self, start: &str, items: &[String], end: char) {
        if !items.is_empty() {
            _ = writeln!(self.out, "    irdl.{start}{}{end}", items.join(", "));
        }
    }

    fn entries(&mut self, op: &str, entries: &[Entry]) {
        let entry = |entry: &Entry| {
            let arity = match entry.arity {
                Arity::One => "",
                Arity::Optional => "optional ",
                Arity::Variadic | Arity::Nested(_) => "variadic ",
            };
            format!("{}: {arity}{}", entry.name, self.name(entry.variable))
        };
        let entries: Vec<_> = entries.iter().map(entry).collect();
        self.list(&format!("{op}("), &entries, ')');
    }

    fn define(&mut self, op: &str) -> usize {
        _ = writeln!(self.out, "    %{} = irdl.{op}", self.count);
        self.count += 1;
        self.count - 1
    }

    fn region(&mut self, region: &RegionSpec) -> usize {
        let arguments =
            region.arguments.as_ref().map_or(String::new(), |arguments| format!("({})", self.names(arguments)));
        let size = region.blocks.map_or(String::new(), |blocks| format!(" with size {blocks}"));
        self.define(&format!("region{arguments}{size}"))
    }

    fn names(&mut self, variables: &[Variable]) -> String {
        variables.iter().map(|&variable| self.name(variable)).collect::<Vec<_>>().join(", ")
    }

    fn name(&mut self, wanted: Variable) -> String {
        // A chain of variables can be as long as its file, so this does not recurse.
        let item = self.item;
        // Each with whether its parts have been put above it, and so are written by its turn.
        let mut pending = vec![(wanted, false)];
        while let Some((variable, has_parts)) = pending.pop() {
            let op = match &item.variables[variable] {
                _ if self.numbers[variable].is_some() => continue,
                Constraint::Parametric(_, parts) | Constraint::AnyOf(parts) | Constraint::AllOf(parts)
                    if !has_parts =>
                {
                    pending.push((variable, true));
                    pending.extend(parts.iter().rev().map(|&part| (part, false)));
                    continue;
                }
                Constraint::Any | Constraint::Unknown => "any".to_owned(),
                Constraint::Is(attr) => format!("is {attr}"),
                Constraint::Base(base) => format!("base {}", reference(*base)),
                Constraint::Parametric(base, parts) => {
                    format!("parametric {}<{}>", reference(*base), self.names(parts))
                }
                Constraint::AnyOf(parts) => format!("any_of({})", self.names(parts)),
                Constraint::AllOf(parts) => format!("all_of({})", self.names(parts)),
            };
            self.numbers[variable] = Some(self.define(&op));
        }
        format!("%{}", self.numbers[wanted].unwrap_or_default())
    }
}
