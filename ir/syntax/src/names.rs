//! Numbers the `%`, `^`, `#` and `!` names of a document, so that linking them hashes nothing.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// It counts from one, so that an absent one takes no more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NameId(NonZeroU32);

impl Default for NameId {
    fn default() -> Self {
        Self(NonZeroU32::MIN)
    }
}

impl NameId {
    #[inline]
    pub(crate) fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

pub(crate) struct Names {
    table: HashTable<(u32, NameId)>,
    /// For `%0`, `%1` and so on. Most names are such, and they come in order.
    numbered: Vec<Option<NameId>>,
    /// All the names, one after the other, and where each ends.
    spellings: String,
    ends: Vec<u32>,
}

/// The number in `%12`, unless it is long or has a leading zero. The lexer lets only digits follow a first one.
#[inline]
fn number_of(name: &str) -> Option<usize> {
    let [b'%', digits @ ..] = name.as_bytes() else { return None };
    if digits.len() >= 8 || !matches!(digits, [b'1'..=b'9', ..] | [b'0']) {
        return None;
    }
    Some(digits.iter().fold(0, |number, digit| number * 10 + usize::from(digit & 15)))
}

impl Names {
    pub(crate) fn with_capacity(names: usize) -> Self {
        let table = HashTable::with_capacity(names.min(256));
        let spellings = String::with_capacity(8 * names);
        Self { table, numbered: Vec::new(), spellings, ends: Vec::with_capacity(names) }
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn id(&mut self, name: &str) -> NameId {
        match number_of(name) {
            Some(number) => self.numbered_id(name, number),
            None => self.hashed_id(name),
        }
    }

    #[inline]
    fn numbered_id(&mut self, name: &str, number: usize) -> NameId {
        if self.numbered.len() <= number {
            self.numbered.resize(number + 1, None);
        }
        let id = self.numbered[number].unwrap_or_else(|| self.add(name));
        self.numbered[number] = Some(id);
        id
    }

    #[inline]
    fn hashed_id(&mut self, name: &str) -> NameId {
        // An entry keeps 32 bits of its hash, and the table wants them spread over 64.
        let hash = FxBuildHasher.hash_one(name.as_bytes()) as u32;
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let is_name =
            |&(own, id): &(u32, NameId)| own == hash && self.spellings.as_bytes()[self.range(id)] == *name.as_bytes();
        if let Some(&(_, id)) = self.table.find(spread(hash), is_name) {
            return id;
        }
        let id = self.add(name);
        self.table.insert_unique(spread(hash), (hash, id), |&(hash, _)| spread(hash));
        id
    }

    fn add(&mut self, name: &str) -> NameId {
        let id = NameId::at(self.ends.len() as u32);
        self.spellings.push_str(name);
        self.ends.push(self.spellings.len() as u32);
        id
    }

    pub(crate) fn spelling(&self, id: NameId) -> &str {
        &self.spellings[self.range(id)]
    }

    #[inline]
    fn range(&self, id: NameId) -> std::ops::Range<usize> {
        let start = id.index().checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start as usize..self.ends[id.index()] as usize
    }
}
