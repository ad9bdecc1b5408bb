//! `Op`.

use mlir_core::Version;
use mlir_core::def::{Arity, AttrDef, BlockCount, OpDef, RegionDef, Slot, SuccessorDef, ValueDef};
use mlir_core::{Name, intern};
use mlir_syntax::StrictProperties;
use mlir_syntax::{NoProperties, Syntax};

use super::index::full_name;
use super::missing::{self, PartKind};
use super::properties::spell_out_named_enums;
use super::traits::Effects;
use super::{ImportedAttr, ImportedType, Importer, Item, docs};
use crate::{Declares, checks, hooks};

/// An op's definition while it is imported.
pub(super) struct Draft {
    pub def: OpDef,
    pub effects: Effects,
    /// Its format may mean something else than we take it to.
    pub is_guess: bool,
    /// Its custom syntax implies something that we do not know.
    pub is_unreadable: bool,
    /// It may have parts that we lost, so none of its uses can be judged.
    lacks_parts: bool,
}

/// Which of an op's two lists a part is in.
#[derive(Clone, Copy)]
enum Side {
    Arguments,
    Results,
}

fn block_count(region: Item<'_>) -> BlockCount {
    let read = || {
        let (function, count) = region.child("predicate")?.text("predExpr").split_once("($_self, ")?;
        let count = count.trim_end_matches(')').parse::<u16>().ok()?.into();
        match function.strip_prefix("(::llvm::hasNItems")? {
            "" => Some(BlockCount::Exactly(count)),
            "OrMore" => Some(BlockCount::AtLeast(count)),
            "OrLess" => Some(BlockCount::AtMost(count)),
            _ => None,
        }
    };
    read().unwrap_or(BlockCount::Any)
}

/// The dialect that `getDefaultDialect` returns: the one that its body names, or else the op's own.
fn default_dialect(op: Item<'_>, def: &OpDef) -> Option<Name> {
    let code = [op.text("extraClassDeclaration"), op.text("extraClassDefinition")];
    let mut bodies =
        code.into_iter().filter_map(|code| code.split_once("getDefaultDialect")?.1.split([';', '}']).next()).peekable();
    let overrides = |item: Item<'_>| {
        item.record.get("alwaysOverriddenMethods").elements().any(|name| name.as_str() == Some("getDefaultDialect"))
    };
    let is_asked = def.tags.contains(&"OpAsmOpInterface");
    let has_one = is_asked && (bodies.peek().is_some() || super::traits::flattened(op).into_iter().any(overrides));
    has_one.then(|| bodies.find_map(|body| body.split('"').nth(1)).map_or(def.dialect(), intern))
}

/// Whether it is a transform that has its effects from the trait which consumes every operand, and none of its own.
fn consumes_operands(op: Item<'_>, def: &OpDef) -> bool {
    let declares_effects =
        |item: Item<'_>| item.is_a("DeclareInterfaceMethods") && super::traits::tag(item) == "MemoryEffectOpInterface";
    def.tags.contains(&"FunctionalStyleTransformOpTrait")
        && !op.text("extraClassDeclaration").contains("getEffects")
        && !super::traits::flattened(op).into_iter().any(declares_effects)
}

impl<'a> Importer<'a> {
    pub(super) fn op(&mut self, item: Item<'a>) -> OpDef {
        self.namespace = item.text("cppNamespace");
        let def = OpDef { name: full_name(item), docs: docs::of(item), ..OpDef::default() };
        let lacks_parts = item.record.has_errors();
        let mut draft = Draft { def, effects: Effects::default(), is_guess: false, is_unreadable: false, lacks_parts };
        for (name, argument) in item.arguments("arguments") {
            self.add_part(&mut draft, item, name, argument, Side::Arguments);
        }
        for (name, result) in item.arguments("results") {
            self.add_part(&mut draft, item, name, result, Side::Results);
        }
        for (name, region) in item.arguments("regions") {
            draft.def.regions.push(RegionDef {
                name,
                variadic: region.is_a("VariadicRegion"),
                blocks: block_count(region),
            });
        }
        for (name, successor) in item.arguments("successors") {
            draft.def.successors.push(SuccessorDef { name, variadic: successor.is_a("VariadicSuccessor") });
        }
        self.add_traits(&mut draft, item);

        let Draft { mut def, is_guess, is_unreadable, lacks_parts, .. } = draft;
        def.default_dialect = if def.regions.is_empty() { None } else { default_dialect(item, &def) };
        if item.text("extraClassDeclaration").contains("verifyBody(") {
            def.tags.push("verifyBody");
        }
        def.with(Declares {
            folder: item.flag("hasFolder"),
            canonicalizer: item.flag("hasCanonicalizer"),
            canonicalize_method: item.flag("hasCanonicalizeMethod"),
            verifier: item.flag("hasVerifier") || item.flag("hasRegionVerifier"),
            is_partly_verified: false,
        });
        let dialect_setting = |name| item.child("opDialect").and_then(|dialect| dialect.record.get(name).as_int());
        if dialect_setting("usePropertiesForAttributes") == Some(0) {
            def.with(NoProperties);
        } else if dialect_setting("useStrictPropertiesInAssemblyFormat") == Some(1) {
            def.with(StrictProperties(Version::OLDEST));
        }
        if lacks_parts {
            return OpDef { docs: def.docs, ..OpDef::stand_in(def.name, mlir_core::def::Standing::Unregistered, None) };
        }
        match item.record.get("assemblyFormat").as_str() {
            _ if is_unreadable => {}
            Some(format) => hooks::format(&mut def, spell_out_named_enums(item, format.trim()), is_guess),
            None if item.flag("hasCustomAssemblyFormat") => {
                hooks::custom_syntax(&mut def, item.text("extraClassDefinition"))
            }
            None => _ = def.with(Syntax::GENERIC_ONLY),
        }
        self.ods.formats.apply(&mut def, item, is_guess);
        hooks::extras(&mut def);
        if consumes_operands(item, &def) {
            def.with(checks::ConsumesOperands);
        }
        checks::attach_to_op(&mut def, item.child("opDialect").unwrap_or(item).text("cppNamespace"));
        def
    }

    /// `variable` is the part's constraint, or else wraps it together with its effects.
    fn add_part(&mut self, draft: &mut Draft, op: Item<'a>, name: Name, variable: Item<'a>, side: Side) {
        let item = variable.child("constraint").unwrap_or(variable);
        let kind = match side {
            _ if item.is_a("TypeConstraint") => Some(PartKind::Value),
            _ if !item.is_missing() => Some(PartKind::Attribute),
            Side::Results => Some(PartKind::Value),
            Side::Arguments => missing::argument_kind(op, name, item),
        };
        let slot = match kind {
            Some(PartKind::Value) => self.add_value(draft, name, item, side),
            Some(PartKind::Attribute) => self.add_attribute(draft, name, item),
            None => {
                draft.lacks_parts = true;
                return;
            }
        };
        for decorator in variable.children("decorators") {
            draft.effects.add(decorator, Some(slot));
        }
    }

    fn add_value(&mut self, draft: &mut Draft, name: Name, item: Item<'a>, side: Side) -> Slot {
        let arity = match item.text("segmentAttrName") {
            "" if item.is_a("Variadic") => Arity::Variadic,
            "" if item.is_a("Optional") => Arity::Optional,
            "" => Arity::One,
            sizes => Arity::Nested(intern(sizes)),
        };
        let constraint = if arity == Arity::One {
            let ImportedType { constraint, is_guess } = self.type_constraint(item);
            draft.is_guess |= is_guess;
            constraint
        } else {
            // The types of a group are written in full.
            let mut constraint = self.type_constraint(item.child("baseType").unwrap_or(item)).constraint;
            constraint.instance_of = None;
            constraint
        };

        let def = &mut draft.def;
        let (slot, values) = match side {
            Side::Arguments => (Slot::Operand(def.operands.len()), &mut def.operands),
            Side::Results => (Slot::Result(def.results.len()), &mut def.results),
        };
        values.push(ValueDef { name, constraint, arity });
        slot
    }

    fn add_attribute(&mut self, draft: &mut Draft, name: Name, item: Item<'a>) -> Slot {
        let ImportedAttr { constraint, optional, default, is_guess } =
            if item.is_a("Property") { self.property(item) } else { self.attr_constraint(item) };
        draft.is_guess |= is_guess;
        draft.def.attrs.push(AttrDef { name, constraint, optional, default });
        Slot::Attr(draft.def.attrs.len() - 1)
    }
}
