//! The ops that have a body.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, Name, Op, Type, Values, ensure};

use super::{check_per_value, mesh_of};
use crate::sdy::views::{Axis, Computation, Mesh, Sharding, items};

/// The operands or the results of an op, with what stands for them in its body.
struct Boundary<'a> {
    noun: Name,
    /// The attribute that holds their shardings.
    shardings: Name,
    outer: Values<'a>,
    inner: Values<'a>,
}

fn boundaries(op: Op) -> Option<[Boundary; 2]> {
    let body = Computation(op).body();
    let returned = body.only_block()?.last_op().filter(|last| last.is("sdy.return"))?.operands();
    Some([
        Boundary { noun: "operand", shardings: "in_shardings", outer: op.operands(), inner: body.args() },
        Boundary { noun: "result", shardings: "out_shardings", outer: op.results(), inner: returned },
    ])
}

pub fn body_counts(op: Op, verifier: &mut Verifier) -> Option<()> {
    for Boundary { noun, outer, inner, .. } in boundaries(op)? {
        ensure!(
            verifier,
            outer.len() == inner.len(),
            "number of op {noun}s and region {noun}s must match. Op has {} op {noun}s and {} region {noun}s",
            outer.len(),
            inner.len()
        );
    }
    Some(())
}

pub fn body_types(op: Op, verifier: &mut Verifier) -> Option<()> {
    for Boundary { noun, outer, inner, .. } in boundaries(op)? {
        for (index, (outer, inner)) in outer.types().zip(inner.types()).enumerate() {
            ensure!(
                verifier,
                !outer.surely_differs(inner),
                "expected the type of region {noun} {index} to match that of the op's {noun}: '{inner}' vs '{outer}'"
            );
        }
    }
    Some(())
}

pub fn named_computation(op: Op, verifier: &mut Verifier) -> Option<()> {
    for boundary in boundaries(op)? {
        if let Some(shardings) = op.attr(boundary.shardings) {
            check_per_value(verifier, boundary.shardings, shardings, boundary.outer)?;
        }
    }
    Some(())
}

/// The body sees the part of each tensor that one device has along the manual axes.
pub fn manual_computation(op: Op, verifier: &mut Verifier) -> Option<()> {
    let manual: Vec<&Attr> = Axis::all_in(items(op.attr("manual_axes")?)?).map(|axis| axis.name).collect();
    for Boundary { noun, shardings, outer, inner } in boundaries(op)? {
        let shardings = op.attr(shardings)?;
        check_per_value(verifier, noun, shardings, outer.clone())?;

        let types = outer.types().zip(inner.types());
        for (index, (sharding, (whole, part))) in items(shardings)?.iter().zip(types).enumerate() {
            let sharding = Sharding::of(sharding)?;
            let mesh = mesh_of(verifier, sharding)??;
            // An empty mesh stands for the one that the other shardings name.
            if mesh.axes().next().is_none() || !whole.is_tensor() {
                continue;
            }
            for &name in &manual {
                ensure!(verifier, mesh.size_of(name).is_some(), "unknown manual axis: {name}");
            }
            for (dim, dimension) in sharding.dimensions().enumerate() {
                ensure!(
                    verifier,
                    dimension.axes().map(|axis| !manual.contains(&axis.name)).is_sorted(),
                    "{noun} sharding at index {index} must have all manual axes come before free axes in its \
                     dimension sharding at index {dim}"
                );
            }

            let shape = local_shape(verifier, whole.shape()?, sharding, mesh, &manual)?;
            ensure!(
                verifier,
                part.shape()? == shape && !part.element().surely_differs(whole.element()),
                "{noun} shape, corresponding sharding, and region {noun} shape at index {index} must match. \
                 Expected local shape '{}', actual local shape '{part}'",
                Type::tensor(&shape, whole.element())
            );
        }
    }
    Some(())
}

fn local_shape(
    verifier: &mut Verifier,
    whole: &[i64],
    sharding: Sharding,
    mesh: Mesh,
    manual: &[&Attr],
) -> Option<Vec<i64>> {
    let mut shape = whole.to_vec();
    for (size, dimension) in shape.iter_mut().zip(sharding.dimensions()) {
        let mut parts = 1_i64;
        for axis in dimension.axes().filter(|axis| manual.contains(&axis.name)) {
            parts = parts.checked_mul(axis.factor.map(|factor| factor.size).or(mesh.size_of(axis.name))?)?;
        }
        if *size != DYNAMIC {
            ensure!(
                verifier,
                *size % parts == 0,
                "dimension size {size} is not divisible by the manual axes size {parts}"
            );
            *size /= parts;
        }
    }
    Some(shape)
}
