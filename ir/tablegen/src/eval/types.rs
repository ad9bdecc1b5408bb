//! Types, and the conversions that assigning a value performs.

use smallvec::SmallVec;

use super::{Evaluator, Outcome};
use crate::store::{Datum, Failure, Place, Run, Symbol};
use crate::syntax::ast;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Type {
    /// How many times `list<>` wraps the scalar.
    pub lists: u32,
    pub scalar: Scalar,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    /// Of a variable, or in place of a type that has an error.
    Any,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    Class(Symbol),
}

impl Type {
    pub const ANY: Self = Self::of(Scalar::Any);

    pub const fn of(scalar: Scalar) -> Self {
        Self { lists: 0, scalar }
    }

    pub fn element(self) -> Option<Self> {
        Some(Self { lists: self.lists.checked_sub(1)?, ..self })
    }

    pub fn list(self) -> Self {
        Self { lists: self.lists + 1, ..self }
    }

    pub fn class(self) -> Option<Symbol> {
        if let Self { lists: 0, scalar: Scalar::Class(class) } = self { Some(class) } else { None }
    }
}

impl Evaluator<'_> {
    pub(super) fn resolve_type(&mut self, ty: &ast::Type) -> Type {
        Type::of(match *ty {
            ast::Type::Bit => Scalar::Bit,
            ast::Type::Bits(width) => Scalar::Bits(width),
            ast::Type::Int => Scalar::Int,
            ast::Type::String => Scalar::String,
            ast::Type::Dag => Scalar::Dag,
            ast::Type::List(ref element) => return self.resolve_type(element).list(),
            ast::Type::Named(span) => {
                let name = self.intern(span);
                match self.type_aliases.get(&name) {
                    Some(&ty) => return ty,
                    None => self.class(span).map_or(Scalar::Any, |_| Scalar::Class(name)),
                }
            }
        })
    }

    pub(super) fn type_name(&self, ty: Type) -> String {
        let scalar = match ty.scalar {
            Scalar::Any => "?",
            Scalar::Bit => "bit",
            Scalar::Bits(width) => &format!("bits<{width}>"),
            Scalar::Int => "int",
            Scalar::String => "string",
            Scalar::Dag => "dag",
            Scalar::Class(class) => self.store.name(class),
        };
        format!("{}{scalar}{}", "list<".repeat(ty.lists as usize), ">".repeat(ty.lists as usize))
    }

    /// Whether `datum` is a `ty` as it stands.
    #[inline]
    pub(super) fn has_type(&mut self, datum: Datum, ty: Type) -> bool {
        match (datum, ty.scalar) {
            (Datum::List(run), _) if ty.lists > 0 => self.all_have_type(run, Type { lists: ty.lists - 1, ..ty }),
            (Datum::Unset, scalar) => ty.lists > 0 || !matches!(scalar, Scalar::Bits(_)),
            _ if ty.lists > 0 => false,
            (Datum::Record(id), Scalar::Class(class)) => self.store.is_a(id, class),
            (Datum::Bits(run), Scalar::Bits(width)) => run.len == width,
            (Datum::String(_), Scalar::String) | (Datum::Dag(_), Scalar::Dag) | (_, Scalar::Any) => true,
            (Datum::Int(_), Scalar::Int) | (Datum::Int(0 | 1), Scalar::Bit) => true,
            _ => false,
        }
    }

    fn all_have_type(&mut self, run: Run, ty: Type) -> bool {
        self.steps_left = self.steps_left.saturating_sub(run.len as usize / 4 + 1);
        self.steps_left > 0
            && crate::limits::with_stack(|| run.range().all(|index| self.has_type(self.store.elements[index], ty)))
    }

    #[inline]
    pub(super) fn convert(&mut self, datum: Datum, ty: Type, place: Place) -> Outcome {
        if self.has_type(datum, ty) { Ok(datum) } else { self.convert_changing(datum, ty, place) }
    }

    fn convert_changing(&mut self, datum: Datum, ty: Type, place: Place) -> Outcome {
        self.spend(1, place)?;
        match (datum, ty.element(), ty.scalar) {
            (Datum::List(run), Some(element), _) => {
                let convert = |index| self.convert(self.store.elements[index], element, place);
                let elements: Outcome<Vec<_>> = crate::limits::with_stack(|| run.range().map(convert).collect());
                self.add_elements(&elements?, place).map(Datum::List)
            }
            (Datum::Bits(run), None, Scalar::Bit) if run.len == 1 => Ok(self.store.elements[run.start as usize]),
            (Datum::Bits(_), None, Scalar::Int) => self.int(datum, place).map(Datum::Int),
            (Datum::Unset, None, Scalar::Bits(width)) => {
                self.add_elements(&vec![Datum::Unset; width as usize], place).map(Datum::Bits)
            }
            (Datum::Int(value), None, Scalar::Bits(width)) if fits(value, width) => self.bits_of(value, width, place),
            // It may be an unknown parent that would have made it fit.
            (Datum::Record(id), None, Scalar::Class(_)) if self.store.record(id).has_errors => Ok(datum),
            _ => Err(self.expected(&format!("a value of type '{}'", self.type_name(ty)), datum, place)),
        }
    }

    pub(super) fn bits_of(&mut self, value: i64, width: u32, place: Place) -> Outcome {
        let bit = |index| Datum::Int(value.checked_shr(index).unwrap_or(0) & 1);
        let bits: SmallVec<[Datum; 16]> = (0..width).map(bit).collect();
        self.add_elements(&bits, place).map(Datum::Bits)
    }

    #[inline]
    pub(super) fn int(&mut self, datum: Datum, place: Place) -> Outcome<i64> {
        match datum {
            Datum::Int(value) => Ok(value),
            Datum::Bits(run) => {
                self.spend(run.len as usize / 8, place)?;
                self.store.elements[run.range()].iter().rev().try_fold(0, |high, bit| match bit {
                    Datum::Int(bit) => Ok(high << 1 | bit),
                    _ => Err(Failure::Unresolved),
                })
            }
            _ => Err(self.expected("an integer", datum, place)),
        }
    }

    pub(super) fn string(&mut self, datum: Datum, place: Place) -> Outcome<Place> {
        let Datum::String(text) = datum else { return Err(self.expected("a string", datum, place)) };
        self.spend((text.span.end - text.span.start) as usize / 64, place)?;
        Ok(text)
    }

    pub(super) fn list(&mut self, datum: Datum, place: Place) -> Outcome<Run> {
        if let Datum::List(run) = datum { Ok(run) } else { Err(self.expected("a list", datum, place)) }
    }

    /// What pasting `datum` or casting it to a string gives.
    pub(super) fn stringify(&mut self, datum: Datum, place: Place) -> Outcome<Place> {
        match datum {
            Datum::Record(id) => Ok(self.store.record(id).name),
            Datum::Int(_) | Datum::Bits(_) => {
                let value = self.int(datum, place)?;
                Ok(self.store.add_text(itoa::Buffer::new().format(value)))
            }
            _ => self.string(datum, place),
        }
    }
}

/// Whether `width` bits hold `value`, as a signed or an unsigned number.
fn fits(value: i64, width: u32) -> bool {
    width >= 64 || value >> width == 0 || width > 0 && value >> (width - 1) == -1
}
