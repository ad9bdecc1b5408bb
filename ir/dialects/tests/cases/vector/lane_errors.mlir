func.func @extract_to_no_dimensions(%v: vector<f32>) {
  // expected-error @+1 {{expected a scalar instead of a 0-d vector as the result type}}
  %r = vector.extract %v[] : vector<f32> from vector<f32>
  return
}

// -----

func.func @extract_too_deep(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract' op expected position attribute of rank no greater than vector rank}}
  %r = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @extract_past_the_end(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract' op expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %r = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @operand_without_a_place(%v: vector<4xf32>, %i: index) {
  // expected-error @+1 {{'vector.extract' op mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite}}
  %r = "vector.extract"(%v, %i) <{static_position = array<i64: 0>}> : (vector<4xf32>, index) -> f32
  return
}

// -----

func.func @insert_of_no_dimensions(%x: vector<f32>, %v: vector<4xf32>) {
  // expected-error @+1 {{expected a scalar instead of a 0-d vector as the source operand}}
  %r = vector.insert %x, %v[0] : vector<f32> into vector<4xf32>
  return
}

// -----

func.func @insert_too_deep(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.insert' op expected position attribute of rank no greater than dest vector rank}}
  %r = vector.insert %x, %v[0, 0] : f32 into vector<4xf32>
  return
}

// -----

func.func @insert_a_scalar_as_a_row(%x: f32, %v: vector<4x4xf32>) {
  // expected-error @+1 {{'vector.insert' op expected position attribute rank to match the dest vector rank}}
  %r = vector.insert %x, %v[0] : f32 into vector<4x4xf32>
  return
}

// -----

func.func @insert_a_row_as_a_lane(%x: vector<4xf32>, %v: vector<4x4xf32>) {
  // expected-error @+1 {{'vector.insert' op expected position attribute rank + source rank to match dest vector rank}}
  %r = vector.insert %x, %v[0, 0] : vector<4xf32> into vector<4x4xf32>
  return
}

// -----

func.func @insert_past_the_end(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.insert' op expected position attribute #1 to be a non-negative integer smaller than the corresponding dest vector dimension}}
  %r = vector.insert %x, %v[4] : f32 into vector<4xf32>
  return
}

// -----

func.func @too_few_elements(%x: f32) {
  // expected-error @+1 {{'vector.from_elements' op failed to verify that shaped type 'dest' matches 'elements' element count and types}}
  %r = "vector.from_elements"(%x) : (f32) -> vector<2xf32>
  return
}

// -----

func.func @shuffle_of_two_ranks(%a: vector<4xf32>, %b: vector<4x4xf32>) {
  // expected-error @+1 {{'vector.shuffle' op rank mismatch}}
  %r = vector.shuffle %a, %b [0] : vector<4xf32>, vector<4x4xf32>
  return
}

// -----

func.func @shuffle_of_other_rows(%a: vector<2x4xf32>, %b: vector<2x3xf32>) {
  // expected-error @+1 {{'vector.shuffle' op dimension mismatch}}
  %r = vector.shuffle %a, %b [0] : vector<2x4xf32>, vector<2x3xf32>
  return
}

// -----

func.func @shuffle_of_nothing(%a: vector<4xf32>) {
  // expected-error @+1 {{'vector.shuffle' op invalid mask length}}
  %r = "vector.shuffle"(%a, %a) <{mask = array<i64>}> : (vector<4xf32>, vector<4xf32>) -> vector<1xf32>
  return
}

// -----

func.func @shuffle_to_another_length(%a: vector<4xf32>) {
  // expected-error @+1 {{'vector.shuffle' op mask length mismatch}}
  %r = "vector.shuffle"(%a, %a) <{mask = array<i64: 0>}> : (vector<4xf32>, vector<4xf32>) -> vector<2xf32>
  return
}

// -----

func.func @shuffle_past_both(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.shuffle' op mask index #2 out of range}}
  %r = vector.shuffle %v, %v [0, 8] : vector<4xf32>, vector<4xf32>
  return
}
