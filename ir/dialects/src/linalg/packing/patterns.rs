//! The folds and patterns of `pack` and `unpack`.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, sizes_agree};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, require};

use super::{Packing, TILES};
use crate::common::destination::tied_init;
use crate::common::index_list::{self, Mixed};
use crate::common::slice::Slice;
use crate::common::with_shape;
use crate::tensor::casts::{cast_to, rebuild, uncast_operands, with_operands};
use crate::tensor::elements::resized_splat;
use crate::tensor::support::{KnownSize, always_reaches, lies_within};

pub(in crate::linalg) fn attach(dialect: &mut Dialect) {
    let pack = dialect.extend("linalg.pack").fold(packed_splat);
    pack.pattern("FoldTensorCastPackOp", absorb_casts).canonicalize(simplify_pack);
    let unpack = dialect.extend("linalg.unpack").fold(resized_splat);
    unpack.pattern("FoldTensorCastUnPackOp", absorb_casts).canonicalize(simplify_unpack);
}

fn simplify_pack(op: Op, rw: &mut Rewriter) -> Option<()> {
    undo(op, "linalg.unpack", rw).or_else(|| drop_padding(op, rw)).or_else(|| share_sizes(op, rw))
}

fn simplify_unpack(op: Op, rw: &mut Rewriter) -> Option<()> {
    if op.operand(0).defined_by("linalg.pack").is_some() {
        return undo(op, "linalg.pack", rw);
    }
    skip_overwritten(op, rw).or_else(|| unpack_slice(op, rw)).or_else(|| share_sizes(op, rw))
}

/// pack(splat(c)) -> splat(c), unless it is padded with something else
fn packed_splat(op: Op, constants: &Constants) -> Option<Folded> {
    for padding in op.group_range("padding_value") {
        require(constants.get(padding)?.as_splat()? == constants.get(0)?.as_splat()?)?;
    }
    resized_splat(op, constants)
}

/// pack(unpack(x)) -> x, and unpack(pack(x)) -> x
fn undo(op: Op, inverse: &str, rw: &mut Rewriter) -> Option<()> {
    let inner = op.operand(0).defined_by(inverse)?;
    require(inner.operand(0).ty() == op.result(0).ty())?;
    require([op, inner].iter().all(|either| either.group("padding_value").is_empty()))?;
    let (own, other) = (Packing::checked(op)?, Packing::checked(inner)?);
    require(own.tiled == other.tiled && own.tiles.iter().zip(&other.tiles).all(|(a, b)| a.equals(*b)))?;
    require((0..own.unpacked.len()).all(|dim| own.outer_position(dim) == other.outer_position(dim)))?;
    if op.is("linalg.unpack") {
        // A smaller destination would cut the last tiles short.
        let keeps_size = |dim| KnownSize::of(op.value("dest"), dim) == KnownSize::of(inner.value("source"), dim);
        require(own.tiled.iter().all(|&dim| keeps_size(dim as usize)))?;
    }
    rw.replace(op, [inner.operand(0)])
}

/// Whole tiles need no padding.
fn drop_padding(op: Op, rw: &mut Rewriter) -> Option<()> {
    let divides = |(size, _, tile): (i64, i64, Mixed)| {
        size != DYNAMIC && tile.written() != DYNAMIC && size.checked_rem(tile.written()) == Some(0)
    };
    require(!op.group("padding_value").is_empty() && Packing::checked(op)?.tiled_dims().all(divides))?;
    rw.set_group(op, "padding_value", op.operands().slice(0..0));
    Some(())
}

/// unpack(x into op(into y)) -> unpack(x into y)
fn skip_overwritten(op: Op, rw: &mut Rewriter) -> Option<()> {
    rw.set_operand(op, 1, tied_init(op.operand(1))?);
    Some(())
}

/// unpack(x into y)[s] -> unpack(x into y[s]), where the slice only cuts into the last tiles
fn unpack_slice(op: Op, rw: &mut Rewriter) -> Option<()> {
    let extract = Some(op.result(0).only_use()?.op).filter(|user| user.is("tensor.extract_slice"))?;
    let (ty, slice, packing) = (extract.result(0).ty(), Slice::of(extract), Packing::checked(op)?);
    let cut = Packing { unpacked: ty.shape().filter(|shape| shape.len() == packing.unpacked.len())?, ..packing };
    require(slice.is_leading() && extract.operands().len() == 1)?;
    require(!cut.packed.contains(&DYNAMIC) && cut.packed_shape() == cut.packed)?;
    require(lies_within(&slice, op.value("dest")) || always_reaches(op, extract))?;
    let dest = rw.like(extract).group("source", [op.operand(1)]).value();
    let new = rw.like(op).group("dest", [dest]).result(ty).value();
    rw.replace(extract, [new])?;
    rw.erase(op)
}

/// Casts source and destination to the sizes that either has for the dimensions that are not tiled.
fn share_sizes(op: Op, rw: &mut Rewriter) -> Option<()> {
    let packing = Packing::checked(op)?;
    let mut shapes = [packing.unpacked.to_vec(), packing.packed.to_vec()];
    for dim in (0..shapes[0].len()).filter(|&dim| !packing.tiled.contains(&(dim as i64))) {
        let outer = packing.outer_position(dim);
        let size = shapes[0][dim].max(shapes[1][outer]);
        (shapes[0][dim], shapes[1][outer]) = (size, size);
    }
    require(shapes != [packing.unpacked, packing.packed])?;
    shapes.rotate_left(usize::from(op.is("linalg.unpack")));
    let types = [0, 1].map(|index| with_shape(op.operand(index).ty(), &shapes[index]));
    let [source, dest] = [0, 1].map(|index| cast_to(op.operand(index), types[index], rw));
    rebuild(op, rw, |new| new.group("source", [source]).group("dest", [dest]).result(types[1]))
}

/// pack(cast(x) into cast(y)) -> cast(pack(x into y)), and likewise for unpack
fn absorb_casts(op: Op, rw: &mut Rewriter) -> Option<()> {
    let ((operands, types), old) = (uncast_operands(op)?, Packing::checked(op)?);
    let packed = usize::from(op.is("linalg.pack"));
    let mut new = Packing { unpacked: types[1 - packed].shape()?, packed: types[packed].shape()?, ..old };
    for (size, tile) in new.tile_shape().iter().zip(&mut new.tiles).filter(|(size, _)| **size != DYNAMIC) {
        require(tile.constant().is_none_or(|own| own == *size))?;
        *tile = Mixed::Static(*size);
    }
    let mut sizes = new.packed_shape().into_iter().zip(new.packed);
    require(new.fault().is_none() && sizes.all(|(size, &own)| sizes_agree(size, own)))?;
    require(op.is("linalg.unpack") || !op.group("padding_value").is_empty() || !new.has_partial_tiles())?;
    rebuild(op, rw, |builder| index_list::set(with_operands(builder, op, &operands, &types), TILES, new.tiles))
}
