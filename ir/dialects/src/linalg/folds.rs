//! The folds of `linalg`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Op, Type, Types};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::support::{Loops, STRICTLY_SHAPED, structured_ops};
use super::views::{Index, Pack, Structured, Transpose, Unpack};
use crate::memref::ranked_source;
use crate::tensor::{accepts, resized_splat};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Index::NAME).fold(only_iteration);
    dialect.extend(Transpose::NAME).fold(identity_transpose);
    dialect.extend(Pack::NAME).fold(packed_splat);
    dialect.extend(Unpack::NAME).fold(unpacked_splat);
    dialect.extend("linalg.softmax").fold(skip_memref_casts);
    for name in structured_ops(dialect) {
        if !STRICTLY_SHAPED.contains(&name) {
            dialect.extend(name).fold(skip_memref_casts);
        }
    }
}

/// `index(i) -> 0`, where that loop runs once
fn only_iteration(op: Op, _: &Constants) -> Option<Folded> {
    let parent = op.parent()?;
    let ranges = Loops::of(parent)?.ranges(parent)?;
    require(*ranges.get(Index(op).dim()? as usize)? == 1)?;
    Some(Attr::index(0).into())
}

/// `transpose(x, [0, 1]) -> x`
fn identity_transpose(op: Op, _: &Constants) -> Option<Folded> {
    require(Structured(op).passes_input() && Transpose(op).permutation()?.is_sorted())?;
    Some(Transpose(op).input().into())
}

/// `pack(dense<c>) -> dense<c>`, unless it is padded with something else
fn packed_splat(op: Op, constants: &Constants) -> Option<Folded> {
    let source = constants.get(Pack(op).source())?;
    if let Some(padding) = Pack(op).padding_value() {
        require(constants.get(padding)?.as_splat()? == source.as_splat()?)?;
    }
    resized_splat(source, op)
}

/// `unpack(dense<c>) -> dense<c>`
fn unpacked_splat(op: Op, constants: &Constants) -> Option<Folded> {
    resized_splat(constants.get(Unpack(op).source())?, op)
}

/// `op(memref.cast(x)) -> op(x)`
fn skip_memref_casts(op: Op, _: &Constants) -> Option<Folded> {
    require(op.operands().types().any(Type::is_memref))?;
    let mut update = Update::new();
    let mut types: Types = op.operands().types().collect();
    for (index, operand) in op.operands().enumerate() {
        if let Some(source) = ranked_source(operand) {
            update = update.operand(index, source);
            types[index] = source.ty();
        }
    }
    let folded = update.if_any()?;
    accepts(op, &types).then_some(folded)
}
