//! Types. They belong to no context, and Python gives each kind its class.

use std::sync::LazyLock;

use mlir_core::{Attr, FloatFormat, Name, Signedness, Type, TypeKind};
use parking_lot::Mutex;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType as Class;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::attributes::{self, PyAttribute};
use crate::classes::{self, Object};
use crate::context::Context;
use crate::text;

#[pyclass(frozen, subclass, eq, hash, from_py_object, name = "Type", module = "mlir_analyzer.ir")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyType(pub Type);

fn class_name(ty: Type) -> Name {
    match ty.kind() {
        TypeKind::None => "none",
        TypeKind::Token => "token",
        TypeKind::Index => "index",
        TypeKind::Integer { .. } => "IntegerType",
        TypeKind::Float(format) => format.name(),
        TypeKind::Complex(_) => "ComplexType",
        TypeKind::Tuple(_) => "TupleType",
        TypeKind::Function { .. } => "FunctionType",
        TypeKind::Vector { .. } => "VectorType",
        TypeKind::Tensor { shape: Some(_), .. } => "RankedTensorType",
        TypeKind::Tensor { .. } => "UnrankedTensorType",
        TypeKind::MemRef { shape: Some(_), .. } => "MemRefType",
        TypeKind::MemRef { .. } => "UnrankedMemRefType",
        TypeKind::Dialect(instance) => instance.def.name,
        TypeKind::Unknown | TypeKind::Opaque { .. } => "",
    }
}

/// The type as an instance of its own class.
pub fn object(py: Python<'_>, ty: Type) -> Object<'_> {
    // Types are never freed, so neither need their objects be.
    static OBJECTS: LazyLock<Mutex<FxHashMap<Type, Py<PyAny>>>> = LazyLock::new(Mutex::default);
    if let Some(known) = OBJECTS.lock().get(&ty) {
        return Ok(known.bind(py).clone());
    }
    let Some(class) = classes::class(py, true, class_name(ty)) else { return PyType(ty).into_bound_py_any(py) };
    let object = class.call1((PyType(ty),))?;
    // A dialect's type gets another class when the dialect is defined anew.
    if !matches!(ty.kind(), TypeKind::Dialect(_)) {
        let _replaced = OBJECTS.lock().insert(ty, object.clone().unbind());
    }
    Ok(object)
}

pub fn objects(py: Python<'_>, types: impl IntoIterator<Item = Type>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    types.into_iter().map(|ty| object(py, ty)).collect()
}

/// The parser is the one judge of which types are valid.
fn checked(py: Python<'_>, ty: Type) -> Object<'_> {
    static VALID: LazyLock<Mutex<FxHashSet<Type>>> = LazyLock::new(Mutex::default);
    if !VALID.lock().contains(&ty) {
        let lenient = Context::new();
        lenient.set_allow_unregistered_dialects(true);
        let spelled = attributes::text(&attributes::within_limits(ty.into())?)?;
        let read = text::parse_attr(&lenient, &spelled, "create type")?;
        // A negative size reads as something else, if at all.
        if read.as_type().and_then(Type::shape) != ty.shape() {
            return Err(PyValueError::new_err(format!("'{ty}' has an invalid shape")));
        }
        VALID.lock().insert(ty);
    }
    object(py, ty)
}

fn plain(types: Vec<PyType>) -> Box<[Type]> {
    types.into_iter().map(|ty| ty.0).collect()
}

fn inner(attr: Option<&PyAttribute>) -> Option<Attr> {
    attr.map(|attr| attr.0.clone())
}

#[pymethods]
impl PyType {
    #[new]
    #[classmethod]
    fn new(class: &Bound<Class>, cast_from_type: &Bound<Self>) -> PyResult<Self> {
        let py = class.py();
        let ty = *cast_from_type.get();
        let own = classes::class(py, true, class_name(ty.0));
        classes::check_cast(own, class, class.is(py.get_type::<Self>()), cast_from_type).map(|()| ty)
    }

    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse<'py>(py: Python<'py>, asm: &str, context: Option<Py<Context>>) -> Object<'py> {
        let attr = text::parse_attr(Context::or_current(py, context)?.get(), asm, "parse type")?;
        object(py, attr.as_type().ok_or_else(|| text::MLIRError::new_err("Unable to parse type: it is an attribute"))?)
    }

    #[classmethod]
    fn isinstance(class: &Bound<Class>, other: &Self) -> PyResult<bool> {
        object(class.py(), other.0)?.is_instance(class)
    }

    /// The context that was entered, since a type suits any.
    #[getter]
    fn context(&self, py: Python) -> Option<Py<Context>> {
        Context::or_current(py, None).ok()
    }

    fn maybe_downcast<'py>(&self, py: Python<'py>) -> Object<'py> {
        object(py, self.0)
    }

    /// What `Types` makes a type of this kind from.
    fn _parts<'py>(&self, py: Python<'py>) -> Object<'py> {
        let attr = |attr: &Option<Attr>| attr.clone().map(|attr| attributes::object(py, attr)).transpose();
        let types = |types: &[Type]| objects(py, types.iter().copied());
        let shape = self.0.shape();
        match self.0.kind() {
            TypeKind::Integer { width, signedness } => (width, *signedness as u8).into_bound_py_any(py),
            TypeKind::Float(format) => (format.width(),).into_bound_py_any(py),
            TypeKind::Complex(element) => (object(py, *element)?,).into_bound_py_any(py),
            TypeKind::Tuple(items) => (types(items)?,).into_bound_py_any(py),
            TypeKind::Function { inputs, results } => (types(inputs)?, types(results)?).into_bound_py_any(py),
            TypeKind::Vector { element, scalable, .. } => {
                (shape, object(py, *element)?, &**scalable).into_bound_py_any(py)
            }
            TypeKind::Tensor { element, encoding, .. } => {
                (shape, object(py, *element)?, attr(encoding)?).into_bound_py_any(py)
            }
            TypeKind::MemRef { element, layout, space, .. } => {
                (shape, object(py, *element)?, attr(layout)?, attr(space)?).into_bound_py_any(py)
            }
            TypeKind::Dialect(instance) => attributes::parameters(py, instance),
            _ => Ok(py.None().into_bound(py)),
        }
    }

    fn __str__(&self) -> PyResult<String> {
        attributes::text(&self.0.into())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(format!("{}({})", this.get_type().name()?, this.get().__str__()?))
    }
}

/// The constructors behind each class's `get`.
#[pyclass(frozen, name = "Types")]
pub struct PyTypes;

#[pymethods]
impl PyTypes {
    #[staticmethod]
    fn keyword<'py>(py: Python<'py>, name: &str) -> Object<'py> {
        let other = if name == "index" { Type::INDEX } else { Type::NONE };
        object(py, FloatFormat::from_name(name).map_or(other, Type::float))
    }

    #[staticmethod]
    fn integer(py: Python<'_>, width: u32, signedness: u8) -> Object<'_> {
        let signedness = match signedness {
            0 => Signedness::Signless,
            1 => Signedness::Signed,
            _ => Signedness::Unsigned,
        };
        checked(py, Type::new(TypeKind::Integer { width, signedness }))
    }

    #[staticmethod]
    fn complex(py: Python<'_>, element: PyType) -> Object<'_> {
        checked(py, Type::new(TypeKind::Complex(element.0)))
    }

    #[staticmethod]
    fn tuple(py: Python<'_>, items: Vec<PyType>) -> Object<'_> {
        checked(py, Type::new(TypeKind::Tuple(plain(items))))
    }

    #[staticmethod]
    fn function(py: Python<'_>, inputs: Vec<PyType>, results: Vec<PyType>) -> Object<'_> {
        checked(py, Type::function(plain(inputs), plain(results)))
    }

    #[staticmethod]
    fn vector(py: Python<'_>, shape: Vec<i64>, element: PyType, scalable: Vec<bool>) -> Object<'_> {
        if shape.len() != scalable.len() {
            return Err(PyValueError::new_err("Expected len(scalable) == len(shape)."));
        }
        checked(py, Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element: element.0 }))
    }

    #[staticmethod]
    fn tensor<'py>(
        py: Python<'py>,
        shape: Option<Vec<i64>>,
        element: PyType,
        encoding: Option<&PyAttribute>,
    ) -> Object<'py> {
        let shape = shape.map(Into::into);
        let encoding = inner(encoding);
        checked(py, Type::new(TypeKind::Tensor { shape, element: element.0, encoding }))
    }

    #[staticmethod]
    fn memref<'py>(
        py: Python<'py>,
        shape: Option<Vec<i64>>,
        element: PyType,
        layout: Option<&PyAttribute>,
        space: Option<&PyAttribute>,
    ) -> Object<'py> {
        checked(py, Type::memref(shape.as_deref(), element.0, inner(layout), inner(space)))
    }
}
