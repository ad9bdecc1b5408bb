//! An op's properties, which we hold as the attributes that the generic form shows.

use mlir_core::Type;
use mlir_core::def::{AttrConstraint, Form};

use super::constraints::{enum_default, summary};
use super::params::integer_type;
use super::{ImportedAttr, Importer, Item};

impl<'a> Importer<'a> {
    pub(super) fn property(&mut self, item: Item<'a>) -> ImportedAttr {
        let base = item.layers("baseProperty").last().unwrap_or(item);
        let storage = base.text("storageType");
        let default = item.text("defaultValue");
        let is_optional = item.layers("baseProperty").any(|layer| layer.is_a("OptionalProp"));
        let signless = |name| integer_type(name).and_then(Type::width).map(Type::int);
        let form = match base.child("enum") {
            _ if base.is_a("OptionalProp") || is_optional => Form::Foreign,
            Some(info) if !base.flag("storeInCustomAttribute") => Form::Enum(self.enum_def(info)),
            _ if matches!(base.record.name(), "UnitProp" | "UnitProperty") => Form::Unit,
            _ if matches!(base.record.name(), "StringProp" | "StringProperty") => Form::Typed(Type::NONE),
            _ if base.is_a("IntProp") => signless(storage).map_or(Form::Foreign, Form::Typed),
            _ if base.is_a("IntArrayProp") => {
                let element = storage.split(['<', '>']).nth(1).and_then(signless);
                element.map_or(Form::Foreign, Form::DenseArray)
            }
            _ => Form::Foreign,
        };
        let value = match (&form, base.child("enum")) {
            (Form::Enum(def), Some(info)) => enum_default(info, default).map(|value| def.attr(value)),
            (Form::Unit, _) => None,
            _ => self.expression(default).constant().and_then(|value| value.to_attr(&form)),
        };
        // Which attributes convert to a property is up to C++, and the generic form may leave any property out.
        let constraint = AttrConstraint::three_valued(summary(item), |_| None).written(form);
        ImportedAttr { constraint, optional: value.is_none(), default: value, is_guess: false }
    }
}

/// A `NamedEnumProp` is written `mnemonic<cases>`, which a format can say for itself.
pub(super) fn spell_out_named_enums(op: Item<'_>, format: &str) -> String {
    let mut format = format.to_owned();
    for (name, argument) in op.arguments("arguments") {
        let mut layers = argument.child("constraint").unwrap_or(argument).layers("baseProperty");
        let Some(named) = layers.find(|layer| layer.is_a("EnumProp") && !layer.text("mnemonic").is_empty()) else {
            continue;
        };
        let variable = format!("${name}");
        let Some((before, after)) = split_at_variable(&format, &variable) else { continue };
        let mnemonic = named.text("mnemonic");
        format = if let Some(after) = after.strip_prefix('^') {
            format!("{before}`{mnemonic}` `<` {variable}^ `>`{after}")
        } else if named.text("defaultValue").is_empty() {
            format!("{before}`{mnemonic}` `<` {variable} `>`{after}")
        } else {
            format!("{before}(`{mnemonic}` `<` {variable}^ `>`)?{after}")
        };
    }
    format
}

/// The text before and after the variable, where that is not just the start of a longer one.
fn split_at_variable<'f>(format: &'f str, variable: &str) -> Option<(&'f str, &'f str)> {
    let mut splits = format.match_indices(variable).map(|(at, _)| (&format[..at], &format[at + variable.len()..]));
    splits.find(|(_, after)| !after.starts_with(|next: char| next.is_alphanumeric() || next == '_'))
}
