use crate::testing::{Function, rejects, round_trip};

const F: Function = Function { arguments: "%m: memref<8x4xf32>, %i: index, %x: f32" };

#[test]
fn prints_what_formats_cannot_say() {
    round_trip(
        "memref.global \"private\" constant @table : memref<2xi8> = dense<[1, 2]>
         memref.global @scratch : memref<2xi8> = uninitialized
         func.func @f(%arg0: memref<4x?xf32>, %arg1: index, %arg2: memref<1xi32>) {
           %0 = memref.alloca_scope  -> (index) {
             memref.alloca_scope.return %arg1 : index
           }
           %1 = memref.generic_atomic_rmw %arg2[%arg1] : memref<1xi32> {
           ^bb0(%arg3: i32):
             memref.atomic_yield %arg3 : i32
           }
           memref.dma_start %arg2[%0], %arg2[%0], %0, %arg2[%0], %0, %0 : memref<1xi32>, memref<1xi32>, memref<1xi32>
           memref.prefetch %arg2[%0], write, locality<3>, instr : memref<1xi32>
           %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
           %subview = memref.subview %arg0[1, %0] [1, 2] [1, 1] : memref<4x?xf32> to memref<2xf32, strided<[1], offset: ?>>
           return
         }",
    );
}

#[test]
fn rejects_views_whose_types_do_not_follow() {
    F.rejects(&[
        (
            "%0 = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<8x4xf32> to memref<2x4xf32>",
            "expected result type to be 'memref<2x4xf32, strided<[4, 1], offset: 4>>' or a rank-reduced version. \
             (mismatch of result layout)",
        ),
        (
            "%0 = memref.subview %m[0, 0] [9, 4] [1, 1] : memref<8x4xf32> to memref<9x4xf32>",
            "slice along dimension 0 runs out-of-bounds: 8 >= 8",
        ),
        (
            "%0 = memref.subview %m[0, 0] [8, 2] [1, 1] : memref<8x4xf32> to memref<8x2xf32, strided<[4, 1]>>
             %1 = memref.collapse_shape %0 [[0, 1]] : memref<8x2xf32, strided<[4, 1]>> into memref<16xf32>",
            "collapsing non-contiguous dims",
        ),
        (
            "%0 = memref.expand_shape %m [[0, 1], [2]] output_shape [3, 3, 4] : memref<8x4xf32> into memref<3x3x4xf32>",
            "collapsed dim size (8) must equal reassociation group size (9)",
        ),
        ("%0 = memref.cast %m : memref<8x4xf32> to memref<8x5xf32>", "are cast incompatible"),
        (
            "%0 = memref.transpose %m (a, b) -> (a, a) : memref<8x4xf32> to memref<8x8xf32>",
            "expected a permutation map",
        ),
    ]);
}

#[test]
fn rejects_bad_accesses() {
    F.rejects(&[
        ("%0 = memref.load %m[%i] : memref<8x4xf32>", "incorrect number of indices for load, expected 2 but got 1"),
        ("%0 = memref.alloc() : memref<4xf32, strided<[?]>>", "symbol count: expected 1, got 0"),
        ("%0 = memref.atomic_rmw addi %x, %m[%i, %i] : (f32, memref<8x4xf32>) -> f32", "expects an integer type"),
        ("%0 = memref.get_global @f : memref<4xf32>", "'f' does not reference a valid global memref"),
    ]);
    rejects("%0 = memref.alloca() : memref<f32>", "requires an ancestor op with AutomaticAllocationScope trait");
}

#[test]
fn moves_constants_into_types() {
    F.canonicalizes(&[
        (
            "%c = arith.constant 4 : index\n%r = memref.alloc(%c, %i) : memref<?x?xf32>\n-> memref<?x?xf32>",
            "%0 = memref.alloc(%i) : memref<4x?xf32>\n%r = memref.cast %0 : memref<4x?xf32> to memref<?x?xf32>",
        ),
        (
            "%c = arith.constant 2 : index
             %0 = memref.subview %m[%c, 0] [1, %c] [1, 1] : memref<8x4xf32> to memref<?xf32, strided<[1], offset: ?>>
             %r = memref.load %0[%i] : memref<?xf32, strided<[1], offset: ?>>\n-> f32",
            "%0 = memref.subview %m[2, 0] [1, 2] [1, 1] : memref<8x4xf32> to memref<2xf32, strided<[1], offset: 8>>
             %r = memref.load %0[%i] : memref<2xf32, strided<[1], offset: 8>>",
        ),
    ]);
    F.keeps(&["%c = arith.constant -1 : index\n%r = memref.alloc(%c) : memref<?xf32>\n-> memref<?xf32>"]);
}

#[test]
fn merges_reshapes_and_drops_unread_buffers() {
    F.canonicalizes(&[
        (
            "%0 = memref.collapse_shape %m [[0, 1]] : memref<8x4xf32> into memref<32xf32>
             %r = memref.expand_shape %0 [[0, 1, 2]] output_shape [2, 4, 4] : memref<32xf32> into memref<2x4x4xf32>\
             \n-> memref<2x4x4xf32>",
            "%r = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 4, 4] : memref<8x4xf32> into memref<2x4x4xf32>",
        ),
        ("%0 = memref.alloc() : memref<f32>\nmemref.store %x, %0[] : memref<f32>\nmemref.dealloc %0 : memref<f32>", ""),
    ]);
}
