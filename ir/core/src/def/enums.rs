use std::sync::Arc;

use super::CowStr;
use crate::render::{Writer, is_identifier};
use crate::{Attr, Name, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EnumCase {
    pub keyword: Name,
    pub value: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EnumDef {
    /// The C++ name, which upstream's errors quote.
    pub name: CowStr,
    pub cases: Vec<EnumCase>,
    /// The integer type that a value is stored in.
    pub storage: Type,
    /// What stands between the cases of a bit enum. `None` for a plain one.
    pub separator: Option<Name>,
    /// A case that covers several bits is printed in place of them.
    pub prints_groups: bool,
}

impl EnumDef {
    /// An enum whose cases count from zero.
    pub fn new(name: &'static str, storage: Type, keywords: &[Name]) -> Arc<Self> {
        Self::with_values(name, storage, keywords.iter().copied().zip(0..))
    }

    pub fn with_values(name: &'static str, storage: Type, cases: impl IntoIterator<Item = (Name, u64)>) -> Arc<Self> {
        let cases = cases.into_iter().map(|(keyword, value)| EnumCase { keyword, value }).collect();
        Arc::new(Self { name: name.into(), cases, storage, separator: None, prints_groups: true })
    }

    pub fn bits(name: &'static str, separator: Name, cases: &[(Name, u64)]) -> Arc<Self> {
        let plain = Self::with_values(name, Type::I32, cases.iter().copied());
        Arc::new(Self { separator: Some(separator), ..Arc::unwrap_or_clone(plain) })
    }

    pub fn attr(&self, value: u64) -> Attr {
        Attr::int(self.storage, value)
    }

    pub fn keyword(&self, value: u64) -> Option<Name> {
        self.cases.iter().find(|case| case.value == value).map(|case| case.keyword)
    }

    /// The value of one case, or of a bit enum's cases with separators between them.
    pub fn value(&self, text: &str) -> Option<u64> {
        let case = |keyword: &str| self.cases.iter().find(|case| case.keyword == keyword).map(|case| case.value);
        case(text).or_else(|| text.split(self.separator?.trim()).try_fold(0, |all, one| Some(all | case(one.trim())?)))
    }

    pub fn allows(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => value & !self.cases.iter().fold(0, |all, case| all | case.value) == 0,
            None => self.keyword(value).is_some(),
        }
    }

    /// The case, or the cases of a bit enum joined by its separator.
    pub fn spell(&self, mut value: u64) -> CowStr {
        let separator = match self.separator {
            Some(separator) if value != 0 => separator,
            _ => return self.keyword(value).unwrap_or_default().into(),
        };
        let mut keywords = Vec::new();
        for group in self.cases.iter().rev().filter(|case| self.prints_groups && case.value.count_ones() > 1) {
            if value & group.value == group.value {
                keywords.push(group.keyword);
                value &= !group.value;
            }
        }
        let listed = |case: &&EnumCase| case.value != 0 && value & case.value == case.value;
        keywords.extend(self.cases.iter().filter(listed).map(|case| case.keyword));
        keywords.join(separator).into()
    }

    /// Writes the value as a type's or attribute's parameter.
    pub fn write<'w>(&self, value: u64, writer: &'w mut Writer) -> &'w mut Writer {
        let text = self.spell(value);
        if self.separator.is_some() || is_identifier(&text) {
            writer.text(&text)
        } else {
            writer.string(text.as_bytes())
        }
    }
}
