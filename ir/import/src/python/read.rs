//! Walks the statements of Python files in order, and binds each name to what it stands for, as far as that can be told.

use std::sync::Arc;

use mlir_core::def::Origin;
use mlir_core::{Name, intern};
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{ExceptHandler, Expr, ExprCall, Operator, PySourceType, Stmt};
use ruff_text_size::TextRange;
use rustc_hash::FxHashMap;

use super::OpTraits;
use super::expressions::{Names, Object, Scopes};
use crate::Remark;
use crate::irdl::DialectSpec;

/// A longer file is not read.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// Python itself allows 200. Those in strings and comments are counted too.
const MAX_BRACKETS: usize = 10_000;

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
        let mut reader = Reader {
            sources,
            modules: vec![None; sources.len()],
            traits: FxHashMap::default(),
            reading: Reading::default(),
        };
        for file in 0..sources.len() {
            reader.module(file);
        }
        reader.reading
    })
}

fn deepest_brackets(text: &str) -> usize {
    let mut depth: usize = 0;
    let mut deepest = 0;
    for byte in text.bytes() {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// Which of our limits the text is past, if any.
fn exceeded_limit(text: &str) -> Option<String> {
    if text.len() > MAX_SOURCE_BYTES {
        Some(format!("it is longer than {MAX_SOURCE_BYTES} bytes"))
    } else if deepest_brackets(text) > MAX_BRACKETS {
        Some(format!("its brackets nest more than {MAX_BRACKETS} deep"))
    } else {
        None
    }
}

pub(super) struct Reader<'a> {
    pub sources: &'a [Source<'a>],
    /// For each source that has been reached, the names that it binds.
    pub modules: Vec<Option<Arc<Names>>>,
    /// Those of each op so far, by its full name.
    pub traits: FxHashMap<Name, OpTraits>,
    pub reading: Reading,
}

impl Reader<'_> {
    pub fn module(&mut self, file: usize) -> Arc<Names> {
        if let Some(names) = &self.modules[file] {
            return names.clone();
        }
        // This is what a cycle of imports sees.
        self.modules[file] = Some(Arc::default());
        let Source { path, text } = self.sources[file];
        let scopes = Scopes { stack: vec![Names::default()], file };
        let mut walk = Walk { reader: self, path: path.into(), scopes, touched: Vec::new() };
        match exceeded_limit(text) {
            Some(limit) => walk.hint(TextRange::default(), format!("this file is not read for dialects: {limit}")),
            None => walk.file(text),
        }
        let names = Arc::new(walk.scopes.stack.pop().unwrap_or_default());
        self.modules[file].insert(names).clone()
    }
}

/// The reading of one file.
pub(super) struct Walk<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub path: Arc<str>,
    pub scopes: Scopes,
    /// The dialects that this file defines or adds to.
    pub touched: Vec<usize>,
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
                let parameters = function.parameters.iter().map(|it| (intern(it.name()), Object::Unknown));
                self.scopes.stack.push(parameters.collect());
                self.visit_body(&function.body);
                self.scopes.stack.pop();
            }
            Stmt::Assign(assign) => {
                for target in &assign.targets {
                    self.assign(target, Some(&assign.value));
                }
            }
            Stmt::AnnAssign(assign) if assign.value.is_some() => self.assign(&assign.target, assign.value.as_deref()),
            Stmt::TypeAlias(alias) => self.assign(&alias.name, Some(&alias.value)),
            Stmt::AugAssign(assign) if assign.op == Operator::Add => {
                self.extend_list(&assign.target, self.scopes.value(&assign.value));
            }
            Stmt::AugAssign(assign) => self.assign(&assign.target, None),
            Stmt::Expr(statement) if let Expr::Call(call) = &*statement.value => self.call(call),
            Stmt::Import(import) => self.import(import),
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

        // A syntax error in a file that defines nothing is not ours to report.
        if let Some(error) = parsed.errors().first()
            && !self.touched.is_empty()
        {
            let remark = Remark::error(self.origin(error.location), error.error.to_string());
            self.reader.reading.remarks.push(remark);
            for &dialect in &self.touched {
                self.reader.reading.dialects[dialect].is_incomplete = true;
            }
        }
    }

    pub fn origin(&self, range: TextRange) -> Origin {
        Origin { path: self.path.clone(), range: range.start().into()..range.end().into() }
    }

    pub fn hint(&mut self, range: TextRange, message: impl Into<String>) {
        self.reader.reading.remarks.push(Remark::hint(self.origin(range), message));
    }

    /// With no `value`, the target is given one that we cannot tell.
    fn assign(&mut self, target: &Expr, value: Option<&Expr>) {
        match target {
            Expr::Name(name) => {
                let object = value.map_or(Object::Unknown, |value| self.scopes.value(value));
                self.scopes.bind(&name.id, object);
            }
            Expr::Tuple(targets) => {
                let values = value.and_then(Expr::as_tuple_expr).filter(|values| values.len() == targets.len());
                for (index, target) in targets.iter().enumerate() {
                    self.assign(target, values.map(|values| &values.elts[index]));
                }
            }
            // `list[0] = …`
            Expr::Subscript(item) if self.is_list(&item.value) => self.assign(&item.value, None),
            _ => {}
        }
    }

    fn is_list(&self, expr: &Expr) -> bool {
        matches!(self.scopes.value(expr), Object::List(_))
    }

    fn extend_list(&mut self, list: &Expr, more: Object) {
        if let Expr::Name(name) = list {
            let longer = self.scopes.value(list).followed_by(&more);
            self.scopes.bind(&name.id, longer);
        }
    }

    /// A call that stands as a statement. It matters if it changes a list, which may be one of traits, or attaches one.
    fn call(&mut self, call: &ExprCall) {
        let Expr::Attribute(method) = &*call.func else { return };
        let receiver = &*method.value;
        match (method.attr.as_str(), &call.arguments.args[..]) {
            ("attach", _) => self.attach(receiver, call),
            _ if !self.is_list(receiver) => {}
            ("append", item @ [_]) => self.extend_list(receiver, self.scopes.list(item)),
            ("extend", [items]) => self.extend_list(receiver, self.scopes.value(items)),
            _ => self.assign(receiver, None),
        }
    }

    /// After code that may not run, a name that had a value before or that several branches bind may have any of those
    /// values.
    fn branches<'ast>(&mut self, bodies: impl Iterator<Item = &'ast [Stmt]>) {
        let mut bound = Vec::new();
        for body in bodies {
            self.scopes.stack.push(Names::default());
            self.visit_body(body);
            bound.extend(self.scopes.stack.pop().unwrap_or_default());
        }
        for (name, object) in bound {
            // MLIR's bindings are the same under whichever package they are imported from.
            let is_same =
                |old: &Object| matches!((old, &object), (Object::Library(old), Object::Library(new)) if old == new);
            let mut earlier_values = self.scopes.stack.iter().filter_map(|names| names.get(name));
            let is_certain = earlier_values.all(is_same);
            self.scopes.bind(name, if is_certain { object } else { Object::Unknown });
        }
    }
}
