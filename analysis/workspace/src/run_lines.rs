//! What the `RUN:` lines of a lit test say. Nothing is run.

use std::path::{Path, PathBuf};

use mlir_syntax::{Span, Splitting, Text};

/// They are looked for in this many bytes at the top.
const HEADER_BYTES: usize = 1 << 16;
const MARKER: &str = "RUN:";

struct RunLine<'a> {
    /// All the text before the marker.
    before: &'a str,
    command: &'a str,
}

fn run_lines(text: &str) -> impl Iterator<Item = RunLine<'_>> {
    let header = &text[..text.floor_char_boundary(HEADER_BYTES)];
    memchr::memmem::find_iter(header.as_bytes(), MARKER).map(|start| RunLine {
        before: &header[..start],
        command: header[start + MARKER.len()..].split(['\n', '\r']).next().unwrap_or_default(),
    })
}

/// Whether the file is a lit test, and does not merely quote one in the description of an op.
pub(crate) fn is_lit_test(text: &str) -> bool {
    const HEADER_LINES: usize = 40;
    run_lines(text).next().is_some_and(|first| {
        let start_of_line = first.before.rsplit(['\n', '\r']).next().unwrap_or_default();
        start_of_line.trim_end() == "//" && first.before.lines().count() <= HEADER_LINES
    })
}

/// The flags that decide how a file is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RunFlags {
    pub(crate) allow_unregistered: bool,
    pub(crate) irdl_files: Vec<PathBuf>,
    pub splitting: Splitting,
    /// It has `RUN` lines, and none of them asks for it to be split.
    pub is_run_whole: bool,
}

impl RunFlags {
    pub fn of(text: &Text, path: &Path) -> Self {
        let header = text.slice(Span::new(0, text.floor_char_boundary(HEADER_BYTES as u32)));
        let commands: Vec<&str> = run_lines(&header).map(|line| line.command).collect();
        let is_run_whole = !commands.is_empty() && !commands.iter().any(|command| command.contains("split"));
        let mut flags = Self { is_run_whole, ..Self::default() };

        let words = commands.iter().flat_map(|command| command.split([' ', '\t', '=', '"', '\'']));
        let mut words = words.filter(|word| !matches!(*word, "" | "\\"));
        while let Some(word) = words.next() {
            match word.trim_start_matches('-') {
                "allow-unregistered-dialect" | "allow-unregistered-dialects" => flags.allow_unregistered = true,
                "split-file" => flags.splitting = Splitting::Parts,
                "irdl-file" => flags.irdl_files.extend(words.next().map(|file| substitute(file, path))),
                _ => {}
            }
        }
        flags
    }
}

/// The path that a word of the test's command means.
fn substitute(word: &str, test: &Path) -> PathBuf {
    let folder = test.parent().unwrap_or(test);
    match word.strip_prefix("%S/").or_else(|| word.strip_prefix("%p/")) {
        Some(rest) => folder.join(rest),
        None if word == "%s" => test.to_owned(),
        None => folder.join(word),
    }
}
