//! Renames a value, a block, a symbol or an alias.

use std::hash::BuildHasher;

use mlir_core::render::Writer;
use mlir_core::verify::{Lookup, Symbols};
use mlir_core::{Attr, Code, Key, Op, OpId};
use mlir_syntax::{Kind, Span, View, tokens, unquote, whole_tokens};
use mlir_tools::lit;
use rustc_hash::FxBuildHasher;

use crate::locate::{Entity, doubtful_definition, op_and_ancestors};
use crate::{Document, Refusal, TextEdit};

impl Document<'_> {
    /// The name under the cursor, if it can be renamed.
    pub fn renamable_at(&self, offset: u32) -> Option<Span> {
        let (entity, span) = self.entity_at(&self.parse.view(), offset)?;
        (!matches!(entity, Entity::Op(_) | Entity::Param(_))).then_some(span)
    }

    /// The new name may come with its sigil or without.
    pub fn rename(&self, offset: u32, new_name: &str) -> Result<Vec<TextEdit>, Refusal> {
        let view = self.parse.view();
        let (entity, span) = self.entity_at(&view, offset).ok_or("there is no name here to rename")?;
        self.require_clear_scopes(offset)?;
        let spans = self.occurrences_of(&view, &entity).into_iter().map(|occurrence| occurrence.span);
        let mut edits: Vec<TextEdit> = match entity {
            Entity::Op(_) | Entity::Param(_) => {
                return Err("an op, type or attribute is renamed in its definition".into());
            }
            Entity::Symbol(op) => self.rename_symbol(op, spans, new_name)?,
            _ => {
                let name = with_sigil(&self.slice(span)[..1], new_name)?;
                spans.map(|span| TextEdit::new(span, &name)).collect()
            }
        };
        edits.sort_by_key(|edit| edit.span);
        edits.retain(|edit| self.slice(edit.span) != edit.text);

        let renamed = self.edited(&edits);
        if !self.links_alike(&renamed, offset, &edits) {
            return Err(in_use(new_name));
        }
        match renamed.new_error(self) {
            Some(error) if error.code == Code::Redefinition => Err(in_use(new_name)),
            Some(error) => Err(format!("the new name would cause an error: {}", error.message).into()),
            None => Ok(edits),
        }
    }

    /// Whether each use in the section still means what it did. That fails where a new name hides another.
    fn links_alike(&self, renamed: &Document, offset: u32, edits: &[TextEdit]) -> bool {
        // How far each edit moves the text after it, together with the edits before it.
        let mut shifts = Vec::with_capacity(edits.len());
        let mut shift = 0;
        for edit in edits {
            shift += edit.text.len() as i32 - edit.span.len() as i32;
            shifts.push(shift);
        }
        let moved = |offset: u32| {
            let edits_before = edits.partition_point(|edit| edit.span.end <= offset);
            offset.wrapping_add_signed(shifts[..edits_before].last().copied().unwrap_or(0))
        };
        let section = self.parse.section_at(offset);
        self.digest_of_links(section, moved) == renamed.digest_of_links(section, |offset| offset)
    }

    /// A hash of where each use is and where its definition is, both as `moved` gives them.
    fn digest_of_links(&self, section: u32, moved: impl Fn(u32) -> u32) -> u64 {
        let span = self.parse.sections.get(section as usize).map_or(Span::default(), |section| section.span);
        // A sum, since segments may be cut elsewhere and so come in another order.
        let mut digest = 0u64;
        for (key, event) in self.events_in(span) {
            let Some(target) = self.parse.target(key) else { continue };
            let from = moved(event.span.start);
            let to = moved(self.parse.event(target).span.start);
            digest = digest.wrapping_add(u64::from(from).wrapping_mul(FxBuildHasher.hash_one(to)));
        }
        digest
    }

    fn rename_symbol(
        &self,
        key: Key<OpId>,
        spans: impl Iterator<Item = Span>,
        new_name: &str,
    ) -> Result<Vec<TextEdit>, Refusal> {
        let new = Attr::string(unquote(new_name.trim()));
        if new.as_bytes().is_none_or(<[u8]>::is_empty) {
            return Err("a symbol's name cannot be empty".into());
        }
        let view = self.parse.view();
        let op = view.op(key);
        let mut siblings = op.parent_region().into_iter().flat_map(|region| region.ops());
        if siblings.any(|other| other.key() != key && other.symbol_name() == Some(&new)) {
            return Err(in_use(new_name));
        }
        let is_named_in_alias = self.symbol_uses(&view, key).iter().any(|mention| mention.owner.is_none());
        if is_named_in_alias && has_namesake(op) {
            return Err("an alias names it, and may mean another symbol of that name".into());
        }

        // In generic form, a symbol is defined by a string.
        let spelled = |span: Span| if self.slice(span).starts_with('"') { new.to_string() } else { reference_to(&new) };
        let mut edits: Vec<TextEdit> = spans.map(|span| TextEdit::new(span, spelled(span))).collect();

        if let Some(old) = op.symbol_name() {
            let section = self.section_of_segment(key.segment).span;
            let mut symbols = Symbols::default();
            for span in self.in_check_lines(section, &reference_to(old)) {
                if self.check_means(&mut symbols, &view, span, op) {
                    edits.push(TextEdit::new(span, reference_to(&new)));
                }
            }
        }
        Ok(edits)
    }

    /// Whether the name in a `CHECK` line is that of this op, and not of a namesake in another table.
    fn check_means<'v>(&self, symbols: &mut Symbols<'v>, view: &'v View, name: Span, op: Op<'v>) -> bool {
        let before = self.slice(Span::new(self.line_at(name.start).start, name.start));
        if let Some(outer) = before.strip_suffix("::") {
            let is_variable = outer.ends_with("]]");
            let table = op.parent().and_then(Op::symbol_name);
            return is_variable || table.is_some_and(|table| outer.ends_with(&reference_to(table)));
        }

        let Some(reference) = op.symbol_name().cloned().map(Attr::symbol_ref) else { return false };
        let around = self.op_at(name.start).map_or_else(|| root_of(op), |around| view.op(around));
        for table in op_and_ancestors(around) {
            if let Lookup::Found(seen) = symbols.lookup_in(table, &reference) {
                return seen == op;
            }
        }
        true
    }

    fn in_check_lines(&self, section: Span, reference: &str) -> Vec<Span> {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.');
        let text = self.slice(section);
        let checks =
            whole_tokens(&text).filter(|token| token.kind == Kind::Comment && lit::check_pattern(token.text).is_some());
        let mut found = Vec::new();
        for check in checks {
            for (start, _) in check.text.match_indices(reference) {
                let end = start + reference.len();
                if !check.text[end..].starts_with(is_in_name) {
                    found.push(Span::from(start..end).shifted(section.start + check.start));
                }
            }
        }
        found
    }
}

fn in_use(name: &str) -> Refusal {
    format!("'{name}' is already in use here").into()
}

/// `@name`, in quotes if it needs them.
pub(super) fn reference_to(name: &Attr) -> String {
    let mut writer = Writer::default();
    writer.symbol(name);
    writer.out
}

fn root_of(op: Op) -> Op {
    op.ancestors().last().unwrap_or(op)
}

fn has_namesake(symbol: Op) -> bool {
    let mut found = false;
    root_of(symbol).walk(&mut |other| {
        found |= other != symbol && other.symbol_name() == symbol.symbol_name() && doubtful_definition(other).is_none();
    });
    found
}

fn with_sigil(sigil: &str, name: &str) -> Result<String, Refusal> {
    let name = name.trim();
    let name = format!("{sigil}{}", name.strip_prefix(sigil).unwrap_or(name));
    let first = tokens(&name).next();
    let is_one_token =
        first.is_some_and(|token| token.text == name && !matches!(token.kind, Kind::Error | Kind::Punctuation));
    // With a dot, it would name a dialect's type or attribute.
    let is_reserved = matches!(sigil, "#" | "!") && name.contains('.');
    if is_one_token && !is_reserved { Ok(name) } else { Err(format!("'{name}' is not a valid name").into()) }
}
