//! Attributes. They belong to no context, and Python gives each kind its class.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use mlir_core::def::Instance;
use mlir_core::render::Writer;
use mlir_core::{Attr, AttrKind, Dense, MAX_EXPANDED_ELEMENTS, Name, NamedAttr, Scalar, Type, intern};
use mlir_syntax::limits::{NESTING, WEIGHT};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyComplex, PyTuple, PyType as Class};

use crate::classes::{self, Object};
use crate::context::Context;
use crate::stack::deep;
use crate::types::{self, PyType};
use crate::{numbers, text};

#[pyclass(frozen, subclass, eq, hash, from_py_object, name = "Attribute", module = "mlir_analyzer.ir")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PyAttribute(pub Attr);

fn class_name(attr: &Attr) -> Name {
    match attr.kind() {
        AttrKind::Unit => "UnitAttr",
        AttrKind::Integer { ty, .. } if *ty == Type::I1 => "BoolAttr",
        AttrKind::Integer { .. } => "IntegerAttr",
        AttrKind::Float(_) => "FloatAttr",
        AttrKind::String { .. } => "StringAttr",
        AttrKind::Type(_) => "TypeAttr",
        AttrKind::Array(_) => "ArrayAttr",
        AttrKind::Dictionary(_) => "DictAttr",
        AttrKind::SymbolRef(path) if path.len() == 1 => "FlatSymbolRefAttr",
        AttrKind::SymbolRef(_) => "SymbolRefAttr",
        AttrKind::AffineMap(_) => "AffineMapAttr",
        AttrKind::IntegerSet(_) => "IntegerSetAttr",
        AttrKind::Strided { .. } => "StridedLayoutAttr",
        AttrKind::I64Array(_) => "DenseI64ArrayAttr",
        AttrKind::DenseArray(dense) => {
            intern(&format!("Dense{}ArrayAttr", dense.ty().element().to_string().to_uppercase()))
        }
        AttrKind::Dense(dense) if dense.ty().element().is_float() => "DenseFPElementsAttr",
        AttrKind::Dense(dense) if dense.ty().element().is_complex() => "DenseElementsAttr",
        AttrKind::Dense(_) => "DenseIntElementsAttr",
        AttrKind::Dialect(instance) => instance.def.name,
        _ => "",
    }
}

/// The attribute as an instance of its own class.
pub fn object(py: Python<'_>, attr: Attr) -> Object<'_> {
    match classes::class(py, false, class_name(&attr)) {
        Some(class) => class.call1((PyAttribute(attr),)),
        None => PyAttribute(attr).into_bound_py_any(py),
    }
}

pub fn parameters<'py>(py: Python<'py>, instance: &Instance) -> Object<'py> {
    let objects = instance.params.iter().map(|param| param.clone().map(|attr| object(py, attr)).transpose());
    Ok(PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)?.into_any())
}

pub fn within_limits(attr: Attr) -> PyResult<Attr> {
    if attr.contents().depth > NESTING || attr.contents().weight > WEIGHT {
        let message = format!("a type or attribute can nest at most {NESTING} deep, and have at most {WEIGHT} parts");
        return Err(PyValueError::new_err(message));
    }
    Ok(attr)
}

pub fn text(attr: &Attr) -> PyResult<String> {
    deep(|| Ok(std::mem::take(&mut Writer::default().attr(attr).out)))
}

pub fn hash(attr: &Attr) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(attr)
}

/// Names that start with a NUL hold what only the engine may touch.
pub fn name(text: &str) -> PyResult<Name> {
    if text.is_empty() || text.starts_with('\0') {
        return Err(PyValueError::new_err(format!("{text:?} cannot be the name of an attribute")));
    }
    Ok(intern(text))
}

pub fn named(entries: BTreeMap<String, PyAttribute>) -> PyResult<Vec<NamedAttr>> {
    entries.into_iter().map(|(key, value)| Ok((name(&key)?, value.0))).collect()
}

pub fn number(ty: Type, value: &Bound<PyAny>) -> PyResult<Attr> {
    Ok(Attr::splat(ty, numbers::scalar(ty, value)?))
}

pub fn dense_array(element: Type, values: &Bound<PyAny>) -> PyResult<Attr> {
    Ok(Attr::dense_array(element, scalars(element, values)?))
}

fn scalars(ty: Type, values: &Bound<PyAny>) -> PyResult<Vec<Scalar>> {
    values.try_iter()?.map(|value| numbers::scalar(ty, &value?)).collect()
}

fn elements<'py>(py: Python<'py>, dense: &Dense) -> Object<'py> {
    let too_many = || PyValueError::new_err(format!("it has more than {MAX_EXPANDED_ELEMENTS} elements"));
    let ty = Dense::scalar_type(dense.ty());
    let values = dense.scalars().ok_or_else(too_many)?.map(|value| numbers::object(py, ty, &value));
    let values = values.collect::<PyResult<Vec<_>>>()?;
    if !dense.ty().element().is_complex() {
        return values.into_bound_py_any(py);
    }
    let pairs = values.chunks(2).map(|pair| Ok(PyComplex::from_doubles(py, pair[0].extract()?, pair[1].extract()?)));
    pairs.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
}

#[pymethods]
impl PyAttribute {
    #[new]
    #[classmethod]
    fn new(class: &Bound<Class>, cast_from_attr: &Bound<Self>) -> PyResult<Self> {
        let py = class.py();
        let attr = cast_from_attr.get();
        let own = classes::class(py, false, class_name(&attr.0));
        classes::check_cast(own, class, class.is(py.get_type::<Self>()), cast_from_attr).map(|()| attr.clone())
    }

    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse<'py>(py: Python<'py>, asm: &str, context: Option<Py<Context>>) -> Object<'py> {
        object(py, text::parse_attr(Context::or_current(py, context)?.get(), asm, "parse attribute")?)
    }

    #[classmethod]
    fn isinstance(class: &Bound<Class>, other: &Self) -> PyResult<bool> {
        object(class.py(), other.0.clone())?.is_instance(class)
    }

    /// The context that was entered, since an attribute suits any.
    #[getter]
    fn context(&self, py: Python) -> Option<Py<Context>> {
        Context::or_current(py, None).ok()
    }

    #[getter]
    fn r#type<'py>(&self, py: Python<'py>) -> Object<'py> {
        types::object(py, self.0.ty().unwrap_or(Type::NONE))
    }

    fn maybe_downcast<'py>(&self, py: Python<'py>) -> Object<'py> {
        object(py, self.0.clone())
    }

    /// What it holds, as Python's own values.
    fn _value<'py>(&self, py: Python<'py>) -> Object<'py> {
        let all = |attrs: &[Attr]| attrs.iter().map(|attr| object(py, attr.clone())).collect::<PyResult<Vec<_>>>();
        match self.0.kind() {
            AttrKind::Integer { value, ty } => numbers::object(py, *ty, &Scalar::Int(value.clone())),
            AttrKind::Float(value) => value.to_f64().into_bound_py_any(py),
            AttrKind::String { bytes, .. } => Ok(PyBytes::new(py, bytes).into_any()),
            AttrKind::Type(ty) => types::object(py, *ty),
            AttrKind::Array(items) | AttrKind::SymbolRef(items) => all(items)?.into_bound_py_any(py),
            AttrKind::Dictionary(entries) => {
                let entries = entries.iter().map(|(name, value)| Ok((*name, object(py, value.clone())?)));
                entries.collect::<PyResult<BTreeMap<_, _>>>()?.into_bound_py_any(py)
            }
            AttrKind::AffineMap(map) => {
                let spell = |expr| std::mem::take(&mut Writer::default().affine_expr(expr, None).out);
                let results: Vec<String> = deep(|| Ok(map.results.iter().map(spell).collect()))?;
                (map.dims, map.symbols, results).into_bound_py_any(py)
            }
            AttrKind::Strided { strides, offset } => (offset, &**strides).into_bound_py_any(py),
            AttrKind::I64Array(values) => (&**values).into_bound_py_any(py),
            AttrKind::DenseArray(dense) | AttrKind::Dense(dense) => elements(py, dense),
            AttrKind::Dialect(instance) => parameters(py, instance),
            _ => Ok(py.None().into_bound(py)),
        }
    }

    fn _is_splat(&self) -> bool {
        matches!(self.0.kind(), AttrKind::Dense(dense) if dense.is_splat())
    }

    /// The one number that all its elements are.
    fn _splat<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let splat = self.0.ty().zip(self.0.as_splat());
        splat.map(|(ty, value)| object(py, Attr::splat(ty.element(), value))).transpose()
    }

    fn __str__(&self) -> PyResult<String> {
        text(&self.0)
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(format!("{}({})", this.get_type().name()?, this.get().__str__()?))
    }
}

/// The number of elements that a dense constant of this type has.
fn dense_count(ty: Type) -> PyResult<usize> {
    let is_of_numbers = Dense::scalar_type(ty).storage_width().is_some();
    match ty.element_count() {
        Some(count) if is_of_numbers => Ok(count as usize),
        _ => Err(PyValueError::new_err(format!("'{ty}' is not a type of numbers with a static shape"))),
    }
}

/// The constructors behind each class's `get`.
#[pyclass(frozen, name = "Attributes")]
pub struct PyAttributes;

#[pymethods]
impl PyAttributes {
    #[staticmethod]
    fn unit(py: Python<'_>) -> Object<'_> {
        object(py, Attr::unit())
    }

    #[staticmethod]
    fn number<'py>(ty: PyType, value: &Bound<'py, PyAny>) -> Object<'py> {
        object(value.py(), number(ty.0, value)?)
    }

    #[staticmethod]
    fn string<'py>(py: Python<'py>, bytes: &[u8], ty: Option<PyType>) -> Object<'py> {
        let ty = ty.map(|ty| ty.0).filter(|&ty| ty != Type::NONE);
        object(py, within_limits(Attr::new(AttrKind::String { bytes: bytes.into(), ty }))?)
    }

    #[staticmethod]
    fn of_type(py: Python<'_>, ty: PyType) -> Object<'_> {
        object(py, within_limits(ty.0.into())?)
    }

    #[staticmethod]
    fn array(py: Python<'_>, items: Vec<PyAttribute>) -> Object<'_> {
        object(py, within_limits(Attr::array(items.into_iter().map(|item| item.0)))?)
    }

    #[staticmethod]
    fn dictionary(py: Python<'_>, entries: BTreeMap<String, PyAttribute>) -> Object<'_> {
        object(py, within_limits(Attr::dictionary(named(entries)?))?)
    }

    #[staticmethod]
    fn symbol_ref(py: Python<'_>, path: Vec<String>) -> Object<'_> {
        if path.is_empty() {
            return Err(PyValueError::new_err("SymbolRefAttr must be composed of at least one symbol."));
        }
        object(py, Attr::new(AttrKind::SymbolRef(path.iter().map(Attr::string).collect())))
    }

    #[staticmethod]
    fn strided(py: Python<'_>, offset: i64, strides: Vec<i64>) -> Object<'_> {
        object(py, Attr::new(AttrKind::Strided { strides: strides.into(), offset }))
    }

    #[staticmethod]
    fn dense_array<'py>(element: PyType, values: &Bound<'py, PyAny>) -> Object<'py> {
        object(values.py(), dense_array(element.0, values)?)
    }

    /// From one number for each element, or one for all.
    #[staticmethod]
    fn dense<'py>(ty: PyType, values: &Bound<'py, PyAny>) -> Object<'py> {
        let count = dense_count(ty.0)?;
        let all = scalars(ty.0.element(), values)?;
        if all.len() != count && all.len() != 1 {
            return Err(PyValueError::new_err(format!("'{}' has {count} elements, not {}", ty.0, all.len())));
        }
        object(values.py(), Attr::new(AttrKind::Dense(Dense::from_scalars(ty.0, all))))
    }

    #[staticmethod]
    fn dense_bytes<'py>(py: Python<'py>, ty: PyType, bytes: &[u8]) -> Object<'py> {
        if dense_count(ty.0)?.checked_mul(Dense::element_size(ty.0)) != Some(bytes.len()) {
            return Err(PyValueError::new_err(format!("{} bytes are not the elements of '{}'", bytes.len(), ty.0)));
        }
        let mut dense = Dense::from_bytes(ty.0, bytes.to_vec());
        // Bits that only pad a narrow type would tell equal constants apart.
        if Dense::scalar_type(ty.0).storage_width().is_some_and(|width| width % 8 != 0) {
            dense = dense.scalars().map(|scalars| Dense::from_scalars(ty.0, scalars)).unwrap_or(dense.clone());
        }
        object(py, Attr::new(AttrKind::Dense(dense)))
    }
}
