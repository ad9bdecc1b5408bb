//! The Python classes that types, attributes and ops appear as.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{OpDef, Standing};
use mlir_core::{Name, intern};
use parking_lot::Mutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType as Class;
use rustc_hash::FxHashMap;

use crate::definitions::OpDefinition;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// Whether it is of types, and the name of a builtin class or the full name of a dialect's definition.
type Kind = (bool, Name);

static CLASSES: LazyLock<Mutex<FxHashMap<Kind, Py<Class>>>> = LazyLock::new(Mutex::default);

/// By the address of the definition, which is kept so that no other gets it.
static VIEWS: LazyLock<Mutex<FxHashMap<usize, View>>> = LazyLock::new(Mutex::default);

type View = (Arc<OpDef>, Py<Class>);

#[pyfunction]
pub fn register_class(name: &str, is_type: bool, cls: Py<Class>) {
    let _replaced = CLASSES.lock().insert((is_type, intern(name)), cls);
}

#[pyfunction]
pub fn register_view(definition: &OpDefinition, cls: Py<Class>) {
    let _replaced = VIEWS.lock().insert(Arc::as_ptr(&definition.0).addr(), (definition.0.clone(), cls));
}

pub fn class<'py>(py: Python<'py>, is_type: bool, name: Name) -> Option<Bound<'py, Class>> {
    Some(CLASSES.lock().get(&(is_type, name))?.bind(py).clone())
}

/// For casts such as `IntegerType(ty)`.
pub fn check_cast(
    own: Option<Bound<Class>>,
    wanted: &Bound<Class>,
    is_root: bool,
    from: &Bound<PyAny>,
) -> PyResult<()> {
    match own {
        Some(own) if own.is(wanted) || own.is_subclass(wanted)? => Ok(()),
        _ if is_root => Ok(()),
        _ => Err(PyValueError::new_err(format!("Cannot cast {} to {}", from.repr()?, wanted.name()?))),
    }
}

/// The `OpView` class of a definition, which Python makes when it is first needed.
pub fn view<'py>(py: Python<'py>, def: &Arc<OpDef>) -> PyResult<Bound<'py, Class>> {
    static UNDEFINED: pyo3::sync::PyOnceLock<Py<Class>> = pyo3::sync::PyOnceLock::new();
    if def.standing != Standing::Defined {
        return UNDEFINED.import(py, "mlir_analyzer._views", "OpView").cloned();
    }
    let known = VIEWS.lock().get(&Arc::as_ptr(def).addr()).map(|(_, class)| class.bind(py).clone());
    match known {
        Some(class) => Ok(class),
        None => {
            let views = py.import("mlir_analyzer._views")?;
            Ok(views.call_method1("generate_view", (OpDefinition(def.clone()),))?.cast_into()?)
        }
    }
}
