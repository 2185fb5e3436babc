//! Turns a function of [`query`](crate::query) into an operation, with the JSON Schemas of its types.
//!
//! - A query names its pack by `pack`, a handle, or by `source`, which is loaded for that one request.
//!   A `source` may have errors, so that `check` can report them.

use std::borrow::Cow;

use indexmap::IndexMap;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pack::{source, stacked, tolerant};
use super::queries::queries;
pub(super) use super::response::to_json;
use super::{Args, Error, ErrorCode, Handle, Result, Server};
use crate::Pack;
use crate::ide::Project;
use crate::query::{Context, QueryError};

type Answer<Report> = std::result::Result<Report, QueryError>;
type Run = dyn Fn(&mut Server, Args, &Context) -> Result<Value> + Send + Sync;

pub(super) struct Query {
    pub name: &'static str,
    run: Box<Run>,
    schemas: fn() -> Schemas,
}

/// The shapes of an operation's arguments, less those that name packs, and of its result.
#[derive(Serialize)]
struct Schemas {
    request: Schema,
    report: Schema,
}

fn schemas_of<Request: JsonSchema, Report: JsonSchema>() -> Schemas {
    let request =
        SchemaSettings::default().for_deserialize().into_generator().into_root_schema_for::<Request>();
    let report = SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<Report>();
    Schemas { request, report }
}

impl Query {
    /// A query that needs no pack.
    pub fn alone<Request, Report>(name: &'static str, query: fn(&Request, &Context) -> Answer<Report>) -> Self
    where
        Request: DeserializeOwned + JsonSchema + 'static,
        Report: Serialize + JsonSchema + 'static,
    {
        let run =
            move |_: &mut Server, args: Args, context: &Context| to_json(query(&args.read()?, context)?);
        Self { name, run: Box::new(run), schemas: schemas_of::<Request, Report> }
    }

    /// A query about one pack.
    pub fn on_pack<Request, Report>(
        name: &'static str,
        query: fn(&Pack, &Request, &Context) -> Answer<Report>,
    ) -> Self
    where
        Request: DeserializeOwned + JsonSchema + 'static,
        Report: Serialize + JsonSchema + 'static,
    {
        let run = move |server: &mut Server, mut args: Args, context: &Context| {
            let named = NamedPack::take(&mut args)?;
            // The request is read first, so that a misspelt field is named before anything is loaded.
            let request = args.read()?;
            let pack = server.find_pack(named)?;
            to_json(query(&pack, &request, context)?)
        };
        Self { name, run: Box::new(run), schemas: schemas_of::<Request, Report> }
    }

    /// A query about one pack, and perhaps about an older one under the argument `other`: a handle or a source.
    pub fn on_two_packs<Request, Report>(
        name: &'static str,
        other: &'static str,
        query: fn(&Pack, Option<&Pack>, &Request, &Context) -> Answer<Report>,
    ) -> Self
    where
        Request: DeserializeOwned + JsonSchema + 'static,
        Report: Serialize + JsonSchema + 'static,
    {
        let run = move |server: &mut Server, mut args: Args, context: &Context| {
            let rules = args.fields.get("rules").cloned().unwrap_or_default();
            let named = NamedPack::take(&mut args)?;
            let other_named = args.take::<Value>(other)?;
            let request = args.read()?;
            let pack = server.find_pack(named)?;
            let other_pack = match other_named {
                Value::Null => None,
                handle @ Value::Number(_) => Some(server.open_pack(super::request::read(handle, other)?)?),
                written => {
                    Some(server.load_once(written, other, super::request::read(rules, "rules")?, None)?)
                }
            };
            to_json(query(&pack, other_pack.as_deref(), &request, context)?)
        };
        Self { name, run: Box::new(run), schemas: schemas_of::<Request, Report> }
    }

    /// A query of an editor. It loads the pack itself, because it may add unsaved text.
    pub fn on_project<Request, Report>(
        name: &'static str,
        query: fn(&Project, &Request, &Context) -> Answer<Report>,
    ) -> Self
    where
        Request: DeserializeOwned + JsonSchema + 'static,
        Report: Serialize + JsonSchema + 'static,
    {
        let run = move |server: &mut Server, mut args: Args, context: &Context| {
            let named = NamedPack::take(&mut args)?;
            let request = args.read()?;
            let project = server.find_project(named)?;
            to_json(query(&project, &request, context)?)
        };
        Self { name, run: Box::new(run), schemas: schemas_of::<Request, Report> }
    }

    /// An operation that opens, changes or reads a project. It reads its own `Request`.
    pub fn on_server<Request: JsonSchema, Report: Serialize + JsonSchema + 'static>(
        name: &'static str,
        operation: fn(&mut Server, Args) -> Result<Report>,
    ) -> Self {
        let run = move |server: &mut Server, args: Args, _: &Context| to_json(operation(server, args)?);
        Self { name, run: Box::new(run), schemas: schemas_of::<Request, Report> }
    }

    pub fn run(&self, server: &mut Server, args: Args, context: &Context) -> Result<Value> {
        context.check_cancel()?;
        (self.run)(server, args, context)
    }
}

/// The arguments that name a query's pack.
struct NamedPack {
    handle: Option<Handle>,
    source: Option<Value>,
    rules: Option<Vec<String>>,
    mods: Option<Vec<Value>>,
}

impl NamedPack {
    fn take(args: &mut Args) -> Result<Self> {
        let handle = args.take("pack")?;
        let source = args.take("source")?;
        let mut named = Self { handle, source, rules: None, mods: None };
        // A pack that is already loaded cannot take these, so beside a handle they stay, and are refused.
        if named.source.is_some() {
            named.rules = args.take("rules")?;
            named.mods = args.take("mods")?;
        }
        Ok(named)
    }
}

impl Server {
    fn find_pack(&self, named: NamedPack) -> Result<Cow<'_, Pack>> {
        match (named.handle, named.source) {
            (Some(handle), None) => self.open_pack(handle),
            (None, Some(written)) => self.load_once(written, "source", named.rules, named.mods),
            _ => Err(Error::one_of("`pack`, `source`")),
        }
    }

    /// The same for an editor, which takes no mods.
    fn find_project(&self, named: NamedPack) -> Result<Project> {
        if named.mods.is_some() {
            let reason = rulepack_base::text!(
                "an editor works on one pack; give the mod as `source`, and the game under `rules`",
                "un editor trabaja con un solo paquete; indica el mod en `source` y el juego en `rules`"
            );
            return Err(Error::at(ErrorCode::BadRequest, "mods", reason));
        }
        match (named.handle, named.source) {
            (Some(handle), None) => self.packs.project(handle),
            (None, Some(written)) => {
                let loader = stacked(self.loader.clone(), named.rules, None)?;
                let found = source(&loader, written, "source")?;
                Ok(Project::new(loader, found))
            }
            _ => Err(Error::one_of("`pack`, `source`")),
        }
    }

    fn open_pack(&self, handle: Handle) -> Result<Cow<'_, Pack>> {
        Ok(Cow::Borrowed(self.packs.pack(handle)?))
    }

    fn load_once(
        &self,
        written: Value,
        place: &str,
        rules: Option<Vec<String>>,
        mods: Option<Vec<Value>>,
    ) -> Result<Cow<'_, Pack>> {
        // An open project's loader remembers the game's scripts and maps.
        let saved = written.as_str().and_then(|folder| self.packs.saved_in(folder));
        let loader = saved.map_or_else(|| tolerant(&self.loader), |project| project.loader().clone());
        let loader = stacked(loader, rules, mods)?;
        let found = match saved {
            Some(project) => project.source().clone(),
            None => source(&loader, written, place)?,
        };
        let pack = loader.load_source(&found).map_err(QueryError::from)?;
        Ok(Cow::Owned(pack))
    }

    pub(super) fn schemas(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Which {
            of: Option<String>,
        }
        let Which { of } = args.read()?;
        let chosen = queries().into_iter().filter(|query| of.as_ref().is_none_or(|name| name == query.name));
        let schemas: IndexMap<_, _> = chosen.map(|query| (query.name, (query.schemas)())).collect();
        match of {
            Some(name) if schemas.is_empty() => Err(super::operations::unknown(&name)),
            _ => to_json(IndexMap::from([("schemas", schemas)])),
        }
    }
}
