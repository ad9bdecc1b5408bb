func.func @each_family(%x: vector<2xf32>, %n: vector<2xi8>) {
  %0 = math.clampf %x to [%x, %x] fastmath<nnan> : vector<2xf32>
  %1 = math.fpowi %x, %n : vector<2xf32>, vector<2xi8>
  %2 = math.isnan %x {fastmath = #arith.fastmath<ninf>} : vector<2xf32>
  %sin, %cos = math.sincos %x : vector<2xf32>
  %3 = math.ctpop %n : vector<2xi8>
  %4 = math.fma %x, %x, %x : vector<2xf32>
  return
}

// -----

func.func @operands_of_two_types(%dynamic: tensor<?xf32>, %static: tensor<4xf32>) {
  %0 = "math.powf"(%dynamic, %static) : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  return
}
// LLVM differs: it prints one type for both, and cannot read that back
