//! ODS: the TableGen records that define MLIR's dialects.
//!
//! An [`Ods`] indexes the records of its root files once. Each dialect is then imported when it is asked for, by an
//! `Importer`, whose methods are spread over this folder's files by what they import.

mod constraints;
mod docs;
mod index;
mod missing;
mod ops;
mod params;
mod predicates;
mod properties;
mod supplied;
mod traits;

use std::sync::Arc;

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, OpDef, ParamDef, TypeConstraint};
use mlir_core::{Attr, Name, intern};
use mlir_syntax::{Syntax, SyntaxForm};
use mlir_tablegen::{Record, RecordId, Records};
use rustc_hash::FxHashMap;

pub(crate) use self::docs::unindented;
use self::index::{Handle, Index};
pub use self::supplied::{Formats, Supplied};
use crate::Remark;

/// The records of some roots, indexed by dialect and by C++ name. A dialect is the union of what all the roots add to
/// it, so conflicting definitions of one dialect belong in different `Ods`.
pub struct Ods {
    roots: Vec<Arc<Records>>,
    index: Index,
    formats: Formats,
}

impl Ods {
    pub fn new(roots: Vec<Arc<Records>>) -> Self {
        Self { index: Index::new(&roots), roots, formats: Formats::default() }
    }

    pub fn with_formats(self, formats: Formats) -> Self {
        Self { formats, ..self }
    }

    /// Each dialect that a root declares, even if it only includes the declaration.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.index.dialects.keys().copied()
    }

    /// Imports one dialect. Its formats are compiled when each op is first met. Where it refers to a built-in type or
    /// attribute, it gets that definition.
    pub fn dialect(&self, name: &str) -> Option<Dialect> {
        let contents = self.index.dialects.get(name)?;
        let mut importer = Importer::new(self);
        let record = self.item(contents.declaration);
        let is_open = contents.may_be_incomplete || record.flag("isExtensible");
        let mut dialect = Dialect { name: intern(name), docs: docs::of(record), ..Dialect::default() };
        dialect.has_unlisted_ops = is_open || contents.ops.is_empty();
        let are_params_listed = crate::hooks::params::are_all_listed(name)
            || !is_open
                && params::are_all_listed(record, "Type", !contents.types.is_empty())
                && params::are_all_listed(record, "Attribute", !contents.attrs.is_empty());
        dialect.has_unlisted_params = contents.may_be_incomplete || !are_params_listed;

        for &handle in &contents.types {
            dialect.add_type(&importer.param_def(self.item(handle)));
        }
        for &handle in &contents.attrs {
            dialect.add_attr(&importer.param_def(self.item(handle)));
        }
        crate::checks::attach_to_dialect(&mut dialect, record.text("cppNamespace"));
        let ops = contents.ops.iter().map(|&handle| importer.op(self.item(handle)));
        dialect.ops = ops.map(|def| (def.name, Arc::new(def))).collect();
        Some(dialect)
    }

    /// The faults in a dialect's definitions. This compiles all of its formats.
    pub fn check(&self, name: &str) -> Vec<Remark> {
        let Some(contents) = self.index.dialects.get(name) else { return Vec::new() };
        let mut importer = Importer::new(self);
        let mut remarks = contents.duplicates.clone();
        // A record that has errors has its diagnostics already, and may lack what its format names.
        let sound = |&handle: &Handle| Some(self.item(handle)).filter(|item| !item.is_incomplete());
        for item in contents.ops.iter().filter_map(sound) {
            let def = importer.op(item);
            if let Some(name) = repeated_name(&def) {
                let message = format!("'{}' has two parts named '{name}'", def.name);
                remarks.push(Remark::error(docs::origin(&item.record.location()), message));
            }
            // The format of an op with a C++ parser is our guess, and no fault of its author's.
            if !item.flag("hasCustomAssemblyFormat")
                && let Some(Syntax { form: SyntaxForm::Format(format), .. }) = def.get()
                && let Err(error) = format.compile(&def)
            {
                remarks.extend(docs::format_remark(item, &format.source, error));
            }
        }
        for item in contents.types.iter().chain(&contents.attrs).filter_map(sound) {
            if let (_, Some(error)) = importer.read_param_def(item) {
                remarks.extend(docs::format_remark(item, item.text("assemblyFormat"), &error));
            }
        }
        remarks
    }

    fn item(&self, Handle { root, id }: Handle) -> Item<'_> {
        Item { root, record: self.roots[root].record(id) }
    }
}

fn repeated_name(def: &OpDef) -> Option<Name> {
    let values = def.operands.iter().chain(&def.results).map(|value| value.name);
    let others = def.attrs.iter().map(|attr| attr.name).chain(def.regions.iter().map(|region| region.name));
    let mut seen = rustc_hash::FxHashSet::default();
    values.chain(others).find(|name| !name.is_empty() && !seen.insert(*name))
}

/// A record, and which root it is of.
#[derive(Clone, Copy)]
struct Item<'a> {
    root: usize,
    record: Record<'a>,
}

impl<'a> Item<'a> {
    fn handle(self) -> Handle {
        Handle { root: self.root, id: self.id() }
    }

    fn id(self) -> RecordId {
        self.record.id()
    }

    fn is_a(self, class: &str) -> bool {
        self.record.is_a(class)
    }

    /// Empty where the field is unset.
    fn text(self, field: &str) -> &'a str {
        mlir_core::cancel::poll();
        self.record.get(field).as_str().unwrap_or_default().trim()
    }

    fn flag(self, field: &str) -> bool {
        self.record.get(field).is_true()
    }

    fn with(self, record: Record<'a>) -> Self {
        Self { record, ..self }
    }

    fn child(self, field: &str) -> Option<Self> {
        self.record.get(field).as_record().map(|record| self.with(record))
    }

    fn children(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.record.get(field).records().map(move |record| self.with(record))
    }

    /// The records in a dag, each with its name or an empty one.
    fn arguments(self, field: &str) -> impl Iterator<Item = (Name, Self)> + use<'a> {
        let arguments = self.record.get(field).as_dag().into_iter().flat_map(|dag| dag.arguments());
        arguments
            .filter_map(move |(name, value)| Some((intern(name.unwrap_or_default()), self.with(value.as_record()?))))
    }

    /// It and what it wraps, such as the `baseAttr` of an `OptionalAttr`, from the outside in.
    fn layers(self, field: &'static str) -> impl Iterator<Item = Self> + use<'a> {
        // A record can name itself.
        std::iter::successors(Some(self), move |item| item.child(field)).take(32)
    }
}

/// Imports definitions, each shared constraint once.
struct Importer<'a> {
    ods: &'a Ods,
    /// The C++ namespace that names are looked up from.
    namespace: &'a str,
    type_constraints: FxHashMap<(Handle, &'a str), ImportedType>,
    attr_constraints: FxHashMap<(Handle, &'a str), ImportedAttr>,
    enums: FxHashMap<Handle, Arc<EnumDef>>,
    /// `None` while it is being imported.
    param_defs: FxHashMap<Handle, Option<Arc<ParamDef>>>,
    param_depth: usize,
}

#[derive(Clone)]
struct ImportedType {
    constraint: TypeConstraint,
    /// Its class may have a syntax of its own that we do not know.
    is_guess: bool,
}

#[derive(Clone)]
struct ImportedAttr {
    constraint: AttrConstraint,
    optional: bool,
    default: Option<Attr>,
    /// Its class may have a syntax of its own that we do not know.
    is_guess: bool,
}

impl<'a> Importer<'a> {
    fn new(ods: &'a Ods) -> Self {
        Self {
            ods,
            namespace: "",
            type_constraints: FxHashMap::default(),
            attr_constraints: FxHashMap::default(),
            enums: FxHashMap::default(),
            param_defs: FxHashMap::default(),
            param_depth: 0,
        }
    }
}
