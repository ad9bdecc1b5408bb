//! `pack` and `unpack`, which move between a tensor and the same elements in tiles.

pub(super) mod patterns;

use mlir_core::def::{Dialect, OpDef, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, Name, Op, Type, ensure};
use mlir_passes::Speculatable;
use mlir_syntax::DeclareSyntax;

use super::shaping::are_distinct_dims;
use crate::common::index_list::{self, DYNAMIC_INDEX_LIST, Mixed};
use crate::common::{attrs, destination, types};
use crate::named;
use crate::tensor::support::KnownSize;

const TILES: (Name, Name) = ("static_inner_tiles", "inner_tiles");

pub(super) fn declare(dialect: &mut Dialect) {
    let pack = with_tensors(dialect.op("linalg.pack", "Cuts dimensions into tiles, which become the innermost ones"))
        .optional_operand("padding_value", types::any())
        .traits(Traits::OPERAND_SEGMENTS)
        .with(named!("pack"));
    with_tiles(pack, "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?").verifier(verify_padding);
    with_tiles(with_tensors(dialect.op("linalg.unpack", "Puts tiles back together")), "").with(named!("unpack"));
}

fn with_tensors(op: &mut OpDef) -> &mut OpDef {
    op.operand("source", types::ranked_tensor())
        .operand("dest", types::ranked_tensor())
        .result("result", types::ranked_tensor())
        .derived_type("result type matches type of dest", ("dest", "result"), Some)
}

fn with_tiles<'d>(op: &'d mut OpDef, padding: &str) -> &'d mut OpDef {
    let integers = attrs::dense_array(Type::I64);
    op.optional_default_attr("outer_dims_perm", &integers, Attr::i64_array([]))
        .attr("inner_dims_pos", &integers)
        .variadic_operand(TILES.1, types::index())
        .attr(TILES.0, integers)
        .traits(Traits::NO_EFFECTS)
        .with(Speculatable(has_right_sizes))
        .format_with(
            format!(
                "$source {padding} (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
                 `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict \
                 `:` type($source) `->` type($dest)"
            ),
            [DYNAMIC_INDEX_LIST],
        );
    destination::declare(op).verifier(verify)
}

/// What either op says of its two tensors.
struct Packing<'a> {
    unpacked: &'static [i64],
    packed: &'static [i64],
    /// The dimensions that are tiled.
    tiled: &'a [i64],
    tiles: Vec<Mixed<'a>>,
    /// The order of the outer dimensions; empty where they keep theirs.
    order: &'a [i64],
}

impl<'a> Packing<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        let packed = usize::from(op.is("linalg.pack"));
        Some(Self {
            unpacked: op.operand(1 - packed).ty().shape()?,
            packed: op.operand(packed).ty().shape()?,
            tiled: op.attr("inner_dims_pos")?.as_i64_array()?,
            tiles: index_list::mixed(op, TILES.0, TILES.1),
            order: op.attr("outer_dims_perm")?.as_i64_array()?,
        })
    }

    /// The verifier lets any op pass whose element types it cannot read, so rewrites check for themselves.
    fn checked(op: Op<'a>) -> Option<Self> {
        Self::of(op).filter(|packing| packing.fault().is_none())
    }

    /// Where a dimension of the unpacked tensor is in the packed one.
    fn outer_position(&self, dim: usize) -> usize {
        self.order.iter().position(|&own| own as usize == dim).unwrap_or(dim)
    }

    fn tile_shape(&self) -> &'static [i64] {
        self.packed.get(self.unpacked.len()..).unwrap_or_default()
    }

    /// The size, number of tiles and tile size of each tiled dimension.
    fn tiled_dims(&self) -> impl Iterator<Item = (i64, i64, Mixed<'a>)> {
        let dims = self.tiled.iter().map(|&dim| dim as usize).zip(&self.tiles);
        dims.map(|(dim, &tile)| (self.unpacked[dim], self.packed[self.outer_position(dim)], tile))
    }

    fn has_partial_tiles(&self) -> bool {
        let is_partial = |(size, count, tile): (i64, i64, Mixed)| {
            let divisor = tile.constant().unwrap_or(count);
            size != DYNAMIC && divisor != DYNAMIC && size.checked_rem(divisor).is_some_and(|rest| rest != 0)
        };
        self.tiled_dims().any(is_partial)
    }

    fn packed_shape(&self) -> Vec<i64> {
        let mut shape = vec![0; self.unpacked.len()];
        for (dim, &size) in self.unpacked.iter().enumerate() {
            let tile =
                self.tiled.iter().position(|&own| own as usize == dim).map_or(1, |own| self.tiles[own].written());
            let count =
                mlir_core::AffineOp::CeilDiv.evaluate(size, tile).filter(|_| size != DYNAMIC && tile != DYNAMIC);
            shape[self.outer_position(dim)] = count.unwrap_or(DYNAMIC);
        }
        shape.extend(self.tiles.iter().map(|tile| tile.written()));
        shape
    }

    fn fault(&self) -> Option<String> {
        let (rank, tiles, packed_rank) = (self.unpacked.len(), self.tiles.len(), self.packed.len());
        let faults = [
            (self.tiles.iter().any(|tile| tile.constant() == Some(0)), "invalid zero tile factor"),
            (!are_distinct_dims(self.tiled, rank), "invalid inner_dims_pos vector"),
            (!are_distinct_dims(self.order, rank), "invalid outer_dims_perm vector"),
            (![0, rank].contains(&self.order.len()), "outer_dims_perm must be a permutation or empty"),
            (
                tiles > rank,
                "tiling factors must be less than or equal to the input rank for pack or output rank for unpack",
            ),
            (tiles != self.tiled.len(), "tiling factors must equal the number of dimensions to tile"),
        ];
        if let Some((_, message)) = faults.into_iter().find(|(holds, _)| *holds) {
            return Some(message.into());
        }
        if rank + tiles != packed_rank {
            return Some(format!(
                "packed rank != (unpacked rank + num tiling factors), got {packed_rank} != {}",
                rank + tiles
            ));
        }
        (!self.tiles.iter().map(|tile| tile.written()).eq(self.tile_shape().iter().copied()))
            .then(|| "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type".into())
    }
}

/// The verifier has compared the static sizes.
fn has_right_sizes(op: Op) -> bool {
    let Some(packing) = Packing::checked(op) else { return false };
    let [unpacked, packed] =
        if op.is("linalg.pack") { ["source", "dest"] } else { ["dest", "source"] }.map(|name| op.value(name));
    let is_static = |(size, count, tile): (i64, i64, Mixed)| ![size, count, tile.written()].contains(&DYNAMIC);
    let mut untiled = (0..packing.unpacked.len()).filter(|&dim| !packing.tiled.contains(&(dim as i64)));
    packing.tiled_dims().all(is_static)
        && untiled.all(|dim| KnownSize::of(unpacked, dim) == KnownSize::of(packed, packing.outer_position(dim)))
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let packing = Packing::of(op)?;
    if let Some(fault) = packing.fault() {
        return v.error(fault).stop();
    }
    let packed = op.operand(usize::from(op.is("linalg.pack"))).ty();
    let expected = Type::tensor(&packing.packed_shape(), packed.element());
    if !expected.has_compatible_shape(packed) {
        return v.error(format_args!("expected '{expected}' for the packed domain value, got '{packed}'")).stop();
    }
    Some(())
}

fn verify_padding(op: Op, v: &mut Verifier) -> Option<()> {
    if let Some(padding) = op.group("padding_value").types().next() {
        let element = op.operand(0).ty().element();
        ensure!(v, padding == element, "expected padding_value has '{element}' but got: '{padding}'");
        return Some(());
    }
    ensure!(
        v,
        !Packing::of(op)?.has_partial_tiles(),
        "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set"
    );
    Some(())
}
