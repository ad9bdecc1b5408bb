// Poly.td, beside this file, defines the poly dialect.

func.func @shifted(%p: !poly.poly<2>, %x: f32) -> f32 {
  %shift = poly.constant [1.0, 0.0, 0.5] : !poly.poly<2>
  %sum = poly.add %p, %shift : !poly.poly<2>
  %y = poly.eval %sum at %x : !poly.poly<2>
  return %y : f32
}
