//! Generates vectors and masks, and the ops that move their lanes.

use super::types::{Container, Shaped, ShapedType, permuted};
use crate::programs::generator::{Generator, Value, list};

impl Generator {
    pub(super) fn new_vector(&mut self, ty: &ShapedType) -> Shaped {
        if ty.element == "i1" {
            return self.mask(&ty.shape());
        }
        match self.below(6) {
            0 => {
                let element = self.element(ty.element);
                self.splat(&element, ty)
            }
            1 | 2 if ty.count() <= 6 => {
                let elements = self.elements(ty);
                self.define(ty.clone(), format!("vector.from_elements {elements} : {ty}"))
            }
            _ => {
                let constant = self.shaped_constant(ty);
                if self.wants_constant() && self.one_in(2) { constant } else { self.hide(&constant) }
            }
        }
    }

    fn splat(&mut self, element: &Value, ty: &ShapedType) -> Shaped {
        self.define(ty.clone(), format!("vector.broadcast {element} : {} to {ty}", element.ty))
    }

    pub(super) fn any_mask(&mut self) -> Shaped {
        let shape = self.any_type(Container::Vector).shape();
        self.mask(&shape)
    }

    pub(super) fn mask(&mut self, shape: &[i64]) -> Shaped {
        let ty = ShapedType::fixed(Container::Vector, "i1", shape);
        let is_full = self.one_in(4);
        let mut bounds: Vec<i64> =
            shape.iter().map(|&size| if is_full { size } else { self.between(0, size) }).collect();
        match self.below(7) {
            0 => self.shaped_constant(&ty),
            1 if shape.len() == 1 => self.compared_step(&ty),
            2 | 3 => {
                if bounds.contains(&0) {
                    bounds.fill(0);
                }
                self.define(ty.clone(), format!("vector.constant_mask [{}] : {ty}", list(bounds)))
            }
            _ => {
                // A bound outside the vector is as good as its nearer end.
                bounds[self.below(shape.len())] += self.pick(&[0, 0, 0, -1, 2]);
                let bounds = self.index_list(&bounds);
                self.define(ty.clone(), format!("vector.create_mask {bounds} : {ty}"))
            }
        }
    }

    fn compared_step(&mut self, mask_type: &ShapedType) -> Shaped {
        let ty = mask_type.with_element("index");
        let step = self.define(ty.clone(), format!("vector.step : {ty}"));
        let limit = self.between(-1, ty.count() + 1);
        let limit = self.define(ty.clone(), format!("arith.constant dense<{limit}> : {ty}"));
        let predicate = self.pick(&["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sge"]);
        let operands = if self.one_in(4) { list([limit, step]) } else { list([step, limit]) };
        self.define(mask_type.clone(), format!("arith.cmpi {predicate}, {operands} : {ty}"))
    }

    pub(super) fn vector_step(&mut self, vector: &Shaped) -> Shaped {
        let is_mask = vector.ty.element == "i1";
        match self.below(if is_mask { 20 } else { 34 }) {
            0..2 => self.vector_broadcast(vector),
            2..5 => self.shape_cast(vector),
            5..8 => self.vector_transpose(vector),
            8..12 => self.vector_extract(vector),
            12 | 13 => self.vector_inserts(vector),
            14..17 => self.extract_strided_slice(vector),
            17 | 18 => self.insert_strided_slice(vector),
            19 => self.shuffle(vector),
            20 => self.through_elements(vector),
            21 => self.bitcasts(vector),
            22 => self.loop_of_same_size(vector),
            23..28 => self.vector_reduction(vector),
            _ => self.through_memory(vector),
        }
    }

    fn vector_broadcast(&mut self, vector: &Shaped) -> Shaped {
        let stretch = |size: i64| if size == 1 { self.between(1, 3) } else { size };
        let mut shape: Vec<i64> = vector.ty.shape().into_iter().map(stretch).collect();
        if shape.len() < 3 && !self.one_in(4) {
            shape.insert(0, self.between(1, 2));
        }
        self.convert(format!("vector.broadcast {vector}"), vector, vector.ty.with_shape(&shape))
    }

    pub(super) fn shape_cast_to(&mut self, vector: &Shaped, shape: &[i64]) -> Shaped {
        self.convert(format!("vector.shape_cast {vector}"), vector, vector.ty.with_shape(shape))
    }

    fn shape_cast(&mut self, vector: &Shaped) -> Shaped {
        let mut shape = vector.ty.shape();
        match self.below(4) {
            0 if shape.len() < 3 => shape.insert(0, 1),
            1 if vector.ty.count() > 1 => shape.retain(|&size| size != 1),
            _ => {
                let rank = self.pick(&[1, 2, 2, 3]);
                shape = self.factors(vector.ty.count(), rank);
            }
        }
        self.shape_cast_to(vector, &shape)
    }

    fn vector_transpose(&mut self, vector: &Shaped) -> Shaped {
        let order = self.permutation(vector.ty.rank());
        let ty = vector.ty.with_sizes(permuted(&vector.ty.sizes, &order));
        self.convert(format!("vector.transpose {vector}, [{}]", list(order)), vector, ty)
    }

    /// A place along the first `depth` dimensions. LLVM lowers a dynamic index only in the vector's last.
    fn vector_position(&mut self, ty: &ShapedType, depth: usize) -> String {
        let mut indices = Vec::new();
        for (dim, index) in self.position(&ty.shape()[..depth]).into_iter().enumerate() {
            let may_be_dynamic = dim + 1 == ty.rank() && self.one_in(2);
            indices.push(if may_be_dynamic { self.entry(index).text } else { index.to_string() });
        }
        list(indices)
    }

    /// Takes a row, or prints a lane and gives the vector again.
    fn vector_extract(&mut self, vector: &Shaped) -> Shaped {
        let ty = &vector.ty;
        let depth = 1 + self.below(ty.rank());
        let position = self.vector_position(ty, depth);
        if depth == ty.rank() {
            let lane = self.emit(ty.element, format!("vector.extract {vector}[{position}] : {} from {ty}", ty.element));
            self.print_scalar(&lane);
            return vector.clone();
        }
        let row_type = ty.with_shape(&ty.shape()[depth..]);
        self.define(row_type.clone(), format!("vector.extract {vector}[{position}] : {row_type} from {ty}"))
    }

    fn vector_inserts(&mut self, vector: &Shaped) -> Shaped {
        let ty = &vector.ty;
        let mut result = vector.clone();
        for _ in 0..self.between(1, 3) {
            let depth = 1 + self.below(ty.rank());
            let position = self.vector_position(ty, depth);
            let (part, part_type) = if depth == ty.rank() {
                (self.element(ty.element).name, ty.element.to_owned())
            } else {
                let row = self.make(&ty.with_shape(&ty.shape()[depth..]));
                (row.name, row.ty.to_string())
            };
            result =
                self.define(ty.clone(), format!("vector.insert {part}, {result}[{position}] : {part_type} into {ty}"));
        }
        result
    }

    /// The offsets and the sizes of a block within the shape.
    fn block_within(&mut self, shape: &[i64]) -> (Vec<i64>, Vec<i64>) {
        let sizes: Vec<i64> =
            shape.iter().map(|&size| if self.one_in(3) { size } else { self.between(1, size) }).collect();
        let offsets = shape.iter().zip(&sizes).map(|(whole, part)| self.between(0, whole - part)).collect();
        (offsets, sizes)
    }

    fn extract_strided_slice(&mut self, vector: &Shaped) -> Shaped {
        let shape = vector.ty.shape();
        let depth = 1 + self.below(shape.len());
        let (offsets, sizes) = self.block_within(&shape[..depth]);
        let lists =
            format!("offsets = [{}], sizes = [{}], strides = [{}]", list(offsets), list(&sizes), list(vec![1; depth]));
        let ty = vector.ty.with_shape(&[&sizes, &shape[depth..]].concat());
        self.convert(format!("vector.extract_strided_slice {vector} {{{lists}}}"), vector, ty)
    }

    fn insert_strided_slice(&mut self, vector: &Shaped) -> Shaped {
        let ty = &vector.ty;
        let (offsets, sizes) = self.block_within(&ty.shape());
        let skipped = self.below(ty.rank());
        let part = self.make(&ty.with_shape(&sizes[skipped..]));
        let lists = format!("offsets = [{}], strides = [{}]", list(offsets), list(vec![1; part.ty.rank()]));
        self.define(
            ty.clone(),
            format!("vector.insert_strided_slice {part}, {vector} {{{lists}}} : {} into {ty}", part.ty),
        )
    }

    fn shuffle(&mut self, vector: &Shaped) -> Shaped {
        let other = self.same_or_other(vector);
        let mut shape = vector.ty.shape();
        let rows = shape[0];
        let picks: Vec<i64> = match self.below(5) {
            0 => (0..rows).collect(),
            1 => (rows..2 * rows).collect(),
            2 => (0..rows).flat_map(|row| [row, rows + row]).collect(),
            _ => (0..self.between(1, 4)).map(|_| self.between(0, 2 * rows - 1)).collect(),
        };
        shape[0] = picks.len() as i64;
        let op = format!("vector.shuffle {vector}, {other} [{}] : {}, {}", list(picks), vector.ty, other.ty);
        self.define(vector.ty.with_shape(&shape), op)
    }

    /// Takes the vector apart, and puts its lanes together in their order or in another.
    fn through_elements(&mut self, vector: &Shaped) -> Shaped {
        let ty = &vector.ty;
        let count = ty.count() as usize;
        let mut lanes = self.fresh_values(&vec![ty.element; count]);
        if self.one_in(2) {
            self.line(format!("{} = vector.to_elements {}", list(&lanes), vector.typed()));
        } else {
            let flat = self.shape_cast_to(vector, &[ty.count()]);
            for (number, lane) in lanes.iter().enumerate() {
                self.line(format!("{lane} = vector.extract {flat}[{number}] : {} from {}", ty.element, flat.ty));
            }
        }
        if self.one_in(2) {
            lanes = permuted(&lanes, &self.permutation(count));
        }
        self.define(ty.clone(), format!("vector.from_elements {} : {ty}", list(lanes)))
    }

    /// To narrower lanes, and back.
    fn bitcasts(&mut self, vector: &Shaped) -> Shaped {
        let mut narrow_type = vector.ty.with_element("i16");
        narrow_type.sizes.last_mut().unwrap().value *= 2;
        let narrow = if vector.ty.element == "i32" && self.one_in(3) {
            self.shaped_constant(&narrow_type)
        } else {
            self.convert(format!("vector.bitcast {vector}"), vector, narrow_type)
        };
        self.convert(format!("vector.bitcast {narrow}"), &narrow, vector.ty.clone())
    }
}
