//! A typical use of an op, made from the parts of its format that cannot be left out.

use mlir_core::def::{OpDef, Traits};

use super::op::{ElementKind, OpFormat, Typed};

impl OpFormat {
    pub(crate) fn usage(&self, def: &OpDef) -> String {
        let mut text = String::new();
        let is_exit = def.has(Traits::RETURN_LIKE);
        let elements = self.elements.iter().flat_map(|element| match &element.kind {
            ElementKind::Optional(optional) if is_exit => &optional.then,
            ElementKind::Optional(optional) => &optional.otherwise,
            _ => std::slice::from_ref(element),
        });
        for element in elements {
            let part = spell(def, &element.kind);
            if element.space_before && !part.is_empty() {
                text.push(' ');
            }
            text.push_str(&part);
        }
        text
    }
}

fn spell(def: &OpDef, element: &ElementKind) -> String {
    match element {
        ElementKind::Literal(text) => text.to_string(),
        ElementKind::Newline => "\n".into(),
        ElementKind::Operands(group) => format!("%${}", group.map_or("operands", |index| def.operands[index].name)),
        ElementKind::Successors(group) => {
            format!("^${}", group.map_or("successors", |index| def.successors[index].name))
        }
        ElementKind::Regions(_) => "{\n\t$body\n}".into(),
        ElementKind::Attr { index, .. } if !def.attrs[*index].optional => format!("${}", def.attrs[*index].name),
        ElementKind::Types { of: Typed::Slot(_), .. } => "$type".into(),
        ElementKind::Types { .. } => "$types".into(),
        ElementKind::FunctionalType(..) => "($inputs) -> $results".into(),
        ElementKind::Custom(directive, _) => format!("${}", directive.name()),
        _ => String::new(),
    }
}
