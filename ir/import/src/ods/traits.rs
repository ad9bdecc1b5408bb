//! An op's traits, interfaces and side effects.

use std::sync::Arc;

use mlir_core::def::{self, Arity, Dialects, Effect, EffectKind, OpDef, Rule, Slot, Traits};
use mlir_core::{Name, Types, intern};
use mlir_dialects::Builtins;
use rustc_hash::FxHashSet;

use super::index::{Entity, full_name};
use super::ops::Draft;
use super::{Importer, Item};
use crate::cpp::{Expr, Subject, Val};

/// The `traits` of a record, with lists opened and base interfaces added, each once.
pub(super) fn flattened(owner: Item<'_>) -> Vec<Item<'_>> {
    let mut flat = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = owner.children("traits").collect();
    pending.reverse();
    while let Some(item) = pending.pop() {
        if seen.insert(item.id()) {
            let is_list = item.is_a("TraitList");
            let start = pending.len();
            pending.extend(item.children(if is_list { "traits" } else { "baseInterfaces" }));
            pending[start..].reverse();
            if !is_list {
                flat.push(item);
            }
        }
    }
    flat
}

/// The C++ name of a trait or interface, without its namespace and its parameters.
pub(super) fn tag(item: Item<'_>) -> Name {
    let name = match (item.text("cppInterfaceName"), item.text("trait")) {
        ("", "") => item.record.classes().next_back().unwrap_or(item.record.name()),
        ("", name) => name.trim_end_matches("::Trait").split('<').next().unwrap_or_default(),
        (name, _) => name,
    };
    intern(name.rsplit("::").next().unwrap_or_default())
}

/// The built-in op of a class such as `func::FuncOp`.
fn builtin_op(path: &str) -> Option<Name> {
    let (dialect, class) = path.strip_suffix("Op")?.split_once("::")?;
    let is_its_name = |name: &&Name| name[dialect.len() + 1..].replace('_', "").eq_ignore_ascii_case(class);
    Builtins.get(dialect)?.ops.keys().find(is_its_name).copied()
}

fn flag(tag: &str) -> Option<Traits> {
    Traits::from_mlir_name(match tag {
        "SymbolOpInterface" => "Symbol",
        "HasRecursiveMemoryEffects" => "RecursiveMemoryEffects",
        _ => tag.strip_prefix("Is").unwrap_or(tag).trim_end_matches("ImplTrait"),
    })
}

/// What an op declares of its effects on memory.
#[derive(Default)]
pub(super) struct Effects {
    listed: Option<Vec<Effect<Slot>>>,
    /// C++ lists them, or one is of a kind that we do not know.
    is_computed: bool,
}

impl Effects {
    pub fn add(&mut self, effect: Item<'_>, on: Option<Slot>) {
        self.is_computed |= effect.is_missing();
        if !effect.text("baseEffectName").ends_with("MemoryEffects::Effect") {
            return;
        }
        let kind = match effect.text("effect").rsplit("::").next() {
            Some("Allocate") => EffectKind::Allocate,
            Some("Free") => EffectKind::Free,
            Some("Read") => EffectKind::Read,
            Some("Write") => EffectKind::Write,
            _ => {
                self.is_computed = true;
                return;
            }
        };
        self.listed.get_or_insert_default().push(Effect { kind, on });
    }

    fn apply(self, def: &mut OpDef) {
        match self.listed {
            // Passes read this trait as "no effects but those of its regions".
            _ if self.is_computed => def.traits -= Traits::RECURSIVE_EFFECTS,
            Some(listed) if listed.is_empty() && !def.has(Traits::RECURSIVE_EFFECTS) => {
                def.traits |= Traits::NO_EFFECTS
            }
            Some(listed) => def.effects = def::Effects::Listed(listed),
            None => {}
        }
    }
}

impl<'a> Importer<'a> {
    pub(super) fn add_traits(&mut self, draft: &mut Draft, op: Item<'a>) {
        for item in flattened(op) {
            // It may be a list of further effects.
            draft.effects.is_computed |= item.is_missing();
            if item.is_a("PredTrait") {
                self.add_relation(&mut draft.def, item);
            } else if item.is_a("SideEffectsTraitBase") && tag(item) == "MemoryEffectOpInterface" {
                draft.effects.listed.get_or_insert_default();
                for effect in item.children("effects") {
                    draft.effects.add(effect, None);
                }
            } else {
                self.add_trait(draft, item);
            }
        }
        std::mem::take(&mut draft.effects).apply(&mut draft.def);
    }

    fn add_trait(&mut self, draft: &mut Draft, item: Item<'a>) {
        let tag = tag(item);
        let def = &mut draft.def;
        let parameters = item.text("trait").split(['<', '>']).nth(1).unwrap_or_default();
        let is_upstream = matches!(item.text("cppNamespace").trim_start_matches(':'), "mlir" | "mlir::OpTrait" | "");
        match tag {
            "HasParent" if is_upstream => {
                let parents: Option<_> = parameters.split(',').map(|class| self.op_named(class.trim())).collect();
                def.parents = parents.unwrap_or_default();
            }
            "SingleBlockImplicitTerminator" if is_upstream => {
                def.implicit_terminator = self.op_named(parameters.trim());
                draft.is_unreadable |= def.implicit_terminator.is_none();
            }
            "MemoryEffectOpInterface" => draft.effects.is_computed = true,
            "FirstAttrDerivedResultType" => def.tags.extend([tag, "InferTypeOpInterface"]),
            _ if is_upstream && let Some(flag) = flag(tag) => def.traits |= flag,
            _ if def.tags.contains(&tag) => {}
            _ => def.tags.push(tag),
        }
    }

    pub(super) fn op_named(&self, class: &str) -> Option<Name> {
        match (self.find(class), class.trim_start_matches(':').trim_start_matches("mlir::")) {
            (Some((Entity::Op, op)), _) => Some(full_name(op)),
            // Built-in ops are often named without their records being included.
            (_, "ModuleOp") if class.contains("mlir::") => Some("builtin.module"),
            (_, path) => builtin_op(path),
        }
    }

    fn add_relation(&mut self, def: &mut OpDef, item: Item<'a>) {
        let summary = item.text("summary").to_owned();
        if item.is_a("AllTypesMatch") {
            let slots = item.record.get("values").elements().filter_map(|name| def.slot(name.as_str()?)).collect();
            def.relation(summary, Rule::SameType(slots));
            return;
        }
        let ends = |from, to| def.slot(item.text(from)).zip(def.slot(item.text(to)));
        if item.is_a("TypesMatchWith")
            && let Some((from, to)) = ends("lhs", "rhs")
        {
            let (rule, is_complete) = self.type_rule(def, item, from, to);
            def.relation(summary.clone(), rule);
            if is_complete {
                return;
            }
        } else if item.is_a("ShapedTypeMatchesElementCountAndTypes")
            && let Some((from, to)) = ends("shaped", "elements")
        {
            let derive = Arc::new(|ty: mlir_core::Type| ty.is_shaped().then(|| Types::from_elem(ty.element(), 1)));
            def.relation(summary.clone(), Rule::Derived { from, to, derive });
        }
        let predicate = self.predicate(item, Some(def));
        if !matches!(predicate, Expr::Unknown) {
            def.relation(summary, Rule::Predicate(Arc::new(move |op| predicate.holds(Subject::Op(op)))));
        }
    }

    /// The rule that formats infer by, and whether checking it checks all that the trait does.
    fn type_rule(&mut self, def: &OpDef, item: Item<'a>, from: Slot, to: Slot) -> (Rule, bool) {
        let is_group = |slot| match slot {
            Slot::Operand(index) => !matches!(def.operands[index].arity, Arity::One | Arity::Optional),
            Slot::Result(index) => !matches!(def.results[index].arity, Arity::One | Arity::Optional),
            Slot::Attr(_) => false,
        };
        let test = item.child("predicate").map_or("", |pred| pred.text("predExpr"));
        let is_equality = test.contains("std::equal_to<>()(") || test.starts_with("(llvm::equal(");
        let transformer = match item.text("transformer") {
            "$_self" if is_group(from) && is_equality => return (Rule::SameType(vec![from, to]), false),
            text if is_equality && !is_group(from) => self.expression(text),
            // Types that only need to be compatible must not be held to be equal.
            _ => Expr::Unknown,
        };
        let is_complete = !matches!(transformer, Expr::Unknown) && !is_group(to);
        let derive = Arc::new(move |ty| match transformer.eval(Subject::Type(ty))? {
            Val::List(types) => types.iter().map(Val::ty).collect(),
            other => Some(Types::from_elem(other.ty()?, 1)),
        });
        (Rule::Derived { from, to, derive }, is_complete)
    }
}
