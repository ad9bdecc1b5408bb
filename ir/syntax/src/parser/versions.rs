//! Notes the text that only some versions of MLIR read.

use mlir_core::{Name, NewOp, Version, Versions};

use super::{Parsed, Parser};
use crate::versions::strictness_error;
use crate::{Dependence, Feature, Span};

impl Parser<'_> {
    pub(crate) fn depend(&mut self, span: Span, versions: Versions, feature: Feature) {
        self.segment.dependences.push(Dependence { span: self.relative(span), versions, feature });
    }

    /// Notes that only these versions have the op's syntax from this offset to here.
    pub fn spelled_for(&mut self, versions: Versions, start: u32) {
        self.depend(self.since(start), versions, Feature::Syntax(self.def().name));
    }

    /// `{…}` or nothing, where from some version on the op's inherent attributes have another place.
    pub fn strict_attr_dict(&mut self, op: &mut NewOp, strict_since: Version) -> Parsed {
        let start = self.token.start;
        let spelled = op.attrs.len();
        self.attr_dict(op)?;
        match op.attrs[spelled..].iter().find(|(name, _)| self.def().attr_def(name).is_some()) {
            Some(&(name, _)) => self.misplaced_attribute(name, strict_since, start),
            None => Ok(()),
        }
    }

    /// The dictionary from this offset to here has an attribute that from some version on belongs elsewhere.
    pub(crate) fn misplaced_attribute(&mut self, name: Name, strict_since: Version, start: u32) -> Parsed {
        let lenient = Versions::before(strict_since);
        if lenient.is_empty() {
            return self.error(self.since(start), strictness_error(name));
        }
        self.depend(self.since(start), lenient, Feature::InDictionary(name));
        Ok(())
    }
}
