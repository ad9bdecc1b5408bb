//! Generates loops that never run, around ops that would trap if a pass moved them out.

use super::types::{Container, Extent, ShapedType};
use crate::programs::Kind;
use crate::programs::generator::{Generator, Value};

/// An element this far away is in no mapped page.
const FAR: i64 = 1 << 44;

/// Values from outside the loop, which the passes cannot see through.
struct Hazards {
    zero: Value,
    far: Value,
    dividend: Value,
}

impl Generator {
    pub(super) fn trap_that_never_runs(&mut self) {
        let hazards =
            Hazards { zero: self.hidden_index(0), far: self.hidden_index(FAR), dividend: self.hidden_index(3) };
        let zero = &hazards.zero;
        // What the op reads is made before the loop.
        let kind = self.kind;
        let (ty, op) = match kind {
            _ if self.one_in(5) => ("index".to_owned(), self.division(&hazards)),
            Kind::Affine => ("index".to_owned(), self.affine_division(&hazards)),
            Kind::Vector => self.vector_trap(&hazards),
            Kind::Tensor => self.tensor_trap(&hazards),
            Kind::Linalg => self.linalg_trap(&hazards),
            _ => self.memref_trap(&hazards),
        };
        let counter = self.fresh("index");
        let one = self.number("index", 1);
        let header = self.pick(&[
            format!("scf.for {counter} = {one} to {zero} step {one} {{"),
            format!("scf.for {counter} = {zero} to {zero} step {one} {{"),
            format!("affine.for {counter} = 0 to {zero} {{"),
            format!("scf.parallel ({counter}) = ({one}) to ({zero}) step ({one}) {{"),
        ]);
        self.line(header);
        let result = self.name("%trap");
        self.line(format!("{result} = {op}"));
        self.use_result(&result, &ty);
        self.line("}");
    }

    fn use_result(&mut self, result: &str, ty: &str) {
        if ty.starts_with("tensor") {
            let first = self.number("index", 0);
            let element = self.temporary("i32", format!("tensor.extract {result}[{first}] : {ty}"));
            self.print_scalar(&element);
        } else {
            self.line(format!("vector.print {result} : {ty}"));
        }
    }

    fn row(&mut self, container: Container) -> String {
        self.make(&ShapedType::fixed(container, "i32", &[4])).name
    }

    fn division(&mut self, Hazards { zero, dividend, .. }: &Hazards) -> String {
        if self.one_in(2) {
            let name = self.pick(&["divs", "divu", "rems", "remu", "ceildivs", "ceildivu", "floordivs"]);
            format!("index.{name} {dividend}, {zero}")
        } else {
            let name = self.pick(&["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]);
            format!("arith.{name} {dividend}, {zero} : index")
        }
    }

    fn affine_division(&mut self, Hazards { dividend, .. }: &Hazards) -> String {
        // LLVM cannot lower a map that divides by a constant zero, which a parameter may become by inlining.
        let zero = self.hidden_scalar("index", "0");
        let quotient = format!("s0 {} s1", self.pick(&["floordiv", "ceildiv", "mod"]));
        match self.below(4) {
            0 => format!("affine.min affine_map<()[s0, s1] -> ({quotient}, 9)>()[{dividend}, {zero}]"),
            1 => format!("affine.max affine_map<()[s0, s1] -> (s0, {quotient})>()[{dividend}, {zero}]"),
            2 => format!(
                "affine.if affine_set<()[s0, s1] : ({quotient} >= 0)>()[{dividend}, {zero}] -> index {{\n\
                 affine.yield {dividend} : index\n}} else {{\naffine.yield {zero} : index\n}}"
            ),
            _ => format!("affine.apply affine_map<()[s0, s1] -> ({quotient})>()[{dividend}, {zero}]"),
        }
    }

    /// The type of the result, and the op.
    fn vector_trap(&mut self, Hazards { far, .. }: &Hazards) -> (String, String) {
        const IN_BOUNDS: &str = "{in_bounds = [true]}";
        const VECTOR: &str = "vector<4xi32>";
        const TENSOR: &str = "tensor<4xi32>";
        let vector = self.row(Container::Vector);
        let padding = self.element("i32");
        let zeros = self.name("%zeros");
        let zero = self.hidden_scalar("i32", "0");
        self.line(format!("{zeros} = vector.broadcast {zero} : i32 to {VECTOR}"));
        let all = self.name("%all");
        self.line(format!("{all} = vector.constant_mask [4] : vector<4xi1>"));
        let tensor = self.row(Container::Tensor);
        let place = format!("{tensor}[{far}]");
        let gather_types = format!("{TENSOR}, {VECTOR}, vector<4xi1>, {VECTOR} into {VECTOR}");
        let (ty, op) = self.pick(&[
            (VECTOR, format!("arith.divui {vector}, {zeros} : {VECTOR}")),
            (VECTOR, format!("arith.remsi {vector}, {zeros} : {VECTOR}")),
            (VECTOR, format!("vector.transfer_read {place}, {padding} {IN_BOUNDS} : {TENSOR}, {VECTOR}")),
            (TENSOR, format!("vector.transfer_write {vector}, {place} {IN_BOUNDS} : {VECTOR}, {TENSOR}")),
            (VECTOR, format!("vector.gather {place} [{zeros}], {all}, {vector} : {gather_types}")),
        ]);
        (ty.to_owned(), op)
    }

    fn tensor_trap(&mut self, Hazards { far, zero, dividend }: &Hazards) -> (String, String) {
        const TENSOR: &str = "tensor<4xi32>";
        let tensor = self.row(Container::Tensor);
        let element = self.element("i32");
        let mut long_type = ShapedType::fixed(Container::Tensor, "i32", &[6]);
        long_type.sizes[0] = Extent::dynamic(6);
        let long = self.make(&long_type);
        let dividing_body = format!(
            "{{\n^bb0(%place: index):\n%quotient = arith.divui {dividend}, {zero} : index\n\
             %narrow = arith.index_cast %quotient : index to i32\ntensor.yield %narrow : i32\n}}"
        );
        let (ty, op) = self.pick(&[
            ("i32", format!("tensor.extract {tensor}[{far}] : {TENSOR}")),
            (TENSOR, format!("tensor.insert {element} into {tensor}[{far}] : {TENSOR}")),
            (
                "tensor<?xi32>",
                format!("tensor.insert_slice {tensor} into {long}[{far}] [4] [1] : {TENSOR} into {long_type}"),
            ),
            (TENSOR, format!("tensor.generate {dividing_body} : {TENSOR}")),
            (
                "tensor<5xi32>",
                format!("tensor.pad {tensor} low[1] high[0] {dividing_body} : {TENSOR} to tensor<5xi32>"),
            ),
            ("tensor<?xi32>", format!("tensor.splat {element}[{far}] : tensor<?xi32>")),
            ("index", format!("tensor.dim {long}, {far} : {long_type}")),
        ]);
        (ty.to_owned(), op)
    }

    fn linalg_trap(&mut self, Hazards { far, .. }: &Hazards) -> (String, String) {
        const TENSOR: &str = "tensor<4xi32>";
        let tensor = self.row(Container::Tensor);
        let zero = self.hidden_scalar("i32", "0");
        let zeros = self.name("%zeros");
        self.line(format!("{zeros} = tensor.splat {zero} : {TENSOR}"));
        let operands = format!("ins({tensor}, {zeros} : {TENSOR}, {TENSOR}) outs({tensor} : {TENSOR})");
        let op = self.pick(&[
            format!("linalg.div {operands} -> {TENSOR}"),
            format!("linalg.map {{ arith.remui }} {operands}"),
            format!(
                "linalg.map outs({tensor} : {TENSOR}) (%old: i32) {{\n\
                 %read = tensor.extract {zeros}[{far}] : {TENSOR}\nlinalg.yield %read : i32\n}}"
            ),
        ]);
        (TENSOR.to_owned(), op)
    }

    fn memref_trap(&mut self, Hazards { far, .. }: &Hazards) -> (String, String) {
        let memref = self.row(Container::Memref);
        let element = self.element("i32");
        let op = self.pick(&[
            format!("memref.load {memref}[{far}] : memref<4xi32>"),
            format!("affine.load {memref}[symbol({far})] : memref<4xi32>"),
            format!("memref.atomic_rmw addi {element}, {memref}[{far}] : (i32, memref<4xi32>) -> i32"),
        ]);
        ("i32".to_owned(), op)
    }
}
