//! Ops, blocks, regions and values.
//!
//! An [`Ir`] owns them in flat arenas, and is changed through their ids. They are read through views ([`Op`],
//! [`Value`], [`Block`], [`Region`]), which are `Copy` and follow links from one `Ir` into another when a file is held
//! as many segments.

mod absorb;
mod block;
mod copy;
mod edit;
mod op;
mod segment;
mod storage;
mod uses;
mod value;
#[doc(hidden)]
pub mod view;

pub use absorb::Shift;
pub use block::{Block, Region};
pub use copy::{Instantiation, Mapping, Template};
pub use edit::Position;
pub use op::Op;
pub use segment::{Key, Outside, Segment};
pub use storage::{BlockId, Ir, NewOp, OpId, RegionId, ValueId, Watermark, compact};
pub use value::{Use, Value, ValueOrigin, Values};
