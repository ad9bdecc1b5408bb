//! Where new ops go.

use std::sync::Arc;

use mlir_core::def::Traits;
use mlir_core::{BlockId, OpId, Position};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arena::{Arena, Handle, Held};
use crate::context::Frame;
use crate::edit;
use crate::operation::Operation;
use crate::structure::PyBlock;

enum Place {
    Before(Handle<OpId>),
    End(Handle<BlockId>),
}

/// The place before an op, or at the end of a block.
#[pyclass(frozen, module = "mlir_analyzer.ir")]
pub struct InsertionPoint(Place);

impl InsertionPoint {
    pub fn arena(&self) -> &Arc<Arena> {
        match &self.0 {
            Place::Before(op) => &op.arena,
            Place::End(block) => &block.arena,
        }
    }

    pub fn position(&self, held: &Held) -> PyResult<Position> {
        let block = match &self.0 {
            Place::Before(op) => return Ok(Position::Before(held.id(op)?)),
            Place::End(block) => held.id(block)?,
        };
        match held.ir().block(block).last_op() {
            Some(last) if last.has(Traits::TERMINATOR) => Err(PyIndexError::new_err(
                "Cannot insert operation at the end of a block that already has a terminator. Did you mean to use \
                 'InsertionPoint.at_block_terminator(block)' versus 'InsertionPoint(block)'?",
            )),
            _ => Ok(Position::End(block)),
        }
    }

    fn before_or_at_end(held: &Held, op: Option<OpId>, block: BlockId) -> Self {
        Self(op.map_or_else(|| Place::End(held.handle(block)), |op| Place::Before(held.handle(op))))
    }
}

#[pymethods]
impl InsertionPoint {
    #[new]
    fn new(target: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(match target.cast::<PyBlock>() {
            Ok(block) => Place::End(block.get().0.clone()),
            Err(_) => Place::Before(target.cast::<Operation>()?.get().handle()?.clone()),
        }))
    }

    #[staticmethod]
    fn at_block_begin(block: &PyBlock) -> PyResult<Self> {
        block.0.read(|held, id| Self::before_or_at_end(held, held.ir().block(id).first_op().map(|op| op.id), id))
    }

    #[staticmethod]
    fn at_block_terminator(block: &PyBlock) -> PyResult<Self> {
        let last = block.0.read(|held, id| held.ir().block(id).terminator().map(|op| held.handle(op.id)))?;
        Ok(Self(Place::Before(last.ok_or_else(|| PyValueError::new_err("Block has no terminator"))?)))
    }

    #[staticmethod]
    fn after(operation: &Operation) -> PyResult<Self> {
        operation.handle()?.with(|held, id| {
            let block = edit::block_of(held, Position::After(id))?;
            Ok(Self::before_or_at_end(held, held.ir().op(id).next().map(|op| op.id), block))
        })
    }

    #[staticmethod]
    fn _current(py: Python) -> Option<Py<Self>> {
        Frame::top(py)?.insertion
    }

    /// Puts an op that is in no block here.
    fn insert(&self, operation: &Operation) -> PyResult<()> {
        let op = operation.handle()?;
        op.arena.join(self.arena())?;
        op.with(|held, id| {
            if held.ir().op(id).block().is_some() {
                return Err(PyValueError::new_err("Attempt to insert operation that is already attached"));
            }
            edit::place(held, id, self.position(held)?)
        })
    }

    #[getter]
    fn block(&self) -> PyResult<PyBlock> {
        match &self.0 {
            Place::End(block) => Ok(PyBlock(block.clone())),
            Place::Before(op) => {
                op.with(|held, id| Ok(PyBlock(held.handle(edit::block_of(held, Position::Before(id))?))))
            }
        }
    }

    #[getter]
    fn ref_operation(&self) -> Option<Operation> {
        if let Place::Before(op) = &self.0 { Some(op.clone().into()) } else { None }
    }

    fn __enter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        Frame::enter(this.as_any(), this.get().arena().context(), |frame| {
            frame.insertion = Some(this.clone().unbind())
        });
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(this: &Bound<Self>, _exception: &Bound<PyTuple>) -> PyResult<()> {
        Frame::exit(this.as_any())
    }
}
