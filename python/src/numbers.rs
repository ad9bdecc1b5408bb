//! Python's numbers, to and from those of the IR.

use mlir_core::{Float, IBig, Int, Scalar, Signedness, Type};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::classes::Object;

fn integer(number: &Bound<PyAny>) -> PyResult<IBig> {
    number.extract::<i64>().map(IBig::from).or_else(|_| {
        let digits: String = number.py().import("builtins")?.call_method1("hex", (number,))?.extract()?;
        IBig::from_str_radix(&digits.replace("0x", ""), 16).map_err(|error| PyValueError::new_err(error.to_string()))
    })
}

/// An integer must fit the type, as a signed or an unsigned number.
pub fn scalar(ty: Type, number: &Bound<PyAny>) -> PyResult<Scalar> {
    if let Some(format) = ty.float_format() {
        return Ok(Scalar::Float(Float::from_f64(format, number.extract()?)));
    }
    let width = ty.storage_width().ok_or_else(|| PyValueError::new_err(format!("'{ty}' is not a type of numbers")))?;
    let exact = integer(number)?;
    let wrapped = Int::wrap(width, exact.clone());
    let fits = match ty.signedness() {
        Some(Signedness::Signed) => wrapped.signed() == exact,
        Some(Signedness::Unsigned) => wrapped.unsigned() == exact,
        _ => wrapped.signed() == exact || wrapped.unsigned() == exact,
    };
    if fits { Ok(Scalar::Int(wrapped)) } else { Err(PyValueError::new_err(format!("{exact} does not fit in '{ty}'"))) }
}

pub fn object<'py>(py: Python<'py>, ty: Type, value: &Scalar) -> Object<'py> {
    let exact = match value {
        Scalar::Float(value) => return value.to_f64().into_bound_py_any(py),
        Scalar::Int(value) if ty == Type::I1 => return (!value.is_zero()).into_bound_py_any(py),
        Scalar::Int(value) if ty.signedness() == Some(Signedness::Unsigned) => value.unsigned(),
        Scalar::Int(value) => value.signed(),
    };
    match i64::try_from(&exact) {
        Ok(small) => small.into_bound_py_any(py),
        Err(_) => py.get_type::<PyInt>().call1((format!("{exact:x}"), 16)),
    }
}
