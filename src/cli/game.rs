//! `rulepack where`, `learners`, `uses`, `unobtainable` and `unused`: questions about the whole game.

use std::path::{Path, PathBuf};

use rulepack::query::{LeftoverRequest, RecordRequest};

#[derive(clap::Args)]
pub struct RecordArgs {
    /// A record's ID or name
    record: String,
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The record's kind, where two kinds share its name
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
}

impl RecordArgs {
    /// The pack and the request. Other commands take the pack first, so that order works too.
    pub fn read(&self) -> (&Path, RecordRequest) {
        let is_pack_first =
            !super::show::is_a_pack(&self.pack.to_string_lossy()) && super::show::is_a_pack(&self.record);
        let (pack, mut request) = if is_pack_first {
            (Path::new(&self.record), RecordRequest::new(self.pack.to_string_lossy()))
        } else {
            (self.pack.as_path(), RecordRequest::new(&self.record))
        };
        request.kind.clone_from(&self.kind);
        (pack, request)
    }
}

#[derive(clap::Args)]
pub struct LeftoverArgs {
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// Print only this kind of record, such as moves; repeat it for more
    #[arg(long, value_name = "KIND")]
    only: Vec<String>,
}

impl LeftoverArgs {
    pub fn read(&self) -> (&Path, LeftoverRequest) {
        let mut request = LeftoverRequest::default();
        request.only.clone_from(&self.only);
        (&self.pack, request)
    }
}
