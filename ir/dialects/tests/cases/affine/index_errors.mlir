func.func @operand_without_an_input(%i: index) {
  // expected-error @+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%i) <{map = affine_map<() -> (0)>}> : (index) -> index
  return
}

// -----

func.func @least_of_nothing() {
  // expected-error @+1 {{affine map expect at least one result}}
  %r = affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @apply_with_two_results() {
  // expected-error @+1 {{mapping must produce one value}}
  %r = "affine.apply"() <{map = affine_map<() -> (0, 1)>}> : () -> index
  return
}

// -----

func.func @fewer_results_than_radices(%i: index) {
  // expected-error @+1 {{should return an index for each basis element and up to one extra index}}
  %r = affine.delinearize_index %i into (2, 2) : index
  return
}

// -----

func.func @fewer_digits_than_radices(%i: index) {
  // expected-error @+1 {{should be passed a basis element for each index except possibly the first}}
  %r = affine.linearize_index [%i] by (2, 2) : index
  return
}

// -----

func.func @radix_without_a_place(%i: index, %n: index) {
  // expected-error @+1 {{mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite}}
  %r = "affine.delinearize_index"(%i, %n) <{static_basis = array<i64: 2>}> : (index, index) -> index
  return
}

// -----

func.func @radix_of_zero(%i: index) {
  // expected-error @+1 {{no basis element may be statically non-positive}}
  %r:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}
