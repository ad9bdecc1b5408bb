//! The verifiers, a file for each family of ops. They follow the constraints of StableHLO's specification.
//!
//! `dims`, `types`, `reducer` and `window` hold what several families share. A `?` agrees with any size, so types need
//! only be compatible.

mod algebra;
mod calls;
mod collectives;
mod control;
mod convolution;
mod dims;
mod dynamic;
mod elementwise;
mod gather;
mod indexing;
mod products;
mod quantized;
mod reducer;
mod reductions;
mod shaping;
mod transfers;
mod types;
mod window;

pub use self::algebra::*;
pub use self::calls::*;
pub use self::collectives::*;
pub use self::control::*;
pub use self::convolution::*;
pub use self::dims::*;
pub use self::dynamic::*;
pub use self::elementwise::*;
pub use self::gather::*;
pub use self::indexing::*;
pub use self::products::*;
pub use self::quantized::*;
pub use self::reductions::*;
pub use self::shaping::*;
pub use self::transfers::*;
pub use self::types::*;
