// LLVM differs: these ops came after LLVM 22
func.func @newer_ops(%x: f32, %half: f16, %n: i32) {
  %0 = arith.maximumnumf %x, %x : f32
  %1 = arith.minimumnumf %x, %x fastmath<nnan> : f32
  %2 = arith.flush_denormals %x : f32
  %3 = arith.convertf %half : f16 to bf16
  %4:2 = arith.subui_extended %n, %n : i32, i1
  return
}

// -----

// LLVM differs: rounding modes came after LLVM 22
// unchanged by canonicalize
func.func @rounded() -> (f32, f32, f32) {
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %third = arith.divf %one, %three downward : f32
  return %one, %three, %third : f32, f32, f32
}
