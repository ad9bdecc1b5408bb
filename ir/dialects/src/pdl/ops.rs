//! The declarations of the ops.

use mlir_core::Attr;
use mlir_core::def::{BlockCount, Dialect, Traits};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::types::{ATTRIBUTE, OPERATION, TYPE, VALUE, any, one, one_or_range, range, types_or_values};
use super::{syntax, verify};
use crate::common::attrs;

const PATTERN: &[&str] = &["pdl.pattern"];
const REWRITE: &[&str] = &["pdl.rewrite"];

pub(super) fn declare(dialect: &mut Dialect) {
    let benefit = attrs::int(16).and("whose value is non-negative", |attr| attr.as_i64() >= Some(0));
    dialect
        .op("pdl.pattern", "Describes IR to match, and ends with how to rewrite it")
        .attr("benefit", benefit)
        .optional_attr("sym_name", attrs::symbol_name())
        .region("bodyRegion", BlockCount::Exactly(1))
        .traits(Traits::ISOLATED | Traits::SINGLE_BLOCK | Traits::SYMBOL)
        .default_dialect("pdl")
        .format("($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $bodyRegion")
        .verifier(verify::pattern);

    dialect
        .op("pdl.apply_native_constraint", "Asks a C++ function whether the match may go on")
        .attr("name", attrs::string())
        .variadic_operand("args", any())
        .default_attr("isNegated", attrs::bool(), Attr::bool(false))
        .variadic_result("results", any())
        .inside(PATTERN)
        .format("$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict")
        .verifier(verify::constraint);

    declare_handles(dialect);
    declare_rewrites(dialect);
}

/// The ops that stand for a part of the matched IR, or in a rewrite make one.
fn declare_handles(dialect: &mut Dialect) {
    dialect
        .op("pdl.attribute", "An attribute: any, one of some type, or a given one")
        .optional_operand("valueType", one(&TYPE))
        .optional_attr("value", attrs::any())
        .result("attr", one(&ATTRIBUTE))
        .format("(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword")
        .verifier(verify::attribute);

    for (name, summary, ty, value) in [
        ("pdl.operand", "A value that comes from outside the pattern", one(&TYPE), one(&VALUE)),
        ("pdl.operands", "Any number of values that come from outside the pattern", range(&TYPE), range(&VALUE)),
    ] {
        dialect
            .op(name, summary)
            .optional_operand("valueType", ty)
            .result("value", value)
            .inside(PATTERN)
            .format("(`:` $valueType^)? attr-dict");
    }
    dialect
        .op("pdl.type", "A type: any, or a given one")
        .optional_attr("constantType", attrs::ty())
        .result("result", one(&TYPE))
        .format("attr-dict (`:` $constantType^)?");

    dialect
        .op("pdl.types", "A list of types: any, or a given one")
        .optional_attr("constantTypes", attrs::array_of("type array attribute", attrs::ty()))
        .result("result", range(&TYPE))
        .format("attr-dict (`:` $constantTypes^)?");

    dialect
        .op("pdl.operation", "An op with these operands, attributes and result types")
        .optional_attr("opName", attrs::string())
        .variadic_operand("operandValues", one_or_range(&VALUE))
        .variadic_operand("attributeValues", one(&ATTRIBUTE))
        .attr("attributeValueNames", attrs::array_of("string array attribute", attrs::string()))
        .variadic_operand("typeValues", one_or_range(&TYPE))
        .result("op", one(&OPERATION))
        .traits(Traits::OPERAND_SEGMENTS)
        .format_with(
            "($opName^)? (`(` $operandValues^ `:` type($operandValues) `)`)?
             custom<OperationOpAttributes>($attributeValues, $attributeValueNames)
             (`->` `(` $typeValues^ `:` type($typeValues) `)`)? attr-dict",
            syntax::DIRECTIVES,
        )
        .with(Expressible::new(syntax::has_room_for_dictionary))
        .verifier(verify::operation);

    dialect
        .op("pdl.result", "One result of an op")
        .operand("parent", one(&OPERATION))
        .attr("index", attrs::int(32))
        .result("val", one(&VALUE))
        .traits(Traits::PURE)
        .format("$index `of` $parent attr-dict");

    dialect
        .op("pdl.results", "All the results of an op, or one group of them")
        .operand("parent", one(&OPERATION))
        .optional_attr("index", attrs::int(32))
        .result("val", one_or_range(&VALUE))
        .traits(Traits::PURE)
        .format_with(
            "($index^)? `of` $parent custom<ResultsValueType>(ref($index), type($val)) attr-dict",
            syntax::DIRECTIVES,
        )
        .verifier(verify::results);
}

fn declare_rewrites(dialect: &mut Dialect) {
    dialect
        .op("pdl.rewrite", "What to do with a match: the ops in its region, or a C++ function")
        .optional_operand("root", one(&OPERATION))
        .optional_attr("name", attrs::string())
        .variadic_operand("externalArgs", any())
        .region("bodyRegion", BlockCount::Any)
        .traits(Traits::TERMINATOR | Traits::NO_TERMINATOR | Traits::NO_REGION_ARGUMENTS)
        .traits(Traits::SINGLE_BLOCK | Traits::OPERAND_SEGMENTS)
        .inside(PATTERN)
        .default_dialect("pdl")
        .format(
            "($root^)? (`with` $name^ (`(` $externalArgs^ `:` type($externalArgs) `)`)?)? ($bodyRegion^)?
             attr-dict-with-keyword",
        )
        .verifier(verify::rewrite);

    dialect
        .op("pdl.apply_native_rewrite", "Calls a C++ function within a rewrite")
        .attr("name", attrs::string())
        .variadic_operand("args", any())
        .variadic_result("results", any())
        .inside(REWRITE)
        .format("$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict")
        .verifier(verify::native_rewrite);

    dialect
        .op("pdl.erase", "Erases a matched op")
        .operand("opValue", one(&OPERATION))
        .inside(REWRITE)
        .format("$opValue attr-dict");

    dialect
        .op("pdl.replace", "Replaces a matched op by another, or by values")
        .operand("opValue", one(&OPERATION))
        .optional_operand("replOperation", one(&OPERATION))
        .variadic_operand("replValues", one_or_range(&VALUE))
        .traits(Traits::OPERAND_SEGMENTS)
        .inside(REWRITE)
        .format("$opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? attr-dict")
        .verifier(verify::replace);

    dialect
        .op("pdl.range", "Joins values or types, and lists of them, into one list")
        .variadic_operand("arguments", any())
        .result("result", types_or_values())
        .traits(Traits::PURE)
        .inside(REWRITE)
        .format_with(
            "($arguments^ `:` type($arguments))? custom<RangeType>(ref(type($arguments)), type($result)) attr-dict",
            syntax::DIRECTIVES,
        )
        .verifier(verify::range);
}
