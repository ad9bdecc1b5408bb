//! `multiclass` and `defm`. A `defm` runs the multiclass's statements in the scope of their definition.

use std::rc::Rc;
use std::sync::Arc;

use super::compile::{CodeId, Context, Op, Operands};
use super::recipe::{Assignment, Class, Draft};
use super::statements::{Scope, Variable};
use super::{Evaluator, Outcome};
use crate::store::{Datum, Place};
use crate::syntax::ast::{self, ClassRef, ObjectName};

pub(super) struct Multiclass {
    syntax: Arc<ast::Multiclass>,
    scope: Scope,
}

/// What a `defm` adds to each record, after the record's own body.
#[derive(Default)]
pub(super) struct Additions {
    classes: Vec<(Rc<Class>, Operands, Place)>,
    lets: Vec<Assignment>,
    lacks_a_class: bool,
}

/// A multiclass that is being run.
pub(super) struct Expansion {
    pub multiclass: Place,
    pub place: Place,
    additions: Rc<Additions>,
}

impl Evaluator<'_> {
    pub(super) fn define_multiclass(&mut self, syntax: &Arc<ast::Multiclass>) -> Outcome<()> {
        let name = self.intern(syntax.name);
        if self.multiclasses.contains_key(&name) {
            return Err(self.already_defined(name, syntax.name));
        }
        self.spend(self.scope.variables.len() + self.scope.lets.len(), self.place(syntax.name))?;
        self.multiclasses.insert(name, Rc::new(Multiclass { syntax: syntax.clone(), scope: self.scope.clone() }));
        // The body may never run.
        ast::visit_errors(&syntax.body, &mut |error| self.syntax_error(error));
        Ok(())
    }

    pub(super) fn defm(&mut self, name: &ObjectName, parents: &[ClassRef]) -> Outcome<()> {
        let prefix = match name.value() {
            Some(name) => self.object_name(name)?,
            None => {
                let anonymous = Datum::String(self.anonymous_name());
                self.prefixed(anonymous, self.scope.prefix, self.place(name.span))?
            }
        };
        let is_class = |parent: &ClassRef| {
            self.store.symbol(self.spelling(parent.name)).is_some_and(|name| self.classes.contains_key(&name))
        };
        // The first parent is always a multiclass.
        let first_class = parents[1..].iter().position(is_class).map_or(parents.len(), |at| at + 1);
        let (multiclasses, classes) = parents.split_at(first_class);

        self.spend(self.scope.lets.len(), self.place(name.span))?;
        let mut additions = Additions { lets: self.scope.lets.clone(), ..Additions::default() };
        for reference in classes {
            let Ok(class) = self.class(reference.name) else {
                additions.lacks_a_class = true;
                continue;
            };
            let arguments = self.compile_class_arguments(&class, reference, &mut Context::default());
            additions.classes.push((class, arguments, self.place(reference.name)));
        }
        let additions = Rc::new(additions);
        for reference in multiclasses {
            // One that fails has said why, and does not stop the next.
            _ = self.expand(reference, prefix, additions.clone());
        }
        Ok(())
    }

    fn expand(&mut self, reference: &ClassRef, prefix: Place, additions: Rc<Additions>) -> Outcome<()> {
        let name = self.intern(reference.name);
        let place = self.place(reference.name);
        let Some(multiclass) = self.multiclasses.get(&name).cloned() else {
            return Err(self.error(place, format!("there is no multiclass '{}'", self.store.name(name))));
        };
        let Multiclass { syntax, scope } = &*multiclass;
        self.spend(16 + scope.variables.len() + scope.lets.len() + self.expansions.len(), place)?;
        let title = Place { file: scope.file, span: syntax.name };
        if self.expansions.iter().any(|open| (open.multiclass.file, open.multiclass.span) == (title.file, title.span)) {
            return Err(self.error(place, format!("the multiclass '{}' expands itself", self.store.name(name))));
        }
        let arguments = self.compile_multiclass_arguments(&syntax.parameters, scope.file, reference);

        let inner = Scope { block: Some(scope.variables.len()), prefix: Some(prefix), ..scope.clone() };
        let outer = std::mem::replace(&mut self.scope, inner);
        self.expansions.push(Expansion { multiclass: title, place, additions });
        let outcome = self.deeper(place, |this| this.run_multiclass(syntax, &arguments, prefix));
        self.expansions.pop();
        self.scope = outer;
        outcome
    }

    fn run_multiclass(&mut self, syntax: &ast::Multiclass, arguments: &[CodeId], prefix: Place) -> Outcome<()> {
        let name = self.store.symbol("NAME").unwrap_or_else(|| {
            let text = self.store.add_text("NAME");
            self.store.intern(text)
        });
        let code = self.emit(Op::Constant(Datum::String(prefix)), self.place(syntax.name));
        self.scope.variables.push((name, Variable { code, mentions_name: true }));
        for (parameter, &argument) in syntax.parameters.iter().zip(arguments) {
            let code = match &parameter.value {
                Some(default) if argument == CodeId::NONE => self.compile(default, &mut Context::default()),
                _ => argument,
            };
            let name = self.intern(parameter.name);
            let ty = self.resolve_type(&parameter.ty);
            let code = self.settle(code, ty);
            self.scope.variables.push((name, Variable { code, mentions_name: false }));
        }
        self.scope.block = Some(self.scope.variables.len());
        for parent in &syntax.parents {
            _ = self.expand(parent, prefix, Rc::default());
        }
        self.run_statements(&syntax.body)
    }

    /// Gives a record what the enclosing `defm`s add, the innermost first.
    pub(super) fn apply_expansions(&mut self, draft: &mut Draft) -> Outcome<()> {
        for index in (0..self.expansions.len()).rev() {
            let additions = self.expansions[index].additions.clone();
            self.spend(1, self.expansions[index].place)?;
            if additions.lacks_a_class {
                draft.lose_fields();
            }
            for (class, arguments, place) in &additions.classes {
                self.inherit(draft, class, arguments, *place)?;
            }
            for &assignment in &additions.lets {
                self.assign(draft, assignment)?;
            }
        }
        Ok(())
    }
}
