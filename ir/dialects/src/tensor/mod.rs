//! `tensor`: makes, reads, slices and reshapes tensors, whatever their elements are.

pub(crate) mod casts;
pub(crate) mod elements;
mod interfaces;
pub(crate) mod padding;
mod reshapes;
pub(crate) mod sizes;
mod slices;
pub(crate) mod support;
mod verify;
pub mod views;

use mlir_core::Type;
use mlir_core::def::{BlockCount, Dialect, OpDef, Traits, TypeConstraint};
use mlir_syntax::DeclareSyntax;

use crate::common::index_list::DYNAMIC_INDEX_LIST;
use crate::common::{attrs, check_cast, check_dynamic_sizes, destination, reshape, slice, types};
use crate::named;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("tensor", "Making, slicing and reshaping tensors");
    declare_makers(&mut dialect);
    declare_accesses(&mut dialect);
    declare_shaping(&mut dialect);
    declare_slices(&mut dialect);
    declare_gathers(&mut dialect);
    interfaces::attach(&mut dialect);
    for attach in [casts::attach, elements::attach, slices::attach, sizes::attach, reshapes::attach, padding::attach] {
        attach(&mut dialect);
    }
    dialect
}

fn element(ty: Type) -> Option<Type> {
    Some(ty.element())
}

fn is_index_like(ty: Type) -> bool {
    ty.is_tensor() && (ty.element().is_signless_integer() || ty.element().is_index())
}

fn declare_makers(dialect: &mut Dialect) {
    let ranked = types::ranked_tensor();
    dialect
        .op("tensor.empty", "A tensor of a given shape, whose elements are unspecified")
        .variadic_operand("dynamicSizes", types::index())
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .format("`(`$dynamicSizes`)` attr-dict `:` type($result)")
        .verifier(|op, v| check_dynamic_sizes(v, op.result(0).ty(), op.operands().len()));
    let is_static = |ty: Type| ty.is_tensor() && ty.has_static_shape();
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
        .verifier(|op, v| check_dynamic_sizes(v, op.result(0).ty(), op.operands().len() - 1));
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
        .verifier(|op, v| verify::indices(op, v, 0, " for extract_element"));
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
        .verifier(|op, v| verify::indices(op, v, 1, ""));
    destination::declare(insert);
}

fn declare_shaping(dialect: &mut Dialect) {
    let cast = |op: &mut OpDef, of: TypeConstraint, keeps: fn(Type, Type) -> bool| {
        op.operand("source", &of)
            .result("dest", of)
            .traits(Traits::NO_EFFECTS)
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .verifier(move |op, v| {
                let (from, to) = (op.operand(0).ty(), op.result(0).ty());
                check_cast(op, v, keeps(from.element(), to.element()) && from.has_compatible_shape(to))
            });
    };
    let same = dialect.op("tensor.cast", "The same tensor, with more or less of its shape in its type");
    cast(same.with(named!("cast")), types::tensor(), |from, to| from == to);
    let numbers = TypeConstraint::new(
        "tensor of signless integer or unsigned integer or signed integer or floating-point values",
        |ty| ty.is_tensor() && ty.element().width().is_some(),
    );
    let bitcast = dialect.op("tensor.bitcast", "The bits of each element, read as another type");
    cast(bitcast, numbers, |from, to| from.width() == to.width());
    let sizes = |ty: Type| is_index_like(ty) && ty.rank() == Some(1);
    dialect
        .op("tensor.reshape", "The same elements in the shape that another tensor lists")
        .operand("source", types::tensor())
        .operand("shape", TypeConstraint::new("1D tensor of signless integer or index values", sizes))
        .result("result", types::tensor())
        .traits(Traits::NO_EFFECTS)
        .with(named!("reshape"))
        .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
        .verifier(verify::reshape);
    reshape::TENSOR.declare(dialect, &types::tensor());
    dialect.extend("tensor.collapse_shape").with(named!("collapsed")).verifier(verify::collapse_shape);
    dialect.extend("tensor.expand_shape").with(named!("expanded")).verifier(verify::expand_shape);
}

fn declare_slices(dialect: &mut Dialect) {
    let (ranked, lists) = (types::ranked_tensor(), slice::FORMAT);
    let extract = dialect.op("tensor.extract_slice", "The part of a tensor at some offsets, sizes and strides");
    slice::declare(extract.operand("source", &ranked))
        .result("result", &ranked)
        .traits(Traits::NO_EFFECTS)
        .with(named!("extracted_slice"))
        .format_with(format!("$source `` {lists} attr-dict `:` type($source) `to` type($result)"), [DYNAMIC_INDEX_LIST])
        .verifier(|op, v| verify::slice(op, v, op.operand(0).ty(), op.result(0).ty()));
    for (name, summary) in [
        ("tensor.insert_slice", "A copy of a tensor with one part replaced"),
        ("tensor.parallel_insert_slice", "Writes one thread's part of a tensor that a parallel loop shares"),
    ] {
        let format = format!("$source `into` $dest `` {lists} attr-dict `:` type($source) `into` type($dest)");
        slice::declare(dialect.op(name, summary).operand("source", &ranked).operand("dest", &ranked))
            .format_with(format, [DYNAMIC_INDEX_LIST])
            .verifier(|op, v| verify::slice(op, v, op.operand(1).ty(), op.operand(0).ty()));
    }
    destination::declare(dialect.extend("tensor.insert_slice").result("result", &ranked))
        .traits(Traits::NO_EFFECTS)
        .derived_type("expected result type to match dest type", ("dest", "result"), Some)
        .with(named!("inserted_slice"));
    dialect.extend("tensor.parallel_insert_slice").tag("ParallelCombiningOpInterface").verifier(verify::in_parallel);
}

fn declare_gathers(dialect: &mut Dialect) {
    let ranked = types::ranked_tensor();
    let finish = |op: &mut OpDef, head: &str, dims| {
        let is_ranked = |ty: Type| is_index_like(ty) && ty.rank().is_some();
        op.operand("indices", TypeConstraint::new("ranked tensor of signless integer or index values", is_ranked))
            .attr(dims, attrs::dense_array(Type::I64))
            .optional_attr("unique", attrs::unit())
            .result("result", types::ranked_tensor())
            .traits(Traits::NO_EFFECTS)
            .format(format!(
                "{head} `[` $indices `]` `{dims}` `(` ${dims} `)` (`unique` $unique^)? attr-dict `:` \
                 functional-type(operands, results)"
            ))
            .verifier(verify::gather_or_scatter);
    };
    let gather = dialect.op("tensor.gather", "The slices of a tensor at a list of coordinates");
    finish(gather.operand("source", &ranked).with(named!("gather")), "$source", "gather_dims");
    let scatter = dialect.op("tensor.scatter", "A copy of a tensor with the slices at a list of coordinates replaced");
    scatter.operand("source", &ranked).operand("dest", &ranked).with(named!("scatter"));
    finish(scatter, "$source `into` $dest", "scatter_dims");
}
