// Two results.
// expected-error @+1 {{custom op 'llvm.func' failed to construct function type: expected zero or one function result}}
llvm.func @f() -> (i8, i8)

// -----

// An argument that LLVM lacks.
// expected-error @+1 {{custom op 'llvm.func' failed to construct function type: expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// A result that LLVM lacks.
// expected-error @+1 {{failed to construct function type: expected LLVM type for function results}}
llvm.func @f() -> index

// -----

// An argument after the dots.
// expected-error @+1 {{custom op 'llvm.func' variadic arguments must be in the end of the argument list}}
llvm.func @f(..., i8)

// -----

// Common linkage.
// expected-error @+1 {{'llvm.func' op functions cannot have 'common' linkage}}
llvm.func common @f()

// -----

// An internal declaration.
// expected-error @+1 {{'llvm.func' op external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// Both always and never inlined.
// expected-error @+1 {{no_inline and always_inline attributes are incompatible}}
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// Not optimized, but inlined.
// expected-error @+1 {{'llvm.func' op with optimize_none must also be no_inline}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// An integer's attribute on a float.
// expected-error @+1 {{"llvm.signext" attribute attached to non-integer LLVM type}}
llvm.func @f(f32 {llvm.signext})

// -----

// A pointer's attribute on an integer.
// expected-error @+1 {{"llvm.nonnull" attribute attached to non-pointer LLVM type}}
llvm.func @f() -> (i8 {llvm.nonnull})

// -----

// An unknown comdat.
// expected-error @+1 {{expected comdat symbol}}
llvm.func @f() comdat(@missing::@selector)

// -----

// expected-error @+1 {{target features must start with '+' or '-'}}
llvm.func @f() attributes {target_features = #llvm.target_features<["avx2"]>}
