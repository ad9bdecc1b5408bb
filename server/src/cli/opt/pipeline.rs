//! The flags that say which passes to run.

use std::fmt::Write as _;
use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use mlir_core::Name;
use mlir_tools::{PassInfo, Pipeline, Registry};

#[derive(Args)]
#[command(next_help_heading = "Passes")]
pub(super) struct PipelineArgs {
    #[command(flatten)]
    flags: PassFlags,
    /// Run a pipeline such as 'builtin.module(func.func(canonicalize{top-down=false},cse))'
    #[arg(long, short = 'p', value_name = "PIPELINE")]
    pass_pipeline: Option<String>,
    /// Apply the PDL patterns in this file before any pass, and again in each canonicalization
    #[arg(long, value_name = "FILE")]
    pub pdl_file: Vec<PathBuf>,
    /// Verify the IR after each pass
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_value = "true")]
    #[arg(default_missing_value = "true", action = ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
    pub verify_each: bool,
    /// Run nested pipelines on one thread
    #[arg(long)]
    pub mlir_disable_threading: bool,
    /// List the passes and their options
    #[arg(long)]
    pub list_passes: bool,
}

impl PipelineArgs {
    pub fn pipeline(&self, registry: &Registry) -> Result<Pipeline> {
        if let Some(text) = &self.pass_pipeline {
            ensure!(self.flags.0.is_empty(), "'--pass-pipeline' option can't be used with individual pass options");
            return registry.anchored_pipeline(text).map_err(Error::msg);
        }
        let steps = self.flags.0.iter().map(|(argument, options)| registry.pass(argument, options).map_err(Error::msg));
        Ok(Pipeline { anchor: None, steps: steps.collect::<Result<_>>()? })
    }
}

pub(super) fn listing() -> String {
    let mut passes = mlir_tools::builtin_passes().passes;
    passes.sort_by_key(|pass| pass.argument);
    passes.iter().fold(String::new(), |mut out, pass| {
        _ = writeln!(out, "--{:<38}{}", pass.argument, pass.summary);
        for option in pass.options {
            _ = writeln!(out, "    {:<36}{}", format!("{}={}", option.name, option.default), option.summary);
        }
        out
    })
}

/// Each pass that has a flag of its own, with its options, in the order given.
struct PassFlags(Vec<(Name, String)>);

impl Args for PassFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |pass: PassInfo| {
            let arg = Arg::new(pass.argument).long(pass.argument).help(pass.summary).value_name("OPTIONS");
            arg.num_args(0..=1).require_equals(true).default_missing_value("").action(ArgAction::Append)
        };
        command.args(mlir_tools::builtin_passes().passes.into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for PassFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for PassInfo { argument, .. } in mlir_tools::builtin_passes().passes {
            let options =
                matches.get_many::<String>(argument).into_iter().flatten().map(|text| (argument, text.clone()));
            given.extend(matches.indices_of(argument).into_iter().flatten().zip(options));
        }
        given.sort();
        Ok(Self(given.into_iter().map(|(_, pass)| pass).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
