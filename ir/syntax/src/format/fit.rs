//! Whether a format can hold an op: its text has all that the op has, and MLIR reads it back as the same.
//!
//! Only an optional part can spoil that. It is left out whole when its anchor is absent, with whatever else is in it, and
//! MLIR then takes the next token for its start if it can.

use mlir_core::def::{Arity, Form, OpDef, Slot};
use mlir_core::{Attr, Op, Version, Versions};
use smallvec::SmallVec;

use super::infer::value_def;
use super::op::{Element, ElementKind, OpFormat, Optional, Typed};
use super::print::{is_present, typed};

/// The first token of an element.
#[derive(Clone, Copy, PartialEq)]
enum Start<'f> {
    Literal(&'f str),
    Value,
    Block,
    Other,
}

const BRACE: Start<'static> = Start::Literal("{");

/// Follows the printer through a format. Each method returns `None` once the text would be wrong.
struct Trial<'f> {
    format: &'f OpFormat,
    op: Op<'f>,
    version: Version,
    /// How each element would have begun that was left out since the last token.
    omitted: SmallVec<[Start<'f>; 4]>,
}

impl OpFormat {
    #[inline]
    pub(crate) fn can_hold(&self, op: Op, versions: Versions) -> bool {
        let version = versions.oldest().unwrap_or(Version::BUILT_IN);
        if versions != Versions::default() && !self.suits_all(op, versions, version) {
            return false;
        }
        self.holds_any_op
            || Trial { format: self, op, version, omitted: SmallVec::new() }.sequence(&self.elements).is_some()
    }

    /// Whether each of the versions reads the dictionary that the oldest of them would have.
    fn suits_all(&self, op: Op, versions: Versions, oldest: Version) -> bool {
        let mut inherent = self.unspelled(op, false, oldest).filter(|(name, _)| op.def().attr_def(name).is_some());
        match self.strict_since {
            Some(since) if since <= oldest => inherent.next().is_none(),
            Some(since) if versions.straddles(since) => {
                inherent.all(|(name, _)| !self.spells(name, since) && !self.has_prop_dict(since))
            }
            _ => true,
        }
    }
}

/// Whether no op needs a trial. That is so for most formats: they have at most one optional part, with one variable.
pub(super) fn holds_any_op(def: &OpDef, elements: &[Element]) -> bool {
    let mut optional_parts = 0;
    for element in elements {
        match &element.kind {
            ElementKind::Optional(optional) if has_one_variable(optional) => optional_parts += 1,
            ElementKind::Attr { index, .. } if def.attrs[*index].optional => return false,
            ElementKind::Types { of, .. } if is_list(def, *of) => return false,
            ElementKind::Custom(directive, _) if directive.has_condition() => return false,
            ElementKind::Optional(_) | ElementKind::OiList(_) | ElementKind::Regions(_) => return false,
            _ => {}
        }
    }
    optional_parts <= 1
}

/// Whether it holds only literals and its anchor, which is an attribute or operands with their types.
fn has_one_variable(optional: &Optional) -> bool {
    if optional.inverted || !optional.otherwise.is_empty() {
        return false;
    }
    let anchor = &optional.then[optional.anchor].kind;
    let is_plain = |(index, element): (usize, &Element)| match (&element.kind, anchor) {
        (ElementKind::Literal(_) | ElementKind::Nothing | ElementKind::Newline, _) => true,
        (ElementKind::Attr { .. }, _) => index == optional.anchor && index > 0,
        (ElementKind::Flag(_) | ElementKind::Operands(_), _) => index == optional.anchor,
        (ElementKind::Types { of, .. }, ElementKind::Operands(group)) => {
            *of == group.map_or(Typed::Operands, |group| Typed::Slot(Slot::Operand(group)))
        }
        _ => false,
    };
    optional.then.iter().enumerate().all(is_plain)
}

/// MLIR reads these types as a list of at least one.
fn is_list(def: &OpDef, of: Typed) -> bool {
    match of {
        Typed::Slot(slot) => value_def(def, slot).is_some_and(|value| value.arity == Arity::Variadic),
        Typed::Operands | Typed::Results => true,
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl<'f> Trial<'f> {
    fn sequence(&mut self, elements: &'f [Element]) -> Option<()> {
        elements.iter().try_for_each(|element| self.element(&element.kind))
    }

    fn element(&mut self, element: &'f ElementKind) -> Option<()> {
        let op = self.op;
        let is_written = match element {
            ElementKind::Nothing | ElementKind::Newline | ElementKind::Flag(_) | ElementKind::Code(_) => {
                return Some(());
            }
            ElementKind::Optional(optional) => return self.optional(optional),
            ElementKind::OiList(list) => return list.clauses.iter().try_for_each(|clause| self.clause(clause)),
            ElementKind::Since(since, elements) if *since <= self.version => return self.sequence(elements),
            ElementKind::Since(..) => return Some(()),
            ElementKind::Types { of, .. } if typed(op, *of).is_empty() => return require(!is_list(op.def(), *of)),
            ElementKind::Custom(directive, args) if directive.has_condition() => {
                require(directive.can_hold(op, &self.format.shown(op, args, self.version)))?;
                true
            }
            ElementKind::Attr { index, .. } => self.has_attr(*index),
            ElementKind::AttrDict { .. } => self.format.unspelled(op, false, self.version).next().is_some(),
            ElementKind::PropDict => self.format.unspelled(op, true, self.version).next().is_some(),
            ElementKind::Operands(_) | ElementKind::Successors(_) => is_present(op, element),
            ElementKind::Regions(group) => super::print::regions(op, *group).next().is_some(),
            _ => true,
        };
        if is_written {
            require(!self.omitted.contains(&self.start(element)))?;
            self.omitted.clear();
        } else {
            self.omit(element);
        }
        Some(())
    }

    fn has_attr(&self, index: usize) -> bool {
        self.op.attr(self.op.def().attrs[index].name).is_some()
    }

    fn start(&self, element: &'f ElementKind) -> Start<'f> {
        match element {
            ElementKind::Literal(text) => Start::Literal(text),
            ElementKind::Operands(Some(group)) if matches!(self.op.def().operands[*group].arity, Arity::Nested(_)) => {
                Start::Literal("(")
            }
            ElementKind::Operands(_) => Start::Value,
            ElementKind::Successors(_) => Start::Block,
            ElementKind::Regions(_) | ElementKind::AttrDict { keyword: false } => BRACE,
            _ => Start::Other,
        }
    }

    fn omit(&mut self, element: &'f ElementKind) {
        let start = match element {
            ElementKind::Attr { index, .. } if self.may_be_dictionary(*index) => BRACE,
            _ => self.start(element),
        };
        if start != Start::Other {
            self.omitted.push(start);
        }
    }

    fn may_be_dictionary(&self, index: usize) -> bool {
        let constraint = &self.op.def().attrs[index].constraint;
        matches!(constraint.form, Form::Any) && constraint.allows(&Attr::dictionary([])) == Some(true)
    }

    fn has_any_of(&self, elements: &[Element]) -> bool {
        elements.iter().any(|element| is_present(self.op, &element.kind))
    }

    fn optional(&mut self, optional: &'f Optional) -> Option<()> {
        let first = &optional.then.iter().find(|element| !element.kind.is_layout())?.kind;
        if !optional.is_taken(self.op) {
            require(!self.has_any_of(&optional.then))?;
            self.omit(first);
            return self.sequence(&optional.otherwise);
        }
        require(!self.has_any_of(&optional.otherwise))?;

        // MLIR enters the group by its first element, and then insists on each attribute.
        if matches!(first, ElementKind::Operands(_)) {
            require(is_present(self.op, first))?;
        }
        for element in &optional.then {
            if let ElementKind::Attr { index, .. } = element.kind {
                require(self.has_attr(index))?;
            }
        }
        self.sequence(&optional.then)
    }

    fn clause(&mut self, clause: &'f [Element]) -> Option<()> {
        if self.has_any_of(clause) { self.sequence(clause) } else { Some(()) }
    }
}
