//! Going on without some of the input.
//!
//! A name that is not defined is an error. But where it is only one part of a list, a dag or a class's arguments, a record
//! with no fields takes its place, so that the other parts are not lost with it. And what a file that only stands in for
//! another defines gives way to any other definition of the name.

use super::Evaluator;
use super::compile::{CodeId, Context, Op};
use crate::store::{Datum, Layout, Symbol};
use crate::syntax::ast::{Expr, ExprKind};

impl Evaluator<'_> {
    /// Compiles an element of a list, or an argument of a dag or a class.
    pub(super) fn compile_part(&mut self, expr: &Expr, context: &mut Context<'_>) -> CodeId {
        let code = self.compile(expr, context);
        let name = match &expr.kind {
            ExprKind::Name => expr.span,
            ExprKind::Instance(class) => class.name,
            _ => return code,
        };
        if !matches!(self.code[code.0 as usize].op, Op::Broken) {
            return code;
        }

        let place = self.place(name);
        self.store.layouts.push(Layout::default());
        let record = self.add_record(place, false, place, self.store.layouts.len() as u32 - 1);
        self.store.records[record.index()].has_errors = true;
        self.emit(Op::Constant(Datum::Record(record)), place)
    }

    /// Whether it took the place of a name that is not defined. That was reported, so its misuse need not be.
    pub(super) fn is_missing(&self, datum: Datum) -> bool {
        matches!(datum, Datum::Record(id) if self.store.record(id).has_errors && self.store.layout(id).classes.is_empty())
    }

    pub(super) fn is_stand_in(&self, file: u32) -> bool {
        self.includes.is_some_and(|includes| includes.is_stand_in(&self.store.files[file as usize]))
    }

    /// Frees the name of a def that a stand-in made, for a file that is none.
    pub(super) fn give_way(&mut self, name: Symbol) {
        let Some(def) = self.store.names[name.0 as usize].def else { return };
        if self.is_stand_in(self.store.record(def).place.file) && !self.is_stand_in(self.scope.file) {
            self.store.names[name.0 as usize].def = None;
        }
    }
}
