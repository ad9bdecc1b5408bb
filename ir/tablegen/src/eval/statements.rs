//! Interpreting files and statements.

use std::rc::Rc;
use std::sync::Arc;

use super::compile::{CodeId, Context, Op};
use super::instantiate::Frame;
use super::recipe::{Assignment, Draft};
use super::types::Type;
use super::{Evaluator, Outcome};
use crate::limits::MAX_INCLUDE_DEPTH;
use crate::store::{Datum, Failure, Place, Symbol};
use crate::syntax::ast::{self, Expr, LiteralContent, ObjectName, RangePiece, RecordBody, Span, Statement};
use crate::syntax::{ItemKind, Preprocessor, parse_item};
use crate::{DiagnosticKind, SourceFile};

/// What the enclosing statements have bound. A multiclass keeps the scope of its definition.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub file: u32,
    pub variables: Vec<(Symbol, Variable)>,
    /// Where the variables of the innermost block start. Outside of all blocks, variables are global.
    pub block: Option<usize>,
    pub lets: Vec<Assignment>,
    /// The `NAME` of the multiclass.
    pub prefix: Option<Place>,
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    /// A constant, unless the value waits for records that are defined later.
    pub code: CodeId,
    pub mentions_name: bool,
}

/// A file that is open. Opening it again with no new macro would never end.
#[derive(PartialEq)]
pub(super) struct Inclusion {
    file: u32,
    macro_count: usize,
}

pub(super) struct Defset {
    element: Type,
    defs: Vec<Datum>,
}

impl Evaluator<'_> {
    pub(super) fn run_file(&mut self, source: &Arc<SourceFile>, included_at: Option<Place>) {
        let file = self.file_id(source, included_at);
        let inclusion = Inclusion { file, macro_count: self.macros.len() };
        if let Some(place) = included_at {
            if self.inclusions.contains(&inclusion) {
                let message = format!("'{}' includes itself, with no guard", source.path().display());
                self.report(DiagnosticKind::IncludeCycle, place, message);
                return;
            }
            if self.inclusions.len() >= MAX_INCLUDE_DEPTH {
                self.past_limit(place, format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"));
                return;
            }
        }
        self.inclusions.push(inclusion);
        let includer = std::mem::replace(&mut self.scope.file, file);
        _ = self.run_items(source);
        self.scope.file = includer;
        self.inclusions.pop();
    }

    fn file_id(&mut self, source: &Arc<SourceFile>, included_at: Option<Place>) -> u32 {
        if let Some(&file) = self.file_ids.get(&Arc::as_ptr(source)) {
            return file;
        }
        // A caller may parse a file anew each time that it is asked for it.
        let known =
            self.store.files.iter().position(|known| known.text().len() == source.text().len() && known == source);
        if let Some(file) = known {
            return file as u32;
        }
        let file = self.store.files.len() as u32;
        self.file_ids.insert(Arc::as_ptr(source), file);
        self.store.files.push(source.clone());
        self.included_at.push(included_at);
        file
    }

    fn run_items(&mut self, source: &SourceFile) -> Outcome<()> {
        let mut preprocessor = Preprocessor::new(source);
        let mut offset = 0;
        self.spend(64 + preprocessor.directive_count(), self.place(Span::default()))?;
        loop {
            let parsed_now;
            let item = match source.tree.item_at(offset) {
                Some(item) => item,
                None => {
                    parsed_now = parse_item(offset, &mut preprocessor, &mut self.macros);
                    self.spend((parsed_now.end - offset) as usize / 4, self.place(Span::default()))?;
                    &parsed_now
                }
            };
            offset = item.end;
            match &item.kind {
                ItemKind::Directive(directive) => offset = preprocessor.obey(*directive, &mut self.macros),
                ItemKind::Statement(statement) => self.run_statements(std::slice::from_ref(statement))?,
                ItemKind::NeedsMacros | ItemKind::End => break,
            }
        }
        preprocessor.finish();
        for error in &preprocessor.errors {
            self.syntax_error(error);
        }
        Ok(())
    }

    /// Fails only when the steps are used up: one bad statement does not stop the next.
    pub(super) fn run_statements(&mut self, statements: &[Statement]) -> Outcome<()> {
        for statement in statements {
            let place = self.place(statement.span());
            self.spend(4, place)?;
            _ = self.deeper(place, |this| this.run_statement(statement));
        }
        Ok(())
    }

    fn run_block(&mut self, variable: Option<(Symbol, Variable)>, body: &[Statement]) -> Outcome<()> {
        let start = self.scope.variables.len();
        let outer = self.scope.block.replace(start);
        self.scope.variables.extend(variable);
        let outcome = self.run_statements(body);
        self.scope.variables.truncate(start);
        self.scope.block = outer;
        outcome
    }

    fn run_statement(&mut self, statement: &Statement) -> Outcome<()> {
        match statement {
            Statement::Include { path, span } => self.include(path, *span),
            Statement::Class { name, parameters, body } => self.define_class(*name, parameters, body),
            Statement::Def { name, body } => {
                // Nothing refers to a def's code once its fields are computed.
                let code = self.code.len();
                let operands = self.operands.len();
                let outcome = self.define_def(name, body);
                self.code.truncate(code);
                self.operands.truncate(operands);
                outcome
            }
            Statement::Multiclass(multiclass) => self.define_multiclass(multiclass),
            Statement::Defm { name, parents } => self.defm(name, parents),
            Statement::Defset { ty, name, body } => self.defset(ty, *name, body),
            Statement::Deftype { name, ty } => {
                let symbol = self.intern(*name);
                let ty = self.resolve_type(ty);
                if self.type_aliases.contains_key(&symbol) || self.classes.contains_key(&symbol) {
                    return Err(self.already_defined(symbol, *name));
                }
                self.type_aliases.insert(symbol, ty);
                Ok(())
            }
            Statement::Defvar { name, value } => {
                let mut context = Context::default();
                let code = self.compile(value, &mut context);
                let code = self.settle(code, Type::ANY);
                self.define_variable(*name, Variable { code, mentions_name: context.mentions_name }, self.scope.block)
            }
            Statement::Foreach { variable, over, body } => self.foreach(*variable, over, body),
            Statement::If { condition, then, otherwise } => {
                let condition = self.compile(condition, &mut Context::default());
                let holds = self.condition(condition, Frame::default())?;
                // The branch that does not run still has its syntax errors.
                ast::visit_errors(if holds { otherwise } else { then }, &mut |error| self.syntax_error(error));
                self.run_block(None, if holds { then } else { otherwise })
            }
            Statement::Let { bindings, body } => {
                let outer = self.scope.lets.len();
                for binding in bindings {
                    let assignment = self.compile_assignment(binding, &mut Context::default());
                    self.scope.lets.push(assignment);
                }
                let outcome = self.run_block(None, body);
                self.scope.lets.truncate(outer);
                outcome
            }
            Statement::Check(check) => {
                let check = self.compile_check(check, &mut Context::default());
                self.check(check, Frame::default())
            }
            Statement::Error(error) => {
                self.syntax_error(error);
                Ok(())
            }
        }
    }

    fn include(&mut self, path: &LiteralContent, span: Span) -> Outcome<()> {
        let from = self.store.files[self.scope.file as usize].clone();
        let place = self.place(span);
        let path = path.get(from.text());
        self.spend(256, place)?;
        let Some(file) = self.includes.and_then(|includes| includes.resolve(path, &from)) else {
            let kind = DiagnosticKind::MissingInclude { path: path.to_owned() };
            return Err(self.report(kind, place, format!("cannot find the included file '{path}'")));
        };
        self.run_file(&file, Some(place));
        Ok(())
    }

    fn foreach(&mut self, variable: Span, over: &[RangePiece], body: &[Statement]) -> Outcome<()> {
        let name = self.intern(variable);
        let place = self.place(variable);
        let ranges = self.compile_ranges(over, &mut Context::default());
        let values = self.expand_ranges(ranges, Frame::default());
        for value in self.required(values, place)? {
            self.spend(4, place)?;
            let code = self.emit(Op::Constant(value), place);
            self.run_block(Some((name, Variable { code, mentions_name: false })), body)?;
        }
        Ok(())
    }

    /// Computes `code` now if it can be, and otherwise leaves that to each use.
    pub(super) fn settle(&mut self, code: CodeId, ty: Type) -> CodeId {
        let place = self.place_of(code);
        self.may_wait = true;
        let value = self.run(code, Frame::default()).and_then(|value| self.convert(value, ty, place));
        self.may_wait = false;
        match value {
            Ok(value) => self.emit(Op::Constant(value), place),
            Err(Failure::Reported) => self.emit(Op::Broken, place),
            Err(Failure::TooEarly | Failure::Unresolved) => code,
        }
    }

    fn define_variable(&mut self, span: Span, variable: Variable, block: Option<usize>) -> Outcome<()> {
        let name = self.intern(span);
        self.spend(self.scope.variables.len() / 16, self.place(span))?;
        if block.is_none() {
            self.give_way(name);
        }
        match block {
            Some(start) if self.scope.variables[start..].iter().all(|(known, _)| *known != name) => {
                self.scope.variables.push((name, variable));
            }
            None if !self.is_global(name) => _ = self.globals.insert(name, variable),
            _ => return Err(self.already_defined(name, span)),
        }
        Ok(())
    }

    fn is_global(&self, name: Symbol) -> bool {
        self.store.names[name.0 as usize].def.is_some() || self.globals.contains_key(&name)
    }

    pub(super) fn already_defined(&mut self, name: Symbol, span: Span) -> Failure {
        let name = super::report::abridged(self.store.name(name), 200);
        self.error(self.place(span), format!("'{name}' is already defined"))
    }

    fn defset(&mut self, ty: &ast::Type, name: Span, body: &[Statement]) -> Outcome<()> {
        let ty = self.resolve_type(ty);
        let place = self.place(name);
        let element = ty.element().unwrap_or_else(|| {
            self.error(place, "a 'defset' needs a list type");
            Type::ANY
        });
        self.defsets.push(Defset { element, defs: Vec::new() });
        _ = self.run_statements(body);
        let defs = self.defsets.pop().map(|defset| defset.defs).unwrap_or_default();
        let list = Datum::List(self.add_elements(&defs, place)?);
        let code = self.emit(Op::Constant(list), place);
        self.define_variable(name, Variable { code, mentions_name: false }, None)
    }

    /// In a multiclass, a name that does not mention `NAME` starts with it.
    pub(super) fn object_name(&mut self, name: &Expr) -> Outcome<Place> {
        let mut context = Context::default();
        let place = self.place(name.span);
        let code = self.compile_name(name, &mut context);
        let value = self.run(code, Frame::default());
        let value = self.required(value, place)?;
        let prefix = if context.mentions_name { None } else { self.scope.prefix };
        self.prefixed(value, prefix, place)
    }

    pub(super) fn prefixed(&mut self, name: Datum, prefix: Option<Place>, place: Place) -> Outcome<Place> {
        let name = match prefix {
            Some(prefix) => self.join(&[Datum::String(prefix), name], None, place)?,
            None => name,
        };
        self.string(name, place)
    }

    fn define_def(&mut self, name: &ObjectName, body: &RecordBody) -> Outcome<()> {
        let place = self.place(name.span);
        self.spend(16, place)?;
        let (text, is_anonymous) = match name.value() {
            Some(name) => (self.object_name(name)?, false),
            None => (self.anonymous_name(), true),
        };
        let symbol = self.store.intern(text);
        self.give_way(symbol);
        if self.is_global(symbol) && !is_anonymous {
            if self.is_stand_in(self.scope.file) {
                return Ok(());
            }
            return Err(self.already_defined(symbol, name.span));
        }
        let mut draft = Draft::default();
        draft.def_name = Some(symbol);
        self.compile_body(&mut draft, body)?;
        self.apply_expansions(&mut draft)?;

        self.store.layouts.push(draft.layout);
        let record = self.add_record(text, is_anonymous, place, self.store.layouts.len() as u32 - 1);
        self.store.names[symbol.0 as usize].def.get_or_insert(record);
        self.complete(record, Rc::new(draft.recipe), &[], text, true);
        self.store.defs.push(record);
        for index in 0..self.defsets.len() {
            let def = self.convert(Datum::Record(record), self.defsets[index].element, place)?;
            self.defsets[index].defs.push(def);
        }
        Ok(())
    }
}
