//! The hand-written syntax.

mod accuracy;
mod control;
mod dimension_numbers;
mod directives;
mod products;

pub use self::accuracy::*;
pub use self::control::*;
pub(super) use self::dimension_numbers::*;
pub use self::directives::DIRECTIVES;
pub use self::products::*;
