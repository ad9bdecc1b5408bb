//! That a sharding suits its mesh and its tensor.

use std::fmt;

use mlir_core::def::Traits;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, Op, Type, TypeKind, Values, ensure};
use smallvec::SmallVec;

use crate::common::function::attrs_at;
use crate::sdy::attributes::{MESH, PER_VALUE};
use crate::sdy::views::{Axis, Factor, Mesh, Sharding, items};

const CARRIED: Name = "sdy.sharding";

/// Whose sharding it is. An error begins with this.
#[derive(Clone, Copy)]
enum Owner {
    Op,
    Group(Name),
    Numbered(Name, usize),
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Op => Ok(()),
            Self::Group(noun) => write!(f, "{noun} - "),
            Self::Numbered(noun, index) => write!(f, "{noun} {index} - "),
        }
    }
}

/// For an op of this dialect whose one result has the sharding.
pub fn result_sharding(op: Op, verifier: &mut Verifier) -> Option<()> {
    let sharding = op.attr("sharding").or_else(|| op.attr("out_sharding"))?;
    check_sharding(verifier, Owner::Op, Sharding::of(sharding)?, op.results().get(0)?.ty())
}

/// For any op, whose results may have shardings, and for a function, whose arguments and results may.
pub fn carried_shardings(op: Op, verifier: &mut Verifier) -> Option<()> {
    if !op.has(Traits::FUNCTION) {
        let shardings = op.stored_attr(CARRIED)?;
        ensure!(
            verifier,
            shardings.as_instance(PER_VALUE.name).is_some(),
            "should have a sharding attribute of type TensorShardingPerValueAttr"
        );
        // An op with no results may have one, to say which device runs it.
        if op.results().is_empty() && items(shardings)?.len() == 1 {
            return Some(());
        }
        return check_per_value(verifier, "result", shardings, op.results());
    }

    let (inputs, results) = op.attr("function_type")?.as_type()?.signature()?;
    for (noun, dictionaries, types) in [("arg", "arg_attrs", inputs), ("result", "res_attrs", results)] {
        for (index, &ty) in types.iter().enumerate() {
            let Some((_, attr)) = attrs_at(op, dictionaries, index).iter().find(|(name, _)| *name == CARRIED) else {
                continue;
            };
            let owner = Owner::Numbered(noun, index);
            let sharding = Sharding::of(attr);
            ensure!(verifier, sharding.is_some(), "{owner}should have a sharding attribute of type TensorShardingAttr");
            check_sharding(verifier, owner, sharding?, ty)?;
        }
    }
    Some(())
}

pub(super) fn check_per_value(verifier: &mut Verifier, noun: Name, shardings: &Attr, values: Values) -> Option<()> {
    let shardings = items(shardings)?;
    ensure!(
        verifier,
        shardings.len() == values.len(),
        "{noun} shardings don't match number of values: {} shardings vs {} values",
        shardings.len(),
        values.len()
    );
    for (sharding, ty) in shardings.iter().zip(values.types()) {
        check_sharding(verifier, Owner::Group(noun), Sharding::of(sharding)?, ty)?;
    }
    Some(())
}

/// The outer `None` is where we cannot know, and the inner where the sharding surely names no mesh.
pub(super) fn mesh_of<'a, 'ir: 'a>(verifier: &mut Verifier<'ir>, sharding: Sharding<'a>) -> Option<Option<Mesh<'a>>> {
    let mut mesh = sharding.mesh_or_ref()?;
    if mesh.as_symbol_path().is_some() {
        let Some(named) = verifier.symbol(mesh)?.filter(|op| op.is("sdy.mesh")) else { return Some(None) };
        mesh = named.attr("mesh")?;
    }
    Some(Some(Mesh(mesh.as_instance(MESH.name)?)))
}

fn check_sharding(verifier: &mut Verifier, owner: Owner, sharding: Sharding, ty: Type) -> Option<()> {
    let mesh = mesh_of(verifier, sharding)?;
    ensure!(verifier, mesh.is_some(), "{owner}unknown mesh: {}", sharding.mesh_or_ref()?);
    let mesh = mesh?;
    check_rank(verifier, owner, sharding, mesh, ty)?;

    for (index, dimension) in sharding.dimensions().enumerate() {
        let is_settled = dimension.is_closed() && dimension.axes().next().is_none();
        ensure!(
            verifier,
            !(is_settled && dimension.has_priority()),
            "{owner}dim {index} is empty and closed but has a priority"
        );
    }

    let axes = sharding.dimensions().flat_map(|dimension| dimension.axes()).chain(sharding.other_axes());
    let mut axes: SmallVec<[Axis; 8]> = axes.collect();
    for &axis in &axes {
        let size = mesh.size_of(axis.name);
        ensure!(verifier, size.is_some(), "{owner}unknown axis name: {}", axis.name);
        if let Some(factor) = axis.factor {
            check_factor(verifier, owner, axis, factor, size?)?;
        }
    }
    axes.sort_by_key(|axis| (axis.name.as_bytes(), axis.factor));
    for pair in axes.windows(2).filter(|pair| pair[0].name == pair[1].name) {
        check_apart(verifier, owner, pair[0], pair[1])?;
    }
    Some(())
}

fn check_rank(verifier: &mut Verifier, owner: Owner, sharding: Sharding, mesh: Mesh, ty: Type) -> Option<()> {
    let ty = match ty.kind() {
        TypeKind::Tuple(members) if members.len() == 1 => members[0],
        // Another dialect's type may have a shape.
        TypeKind::Unknown | TypeKind::Opaque { .. } => return Some(()),
        TypeKind::Dialect(instance) if instance.def.name != "stablehlo.token" => return Some(()),
        _ => ty,
    };
    let count = sharding.dimensions().count();
    if mesh.is_maximal() || !ty.is_shaped() {
        let subject = if ty.is_shaped() { "a maximal sharding" } else { "non-shaped tensors" };
        ensure!(
            verifier,
            count == 0 && sharding.other_axes().next().is_none(),
            "{owner}{subject} can only have a sharding with rank 0 and no replicated or unreduced axes"
        );
        return Some(());
    }
    ensure!(verifier, ty.rank().is_some(), "{owner}only ranked tensors can have a sharding");
    let rank = ty.rank()?;
    ensure!(verifier, count == rank, "{owner}sharding doesn't match tensor rank: {count} != {rank}");
    Some(())
}

fn check_factor(verifier: &mut Verifier, owner: Owner, axis: Axis, factor: Factor, whole: i64) -> Option<()> {
    ensure!(verifier, factor.pre_size >= 1, "{owner}sub-axis pre-size must be at least 1: {axis}");
    ensure!(verifier, factor.size > 1, "{owner}sub-axis sizes must be greater than 1: {axis}");
    let next = factor.next_pre_size();
    ensure!(
        verifier,
        whole % next == 0,
        "{owner}sub-axis next pre-size {next} doesn't divide the size of the full axis {whole}: {axis}"
    );
    ensure!(verifier, factor.size != whole, "{owner}sub-axis size is equal to the full axis size: {axis}");
    Some(())
}

/// That two uses of one axis, in order, share no devices.
fn check_apart(verifier: &mut Verifier, owner: Owner, first: Axis, second: Axis) -> Option<()> {
    ensure!(verifier, first != second, "{owner}duplicate axis ref: {first}");
    ensure!(
        verifier,
        first.factor.is_some(),
        "{owner}both sub-axis and full-axis are used for axis name: {}",
        first.name
    );
    ensure!(
        verifier,
        first.factor?.next_pre_size() <= second.factor?.pre_size,
        "{owner}overlapping sub-axes: {first}, {second}"
    );
    Some(())
}
