//! Process-wide hash-consing, so that equal things compare by address and need no context to be read.
//!
//! Attributes can be huge, so they are counted, and leave their table with their last handle. Names and types are `Copy`,
//! since a count would cost the parser a write to shared memory for each value. Names and plain types are few and small,
//! and live forever. The other types live until a server [collects](crate::collect_types) them.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxBuildHasher;

/// The name of an op, an attribute or a dialect. A literal is one already; other text goes through [`intern`].
pub type Name = &'static str;

pub fn intern(text: &str) -> Name {
    static NAMES: Table<Name> = Table::new();
    let hash = hash_of(text);
    let mut shard = NAMES.shard(hash);
    let entry = shard.entry(hash, |name| *name == text, |name| hash_of(*name));
    entry.or_insert_with(|| Box::leak(text.into())).get()
}

pub(crate) fn hash_of<T: Hash + ?Sized>(value: &T) -> u64 {
    FxBuildHasher.hash_one(value)
}

const SHARDS: usize = 32;

/// Aligned so that two threads in different shards share no cache line.
#[repr(align(64))]
struct Shard<T>(Mutex<HashTable<T>>);

pub(crate) struct Table<T>([Shard<T>; SHARDS]);

impl<T> Table<T> {
    pub(crate) const fn new() -> Self {
        Self([const { Shard(Mutex::new(HashTable::new())) }; SHARDS])
    }

    pub(crate) fn shard(&self, hash: u64) -> MutexGuard<'_, HashTable<T>> {
        // The table itself uses the lowest and the highest bits.
        self.0[(hash >> 40) as usize % SHARDS].0.lock()
    }

    pub(crate) fn remove_all(&self, is_unwanted: impl Fn(&T) -> bool) -> Vec<T> {
        let mut removed = Vec::new();
        for shard in &self.0 {
            removed.extend(shard.0.lock().extract_if(|entry| is_unwanted(entry)));
        }
        removed
    }
}

/// What a type or attribute knows of everything nested in it, computed once when it is interned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    /// How deeply types and attributes nest in it.
    pub depth: u32,
    /// How many nodes its text has once shared parts are written out.
    pub weight: u32,
    /// It holds text that we cannot read, so a differently spelled one may mean the same.
    pub inexact: bool,
    /// It holds something that is printed through an alias or refers to a resource.
    pub aliased: bool,
    /// It holds a symbol reference.
    pub symbols: bool,
    /// It is large, or holds what only a user's files can bring: text that we cannot read, or an imported definition.
    /// The built-in dialects, which last as long as the process, hold no such type.
    pub collectable: bool,
}

impl Contents {
    pub(crate) const LEAF: Self =
        Self { depth: 1, weight: 1, inexact: false, aliased: false, symbols: false, collectable: false };

    const BYTES_IN_NODE: usize = 16;
    const LARGE_WEIGHT: u32 = 64;

    /// Long data counts as many nodes, but one huge constant is no sign of aliases that multiply.
    pub(crate) fn of_bytes(count: usize) -> Self {
        let weight = 1 + (count / Self::BYTES_IN_NODE).min(1 << 18) as u32;
        Self { weight, collectable: weight >= Self::LARGE_WEIGHT, ..Self::LEAF }
    }

    /// About how much memory its parts take.
    pub(crate) fn bytes(self) -> usize {
        self.weight as usize * Self::BYTES_IN_NODE
    }

    pub(crate) fn include(&mut self, child: Self, through_alias: bool) {
        self.depth = self.depth.max(child.depth.saturating_add(1));
        self.weight = self.weight.saturating_add(if through_alias { 1 } else { child.weight });
        self.inexact |= child.inexact;
        self.aliased |= child.aliased;
        self.symbols |= child.symbols;
        self.collectable |= child.collectable || self.weight >= Self::LARGE_WEIGHT;
    }
}
