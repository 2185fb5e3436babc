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
mod crossing;
pub mod day_care;
mod error;
mod handles;
mod pack;
mod request;
mod save;
mod troops;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use battle::battle_events;
pub use error::ErrorCode;
use error::{Error, Result};
use handles::{Handle, Handles};
pub use request::MAX_REQUEST_BYTES;
use request::{Args, Request};
use rulepack_pbs::{Lang, Text, closest, text};
use rulepack_rules::breeding::DayCare;
use serde::Deserialize;
use serde_json::{Value, json};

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
];

/// Answers requests, and holds the packs, battles and day cares that they open.
#[derive(Debug)]
pub struct Server {
    loader: Loader,
    lang: Lang,
    /// The last handle given out, of any kind. None is given twice.
    issued: Handle,
    packs: Handles<LivePack>,
    battles: Handles<battle::Match>,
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
        let (mut id, mut lang) = (None, self.lang);
        let result = shielded(|| {
            let mut request = Request::parse(request)?;
            id = request.id();
            lang = request.lang()?.unwrap_or(lang);
            let (name, args) = request.operation(lang)?;
            operation(&name)?(self, args)
        });
        response(id, result, lang)
    }

    fn next_handle(&mut self) -> Handle {
        self.issued += 1;
        self.issued
    }

    fn hello(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Hello {}
        let Hello {} = args.read()?;
        let operations = Vec::from_iter(OPERATIONS.iter().map(|(name, _)| name));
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

fn operation(name: &str) -> Result<Operation> {
    let found = OPERATIONS.iter().find(|(known, _)| *known == name).map(|&(_, operation)| operation);
    found.ok_or_else(|| {
        let Text { en, es } = match closest(name, OPERATIONS.iter().map(|&(known, _)| known)) {
            Some(near) => text!("did you mean `{near}`?", "¿querías decir `{near}`?"),
            None => text!("`hello` lists them", "`hello` las enumera"),
        };
        let message = text!("there is no operation `{name}`; {en}", "no existe la operación `{name}`; {es}");
        Error::new(ErrorCode::UnknownOp, message)
    })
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
