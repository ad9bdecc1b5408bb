//! Tells from a few tokens whether an op begins here, without parsing it.

use super::Parser;
use super::definitions::Found;
use crate::lexer::{Kind, Token};

/// So that a long list of operands, one on each line, is not scanned again from each.
const MOST_RESULT_TOKENS: usize = 4096;

impl<'s> Parser<'s> {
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
            // A label's arguments each have a type, and a branch's have theirs at the end.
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

    pub(super) fn at_known_op(&mut self) -> bool {
        self.at_kind(Kind::Word) && self.is_known_op(self.token)
    }

    /// Whether the word names an op here, or in the regions of the current op.
    fn is_known_op(&mut self, word: Token<'s>) -> bool {
        let is_op = |parser: &mut Self, name: &str| matches!(parser.definitions.op(name), Found::Op(..));
        let name = self.op_name(word);
        if name.contains('.') && is_op(self, &name) {
            return true;
        }
        let inner_dialect = self.frame.def.and_then(|def| def.declared().default_dialect);
        inner_dialect.is_some_and(|dialect| is_op(self, &format!("{dialect}.{}", word.text)))
    }

    /// `%a = dialect.op` or `%a:2 = "dialect.op"`, which no op's own syntax has.
    pub(super) fn at_op_mid_line(&mut self) -> bool {
        self.at_kind(Kind::Value)
            && matches!(self.peek().text, "=" | ":")
            && self.name_after_results(self.token).is_some_and(|name| {
                name.text.contains('.') && (name.kind == Kind::Word || self.after(name).text == "(")
            })
    }

    pub(super) fn at_results(&mut self) -> bool {
        self.name_after_results(self.token).is_some()
    }

    /// The op's name, if `%a, %b:2 = name` begins at this token.
    fn name_after_results(&mut self, mut token: Token<'s>) -> Option<Token<'s>> {
        for _ in 0..MOST_RESULT_TOKENS {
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
}
