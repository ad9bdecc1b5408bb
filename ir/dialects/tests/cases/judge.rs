//! Holds each case against `mlir-opt`.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::process::Command;

use regex_lite::Regex;

use crate::case::{Case, SEPARATOR};
use crate::run::{self, body, same};
use crate::samples::uses_samples;

const GENERIC: &str = "--mlir-print-op-generic";

/// What `mlir-opt` prints for a text, or its first error.
type Answer = Result<String, Rejection>;

#[derive(Clone)]
struct Rejection {
    line: usize,
    message: String,
}

/// One thing that a case asks of `mlir-opt`.
struct Question<'a> {
    case: usize,
    text: String,
    /// It holds even of a case that LLVM treats differently, as long as LLVM reads the case at all.
    is_binding: bool,
    check: Box<dyn Fn(Answer) -> Result<(), String> + 'a>,
}

pub fn disagreements(cases: &[Case]) -> Vec<String> {
    let mut by_flag: BTreeMap<String, Vec<Question>> = BTreeMap::new();
    for (index, case) in cases.iter().enumerate() {
        for (flag, question) in questions(index, case) {
            by_flag.entry(flag).or_default().push(question);
        }
    }
    let mut differences = vec![Vec::new(); cases.len()];
    let mut broken_rules = vec![Vec::new(); cases.len()];
    let mut is_read = vec![false; cases.len()];
    for (flag, questions) in &by_flag {
        let texts: Vec<&str> = questions.iter().map(|question| question.text.as_str()).collect();
        for (question, answer) in questions.iter().zip(ask(flag, &texts)) {
            is_read[question.case] |= flag.is_empty() && answer.is_ok();
            let list = if question.is_binding { &mut broken_rules } else { &mut differences };
            list[question.case].extend((question.check)(answer).err());
        }
    }
    let mut faults = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let mut own = if is_read[index] { broken_rules[index].clone() } else { Vec::new() };
        if !case.differs_from_llvm {
            own.append(&mut differences[index]);
        } else if differences[index].is_empty() {
            own.push("it says that LLVM differs, but LLVM agrees".to_owned());
        }
        faults.extend(own.first().map(|fault| format!("{case}: {fault}")));
    }
    faults
}

/// Each with the flag that it is asked under.
fn questions(index: usize, case: &Case) -> Vec<(String, Question<'_>)> {
    if uses_samples(&case.text) {
        return Vec::new();
    }
    let about_case = |check| Question { case: index, text: case.text.clone(), is_binding: false, check };
    if let Some(first) = case.errors.first() {
        let check = move |answer: Answer| match answer {
            Err(theirs) if theirs.line == first.line && theirs.message.contains(&first.text) => Ok(()),
            Err(theirs) => Err(format!("LLVM says on line {}: {}", theirs.line, theirs.message)),
            Ok(_) => Err("LLVM accepts it".to_owned()),
        };
        return vec![(String::new(), about_case(Box::new(check)))];
    }
    // What we cannot read ourselves is reported by the other test.
    let (Ok(module), Ok(marked)) = (run::parse(&case.text), run::with_attribute_on_each_op(&case.text)) else {
        return Vec::new();
    };
    let printed = body(&run::custom(&module));
    let mut questions = vec![(String::new(), about_case(prints("LLVM's printer", printed.clone())))];
    for rewrite in &case.rewrites {
        let expected = rewrite.result.clone().unwrap_or_else(|| printed.clone());
        let flag = format!("--pass-pipeline=builtin.module({})", rewrite.pipeline);
        questions.push((flag, about_case(prints("LLVM's result", expected))));
    }
    let check = prints("LLVM's reading of what we print with an attribute on each op", body(&run::generic(&marked)));
    questions.push((GENERIC.to_owned(), Question { case: index, text: run::custom(&marked), is_binding: true, check }));
    questions
}

fn prints<'a>(what: &'static str, expected: String) -> Box<dyn Fn(Answer) -> Result<(), String> + 'a> {
    Box::new(move |answer| match answer {
        Ok(printed) => same(what, &expected, &body(&printed)),
        Err(theirs) => Err(format!("{what}: line {}: {}", theirs.line, theirs.message)),
    })
}

/// All the texts go to one process, since starting one takes longer than a case does.
fn ask(flag: &str, texts: &[&str]) -> Vec<Answer> {
    let texts: Vec<String> = texts.iter().map(|text| format!("{}\n", text.trim_end())).collect();
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(texts.join(SEPARATOR).as_bytes()).unwrap();
    input.rewind().unwrap();
    let mut command = Command::new("timeout");
    command.args([
        "60",
        "mlir-opt-22",
        "--split-input-file",
        "--allow-unregistered-dialect",
        "--mlir-print-local-scope",
    ]);
    if !flag.is_empty() {
        command.arg(flag);
    }
    let output = command.env("LLVM_DISABLE_SYMBOLIZATION", "1").stdin(input).output().unwrap();
    assert_ne!(output.status.code(), Some(127), "mlir-opt-22 is not installed");
    if !matches!(output.status.code(), Some(0 | 1)) {
        return match texts.len() {
            1 => vec![Err(Rejection { line: 0, message: "it crashes or hangs".to_owned() })],
            count => {
                let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
                texts.chunks(count.div_ceil(2)).flat_map(|half| ask(flag, half)).collect()
            }
        };
    }
    // LLVM's verifier caches a named linalg op's maps on it, and the generic form shows them.
    let cache = Regex::new(r"linalg\.memoized_indexing_maps = \[[^\]]*\], ").unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let printed = cache.replace_all(&printed, "");
    let mut printed = printed.split(SEPARATOR);
    let rejections = rejections(&String::from_utf8_lossy(&output.stderr), &texts);
    let answer = |rejection: Option<Rejection>| match printed.next().unwrap_or_default() {
        "" => Err(rejection.unwrap_or(Rejection { line: 0, message: "an error with no place".to_owned() })),
        text => Ok(text.to_owned()),
    };
    rejections.into_iter().map(answer).collect()
}

/// The first error in each of the texts.
fn rejections(errors: &str, texts: &[String]) -> Vec<Option<Rejection>> {
    let mut first_lines = vec![1];
    for text in texts {
        first_lines.push(first_lines.last().unwrap() + text.lines().count() + 1);
    }
    let mut found = vec![None; texts.len()];
    let error = Regex::new(r"(?m)^(?:within split at <stdin>:(\d+) offset |<stdin>):(\d+):\d+: error: (.*)$").unwrap();
    for parts in error.captures_iter(errors) {
        let split_line: usize = parts.get(1).map_or(1, |digits| digits.as_str().parse().unwrap());
        let line = split_line + parts[2].parse::<usize>().unwrap() - 1;
        // An error at the end of a text is put on the separator after it.
        let index = (first_lines.partition_point(|&first| first <= line) - 1).min(texts.len() - 1);
        found[index].get_or_insert(Rejection { line: line + 1 - first_lines[index], message: parts[3].to_owned() });
    }
    found
}
