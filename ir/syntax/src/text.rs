//! A file's text, and positions in it.

use std::borrow::Cow;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use ropey::Rope;
use ropey::str_utils::{byte_to_line_idx, line_to_byte_idx};

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    pub fn empty(at: u32) -> Self {
        Self::new(at, at)
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> u32 {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether a cursor at `offset` is in it or at either end.
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// From its start to the other's end.
    pub fn to(self, other: Span) -> Self {
        Self::new(self.start, other.end)
    }

    #[inline]
    pub fn shifted(self, by: u32) -> Self {
        Self::new(self.start.wrapping_add(by), self.end.wrapping_add(by))
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start as u32, range.end as u32)
    }
}

/// What the parser needs to know of one replacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub(crate) removed: Span,
    pub(crate) inserted: u32,
    /// How many more `{` than `}` it adds.
    pub(crate) braces: i32,
}

/// What holds a text in one piece.
pub trait Source: Deref<Target = str> + Send + Sync {
    /// The bytes before this offset will seldom be read again.
    fn release_until(&self, _offset: usize) {}

    /// Whether it differs from the bytes that it was read from.
    fn is_lossy(&self) -> bool {
        false
    }
}

impl Source for String {}

/// Cheap to clone. It starts as one string, and builds a rope only when lines are asked for or it is edited.
#[derive(Clone, Default)]
pub struct Text {
    flat: Option<Arc<dyn Source>>,
    rope: Arc<OnceLock<Rope>>,
}

/// About how much of a rope the lexer is given at a time.
const WINDOW: usize = 8192;

impl Text {
    pub fn new(text: impl Into<String>) -> Self {
        Self::of(text.into())
    }

    pub fn of(source: impl Source + 'static) -> Self {
        Self { flat: Some(Arc::new(source)), rope: Arc::default() }
    }

    pub(crate) fn release_until(&self, offset: u32) {
        if let Some(flat) = &self.flat {
            flat.release_until(offset as usize);
        }
    }

    pub(crate) fn is_lossy(&self) -> bool {
        self.flat.as_ref().is_some_and(|flat| flat.is_lossy())
    }

    pub fn len(&self) -> u32 {
        self.flat.as_ref().map_or_else(|| self.rope().len_bytes(), |flat| flat.len()) as u32
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn span(&self) -> Span {
        Span::new(0, self.len())
    }

    pub fn rope(&self) -> &Rope {
        self.rope.get_or_init(|| Rope::from_str(self.flat.as_ref().map_or("", |flat| flat)))
    }

    pub fn slice(&self, span: Span) -> Cow<'_, str> {
        match &self.flat {
            Some(flat) => Cow::Borrowed(&flat[span.range()]),
            None => self.rope().byte_slice(span.range()).into(),
        }
    }

    /// The offset or the end of the text, moved back to the start of a character.
    pub fn floor_char_boundary(&self, offset: u32) -> u32 {
        let offset = offset.min(self.len()) as usize;
        (match &self.flat {
            Some(flat) => flat.floor_char_boundary(offset),
            None => self.rope().char_to_byte(self.rope().byte_to_char(offset)),
        }) as u32
    }

    /// The line that holds the offset, counted from zero.
    pub fn line_of(&self, offset: u32) -> u32 {
        mlir_core::cancel::poll();
        self.rope().byte_to_line(offset.min(self.len()) as usize) as u32
    }

    /// The end of the text for a line past the last.
    pub fn line_start(&self, line: u32) -> u32 {
        self.rope().try_line_to_byte(line as usize).map_or(self.len(), |start| start as u32)
    }

    /// The line without its line break.
    pub fn line_span(&self, line: u32) -> Span {
        let start = self.line_start(line);
        let next = self.line_start(line.saturating_add(1));
        let is_break = |offset: &u32| matches!(self.rope().byte(*offset as usize), b'\n' | b'\r');
        Span::new(start, next - (start..next).rev().take_while(is_break).count() as u32)
    }

    /// The line and the byte within it, both counted from one.
    pub fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let (line, start) = self.line_and_start(offset);
        (line + 1, offset - start + 1)
    }

    /// The line that holds the offset, and where that starts, mostly from one search of the rope.
    pub fn line_and_start(&self, offset: u32) -> (u32, u32) {
        mlir_core::cancel::poll();
        let offset = offset.min(self.len()) as usize;
        let (chunk, chunk_start, _, first_line) = self.rope().chunk_at_byte(offset);
        let within = byte_to_line_idx(chunk, offset - chunk_start);
        let line = (first_line + within) as u32;
        // The chunk's first line may begin in an earlier chunk.
        let start =
            if within == 0 { self.line_start(line) } else { (chunk_start + line_to_byte_idx(chunk, within)) as u32 };
        (line, start)
    }

    pub fn contains(&self, needle: &str) -> bool {
        memchr::memmem::find(self.slice(self.span()).as_bytes(), needle.as_bytes()).is_some()
    }

    pub fn replace(&mut self, span: Span, new: &str) -> Change {
        let surplus = |text: &str| text.matches('{').count() as i32 - text.matches('}').count() as i32;
        let braces = surplus(new) - surplus(&self.slice(span));
        let mut rope = self.rope().clone();
        let start = rope.byte_to_char(span.start as usize);
        let end = rope.byte_to_char(span.end as usize);
        rope.remove(start..end);
        rope.insert(start, new);
        *self = Self { flat: None, rope: Arc::new(rope.into()) };
        Change { removed: span, inserted: new.len() as u32, braces }
    }

    /// Text that begins at `from` and ends with a line feed, or at `limit`.
    pub(crate) fn window(&self, from: u32, limit: u32) -> Cow<'_, str> {
        if self.flat.is_some() {
            return self.slice(Span::new(from, limit));
        }
        let last = self.line_of(from.saturating_add(WINDOW as u32));
        let last_start = self.line_start(last);
        let end = if last_start > from { last_start } else { self.line_start(last + 1) };
        // A string may hold a lone carriage return.
        let to_feed = self.rope().bytes_at(end.saturating_sub(1) as usize).position(|byte| byte == b'\n');
        self.slice(Span::new(from, to_feed.map_or(limit, |length| limit.min(end + length as u32))))
    }

    /// A piece that outlives the text, with no copy if that is still one string.
    pub(crate) fn share(&self, span: Span) -> Shared {
        match &self.flat {
            Some(flat) => Shared(flat.clone(), span.range()),
            None => Shared(Arc::new(self.slice(span).into_owned()), 0..span.len() as usize),
        }
    }
}

#[derive(Clone)]
pub struct Shared(Arc<dyn Source>, Range<usize>);

impl Deref for Shared {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0[self.1.clone()]
    }
}
