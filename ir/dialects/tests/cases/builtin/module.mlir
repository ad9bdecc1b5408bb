// A name and attributes.
module @outer attributes {my.flag, sym_visibility = "private"} {
  module {
  }
}

// -----

// An attribute of no dialect.
// expected-error @+1 {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'flag'}}
module attributes {flag} {
}
