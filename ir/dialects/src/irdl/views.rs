//! Typed views of the ops.

use mlir_core::{Attr, views};

views! {
    /// `irdl.dialect`, `irdl.type`, `irdl.attribute` or `irdl.operation`.
    pub struct Definition { region body }
    /// A list whose items have names, such as `irdl.operands`.
    pub struct NamedList {}
}

impl<'a> NamedList<'a> {
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.0.attr("names").and_then(Attr::as_array).unwrap_or_default().iter().filter_map(Attr::as_str)
    }
}
