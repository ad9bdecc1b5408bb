//! Contexts, and what the `with` statements of a thread have entered.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use mlir_core::def::{Dialect, Dialects, OpDef, Standing, dialect_of};
use mlir_core::{Name, intern, nearest};
use mlir_dialects::Builtins;
use mlir_syntax::suggestion;
use parking_lot::Mutex;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rustc_hash::FxHashMap;

use crate::definitions::DialectDefinition;
use crate::insertion::InsertionPoint;
use crate::location::PyLocation;
use crate::text::MLIRError;

static LIVE: AtomicUsize = AtomicUsize::new(0);

/// The dialects that IR can use: the built-in ones, and those that were loaded.
#[pyclass(frozen, weakref, module = "mlir_analyzer.ir")]
pub struct Context {
    loaded: Mutex<FxHashMap<Name, Arc<Dialect>>>,
    unregistered: Mutex<FxHashMap<Name, Arc<OpDef>>>,
    allows_unregistered: AtomicBool,
}

impl Drop for Context {
    fn drop(&mut self) {
        LIVE.fetch_sub(1, Relaxed);
    }
}

impl Dialects for Context {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        Builtins.get(name).or_else(|| self.loaded.lock().get(name).cloned())
    }

    fn names(&self) -> Vec<Name> {
        Builtins.names().into_iter().chain(self.loaded.lock().keys().copied()).collect()
    }

    fn why_missing(&self, name: &str) -> Option<String> {
        let near = suggestion(nearest(name, self.names()));
        Some(format!("load it into this context, or set `allow_unregistered_dialects`{near}"))
    }
}

impl Context {
    /// The one that is given, or else the one that was entered.
    pub fn or_current(py: Python, given: Option<Py<Self>>) -> PyResult<Py<Self>> {
        given.or_else(|| Frame::top(py).map(|frame| frame.context)).ok_or_else(|| {
            PyRuntimeError::new_err("a Context is needed: pass `context=`, or enter one as in `with Context():`")
        })
    }

    pub fn load(&self, dialect: Arc<Dialect>) -> PyResult<()> {
        if Builtins.names().contains(&dialect.name) {
            return Err(PyValueError::new_err(format!("the dialect '{}' is built in", dialect.name)));
        }
        self.loaded.lock().insert(dialect.name, dialect);
        Ok(())
    }

    pub fn require(&self, dialect: Name) -> PyResult<()> {
        match self.get(dialect) {
            Some(_) => Ok(()),
            None => Err(PyRuntimeError::new_err(format!("the dialect '{dialect}' is not loaded in this context"))),
        }
    }

    /// The definition of an op, or a stand-in where it may go without.
    pub fn op_def(&self, name: &str) -> PyResult<Arc<OpDef>> {
        if let Some(def) = self.op(name) {
            return Ok(def);
        }
        let problem = match self.get(dialect_of(name)) {
            Some(dialect) if !dialect.has_unlisted_ops => {
                format!("its dialect has no such op{}", suggestion(nearest(name, dialect.ops.keys().copied())))
            }
            None if name.is_empty() => "the name is empty".into(),
            None if !self.allow_unregistered_dialects() => {
                format!("its dialect is unregistered: {}", self.why_missing(dialect_of(name)).unwrap_or_default())
            }
            _ => {
                let name = intern(name);
                let stand_in = || Arc::new(OpDef::stand_in(name, Standing::Unregistered, None));
                return Ok(self.unregistered.lock().entry(name).or_insert_with(stand_in).clone());
            }
        };
        Err(MLIRError::new_err(format!("cannot create '{name}': {problem}")))
    }
}

#[pymethods]
impl Context {
    #[new]
    pub fn new() -> Self {
        LIVE.fetch_add(1, Relaxed);
        Self { loaded: Mutex::default(), unregistered: Mutex::default(), allows_unregistered: false.into() }
    }

    #[getter]
    pub fn allow_unregistered_dialects(&self) -> bool {
        self.allows_unregistered.load(Relaxed)
    }

    #[setter]
    pub fn set_allow_unregistered_dialects(&self, value: bool) {
        self.allows_unregistered.store(value, Relaxed);
    }

    fn is_registered_operation(&self, operation_name: &str) -> bool {
        self.op(operation_name).is_some()
    }

    fn _dialect_names(&self) -> Vec<Name> {
        self.names()
    }

    fn _dialect(&self, name: &str) -> Option<DialectDefinition> {
        self.get(name).map(DialectDefinition)
    }

    #[staticmethod]
    fn _get_live_count() -> usize {
        LIVE.load(Relaxed)
    }

    #[staticmethod]
    fn _current(py: Python) -> Option<Py<Self>> {
        Frame::top(py).map(|frame| frame.context)
    }

    fn __enter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        Frame::enter(this.as_any(), this.as_unbound(), |_| {});
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(this: &Bound<Self>, _exception: &Bound<PyTuple>) -> PyResult<()> {
        Frame::exit(this.as_any())
    }
}

/// The defaults within a `with` statement.
pub struct Frame {
    pub context: Py<Context>,
    pub location: Option<Py<PyLocation>>,
    pub insertion: Option<Py<InsertionPoint>>,
}

thread_local! {
    /// Each with the object that was entered.
    static FRAMES: RefCell<Vec<(Py<PyAny>, Frame)>> = const { RefCell::new(Vec::new()) };
}

impl Frame {
    pub fn top(py: Python) -> Option<Self> {
        FRAMES.with_borrow(|frames| {
            let (_, Self { context, location, insertion }) = frames.last()?;
            Some(Self {
                context: context.clone_ref(py),
                location: location.as_ref().map(|location| location.clone_ref(py)),
                insertion: insertion.as_ref().map(|insertion| insertion.clone_ref(py)),
            })
        })
    }

    /// The new frame inherits from one of the same context.
    pub fn enter(entered: &Bound<PyAny>, context: &Py<Context>, change: impl FnOnce(&mut Self)) {
        let py = entered.py();
        let inherited = Self::top(py).filter(|frame| frame.context.is(context));
        let mut frame =
            inherited.unwrap_or_else(|| Self { context: context.clone_ref(py), location: None, insertion: None });
        change(&mut frame);
        FRAMES.with_borrow_mut(|frames| frames.push((entered.clone().unbind(), frame)));
    }

    pub fn exit(entered: &Bound<PyAny>) -> PyResult<()> {
        match FRAMES.with_borrow_mut(|frames| frames.pop_if(|(top, _)| top.is(entered))) {
            Some(_) => Ok(()),
            None => Err(PyRuntimeError::new_err("unbalanced `with`: this is not what was entered last")),
        }
    }
}
