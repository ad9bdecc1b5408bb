//! `pack` and `unpack`, which move between a tensor and the same elements in tiles.

use mlir_core::def::{Dialect, OpDef, Traits};
use mlir_core::{Attr, Type};
use mlir_syntax::DeclareSyntax;

use crate::common::index_list::DYNAMIC_INDEX_LIST;
use crate::common::{attrs, destination, types};
use crate::linalg::verify;
use crate::named;

/// What follows the source and the padding in both ops' formats.
const TILES_FORMAT: &str = "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict \
    `:` type($source) `->` type($dest)";

pub(super) fn declare(dialect: &mut Dialect) {
    let pack = dialect.op("linalg.pack", "Cuts dimensions into tiles, which become the innermost ones");
    with_tensors(pack).optional_operand("padding_value", types::any());
    with_tiles(pack)
        .traits(Traits::OPERAND_SEGMENTS)
        .with(named!("pack"))
        .format_with(
            format!("$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? {TILES_FORMAT}"),
            [DYNAMIC_INDEX_LIST],
        )
        .verifier(verify::padding);

    let unpack = dialect.op("linalg.unpack", "Puts tiles back together");
    with_tensors(unpack);
    with_tiles(unpack).with(named!("unpack")).format_with(format!("$source {TILES_FORMAT}"), [DYNAMIC_INDEX_LIST]);
}

fn with_tensors(op: &mut OpDef) -> &mut OpDef {
    op.operand("source", types::ranked_tensor())
        .operand("dest", types::ranked_tensor())
        .result("result", types::ranked_tensor())
        .derived_type("result type matches type of dest", ("dest", "result"), Some)
}

fn with_tiles(op: &mut OpDef) -> &mut OpDef {
    let integers = attrs::dense_array(Type::I64);
    op.optional_default_attr("outer_dims_perm", &integers, Attr::i64_array([]))
        .attr("inner_dims_pos", &integers)
        .variadic_operand("inner_tiles", types::index())
        .attr("static_inner_tiles", integers)
        .traits(Traits::NO_EFFECTS);
    destination::declare(op).verifier(verify::tiles)
}
