//! `explain`: what a diagnostic code means, from the manual's page on them.

use mlir_core::Code;

const PAGE: &str = include_str!("../../../docs/diagnostics.md");

/// The code's part of the page, heading and all.
pub(super) fn explanation(code: Code) -> Option<String> {
    let section = PAGE.split("\n### ").skip(1).find(|section| section.lines().next() == Some(code.name()))?;
    Some(format!("# {}\n", section.trim_end()))
}

pub(super) fn parse_code(name: &str) -> Result<Code, String> {
    Code::from_name(name).ok_or_else(|| {
        let nearest = mlir_core::nearest(name, Code::ALL.iter().map(|code| code.name()));
        format!("there is no such diagnostic code{}", mlir_syntax::suggestion(nearest))
    })
}
