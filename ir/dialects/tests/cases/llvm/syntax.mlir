// Functions, globals, memory and branches.
llvm.mlir.global private hidden unnamed_addr constant @text("ab") {addr_space = 0 : i32}
llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> i32
llvm.func internal fastcc @f(%x: i32, %s: !llvm.struct<"s", packed (i32, array<2 x ptr<1>>)>) {
  %0 = llvm.add %x, %x overflow<nsw, nuw> : i32
  %1 = llvm.mlir.addressof @text : !llvm.ptr
  %2 = llvm.getelementptr inbounds|nuw %1[%0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i8)>
  %3 = llvm.call tail @printf(%2, %0) vararg(!llvm.func<i32 (ptr, ...)>) ["t"(%0 : i32)] : (!llvm.ptr, i32) -> i32
  llvm.call %1(%3) : !llvm.ptr, (i32) -> ()
  %4 = llvm.load volatile %1 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %5 = llvm.icmp "slt" %4, %0 : i32
  %6 = llvm.extractvalue %s[1, 0] : !llvm.struct<"s", packed (i32, array<2 x ptr<1>>)>
  llvm.switch %0 : i32, ^never [
    -1: ^end(%5 : i1)
  ]
^never:
  llvm.unreachable
^end(%7: i1):
  llvm.return
}

// -----

// A struct that holds itself.
llvm.func @f(!llvm.struct<"node", (i32, struct<"node">)>)

// -----

// Other types.
llvm.func @f(!llvm.struct<"hidden", opaque>, !llvm.target<"image", i32, 1, 2>, !llvm.ppc_fp128) vscale_range(1, 2)

// -----

// An initializer, and an alias.
llvm.mlir.global internal thread_local @counter() {alignment = 4 : i64} : i32 {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}
llvm.mlir.alias private @other : i32 {
  %0 = llvm.mlir.addressof @counter : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// Exceptions.
llvm.func @personality(...) -> i32
llvm.func @may_throw(i32)
llvm.func @f(%x: i32) attributes {personality = @personality} {
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<1 x ptr>
  llvm.invoke @may_throw(%x) to ^end(%x : i32) unwind ^thrown : (i32 {llvm.noundef}) -> ()
^thrown:
  %0 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %none : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.return
^end(%1: i32):
  llvm.return
}

// -----

func.func @stack_and_intrinsics(%x: f32) {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %0 = llvm.alloca inalloca %c1 x f32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
  llvm.store volatile %x, %0 : f32, !llvm.ptr
  %1 = llvm.fcmp "_true" %x, %x {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %2 = llvm.call_intrinsic "llvm.round"(%x) ["t"()] : (f32) -> f32
  return
}

// -----

func.func @lanes(%x: vector<2xi8>, %y: vector<2xi8>) {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %0 = llvm.shufflevector %x, %y [0, 3, -1] : vector<2xi8>
  %1 = llvm.extractelement %0[%c1 : i32] : vector<3xi8>
  %2 = llvm.insertelement %1, %x[%c1 : i32] : vector<2xi8>
  return
}

// -----

func.func @constants() {
  %0 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %1 = llvm.mlir.constant([1 : i8, 2.0 : f32]) : !llvm.struct<(i8, f32)>
  %2 = llvm.mlir.constant(dense<1.0> : tensor<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  %3 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  return
}

// -----

func.func @shuffle_to_another_length(%x: vector<2xi8>) {
  %0 = "llvm.shufflevector"(%x, %x) <{mask = array<i32: 0>}> : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  return
}
// LLVM differs: it leaves the result's type out, and reads another back

// -----

func.func @attributes_of_no_argument(%f: !llvm.ptr) {
  "llvm.call"(%f) <{arg_attrs = [{llvm.noundef}], op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  return
}
// LLVM differs: it drops them

// -----

func.func @case_past_64_bits(%x: i128) {
  "llvm.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<36893488147419103232> : vector<1xi128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> ()
^end:
  return
}
// LLVM differs: it prints a value that it cannot read back
