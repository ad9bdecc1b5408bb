//! A dialect is data. Built-in declarations, TableGen, IRDL and Python all fill this one model.

mod builder;
mod constraint;
mod dialect;
mod enums;
mod extensions;
mod interfaces;
mod op;
mod param;
mod traits;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub use constraint::{AttrConstraint, Form, Truth, TypeConstraint};
pub use dialect::{Dialect, Dialects};
pub use enums::{EnumCase, EnumDef};
pub use extensions::Extensions;
pub use interfaces::*;
pub use op::*;
pub use param::{Instance, ParamDef};
pub use traits::Traits;

/// A string that is a literal in a built-in declaration and owned in an imported one.
pub type CowStr = Cow<'static, str>;

/// What a definition says of itself, for people.
#[derive(Clone, Debug, Default)]
pub struct Docs {
    pub summary: CowStr,
    /// Markdown.
    pub description: CowStr,
    /// `None` for a built-in declaration.
    pub origin: Option<Origin>,
}

/// Where something is defined.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub path: Arc<str>,
    /// The bytes of its name.
    pub range: Range<u32>,
}

impl Docs {
    pub fn new(summary: impl Into<CowStr>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }
}

/// The part of a full name before its first dot.
pub fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
