//! What Python reads of definitions, to make classes and builders from them.

use std::sync::Arc;

use mlir_core::def::{Arity, AttrConstraint, AttrDef, Dialect, Dialects, EnumDef, Form, OpDef, ValueDef};
use mlir_core::{Attr, AttrKind, Name, Type, TypeKind};
use mlir_dialects::Builtins;
use mlir_syntax::format::ResultInference;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::attributes::{self, PyAttribute};
use crate::classes::{self, Object};
use crate::stack::deep;
use crate::types;

#[pyclass(frozen)]
pub struct DialectDefinition(pub Arc<Dialect>);

/// The C++ name, whether it is of bits, and the cases.
type Enum<'a> = (&'a str, bool, Vec<(Name, u64)>);

fn enum_of(constraint: &AttrConstraint) -> Option<&Arc<EnumDef>> {
    match &constraint.form {
        Form::Enum(cases) => Some(cases),
        Form::Instance(def) if let [only] = &def.params[..] => enum_of(&only.constraint),
        _ => None,
    }
}

#[pymethods]
impl DialectDefinition {
    #[staticmethod]
    fn builtin(name: &str) -> Option<Self> {
        Builtins.get(name).map(Self)
    }

    #[getter]
    fn name(&self) -> Name {
        self.0.name
    }

    #[getter]
    fn operations(&self) -> Vec<OpDefinition> {
        self.0.ops.values().cloned().map(OpDefinition).collect()
    }

    /// Those that its ops use.
    #[getter]
    fn enums(&self) -> Vec<Enum<'_>> {
        let all = self.0.ops.values().flat_map(|op| &op.attrs).filter_map(|attr| enum_of(&attr.constraint));
        let cases = |def: &EnumDef| def.cases.iter().map(|case| (case.keyword, case.value)).collect();
        all.map(|def| (&*def.name, def.separator.is_some(), cases(def))).collect()
    }

    #[getter]
    fn irdl(&self) -> String {
        deep(|| Ok(mlir_import::irdl::emit(&self.0))).unwrap_or_default()
    }

    /// One of its types or attributes, by its full name.
    fn instance<'py>(&self, py: Python<'py>, name: &str, is_type: bool, parameters: Vec<PyAttribute>) -> Object<'py> {
        let defs = if is_type { &self.0.types } else { &self.0.attrs };
        let def = defs.get(name).ok_or_else(|| PyValueError::new_err(format!("there is no '{name}'")))?;
        if parameters.len() != def.params.len() {
            let message = format!("'{name}' takes {} parameters, not {}", def.params.len(), parameters.len());
            return Err(pyo3::exceptions::PyTypeError::new_err(message));
        }
        let instance = def.instance(parameters.into_iter().map(|parameter| Some(parameter.0)));
        deep(|| instance.verify().map_err(PyValueError::new_err))?;
        if is_type {
            let ty = Type::new(TypeKind::Dialect(instance));
            attributes::within_limits(ty.into()).and_then(|_| types::object(py, ty))
        } else {
            attributes::object(py, attributes::within_limits(Attr::new(AttrKind::Dialect(instance)))?)
        }
    }
}

#[pyclass(frozen)]
pub struct OpDefinition(pub Arc<OpDef>);

/// A name, and how many it stands for, as MLIR's bindings number that.
type Group = (Name, i8);

const ONE: i8 = 1;
const OPTIONAL: i8 = 0;
const VARIADIC: i8 = -1;

fn groups(values: &[ValueDef]) -> Vec<Group> {
    let size = |arity| match arity {
        Arity::One => ONE,
        Arity::Optional => OPTIONAL,
        Arity::Variadic | Arity::Nested(_) => VARIADIC,
    };
    values.iter().map(|value| (value.name, size(value.arity))).collect()
}

#[pymethods]
impl OpDefinition {
    #[getter]
    fn name(&self) -> Name {
        self.0.name
    }

    #[getter]
    fn summary(&self) -> &str {
        &self.0.docs.summary
    }

    #[getter]
    fn operands(&self) -> Vec<Group> {
        groups(&self.0.operands)
    }

    #[getter]
    fn results(&self) -> Vec<Group> {
        groups(&self.0.results)
    }

    /// Those that a builder works out itself count as optional.
    #[getter]
    fn attributes(&self) -> Vec<Group> {
        let is_derived = |name| self.0.operands.iter().any(|operand| operand.arity == Arity::Nested(name));
        let group = |attr: &AttrDef| {
            let is_optional = attr.optional || attr.default.is_some() || is_derived(attr.name);
            (attr.name, if is_optional { OPTIONAL } else { ONE })
        };
        self.0.attrs.iter().map(group).collect()
    }

    #[getter]
    fn regions(&self) -> Vec<Group> {
        self.0.regions.iter().map(|region| (region.name, if region.variadic { VARIADIC } else { ONE })).collect()
    }

    #[getter]
    fn successors(&self) -> Vec<Group> {
        self.0.successors.iter().map(|block| (block.name, if block.variadic { VARIADIC } else { ONE })).collect()
    }

    #[getter]
    fn infers_results(&self) -> bool {
        ResultInference::of(&self.0).is_some()
    }

    /// The class of its ops.
    fn view<'py>(&self, py: Python<'py>) -> Object<'py> {
        classes::view(py, &self.0).map(Bound::into_any)
    }
}
