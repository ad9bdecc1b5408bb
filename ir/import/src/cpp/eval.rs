//! Evaluating an [`Expr`]. `None` is the unknown value.

use mlir_core::def::{Instance, Slot, Truth};
use mlir_core::{Attr, AttrKind, Op, Part, Type, TypeKind, Values};
use smallvec::SmallVec;

use super::{Class, Expr, Quantifier, Val, all, any, is_getter_of};
use crate::classes::Provenance;

/// The steps of one evaluation, past which it is unknown.
const MAX_STEPS: usize = 1 << 16;

/// What an expression is about.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    None,
    Type(Type),
    Attr(&'a Attr),
    Op(Op<'a>),
}

struct Evaluation<'a> {
    subject: Subject<'a>,
    locals: SmallVec<[Option<Val>; 2]>,
    steps_left: usize,
}

impl Expr {
    pub fn eval(&self, subject: Subject<'_>) -> Option<Val> {
        Evaluation { subject, locals: SmallVec::new(), steps_left: MAX_STEPS }.value(self)
    }

    pub fn holds(&self, subject: Subject<'_>) -> Truth {
        self.eval(subject)?.truth()
    }
}

impl Class {
    pub fn contains(&self, part: Part<'_>) -> Truth {
        match (self, Provenance::of(part)) {
            (Self::Builtin { class, name, is_certain }, provenance) => {
                let is_sure = *is_certain || matches!(provenance, Provenance::Builtin);
                class.contains(name, part).filter(|&holds| holds || is_sure)
            }
            (Self::Defined(name), provenance) => provenance.is(name),
            (Self::Enum(def), _) => {
                let Part::Attr(attr) = part else { return None };
                Some(
                    attr.ty() == Some(def.storage)
                        && attr.as_int().and_then(|int| int.to_u64()).is_some_and(|value| def.allows(value)),
                )
            }
            (Self::Interface(name), Provenance::Instance(instance)) => instance.def.tags.contains(name).then_some(true),
            _ => None,
        }
    }
}

impl Quantifier {
    fn over(self, truths: impl Iterator<Item = Truth>) -> Option<Val> {
        if self == Self::All { all(truths) } else { any(truths) }.map(Val::from)
    }
}

fn list_of(values: Values<'_>) -> Option<Val> {
    Val::list(values.types(), |ty| Some(Val::Value(ty)))
}

fn parameter(instance: &Instance, getter: &str) -> Option<Val> {
    let position = instance.def.params.iter().position(|param| is_getter_of(getter, param.name))?;
    Val::of_param(instance.params[position].as_ref()?, &instance.def.params[position].constraint.form)
}

impl<'a> Evaluation<'a> {
    fn op(&self) -> Option<Op<'a>> {
        if let Subject::Op(op) = self.subject { Some(op) } else { None }
    }

    fn values(&mut self, exprs: &[Expr]) -> Option<SmallVec<[Val; 3]>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn truth(&mut self, expr: &Expr) -> Truth {
        self.value(expr)?.truth()
    }

    fn with_local(&mut self, local: Option<Val>, body: &Expr) -> Option<Val> {
        self.locals.push(local);
        let value = self.value(body);
        self.locals.pop();
        value
    }

    fn value(&mut self, expr: &Expr) -> Option<Val> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        match expr {
            Expr::Unknown | Expr::Context => None,
            Expr::Constant(value) => Some(value.clone()),
            Expr::This => match self.subject {
                Subject::Type(ty) => Some(Val::Type(ty)),
                Subject::Attr(attr) => Some(Val::Attr(attr.clone())),
                Subject::None | Subject::Op(_) => None,
            },
            Expr::Local(index) => self.locals.get(*index)?.clone(),
            &Expr::Slot { slot: Slot::Attr(index), .. } => {
                self.op()?.attr(self.op()?.def().attrs[index].name).cloned().map(Val::Attr)
            }
            &Expr::Slot { slot, is_list: true } => list_of(self.op()?.slot_values(slot)),
            &Expr::Slot { slot, .. } => Some(self.op()?.slot_type(slot).map_or(Val::Null, Val::Value)),
            Expr::Operands => list_of(self.op()?.operands()),
            Expr::Results => list_of(self.op()?.results()),
            Expr::List(items) => Val::list(items, |item| self.value(item)),
            Expr::Not(operand) => self.truth(operand).map(|holds| (!holds).into()),
            Expr::Logic(quantifier, operands) => quantifier.over(operands.iter().map(|operand| self.truth(operand))),
            Expr::Conditional(parts) => {
                let branch = if self.truth(&parts[0])? { 1 } else { 2 };
                self.value(&parts[branch])
            }
            Expr::Let(parts) => {
                let local = self.value(&parts[0]);
                self.with_local(local, &parts[1])
            }
            Expr::Quantified(quantifier, parts) => {
                let items = self.value(&parts[0])?.items()?.into_iter();
                quantifier.over(items.map(|item| self.with_local(Some(item), &parts[1])?.truth()))
            }
            Expr::Isa { classes, value, sees_through } => {
                let value = self.value(value)?;
                let part = value.part()?;
                let is_sure = !sees_through || matches!(Provenance::of(part), Provenance::Builtin);
                let holds = any(classes.iter().map(|class| class.contains(part)));
                holds.filter(|&holds| holds || is_sure && !classes.is_empty()).map(Val::from)
            }
            Expr::Call(function, arguments) => function(&self.values(arguments)?),
            Expr::Method(name, function, arguments) => {
                let values = self.values(arguments)?;
                match values[0].part().map(Provenance::of) {
                    // Only the questions that any type can be asked mean the same on a dialect's.
                    Some(Provenance::Instance(instance)) if !name.starts_with("is") => {
                        if values.len() == 1 {
                            parameter(instance, name)
                        } else {
                            None
                        }
                    }
                    Some(Provenance::Unread(_)) => None,
                    _ => (*function)?(&values),
                }
            }
            Expr::Build { def, is_type, arguments } => {
                let values = self.values(arguments).filter(|values| values.len() == def.params.len())?;
                let params = values.iter().zip(&def.params).map(|(value, param)| value.to_attr(&param.constraint.form));
                let instance = def.instance(params.collect::<Option<Vec<_>>>()?.into_iter().map(Some));
                Some(match is_type {
                    true => Val::Type(Type::new(TypeKind::Dialect(instance))),
                    false => Val::Attr(Attr::new(AttrKind::Dialect(instance))),
                })
            }
        }
    }
}
