//! Lets one request stop another while it runs.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::Value;

use super::request::has_too_many_values;
use super::{Args, Nothing, Result, Server, to_json};
use crate::query::Cancel;

/// How many of the latest requests can still be cancelled.
const REMEMBERED: usize = 64;

/// Acts on `cancel` requests as they arrive, while a [`Server`] is busy with an earlier request.
///
/// A transport shows it every request at once, and later gives the request and its [`Cancel`] to
/// [`Server::answer_with`].
#[derive(Debug, Default)]
pub struct Canceller {
    latest: VecDeque<(Value, Cancel)>,
}

/// The little of a request that cancelling needs.
#[derive(Deserialize)]
struct Envelope {
    id: Option<Value>,
    op: Option<String>,
    request: Option<Value>,
}

impl Canceller {
    /// Notes a request, and gives the switch that stops it. If it is a `cancel`, the request that it names is stopped.
    pub fn see(&mut self, request: &[u8]) -> Cancel {
        let switch = Cancel::default();
        let request = request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request);
        // The server will say what is wrong with a request that cannot be read.
        if has_too_many_values(request) {
            return switch;
        }
        let Ok(envelope) = serde_json::from_slice::<Envelope>(request) else { return switch };
        if envelope.op.as_deref() == Some("cancel") {
            for (_, running) in self.latest.iter().filter(|(id, _)| Some(id) == envelope.request.as_ref()) {
                running.cancel();
            }
        } else if let Some(id) = envelope.id.filter(|id| id.is_number() || id.is_string()) {
            self.latest.truncate(REMEMBERED - 1);
            self.latest.push_front((id, switch.clone()));
        }
        switch
    }
}

impl Server {
    /// By the time that the server sees this request, a [`Canceller`] has done its work.
    pub(super) fn cancel(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Which {
            #[serde(rename = "request")]
            _request: Value,
        }
        args.read::<Which>()?;
        to_json(Nothing {})
    }
}
