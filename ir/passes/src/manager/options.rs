//! The options of a pass, and their text.

use mlir_core::Name;

use super::registry::did_you_mean;

#[derive(Clone, Copy, Debug)]
pub struct OptionInfo {
    pub name: Name,
    pub kind: OptionKind,
    pub default: &'static str,
    pub summary: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    Flag,
    /// A count, or -1 for no limit.
    Limit,
    Choice(&'static [&'static str]),
    Text,
    List,
}

impl OptionKind {
    /// What an option of this kind takes, unless it takes this value.
    fn expected_instead_of(self, value: &str) -> Option<String> {
        match self {
            Self::Flag if flag(value).is_none() => Some("true or false".to_owned()),
            Self::Limit if value != "-1" && value.parse::<usize>().is_err() => Some("a count, or -1".to_owned()),
            Self::Choice(choices) if !choices.contains(&value) => Some(format!("one of {}", choices.join(", "))),
            _ => None,
        }
    }
}

/// A value for each option of a pass, known to be of its kind.
pub struct Options<'a> {
    values: Vec<(Name, &'a str)>,
}

impl<'a> Options<'a> {
    pub(super) fn parse(known: &[OptionInfo], text: &'a str) -> Result<Self, String> {
        let mut values: Vec<_> = known.iter().map(|option| (option.name, option.default)).collect();
        for setting in split(text, char::is_whitespace)? {
            let (name, value) = setting.split_once('=').map_or((setting, ""), |(name, value)| (name, unwrap(value)));
            let Some(index) = known.iter().position(|option| option.name == name) else {
                return Err(format!(
                    "no such option {name}{}",
                    did_you_mean(name, known.iter().map(|option| option.name))
                ));
            };
            if let Some(expected) = known[index].kind.expected_instead_of(value) {
                return Err(format!("'{value}' is no value for {name}: expected {expected}"));
            }
            values[index].1 = value;
        }
        Ok(Self { values })
    }

    /// # Panics
    /// If the pass does not declare the option.
    pub fn text(&self, name: &str) -> &'a str {
        self.values.iter().find(|(own, _)| *own == name).unwrap_or_else(|| panic!("{name} is not declared")).1
    }

    pub fn flag(&self, name: &str) -> bool {
        flag(self.text(name)) == Some(true)
    }

    pub fn limit(&self, name: &str) -> Option<usize> {
        self.text(name).parse().ok()
    }

    pub fn list(&self, name: &str) -> Result<Vec<&'a str>, String> {
        Ok(split(self.text(name), |c| c == ',')?.into_iter().map(unwrap).collect())
    }
}

fn flag(text: &str) -> Option<bool> {
    match text {
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// Takes off the quotes or braces that keep a value together.
fn unwrap(text: &str) -> &str {
    let within =
        |(open, close)| text.strip_prefix(open)?.strip_suffix(close).filter(|inner| split(inner, |_| false).is_ok());
    [('"', '"'), ('\'', '\''), ('{', '}')].into_iter().find_map(within).unwrap_or(text)
}

/// The trimmed, non-empty pieces between the separators that are outside all brackets and quotes.
pub(super) fn split(text: &str, is_separator: fn(char) -> bool) -> Result<Vec<&str>, String> {
    let mut pieces = Vec::new();
    let mut awaited = Vec::new();
    let mut start = 0;
    for (at, c) in text.char_indices() {
        match (awaited.last(), c) {
            (Some(&close), _) if close == c => _ = awaited.pop(),
            (Some('"' | '\''), _) => {}
            (_, '"' | '\'') => awaited.push(c),
            (_, '(') => awaited.push(')'),
            (_, '{') => awaited.push('}'),
            (_, ')' | '}') => return Err(format!("unbalanced '{c}' in '{text}'")),
            (None, _) if is_separator(c) => {
                pieces.push(&text[start..at]);
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    if let Some(close) = awaited.last() {
        return Err(format!("missing closing {close} in '{text}'"));
    }
    pieces.push(&text[start..]);
    Ok(pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).collect())
}
