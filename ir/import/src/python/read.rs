//! Walks the statements of Python files, binding names and collecting the classes that define dialects.

use std::path::Path;
use std::sync::Arc;

use mlir_core::def::{Docs, Origin, Traits};
use mlir_core::{Name, intern};
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{ExceptHandler, Expr, PySourceType, Stmt, StmtClassDef, StmtImportFrom, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::expressions::{Class, Names, Object, Scopes, is_open_trait, item_kind, library_trait};
use super::{Annotation, Field, lower};
use crate::Remark;
use crate::irdl::{Base, DialectSpec, ItemKind, ItemSpec};
use crate::ods::unindented;

/// A longer file is not read.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// Python itself allows 200. Those in strings and comments are counted too.
const MAX_BRACKETS: usize = 10_000;

/// Fields of one class, with those that it inherits.
const MAX_FIELDS: usize = 1000;

/// Freeing a syntax tree recurses, and each byte of source can add a level. Untouched stack costs nothing.
const STACK_PER_BYTE: usize = 256;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

#[derive(Debug, Default)]
pub struct Reading {
    pub dialects: Vec<DialectSpec>,
    pub remarks: Vec<Remark>,
}

/// The dialects that the files define. Where one imports from another, the last part of the module's name finds the nearest.
pub fn read(sources: &[Source<'_>]) -> Reading {
    let longest = sources.iter().map(|source| source.text.len().min(MAX_SOURCE_BYTES)).max().unwrap_or(0);
    stacker::grow((8 << 20) + longest * STACK_PER_BYTE, || {
        let mut reader = Reader { sources, modules: vec![None; sources.len()], reading: Reading::default() };
        (0..sources.len()).for_each(|file| _ = reader.module(file));
        reader.reading
    })
}

fn deepest_brackets(text: &str) -> usize {
    let depths = text.bytes().scan(0, |depth: &mut usize, byte| {
        *depth = (*depth + usize::from(b"([{".contains(&byte))).saturating_sub(usize::from(b")]}".contains(&byte)));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

struct Reader<'a> {
    sources: &'a [Source<'a>],
    modules: Vec<Option<Arc<Names>>>,
    reading: Reading,
}

impl Reader<'_> {
    fn module(&mut self, file: usize) -> Arc<Names> {
        if let Some(names) = &self.modules[file] {
            return names.clone();
        }
        // This is what a cycle of imports sees.
        self.modules[file] = Some(Arc::default());
        let Source { path, text } = self.sources[file];
        let scopes = Scopes { stack: vec![Names::default()], file: file as u64 };
        let mut walk = Walk { reader: self, path: path.into(), scopes, touched: Vec::new() };
        if text.len() > MAX_SOURCE_BYTES {
            walk.hint(
                TextRange::default(),
                format!("this file is not read for dialects: it is longer than {MAX_SOURCE_BYTES} bytes"),
            );
        } else if deepest_brackets(text) > MAX_BRACKETS {
            walk.hint(
                TextRange::default(),
                format!("this file is not read for dialects: its brackets nest more than {MAX_BRACKETS} deep"),
            );
        } else {
            walk.file(text);
        }
        let names = Arc::new(walk.scopes.stack.pop().unwrap_or_default());
        self.modules[file].insert(names).clone()
    }
}

struct Walk<'r, 'a> {
    reader: &'r mut Reader<'a>,
    path: Arc<str>,
    scopes: Scopes,
    /// The dialects that this file defines or adds to.
    touched: Vec<usize>,
}

impl<'ast> StatementVisitor<'ast> for Walk<'_, '_> {
    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        match statement {
            Stmt::ClassDef(class) => {
                self.scopes.stack.push(Names::default());
                let object = self.class(class);
                self.scopes.stack.pop();
                self.scopes.bind(&class.name, object);
            }
            Stmt::FunctionDef(function) => {
                self.scopes.bind(&function.name, Object::Unknown);
                self.scopes
                    .stack
                    .push(function.parameters.iter().map(|it| (intern(it.name()), Object::Unknown)).collect());
                self.visit_body(&function.body);
                self.scopes.stack.pop();
            }
            Stmt::Assign(assign) => assign.targets.iter().for_each(|target| self.assign(target, Some(&assign.value))),
            Stmt::AnnAssign(assign) if assign.value.is_some() => self.assign(&assign.target, assign.value.as_deref()),
            Stmt::TypeAlias(alias) => self.assign(&alias.name, Some(&alias.value)),
            Stmt::AugAssign(assign) => self.assign(&assign.target, None),
            Stmt::Import(import) => {
                for alias in &import.names {
                    let path = if alias.asname.is_some() {
                        &alias.name
                    } else {
                        alias.name.split('.').next().unwrap_or_default()
                    };
                    let module = self.import(path);
                    self.scopes.bind(alias.asname.as_deref().unwrap_or(path), module);
                }
            }
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::For(each) => {
                self.assign(&each.target, None);
                walk_stmt(self, statement);
            }
            Stmt::If(choice) => {
                let rest = choice.elif_else_clauses.iter().map(|clause| &clause.body[..]);
                self.branches([&choice.body[..]].into_iter().chain(rest));
            }
            Stmt::Match(choice) => self.branches(choice.cases.iter().map(|case| &case.body[..])),
            Stmt::While(repeat) => self.branches([&repeat.body[..], &repeat.orelse].into_iter()),
            Stmt::Try(attempt) => {
                self.visit_body(&attempt.body);
                self.visit_body(&attempt.orelse);
                self.branches(attempt.handlers.iter().map(|ExceptHandler::ExceptHandler(handler)| &handler.body[..]));
                self.visit_body(&attempt.finalbody);
            }
            _ => walk_stmt(self, statement),
        }
    }
}

impl Walk<'_, '_> {
    fn file(&mut self, text: &str) {
        let parsed = ruff_python_parser::parse_unchecked_source(text, PySourceType::Python);
        self.visit_body(parsed.suite());
        if let Some(error) = parsed.errors().first().filter(|_| !self.touched.is_empty()) {
            let remark = Remark::error(self.origin(error.location), error.error.to_string());
            self.reader.reading.remarks.push(remark);
            self.touched.iter().for_each(|&dialect| self.reader.reading.dialects[dialect].is_incomplete = true);
        }
    }

    fn origin(&self, range: TextRange) -> Origin {
        Origin { path: self.path.clone(), range: range.start().into()..range.end().into() }
    }

    fn hint(&mut self, range: TextRange, message: impl Into<String>) {
        self.reader.reading.remarks.push(Remark::hint(self.origin(range), message));
    }

    fn assign(&mut self, target: &Expr, value: Option<&Expr>) {
        match target {
            Expr::Name(name) => {
                self.scopes.bind(&name.id, value.map_or(Object::Unknown, |value| self.scopes.value(value)))
            }
            Expr::Tuple(targets) => {
                let values = value.and_then(Expr::as_tuple_expr).filter(|values| values.len() == targets.len());
                targets
                    .iter()
                    .enumerate()
                    .for_each(|(index, target)| self.assign(target, values.map(|values| &values.elts[index])));
            }
            _ => {}
        }
    }

    /// After code that may not run, a name that had a value before or that several branches bind may have any of those values.
    fn branches<'ast>(&mut self, bodies: impl Iterator<Item = &'ast [Stmt]>) {
        let mut bound = Vec::new();
        for body in bodies {
            self.scopes.stack.push(Names::default());
            self.visit_body(body);
            bound.extend(self.scopes.stack.pop().unwrap_or_default());
        }
        for (name, object) in bound {
            // The bindings are the same under whichever name they are imported.
            let is_same =
                |old: &Object| matches!((old, &object), (Object::Library(old), Object::Library(new)) if old == new);
            let is_contested = self.scopes.stack.iter().filter_map(|names| names.get(name)).any(|old| !is_same(old));
            self.scopes.bind(name, if is_contested { Object::Unknown } else { object });
        }
    }

    fn import(&mut self, module: &str) -> Object {
        let last = module.rsplit('.').next().unwrap_or_default();
        let is_named = |source: &Source<'_>| {
            let path = source.path.trim_end_matches(".py");
            let path = path.trim_end_matches("/__init__").trim_end_matches("\\__init__");
            path.rsplit(['/', '\\']).next() == Some(last) && *source.path != *self.path
        };
        // A project builds the bindings under a package name of its own.
        let is_library = |part: &str| {
            matches!(part, "typing" | "typing_extensions" | "collections" | "ir" | "ext" | "dialects")
                || part.ends_with("mlir")
        };
        let shared =
            |path: &str| Path::new(path).iter().zip(Path::new(&*self.path)).take_while(|(a, b)| a == b).count();
        let named = self.reader.sources.iter().enumerate().filter(|(_, source)| is_named(source));
        match named.min_by_key(|(_, source)| std::cmp::Reverse(shared(source.path))).map(|(file, _)| file) {
            Some(file) if !module.ends_with("dialects.ext") => self.enter(file),
            _ if module.split('.').any(is_library) => Object::Library(""),
            _ => Object::Unknown,
        }
    }

    /// If that file imports this one in turn, it sees the names that are bound so far.
    fn enter(&mut self, file: usize) -> Object {
        if self.reader.modules[file].is_none() {
            self.reader.modules[self.scopes.file as usize] = self.scopes.stack.first().cloned().map(Arc::new);
        }
        Object::Module(self.reader.module(file))
    }

    /// The `__init__.py` that this many dots name.
    fn package(&mut self, dots: u32) -> Option<Object> {
        let wanted = Path::new(&*self.path).ancestors().nth(dots as usize)?.join("__init__.py");
        let file = self.reader.sources.iter().position(|source| Path::new(source.path) == wanted)?;
        Some(self.enter(file))
    }

    fn import_from(&mut self, import: &StmtImportFrom) {
        let module = match &import.module {
            Some(module) => Some(self.import(module)),
            None => self.package(import.level),
        };
        for alias in &import.names {
            match (&module, alias.name.as_str()) {
                (Some(Object::Module(names)), "*") => {
                    names.iter().for_each(|(name, object)| self.scopes.bind(name, object.clone()))
                }
                (_, name) => {
                    let object = match module.clone().map(|module| module.member(name)) {
                        None | Some(Object::Unknown) => self.import(name),
                        Some(object) => object,
                    };
                    self.scopes.bind(alias.asname.as_deref().unwrap_or(name), object);
                }
            }
        }
    }

    fn docs(&self, class: &StmtClassDef) -> Docs {
        let text = class.body.first().and_then(|first| first.as_expr_stmt()?.value.as_string_literal_expr());
        let text = unindented(text.map_or("", |text| text.value.to_str()));
        let (summary, description) = text.split_once("\n\n").unwrap_or((&text, ""));
        Docs {
            summary: summary.replace('\n', " ").into(),
            description: description.to_owned().into(),
            origin: Some(self.origin(class.name.range)),
        }
    }

    /// Runs in the class's own scope.
    fn class(&mut self, syntax: &StmtClassDef) -> Object {
        let keyword = |name| syntax.arguments.as_ref()?.find_keyword(name).map(|keyword| &keyword.value);
        let name = keyword("name")
            .map(|name| if let Object::Text(name) = self.scopes.value(name) { Some(name) } else { None });
        let bases: Vec<_> = syntax.bases().iter().map(|base| self.scopes.value(base)).collect();
        if let Some(name) = name.filter(|_| bases.iter().any(|base| matches!(base, Object::Library("Dialect")))) {
            let Some(name) = name else {
                self.hint(syntax.name.range, "the name of this dialect cannot be read without running the code");
                return Object::Unknown;
            };
            let (docs, position) = (self.docs(syntax), self.reader.reading.dialects.len());
            self.reader.reading.dialects.push(DialectSpec { name, docs, ..DialectSpec::default() });
            self.touched.push(position);
            return Object::Dialect(position);
        }
        let extends_trait = |base: &Object| matches!(base, Object::Library(name) if is_open_trait(name));
        let is_own_trait = bases.iter().any(extends_trait);
        let Some(mut class) = inherit(bases) else {
            self.visit_body(&syntax.body);
            if is_own_trait {
                self.hint(syntax.name.range, "this trait's methods do not run here, so it is not checked");
                return Object::Traits(Traits::empty());
            }
            return Object::Unknown;
        };
        if let Some(Object::Dialect(dialect)) = keyword("dialect").map(|dialect| self.scopes.value(dialect)) {
            class.dialect = Some(dialect);
        }
        if let Some(traits) = keyword("traits") {
            self.add_traits(&mut class, traits);
        }
        self.add_fields(&mut class, syntax);
        if let (Some(name), Some(dialect)) = (name, class.dialect) {
            self.define(&mut class, dialect, name, syntax);
        }
        Object::Class(Arc::new(class))
    }

    fn add_traits(&mut self, class: &mut Class, list: &Expr) {
        let listed = match list {
            Expr::List(list) => &list.elts[..],
            Expr::Tuple(tuple) => &tuple.elts,
            _ => std::slice::from_ref(list),
        };
        for each in listed {
            match self.scopes.value(each.as_call_expr().map_or(each, |call| &call.func)) {
                Object::Traits(traits) => class.traits |= traits,
                Object::Library(name) if let Some(traits) = library_trait(name) => class.traits |= traits,
                Object::Annotation(Annotation::None) => {}
                _ => {
                    class.traits |= Traits::UNREAD_TRAITS;
                    self.hint(each.range(), "this trait cannot be read without running the code, so it is not checked");
                }
            }
        }
    }

    fn add_fields(&mut self, class: &mut Class, syntax: &StmtClassDef) {
        for parameter in syntax.type_params.iter().flat_map(|parameters| parameters.iter()) {
            if let TypeParam::TypeVar(variable) = parameter {
                let choices = match variable.bound.as_deref() {
                    Some(Expr::Tuple(choices)) => &choices.elts,
                    bound => bound.map_or(&[][..], std::slice::from_ref),
                };
                let object = self.scopes.type_variable(variable.range.start().into(), choices);
                self.scopes.bind(&variable.name, object);
            }
        }
        for statement in &syntax.body {
            match statement {
                Stmt::AnnAssign(field) if let Expr::Name(name) = &*field.target => {
                    let (annotation, origin) =
                        (self.scopes.annotation(&field.annotation), Some(self.origin(field.annotation.range())));
                    class.fields.push(Field { name: intern(&name.id), annotation, origin });
                }
                Stmt::If(_) | Stmt::For(_) => class.is_incomplete = true,
                _ => self.visit_stmt(statement),
            }
        }
        class.is_incomplete |= class.fields.len() > MAX_FIELDS;
        class.fields.truncate(MAX_FIELDS);
    }

    fn define(&mut self, class: &mut Class, dialect: usize, name: Option<Name>, syntax: &StmtClassDef) {
        let item = name.filter(|_| !class.is_incomplete);
        let item = item.map(|name| ItemSpec {
            kind: class.kind,
            name,
            docs: self.docs(syntax),
            traits: class.traits,
            ..ItemSpec::default()
        });
        if item.is_none() {
            self.hint(
                syntax.name.range,
                "this class cannot be read without running the code, so its uses are not checked",
            );
        }
        let Reading { dialects, remarks } = &mut self.reader.reading;
        let (spec, item) = (&mut dialects[dialect], item.and_then(|item| lower(item, &class.fields, remarks)));
        let base = |item: &ItemSpec| Base {
            is_type: item.kind == ItemKind::Type,
            name: intern(&format!("{}.{}", spec.name, item.name)),
            is_symbol: true,
        };
        class.base = item.as_ref().filter(|item| item.kind != ItemKind::Operation).map(base);
        spec.is_incomplete |= item.is_none();
        spec.items.extend(item);
        self.touched.push(dialect);
    }
}

/// What a class has from its bases, if one of them is a class of ops, types or attributes.
fn inherit(bases: Vec<Object>) -> Option<Class> {
    let (mut class, mut is_item) = (Class::default(), false);
    for base in bases {
        match base {
            Object::Class(base) => {
                (class.dialect, class.kind, is_item) = (class.dialect.or(base.dialect), base.kind, true);
                class.fields.extend_from_slice(&base.fields);
                class.traits |= base.traits;
                class.is_incomplete |= base.is_incomplete;
            }
            Object::Library(name) if let Some(kind) = item_kind(name) => (class.kind, is_item) = (kind, true),
            _ => class.is_incomplete = true,
        }
    }
    is_item.then_some(class)
}
