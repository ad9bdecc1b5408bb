func.func @reduction_of_a_matrix(%v: vector<2x2xf32>) {
  // expected-error @+1 {{'vector.reduction' op unsupported reduction rank: 2}}
  %r = vector.reduction <add>, %v : vector<2x2xf32> into f32
  return
}

// -----

func.func @xor_of_floats(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.reduction' op unsupported reduction type ''f32'' for kind 'xor'}}
  %r = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @multi_reduction_keeps_another_dimension(%v: vector<2x3xf32>, %acc: vector<2xf32>) {
  // expected-error @+1 {{'vector.multi_reduction' op destination type 'vector<2xf32>' is incompatible with source type 'vector<2x3xf32>'}}
  %r = vector.multi_reduction <add>, %v, %acc [0] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @scan_past_the_rank(%v: vector<2x3xf32>, %start: vector<2xf32>) {
  // expected-error @+1 {{'vector.scan' op reduction dimension 2 has to be less than 2}}
  %0:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 2} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @scan_from_a_matrix(%v: vector<2x3xf32>, %start: vector<2x3xf32>) {
  // expected-error @+1 {{'vector.scan' op initial value rank 2 has to be equal to 1}}
  %0:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2x3xf32>
  return
}

// -----

func.func @scan_from_another_size(%v: vector<2x3xf32>, %start: vector<2xf32>) {
  // expected-error @+1 {{'vector.scan' op incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @scan_of_floats_by_xor(%v: vector<2x3xf32>, %start: vector<3xf32>) {
  // expected-error @+1 {{'vector.scan' op unsupported reduction type 'f32' for kind 'xor'}}
  %0:2 = vector.scan <xor>, %v, %start {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<3xf32>
  return
}

// -----

func.func @outer_product_of_a_matrix(%a: vector<2x2xf32>, %b: vector<3xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op expected 1-d vector for operand #1}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2x2xf32>, vector<3xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @outer_product_by_a_matrix(%a: vector<2xf32>, %b: vector<3x3xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op expected 1-d vector for operand #2}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<3x3xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @outer_product_to_a_row(%a: vector<2xf32>, %b: vector<3xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op expected 2-d vector result}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<3xf32>) -> vector<6xf32>
  return
}

// -----

func.func @scaling_to_a_matrix(%a: vector<2xf32>, %b: f32) {
  // expected-error @+1 {{'vector.outerproduct' op expected 1-d vector result}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, f32) -> vector<2x1xf32>
  return
}

// -----

func.func @outer_product_with_other_rows(%a: vector<2xf32>, %b: vector<3xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op expected #1 operand dim to match result dim #1}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<3xf32>) -> vector<3x3xf32>
  return
}

// -----

func.func @outer_product_with_other_columns(%a: vector<2xf32>, %b: vector<3xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op expected #2 operand dim to match result dim #2}}
  %r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<3xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @only_rows_scale(%a: vector<[2]xf32>, %b: vector<3xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op expected either both or only #2 operand dim to be scalable}}
  %r = vector.outerproduct %a, %b : vector<[2]xf32>, vector<3xf32>
  return
}

// -----

func.func @accumulator_of_another_shape(%a: vector<2xf32>, %b: vector<3xf32>, %acc: vector<3x2xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op expected operand #3 of same type as result type}}
  %r = "vector.outerproduct"(%a, %b, %acc) : (vector<2xf32>, vector<3xf32>, vector<3x2xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @outer_product_of_floats_by_xor(%a: vector<2xf32>, %b: vector<3xf32>) {
  // expected-error @+1 {{'vector.outerproduct' op unsupported outerproduct type}}
  %r = vector.outerproduct %a, %b {kind = #vector.kind<xor>} : vector<2xf32>, vector<3xf32>
  return
}

// -----

func.func @string_with_a_value(%x: f32) {
  // expected-error @+1 {{'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %x : f32 str "text"
  return
}

// -----

func.func @contraction_of_unsigned(%a: vector<2xui8>, %acc: ui8) {
  // expected-error @+1 {{'vector.contract' op only supports signless integer types}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %acc : vector<2xui8>, vector<2xui8> into ui8
  return
}

// -----

func.func @two_maps(%a: vector<2xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op expected an indexing map for each vector operand}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %a, %a, %acc : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @map_with_a_symbol(%a: vector<2xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op expected indexing map 0 to have no symbols}}
  %r = vector.contract {indexing_maps = [affine_map<(k)[n] -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %acc : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @map_with_another_loop(%a: vector<2xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op expected indexing map 0 to have 1 number of inputs}}
  %r = vector.contract {indexing_maps = [affine_map<(k, j) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %acc : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @map_without_results(%a: vector<2xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op expected indexing map 0 to have 1 number of outputs}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> ()>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %acc : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @map_that_computes(%a: vector<2xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op expected indexing map 0 to be a projected permutation of its inputs}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %acc : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @nothing_contracted(%a: vector<2xf32>) {
  // expected-error @+1 {{'vector.contract' op expected at least one contracting dimension pair}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} %a, %a, %a : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @contracted_sizes_differ(%a: vector<2xf32>, %b: vector<3xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op invalid contracting dimension map}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %acc : vector<2xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @batch_sizes_differ(%a: vector<2x4xf32>, %b: vector<3x4xf32>, %acc: vector<2xf32>) {
  // expected-error @+1 {{'vector.contract' op invalid batch dimension map}}
  %r = vector.contract {indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b)>], iterator_types = ["parallel", "reduction"]} %a, %b, %acc : vector<2x4xf32>, vector<3x4xf32> into vector<2xf32>
  return
}

// -----

func.func @rows_into_a_scalar(%a: vector<2x4xf32>, %b: vector<4xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op invalid accumulator/result vector shape}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>], iterator_types = ["parallel", "reduction"]} %a, %b, %acc : vector<2x4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @loop_in_neither_operand(%a: vector<2x4xf32>, %b: vector<4xf32>, %acc: vector<2xf32>) {
  // expected-error @+1 {{'vector.contract' op expected all dimensions to be either a LHS or a RHS dimension}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %acc : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @result_of_another_size(%a: vector<2x4xf32>, %b: vector<4xf32>, %acc: vector<3xf32>) {
  // expected-error @+1 {{'vector.contract' op invalid accumulator/result vector shape, expected: 'vector<2xf32>'}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %acc : vector<2x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @contraction_of_floats_by_xor(%a: vector<2xf32>, %acc: f32) {
  // expected-error @+1 {{'vector.contract' op unsupported contraction type}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<xor>} %a, %a, %acc : vector<2xf32>, vector<2xf32> into f32
  return
}
