// Open this in an editor, and try what each comment says.

// Hover an op for its signature, and a value for its type.
func.func private @square(%x: i32) -> i32 {
  %product = arith.muli %x, %x : i32
  return %product : i32
}

func.func @sum_of_squares(%count: index) -> i32 {
  %start = arith.constant 0 : index
  %step = arith.constant 1 : index
  %nothing = arith.constant 0 : i32
  %total = scf.for %i = %start to %count step %step iter_args(%so_far = %nothing) -> (i32) {
    %n = arith.index_cast %i : index to i32
    // "Inline call" on the next line.
    %squared = func.call @square(%n) : (i32) -> i32
    %more = arith.addi %so_far, %squared : i32
    scf.yield %more : i32
  }
  return %total : i32
}

// "Canonicalize selection" anywhere in this function. The comments and names stay.
func.func @scaled(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %zero = arith.constant 0 : i32
  // Twice two.
  %factor = arith.muli %two, %two : i32
  %shifted = arith.addi %x, %zero : i32
  %result = arith.muli %shifted, %factor : i32
  return %result : i32
}
