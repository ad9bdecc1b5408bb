//! Where a format prints spaces. That follows from the order of its elements alone, whichever of them are present.

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    pub(super) const START: Self = Self { wants_space: true, after_punctuation: false };

    /// Each method steps over an element, and says whether a space goes before it.
    pub(super) fn literal(&mut self, text: &str) -> bool {
        let is_tight = match text {
            ">" | ")" | "}" | "]" | "," => true,
            "<" | "(" | "{" | "[" => !self.after_punctuation,
            _ => false,
        };
        let space = self.wants_space && !is_tight;
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation = !text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        space
    }

    pub(super) fn variable(&mut self) -> bool {
        let space = self.wants_space || !self.after_punctuation;
        *self = Self::START;
        space
    }

    /// A dictionary prints its own space.
    pub(super) fn dictionary(&mut self) -> bool {
        self.after_punctuation = false;
        false
    }

    /// `` ` ` ``, or with `explicit` unset, ` `` `.
    pub(super) fn space(&mut self, explicit: bool) -> bool {
        *self = Self { wants_space: false, after_punctuation: !explicit };
        explicit
    }
}

/// Whether the text of a literal is one token.
pub(super) fn is_token(text: &str) -> bool {
    let mut tokens = crate::tokens(text);
    tokens
        .next()
        .is_some_and(|token| token.text == text && matches!(token.kind, crate::Kind::Word | crate::Kind::Punctuation))
}
