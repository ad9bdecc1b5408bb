func.func @dot_plus(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %d = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %zero : vector<2xf32>, vector<2xf32> into f32
  %r = arith.addf %d, %c : f32
  return %r : f32
}
func.func @main() {
  %a = arith.constant dense<[1.0e20, -1.0e20]> : vector<2xf32>
  %b = arith.constant dense<1.0> : vector<2xf32>
  %c = arith.constant 3.0 : f32
  %r = call @dot_plus(%a, %b, %c) : (vector<2xf32>, vector<2xf32>, f32) -> f32
  vector.print %r : f32
  return
}
// unchanged by canonicalize
// LLVM differs: it adds `%c` first, where rounding loses it
