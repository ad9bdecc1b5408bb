//! Gathers and scatters, which address slices of an operand in the same way.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Name, Op, Types, sizes_agree};

use super::reducer::check_scalar_reducer;
use super::{
    Listed, check_disjoint, check_rearranged, check_tensors, fits_in, is_dim, joined, membership, pick, repeated,
    shapes_agree, without,
};
use crate::require_that;
use crate::stablehlo::attributes::{Field, GATHER_FIELDS, SCATTER_FIELDS};
use crate::stablehlo::views::{DimensionNumbers, Dims, NamedDims, Scatter, constant_integers, list, shape_of};

/// What differs between a gather and a scatter, which is only words.
struct Vocabulary {
    attribute: Name,
    fields: &'static [Field; 6],
    operand: Name,
    indices: Name,
    expects: &'static str,
    got: &'static str,
}

const GATHER: Vocabulary = Vocabulary {
    attribute: "dimension_numbers",
    fields: GATHER_FIELDS,
    operand: "operand",
    indices: "start_indices",
    expects: "expects",
    got: ", got",
};

const SCATTER: Vocabulary = Vocabulary {
    attribute: "scatter_dimension_numbers",
    fields: SCATTER_FIELDS,
    operand: "inputs",
    indices: "scatter_indices",
    expects: "Expects",
    got: "; got",
};

/// How the slices are found, and laid out in the result of a gather or the updates of a scatter.
struct Addressing<'a> {
    words: &'static Vocabulary,
    operand: &'a [i64],
    indices: &'a [i64],
    /// Where the dimensions of a slice are, among those of the indices.
    window: NamedDims<'a>,
    /// The operand's dimensions that a slice lacks.
    collapsed: NamedDims<'a>,
    operand_batch: NamedDims<'a>,
    indices_batch: NamedDims<'a>,
    /// The operand's dimension for each part of an index.
    index_map: NamedDims<'a>,
    /// The dimension of the indices that holds the parts of an index. It is their rank if an index is a scalar.
    index_vector: i64,
}

impl<'a> Addressing<'a> {
    fn of(op: Op<'a>, words: &'static Vocabulary) -> Option<Self> {
        let numbers = DimensionNumbers::of(op, words.attribute)?;
        let [window, collapsed, operand_batch, indices_batch, index_map, index_vector] = words.fields.map(Field::name);
        Some(Self {
            words,
            operand: shape_of(op, words.operand)?,
            indices: shape_of(op, words.indices)?,
            window: numbers.list(window)?,
            collapsed: numbers.list(collapsed)?,
            operand_batch: numbers.list(operand_batch)?,
            indices_batch: numbers.list(indices_batch)?,
            index_map: numbers.list(index_map)?,
            index_vector: numbers.single(index_vector)?,
        })
    }

    /// The rank that the operand must have.
    fn addressed_rank(&self) -> usize {
        self.window.dims.len() + self.collapsed.dims.len() + self.operand_batch.dims.len()
    }

    /// How many parts an index has.
    fn index_size(&self) -> i64 {
        self.indices.get(self.index_vector as usize).copied().unwrap_or(1)
    }

    /// The sizes along which there is one slice each.
    fn batch(&self) -> Dims {
        without(self.indices, &[self.index_vector])
    }

    /// Those of these sizes, one for each of the operand's dimensions, that a slice keeps.
    fn kept(&self, sizes: &[i64]) -> Dims {
        without(sizes, &joined(&[self.collapsed.dims, self.operand_batch.dims]))
    }

    fn check_index_vector(&self, verifier: &mut Verifier) -> Option<()> {
        let rank = self.indices.len();
        require_that!(
            verifier,
            is_dim(self.index_vector, rank + 1),
            "Expects index_vector_dim to be in range [0, rank-of('{}')] i.e. [0, {rank}]. got: {}.",
            self.words.indices,
            self.index_vector
        );
        Some(())
    }

    /// The window's dimensions are among `rank`, which errors call `rank_name`.
    fn check_dims(&self, verifier: &mut Verifier, rank_name: &str, rank: usize) -> Option<()> {
        self.check_sorted(verifier, self.window)?;
        self.check_unique(verifier, self.window)?;
        check_within(verifier, self.window, format_args!("{rank_name}"), rank)?;

        check_disjoint(verifier, self.collapsed, self.operand_batch)?;
        for dims in [self.collapsed, self.operand_batch] {
            self.check_sorted(verifier, dims)?;
            check_within(verifier, dims, format_args!("rank-of('operand')"), self.operand.len())?;
        }
        self.check_batch(verifier)?;

        check_disjoint(verifier, self.index_map, self.operand_batch)?;
        check_within(verifier, self.index_map, format_args!("rank-of('operand')"), self.operand.len())
    }

    fn check_batch(&self, verifier: &mut Verifier) -> Option<()> {
        let Self { operand_batch, indices_batch, index_vector, .. } = *self;
        self.check_unique(verifier, indices_batch)?;
        check_within(verifier, indices_batch, format_args!("rank-of('{}')", self.words.indices), self.indices.len())?;
        require_that!(
            verifier,
            !indices_batch.dims.contains(&index_vector),
            "expects {} not to include index_vector_dim {index_vector}.",
            indices_batch.name
        );
        require_that!(
            verifier,
            operand_batch.dims.len() == indices_batch.dims.len(),
            "{} and {} should have the same size.",
            operand_batch.name,
            indices_batch.name
        );

        let sizes = pick(self.operand, operand_batch.dims)?.into_iter().zip(pick(self.indices, indices_batch.dims)?);
        for (index, (of_operand, of_indices)) in sizes.enumerate() {
            require_that!(
                verifier,
                sizes_agree(of_operand, of_indices),
                "{}[{index}] and {}[{index}] must have compatible sizes, but got {of_operand} and {of_indices}.",
                operand_batch.name,
                indices_batch.name
            );
        }
        Some(())
    }

    fn check_sorted(&self, verifier: &mut Verifier, NamedDims { name, dims }: NamedDims) -> Option<()> {
        let Vocabulary { expects, got, .. } = self.words;
        require_that!(verifier, dims.is_sorted(), "{expects} {name} to be sorted{got}: [{}].", Listed(dims));
        Some(())
    }

    fn check_unique(&self, verifier: &mut Verifier, NamedDims { name, dims }: NamedDims) -> Option<()> {
        let Vocabulary { expects, got, .. } = self.words;
        require_that!(verifier, repeated(dims).is_none(), "{expects} {name} to not repeat{got}: [{}].", Listed(dims));
        Some(())
    }
}

fn check_within(verifier: &mut Verifier, list: NamedDims, rank_name: std::fmt::Arguments, rank: usize) -> Option<()> {
    for &dim in list.dims {
        require_that!(
            verifier,
            is_dim(dim, rank),
            "Expects each element of {} to be in range [0, {rank_name}) i.e. [0, {rank}). got: {dim}.",
            list.name
        );
    }
    Some(())
}

pub fn gather(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_gather(op, verifier, list(op, "slice_sizes")?)
}

pub fn dynamic_gather(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = shape_of(op, "operand")?.len();
    let count = *shape_of(op, "slice_sizes")?.first()?;
    if count != DYNAMIC {
        check_slice_rank(verifier, count as usize, rank)?;
    }
    let sizes = constant_integers(op.value("slice_sizes")).unwrap_or_else(|| Dims::from_elem(DYNAMIC, rank));
    check_gather(op, verifier, &sizes)
}

fn check_slice_rank(verifier: &mut Verifier, count: usize, rank: usize) -> Option<()> {
    require_that!(verifier, count == rank, "slice_sizes size ({count}) not equal to operand rank ({rank})");
    Some(())
}

/// The result has the slice's dimensions at `offset_dims`, and between them those of the indices.
fn check_gather(op: Op, verifier: &mut Verifier, sizes: &[i64]) -> Option<()> {
    let addressing = Addressing::of(op, &GATHER)?;
    let Addressing { operand, window, collapsed, operand_batch, index_map, .. } = addressing;
    require_that!(
        verifier,
        addressing.addressed_rank() == operand.len(),
        "offset_dims size ({}) plus collapse_slice_dims size ({}) plus operand_batching_dims size ({}) is not equal \
         to operand rank ({})",
        window.dims.len(),
        collapsed.dims.len(),
        operand_batch.dims.len(),
        operand.len()
    );
    addressing.check_index_vector(verifier)?;
    require_that!(
        verifier,
        sizes_agree(addressing.index_size(), index_map.dims.len() as i64),
        "start_index_map size ({}) is not equal to size of index dimension ({}) of start_indices ({})",
        index_map.dims.len(),
        addressing.index_vector,
        addressing.index_size()
    );

    let batch = addressing.batch();
    let rank = batch.len() + window.dims.len();
    addressing.check_dims(verifier, "implied-result-rank", rank)?;
    check_slice_sizes(verifier, &addressing, sizes)?;

    let mut slice = addressing.kept(sizes).into_iter();
    let mut batch = batch.into_iter();
    let is_in_window = membership(window.dims, rank).into_iter();
    let shape: Option<Dims> = is_in_window.map(|is_in| if is_in { slice.next() } else { batch.next() }).collect();
    check_rearranged(op, verifier, &shape?)
}

fn check_slice_sizes(verifier: &mut Verifier, addressing: &Addressing, sizes: &[i64]) -> Option<()> {
    check_slice_rank(verifier, sizes.len(), addressing.operand.len())?;
    for NamedDims { name, dims } in [addressing.collapsed, addressing.operand_batch] {
        for size in pick(sizes, dims)? {
            require_that!(
                verifier,
                fits_in(size, 1),
                "Expects that for each dim in {name}, slice_sizes[dim] should be <= 1, but got {size}"
            );
        }
    }
    for (dim, (&size, &whole)) in sizes.iter().zip(addressing.operand).enumerate() {
        require_that!(
            verifier,
            size == DYNAMIC || (size >= 0 && fits_in(size, whole)),
            "slice size ({size}) is out of bounds for operand dimension ({}) at index {dim}",
            Listed(&[whole])
        );
    }
    Some(())
}

pub fn scatter(op: Op, verifier: &mut Verifier) -> Option<()> {
    let count = op.operands().len();
    require_that!(verifier, count >= 3 && count % 2 == 1, "expects one or more inputs, and an update for each");
    for name in ["inputs", "updates"] {
        let first = shape_of(op, name)?;
        let agree = op.group(name).types().all(|ty| ty.shape().is_none_or(|shape| shapes_agree(first, shape)));
        require_that!(verifier, agree, "Not all {name} have compatible shapes.");
    }

    let addressing = Addressing::of(op, &SCATTER)?;
    require_that!(
        verifier,
        addressing.addressed_rank() == addressing.operand.len(),
        "Expects rank-of operand to match size-of('update_window_dims') + size-of('inserted_window_dims') + \
         size-of('input_batching_dims') i.e. {} but got {}.",
        addressing.addressed_rank(),
        addressing.operand.len()
    );
    addressing.check_index_vector(verifier)?;
    check_updates(verifier, &addressing, shape_of(op, "updates")?)?;

    let inputs: Types = Scatter(op).inputs().types().collect();
    let updates: Types = op.group("updates").types().collect();
    let accumulators = check_scalar_reducer(verifier, Scatter(op).update_computation(), &updates, &inputs)?;
    check_tensors(op, verifier, addressing.operand, accumulators.iter().copied())
}

fn check_updates(verifier: &mut Verifier, addressing: &Addressing, updates: &[i64]) -> Option<()> {
    let window = addressing.window.dims;
    let batch = addressing.batch();
    let rank = batch.len() + window.len();
    require_that!(
        verifier,
        updates.len() == rank,
        "expects updates tensor must be of rank {rank} ( == rank-of('scatter_indices') - 1 + \
         size-of('update_window_dims'), where 'scatter_indices' is expanded by a trailing 1 dimension if \
         'index_vector_dim' == rank-of('scatter_indices')), but got {}.",
        updates.len()
    );
    let mapped = addressing.index_map.dims.len();
    addressing.check_dims(verifier, "rank-of('updates')", rank)?;
    require_that!(
        verifier,
        sizes_agree(addressing.index_size(), mapped as i64),
        "Scatter op has {mapped} elements in scatter_dims_to_operand_dims and the bound of dimension \
         index_vector_dim={} of scatter_indices is {}. These two numbers must be equal.",
        addressing.index_vector,
        addressing.index_size()
    );

    for (&dim, whole) in window.iter().zip(addressing.kept(addressing.operand)) {
        let size = updates[dim as usize];
        require_that!(
            verifier,
            fits_in(size, whole),
            "expects bounds of the window dimensions of updates to not exceed the bounds of the corresponding \
             dimensions of operand. For dimension {dim}, updates bound is {size}, operand bound is {whole}."
        );
    }
    for (dim, (size, expected)) in without(updates, window).into_iter().zip(batch).enumerate() {
        require_that!(
            verifier,
            sizes_agree(size, expected),
            "expects bounds of the scatter dimensions of updates to be same as the bounds of the corresponding \
             dimensions of scatter indices. For scatter dimension {dim}, updates bound is {size} , scatter_indices \
             bound is {expected}."
        );
    }
    Some(())
}
