//! Renames a value, a block, a symbol or an alias.

use mlir_core::render::Writer;
use mlir_core::{Attr, Key, OpId};
use mlir_syntax::{EventKind, Kind, Span, tokens, unquote, whole_tokens};

use crate::locate::Entity;
use crate::{Document, Refusal, TextEdit, lit};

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
        if renamed.new_error(self).is_some() || !self.links_alike(&renamed, offset) {
            return Err(format!("'{new_name}' is already in use here").into());
        }
        Ok(edits)
    }

    /// Whether each name in the section still means what it did. That fails where a new name hides another.
    fn links_alike(&self, renamed: &Document, offset: u32) -> bool {
        let section = self.parse.section_at(offset) as usize;
        let shape = |document: &Document| {
            let span = document.parse.sections.get(section).map_or(Span::default(), |section| section.span);
            let uses = document.events_in(span).filter(|(_, event)| matches!(event.kind, EventKind::Use { .. }));
            uses.filter(|(key, _)| document.parse.target(*key).is_some()).count()
        };
        shape(self) == shape(renamed)
    }

    fn rename_symbol(
        &self,
        op: Key<OpId>,
        spans: impl Iterator<Item = Span>,
        new_name: &str,
    ) -> Result<Vec<TextEdit>, Refusal> {
        let new = Attr::string(unquote(new_name.trim()));
        if new.as_bytes().is_none_or(<[u8]>::is_empty) {
            return Err("a symbol's name cannot be empty".into());
        }
        let view = self.parse.view();
        if view
            .op(op)
            .parent_region()
            .into_iter()
            .flat_map(|region| region.ops())
            .any(|other| other.key() != op && other.symbol_name() == Some(&new))
        {
            return Err(format!("'{new_name}' is already in use here").into());
        }
        let reference = |name: &Attr| Writer::default().symbol(name).out.clone();
        let spelled = |span: Span| if self.slice(span).starts_with('"') { new.to_string() } else { reference(&new) };
        let section = self.parse.sections[self.parse.segments[op.segment as usize].section as usize].span;
        let checks = view.op(op).symbol_name().map_or(Vec::new(), |old| self.in_check_lines(section, &reference(old)));
        let checks = checks.into_iter().map(|span| TextEdit::new(span, reference(&new)));
        Ok(spans.map(|span| TextEdit::new(span, spelled(span))).chain(checks).collect())
    }

    fn in_check_lines(&self, section: Span, reference: &str) -> Vec<Span> {
        let (text, mut found) = (self.slice(section), Vec::new());
        let comments =
            whole_tokens(&text).filter(|token| token.kind == Kind::Comment && lit::check_pattern(token.text).is_some());
        for comment in comments {
            let goes_on =
                |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.'));
            let starts = comment
                .text
                .match_indices(reference)
                .map(|(start, _)| start)
                .filter(|start| !goes_on(&comment.text[start + reference.len()..]));
            found.extend(
                starts.map(|start| Span::from(start..start + reference.len()).shifted(section.start + comment.start)),
            );
        }
        found
    }
}

fn with_sigil(sigil: &str, name: &str) -> Result<String, Refusal> {
    let name = format!("{sigil}{}", name.trim().strip_prefix(sigil).unwrap_or(name.trim()));
    let is_one_token = tokens(&name)
        .next()
        .is_some_and(|token| token.text == name && !matches!(token.kind, Kind::Error | Kind::Punctuation));
    let is_reserved = matches!(sigil, "#" | "!") && name.contains('.');
    if is_one_token && !is_reserved { Ok(name) } else { Err(format!("'{name}' is not a valid name").into()) }
}
