//! IRDL: dialects that are defined in MLIR itself.

mod approximate;
mod define;
mod emit;
mod matching;
mod read;
mod spec;

pub use emit::emit;
pub use read::read;
pub use spec::*;
