//! Semantic tokens.

use mlir_analysis::Span;
use mlir_analysis::ide::HighlightKind;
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

pub fn options() -> SemanticTokensOptions {
    let legend = SemanticTokensLegend {
        token_types: TYPES.map(|(_, name)| SemanticTokenType::new(name)).into(),
        token_modifiers: MODIFIERS.map(SemanticTokenModifier::new).into(),
    };
    SemanticTokensOptions {
        legend,
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

pub fn full(request: &Request, _: &SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
    Ok(Some(encode(request, request.document.text().span()).into()))
}

pub fn in_range(request: &Request, params: &SemanticTokensRangeParams) -> Result<Option<SemanticTokensRangeResult>> {
    Ok(Some(encode(request, request.lines.span(params.range)).into()))
}

fn encode(Request { document, lines, .. }: &Request, span: Span) -> SemanticTokens {
    let (mut line, mut previous, mut data) = (0, 0, Vec::new());
    for highlight in document.highlights(span) {
        if highlight.line != line {
            previous = lines.units(document.text().line_start(highlight.line));
        }
        let start = lines.units(highlight.span.start);
        let modifiers = [highlight.is_definition, highlight.is_constant, highlight.is_opaque];
        data.push(SemanticToken {
            delta_line: highlight.line - std::mem::replace(&mut line, highlight.line),
            delta_start: start - std::mem::replace(&mut previous, start),
            length: lines.units(highlight.span.end) - start,
            token_type: TYPES.iter().position(|(kind, _)| *kind == highlight.kind).unwrap_or(0) as u32,
            token_modifiers_bitset: modifiers.into_iter().rev().fold(0, |bits, is_set| bits << 1 | u32::from(is_set)),
        });
    }
    SemanticTokens { result_id: None, data }
}
