//! Dialects that are defined as Python classes, with MLIR's `mlir.dialects.ext`.
//!
//! [`read`] finds them in source text, which it never runs. [`lower`] turns a class's annotations into a specification,
//! whether they were read from text or from live objects.

mod classes;
mod expressions;
mod imports;
mod instances;
mod lower;
mod read;
mod traits;

pub use lower::{Annotation, Field, lower};
pub use read::{MAX_SOURCE_BYTES, Reading, Source, read};
pub use traits::{OpTraits, library_trait};
