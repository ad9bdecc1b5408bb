func.func @all_constant() -> (index, index) {
  %c7 = arith.constant 7 : index
  %least = affine.min affine_map<(d0) -> (d0, 4)>(%c7)
  %most = affine.max affine_map<(d0) -> (d0, 4)>(%c7)
  return %least, %most : index, index
}
// after canonicalize:
// | func.func @all_constant() -> (index, index) {
// |   %c4 = arith.constant 4 : index
// |   %c7 = arith.constant 7 : index
// |   return %c4, %c7 : index, index
// | }

// -----

func.func @one_result(%i: index) -> (index, index) {
  %least = affine.min affine_map<()[s0] -> (s0 + 1)>()[%i]
  %most = affine.max affine_map<()[s0] -> (s0 + 2)>()[%i]
  return %least, %most : index, index
}
// after canonicalize:
// | func.func @one_result(%arg0: index) -> (index, index) {
// |   %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
// |   %1 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg0]
// |   return %0, %1 : index, index
// | }

// -----

func.func @repeated_results(%i: index) -> (index, index) {
  %least = affine.min affine_map<()[s0] -> (4, s0, s0)>()[%i]
  %most = affine.max affine_map<()[s0] -> (4, s0, s0)>()[%i]
  return %least, %most : index, index
}
// after canonicalize:
// | func.func @repeated_results(%arg0: index) -> (index, index) {
// |   %0 = affine.min affine_map<()[s0] -> (4, s0)>()[%arg0]
// |   %1 = affine.max affine_map<()[s0] -> (4, s0)>()[%arg0]
// |   return %0, %1 : index, index
// | }

// -----

func.func @least_of_least(%i: index) -> index {
  %inner = affine.min affine_map<()[s0] -> (s0, 4)>()[%i]
  %r = affine.min affine_map<()[s0] -> (s0, 4)>()[%inner]
  return %r : index
}
// after canonicalize:
// | func.func @least_of_least(%arg0: index) -> index {
// |   %0 = affine.min affine_map<()[s0] -> (4, s0)>()[%arg0]
// |   return %0 : index
// | }

// -----

func.func @greatest_of_greatest(%i: index, %j: index) -> index {
  %inner = affine.max affine_map<()[s0] -> (s0, 4)>()[%i]
  %r = affine.max affine_map<()[s0, s1] -> (s0, s1)>()[%inner, %j]
  return %r : index
}
// after canonicalize:
// | func.func @greatest_of_greatest(%arg0: index, %arg1: index) -> index {
// |   %0 = affine.max affine_map<()[s0, s1] -> (4, s1, s0)>()[%arg1, %arg0]
// |   return %0 : index
// | }

// -----

func.func @greatest_of_least(%i: index) -> index {
  %inner = affine.min affine_map<()[s0] -> (4, s0)>()[%i]
  %r = affine.max affine_map<()[s0] -> (0, s0)>()[%inner]
  return %r : index
}
// unchanged by canonicalize

// -----

func.func @negated_least(%i: index) -> index {
  %inner = affine.min affine_map<()[s0] -> (4, s0)>()[%i]
  %r = affine.min affine_map<()[s0] -> (-s0, 0)>()[%inner]
  return %r : index
}
// unchanged by canonicalize
