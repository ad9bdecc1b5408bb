func.func @always_holds() {
  %true = arith.constant true
  cf.assert %true, "never shown"
  return
}
// after canonicalize:
// | func.func @always_holds() {
// |   return
// | }

// -----

func.func @always_fails() {
  %false = arith.constant false
  cf.assert %false, "always shown"
  return
}
// unchanged by canonicalize

// -----

func.func @on_an_integer(%x: i32) {
  // expected-error @+1 {{'cf.assert' op operand #0 must be 1-bit signless integer, but got 'i32'}}
  "cf.assert"(%x) <{msg = "text"}> : (i32) -> ()
  return
}
