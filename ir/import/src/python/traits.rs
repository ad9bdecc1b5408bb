//! The traits of an op: those in its class's `traits=[…]`, and those that are attached to it later.

use mlir_core::def::Traits;
use ruff_python_ast::{Expr, ExprCall, Stmt, StmtClassDef};
use ruff_text_size::Ranged;

use super::expressions::Object;
use super::read::Walk;
use crate::irdl::ItemKind;

/// What one or more of Python's traits say of an op.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpTraits {
    known: Traits,
    /// Python code says what effects the op has.
    has_unread_effects: bool,
}

impl OpTraits {
    /// A trait of which we know nothing.
    pub const UNREAD: Self = Self { known: Traits::UNREAD_TRAITS, has_unread_effects: true };

    pub fn and(self, other: Self) -> Self {
        Self {
            known: self.known | other.known,
            has_unread_effects: self.has_unread_effects || other.has_unread_effects,
        }
    }

    pub fn flags(self) -> Traits {
        // An op with that flag and no listed effect is taken to have none but those of its regions.
        if self.has_unread_effects { self.known - Traits::RECURSIVE_EFFECTS } else { self.known }
    }

    fn is_unread(self) -> bool {
        self.known.contains(Traits::UNREAD_TRAITS)
    }
}

/// The trait with this name in `mlir.ir` or `mlir.dialects.ext`.
pub fn library_trait(class: &str) -> Option<OpTraits> {
    let known = match class {
        "IsTerminatorTrait" => Traits::TERMINATOR,
        "NoTerminatorTrait" => Traits::NO_TERMINATOR,
        "IsIsolatedFromAboveTrait" => Traits::ISOLATED,
        "RecursiveMemoryEffectsTrait" => Traits::RECURSIVE_EFFECTS,
        "NoMemoryEffect" => Traits::NO_EFFECTS,
        "AlwaysSpeculatable" => Traits::SPECULATABLE,
        "RecursivelySpeculatable" => Traits::RECURSIVELY_SPECULATABLE,
        "Pure" => Traits::PURE,
        _ => return None,
    };
    Some(OpTraits { known, has_unread_effects: false })
}

/// The trait that a class with these bases is, if it is one. Such a trait checks or describes an op, but gives it no
/// structure.
pub(super) fn own_trait(bases: &[Object], syntax: &StmtClassDef) -> Option<OpTraits> {
    let extends =
        |is_class: fn(&str) -> bool| bases.iter().any(|base| matches!(base, Object::Library(name) if is_class(name)));
    if !extends(|name| matches!(name, "DynamicOpTrait" | "ConditionallySpeculatable") || name.ends_with("OpInterface"))
    {
        return None;
    }
    // Its own `attach` may attach any other trait.
    if syntax.body.iter().any(|statement| matches!(statement, Stmt::FunctionDef(method) if &method.name == "attach")) {
        return Some(OpTraits::UNREAD);
    }
    let has_unread_effects = extends(|name| name == "MemoryEffectsOpInterface");
    Some(OpTraits { known: Traits::empty(), has_unread_effects })
}

impl Object {
    pub fn as_trait(&self) -> Option<OpTraits> {
        match self {
            Self::Trait(traits) => Some(*traits),
            Self::Library(name) => library_trait(name),
            _ => None,
        }
    }

    /// Takes it as a trait, a list of them, or `None`.
    fn as_traits(&self) -> OpTraits {
        let one = |object: &Object| object.as_trait().unwrap_or(OpTraits::UNREAD);
        match self {
            Self::Annotation(super::Annotation::None) => OpTraits::default(),
            Self::List(items) => items.iter().map(one).fold(OpTraits::default(), OpTraits::and),
            _ => one(self),
        }
    }
}

impl Walk<'_, '_> {
    /// The value of a class's `traits=` keyword.
    pub(super) fn listed_traits(&mut self, list: &Expr) -> OpTraits {
        // Where the list is written out, a hint goes on the very item.
        let items = match list {
            Expr::List(list) => &list.elts[..],
            Expr::Tuple(tuple) => &tuple.elts,
            _ => std::slice::from_ref(list),
        };
        let mut all = OpTraits::default();
        for item in items {
            let value = item.as_starred_expr().map_or(item, |starred| &starred.value);
            let traits = self.scopes.value(value).as_traits();
            if traits.is_unread() {
                self.hint(item.range(), "this trait cannot be read without running the code, so it is not checked");
            }
            all = all.and(traits);
        }
        all
    }

    /// `Trait.attach(op)`, where the op is given by its class or its full name.
    pub(super) fn attach(&mut self, attached: &Expr, call: &ExprCall) {
        let Some(target) = call.arguments.find_argument_value("op_name", 0) else { return };
        let Some(full_name) = self.scopes.value(target).op_name() else { return };
        let Some((dialect_name, op_name)) = full_name.split_once('.') else { return };
        let attached = self.scopes.value(attached).as_traits();

        let dialects = self.reader.reading.dialects.iter_mut().filter(|dialect| dialect.name == dialect_name);
        for item in dialects.flat_map(|dialect| &mut dialect.items) {
            if item.kind == ItemKind::Operation && item.name == op_name {
                let all = self.reader.traits.entry(full_name).or_default();
                *all = all.and(attached);
                item.traits = all.flags();
            }
        }
    }
}
