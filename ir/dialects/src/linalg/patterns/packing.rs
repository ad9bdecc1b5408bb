//! The patterns of `pack` and `unpack`.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, ValueId, sizes_agree};
use mlir_passes::{OpRules, Rewriter, require};

use crate::common::destination::tied_init;
use crate::common::index_list::{self, Mixed};
use crate::common::slice::Slice;
use crate::common::with_shape;
use crate::linalg::support::{Packing, TILES};
use crate::linalg::views::{Pack, PackOrUnpack, Unpack};
use crate::tensor::views::ExtractSlice;
use crate::tensor::{KnownSize, always_reaches, cast_to, lies_within, rebuild, uncast_operands, with_operands};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Pack::NAME).pattern("FoldTensorCastPackOp", absorb_casts).canonicalize(simplify_pack);
    dialect.extend(Unpack::NAME).pattern("FoldTensorCastUnPackOp", absorb_casts).canonicalize(simplify_unpack);
}

fn simplify_pack(op: Op, rw: &mut Rewriter) -> Option<()> {
    let pack = Pack(op);
    pack_of_unpack(pack, rw).or_else(|| drop_padding(pack, rw)).or_else(|| share_sizes(op, rw))
}

fn simplify_unpack(op: Op, rw: &mut Rewriter) -> Option<()> {
    let unpack = Unpack(op);
    if let Some(pack) = Pack::defining(unpack.source()) {
        return unpack_of_pack(unpack, pack, rw);
    }
    skip_overwritten(unpack, rw).or_else(|| unpack_into_slice(unpack, rw)).or_else(|| share_sizes(op, rw))
}

/// The tiling that the two share, if they do and nothing is padded.
fn shared_packing<'a>(pack: Pack<'a>, unpack: Unpack<'a>) -> Option<Packing<'a>> {
    require(pack.padding_value().is_none())?;
    let packing = Packing::checked(*pack)?;
    let other = Packing::checked(*unpack)?;
    require(packing.tiled == other.tiled && packing.tiles.iter().zip(&other.tiles).all(|(a, b)| a.equals(*b)))?;
    require((0..packing.unpacked.len()).all(|dim| packing.outer_position(dim) == other.outer_position(dim)))?;
    Some(packing)
}

/// `pack(unpack(x)) -> x`
fn pack_of_unpack(pack: Pack, rw: &mut Rewriter) -> Option<()> {
    let unpack = Unpack::defining(pack.source())?;
    require(unpack.source().ty() == pack.result_type() && shared_packing(pack, unpack).is_some())?;
    rw.replace(pack, [unpack.source()])
}

/// `unpack(pack(x)) -> x`
fn unpack_of_pack<'a>(unpack: Unpack<'a>, pack: Pack<'a>, rw: &mut Rewriter) -> Option<()> {
    require(pack.source().ty() == unpack.result_type())?;
    let packing = shared_packing(pack, unpack)?;
    // A smaller destination would cut the last tiles short.
    let keeps_size = |dim| KnownSize::of(unpack.dest(), dim) == KnownSize::of(pack.source(), dim);
    require(packing.tiled.iter().all(|&dim| keeps_size(dim as usize)))?;
    rw.replace(unpack, [pack.source()])
}

/// `pack(x, padding_value(c)) -> pack(x)`, where all tiles are full
fn drop_padding(pack: Pack, rw: &mut Rewriter) -> Option<()> {
    require(pack.padding_value().is_some())?;
    for dim in Packing::checked(*pack)?.tiled_dims() {
        let tile_size = dim.tile_size.written();
        require(dim.size != DYNAMIC && tile_size != DYNAMIC && dim.size.checked_rem(tile_size) == Some(0))?;
    }
    rw.set_group(pack, "padding_value", None::<ValueId>);
    Some(())
}

/// `unpack(x into op(into y)) -> unpack(x into y)`
fn skip_overwritten(unpack: Unpack, rw: &mut Rewriter) -> Option<()> {
    let init = tied_init(unpack.dest())?;
    rw.set(unpack, "dest", init);
    Some(())
}

/// `unpack(x into y)[s] -> unpack(x into y[s])`, where the slice only cuts into the last tiles
fn unpack_into_slice(unpack: Unpack, rw: &mut Rewriter) -> Option<()> {
    let extract = ExtractSlice::of(unpack.only_result().only_use()?.op)?;
    let ty = extract.result_type();
    let slice = Slice::of(*extract);
    let is_static = extract.operands().len() == 1;
    require(is_static && slice.is_leading() && ty.rank() == unpack.dest().ty().rank())?;

    let mut sliced = Packing::checked(*unpack)?;
    sliced.unpacked = ty.shape()?;
    require(!sliced.packed.contains(&DYNAMIC) && sliced.inferred_packed_shape() == sliced.packed)?;
    require(lies_within(&slice, unpack.dest()) || always_reaches(*unpack, *extract))?;

    let dest = rw.like(*extract).group("source", [unpack.dest()]).value();
    let new = rw.like(*unpack).group("dest", [dest]).result(ty).value();
    rw.replace(extract, [new])?;
    rw.erase(unpack)
}

/// `pack(x : 4x8 into y : ?x4x2) -> cast(pack(x into cast(y) : 4x4x2))`, for the dimensions that are not tiled
fn share_sizes(op: Op, rw: &mut Rewriter) -> Option<()> {
    let packing = Packing::checked(op)?;
    let mut unpacked_shape = packing.unpacked.to_vec();
    let mut packed_shape = packing.packed.to_vec();
    for dim in packing.untiled_dims() {
        let outer = packing.outer_position(dim);
        // A `?` is less than any size.
        let size = unpacked_shape[dim].max(packed_shape[outer]);
        unpacked_shape[dim] = size;
        packed_shape[outer] = size;
    }
    require(unpacked_shape != packing.unpacked || packed_shape != packing.packed)?;

    let view = PackOrUnpack(op);
    let source_type = with_shape(view.source().ty(), if view.is_pack() { &unpacked_shape } else { &packed_shape });
    let dest_type = with_shape(view.dest().ty(), if view.is_pack() { &packed_shape } else { &unpacked_shape });
    let source = cast_to(view.source(), source_type, rw);
    let dest = cast_to(view.dest(), dest_type, rw);
    rebuild(op, rw, |new| new.group("source", [source]).group("dest", [dest]).result(dest_type))
}

/// `pack(cast(x) into cast(y)) -> cast(pack(x into y))`, and likewise for `unpack`
fn absorb_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let operands = uncast_operands(op)?;
    require(Packing::checked(op).is_some())?;
    let [source, dest, ..] = operands.types[..] else { return None };
    let mut packing = Packing::with_types(op, source, dest)?;

    // The list of tile sizes must say all that the packed type now does.
    for (&size, tile) in packing.tile_shape().iter().zip(&mut packing.tiles) {
        if size != DYNAMIC {
            require(tile.constant().is_none_or(|tile| tile == size))?;
            *tile = Mixed::Static(size);
        }
    }

    // Sizes that the casts hid may conflict.
    require(packing.fault().is_none())?;
    let mut sizes = packing.inferred_packed_shape().into_iter().zip(packing.packed);
    require(sizes.all(|(inferred, &size)| sizes_agree(inferred, size)))?;
    if Pack::of(op).is_some_and(|pack| pack.padding_value().is_none()) {
        require(!packing.has_partial_tiles())?;
    }
    rebuild(op, rw, |new| index_list::set(with_operands(new, op, &operands), TILES, packing.tiles))
}
