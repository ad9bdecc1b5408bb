//! Ops.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use mlir_core::def::{OpDef, Slot};
use mlir_core::{Name, Op, OpId, Position};
use mlir_syntax::PrintOptions;
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType as Class};

use crate::arena::{Handle, Held};
use crate::attributes::{self, PyAttribute};
use crate::classes::{self, Object};
use crate::context::Context;
use crate::edit::{self, Parts};
use crate::lists::{OpAttributeMap, OpSuccessors, ValueList};
use crate::location::PyLocation;
use crate::structure::{PyBlock, PyRegion};
use crate::text::{self, Source};
use crate::types::PyType;
use crate::value::{self, Found};
use crate::walk::{self, WalkOrder};

/// An op. Its subclasses, the `OpView`s, are empty until their `__init__` has built one.
#[pyclass(frozen, subclass, module = "mlir_analyzer.ir")]
pub struct Operation(OnceLock<Handle<OpId>>);

impl From<Handle<OpId>> for Operation {
    fn from(handle: Handle<OpId>) -> Self {
        Self(handle.into())
    }
}

/// An op on its way to Python, where it will have the class of its definition.
pub struct View(pub Handle<OpId>, pub Arc<OpDef>);

impl View {
    pub fn of(held: &Held, op: Op) -> Self {
        Self(held.handle(op.id), op.def().clone())
    }

    pub fn object(self, py: Python<'_>) -> Object<'_> {
        let class = classes::view(py, &self.1)?;
        let object = class.call_method1(intern!(py, "__new__"), (&class,))?;
        object.cast::<Operation>()?.get().set(self.0)?;
        Ok(object)
    }
}

impl Operation {
    pub fn handle(&self) -> PyResult<&Handle<OpId>> {
        self.0.get().ok_or_else(|| PyRuntimeError::new_err("this view has no operation: its `__init__` did not run"))
    }

    pub fn set(&self, handle: Handle<OpId>) -> PyResult<()> {
        self.0.set(handle).map_err(|_| PyRuntimeError::new_err("this view already has an operation"))
    }

    fn read<R>(&self, read: impl FnOnce(&Held, Op) -> R) -> PyResult<R> {
        self.handle()?.read(|held, id| read(held, held.ir().op(id)))
    }

    /// Its handle, if it is not erased.
    fn live(&self) -> PyResult<Handle<OpId>> {
        self.read(|held, op| held.handle(op.id))
    }

    pub fn only_result(&self) -> PyResult<Found> {
        self.read(|held, op| match op.results().len() {
            1 => Ok(Found::of(held, op.only_result())),
            count => Err(PyValueError::new_err(format!("'{}' has {count} results, where one is needed", op.name()))),
        })?
    }
}

#[pymethods]
impl Operation {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(class: &Bound<Class>, _args: &Bound<PyTuple>, _kwargs: Option<&Bound<PyDict>>) -> PyResult<Self> {
        if class.is(class.py().get_type::<Self>()) {
            return Err(PyTypeError::new_err("use Operation.create or Operation.parse"));
        }
        Ok(Self(OnceLock::new()))
    }

    fn _adopt(&self, operation: &Self) -> PyResult<()> {
        self.set(operation.handle()?.clone())
    }

    #[staticmethod]
    #[pyo3(signature = (name, results=None, operands=None, attributes=None, successors=None, regions=0, loc=None, ip=None))]
    #[expect(clippy::too_many_arguments, reason = "upstream's signature")]
    fn create<'py>(
        py: Python<'py>,
        name: &str,
        results: Option<Vec<PyType>>,
        operands: Option<&Bound<PyAny>>,
        attributes: Option<BTreeMap<String, PyAttribute>>,
        successors: Option<Vec<Bound<PyBlock>>>,
        regions: usize,
        loc: Option<&PyLocation>,
        ip: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let mut parts = Parts { regions, ..Parts::default() };
        parts.new.results.extend(results.iter().flatten().map(|ty| ty.0));
        parts.new.attrs.extend(attributes::named(attributes.unwrap_or_default())?);
        if let Some(operands) = operands {
            parts.operands.extend(value::handles(operands)?);
        }
        parts.successors.extend(successors.iter().flatten().map(|block| block.get().0.clone()));
        edit::create(py, parts, loc, ip, |held, _| held.context().op_def(name)).map(Self::from)
    }

    /// The one op that the text holds.
    #[classmethod]
    #[pyo3(signature = (source, *, source_name="-", context=None))]
    fn parse<'py>(
        class: &Bound<'py, Class>,
        source: Source,
        source_name: &str,
        context: Option<Py<Context>>,
    ) -> Object<'py> {
        let wanted: Option<String> = class.getattr_opt("OPERATION_NAME")?.map(|name| name.extract()).transpose()?;
        let op = Self::_parse(class.py(), source, source_name, wanted.as_deref() == Some("builtin.module"), context)?;
        let found = op.name()?;
        match wanted {
            Some(wanted) if wanted != found => {
                Err(text::MLIRError::new_err(format!("Expected a '{wanted}' op, got: '{found}'")))
            }
            _ => op.opview(class.py()),
        }
    }

    #[staticmethod]
    fn _parse(py: Python, source: Source, file: &str, as_module: bool, context: Option<Py<Context>>) -> PyResult<Self> {
        let context = Context::or_current(py, context)?;
        py.detach(|| text::parse(context, source, file, as_module)).map(Self::from)
    }

    #[getter]
    fn name(&self) -> PyResult<Name> {
        self.read(|_, op| op.name())
    }

    #[getter]
    fn context(&self, py: Python) -> PyResult<Py<Context>> {
        Ok(self.handle()?.arena.context().clone_ref(py))
    }

    #[getter]
    fn operation(&self) -> PyResult<Self> {
        Ok(self.handle()?.clone().into())
    }

    #[getter]
    fn opview<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.read(View::of)?.object(py)
    }

    #[getter]
    fn location(&self, py: Python) -> PyResult<PyLocation> {
        Ok(PyLocation::of(py, self.handle()?.arena.context(), self.read(|_, op| op.location().cloned())?))
    }

    #[setter]
    fn set_location(&self, location: &PyLocation) -> PyResult<()> {
        self.handle()?.with(|held, id| {
            held.store.edit().set_location(id, Some(location.attr.clone()));
            Ok(())
        })
    }

    #[getter]
    fn parent(&self) -> PyResult<Option<Self>> {
        self.read(|held, op| op.parent().map(|parent| held.handle(parent.id).into()))
    }

    #[getter]
    fn block(&self) -> PyResult<Option<PyBlock>> {
        self.read(|held, op| op.block().map(|block| PyBlock(held.handle(block.id))))
    }

    #[getter]
    fn attached(&self) -> PyResult<bool> {
        self.read(|_, op| op.block().is_some())
    }

    #[getter]
    fn operands(&self) -> PyResult<ValueList> {
        self.live().map(ValueList::operands)
    }

    #[getter]
    fn results(&self) -> PyResult<ValueList> {
        self.live().map(ValueList::results)
    }

    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.only_result()?.object(py)
    }

    #[getter]
    fn attributes(&self) -> PyResult<OpAttributeMap> {
        self.live().map(OpAttributeMap)
    }

    #[getter]
    fn regions(&self) -> PyResult<Vec<PyRegion>> {
        self.read(|held, op| op.regions().map(|region| PyRegion(held.handle(region.id))).collect())
    }

    #[getter]
    fn successors(&self) -> PyResult<OpSuccessors> {
        self.live().map(OpSuccessors)
    }

    /// The values of one group of the definition's operands or results.
    fn _group<'py>(&self, py: Python<'py>, is_result: bool, index: usize) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let found: Vec<Found> = self.read(|held, op| {
            let (groups, slot) = if is_result {
                (&op.def().results, Slot::Result(index))
            } else {
                (&op.def().operands, Slot::Operand(index))
            };
            let values = groups.get(index).into_iter().flat_map(|_| op.slot_values(slot));
            values.map(|value| Found::of(held, value)).collect()
        })?;
        found.into_iter().map(|value| value.object(py)).collect()
    }

    /// The attribute, or its default.
    fn _attribute<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.read(|_, op| op.attr(name).cloned())?.map(|attr| attributes::object(py, attr)).transpose()
    }

    #[pyo3(signature = (callback, walk_order=WalkOrder::PostOrder))]
    fn walk(&self, callback: &Bound<PyAny>, walk_order: WalkOrder) -> PyResult<()> {
        walk::walk(self.live()?, callback, walk_order)
    }

    /// Returns `True`, or raises `MLIRError`.
    fn verify(&self) -> PyResult<bool> {
        self.handle()?.with(|held, id| text::verify(held.store, id, "Verification failed")).map(|()| true)
    }

    /// Raises if anything that it defines is used outside it.
    fn erase(&self) -> PyResult<()> {
        self.handle()?.with(edit::erase)
    }

    #[pyo3(signature = (ip=None))]
    fn clone<'py>(&self, py: Python<'py>, ip: Option<&Bound<PyAny>>) -> Object<'py> {
        let ip = edit::insertion_point(py, ip)?;
        let ip = ip.as_ref().map(Py::get);
        let op = self.handle()?;
        if let Some(ip) = ip {
            op.arena.join(ip.arena())?;
        }
        let copy = op.with(|held, id| {
            let position = ip.map(|ip| ip.position(held)).transpose()?;
            let copy = edit::clone(held, id)?;
            if let Some(position) = position
                && let Err(refusal) = edit::place(held, copy, position)
            {
                edit::erase(held, copy)?;
                return Err(refusal);
            }
            Ok(View::of(held, held.ir().op(copy)))
        });
        copy?.object(py)
    }

    fn detach_from_parent<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.handle()?.with(|held, id| {
            edit::block_of(held, Position::Before(id))?;
            held.store.edit().detach(id);
            held.store.roots.insert(id);
            Ok(())
        })?;
        self.opview(py)
    }

    fn move_before(&self, other: &Self) -> PyResult<()> {
        self.handle()?.with_other(other.handle()?, |held, id, other| edit::place(held, id, Position::Before(other)))
    }

    fn move_after(&self, other: &Self) -> PyResult<()> {
        self.handle()?.with_other(other.handle()?, |held, id, other| edit::place(held, id, Position::After(other)))
    }

    fn is_before_in_block(&self, other: &Self) -> PyResult<bool> {
        let other = other.handle()?;
        self.read(|held, op| {
            let other = held.find(other).map(|id| held.ir().op(id));
            match other.filter(|other| op.block().is_some() && other.block() == op.block()) {
                Some(other) => Ok(std::iter::successors(op.next(), |op| op.next()).any(|later| later == other)),
                None => Err(PyValueError::new_err("the operations are not in the same block")),
            }
        })?
    }

    #[pyo3(signature = (*, enable_debug_info=false, print_generic_op_form=false, use_local_scope=false))]
    fn get_asm(&self, enable_debug_info: bool, print_generic_op_form: bool, use_local_scope: bool) -> PyResult<String> {
        let options = PrintOptions {
            generic: print_generic_op_form,
            locations: enable_debug_info,
            local_scope: use_local_scope,
            ..PrintOptions::default()
        };
        self.handle()?.with(|held, id| text::print_op(held, id, options))
    }

    /// Takes the options of `get_asm`.
    #[pyo3(signature = (*, file=None, **options))]
    fn print(this: &Bound<Self>, file: Option<Bound<PyAny>>, options: Option<&Bound<PyDict>>) -> PyResult<()> {
        let file = file.map_or_else(|| this.py().import("sys")?.getattr("stdout"), Ok)?;
        file.call_method1("write", (this.call_method("get_asm", (), options)?,)).map(drop)
    }

    fn __str__(&self) -> PyResult<String> {
        self.get_asm(false, false, false)
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        Ok(self.handle()?.is(other.handle()?))
    }

    fn __hash__(&self) -> PyResult<u64> {
        self.handle()?.hash()
    }
}
