//! MLIR's data model: types and attributes, ops and modules, the definitions that describe them, and the verifier.
//!
//! It knows nothing of source text, salsa, files or any one dialect.

mod affine;
mod attrs;
pub mod cancel;
mod code;
pub mod def;
mod dense;
mod float;
mod float_format;
mod int;
mod intern;
mod ir;
mod location;
mod module;
mod opaque;
pub mod render;
mod suggest;
mod types;
pub mod verify;
mod version;

pub use affine::{AffineExpr, AffineMap, AffineOp, IntegerSet, gcd};
pub use attrs::{Attr, AttrKind, NamedAttr, Part};
pub use code::Code;
pub use dense::{Dense, LazyBytes, MAX_EXPANDED_ELEMENTS, Scalar};
pub use float::{Float, FloatOp, Rounding};
pub use float_format::FloatFormat;
pub use int::{BitTest, IBig, Int, UBig, UnsignedAbs};
pub use intern::{Contents, Name, intern};
pub use ir::*;
pub use location::Location;
pub use module::{Module, ModuleInput, Resource};
pub use opaque::OpaquePiece;
pub use suggest::{all_nearest, nearest};
pub use types::{DYNAMIC, Signedness, Type, TypeKind, Types, collect_types, collectable_bytes, sizes_agree};
pub use version::{Version, Versions};

/// The place in our own source that raised an error or attached a rewrite. The tests find by it what has no case.
pub type SourceLine = &'static std::panic::Location<'static>;
