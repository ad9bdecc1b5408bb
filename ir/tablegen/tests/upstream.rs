//! Holds our records against those of `llvm-tblgen --dump-json`.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use mlir_tablegen::{Record, RecordId, Records, SourceFile, Value, evaluate};
use serde_json::Value as Json;

const HEADERS: &str = "/usr/lib/llvm-22/include";

#[derive(Default)]
struct Files(RefCell<HashMap<PathBuf, Option<Arc<SourceFile>>>>);

impl Files {
    fn open(&self, path: PathBuf) -> Option<Arc<SourceFile>> {
        let parse = |path: &PathBuf| Some(SourceFile::parse(path, fs::read_to_string(path).ok()?));
        self.0.borrow_mut().entry(path).or_insert_with_key(parse).clone()
    }

    fn evaluate(&self, root: &Path) -> Records {
        let folders = [Path::new(HEADERS), root.parent().unwrap()];
        let includes = |path: &str, _: &SourceFile| folders.iter().find_map(|folder| self.open(folder.join(path)));
        evaluate(&self.open(root.to_owned()).unwrap(), &includes)
    }
}

fn td_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { td_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "td")).collect()
}

/// Anonymous records are compared by content, since their numbers tell only the order of evaluation.
struct Comparison<'a> {
    dump: &'a Json,
    seen: HashSet<(RecordId, &'a str)>,
}

fn without_anonymous_numbers(text: &str) -> String {
    text.split("anonymous_").map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

impl<'a> Comparison<'a> {
    fn record(&mut self, ours: Record<'_>, name: &'a str) {
        if !self.seen.insert((ours.id(), name)) {
            return;
        }
        let theirs = &self.dump[name];
        let at = format!("{name} at {}", ours.location());
        assert_eq!(without_anonymous_numbers(ours.name()), without_anonymous_numbers(name), "{at}");
        let classes = theirs["!superclasses"].as_array().unwrap().iter().map(|class| class.as_str().unwrap());
        let mut unique = HashSet::new();
        let classes: Vec<_> = classes.filter(|class| unique.insert(*class)).collect();
        assert_eq!(ours.classes().collect::<Vec<_>>(), classes, "{at}");
        let fields = theirs.as_object().unwrap().keys().map(String::as_str).filter(|key| !key.starts_with('!'));
        assert_eq!(ours.fields().map(|field| field.0).collect::<BTreeSet<_>>(), fields.collect(), "{at}");
        for (field, value) in ours.fields() {
            assert!(self.same(value, &theirs[field]), "{field} of {at}: {value} is not {}", theirs[field]);
        }
    }

    fn same(&mut self, ours: Value<'_>, theirs: &'a Json) -> bool {
        match ours {
            Value::Unset => theirs.is_null() || ["var", "varbit", "complex"].iter().any(|kind| theirs["kind"] == *kind),
            Value::Int(value) => *theirs == value,
            Value::String(text) => {
                theirs.as_str().map(without_anonymous_numbers) == Some(without_anonymous_numbers(text))
            }
            Value::Bits(list) | Value::List(list) => theirs.as_array().is_some_and(|theirs| {
                theirs.len() == list.iter().len()
                    && list.iter().zip(theirs).all(|(ours, theirs)| self.same(ours, theirs))
            }),
            Value::Dag(dag) => theirs["args"].as_array().is_some_and(|arguments| {
                let mut pairs = dag.arguments().zip(arguments);
                self.same(dag.operator(), &theirs["operator"])
                    && arguments.len() == dag.arguments().len()
                    && pairs.all(|((name, value), pair)| name == pair[1].as_str() && self.same(value, &pair[0]))
            }),
            Value::Record(record) => theirs["def"].as_str().map(|name| self.record(record, name)).is_some(),
        }
    }
}

/// Returns whether upstream accepts `root`.
fn compare(files: &Files, root: &Path) -> bool {
    let mut command = Command::new("llvm-tblgen-22");
    let output =
        command.args(["--dump-json", "-I", HEADERS, "-I"]).args([root.parent().unwrap(), root]).output().unwrap();
    let records = files.evaluate(root);
    let errors: Vec<_> =
        records.diagnostics().iter().filter(|it| it.is_error()).take(3).map(ToString::to_string).collect();
    let their_errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(errors.is_empty(), output.status.success(), "{}: {errors:#?} {their_errors}", root.display());
    if !errors.is_empty() {
        return false;
    }
    let dump: Json = serde_json::from_slice(&output.stdout).unwrap();
    let named = dump.as_object().unwrap().iter().filter(|(_, record)| record["!anonymous"] == false);
    let ours: BTreeSet<_> = records.defs().filter(|def| !def.is_anonymous()).map(Record::name).collect();
    assert_eq!(ours, named.map(|(name, _)| name.as_str()).collect(), "{}", root.display());
    let mut comparison = Comparison { dump: &dump, seen: HashSet::new() };
    for name in ours {
        comparison.record(records.def(name).unwrap(), name);
    }
    true
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_installed_mlir_file_gives_the_same_records() {
    let files = Files::default();
    let accepted = td_files(&Path::new(HEADERS).join("mlir")).iter().filter(|root| compare(&files, root)).count();
    assert!(accepted > 250, "{accepted}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_rest_of_the_language_gives_the_same_records() {
    assert!(compare(&Files::default(), &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language.td")));
    for root in ["llvm/IR/Intrinsics.td", "llvm/Target/Target.td", "llvm/Frontend/OpenMP/OMP.td"] {
        assert!(compare(&Files::default(), &Path::new(HEADERS).join(root)));
    }
}
