func.func @float_op_on_integers(%x: i32) {
  // expected-error @+1 {{'llvm.fadd' op operand #0 must be floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type, but got 'i32'}}
  %0 = llvm.fadd %x, %x : i32
  return
}

// -----

func.func @unknown_predicate(%x: i32) {
  // expected-error @+1 {{custom op 'llvm.icmp' 'lt' is an incorrect value of the 'predicate' attribute}}
  %0 = llvm.icmp "lt" %x, %x : i32
  return
}

// -----

func.func @extension_narrows(%x: i32) {
  // expected-error @+1 {{integer width of the output type is smaller or equal to the integer width of the input type}}
  %0 = llvm.sext %x : i32 to i16
  return
}

// -----

func.func @extension_to_a_scalar(%x: vector<2xi8>) {
  // expected-error @+1 {{input type is a vector but output type is an integer}}
  %0 = llvm.zext %x : vector<2xi8> to i16
  return
}

// -----

func.func @extension_to_a_vector(%x: i8) {
  // expected-error @+1 {{input type is an integer but output type is a vector}}
  %0 = llvm.zext %x : i8 to vector<2xi16>
  return
}

// -----

func.func @extension_to_more_lanes(%x: vector<2xi8>) {
  // expected-error @+1 {{input and output vectors are of incompatible shape}}
  %0 = llvm.zext %x : vector<2xi8> to vector<3xi16>
  return
}

// -----

func.func @bitcast_to_a_pointer(%x: i64) {
  // expected-error @+1 {{'llvm.bitcast' op can only cast pointers from and to pointers}}
  %0 = llvm.bitcast %x : i64 to !llvm.ptr
  return
}

// -----

func.func @bitcast_to_lanes(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast pointer to vector of pointers}}
  %0 = llvm.bitcast %x : !llvm.ptr to vector<1x!llvm.ptr>
  return
}

// -----

func.func @bitcast_from_lanes(%x: vector<1x!llvm.ptr>) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast vector of pointers to pointer}}
  %0 = llvm.bitcast %x : vector<1x!llvm.ptr> to !llvm.ptr
  return
}

// -----

func.func @bitcast_to_another_space(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead}}
  %0 = llvm.bitcast %x : !llvm.ptr to !llvm.ptr<1>
  return
}

// -----

func.func @position_out_of_bounds(%x: !llvm.array<2 x i8>) {
  // expected-error @+1 {{position out of bounds: 2}}
  %0 = llvm.extractvalue %x[2] : !llvm.array<2 x i8>
  return
}
// LLVM differs: it reports this on the next line

// -----

func.func @position_too_deep(%x: !llvm.array<2 x i8>) {
  // expected-error @+1 {{'llvm.extractvalue' op expected LLVM IR structure/array type, got: 'i8'}}
  %0 = "llvm.extractvalue"(%x) <{position = array<i64: 0, 0>}> : (!llvm.array<2 x i8>) -> i8
  return
}

// -----

func.func @extracts_another_type(%x: !llvm.array<2 x i8>) {
  // expected-error @+1 {{'llvm.extractvalue' op Type mismatch: extracting from '!llvm.array<2 x i8>' should produce 'i8' but this op returns 'i16'}}
  %0 = "llvm.extractvalue"(%x) <{position = array<i64: 0>}> : (!llvm.array<2 x i8>) -> i16
  return
}

// -----

func.func @inserts_another_type(%p: i1, %x: !llvm.array<2 x i8>) {
  // expected-error @+1 {{'llvm.insertvalue' op Type mismatch: cannot insert 'i1' into '!llvm.array<2 x i8>'}}
  %0 = "llvm.insertvalue"(%x, %p) <{position = array<i64: 0>}> : (!llvm.array<2 x i8>, i1) -> !llvm.array<2 x i8>
  return
}

// -----

func.func @shuffle_of_rows(%x: vector<2x2xi8>) {
  // expected-error @+1 {{expected an LLVM compatible vector type}}
  %0 = llvm.shufflevector %x, %x [0] : vector<2x2xi8>
  return
}
// LLVM differs: it reports this on the next line

// -----

func.func @shuffle_of_scalable_lanes(%x: vector<[2]xi8>) {
  // expected-error @+1 {{'llvm.shufflevector' op expected a splat operation for scalable vectors}}
  %0 = llvm.shufflevector %x, %x [0, 1] : vector<[2]xi8>
  return
}
