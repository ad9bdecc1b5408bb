//! Skims an op: reads it without knowing its syntax, because it is opaque or broken.
//!
//! Values, blocks, regions and the names of symbols and aliases are recognized by their tokens, so that they can still
//! be linked and renamed. The rest stays text. Ops have no end mark, so before each token [`Parser::ends_op`] judges
//! from the open brackets, the indentation and the look of the next line whether this op is over.

use std::sync::Arc;

use mlir_core::def::{OpDef, Standing, Traits};
use mlir_core::{Attr, Code, NewOp, OpaquePiece, Type};

use super::locations::Trailing;
use super::ops::Ending;
use super::{Parsed, Parser};
use crate::Span;
use crate::lexer::Kind;
use crate::segment::{Balance, EventKind};

#[derive(Default)]
struct Skim<'s> {
    /// The op has an error, so its brackets and its commas cannot be trusted.
    is_broken: bool,
    /// Counts both `(` and `[`.
    open_brackets: u32,
    open_braces: u32,
    /// The text of the token that was passed last.
    previous: &'s str,
    /// The spans of the op's text that are not kept as strings.
    pieces: Vec<(Span, OpaquePiece)>,
    /// An `@name` here would be the name that the op defines, and no reference.
    may_name_symbol: bool,
    /// The positions of the operands that follow `->` or `as`, and so may be no uses but declarations.
    declared_operands: Vec<usize>,
    /// What nests too deeply would be tried again from each of its levels.
    is_past_limit: bool,
}

impl Skim<'_> {
    fn is_in_brackets(&self) -> bool {
        self.open_brackets + self.open_braces > 0
    }
}

impl<'s> Parser<'s> {
    /// Passes the rest of a broken alias definition.
    pub(super) fn skim_item(&mut self) {
        let mut skim = Skim { is_broken: true, ..Skim::default() };
        while !(self.at_line_start() && self.ends_op(&skim)) {
            self.skim_token(&mut skim);
        }
    }

    /// Passes an op from its name on.
    pub(super) fn skim_op(&mut self, def: &'s Arc<OpDef>, new: &mut NewOp) -> Ending<'s> {
        let has_results = self.frame.results > 0;
        let mut skim = Skim {
            is_broken: def.standing == Standing::Broken,
            may_name_symbol: !has_results && def.might_have(Traits::SYMBOL),
            ..Skim::default()
        };

        // After `%a =` at the end of a line, the next line's first word is not this op's name.
        let has_name = matches!(self.token.kind, Kind::Word | Kind::String)
            && !(has_results && self.at_line_start() && self.ends_op(&skim));
        if has_name {
            skim.previous = self.bump().text;
        }
        let start = if has_name { self.previous_end } else { self.token.start };

        // If no token was passed yet, one must be, or the parser would stand still.
        let must_advance = !has_name && !has_results;
        let ending = self.skim_body(def, new, &mut skim, must_advance);

        if !skim.is_broken {
            let body = Span::new(start, ending.body_end.max(start));
            new.set_opaque_pieces(self.with_text_between(body, skim.pieces));
            let may_declare_arguments = !def.declared().regions.is_empty() || !new.regions.is_empty();
            if !may_declare_arguments && !new.results.is_empty() {
                self.harden_uses(new, &skim.declared_operands);
            }
        }
        ending
    }

    fn skim_body(
        &mut self,
        def: &'s Arc<OpDef>,
        new: &mut NewOp,
        skim: &mut Skim<'s>,
        mut must_advance: bool,
    ) -> Ending<'s> {
        let may_have_regions = def.known.as_ref().is_none_or(|known| !known.regions.is_empty());
        loop {
            let body_end = self.previous_end;
            let opens_region = if self.at("{") {
                self.at_region_brace(skim)
            } else {
                may_have_regions && !must_advance && skim.previous != "}" && self.at_region_without_brace()
            };

            if opens_region {
                self.skim_region(new, skim);
            } else if !must_advance && self.ends_op(skim) {
                return Ending { def, body_end, location: Trailing::None };
            } else if self.at("loc") && !skim.is_in_brackets() {
                if let Some(location) = self.attempt(Self::final_location) {
                    return Ending { def, body_end, location };
                }
                self.skim_token(skim);
            } else {
                self.skim_name_or_token(new, skim);
            }
            must_advance = false;
        }
    }

    fn skim_region(&mut self, new: &mut NewOp, skim: &mut Skim<'s>) {
        let start = self.token.start;
        match self.region_of(&[], None, true) {
            Ok(region) => {
                new.regions.push(region);
                skim.pieces.push((self.since(start), OpaquePiece::Region));
                self.failure = None;
            }
            Err(_) => self.report_failure(),
        }
        skim.may_name_symbol = false;
        skim.previous = "}";
    }

    /// Passes an operand, a successor or the op's symbol name, which it gives to the op, or else any other token.
    fn skim_name_or_token(&mut self, new: &mut NewOp, skim: &mut Skim<'s>) {
        let token = self.token;
        match token.kind {
            Kind::Value => {
                if matches!(skim.previous, "->" | "as") {
                    skim.declared_operands.push(new.operands.len());
                }
                if let Ok((value, _)) = self.mention(true) {
                    new.operands.push(value);
                    skim.pieces.push((self.since(token.start), OpaquePiece::Operand));
                }
            }
            Kind::Block if !skim.is_broken || new.regions.is_empty() => {
                if let Ok(block) = self.successor() {
                    new.successors.push(block);
                    skim.pieces.push((self.since(token.start), OpaquePiece::Successor));
                }
            }
            Kind::Symbol if skim.may_name_symbol && !self.at_nested_reference() => {
                if let Ok(name) = self.symbol_name() {
                    new.set("sym_name", name);
                }
            }
            _ => {
                // A visibility, a linkage or a type may stand before the symbol's name.
                skim.may_name_symbol &=
                    matches!(token.kind, Kind::Word | Kind::String | Kind::Bang) || matches!(token.text, "<" | ">");
                return self.skim_token(skim);
            }
        }
        skim.may_name_symbol = false;
        skim.previous = token.text;
    }

    /// `@a::`
    fn at_nested_reference(&mut self) -> bool {
        let next = self.peek();
        next.text == ":" && self.after(next).text == ":"
    }

    /// A `loc(…)` that ends the op, and is not that of an argument.
    fn final_location(&mut self) -> Parsed<Trailing> {
        let location = self.trailing_location()?;
        if self.at_line_start() || self.at("}") || self.at_op_mid_line() { Ok(location) } else { self.give_up() }
    }

    /// Makes the op's operands true uses, which need a definition, but for those at the positions in `declared`.
    fn harden_uses(&mut self, new: &NewOp, declared: &[usize]) {
        for (position, &operand) in new.operands.iter().enumerate() {
            if declared.binary_search(&position).is_ok() {
                continue;
            }
            let event = self.segment.ir.value(operand).placeholder_tag().unwrap_or_default();
            if let EventKind::Use { soft, .. } = &mut self.segment.events[event as usize].kind {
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
        if !skim.is_past_limit
            && let Some(attr) = self.skim_reference(skim)
        {
            skim.pieces.push((self.since(token.start), OpaquePiece::Attr(attr)));
            return;
        }
        match self.bump().text {
            "(" | "[" => skim.open_brackets += 1,
            ")" | "]" => skim.open_brackets = skim.open_brackets.saturating_sub(1),
            "{" => skim.open_braces += 1,
            "}" => skim.open_braces = skim.open_braces.saturating_sub(1),
            _ => {}
        }
    }

    /// Passes a symbol reference, a dialect's type or attribute, or an alias, if one comes next and can be read.
    fn skim_reference(&mut self, skim: &mut Skim) -> Option<Attr> {
        let token = self.token;
        match token.kind {
            Kind::Symbol => self.attempt(Self::symbol_ref),
            Kind::Hash | Kind::Bang if token.text.contains('.') || self.lexer.rest(token.end()).starts_with('<') => {
                let item = if token.kind == Kind::Bang {
                    self.attempt(Self::ty).map(Attr::from)
                } else {
                    self.attempt(|parser| parser.typed_attr(Type::NONE))
                };
                skim.is_past_limit =
                    item.is_none() && self.failure.as_ref().is_some_and(|failure| failure.code == Code::Limit);
                item
            }
            Kind::Hash | Kind::Bang => {
                let value = self.look_up_alias(token)?;
                self.bump();
                Some(value.clone())
            }
            _ => None,
        }
    }

    /// Whether the op ends before the current token.
    fn ends_op(&mut self, skim: &Skim) -> bool {
        match self.token.indent() {
            _ if self.at_kind(Kind::End) => true,
            Some(indent) => self.ends_op_before_line(skim, indent),
            None => self.ends_op_mid_line(skim),
        }
    }

    fn ends_op_mid_line(&mut self, skim: &Skim) -> bool {
        if self.at("}") && skim.open_braces == 0 {
            let is_stray = skim.is_broken && self.trusts_indentation(Balance::Unopened);
            return !is_stray;
        }
        let may_be_whole = !skim.is_broken && !skim.is_in_brackets() && skim.previous != ",";
        may_be_whole && self.at_op_mid_line()
    }

    fn ends_op_before_line(&mut self, skim: &Skim, indent: u32) -> bool {
        let token = self.token;
        if token.text == "}" {
            return skim.open_braces == 0 || (indent < self.frame.indent && self.trusts_indentation(Balance::Unclosed));
        }

        let is_indented = indent > self.frame.indent;
        let is_in_brackets = !skim.is_broken && skim.is_in_brackets();
        let is_unfinished = !skim.is_broken && matches!(skim.previous, "," | ":" | "->" | "=" | "<");
        if is_indented && (is_in_brackets || is_unfinished) {
            return false;
        }
        // Within brackets, `%a = %b` may be the op's own syntax.
        if token.kind == Kind::Value {
            return self.at_results() && (!is_in_brackets || self.at_op_or_label());
        }
        if is_unfinished || (is_in_brackets && !self.at_known_op()) {
            return false;
        }

        let has_dot = token.text.contains('.');
        match token.kind {
            // The definition of an alias, and the file's metadata.
            Kind::Hash | Kind::Bang => self.frame.around.depth == 0 && self.peek().text == "=",
            Kind::Punctuation => token.text == "{-#",
            Kind::Word if token.text == "attributes" && self.peek().text == "{" => false,
            Kind::Word if is_indented => self.at_known_op() && (has_dot || !skim.is_broken),
            // Where the default dialect is unknown any word may be an op, unless it joins two regions as `else` does.
            Kind::Word if self.frame.around.lenient && !has_dot => skim.previous != "}" || self.peek().text != "{",
            _ => self.at_op_or_label(),
        }
    }

    /// Whether the `{` that comes next opens a region, and not a dictionary or some other list.
    fn at_region_brace(&mut self, skim: &Skim) -> bool {
        let first = self.peek();
        let ends_line = first.indent().is_some() && skim.previous != "attributes" && skim.previous != "=";
        match first.kind {
            Kind::Word => {
                let second = self.after(first);
                let is_key = second.text == ":" && !self.begins_op_or_label(first);
                let is_entry = second.indent().is_none() && (matches!(second.text, "=" | ",") || is_key);
                !is_entry && (ends_line || (second.text != "}" && self.begins_op_or_label(first)))
            }
            Kind::Value if ends_line && skim.is_broken => true,
            Kind::Punctuation => ends_line && skim.is_broken,
            _ => self.begins_op_or_label(first),
        }
    }
}
