func.func @array_of_void() {
  // expected-error @+1 {{invalid array element type: '!llvm.void'}}
  %0 = llvm.mlir.undef : !llvm.array<2 x void>
  return
}

// -----

func.func @struct_of_void() {
  // expected-error @+1 {{invalid LLVM structure element type: '!llvm.void'}}
  %0 = llvm.mlir.undef : !llvm.struct<(void)>
  return
}

// -----

func.func @function_of_void() {
  // expected-error @+1 {{invalid function argument type: '!llvm.void'}}
  "my.op"() {type = !llvm.func<i8 (void)>} : () -> ()
  return
}

// -----

func.func @function_giving_a_label() {
  // expected-error @+1 {{invalid function result type: '!llvm.label'}}
  "my.op"() {type = !llvm.func<label ()>} : () -> ()
  return
}

// -----

func.func @unknown_element() {
  // expected-error @+1 {{unknown LLVM type: pointer}}
  %0 = llvm.mlir.undef : !llvm.array<2 x pointer>
  return
}

// -----

func.func @opaque_with_no_name() {
  // expected-error @+1 {{only identified structs can be opaque}}
  %0 = llvm.mlir.undef : !llvm.struct<opaque>
  return
}
