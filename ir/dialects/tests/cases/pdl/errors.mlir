// Another terminator.
// expected-error @+1 {{'pdl.pattern' op expected body to terminate with `pdl.rewrite`}}
pdl.pattern : benefit(1) {
  %0 = operation "a.b"
  apply_native_constraint "c"(%0 : !pdl.operation)
  llvm.unreachable
}

// -----

// An op of another dialect.
// expected-error @+1 {{'pdl.pattern' op expected only `pdl` operations within the pattern body}}
pdl.pattern : benefit(1) {
  %0 = operation
  %1 = arith.constant 0 : i32
  rewrite %0 with "f"
}

// -----

// A handle that nothing uses.
pdl.pattern : benefit(1) {
  // expected-error @+1 {{'pdl.operand' op expected a bindable user when defined in the matcher body of a `pdl.pattern`}}
  %0 = operand
  %1 = operation
  rewrite %1 with "f"
}

// -----

// No op to match.
// expected-error @+1 {{'pdl.pattern' op the pattern must contain at least one `pdl.operation`}}
pdl.pattern : benefit(1) {
  rewrite with "f"
}

// -----

// Two unrelated ops.
// expected-error @+1 {{'pdl.pattern' op the operations must form a connected component}}
pdl.pattern : benefit(1) {
  %0 = operation
  %1 = operation
  rewrite %0 with "f"(%1 : !pdl.operation)
}

// -----

// A constraint on nothing.
pdl.pattern : benefit(1) {
  %0 = operation "a.b"
  // expected-error @+1 {{'pdl.apply_native_constraint' op expected at least one argument}}
  "pdl.apply_native_constraint"() <{name = "c"}> : () -> ()
  rewrite %0 with "f"
}

// -----

// A constraint that gives an op.
pdl.pattern : benefit(1) {
  %0 = operation
  // expected-error @+1 {{'pdl.apply_native_constraint' op returning an operation from a constraint is not supported}}
  %1 = apply_native_constraint "c"(%0 : !pdl.operation) : !pdl.operation
  rewrite %0 with "f"
}

// -----

// A native rewrite of nothing.
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 {
    // expected-error @+1 {{'pdl.apply_native_rewrite' op expected at least one argument or result}}
    apply_native_rewrite "f"
  }
}

// -----

// An attribute with a type and a value.
pdl.pattern : benefit(1) {
  %0 = type
  // expected-error @+1 {{'pdl.attribute' op expected only one of [`type`, `value`] to be set}}
  %1 = attribute : %0 = 1
  %2 = operation {"n" = %1}
  rewrite %2 with "f"
}

// -----

// A new attribute with no value.
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 {
    // expected-error @+1 {{'pdl.attribute' op expected constant value when specified within a `pdl.rewrite`}}
    %1 = attribute
  }
}

// -----

// A new op with no name.
pdl.pattern : benefit(1) {
  %0 = operation
  rewrite %0 {
    // expected-error @+1 {{'pdl.operation' op must have an operation name when nested within a `pdl.rewrite`}}
    %1 = operation
  }
}

// -----

// A name with no attribute.
pdl.pattern : benefit(1) {
  // expected-error @+1 {{'pdl.operation' op expected the same number of attribute values and attribute names, got 1 names and 0 values}}
  %0 = "pdl.operation"() <{attributeValueNames = ["n"], operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> !pdl.operation
  rewrite %0 with "f"
}

// -----

// All results as one value.
pdl.pattern : benefit(1) {
  %0 = operation
  // expected-error @+1 {{'pdl.results' op expected `pdl.range<value>` result type when no index is specified, but got: '!pdl.value'}}
  %1 = "pdl.results"(%0) : (!pdl.operation) -> !pdl.value
  rewrite %0 with "f"
}

// -----

// A native rewrite with a body.
pdl.pattern : benefit(1) {
  %0 = operation
  // expected-error @+1 {{'pdl.rewrite' op expected rewrite region to be empty when rewrite is external}}
  rewrite %0 with "f" {
    erase %0
  }
}

// -----

// A rewrite with no name or body.
pdl.pattern : benefit(1) {
  %0 = operation
  // expected-error @+1 {{'pdl.rewrite' op expected rewrite region to be non-empty if external name is not specified}}
  rewrite %0
}

// -----

// Arguments for a body.
pdl.pattern : benefit(1) {
  %0 = operation "a.b"
  // expected-error @+1 {{'pdl.rewrite' op expected no external arguments when the rewrite is specified inline}}
  "pdl.rewrite"(%0, %0) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    pdl.erase %0
  }) : (!pdl.operation, !pdl.operation) -> ()
}

// -----

// Two replacements.
pdl.pattern : benefit(1) {
  %0 = operation
  %1 = result 0 of %0
  rewrite %0 {
    // expected-error @+1 {{'pdl.replace' op expected no replacement values to be provided when the replacement operation is present}}
    replace %0 with(%1 : !pdl.value) %0
  }
}

// -----

// A range of values and types.
pdl.pattern : benefit(1) {
  %0 = operation
  %1 = result 0 of %0
  rewrite %0 {
    %2 = type : i32
    // expected-error @+1 {{'pdl.range' op expected operand to have element type '!pdl.value', but got '!pdl.type'}}
    %3 = range %1, %2 : !pdl.value, !pdl.type
  }
}
