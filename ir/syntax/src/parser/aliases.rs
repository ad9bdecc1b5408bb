//! `#name = …` and `!name = …`, and their uses.

use mlir_core::{Attr, AttrKind, Code, Type};

use super::locations::is_location;
use super::{Parsed, Parser};
use crate::diagnostic::excerpt;
use crate::lexer::{Kind, Token};
use crate::segment::{AliasDef, MarkKind, SegmentData};
use crate::{Diagnostic, NameId, Span};

const UNREADABLE_VALUE: &str =
    "cannot read the value of this alias, which depends on the version of MLIR; write it in place";

#[derive(Clone, Copy)]
struct Entry<'s> {
    value: &'s Attr,
    /// The open segment that defines it, if one does.
    segment: u32,
    is_location: bool,
}

/// The aliases of the current section so far.
#[derive(Default)]
pub(super) struct AliasTable<'s> {
    entries: Vec<Option<Entry<'s>>>,
    defined: Vec<NameId>,
}

impl<'s> AliasTable<'s> {
    #[inline]
    fn get(&self, name: NameId) -> Option<Entry<'s>> {
        *self.entries.get(name.index())?
    }

    #[inline]
    fn define(&mut self, name: NameId, entry: Entry<'s>) {
        if self.entries.len() <= name.index() {
            self.entries.resize(name.index() + 1, None);
        }
        self.entries[name.index()] = Some(entry);
        self.defined.push(name);
    }

    pub(super) fn clear(&mut self) {
        self.forget_after(0);
    }

    fn forget_after(&mut self, count: usize) {
        for name in self.defined.drain(count..) {
            self.entries[name.index()] = None;
        }
    }

    /// Takes over a segment's definitions, if all that it read still stands for the same.
    pub(super) fn replay(&mut self, segment: &'s SegmentData) -> bool {
        if !self.confirms(segment) {
            return false;
        }
        let defined_before = self.defined.len();
        for alias in &segment.aliases {
            let is_first = self.get(alias.name).is_none();
            if is_first != alias.is_first {
                self.forget_after(defined_before);
                return false;
            }
            if is_first {
                let entry = Entry { value: &alias.value, segment: u32::MAX, is_location: alias.is_location };
                self.define(alias.name, entry);
            }
        }
        true
    }

    fn confirms(&self, segment: &SegmentData) -> bool {
        segment.alias_reads.iter().all(|(name, value)| self.get(*name).map(|entry| entry.value) == value.as_ref())
            && segment.children.iter().all(|child| self.confirms(&child.segment))
    }
}

/// What an undefined or broken alias stands for: something that nothing can be said of.
fn unknown(name: Token) -> Attr {
    match name.kind {
        Kind::Bang => Type::UNKNOWN.into(),
        _ => Attr::new(AttrKind::Opaque { dialect: "", body: name.text[1..].into(), ty: Some(Type::UNKNOWN) }),
    }
}

impl<'s> Parser<'s> {
    /// What the alias stands for, if it is defined by now.
    pub(super) fn look_up_alias(&mut self, token: Token) -> Option<&'s Attr> {
        let name = self.names.id(token.text);
        let entry = self.aliases.get(name);
        if entry.is_none_or(|entry| entry.segment != self.serial) {
            self.segment.alias_reads.push((name, entry.map(|entry| entry.value.clone())));
        }
        self.mark(token.span(), MarkKind::Alias(name));
        entry.map(|entry| entry.value)
    }

    pub(super) fn alias(&mut self, token: Token<'s>) -> Attr {
        self.look_up_alias(token).cloned().unwrap_or_else(|| {
            self.report(undefined(token));
            self.frame.undefined_alias = Some(token);
            unknown(token)
        })
    }

    pub(super) fn alias_definition(&mut self) {
        let token = self.bump();
        let name = self.names.id(token.text);
        let checkpoint = self.checkpoint();
        let value = self.alias_value(token).unwrap_or_else(|_| {
            self.rewind(&checkpoint);
            // An op would become opaque, but an alias cannot.
            self.failure.get_or_insert_with(|| Diagnostic::new(Code::Limit, token.span(), UNREADABLE_VALUE));
            self.report_failure();
            self.skim_item();
            unknown(token)
        });
        let is_first = self.aliases.get(name).is_none();
        let is_location = is_location(&value);
        if is_first {
            let value = self.arenas.attrs.alloc(value.clone());
            self.aliases.define(name, Entry { value, segment: self.serial, is_location });
        } else {
            let noun = if token.kind == Kind::Bang { "type" } else { "attribute" };
            let message = format_args!("redefinition of {noun} alias id '{}'", excerpt(&token.text[1..]));
            self.report(Diagnostic::new(Code::Redefinition, token.span(), message));
        }
        let name_span = self.relative(token.span());
        let whole = self.relative(self.since(token.start));
        self.segment.aliases.push(AliasDef { name, name_span, whole, value, is_location, is_first });
    }

    fn alias_value(&mut self, name: Token) -> Parsed<Attr> {
        let noun = if name.kind == Kind::Bang { "type" } else { "attribute" };
        if name.text.contains('.') {
            let message = format_args!("{noun} names with a '.' are reserved for dialect-defined names");
            return self.fail(Code::Syntax, name.span(), message);
        }
        if !self.eat("=") {
            return self.expected(format_args!("'=' in {noun} alias definition"));
        }
        if name.kind == Kind::Bang { self.ty().map(Attr::from) } else { self.attr() }
    }

    /// Checks each `loc(#name)` in a segment and below it, now that all the section's aliases are known.
    pub(super) fn check_location_aliases(&self, segment: &SegmentData, offset: u32, faults: &mut Vec<Diagnostic>) {
        for used in &segment.locations {
            let span: Span = used.span.shifted(offset);
            faults.push(match self.aliases.get(used.name) {
                Some(entry) if entry.is_location => continue,
                Some(entry) => Diagnostic::new(
                    Code::InvalidAttribute,
                    span,
                    format_args!("expected location, but found '{}'", entry.value),
                ),
                None => Diagnostic::new(Code::UndefinedAlias, span, "operation location alias was never defined"),
            });
        }
        for child in &segment.children {
            self.check_location_aliases(&child.segment, offset + child.offset, faults);
        }
    }
}

pub(super) fn undefined(alias: Token) -> Diagnostic {
    let message = format_args!("undefined symbol alias id '{}'", excerpt(&alias.text[1..]));
    Diagnostic::new(Code::UndefinedAlias, alias.span(), message)
}
