//! Dialect definitions from ODS records, IRDL and Python classes. It knows nothing of salsa or the real file system.
//!
//! What a definition leaves to C++, or to Python that must run, is unknown here and never an error.

mod checks;
mod classes;
mod cpp;
mod hooks;
pub mod irdl;
pub mod ods;
mod overlay;
pub mod python;

use mlir_core::def::Origin;
pub use overlay::{Precedence, overlay};

/// Something to tell the author of a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub origin: Origin,
    pub message: String,
    /// Otherwise it is a hint that we cannot read this part.
    pub is_error: bool,
}

impl Remark {
    fn error(origin: Origin, message: impl Into<String>) -> Self {
        Self { origin, message: message.into(), is_error: true }
    }

    fn hint(origin: Origin, message: impl Into<String>) -> Self {
        Self { origin, message: message.into(), is_error: false }
    }
}

/// What an op's ODS definition says is written in C++. It is an extension of the op's definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Declares {
    pub folder: bool,
    pub canonicalizer: bool,
    pub canonicalize_method: bool,
    pub verifier: bool,
    /// We make some of that verifier's checks.
    pub is_partly_verified: bool,
}
