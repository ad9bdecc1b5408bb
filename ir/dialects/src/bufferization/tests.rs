use crate::testing::{Function, round_trip};

const F: Function = Function { arguments: "%t: tensor<?xf32>, %m: memref<?xf32>, %i: index, %p: i1, %q: i1" };

#[test]
fn prints_allocations_and_frees() {
    round_trip(
        "func.func @f(%arg0: tensor<?xf32>, %arg1: index, %arg2: i1) {
           %0 = bufferization.alloc_tensor() copy(%arg0) size_hint=%arg1 : tensor<?xf32>
           %1 = bufferization.to_buffer %0 read_only : tensor<?xf32> to memref<?xf32>
           bufferization.materialize_in_destination %0 in writable %1 : (tensor<?xf32>, memref<?xf32>) -> ()
           %2 = bufferization.dealloc (%1 : memref<?xf32>) if (%arg2) retain (%1 : memref<?xf32>)
           return
         }",
    );
}

#[test]
fn rejects_what_does_not_pair_up() {
    F.rejects(&[
        ("%0 = bufferization.alloc_tensor() : tensor<?xf32>", "incorrect number of dynamic sizes, has 0, expected 1"),
        ("bufferization.dealloc (%m : memref<?xf32>) if (%p, %q)", "same number of conditions"),
        (
            "bufferization.materialize_in_destination %t in %m : (tensor<?xf32>, memref<?xf32>) -> ()",
            "'writable' must be specified",
        ),
    ]);
}

#[test]
fn removes_needless_copies_and_frees() {
    F.canonicalizes(&[
        (
            "%0 = bufferization.clone %m : memref<?xf32> to memref<?xf32>\n%r = memref.load %0[%i] : memref<?xf32>
             memref.dealloc %0 : memref<?xf32>\n-> f32",
            "%r = memref.load %m[%i] : memref<?xf32>",
        ),
        (
            "bufferization.dealloc (%m, %m : memref<?xf32>, memref<?xf32>) if (%p, %q)",
            "%0 = arith.ori %p, %q : i1\nbufferization.dealloc (%m : memref<?xf32>) if (%0)",
        ),
    ]);
}

#[test]
fn reads_the_tensor_unless_its_buffer_is_written() {
    let buffer = "%0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>";
    let load = "%r = memref.load %0[%i] : memref<?xf32>\n-> f32";
    F.canonicalizes(&[(&format!("{buffer}\n{load}"), "%r = tensor.extract %t[%i] : tensor<?xf32>")]);
    F.keeps(&[&format!("{buffer}\nmemref.copy %m, %0 : memref<?xf32> to memref<?xf32>\n{load}")]);
}
