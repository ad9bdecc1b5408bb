// A dialect name with a dot.
// expected-error @+1 {{'irdl.dialect' op invalid dialect name}}
irdl.dialect @"a.b"

// -----

// An empty name.
irdl.dialect @d {
  // expected-error @+1 {{name of type is empty}}
  irdl.type @""
}
// LLVM differs: it crashes

// -----

// A leading underscore.
irdl.dialect @d {
  // expected-error @+1 {{name of operation should not contain leading or double underscores}}
  irdl.operation @_a
}

// -----

// A dollar in a name.
irdl.dialect @d {
  // expected-error @+1 {{name of attribute must contain only lowercase letters, digits and underscores}}
  irdl.attribute @a$b
}

// -----

// An uppercase name.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{name of operand #0 should not contain uppercase letters}}
    irdl.operands(A: %0)
  }
}

// -----

// A repeated name.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.results' op name of result #1 is a duplicate of the name of result #0}}
    irdl.results(a: %0, a: %0)
  }
}

// -----

// A name in two lists.
irdl.dialect @d {
  // expected-error @+1 {{'irdl.operation' op contains a value named 'a' for both its operands and results}}
  irdl.operation @a {
    %0 = irdl.any
    irdl.operands(a: %0)
    irdl.results(a: %0)
  }
}

// -----

// A repeated list.
irdl.dialect @d {
  // expected-error @+1 {{failed to verify AtMostOneChildOf trait: the operation contains at least two operations of type irdl.results}}
  irdl.operation @a {
    %0 = irdl.any
    irdl.results()
    irdl.results()
  }
}

// -----

// A region of no blocks.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.region' op the number of blocks is expected to be >= 1 but got 0}}
    %1 = irdl.region with size 0
  }
}

// -----

// A base with no sigil.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.base' op the base type or attribute name should start with '!' or '#'}}
    %1 = irdl.base "a"
  }
}

// -----

// A base of nothing.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.base' op the base type or attribute should be specified by either a name or a reference}}
    %1 = irdl.base
  }
}

// -----

// A reference without its dialect.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.base' op symbol '@t' not found}}
    %1 = irdl.base @t
  }
}

// -----

// A reference to an op.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.base' op symbol '@d::@a' does not refer to a type or attribute definition (refers to 'irdl.operation')}}
    %1 = irdl.base @d::@a
  }
}

// -----

// Too few variadicities.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.operands' op the number of operands and their variadicities must be the same, but got 1 and 0 respectively}}
    "irdl.operands"(%0) <{names = ["a"], variadicity = #irdl<variadicity_array[]>}> : (!irdl.attribute) -> ()
  }
}

// -----

// Too few names.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.results' op the number of results and their names must be the same, but got 1 and 0 respectively}}
    "irdl.results"(%0) <{names = [], variadicity = #irdl<variadicity_array[single]>}> : (!irdl.attribute) -> ()
  }
}

// -----

// Too few attribute names.
irdl.dialect @d {
  irdl.operation @a {
    %0 = irdl.any
    // expected-error @+1 {{'irdl.attributes' op the number of attribute names and their constraints must be the same but got 0 and 1 respectively}}
    "irdl.attributes"(%0) <{attributeValueNames = []}> : (!irdl.attribute) -> ()
  }
}
