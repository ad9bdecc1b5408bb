//! Completes a word with no sigil after an op's name: a type, the name of an attribute, or a case of an enum.

use mlir_core::def::{Dialects, EnumDef, Form, Traits, dialect_of};
use mlir_core::{FloatFormat, Op, Type};
use mlir_syntax::{Kind, Token, View, is_type_keyword};
use rustc_hash::FxHashSet;

use super::{Completion, CompletionKind, item};
use crate::Document;

const SCALARS: [&str; 7] = ["i1", "i8", "i16", "i32", "i64", "index", "none"];
const CONTAINERS: [&str; 5] = ["tensor", "memref", "vector", "complex", "tuple"];

/// A bracket that is not closed yet. Both are empty if there is none.
#[derive(Default)]
struct OpenBracket<'t> {
    bracket: &'t str,
    word_before: &'t str,
}

impl<'t> OpenBracket<'t> {
    fn innermost(tokens: &[Token<'t>]) -> Self {
        let mut open = Vec::new();
        let mut previous = "";
        for token in tokens {
            match token.text {
                "{" | "(" | "[" | "<" => open.push(Self { bracket: token.text, word_before: previous }),
                "}" | ")" | "]" | ">" => _ = open.pop(),
                _ => {}
            }
            previous = token.text;
        }
        open.pop().unwrap_or_default()
    }
}

impl Document<'_> {
    pub(super) fn within_op(&self, view: &View, offset: u32, before: &[Token]) -> Vec<Completion> {
        let op = self.op_being_written(view, offset);
        let attrs = op.into_iter().flat_map(|op| &op.def().declared().attrs);
        let is_function = op.is_some_and(|op| op.def().declared().has(Traits::FUNCTION));
        let OpenBracket { bracket, word_before } = OpenBracket::innermost(before);
        let previous = before.last().map_or("", |token| token.text);

        match (bracket, previous) {
            // `{name`
            ("{", "{" | ",") => {
                attrs.map(|attr| item(CompletionKind::Property, attr.name, &attr.constraint.summary)).collect()
            }
            // `#arith.fastmath<case`
            ("<", _)
                if let Some(name) = word_before.strip_prefix('#')
                    && name.contains('.') =>
            {
                self.cases_in_attribute(name)
            }
            // `tensor<4xtype`
            ("<", _) if is_type_keyword(word_before) => types(None),
            // `!alias = type`
            ("", "=") if before[0].kind == Kind::Bang => types(None),
            // `func.func private @f(type`
            ("(", "(" | ",") if is_function => types(None),
            (_, ":" | "->" | "to") => types(op),
            // `overflow<case`
            ("<", _) => {
                let forms = attrs.map(|attr| &attr.constraint.form);
                enum_cases(forms.filter(|form| matches!(form, Form::Instance(_))))
            }
            _ if before.iter().any(|token| token.text == ":") => types(op),
            _ => enum_cases(attrs.map(|attr| &attr.constraint.form)),
        }
    }

    fn cases_in_attribute(&self, name: &str) -> Vec<Completion> {
        let Some(dialect) = self.dialects().get(dialect_of(name)) else { return Vec::new() };
        let Some(def) = dialect.attrs.get(name) else { return Vec::new() };
        enum_cases(def.params.iter().map(|param| &param.constraint.form))
    }
}

fn enum_cases<'f>(forms: impl Iterator<Item = &'f Form>) -> Vec<Completion> {
    let mut items = Vec::new();
    for def in forms.filter_map(enum_of) {
        items.extend(def.cases.iter().map(|case| item(CompletionKind::EnumCase, case.keyword, &def.name)));
    }
    items
}

fn enum_of(form: &Form) -> Option<&EnumDef> {
    match form {
        Form::Enum(def) => Some(def),
        Form::Instance(def) => enum_of(&def.params.first()?.constraint.form),
        _ => None,
    }
}

/// The types of the op's operands, and then the builtin ones.
fn types(op: Option<Op>) -> Vec<Completion> {
    let operand_types = op.into_iter().flat_map(Op::operands).map(|operand| operand.resolved().ty());
    let mut names: Vec<String> = operand_types.filter(|&ty| ty != Type::UNKNOWN).map(|ty| ty.to_string()).collect();
    names.extend(SCALARS.map(str::to_owned));
    names.extend(FloatFormat::ALL.iter().map(|format| format.name().to_owned()));
    let mut seen = FxHashSet::default();
    names.retain(|name| seen.insert(name.clone()));

    let plain = names.into_iter().map(|name| item(CompletionKind::Type, name, ""));
    let container =
        |name: &str| Completion { snippet: Some(format!("{name}<$1>")), ..item(CompletionKind::Type, name, "") };
    plain.chain(CONTAINERS.map(container)).collect()
}
