func.func @two_bounds_for_one_lane() {
  // expected-error @+1 {{array attr must have length 1 for 0-D vectors}}
  %r = vector.constant_mask [1, 1] : vector<i1>
  return
}

// -----

func.func @one_lane_bound_of_two() {
  // expected-error @+1 {{mask dim size must be either 0 or 1 for 0-D vectors}}
  %r = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @too_few_bounds() {
  // expected-error @+1 {{'vector.constant_mask' op must specify array attr of size equal vector result rank}}
  %r = vector.constant_mask [2] : vector<4x4xi1>
  return
}

// -----

func.func @bound_past_the_size() {
  // expected-error @+1 {{'vector.constant_mask' op array attr of size out of bounds of vector result dimension size}}
  %r = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @part_of_a_scalable_dimension() {
  // expected-error @+1 {{'vector.constant_mask' op only supports 'none set' or 'all set' scalable dimensions}}
  %r = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @one_bound_of_zero() {
  // expected-error @+1 {{'vector.constant_mask' op expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  %r = vector.constant_mask [2, 0] : vector<4x4xi1>
  return
}

// -----

func.func @two_operands_for_one_lane(%i: index) {
  // expected-error @+1 {{'vector.create_mask' op must specify exactly one operand for 0-D create_mask}}
  %r = vector.create_mask %i, %i : vector<i1>
  return
}

// -----

func.func @too_few_operands(%i: index) {
  // expected-error @+1 {{'vector.create_mask' op must specify an operand for each result vector dimension}}
  %r = vector.create_mask %i : vector<4x4xi1>
  return
}

// -----

func.func @two_masked_ops(%mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op expects only one operation to mask}}
  %r = vector.mask %mask {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    %1 = vector.reduction <mul>, %v : vector<4xf32> into f32
    vector.yield %1 : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @yields_nothing(%mask: vector<4xi1>) {
  // expected-error @+1 {{'vector.mask' op expects number of results to match mask region yielded values}}
  %r = vector.mask %mask { vector.yield } : vector<4xi1> -> f32
  return
}

// -----

func.func @op_that_takes_no_mask(%mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op expects a MaskableOpInterface within the mask region}}
  %r = vector.mask %mask { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @result_is_dropped(%mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op expects number of results to match maskable operation number of results}}
  vector.mask %mask {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield
  } : vector<4xi1>
  return
}

// -----

func.func @yields_another_value(%mask: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{'vector.mask' op expects all the results from the MaskableOpInterface to match all the values returned by the terminator}}
  %r = vector.mask %mask {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @result_of_another_type(%mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op expects result type to match maskable operation result type}}
  %r = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f64
  return
}

// -----

func.func @mask_of_another_size(%mask: vector<8xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op expects a 'vector<4xi1>' mask for the maskable operation}}
  %r = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<8xi1> -> f32
  return
}

// -----

func.func @passthru_for_a_reduction(%mask: vector<4xi1>, %x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op doesn't expect a passthru argument for this maskable operation}}
  %r = vector.mask %mask, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @passthru_of_another_type(%mask: vector<4xi1>, %other: vector<8xf32>, %m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.mask' op expects passthru type to match result type}}
  %r = "vector.mask"(%mask, %other) ({
    %0 = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
    vector.yield %0 : vector<4xf32>
  }) : (vector<4xi1>, vector<8xf32>) -> vector<4xf32>
  return
}
