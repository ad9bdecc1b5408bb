//! The verifiers of the ops that read or replace parts of a tensor.

use mlir_core::def::Standing;
use mlir_core::verify::Verifier;
use mlir_core::{Name, Op, Type, ensure};

use crate::common::{slice, with_shape};
use crate::tensor::support::dropped_dims;
use crate::tensor::views::{ExtractSlice, Gather, InsertSlice, Scatter};

pub fn extract_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_slice(op, verifier, ExtractSlice(op).source().ty(), op.result_type())
}

pub fn insert_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_slice(op, verifier, InsertSlice(op).dest().ty(), InsertSlice(op).source().ty())
}

/// That the op's lists pick a `part` out of `whole`.
fn check_slice(op: Op, verifier: &mut Verifier, whole: Type, part: Type) -> Option<()> {
    let whole_shape = whole.shape()?;
    let part_shape = part.shape()?;
    slice::verify(op, verifier, [whole_shape.len(); 3])?;

    let sizes = slice::statics(op, slice::SIZES);
    let message = if part_shape.len() > sizes.len() {
        "expected rank to be smaller or equal to the other rank. ".into()
    } else if part_shape != sizes && dropped_dims(op, part).is_none() {
        format!("expected type to be '{}' or a rank-reduced version. (size mismatch) ", with_shape(whole, sizes))
    } else if whole.element() != part.element() {
        format!("expected element type to be '{}'", whole.element())
    } else {
        return slice::verify_in_bounds(op, verifier, whole_shape);
    };
    verifier.error(message).stop()
}

pub fn in_parallel(op: Op, verifier: &mut Verifier) -> Option<()> {
    let parent = op.parent_def().filter(|parent| parent.standing == Standing::Defined)?;
    if parent.name == "scf.forall.in_parallel" || parent.tags.contains(&"InParallelOpInterface") {
        return Some(());
    }
    verifier.error(format_args!("expected InParallelOpInterface parent, got:'{}'", parent.name)).stop()
}

pub fn gather(op: Op, verifier: &mut Verifier) -> Option<()> {
    let gather = Gather(op);
    let coordinates = Coordinates { dims: gather.dims()?, indices: gather.indices().ty(), whole: gather.source().ty() };
    coordinates.check_dims(verifier, "gather_dims", "source")?;
    coordinates.check_slices(verifier, op.result_type(), "result")
}

pub fn scatter(op: Op, verifier: &mut Verifier) -> Option<()> {
    let scatter = Scatter(op);
    let coordinates =
        Coordinates { dims: scatter.dims()?, indices: scatter.indices().ty(), whole: scatter.dest().ty() };
    coordinates.check_dims(verifier, "scatter_dims", "dest")?;
    ensure!(verifier, op.attr("unique").is_some(), "requires 'unique' attribute to be set");
    coordinates.check_slices(verifier, scatter.source().ty(), "source")
}

/// How a gather or a scatter picks slices of a tensor.
struct Coordinates<'a> {
    /// The dimensions of `whole` that each coordinate has an index for.
    dims: &'a [i64],
    /// Its last dimension runs over `dims`, and the others over the coordinates.
    indices: Type,
    whole: Type,
}

impl Coordinates<'_> {
    fn check_dims(&self, verifier: &mut Verifier, attr_name: Name, whole_name: Name) -> Option<()> {
        let dims = self.dims;
        let rank = self.whole.rank()?;
        ensure!(verifier, !dims.is_empty(), "{attr_name} must be non-empty");
        ensure!(verifier, dims.len() <= rank, "{attr_name} overflow {whole_name} rank");
        ensure!(
            verifier,
            self.indices.shape()?.last() == Some(&(dims.len() as i64)),
            "{attr_name} length must match the size of last dimension of indices"
        );
        for &dim in dims {
            ensure!(verifier, dim >= 0, "{attr_name} value must be non-negative");
            ensure!(verifier, dim < rank as i64, "{attr_name} value must be smaller than {whole_name} rank");
        }
        ensure!(verifier, dims.is_sorted_by(|a, b| a < b), "{attr_name} values must be strictly increasing");
        Some(())
    }

    /// That the type holds a slice for each coordinate. The indexed dimensions have size one, or are all left out.
    fn check_slices(&self, verifier: &mut Verifier, slices: Type, slices_name: Name) -> Option<()> {
        let (_, list_shape) = self.indices.shape()?.split_last()?;
        let mut full = list_shape.to_vec();
        let mut reduced = list_shape.to_vec();
        for (dim, &size) in (0..).zip(self.whole.shape()?) {
            if self.dims.contains(&dim) {
                full.push(1);
            } else {
                full.push(size);
                reduced.push(size);
            }
        }

        let full = with_shape(self.whole, &full);
        let reduced = with_shape(self.whole, &reduced);
        ensure!(
            verifier,
            slices == full || slices == reduced,
            "{slices_name} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{slices}')"
        );
        Some(())
    }
}
