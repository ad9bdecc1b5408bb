use std::any::Any;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CowStr, Docs, Extensions, OpDef, ParamDef, dialect_of};
use crate::{Name, Version};

#[derive(Clone, Default)]
pub struct Dialect {
    pub name: Name,
    pub docs: Docs,
    /// Each table is keyed by full name.
    pub ops: FxHashMap<Name, Arc<OpDef>>,
    pub types: FxHashMap<Name, Arc<ParamDef>>,
    pub attrs: FxHashMap<Name, Arc<ParamDef>>,
    /// It may have ops that are not listed, so an unknown name is opaque and no error.
    pub has_unlisted_ops: bool,
    /// Likewise for types and attributes.
    pub has_unlisted_params: bool,
    /// In generic form, MLIR lets any name pass as one of its ops.
    pub allows_unknown_ops: bool,
    pub extensions: Extensions,
}

impl Dialect {
    pub fn new(name: Name, summary: impl Into<CowStr>) -> Self {
        Self { name, docs: Docs::new(summary), ..Self::default() }
    }

    /// Declares an op by its full name, or reopens it, for the builder methods of [`OpDef`].
    pub fn op(&mut self, name: Name, summary: impl Into<CowStr>) -> &mut OpDef {
        Arc::make_mut(self.ops.entry(name).or_insert_with(|| Arc::new(OpDef::new(name, summary))))
    }

    /// Reopens a declared op, to attach folds and patterns that live in other files.
    ///
    /// # Panics
    /// If the dialect has no such op.
    pub fn extend(&mut self, name: &str) -> &mut OpDef {
        Arc::make_mut(self.ops.get_mut(name).unwrap_or_else(|| panic!("{name} is not declared")))
    }

    pub fn add_type(&mut self, def: &Arc<ParamDef>) -> &mut Self {
        self.types.insert(def.name, def.clone());
        self
    }

    pub fn add_attr(&mut self, def: &Arc<ParamDef>) -> &mut Self {
        self.attrs.insert(def.name, def.clone());
        self
    }

    pub fn with<T: Any + Send + Sync>(&mut self, extension: T) -> &mut Self {
        self.extensions.insert(extension);
        self
    }
}

/// The dialects that a file can use. An implementation may load each when it is first asked for.
pub trait Dialects {
    fn get(&self, name: &str) -> Option<Arc<Dialect>>;

    /// A second definition of a dialect, which is slower to get. It is asked only for what the first lacks.
    fn supplement(&self, _name: &str) -> Option<Arc<Dialect>> {
        None
    }

    /// Whether the file may be written for a later version of the dialect than ours. A keyword or an op that we have
    /// never heard of then makes the op opaque.
    fn may_be_newer(&self, _name: &str) -> bool {
        false
    }

    /// Whether the dialect is upstream's, from headers that merely happen to be here and may be older than the file.
    fn has_older_headers(&self, _name: &str) -> bool {
        false
    }

    /// Whether an installed compiler is known to have a dialect of this name, though it may ship no definition.
    fn is_installed(&self, _name: &str) -> bool {
        false
    }

    /// The version of MLIR that the user has set. With none, whatever one version reads is valid.
    fn version(&self) -> Option<Version> {
        None
    }

    /// The names that [`get`](Self::get) answers, for suggestions.
    fn names(&self) -> Vec<Name>;

    /// Why there is no such dialect and what to do about it, where more is known than that it was not found.
    fn why_missing(&self, _name: &str) -> Option<String> {
        None
    }

    fn op(&self, name: &str) -> Option<Arc<OpDef>> {
        let own = self.get(dialect_of(name))?.ops.get(name).cloned();
        own.or_else(|| self.supplement(dialect_of(name))?.ops.get(name).cloned())
    }
}

impl Dialects for Vec<Arc<Dialect>> {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        self.iter().find(|dialect| dialect.name == name).cloned()
    }

    fn names(&self) -> Vec<Name> {
        self.iter().map(|dialect| dialect.name).collect()
    }
}
