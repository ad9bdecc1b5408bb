//! Reads an op without knowing its syntax. Ops have no end mark, so its end is told from the lines that follow.

use std::sync::Arc;

use mlir_core::def::{OpDef, Standing, Traits};
use mlir_core::{Attr, Code, NewOp, OpaquePiece, Type};

use super::Parser;
use super::definitions::Found;
use super::locations::Trailing;
use super::ops::Ending;
use crate::Span;
use crate::lexer::{Kind, Token};
use crate::segment::{Balance, EventKind};

struct Skim<'s> {
    is_broken: bool,
    /// The brackets and braces that are open.
    brackets: u32,
    braces: u32,
    /// The text of the token that was passed last.
    previous: &'s str,
    /// The spans of the op's text that are not kept as strings.
    pieces: Vec<(Span, OpaquePiece)>,
    /// What nests too deeply would be tried again from each of its levels.
    is_past_limit: bool,
}

impl<'s> Parser<'s> {
    /// Passes the rest of a broken alias definition.
    pub(super) fn skim_item(&mut self) {
        let mut skim =
            Skim { is_broken: true, brackets: 0, braces: 0, previous: "", pieces: Vec::new(), is_past_limit: false };
        while !(self.at_line_start() && self.ends_op(&skim)) {
            self.skim_token(&mut skim);
        }
    }

    pub(super) fn skim_op(&mut self, def: &'s Arc<OpDef>, new: &mut NewOp) -> Ending<'s> {
        let is_broken = def.standing == Standing::Broken;
        let mut skim =
            Skim { is_broken, brackets: 0, braces: 0, previous: "", pieces: Vec::new(), is_past_limit: false };
        // Without results there is no name to pass, and something must be, or the parser would stand still.
        let is_named = matches!(self.token.kind, Kind::Word | Kind::String)
            && !(self.frame.results > 0 && self.at_line_start() && self.ends_op(&skim));
        if is_named {
            skim.previous = self.bump().text;
        }
        let (start, mut must_advance) =
            (if is_named { self.previous_end } else { self.token.start }, !is_named && self.frame.results == 0);
        let mut may_name_symbol = self.frame.results == 0 && def.might_have(Traits::SYMBOL);
        let (mut body_end, mut location, mut declared) = (None, Trailing::None, Vec::new());
        loop {
            let (token, first) = (self.token, std::mem::take(&mut must_advance));
            let may_have_regions = def.known.as_ref().is_none_or(|known| !known.regions.is_empty());
            let opens_region = if token.text == "{" {
                self.at_region_brace(&skim)
            } else {
                may_have_regions && !first && skim.previous != "}" && self.at_region_without_brace()
            };
            if !opens_region && !first && self.ends_op(&skim) {
                break;
            }
            let piece = match token.kind {
                _ if opens_region => self.skim_region(new).then_some(OpaquePiece::Region),
                Kind::Value => {
                    declared.extend(matches!(skim.previous, "->" | "as").then_some(new.operands.len()));
                    self.mention(true).ok().map(|(value, _)| new.operands.push(value)).map(|()| OpaquePiece::Operand)
                }
                Kind::Block if !is_broken || new.regions.is_empty() => {
                    self.successor().ok().map(|block| new.successors.push(block)).map(|()| OpaquePiece::Successor)
                }
                Kind::Symbol if may_name_symbol && !self.at_nested_reference() => {
                    self.symbol_name().ok().and_then(|name| {
                        new.set("sym_name", name);
                        None
                    })
                }
                Kind::Word if token.text == "loc" && skim.brackets + skim.braces == 0 => {
                    let end = self.previous_end;
                    if let Some(last) = self.attempt(|p| p.final_location()) {
                        (body_end, location) = (Some(end), last);
                        break;
                    }
                    self.skim_token(&mut skim);
                    continue;
                }
                _ => {
                    may_name_symbol &= matches!(token.kind, Kind::Word | Kind::String | Kind::Bang)
                        || token.text == "<"
                        || token.text == ">";
                    self.skim_token(&mut skim);
                    continue;
                }
            };
            (may_name_symbol, skim.previous) = (false, if opens_region { "}" } else { token.text });
            skim.pieces.extend(piece.map(|piece| (self.since(token.start), piece)));
        }
        let body_end = body_end.unwrap_or(self.previous_end);
        if !is_broken {
            new.set_opaque_pieces(self.with_text_between(Span::new(start, body_end.max(start)), skim.pieces));
            if def.declared().regions.is_empty() {
                self.harden_uses(new, &declared);
            }
        }
        Ending { def, body_end, location }
    }

    fn at_nested_reference(&mut self) -> bool {
        let next = self.peek();
        next.text == ":" && self.after(next).text == ":"
    }

    fn skim_region(&mut self, new: &mut NewOp) -> bool {
        let region = self.region_of(&[], None, true);
        let failure = self.failure.take().filter(|_| region.is_err());
        failure.into_iter().for_each(|failure| self.report(failure));
        region.map(|region| new.regions.push(region)).is_ok()
    }

    fn final_location(&mut self) -> super::Parsed<Trailing> {
        let location = self.trailing_location()?;
        if self.at_line_start() || self.at("}") || self.at_op_mid_line() { Ok(location) } else { self.give_up() }
    }

    /// An op with results and no regions has no arguments to declare, so its names are uses, but for those at the
    /// positions in `declared`, which follow a token that binds a name.
    fn harden_uses(&mut self, new: &NewOp, declared: &[usize]) {
        let operands = new.operands.iter().enumerate().filter(|(index, _)| declared.binary_search(index).is_err());
        for (_, &operand) in operands.filter(|_| new.regions.is_empty() && !new.results.is_empty()) {
            let tag = self.segment.ir.value(operand).placeholder_tag().unwrap_or_default();
            if let EventKind::Use { soft, .. } = &mut self.segment.events[tag as usize].kind {
                *soft = false;
            }
        }
    }

    /// Fills the gaps that the pieces leave in `whole` with its text.
    fn with_text_between(&self, whole: Span, pieces: Vec<(Span, OpaquePiece)>) -> Vec<OpaquePiece> {
        let text = |from, to| OpaquePiece::Text(self.lexer.slice(Span::new(from, to)).into());
        let mut all = Vec::with_capacity(2 * pieces.len() + 1);
        let mut copied_until = whole.start;
        for (span, piece) in pieces {
            all.push(text(copied_until, span.start));
            all.push(piece);
            copied_until = span.end;
        }
        all.push(text(copied_until, whole.end));
        all
    }

    /// Passes one token, or one type or attribute that may name an alias, a dialect or a symbol.
    fn skim_token(&mut self, skim: &mut Skim<'s>) {
        let token = self.token;
        skim.previous = token.text;
        let named = match token.kind {
            _ if skim.is_past_limit => None,
            Kind::Symbol => self.attempt(Self::symbol_ref),
            Kind::Hash | Kind::Bang if token.text.contains('.') || self.lexer.rest(token.end()).starts_with('<') => {
                let read = |p: &mut Self| {
                    if token.kind == Kind::Bang { p.ty().map(Attr::from) } else { p.typed_attr(Type::NONE) }
                };
                let item = self.attempt(read);
                skim.is_past_limit =
                    item.is_none() && self.failure.as_ref().is_some_and(|failure| failure.code == Code::Limit);
                item
            }
            Kind::Hash | Kind::Bang => self.look_up_alias(token).map(|value| (self.bump(), value.clone()).1),
            _ => None,
        };
        if let Some(attr) = named {
            return skim.pieces.push((self.since(token.start), OpaquePiece::Attr(attr)));
        }
        match self.bump().text {
            "(" | "[" => skim.brackets += 1,
            ")" | "]" => skim.brackets = skim.brackets.saturating_sub(1),
            "{" => skim.braces += 1,
            "}" => skim.braces = skim.braces.saturating_sub(1),
            _ => {}
        }
    }

    fn ends_op(&mut self, skim: &Skim) -> bool {
        let (token, is_open) = (self.token, skim.brackets + skim.braces > 0);
        let Some(indent) = token.indent() else {
            let is_stray = |p: &mut Self| skim.is_broken && p.trusts_indentation(Balance::Unopened);
            let may_be_whole = !skim.is_broken && !is_open && skim.previous != ",";
            return token.kind == Kind::End
                || (token.text == "}" && skim.braces == 0 && !is_stray(self))
                || (may_be_whole && self.at_op_mid_line());
        };
        let is_aligned = indent <= self.frame.indent;
        let dangles = matches!(skim.previous, "," | ":" | "->" | "=" | "<") && !skim.is_broken;
        match token.kind {
            Kind::End => true,
            _ if token.text == "}" => {
                skim.braces == 0 || (indent < self.frame.indent && self.trusts_indentation(Balance::Unclosed))
            }
            _ if (is_open || dangles) && !is_aligned && !skim.is_broken => false,
            Kind::Value => self.at_results() && !(is_open && !skim.is_broken && !self.at_op_or_label()),
            _ if dangles || (is_open && !skim.is_broken && !self.at_known_op()) => false,
            Kind::Hash | Kind::Bang => self.frame.around.depth == 0 && self.peek().text == "=",
            Kind::Punctuation => token.text == "{-#",
            Kind::Word if token.text == "attributes" && self.peek().text == "{" => false,
            Kind::Word if is_aligned && self.frame.around.lenient && !token.text.contains('.') => {
                skim.previous != "}" || self.peek().text != "{"
            }
            Kind::Word if !is_aligned => {
                self.at_known_op() && !skim.is_broken || self.at_known_op() && token.text.contains('.')
            }
            _ => self.at_op_or_label(),
        }
    }

    /// Whether the current token begins what is surely an op or a label.
    pub(super) fn at_op_or_label(&mut self) -> bool {
        self.begins_op_or_label(self.token)
    }

    pub(super) fn begins_op_or_label(&mut self, token: Token<'s>) -> bool {
        let next = self.after(token);
        match token.kind {
            Kind::Value => self.name_after_results(token).is_some_and(|name| {
                name.text.contains('.')
                    || self.frame.around.lenient
                    || self.frame.around.default_dialect.is_some()
                    || self.frame.def.is_some()
            }),
            Kind::Block if next.text == "(" => {
                let argument = self.after(next);
                argument.text == ")" || self.after(argument).text == ":"
            }
            Kind::Block => next.text == ":",
            Kind::String => next.text == "(",
            Kind::Word if next.indent().is_none() && matches!(next.text, "=" | ",") => false,
            Kind::Word => token.text.contains('.') || self.is_known_op(token),
            _ => false,
        }
    }

    fn at_known_op(&mut self) -> bool {
        self.at_kind(Kind::Word) && self.is_known_op(self.token)
    }

    /// Whether the word names an op here, or in the regions of the current op.
    fn is_known_op(&mut self, word: Token<'s>) -> bool {
        let inner = self
            .frame
            .def
            .and_then(|def| def.declared().default_dialect)
            .map(|dialect| format!("{dialect}.{}", word.text).into());
        let mut names = [self.op_name(word)].into_iter().chain(inner).filter(|name| name.contains('.'));
        names.any(|name| matches!(self.definitions.op(&name), Found::Op(..)))
    }

    /// `%a = dialect.op` or `%a:2 = "dialect.op"`, which no op's own syntax has.
    pub(super) fn at_op_mid_line(&mut self) -> bool {
        self.at_kind(Kind::Value)
            && matches!(self.peek().text, "=" | ":")
            && self.name_after_results(self.token).is_some_and(|name| {
                name.text.contains('.') && (name.kind == Kind::Word || self.after(name).text == "(")
            })
    }

    fn at_results(&mut self) -> bool {
        self.name_after_results(self.token).is_some()
    }

    /// The op's name, if `%a, %b:2 = name` begins at this token.
    fn name_after_results(&mut self, mut token: Token<'s>) -> Option<Token<'s>> {
        // Bounded, so that a long list of operands, one on each line, is not scanned again from each.
        for _ in 0..4096 {
            token = self.after(token);
            match (token.kind, token.text) {
                (_, "=") => {
                    return Some(self.after(token)).filter(|name| matches!(name.kind, Kind::Word | Kind::String));
                }
                (Kind::Value | Kind::Integer, _) | (_, "," | ":") => {}
                _ => return None,
            }
        }
        None
    }

    /// Whether the `{` that comes next opens a region, and not a dictionary or some other list.
    fn at_region_brace(&mut self, skim: &Skim) -> bool {
        let first = self.peek();
        let is_alone = first.indent().is_some() && skim.previous != "attributes" && skim.previous != "=";
        match first.kind {
            Kind::Word => {
                let second = self.after(first);
                let is_key = second.text == ":" && !self.begins_op_or_label(first);
                let is_entry = second.indent().is_none() && (matches!(second.text, "=" | ",") || is_key);
                !is_entry && (is_alone || (second.text != "}" && self.begins_op_or_label(first)))
            }
            Kind::Value if is_alone && skim.is_broken => true,
            Kind::Punctuation => is_alone && skim.is_broken,
            _ => self.begins_op_or_label(first),
        }
    }
}
