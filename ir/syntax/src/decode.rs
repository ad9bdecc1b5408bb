//! From the bytes that people save to text.

use std::io::{Error, Read, Result};
use std::ops::Deref;

use mlir_core::Code;

use crate::{Diagnostic, Kind, Source, Span, Text, limits, whole_tokens};

/// Some of its bytes were not valid, and U+FFFD stands for them.
struct Lossy(String);

impl Deref for Lossy {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Source for Lossy {
    fn is_lossy(&self) -> bool {
        true
    }
}

impl Text {
    /// `size` is a guess.
    pub fn read(source: impl Read, size: usize) -> Result<Self> {
        let too_large = || Error::other("it is larger than the limit of 2 GiB");
        if size >= limits::FILE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size);
        if source.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)? == limits::FILE_BYTES {
            return Err(too_large());
        }
        if bytes.starts_with(b"ML\xEFR") {
            return Err(Error::other("it is MLIR bytecode; `mlir-opt FILE -o TEXT.mlir` gives its text"));
        }
        // What is UTF-8 already is taken over, since a copy would double the memory for a huge file.
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if !text.starts_with('\u{feff}') => return Ok(Self::new(text)),
            Ok(text) => text.into_bytes(),
            Err(error) => error.into_bytes(),
        };
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
        Ok(if is_lossy { Self::of(Lossy(text.into_owned())) } else { Self::new(text) })
    }

    /// An error for each token whose bytes were not valid, since printing it would change the IR.
    pub(crate) fn lost_bytes(&self, span: Span) -> Vec<Diagnostic> {
        const MESSAGE: &str = "this holds bytes that are not UTF-8; save the file as UTF-8, or write each as `\\XX`";
        if !self.is_lossy() {
            return Vec::new();
        }
        let source = self.slice(span);
        let lossy =
            whole_tokens(&source).filter(|token| token.kind != Kind::Comment && token.text.contains('\u{fffd}'));
        lossy.map(|token| Diagnostic::new(Code::Syntax, token.span().shifted(span.start), MESSAGE)).collect()
    }
}
