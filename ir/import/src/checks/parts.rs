//! Reads an op whose definition may be of another version than a check was written for.

use mlir_core::def::{Arity, Slot, Standing};
use mlir_core::{Attr, Op, Region, Type, TypeKind, Value, Values};

use crate::hooks::keywords;

/// No list of sizes or indices is longer, and a splat could stand for billions.
const LONGEST_LIST: i64 = 1024;

/// Each method gives `None` if the op has no such part, or if the part is text that we cannot read.
pub(super) trait Parts<'a>: Copy {
    /// The operands or results of that name.
    fn values(self, name: &str) -> Option<Values<'a>>;

    /// The one operand or result of that name.
    fn single(self, name: &str) -> Option<Value<'a>>;

    fn region_named(self, name: &str) -> Option<Region<'a>>;

    /// An attribute that the definition declares. The inner `None` is where it is left out.
    fn declared(self, name: &str) -> Option<Option<&'a Attr>>;

    /// The keyword of an enum.
    fn keyword(self, name: &str) -> Option<String>;

    /// Whether an optional operand or attribute is there.
    fn is_given(self, name: &str) -> Option<bool> {
        match self.values(name) {
            Some(values) => Some(!values.is_empty()),
            None => Some(self.declared(name)?.is_some()),
        }
    }

    fn count(self, name: &str) -> Option<usize> {
        Some(self.values(name)?.len())
    }

    fn type_of(self, name: &str) -> Option<Type> {
        known(self.single(name)?.ty())
    }

    fn element_of(self, name: &str) -> Option<Type> {
        known(self.type_of(name)?.element())
    }

    fn shape_of(self, name: &str) -> Option<&'static [i64]> {
        self.type_of(name)?.shape()
    }

    fn attribute(self, name: &str) -> Option<&'a Attr> {
        self.declared(name)?
    }

    fn integer(self, name: &str) -> Option<i64> {
        self.attribute(name)?.as_i64()
    }

    fn integers(self, name: &str) -> Option<Vec<i64>> {
        let attr = self.attribute(name)?;
        let count = attr.ty().and_then(Type::element_count).unwrap_or(0);
        if count > LONGEST_LIST { None } else { attr.to_i64s() }
    }

    fn text(self, name: &str) -> Option<&'a str> {
        self.attribute(name)?.as_str()
    }

    /// The type that an attribute holds.
    fn stated_type(self, name: &str) -> Option<Type> {
        known(self.attribute(name)?.as_type()?)
    }

    /// The last op of a region with one block, if it is the one of that name.
    fn ending(self, region: &str, terminator: &str) -> Option<Op<'a>> {
        self.region_named(region)?.only_block()?.last_op().filter(|last| last.is(terminator))
    }
}

impl<'a> Parts<'a> for Op<'a> {
    fn values(self, name: &str) -> Option<Values<'a>> {
        match self.def().slot(name)? {
            Slot::Attr(_) => None,
            slot => Some(self.slot_values(slot)),
        }
    }

    fn single(self, name: &str) -> Option<Value<'a>> {
        let def = self.def();
        let slot = def.slot(name)?;
        let arity = match slot {
            Slot::Operand(index) => def.operands[index].arity,
            Slot::Result(index) => def.results[index].arity,
            Slot::Attr(_) => return None,
        };
        if matches!(arity, Arity::One | Arity::Optional) { self.slot_values(slot).next() } else { None }
    }

    fn region_named(self, name: &str) -> Option<Region<'a>> {
        let index = self.def().regions.iter().position(|region| region.name == name)?;
        self.regions().nth(index)
    }

    fn declared(self, name: &str) -> Option<Option<&'a Attr>> {
        self.def().attr_def(name)?;
        Some(self.attr(name))
    }

    fn keyword(self, name: &str) -> Option<String> {
        Some(keywords::of_attr(self, name).into_owned()).filter(|keyword| !keyword.is_empty())
    }
}

/// The type, unless we cannot even tell what kind of type it is.
pub(super) fn known(ty: Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Unknown | TypeKind::Opaque { .. } => None,
        _ => Some(ty),
    }
}

/// Whether we have its definition and have read it, so that a trait which it lacks is really absent.
pub(super) fn is_read(op: Op) -> bool {
    op.def().standing == Standing::Defined
}

/// The type that a dialect's type holds as a parameter.
pub(super) fn held_type(ty: Type, name: &str, param: &str) -> Option<Type> {
    ty.as_instance(name)?.param(param)?.as_type()
}
