//! What can be folded: regions, blocks, runs of comments and aliases, and sections.

use mlir_syntax::{EventKind, Span, View};

use crate::Document;

/// Lines, from zero. The first stays visible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fold {
    pub first_line: u32,
    pub last_line: u32,
    pub kind: FoldKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FoldKind {
    Code,
    Comment,
    Section,
}

impl Fold {
    fn without_last_line(self) -> Self {
        Self { last_line: self.last_line.saturating_sub(1), ..self }
    }
}

impl Document<'_> {
    pub fn folds(&self) -> Vec<Fold> {
        let view = self.parse.view();
        let mut folds = self.line_runs();
        for segment in 0..self.parse.segments.len() as u32 {
            self.fold_regions_and_blocks(&view, segment, &mut folds);
        }
        for section in self.parse.sections.iter().filter(|section| !section.header.is_empty()) {
            folds.push(self.fold(section.header.to(section.span), FoldKind::Section).without_last_line());
        }
        folds.retain(|fold| fold.last_line > fold.first_line);
        folds.sort_unstable();
        folds
    }

    fn fold(&self, span: Span, kind: FoldKind) -> Fold {
        Fold { first_line: self.text().line_of(span.start), last_line: self.text().line_of(span.end), kind }
    }

    fn fold_regions_and_blocks(&self, view: &View, segment: u32, folds: &mut Vec<Fold>) {
        let placed = &self.parse.segments[segment as usize];
        let mut open_braces = Vec::new();
        for event in &placed.data.events {
            let span = event.span.shifted(placed.start);
            match event.kind {
                EventKind::Enter { .. } => open_braces.push(span),
                EventKind::Exit => {
                    if let Some(open) = open_braces.pop()
                        && !open.is_empty()
                    {
                        // The closing brace stays visible, as the op may go on after it.
                        folds.push(self.fold(open.to(span), FoldKind::Code).without_last_line());
                    }
                }
                EventKind::Label(block) => {
                    if let Some(last) = view.segment(segment).block(block).last_op()
                        && self.is_written(last)
                    {
                        folds.push(self.fold(span.to(self.span_of(last)), FoldKind::Code));
                    }
                }
                _ => {}
            }
        }
    }

    /// Runs of lines that begin with a comment, or with an alias's definition.
    fn line_runs(&self) -> Vec<Fold> {
        let mut runs: Vec<Fold> = Vec::new();
        for (line, number) in self.text().rope().lines().zip(0..) {
            let Some(kind) = kind_of_run(line.bytes()) else { continue };
            match runs.last_mut() {
                Some(run) if run.kind == kind && run.last_line + 1 == number => run.last_line = number,
                _ => runs.push(Fold { first_line: number, last_line: number, kind }),
            }
        }
        runs
    }
}

fn kind_of_run(mut line: impl Iterator<Item = u8>) -> Option<FoldKind> {
    let first = line.next()?;
    if matches!(first, b'#' | b'!') {
        return Some(FoldKind::Code);
    }
    let mut text = std::iter::once(first).chain(line).skip_while(|byte| matches!(byte, b' ' | b'\t'));
    let is_comment = text.next()? == b'/';
    // `// -----` begins a section, which has a fold of its own.
    (is_comment && text.nth(2) != Some(b'-')).then_some(FoldKind::Comment)
}
