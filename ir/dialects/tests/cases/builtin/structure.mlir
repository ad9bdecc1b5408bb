// An op outside its parent.
// expected-error @+1 {{'func.return' op expects parent op 'func.func'}}
func.return

// -----

func.func @one_of_several_parents() {
  // expected-error @+1 {{expects parent op to be one of 'sample.graph, builtin.module'}}
  "sample.child"() : () -> ()
  return
}

// -----

func.func @terminator_is_not_last() {
  // expected-error @+1 {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

func.func @branch_is_not_last() {
  // expected-error @+1 {{operation with block successors must terminate its parent block}}
  "my.branch"()[^end] : () -> ()
  return
^end:
  return
}

// -----

// A second block.
// expected-error @+1 {{'builtin.module' op expects region #0 to have 0 or 1 blocks}}
module {
  "my.end"() : () -> ()
^second:
  "my.end"() : () -> ()
}

// -----

func.func @second_block_of_a_graph() {
  // expected-error @+1 {{expects graph region #0 to have 0 or 1 blocks}}
  "sample.graph"() ({
    ub.unreachable
^second:
    ub.unreachable
  }) : () -> ()
  return
}

// -----

func.func @empty_single_block(%p: i1) {
  // expected-error @+1 {{'scf.if' op expects a non-empty block}}
  "scf.if"(%p) ({
^entry:
  }, {}) : (i1) -> ()
  return
}

// -----

// Arguments of a region that takes none.
// expected-error @+1 {{'builtin.module' op region should have no arguments}}
module {
^entry(%x: i8):
}

// -----

func.func @arguments_of_one_of_two_regions(%p: i1) {
  // expected-error @+1 {{'scf.if' op region #0 should have no arguments}}
  "scf.if"(%p) ({
^entry(%a: i8):
    scf.yield
  }, {}) : (i1) -> ()
  return
}

// -----

// A branch to the entry block.
// expected-error @+1 {{entry block of region may not have predecessors}}
func.func @loop() {
^entry:
  cf.br ^entry
}

// -----

// expected-error @+1 {{empty block: expect at least a terminator}}
func.func @empty_block() {
  return
^empty:
}

// -----

// No terminator.
func.func @unfinished() {
  // expected-error @+1 {{block with no terminator}}
  %0 = ub.poison : i8
}

// -----

func.func @another_terminator(%p: i1) {
  // expected-error @+1 {{'scf.if' op expects regions to end with 'scf.yield', found 'ub.unreachable'}}
  "scf.if"(%p) ({
    ub.unreachable
  }, {}) : (i1) -> ()
  return
}
