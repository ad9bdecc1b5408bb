//! Markdown, for a client that would show its marks as they are.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

pub fn from_markdown(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(part) | Event::Code(part) | Event::Html(part) | Event::InlineHtml(part) => text += &part,
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Start(Tag::Item) => {
                end_with(&mut text, "\n");
                text += "- ";
            }
            // A list or a block of code belongs to the line that introduces it.
            Event::Start(Tag::CodeBlock(_)) => end_with(&mut text, "\n"),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::List(_)) => {
                end_with(&mut text, "\n\n");
            }
            _ => {}
        }
    }
    text.trim_end().to_owned()
}

/// In place of the line breaks that it ends with.
fn end_with(text: &mut String, breaks: &str) {
    text.truncate(text.trim_end_matches('\n').len());
    if !text.is_empty() {
        text.push_str(breaks);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn marks_go_and_text_stays() {
        let markdown =
            "```mlir\na.b : tensor<*xf32>\n```\n\n**Operands**\n- `lhs`: a \\<b\\>\n- ``c`d``\n\n---\n\nMore.";
        assert_eq!(super::from_markdown(markdown), "a.b : tensor<*xf32>\n\nOperands\n- lhs: a <b>\n- c`d\n\nMore.");
    }
}
