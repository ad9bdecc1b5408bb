use serde_json::json;

use crate::project::Project;

const CLEAN: &str = "// é\nfunc.func @f(%x: i32) -> i32 {\n  %zero = arith.constant 0 : i32\n  // the same\n  %y = arith.addi %x, %zero : i32\n  return %y : i32\n}\n";

fn broken() -> String {
    CLEAN.replace("%y = arith.addi", "%y = arith.addf")
}

#[test]
fn lint_reports_in_a_stable_order_and_honours_ignore_files() {
    let broken = broken();
    let project = Project::new(&[
        ("b/z.mlir", &broken),
        ("a.mlir", &broken),
        ("ok.mlir", CLEAN),
        ("build/x.mlir", &broken),
        (".gitignore", "build"),
    ]);
    let run = project.run("lint --format json .");
    let paths: Vec<_> = run.json()["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| {
            (json!(own["path"].as_str().unwrap().replace('\\', "/")), own["line"].clone(), own["column"].clone())
        })
        .collect();
    assert_eq!(paths, [(json!("./a.mlir"), json!(5), json!(19)), (json!("./b/z.mlir"), json!(5), json!(19))]);
    assert_eq!((run.status, &run.json()["files"], &run.json()["ops"]), (1, &json!(3), &json!(12)));
    let text = project.pipe("lint -", &broken).out;
    assert!(
        text.starts_with("error[constraint]: 'arith.addf' op")
            && text.contains("<stdin>:5:19")
            && !text.contains('\x1b'),
        "{text}"
    );
    assert_eq!(project.run("lint ok.mlir").status, 0);
}

#[test]
fn a_wrong_call_is_status_two_and_names_its_cause() {
    let project = Project::new(&[("empty/notes.txt", "")]);
    project.write("code.mlir", b"ML\xEFR\x0dMLIR22");
    for (call, cause) in [
        ("lint gone.mlir", "gone.mlir"),
        ("lint empty", "no .mlir file"),
        ("lint code.mlir", "bytecode"),
        ("lint --deny sintax .", "did you mean 'syntax'"),
        ("opt --cze -", "--cse"),
    ] {
        let run = project.run(call);
        assert!(run.status == 2 && run.err.contains(cause), "{call}: {}", run.err);
    }
}

#[test]
fn severities_can_be_set_by_code() {
    let project = Project::new(&[("a.mlir", &broken().replace("return %y", "return %x"))]);
    let statuses = [
        "--allow constraint",
        "--warn constraint",
        "--warn constraint --deny warnings",
        "--allow constraint --deny unused-value",
    ];
    assert_eq!(statuses.map(|flags| project.run(&format!("lint {flags} a.mlir")).status), [0, 0, 1, 1]);
    project.write("mlir-analyzer.toml", "[severity]\nconstraint = \"warning\"");
    assert_eq!(project.run("lint --format json a.mlir").json()["diagnostics"][0]["severity"], "warning");
}

#[test]
fn reports_for_ci_are_relative_to_the_repository_and_escaped() {
    let project = Project::new(&[("sub/a,b é.mlir", "%x = arith.negf %missing : f32"), ("sub/mlir-analyzer.toml", "")]);
    let run = |format: &str| {
        project
            .command()
            .current_dir(project.path("sub"))
            .args(["lint", "--format", format, "."])
            .output()
            .unwrap()
            .stdout
    };
    let github = String::from_utf8(run("github")).unwrap();
    assert_eq!(
        github,
        "::error file=sub/a%2Cb é.mlir,line=1,endLine=1,col=17,endColumn=25,title=undefined-value::use of undeclared SSA value name '%25missing'\n"
    );
    let sarif: serde_json::Value = serde_json::from_slice(&run("sarif")).unwrap();
    let run = &sarif["runs"][0];
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "sub/a%2Cb%20%C3%A9.mlir");
    assert_eq!(run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"], "undefined-value");
}

#[test]
fn fix_applies_only_what_has_one_answer() {
    let project = Project::new(&[
        ("a.mlir", &CLEAN.replace("return %y : i32", "return %y : i8")),
        ("b.mlir", &CLEAN.replace(", %zero", ", %zera")),
    ]);
    assert_eq!(project.run("lint --fix --format json .").codes(), ["undefined-value"]);
    assert_eq!(project.read("a.mlir"), CLEAN);
}

#[test]
fn fix_prints_what_it_changed() {
    const CHANGE: &str = "a.mlir:6: fixed type-mismatch: 'i64' is now 'i32'\n";
    let project = Project::new(&[]);
    let fix = |format: &str| {
        project.write("a.mlir", CLEAN.replace("return %y : i32", "return %y : i64"));
        project.run(&format!("lint --fix --format {format} a.mlir"))
    };
    assert_eq!(fix("text").out, format!("{CHANGE}0 errors, 1 fixed in 1 file (4 ops)\n"));
    let run = fix("json");
    assert!(run.err == CHANGE && run.codes().is_empty(), "{}", run.err);
}

#[test]
fn sarif_has_no_more_results_than_github_takes_and_errors_first() {
    let unused: String = (0..25_000).map(|number| format!("  %{number} = ub.poison : i1\n")).collect();
    let project =
        Project::new(&[("a.mlir", &format!("func.func @f() {{\n{unused}  return\n}}\n")), ("b.mlir", &broken())]);
    let run = project.run("lint --warn unused-value --format sarif a.mlir b.mlir");
    let sarif = run.json()["runs"][0].take();
    assert_eq!(sarif["results"].as_array().unwrap().len(), 25_000);
    assert_eq!([&sarif["results"][0]["level"], &sarif["results"][1]["level"]], ["error", "warning"]);
    assert!(sarif["invocations"].to_string().contains("25000 of 25001") && run.err.contains("25000 of 25001"));
    assert_eq!(run.status, 1);
}

#[test]
fn a_failed_opt_leaves_its_output_file_as_it_was() {
    let project = Project::new(&[("out.mlir", "precious")]);
    let run = project.pipe("opt --canonicalize -o out.mlir -", &broken());
    assert!(
        run.status == 1 && run.err.starts_with("<stdin>:5:19: error: ") && project.read("out.mlir") == "precious",
        "{}",
        run.err
    );
    assert_eq!(project.pipe("opt --canonicalize -o out.mlir -", CLEAN).status, 0);
    assert_eq!(
        project.read("out.mlir"),
        "module {\n  func.func @f(%arg0: i32) -> i32 {\n    return %arg0 : i32\n  }\n}\n\n"
    );
}

#[test]
fn opt_verifies_diagnostics() {
    let project = Project::new(&[]);
    let expecting = |text: &str| text.replace("the same", "expected-error @+1 {{floating-point}}");
    let inputs = [expecting(&broken()), expecting(CLEAN), broken()];
    assert_eq!(inputs.each_ref().map(|input| project.pipe("opt -verify-diagnostics", input).status), [0, 1, 1]);
    assert_eq!(inputs.each_ref().map(|input| project.pipe("lint -", input).status), [0, 0, 1]);
}

#[test]
fn opt_edits_in_place_and_keeps_comments() {
    let project = Project::new(&[("a.mlir", CLEAN)]);
    assert!(project.run("opt --canonicalize --diff a.mlir").out.contains("\n-  return %y : i32\n+  return %x : i32\n"));
    assert_eq!(
        (project.read("a.mlir").as_str(), project.run("opt --canonicalize --in-place a.mlir").status),
        (CLEAN, 0)
    );
    assert_eq!(project.read("a.mlir"), "// é\nfunc.func @f(%x: i32) -> i32 {\n  // the same\n  return %x : i32\n}\n");
}

#[test]
fn files_as_people_save_them_give_the_same_result_and_keep_their_bytes() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let project = Project::new(&[("a.mlir", CLEAN)]);
    let untidy = CLEAN.replace("  %y =", "\t%y  =").trim_end().to_owned();
    let printed = project.run("opt a.mlir").out;
    for encode in encodings {
        project.write("a.mlir", encode(&untidy));
        assert_eq!(project.run("opt a.mlir").out, printed);
        assert_eq!(
            ["fmt --check a.mlir", "fmt a.mlir", "fmt --check a.mlir"].map(|call| project.run(call).status),
            [1, 0, 0]
        );
        assert_eq!(std::fs::read(project.path("a.mlir")).unwrap(), encode(CLEAN));
    }
    let latin: Vec<u8> = untidy.chars().map(|c| c as u8).collect();
    project.write("a.mlir", &latin);
    assert_eq!(project.run("opt a.mlir").out, printed);
    assert!(
        project.run("fmt a.mlir").err.contains("will not rewrite")
            && std::fs::read(project.path("a.mlir")).unwrap() == latin
    );
    project.write("a.mlir", b"module attributes {a.b = \"caf\xe9\"} {}");
    let run = project.run("opt a.mlir");
    assert!(run.status == 1 && run.err.starts_with("a.mlir:1:26: error: this holds bytes that are not UTF-8"));
}

#[test]
fn the_parts_of_a_split_file_stand_alone() {
    let text =
        format!("// RUN: split-file %s %t\n//--- a.mlir\n{CLEAN}//--- run.py\nprint('{{')\n//--- b.mlir\n{}", broken());
    assert_eq!(Project::new(&[]).pipe("lint --format json -", &text).codes(), ["constraint"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::new(&[("a.mlir", &format!("{}// -----\n", broken()).repeat(2000))]);
    let mut child = project.command().args(["lint", "a.mlir"]).stderr(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((&*String::from_utf8_lossy(&output.stderr), output.status.code()), ("", Some(1)));
}

#[test]
fn the_op_of_a_dump_may_need_a_parent_that_the_dump_leaves_out() {
    let pattern = "pdl.rewrite with \"name\"\n";
    let codes = |text: &str| Project::new(&[]).pipe("lint --format json -", text).codes();
    assert_eq!(codes(pattern), ["structure"]);
    assert!(codes(&format!("// -----// IR Dump After A (a) //----- //\n{pattern}")).is_empty());
}

#[test]
fn a_test_that_is_run_whole_may_reach_across_its_separators() {
    let text = "!word = i32\n// -----\nfunc.func private @f(!word)\n";
    let codes = |run: &str| Project::new(&[]).pipe("lint --format json -", &format!("{run}\n{text}")).codes();
    assert!(codes("// RUN: mlir-opt %s").is_empty());
    assert_eq!([codes("// RUN: mlir-opt --split-input-file %s"), codes("")], [["undefined-alias"]; 2]);
}

#[test]
fn odd_but_valid_forms_are_accepted() {
    for text in [
        "llvm.func @f() attributes {a} {}",
        "llvm.func @f(!llvm.struct<(!ptr.ptr<#llvm.address_space<3>>)>)",
        "\"llvm.unheard_of\"() : () -> ()\n\"index\"() : () -> ()",
        "func.func @f(%x: !a.tile<f32>) -> !a.tile<i1> { %y = arith.cmpf oeq, %x, %x : !a.tile<f32> return %y : !a.tile<i1> }",
    ] {
        let run = Project::new(&[]).pipe("lint --allow-unregistered-dialect -", text);
        assert_eq!(run.status, 0, "{}", run.out);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_name_from_a_later_mlir_is_a_warning_and_a_typo_an_error() {
    for (name, severity) in [("Builtin_YetToComeAttr", "warning"), ("Builtin_Integr", "error"), ("Mine", "error")] {
        let text = format!("include \"mlir/IR/BuiltinTypes.td\"\ndefvar used = {name};\n");
        let report = Project::new(&[("a.td", &text)]).run("lint --format json a.td").json();
        assert_eq!(report["diagnostics"][0]["severity"], severity, "{report}");
    }
}

#[test]
fn fix_changes_no_name() {
    for (old, new) in [
        ("addi", "adddi"),
        ("constant", "constnat"),
        ("arith.addi", "arit.addi"),
        ("i32\n  return", "i32 overflow<nsww>\n  return"),
    ] {
        let text = CLEAN.replace(old, new);
        let project = Project::new(&[("a.MLIR", &text)]);
        assert_eq!(project.run("lint --fix .").status, 1);
        assert_eq!(project.read("a.MLIR"), text);
    }
}

#[test]
fn fmt_as_a_filter_keeps_a_byte_order_mark() {
    assert_eq!(Project::new(&[]).pipe("fmt -", "\u{feff}  module {\n}\n").out, "\u{feff}module {\n}\n");
}

#[test]
fn a_repository_within_is_not_the_root_of_a_report() {
    let project = Project::new(&[(".git/HEAD", ""), ("a/.git", ""), ("a/x.mlir", "}"), ("b/y.mlir", "}")]);
    let report = project.run("lint --format github .").out;
    assert!(report.contains("file=a/x.mlir,") && report.contains("file=b/y.mlir,"), "{report}");
}

#[test]
fn fmt_leaves_alone_what_is_not_ir() {
    let files =
        [("a.py", "def f():\n    return {}\n"), ("a.properties", "app.name = My   App\n"), ("a.txt", " module {\n}\n")];
    let project = Project::new(&files);
    assert_eq!(files.map(|(name, _)| project.run(&format!("fmt {name}")).status), [2, 2, 0]);
    assert_eq!(files.map(|(name, text)| project.read(name) == text), [true, true, false]);
}

#[test]
fn an_edit_has_the_errors_and_honours_the_flags_of_any_other_call() {
    let project = Project::new(&[("a.mlir", &CLEAN.replace("addi", "adddi"))]);
    assert_eq!(project.run("opt --cse --diff a.mlir").err, project.run("opt --cse a.mlir").err);
    assert_eq!(project.run("opt --cse --diff --mlir-print-ir-after-all a.mlir").status, 2);
    let mistyped = CLEAN.replace("return %y : i32", "return %y : i8");
    project.write("a.mlir", &mistyped);
    project.run("lint --fix --allow type-mismatch a.mlir");
    assert_eq!(project.read("a.mlir"), mistyped);
}

#[test]
fn large_constants_are_printed_in_their_places() {
    let digits = |step: usize| (0..5000).map(|index| format!("{:02x}", index * step % 251)).collect::<String>();
    let [first, second] = [1, 2].map(|step| format!("dense<\"0x{}\"> : tensor<5000xi8>", digits(step)));
    let attrs = |map| format!("module attributes {{a.a = {first}, a.b = {map}, a.c = {second}}} {{\n}}\n");
    let printed = Project::new(&[]).pipe("opt -", &attrs("affine_map<() -> ()>")).out;
    assert_eq!(printed.to_lowercase(), format!("#map = affine_map<() -> ()>\n{}\n", attrs("#map")));
}
