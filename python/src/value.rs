//! Values and their uses.

use mlir_core::{OpId, Value, ValueId, ValueOrigin};
use mlir_syntax::PrintOptions;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use smallvec::SmallVec;

use crate::arena::{Handle, Held};
use crate::classes::Object;
use crate::context::Context;
use crate::location::PyLocation;
use crate::operation::{Operation, View};
use crate::structure::PyBlock;
use crate::text;
use crate::types::{self, PyType};

#[pyclass(frozen, subclass, name = "Value", module = "mlir_analyzer.ir")]
pub struct PyValue(pub Handle<ValueId>);

#[pyclass(frozen, extends = PyValue, module = "mlir_analyzer.ir")]
pub struct OpResult;

#[pyclass(frozen, extends = PyValue, module = "mlir_analyzer.ir")]
pub struct BlockArgument;

/// A value on its way to Python.
pub struct Found {
    pub handle: Handle<ValueId>,
    is_result: bool,
}

impl Found {
    pub fn of(held: &Held, value: Value) -> Self {
        Self { handle: held.handle(value.id), is_result: value.defining_op().is_some() }
    }

    pub fn object(self, py: Python<'_>) -> Object<'_> {
        let value = PyClassInitializer::from(PyValue(self.handle));
        Ok(match self.is_result {
            true => Bound::new(py, value.add_subclass(OpResult))?.into_any(),
            false => Bound::new(py, value.add_subclass(BlockArgument))?.into_any(),
        })
    }
}

/// A value, or an op that has one result.
pub fn handle(object: &Bound<PyAny>) -> PyResult<Handle<ValueId>> {
    if let Ok(value) = object.cast::<PyValue>() {
        Ok(value.get().0.clone())
    } else if let Ok(op) = object.cast::<Operation>() {
        Ok(op.get().only_result()?.handle)
    } else {
        Err(PyTypeError::new_err(format!("expected a Value, got {}", object.get_type().name()?)))
    }
}

/// Any number of those, or all the results of an op.
pub fn handles(object: &Bound<PyAny>) -> PyResult<SmallVec<[Handle<ValueId>; 4]>> {
    match object.cast::<Operation>() {
        Ok(op) => op.get().handle()?.read(|held, id| held.ir().op(id).results().map(|it| held.handle(it.id)).collect()),
        Err(_) => object.try_iter()?.map(|item| handle(&item?)).collect(),
    }
}

impl PyValue {
    fn read<R>(&self, read: impl FnOnce(&Held, Value) -> R) -> PyResult<R> {
        self.0.read(|held, id| read(held, held.ir().value(id)))
    }

    fn number(&self) -> PyResult<Option<usize>> {
        self.read(|_, value| match value.origin() {
            ValueOrigin::Result(_, index) | ValueOrigin::Argument(_, index) => Some(index),
            ValueOrigin::Unknown => None,
        })
    }

    fn cast(&self, is_result: bool) -> PyResult<PyClassInitializer<Self>> {
        match self.read(Found::of)? {
            found if found.is_result == is_result => Ok(Self(found.handle).into()),
            _ => Err(PyValueError::new_err("Cannot cast the value to that class")),
        }
    }
}

#[pymethods]
impl PyValue {
    #[new]
    fn new(value: &Self) -> Self {
        Self(value.0.clone())
    }

    #[classmethod]
    fn isinstance(class: &Bound<pyo3::types::PyType>, other_value: &Self) -> PyResult<bool> {
        other_value.maybe_downcast(class.py())?.is_instance(class)
    }

    fn maybe_downcast<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.read(Found::of)?.object(py)
    }

    #[getter]
    fn context(&self, py: Python) -> Py<Context> {
        self.0.arena.context().clone_ref(py)
    }

    #[getter]
    fn r#type<'py>(&self, py: Python<'py>) -> Object<'py> {
        types::object(py, self.read(|_, value| value.ty())?)
    }

    fn set_type(&self, r#type: PyType) -> PyResult<()> {
        self.0.with(|held, id| {
            held.store.edit().set_type(id, r#type.0);
            Ok(())
        })
    }

    #[getter]
    fn location(&self, py: Python) -> PyResult<PyLocation> {
        Ok(PyLocation::of(py, self.0.arena.context(), self.read(|_, value| value.location().cloned())?))
    }

    /// Its op or its block. That is `None` for what the text of an opaque op declares.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> Object<'py> {
        let owner = self.read(|held, value| match value.defining_op() {
            Some(op) => Ok(View::of(held, op)),
            None => Err(value.block().map(|block| PyBlock(held.handle(block.id)))),
        });
        owner?.map_or_else(|block| block.into_bound_py_any(py), |view| view.object(py))
    }

    #[getter]
    fn uses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let uses: Vec<OpOperand> = self.read(|held, value| {
            value.uses().map(|found| OpOperand { op: held.handle(found.op.id), operand_number: found.index }).collect()
        })?;
        PyList::new(py, uses)?.try_iter()
    }

    fn replace_all_uses_with(&self, with_: &Bound<PyAny>) -> PyResult<()> {
        self.0.with_other(&handle(with_)?, |held, old, new| {
            held.store.edit().replace_all_uses(old, new);
            Ok(())
        })
    }

    /// `exceptions` is an op, or any number of them.
    fn replace_all_uses_except(&self, with_: &Bound<PyAny>, exceptions: &Bound<PyAny>) -> PyResult<()> {
        let one = |op: &Bound<PyAny>| op.cast::<Operation>()?.get().handle().cloned();
        let spared: Vec<Handle<OpId>> = match exceptions.is_instance_of::<Operation>() {
            true => vec![one(exceptions)?],
            false => exceptions.try_iter()?.map(|op| one(&op?)).collect::<PyResult<_>>()?,
        };
        self.0.with_other(&handle(with_)?, |held, old, new| {
            let spared: Vec<OpId> = spared.iter().filter_map(|op| held.find(op)).collect();
            let uses = held.ir().value(old).uses().map(|found| (found.op.id, found.index));
            for (op, index) in uses.filter(|(op, _)| !spared.contains(op)).collect::<Vec<_>>() {
                held.store.edit().set_operand(op, index, new);
            }
            Ok(())
        })
    }

    /// As it is printed: `%0`.
    fn get_name(&self) -> PyResult<String> {
        self.0.with(text::value_name)
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let index = this.get().number()?.unwrap_or(0);
        let shown = this.get().0.with(|held, id| match held.ir().value(id).defining_op().map(|op| op.id) {
            Some(op) => text::print_op(held, op, PrintOptions::default()),
            None => Ok(format!("<block argument> of type '{}' at index: {index}", held.ir().value(id).ty())),
        });
        Ok(format!("{}({})", this.get_type().name()?, shown?.trim_end()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }

    fn __hash__(&self) -> PyResult<u64> {
        self.0.hash()
    }
}

#[pymethods]
impl OpResult {
    #[new]
    fn new(value: &PyValue) -> PyResult<PyClassInitializer<Self>> {
        Ok(value.cast(true)?.add_subclass(Self))
    }

    #[getter]
    fn result_number(this: &Bound<Self>) -> PyResult<Option<usize>> {
        this.as_super().get().number()
    }
}

#[pymethods]
impl BlockArgument {
    #[new]
    fn new(value: &PyValue) -> PyResult<PyClassInitializer<Self>> {
        Ok(value.cast(false)?.add_subclass(Self))
    }

    #[getter]
    fn arg_number(this: &Bound<Self>) -> PyResult<Option<usize>> {
        this.as_super().get().number()
    }
}

/// One use of a value.
#[pyclass(frozen, module = "mlir_analyzer.ir")]
pub struct OpOperand {
    op: Handle<OpId>,
    #[pyo3(get)]
    operand_number: usize,
}

#[pymethods]
impl OpOperand {
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.op.read(|held, id| View::of(held, held.ir().op(id)))?.object(py)
    }
}
