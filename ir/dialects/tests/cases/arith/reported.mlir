func.func @narrow() -> (f16, f16) {
  %exact = arith.constant 0.25 : f32
  %inexact = arith.constant 0.3 : f32
  %a = arith.truncf %exact : f32 to f16
  %b = arith.truncf %inexact : f32 to f16
  return %a, %b : f16, f16
}
// after canonicalize:
// | func.func @narrow() -> (f16, f16) {
// |   %cst = arith.constant 3.000000e-01 : f32
// |   %cst_0 = arith.constant 2.500000e-01 : f16
// |   %0 = arith.truncf %cst : f32 to f16
// |   return %cst_0, %0 : f16, f16
// | }
