//! What can be folded: regions, blocks, runs of comments and aliases, and sections.

use mlir_syntax::{EventKind, Span};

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

impl Document<'_> {
    pub fn folds(&self) -> Vec<Fold> {
        let (text, view) = (self.text(), self.parse.view());
        let fold =
            |span: Span, kind| Fold { first_line: text.line_of(span.start), last_line: text.line_of(span.end), kind };
        // The closing brace stays visible, as the op may go on after it.
        let before_last = |fold: Fold| Fold { last_line: fold.last_line.saturating_sub(1), ..fold };
        let mut folds = self.line_runs();
        for (placed, segment) in self.parse.segments.iter().zip(0..) {
            let mut open = Vec::new();
            for event in &placed.data.events {
                let span = event.span.shifted(placed.start);
                match event.kind {
                    EventKind::Enter { .. } => open.push(span),
                    EventKind::Exit => folds.extend(
                        open.pop()
                            .filter(|open| !open.is_empty())
                            .map(|open| before_last(fold(open.to(span), FoldKind::Code))),
                    ),
                    EventKind::Label(block) => {
                        let last = view.segment(segment).block(block).last_op().map(|last| self.span_of(last));
                        folds.extend(
                            last.filter(|last| !last.is_empty()).map(|last| fold(span.to(last), FoldKind::Code)),
                        );
                    }
                    _ => {}
                }
            }
        }
        let sections = self.parse.sections.iter().filter(|section| !section.header.is_empty());
        folds.extend(sections.map(|section| before_last(fold(section.header.to(section.span), FoldKind::Section))));
        folds.retain(|fold| fold.last_line > fold.first_line);
        folds.sort_unstable();
        folds
    }

    /// Runs of lines that begin with a comment, or with an alias's definition.
    fn line_runs(&self) -> Vec<Fold> {
        let mut runs: Vec<Fold> = Vec::new();
        for (line, number) in self.text().rope().lines().zip(0..) {
            let mut bytes = line.bytes().enumerate().skip_while(|(_, byte)| matches!(byte, b' ' | b'\t'));
            let kind = match (bytes.next(), bytes.nth(2)) {
                (Some((_, b'/')), next) if next.is_none_or(|(_, byte)| byte != b'-') => FoldKind::Comment,
                (Some((0, b'#' | b'!')), _) => FoldKind::Code,
                _ => continue,
            };
            match runs.last_mut().filter(|run| run.kind == kind && run.last_line + 1 == number) {
                Some(run) => run.last_line = number,
                None => runs.push(Fold { first_line: number, last_line: number, kind }),
            }
        }
        runs
    }
}
