//! From `Pred` records and other C++ text to expressions, with names looked up among the records.

use std::sync::Arc;

use mlir_core::def::{Form, OpDef, ParamDef};
use mlir_core::intern;
use mlir_syntax::ParamSyntax;

use super::index::{Entity, full_name};
use super::{Importer, Item};
use crate::classes::BuiltinClass;
use crate::cpp::{self, Class, Expr, Scope};

/// A predicate that is longer or deeper is unknown.
const MAX_BYTES: usize = 1 << 17;
const MAX_DEPTH: usize = 64;

/// Appends the C++ of a predicate. `substitutions` are those of the enclosing `SubstLeaves`, the outermost first.
fn write<'a>(
    pred: Item<'a>,
    substitutions: &mut Vec<(&'a str, &'a str)>,
    depth: usize,
    out: &mut String,
) -> Option<()> {
    if depth >= MAX_DEPTH || out.len() >= MAX_BYTES || pred.record.has_errors() {
        return None;
    }
    let substituted = |text: &str, out: &mut String| {
        let mut text = std::borrow::Cow::from(text);
        for (pattern, replacement) in substitutions.iter().rev() {
            if text.matches(pattern).count() * replacement.len() >= MAX_BYTES {
                return None;
            }
            text = text.replace(pattern, replacement).into();
        }
        out.push_str(&text);
        Some(())
    };
    if let Some(text) = pred.record.get("predExpr").as_str() {
        return substituted(text, out);
    }
    let outer = substitutions.len();
    let mut separator = "";
    let mut suffix = String::new();
    match pred.child("kind")?.record.name() {
        "PredCombinerAnd" => {
            out.push_str("(true");
            separator = "&&";
        }
        "PredCombinerOr" => {
            out.push_str("(false");
            separator = "||";
        }
        "PredCombinerNot" => out.push_str("(!"),
        "PredCombinerSubstLeaves" => {
            substitutions.push((pred.text("pattern"), pred.text("replacement")));
            out.push('(');
        }
        "PredCombinerConcat" => {
            out.push('(');
            substituted(pred.text("prefix"), out)?;
            substituted(pred.text("suffix"), &mut suffix)?;
        }
        _ => return None,
    }
    for child in pred.children("children") {
        out.push_str(separator);
        write(child, substitutions, depth + 1, out)?;
    }
    substitutions.truncate(outer);
    out.extend([&suffix, ")"]);
    Some(())
}

impl<'a> Importer<'a> {
    /// The `predicate` of a constraint or trait.
    pub(super) fn predicate(&mut self, owner: Item<'a>, op: Option<&OpDef>) -> Expr {
        let mut text = String::new();
        let written = owner.child("predicate").and_then(|pred| write(pred, &mut Vec::new(), 0, &mut text));
        written.map_or(Expr::Unknown, |()| cpp::parse(&text, self, op))
    }

    pub(super) fn expression(&mut self, text: &str) -> Expr {
        cpp::parse(text, self, None)
    }

    pub(super) fn find(&self, path: &str) -> Option<(Entity, Item<'a>)> {
        self.ods.index.find(path, self.namespace).map(|(entity, handle)| (entity, self.ods.item(handle)))
    }

    /// The builtin class that `path` names, and its short name.
    pub(super) fn builtin_class<'p>(&self, path: &'p str) -> Option<(BuiltinClass, &'p str)> {
        let name = path.trim_start_matches(':');
        let name = name.strip_prefix("mlir::").unwrap_or(name);
        let is_own = |(_, item): (Entity, Item<'_>)| {
            item.text("cppNamespace").trim_start_matches(':') != "mlir"
                && item.child("dialect").is_none_or(|dialect| dialect.text("name") != "builtin")
        };
        let class = BuiltinClass::named(name)?;
        // A project's own class hides MLIR's, unless the name is qualified.
        let is_hidden = name == path && self.find(path).is_some_and(is_own);
        if is_hidden { None } else { Some((class, name)) }
    }
}

impl Scope for Importer<'_> {
    fn class(&mut self, path: &str) -> Class {
        if let Some((class, name)) = self.builtin_class(path) {
            return Class::Builtin { class, name: intern(name), is_certain: name != path };
        }
        match self.find(path) {
            Some((Entity::Type | Entity::Attr, item)) if !item.text("mnemonic").is_empty() => {
                Class::Defined(full_name(item))
            }
            Some((Entity::EnumAttr, item)) => Class::Enum(self.enum_def(item)),
            Some((Entity::Interface, item)) => Class::Interface(intern(item.text("cppInterfaceName"))),
            _ => Class::Unknown,
        }
    }

    fn definition(&mut self, path: &str) -> Option<(Arc<ParamDef>, bool)> {
        let (entity @ (Entity::Type | Entity::Attr), item) = self.find(path)? else { return None };
        let def = self.param_def(item);
        // Where the parser keeps the text, an instance of ours would differ from the same one in a file.
        let is_read = def.extensions.get::<ParamSyntax>().is_some()
            && !def.params.iter().any(|param| matches!(param.constraint.form, Form::Foreign));
        (is_read || def.params.is_empty() && !def.mnemonic().is_empty()).then_some((def, entity == Entity::Type))
    }

    fn constant(&mut self, path: &str) -> Option<i128> {
        let (class, symbol) = path.rsplit_once("::")?;
        let (Entity::Enum, info) = self.find(class)? else { return None };
        case_value(info, symbol).map(i128::from)
    }
}

pub(super) fn case_value(info: Item<'_>, symbol: &str) -> Option<u64> {
    let case = info.children("enumerants").find(|case| case.text("symbol") == symbol)?;
    case.record.get("value").as_int().map(i64::cast_unsigned)
}
