//! Semantic tokens.

use std::sync::atomic::{AtomicU64, Ordering};

use mlir_ide::{Highlight, HighlightKind};
use mlir_workspace::Span;
use parking_lot::Mutex;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::backend::Request;

const TYPES: [(HighlightKind, &str); 12] = [
    (HighlightKind::Op, "method"),
    (HighlightKind::Value, "variable"),
    (HighlightKind::Argument, "parameter"),
    (HighlightKind::Block, "label"),
    (HighlightKind::Symbol, "function"),
    (HighlightKind::Type, "type"),
    (HighlightKind::Attribute, "macro"),
    (HighlightKind::Property, "property"),
    (HighlightKind::Keyword, "keyword"),
    (HighlightKind::Number, "number"),
    (HighlightKind::String, "string"),
    (HighlightKind::Comment, "comment"),
];

const MODIFIERS: [&str; 3] = ["definition", "readonly", "opaque"];

/// A token is this many numbers in a message.
const NUMBERS: u32 = 5;

/// The last answer for a whole file, which the next may be told as a change to.
#[derive(Default)]
pub struct SentTokens(Mutex<SemanticTokens>);

pub fn options() -> SemanticTokensOptions {
    let legend = SemanticTokensLegend {
        token_types: TYPES.map(|(_, name)| SemanticTokenType::new(name)).into(),
        token_modifiers: MODIFIERS.map(SemanticTokenModifier::new).into(),
    };
    SemanticTokensOptions {
        legend,
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Delta { delta: Some(true) }),
        ..Default::default()
    }
}

pub fn full(request: &Request, _: &SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
    Ok(Some(encode_file(request).0.into()))
}

pub fn delta(request: &Request, params: &SemanticTokensDeltaParams) -> Result<Option<SemanticTokensFullDeltaResult>> {
    let (new, old) = encode_file(request);
    if old.result_id.as_ref() != Some(&params.previous_result_id) {
        return Ok(Some(new.into()));
    }
    let start = old.data.iter().zip(&new.data).take_while(|(old, new)| old == new).count();
    let removed = &old.data[start..];
    let added = &new.data[start..];
    let kept = removed.iter().rev().zip(added.iter().rev()).take_while(|(old, new)| old == new).count();
    let edit = SemanticTokensEdit {
        start: NUMBERS * start as u32,
        delete_count: NUMBERS * (removed.len() - kept) as u32,
        data: Some(added[..added.len() - kept].to_vec()),
    };
    Ok(Some(SemanticTokensDelta { result_id: new.result_id, edits: vec![edit] }.into()))
}

/// The tokens that it has now, and those that were sent last.
fn encode_file(request: &Request) -> (SemanticTokens, SemanticTokens) {
    static ANSWERS: AtomicU64 = AtomicU64::new(0);
    let result_id = Some(ANSWERS.fetch_add(1, Ordering::Relaxed).to_string());
    let new = SemanticTokens { result_id, ..encode(request, request.document.text().span()) };
    let file = request.snapshot.open.get(&request.document.path);
    let old = file.map(|file| std::mem::replace(&mut *file.sent_tokens.0.lock(), new.clone()));
    (new, old.unwrap_or_default())
}

pub fn in_range(request: &Request, params: &SemanticTokensRangeParams) -> Result<Option<SemanticTokensRangeResult>> {
    Ok(Some(encode(request, request.lines.span(params.range)).into()))
}

fn encode(Request { document, lines, .. }: &Request, span: Span) -> SemanticTokens {
    let mut data = Vec::new();
    // A token is placed from the one before it, or if it is the first of its line, from the line's start.
    let mut previous_line = 0;
    let mut previous_start = 0;
    for highlight in document.highlights(span) {
        if highlight.line != previous_line {
            previous_start = lines.units(highlight.line_start);
        }
        let start = lines.units(highlight.span.start);
        data.push(SemanticToken {
            delta_line: highlight.line - previous_line,
            delta_start: start - previous_start,
            length: lines.units(highlight.span.end) - start,
            token_type: TYPES.iter().position(|(kind, _)| *kind == highlight.kind).unwrap_or(0) as u32,
            token_modifiers_bitset: modifier_bits(&highlight),
        });
        previous_line = highlight.line;
        previous_start = start;
    }
    SemanticTokens { result_id: None, data }
}

fn modifier_bits(highlight: &Highlight) -> u32 {
    // In the order of `MODIFIERS`.
    let modifiers = [highlight.is_definition, highlight.is_constant, highlight.is_opaque];
    modifiers.into_iter().enumerate().filter(|&(_, is_set)| is_set).map(|(bit, _)| 1 << bit).sum()
}
