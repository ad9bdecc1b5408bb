//! Source locations.

use mlir_core::{Attr, Location};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::attributes::{self, PyAttribute};
use crate::classes::Object;
use crate::context::{Context, Frame};

#[pyclass(frozen, name = "Location", module = "mlir_analyzer.ir")]
pub struct PyLocation {
    #[pyo3(get)]
    pub context: Py<Context>,
    pub attr: Attr,
}

impl PyLocation {
    pub fn of(py: Python, context: &Py<Context>, attr: Option<Attr>) -> Self {
        Self { context: context.clone_ref(py), attr: attr.unwrap_or_else(|| Location::Unknown.into()) }
    }

    fn new(py: Python, context: Option<Py<Context>>, attr: impl Into<Attr>) -> PyResult<Self> {
        Ok(Self { context: Context::or_current(py, context)?, attr: attributes::within_limits(attr.into())? })
    }

    /// The one that is given, or else the one that was entered, or else the unknown one.
    pub fn or_current(py: Python, given: Option<&Self>) -> Attr {
        let entered = || Some(Frame::top(py)?.location?.get().attr.clone());
        given.map(|given| given.attr.clone()).or_else(entered).unwrap_or_else(|| Location::Unknown.into())
    }
}

#[pymethods]
impl PyLocation {
    #[staticmethod]
    #[pyo3(signature = (context=None))]
    fn unknown(py: Python, context: Option<Py<Context>>) -> PyResult<Self> {
        Self::new(py, context, Location::Unknown)
    }

    #[staticmethod]
    #[pyo3(signature = (filename, line, col, context=None))]
    fn file(py: Python, filename: &str, line: u32, col: u32, context: Option<Py<Context>>) -> PyResult<Self> {
        Self::new(py, context, Location::File { file: Attr::string(filename), start: (line, col), end: (line, col) })
    }

    #[staticmethod]
    #[pyo3(signature = (name, childLoc=None, context=None))]
    #[expect(non_snake_case, reason = "upstream's keyword")]
    fn name(py: Python, name: &str, childLoc: Option<&Self>, context: Option<Py<Context>>) -> PyResult<Self> {
        let child = childLoc.map(|child| child.attr.clone());
        let child = child.filter(|child| child.as_location() != Some(&Location::Unknown));
        Self::new(py, context, Location::Name { name: Attr::string(name), child })
    }

    #[staticmethod]
    #[pyo3(signature = (locations, metadata=None, context=None))]
    fn fused(
        py: Python,
        locations: Vec<Bound<Self>>,
        metadata: Option<&PyAttribute>,
        context: Option<Py<Context>>,
    ) -> PyResult<Self> {
        let parts = locations.iter().map(|location| location.get().attr.clone());
        Self::new(py, context, Location::fuse(parts, metadata.map(|metadata| metadata.0.clone())))
    }

    #[staticmethod]
    #[pyo3(signature = (callee, frames, context=None))]
    fn callsite(py: Python, callee: &Self, frames: Vec<Bound<Self>>, context: Option<Py<Context>>) -> PyResult<Self> {
        let mut callers = frames.iter().rev().map(|frame| frame.get().attr.clone());
        let outermost = callers.next().ok_or_else(|| PyValueError::new_err("No caller frames provided"))?;
        let site = |caller, callee| attributes::within_limits(Location::CallSite { callee, caller }.into());
        Self::new(py, context, callers.chain([callee.attr.clone()]).try_fold(outermost, site)?)
    }

    #[staticmethod]
    #[pyo3(signature = (attribute, context=None))]
    fn from_attr(py: Python, attribute: &PyAttribute, context: Option<Py<Context>>) -> PyResult<Self> {
        attribute.0.as_location().ok_or_else(|| PyValueError::new_err("the attribute is not a location"))?;
        Self::new(py, context, attribute.0.clone())
    }

    #[staticmethod]
    fn _current(py: Python) -> Option<Py<Self>> {
        Frame::top(py)?.location
    }

    #[getter]
    fn attr<'py>(&self, py: Python<'py>) -> Object<'py> {
        attributes::object(py, self.attr.clone())
    }

    fn __enter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        Frame::enter(this.as_any(), &this.get().context, |frame| frame.location = Some(this.clone().unbind()));
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(this: &Bound<Self>, _exception: &Bound<PyTuple>) -> PyResult<()> {
        Frame::exit(this.as_any())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.attr == other.attr
    }

    fn __hash__(&self) -> u64 {
        attributes::hash(&self.attr)
    }

    fn __repr__(&self) -> PyResult<String> {
        attributes::text(&self.attr)
    }
}
