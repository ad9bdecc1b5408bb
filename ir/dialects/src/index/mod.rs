//! `index`: arithmetic on `index`, which has 32 or 64 bits as the target says.

mod rules;

use std::sync::Arc;

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, ParamDef, Traits, TypeConstraint};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::{DeclareParamSyntax, DeclareSyntax, ResultNames};

use crate::arith::flags::INTEGER_PREDICATES;
use crate::common::{attrs, check_cast, types};

const PURE: Traits = Traits::PURE;
const COMMUTES: Traits = PURE.union(Traits::COMMUTATIVE);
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

pub fn dialect() -> Dialect {
    let (mut dialect, index) = (Dialect::new("index", "Arithmetic on indices"), types::index());
    for &(name, traits, summary) in BINARY {
        let op = dialect.op(name, summary).operand("lhs", &index).operand("rhs", &index).result("result", &index);
        op.traits(traits).format("$lhs `,` $rhs attr-dict");
    }
    let cases = EnumDef::new("::mlir::index::IndexCmpPredicate", Type::I32, &INTEGER_PREDICATES);
    let predicate = ParamDef::new("index.cmp_predicate", "index comparison predicate kind");
    let predicate = Arc::new(predicate.param("value", AttrConstraint::enumerated(&cases)).format("$value"));
    dialect
        .add_attr(&predicate)
        .op("index.cmp", "Compares two indices")
        .attr("pred", AttrConstraint::instance(&predicate))
        .operand("lhs", &index)
        .operand("rhs", &index)
        .result("result", types::int(1))
        .traits(PURE)
        .format("`` $pred `(` $lhs `,` $rhs `)` attr-dict");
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
            .verifier(|op, v| check_cast(op, v, op.operand(0).ty().is_index() != op.result(0).ty().is_index()));
    }
    dialect.op("index.sizeof", "How many bits an index has").result("result", &index).traits(PURE).format("attr-dict");
    let names = || {
        ResultNames::new(|op, name| match op.attr("value").map(|value| (value.as_bool(), Attr::as_i64(value))) {
            Some((Some(truth), _)) => name(op.result(0), &truth.to_string()),
            Some((_, Some(number))) => name(op.result(0), &format!("idx{number}")),
            _ => {}
        })
    };
    for (name, summary, value, ty) in [
        ("index.constant", "An index", attrs::index(), index),
        ("index.bool.constant", "True or false", attrs::bool(), types::int(1)),
    ] {
        let op = dialect.op(name, summary).attr("value", value).result("result", ty);
        op.traits(PURE | Traits::CONSTANT_LIKE).with(names()).format("attr-dict $value");
    }
    rules::attach(&mut dialect);
    dialect
}
