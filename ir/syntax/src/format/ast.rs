//! The grammar that the formats of ops, types and attributes share.

use std::ops::Range;

use super::FormatError;

const DEEPEST: usize = 64;

pub(super) struct Node<'f> {
    pub(super) kind: NodeKind<'f>,
    pub(super) range: Range<usize>,
    /// It is followed by `^`.
    pub(super) is_anchor: bool,
}

pub(super) enum NodeKind<'f> {
    /// Between backquotes.
    Literal(&'f str),
    /// C++ between double quotes.
    Code(&'f str),
    Variable(&'f str),
    /// A word, with its arguments if it has any.
    Directive(&'f str, Vec<Node<'f>>),
    Custom(&'f str, Vec<Node<'f>>),
    /// `(then)?` or `(then):(otherwise)?`
    Group(Vec<Node<'f>>, Vec<Node<'f>>),
    /// With the literal that stands between its clauses, if any.
    OiList(Option<&'f str>, Vec<Vec<Node<'f>>>),
    /// `since<24>(…)`, which only the built-in dialects have.
    Since(&'f str, Vec<Node<'f>>),
}

/// The element of an optional group that decides which branch is printed.
pub(super) struct Anchor {
    pub(super) index: usize,
    /// It is in the second branch.
    pub(super) inverted: bool,
}

impl Anchor {
    pub(super) fn of(then: &[Node], otherwise: &[Node], range: &Range<usize>) -> Result<Self, FormatError> {
        let find = |branch: &[Node]| branch.iter().position(|node| node.is_anchor);
        match (find(then), find(otherwise)) {
            (Some(index), _) => Ok(Self { index, inverted: false }),
            (None, Some(index)) => Ok(Self { index, inverted: true }),
            (None, None) => FormatError::at(range, "optional group has no anchor element"),
        }
    }
}

struct Reader<'f> {
    source: &'f str,
    at: usize,
    depth: usize,
}

pub(super) fn parse(source: &str) -> Result<Vec<Node<'_>>, FormatError> {
    let mut reader = Reader { source, at: 0, depth: 0 };
    let nodes = reader.sequence()?;
    if reader.rest().is_empty() {
        Ok(nodes)
    } else {
        reader.expected("directive, literal, variable, or optional group")
    }
}

impl<'f> Reader<'f> {
    fn rest(&mut self) -> &'f str {
        let rest = self.source[self.at..].trim_start();
        self.at = self.source.len() - rest.len();
        rest
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        if found {
            self.at += mark.len_utf8();
        }
        found
    }

    fn expect(&mut self, mark: char) -> Result<(), FormatError> {
        if self.eat(mark) { Ok(()) } else { self.expected(&format!("'{mark}'")) }
    }

    fn expected<T>(&self, what: &str) -> Result<T, FormatError> {
        FormatError::at(&(self.at..self.source.ceil_char_boundary(self.at + 1)), format_args!("expected {what}"))
    }

    fn word(&mut self) -> Result<&'f str, FormatError> {
        let rest = self.rest();
        let length = rest.find(|c: char| !(c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))).unwrap_or(rest.len());
        self.at += length;
        if length == 0 { self.expected("directive, literal, variable, or optional group") } else { Ok(&rest[..length]) }
    }

    fn quoted(&mut self, quote: char) -> Result<&'f str, FormatError> {
        let rest = &self.source[self.at..];
        let mut ends = rest.match_indices(quote).map(|(end, _)| end);
        let Some(end) = ends.find(|&end| quote == '`' || !rest[..end].ends_with('\\')) else {
            return self.expected(&format!("a closing {quote}"));
        };
        self.at += end + 1;
        Ok(&rest[..end])
    }

    fn sequence(&mut self) -> Result<Vec<Node<'f>>, FormatError> {
        let mut nodes = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with([')', '|']) {
            nodes.push(self.node()?);
        }
        Ok(nodes)
    }

    fn closed_sequence(&mut self) -> Result<Vec<Node<'f>>, FormatError> {
        let nodes = self.sequence()?;
        self.expect(')')?;
        Ok(nodes)
    }

    fn separated<T>(
        &mut self,
        separator: char,
        item: fn(&mut Self) -> Result<T, FormatError>,
    ) -> Result<Vec<T>, FormatError> {
        self.expect('(')?;
        let mut items = Vec::new();
        while !(items.is_empty() && self.rest().starts_with(')')) {
            items.push(item(self)?);
            if !self.eat(separator) {
                break;
            }
        }
        self.expect(')').map(|()| items)
    }

    fn node(&mut self) -> Result<Node<'f>, FormatError> {
        self.rest();
        let start = self.at;
        self.depth += 1;
        if self.depth > DEEPEST {
            return self.expected(&format!("at most {DEEPEST} levels of nesting"));
        }
        let kind = self.kind()?;
        self.depth -= 1;
        Ok(Node { kind, range: start..self.at, is_anchor: self.eat('^') })
    }

    /// ``<`,`>``, or nothing.
    fn clause_separator(&mut self) -> Result<Option<&'f str>, FormatError> {
        if !self.eat('<') {
            return Ok(None);
        }
        self.expect('`')?;
        let separator = self.quoted('`')?;
        self.expect('>').map(|()| Some(separator))
    }

    fn kind(&mut self) -> Result<NodeKind<'f>, FormatError> {
        if self.eat('`') {
            return self.quoted('`').map(NodeKind::Literal);
        } else if self.eat('"') {
            return self.quoted('"').map(NodeKind::Code);
        } else if self.eat('$') {
            return self.word().map(NodeKind::Variable);
        } else if self.eat('(') {
            let then = self.closed_sequence()?;
            let mut otherwise = Vec::new();
            if self.eat(':') {
                self.expect('(')?;
                otherwise = self.closed_sequence()?;
            }
            self.expect('?')?;
            return Ok(NodeKind::Group(then, otherwise));
        }
        Ok(match self.word()? {
            "custom" => {
                self.expect('<')?;
                let name = self.word()?;
                self.expect('>')?;
                NodeKind::Custom(name, self.separated(',', Self::node)?)
            }
            "oilist" => NodeKind::OiList(self.clause_separator()?, self.separated('|', Self::sequence)?),
            "since" => {
                self.expect('<')?;
                let version = self.word()?;
                self.expect('>')?;
                self.expect('(')?;
                NodeKind::Since(version, self.closed_sequence()?)
            }
            name @ ("type" | "enum" | "qualified" | "ref" | "functional-type" | "struct") => {
                NodeKind::Directive(name, self.separated(',', Self::node)?)
            }
            name => NodeKind::Directive(name, Vec::new()),
        })
    }
}
