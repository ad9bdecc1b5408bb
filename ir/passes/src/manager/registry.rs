//! Passes by name, and the text of pipelines.

use std::cell::Cell;
use std::sync::Arc;

use mlir_core::{Name, intern, nearest};

use super::options::split;
use super::{OptionInfo, Options, Pass, Pipeline, Step};

type Create = fn(&Options, &Registry) -> Result<Arc<dyn Pass>, String>;

#[derive(Clone, Copy)]
pub struct PassInfo {
    /// As in pipelines: `canonicalize`.
    pub argument: Name,
    /// As in IR dumps: `Canonicalizer`.
    pub name: Name,
    pub summary: &'static str,
    pub options: &'static [OptionInfo],
    pub create: Create,
}

/// By default it has the passes of this crate.
#[derive(Clone)]
pub struct Registry {
    pub passes: Vec<PassInfo>,
    /// A user's own, which take no options.
    pub own: Vec<(Name, Arc<dyn Pass>)>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { passes: crate::passes::ALL.to_vec(), own: Vec::new() }
    }
}

const MAX_DEPTH: usize = 64;

thread_local! {
    /// Pipelines nest through options too, by way of each pass's `create`.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known).map_or(String::new(), |near| format!("; did you mean '{near}'?"))
}

impl Registry {
    pub fn get(&self, argument: &str) -> Result<&PassInfo, String> {
        self.passes.iter().find(|pass| pass.argument == argument).ok_or_else(|| {
            let hint = did_you_mean(
                argument,
                self.passes.iter().map(|pass| pass.argument).chain(self.own.iter().map(|(name, _)| *name)),
            );
            format!("'{argument}' does not refer to a registered pass or pass pipeline{hint}")
        })
    }

    /// One pass, with options such as `top-down=false max-iterations=3`.
    pub fn pass(&self, argument: &str, options: &str) -> Result<Step, String> {
        let registered = self.get(argument);
        if registered.is_err()
            && let Some((name, pass)) = self.own.iter().find(|(name, _)| *name == argument)
        {
            Options::parse(&[], options).map_err(|error| format!("{argument}: {error}"))?;
            return Ok(Step::Pass { name, argument: name, pass: pass.clone() });
        }
        let info = registered?;
        let options = Options::parse(info.options, options).map_err(|error| format!("{argument}: {error}"))?;
        Ok(Step::Pass { name: info.name, argument: info.argument, pass: (info.create)(&options, self)? })
    }

    /// A pipeline with its anchor: `builtin.module(func.func(canonicalize{top-down=false},cse))`.
    pub fn anchored_pipeline(&self, text: &str) -> Result<Pipeline, String> {
        match &self.pipeline(text)?.steps[..] {
            [Step::Nested(pipeline)] => Ok(pipeline.clone()),
            _ => Err("expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'"
                .into()),
        }
    }

    /// Steps with commas between them, to run on any op: `canonicalize,func.func(cse)`.
    pub fn pipeline(&self, text: &str) -> Result<Pipeline, String> {
        if DEPTH.get() == MAX_DEPTH {
            return Err(format!("the pipeline nests more than {MAX_DEPTH} deep"));
        }
        DEPTH.set(DEPTH.get() + 1);
        let steps = split(text, |c| c == ',').and_then(|steps| steps.into_iter().map(|step| self.step(step)).collect());
        DEPTH.set(DEPTH.get() - 1);
        Ok(Pipeline { anchor: None, steps: steps? })
    }

    fn step(&self, text: &str) -> Result<Step, String> {
        let (name, rest) = text.split_at(text.find(['(', '{']).unwrap_or(text.len()));
        let within = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
        match (name.trim(), within('(', ')'), within('{', '}')) {
            (anchor, Some(inner), _) => Ok(Step::Nested(Pipeline {
                anchor: (anchor != "any").then(|| intern(anchor)),
                ..self.pipeline(inner)?
            })),
            (name, _, Some(options)) => self.pass(name, options),
            (name, ..) if rest.is_empty() => self.pass(name, ""),
            _ => Err(format!("expected ',' after a pass or pipeline in '{text}'")),
        }
    }
}
