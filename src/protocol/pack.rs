//! Loading and reloading packs, and listing their trainers and names.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rulepack_pbs::{Known, Lang, PackSource, Severity, text};
use rulepack_rules::battle::{BattleError, Language, Team};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::query_table::to_json;
use super::request::read;
use super::{Args, Error, ErrorCode, Handle, Result, Server};
use crate::query::Finding;
use crate::{LivePack, Loader, Pack, PackError, trainers};

/// A pack that a request holds.
#[derive(Deserialize)]
#[serde(expecting = "a folder, a built-in pack's name, or an object with `name` and `files`")]
struct InMemory {
    name: String,
    /// Text, by path.
    files: BTreeMap<String, String>,
    /// Bytes in Base64, by path: for `Scripts.rxdata`, and for text that is not UTF-8.
    #[serde(default)]
    binary_files: BTreeMap<String, String>,
}

impl InMemory {
    fn into_source(self, place: &str) -> Result<PackSource> {
        let mut files: Vec<_> =
            self.files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
        for (path, encoded) in self.binary_files {
            let Ok(bytes) = BASE64_STANDARD.decode(encoded) else {
                let reason = text!(
                    "give the file's bytes in Base64, with padding and no line breaks",
                    "indica los bytes del archivo en Base64, con relleno y sin saltos de línea"
                );
                return Err(Error::at(
                    ErrorCode::BadRequest,
                    &format!("{place}.binary_files.{path}"),
                    reason,
                ));
            };
            files.push((path, bytes));
        }
        Ok(PackSource::memory(&self.name, files))
    }
}

/// Finds the source at `place` in a request: a folder, a built-in pack, or files in memory.
pub(super) fn source(loader: &Loader, written: Value, place: &str) -> Result<PackSource> {
    match written {
        Value::String(path) if path.is_empty() => {
            let reason =
                text!("name a folder or a built-in pack", "indica una carpeta o un paquete integrado");
            Err(Error::at(ErrorCode::BadRequest, place, reason))
        }
        Value::String(path) => Ok(loader.locate(path)),
        other => read::<InMemory>(other, place)?.into_source(place),
    }
}

/// The loader, made to read the encodings that Essentials cannot. `check` still reports them.
pub(super) fn tolerant(loader: &Loader) -> Loader {
    let mut known = Known::default();
    known.tolerate_encodings = true;
    loader.clone().known(known)
}

/// The loader with other rule sets and mods, where a request gives any.
pub(super) fn stacked(
    mut loader: Loader,
    rules: Option<Vec<String>>,
    mods: Option<Vec<Value>>,
) -> Result<Loader> {
    if let Some(rules) = rules {
        loader = loader.rules(rules);
    }
    let Some(mods) = mods else { return Ok(loader) };
    let mut sources = Vec::new();
    for (index, written) in mods.into_iter().enumerate() {
        sources.push(source(&loader, written, &format!("mods[{index}]"))?);
    }
    Ok(loader.mods(sources))
}

fn errors_and_warnings(pack: &Pack, lang: Lang) -> Vec<Finding> {
    let shown = pack.diagnostics.iter().filter(|finding| finding.severity != Severity::Note);
    shown.map(|finding| Finding::new(finding, pack.sources(), lang)).collect()
}

fn unfit(error: &PackError, lang: Lang) -> Error {
    match error {
        PackError::Load(_) => Error::new(ErrorCode::LoadFailed, error.text()),
        PackError::Errors(pack) => match to_json(errors_and_warnings(pack, lang)) {
            Ok(diagnostics) => {
                Error::new(ErrorCode::PackErrors, error.text()).with("diagnostics", diagnostics)
            }
            Err(failure) => failure,
        },
    }
}

/// The answer to `load` and `reload`.
fn summary(handle: Handle, live: &LivePack, lang: Lang) -> Result<Value> {
    #[derive(Serialize)]
    struct Summary<'a> {
        pack: Handle,
        layers: Vec<&'a str>,
        fingerprint: String,
        diagnostics: Vec<Finding>,
    }
    to_json(Summary {
        pack: handle,
        layers: live.pack().stack.layers.iter().map(|layer| layer.name.as_str()).collect(),
        fingerprint: live.rules().fingerprint(),
        diagnostics: errors_and_warnings(live.pack(), lang),
    })
}

impl Server {
    pub(super) fn load(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Load {
            source: Value,
            rules: Option<Vec<String>>,
            mods: Option<Vec<Value>>,
            #[serde(default)]
            allow_errors: bool,
        }
        let lang = args.lang;
        let load: Load = args.read()?;
        let loader = stacked(tolerant(&self.loader), load.rules, load.mods)?;
        let source = source(&loader, load.source, "source")?;
        let open = if load.allow_errors { LivePack::open_with_errors } else { LivePack::open };
        let live = open(loader, source).map_err(|error| unfit(&error, lang))?;
        let handle = self.next_handle();
        let answer = summary(handle, &live, lang)?;
        self.packs.insert(handle, live);
        Ok(answer)
    }

    pub(super) fn reload(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Reload {
            pack: Handle,
            source: Option<Value>,
            rules: Option<Vec<String>>,
            mods: Option<Vec<Value>>,
        }
        let lang = args.lang;
        let reload: Reload = args.read()?;
        let live = self.packs.get_mut(reload.pack)?;
        let loader = stacked(live.loader().clone(), reload.rules, reload.mods)?;
        let source = match reload.source {
            Some(written) => source(&loader, written, "source")?,
            None => live.source().clone(),
        };
        live.reload_from(loader, source).map_err(|error| unfit(&error, lang))?;
        summary(reload.pack, live, lang)
    }

    pub(super) fn names(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Names {
            pack: Handle,
            kind: String,
            ids: Vec<String>,
            language: Option<String>,
        }
        #[derive(Serialize)]
        struct Answer {
            names: Vec<String>,
        }
        let lang = args.lang;
        let Names { pack, kind, ids, language } = args.read()?;
        let rules = self.packs.get(pack)?.rules();
        let language = match language {
            Some(code) => Language::of_pack(rules, &code, lang).map_err(|error| match error {
                BattleError::Invalid { place, reason } => Error::at(ErrorCode::InvalidInput, &place, reason),
                other => other.into(),
            })?,
            None => lang.into(),
        };
        let sort = rules.program().kind(&kind).ok_or_else(|| {
            let reason = text!(
                "there is no kind `{kind}`; name one as rule files do, such as `Move`",
                "no existe la clase `{kind}`; nómbrala como en los archivos de reglas, por ejemplo `Move`"
            );
            Error::at(ErrorCode::InvalidInput, "kind", reason)
        })?;
        let mut names = Vec::new();
        for (index, id) in ids.iter().enumerate() {
            let refuse = |reason| Error::at(ErrorCode::InvalidInput, &format!("ids[{index}]"), reason);
            names.push(rules.player_name(sort, id, &language).map_err(|error| refuse(error.text()))?);
        }
        to_json(Answer { names })
    }

    pub(super) fn trainers(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Trainers {
            pack: Handle,
        }
        #[derive(Serialize)]
        struct Listed<'a> {
            id: &'a str,
            name: String,
            team: Team,
            items: Vec<&'a str>,
        }
        #[derive(Serialize)]
        struct Answer<'a> {
            trainers: Vec<Listed<'a>>,
        }
        let Trainers { pack } = args.read()?;
        let data = self.packs.get(pack)?.rules().data();
        let with_a_team = data.trainers.iter().filter(|(_, trainer)| !trainer.team.is_empty());
        let listed = with_a_team.map(|(id, trainer)| Listed {
            id: trainers::id(data, id),
            name: trainers::name(data, id),
            team: Team::of_trainer(data, id),
            items: trainer.items.iter().map(|&item| data.items.key(item)).collect(),
        });
        to_json(Answer { trainers: listed.collect() })
    }
}
