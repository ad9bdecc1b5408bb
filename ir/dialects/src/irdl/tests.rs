use crate::testing::{rejects, round_trip};

#[test]
fn every_op_round_trips() {
    round_trip(
        r#"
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
        }"#,
    );
}

#[test]
fn faulty_definitions_are_rejected() {
    for (body, message) in [
        ("irdl.operands(A: %0)", "name of operand #0 should not contain uppercase letters"),
        ("irdl.results(a: %0, a: %0)", "name of result #1 is a duplicate of the name of result #0"),
        ("irdl.operands(a: %0)\nirdl.results(a: %0)", "named 'a' for both its operands and results"),
        ("irdl.results()\nirdl.results()", "at least two operations of type irdl.results"),
        ("%1 = irdl.region with size 0", "expected to be >= 1 but got 0"),
        ("%1 = irdl.base \"a\"", "should start with '!' or '#'"),
        ("%1 = irdl.base @t", "symbol '@t' not found"),
        ("%1 = irdl.base @d::@a", "refers to 'irdl.operation'"),
    ] {
        rejects(
            &format!("irdl.dialect @d {{\nirdl.type @t\nirdl.operation @a {{\n%0 = irdl.any\n{body}\n}}\n}}"),
            message,
        );
    }
}
