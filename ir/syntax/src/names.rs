//! Numbers the `%`, `^`, `#` and `!` names of a document, so that linking them hashes nothing.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NameId(u32);

impl NameId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub(crate) struct Names {
    table: HashTable<(u32, NameId)>,
    /// For `%0`, `%1` and so on, one more than the id. Most names are such, and they come in order.
    numbered: Vec<u32>,
    spellings: String,
    ends: Vec<u32>,
}

impl Names {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn id(&mut self, name: &str) -> NameId {
        if let [b'%', digits @ ..] = name.as_bytes()
            && matches!(digits, [b'1'..=b'9', ..] | [b'0'])
            && digits.len() < 8
            && let number = digits.iter().fold(0, |number, digit| number * 10 + usize::from(digit & 15))
        {
            if self.numbered.len() <= number {
                self.numbered.resize(number + 1, 0);
            }
            if self.numbered[number] == 0 {
                self.numbered[number] = self.add(name).0 + 1;
            }
            return NameId(self.numbered[number] - 1);
        }
        let hash = FxBuildHasher.hash_one(name.as_bytes()) as u32;
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if let Some(&(_, id)) =
            self.table.find(spread(hash), |&(own, id)| own == hash && self.spelling(id) == name.as_bytes())
        {
            return id;
        }
        let id = self.add(name);
        self.table.insert_unique(spread(hash), (hash, id), |&(hash, _)| spread(hash));
        id
    }

    fn add(&mut self, name: &str) -> NameId {
        self.spellings.push_str(name);
        self.ends.push(self.spellings.len() as u32);
        NameId(self.ends.len() as u32 - 1)
    }

    #[inline]
    fn spelling(&self, id: NameId) -> &[u8] {
        let start = id.index().checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.spellings.as_bytes()[start as usize..self.ends[id.index()] as usize]
    }
}
