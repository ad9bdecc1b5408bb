use crate::testing::{rejects, round_trip};

#[test]
fn prints_the_forms_that_no_format_can_say() {
    round_trip(
        "func.func @f(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<8x4xi1>, %arg4: vector<4xi1>) {
           %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<?x?xf32>, vector<4x8xf32>
           %1 = vector.extract %0[%arg1] : vector<8xf32> from vector<4x8xf32>
           %2 = vector.mask %arg4 { vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
           %3 = vector.outerproduct %2, %1, %0 {kind = #vector.kind<add>} : vector<4xf32>, vector<8xf32>
           %4 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = [\"reduction\"], kind = #vector.kind<maxnumf>} %1, %1, %arg2 : vector<8xf32>, vector<8xf32> into f32
           %5:4 = vector.to_elements %2 : vector<4xf32>
           vector.transfer_write %3, %arg0[%arg1, %arg1] : vector<4x8xf32>, memref<?x?xf32>
           vector.print %4 : f32 punctuation <comma>
           return
         }",
    );
}

#[test]
fn rejects_what_upstream_does() {
    for (op, error) in [
        ("vector.extract %v[4] : f32 from vector<4xf32>", "expected position attribute #1 to be a non-negative"),
        ("vector.broadcast %v : vector<4xf32> to vector<2x[4]xf32>", "dimension mismatch (4 vs. [4])"),
        ("vector.shuffle %v, %v [0, 8] : vector<4xf32>, vector<4xf32>", "mask index #2 out of range"),
        ("vector.reduction <xor>, %v : vector<4xf32> into f32", "unsupported reduction type"),
        ("vector.shape_cast %v : vector<4xf32> to vector<3x2xf32>", "at source (4) and result (6)"),
        ("vector.load %m[%i, %i] : memref<?xf32>, vector<4xf32>", "requires 1 indices"),
        ("vector.constant_mask [2, 0] : vector<4x4xi1>", "expected all mask dim sizes to be zeros"),
        (
            "vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>",
            "expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)",
        ),
        (
            "vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<8xi1> -> f32",
            "expects a 'vector<4xi1>' mask for the maskable operation",
        ),
    ] {
        let arguments = "%v: vector<4xf32>, %m: memref<?xf32>, %i: index, %k: vector<8xi1>";
        rejects(&format!("func.func @f({arguments}) {{\n  %0 = {op}\n  return\n}}"), error);
    }
}
