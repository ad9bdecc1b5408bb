//! From the annotations of a class's fields to constraints.

use std::sync::Arc;

use mlir_core::def::{Arity, Origin};
use mlir_core::{Attr, Name, intern};
use rustc_hash::FxHashMap;

use crate::Remark;
use crate::classes::{BuiltinClass, REGISTERED};
use crate::irdl::{Base, Constraint, Entry, ItemKind, ItemSpec, RegionSpec, Variable};

/// Parts of one field's annotation. Aliases share theirs, so a short text can have very many.
const MAX_PARTS: usize = 1000;

#[derive(Clone, Debug)]
pub enum Annotation {
    Any,
    None,
    /// Equal `id`s within a class stand for the same type.
    TypeVar {
        id: u64,
        bound: Arc<Annotation>,
    },
    /// `a | b`, `Union[a, b]`, and `Optional[a]` with `None`.
    Union(Arc<[Annotation]>),
    /// `IntegerType`
    Class(Base),
    /// `IntegerType[32]`
    Exactly(Attr),
    /// `VectorType[…]`: one instance of the class, but we cannot tell which.
    OneOfClass(Base),
    /// `MyType[IntegerType, T]`: a dialect's own class, with a constraint for each of its fields.
    Parametric(Base, Arc<[Annotation]>),
    Operand(Arc<Annotation>),
    Result(Arc<Annotation>),
    Sequence(Arc<Annotation>),
    Region,
    /// Types or attributes of a class that IRDL cannot name, or that we could not read.
    UnknownClass,
    /// It cannot be told without running the code.
    Unknown,
}

impl Annotation {
    /// The class of that name in `mlir.ir`.
    pub fn builtin_class(name: &str) -> Option<Self> {
        let name = match name {
            "DictAttr" => "DictionaryAttr",
            "DenseElementsAttr" => "DenseIntOrFPElementsAttr",
            _ => name,
        };
        let registered = match BuiltinClass::named(name)? {
            _ if matches!(name, "Type" | "Attribute") => return Some(Self::Any),
            BuiltinClass::Float(format) => intern(&format!("!builtin.{}", format.name())),
            _ => REGISTERED.iter().find(|(_, class)| *class == name)?.0,
        };
        Base::parse(registered).map(Self::Class)
    }

    /// Flattens nested unions and drops repeated choices, as Python does.
    pub fn union(choices: impl IntoIterator<Item = Self>) -> Self {
        let flattened = |choice| if let Self::Union(inner) = choice { inner.to_vec() } else { vec![choice] };
        let mut choices = choices.into_iter();
        // In `a | b | c`, the first is the union so far, which has no repeats.
        let mut distinct = choices.next().map(flattened).unwrap_or_default();
        for (choice, count) in choices.flat_map(flattened).zip(distinct.len()..) {
            if count >= MAX_PARTS {
                return Self::Unknown;
            }
            if !distinct.iter().any(|earlier| earlier.repeats(&choice)) {
                distinct.push(choice);
            }
        }
        match &distinct[..] {
            [only] => only.clone(),
            _ => Self::Union(distinct.into()),
        }
    }

    fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any, Self::Any) | (Self::None, Self::None) | (Self::Unknown, Self::Unknown) => true,
            (Self::TypeVar { id: a, .. }, Self::TypeVar { id: b, .. }) => a == b,
            (Self::Class(a), Self::Class(b)) => a == b,
            (Self::Exactly(a), Self::Exactly(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub annotation: Annotation,
    pub origin: Option<Origin>,
}

/// Fills `item` from the fields of its class, inherited ones first. Returns `None` if it cannot be told what kind of
/// part some field is.
pub fn lower(item: ItemSpec, fields: &[Field], remarks: &mut Vec<Remark>) -> Option<ItemSpec> {
    let mut lowering = Lowering { item, ..Lowering::default() };
    let mut is_known = true;
    for field in fields {
        lowering.parts_left = MAX_PARTS;
        lowering.met_unknown = false;
        let message = match lowering.add(field) {
            Some(()) if lowering.met_unknown => {
                "this constraint cannot be read without running the code, so it is not checked in full"
            }
            Some(()) => continue,
            None => {
                is_known = false;
                "this field cannot be read without running the code, so uses of its class are not checked"
            }
        };
        if let Some(origin) = &field.origin {
            remarks.push(Remark::hint(origin.clone(), message));
        }
    }
    is_known.then_some(lowering.item)
}

#[derive(Default)]
struct Lowering {
    item: ItemSpec,
    type_variables: FxHashMap<u64, Variable>,
    exact: FxHashMap<Attr, Variable>,
    /// This and `met_unknown` are of the current field.
    parts_left: usize,
    met_unknown: bool,
}

impl Lowering {
    fn add(&mut self, Field { name, annotation, .. }: &Field) -> Option<()> {
        let (arity, annotation) = match annotation {
            Annotation::Sequence(inner) => (Arity::Variadic, &**inner),
            Annotation::Union(choices) => match &choices[..] {
                [inner, Annotation::None] | [Annotation::None, inner] => (Arity::Optional, inner),
                _ => (Arity::One, annotation),
            },
            _ => (Arity::One, annotation),
        };
        type Entries = fn(&mut ItemSpec) -> &mut Vec<Entry>;
        let (constraint, entries): (_, Entries) = match annotation {
            Annotation::Operand(inner) => (&**inner, |item| &mut item.operands),
            Annotation::Result(inner) => (&**inner, |item| &mut item.results),
            _ if arity != Arity::One => return None,
            _ if self.item.kind != ItemKind::Operation => (annotation, |item| &mut item.parameters),
            Annotation::Region => {
                self.item.regions.push(RegionSpec { name, ..RegionSpec::default() });
                return Some(());
            }
            // It may as well be an alias of an operand.
            Annotation::Unknown => return None,
            _ => (annotation, |item| &mut item.attributes),
        };
        let variable = self.constraint(constraint);
        entries(&mut self.item).push(Entry { name, variable, arity });
        Some(())
    }

    fn constraint(&mut self, annotation: &Annotation) -> Variable {
        self.parts_left = self.parts_left.saturating_sub(1);
        let constraint = match annotation {
            _ if self.parts_left == 0 => Constraint::Unknown,
            Annotation::Any => Constraint::Any,
            Annotation::Class(base) | Annotation::OneOfClass(base) => Constraint::Base(*base),
            Annotation::Union(choices) => {
                Constraint::AnyOf(choices.iter().map(|choice| self.constraint(choice)).collect())
            }
            Annotation::Parametric(base, parameters) => {
                Constraint::Parametric(*base, parameters.iter().map(|parameter| self.constraint(parameter)).collect())
            }
            Annotation::Exactly(attr) => {
                return *self.exact.entry(attr.clone()).or_insert_with(|| self.item.add(Constraint::Is(attr.clone())));
            }
            Annotation::TypeVar { id, bound } => {
                let variable = self.type_variables.get(id).copied().unwrap_or_else(|| self.constraint(bound));
                self.type_variables.insert(*id, variable);
                return variable;
            }
            _ => Constraint::Unknown,
        };
        self.met_unknown |= constraint == Constraint::Unknown || matches!(annotation, Annotation::OneOfClass(_));
        self.item.add(constraint)
    }
}
