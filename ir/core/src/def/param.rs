use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{AttrConstraint, AttrDef, Docs, Extensions, dialect_of};
use crate::render::Writer;
use crate::{Attr, AttrKind, Name, Part, Type, TypeKind};

type WriteParams = Arc<dyn Fn(&Instance, &mut Writer) + Send + Sync>;
type VerifyParams = Arc<dyn Fn(&Instance) -> Result<(), String> + Send + Sync>;
type AliasStem = Arc<dyn Fn(&Instance) -> Option<Cow<'static, str>> + Send + Sync>;

/// The definition of a dialect's type or attribute. Every parameter is held as an attribute.
#[derive(Clone, Default)]
pub struct ParamDef {
    /// With its dialect: `llvm.ptr`.
    pub name: Name,
    pub docs: Docs,
    pub params: Vec<AttrDef>,
    /// The parameter that holds an attribute's own `: type`.
    pub self_type: Option<usize>,
    /// The names of its C++ class, traits and interfaces.
    pub tags: Vec<Name>,
    /// Tells apart several definitions of one name, and versions of one that is being edited. Zero if it is built in.
    pub fingerprint: u64,
    /// Writes what follows the name. Without it, that is `<a, b>`.
    pub write: Option<WriteParams>,
    pub verify: Option<VerifyParams>,
    /// The stem of the alias that it is printed through.
    pub alias: Option<AliasStem>,
    pub extensions: Extensions,
}

/// A dialect's type or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub def: Arc<ParamDef>,
    /// `None` for an optional parameter that is absent.
    pub params: Box<[Option<Attr>]>,
}

impl ParamDef {
    pub fn new(name: Name, summary: &'static str) -> Self {
        Self { name, docs: Docs::new(summary), ..Self::default() }
    }

    pub fn param(mut self, name: Name, constraint: impl Into<AttrConstraint>) -> Self {
        self.params.push(AttrDef { name, constraint: constraint.into(), optional: false, default: None });
        self
    }

    pub fn optional_param(mut self, name: Name, constraint: impl Into<AttrConstraint>, default: Option<Attr>) -> Self {
        self.params.push(AttrDef { name, constraint: constraint.into(), optional: true, default });
        self
    }

    pub fn verifier(self, verify: impl Fn(&Instance) -> Result<(), String> + Send + Sync + 'static) -> Self {
        Self { verify: Some(Arc::new(verify)), ..self }
    }

    pub(crate) fn is_imported(&self) -> bool {
        self.fingerprint != 0
    }

    pub fn dialect(&self) -> Name {
        dialect_of(self.name)
    }

    pub fn mnemonic(&self) -> Name {
        self.name.split_once('.').map_or("", |(_, mnemonic)| mnemonic)
    }

    /// Parameters that are left out take their defaults.
    pub fn instance(self: &Arc<Self>, params: impl IntoIterator<Item = Option<Attr>>) -> Instance {
        let mut given = params.into_iter();
        let params = self.params.iter().map(|param| given.next().flatten().or_else(|| param.default.clone())).collect();
        Instance { def: self.clone(), params }
    }

    pub fn ty(self: &Arc<Self>, params: impl IntoIterator<Item = Attr>) -> Type {
        Type::new(TypeKind::Dialect(self.instance(params.into_iter().map(Some))))
    }

    pub fn attr(self: &Arc<Self>, params: impl IntoIterator<Item = Attr>) -> Attr {
        Attr::new(AttrKind::Dialect(self.instance(params.into_iter().map(Some))))
    }
}

impl Instance {
    pub fn param(&self, name: &str) -> Option<&Attr> {
        self.params.get(self.def.params.iter().position(|param| param.name == name)?)?.as_ref()
    }

    /// The first of its constraints and rules that it breaks.
    pub fn verify(&self) -> Result<(), String> {
        for (param, value) in self.def.params.iter().zip(&self.params) {
            if value.as_ref().is_some_and(|value| param.constraint.allows(value) == Some(false)) {
                return Err(format!("failed to verify '{}': {}", param.name, param.constraint.summary));
            }
        }
        let is_fully_read = self.params.iter().flatten().all(|param| !param.contents().inexact);
        match &self.def.verify {
            Some(verify) if is_fully_read => verify(self),
            _ => Ok(()),
        }
    }

    pub(crate) fn self_type(&self) -> Option<Type> {
        self.params.get(self.def.self_type?)?.as_ref()?.as_type()
    }

    pub(crate) fn for_each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.params.iter().flatten().for_each(|param| visit(Part::Attr(param)));
    }

    pub(crate) fn alias(&self) -> Option<Cow<'static, str>> {
        self.def.alias.as_ref()?(self)
    }

    pub(crate) fn write(&self, writer: &mut Writer) {
        self.write_stripped(writer.text(self.def.mnemonic()));
    }

    /// Writes what follows the name, and returns whether there is anything.
    pub(crate) fn write_stripped(&self, writer: &mut Writer) -> bool {
        let start = writer.out.len();
        match &self.def.write {
            Some(write) => write(self, writer),
            None if self.params.is_empty() => {}
            None => _ = writer.text("<").list(self.params.iter().flatten(), Writer::attr).text(">"),
        }
        writer.out.len() > start
    }
}

impl PartialEq for ParamDef {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.fingerprint) == (other.name, other.fingerprint)
    }
}

impl Eq for ParamDef {}

impl Hash for ParamDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl std::fmt::Debug for ParamDef {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
