//! Tests of the real binary, through the command line and through the protocol.

mod client;
mod command_line;
mod limits;
mod lit;
mod manual;
mod project;
mod protocol;
mod reports;
mod robustness;
mod workspace_passes;
