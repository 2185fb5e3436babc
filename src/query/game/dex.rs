//! `dex`: a game's own wiki, as the files of a static site.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pack;
use crate::query::{Context, QueryError};

/// What to put in the site. Its language is the context's.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DexRequest {
    /// Its title. Without one, it has the game's name.
    pub title: Option<String>,
    /// Leaves out trainers, legendary species, and all that events give except in shops.
    pub no_spoilers: bool,
    /// Whether to give the text of the files, and not only their names.
    pub contents: bool,
}

/// The files of a site that is not written yet. Paths have `/`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DexReport {
    /// Its text files. The first is its front page.
    pub files: Vec<String>,
    /// For each of its pictures, the file to copy, from the game's folder.
    pub pictures: IndexMap<String, String>,
    /// The text of each file, if `contents` was asked for.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub contents: IndexMap<String, String>,
    /// The game that has the pictures.
    #[serde(skip)]
    pub game: rulepack_pbs::PackSource,
}

/// Makes a game's wiki.
pub fn dex(pack: &Pack, request: &DexRequest, context: &Context) -> Result<DexReport, QueryError> {
    let site = crate::dex::build(pack, request, context)?;
    let mut contents = crate::dex::files(&site);
    let files = contents.keys().cloned().collect();
    if !request.contents {
        contents.clear();
    }
    Ok(DexReport { files, pictures: site.pictures, contents, game: site.game })
}
