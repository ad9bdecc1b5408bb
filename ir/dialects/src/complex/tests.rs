use crate::testing::{Function, round_trip};

const F: Function = Function { arguments: "%a: complex<f32>, %b: complex<f32>, %x: f32, %n: i64" };

#[test]
fn prints_constants() {
    round_trip(
        "%cst = complex.constant [1.000000e+00, 2.000000e+00] \
         {note = #complex.number<:f32 1.000000e+00, 5.000000e-01> : complex<f32>} : complex<f64>
         %0 = complex.abs %cst fastmath<fast> : complex<f64>",
    );
}

#[test]
fn rejects_parts_of_the_wrong_type() {
    F.rejects(&[
        ("%0 = complex.constant [1.0, 2.0] : complex<f32>", "element types ('f64', 'f64') to match"),
        ("%0 = complex.bitcast %a : complex<f32> to i32", "casting bitwidths do not match"),
    ]);
}

#[test]
fn rewrites_only_what_is_exact_or_allowed() {
    F.canonicalizes(&[
        (
            "%0 = complex.create %x, %x : complex<f32>\n%1 = complex.neg %0 : complex<f32>
             %r = complex.im %1 : complex<f32>\n-> f32",
            "%r = arith.negf %x : f32",
        ),
        (
            "%0 = complex.bitcast %n : i64 to complex<f32>\n%r = complex.bitcast %0 : complex<f32> to f64\n-> f64",
            "%r = arith.bitcast %n : i64 to f64",
        ),
        (
            "%0 = complex.sub %a, %b : complex<f32>\n%1 = complex.add %0, %b fastmath<fast> : complex<f32>
             %r = complex.re %1 : complex<f32>\n-> f32",
            "%r = complex.re %a : complex<f32>",
        ),
    ]);
    F.keeps(&["%0 = complex.sub %a, %b : complex<f32>\n%r = complex.add %0, %b : complex<f32>\n-> complex<f32>"]);
}
