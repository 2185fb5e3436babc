//! Loading and reloading packs, and listing their trainers and names.

use std::collections::BTreeMap;

use rulepack_lang::Ty;
use rulepack_pbs::{Known, Lang, PackSource, Severity, text};
use rulepack_rules::battle::Team;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::read;
use super::{Args, Error, ErrorCode, Handle, Result, Server};
use crate::check::formats::finding_json;
use crate::{LivePack, Loader, Pack, PackError, trainers};

/// Finds the source at `place` in a request: a folder, a built-in pack, or files in memory.
pub(super) fn source(loader: &Loader, written: Value, place: &str) -> Result<PackSource> {
    #[derive(Deserialize)]
    #[serde(expecting = "a folder, a built-in pack's name, or an object with `name` and `files`")]
    struct Memory {
        name: String,
        files: BTreeMap<String, String>,
    }
    match written {
        Value::String(path) if path.is_empty() => {
            let reason =
                text!("name a folder or a built-in pack", "indica una carpeta o un paquete integrado");
            Err(Error::at(ErrorCode::BadRequest, place, reason))
        }
        Value::String(path) => Ok(loader.locate(path)),
        other => read(other, place).map(|Memory { name, files }| PackSource::memory(&name, files)),
    }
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
    let sources = mods.into_iter().enumerate().map(|(at, it)| source(&loader, it, &format!("mods[{at}]")));
    let sources: Vec<_> = sources.collect::<Result<_>>()?;
    Ok(loader.mods(sources))
}

fn diagnostics(pack: &Pack, lang: Lang) -> Value {
    let shown = pack.diagnostics.iter().filter(|report| report.severity != Severity::Note);
    shown.map(|report| finding_json(report, pack.sources(), lang)).collect()
}

fn unfit(error: &PackError, lang: Lang) -> Error {
    match error {
        PackError::Load(_) => Error::new(ErrorCode::LoadFailed, error.text()),
        PackError::Errors(pack) => {
            Error::new(ErrorCode::PackErrors, error.text()).with("diagnostics", diagnostics(pack, lang))
        }
    }
}

fn summary(handle: Handle, live: &LivePack, lang: Lang) -> Value {
    json!({
        "pack": handle,
        "layers": Vec::from_iter(live.pack().stack.layers.iter().map(|layer| &layer.name)),
        "fingerprint": live.rules().fingerprint(),
        "diagnostics": diagnostics(live.pack(), lang),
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
        let (lang, load) = (args.lang, args.read::<Load>()?);
        let mut known = Known::default();
        known.tolerate_encodings = true;
        let loader = stacked(self.loader.clone().known(known), load.rules, load.mods)?;
        let source = source(&loader, load.source, "source")?;
        let open = if load.allow_errors { LivePack::open_with_errors } else { LivePack::open };
        let live = open(loader, source).map_err(|error| unfit(&error, lang))?;
        let handle = self.next_handle();
        let answer = summary(handle, &live, lang);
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
        let (lang, reload) = (args.lang, args.read::<Reload>()?);
        let live = self.packs.get_mut(reload.pack)?;
        let loader = stacked(live.loader().clone(), reload.rules, reload.mods)?;
        let source = match reload.source {
            Some(written) => source(&loader, written, "source")?,
            None => live.source().clone(),
        };
        live.reload_from(loader, source).map_err(|error| unfit(&error, lang))?;
        Ok(summary(reload.pack, live, lang))
    }

    pub(super) fn names(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Names {
            pack: Handle,
            kind: String,
            ids: Vec<String>,
        }
        let (lang, Names { pack, kind, ids }) = (args.lang, args.read()?);
        let rules = self.packs.get(pack)?.rules();
        let sort = rules.program().kind(&kind).ok_or_else(|| {
            let reason = text!(
                "there is no kind `{kind}`; name one as rule files do, such as `Move`",
                "no existe la clase `{kind}`; nómbrala como en los archivos de reglas, por ejemplo `Move`"
            );
            Error::at(ErrorCode::InvalidInput, "kind", reason)
        })?;
        let names = ids.iter().enumerate().map(|(at, id)| {
            let found = rules.find(Ty::Id(sort), id);
            let found =
                found.map_err(|why| Error::at(ErrorCode::InvalidInput, &format!("ids[{at}]"), why))?;
            Ok(rules.display_name(&kind, rules.program().id_name(sort, found).unwrap_or(id), lang))
        });
        Ok(json!({"names": names.collect::<Result<Vec<_>>>()?}))
    }

    pub(super) fn trainers(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Trainers {
            pack: Handle,
        }
        let data = self.packs.get(args.read::<Trainers>()?.pack)?.rules().data();
        let listed =
            data.trainers.iter().filter(|(_, trainer)| !trainer.team.is_empty()).map(|(id, trainer)| {
                json!({
                    "id": trainers::id(data, id),
                    "name": trainers::name(data, id),
                    "team": Team::of_trainer(data, id),
                    "items": Vec::from_iter(trainer.items.iter().map(|&item| data.items.key(item))),
                })
            });
        Ok(json!({"trainers": Value::from_iter(listed)}))
    }
}
