//! `TypeDef` and `AttrDef`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use mlir_core::def::{AttrConstraint, AttrDef, Dialects, Form, ParamDef};
use mlir_core::{Attr, Part, Signedness, Type, TypeKind, intern};
use mlir_dialects::Builtins;
use mlir_syntax::format::FormatError;
use mlir_syntax::{DeclareParamSyntax, ParamSyntax};
use mlir_tablegen::Value;

use super::constraints::enum_default;
use super::index::{Entity, full_name};
use super::{Importer, Item, docs, traits};
use crate::classes::{BuiltinClass, dense_array_element};
use crate::cpp::{Scope, Subject, all};
use crate::{checks, hooks};

/// Definitions that refer to one another deeper than this get a stand-in.
const MAX_DEPTH: usize = 24;

pub(super) fn has_own_syntax(def: Item<'_>) -> bool {
    let base_may_parse = || def.text("mnemonic").is_empty() && !def.text("cppBaseClassName").starts_with("::mlir::");
    def.record.get("assemblyFormat").as_str().is_some()
        || def.flag("hasCustomAssemblyFormat")
        || def.text("extraClassDeclaration").contains(" parse(")
        || base_may_parse()
}

/// A definition with no syntax. The parser looks its name up, and failing that keeps the text.
pub(super) fn stand_in(name: mlir_core::Name) -> Arc<ParamDef> {
    Arc::new(ParamDef::new(name, "").param("", AttrConstraint::any().written(Form::Foreign)))
}

/// Whether it holds a type or attribute whose parser is C++, so that we cannot tell how that begins.
pub(super) fn is_unreadable(form: &Form) -> bool {
    match form {
        Form::Instance(def) | Form::Type(Some(def)) => def.extensions.get::<ParamSyntax>().is_none(),
        Form::List(item) => is_unreadable(item),
        _ => false,
    }
}

/// Whether no C++ parses further types or attributes of the dialect. The `kind` is `Type` or `Attribute`.
pub(super) fn are_all_listed(dialect: Item<'_>, kind: &str, has_any: bool) -> bool {
    let is_generated = dialect.flag(&format!("useDefault{kind}PrinterParser"));
    is_generated == has_any && !dialect.text("extraClassDeclaration").contains(&format!("parse{kind}"))
}

pub(super) fn integer_type(cpp: &str) -> Option<Type> {
    let (width, signedness) = match cpp.trim_start_matches(':').trim_start_matches("std::") {
        "bool" => return Some(Type::I1),
        "int" => (32, Signedness::Signless),
        "unsigned" | "unsigned int" => (32, Signedness::Unsigned),
        "size_t" => (64, Signedness::Unsigned),
        sized => {
            let signedness = if sized.starts_with('u') { Signedness::Unsigned } else { Signedness::Signless };
            let digits = sized.trim_start_matches('u').strip_prefix("int")?.strip_suffix("_t")?;
            (digits.parse::<u8>().ok()?.into(), signedness)
        }
    };
    Some(Type::new(TypeKind::Integer { width, signedness }))
}

/// `Name<inner>`, with the name unqualified.
fn template(cpp: &str) -> Option<(&str, &str)> {
    let (name, inner) = cpp.strip_suffix('>')?.split_once('<')?;
    Some((name.rsplit("::").next()?, inner.trim()))
}

/// The definition that a built-in dialect has of this type or attribute.
fn builtin_def(item: Item<'_>, name: &str) -> Option<Arc<ParamDef>> {
    let dialect = Builtins.get(mlir_core::def::dialect_of(name))?;
    let defs = if item.is_a("TypeDef") { &dialect.types } else { &dialect.attrs };
    defs.get(name).cloned()
}

/// Gives the definition its format, or else the one that it likely has.
fn add_syntax(def: &mut ParamDef, item: Item<'_>, format: Option<&str>) -> Result<(), FormatError> {
    let Some(source) = format.map(str::to_owned).or_else(|| hooks::params::likely_format(def)) else { return Ok(()) };
    def.try_format(source, hooks::params::DIRECTIVES)?;

    // A dialect that parses for itself need not go through the format.
    let flag = if item.is_a("TypeDef") { "useDefaultTypePrinterParser" } else { "useDefaultAttributePrinterParser" };
    let tentative = !item.child("dialect").unwrap_or(item).flag(flag)
        || format.is_none()
        || item.is_incomplete()
        || def.params.iter().any(|param| is_unreadable(&param.constraint.form));
    if let Some(mut syntax) = def.extensions.get::<ParamSyntax>().cloned() {
        syntax.tentative = tentative;
        if has_default_enum_format(item) {
            syntax = syntax.unless_at("<");
        }
        def.extensions.insert(syntax);
    }
    Ok(())
}

/// Whether it has the bare format that `EnumAttr` gave until LLVM 23. A project for a later version means `<value>` by that.
fn has_default_enum_format(def: Item<'_>) -> bool {
    let Some((_, parameter)) = def.arguments("parameters").next() else { return false };
    let Some(format) = def.record.string_location("assemblyFormat") else { return false };
    // The class sets both, so they are in one file.
    def.is_a("EnumAttr") && format.text() == "$value" && format.file.path() == parameter.record.location().file.path()
}

fn hash_form(form: &Form, hasher: &mut impl Hasher) {
    std::mem::discriminant(form).hash(hasher);
    match form {
        Form::Typed(ty) | Form::DenseArray(ty) => ty.hash(hasher),
        Form::Enum(def) => def.hash(hasher),
        Form::Instance(def) | Form::Type(Some(def)) => def.name.hash(hasher),
        Form::List(item) => hash_form(item, hasher),
        _ => {}
    }
}

impl<'a> Importer<'a> {
    pub(super) fn param_def(&mut self, item: Item<'a>) -> Arc<ParamDef> {
        let name = full_name(item);
        if let Some(def) = builtin_def(item, name) {
            return def;
        }
        match self.param_defs.get(&item.handle()) {
            Some(Some(def)) => return def.clone(),
            None if self.param_depth < MAX_DEPTH => {}
            // It refers to itself, or the chain is too long.
            _ => return stand_in(name),
        }
        self.param_defs.insert(item.handle(), None);
        self.param_depth += 1;
        let def = Arc::new(self.read_param_def(item).0);
        self.param_depth -= 1;
        self.param_defs.insert(item.handle(), Some(def.clone()));
        def
    }

    pub(super) fn read_param_def(&mut self, item: Item<'a>) -> (ParamDef, Option<FormatError>) {
        let dialect = item.child("dialect").unwrap_or(item);
        let outer = std::mem::replace(&mut self.namespace, dialect.text("cppNamespace"));
        let mut def = ParamDef { name: full_name(item), docs: docs::of(item), ..ParamDef::default() };
        let mut hasher = rustc_hash::FxHasher::default();
        for (name, value) in item.record.get("parameters").as_dag().into_iter().flat_map(|dag| dag.arguments()) {
            let record = value.as_record().map(|record| item.with(record));
            if record.is_some_and(|param| param.is_a("AttributeSelfTypeParameter")) {
                def.self_type = Some(def.params.len());
            }
            let param = self.param(intern(name.unwrap_or_default()), value, record, item.child("enum"));
            (param.name, param.optional, &param.constraint.summary, param.default.as_ref().map(Attr::to_string))
                .hash(&mut hasher);
            hash_form(&param.constraint.form, &mut hasher);
            def.params.push(param);
        }
        self.namespace = outer;
        def.tags = traits::flattened(item).into_iter().map(traits::tag).collect();
        if item.text("cppBaseClassName").ends_with("LocationAttr") {
            def.tags.push("LocationAttr");
        }
        if item.flag("genMnemonicAlias") || hooks::params::has_mnemonic_alias(&def) {
            def.alias = Some(Arc::new(|instance| Some(instance.def.mnemonic().into())));
        }
        let format = item.record.get("assemblyFormat").as_str().map(str::trim);
        (format, &def.tags, &def.docs.summary, &def.docs.description).hash(&mut hasher);
        def.fingerprint = hasher.finish();

        let error = add_syntax(&mut def, item, format).err();
        if def.name == "sparse_tensor.encoding" {
            def = hooks::params::aliased_text(def, "sparse");
        }
        if item.flag("genVerifyDecl") {
            checks::attach_to_params(&mut def, dialect.text("cppNamespace"));
        }
        (def, error)
    }

    /// The parameter is given as a C++ type, or as a `record` that has one. An enum attribute says which `cases`.
    fn param(
        &mut self,
        name: &'static str,
        value: Value<'a>,
        record: Option<Item<'a>>,
        cases: Option<Item<'a>>,
    ) -> AttrDef {
        let text = |field| record.map_or("", |record| record.text(field));
        let cpp = [text("cppType"), text("storageType"), value.as_str().unwrap_or_default().trim()];
        let cpp = cpp.into_iter().find(|cpp| !cpp.is_empty()).unwrap_or_default();
        let is_enum = record.is_some_and(|record| record.is_a("EnumParameter"));
        if record.is_some_and(|record| record.is_a("LLVM_DIParameter")) {
            // The names of DWARF's constants are in no record.
            let constraint = AttrConstraint::any().written(Form::Keyword);
            return AttrDef { name, constraint, optional: !text("defaultValue").is_empty(), default: None };
        }
        let form = match cases {
            Some(cases) if is_enum => Form::Enum(self.enum_def(cases)),
            _ if text("parser").is_empty() || is_enum => self.field_form(cpp, 0),
            _ => Form::Foreign,
        };

        let constraint = self.param_constraint(cpp, &form, record);

        let default = text("defaultValue");
        let value = match (&form, self.find(cpp)) {
            _ if default.is_empty() => None,
            (Form::Enum(def), Some((_, info))) => enum_default(info, default).map(|value| def.attr(value)),
            (Form::Typed(ty), _) if default == format!("{cpp}()") && integer_type(cpp).is_some() => {
                Some(Attr::int(*ty, 0))
            }
            (Form::List(_), _) if default.ends_with("()") => Some(Attr::array([])),
            _ => self.expression(default).constant().and_then(|value| value.to_attr(&form)),
        };
        // With a default that we cannot compute, two spellings of one instance would seem to differ.
        let is_unknown = value.is_none()
            && !(default.is_empty() || default.ends_with("()") || matches!(default, "{}" | "nullptr" | "std::nullopt"));
        let form = if is_unknown { Form::Foreign } else { form };
        AttrDef { name, constraint: constraint.written(form), optional: !default.is_empty(), default: value }
    }

    /// A parameter that is a type or an attribute must be of its C++ class, and meet its record's predicate.
    fn param_constraint(&mut self, cpp: &str, form: &Form, record: Option<Item<'a>>) -> AttrConstraint {
        if !matches!(form, Form::Any | Form::Type(_) | Form::Instance(_)) {
            return AttrConstraint::three_valued(cpp.to_owned(), |_| Some(true));
        }
        let class = self.class(cpp);
        let constrained = record.filter(|record| record.is_a("Constraint"));
        let predicate = constrained.map(|record| self.predicate(record, None));
        let summary = constrained.map_or(cpp, |record| record.text("summary"));
        let is_type = matches!(form, Form::Type(_));
        AttrConstraint::three_valued(summary.to_owned(), move |attr| {
            let (part, subject) = match attr.as_type() {
                Some(ty) if is_type => (Part::Type(ty), Subject::Type(ty)),
                _ => (Part::Attr(attr), Subject::Attr(attr)),
            };
            all([class.contains(part)].into_iter().chain(predicate.iter().map(|test| test.holds(subject))))
        })
    }

    /// How MLIR's `FieldParser` reads a C++ type.
    fn field_form(&mut self, cpp: &str, depth: usize) -> Form {
        if let Some(ty) = integer_type(cpp) {
            return Form::Typed(ty);
        }
        if depth < 2
            && let Some((name, inner)) = template(cpp)
        {
            return match (name, self.field_form(inner, depth + 1)) {
                (_, Form::Foreign | Form::List(_)) => Form::Foreign,
                ("optional", form) => form,
                ("ArrayRef" | "SmallVector" | "vector", form) => Form::List(Box::new(form)),
                _ => Form::Foreign,
            };
        }
        match (self.builtin_class(cpp), self.find(cpp)) {
            (Some((BuiltinClass::Attr(_), name)), _) => dense_array_element(name).map_or(Form::Any, Form::DenseArray),
            (Some(_), _) => Form::Type(None),
            (_, Some((Entity::Type, _))) => Form::Type(self.stripped_class(cpp)),
            (_, Some((Entity::Attr, _))) => self.stripped_class(cpp).map_or(Form::Any, Form::Instance),
            (_, Some((Entity::Enum, info))) => Form::Enum(self.enum_def(info)),
            (_, Some((Entity::EnumAttr, _))) => Form::Any,
            (_, Some((Entity::Interface, item))) if item.is_a("TypeInterface") => Form::Type(None),
            (_, Some((Entity::Interface, _))) => Form::Any,
            _ if cpp.ends_with("GridAxesAttr") => Form::DenseArray(Type::I16),
            _ if matches!(cpp.rsplit("::").next(), Some("StringRef" | "string")) => Form::Typed(Type::NONE),
            _ => Form::Foreign,
        }
    }
}
