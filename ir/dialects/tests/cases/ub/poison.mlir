func.func @poison_and_unreachable() {
  %0 = ub.poison : vector<2xi8>
  ub.unreachable
}

// -----

func.func @poison_is_a_constant() -> (i8, i8) {
  %a = ub.poison : i8
  %b = ub.poison : i8
  return %a, %b : i8, i8
}
// after canonicalize:
// | func.func @poison_is_a_constant() -> (i8, i8) {
// |   %0 = ub.poison : i8
// |   return %0, %0 : i8, i8
// | }
