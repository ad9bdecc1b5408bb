//! Regions and blocks.

use mlir_core::{Attr, BlockId, OpId, Position, RegionId, Type};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use crate::arena::{Handle, Held, Id};
use crate::classes::Object;
use crate::lists::{BlockList, OperationIterator, OperationList, ValueList, position};
use crate::location::PyLocation;
use crate::operation::{Operation, View};
use crate::types::PyType;
use crate::value::Found;
use crate::{edit, text};

fn owner<'py, I: Id>(py: Python<'py>, part: &Handle<I>) -> Object<'py> {
    part.read(|held, id| View::of(held, id.owner(held.ir()).expect("it is live")))?.object(py)
}

#[pyclass(frozen, name = "Region", module = "mlir_analyzer.ir")]
pub struct PyRegion(pub Handle<RegionId>);

#[pymethods]
impl PyRegion {
    #[getter]
    fn blocks(&self) -> BlockList {
        BlockList(self.0.clone())
    }

    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> Object<'py> {
        owner(py, &self.0)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.blocks().__iter__(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }

    fn __hash__(&self) -> PyResult<u64> {
        self.0.hash()
    }
}

/// The arguments of a block that is about to be made.
pub struct Arguments(Vec<(Type, Attr)>);

pub type Locations<'py> = Option<Vec<Bound<'py, PyLocation>>>;

impl Arguments {
    pub fn new(types: &Bound<PyAny>, locations: Locations) -> PyResult<Self> {
        let py = types.py();
        let types = types.extract::<Vec<PyType>>()?;
        if let Some(given) = locations.as_ref().map(Vec::len).filter(|&given| given != types.len()) {
            return Err(PyValueError::new_err(format!("Expected {} locations, got: {given}", types.len())));
        }
        let location = |index: usize| PyLocation::or_current(py, locations.as_ref().map(|all| all[index].get()));
        Ok(Self(types.iter().enumerate().map(|(index, ty)| (ty.0, location(index))).collect()))
    }

    pub fn create_block(self, held: &mut Held, region: RegionId, before: Option<BlockId>) -> PyBlock {
        let ir = held.store.edit();
        let block = ir.create_block();
        ir.insert_block(block, region, before);
        for (ty, location) in self.0 {
            ir.add_argument(block, ty, Some(location));
        }
        PyBlock(held.handle(block))
    }
}

#[pyclass(frozen, name = "Block", module = "mlir_analyzer.ir")]
pub struct PyBlock(pub Handle<BlockId>);

fn region_of(held: &Held, block: BlockId) -> RegionId {
    held.ir().block(block).region().expect("it is live").id
}

#[pymethods]
impl PyBlock {
    #[staticmethod]
    #[pyo3(signature = (parent, arg_types=None, arg_locs=None))]
    fn create_at_start(
        py: Python,
        parent: &PyRegion,
        arg_types: Option<Bound<PyAny>>,
        arg_locs: Locations,
    ) -> PyResult<Self> {
        let arguments = Arguments::new(&arg_types.unwrap_or_else(|| PyList::empty(py).into_any()), arg_locs)?;
        parent.0.with(|held, id| {
            let entry = held.ir().region(id).entry().map(|block| block.id);
            Ok(arguments.create_block(held, id, entry))
        })
    }

    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn create_before(&self, arg_types: &Bound<PyTuple>, arg_locs: Locations) -> PyResult<Self> {
        let arguments = Arguments::new(arg_types, arg_locs)?;
        self.0.with(|held, id| Ok(arguments.create_block(held, region_of(held, id), Some(id))))
    }

    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn create_after(&self, arg_types: &Bound<PyTuple>, arg_locs: Locations) -> PyResult<Self> {
        let arguments = Arguments::new(arg_types, arg_locs)?;
        self.0.with(|held, id| {
            Ok(arguments.create_block(held, region_of(held, id), held.ir().block(id).next().map(|block| block.id)))
        })
    }

    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> Object<'py> {
        owner(py, &self.0)
    }

    #[getter]
    fn region(&self) -> PyResult<PyRegion> {
        self.0.read(|held, id| PyRegion(held.handle(region_of(held, id))))
    }

    #[getter]
    fn arguments(&self) -> ValueList {
        ValueList::arguments(self.0.clone())
    }

    #[getter]
    fn operations(&self) -> OperationList {
        OperationList(self.0.clone())
    }

    #[getter]
    fn successors(&self) -> PyResult<Vec<Self>> {
        self.0.read(|held, id| held.ir().block(id).successors().map(|block| Self(held.handle(block.id))).collect())
    }

    #[getter]
    fn predecessors(&self) -> PyResult<Vec<Self>> {
        self.0.read(|held, id| held.ir().block(id).predecessors().map(|block| Self(held.handle(block.id))).collect())
    }

    #[pyo3(signature = (r#type, loc=None))]
    fn add_argument<'py>(&self, py: Python<'py>, r#type: PyType, loc: Option<&PyLocation>) -> Object<'py> {
        let location = PyLocation::or_current(py, loc);
        let added = self.0.with(|held, id| {
            let value = held.store.edit().add_argument(id, r#type.0, Some(location));
            Ok(Found::of(held, held.ir().value(value)))
        });
        added?.object(py)
    }

    fn erase_argument(&self, index: isize) -> PyResult<()> {
        self.0.with(|held, id| {
            let index = position(index, held.ir().block(id).args().len())?;
            if !held.ir().block(id).arg(index).is_unused() {
                return Err(PyRuntimeError::new_err("cannot erase an argument that still has uses"));
            }
            held.store.edit().remove_argument(id, index);
            Ok(())
        })
    }

    /// Moves the op to its end.
    fn append(&self, operation: &Operation) -> PyResult<()> {
        self.0.with_other(operation.handle()?, |held, id, op: OpId| edit::place(held, op, Position::End(id)))
    }

    fn __iter__(&self) -> PyResult<OperationIterator> {
        self.operations().__iter__()
    }

    fn __str__(&self) -> PyResult<String> {
        self.0.with(text::print_block)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }

    fn __hash__(&self) -> PyResult<u64> {
        self.0.hash()
    }
}
