use crate::testing::{rejects, round_trip};

#[test]
fn prints_patterns() {
    round_trip(
        r#"pdl.pattern @swap : benefit(2) {
             %0 = types
             %1 = operands
             %2 = attribute = 1 : i32
             %3 = operation "a.b"(%1 : !pdl.range<value>)  {"n" = %2} -> (%0 : !pdl.range<type>)
             %4 = results 1 of %3  -> !pdl.value
             rewrite %3 {
               %5 = range %4, %1 : !pdl.value, !pdl.range<value> 
               replace %3 with(%5 : !pdl.range<value>)
             }
           }"#,
    );
}

#[test]
fn rejects_what_upstream_does() {
    for (body, error) in [
        ("%a = operand\n%r = operation\nrewrite %r with \"f\"", "'pdl.operand' op expected a bindable user"),
        (
            "%a = operation\n%b = operation\nrewrite %a with \"f\"(%b : !pdl.operation)",
            "must form a connected component",
        ),
        ("%r = operation\nrewrite %r {\n%n = operation\n}", "must have an operation name when nested"),
        ("rewrite with \"f\"", "must contain at least one `pdl.operation`"),
    ] {
        rejects(&format!("pdl.pattern : benefit(1) {{\n{body}\n}}"), error);
    }
}
