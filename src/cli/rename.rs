//! `rulepack rename`: gives a record another ID in the whole game.

use rulepack::query::{self, RenameRecordRequest};

use super::changes::{self, Preview};
use super::common::{Globals, Outcome};
use super::input::PackArg;

#[derive(clap::Args)]
pub struct Args {
    /// A record's ID or name; a trainer is TYPE,Name
    record: String,
    /// Its new ID, or a trainer's new name
    new: String,
    #[command(flatten)]
    pack: PackArg,
    /// The record's kind, where two kinds share its name
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
    #[command(flatten)]
    preview: Preview,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let mut request = RenameRecordRequest::default();
    request.record.clone_from(&args.record);
    request.new.clone_from(&args.new);
    request.kind.clone_from(&args.kind);
    request.with = args.preview.detail();
    let project = changes::open(globals, &args.pack.pack, args.preview)?;
    changes::conclude(&query::rename_record(&project, &request, &globals.context())?, args.preview, globals)
}
