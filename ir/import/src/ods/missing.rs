//! Constraints and traits whose records are missing, as when an include is not found. They allow anything.

use super::Item;

const IN_ATTRIBUTES: [&str; 2] = ["Attr", "Prop"];
const IN_TYPES: [&str; 12] =
    ["Type", "Tensor", "MemRef", "Vector", "Tuple", "Pointer", "Int", "Index", "Float", "Complex", "Token", "Like"];

pub(super) enum PartKind {
    /// An operand or a result.
    Value,
    Attribute,
}

impl Item<'_> {
    /// Whether nothing is known of it but its name.
    pub(super) fn is_missing(self) -> bool {
        self.record.has_errors() && self.record.classes().next().is_none()
    }

    /// Whether it has errors, or one of its parts or traits has.
    pub(super) fn is_incomplete(self) -> bool {
        let lists = ["arguments", "results", "regions", "successors", "parameters"];
        let variables = lists.into_iter().flat_map(|list| self.arguments(list));
        let parts = variables.map(|(_, variable)| variable.child("constraint").unwrap_or(variable));
        parts.chain(super::traits::flattened(self)).chain([self]).any(|item| item.record.has_errors())
    }
}

/// What an op's argument is, if its format or the name of its missing constraint tells.
pub(super) fn argument_kind(op: Item<'_>, name: &str, constraint: Item<'_>) -> Option<PartKind> {
    let has_one_of = |words: &[&str]| words.iter().any(|word| constraint.record.name().contains(word));
    if op.text("assemblyFormat").contains(&format!("type(${name})")) {
        Some(PartKind::Value)
    } else if has_one_of(&IN_ATTRIBUTES) {
        Some(PartKind::Attribute)
    } else if has_one_of(&IN_TYPES) {
        Some(PartKind::Value)
    } else {
        None
    }
}
