//! How the shape of a packed tensor follows from that of the unpacked one.
//!
//! The packed tensor has an *outer* dimension for each of the other's, which counts tiles where that one is tiled.
//! The dimensions of a tile come after those.

use mlir_core::{AffineOp, DYNAMIC, Name, Op, Type};

use super::are_distinct_dims;
use crate::common::index_list::{self, Mixed};
use crate::linalg::views::PackOrUnpack;

pub const TILES: (Name, Name) = ("static_inner_tiles", "inner_tiles");

/// What a `pack` or an `unpack` says of its two tensors.
pub struct Packing<'a> {
    pub unpacked: &'static [i64],
    pub packed: &'static [i64],
    /// The dimensions that are tiled.
    pub tiled: &'a [i64],
    /// The size of a tile along each of those.
    pub tiles: Vec<Mixed<'a>>,
    /// The order of the outer dimensions; empty where they keep theirs.
    order: &'a [i64],
}

/// A dimension of the unpacked tensor that is cut into tiles.
pub struct TiledDim<'a> {
    pub size: i64,
    pub tile_count: i64,
    pub tile_size: Mixed<'a>,
}

impl<'a> Packing<'a> {
    pub fn of(op: Op<'a>) -> Option<Self> {
        Self::with_types(op, PackOrUnpack(op).source().ty(), PackOrUnpack(op).dest().ty())
    }

    /// What the op would say with a source and a destination of these types.
    pub fn with_types(op: Op<'a>, source: Type, dest: Type) -> Option<Self> {
        let is_pack = PackOrUnpack(op).is_pack();
        Some(Self {
            unpacked: if is_pack { source.shape()? } else { dest.shape()? },
            packed: if is_pack { dest.shape()? } else { source.shape()? },
            tiled: op.attr("inner_dims_pos")?.as_i64_array()?,
            tiles: index_list::mixed(op, "static_inner_tiles", "inner_tiles"),
            order: op.attr("outer_dims_perm")?.as_i64_array()?,
        })
    }

    /// The verifier lets any op pass whose element types it cannot read, so rewrites check for themselves.
    pub fn checked(op: Op<'a>) -> Option<Self> {
        Self::of(op).filter(|packing| packing.fault().is_none())
    }

    /// Where a dimension of the unpacked tensor is in the packed one.
    pub fn outer_position(&self, dim: usize) -> usize {
        self.order.iter().position(|&listed| listed as usize == dim).unwrap_or(dim)
    }

    /// The shape of a tile, as the packed type has it.
    pub fn tile_shape(&self) -> &'static [i64] {
        self.packed.get(self.unpacked.len()..).unwrap_or_default()
    }

    pub fn tiled_dims(&self) -> impl Iterator<Item = TiledDim<'a>> {
        self.tiled.iter().zip(&self.tiles).map(|(&dim, &tile_size)| TiledDim {
            size: self.unpacked[dim as usize],
            tile_count: self.packed[self.outer_position(dim as usize)],
            tile_size,
        })
    }

    pub fn untiled_dims(&self) -> impl Iterator<Item = usize> {
        (0..self.unpacked.len()).filter(|&dim| !self.tiled.contains(&(dim as i64)))
    }

    /// Whether the elements surely do not fill the last tiles.
    pub fn has_partial_tiles(&self) -> bool {
        self.tiled_dims().any(|dim| {
            // Whole tiles make the size a multiple of both.
            let divisor = dim.tile_size.constant().unwrap_or(dim.tile_count);
            dim.size != DYNAMIC && divisor != DYNAMIC && dim.size.checked_rem(divisor).is_some_and(|rest| rest != 0)
        })
    }

    /// The packed shape that follows from the unpacked one.
    pub fn inferred_packed_shape(&self) -> Vec<i64> {
        let mut shape = vec![DYNAMIC; self.unpacked.len()];
        for (dim, &size) in self.unpacked.iter().enumerate() {
            let tile = self.tiled.iter().position(|&tiled| tiled as usize == dim);
            let tile_size = tile.map_or(1, |tile| self.tiles[tile].written());
            if size != DYNAMIC && tile_size != DYNAMIC {
                shape[self.outer_position(dim)] = AffineOp::CeilDiv.evaluate(size, tile_size).unwrap_or(DYNAMIC);
            }
        }
        shape.extend(self.tiles.iter().map(|tile| tile.written()));
        shape
    }

    /// Why the lists do not fit the two ranks or each other. The other methods count on there being no such fault.
    pub fn fault(&self) -> Option<String> {
        let rank = self.unpacked.len();
        let expected_rank = rank + self.tiles.len();
        let message = if self.tiles.iter().any(|tile| tile.constant() == Some(0)) {
            "invalid zero tile factor"
        } else if !are_distinct_dims(self.tiled, rank) {
            "invalid inner_dims_pos vector"
        } else if !are_distinct_dims(self.order, rank) {
            "invalid outer_dims_perm vector"
        } else if !self.order.is_empty() && self.order.len() != rank {
            "outer_dims_perm must be a permutation or empty"
        } else if self.tiles.len() > rank {
            "tiling factors must be less than or equal to the input rank for pack or output rank for unpack"
        } else if self.tiles.len() != self.tiled.len() {
            "tiling factors must equal the number of dimensions to tile"
        } else if self.packed.len() != expected_rank {
            &format!(
                "packed rank != (unpacked rank + num tiling factors), got {} != {expected_rank}",
                self.packed.len()
            )
        } else if !self.tiles.iter().map(|tile| tile.written()).eq(self.tile_shape().iter().copied()) {
            "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type"
        } else {
            return None;
        };
        Some(message.to_owned())
    }
}
