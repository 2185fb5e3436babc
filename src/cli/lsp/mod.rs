//! `rulepack lsp`: a language server for records, rules and scenarios, on standard input and output.
//!
//! - It parses and checks nothing itself: every answer comes from loading the pack, as `rulepack check` does.
//! - It never writes to a pack. Fixes and renames go to the editor as edits.

mod actions;
mod buffers;
mod complete;
mod copies;
mod diagnostics;
mod hover;
mod index;
mod outside;
mod position;
mod project;
mod protocol;
mod rename;
mod requests;
mod server;
mod uri;
mod wire;
mod words;
mod workspace;

use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Many editors pass this, and it is the only transport
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let workspace = workspace::Workspace::new(globals.loader(), globals.lang());
    let was_shut_down = server::Server::new(workspace).run(&wire::listen());
    Ok(Outcome::failed_if(!was_shut_down))
}
