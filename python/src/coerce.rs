//! Makes the attribute that a constraint asks for from a plain Python value.

use mlir_core::def::{AttrConstraint, Form};
use mlir_core::{Attr, Type};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::attributes::{self, PyAttribute};
use crate::types::PyType;

/// An attribute is taken as it is, for the verifier to judge.
pub fn attribute(constraint: &AttrConstraint, value: &Bound<PyAny>) -> PyResult<Attr> {
    if let Ok(attr) = value.cast::<PyAttribute>() {
        return Ok(attr.get().0.clone());
    }
    let text = value.cast::<PyString>().ok().map(|text| text.to_str()).transpose()?;
    let found = match (&constraint.form, text) {
        (Form::Unit, _) => Some(Attr::unit()),
        (Form::Typed(ty), None) if ty.storage_width().is_some() => Some(attributes::number(*ty, value)?),
        (Form::DenseArray(element), None) => Some(attributes::dense_array(*element, value)?),
        (Form::Enum(cases), _) => {
            let number = text.map_or_else(|| value.extract().map(Some), |text| Ok(cases.value(text)))?;
            let keywords = || cases.cases.iter().map(|case| case.keyword).collect::<Vec<_>>().join(", ");
            let unknown = || PyValueError::new_err(format!("{value} is not one of {}", keywords()));
            Some(cases.attr(number.filter(|&number| cases.allows(number)).ok_or_else(unknown)?))
        }
        (Form::Instance(def), _) if let [only] = &def.params[..] => {
            Some(def.attr([attribute(&only.constraint, value)?]))
        }
        _ => readings(value, true).into_iter().find(|attr| constraint.allows(attr) != Some(false)),
    };
    let wrong = || PyTypeError::new_err(format!("cannot make {} from {value:?}", constraint.summary));
    attributes::within_limits(found.ok_or_else(wrong)?)
}

/// What a value may stand for, the likeliest first.
fn readings(value: &Bound<PyAny>, takes_lists: bool) -> Vec<Attr> {
    let numbers = |types: &[Type]| types.iter().filter_map(|&ty| attributes::number(ty, value).ok()).collect();
    if let Ok(attr) = value.cast::<PyAttribute>() {
        vec![attr.get().0.clone()]
    } else if let Ok(ty) = value.cast::<PyType>() {
        vec![ty.get().0.into()]
    } else if let Ok(text) = value.extract::<&str>() {
        vec![Attr::string(text), Attr::symbol_ref(Attr::string(text))]
    } else if value.is_instance_of::<PyBool>() {
        numbers(&[Type::I1])
    } else if value.is_instance_of::<PyInt>() {
        numbers(&[Type::I64, Type::I32, Type::INDEX])
    } else if value.is_instance_of::<PyFloat>() {
        numbers(&[Type::F64, Type::F32])
    } else if takes_lists && (value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()) {
        let items = value.try_iter().into_iter().flatten().filter_map(Result::ok);
        let items: Vec<Vec<Attr>> = items.map(|item| readings(&item, false)).collect();
        // All items are read the same way, and none has more than three readings.
        let nth = |n: usize| items.iter().map(|item| item.get(n).cloned()).collect::<Option<Vec<_>>>().map(Attr::array);
        (0..3).filter_map(nth).collect()
    } else {
        // An `AffineMap` knows its attribute.
        let own = value.getattr("_attribute").ok().and_then(|attr| attr.extract::<PyAttribute>().ok());
        own.map(|attr| attr.0).into_iter().collect()
    }
}
