//! Formats that the user supplies for what a project parses in C++.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlir_core::def::{Dialect, OpDef, dialect_of};
use mlir_syntax::{Expressible, Syntax, SyntaxForm};

use super::Item;
use super::properties::spell_out_named_enums;
use crate::hooks;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formats {
    /// By full name.
    pub ops: BTreeMap<String, String>,
    /// For the ops of a TableGen class that have no `assemblyFormat`. The most derived class wins.
    pub classes: BTreeMap<String, String>,
    /// What `custom<Name>(…)` stands for. `$0`, `$1` and so on are its arguments.
    pub directives: BTreeMap<String, String>,
}

/// The extension of an op whose format the user had a part in.
#[derive(Clone, Debug)]
pub struct Supplied {
    /// The op, class and directives that it took formats from.
    pub keys: Vec<String>,
    /// Why the result does not compile. The op then has the syntax that it had without.
    pub fault: Option<String>,
}

impl Formats {
    pub fn may_apply_to(&self, dialect: &str) -> bool {
        !self.classes.is_empty() || !self.directives.is_empty() || self.ops.keys().any(|op| dialect_of(op) == dialect)
    }

    /// For a dialect that is not from ODS, and so has neither classes nor directives.
    pub fn applied_to(&self, dialect: &Dialect) -> Dialect {
        let mut dialect = dialect.clone();
        for (name, format) in &self.ops {
            if let Some(def) = dialect.ops.get_mut(name.as_str()) {
                install(Arc::make_mut(def), format.clone(), vec![name.clone()], false);
            }
        }
        dialect
    }

    pub(super) fn apply(&self, def: &mut OpDef, item: Item<'_>, is_guess: bool) {
        let own = item.record.get("assemblyFormat").as_str();
        let mut supplied = self.ops.get_key_value(def.name);
        if supplied.is_none() && own.is_none() && item.flag("hasCustomAssemblyFormat") {
            supplied = item.record.classes().rev().find_map(|class| self.classes.get_key_value(class));
        }
        let (source, mut keys) = match (supplied, own) {
            (Some((key, format)), _) => (format.as_str(), vec![key.clone()]),
            (None, Some(own)) if !self.directives.is_empty() => (own, Vec::new()),
            _ => return,
        };
        let source = self.expand(source, &mut keys);
        if !keys.is_empty() {
            install(def, spell_out_named_enums(item, source.trim()), keys, is_guess);
        }
    }

    /// Replaces each directive that has a format, and notes its name.
    fn expand(&self, source: &str, keys: &mut Vec<String>) -> String {
        let mut expanded = String::new();
        let mut rest = source;
        while let Some((before, after)) = rest.split_once("custom<") {
            expanded.push_str(before);
            rest = after;
            if let Some((name, call)) = after.split_once('>')
                && let Some((name, format)) = self.directives.get_key_value(name.trim())
                && let Some((arguments, after_call)) = call.trim_start().strip_prefix('(').and_then(arguments)
            {
                expanded.push_str(&filled(format, &arguments));
                keys.push(name.clone());
                rest = after_call;
            } else {
                expanded.push_str("custom<");
            }
        }
        expanded + rest
    }
}

/// The format with its arguments in place of `$0`, `$1` and so on.
fn filled(format: &str, arguments: &[&str]) -> String {
    let mut format = format.to_owned();
    // From the last, so that `$1` is not taken for the start of `$10`.
    for (index, argument) in arguments.iter().enumerate().rev() {
        format = format.replace(&format!("${index}"), argument);
    }
    format
}

/// The arguments up to the closing parenthesis, and what follows that.
fn arguments(text: &str) -> Option<(Vec<&str>, &str)> {
    let mut arguments = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut is_quoted = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b',' | b')' if depth == 0 => {
                arguments.push(text[start..at].trim());
                if byte == b')' {
                    return Some((arguments, &text[at + 1..]));
                }
                start = at + 1;
            }
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn install(def: &mut OpDef, source: String, keys: Vec<String>, is_guess: bool) {
    let mut changed = def.clone();
    changed.extensions.remove::<Expressible>();
    hooks::format(&mut changed, source, is_guess);
    let error = match changed.get::<Syntax>().map(|syntax| &syntax.form) {
        Some(SyntaxForm::Format(format)) => format.compile(&changed).err().cloned(),
        _ => None,
    };
    // What still needs C++ is no fault, and its error says which directive to supply next.
    let fault = error.filter(|error| !error.is_foreign).map(|error| error.message);
    if fault.is_none() {
        *def = changed;
    }
    def.with(Supplied { keys, fault });
}
