func.func @reshape_of_a_reshape(%t: tensor<?xf32>, %first: tensor<2xindex>, %second: tensor<3xindex>) -> tensor<?x?x?xf32> {
  %matrix = tensor.reshape %t(%first) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %r = tensor.reshape %matrix(%second) : (tensor<?x?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// after canonicalize:
// | func.func @reshape_of_a_reshape(%arg0: tensor<?xf32>, %arg1: tensor<2xindex>, %arg2: tensor<3xindex>) -> tensor<?x?x?xf32> {
// |   %reshape = tensor.reshape %arg0(%arg2) : (tensor<?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
// |   return %reshape : tensor<?x?x?xf32>
// | }

// -----

func.func @reshape_to_its_own_sizes(%t: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x4xf32>
  %shape = tensor.from_elements %rows, %c4 : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// after canonicalize:
// | func.func @reshape_to_its_own_sizes(%arg0: tensor<?x4xf32>) -> tensor<?x4xf32> {
// |   return %arg0 : tensor<?x4xf32>
// | }

// -----

func.func @reshape_to_swapped_sizes(%t: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  %shape = tensor.from_elements %columns, %rows : tensor<2xindex>
  %r = tensor.reshape %t(%shape) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// unchanged by canonicalize

// -----

func.func @collapse_of_a_constant() -> tensor<4xi32> {
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
// after canonicalize:
// | func.func @collapse_of_a_constant() -> tensor<4xi32> {
// |   %cst = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
// |   return %cst : tensor<4xi32>
// | }

// -----

func.func @expansion_is_undone(%t: tensor<?xf32>, %n: index, %m: index) -> tensor<?xf32> {
  %matrix = tensor.expand_shape %t [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
  %r = tensor.collapse_shape %matrix [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @expansion_is_undone(%arg0: tensor<?xf32>, %arg1: index, %arg2: index) -> tensor<?xf32> {
// |   return %arg0 : tensor<?xf32>
// | }

// -----

func.func @collapse_is_undone(%t: tensor<?x4xf32>, %n: index) -> tensor<?x4xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// after canonicalize:
// | func.func @collapse_is_undone(%arg0: tensor<?x4xf32>, %arg1: index) -> tensor<?x4xf32> {
// |   return %arg0 : tensor<?x4xf32>
// | }

// -----

func.func @two_unknown_sizes_may_be_split_another_way(%t: tensor<?x?xf32>, %n: index, %m: index) -> tensor<?x?xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// unchanged by canonicalize

// -----

// LLVM differs: it gives back the source, which has half as many rows
func.func @regrouping_beside_a_zero(%t: tensor<?x0xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %wide = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 0] : tensor<?x0xf32> into tensor<?x2x0xf32>
  %doubled = tensor.collapse_shape %wide [[0, 1], [2]] : tensor<?x2x0xf32> into tensor<?x0xf32>
  %r = tensor.dim %doubled, %c0 : tensor<?x0xf32>
  %rank = tensor.rank %doubled : tensor<?x0xf32>
  return %r, %rank : index, index
}
// after canonicalize:
// | func.func @regrouping_beside_a_zero(%arg0: tensor<?x0xf32>, %arg1: index) -> (index, index) {
// |   %c2 = arith.constant 2 : index
// |   %c0 = arith.constant 0 : index
// |   %expanded = tensor.expand_shape %arg0 [[0], [1, 2]] output_shape [%arg1, 2, 0] : tensor<?x0xf32> into tensor<?x2x0xf32>
// |   %collapsed = tensor.collapse_shape %expanded [[0, 1], [2]] : tensor<?x2x0xf32> into tensor<?x0xf32>
// |   %dim = tensor.dim %collapsed, %c0 : tensor<?x0xf32>
// |   return %dim, %c2 : index, index
// | }

// -----

// LLVM differs: it collapses the source, which may have another number of rows
func.func @any_number_of_empty_rows(%t: tensor<?x1x0xf32>, %n: index) -> tensor<?x0xf32> {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<?x1x0xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x0xf32>
  return %r : tensor<?x0xf32>
}
// unchanged by canonicalize

// -----

// LLVM differs: it gives back the source, which may have another number of rows
func.func @any_number_of_empty_rows_in_memory(%buffer: memref<?x0xf32>, %n: index) -> memref<?x0xf32> {
  %flat = memref.collapse_shape %buffer [[0, 1]] : memref<?x0xf32> into memref<?xf32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%n, 0] : memref<?xf32> into memref<?x0xf32>
  return %r : memref<?x0xf32>
}
// unchanged by canonicalize

// -----

func.func @two_collapses(%t: tensor<2x3x4xf32>) -> tensor<24xf32> {
  %matrix = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %r = tensor.collapse_shape %matrix [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  return %r : tensor<24xf32>
}
// after canonicalize:
// | func.func @two_collapses(%arg0: tensor<2x3x4xf32>) -> tensor<24xf32> {
// |   %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
// |   return %collapsed : tensor<24xf32>
// | }

// -----

func.func @two_expansions(%t: tensor<24xf32>) -> tensor<2x3x4xf32> {
  %matrix = tensor.expand_shape %t [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %r = tensor.expand_shape %matrix [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
// after canonicalize:
// | func.func @two_expansions(%arg0: tensor<24xf32>) -> tensor<2x3x4xf32> {
// |   %expanded = tensor.expand_shape %arg0 [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
// |   return %expanded : tensor<2x3x4xf32>
// | }

// -----

func.func @collapse_of_an_expansion_collapses(%t: tensor<6x4xf32>) -> tensor<24xf32> {
  %cube = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  return %r : tensor<24xf32>
}
// after canonicalize:
// | func.func @collapse_of_an_expansion_collapses(%arg0: tensor<6x4xf32>) -> tensor<24xf32> {
// |   %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
// |   return %collapsed : tensor<24xf32>
// | }

// -----

func.func @collapse_of_an_expansion_expands(%t: tensor<?xf32>, %n: index) -> tensor<?x4xf32> {
  %cube = tensor.expand_shape %t [[0, 1, 2]] output_shape [%n, 3, 4] : tensor<?xf32> into tensor<?x3x4xf32>
  %r = tensor.collapse_shape %cube [[0, 1], [2]] : tensor<?x3x4xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// after canonicalize:
// | func.func @collapse_of_an_expansion_expands(%arg0: tensor<?xf32>, %arg1: index) -> tensor<?x4xf32> {
// |   %c3 = arith.constant 3 : index
// |   %0 = arith.muli %arg1, %c3 : index
// |   %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [%0, 4] : tensor<?xf32> into tensor<?x4xf32>
// |   return %expanded : tensor<?x4xf32>
// | }

// -----

func.func @expansion_of_a_collapse(%t: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}
// after canonicalize:
// | func.func @expansion_of_a_collapse(%arg0: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
// |   %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
// |   return %collapsed : tensor<6x4xf32>
// | }

// -----

func.func @expansion_across_the_old_groups(%t: tensor<2x3x4xf32>) -> tensor<3x8xf32> {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [3, 8] : tensor<24xf32> into tensor<3x8xf32>
  return %r : tensor<3x8xf32>
}
// unchanged by canonicalize

// -----

func.func @reshapes_of_a_splat(%x: f32) -> (tensor<4xf32>, tensor<1x2x2xf32>) {
  %t = tensor.splat %x : tensor<2x2xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %cube = tensor.expand_shape %t [[0, 1], [2]] output_shape [1, 2, 2] : tensor<2x2xf32> into tensor<1x2x2xf32>
  return %flat, %cube : tensor<4xf32>, tensor<1x2x2xf32>
}
// after canonicalize:
// | func.func @reshapes_of_a_splat(%arg0: f32) -> (tensor<4xf32>, tensor<1x2x2xf32>) {
// |   %splat = tensor.splat %arg0 : tensor<4xf32>
// |   %splat_0 = tensor.splat %arg0 : tensor<1x2x2xf32>
// |   return %splat, %splat_0 : tensor<4xf32>, tensor<1x2x2xf32>
// | }

// -----

func.func @reshapes_of_a_list(%x: f32, %y: f32) -> (tensor<2xf32>, tensor<1x1x2xf32>) {
  %t = tensor.from_elements %x, %y : tensor<1x2xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<1x2xf32> into tensor<2xf32>
  %cube = tensor.expand_shape %t [[0, 1], [2]] output_shape [1, 1, 2] : tensor<1x2xf32> into tensor<1x1x2xf32>
  return %flat, %cube : tensor<2xf32>, tensor<1x1x2xf32>
}
// after canonicalize:
// | func.func @reshapes_of_a_list(%arg0: f32, %arg1: f32) -> (tensor<2xf32>, tensor<1x1x2xf32>) {
// |   %from_elements = tensor.from_elements %arg0, %arg1 : tensor<2xf32>
// |   %from_elements_0 = tensor.from_elements %arg0, %arg1 : tensor<1x1x2xf32>
// |   return %from_elements, %from_elements_0 : tensor<2xf32>, tensor<1x1x2xf32>
// | }

// -----

func.func @expansion_of_a_cast(%t: tensor<8xf32>) -> tensor<?x4xf32> {
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = tensor.expand_shape %vague [[0, 1]] output_shape [%c2, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// after canonicalize:
// | func.func @expansion_of_a_cast(%arg0: tensor<8xf32>) -> tensor<?x4xf32> {
// |   %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
// |   %cast = tensor.cast %expanded : tensor<2x4xf32> to tensor<?x4xf32>
// |   return %cast : tensor<?x4xf32>
// | }

// -----

func.func @collapse_of_a_cast(%t: tensor<2x4xf32>) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<2x4xf32> to tensor<?x4xf32>
  %r = tensor.collapse_shape %vague [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @collapse_of_a_cast(%arg0: tensor<2x4xf32>) -> tensor<?xf32> {
// |   %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
// |   %cast = tensor.cast %collapsed : tensor<8xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

// LLVM differs: it makes the size zero
func.func @collapsed_size_would_wrap(%t: tensor<4294967296x4294967296xf32>) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<4294967296x4294967296xf32> to tensor<?x?xf32>
  %r = tensor.collapse_shape %vague [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// unchanged by canonicalize
