//! Changes to the IR. A pattern plans its own with a [`Rewriter`], and the [`Editor`] carries them out.

mod builder;
mod editor;
mod journal;
mod marks;
mod operands;
mod rewriter;
mod structure;
mod worklist;

pub use builder::{Built, OpBuilder};
pub use editor::Editor;
pub use journal::{DroppedAttr, Fired, Journal};
pub(crate) use marks::Marks;
pub(crate) use operands::{passed_operands, passed_value};
pub use rewriter::{NewBlock, Rewriter};
