// Every op.
irdl.dialect @d {
  irdl.attribute @empty
  irdl.type @t {
    %0 = irdl.any
    irdl.parameters(element: %0)
  }
  irdl.operation @a {
    %0 = irdl.is i32
    %1 = irdl.base @d::@t
    %2 = irdl.base "!builtin.integer"
    %3 = irdl.parametric @d::@t<%0>
    %4 = irdl.any_of(%0, %1)
    %5 = irdl.all_of(%2, %4)
    %6 = irdl.c_pred "x"
    %7 = irdl.region
    %8 = irdl.region(%0) with size 2
    %9 = irdl.region()
    irdl.operands(a: %0, b: optional %3, c: variadic %5)
    irdl.results()
    irdl.attributes {"q" = %6}
    irdl.regions(r: %7, s: %8, t: %9)
  }
}

// -----

// An empty list of attributes.
irdl.dialect @d {
  irdl.operation @a {
    irdl.attributes
  }
}

// -----

// Arguments that do not constrain.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    %1 = "irdl.region"(%0) : (!irdl.attribute) -> !irdl.region
  }
}
// LLVM differs: it prints the custom form, which loses the operands

// -----

// A name that is no keyword.
irdl.dialect @d {
  irdl.type @t {
    %0 = irdl.any
    "irdl.parameters"(%0) <{names = ["2d"]}> : (!irdl.attribute) -> ()
  }
}
// LLVM differs: it prints the custom form, which it cannot read
