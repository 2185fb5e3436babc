//! `rulepack lsp`: carries the answers of [`rulepack::ide`] by the Language Server Protocol, on standard input and output.
//!
//! - It works out no answer itself, and never writes to a pack.

// `Uri` caches parts of itself in a `Cell`, but is compared and hashed only by its text.
#![allow(clippy::mutable_key_type)]

mod copies;
mod diagnostics;
mod requests;
mod server;
mod session;
mod uri;
mod wire;

use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Many editors pass this, and it is the only transport
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let session = session::Session::new(globals.loader(), globals.lang());
    let was_shut_down = server::Server::new(session).run(&wire::listen());
    Ok(Outcome::failed_if(!was_shut_down))
}
