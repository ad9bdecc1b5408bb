//! Declares the ops of `index`.

use mlir_core::Name;
use mlir_core::def::{AttrConstraint, Dialect, Traits, TypeConstraint};
use mlir_syntax::{DeclareSyntax, ResultNames};

use super::attributes::PREDICATE;
use super::{syntax, verify};
use crate::common::{attrs, types};

const PURE: Traits = Traits::PURE;
const COMMUTES: Traits = PURE.union(Traits::COMMUTATIVE);
/// It has no effects, but some operands make it undefined, so it cannot be run ahead of its turn.
const MAY_TRAP: Traits = Traits::NO_EFFECTS;

const BINARY: &[(Name, Traits, &str)] = &[
    ("index.add", COMMUTES, "Adds two indices"),
    ("index.sub", PURE, "Subtracts one index from another"),
    ("index.mul", COMMUTES, "Multiplies two indices"),
    ("index.divs", MAY_TRAP, "Divides signed indices, rounding towards zero"),
    ("index.divu", MAY_TRAP, "Divides unsigned indices, rounding down"),
    ("index.ceildivs", MAY_TRAP, "Divides signed indices, rounding up"),
    ("index.ceildivu", MAY_TRAP, "Divides unsigned indices, rounding up"),
    ("index.floordivs", MAY_TRAP, "Divides signed indices, rounding down"),
    ("index.rems", MAY_TRAP, "The remainder of a signed division, with the dividend's sign"),
    ("index.remu", MAY_TRAP, "The remainder of an unsigned division"),
    ("index.maxs", COMMUTES, "The greater of two signed indices"),
    ("index.maxu", COMMUTES, "The greater of two unsigned indices"),
    ("index.mins", COMMUTES, "The lesser of two signed indices"),
    ("index.minu", COMMUTES, "The lesser of two unsigned indices"),
    ("index.shl", PURE, "Shifts an index left"),
    ("index.shrs", PURE, "Shifts an index right, copying its sign bit"),
    ("index.shru", PURE, "Shifts an index right, filling with zeros"),
    ("index.and", COMMUTES, "The bitwise and of two indices"),
    ("index.or", COMMUTES, "The bitwise or of two indices"),
    ("index.xor", COMMUTES, "The bitwise exclusive or of two indices"),
];

pub(super) fn declare(dialect: &mut Dialect) {
    declare_arithmetic(dialect);
    declare_casts(dialect);
    declare_constants(dialect);
}

fn declare_arithmetic(dialect: &mut Dialect) {
    let index = types::index();
    for &(name, traits, summary) in BINARY {
        dialect
            .op(name, summary)
            .operand("lhs", &index)
            .operand("rhs", &index)
            .result("result", &index)
            .traits(traits)
            .format("$lhs `,` $rhs attr-dict");
    }
    dialect
        .op("index.cmp", "Compares two indices")
        .attr("pred", AttrConstraint::instance(&PREDICATE))
        .operand("lhs", &index)
        .operand("rhs", &index)
        .result("result", types::int(1))
        .traits(PURE)
        .format("`` $pred `(` $lhs `,` $rhs `)` attr-dict");
}

fn declare_casts(dialect: &mut Dialect) {
    let integer = TypeConstraint::new("integer or index", |ty| ty.is_integer() || ty.is_index());
    for (name, summary) in [
        ("index.casts", "Converts to or from an index, copying the sign bit"),
        ("index.castu", "Converts to or from an index, filling with zeros"),
    ] {
        dialect
            .op(name, summary)
            .operand("input", &integer)
            .result("output", &integer)
            .traits(PURE)
            .format("$input attr-dict `:` type($input) `to` type($output)")
            .verifier(verify::cast);
    }
}

fn declare_constants(dialect: &mut Dialect) {
    dialect
        .op("index.sizeof", "How many bits an index has")
        .result("result", types::index())
        .traits(PURE)
        .format("attr-dict");
    for (name, summary, value, ty) in [
        ("index.constant", "An index", attrs::index(), types::index()),
        ("index.bool.constant", "True or false", attrs::bool(), types::int(1)),
    ] {
        dialect
            .op(name, summary)
            .attr("value", value)
            .result("result", ty)
            .traits(PURE | Traits::CONSTANT_LIKE)
            .with(ResultNames::new(syntax::name_constant))
            .format("attr-dict $value");
    }
}
