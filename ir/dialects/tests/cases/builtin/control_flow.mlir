func.func @too_few_block_operands() {
  // expected-error @+1 {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^end
^end(%a: i8):
  return
}

// -----

func.func @block_operand_type(%x: i8) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^end(%x : i8)
^end(%a: i16):
  return
}

// -----

func.func @too_few_region_results() {
  // expected-error @+1 {{'scf.execute_region' op along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = scf.execute_region -> i8 {
    scf.yield
  }
  return
}

// -----

func.func @region_result_type(%x: i8) {
  // expected-error @+1 {{'scf.execute_region' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i8' should match successor input type #0 'i16'}}
  %0 = scf.execute_region -> i16 {
    scf.yield %x : i8
  }
  return
}

// -----

func.func @used_before_its_definition() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "my.use"(%0) : (i8) -> ()
  %0 = ub.poison : i8
  return
}

// -----

func.func @defined_on_one_path(%p: i1) -> i8 {
  cf.cond_br %p, ^yes, ^end
^yes:
  %0 = ub.poison : i8
  cf.br ^end
^end:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  return %0 : i8
}

// -----

// A value from outside an isolated op.
%0 = ub.poison : i8
"func.func"() <{sym_name = "isolated", function_type = () -> i8}> ({
  // expected-error @+1 {{'func.return' op using value defined outside the region}}
  func.return %0 : i8
}) : () -> ()
