//! Which records make up each dialect, and which C++ names they define.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use mlir_core::{Name, intern};
use mlir_tablegen::{RecordId, Records};
use rustc_hash::FxHashMap;

use super::{Item, docs};
use crate::Remark;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Handle {
    pub root: usize,
    pub id: RecordId,
}

pub(super) struct Contents {
    pub declaration: Handle,
    pub ops: Vec<Handle>,
    pub types: Vec<Handle>,
    pub attrs: Vec<Handle>,
    pub duplicates: Vec<Remark>,
    /// A root that sees the dialect has errors, so definitions may be lost.
    pub may_be_incomplete: bool,
}

impl Contents {
    fn new(declaration: Handle) -> Self {
        Self {
            declaration,
            ops: Vec::new(),
            types: Vec::new(),
            attrs: Vec::new(),
            duplicates: Vec::new(),
            may_be_incomplete: false,
        }
    }
}

/// What a C++ name is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Entity {
    Op,
    Type,
    Attr,
    Enum,
    /// The class of the integer attributes that hold an enum.
    EnumAttr,
    Interface,
}

#[derive(Default)]
pub(super) struct Index {
    pub dialects: BTreeMap<Name, Contents>,
    /// By qualified name, with no leading `::`.
    entities: FxHashMap<String, (Entity, Handle)>,
}

/// `dialect.mnemonic`, for an op, a type or an attribute.
pub(super) fn full_name(item: Item<'_>) -> Name {
    let (dialect, mnemonic) = match item.child("opDialect") {
        Some(dialect) => (Some(dialect), item.text("opName")),
        None => (item.child("dialect"), item.text("mnemonic")),
    };
    let dialect = dialect.map_or("", |dialect| dialect.text("name"));
    intern(&[dialect, if dialect.is_empty() { "" } else { "." }, mnemonic].concat())
}

/// An op's C++ class is the name of its def without the prefix: `AddOp` for `Toy_AddOp`.
fn op_class(def: &str) -> &str {
    match def.split_once('_') {
        Some((prefix, class)) if !prefix.is_empty() => class,
        _ => def,
    }
}

impl Index {
    pub fn new(roots: &[Arc<Records>]) -> Self {
        let mut index = Self::default();
        let mut members = FxHashMap::default();
        for (root, records) in roots.iter().enumerate() {
            let all = |class| records.defs_of(class).map(move |record| Item { root, record });
            let has_errors = records.diagnostics().iter().any(|diagnostic| diagnostic.is_error());
            for dialect in all("Dialect") {
                let contents = index.dialects.entry(intern(dialect.text("name")));
                contents.or_insert_with(|| Contents::new(dialect.handle())).may_be_incomplete |= has_errors;
            }
            for op in all("Op") {
                let class = op_class(op.record.name());
                index.define(op.text("cppNamespace"), class, Entity::Op, op);
                index.add_member(&mut members, Entity::Op, op);
            }
            for (class, entity) in [("TypeDef", Entity::Type), ("AttrDef", Entity::Attr)] {
                for def in all(class) {
                    let namespace = def.child("dialect").map_or("", |dialect| dialect.text("cppNamespace"));
                    index.define(namespace, def.text("cppClassName"), entity, def);
                    index.add_member(&mut members, entity, def);
                }
            }
            for def in all("EnumInfo").chain(all("EnumAttrInfo")) {
                index.define(def.text("cppNamespace"), def.text("className"), Entity::Enum, def);
                if def.flag("genSpecializedAttr") {
                    index.define(def.text("cppNamespace"), def.text("specializedAttrClassName"), Entity::EnumAttr, def);
                }
            }
            for def in all("TypeInterface").chain(all("AttrInterface")) {
                index.define(def.text("cppNamespace"), def.text("cppInterfaceName"), Entity::Interface, def);
            }
        }
        index
    }

    fn define(&mut self, namespace: &str, name: &str, entity: Entity, item: Item<'_>) {
        let namespace = namespace.trim_start_matches(':');
        let path = [namespace, if namespace.is_empty() { "" } else { "::" }, name].concat();
        self.entities.entry(path).or_insert((entity, item.handle()));
    }

    /// Many roots include the same definition. Two in one root are a fault.
    fn add_member(&mut self, members: &mut FxHashMap<(Entity, Name), usize>, entity: Entity, item: Item<'_>) {
        let dialect = item.child("opDialect").or_else(|| item.child("dialect"));
        let Some(contents) = dialect.and_then(|dialect| self.dialects.get_mut(dialect.text("name"))) else { return };
        let name = full_name(item);
        match members.entry((entity, name)) {
            _ if name.ends_with('.') => {}
            Entry::Vacant(entry) => {
                entry.insert(item.root);
                match entity {
                    Entity::Op => contents.ops.push(item.handle()),
                    Entity::Type => contents.types.push(item.handle()),
                    _ => contents.attrs.push(item.handle()),
                }
            }
            Entry::Occupied(first) if *first.get() == item.root && entity == Entity::Op => {
                let origin = docs::origin(&item.record.location());
                contents.duplicates.push(Remark::error(origin, format!("the op '{name}' is already defined")));
            }
            Entry::Occupied(_) => {}
        }
    }

    /// Looks `path` up as C++ does from within `namespace`, under the usual `using namespace mlir`.
    pub fn find(&self, path: &str, namespace: &str) -> Option<(Entity, Handle)> {
        let get = |path: &str| self.entities.get(path).copied();
        if let Some(absolute) = path.strip_prefix("::") {
            return get(absolute).or_else(|| get(&["mlir::", absolute].concat()));
        }
        let outward =
            std::iter::successors(Some(namespace.trim_start_matches(':')), |inner| Some(inner.rsplit_once("::")?.0));
        outward.chain(["mlir"]).find_map(|namespace| get(&[namespace, "::", path].concat())).or_else(|| get(path))
    }
}
