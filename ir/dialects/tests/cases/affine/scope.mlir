func.func @counter_as_a_symbol(%cells: memref<?xindex>) {
  affine.for %a = 0 to 8 {
    // expected-error @+1 {{operand cannot be used as a symbol}}
    %r = affine.load %cells[symbol(%a)] : memref<?xindex>
  }
  return
}

// -----

func.func @loaded_value_as_a_dimension(%cells: memref<?xindex>) {
  affine.for %a = 0 to 8 {
    %p = affine.load %cells[%a] : memref<?xindex>
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    %r = affine.load %cells[%p] : memref<?xindex>
  }
  return
}

// -----

func.func @counter_as_a_symbol_of_apply() {
  affine.for %a = 0 to 8 {
    // expected-error @+1 {{dimensional operand cannot be used as a symbol}}
    %r = affine.apply affine_map<()[s] -> (s)>()[%a]
  }
  return
}

// -----

func.func @symbols_from_ops_that_are_not_hoisted(%i: index, %n: index, %cells: memref<?xindex>) {
  affine.for %a = 0 to 8 {
    %share = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%i, %n]
    %rest = arith.remsi %i, %n : index
    %r = affine.load %cells[symbol(%share) + symbol(%rest)] : memref<?xindex>
  }
  return
}

// -----

func.func @size_of_an_allocation_as_a_symbol(%n: index) {
  %c0 = arith.constant 0 : index
  affine.for %a = 0 to 8 {
    %buffer = memref.alloc(%n) : memref<?xf32>
    %size = memref.dim %buffer, %c0 : memref<?xf32>
    affine.for %b = 0 to %size {
    }
  }
  return
}

// -----

func.func @callee(%cells: memref<?xindex>, %n: index) {
  affine.store %n, %cells[symbol(%n)] : memref<?xindex>
  return
}
func.func @call_stays_where_a_symbol_would_vary(%cells: memref<?xindex>) {
  affine.for %a = 0 to 8 {
    func.call @callee(%cells, %a) : (memref<?xindex>, index) -> ()
  }
  return
}
// LLVM differs: it inlines the call, and then turns the symbol into a dimension.
// unchanged by inline
