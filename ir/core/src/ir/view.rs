//! Typed views, which name an op's operands, results, regions and successors.

use super::{Block, Op, Region, Value, Values};
use crate::def::{Slot, Standing};

/// Declares views. Each wraps an [`Op`], derefs to it, and has a method for each part that it lists.
///
/// ```text
/// views! {
///     pub struct Load = "memref.load" { operand memref, variadic_operand indices }
///     /// Several ops can share a view, which then has no name.
///     pub struct Conversion { operand input = "in" | "source" }
/// }
///
/// let rank = Load(op).indices().len();
/// let load = Load::defining(value)?;
/// ```
///
/// The parts of each kind are listed in the order of the op's definition, and later ones may be left out. Their places
/// are worked out at compile time, and a debug build checks them against the definition's names.
#[macro_export]
macro_rules! views {
    ($(
        $(#[$meta:meta])*
        $visibility:vis struct $view:ident $(= $op_name:literal)? {
            $($kind:ident $part:ident $(= $($declared:literal)|+)?),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $visibility struct $view<'a>(pub $crate::Op<'a>);

        #[allow(dead_code, reason = "a part may be listed only to give later ones their places")]
        impl<'a> $view<'a> {
            const PARTS: &'static [$crate::view::Kind] = &[$($crate::view::Kind::$kind),*];

            $(
                pub const NAME: $crate::Name = $op_name;

                /// The op, if it is one of these.
                #[inline]
                pub fn of(op: $crate::Op<'a>) -> Option<Self> {
                    op.is($op_name).then_some(Self(op))
                }

                /// The op that defines the value, if it is one of these.
                #[inline]
                pub fn defining(value: $crate::Value<'a>) -> Option<Self> {
                    value.defined_by($op_name).map(Self)
                }
            )?

            $crate::view_accessors!(0; $($kind $part [stringify!($part) $($(, $declared)+)?])*);
        }

        impl<'a> std::ops::Deref for $view<'a> {
            type Target = $crate::Op<'a>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl From<$view<'_>> for $crate::OpId {
            fn from(view: $view) -> Self {
                view.0.id
            }
        }
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! view_accessors {
    ($position:expr;) => {};
    ($position:expr; $kind:ident $part:ident [$($name:expr),+] $($rest:tt)*) => {
        #[inline]
        pub fn $part(self) -> $crate::view::output::$kind<'a> {
            const { $crate::view::Place::new(Self::PARTS, $position, &[$($name),+]) }.$kind(self.0)
        }

        $crate::view_accessors!($position + 1; $($rest)*);
    };
}

/// The kinds of part, spelled as the builder methods that declare them.
#[expect(non_camel_case_types, reason = "a view's declaration spells them so")]
#[derive(Clone, Copy)]
pub enum Kind {
    operand,
    optional_operand,
    variadic_operand,
    result,
    optional_result,
    variadic_result,
    region,
    successor,
}

/// What the accessor of each kind returns.
#[expect(non_camel_case_types, reason = "a view's declaration spells them so")]
pub mod output {
    use super::{Block, Region, Value, Values};

    pub type operand<'a> = Value<'a>;
    pub type optional_operand<'a> = Option<Value<'a>>;
    pub type variadic_operand<'a> = Values<'a>;
    pub type result<'a> = Value<'a>;
    pub type optional_result<'a> = Option<Value<'a>>;
    pub type variadic_result<'a> = Values<'a>;
    pub type region<'a> = Region<'a>;
    pub type successor<'a> = Option<Block<'a>>;
}

/// The lists that a definition has.
#[derive(Clone, Copy)]
enum List {
    Operands,
    Results,
    Regions,
    Successors,
}

impl Kind {
    const fn list(self) -> List {
        match self {
            Self::operand | Self::optional_operand | Self::variadic_operand => List::Operands,
            Self::result | Self::optional_result | Self::variadic_result => List::Results,
            Self::region => List::Regions,
            Self::successor => List::Successors,
        }
    }

    const fn is_single(self) -> bool {
        matches!(self, Self::operand | Self::result | Self::region | Self::successor)
    }
}

/// Where a part is in its op's definition.
#[derive(Clone, Copy)]
pub struct Place {
    list: List,
    index: usize,
    /// No group of variable size comes before it, so `index` is its position in the op too.
    is_fixed: bool,
    /// What the definition may call it.
    names: &'static [&'static str],
}

impl Place {
    pub const fn new(parts: &[Kind], position: usize, names: &'static [&'static str]) -> Self {
        let mut place = Self { list: parts[position].list(), index: 0, is_fixed: true, names };
        let mut earlier = 0;
        while earlier < position {
            if parts[earlier].list() as u8 == place.list as u8 {
                place.index += 1;
                place.is_fixed &= parts[earlier].is_single();
            }
            earlier += 1;
        }
        place
    }

    #[inline]
    pub fn operand(self, op: Op<'_>) -> Value<'_> {
        self.check(op);
        if self.is_fixed { op.operand(self.index) } else { self.variadic_operand(op).at(0) }
    }

    #[inline]
    pub fn optional_operand(self, op: Op<'_>) -> Option<Value<'_>> {
        self.variadic_operand(op).next()
    }

    #[inline]
    pub fn variadic_operand(self, op: Op<'_>) -> Values<'_> {
        self.check(op);
        let is_declared = self.index < op.def().operands.len();
        if is_declared { op.slot_values(Slot::Operand(self.index)) } else { op.operands().slice(0..0) }
    }

    #[inline]
    pub fn result(self, op: Op<'_>) -> Value<'_> {
        self.check(op);
        if self.is_fixed { op.result(self.index) } else { self.variadic_result(op).at(0) }
    }

    #[inline]
    pub fn optional_result(self, op: Op<'_>) -> Option<Value<'_>> {
        self.variadic_result(op).next()
    }

    #[inline]
    pub fn variadic_result(self, op: Op<'_>) -> Values<'_> {
        self.check(op);
        let is_declared = self.index < op.def().results.len();
        if is_declared { op.slot_values(Slot::Result(self.index)) } else { op.results().slice(0..0) }
    }

    #[inline]
    pub fn region(self, op: Op<'_>) -> Region<'_> {
        self.check(op);
        op.region(self.index)
    }

    #[inline]
    pub fn successor(self, op: Op<'_>) -> Option<Block<'_>> {
        self.check(op);
        op.successor(self.index)
    }

    #[inline]
    fn check(self, op: Op) {
        debug_assert!(self.is_declared_by(op), "{} has no '{}' in place {}", op.name(), self.names[0], self.index);
    }

    fn is_declared_by(self, op: Op) -> bool {
        let def = op.def();
        let declared = match self.list {
            List::Operands => def.operands.get(self.index).map(|operand| operand.name),
            List::Results => def.results.get(self.index).map(|result| result.name),
            List::Regions => def.regions.get(self.index).map(|region| region.name),
            List::Successors => def.successors.get(self.index).map(|successor| successor.name),
        };
        // Definitions mix `thenRegion` with `true_value`.
        let letters = |name: &'static str| name.bytes().filter(|byte| *byte != b'_').map(|byte| byte | 0x20);
        let is_listed = |declared| self.names.iter().any(|name| letters(name).eq(letters(declared)));
        def.standing != Standing::Defined || declared.is_some_and(is_listed)
    }
}
