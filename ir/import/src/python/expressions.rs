//! What Python expressions stand for, as far as that can be told without running them.

use std::sync::Arc;

use mlir_core::def::Traits;
use mlir_core::{Name, intern};
use ruff_python_ast::{Expr, Number, Operator, UnaryOp};
use rustc_hash::FxHashMap;

use super::instances::instance;
use super::{Annotation, Field};
use crate::irdl::{Base, ItemKind};

#[derive(Clone)]
pub(super) enum Object {
    Unknown,
    /// A name from `mlir`, `typing` and the like, or one of those modules.
    Library(Name),
    /// One of the files that are being read.
    Module(Arc<Names>),
    Int(i64),
    Text(Name),
    List(Arc<[Object]>),
    Annotation(Annotation),
    /// A trait, or a list of them.
    Traits(Traits),
    /// By its position among those that were read.
    Dialect(usize),
    Class(Arc<Class>),
}

pub(super) type Names = FxHashMap<Name, Object>;

/// A class of ops, types or attributes.
#[derive(Clone, Default)]
pub(super) struct Class {
    pub dialect: Option<usize>,
    pub kind: ItemKind,
    pub fields: Vec<Field>,
    pub traits: Traits,
    /// It may have fields that we cannot see.
    pub is_incomplete: bool,
    pub base: Option<Base>,
}

impl Object {
    pub fn annotation(self) -> Annotation {
        match self {
            Self::Annotation(annotation) => annotation,
            Self::Library("Any") => Annotation::Any,
            Self::Library("Region") => Annotation::Region,
            Self::Library("Operand") => Annotation::Operand(Arc::new(Annotation::Any)),
            Self::Library("Result") => Annotation::Result(Arc::new(Annotation::Any)),
            Self::Library(name) => Annotation::builtin_class(name).unwrap_or(Annotation::Unknown),
            Self::Class(class) => class.base.map_or(Annotation::Unknown, Annotation::Class),
            _ => Annotation::Unknown,
        }
    }

    pub fn member(self, name: &str) -> Self {
        match self {
            Self::Library(_) => Self::Library(intern(name)),
            Self::Module(names) => names.get(name).cloned().unwrap_or(Self::Unknown),
            Self::Dialect(dialect) => item_kind(name).map_or(Self::Unknown, |kind| {
                Self::Class(Arc::new(Class { dialect: Some(dialect), kind, ..Class::default() }))
            }),
            _ => Self::Unknown,
        }
    }
}

pub(super) fn item_kind(base_class: &str) -> Option<ItemKind> {
    match base_class {
        "Operation" => Some(ItemKind::Operation),
        "Type" => Some(ItemKind::Type),
        "Attribute" => Some(ItemKind::Attribute),
        _ => None,
    }
}

/// What a trait of `mlir.ir` or `mlir.dialects.ext` says of an op.
pub fn library_trait(class: &str) -> Option<Traits> {
    Some(match class {
        "IsTerminatorTrait" => Traits::TERMINATOR,
        "NoTerminatorTrait" => Traits::NO_TERMINATOR,
        "IsIsolatedFromAboveTrait" => Traits::ISOLATED,
        "RecursiveMemoryEffectsTrait" => Traits::RECURSIVE_EFFECTS,
        "NoMemoryEffect" => Traits::NO_EFFECTS,
        "AlwaysSpeculatable" => Traits::SPECULATABLE,
        "RecursivelySpeculatable" => Traits::RECURSIVELY_SPECULATABLE,
        "Pure" => Traits::PURE,
        _ => return None,
    })
}

/// Whether users extend this class to make a trait that checks or describes an op, but gives it no structure.
pub(super) fn is_open_trait(class: &str) -> bool {
    matches!(class, "DynamicOpTrait" | "ConditionallySpeculatable") || class.ends_with("OpInterface")
}

/// The names in reach, with the innermost last.
pub(super) struct Scopes {
    pub stack: Vec<Names>,
    /// Tells this file's type variables from those of others.
    pub file: u64,
}

impl Scopes {
    pub fn bind(&mut self, name: &str, object: Object) {
        if let Some(names) = self.stack.last_mut() {
            names.insert(intern(name), object);
        }
    }

    /// A string is an annotation too.
    pub fn annotation(&self, expr: &Expr) -> Annotation {
        let Object::Text(text) = self.value(expr) else { return self.value(expr).annotation() };
        ruff_python_parser::parse_expression(text)
            .map_or(Annotation::Unknown, |parsed| self.value(parsed.expr()).annotation())
    }

    pub fn type_variable(&self, offset: u32, choices: &[Expr]) -> Object {
        let bound = match choices {
            [] => Annotation::Any,
            [only] => self.value(only).annotation(),
            _ => Annotation::union(choices.iter().map(|choice| self.value(choice).annotation())),
        };
        Object::Annotation(Annotation::TypeVar { id: self.file << 32 | u64::from(offset), bound: Arc::new(bound) })
    }

    pub fn value(&self, expr: &Expr) -> Object {
        stacker::maybe_grow(64 << 10, 1 << 20, || match expr {
            // A name that the file never binds comes from an `import *`.
            Expr::Name(name) => {
                let bound = self.stack.iter().rev().find_map(|names| names.get(name.id.as_str()));
                bound.cloned().unwrap_or_else(|| Object::Library(intern(&name.id)))
            }
            Expr::Attribute(access) => self.value(&access.value).member(&access.attr),
            Expr::NoneLiteral(_) => Object::Annotation(Annotation::None),
            Expr::StringLiteral(literal) => Object::Text(intern(literal.value.to_str())),
            Expr::NumberLiteral(literal) if let Number::Int(int) = &literal.value => {
                int.as_i64().map_or(Object::Unknown, Object::Int)
            }
            Expr::BinOp(or) if or.op == Operator::BitOr => {
                Object::Annotation(Annotation::union([&or.left, &or.right].map(|side| self.value(side).annotation())))
            }
            Expr::UnaryOp(minus) if minus.op == UnaryOp::USub => match self.value(&minus.operand) {
                Object::Int(value) => Object::Int(-value),
                _ => Object::Unknown,
            },
            Expr::List(list) => self.list(&list.elts),
            Expr::Subscript(subscript) => {
                let arguments = subscript.slice.as_tuple_expr().map(|tuple| &tuple.elts[..]);
                let arguments = arguments.unwrap_or(std::slice::from_ref(&*subscript.slice));
                let arguments: Vec<Object> = arguments.iter().map(|argument| self.value(argument)).collect();
                match self.value(&subscript.value) {
                    Object::Library(generic) => Object::Annotation(apply(generic, arguments)),
                    Object::Class(class) if let Some(base) = class.base => {
                        let parameters = arguments.into_iter().map(Object::annotation).collect();
                        Object::Annotation(Annotation::Parametric(base, parameters))
                    }
                    _ => Object::Unknown,
                }
            }
            Expr::Call(call) if matches!(self.value(&call.func), Object::Library("TypeVar")) => {
                let bound = call.arguments.find_keyword("bound").map(|keyword| std::slice::from_ref(&keyword.value));
                let choices = bound.or(call.arguments.args.get(1..)).unwrap_or_default();
                self.type_variable(call.arguments.range.start().into(), choices)
            }
            _ => Object::Unknown,
        })
    }

    fn list(&self, items: &[Expr]) -> Object {
        let items: Arc<[Object]> = items.iter().map(|item| self.value(item)).collect();
        let as_traits = |item: &Object| match item {
            Object::Traits(traits) => Some(*traits),
            Object::Library(name) => library_trait(name),
            _ => None,
        };
        match items.iter().map(as_traits).collect() {
            Some(traits) if !items.is_empty() => Object::Traits(traits),
            // Each list may hold the last twice, so nested ones would grow without bound.
            _ if items.iter().any(|item| matches!(item, Object::List(_))) => Object::Unknown,
            _ => Object::List(items),
        }
    }
}

fn apply(generic: &str, arguments: Vec<Object>) -> Annotation {
    match (generic, &arguments[..]) {
        ("Operand", [inner]) => Annotation::Operand(Arc::new(inner.clone().annotation())),
        ("Result", [inner]) => Annotation::Result(Arc::new(inner.clone().annotation())),
        ("Sequence", [inner]) => Annotation::Sequence(Arc::new(inner.clone().annotation())),
        ("Optional", [inner]) => Annotation::union([inner.clone().annotation(), Annotation::None]),
        ("Union", [_, ..]) => Annotation::union(arguments.into_iter().map(Object::annotation)),
        _ if let Some(instance) = instance(generic, &arguments) => Annotation::Exactly(instance),
        _ if let Some(Annotation::Class(base)) = Annotation::builtin_class(generic) => Annotation::OneOfClass(base),
        _ => Annotation::Unknown,
    }
}
