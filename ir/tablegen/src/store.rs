//! The flat tables that hold an evaluation's names, values and records.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::syntax::ast::Span;
use crate::{Location, RecordId, SourceFile};

/// Bytes of one of the store's files, or of its computed text. A literal is never copied.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub file: u32,
    pub span: Span,
}

impl Place {
    pub const COMPUTED: u32 = u32::MAX;
}

/// Consecutive entries of a table.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub start: u32,
    pub len: u32,
}

impl Run {
    pub fn append<T>(table: &mut Vec<T>, entries: impl IntoIterator<Item = T>) -> Self {
        let start = table.len();
        table.extend(entries);
        Self { start: start as u32, len: (table.len() - start) as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Datum {
    Unset,
    /// An `int` or a `bit`.
    Int(i64),
    String(Place),
    /// The least significant first.
    Bits(Run),
    List(Run),
    /// Pairs of a value and its name or `Unset`. The first pair is the operator.
    Dag(Run),
    Record(RecordId),
}

/// Why a computation has no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Failure {
    /// A diagnostic has said why.
    Reported,
    /// It needs a value that is `?`. That is an error only in a field of a `def`.
    Unresolved,
    /// It asks for records that may yet be defined.
    TooEarly,
}

/// A field or variable of one record.
#[derive(Clone, Copy)]
pub(crate) enum Cell {
    Pending,
    Running,
    Done(Datum),
    Failed(Failure),
}

/// An interned name. A class is known by its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub u32);

/// What all instances of a class share. Each `def` has its own.
#[derive(Default)]
pub(crate) struct Layout {
    pub fields: Vec<Symbol>,
    /// Each class comes after those that it derives from.
    pub classes: Vec<Symbol>,
}

impl Layout {
    pub fn position(&self, field: Symbol) -> Option<usize> {
        self.fields.iter().position(|&name| name == field)
    }
}

pub(crate) struct RecordData {
    pub name: Place,
    pub place: Place,
    pub layout: u32,
    pub first_cell: u32,
    pub is_anonymous: bool,
    pub has_errors: bool,
}

pub(crate) struct Name {
    pub text: Place,
    pub def: Option<RecordId>,
}

#[derive(Default)]
pub(crate) struct Store {
    pub files: Vec<Arc<SourceFile>>,
    pub computed_text: String,
    pub elements: Vec<Datum>,
    pub cells: Vec<Cell>,
    pub layouts: Vec<Layout>,
    pub records: Vec<RecordData>,
    pub defs: Vec<RecordId>,
    pub names: Vec<Name>,
    symbols: HashTable<(u32, Symbol)>,
}

/// Half a hash is kept beside each symbol, so that growing the table reads no text.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Store {
    #[inline]
    pub fn text(&self, place: Place) -> &str {
        place.span.of(self.files.get(place.file as usize).map_or(&self.computed_text, |file| file.text()))
    }

    pub fn add_text(&mut self, text: &str) -> Place {
        let start = self.computed_text.len();
        self.computed_text.push_str(text);
        Place { file: Place::COMPUTED, span: Span::new(start, self.computed_text.len()) }
    }

    pub fn location(&self, place: Place) -> Location {
        let range = place.span.start as usize..place.span.end as usize;
        Location { file: self.files[place.file as usize].clone(), range }
    }

    pub fn symbol(&self, text: &str) -> Option<Symbol> {
        self.find_symbol(text, FxBuildHasher.hash_one(text) as u32)
    }

    fn find_symbol(&self, text: &str, hash: u32) -> Option<Symbol> {
        let found = self.symbols.find(spread(hash), |&(own, symbol)| own == hash && self.name(symbol) == text);
        found.map(|&(_, symbol)| symbol)
    }

    pub fn intern(&mut self, place: Place) -> Symbol {
        let text = self.text(place);
        let hash = FxBuildHasher.hash_one(text) as u32;
        self.find_symbol(text, hash).unwrap_or_else(|| {
            let symbol = Symbol(self.names.len() as u32);
            self.names.push(Name { text: place, def: None });
            self.symbols.insert_unique(spread(hash), (hash, symbol), |&(own, _)| spread(own));
            symbol
        })
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.text(self.names[symbol.0 as usize].text)
    }

    pub fn def(&self, name: &str) -> Option<RecordId> {
        self.names[self.symbol(name)?.0 as usize].def
    }

    pub fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.index()]
    }

    pub fn layout(&self, id: RecordId) -> &Layout {
        &self.layouts[self.record(id).layout as usize]
    }

    pub fn is_a(&self, id: RecordId, class: Symbol) -> bool {
        self.layout(id).classes.contains(&class)
    }

    /// Hashes `datum` by content and returns the steps that took. It looks only `depth` lists deep, because lists
    /// share their elements and so may be far larger than the work that built them.
    pub fn hash(&self, datum: Datum, depth: u32, hasher: &mut impl Hasher) -> usize {
        match datum {
            Datum::Unset => {}
            Datum::Int(value) => value.hash(hasher),
            Datum::Record(id) => id.hash(hasher),
            Datum::String(place) => {
                self.text(place).hash(hasher);
                return 1 + self.text(place).len() / 64;
            }
            Datum::Bits(run) | Datum::List(run) | Datum::Dag(run) => {
                run.len.hash(hasher);
                let looked_at = self.elements[run.range()].iter().take(if depth == 0 { 0 } else { 64 });
                return 1 + looked_at.map(|&element| self.hash(element, depth - 1, hasher)).sum::<usize>();
            }
        }
        1
    }

    /// Whether the contents are equal. It says no once it has used up `steps`.
    pub fn same(&self, left: Datum, right: Datum, steps: &mut usize) -> bool {
        *steps = steps.saturating_sub(1);
        match (left, right) {
            (Datum::Unset, Datum::Unset) => true,
            (Datum::Int(left), Datum::Int(right)) => left == right,
            (Datum::Record(left), Datum::Record(right)) => left == right,
            (Datum::String(left), Datum::String(right)) => {
                *steps = steps.saturating_sub(self.text(left).len() / 256);
                self.text(left) == self.text(right)
            }
            (Datum::Bits(left), Datum::Bits(right))
            | (Datum::List(left), Datum::List(right))
            | (Datum::Dag(left), Datum::Dag(right)) => {
                let mut pairs = self.elements[left.range()].iter().zip(&self.elements[right.range()]);
                let same_pair = |(&a, &b)| *steps > 0 && crate::limits::with_stack(|| self.same(a, b, steps));
                left.len == right.len && (left.start == right.start || pairs.all(same_pair))
            }
            _ => false,
        }
    }
}
