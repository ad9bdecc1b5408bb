//! `loc(…)`.

use mlir_core::{Attr, AttrKind, Code, Location};

use super::{Parsed, Parser};
use crate::lexer::Kind;
use crate::segment::{Located, LocationAlias, MarkKind};
use crate::{NameId, Span};

/// The location after an op or an argument.
#[derive(Clone, Default)]
pub(super) enum Trailing {
    #[default]
    None,
    Written(Attr),
    /// It may be defined further down, so it is resolved once the section is read.
    Alias(NameId, Span),
}

impl Parser<'_> {
    #[inline]
    pub(super) fn trailing_location(&mut self) -> Parsed<Trailing> {
        if !self.eat("loc") {
            return Ok(Trailing::None);
        }
        self.expect_in("(", "in location")?;
        let token = self.token;
        let location = if token.kind == Kind::Hash && !token.text.contains('.') {
            let name = self.names.id(token.text);
            self.mark(token.span(), MarkKind::Alias(name));
            Trailing::Alias(name, self.bump().span())
        } else {
            Trailing::Written(self.location()?)
        };
        self.expect_in(")", "in location")?;
        Ok(location)
    }

    #[inline]
    pub(super) fn locate(&mut self, of: Located, location: Trailing) {
        match (location, of) {
            (Trailing::None, _) => {}
            (Trailing::Written(location), Located::Op(op)) => self.segment.ir.set_location(op, Some(location)),
            (Trailing::Written(location), Located::Argument(value)) => {
                self.segment.ir.set_argument_location(value, Some(location));
            }
            (Trailing::Alias(name, span), _) => {
                self.segment.locations.push(LocationAlias { name, span: self.relative(span), of });
            }
        }
    }

    pub(super) fn location_attr(&mut self) -> Parsed<Attr> {
        self.bump();
        self.expect_in("(", "in inline location")?;
        let location = self.location()?;
        self.expect_in(")", "in inline location")?;
        Ok(location)
    }

    fn location(&mut self) -> Parsed<Attr> {
        let start = self.token.start;
        let location = self.nested(Self::unchecked_location)?;
        self.check_size(location.contents(), start)?;
        Ok(location)
    }

    fn unchecked_location(&mut self) -> Parsed<Attr> {
        let token = self.token;
        match (token.kind, token.text) {
            (Kind::Hash, _) => match self.attr()? {
                attr if is_location(&attr) => Ok(attr),
                attr => {
                    self.fail(Code::Syntax, token.span(), format_args!("expected location attribute, but got {attr}"))
                }
            },
            (Kind::String, _) => self.named_location(),
            (_, "unknown") => self.expect("unknown").map(|()| Location::Unknown.into()),
            (_, "callsite") => {
                self.bump();
                self.expect_in("(", "in callsite location")?;
                let callee = self.location()?;
                self.expect_in("at", "in callsite location")?;
                let caller = self.location()?;
                self.expect_in(")", "in callsite location")?;
                Ok(Location::CallSite { callee, caller }.into())
            }
            (_, "fused") => {
                self.bump();
                let metadata = if self.at("<") { Some(self.enclosed("<", ">", Self::attr)?) } else { None };
                let parts: Vec<Attr> = self.delimited("[", "]", Self::location)?;
                Ok(Location::fuse(parts, metadata))
            }
            _ => self.expected("location instance"),
        }
    }

    fn named_location(&mut self) -> Parsed<Attr> {
        let name = Attr::string(self.string()?);
        if !self.eat(":") {
            let child = if self.at("(") { Some(self.enclosed("(", ")", Self::location)?) } else { None };
            let child = child.filter(|child| child.as_location() != Some(&Location::Unknown));
            return Ok(Location::Name { name, child }.into());
        }
        let line = self.coordinate("line")?;
        let column = if self.eat(":") { self.coordinate("column")? } else { 0 };
        let start = (line, column);
        let mut end = start;
        if self.eat("to") {
            let end_line = if self.at_kind(Kind::Integer) { self.coordinate("line")? } else { line };
            self.expect_in(":", "in FileLineColRange")?;
            end = (end_line, self.coordinate("column")?);
        }
        Ok(Location::File { file: name, start, end }.into())
    }

    fn coordinate(&mut self, what: &str) -> Parsed<u32> {
        match self.token.text.parse() {
            Ok(number) => self.expect(self.token.text).map(|()| number),
            Err(_) => self.expected(format_args!("integer {what} number in FileLineColRange")),
        }
    }
}

/// A dialect may define locations of its own.
pub(super) fn is_location(attr: &Attr) -> bool {
    matches!(attr.kind(), AttrKind::Location(_) | AttrKind::Dialect(_) | AttrKind::Opaque { .. })
}
