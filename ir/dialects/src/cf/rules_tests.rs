use crate::testing::transforms;

#[track_caller]
fn becomes(before: &str, after: &str) {
    let function = |body| format!("func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {{ {body} }}");
    transforms("canonicalize{test-convergence}", &function(before), &function(after));
}

#[test]
fn two_ways_to_one_block_become_a_select() {
    becomes(
        "cf.cond_br %c, ^hop, ^end(%y : i8) ^hop: cf.br ^end(%x : i8) ^end(%r: i8): return %r : i8",
        "%r = arith.select %c, %x, %y : i8 return %r : i8",
    );
}

#[test]
fn a_second_test_of_the_same_value_is_decided() {
    becomes(
        "cf.switch %x : i8, [default: ^no, 1: ^again, 2: ^no]
         ^again: cf.switch %x : i8, [default: ^no, 1: ^yes]
         ^yes: return %x : i8
         ^no: return %y : i8",
        "cf.switch %x : i8, [default: ^no, 1: ^yes] ^yes: return %x : i8 ^no: return %y : i8",
    );
}

#[test]
fn an_endless_loop_of_jumps_settles() {
    let text = "cf.cond_br %c, ^a, ^b ^a: cf.br ^b ^b: cf.br ^a";
    becomes(text, text);
}
