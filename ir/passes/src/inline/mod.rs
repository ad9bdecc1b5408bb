//! Inlines calls: one that is pointed at, or all that are worth it.

mod call;
mod graph;
mod pass;

use std::fmt;
use std::sync::Arc;

pub use call::{must_stay_one_block, splice_body};
use mlir_core::{Name, Op, OpId, RegionId};
pub(crate) use pass::INFO;

use crate::{Editor, Pipeline};

/// Well within what parsers read, and what a recursive walk has stack for.
const MAX_DEPTH: usize = 256;

/// Says whether a call is worth replacing by the body of the function.
pub type Profitability = Arc<dyn Fn(Op, Op) -> bool + Send + Sync>;

/// Puts a copy of the callee's body, whose arguments are substituted already, in place of the call, and erases that.
/// [`splice_body`] is the usual way. On an error it must have changed nothing.
pub type CloneCallback = Arc<dyn Fn(&mut Editor, OpId, RegionId) -> Result<(), Refusal> + Send + Sync>;

/// The inlining pass. By default it simplifies nothing, whereas `inline` from a registry canonicalizes.
#[derive(Clone)]
pub struct Inliner {
    /// Simplifies each function before and after calls are inlined into it.
    pub default_pipeline: Pipeline,
    /// Take the place of the default for the ops that they are anchored on.
    pub op_pipelines: Vec<Pipeline>,
    /// The most rounds of simplifying and inlining for a function.
    pub max_iterations: usize,
    pub profitability: Option<Profitability>,
    pub clone: Option<CloneCallback>,
    /// The clone callback can put several blocks where only one may be.
    pub can_handle_multiple_blocks: bool,
}

impl Default for Inliner {
    fn default() -> Self {
        Self {
            default_pipeline: Pipeline::default(),
            op_pipelines: Vec::new(),
            max_iterations: 4,
            profitability: None,
            clone: None,
            can_handle_multiple_blocks: false,
        }
    }
}

/// Why a call was not inlined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotACall,
    Indirect,
    CalleeNotFound,
    NoBody,
    NotSelected,
    Terminator,
    SignatureMismatch,
    /// The call's dialect forbids it, as for `no_inline`.
    Forbidden,
    /// Nothing may be inlined into an op of this name.
    Destination(Name),
    /// The body holds an op of this name, which may not be inlined there.
    Op(Name),
    /// The body has several blocks, and an op of this name may hold just one.
    MultipleBlocks(Name),
    TooDeep,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotACall => f.write_str("this op is not a call"),
            Self::Indirect => f.write_str("the callee of an indirect call is not known"),
            Self::CalleeNotFound => f.write_str("the callee was not found"),
            Self::NoBody => f.write_str("the callee has no body"),
            Self::NotSelected => f.write_str("the call is outside the selection"),
            Self::Terminator => f.write_str("the call ends its block"),
            Self::TooDeep => write!(f, "regions would nest more than {MAX_DEPTH} deep"),
            Self::SignatureMismatch => f.write_str("the types of the call and the callee differ"),
            Self::Forbidden => {
                f.write_str("the call or the callee is marked no_inline, or its dialect forbids inlining")
            }
            Self::Destination(name) => write!(f, "it is not known to be safe to inline this callee into '{name}'"),
            Self::Op(name) => write!(f, "the callee holds '{name}', which is not known to be safe to inline here"),
            Self::MultipleBlocks(name) => write!(f, "the callee has several blocks, and '{name}' holds only one"),
        }
    }
}

impl std::error::Error for Refusal {}
