//! Verifiers, and the inference of result types.

mod compute;
mod elements;
mod masks;
mod memory;
mod reshape;
mod slices;

pub use self::compute::*;
pub use self::elements::*;
pub use self::masks::*;
pub use self::memory::*;
pub use self::reshape::*;
pub use self::slices::*;
