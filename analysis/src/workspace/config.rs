//! `mlir-analyzer.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use crate::Level;

pub const CONFIG_FILE: &str = "mlir-analyzer.toml";

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// The dialects that may go without a definition; `*` for all.
    pub allow_unregistered: Vec<String>,
    /// By diagnostic code.
    pub severity: BTreeMap<String, Level>,
    /// The options of the canonicalizer in "Canonicalize selection".
    pub canonicalize: toml::Table,
    /// Pipelines that are offered as code actions.
    pub pipelines: Vec<String>,
    /// Files of PDL patterns that join canonicalization.
    pub patterns: Vec<PathBuf>,
    /// What its paths are relative to.
    #[serde(skip)]
    pub folder: PathBuf,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        toml::from_str(text)
    }

    /// The canonicalizer with its options, as a pipeline spells it.
    pub(crate) fn canonicalizer(&self) -> String {
        fn spell(value: &toml::Value) -> String {
            match value {
                toml::Value::String(text) => text.clone(),
                toml::Value::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join(","),
                other => other.to_string(),
            }
        }
        let options: Vec<String> =
            self.canonicalize.iter().map(|(name, value)| format!("{name}={}", spell(value))).collect();
        format!("canonicalize{{{}}}", options.join(" "))
    }
}
