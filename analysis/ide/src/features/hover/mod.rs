//! Hovers, in Markdown.

mod definitions;

pub(super) use definitions::describe;
use mlir_core::render::Writer;
use mlir_core::{Block, Op, Type, Value, ValueOrigin};
use mlir_syntax::{EventKey, EventKind, Span, View};

use self::definitions::{op_hover, param_hover};
use super::markdown::{block, code};
use crate::Document;
use crate::locate::Entity;

const MOST_VALUES: usize = 16;
const MOST_ARGUMENTS: usize = 64;
const MOST_PREDECESSORS: usize = 32;
const LONGEST_ATTRIBUTE: usize = 400;

impl Document<'_> {
    pub fn hover(&self, offset: u32) -> Option<(Span, String)> {
        let view = self.parse.view();
        let (entity, span) = self.entity_at(&view, offset)?;
        let mut paragraphs = match entity {
            Entity::Op(op) => op_hover(view.op(op), &self.documented(view.op(op).def().declared())),
            Entity::Value { definition, number } => self.value_hover(&view, definition, number),
            Entity::Block(label) => self.block_hover(&view, label)?,
            Entity::Symbol(op) => vec![block("mlir", self.headline(view.op(op)))],
            Entity::Param(def) => param_hover(&def, &self.param_docs(&def)),
            Entity::Alias { section, name } => {
                let (alias, name) = self.parse.alias(section, name)?;
                vec![block("mlir", format_args!("{} = {}", self.slice(name), alias.value))]
            }
        };
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Some((span, paragraphs.join("\n\n")))
    }

    fn value_hover(&self, view: &View, definition: EventKey, number: Option<u32>) -> Vec<String> {
        let mut group = self.values_of(view, definition);
        let values: Vec<Value> = match number {
            Some(number) => group.nth(number as usize).into_iter().collect(),
            None => group.take(MOST_VALUES).collect(),
        };
        let lines: Vec<String> = values.iter().map(|&value| self.value_line(view, value, definition)).collect();
        let origin = values.first().map(|&value| self.origin_of(value));
        vec![block("mlir", lines.join("\n")), origin.unwrap_or_default()]
    }

    /// `%one: i32 = 1`, or as much of that as is known.
    fn value_line(&self, view: &View, value: Value, definition: EventKey) -> String {
        let name = self.name_of(value).unwrap_or_default();
        let ty = self.type_of(view, value, definition);
        if ty == Type::UNKNOWN {
            return name;
        }
        match value.constant() {
            Some(constant) => {
                let mut writer = Writer::with_limit(LONGEST_ATTRIBUTE);
                format!("{name}: {ty} = {}", writer.attr_without_type(constant).out)
            }
            None => format!("{name}: {ty}"),
        }
    }

    fn origin_of(&self, value: Value) -> String {
        match value.origin() {
            ValueOrigin::Result(op, _) => format!("Defined by\n{}", block("mlir", self.headline(op))),
            ValueOrigin::Argument(home, index) => {
                let owner = code(home.parent().map_or("", Op::name));
                match self.label_of(home) {
                    Some(label) => format!("Argument {index} of {} in {owner}", code(self.slice(label))),
                    None => format!("Argument {index} of {owner}"),
                }
            }
            _ => String::new(),
        }
    }

    fn block_hover(&self, view: &View, label: EventKey) -> Option<Vec<String>> {
        let event = self.parse.event(label);
        let EventKind::Label(id) = event.kind else { return None };
        let hovered = view.segment(label.segment).block(id);

        let declare = |argument: Value| format!("{}: {}", self.name_of(argument).unwrap_or_default(), argument.ty());
        let arguments: Vec<String> = hovered.args().take(MOST_ARGUMENTS).map(declare).collect();
        let mut header = self.slice(event.span).into_owned();
        if !arguments.is_empty() {
            header += &format!("({})", arguments.join(", "));
        }
        Some(vec![block("mlir", header), self.predecessors_of(hovered)?])
    }

    fn predecessors_of(&self, hovered: Block) -> Option<String> {
        let name =
            |other: Block| self.label_of(other).map_or("the entry block".into(), |label| code(self.slice(label)));
        let mut predecessors =
            hovered.region()?.blocks().filter(|other| other.successors().any(|next| next == hovered));
        let mut names: Vec<String> = predecessors.by_ref().take(MOST_PREDECESSORS).map(name).collect();
        if predecessors.next().is_some() {
            names.push("…".to_owned());
        }
        Some(match &names[..] {
            [] if hovered.is_entry() => "The entry block".to_owned(),
            [] => "No predecessors".to_owned(),
            _ => format!("Predecessors: {}", names.join(", ")),
        })
    }
}
