//! The native half of the `mlir_analyzer` Python package: handles to IR that stay safe however they are used.
//!
//! It knows nothing of salsa or LSP. What needs no speed and no access to the IR is written in Python.

mod arena;
mod attributes;
mod builder;
mod classes;
mod coerce;
mod context;
mod definitions;
mod edit;
mod extension;
mod insertion;
mod lists;
mod location;
mod numbers;
mod operation;
mod passes;
mod stack;
mod structure;
mod text;
mod types;
mod value;
mod walk;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        attributes::{PyAttribute, PyAttributes},
        builder::Builder,
        classes::{register_class, register_view},
        context::Context,
        definitions::{DialectDefinition, OpDefinition},
        extension::{Annotation, define_dialect, load_irdl, static_irdl},
        insertion::InsertionPoint,
        lists::{BlockList, OpAttributeMap, OpSuccessors, OperationIterator, OperationList, ValueList},
        location::PyLocation,
        operation::Operation,
        passes::{FrozenRewritePatternSet, Pipeline},
        structure::{PyBlock, PyRegion},
        text::MLIRError,
        types::{PyType, PyTypes},
        value::{BlockArgument, OpOperand, OpResult, PyValue},
        walk::{WalkOrder, WalkResult},
    };
}
