//! Reads the case files, and rewrites the results in them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

pub const SEPARATOR: &str = "// -----\n";
const RESULT_PREFIX: &str = "// |";

/// One section of a file.
pub struct Case {
    pub path: PathBuf,
    /// Of the section in its file, counted from one.
    first_line: usize,
    pub text: String,
    pub errors: Vec<ExpectedError>,
    pub rewrites: Vec<ExpectedRewrite>,
    /// It has an `LLVM differs:` comment.
    pub differs_from_llvm: bool,
}

pub struct ExpectedError {
    /// In the section, counted from one.
    pub line: usize,
    pub text: String,
}

pub struct ExpectedRewrite {
    pub pipeline: String,
    /// `None` if the pipeline must change nothing.
    pub result: Option<String>,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

pub fn folder(name: &str) -> PathBuf {
    repository().join("ir/dialects/tests/cases").join(name)
}

/// The files below a folder that have this extension, in order.
pub fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files = Vec::new();
    for path in entries.map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_below(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The pipeline of an `// after PIPELINE:` line.
fn pipeline_with_result(line: &str) -> Option<&str> {
    line.strip_prefix("// after ")?.strip_suffix(':')
}

impl Case {
    pub fn all_in(folder_name: &str) -> Vec<Self> {
        files_below(&folder(folder_name), "mlir").iter().flat_map(|path| Self::all_of(path)).collect()
    }

    pub fn all_of(path: &Path) -> Vec<Self> {
        let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let mut first_line = 1;
        let mut cases = Vec::new();
        for section in text.split(SEPARATOR) {
            cases.push(Self::read(path, first_line, section));
            first_line += section.lines().count() + 1;
        }
        cases
    }

    pub fn read(path: &Path, first_line: usize, text: &str) -> Self {
        static EXPECTED_ERROR: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"// expected-error (?:@\+(\d+) )?\{\{(.+)\}\}$").unwrap());
        let mut case = Self {
            path: path.to_owned(),
            first_line,
            text: text.to_owned(),
            errors: Vec::new(),
            rewrites: Vec::new(),
            differs_from_llvm: text.contains("// LLVM differs: "),
        };
        for (number, line) in (1..).zip(text.lines()) {
            if line.contains("// expected-") {
                let parts = EXPECTED_ERROR.captures(line).unwrap_or_else(|| panic!("{case}: cannot read {line}"));
                let distance: usize = parts.get(1).map_or(0, |digits| digits.as_str().parse().unwrap());
                case.errors.push(ExpectedError { line: number + distance, text: parts[2].to_owned() });
            } else if let Some(pipeline) = pipeline_with_result(line) {
                let result_lines = text.lines().skip(number).map_while(|line| line.strip_prefix(RESULT_PREFIX));
                let result = result_lines.map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect();
                case.rewrites.push(ExpectedRewrite { pipeline: pipeline.to_owned(), result: Some(result) });
            } else if let Some(pipeline) = line.strip_prefix("// unchanged by ") {
                case.rewrites.push(ExpectedRewrite { pipeline: pipeline.to_owned(), result: None });
            }
        }
        case
    }

    /// Its text, with what `result_of` gives under each `// after PIPELINE:` line.
    pub fn with_results(&self, result_of: impl Fn(&str) -> String) -> String {
        let mut text = String::new();
        for line in self.text.lines().filter(|line| !line.starts_with(RESULT_PREFIX)) {
            text += &format!("{line}\n");
            let result = pipeline_with_result(line).map(&result_of).unwrap_or_default();
            text.extend(result.lines().map(|line| format!("{RESULT_PREFIX} {line}\n")));
        }
        text
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.path.strip_prefix(repository()).unwrap().display(), self.first_line)
    }
}
