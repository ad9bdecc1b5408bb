//! What the verifiers, the syntax, the folds and the patterns share.

mod lanes;
mod masks;
mod memory;
mod shape;

pub use self::lanes::*;
pub use self::masks::*;
pub use self::memory::*;
pub use self::shape::*;
