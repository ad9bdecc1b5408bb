//! Every dialect has the same files, and imports only those before it. `docs/extending.md` describes the layout.

use std::fs;
use std::path::{Path, PathBuf};

use mlir_core::def::Dialects;
use mlir_dialects::Builtins;
use regex_lite::Regex;

/// The folders of `src`. Each may import only those before it.
const ORDER: &[&str] = &[
    "common",
    "builtin",
    "ub",
    "func",
    "arith",
    "cf",
    "math",
    "index",
    "complex",
    "llvm",
    "pdl",
    "irdl",
    "affine",
    "memref",
    "tensor",
    "bufferization",
    "scf",
    "vector",
    "linalg",
    "stablehlo",
    "chlo",
    "sdy",
    "conversions",
];

/// The modules that a dialect may have. Each is a file, or a folder of files.
const MODULES: &[&str] = &[
    "ops",
    "types",
    "attributes",
    "views",
    "syntax",
    "verify",
    "interfaces",
    "folds",
    "patterns",
    "versions",
    "support",
    "tests",
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The path of each Rust file below a folder, from that folder and with `/` between its parts.
fn files_below(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            files.extend(files_below(&path).iter().map(|inner| format!("{name}/{inner}")));
        } else if name.ends_with(".rs") {
            files.push(name.to_owned());
        }
    }
    files
}

/// Whether a dialect that has these files may have this one.
fn is_in_layout(file: &str, files: &[String]) -> bool {
    let parts: Vec<&str> = file.trim_end_matches(".rs").split('/').collect();
    match parts[..] {
        [module] => module == "mod" || MODULES.contains(&module),
        [module, _] => MODULES.contains(&module) && files.contains(&format!("{module}/mod.rs")),
        _ => false,
    }
}

/// How many modules lie between the crate's root and the items of a dialect's file.
fn depth(file: &str) -> usize {
    1 + file.split('/').filter(|&part| part != "mod.rs").count()
}

/// The first name of each path that starts at the crate's root, by `crate::` or by `super::` `depth` times.
fn names_from_root(source: &str, depth: usize) -> Vec<String> {
    let comments_and_strings = Regex::new(r#"//.*|'\\?"'|"(?s:[^"\\]|\\.)*""#).unwrap();
    let code = comments_and_strings.replace_all(source, "");
    let root = Regex::new(&format!(r"\b(crate::|(super::){{{depth}}})")).unwrap();
    let token = Regex::new(r"\w+|[{},]").unwrap();

    let mut names = Vec::new();
    for found in root.find_iter(&code) {
        let mut open_braces = 0;
        let mut starts_path = true;
        for token in token.find_iter(&code[found.end()..]).map(|token| token.as_str()) {
            match token {
                "{" => open_braces += 1,
                "}" => open_braces -= 1,
                "," => {}
                name if starts_path => names.push(name.to_owned()),
                _ => {}
            }
            if open_braces == 0 {
                break;
            }
            starts_path = open_braces == 1 && matches!(token, "{" | ",");
        }
    }
    names
}

#[test]
fn each_dialect_has_a_place_in_the_order() {
    let mut ordered: Vec<&str> =
        ORDER.iter().copied().filter(|name| !matches!(*name, "common" | "conversions")).collect();
    ordered.sort_unstable();
    assert_eq!(ordered, Builtins.names());
}

#[test]
fn dialects_have_only_the_files_of_the_layout() {
    let mut strays = Vec::new();
    for dialect in Builtins.names() {
        let files = files_below(&source_folder().join(dialect));
        strays.extend(files.iter().filter(|file| !is_in_layout(file, &files)).map(|file| format!("{dialect}/{file}")));
    }
    assert!(strays.is_empty(), "a dialect's modules are {MODULES:?}, so these files have no place: {strays:#?}");
}

#[test]
fn dialects_import_only_those_before_them() {
    let mut faults = Vec::new();
    for (place, importer) in ORDER.iter().enumerate() {
        let folder = source_folder().join(importer);
        let later = &ORDER[place + 1..];
        for file in files_below(&folder) {
            let source = fs::read_to_string(folder.join(&file)).unwrap();
            for name in names_from_root(&source, depth(&file)) {
                if later.contains(&name.as_str()) {
                    faults.push(format!("{importer}/{file} imports {name}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "move what these share to `common` or to the earlier dialect: {faults:#?}");
}

#[test]
fn files_outside_the_layout_are_found() {
    let files = ["mod.rs", "ops.rs", "rules.rs", "folds/mod.rs", "folds/casts.rs", "folds/a/b.rs", "verify/casts.rs"]
        .map(String::from);
    let strays: Vec<&String> = files.iter().filter(|file| !is_in_layout(file, &files)).collect();
    assert_eq!(strays, ["rules.rs", "folds/a/b.rs", "verify/casts.rs"]);
}

#[test]
fn imports_are_found_in_each_spelling() {
    let source = r#"
        use crate::{arith::{self, flags}, ub};
        use super::views::Load;
        use super::super::memref;
        // crate::linalg
        fn f() { crate::scf::g("crate::vector", x) }
    "#;
    assert_eq!(names_from_root(source, depth("folds.rs")), ["arith", "ub", "memref", "scf"]);
    assert_eq!(names_from_root(source, depth("folds/casts.rs")), ["arith", "ub", "scf"]);
}
