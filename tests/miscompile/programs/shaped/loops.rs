//! Generates loops and conditionals around other ops, and loops that carry tensors and vectors.

use super::types::{Extent, Shaped};
use crate::programs::generator::{Generator, Value, list};

impl Generator {
    /// `%lower to %upper step %step`, for a loop that counts from zero.
    pub(super) fn range(&mut self, trips: i64) -> String {
        let lower = self.index(0);
        let upper = self.index(trips);
        let step = self.index(1);
        format!("{lower} to {upper} step {step}")
    }

    fn trips(&mut self) -> i64 {
        self.pick(&[0, 1, 2, 2, 3, 3])
    }

    /// `write` is given the counter.
    pub(super) fn counted_loop(&mut self, write: impl FnOnce(&mut Self, &Value)) {
        let trips = self.trips();
        let range = self.range(trips);
        let counter = self.fresh("index");
        self.line(format!("scf.for {counter} = {range} {{"));
        self.scoped(|this| write(this, &counter));
        self.line("}");
    }

    pub(super) fn guarded(&mut self, write: impl FnOnce(&mut Self)) {
        let holds = !self.one_in(3);
        let condition = self.condition(holds);
        self.line(format!("scf.if {condition} {{"));
        self.scoped(write);
        self.line("}");
    }

    /// `next` makes the value for the next iteration from this one's.
    fn carry(&mut self, initial: &Shaped, trips: i64, next: impl FnOnce(&mut Self, &Shaped) -> Shaped) -> Shaped {
        let ty = &initial.ty;
        let range = self.range(trips);
        let counter = self.fresh("index");
        let carried = self.fresh_shaped(ty.clone());
        let header = format!("scf.for {counter} = {range} iter_args({carried} = {initial}) -> {ty} {{");
        let result = self.define(ty.clone(), header);
        let yielded = self.scoped(|this| next(this, &carried));
        self.line(format!("scf.yield {}\n}}", yielded.typed()));
        result
    }

    pub(super) fn loop_of_same_size(&mut self, initial: &Shaped) -> Shaped {
        let trips = self.trips();
        self.carry(initial, trips, |this, carried| match this.below(4) {
            0 => carried.clone(),
            1 => this.make(&carried.ty),
            _ => this.elementwise(carried),
        })
    }

    /// Its tensor has a different first size in each iteration.
    pub(super) fn loop_of_changing_size(&mut self, tensor: &Shaped) -> Shaped {
        let mut ty = tensor.ty.clone();
        ty.sizes[0].is_static = false;
        let initial = self.tensor_cast(tensor, ty.clone());
        let trips = self.trips();
        let first_size = ty.sizes[0].value;
        // LLVM 22 refuses every slice of a type that has a size of zero.
        let may_shrink = first_size > trips && !ty.sizes.contains(&Extent::fixed(0));
        let (mut result, final_size) = match self.below(3) {
            0 if may_shrink => (self.carry(&initial, trips, Self::without_last_row), first_size - trips),
            1 => {
                ty.sizes[0].value += 1;
                let result = self.carry(&initial, trips, |this, carried| {
                    this.print_sizes(carried);
                    this.make(&ty)
                });
                (result, first_size + trips.min(1))
            }
            _ => {
                let result = self.carry(&initial, trips, |this, carried| {
                    let types = format!("({ty}, {}) -> {ty}", tensor.ty);
                    this.define(ty.clone(), format!("tensor.concat dim(0) {carried}, {tensor} : {types}"))
                });
                (result, first_size * (trips + 1))
            }
        };
        result.ty.sizes[0] = Extent::dynamic(final_size);
        result
    }

    fn without_last_row(&mut self, tensor: &Shaped) -> Shaped {
        let rows = self.size_of(tensor, 0);
        let one = self.index(1);
        let mut sizes = vec![self.binary("subi", &rows, &one).name];
        sizes.extend(self.entries_as(&tensor.ty.sizes[1..]).into_iter().map(|entry| entry.text));
        let zeros = list(vec![0; sizes.len()]);
        let ones = list(vec![1; sizes.len()]);
        self.convert(
            format!("tensor.extract_slice {tensor}[{zeros}] [{}] [{ones}]", list(sizes)),
            tensor,
            tensor.ty.clone(),
        )
    }

    /// Copies some rows of another tensor over this one's, each in an iteration of its own.
    pub(super) fn forall_over_rows(&mut self, tensor: &Shaped) -> Shaped {
        let source = self.same_or_other(tensor);
        let rows = self.between(0, tensor.ty.sizes[0].value);
        let rows = self.entry(rows).text;
        let row = self.fresh("index");
        let shared = self.fresh_shaped(tensor.ty.clone());
        let header = format!("scf.forall ({row}) in ({rows}) shared_outs({shared} = {tensor}) -> {} {{", tensor.ty);
        let result = self.define(tensor.ty.clone(), header);

        let mut row_type = self.restyled(&tensor.ty);
        row_type.sizes[0] = Extent::fixed(1);
        let sizes = self.entries_as(&row_type.sizes).into_iter().map(|entry| entry.text);
        let mut offsets = vec!["0"; row_type.rank()];
        offsets[0] = &row.name;
        let slice = format!("[{}] [{}] [{}]", list(offsets), list(sizes), list(vec![1; row_type.rank()]));
        let part = self.convert(format!("tensor.extract_slice {source}{slice}"), &source, row_type);
        self.line("scf.forall.in_parallel {");
        self.line(format!("tensor.parallel_insert_slice {part} into {shared}{slice} : {} into {}", part.ty, shared.ty));
        self.line("}\n}");
        result
    }
}
