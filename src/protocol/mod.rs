//! The JSON protocol for engines in other languages. `rulepack serve` and the C library both carry it.
//!
//! - Each request gets one response, on one line, and a request that fails changes nothing.
//! - No panic leaves [`Server::answer`].
//! - Within a [`VERSION`], operations, optional arguments, fields of results and error codes are only added.
//!
//! ```
//! let mut server = rulepack::protocol::Server::new();
//! let response = server.answer(br#"{"id": 7, "op": "view", "battle": 1}"#);
//! assert!(response.starts_with(r#"{"id":7,"error":{"code":"bad_handle","#));
//! ```

mod battle;
mod cancel;
mod crossing;
pub mod day_care;
mod error;
mod handles;
mod pack;
mod queries;
mod query_table;
mod request;
mod save;
mod troops;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use battle::battle_events;
pub use cancel::Canceller;
pub use error::ErrorCode;
use error::{Error, Result};
use handles::{Handle, Handles};
pub use request::MAX_REQUEST_BYTES;
use request::{Args, Request};
use rulepack_pbs::{Lang, Text, closest, text};
use rulepack_rules::breeding::DayCare;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::query::{Cancel, Context, Progress};
use crate::{LivePack, Loader};

/// The version of the protocol.
pub const VERSION: u32 = 1;

type Operation = fn(&mut Server, Args) -> Result<Value>;

const OPERATIONS: &[(&str, Operation)] = &[
    ("hello", Server::hello),
    ("load", Server::load),
    ("reload", Server::reload),
    ("trainers", Server::trainers),
    ("names", Server::names),
    ("start", Server::start),
    ("choices", Server::choices),
    ("choose", Server::choose),
    ("events", Server::events),
    ("results", Server::results),
    ("open_day_care", Server::open_day_care),
    ("visit", Server::visit),
    ("hit", Server::hit),
    ("view", Server::view),
    ("save", Server::save),
    ("restore", Server::restore),
    ("close", Server::close),
    ("cancel", Server::cancel),
    ("schemas", Server::schemas),
];

/// Answers requests, and holds the packs, battles and day cares that they open.
#[derive(Debug)]
pub struct Server {
    loader: Loader,
    lang: Lang,
    /// The last handle given out, of any kind. None is given twice.
    issued: Handle,
    packs: Handles<LivePack>,
    battles: Handles<rulepack_rules::battle::Bout>,
    day_cares: Handles<DayCare>,
}

impl Default for Server {
    fn default() -> Self {
        Self::new()
    }
}

impl Server {
    /// A server that knows the built-in packs, and answers in English unless asked otherwise.
    pub fn new() -> Self {
        Self::with(Loader::new(), Lang::En)
    }

    /// A server that loads with `loader` and answers in `lang`, unless a request says otherwise.
    pub fn with(loader: Loader, lang: Lang) -> Self {
        let (packs, battles) = (Handles::new("pack"), Handles::new("battle"));
        Self { loader, lang, issued: 0, packs, battles, day_cares: Handles::new("day_care") }
    }

    /// The response to a request, which should be a JSON object in UTF-8.
    pub fn answer(&mut self, request: &[u8]) -> String {
        self.answer_with(request, Cancel::default(), |_| {})
    }

    /// As [`answer`](Self::answer), for a transport that can do more while a long operation runs.
    ///
    /// The operation stops once `cancel` is set: see [`Canceller`]. If the request has `"progress": true`,
    /// `notify` is given a line for the client each time that another hundredth of the work is done.
    pub fn answer_with(
        &mut self,
        request: &[u8],
        cancel: Cancel,
        notify: impl Fn(String) + Send + Sync + 'static,
    ) -> String {
        let mut id = None;
        let mut lang = self.lang;
        let result = shielded(|| {
            let mut request = Request::parse(request)?;
            id = request.id();
            lang = request.lang()?.unwrap_or(lang);
            let mut context = Context::new(lang).with_cancel(cancel);
            if request.wants_progress()? {
                let id = id.clone();
                context = context.with_progress(move |progress| notify(progress_line(id.clone(), progress)));
            }
            let (name, args) = request.operation(lang)?;
            self.run(&name, args, &context)
        });
        response(id, result, lang)
    }

    fn run(&mut self, name: &str, args: Args, context: &Context) -> Result<Value> {
        if let Some((_, operation)) = OPERATIONS.iter().find(|(known, _)| *known == name) {
            return operation(self, args);
        }
        // A command of two words, such as `breed odds`, may keep its space.
        let joined = name.replace(' ', "_");
        match queries::QUERIES.iter().find(|query| query.name == joined) {
            Some(query) => query.run(self, args, context),
            None => Err(unknown_operation(name)),
        }
    }

    fn next_handle(&mut self) -> Handle {
        self.issued += 1;
        self.issued
    }

    fn hello(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Hello {}
        let Hello {} = args.read()?;
        let operations = Vec::from_iter(operation_names());
        Ok(json!({"protocol": VERSION, "version": env!("CARGO_PKG_VERSION"), "ops": operations}))
    }

    fn view(&mut self, args: Args) -> Result<Value> {
        if args.has("day_care") { self.view_day_care(args) } else { self.view_battle(args) }
    }

    fn close(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Close {
            pack: Option<Handle>,
            battle: Option<Handle>,
            day_care: Option<Handle>,
        }
        let Close { pack, battle, day_care } = args.read()?;
        match (pack, battle, day_care) {
            (Some(pack), None, None) => self.packs.remove(pack)?,
            (None, Some(battle), None) => self.battles.remove(battle)?,
            (None, None, Some(care)) => self.day_cares.remove(care)?,
            _ => return Err(Error::one_of("`pack`, `battle`, `day_care`")),
        }
        Ok(json!({}))
    }
}

/// The response for a request that never reached a [`Server`], for a transport to give in its place.
pub fn refusal(code: ErrorCode, message: Text, lang: Lang) -> String {
    response(None, Err(Error::new(code, message)), lang)
}

fn response(id: Option<Value>, result: Result<Value>, lang: Lang) -> String {
    let outcome = match result {
        Ok(value) => ("ok", value),
        Err(error) => ("error", error.json(lang)),
    };
    Value::from_iter(id.map(|id| ("id", id)).into_iter().chain([outcome])).to_string()
}

fn progress_line(id: Option<Value>, progress: Progress) -> String {
    #[derive(serde::Serialize)]
    struct Line {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Value>,
        progress: Progress,
    }
    serde_json::to_string(&Line { id, progress }).unwrap_or_default()
}

fn operation_names() -> impl Iterator<Item = &'static str> {
    let with_state = OPERATIONS.iter().map(|&(name, _)| name);
    with_state.chain(queries::QUERIES.iter().map(|query| query.name))
}

fn unknown_operation(name: &str) -> Error {
    let advice = match closest(name, operation_names()) {
        Some(near) => text!("did you mean `{near}`?", "¿querías decir `{near}`?"),
        None => text!("`hello` lists them", "`hello` las enumera"),
    };
    let message = text!("there is no operation `{name}`; {advice}", "no existe la operación `{name}`; {advice}"; advice);
    Error::new(ErrorCode::UnknownOp, message)
}

/// Turns a panic into an error. Operations work on copies and store them last, so the server stays sound.
fn shielded(work: impl FnOnce() -> Result<Value>) -> Result<Value> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str);
        let said = said.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        let message = text!(
            "this is a bug in rulepack ({said}); please report it with the request",
            "esto es un fallo de rulepack ({said}); por favor, comunícalo junto con la petición"
        );
        Err(Error::new(ErrorCode::Internal, message))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_value() {
        let answer = response(Some(json!(3)), shielded(|| panic!("out of range")), Lang::En);
        assert!(answer.starts_with(r#"{"id":3,"error":{"code":"internal","#), "{answer}");
        assert!(answer.contains("out of range"), "{answer}");
    }
}
