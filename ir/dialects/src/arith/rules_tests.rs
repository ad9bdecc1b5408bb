use crate::testing::transforms;

/// A function of `%x` and `%y` that returns `%r`, all of one type unless `result` differs.
fn function(input: &str, result: &str, body: &str) -> String {
    let returned = if body.is_empty() { "%x" } else { "%r" };
    format!("func.func @f(%x: {input}, %y: {input}) -> {result} {{ {body} return {returned} : {result} }}")
}

#[track_caller]
fn becomes(input: &str, result: &str, before: &str, after: &str) {
    transforms("canonicalize", &function(input, result, before), &function(input, result, after));
}

#[track_caller]
fn stays(input: &str, result: &str, body: &str) {
    becomes(input, result, body, body);
}

#[test]
fn constants_are_computed_exactly_or_not_at_all() {
    for (op, ty, a, b, expected) in [
        (
            "addi",
            "i128",
            "170141183460469231731687303715884105727",
            "1",
            Some("-170141183460469231731687303715884105728"),
        ),
        ("muli", "vector<2xi8>", "dense<[100, -3]>", "dense<3>", Some("dense<[44, -9]>")),
        ("floordivsi", "i8", "-7", "2", Some("-4")),
        ("ceildivsi", "i8", "-128", "3", Some("-42")),
        ("ceildivui", "i8", "-1", "2", Some("-128")),
        ("remsi", "i8", "-7", "2", Some("-1")),
        ("shrui", "i7", "-1", "6", Some("1")),
        ("divsi", "i8", "-128", "-1", None),
        ("divui", "vector<2xi8>", "dense<4>", "dense<[2, 0]>", None),
        ("shli", "i8", "1", "8", None),
        ("addf", "f8E4M3FN", "1.0", "0.0625", Some("1.0")),
        ("minimumf", "f32", "0.0", "-0.0", Some("-0.0")),
        ("maximumf", "f16", "0x7E00", "1.0", Some("0x7E00")),
        ("maxnumf", "f16", "0x7E00", "1.0", Some("1.0")),
    ] {
        let body =
            format!("%a = arith.constant {a} : {ty} %b = arith.constant {b} : {ty} %r = arith.{op} %a, %b : {ty}");
        becomes(ty, ty, &body, &expected.map_or(body.clone(), |value| format!("%r = arith.constant {value} : {ty}")));
    }
}

#[test]
fn only_an_exact_truncation_folds() {
    let truncate = |value| format!("%a = arith.constant {value} : f32 %r = arith.truncf %a : f32 to f16");
    becomes("f16", "f16", &truncate("0.25"), "%r = arith.constant 0.25 : f16");
    stays("f16", "f16", &truncate("0.3"));
}

#[test]
fn float_identities_mind_signed_zeros_and_nans() {
    becomes("f32", "f32", "%c = arith.constant -0.0 : f32 %r = arith.addf %c, %x : f32", "");
    let zero = "%c = arith.constant 0.0 : f32";
    stays("f32", "f32", &format!("{zero} %r = arith.addf %x, %c : f32"));
    stays("f32", "f32", &format!("{zero} %r = arith.mulf %x, %c fastmath<nnan> : f32"));
    becomes(
        "f32",
        "f32",
        &format!("{zero} %r = arith.mulf %x, %c fastmath<nnan, nsz> : f32"),
        &zero.replace("%c", "%r"),
    );
}

#[test]
fn regrouped_constants_keep_only_the_promises_that_still_hold() {
    let twice = |n| {
        let flags = "overflow<nsw, nuw> : i8";
        format!("%c = arith.constant {n} : i8 %a = arith.addi %x, %c {flags} %r = arith.addi %a, %c {flags}")
    };
    let once = |n, flags| format!("%c = arith.constant {n} : i8 %r = arith.addi %x, %c overflow<{flags}> : i8");
    becomes("i8", "i8", &twice(3), &once(6, "nsw, nuw"));
    becomes("i8", "i8", &twice(100), &once(-56, "nuw"));
}

#[test]
fn casts_cancel_only_where_nothing_was_lost() {
    becomes("i32", "i32", "%a = arith.index_cast %x : i32 to index %r = arith.index_cast %a : index to i32", "");
    stays("index", "index", "%a = arith.index_cast %x : index to i8 %r = arith.index_cast %a : i8 to index");
    let through = |ty| format!("%a = arith.sitofp %x : {ty} to f64 %r = arith.truncf %a : f64 to f32");
    becomes("i32", "f32", &through("i32"), "%r = arith.sitofp %x : i32 to f32");
    stays("i64", "f32", &through("i64"));
}

#[test]
fn a_converted_integer_is_compared_as_one() {
    let compare = |ty, bound| {
        format!(
            "%c = arith.constant {bound} : f32 %a = arith.sitofp %x : {ty} to f32 %r = arith.cmpf olt, %a, %c : f32"
        )
    };
    becomes("i32", "i1", &compare("i32", "2.5"), "%c = arith.constant 2 : i32 %r = arith.cmpi sle, %x, %c : i32");
    becomes("i8", "i1", &compare("i8", "200.0"), "%r = arith.constant true");
    stays("i32", "i1", &compare("i32", "16777216.0"));
}

#[test]
fn converts_to_llvm_with_casts_around() {
    let cast = "builtin.unrealized_conversion_cast";
    let converted =
        format!("%a = {cast} %x : index to i32 %b = llvm.mul %a, %a overflow<nsw> : i32 %r = {cast} %b : i32 to index");
    let square = function("index", "index", "%r = arith.muli %x, %x overflow<nsw> : index");
    transforms("convert-arith-to-llvm{index-bitwidth=32}", &square, &function("index", "index", &converted));
    let on_tensors = function("tensor<2xi8>", "tensor<2xi8>", "%r = arith.addi %x, %y : tensor<2xi8>");
    transforms("convert-arith-to-llvm", &on_tensors, &on_tensors);
}
