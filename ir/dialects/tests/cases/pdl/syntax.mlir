// A pattern with ranges.
pdl.pattern @swap : benefit(2) {
  %0 = types
  %1 = operands
  %2 = attribute = 1 : i32
  %3 = operation "a.b"(%1 : !pdl.range<value>) {"n" = %2} -> (%0 : !pdl.range<type>)
  %4 = results 1 of %3 -> !pdl.value
  rewrite %3 {
    %5 = range %4, %1 : !pdl.value, !pdl.range<value>
    replace %3 with(%5 : !pdl.range<value>)
  }
}

// -----

// The other ops.
pdl.pattern : benefit(0) {
  %0 = type : i32
  %1 = operand : %0
  %2 = attribute : %0
  %3 = operation(%1 : !pdl.value) {"n" = %2}
  %4 = result 0 of %3
  %5 = results of %3
  %6 = apply_native_constraint "fits"(%4 : !pdl.value) : !pdl.attribute
  rewrite %3 {
    %7 = range : !pdl.range<type>
    %8 = apply_native_rewrite "make"(%5 : !pdl.range<value>) : !pdl.operation
    replace %3 with %8
    erase %8
  }
}

// -----

// An op with nothing after its name.
pdl.pattern : benefit(1) {
  %0 = operation "a.b"
  rewrite %0 with "native"(%0 : !pdl.operation)
}

// -----

// A range of ranges.
// expected-error @+1 {{element of pdl.range cannot be another range}}
func.func private @f(!pdl.range<range<value>>)

// -----

// A range of an unknown handle.
// expected-error @+1 {{invalid 'pdl' type: `block'}}
func.func private @f(!pdl.range<block>)
