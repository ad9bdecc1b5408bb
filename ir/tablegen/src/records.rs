//! The result of an evaluation, and cheap views into it.

use std::fmt;
use std::sync::Arc;

use crate::limits::MAX_NESTING;
use crate::store::{Cell, Datum, Place, Run, Store};
use crate::{Diagnostic, Location, SourceFile};

/// All that one root file defines.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// Names a record within its [`Records`]. Ids are dense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(pub(crate) u32);

impl RecordId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Records {
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The root, then each file that it includes, directly or not.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.store.files
    }

    /// The records of `def` statements, in order. Instances such as `Variadic<I32>` are reached through fields.
    pub fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.defs.iter().map(|&id| self.record(id))
    }

    /// The [`defs`](Self::defs) that derive from `class`.
    pub fn defs_of<'a>(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let class = self.store.symbol(class);
        self.defs().filter(move |def| class.is_some_and(|class| self.store.is_a(def.id, class)))
    }

    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.store.def(name).map(|id| self.record(id))
    }

    pub fn record(&self, id: RecordId) -> Record<'_> {
        Record { store: &self.store, id }
    }
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    store: &'a Store,
    id: RecordId,
}

impl<'a> Record<'a> {
    pub fn id(self) -> RecordId {
        self.id
    }

    pub fn name(self) -> &'a str {
        self.store.text(self.store.record(self.id).name)
    }

    pub fn is_anonymous(self) -> bool {
        self.store.record(self.id).is_anonymous
    }

    /// Whether an error touched the record or its classes, so that fields may be missing or wrongly unset.
    pub fn has_errors(self) -> bool {
        self.store.record(self.id).has_errors
    }

    /// The name in the `def` statement, or the expression that first asked for an instance.
    pub fn location(self) -> Location {
        self.store.location(self.store.record(self.id).place)
    }

    /// Every class that the record derives from, each after its own parents.
    pub fn classes(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.store.layout(self.id).classes.iter().map(move |&class| self.store.name(class))
    }

    pub fn is_a(self, class: &str) -> bool {
        self.store.symbol(class).is_some_and(|class| self.store.is_a(self.id, class))
    }

    /// The value of a field. It is unset also if there is no such field, or if computing it failed.
    pub fn get(self, field: &str) -> Value<'a> {
        Value::new(self.store, self.position(field).map_or(Datum::Unset, |position| self.datum(position)))
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        let names = self.store.layout(self.id).fields.iter().enumerate();
        names.map(move |(position, &name)| (self.store.name(name), Value::new(self.store, self.datum(position))))
    }

    /// Where a string field's content stands, if it is verbatim in a file. Offsets in the string then carry over.
    pub fn string_location(self, field: &str) -> Option<Location> {
        match self.datum(self.position(field)?) {
            Datum::String(place) if place.file != Place::COMPUTED => Some(self.store.location(place)),
            _ => None,
        }
    }

    fn position(self, field: &str) -> Option<usize> {
        self.store.layout(self.id).position(self.store.symbol(field)?)
    }

    fn datum(self, position: usize) -> Datum {
        match self.store.cells[self.store.record(self.id).first_cell as usize + position] {
            Cell::Done(datum) => datum,
            _ => Datum::Unset,
        }
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Displays as TableGen source.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Unset,
    /// An `int` or a `bit`.
    Int(i64),
    String(&'a str),
    /// The least significant bit first.
    Bits(List<'a>),
    List(List<'a>),
    Dag(Dag<'a>),
    Record(Record<'a>),
}

impl<'a> Value<'a> {
    pub(crate) fn new(store: &'a Store, datum: Datum) -> Self {
        match datum {
            Datum::Unset => Self::Unset,
            Datum::Int(value) => Self::Int(value),
            Datum::String(place) => Self::String(store.text(place)),
            Datum::Bits(run) => Self::Bits(List { store, run }),
            Datum::List(run) => Self::List(List { store, run }),
            Datum::Dag(run) => Self::Dag(Dag { store, run }),
            Datum::Record(id) => Self::Record(Record { store, id }),
        }
    }

    pub fn as_int(self) -> Option<i64> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }

    pub fn is_true(self) -> bool {
        self.as_int().is_some_and(|value| value != 0)
    }

    pub fn as_str(self) -> Option<&'a str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_record(self) -> Option<Record<'a>> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }

    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let Self::Dag(dag) = self { Some(dag) } else { None }
    }

    /// The elements of a list, and nothing for any other value.
    pub fn elements(self) -> impl Iterator<Item = Value<'a>> {
        (if let Self::List(list) = self { Some(list.iter()) } else { None }).into_iter().flatten()
    }

    /// The records among the [`elements`](Self::elements).
    pub fn records(self) -> impl Iterator<Item = Record<'a>> {
        self.elements().filter_map(Self::as_record)
    }

    fn write(self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let write_all = |f: &mut fmt::Formatter<'_>, values: &mut dyn Iterator<Item = (Option<&str>, Value<'_>)>| {
            values.enumerate().try_for_each(|(index, (name, value))| {
                f.write_str(if index == 0 { "" } else { ", " })?;
                value.write(f, depth + 1)?;
                name.map_or(Ok(()), |name| write!(f, ":${name}"))
            })
        };
        match self {
            _ if depth > MAX_NESTING => f.write_str("..."),
            Self::Unset => f.write_str("?"),
            Self::Int(value) => write!(f, "{value}"),
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Record(record) => f.write_str(record.name()),
            Self::Bits(bits) => {
                f.write_str("{ ")?;
                write_all(f, &mut bits.iter().rev().map(|bit| (None, bit)))?;
                f.write_str(" }")
            }
            Self::List(list) => {
                f.write_str("[")?;
                write_all(f, &mut list.iter().map(|element| (None, element)))?;
                f.write_str("]")
            }
            Self::Dag(dag) => {
                f.write_str("(")?;
                write_all(f, &mut dag.pairs().take(1))?;
                f.write_str(if dag.arguments().len() == 0 { "" } else { " " })?;
                write_all(f, &mut dag.arguments())?;
                f.write_str(")")
            }
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

#[derive(Clone, Copy)]
pub struct List<'a> {
    store: &'a Store,
    run: Run,
}

impl<'a> List<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator {
        self.store.elements[self.run.range()].iter().map(move |&element| Value::new(self.store, element))
    }
}

#[derive(Clone, Copy)]
pub struct Dag<'a> {
    store: &'a Store,
    run: Run,
}

impl<'a> Dag<'a> {
    pub fn operator(self) -> Value<'a> {
        Value::new(self.store, self.store.elements[self.run.start as usize])
    }

    /// Each argument's name, without the `$`, and its value.
    pub fn arguments(self) -> impl ExactSizeIterator<Item = (Option<&'a str>, Value<'a>)> {
        self.pairs().skip(1)
    }

    fn pairs(self) -> impl ExactSizeIterator<Item = (Option<&'a str>, Value<'a>)> {
        let pairs = self.store.elements[self.run.range()].chunks_exact(2);
        pairs.map(move |pair| (Value::new(self.store, pair[1]).as_str(), Value::new(self.store, pair[0])))
    }
}
