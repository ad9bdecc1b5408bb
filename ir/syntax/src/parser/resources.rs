//! A file's metadata: `{-# dialect_resources: { builtin: { key: "0x…" } } #-}`.

use std::sync::Arc;

use mlir_core::{Code, Resource};

use super::elements::hex_digits;
use super::{Parsed, Parser};
use crate::diagnostic::excerpt;
use crate::lexer::Kind;

impl Parser<'_> {
    pub(super) fn metadata(&mut self) {
        if self.delimited::<(), ()>("{-#", "#-}", Self::resource_section).is_err() {
            self.report_failure();
            while !self.at_kind(Kind::End) && self.bump().text != "#-}" {}
        }
    }

    fn resource_section(&mut self) -> Parsed {
        let key = self.token;
        let is_external = match key.text {
            "dialect_resources" => false,
            "external_resources" => true,
            _ if key.kind == Kind::Word => {
                let message = format_args!("unknown key '{}' in file metadata dictionary", excerpt(key.text));
                return self.fail(Code::Syntax, key.span(), message);
            }
            _ => return self.expected("identifier key in file metadata dictionary"),
        };
        self.bump();
        self.expect(":")?;
        self.delimited("{", "}", |parser| {
            let group = parser.keyword()?;
            parser.expect(":")?;
            parser.delimited("{", "}", |parser| parser.resource(is_external, group))
        })
    }

    fn resource(&mut self, is_external: bool, group: &str) -> Parsed {
        let key = self.keyword_or_string()?;
        self.expect(":")?;
        let value = self.token;
        if !(value.kind == Kind::String || matches!(value.text, "true" | "false")) {
            return self.expected("a string, 'true' or 'false'");
        }
        if group == "builtin" && !is_external {
            // A blob begins with its alignment, in four little-endian bytes.
            let alignment =
                hex_digits(value).map(|digits| digits.get(..8).map(|digits| u32::from_str_radix(digits, 16)));
            let problem = match alignment {
                None => Some(""),
                Some(Some(Ok(alignment))) if alignment == 0 || alignment.is_power_of_two() => None,
                Some(_) => Some(" to encode alignment in first 4 bytes"),
            };
            if let Some(problem) = problem {
                let message = format_args!("expected hex string blob for key '{}'{problem}", excerpt(&key));
                return self.fail(Code::InvalidAttribute, value.span(), message);
            }
        }
        let group = self.definitions.name(group);
        let value = Arc::new(self.lexer.text.share(self.bump().span()));
        self.segment.resources.push(Resource { is_external, group, key: key.into(), value });
        Ok(())
    }
}
