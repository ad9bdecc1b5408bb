func.func @forms_that_no_format_can_say(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<8x4xi1>, %row: vector<4xi1>) {
  %0 = vector.transfer_read %m[%i, %i], %pad, %mask {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<?x?xf32>, vector<4x8xf32>
  %1 = vector.extract %0[%i] : vector<8xf32> from vector<4x8xf32>
  %2 = vector.mask %row { vector.transfer_read %m[%i, %i], %pad {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %3 = vector.outerproduct %2, %1, %0 {kind = #vector.kind<add>} : vector<4xf32>, vector<8xf32>
  %4 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxnumf>} %1, %1, %pad : vector<8xf32>, vector<8xf32> into f32
  %5:4 = vector.to_elements %2 : vector<4xf32>
  vector.transfer_write %3, %m[%i, %i] : vector<4x8xf32>, memref<?x?xf32>
  vector.print %4 : f32 punctuation <comma>
  return
}

// -----

func.func @masks(%mask: vector<4xi1>, %other: vector<4xf32>, %t: tensor<?xf32>, %i: index, %pad: f32, %m: memref<?xf32>, %grid: vector<4x4xi1>) {
  %0 = vector.mask %mask, %other { vector.transfer_read %t[%i], %pad : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %mask { vector.transfer_write %0, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %1 = vector.mask %mask { vector.yield %0 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %grid { vector.outerproduct %0, %1 : vector<4xf32>, vector<4xf32> } : vector<4x4xi1> -> vector<4x4xf32>
  %3 = vector.mask %grid { vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %2, %0, %1 : vector<4x4xf32>, vector<4xf32> into vector<4xf32> } : vector<4x4xi1> -> vector<4xf32>
  return
}

// -----

func.func @scalable_sizes(%v: vector<[8]xf32>) {
  %0 = vector.vscale
  %1 = vector.scalable.extract %v[4] : vector<4xf32> from vector<[8]xf32>
  %2 = vector.scalable.insert %1, %v[0] : vector<4xf32> into vector<[8]xf32>
  %3, %4 = vector.deinterleave %2 : vector<[8]xf32> -> vector<[4]xf32>
  %5 = vector.interleave %3, %4 : vector<[4]xf32> -> vector<[8]xf32>
  return
}

// -----

func.func @other_ops(%v: vector<4xf32>, %start: vector<f32>, %m: memref<4xf32>, %x: f32) {
  %0 = vector.fma %v, %v, %v : vector<4xf32>
  %1, %2 = vector.scan <add>, %0, %start {inclusive = true, reduction_dim = 0 : i64} : vector<4xf32>, vector<f32>
  %3 = vector.type_cast %m : memref<4xf32> to memref<vector<4xf32>>
  %4 = vector.outerproduct %v, %x : vector<4xf32>, f32
  vector.print str "done"
  return
}

// -----

func.func @transfers_of_vector_elements(%m: memref<?xvector<4xf32>>, %i: index, %v: vector<4xf32>, %t: tensor<?xvector<4xf32>>) {
  %0 = vector.transfer_read %m[%i], %v : memref<?xvector<4xf32>>, vector<2x4xf32>
  %1 = vector.transfer_write %0, %t[%i] : vector<2x4xf32>, tensor<?xvector<4xf32>>
  return
}

// -----

func.func @yield_with_an_attribute(%mask: vector<4xi1>, %v: vector<4xf32>) -> f32 {
  %r = vector.mask %mask {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield {note} %0 : f32
  } : vector<4xi1> -> f32
  return %r : f32
}
// LLVM differs: it prints the custom form, which loses the attribute

// -----

func.func @outer_product_whose_type_is_not_implied(%a: vector<4xf32>, %b: vector<8xf32>) -> vector<4x[8]xf32> {
  %r = "vector.outerproduct"(%a, %b) : (vector<4xf32>, vector<8xf32>) -> vector<4x[8]xf32>
  return %r : vector<4x[8]xf32>
}
// LLVM differs: it prints the custom form, which reads back with another type

// -----

func.func @plain_map_that_is_not_implied(%m: memref<vector<1xf32>>, %v: vector<1xf32>) -> vector<1xf32> {
  %r = vector.transfer_read %m[], %v {permutation_map = affine_map<() -> ()>} : memref<vector<1xf32>>, vector<1xf32>
  return %r : vector<1xf32>
}
// LLVM differs: it leaves the map out, and reads another back

// -----

func.func @many_lanes_may_each_be_named(%v: vector<64x64xf32>) {
  %lanes:4096 = vector.to_elements %v : vector<64x64xf32>
  return
}

// -----

func.func @outer_product_of_one_operand(%v: vector<4xf32>) {
  // expected-error @+1 {{custom op 'vector.outerproduct' expected at least 2 operands}}
  %r = vector.outerproduct %v : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @outer_product_of_a_scalar(%pad: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{custom op 'vector.outerproduct' expected vector type for operand #1}}
  %r = vector.outerproduct %pad, %v : f32, vector<4xf32>
  return
}

// -----

func.func @passthru_with_no_result(%mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{custom op 'vector.mask' expects a result if passthru operand is provided}}
  vector.mask %mask, %v { } : vector<4xi1>
  return
}

// -----

func.func @contraction_without_a_dictionary(%v: vector<4xf32>, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.contract' invalid kind of attribute specified}}
  %r = vector.contract [] %v, %v, %pad : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contraction_without_iterators(%v: vector<4xf32>, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.contract' expected "iterator_types" array attribute}}
  %r = vector.contract {indexing_maps = []} %v, %v, %pad : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @unknown_iterator(%v: vector<4xf32>, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.contract' unexpected iterator_type (window)}}
  %r = vector.contract {indexing_maps = [], iterator_types = ["window"]} %v, %v, %pad : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @transfer_with_one_type(%m: vector<4xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.transfer_read' requires two types}}
  %r = vector.transfer_read %m[%i], %pad : memref<?xf32>
  return
}

// -----

func.func @transfer_from_a_vector(%v: vector<4xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.transfer_read' requires memref or ranked tensor type}}
  %r = vector.transfer_read %v[%i], %pad : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_to_a_scalar(%m: vector<4xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.transfer_read' requires vector type}}
  %r = vector.transfer_read %m[%i], %pad : memref<?xf32>, f32
  return
}

// -----

func.func @transfer_that_needs_a_map(%m: vector<4xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.transfer_read' expected a custom permutation_map when rank(source) != rank(destination)}}
  %r = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4x4xf32>
  return
}

// -----

func.func @map_that_is_a_number(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{custom op 'vector.transfer_read' expected permutation_map to be an affine map}}
  %r = vector.transfer_read %m[%i], %pad {permutation_map = 1} : memref<?xf32>, vector<4xf32>
  return
}
// LLVM differs: it reads the number as a map, and then says that the map is missing

// -----

func.func @mask_on_vector_elements(%m: memref<?xvector<4xf32>>, %i: index, %v: vector<4xf32>, %mask: vector<4xf32>) {
  // expected-error @+1 {{custom op 'vector.transfer_read' does not support masks with vector element type}}
  %r = vector.transfer_read %m[%i], %v, %mask : memref<?xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @mask_with_a_short_map(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<4xf32>) {
  // expected-error @+1 {{custom op 'vector.transfer_read' expected the same rank for the vector and the results of the permutation map}}
  %r = vector.transfer_read %m[%i, %i], %pad, %mask {permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<?x?xf32>, vector<4x4xf32>
  return
}
