//! The declarations of the ops.

use mlir_core::Name;
use mlir_core::def::{AttrConstraint, BlockCount, Dialect, OpDef, Traits, TypeConstraint};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::attributes::VARIADICITIES;
use super::types::{ATTRIBUTE, REGION};
use super::{syntax, verify};
use crate::common::attrs;

const DEFINITIONS: &[Name] = &["irdl.type", "irdl.attribute", "irdl.operation"];

pub(super) fn declare(dialect: &mut Dialect) {
    let attribute = TypeConstraint::instance(&ATTRIBUTE);
    let region = TypeConstraint::instance(&REGION);
    declare_definitions(dialect);
    declare_lists(dialect, &attribute, &region);
    declare_constraints(dialect, &attribute);
    dialect
        .op("irdl.region", "Constrains a region's entry arguments and its number of blocks")
        .variadic_operand("entryBlockArgs", &attribute)
        .optional_attr("numberOfBlocks", attrs::int(32))
        .optional_attr("constrainedArguments", attrs::unit())
        .result("output", region)
        .inside(&["irdl.operation"])
        .format("``(`(` $entryBlockArgs $constrainedArguments^ `)`)? ``(` ` `with` `size` $numberOfBlocks^)? attr-dict")
        .with(Expressible::new(|op| op.operands().is_empty() || op.attr("constrainedArguments").is_some()))
        .verifier(verify::region);
}

fn declare_definitions(dialect: &mut Dialect) {
    let named = |op: &mut OpDef| {
        op.attr("sym_name", attrs::symbol_name())
            .region("body", BlockCount::Exactly(1))
            .traits(Traits::NO_TERMINATOR | Traits::SYMBOL)
            .format_with("$sym_name attr-dict-with-keyword custom<SingleBlockRegion>($body)", syntax::DIRECTIVES)
            .verifier(verify::definition);
    };
    named(dialect.op("irdl.dialect", "Defines a dialect").traits(Traits::ISOLATED | Traits::SYMBOL_TABLE));
    for (name, summary) in [
        ("irdl.type", "Defines a type"),
        ("irdl.attribute", "Defines an attribute"),
        ("irdl.operation", "Defines an op"),
    ] {
        named(dialect.op(name, summary).inside(&["irdl.dialect"]).traits(Traits::NO_REGION_ARGUMENTS));
    }
}

fn declare_lists(dialect: &mut Dialect, attribute: &TypeConstraint, region: &TypeConstraint) {
    let names = attrs::array_of("string array attribute", attrs::string());
    for (name, summary, item, parents) in [
        (
            "irdl.parameters",
            "Lists the parameters of a type or attribute",
            attribute,
            &["irdl.attribute", "irdl.type"][..],
        ),
        ("irdl.regions", "Lists the regions of an op", region, &["irdl.operation"]),
    ] {
        dialect
            .op(name, summary)
            .variadic_operand("args", item)
            .attr("names", &names)
            .inside(parents)
            .format_with("`` custom<NamedValueList>($args, $names) attr-dict", syntax::DIRECTIVES)
            .with(Expressible::new(syntax::has_keyword_names))
            .verifier(verify::named_list);
    }
    for (name, summary) in
        [("irdl.operands", "Lists the operands of an op"), ("irdl.results", "Lists the results of an op")]
    {
        dialect
            .op(name, summary)
            .variadic_operand("args", attribute)
            .attr("names", &names)
            .attr("variadicity", AttrConstraint::instance(&VARIADICITIES))
            .inside(&["irdl.operation"])
            .format_with("`` custom<NamedValueList>($args, $names, $variadicity) attr-dict", syntax::DIRECTIVES)
            .with(Expressible::new(syntax::has_keyword_names))
            .verifier(verify::named_list);
    }
    dialect
        .op("irdl.attributes", "Lists the attributes that an op requires")
        .variadic_operand("attributeValues", attribute)
        .attr("attributeValueNames", names)
        .inside(&["irdl.operation"])
        .format_with("custom<AttributesOp>($attributeValues, $attributeValueNames) attr-dict", syntax::DIRECTIVES)
        .with(Expressible::new(|op| !op.operands().is_empty() || op.discardable_attrs().next().is_none()))
        .verifier(verify::attributes);
}

fn declare_constraints(dialect: &mut Dialect, attribute: &TypeConstraint) {
    let constraint = |op: &mut OpDef, format: &'static str| {
        op.result("output", attribute).inside(DEFINITIONS).format(format);
    };
    constraint(dialect.op("irdl.any", "Matches any type or attribute"), "attr-dict");
    let is = dialect.op("irdl.is", "Matches exactly this type or attribute");
    constraint(is.attr("expected", attrs::any()).traits(Traits::PURE), "$expected ` ` attr-dict");
    let base = dialect
        .op("irdl.base", "Matches a kind of type or attribute, whatever its parameters")
        .optional_attr("base_ref", attrs::symbol_ref())
        .optional_attr("base_name", attrs::string())
        .verifier(verify::base)
        .symbol_verifier(verify::reference);

    constraint(base, "($base_ref^)? ($base_name^)? ` ` attr-dict");
    let parametric = dialect
        .op("irdl.parametric", "Matches a kind of type or attribute, and each of its parameters")
        .attr("base_type", attrs::symbol_ref())
        .variadic_operand("args", attribute)
        .traits(Traits::PURE)
        .symbol_verifier(verify::reference);

    constraint(parametric, "$base_type `<` $args `>` ` ` attr-dict");
    for (name, summary) in [
        ("irdl.any_of", "Matches the first of its operands that does"),
        ("irdl.all_of", "Matches if all its operands do"),
    ] {
        let op = dialect.op(name, summary).variadic_operand("args", attribute).traits(Traits::SAME_TYPE);
        constraint(op, "`(` $args `)` ` ` attr-dict");
    }
    dialect
        .op("irdl.c_pred", "Matches by a predicate in C++")
        .attr("pred", attrs::string())
        .result("output", attribute)
        .format("$pred ` ` attr-dict");
}
