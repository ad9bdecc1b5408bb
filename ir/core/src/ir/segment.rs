//! How views cross from one segment of a file into another.

use super::storage::{BlockId, Ir, OpId, RegionId, ValueId};
use super::{Block, Op, Region, Value};

/// Everything around one segment. An answer is `None` where the link is not made, or cannot be.
///
/// A region that spans segments is a chain of pieces. The first is in the segment of the region's op, and each of the
/// others is the root of a segment, which may begin with a placeholder for the block that the last piece ended in.
pub trait Outside {
    /// What a placeholder value stands for.
    fn value(&self, segment: u32, tag: u32) -> Option<Value<'_>>;
    /// What a placeholder block stands for.
    fn block(&self, segment: u32, tag: u32) -> Option<Block<'_>>;
    /// The first piece of the region that this segment continues.
    fn first_piece(&self, segment: u32) -> Option<Region<'_>>;
    fn next_piece(&self, segment: u32, piece: RegionId) -> Option<Region<'_>>;
    fn previous_piece(&self, segment: u32) -> Option<Region<'_>>;
    /// Told when a view reaches something that is broken or opaque, from which nothing can be concluded.
    fn doubt(&self);
}

/// An [`Ir`], and its place among the segments of a file if it has one.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    pub ir: &'a Ir,
    pub outside: Option<&'a dyn Outside>,
    pub index: u32,
}

/// An id that is unique among all segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key<Id> {
    pub segment: u32,
    pub id: Id,
}

impl Segment<'_> {
    pub(super) fn doubt(self) {
        if let Some(outside) = self.outside {
            outside.doubt();
        }
    }
}

macro_rules! views {
    ($($method:ident: $id:ident => $view:ident,)*) => {$(
        impl<'a> Segment<'a> {
            #[inline]
            pub fn $method(self, id: $id) -> $view<'a> {
                $view { segment: self, id }
            }
        }

        impl Ir {
            #[inline]
            pub fn $method(&self, id: $id) -> $view<'_> {
                Segment { ir: self, outside: None, index: 0 }.$method(id)
            }
        }

        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.key() == other.key()
            }
        }

        impl Eq for $view<'_> {}

        impl std::hash::Hash for $view<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.key().hash(state);
            }
        }

        impl std::fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.id.fmt(f)
            }
        }

        impl From<$view<'_>> for $id {
            fn from(view: $view) -> Self {
                view.id
            }
        }
    )*};
}

views! {
    op: OpId => Op,
    value: ValueId => Value,
    block: BlockId => Block,
    region: RegionId => Region,
}
