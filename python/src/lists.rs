//! The collections that an op, a block or a region shows. Each follows later changes; an iterator does not.

use mlir_core::{BlockId, NamedAttr, OpId, RegionId, Values};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyTuple};

use crate::arena::{Handle, Held};
use crate::attributes::{self, PyAttribute};
use crate::classes::Object;
use crate::operation::View;
use crate::structure::{Arguments, Locations, PyBlock};
use crate::types;
use crate::value::{self, Found};

fn out_of_range() -> PyErr {
    PyIndexError::new_err("index out of range")
}

/// A negative index counts from the end.
pub fn position(index: isize, len: usize) -> PyResult<usize> {
    let from_start = if index < 0 { len.checked_add_signed(index) } else { Some(index as usize) };
    from_start.filter(|&position| position < len).ok_or_else(out_of_range)
}

enum Owner {
    Operands(Handle<OpId>),
    Results(Handle<OpId>),
    Arguments(Handle<BlockId>),
}

/// Operands, results or block arguments.
#[pyclass(frozen, sequence, module = "mlir_analyzer.ir")]
pub struct ValueList(Owner);

impl ValueList {
    pub fn operands(op: Handle<OpId>) -> Self {
        Self(Owner::Operands(op))
    }

    pub fn results(op: Handle<OpId>) -> Self {
        Self(Owner::Results(op))
    }

    pub fn arguments(block: Handle<BlockId>) -> Self {
        Self(Owner::Arguments(block))
    }

    fn read<R>(&self, read: impl FnOnce(&Held, Values) -> R) -> PyResult<R> {
        match &self.0 {
            Owner::Operands(op) => op.read(|held, id| read(held, held.ir().op(id).operands())),
            Owner::Results(op) => op.read(|held, id| read(held, held.ir().op(id).results())),
            Owner::Arguments(block) => block.read(|held, id| read(held, held.ir().block(id).args())),
        }
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let found: Vec<Found> = self.read(|held, values| values.map(|value| Found::of(held, value)).collect())?;
        PyList::new(py, found.into_iter().map(|value| value.object(py)).collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl ValueList {
    #[getter]
    fn types<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        types::objects(py, self.read(|_, values| values.types().collect::<Vec<_>>())?)
    }

    fn __len__(&self) -> PyResult<usize> {
        self.read(|_, values| values.len())
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> Object<'py> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.list(py)?.as_any().get_item(index);
        }
        let index = index.extract()?;
        let found = self.read(|held, values| position(index, values.len()).map(|at| Found::of(held, values.at(at))))?;
        found?.object(py)
    }

    fn __setitem__(&self, index: isize, value: &Bound<PyAny>) -> PyResult<()> {
        let Owner::Operands(op) = &self.0 else { return Err(PyTypeError::new_err("only operands can be set")) };
        op.with_other(&value::handle(value)?, |held, op, value| {
            let index = position(index, held.ir().op(op).operands().len())?;
            held.store.edit().set_operand(op, index, value);
            Ok(())
        })
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __add__<'py>(&self, other: &Bound<'py, PyAny>) -> Object<'py> {
        let list = self.list(other.py())?;
        for item in other.try_iter()? {
            list.append(item?)?;
        }
        Ok(list.into_any())
    }
}

#[pyclass(frozen, sequence, module = "mlir_analyzer.ir")]
pub struct OperationList(pub Handle<BlockId>);

#[pymethods]
impl OperationList {
    fn __len__(&self) -> PyResult<usize> {
        self.0.read(|held, id| held.ir().block(id).ops().count())
    }

    fn __getitem__<'py>(&self, py: Python<'py>, index: isize) -> Object<'py> {
        let found = self.0.read(|held, id| {
            let block = held.ir().block(id);
            let op = match usize::try_from(index) {
                Ok(index) => block.ops().nth(index),
                Err(_) => std::iter::successors(block.last_op(), |op| op.previous()).nth(index.unsigned_abs() - 1),
            };
            op.map(|op| View::of(held, op))
        });
        found?.ok_or_else(out_of_range)?.object(py)
    }

    pub fn __iter__(&self) -> PyResult<OperationIterator> {
        let ops: Vec<_> = self.0.read(|held, id| held.ir().block(id).ops().map(|op| held.handle(op.id)).collect())?;
        Ok(OperationIterator(ops.into_iter()))
    }
}

/// Leaves out the ops that are erased by their turn.
#[pyclass(module = "mlir_analyzer.ir")]
pub struct OperationIterator(std::vec::IntoIter<Handle<OpId>>);

#[pymethods]
impl OperationIterator {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let next = self.0.find_map(|op| op.read(|held, id| View::of(held, held.ir().op(id))).ok());
        next.map(|view| view.object(py)).transpose()
    }
}

#[pyclass(frozen, sequence, module = "mlir_analyzer.ir")]
pub struct BlockList(pub Handle<RegionId>);

impl BlockList {
    fn all(&self) -> PyResult<Vec<PyBlock>> {
        self.0.read(|held, id| held.ir().region(id).blocks().map(|block| PyBlock(held.handle(block.id))).collect())
    }
}

#[pymethods]
impl BlockList {
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn append(&self, arg_types: &Bound<PyTuple>, arg_locs: Locations) -> PyResult<PyBlock> {
        let arguments = Arguments::new(arg_types, arg_locs)?;
        self.0.with(|held, id| Ok(arguments.create_block(held, id, None)))
    }

    fn __len__(&self) -> PyResult<usize> {
        self.0.read(|held, id| held.ir().region(id).blocks().count())
    }

    fn __getitem__(&self, index: isize) -> PyResult<PyBlock> {
        let index = usize::try_from(index).or_else(|_| position(index, self.__len__()?))?;
        let found = self.0.read(|held, id| held.ir().region(id).blocks().nth(index).map(|it| held.handle(it.id)))?;
        found.map(PyBlock).ok_or_else(out_of_range)
    }

    pub fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.all()?)?.try_iter()
    }
}

#[pyclass(frozen, sequence, module = "mlir_analyzer.ir")]
pub struct OpSuccessors(pub Handle<OpId>);

#[pymethods]
impl OpSuccessors {
    fn __len__(&self) -> PyResult<usize> {
        self.0.read(|held, id| held.ir().op(id).successors().len())
    }

    fn __getitem__(&self, index: isize) -> PyResult<PyBlock> {
        let index = position(index, self.__len__()?)?;
        let found = self.0.read(|held, id| held.ir().op(id).successor(index).map(|block| held.handle(block.id)))?;
        found.map(PyBlock).ok_or_else(out_of_range)
    }

    fn __setitem__(&self, index: isize, block: &PyBlock) -> PyResult<()> {
        let index = position(index, self.__len__()?)?;
        self.0.with_other(&block.0, |held, op, block| {
            held.store.edit().set_successor(op, index, block);
            Ok(())
        })
    }
}

/// An op's attributes by name, inherent or not.
#[pyclass(frozen, mapping, module = "mlir_analyzer.ir")]
pub struct OpAttributeMap(pub Handle<OpId>);

impl OpAttributeMap {
    fn all(&self) -> PyResult<Vec<NamedAttr>> {
        self.0.read(|held, id| {
            let mut attrs = mlir_syntax::attrs_with_defaults(held.ir().op(id)).into_vec();
            attrs.retain(|(name, _)| !name.starts_with('\0'));
            attrs
        })
    }

    fn find(&self, name: &str) -> PyResult<Option<mlir_core::Attr>> {
        Ok(self.all()?.into_iter().find(|(own, _)| *own == name).map(|(_, value)| value))
    }

    fn set(&self, name: &str, value: Option<PyAttribute>) -> PyResult<()> {
        let name = attributes::name(name)?;
        self.0.with(|held, id| {
            held.store.edit().set_attr(id, name, value.map(|value| value.0));
            Ok(())
        })
    }
}

#[pymethods]
impl OpAttributeMap {
    fn keys(&self) -> PyResult<Vec<&'static str>> {
        Ok(self.all()?.into_iter().map(|(name, _)| name).collect())
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.all()?.into_iter().map(|(_, value)| attributes::object(py, value)).collect()
    }

    fn items<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&'static str, Bound<'py, PyAny>)>> {
        self.all()?.into_iter().map(|(name, value)| Ok((name, attributes::object(py, value)?))).collect()
    }

    #[pyo3(signature = (key, default=None))]
    fn get<'py>(&self, py: Python<'py>, key: &str, default: Option<Bound<'py, PyAny>>) -> Object<'py> {
        self.find(key)?.map_or_else(|| default.into_bound_py_any(py), |value| attributes::object(py, value))
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.all()?.len())
    }

    fn __contains__(&self, name: &str) -> PyResult<bool> {
        Ok(self.find(name)?.is_some())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.keys()?)?.try_iter()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> Object<'py> {
        attributes::object(py, self.find(name)?.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?)
    }

    fn __setitem__(&self, name: &str, value: PyAttribute) -> PyResult<()> {
        self.set(name, Some(value))
    }

    fn __delitem__(&self, name: &str) -> PyResult<()> {
        self.find(name)?.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
        self.set(name, None)
    }
}
