//! Tests of the real binary, through the command line and through the protocol.

mod client;
mod clients;
mod command_line;
mod enum_formats;
mod files;
mod limits;
mod lit;
mod manual;
mod missing_includes;
mod packages;
mod project;
mod protocol;
mod reports;
mod robustness;
mod versions;
mod watching;
mod workspace_passes;
