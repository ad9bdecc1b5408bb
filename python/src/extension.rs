//! Dialects that are defined at run time. Their classes are lowered by the code that the static reader uses.

use std::sync::Arc;

use mlir_core::intern;
use mlir_import::irdl::{self, Base, DialectSpec, ItemKind, ItemSpec};
use mlir_import::python::{self, Annotation as Inner, Field, OpTraits, Source, library_trait};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::attributes::PyAttribute;
use crate::context::Context;
use crate::definitions::DialectDefinition;
use crate::operation::Operation;
use crate::stack::deep;
use crate::text;

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Annotation(Inner);

#[pymethods]
impl Annotation {
    #[classattr]
    const ANY: Self = Self(Inner::Any);
    #[classattr]
    const NONE: Self = Self(Inner::None);
    #[classattr]
    const REGION: Self = Self(Inner::Region);

    #[staticmethod]
    fn builtin_class(name: &str) -> Option<Self> {
        Inner::builtin_class(name).map(Self)
    }

    #[staticmethod]
    fn dialect_class(name: &str, is_type: bool) -> Self {
        Self(Inner::Class(Base { is_type, name: intern(name), is_symbol: true }))
    }

    #[staticmethod]
    fn exactly(attribute: PyAttribute) -> Self {
        Self(Inner::Exactly(attribute.0))
    }

    #[staticmethod]
    fn union(choices: Vec<Self>) -> Self {
        Self(Inner::union(choices.into_iter().map(|choice| choice.0)))
    }

    /// The instances of this class of a dialect's whose parameters meet these constraints.
    fn parametric(&self, parameters: Vec<Self>) -> PyResult<Self> {
        let Inner::Class(base) = self.0 else { return Err(PyTypeError::new_err("only a class takes parameters")) };
        Ok(Self(Inner::Parametric(base, parameters.into_iter().map(|parameter| parameter.0).collect())))
    }

    fn type_variable(&self, id: u64) -> Self {
        Self(Inner::TypeVar { id, bound: Arc::new(self.0.clone()) })
    }

    fn operand(&self) -> Self {
        Self(Inner::Operand(Arc::new(self.0.clone())))
    }

    fn result(&self) -> Self {
        Self(Inner::Result(Arc::new(self.0.clone())))
    }

    fn sequence(&self) -> Self {
        Self(Inner::Sequence(Arc::new(self.0.clone())))
    }
}

/// A class of ops, types or attributes, as a tuple from Python.
#[derive(FromPyObject)]
pub struct Item(
    /// Its kind: `Operation`, `Type` or `Attribute`.
    String,
    /// Its name, without the dialect's.
    String,
    /// The names of its traits, with `None` for one that is not the library's.
    Vec<Option<String>>,
    /// Its fields.
    Vec<(String, Annotation)>,
);

fn lower(dialect: &str, Item(kind, name, traits, fields): Item) -> PyResult<ItemSpec> {
    let kind = match &*kind {
        "Type" => ItemKind::Type,
        "Attribute" => ItemKind::Attribute,
        _ => ItemKind::Operation,
    };
    let traits = traits.iter().map(|name| name.as_deref().and_then(library_trait).unwrap_or(OpTraits::UNREAD));
    let traits = traits.fold(OpTraits::default(), OpTraits::and).flags();
    let fields: Vec<Field> = fields
        .into_iter()
        .map(|(name, annotation)| Field { name: intern(&name), annotation: annotation.0, origin: None })
        .collect();

    let item = ItemSpec { kind, name: intern(&name), traits, ..ItemSpec::default() };
    match python::lower(item, &fields, &mut Vec::new()) {
        Some(item) if !item.variables.contains(&irdl::Constraint::Unknown) => Ok(item),
        _ => {
            let message = format!("a field of '{dialect}.{name}' has an annotation that IRDL cannot express");
            Err(PyTypeError::new_err(message))
        }
    }
}

/// Defines the dialect, and loads it into the context.
#[pyfunction]
pub fn define_dialect(name: &str, items: Vec<Item>, context: &Context) -> PyResult<DialectDefinition> {
    let dialect = deep(|| {
        let items = items.into_iter().map(|item| lower(name, item)).collect::<PyResult<_>>()?;
        Ok(Arc::new(DialectSpec { name: intern(name), items, ..DialectSpec::default() }.define()))
    })?;
    context.load(dialect.clone())?;
    Ok(DialectDefinition(dialect))
}

/// Loads the `irdl.dialect`s of a module into its context.
#[pyfunction]
pub fn load_irdl(module: &Operation) -> PyResult<()> {
    module.handle()?.with(|held, id| {
        text::verify(held.store, id, "Unable to load the dialects")?;
        let specs = deep(|| Ok(irdl::read(held.ir().op(id), &|_| None)))?;
        specs.into_iter().try_for_each(|spec| held.context().load(Arc::new(spec.define())))
    })
}

/// The IRDL that the editor and the command line read from Python source, which they never run.
#[pyfunction]
pub fn static_irdl(source: &str) -> String {
    let dialects = python::read(&[Source { path: "source.py", text: source }]).dialects;
    dialects.into_iter().map(|spec| irdl::emit(&spec.define())).collect()
}
