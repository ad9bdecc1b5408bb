//! Runs the `.mlir` files in the folders beside this one, a folder for each dialect. `docs/extending.md` has their format.

mod case;
mod coverage;
mod judge;
mod run;
mod samples;

use case::Case;

#[track_caller]
fn expect_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n"));
}

/// Declares the tests of each folder. The dialects in brackets are those that it must cover.
macro_rules! folders {
    ($($folder:ident [$($dialect:literal),*] $($judged:ident)?,)*) => {
        const FOLDERS: &[(&str, &[&str])] = &[$((stringify!($folder), &[$($dialect),*])),*];

        $(mod $folder {
            use super::*;

            #[test]
            fn each_case_holds() {
                expect_none(run::check_folder(stringify!($folder)));
            }

            #[test]
            fn everything_has_a_case() {
                expect_none(coverage::gaps(stringify!($folder), &[$($dialect),*]));
            }

            #[test]
            fn hoisting_is_as_reviewed() {
                let reviewed = expect_test::expect_file![case::folder(stringify!($folder)).join("hoisting.txt")];
                reviewed.assert_eq(&coverage::hoisting_table(&[$($dialect),*]));
            }

            $(
                #[test]
                #[ignore = "needs LLVM"]
                fn $judged() {
                    expect_none(judge::disagreements(&Case::all_in(stringify!($folder))));
                }
            )?
        })*
    };
}

folders! {
    affine ["affine"] llvm_agrees,
    arith ["arith"] llvm_agrees,
    bufferization ["bufferization"] llvm_agrees,
    builtin ["builtin"] llvm_agrees,
    cf ["cf"] llvm_agrees,
    chlo ["chlo"],
    complex ["complex"] llvm_agrees,
    func ["func"] llvm_agrees,
    index ["index"] llvm_agrees,
    irdl ["irdl"] llvm_agrees,
    linalg ["linalg"] llvm_agrees,
    llvm ["llvm"] llvm_agrees,
    math ["math"] llvm_agrees,
    memref ["memref"] llvm_agrees,
    pdl ["pdl"] llvm_agrees,
    scf ["scf"] llvm_agrees,
    sdy ["sdy"],
    stablehlo ["stablehlo"],
    tensor ["tensor"] llvm_agrees,
    ub ["ub"] llvm_agrees,
    vector ["vector"] llvm_agrees,
}

#[test]
fn each_dialect_has_a_folder() {
    use mlir_core::def::Dialects;
    let mut covered: Vec<&str> = FOLDERS.iter().flat_map(|(_, dialects)| dialects.iter().copied()).collect();
    covered.sort_unstable();
    assert_eq!(covered, mlir_dialects::Builtins.names());
}

#[test]
fn the_case_in_the_guide_holds() {
    let guide = case::repository().join("docs/extending.md");
    let text = std::fs::read_to_string(&guide).unwrap().replace("\r\n", "\n");
    let (_, from_example) = text.split_once("```mlir\n").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();
    let case = Case::read(&guide, 1, example);
    assert_eq!(case.rewrites.len(), 1);
    assert_eq!(run::check(&case), Ok(()));
}

#[test]
fn each_shared_message_has_a_case() {
    let cases: Vec<Case> = FOLDERS.iter().flat_map(|(folder, _)| Case::all_in(folder)).collect();
    expect_none(coverage::unreached_messages(&cases, &["ir/dialects/src/common", "ir/core/src/verify"]));
}
