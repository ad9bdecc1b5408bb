//! Input past a limit gets an error that names it, and input just within one is read, transformed and printed.

use crate::project::Project;

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn shapes(depth: usize) -> Vec<String> {
    let attr = |value: String| format!("\"a.b\"() {{c = {value}}} : () -> ()");
    vec![
        format!(
            "func.func @f(%c: i1) {{\n{}return\n}}",
            nested("scf.if %c {\n", "\"a.b\"() : () -> ()\n", "}\n", depth)
        ),
        nested("\"a.b\"() ({\n", "", "}) : () -> ()\n", depth),
        nested("a.b {\n", "a.c\n", "}\n", depth),
        attr(nested("[", "1", "]", depth)),
        attr(nested("{a = ", "1", "}", depth)),
        attr(nested("tuple<", "i1", ">", depth)),
        attr(nested("!llvm.array<1 x ", "i1", ">", depth / 2)),
        attr(format!("affine_map<(d0) -> ({})>", nested("(", "d0", " floordiv 2)", depth))),
        attr(format!("dense<{}> : tensor<{}i8>", nested("[", "1", "]", depth), "1x".repeat(depth))),
        attr(format!("loc({})", nested("\"a\"(", "unknown", ")", depth))),
        format!("!t0 = i1\n{}", (0..depth).map(|n| format!("!t{} = tuple<!t{n}>\n", n + 1)).collect::<String>()),
    ]
}

#[test]
fn deep_nesting_within_the_limits_works() {
    let project = Project::new(&[]);
    for text in shapes(500) {
        let run =
            project.pipe("opt --builtin-only --allow-unregistered-dialect --inline --canonicalize --cse -", &text);
        assert_eq!(run.status, 0, "{}\n{}", &text[..60], run.err);
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let doubling = |sigil: &str, first: &str, wrap: fn(&str) -> String| {
        format!(
            "{sigil}a0 = {first}\n{}",
            (0..80)
                .map(|n| format!("{sigil}a{} = {}\n", n + 1, wrap(&format!("{sigil}a{n}, {sigil}a{n}"))))
                .collect::<String>()
        )
    };
    let others = [
        doubling("!", "i1", |two| format!("tuple<{two}>")),
        doubling("#", "1", |two| format!("[{two}]")),
        format!("#s = \"{}\"\n#t = [{}#s]\n#u = [{}#t]", "x".repeat(1 << 20), "#s, ".repeat(100), "#t, ".repeat(100)),
        "%a:4000000000 = \"a.b\"() : () -> ()".to_owned(),
        (0..500).map(|n| format!("%a{n}:65000 = a.b\n")).collect(),
        format!("!f = () -> ({}i1)\n{}", "i1, ".repeat(60_000), "\"a.b\"() : !f\n".repeat(500)),
        format!("%a = arith.constant {} : i64", "9".repeat(1 << 20)),
        format!("#m = affine_map<(d0)[s0] -> ({}d0)>", "d0 mod s0 + ".repeat(100_000)),
        format!("%a = arith.constant dense<[{}1]> : tensor<10001xi16777215>", "0, ".repeat(10_000)),
    ];
    let project = Project::new(&[]);
    for text in shapes(20_000).into_iter().chain(others) {
        let codes = project.pipe("lint --builtin-only --allow-unregistered-dialect --format json -", &text).codes();
        assert!(!codes.is_empty() && codes.iter().all(|code| code == "limit"), "{}\n{codes:?}", &text[..30]);
    }
}

#[test]
fn what_would_fold_to_a_huge_constant_stays_as_it_is() {
    let lanes = "vector<100000x100000xi32>";
    let wide = "tensor<40000xi65536>";
    let listed = format!("%a = arith.constant dense<[{}1]> : tensor<40000xi8>", "0, ".repeat(39_999));
    for (ty, operands, op) in [
        ("i16777215", "%a = arith.constant -3 : i16777215", "arith.muli %a, %a : i16777215".to_owned()),
        (wide, &listed, format!("arith.extsi %a : tensor<40000xi8> to {wide}")),
        (
            lanes,
            &format!("%a = arith.constant dense<1> : {lanes}\n%b = arith.constant 2 : i32"),
            format!("vector.insert %b, %a [0, 0] : i32 into {lanes}"),
        ),
    ] {
        let text = format!("func.func @f() -> {ty} {{\n{operands}\n%r = {op}\nreturn %r : {ty}\n}}");
        let run = Project::new(&[]).pipe("opt --sccp --canonicalize -", &text);
        assert!(run.out.contains(op.split(' ').next().unwrap()), "{op}\n{}", run.err);
    }
}
