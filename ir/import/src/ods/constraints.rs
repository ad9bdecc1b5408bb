//! Constraints on types and attributes, enums, and default values.

use std::sync::{Arc, OnceLock};

use mlir_core::def::{AttrConstraint, EnumCase, EnumDef, Form, ParamDef, Truth, TypeConstraint};
use mlir_core::{Attr, Type, intern};

use super::index::Entity;
use super::params::{has_own_syntax, is_unreadable, stand_in};
use super::predicates::case_value;
use super::{ImportedAttr, ImportedType, Importer, Item};
use crate::classes::dense_array_element;
use crate::cpp::{Expr, Subject};

/// A predicate with its verdicts on the first few types, which in most files are all that it meets.
struct CachedPredicate {
    predicate: Expr,
    verdicts: [OnceLock<(Type, Truth)>; 8],
}

impl CachedPredicate {
    fn holds(&self, ty: Type) -> Truth {
        let judge = || self.predicate.holds(Subject::Type(ty));
        let mut known = self.verdicts.iter().map(|verdict| verdict.get_or_init(|| (ty, judge())));
        known.find(|(judged, _)| *judged == ty).map_or_else(judge, |&(_, verdict)| verdict)
    }
}

pub(super) fn summary(item: Item<'_>) -> String {
    match item.text("summary") {
        "" if !item.record.is_anonymous() => item.record.name().to_owned(),
        summary => summary.to_owned(),
    }
}

pub(super) fn is_enum(item: Item<'_>) -> bool {
    item.is_a("EnumInfo") || item.is_a("EnumAttrInfo")
}

impl<'a> Importer<'a> {
    pub(super) fn type_constraint(&mut self, item: Item<'a>) -> ImportedType {
        let key = (item.handle(), self.namespace);
        if let Some(known) = self.type_constraints.get(&key) {
            return known.clone();
        }
        if item.is_missing() {
            // A format may leave its type out. One that is spelled in a syntax of its own makes that use opaque.
            let mut constraint = TypeConstraint::three_valued(summary(item), |_| None);
            constraint.buildable = Some(Type::UNKNOWN);
            return ImportedType { constraint, is_guess: true };
        }
        let test = CachedPredicate { predicate: self.predicate(item, None), verdicts: Default::default() };
        let mut constraint = TypeConstraint::three_valued(summary(item), move |ty| test.holds(ty));
        constraint.buildable = self.buildable(item);
        let class = item.text("cppType");
        // A family of types that only C++ defines may parse its members from text that looks like a builtin type.
        let tests_class = || item.child("predicate").is_some_and(|pred| pred.text("predExpr").contains("isa<"));
        constraint.instance_of =
            self.stripped_class(class).or_else(|| (self.is_unseen(class) && tests_class()).then(|| stand_in("")));
        let is_guess = item.record.has_errors()
            || self.is_unseen(class)
            || is_unreadable(&Form::Type(constraint.instance_of.clone()));
        let imported = ImportedType { constraint, is_guess };
        self.type_constraints.insert(key, imported.clone());
        imported
    }

    /// The unknown type, if only C++ can build it.
    fn buildable(&mut self, ty: Item<'a>) -> Option<Type> {
        let call = ty.text("builderCall");
        if call.is_empty() {
            return None;
        }
        let built = self.expression(call).constant().and_then(|value| value.ty());
        Some(built.or_else(|| crate::hooks::params::built_type(call)).unwrap_or(Type::UNKNOWN))
    }

    /// The definition behind a class whose name a format leaves out.
    pub(super) fn stripped_class(&mut self, class: &str) -> Option<Arc<ParamDef>> {
        let (Entity::Type | Entity::Attr, item) = self.find(class)? else { return None };
        (has_own_syntax(item) && self.builtin_class(class).is_none()).then(|| self.param_def(item))
    }

    fn is_unseen(&self, class: &str) -> bool {
        !class.is_empty() && self.builtin_class(class).is_none() && self.find(class).is_none()
    }

    pub(super) fn attr_constraint(&mut self, item: Item<'a>) -> ImportedAttr {
        let key = (item.handle(), self.namespace);
        if let Some(known) = self.attr_constraints.get(&key) {
            return known.clone();
        }
        if item.layers("baseAttr").any(|layer| layer.record.has_errors() && layer.text("storageType").is_empty()) {
            // It may be written in any way, or have a default.
            let constraint = AttrConstraint::three_valued(summary(item), |_| None);
            return ImportedAttr { constraint, optional: true, default: None, is_guess: true };
        }
        let predicate = self.predicate(item, None);
        let form = self.attr_form(item);
        let default = self.attr_default(item, &form);
        // A default that we cannot compute still lets the attribute be left out.
        let optional = item.flag("isOptional") || default.is_none() && !item.text("defaultValue").is_empty();
        let is_guess = matches!(form, Form::Any) && self.is_unseen(item.text("storageType")) || is_unreadable(&form);
        let constraint = AttrConstraint::three_valued(summary(item), move |attr| predicate.holds(Subject::Attr(attr)));
        let imported = ImportedAttr { constraint: constraint.written(form), optional, default, is_guess };
        self.attr_constraints.insert(key, imported.clone());
        imported
    }

    fn attr_form(&mut self, item: Item<'a>) -> Form {
        let base = item.layers("baseAttr").last().unwrap_or(item);
        let class = item.text("storageType");
        let builtin = self.builtin_class(class).map(|(_, name)| name);
        if is_enum(base) && base.record.has_errors() {
            return Form::Foreign;
        }
        if is_enum(base) {
            return Form::Enum(self.enum_def(base));
        }
        if let Some(def) = self.stripped_class(class) {
            return Form::Instance(def);
        }
        match (builtin, item.child("valueType").and_then(|ty| self.buildable(ty))) {
            _ if base.record.name() == "SymbolNameAttr" => Form::SymbolName,
            (Some("UnitAttr"), _) => Form::Unit,
            (Some("TypeAttr"), _) => Form::Type(None),
            (Some(name), _) if let Some(element) = dense_array_element(name) => Form::DenseArray(element),
            (Some("ArrayAttr" | "DictionaryAttr" | "SymbolRefAttr" | "FlatSymbolRefAttr" | "AffineMapAttr"), _) => {
                Form::Any
            }
            (_, Some(ty)) if ty == Type::UNKNOWN => Form::Foreign,
            (_, Some(ty)) => Form::Typed(ty),
            (_, None) => Form::Any,
        }
    }

    fn attr_default(&mut self, item: Item<'a>, form: &Form) -> Option<Attr> {
        let text = item.text("defaultValue");
        if text.is_empty() || matches!(form, Form::Unit) {
            return None;
        }
        let base = item.layers("baseAttr").last()?;
        match (form, base.child("enum")) {
            (Form::Enum(def), _) => enum_default(base, text).map(|value| def.attr(value)),
            (Form::Instance(def), Some(info)) if def.params.len() == 1 => {
                let Form::Enum(cases) = &def.params[0].constraint.form else { return None };
                Some(def.attr([cases.attr(enum_default(info, text)?)]))
            }
            (Form::Typed(ty), _) if text == "{}" && ty.is_integer() => Some(Attr::int(*ty, 0)),
            _ if text == "{}" && item.text("storageType").ends_with("::ArrayAttr") => Some(Attr::array([])),
            (Form::Typed(ty), _) if text.starts_with("static_cast<") && text.ends_with(">(-1)") && ty.is_integer() => {
                Some(Attr::int(*ty, -1))
            }
            _ if let Some(class) = text.strip_suffix("::getOperationName()") => self.op_named(class).map(Attr::string),
            _ => {
                let call = item.text("constBuilderCall").replace("$0", text);
                let built = self.expression(&call).constant().and_then(|value| value.attr().cloned());
                built.or_else(|| self.expression(text).constant()?.to_attr(form))
            }
        }
    }

    pub(super) fn enum_def(&mut self, info: Item<'a>) -> Arc<EnumDef> {
        let import = || {
            let int = |item: Item<'_>, field| item.record.get(field).as_int();
            let width = int(info, "bitwidth").or_else(|| int(info.child("valueType")?, "bitwidth"));
            let width = width.filter(|width| (1..=64).contains(width)).unwrap_or(32);
            let case = |case: Item<'_>| EnumCase {
                keyword: intern(case.text("str")),
                value: int(case, "value").unwrap_or_default().cast_unsigned() & u64::MAX >> (64 - width),
            };
            Arc::new(EnumDef {
                name: [info.text("cppNamespace"), "::", info.text("className")].concat().into(),
                cases: info.children("enumerants").map(case).collect(),
                storage: Type::int(width as u32),
                separator: info.record.get("separator").as_str().map(intern),
                prints_groups: info.flag("printBitEnumPrimaryGroups"),
            })
        };
        self.enums.entry(info.handle()).or_insert_with(import).clone()
    }
}

/// The value of `Enum::a | Enum::b`, however it is qualified, or of `Enum()`.
pub(super) fn enum_default(info: Item<'_>, text: &str) -> Option<u64> {
    let is_constructed = text.ends_with("()") && text.trim_end_matches("()").ends_with(info.text("className"));
    if is_constructed || text == "{}" {
        return Some(0);
    }
    let mut value = 0;
    for case in text.split('|') {
        let symbol = case.rsplit("::").next()?.trim();
        value |= case_value(info, symbol)?;
    }
    Some(value)
}
