// bits.py, beside this file, defines the bits dialect.

func.func @checksum(%word: i32) -> i1 {
  %rotated = "bits.rotate"(%word) {places = 7 : i32} : (i32) -> i32
  %mixed = arith.xori %word, %rotated : i32
  %is_odd = "bits.parity"(%mixed) : (i32) -> i1
  return %is_odd : i1
}
