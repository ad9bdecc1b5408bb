//! Renames a value, a block, a symbol or an alias.

use std::hash::BuildHasher;

use mlir_core::render::Writer;
use mlir_core::verify::{Lookup, Symbols};
use mlir_core::{Attr, Code, Key, Op, OpId};
use mlir_syntax::{Event, Kind, Span, View, tokens, unquote, whole_tokens};
use rustc_hash::FxBuildHasher;

use crate::locate::{Entity, doubtful_definition};
use crate::{Document, Refusal, TextEdit};
use mlir_tools::lit;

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
        let error = renamed.new_error(self);
        if let Some(error) =
            error.filter(|error| error.code != Code::Redefinition && self.links_alike(&renamed, offset, &edits))
        {
            return Err(format!("the new name would cause an error: {}", error.message).into());
        } else if error.is_some() || !self.links_alike(&renamed, offset, &edits) {
            return Err(format!("'{new_name}' is already in use here").into());
        }
        Ok(edits)
    }

    /// Whether each use in the section still means what it did. That fails where a new name hides another.
    fn links_alike(&self, renamed: &Document, offset: u32, edits: &[TextEdit]) -> bool {
        let shifts = edits.iter().scan(0u32, |shift, edit| {
            *shift = shift.wrapping_add(edit.text.len() as u32).wrapping_sub(edit.span.len());
            Some((edit.span.end, *shift))
        });
        let (shifts, section) = (shifts.collect::<Vec<_>>(), self.parse.section_at(offset) as usize);
        let moved = |at: u32| {
            shifts[..shifts.partition_point(|(end, _)| *end <= at)].last().map_or(at, |(_, by)| at.wrapping_add(*by))
        };
        // A sum, since segments may be cut elsewhere and so come in another order.
        let digest = |document: &Document, place: &dyn Fn(u32) -> u32| {
            let span = document.parse.sections.get(section).map_or(Span::default(), |section| section.span);
            let link = |(key, event): (_, Event)| {
                let target = document.parse.event(document.parse.target(key)?).span.start;
                Some(u64::from(place(event.span.start)).wrapping_mul(FxBuildHasher.hash_one(place(target))))
            };
            document.events_in(span).filter_map(link).fold(0, u64::wrapping_add)
        };
        digest(self, &moved) == digest(renamed, &|at| at)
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
        if self.symbol_uses(&view, op).iter().any(|(_, owner)| owner.is_none()) && has_namesake(view.op(op)) {
            return Err("an alias names it, and may mean another symbol of that name".into());
        }
        let reference = |name: &Attr| Writer::default().symbol(name).out.clone();
        let spelled = |span: Span| if self.slice(span).starts_with('"') { new.to_string() } else { reference(&new) };
        let section = self.parse.sections[self.parse.segments[op.segment as usize].section as usize].span;
        let checks = view.op(op).symbol_name().map_or(Vec::new(), |old| self.in_check_lines(section, &reference(old)));
        let mut symbols = Symbols::default();
        let checks = checks
            .into_iter()
            .filter(|&span| self.check_means(&mut symbols, &view, span, op))
            .map(|span| TextEdit::new(span, reference(&new)));
        Ok(spans.map(|span| TextEdit::new(span, spelled(span))).chain(checks).collect())
    }

    /// Whether the name in a `CHECK` line is that of this op, and not of a namesake in another table.
    fn check_means<'v>(&self, symbols: &mut Symbols<'v>, view: &'v View, name: Span, op: Key<OpId>) -> bool {
        let (op, before) = (view.op(op), self.slice(Span::new(self.line_at(name.start).start, name.start)));
        if let Some(outer) = before.strip_suffix("::") {
            let table = op.parent().and_then(Op::symbol_name);
            return outer.ends_with("]]")
                || table.is_some_and(|table| outer.ends_with(&Writer::default().symbol(table).out));
        }
        let Some(reference) = op.symbol_name().cloned().map(Attr::symbol_ref) else { return false };
        let root = op.ancestors().last().unwrap_or(op);
        let around = self.op_at(name.start).map_or(root, |around| view.op(around));
        let mut tables = std::iter::once(around).chain(around.ancestors());
        let seen = tables.find_map(|table| {
            if let Lookup::Found(seen) = symbols.lookup_in(table, &reference) { Some(seen) } else { None }
        });
        seen.is_none_or(|seen| seen == op)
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

fn has_namesake(symbol: Op) -> bool {
    let mut found = false;
    symbol.ancestors().last().unwrap_or(symbol).walk(&mut |other| {
        found |= other != symbol && other.symbol_name() == symbol.symbol_name() && doubtful_definition(other).is_none();
    });
    found
}

fn with_sigil(sigil: &str, name: &str) -> Result<String, Refusal> {
    let name = format!("{sigil}{}", name.trim().strip_prefix(sigil).unwrap_or(name.trim()));
    let is_one_token = tokens(&name)
        .next()
        .is_some_and(|token| token.text == name && !matches!(token.kind, Kind::Error | Kind::Punctuation));
    let is_reserved = matches!(sigil, "#" | "!") && name.contains('.');
    if is_one_token && !is_reserved { Ok(name) } else { Err(format!("'{name}' is not a valid name").into()) }
}
