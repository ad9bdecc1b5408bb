//! From the name of an op to its definition, or to the error that it has none.

use std::borrow::Cow;
use std::sync::Arc;

use mlir_core::def::{OpDef, Standing, dialect_of};
use mlir_core::{Code, all_nearest};

use super::definitions::Found;
use super::{Parsed, Parser};
use crate::diagnostic::{excerpt, suggestion};
use crate::lexer::{Kind, Token};

impl<'s> Parser<'s> {
    /// The full name of the op that begins with this token.
    pub(super) fn op_name(&self, token: Token<'s>) -> Cow<'s, str> {
        match (token.kind, self.frame.around.default_dialect) {
            (Kind::String, _) => token.text[1..token.text.len() - 1].into(),
            (Kind::Word, Some(dialect)) if !token.text.contains('.') => [dialect, ".", token.text].concat().into(),
            (Kind::Word, _) => token.text.into(),
            _ => "".into(),
        }
    }

    #[cold]
    pub(super) fn unknown_custom_op<T>(&mut self, token: Token, name: &str) -> Parsed<T> {
        let tried = if name == token.text { String::new() } else { format!(" (tried '{}' as well)", excerpt(name)) };
        let near = self.near_op(name);
        let message = format_args!("custom op '{}' is unknown{tried}{near}", excerpt(token.text));
        self.fail(Code::UnknownOp, token.span(), message)
    }

    fn near_op(&mut self, name: &str) -> String {
        let Some((dialect, mnemonic)) = name.split_once('.') else { return String::new() };
        let ops = self.definitions.dialect(dialect).into_iter().flat_map(|dialect| dialect.ops.keys());
        let near = all_nearest(mnemonic, ops.filter_map(|name| name.get(dialect.len() + 1..)));
        suggestion(near.iter().map(|near| format!("{dialect}.{near}")))
    }

    /// The name of an op, for syntax that implies one.
    pub fn named_op(&mut self) -> Parsed<&'s Arc<OpDef>> {
        let token = self.token;
        self.keyword()?;
        self.generic_def(token)
    }

    pub(super) fn generic_def(&mut self, token: Token<'s>) -> Parsed<&'s Arc<OpDef>> {
        let name = self.op_name(token);
        if name.is_empty() {
            return self.fail(Code::Syntax, token.span(), "empty operation name is invalid");
        }
        match self.definitions.op(&name) {
            Found::Op(def, _) => return Ok(def),
            Found::Unlisted => {}
            Found::NoDialect => {
                let dialect = self.definitions.name(dialect_of(&name));
                self.note_unregistered(dialect, token.span(), None);
            }
            Found::Unknown if self.definitions.dialect(dialect_of(&name)).is_some_and(|own| own.allows_unknown_ops) => {
            }
            Found::Unknown => {
                let dialect = dialect_of(&name);
                let near = self.near_op(&name);
                let message = format_args!(
                    "unregistered operation '{}' found in dialect ('{dialect}') that does not allow unknown operations{near}",
                    excerpt(&name)
                );
                return self.fail(Code::UnknownOp, token.span(), message);
            }
        }
        Ok(self.definitions.stand_in(&name, Standing::Unregistered))
    }
}
