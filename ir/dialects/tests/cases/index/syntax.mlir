func.func @constants_comparisons_and_casts(%x: index) {
  %c-3 = index.constant -3
  %true = index.bool.constant true
  %0 = index.cmp ult(%c-3, %x)
  %1 = index.casts %x : index to i8
  %2 = index.sizeof
  return
}

// -----

func.func @cast_between_indices(%x: index) {
  // expected-error @+1 {{'index.castu' op operand type 'index' and result type 'index' are cast incompatible}}
  %0 = index.castu %x : index to index
  return
}
