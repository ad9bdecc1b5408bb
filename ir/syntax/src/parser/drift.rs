//! Tells a typo from the syntax of another version of a dialect.

use std::sync::Arc;

use mlir_core::def::{Dialect, Form, dialect_of};
use mlir_core::{Code, NewOp, nearest};

use super::definitions::Found;
use super::{Parser, is_type_keyword};
use crate::lexer::{Kind, Token};
use crate::{Diagnostic, StableSyntax, is_in_dictionary};

impl<'s> Parser<'s> {
    /// Whether the op that begins at `name` failed only at a word that may have come with a later version of its
    /// dialect. A word that is close to one that we know is a misspelling.
    pub(super) fn fails_by_version(&mut self, name: Token<'s>, failure: &Diagnostic) -> bool {
        let word = self.token;
        let is_at_word = word.kind == Kind::Word && !is_type_keyword(word.text) && !self.at_line_start();
        // The words that the message quotes are those that were expected.
        let expected = failure.message.split('\'').skip(1).step_by(2);
        let is_misspelled =
            failure.message.contains("did you mean") || is_at_word && nearest(word.text, expected).is_some();
        if is_misspelled || !(is_at_word || failure.code == Code::UnknownOp || self.is_at_immediate(failure)) {
            return false;
        }
        let name = self.op_name(name);
        let is_new_op = failure.code == Code::UnknownOp && !matches!(self.definitions.op(&name), Found::Op(..));
        if is_new_op {
            self.definitions.may_be_newer(dialect_of(&name))
        } else {
            self.may_be_respelled(dialect_of(&name))
        }
    }

    /// Whether a number stands for an operand of an imported op. Intrinsics turn their constant operands into attributes
    /// from one version to the next.
    fn is_at_immediate(&self, failure: &Diagnostic) -> bool {
        let is_imported = self.frame.def.is_some_and(|def| def.docs.origin.is_some());
        is_imported && self.at_kind(Kind::Integer) && failure.message == "expected SSA operand"
    }

    /// Whether the ops that we know of this dialect may have another syntax in the file's version of it.
    fn may_be_respelled(&mut self, dialect: &str) -> bool {
        let is_stable = |dialect: &Arc<Dialect>| dialect.extensions.get::<StableSyntax>().is_some();
        !self.definitions.dialect(dialect).is_some_and(is_stable) && self.definitions.may_be_newer(dialect)
    }

    /// Whether the op seems to end before a value that another version's syntax would have taken.
    #[inline]
    pub(super) fn has_leftover_operand(&mut self) -> bool {
        self.at_kind(Kind::Value)
            && !self.at_line_start()
            && !self.at_op_or_label()
            && self.may_be_respelled(self.def().dialect())
    }

    /// Whether the op's syntax has stopped at the name of one of its attributes, as in `axis(0)` or `<axis = 0>`. Most
    /// of upstream's formats have taken those out of the dictionary since LLVM 22.
    #[inline]
    pub(super) fn is_at_newer_clause(&mut self) -> bool {
        if self.at_line_start() {
            return false;
        }
        let word = if self.at("<") || self.at(",") { self.peek() } else { self.token };
        let def = self.def();
        word.kind == Kind::Word
            && !self.failure.as_ref().is_some_and(|failure| failure.message.contains("attribute dictionary"))
            && def.attrs.iter().any(|attr| is_same_word(attr.name, word.text) && is_in_dictionary(def, attr.name))
            && self.definitions.has_older_headers(def.dialect())
    }

    /// Whether a keyword stood where we expect a number, and was read as the type of that name.
    pub(super) fn has_newer_keyword(&mut self, new: &NewOp) -> bool {
        let def = self.def();
        let is_number = |name| def.attr_def(name).is_some_and(|attr| matches!(attr.constraint.form, Form::Typed(_)));
        new.attrs.iter().any(|(name, value)| value.as_type().is_some() && is_number(name))
            && self.may_be_respelled(def.dialect())
    }
}

/// `leadDimension` is `lead_dimension`.
fn is_same_word(first: &str, second: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(first).eq(letters(second))
}
