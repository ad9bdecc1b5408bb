//! From the body of a class or `def` to the recipe for its records.
//!
//! A recipe is flat: it has the code of every field, inherited or not, and a slot for each template argument and variable
//! of each ancestor. Inheriting shares the parent's code, and only notes where the parent's slots now begin.

use std::rc::Rc;

use super::compile::{CodeId, Context, Op};
use super::types::{Scalar, Type};
use super::{Evaluator, Outcome};
use crate::DiagnosticKind;
use crate::store::{Datum, Layout, Place, Run, Symbol};
use crate::syntax::ast::{self, Bang, BodyItem, Declaration, LetMode, RecordBody, Span};

/// Code, and where the slots of the class that it stands in start among those of the recipe.
#[derive(Clone, Copy)]
pub(super) struct Thunk {
    pub code: CodeId,
    pub base: u32,
    pub ty: Type,
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub condition: Option<CodeId>,
    pub message: CodeId,
    pub base: u32,
}

#[derive(Default)]
pub(super) struct Recipe {
    /// The template arguments and variables of a class, and those of all its ancestors. Its own arguments come first.
    pub slots: Vec<Thunk>,
    /// In the order of the layout.
    pub fields: Vec<Thunk>,
    pub checks: Vec<Check>,
    /// The fields that were declared with the keyword `field`.
    pub may_stay_unresolved: Vec<Symbol>,
    pub has_errors: bool,
}

#[derive(Clone)]
pub(super) struct Parameter {
    pub name: Symbol,
    pub has_default: bool,
}

pub(super) struct Class {
    pub name: Symbol,
    pub parameters: Vec<Parameter>,
    pub layout: u32,
    pub recipe: Rc<Recipe>,
    lacks_fields: bool,
    file: u32,
}

/// One `name = value` of a `let`.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub mode: LetMode,
    pub name: Symbol,
    pub place: Place,
    pub bit_ranges: Run,
    pub value: CodeId,
}

/// A class or `def` whose body is being compiled.
#[derive(Default)]
pub(super) struct Draft {
    pub layout: Layout,
    pub recipe: Recipe,
    pub def_name: Option<Symbol>,
    is_class: bool,
    /// Whether an error may have cost it fields, so that a name that is unknown is no news.
    pub lacks_fields: bool,
    parameters: Vec<Parameter>,
    variables: Vec<(Symbol, u32)>,
}

impl Draft {
    /// A variable hides a field, and a field a template argument.
    pub fn lookup(&self, name: Symbol) -> Option<Op> {
        if let Some(&(_, slot)) = self.variables.iter().rfind(|(variable, _)| *variable == name) {
            return Some(Op::Slot(slot));
        }
        if self.layout.fields.contains(&name) {
            return Some(Op::OwnField(name));
        }
        let index = self.parameters.iter().position(|parameter| parameter.name == name)?;
        Some(Op::Slot(index as u32))
    }

    /// The steps that looking a name up takes.
    fn search_cost(&self) -> usize {
        (self.layout.fields.len() + self.parameters.len() + self.variables.len()) / 32
    }

    pub fn lose_fields(&mut self) {
        self.lacks_fields = true;
        self.recipe.has_errors = true;
    }

    fn add_slot(&mut self, thunk: Thunk) -> u32 {
        self.recipe.slots.push(thunk);
        self.recipe.slots.len() as u32 - 1
    }

    /// A field that is declared again keeps its first type and takes the new value.
    fn declare(&mut self, name: Symbol, thunk: Thunk) -> usize {
        let Some(position) = self.layout.position(name) else {
            self.layout.fields.push(name);
            self.recipe.fields.push(thunk);
            return self.recipe.fields.len() - 1;
        };
        self.recipe.fields[position] = Thunk { ty: self.recipe.fields[position].ty, ..thunk };
        position
    }
}

impl Evaluator<'_> {
    pub(super) fn class(&mut self, name: Span) -> Outcome<Rc<Class>> {
        let symbol = self.intern(name);
        if let Some(class) = self.classes.get(&symbol) {
            return Ok(class.clone());
        }
        let message = format!("there is no class '{}'", self.spelling(name));
        Err(self.report(DiagnosticKind::UnknownName, self.place(name), message))
    }

    pub(super) fn define_class(&mut self, span: Span, parameters: &[Declaration], body: &RecordBody) -> Outcome<()> {
        let name = self.intern(span);
        let place = self.place(span);
        let is_forward_declaration = |class: &Rc<Class>| {
            let layout = &self.store.layouts[class.layout as usize];
            class.parameters.is_empty() && layout.fields.is_empty() && layout.classes.len() <= 1
        };
        let file = self.scope.file;
        let known = self.classes.get(&name).filter(|class| !is_forward_declaration(class));
        if known.is_some() && self.is_stand_in(file) {
            return Ok(());
        }
        if known.is_some_and(|class| !self.is_stand_in(class.file)) || self.type_aliases.contains_key(&name) {
            return Err(self.error(place, format!("the class '{}' is already defined", self.spelling(span))));
        }
        // The class can name itself: as a type from here on, and as an instance once its parameters are known.
        let layout = self.store.layouts.len() as u32;
        self.store.layouts.push(Layout { classes: vec![name], ..Layout::default() });
        let declared =
            |parameters| Class { name, parameters, layout, recipe: Rc::default(), lacks_fields: false, file };
        self.classes.insert(name, Rc::new(declared(Vec::new())));

        let mut draft = Draft { is_class: true, ..Draft::default() };
        for Declaration { ty, name, value } in parameters {
            self.spend(draft.search_cost(), place)?;
            let ty = self.resolve_type(ty);
            let code = self.compile_initializer(value.as_ref(), *name, &draft);
            let symbol = self.intern(*name);
            if draft.lookup(symbol).is_some() {
                self.error(self.place(*name), format!("there already is a parameter '{}'", self.spelling(*name)));
            }
            draft.add_slot(Thunk { code, base: 0, ty });
            draft.parameters.push(Parameter { name: symbol, has_default: value.is_some() });
        }
        if !parameters.is_empty() {
            self.classes.insert(name, Rc::new(declared(draft.parameters.clone())));
        }
        self.compile_body(&mut draft, body)?;

        draft.layout.classes.push(name);
        self.store.layouts[layout as usize] = draft.layout;
        let recipe = Rc::new(draft.recipe);
        let lacks_fields = draft.lacks_fields;
        self.classes.insert(name, Rc::new(Class { recipe, lacks_fields, ..declared(draft.parameters) }));
        Ok(())
    }

    fn compile_initializer(&mut self, value: Option<&ast::Expr>, name: Span, draft: &Draft) -> CodeId {
        match value {
            Some(value) => self.compile(value, &mut Context::of(draft)),
            None => self.emit(Op::Constant(Datum::Unset), self.place(name)),
        }
    }

    /// Parents come first, then the enclosing `let`s, then the items.
    pub(super) fn compile_body(&mut self, draft: &mut Draft, body: &RecordBody) -> Outcome<()> {
        for parent in &body.parents {
            let Ok(class) = self.class(parent.name) else {
                draft.lose_fields();
                continue;
            };
            let arguments = self.compile_class_arguments(&class, parent, &mut Context::of(draft));
            self.inherit(draft, &class, &arguments, self.place(parent.name))?;
        }
        for index in 0..self.scope.lets.len() {
            self.assign(draft, self.scope.lets[index])?;
        }
        body.items.iter().try_for_each(|item| self.compile_item(draft, item))
    }

    pub(super) fn inherit(&mut self, draft: &mut Draft, class: &Class, arguments: &[CodeId], at: Place) -> Outcome<()> {
        let parent = &class.recipe;
        let ancestors = self.store.layouts[class.layout as usize].classes.len();
        let searches = parent.fields.len() * draft.search_cost() + ancestors * (draft.layout.classes.len() / 32);
        self.spend(parent.slots.len() + parent.checks.len() + 2 * parent.fields.len() + ancestors + searches, at)?;
        if draft.layout.classes.contains(&class.name) {
            self.error(at, format!("this already derives from '{}'", self.store.name(class.name)));
            return Ok(());
        }

        // The parent's slots go after those so far, and its code is told where.
        let offset = draft.recipe.slots.len();
        let moved = |thunk: &Thunk| Thunk { base: thunk.base + offset as u32, ..*thunk };
        draft.recipe.slots.extend(parent.slots.iter().map(moved));
        for (slot, &code) in draft.recipe.slots[offset..].iter_mut().zip(arguments) {
            if code != CodeId::NONE {
                slot.code = code;
                slot.base = 0;
                draft.recipe.has_errors |= self.check_constant(code, slot.ty).is_err();
            }
        }
        let checks = parent.checks.iter().map(|check| Check { base: check.base + offset as u32, ..*check });
        draft.recipe.checks.extend(checks);
        draft.recipe.may_stay_unresolved.extend(&parent.may_stay_unresolved);
        draft.recipe.has_errors |= parent.has_errors;
        draft.lacks_fields |= class.lacks_fields;

        let layout = &self.store.layouts[class.layout as usize];
        // The first parent can be copied with no search for fields of the same name.
        if draft.layout.classes.is_empty() && draft.layout.fields.is_empty() {
            draft.layout.fields.clone_from(&layout.fields);
            draft.layout.classes.clone_from(&layout.classes);
            draft.recipe.fields.extend(parent.fields.iter().map(moved));
            return Ok(());
        }
        for (&name, thunk) in layout.fields.iter().zip(&parent.fields) {
            draft.declare(name, moved(thunk));
        }
        for ancestor in &layout.classes {
            if !draft.layout.classes.contains(ancestor) {
                draft.layout.classes.push(*ancestor);
            }
        }
        Ok(())
    }

    /// A literal of the wrong type is an error even if no record ever computes it.
    fn check_constant(&mut self, code: CodeId, ty: Type) -> Outcome<()> {
        match self.code[code.0 as usize].op {
            Op::Constant(datum) => self.convert(datum, ty, self.place_of(code)).map(drop),
            _ => Ok(()),
        }
    }

    fn compile_item(&mut self, draft: &mut Draft, item: &BodyItem) -> Outcome<()> {
        match item {
            BodyItem::Field { declaration: Declaration { ty, name, value }, may_stay_unresolved } => {
                let ty = self.resolve_type(ty);
                let symbol = self.intern(*name);
                let place = self.place(*name);
                self.spend(draft.search_cost(), place)?;
                let position = draft.declare(symbol, Thunk { code: CodeId::NONE, base: 0, ty });
                let code = self.compile_initializer(value.as_ref(), *name, draft);
                draft.recipe.fields[position].code = code;
                if *may_stay_unresolved {
                    draft.recipe.may_stay_unresolved.push(symbol);
                }
                draft.recipe.has_errors |= draft.is_class && self.check_constant(code, ty).is_err();
            }
            BodyItem::Let(binding) => {
                let assignment = self.compile_assignment(binding, &mut Context::of(draft));
                self.assign(draft, assignment)?;
            }
            BodyItem::Defvar { name, value } => {
                let symbol = self.intern(*name);
                let code = self.compile(value, &mut Context::of(draft));
                self.spend(draft.search_cost(), self.place(*name))?;
                if draft.variables.iter().any(|(variable, _)| *variable == symbol) {
                    self.error(self.place(*name), format!("'{}' is already defined", self.spelling(*name)));
                }
                let slot = draft.add_slot(Thunk { code, base: 0, ty: Type::ANY });
                draft.variables.push((symbol, slot));
            }
            BodyItem::Check(check) => {
                let check = self.compile_check(check, &mut Context::of(draft));
                draft.recipe.checks.push(check);
            }
            BodyItem::Error(error) => {
                self.syntax_error(error);
                draft.lose_fields();
            }
        }
        Ok(())
    }

    pub(super) fn compile_check(&mut self, check: &ast::Check, context: &mut Context<'_>) -> Check {
        let condition = check.condition.as_ref().map(|condition| self.compile(condition, context));
        Check { condition, message: self.compile(&check.message, context), base: 0 }
    }

    pub(super) fn compile_assignment(&mut self, binding: &ast::Let, context: &mut Context<'_>) -> Assignment {
        Assignment {
            mode: binding.mode,
            name: self.intern(binding.name),
            place: self.place(binding.name),
            bit_ranges: self.compile_ranges(&binding.bits, context),
            value: self.compile(&binding.value, context),
        }
    }

    pub(super) fn assign(&mut self, draft: &mut Draft, assignment: Assignment) -> Outcome<()> {
        let Assignment { mode, name, place, bit_ranges, value } = assignment;
        self.spend(1 + draft.search_cost(), place)?;
        let Some(position) = draft.layout.position(name) else {
            if !draft.lacks_fields {
                self.error(place, format!("there is no field '{}' to set", self.store.name(name)));
            }
            draft.recipe.has_errors = true;
            return Ok(());
        };
        let old = draft.recipe.fields[position];
        let code = if mode != LetMode::Replace {
            self.extension(draft, old, assignment)
        } else if bit_ranges.len == 0 {
            draft.recipe.has_errors |= draft.is_class && self.check_constant(value, old.ty).is_err();
            value
        } else if matches!(old.ty, Type { lists: 0, scalar: Scalar::Bits(_) }) {
            let old = self.emit(Op::Slot(draft.add_slot(old)), place);
            self.emit(Op::SetBits { old, ranges: bit_ranges, new: value }, place)
        } else {
            self.error(place, format!("the field '{}' is not of a 'bits' type", self.store.name(name)));
            self.emit(Op::Broken, place)
        };
        draft.recipe.fields[position] = Thunk { code, base: 0, ty: old.ty };
        Ok(())
    }

    /// The code of a field after `let append` or `let prepend`. Its value so far moves to a slot.
    fn extension(&mut self, draft: &mut Draft, old: Thunk, assignment: Assignment) -> CodeId {
        let Assignment { mode, name, place, value, .. } = assignment;
        let joiner = match old.ty {
            Type { lists: 1.., .. } => Bang::ListConcat,
            Type { scalar: Scalar::String, .. } => Bang::StrConcat,
            Type { scalar: Scalar::Dag, .. } => Bang::Con,
            // Its type has an error, which was reported.
            Type { scalar: Scalar::Any, .. } => return self.emit(Op::Broken, place),
            _ => {
                let name = self.store.name(name);
                self.error(place, format!("cannot add to the field '{name}', which is not a list, a string or a dag"));
                return self.emit(Op::Broken, place);
            }
        };
        draft.recipe.has_errors |= draft.is_class && self.check_constant(value, old.ty).is_err();
        let old = self.emit(Op::Slot(draft.add_slot(old)), place);
        self.emit(Op::Extend { old, new: value, mode, joiner }, self.place_of(value))
    }
}
