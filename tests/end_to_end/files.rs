//! What the command line does to files, and what it shows of them.

use crate::project::Project;

const UNTIDY: &str = "func.func @f() {\nreturn\n}\n";
const TIDY: &str = "func.func @f() {\n  return\n}\n";
const MISTYPED: &str = "func.func @f(%x: i8) -> i8 {\n  %dead = ub.poison : i1\n     return %x : i16\n}\n";

/// Each with a text that it changes.
fn rewrites() -> [(&'static str, String); 5] {
    let valid = MISTYPED.replace("i16", "i8");
    [
        ("fmt a.mlir", UNTIDY.into()),
        ("fmt a.mlir", valid.clone()),
        ("lint --fix a.mlir", MISTYPED.into()),
        ("opt --canonicalize --in-place a.mlir", valid.clone()),
        ("opt a.mlir -o a.mlir", valid),
    ]
}

fn names(project: &Project) -> Vec<String> {
    let entries = project.root().read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_hard_link_sees_the_new_text() {
    for (call, text) in rewrites() {
        let project = Project::new(&[("a.mlir", &text)]);
        assert_eq!(project.run(call).status, 0);
        let expected = project.read("a.mlir");
        assert_ne!(expected, text);

        project.write("a.mlir", &text);
        std::fs::hard_link(project.path("a.mlir"), project.path("link")).unwrap();
        assert_eq!(project.run(call).status, 0);
        assert_eq!([project.read("a.mlir"), project.read("link")], [&*expected; 2], "{call}");
        assert_eq!(names(&project), [".git", "a.mlir", "link"]);
    }
}

#[test]
fn a_file_may_be_rewritten_under_several_names_at_once() {
    let project = Project::new(&[("a.mlir", UNTIDY)]);
    for number in 0..32 {
        std::fs::hard_link(project.path("a.mlir"), project.path(&format!("{number}.mlir"))).unwrap();
    }
    let run = project.run("fmt .");
    assert_eq!(run.status, 0, "{}", run.err);
    assert_eq!(project.read("31.mlir"), TIDY);
}

#[cfg(unix)]
#[test]
fn the_owner_the_mode_and_extended_attributes_stay() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    for (call, text) in rewrites() {
        let project = Project::new(&[("a.mlir", &text)]);
        let path = project.path("a.mlir");
        // Only root can give a file away, and not every file system has attributes.
        _ = std::os::unix::fs::chown(&path, Some(1234), Some(5678));
        _ = xattr::set(&path, "user.origin", b"exported");
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o754)).unwrap();
        let properties = || {
            let metadata = path.metadata().unwrap();
            (metadata.uid(), metadata.gid(), metadata.mode(), xattr::get(&path, "user.origin").ok())
        };
        let before = properties();
        assert_eq!(project.run(call).status, 0);
        assert_ne!(project.read("a.mlir"), text);
        assert_eq!(properties(), before, "{call}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_or_is_killed_loses_nothing_and_leaves_nothing() {
    let text = format!("{UNTIDY}{}", "// Filler.\n".repeat(1000));
    // A write past the limit kills the process, or fails if that signal is ignored.
    for script in
        ["ulimit -c 0; ulimit -f 1; exec \"$0\" fmt a.mlir", "trap '' XFSZ; ulimit -f 1; exec \"$0\" fmt a.mlir"]
    {
        for is_linked in [false, true] {
            let project = Project::new(&[("a.mlir", &text)]);
            if is_linked {
                std::fs::hard_link(project.path("a.mlir"), project.path(".git/link")).unwrap();
            }
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", script, env!("CARGO_BIN_EXE_mlir-analyzer")]).current_dir(project.root());
            assert!(!shell.output().unwrap().status.success());
            assert_eq!(project.read("a.mlir"), text);
            assert_eq!(names(&project), [".git", "a.mlir"]);
        }
    }
}

#[test]
fn what_pre_commit_names_is_still_excluded() {
    let files = [("mlir-analyzer.toml", "exclude = ['old/']"), ("old/a.mlir", MISTYPED), ("b.mlir", TIDY)];
    let project = Project::new(&files);
    for command in ["lint", "lint --fix", "fmt", "fmt --check"] {
        for named in ["old/a.mlir", "old/a.mlir b.mlir"] {
            assert_eq!(project.run(&format!("{command} --force-exclude {named}")).status, 0);
            let mut hook = project.command();
            hook.env("PRE_COMMIT", "1").args(command.split(' ')).args(named.split(' '));
            assert!(hook.output().unwrap().status.success());
        }
    }
    assert_eq!(project.read("old/a.mlir"), MISTYPED);
    assert!(project.run("lint --force-exclude old/a.mlir b.mlir").out.ends_with("; 1 file excluded\n"));
    assert_eq!(project.run("lint old/a.mlir").status, 1);
}

const DIALECT: &str = "class Dialect { string name = ?; }\ndef A : Dialect { let name = \"a\"; }\n";

/// All that the commands print about a project whose dialect has this after it.
fn printed_with(project: &Project, tail: &str) -> Vec<String> {
    project.write("A.td", format!("{DIALECT}{tail}"));
    project.write("a.mlir", "\"a.x\"() : () -> ()\n");
    let formats = ["text", "json", "sarif", "github"].map(|format| format!("lint --format {format} ."));
    let others = ["lint A.td", "lint --dialects A.td a.mlir", "opt a.mlir", "dialects"].map(str::to_owned);
    let runs = formats.iter().chain(&others).map(|call| project.run(call));
    runs.map(|run| run.out + &run.err).collect()
}

#[test]
fn an_included_file_from_elsewhere_is_not_quoted() {
    let outside = tempfile::tempdir().unwrap();
    let path = outside.path().join("credentials");
    let include = format!("include \"{}\"\n", path.to_str().unwrap().replace('\\', "/"));
    for (text, tail) in [
        ("token = hunter2\n", ""),
        ("def X : hunter2;\n", ""),
        ("include \"hunter2\"\n", ""),
        ("class C<int n> { assert !eq(n, 0), \"hunter2\"; }\n", "def Y : C<1>;\n"),
    ] {
        std::fs::write(&path, text).unwrap();
        let printed = printed_with(&Project::new(&[]), &format!("{include}{tail}"));
        assert!(printed.iter().all(|output| !output.contains("hunter2")), "{printed:#?}");
        assert!(printed[..4].iter().all(|output| output.contains("outside the project")), "{printed:#?}");
    }
    std::fs::write(&path, "token = hunter2\n").unwrap();
    let project = Project::new(&[("mlir-analyzer.toml", &format!("include = ['{}']", outside.path().display()))]);
    assert!(printed_with(&project, &include)[0].contains("token = hunter2"));
}

#[cfg(unix)]
#[test]
fn nor_is_one_that_a_link_leads_to() {
    let outside = Project::new(&[("credentials", "token = hunter2\n")]);
    let project = Project::new(&[]);
    std::os::unix::fs::symlink(outside.path("credentials"), project.path("Linked.td")).unwrap();
    let printed = printed_with(&project, "include \"Linked.td\"\n");
    assert!(printed.iter().all(|output| !output.contains("hunter2")), "{printed:#?}");
    assert!(printed[0].contains("outside the project"), "{printed:#?}");
}
