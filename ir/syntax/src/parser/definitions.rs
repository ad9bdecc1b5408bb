//! Finds definitions by name, asking for each dialect once.

use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects, OpDef, Standing, dialect_of};
use mlir_core::{Name, Version, Versions, intern};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use typed_arena::Arena;

use crate::{Availability, Syntax};

/// Each dialect that a parse asked for, with the answer.
pub(crate) type Consulted = FxHashMap<Question, Option<Arc<Dialect>>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Dialect(Name),
    Supplement(Name),
    /// The answer is the dialect if it may be.
    MayBeNewer(Name),
    /// Likewise.
    HasOlderHeaders(Name),
}

impl Question {
    pub(crate) fn ask(self, dialects: &dyn Dialects) -> Option<Arc<Dialect>> {
        match self {
            Self::Dialect(name) => dialects.get(name),
            Self::Supplement(name) => dialects.supplement(name),
            Self::MayBeNewer(name) => {
                let dialect = dialects.get(name)?;
                dialects.may_be_newer(name).then_some(dialect)
            }
            Self::HasOlderHeaders(name) => {
                let dialect = dialects.get(name)?;
                dialects.has_older_headers(name).then_some(dialect)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Found<'s> {
    Op(&'s Arc<OpDef>, Option<&'s Syntax>),
    /// Its dialect has no such op.
    Unknown,
    /// Its dialect may have such an op.
    Unlisted,
    NoDialect,
}

pub(super) struct Definitions<'s> {
    dialects: &'s dyn Dialects,
    arena: &'s Arena<Arc<OpDef>>,
    pub(super) consulted: Consulted,
    ops: FxHashMap<Name, Found<'s>>,
    stand_ins: FxHashMap<(Name, Standing), &'s Arc<OpDef>>,
    names: FxHashSet<Name>,
    /// The ops that were met and that not every version has. Most files have none.
    versioned: Vec<(&'s Arc<OpDef>, Versions)>,
}

impl<'s> Definitions<'s> {
    pub(super) fn new(dialects: &'s dyn Dialects, arena: &'s Arena<Arc<OpDef>>) -> Self {
        // Growing these is a noticeable part of parsing a short text.
        let consulted = FxHashMap::with_capacity_and_hasher(14, FxBuildHasher);
        let ops = FxHashMap::with_capacity_and_hasher(28, FxBuildHasher);
        let names = FxHashSet::with_capacity_and_hasher(28, FxBuildHasher);
        Self { dialects, arena, consulted, ops, stand_ins: FxHashMap::default(), names, versioned: Vec::new() }
    }

    /// Interns it, without the lock for a name that was seen before.
    pub(super) fn name(&mut self, text: &str) -> Name {
        self.names.get(text).copied().unwrap_or_else(|| {
            let name = intern(text);
            self.names.insert(name);
            name
        })
    }

    pub(super) fn dialect(&mut self, name: &str) -> Option<&Arc<Dialect>> {
        let name = self.name(name);
        self.answer(Question::Dialect(name))
    }

    /// The dialect, or its supplement if only that has what is wanted.
    pub(super) fn dialect_with(&mut self, name: &str, has: impl Fn(&Dialect) -> bool) -> Option<Arc<Dialect>> {
        let dialect = self.dialect(name)?.clone();
        if has(&dialect) {
            return Some(dialect);
        }
        let supplement = self.answer(Question::Supplement(dialect.name)).filter(|supplement| has(supplement));
        Some(supplement.cloned().unwrap_or(dialect))
    }

    /// Whether both the dialect and its supplement, if it has one, say that they lack something.
    pub(super) fn is_open(&mut self, dialect: &Dialect, lacks: fn(&Dialect) -> bool) -> bool {
        lacks(dialect) && self.answer(Question::Supplement(dialect.name)).is_none_or(|supplement| lacks(supplement))
    }

    pub(super) fn may_be_newer(&mut self, name: &str) -> bool {
        let name = self.name(name);
        self.answer(Question::MayBeNewer(name)).is_some()
    }

    pub(super) fn has_older_headers(&mut self, name: &str) -> bool {
        let name = self.name(name);
        self.answer(Question::HasOlderHeaders(name)).is_some()
    }

    pub(super) fn version(&self) -> Option<Version> {
        self.dialects.version()
    }

    /// `None` if every version has the op.
    #[inline]
    pub(super) fn versions_with(&self, def: &Arc<OpDef>) -> Option<Versions> {
        self.versioned.iter().find(|(own, _)| Arc::ptr_eq(own, def)).map(|&(_, versions)| versions)
    }

    fn answer(&mut self, question: Question) -> Option<&Arc<Dialect>> {
        self.consulted.entry(question).or_insert_with(|| question.ask(self.dialects)).as_ref()
    }

    #[inline]
    pub(super) fn op(&mut self, name: &str) -> Found<'s> {
        self.ops.get(name).copied().unwrap_or_else(|| self.first_look(name))
    }

    fn first_look(&mut self, name: &str) -> Found<'s> {
        let arena = self.arena;
        let found = match self.dialect_with(dialect_of(name), |dialect| dialect.ops.contains_key(name)) {
            None => Found::NoDialect,
            Some(dialect) => match dialect.ops.get(name).map(|def| &*arena.alloc(def.clone())) {
                Some(def) => Found::Op(def, def.get()),
                // MLIR takes such a name for an op of no dialect, unless it happens to have loaded that one.
                None if !name.contains('.') => Found::Unlisted,
                None if self.is_open(&dialect, |dialect| dialect.has_unlisted_ops) => Found::Unlisted,
                None => Found::Unknown,
            },
        };
        if let Found::Op(def, _) = found
            && let Some(&Availability(versions)) = def.get()
        {
            self.versioned.push((def, versions));
        }
        let key = if let Found::Op(def, _) = found { def.name } else { intern(name) };
        self.ops.insert(key, found);
        found
    }

    /// The definition for an op that we do not fully understand.
    pub(super) fn stand_in(&mut self, name: &str, standing: Standing) -> &'s Arc<OpDef> {
        let name = self.name(name);
        let known = if name.contains('.')
            && let Found::Op(def, _) = self.op(name)
        {
            Some(def)
        } else {
            None
        };
        let make = || &*self.arena.alloc(Arc::new(OpDef::stand_in(name, standing, known.cloned())));
        self.stand_ins.entry((name, standing)).or_insert_with(make)
    }
}
