use std::sync::Arc;

use super::{CowStr, EnumDef, ParamDef};
use crate::{Attr, AttrKind, Type, TypeKind};

/// True, false, or `None` where we cannot know. What we cannot know is never an error.
pub type Truth = Option<bool>;

type Test<T> = Arc<dyn Fn(&T) -> Truth + Send + Sync>;

#[derive(Clone)]
pub struct TypeConstraint {
    /// As upstream's errors word it, after "must be".
    pub summary: CowStr,
    test: Option<Test<Type>>,
    /// The test reads types that we keep as text, so its refusal of one stands.
    reads_text: bool,
    /// The only type that it allows, which a format then need not spell.
    pub buildable: Option<Type>,
    /// The only dialect type that it allows, whose name a format then leaves out.
    pub instance_of: Option<Arc<ParamDef>>,
}

impl TypeConstraint {
    pub fn any() -> Self {
        Self { summary: "any type".into(), test: None, reads_text: false, buildable: None, instance_of: None }
    }

    pub fn new(summary: impl Into<CowStr>, test: impl Fn(Type) -> bool + Send + Sync + 'static) -> Self {
        Self::three_valued(summary, move |ty| Some(test(ty)))
    }

    pub fn three_valued(summary: impl Into<CowStr>, test: impl Fn(Type) -> Truth + Send + Sync + 'static) -> Self {
        Self { summary: summary.into(), test: Some(Arc::new(move |ty| test(*ty))), ..Self::any() }
    }

    pub fn exactly(summary: impl Into<CowStr>, only: Type) -> Self {
        Self { buildable: Some(only), ..Self::new(summary, move |ty| ty == only) }
    }

    pub fn instance(def: &Arc<ParamDef>) -> Self {
        let name = def.name;
        let buildable = def.params.is_empty().then(|| def.ty([]));
        let test = move |ty: Type| matches!(ty.kind(), TypeKind::Dialect(instance) if instance.def.name == name);
        Self { buildable, instance_of: Some(def.clone()), ..Self::new(def.docs.summary.clone(), test) }
    }

    /// Either constraint, summarised as "this or that".
    pub fn or(self, other: Self) -> Self {
        Self::three_valued(format!("{} or {}", self.summary, other.summary), move |ty| {
            match (self.allows(ty), other.allows(ty)) {
                (Some(true), _) | (_, Some(true)) => Some(true),
                (first, second) => first.and(second),
            }
        })
    }

    /// Says that the test itself answers `None` for a type that it cannot read.
    pub fn reading_text(self) -> Self {
        Self { reads_text: true, ..self }
    }

    pub fn summarized(self, summary: impl Into<CowStr>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    #[inline]
    pub fn allows(&self, ty: Type) -> Truth {
        let Some(test) = &self.test else { return Some(true) };
        test(&ty).filter(|&allowed| allowed || self.reads_text || !ty.contents().inexact)
    }
}

/// How a format spells an op's attribute, or a parameter of a type or attribute.
#[derive(Clone, Default)]
pub enum Form {
    /// In full.
    #[default]
    Any,
    /// A number, boolean or string with no `: type`, since that is always this one.
    Typed(Type),
    /// Its presence is the value.
    Unit,
    /// A string, written `@name`.
    SymbolName,
    /// A string, written as a bare word.
    Keyword,
    /// An integer, written as its cases.
    Enum(Arc<EnumDef>),
    /// An `array<…>` of this element type, written `[1, 2]`.
    DenseArray(Type),
    /// This dialect attribute, without its name.
    Instance(Arc<ParamDef>),
    /// A type; without its name if it is always this dialect type.
    Type(Option<Arc<ParamDef>>),
    /// An array whose items have commas between them and no brackets.
    List(Box<Form>),
    /// Only C++ knows.
    Foreign,
}

#[derive(Clone)]
pub struct AttrConstraint {
    /// As upstream's errors word it, after "failed to satisfy constraint:".
    pub summary: CowStr,
    test: Option<Test<Attr>>,
    pub form: Form,
}

impl AttrConstraint {
    pub fn any() -> Self {
        Self { summary: "any attribute".into(), test: None, form: Form::Any }
    }

    pub fn new(summary: impl Into<CowStr>, test: impl Fn(&Attr) -> bool + Send + Sync + 'static) -> Self {
        Self::three_valued(summary, move |attr| Some(test(attr)))
    }

    pub fn three_valued(summary: impl Into<CowStr>, test: impl Fn(&Attr) -> Truth + Send + Sync + 'static) -> Self {
        Self { summary: summary.into(), test: Some(Arc::new(test)), form: Form::Any }
    }

    pub fn instance(def: &Arc<ParamDef>) -> Self {
        let name = def.name;
        let test = move |attr: &Attr| matches!(attr.kind(), AttrKind::Dialect(instance) if instance.def.name == name);
        Self::new(def.docs.summary.clone(), test).written(Form::Instance(def.clone()))
    }

    /// An integer that is one of the enum's values.
    pub fn enumerated(def: &Arc<EnumDef>) -> Self {
        let values: Vec<String> = def.cases.iter().map(|case| case.value.to_string()).collect();
        let summary =
            format!("allowed {}-bit signless integer cases: {}", def.storage.width().unwrap_or(0), values.join(", "));
        let cases = def.clone();
        let test = move |attr: &Attr| {
            attr.ty() == Some(cases.storage)
                && attr.as_int().and_then(|int| int.to_u64()).is_some_and(|value| cases.allows(value))
        };
        Self::new(summary, test).written(Form::Enum(def.clone()))
    }

    /// Narrows it, with `summary` added to its own.
    pub fn and(self, summary: &str, test: impl Fn(&Attr) -> bool + Send + Sync + 'static) -> Self {
        let form = self.form.clone();
        Self::three_valued(format!("{} {summary}", self.summary), move |attr| Some(self.allows(attr)? && test(attr)))
            .written(form)
    }

    pub fn written(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub fn summarized(self, summary: impl Into<CowStr>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    #[inline]
    pub fn allows(&self, attr: &Attr) -> Truth {
        let Some(test) = &self.test else { return Some(true) };
        test(attr).filter(|&allowed| allowed || !attr.contents().inexact)
    }
}

// So that declarations can pass one constraint to many operands.
impl From<&TypeConstraint> for TypeConstraint {
    fn from(constraint: &Self) -> Self {
        constraint.clone()
    }
}

impl From<&AttrConstraint> for AttrConstraint {
    fn from(constraint: &Self) -> Self {
        constraint.clone()
    }
}
