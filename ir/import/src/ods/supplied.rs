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
        let of_class = || {
            let classes = item.record.classes().rev().filter(|_| own.is_none() && item.flag("hasCustomAssemblyFormat"));
            { classes }.find_map(|class| self.classes.get_key_value(class))
        };
        let whole = self.ops.get_key_value(def.name).or_else(of_class);
        let mut keys: Vec<String> = whole.map(|(key, _)| key.clone()).into_iter().collect();
        let Some(source) = whole.map(|(_, format)| format.as_str()).or(own.filter(|_| !self.directives.is_empty()))
        else {
            return;
        };
        let source = self.expand(source, &mut keys);
        if !keys.is_empty() {
            install(def, spell_out_named_enums(item, source.trim()), keys, is_guess);
        }
    }

    /// Replaces each directive that has a format, and notes its name.
    fn expand(&self, source: &str, keys: &mut Vec<String>) -> String {
        let (mut expanded, mut rest) = (String::new(), source);
        while let Some((before, after)) = rest.split_once("custom<") {
            let directive = after.split_once('>').and_then(|(name, after)| {
                Some((self.directives.get_key_value(name.trim())?, arguments(after.trim_start().strip_prefix('(')?)?))
            });
            expanded.push_str(before);
            let Some(((name, format), (arguments, after))) = directive else {
                expanded.push_str("custom<");
                rest = after;
                continue;
            };
            // From the last, so that `$1` is not taken for the start of `$10`.
            let filled =
                |format: String, (index, argument): (usize, &&str)| format.replace(&format!("${index}"), argument);
            expanded.push_str(&arguments.iter().enumerate().rev().fold(format.clone(), filled));
            keys.push(name.clone());
            rest = after;
        }
        expanded + rest
    }
}

/// The arguments up to the closing parenthesis, and what follows that.
fn arguments(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut arguments, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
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
