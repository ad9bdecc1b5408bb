//! The text of types and attributes. It lives here rather than with the printer because diagnostics quote them.

mod affine;
mod aliases;
mod attrs;
mod numbers;
mod types;

use std::fmt;

pub use affine::AffineNames;
pub use aliases::Aliases;
pub use numbers::Omitted;

use crate::{AffineExpr, AffineMap, Attr, Part, Type, Versions};

/// A shorter list is written without a look at cancellation, since definitions write some as they are first made.
const LONG_LIST: usize = 4096;

/// Past this many bytes, a quoted type or attribute is cut short.
const QUOTE_LIMIT: usize = 4096;

/// Appends IR text to a string.
pub struct Writer {
    pub out: String,
    /// Without a table, everything is written out in place.
    pub aliases: Option<Aliases>,
    /// If there is a list, the digits of large constants are left out of the text and noted here.
    pub omitted: Option<Vec<Omitted>>,
    /// Those that must read the text.
    pub versions: Versions,
    /// Nothing more is written once the text is this long.
    limit: usize,
}

impl Default for Writer {
    fn default() -> Self {
        Self::with_limit(usize::MAX)
    }
}

impl Writer {
    pub fn with_limit(limit: usize) -> Self {
        Self { out: String::new(), aliases: None, omitted: None, versions: Versions::default(), limit }
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    #[inline]
    pub fn number(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    pub fn separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if self.is_full() {
                return self.text("…");
            }
            if index >= LONG_LIST {
                crate::cancel::poll();
            }
            write(self.text(if index == 0 { "" } else { separator }), item);
        }
        self
    }

    /// Items with commas between them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.separated(", ", items, write)
    }

    /// A quoted string.
    pub fn string(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.push('"');
        for &byte in bytes {
            match byte {
                _ if self.is_full() => return self.text("…\""),
                b'\\' => self.out.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte.into()),
                _ => self.text("\\").hex_digits(&[byte]),
            }
        }
        self.text("\"")
    }

    /// The name bare if it is an identifier, and quoted otherwise.
    pub fn keyword_or_string(&mut self, name: &[u8]) -> &mut Self {
        match std::str::from_utf8(name) {
            Ok(name) if is_identifier(name) => self.text(name),
            _ => self.string(name),
        }
    }

    /// `@name`, from a string attribute.
    pub fn symbol(&mut self, name: &Attr) -> &mut Self {
        match name.as_bytes() {
            Some([]) | None => self.text("@<<INVALID EMPTY SYMBOL>>"),
            Some(name) => self.text("@").keyword_or_string(name),
        }
    }

    fn hex_digits(&mut self, bytes: &[u8]) {
        let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
        for piece in bytes.chunks(LONG_LIST) {
            crate::cancel::poll();
            self.out.extend(piece.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
        }
    }

    fn is_full(&self) -> bool {
        self.out.len() > self.limit
    }

    /// Writes the part's alias, if it has one.
    #[inline]
    fn alias(&mut self, part: Part) -> bool {
        if part.contents().aliased
            && let Some(aliases) = &mut self.aliases
            && let Some(name) = aliases.name(part)
        {
            self.out.push_str(name);
            return true;
        }
        false
    }

    /// `!dialect.body` where that reads back the same, and `!dialect<body>` otherwise.
    fn dialect_item(&mut self, sigil: &str, dialect: &str, write_body: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.text(sigil).text(dialect).text(".").out.len();
        write_body(self);
        let body = &self.out[start..];
        let rest = body.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_'));
        let bracketed = rest.is_empty() || (rest.starts_with('<') && rest.ends_with('>'));
        if !(body.starts_with(|c: char| c.is_ascii_alphabetic()) && bracketed) {
            self.out.replace_range(start - 1..start, "<");
            self.text(">");
        }
        self
    }
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'))
}

impl fmt::Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

macro_rules! display {
    ($($ty:ty: |$writer:ident, $this:ident| $write:expr;)*) => {$(
        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                let $this = self;
                let mut $writer = Writer::with_limit(QUOTE_LIMIT);
                f.write_str(&$write.out)
            }
        }
    )*};
}

display! {
    Type: |writer, ty| writer.ty(*ty);
    Attr: |writer, attr| writer.attr(attr);
    AffineMap: |writer, map| writer.affine_map(map);
    AffineExpr: |writer, expr| writer.affine_expr(expr, None);
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Attr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// `'i32', 'f32'`: a list of types as upstream's diagnostics quote it.
pub fn quoted_types(types: impl IntoIterator<Item = Type>) -> String {
    let mut writer = Writer::with_limit(QUOTE_LIMIT);
    writer.list(types, |writer, ty| writer.text("'").ty(ty).text("'"));
    writer.out
}
