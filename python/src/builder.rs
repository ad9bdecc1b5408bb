//! Builds ops of one definition from Python arguments.

use std::sync::Arc;

use mlir_core::def::{Arity, Form, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Traits};
use mlir_core::{Attr, OpId, Type, Types, ValueId};
use mlir_syntax::format::ResultInference;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use smallvec::{SmallVec, smallvec};

use crate::arena::Handle;
use crate::classes::Object;
use crate::coerce;
use crate::definitions::OpDefinition;
use crate::edit::{self, Parts};
use crate::lists::ValueList;
use crate::location::PyLocation;
use crate::operation::{Operation, View};
use crate::structure::PyBlock;
use crate::types::PyType;
use crate::value::{self, Found};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Result,
    Operand,
    Attribute,
    Successor,
    /// How many there are of a variadic one.
    Region,
}

/// As `Parameter` in `_signatures.py`.
#[derive(FromPyObject)]
struct Parameter {
    name: String,
    /// Its name in the function, where the class spells it another way.
    snake_name: String,
    #[pyo3(from_py_with = role)]
    role: Role,
    /// Among the definition's of that role.
    position: usize,
    is_required: bool,
}

fn role(name: &Bound<PyAny>) -> PyResult<Role> {
    Ok(match name.extract()? {
        "result" => Role::Result,
        "operand" => Role::Operand,
        "attribute" => Role::Attribute,
        "successor" => Role::Successor,
        _ => Role::Region,
    })
}

#[pyclass(frozen, subclass)]
pub struct Builder {
    def: Arc<OpDef>,
    /// The required ones come first, and may be given by position.
    parameters: Vec<Parameter>,
    /// Their indices, in the order of the definition.
    order: Vec<usize>,
    fixed_results: Vec<Type>,
    inference: Option<ResultInference>,
    /// Whether to write the sizes of the groups.
    sizes_operands: bool,
    sizes_results: bool,
}

/// One for each parameter, then `loc` and `ip`.
type Arguments<'py> = SmallVec<[Option<Bound<'py, PyAny>>; 8]>;

fn sizes_attr(sizes: &[usize]) -> Attr {
    Attr::i32_array(sizes.iter().map(|&size| size as i64))
}

impl Builder {
    fn bind<'py>(&self, args: &Bound<'py, PyTuple>, kwargs: Option<&Bound<'py, PyDict>>) -> PyResult<Arguments<'py>> {
        let count = self.parameters.len();
        let fail = |message: String| Err(PyTypeError::new_err(message));
        let required = self.parameters.iter().take_while(|parameter| parameter.is_required).count();
        if args.len() > required {
            return fail("too many positional arguments".into());
        }
        let mut bound: Arguments = args.iter().map(Some).collect();
        bound.resize(count + 2, None);
        for (key, value) in kwargs.into_iter().flatten() {
            let key: &str = key.extract()?;
            let own = self.parameters.iter().position(|parameter| parameter.name == key || parameter.snake_name == key);
            match own.or_else(|| Some(count + ["loc", "ip"].iter().position(|name| *name == key)?)) {
                Some(index) if bound[index].is_some() => return fail(format!("multiple values for argument '{key}'")),
                Some(index) => bound[index] = Some(value).filter(|value| index < required || !value.is_none()),
                None => return fail(format!("got an unexpected keyword argument '{key}'")),
            }
        }
        match bound[..required].iter().position(Option::is_none) {
            Some(missing) => fail(format!("missing a required argument: '{}'", self.parameters[missing].name)),
            None => Ok(bound),
        }
    }

    /// Adds one argument to the op's parts.
    fn add(&self, parts: &mut Parts, parameter: &Parameter, given: &Bound<PyAny>) -> PyResult<()> {
        let def = &self.def;
        let position = parameter.position;
        match parameter.role {
            Role::Result if def.results[position].arity == Arity::Optional && given.is_none() => {}
            Role::Result if matches!(def.results[position].arity, Arity::One | Arity::Optional) => {
                parts.new.results.push(given.cast::<PyType>()?.get().0);
            }
            Role::Result => parts.new.results.extend(given.extract::<Vec<PyType>>()?.iter().map(|ty| ty.0)),
            Role::Operand => match def.operands[position].arity {
                Arity::One | Arity::Optional => parts.operands.push(value::handle(given)?),
                Arity::Variadic => parts.operands.extend(value::handles(given)?),
                Arity::Nested(sizes) => {
                    let groups: Vec<_> = given.try_iter()?.map(|it| value::handles(&it?)).collect::<PyResult<_>>()?;
                    parts.new.set(sizes, sizes_attr(&groups.iter().map(SmallVec::len).collect::<Vec<_>>()));
                    parts.operands.extend(groups.into_iter().flatten());
                }
            },
            Role::Attribute => {
                let declared = &def.attrs[position];
                let is_flag = matches!(declared.constraint.form, Form::Unit);
                if !is_flag || given.is_truthy()? {
                    parts.new.set(declared.name, coerce::attribute(&declared.constraint, given)?);
                }
            }
            Role::Successor if def.successors[position].variadic => {
                parts.successors.extend(given.extract::<Vec<Bound<PyBlock>>>()?.iter().map(|it| it.get().0.clone()));
            }
            Role::Successor => parts.successors.push(given.cast::<PyBlock>()?.get().0.clone()),
            Role::Region => parts.regions += given.extract::<u32>()? as usize,
        }
        Ok(())
    }

    fn build(&self, args: &Bound<PyTuple>, kwargs: Option<&Bound<PyDict>>) -> PyResult<Handle<OpId>> {
        let py = args.py();
        let def = &self.def;
        let bound = self.bind(args, kwargs)?;
        let mut parts = Parts { regions: def.regions.iter().filter(|it| !it.variadic).count(), ..Parts::default() };
        parts.new.results.extend_from_slice(&self.fixed_results);
        let mut operand_sizes: SmallVec<[usize; 8]> = smallvec![0; def.operands.len()];
        let mut result_sizes: SmallVec<[usize; 8]> = smallvec![0; def.results.len()];
        for &index in &self.order {
            let Some(given) = &bound[index] else { continue };
            let parameter = &self.parameters[index];
            let operands_before = parts.operands.len();
            let results_before = parts.new.results.len();
            self.add(&mut parts, parameter, given).inspect_err(|error| {
                _ = error.add_note(py, format!("in the argument '{}' of '{}'", parameter.name, def.name));
            })?;
            match parameter.role {
                Role::Operand => operand_sizes[parameter.position] = parts.operands.len() - operands_before,
                Role::Result => result_sizes[parameter.position] = parts.new.results.len() - results_before,
                _ => {}
            }
        }
        if self.sizes_operands {
            parts.new.set(OPERAND_SEGMENTS, sizes_attr(&operand_sizes));
        }
        if self.sizes_results {
            parts.new.set(RESULT_SEGMENTS, sizes_attr(&result_sizes));
        }
        let [loc, ip] = &bound[self.parameters.len()..] else { unreachable!("`bind` adds the two") };
        let loc = loc.as_ref().map(|loc| loc.cast::<PyLocation>()).transpose()?;
        edit::create(py, parts, loc.map(Bound::get), ip.as_ref(), |held, new| {
            held.context().require(def.dialect())?;
            if let Some(inference) = &self.inference {
                let types: Types = new.operands.iter().map(|&id: &ValueId| held.ir().value(id).ty()).collect();
                let failure = || PyValueError::new_err(format!("cannot infer the result types of '{}'", def.name));
                new.results = inference.types(def, &types, &operand_sizes, &new.attrs).ok_or_else(failure)?;
            }
            Ok(def.clone())
        })
    }
}

#[pymethods]
impl Builder {
    /// With no parameter for a result, the types are the fixed ones or else are inferred.
    #[new]
    fn new(
        definition: &OpDefinition,
        parameters: Vec<Parameter>,
        fixed_results: Vec<PyType>,
        sized: (bool, bool),
    ) -> Self {
        let def = definition.0.clone();
        let mut order: Vec<usize> = (0..parameters.len()).collect();
        order.sort_by_key(|&index| (parameters[index].role, parameters[index].position));
        let is_told = !fixed_results.is_empty() || parameters.iter().any(|parameter| parameter.role == Role::Result);
        let (sizes_operands, sizes_results) = sized;
        Self {
            inference: if is_told || def.results.is_empty() { None } else { ResultInference::of(&def) },
            fixed_results: fixed_results.iter().map(|ty| ty.0).collect(),
            sizes_operands: sizes_operands || def.has(Traits::OPERAND_SEGMENTS),
            sizes_results: sizes_results || def.has(Traits::RESULT_SEGMENTS),
            def,
            parameters,
            order,
        }
    }

    /// Builds the op of a new view.
    fn initialize(&self, view: &Operation, args: &Bound<PyTuple>, kwargs: &Bound<PyDict>) -> PyResult<()> {
        view.set(self.build(args, Some(kwargs))?)
    }

    /// Returns the op's one result, its several results, or with none the op.
    #[pyo3(signature = (*args, **kwargs))]
    fn __call__<'py>(&self, args: &Bound<'py, PyTuple>, kwargs: Option<&Bound<'py, PyDict>>) -> Object<'py> {
        let py = args.py();
        let op = self.build(args, kwargs)?;
        let (count, first) = op.read(|held, id| {
            let results = held.ir().op(id).results();
            (results.len(), results.get(0).map(|first| Found::of(held, first)))
        })?;
        match first {
            None => View(op, self.def.clone()).object(py),
            Some(only) if count == 1 => only.object(py),
            Some(_) => ValueList::results(op).into_bound_py_any(py),
        }
    }
}
