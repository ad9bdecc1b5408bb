//! A whole file's IR, whatever it was read from.

use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::{Ir, Name, OpId, Versions};

/// Valid IR in one piece, which passes can change.
pub struct Module {
    pub ir: Ir,
    /// The file's one `module`, or else one made to hold its ops.
    pub root: OpId,
    pub resources: Vec<Resource>,
    pub input: ModuleInput,
}

/// What a module remembers of the bytes that it was read from.
#[derive(Default)]
pub struct ModuleInput {
    /// How many there were, which tells how much room its output needs.
    pub bytes: usize,
    /// Where each op's name was, by id. It is empty for an op that was only implied.
    pub op_names: Vec<Range<u32>>,
    /// Those that read them.
    pub versions: Versions,
}

/// One entry of a file's metadata, `{-# … #-}`.
#[derive(Clone)]
pub struct Resource {
    /// It is among the `external_resources`, and not the `dialect_resources`.
    pub is_external: bool,
    /// The dialect or the tool that it belongs to.
    pub group: Name,
    pub key: Box<str>,
    /// As MLIR spells it: a boolean, or a string in its quotes. It may be gigabytes, so it is shared with its file.
    pub value: Arc<dyn Deref<Target = str> + Send + Sync>,
}

impl Resource {
    /// Whether it is a blob that a `dense_resource` attribute can name.
    pub fn is_builtin(&self) -> bool {
        self.group == "builtin" && !self.is_external
    }
}
