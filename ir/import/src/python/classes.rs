//! Reads the classes that define a dialect, its ops, types and attributes, and its own traits.

use std::sync::Arc;

use mlir_core::def::Docs;
use mlir_core::{Name, intern};
use ruff_python_ast::statement_visitor::StatementVisitor;
use ruff_python_ast::{Expr, Stmt, StmtClassDef, TypeParam};
use ruff_text_size::Ranged;

use super::expressions::{Class, Object, item_kind};
use super::read::Walk;
use super::traits::own_trait;
use super::{Field, lower};
use crate::irdl::{DialectSpec, ItemKind, ItemSpec};
use crate::ods::unindented;

/// Fields of one class, with those that it inherits.
const MAX_FIELDS: usize = 1000;

/// The methods of an op that MLIR calls to verify it.
const VERIFIERS: [&str; 2] = ["verify_invariants", "verify_region_invariants"];

/// The value of `keyword=…` among the class's bases.
fn keyword<'s>(syntax: &'s StmtClassDef, keyword: &str) -> Option<&'s Expr> {
    Some(&syntax.arguments.as_ref()?.find_keyword(keyword)?.value)
}

/// What a class has from its bases, if one of them is a class of ops, types or attributes.
fn inherit(bases: &[Object]) -> Option<Class> {
    let mut class = Class::default();
    let mut kind = None;
    for base in bases {
        match base {
            Object::Class(base) => {
                kind = Some(base.kind);
                class.dialect = class.dialect.or(base.dialect);
                class.fields.extend_from_slice(&base.fields);
                class.traits = class.traits.and(base.traits);
                class.is_incomplete |= base.is_incomplete;
            }
            Object::Library(name) if let Some(own) = item_kind(name) => kind = Some(own),
            _ => class.is_incomplete = true,
        }
    }
    Some(Class { kind: kind?, ..class })
}

impl Walk<'_, '_> {
    /// Runs in the class's own scope.
    pub(super) fn class(&mut self, syntax: &StmtClassDef) -> Object {
        let name = keyword(syntax, "name").map(|name| self.scopes.value(name));
        let bases: Vec<_> = syntax.bases().iter().map(|base| self.scopes.value(base)).collect();
        if let Some(name) = &name
            && bases.iter().any(|base| matches!(base, Object::Library("Dialect")))
        {
            return self.dialect(name.as_text(), syntax);
        }
        let Some(mut class) = inherit(&bases) else { return self.other_class(&bases, syntax) };

        if let Some(Object::Dialect(dialect)) = keyword(syntax, "dialect").map(|dialect| self.scopes.value(dialect)) {
            class.dialect = Some(dialect);
        }
        if let Some(list) = keyword(syntax, "traits") {
            class.traits = class.traits.and(self.listed_traits(list));
        }
        self.bind_type_parameters(syntax);
        self.add_fields(&mut class, syntax);
        if let Some(name) = name
            && let Some(dialect) = class.dialect
        {
            class.full_name = self.define(&class, dialect, name.as_text(), syntax);
        }
        Object::Class(Arc::new(class))
    }

    fn dialect(&mut self, name: Option<Name>, syntax: &StmtClassDef) -> Object {
        let Some(name) = name else {
            self.hint(syntax.name.range, "the name of this dialect cannot be read without running the code");
            return Object::Unknown;
        };
        let docs = self.docs(syntax);
        let position = self.reader.reading.dialects.len();
        self.reader.reading.dialects.push(DialectSpec { name, docs, ..DialectSpec::default() });
        self.touched.push(position);
        Object::Dialect(position)
    }

    fn other_class(&mut self, bases: &[Object], syntax: &StmtClassDef) -> Object {
        self.visit_body(&syntax.body);
        let Some(traits) = own_trait(bases, syntax) else { return Object::Unknown };
        self.hint(syntax.name.range, "this trait's methods do not run here, so it is not checked");
        Object::Trait(traits)
    }

    fn docs(&self, syntax: &StmtClassDef) -> Docs {
        let docstring = syntax.body.first().and_then(|first| first.as_expr_stmt()?.value.as_string_literal_expr());
        let text = unindented(docstring.map_or("", |text| text.value.to_str()));
        let (summary, description) = text.split_once("\n\n").unwrap_or((&text, ""));
        Docs {
            summary: summary.replace('\n', " ").into(),
            description: description.to_owned().into(),
            origin: Some(self.origin(syntax.name.range)),
        }
    }

    /// The `T` of `class Copy[T: VectorType](…)`.
    fn bind_type_parameters(&mut self, syntax: &StmtClassDef) {
        for parameter in syntax.type_params.iter().flat_map(|parameters| parameters.iter()) {
            let TypeParam::TypeVar(variable) = parameter else { continue };
            let choices = match variable.bound.as_deref() {
                Some(Expr::Tuple(choices)) => &choices.elts[..],
                Some(bound) => std::slice::from_ref(bound),
                None => &[],
            };
            let object = self.scopes.type_variable(variable.range.start().into(), choices);
            self.scopes.bind(&variable.name, object);
        }
    }

    fn add_fields(&mut self, class: &mut Class, syntax: &StmtClassDef) {
        for statement in &syntax.body {
            match statement {
                Stmt::AnnAssign(field) if let Expr::Name(name) = &*field.target => {
                    let annotation = self.scopes.annotation(&field.annotation);
                    let origin = Some(self.origin(field.annotation.range()));
                    class.fields.push(Field { name: intern(&name.id), annotation, origin });
                }
                Stmt::FunctionDef(method) if VERIFIERS.contains(&method.name.as_str()) => {
                    self.hint(method.name.range, "this method does not run here, so what it verifies is not checked");
                }
                Stmt::If(_) | Stmt::For(_) => class.is_incomplete = true,
                _ => self.visit_stmt(statement),
            }
        }
        class.is_incomplete |= class.fields.len() > MAX_FIELDS;
        class.fields.truncate(MAX_FIELDS);
    }

    /// Adds the class to its dialect. Returns its full name, if it could be read.
    fn define(&mut self, class: &Class, dialect: usize, name: Option<Name>, syntax: &StmtClassDef) -> Option<Name> {
        self.touched.push(dialect);
        let item = self.item(class, name, syntax);
        let spec = &mut self.reader.reading.dialects[dialect];
        let Some(item) = item else {
            spec.is_incomplete = true;
            return None;
        };
        let full_name = intern(&format!("{}.{}", spec.name, item.name));
        if item.kind == ItemKind::Operation {
            self.reader.traits.insert(full_name, class.traits);
        }
        spec.items.push(item);
        Some(full_name)
    }

    fn item(&mut self, class: &Class, name: Option<Name>, syntax: &StmtClassDef) -> Option<ItemSpec> {
        let name = if class.is_incomplete { None } else { name };
        let Some(name) = name else {
            let message = "this class cannot be read without running the code, so its uses are not checked";
            self.hint(syntax.name.range, message);
            return None;
        };
        let docs = self.docs(syntax);
        let item = ItemSpec { kind: class.kind, name, docs, traits: class.traits.flags(), ..ItemSpec::default() };
        lower(item, &class.fields, &mut self.reader.reading.remarks)
    }
}
