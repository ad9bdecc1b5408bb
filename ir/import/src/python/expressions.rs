//! What Python expressions stand for, as far as that can be told without running them.

use std::sync::Arc;

use mlir_core::{Name, intern};
use ruff_python_ast::{Expr, ExprCall, ExprSubscript, Number, Operator, UnaryOp};
use rustc_hash::FxHashMap;

use super::instances::instance;
use super::{Annotation, Field, OpTraits};
use crate::irdl::{Base, ItemKind};

/// A longer list is unknown. Each `a = a + a` doubles one.
const MAX_ITEMS: usize = 1000;

#[derive(Clone)]
pub(super) enum Object {
    Unknown,
    /// A name from `mlir`, `typing` and the like, or one of those modules.
    Library(Name),
    /// One of the files that are being read.
    Module(Arc<Names>),
    Int(i64),
    Text(Name),
    /// A list or a tuple, none of whose items is one in turn.
    List(Arc<[Object]>),
    Annotation(Annotation),
    /// A trait that the project defines.
    Trait(OpTraits),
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
    pub traits: OpTraits,
    /// It may have fields that we cannot see.
    pub is_incomplete: bool,
    /// With its dialect. A class that only others inherit from has none, nor has one that we could not read.
    pub full_name: Option<Name>,
}

impl Class {
    /// `None` for a class of ops.
    fn annotation(&self) -> Option<Annotation> {
        let is_type = self.kind == ItemKind::Type;
        match (self.kind, self.full_name) {
            (ItemKind::Operation, _) => None,
            (_, Some(name)) => Some(Annotation::Class(Base { is_type, name, is_symbol: true })),
            (_, None) => Some(Annotation::UnknownClass),
        }
    }
}

/// A name of `mlir.ir`, `mlir.dialects.ext` or `typing`, as an annotation.
fn library_annotation(name: &str) -> Annotation {
    match name {
        "Any" => Annotation::Any,
        "Region" => Annotation::Region,
        "Operand" | "Value" => Annotation::Operand(Arc::new(Annotation::Any)),
        "Result" | "OpResult" => Annotation::Result(Arc::new(Annotation::Any)),
        _ if let Some(class) = Annotation::builtin_class(name) => class,
        _ if name.ends_with("Attr") || name.ends_with("Type") => Annotation::UnknownClass,
        _ => Annotation::Unknown,
    }
}

impl Object {
    pub fn annotation(self) -> Annotation {
        match self {
            Self::Annotation(annotation) => annotation,
            Self::Library(name) => library_annotation(name),
            Self::Class(class) => class.annotation().unwrap_or(Annotation::Unknown),
            _ => Annotation::Unknown,
        }
    }

    pub fn as_text(&self) -> Option<Name> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The full name of an op that is given by that name or by its class.
    pub fn op_name(&self) -> Option<Name> {
        if let Self::Class(class) = self { class.full_name } else { self.as_text() }
    }

    /// `self + other`, for lists. What is unknown of either adds one unknown item.
    pub fn followed_by(&self, other: &Self) -> Self {
        let items = match (self, other) {
            (Self::List(first), Self::List(second)) => [&first[..], second].concat(),
            (Self::List(first), _) => [&first[..], &[Self::Unknown]].concat(),
            (_, Self::List(second)) => [&[Self::Unknown], &second[..]].concat(),
            _ => return Self::Unknown,
        };
        if items.len() > MAX_ITEMS { Self::Unknown } else { Self::List(items.into()) }
    }

    pub fn member(self, name: &str) -> Self {
        match self {
            Self::Library(_) => Self::Library(intern(name)),
            Self::Module(names) => names.get(name).cloned().unwrap_or(Self::Unknown),
            Self::Dialect(dialect) => item_kind(name).map_or(Self::Unknown, |kind| {
                Self::Class(Arc::new(Class { dialect: Some(dialect), kind, ..Class::default() }))
            }),
            Self::Class(class) if name == "OPERATION_NAME" => class.full_name.map_or(Self::Unknown, Self::Text),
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

/// The names in reach, with the innermost last.
pub(super) struct Scopes {
    pub stack: Vec<Names>,
    /// Its position among the sources.
    pub file: usize,
}

impl Scopes {
    pub fn bind(&mut self, name: &str, object: Object) {
        if let Some(names) = self.stack.last_mut() {
            names.insert(intern(name), object);
        }
    }

    /// A string is an annotation too.
    pub fn annotation(&self, expr: &Expr) -> Annotation {
        match self.value(expr) {
            Object::Text(text) => match ruff_python_parser::parse_expression(text) {
                Ok(parsed) => self.value(parsed.expr()).annotation(),
                Err(_) => Annotation::Unknown,
            },
            object => object.annotation(),
        }
    }

    /// `offset` is where in this file it is made, which tells it from all others.
    pub fn type_variable(&self, offset: u32, choices: &[Expr]) -> Object {
        let bound = match choices {
            [] => Annotation::Any,
            [only] => self.value(only).annotation(),
            _ => Annotation::union(choices.iter().map(|choice| self.value(choice).annotation())),
        };
        let id = (self.file as u64) << 32 | u64::from(offset);
        Object::Annotation(Annotation::TypeVar { id, bound: Arc::new(bound) })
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
            Expr::BinOp(sum) if sum.op == Operator::Add => self.value(&sum.left).followed_by(&self.value(&sum.right)),
            Expr::List(list) => self.list(&list.elts),
            Expr::Tuple(tuple) => self.list(&tuple.elts),
            Expr::Subscript(subscript) => Object::Annotation(self.subscript(subscript)),
            Expr::Call(call) => self.call(call),
            _ => Object::Unknown,
        })
    }

    pub fn list(&self, items: &[Expr]) -> Object {
        let mut objects = Vec::new();
        for item in items {
            match item {
                Expr::Starred(starred) => match self.value(&starred.value) {
                    Object::List(inner) => objects.extend_from_slice(&inner),
                    _ => objects.push(Object::Unknown),
                },
                _ => match self.value(item) {
                    Object::List(_) => objects.push(Object::Unknown),
                    object => objects.push(object),
                },
            }
            if objects.len() > MAX_ITEMS {
                return Object::Unknown;
            }
        }
        Object::List(objects.into())
    }

    fn subscript(&self, subscript: &ExprSubscript) -> Annotation {
        let arguments = match &*subscript.slice {
            Expr::Tuple(tuple) => &tuple.elts[..],
            only => std::slice::from_ref(only),
        };
        let arguments: Vec<Object> = arguments.iter().map(|argument| self.value(argument)).collect();
        match self.value(&subscript.value) {
            Object::Library(generic) => apply(generic, arguments),
            Object::Class(class) => match class.annotation() {
                Some(Annotation::Class(base)) => {
                    Annotation::Parametric(base, arguments.into_iter().map(Object::annotation).collect())
                }
                other => other.unwrap_or(Annotation::Unknown),
            },
            _ => Annotation::Unknown,
        }
    }

    fn call(&self, call: &ExprCall) -> Object {
        match self.value(&call.func) {
            Object::Library("TypeVar") => {
                let choices = match call.arguments.find_keyword("bound") {
                    Some(bound) => std::slice::from_ref(&bound.value),
                    None => call.arguments.args.get(1..).unwrap_or_default(),
                };
                self.type_variable(call.arguments.range.start().into(), choices)
            }
            // An instance of a trait does as well as its class.
            class if class.as_trait().is_some() => class,
            _ => Object::Unknown,
        }
    }
}

/// `generic[arguments]`, for a name of the libraries.
fn apply(generic: &str, arguments: Vec<Object>) -> Annotation {
    match (generic, &arguments[..]) {
        ("Operand" | "Value", [inner]) => Annotation::Operand(Arc::new(inner.clone().annotation())),
        ("Result" | "OpResult", [inner]) => Annotation::Result(Arc::new(inner.clone().annotation())),
        ("Sequence", [inner]) => Annotation::Sequence(Arc::new(inner.clone().annotation())),
        ("Optional", [inner]) => Annotation::union([inner.clone().annotation(), Annotation::None]),
        ("Union", [_, ..]) => Annotation::union(arguments.into_iter().map(Object::annotation)),
        _ if let Some(instance) = instance(generic, &arguments) => Annotation::Exactly(instance),
        _ => match library_annotation(generic) {
            Annotation::Class(base) => Annotation::OneOfClass(base),
            Annotation::UnknownClass => Annotation::UnknownClass,
            _ => Annotation::Unknown,
        },
    }
}
