func.func @alloca_type(%x: i32) {
  // expected-error @+1 {{custom op 'llvm.alloca' expected trailing function type with one argument and one result}}
  %0 = llvm.alloca %x x i8 : () -> !llvm.ptr
  return
}

// -----

func.func @huge_index(%x: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.getelementptr' integer value too large}}
  %0 = llvm.getelementptr %x[4294967296] : (!llvm.ptr) -> !llvm.ptr, i8
  return
}

// -----

func.func @missing_index(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op expected as many dynamic indices as specified in 'rawConstantIndices'}}
  %0 = "llvm.getelementptr"(%x) <{elem_type = i8, rawConstantIndices = array<i32: -2147483648>}> : (!llvm.ptr) -> !llvm.ptr
  return
}

// -----

func.func @internal_flag(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op 'inbounds_flag' cannot be used directly.}}
  %0 = llvm.getelementptr inbounds_flag %x[0] : (!llvm.ptr) -> !llvm.ptr, i8
  return
}

// -----

func.func @dynamic_field(%x: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{'llvm.getelementptr' op expected index 1 indexing a struct to be constant}}
  %0 = llvm.getelementptr %x[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  return
}

// -----

func.func @field_out_of_bounds(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op index 1 indexing a struct is out of bounds}}
  %0 = llvm.getelementptr %x[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  return
}

// -----

func.func @index_into_a_scalar(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op type 'i8' cannot be indexed (index #1)}}
  %0 = llvm.getelementptr %x[0, 1] : (!llvm.ptr) -> !llvm.ptr, i8
  return
}

// -----

func.func @scope_of_a_plain_load(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op expected syncscope to be null for non-atomic access}}
  %0 = "llvm.load"(%x) <{syncscope = "thread"}> : (!llvm.ptr) -> i32
  return
}

// -----

func.func @atomic_bit(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op unsupported type 'i1' for atomic access}}
  %0 = llvm.load %x atomic acquire {alignment = 4} : !llvm.ptr -> i1
  return
}

// -----

func.func @load_releases(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op unsupported ordering 'release'}}
  %0 = llvm.load %x atomic release {alignment = 4} : !llvm.ptr -> i32
  return
}

// -----

func.func @store_acquires(%x: !llvm.ptr, %y: !llvm.ptr) {
  // expected-error @+1 {{'llvm.store' op unsupported ordering 'acquire'}}
  llvm.store %x, %y atomic acquire {alignment = 8} : !llvm.ptr, !llvm.ptr
  return
}

// -----

func.func @atomic_with_no_alignment(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op expected alignment for atomic access}}
  %0 = llvm.load %x atomic acquire : !llvm.ptr -> i32
  return
}
