//! The declarations of the ops.

use mlir_core::def::{BlockCount, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::{Name, Type};
use mlir_syntax::DeclareSyntax;

use super::verify;
use crate::common::index_list::DYNAMIC_INDEX_LIST;
use crate::common::{attrs, destination, reshape, slice, types};
use crate::named;

pub(super) fn declare(dialect: &mut Dialect) {
    declare_makers(dialect);
    declare_ops_with_bodies(dialect);
    declare_accesses(dialect);
    declare_casts(dialect);
    declare_reshapes(dialect);
    declare_slices(dialect);
    declare_gathers(dialect);
}

fn element(ty: Type) -> Option<Type> {
    Some(ty.element())
}

fn is_tensor_of_indices(ty: Type) -> bool {
    ty.is_tensor() && (ty.element().is_signless_integer() || ty.element().is_index())
}

fn declare_makers(dialect: &mut Dialect) {
    let ranked = types::ranked_tensor();
    let is_static = |ty: Type| ty.is_tensor() && ty.has_static_shape();

    dialect
        .op("tensor.empty", "A tensor of a given shape, whose elements are unspecified")
        .variadic_operand("dynamicSizes", types::index())
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .format("`(`$dynamicSizes`)` attr-dict `:` type($result)")
        .verifier(verify::empty);

    dialect
        .op("tensor.from_elements", "A tensor of the given elements, in row-major order")
        .variadic_operand("elements", types::any())
        .result("result", TypeConstraint::new("statically shaped tensor of any type values", is_static))
        .traits(Traits::PURE)
        .derived_type("operand types match result element type", ("result", "elements"), element)
        .with(named!("from_elements"))
        .format("$elements attr-dict `:` type($result)")
        .verifier(verify::from_elements);

    dialect
        .op("tensor.splat", "A tensor whose elements are all one value")
        .operand("input", types::any())
        .variadic_operand("dynamicSizes", types::index())
        .result("aggregate", &ranked)
        .traits(Traits::NO_EFFECTS)
        .derived_type("operand type matches element type of result", ("aggregate", "input"), element)
        .with(named!("splat"))
        .format("$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)")
        .verifier(verify::splat);

    dialect
        .op("tensor.concat", "Joins tensors along one dimension")
        .attr("dim", attrs::int(64))
        .variadic_operand("inputs", &ranked)
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .with(named!("concat"))
        .format("`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)")
        .verifier(verify::concat);
}

fn declare_ops_with_bodies(dialect: &mut Dialect) {
    let ranked = types::ranked_tensor();

    dialect
        .op("tensor.generate", "A tensor whose body computes each element from its indices")
        .variadic_operand("dynamicExtents", types::index())
        .result("result", &ranked)
        .region("body", BlockCount::Exactly(1))
        .traits(Traits::RECURSIVE_EFFECTS)
        .ends_with("tensor.yield")
        .with(named!("generated"))
        .format("$dynamicExtents $body attr-dict `:` type($result)")
        .verifier(verify::generate);

    dialect
        .op("tensor.pad", "Adds elements, which its body computes, before and after each dimension")
        .operand("source", &ranked)
        .variadic_operand("low", types::index())
        .variadic_operand("high", types::index())
        .attr("static_low", attrs::dense_array(Type::I64))
        .attr("static_high", attrs::dense_array(Type::I64))
        .optional_attr("nofold", attrs::unit())
        .result("result", &ranked)
        .region("region", BlockCount::Exactly(1))
        .traits(Traits::RECURSIVE_EFFECTS | Traits::OPERAND_SEGMENTS)
        .ends_with("tensor.yield")
        .with(named!("padded"))
        .format_with(
            "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) \
             `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict \
             `:` type($source) `to` type($result)",
            [DYNAMIC_INDEX_LIST],
        )
        .verifier(verify::pad);

    dialect
        .op("tensor.yield", "Gives the element that a body computes")
        .operand("value", types::any())
        .traits(Traits::PURE | Traits::RETURN_LIKE | Traits::TERMINATOR)
        .inside(&["tensor.generate", "tensor.pad"])
        .format("$value attr-dict `:` type($value)");
}

fn declare_accesses(dialect: &mut Dialect) {
    let has_dims = |ty: Type| ty.is_tensor() && ty.rank() != Some(0);

    dialect
        .op("tensor.dim", "The size of one dimension")
        .operand("source", TypeConstraint::new("non-0-ranked or unranked tensor", has_dims))
        .operand("index", types::index())
        .result("result", types::index())
        .traits(Traits::NO_EFFECTS)
        .with(named!("dim"))
        .format("attr-dict $source `,` $index `:` type($source)");

    dialect
        .op("tensor.rank", "The number of dimensions")
        .operand("tensor", types::tensor())
        .result("", types::index())
        .traits(Traits::PURE)
        .with(named!("rank"))
        .format("$tensor attr-dict `:` type($tensor)");

    dialect
        .op("tensor.extract", "The element at some indices")
        .operand("tensor", types::ranked_tensor())
        .variadic_operand("indices", types::index())
        .result("result", types::any())
        .traits(Traits::NO_EFFECTS)
        .derived_type("result type matches element type of tensor", ("tensor", "result"), element)
        .with(named!("extracted"))
        .format("$tensor `[` $indices `]` attr-dict `:` type($tensor)")
        .verifier(verify::extract);

    let insert = dialect
        .op("tensor.insert", "A copy of a tensor with one element replaced")
        .operand("scalar", types::any())
        .operand("dest", types::ranked_tensor())
        .variadic_operand("indices", types::index())
        .result("result", types::ranked_tensor())
        .traits(Traits::NO_EFFECTS)
        .derived_type("result type matches type of dest", ("dest", "result"), Some)
        .derived_type("scalar type matches element type of dest", ("dest", "scalar"), element)
        .with(named!("inserted"))
        .format("$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)")
        .verifier(verify::insert);
    destination::declare(insert);
}

fn declare_casts(dialect: &mut Dialect) {
    const FORMAT: &str = "$source attr-dict `:` type($source) `to` type($dest)";
    let numbers = TypeConstraint::new(
        "tensor of signless integer or unsigned integer or signed integer or floating-point values",
        |ty| ty.is_tensor() && ty.element().width().is_some(),
    );

    dialect
        .op("tensor.cast", "The same tensor, with more or less of its shape in its type")
        .operand("source", types::tensor())
        .result("dest", types::tensor())
        .traits(Traits::NO_EFFECTS)
        .with(named!("cast"))
        .format(FORMAT)
        .verifier(verify::cast);

    dialect
        .op("tensor.bitcast", "The bits of each element, read as another type")
        .operand("source", &numbers)
        .result("dest", &numbers)
        .traits(Traits::NO_EFFECTS)
        .format(FORMAT)
        .verifier(verify::bitcast);
}

fn declare_reshapes(dialect: &mut Dialect) {
    let is_list_of_sizes = |ty: Type| is_tensor_of_indices(ty) && ty.rank() == Some(1);

    dialect
        .op("tensor.reshape", "The same elements in the shape that another tensor lists")
        .operand("source", types::tensor())
        .operand("shape", TypeConstraint::new("1D tensor of signless integer or index values", is_list_of_sizes))
        .result("result", types::tensor())
        .traits(Traits::NO_EFFECTS)
        .with(named!("reshape"))
        .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
        .verifier(verify::reshape);

    let reshapes = reshape::Reshapes {
        expand: "tensor.expand_shape",
        collapse: "tensor.collapse_shape",
        cast: "tensor.cast",
        multiply: "arith.muli",
    };
    reshapes.declare(dialect, &types::tensor());
    dialect.extend(reshapes.collapse).with(named!("collapsed")).verifier(verify::collapse_shape);
    dialect.extend(reshapes.expand).with(named!("expanded")).verifier(verify::expand_shape);
}

fn declare_slices(dialect: &mut Dialect) {
    let ranked = types::ranked_tensor();
    let lists = slice::FORMAT;

    let extract = dialect.op("tensor.extract_slice", "The part of a tensor at some offsets, sizes and strides");
    slice::declare(extract.operand("source", &ranked))
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .with(named!("extracted_slice"))
        .format_with(format!("$source `` {lists} attr-dict `:` type($source) `to` type($result)"), [DYNAMIC_INDEX_LIST])
        .verifier(verify::extract_slice);

    let insert = slice_insertion(dialect, "tensor.insert_slice", "A copy of a tensor with one part replaced")
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .derived_type("expected result type to match dest type", ("dest", "result"), Some)
        .with(named!("inserted_slice"));
    destination::declare(insert);

    let summary = "Writes one thread's part of a tensor that a parallel loop shares";
    slice_insertion(dialect, "tensor.parallel_insert_slice", summary)
        .tag("ParallelCombiningOpInterface")
        .verifier(verify::in_parallel);
}

fn slice_insertion<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    let lists = slice::FORMAT;
    let format = format!("$source `into` $dest `` {lists} attr-dict `:` type($source) `into` type($dest)");
    let op =
        dialect.op(name, summary).operand("source", types::ranked_tensor()).operand("dest", types::ranked_tensor());
    slice::declare(op).format_with(format, [DYNAMIC_INDEX_LIST]).verifier(verify::insert_slice)
}

fn declare_gathers(dialect: &mut Dialect) {
    let ranked = types::ranked_tensor();
    let coordinates = TypeConstraint::new("ranked tensor of signless integer or index values", |ty| {
        is_tensor_of_indices(ty) && ty.rank().is_some()
    });

    dialect
        .op("tensor.gather", "The slices of a tensor at a list of coordinates")
        .operand("source", &ranked)
        .operand("indices", &coordinates)
        .attr("gather_dims", attrs::dense_array(Type::I64))
        .optional_attr("unique", attrs::unit())
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .with(named!("gather"))
        .format(
            "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` \
             functional-type(operands, results)",
        )
        .verifier(verify::gather);

    dialect
        .op("tensor.scatter", "A copy of a tensor with the slices at a list of coordinates replaced")
        .operand("source", &ranked)
        .operand("dest", &ranked)
        .operand("indices", &coordinates)
        .attr("scatter_dims", attrs::dense_array(Type::I64))
        .optional_attr("unique", attrs::unit())
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .with(named!("scatter"))
        .format(
            "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? \
             attr-dict `:` functional-type(operands, results)",
        )
        .verifier(verify::scatter);
}
