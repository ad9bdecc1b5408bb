// No type.
// expected-error @+1 {{custom op 'llvm.mlir.global' type can only be omitted for string globals}}
llvm.mlir.global @g(1 : i8)

// -----

// A void global.
// expected-error @+1 {{'llvm.mlir.global' op expects type to be a valid element type for an LLVM global}}
llvm.mlir.global @g() : !llvm.void

// -----

// A string of another length.
// expected-error @+1 {{'llvm.mlir.global' op requires an i8 array type of the length equal to that of the string attribute}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// Appending to a scalar.
// expected-error @+1 {{'llvm.mlir.global' op expected array type for 'appending' linkage}}
llvm.mlir.global appending @g() : i8

// -----

// An odd alignment.
// expected-error @+1 {{alignment attribute is not a power of 2}}
llvm.mlir.global @g() {alignment = 3} : i8

// -----

// An initializer with no value.
// expected-error @+1 {{'llvm.mlir.global' op initializer region cannot return void}}
llvm.mlir.global @g() : i8 {
  llvm.return
}

// -----

// An initializer of another type.
// expected-error @+1 {{'llvm.mlir.global' op initializer region type 'i16' does not match global type 'i8'}}
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : i16
  llvm.return %0 : i16
}

// -----

// An initializer that reads memory.
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{ops with side effects not allowed in global initializers}}
  %1 = llvm.load %0 : !llvm.ptr -> i8
  llvm.return %1 : i8
}

// -----

// Both a value and an initializer.
// expected-error @+1 {{'llvm.mlir.global' op cannot have both initializer value and region}}
llvm.mlir.global @g(1 : i8) : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

// A void alias.
// expected-error @+1 {{'llvm.mlir.alias' op expects type to be a valid element type for an LLVM global alias}}
llvm.mlir.alias @a : !llvm.void {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// A common alias.
// expected-error @+1 {{'llvm.mlir.alias' op 'common' linkage not supported in aliases, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally}}
llvm.mlir.alias common @a : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// An alias of an integer.
// expected-error @+1 {{'llvm.mlir.alias' op initializer region must always return a pointer}}
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

// An alias that reads memory.
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{ops with side effects are not allowed in alias initializers}}
  %1 = llvm.load %0 : !llvm.ptr -> !llvm.ptr
  llvm.return %1 : !llvm.ptr
}

// -----

func.func @unknown_global() {
  // expected-error @+1 {{'llvm.mlir.addressof' op must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'}}
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  return
}

// -----

// An address in another space.
llvm.mlir.global @g() : i8
// expected-error @+1 {{'llvm.mlir.addressof' op pointer address space must match address space of the referenced global or alias}}
%0 = llvm.mlir.addressof @g : !llvm.ptr<1>

// -----

// expected-error @+1 {{expects type to be a valid element type for an LLVM global}}
llvm.mlir.global external @size() : index
