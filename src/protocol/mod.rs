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
mod machine_code;
mod open_packs;
mod operations;
mod pack;
mod project;
mod queries;
mod query_table;
mod request;
mod response;
mod save;
mod troops;

pub use battle::battle_events;
pub use cancel::Canceller;
pub use error::ErrorCode;
use error::{Error, Result};
use handles::{Handle, Handles};
use machine_code::{LabEngine, RetiredCode};
use open_packs::OpenPacks;
pub use request::MAX_REQUEST_BYTES;
use request::{Args, Request};
pub use response::refusal;
use response::{Nothing, progress_line, response, shielded, to_json};
use rulepack_base::Lang;
use rulepack_rules::breeding::DayCare;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Loader;
use crate::query::Cancel;

/// The version of the protocol.
pub const VERSION: u32 = 1;

/// Answers requests, and holds the packs, battles and day cares that they open.
#[derive(Debug)]
pub struct Server {
    loader: Loader,
    lang: Lang,
    /// The last handle given out, of any kind. None is given twice.
    issued: Handle,
    packs: OpenPacks,
    battles: Handles<rulepack_rules::battle::Bout>,
    day_cares: Handles<DayCare>,
    retired_code: RetiredCode,
    lab_engine: LabEngine,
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
        Self {
            loader,
            lang,
            issued: 0,
            packs: OpenPacks::new(),
            battles: Handles::new("battle"),
            day_cares: Handles::new("day_care"),
            retired_code: RetiredCode::default(),
            lab_engine: LabEngine::default(),
        }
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
        // An error is answered with as much of these two as had been read before it.
        let mut id = None;
        let mut lang = self.lang;
        let result = shielded(|| {
            let mut request = Request::parse(request)?;
            id = request.id();
            lang = request.lang()?.unwrap_or(lang);
            let mut context = self.lab_engine.context(lang).with_cancel(cancel);
            if request.wants_progress()? {
                let id = id.clone();
                context = context.with_progress(move |progress| notify(progress_line(id.clone(), progress)));
            }
            let (name, args) = request.operation(lang)?;
            operations::run(self, &name, args, &context)
        });
        response(id, result, lang)
    }

    fn next_handle(&mut self) -> Handle {
        self.issued += 1;
        self.issued
    }

    fn hello(&mut self, args: Args) -> Result<Value> {
        #[derive(Serialize)]
        struct Hello {
            protocol: u32,
            version: &'static str,
            ops: Vec<&'static str>,
        }
        let Nothing {} = args.read()?;
        let ops = operations::names().collect();
        to_json(Hello { protocol: VERSION, version: env!("CARGO_PKG_VERSION"), ops })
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
        self.retired_code.drop_unused(&self.battles);
        to_json(Nothing {})
    }
}
