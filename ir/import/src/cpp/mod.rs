//! The C++ expressions in ODS: predicates, type transformers, builder calls and default values.
//!
//! Nothing here fails. What the parser cannot read, or calls a function that we do not know, has an unknown value, and
//! logic is three-valued.

mod eval;
mod functions;
mod lexer;
mod methods;
mod parser;
mod value;

use std::sync::Arc;

pub(crate) use eval::Subject;
use mlir_core::def::{EnumDef, ParamDef, Slot};
use mlir_core::{Name, Type};
pub(crate) use parser::parse;
pub(crate) use value::{Val, all, any};

use crate::classes::BuiltinClass;

/// What the names in an expression mean.
pub(crate) trait Scope {
    fn class(&mut self, path: &str) -> Class;

    /// The definition behind a class, if we can build its instances. The flag is set for a type.
    fn definition(&mut self, path: &str) -> Option<(Arc<ParamDef>, bool)>;

    /// The value of an enum's case.
    fn constant(&mut self, path: &str) -> Option<i128>;
}

#[derive(Clone)]
pub(crate) enum Class {
    /// Written without `mlir::`, it may also be a dialect's own class that we have not seen.
    Builtin {
        class: BuiltinClass,
        name: Name,
        is_certain: bool,
    },
    /// The dialect type or attribute of this name.
    Defined(Name),
    /// An integer attribute that holds one of the enum's values.
    Enum(Arc<EnumDef>),
    /// C++ can attach it to more than those that declare it.
    Interface(Name),
    Unknown,
}

type Function = fn(&[Val]) -> Option<Val>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantifier {
    All,
    Any,
}

pub(crate) enum Expr {
    Unknown,
    /// The builder or the context, which calls drop from their arguments.
    Context,
    Constant(Val),
    /// `$_self`
    This,
    /// Counted from the outermost.
    Local(usize),
    /// A group of variable size is a list.
    Slot {
        slot: Slot,
        is_list: bool,
    },
    Operands,
    Results,
    List(Vec<Expr>),
    Not(Box<Expr>),
    /// `&&` or `||`
    Logic(Quantifier, Vec<Expr>),
    Conditional(Box<[Expr; 3]>),
    /// Binds the first to a new local within the second.
    Let(Box<[Expr; 2]>),
    /// Binds each element of the first to a new local within the second.
    Quantified(Quantifier, Box<[Expr; 2]>),
    /// With `sees_through`, a dialect's type may stand for another.
    Isa {
        classes: Vec<Class>,
        value: Box<Expr>,
        sees_through: bool,
    },
    Call(Function, Vec<Expr>),
    /// The receiver comes first. On a dialect's type or attribute, a getter reads a parameter.
    Method(Name, Option<Function>, Vec<Expr>),
    Build {
        def: Arc<ParamDef>,
        is_type: bool,
        arguments: Vec<Expr>,
    },
}

impl Expr {
    /// The value of an expression that needs no subject.
    pub fn constant(&self) -> Option<Val> {
        self.eval(Subject::None)
    }

    fn of_type(ty: Type) -> Self {
        Self::Constant(Val::Type(ty))
    }
}

/// Whether `getter` is the one that ODS generates for `name`: `getElementType` for `element_type`.
pub(crate) fn is_getter_of(getter: &str, name: &str) -> bool {
    let letters = |text: &str| {
        text.bytes()
            .filter(|&byte| byte != b'_')
            .map(|byte| byte.to_ascii_lowercase())
            .collect::<smallvec::SmallVec<[u8; 32]>>()
    };
    getter.strip_prefix("get").is_some_and(|rest| letters(rest) == letters(name))
}

#[cfg(test)]
mod tests;
