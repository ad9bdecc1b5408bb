use crate::testing::{canonicalizes, parse, rejects, round_trip};

#[test]
fn prints_ops_with_their_result_names() {
    round_trip(
        "func.func @f(%arg0: tensor<4x?xf32>, %arg1: index, %arg2: f32, %arg3: tensor<3x1xindex>) {
           %0 = tensor.empty(%arg1) : tensor<?xf32>
           %extracted_slice = tensor.extract_slice %arg0[1, 0] [1, %arg1] [1, 2] : tensor<4x?xf32> to tensor<?xf32>
           %expanded = tensor.expand_shape %0 [[0, 1]] output_shape [%arg1, 2] : tensor<?xf32> into tensor<?x2xf32>
           %padded = tensor.pad %0 nofold low[1] high[%arg1] {
           ^bb0(%arg4: index):
             tensor.yield %arg2 : f32
           } : tensor<?xf32> to tensor<?xf32>
           %from_elements = tensor.from_elements %arg2, %arg2 : tensor<2xf32>
           %gather = tensor.gather %0[%arg3] gather_dims([0]) unique : (tensor<?xf32>, tensor<3x1xindex>) -> tensor<3xf32>
           return
         }",
    );
}

#[test]
fn rejects_shapes_that_do_not_fit() {
    for (op, error) in [
        ("tensor.empty() : tensor<?xf32>", "incorrect number of dynamic sizes, has 0, expected 1"),
        ("tensor.cast %t : tensor<4x6xf32> to tensor<5x?xf32>", "are cast incompatible"),
        ("tensor.extract %t[%n] : tensor<4x6xf32>", "incorrect number of indices for extract_element"),
        ("tensor.from_elements %n : tensor<2xindex>", "got 1 operands for 2 elements"),
        ("tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2xf32>", "size mismatch"),
        ("tensor.extract_slice %t[3, 0] [2, 1] [1, 1] : tensor<4x6xf32> to tensor<2xf32>", "runs out-of-bounds"),
        ("tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>", "to be static value of 24"),
        ("tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>", "valid and contiguous"),
        ("tensor.concat dim(0) %t : (tensor<4x6xf32>) -> tensor<8x6xf32>", "does not match inferred shape"),
    ] {
        rejects(&format!("func.func @f(%t: tensor<4x6xf32>, %n: index) {{\n  %0 = {op}\n  return\n}}"), error);
    }
}

#[test]
fn moves_constant_sizes_into_types() {
    canonicalizes(
        "func.func @f() -> (tensor<?xf32>, index) {
           %c0 = arith.constant 0 : index
           %c4 = arith.constant 4 : index
           %empty = tensor.empty(%c4) : tensor<?xf32>
           %size = tensor.dim %empty, %c0 : tensor<?xf32>
           return %empty, %size : tensor<?xf32>, index
         }",
        "func.func @f() -> (tensor<?xf32>, index) {
           %c4 = arith.constant 4 : index
           %0 = tensor.empty() : tensor<4xf32>
           %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
           return %cast, %c4 : tensor<?xf32>, index
         }",
    );
}

#[test]
fn a_slice_keeps_the_dimensions_that_it_had() {
    canonicalizes(
        "func.func @f(%t: tensor<8x8x8xf32>) -> tensor<?x?xf32> {
           %c1 = arith.constant 1 : index
           %c4 = arith.constant 4 : index
           %part = tensor.extract_slice %t[0, 0, 0] [%c1, %c4, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<?x?xf32>
           return %part : tensor<?x?xf32>
         }",
        "func.func @f(%arg0: tensor<8x8x8xf32>) -> tensor<?x?xf32> {
           %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, 4, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<1x4xf32>
           %cast = tensor.cast %extracted_slice : tensor<1x4xf32> to tensor<?x?xf32>
           return %cast : tensor<?x?xf32>
         }",
    );
}

#[test]
fn leaves_what_would_become_invalid_or_read_other_memory() {
    let unchanged = "
        func.func @f(%arg0: tensor<4xf32>, %arg1: memref<4xf32>, %arg2: index, %arg3: f32) -> (tensor<8xf32>, f32) {
          %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
          %extracted_slice = tensor.extract_slice %cast[0] [8] [1] : tensor<?xf32> to tensor<8xf32>
          %generated = tensor.generate  {
          ^bb0(%arg4: index):
            %0 = memref.load %arg1[%arg4] : memref<4xf32>
            tensor.yield %0 : f32
          } : tensor<4xf32>
          memref.store %arg3, %arg1[%arg2] : memref<4xf32>
          %extracted = tensor.extract %generated[%arg2] : tensor<4xf32>
          return %extracted_slice, %extracted : tensor<8xf32>, f32
        }";
    canonicalizes(unchanged, unchanged);
}

#[test]
fn an_argument_keeps_attributes_that_get_no_alias() {
    let text = r#"
        func.func @f(%t: tensor<1xi8> {a.map = affine_map<(d0) -> (d0)>, a.data = [dense_resource<blob> : tensor<1xi8>]}) {
          return
        }
        {-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}"#;
    let printed = parse(text).print(Default::default());
    assert!(printed.contains("a.map = affine_map<(d0) -> (d0)>") && printed.contains("0x0100000007"), "{printed}");
}
