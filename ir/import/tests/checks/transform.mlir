module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    %0, %1 = transform.structured.tile_using_for %op tile_sizes [0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// expected-error @+1 {{expects the parent symbol table to have the 'transform.with_named_sequence' attribute}}
transform.named_sequence @main() {
  transform.yield
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{expected 'transform.yield' as terminator}}
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    transform.print
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op) -> !transform.any_op {
    // expected-error @+1 {{expected terminator to have as many operands as the parent op has results}}
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op) -> !transform.any_value {
    // expected-error @+1 {{the type of the terminator operand #0 must match the type of the corresponding parent op result ('!transform.any_op' vs '!transform.any_value')}}
    transform.yield %op : !transform.any_op
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{argument #0 cannot be both readonly and consumed}}
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed, transform.readonly}) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{must provide consumed/readonly status for arguments of external or called ops}}
  transform.named_sequence private @main(!transform.any_op)
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @main(%op: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{does not reference a named transform sequence}}
    transform.include @missing failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @callee(!transform.any_op {transform.readonly}) -> !transform.any_op
  transform.named_sequence @main(%op: !transform.any_op {transform.readonly}) {
    // expected-error @+1 {{incorrect number of operands for callee}}
    %0 = transform.include @callee failures(propagate) () : () -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @callee(!transform.any_op {transform.readonly}) -> !transform.any_op
  transform.named_sequence @main(%op: !transform.any_op {transform.readonly}) {
    // expected-error @+1 {{incorrect number of results for callee}}
    transform.include @callee failures(propagate) (%op) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @callee(!transform.any_op {transform.readonly}) -> !transform.any_op
  transform.named_sequence @main(%op: !transform.any_op {transform.readonly}) {
    // expected-error @+1 {{type of result #0 must implement the same transform dialect interface as the corresponding callee result}}
    %0 = transform.include @callee failures(propagate) (%op) : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{unresolved matcher symbol @match}}
    %0 = transform.foreach_match in %op @match -> @act : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{unresolved matcher symbol @match}}
    %0 = transform.collect_matching @match in %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-error @+1 {{expects the entry block to have at least one argument}}
transform.sequence failures(propagate) {
  transform.yield
}

// -----

// expected-error @+1 {{expects the first entry block argument to be of type implementing TransformHandleTypeInterface}}
transform.sequence failures(propagate) {
^bb0(%op: i32):
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects the type of the block argument to match the type of the operand}}
    transform.sequence %op : !transform.any_op failures(propagate) {
    ^bb0(%inner: !transform.op<"func.func">):
    }
    transform.yield
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @+1 {{expects operands to be provided for a nested op}}
  transform.sequence failures(propagate) {
  ^bb0(%inner: !transform.any_op):
  }
}

// -----

// expected-error @+1 {{expected children ops to implement TransformOpInterface}}
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  %0 = arith.constant 0 : i32
}

// -----

// expected-error @+1 {{expects the types of the terminator operands to match the types of the result}}
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  transform.yield %op : !transform.any_op
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects terminator operands to have the same type as results of the operation}}
    %0 = transform.alternatives %op : !transform.any_op -> !transform.any_op {
    ^bb0(%inner: !transform.any_op):
      transform.yield
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expected children ops to implement PatternDescriptorOpInterface}}
    transform.apply_patterns to %op {
      transform.print
    } : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects the same number of targets as the body has block arguments}}
    transform.foreach %op : !transform.any_op {
    ^bb0(%a: !transform.any_op, %b: !transform.any_op):
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects the same number of results as the yield terminator has operands}}
    %0 = transform.foreach %op : !transform.any_op -> !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.yield
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{overflow_result is not a valid result index}}
    %0 = transform.split_handle %op {overflow_result = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{only supports integer types with width <=64}}
    %0 = transform.num_associations %op : (!transform.any_op) -> !transform.param<f32>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects nested operations to implement MatchOpInterface}}
    transform.match.structured %op : !transform.any_op {
    ^bb0(%inner: !transform.any_op):
      transform.apply_cse to %inner : !transform.any_op
      transform.match.structured.yield
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expected number of loops to tile (2) to match number of `loops` results (1)}}
    %0, %1 = transform.structured.tile_using_for %op tile_sizes [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects 2 loop results}}
    %0, %1 = transform.structured.fuse %op tile_sizes [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects interchange values to be in range [0, 2), found: 2}}
    %0, %1 = transform.structured.fuse %op tile_sizes [4, 0] interchange [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{found duplicate interchange value: 1}}
    %0, %1 = transform.structured.fuse %op tile_sizes [4, 0] interchange [1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{expects iterator_interchange to be a permutation, found 1, 2}}
    %0 = transform.structured.interchange %op iterator_interchange = [1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    // expected-error @+1 {{"matmul_inner_dims_order" is not a valid permutation}}
    %0 = transform.structured.pack_greedily %op matmul_packed_sizes = [8, 8, 8] matmul_inner_dims_order = [0, 1, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
