func.func @region_without_a_block() {
  // expected-error @+1 {{region needs to have at least one block}}
  "scf.execute_region"() ({}) : () -> ()
  return
}

// -----

func.func @region_with_an_argument() {
  // expected-error @+1 {{region cannot have any arguments}}
  scf.execute_region {
  ^bb0(%a: i32):
    scf.yield
  }
  return
}

// -----

func.func @region_yields_another_type(%n: index) {
  // expected-error @+1 {{along control flow edge}}
  %r = scf.execute_region -> i1 {
    scf.yield %n : index
  }
  return
}

// -----

func.func @result_without_else(%c: i1) {
  // expected-error @+1 {{must have an else block if defining values}}
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @case_without_a_region(%i: index) {
  // expected-error @+1 {{has 0 case regions but 1 case values}}
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @repeated_case(%i: index) {
  // expected-error @+1 {{has duplicate case value: 1}}
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @default_ends_with_another_op(%i: index) {
  // expected-error @+1 {{expected region to end with scf.yield, but got ub.unreachable}}
  "scf.index_switch"(%i) <{cases = array<i64>}> ({
    ub.unreachable
  }) : (index) -> ()
  return
}

// -----

func.func @default_yields_too_few(%i: index) {
  // expected-error @+1 {{expected each region to return 1 values, but default region returns 0}}
  %r = scf.index_switch %i -> i32
  default {
    scf.yield
  }
  return
}

// -----

func.func @case_yields_another_type(%i: index, %x: i32) {
  // expected-error @+1 {{expected result #0 of each region to be 'i32'}}
  %r = scf.index_switch %i -> i32
  case 1 {
    scf.yield %i : index
  }
  default {
    scf.yield %x : i32
  }
  return
}
