//! Carries the JSON protocol.
//!
//! - Every request is answered without the GIL. Those to one server take turns.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use rulepack::pbs::Lang;
use rulepack::query::Cancel;
use rulepack::{Loader, protocol};

use crate::error::language;
use crate::lock;
use crate::rollout::Rollout;

/// How long Ctrl+C may go unnoticed.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);
/// As much as a main thread has, which is where the program answers its requests.
const STACK_BYTES: usize = 8 << 20;

/// Holds a pack, with its battles and day cares.
#[pyclass(frozen, module = "rulepack._native")]
pub struct Server {
    server: Mutex<protocol::Server>,
    lang: Lang,
}

#[pymethods]
impl Server {
    #[new]
    fn new(py: Python<'_>, lang: String) -> PyResult<Self> {
        let lang = language(py, lang)?;
        Ok(Self { server: Mutex::new(protocol::Server::with(Loader::new(), lang)), lang })
    }

    fn answer(&self, py: Python<'_>, request: &str) -> String {
        py.detach(|| lock(&self.server).answer(request.as_bytes()))
    }

    /// Answers a request that may take long. An exception from `on_progress` or from a signal handler cancels it.
    fn answer_watched(&self, py: Python<'_>, request: &str, on_progress: Py<PyAny>) -> PyResult<String> {
        py.detach(|| answer_on_thread(&self.server, request, &on_progress))
    }

    /// A rollout of the battle with this handle. The policies send their sides' replacements in the round under way.
    fn rollout(
        &self,
        py: Python<'_>,
        battle: u64,
        first: Option<&str>,
        second: Option<&str>,
    ) -> PyResult<Rollout> {
        let copy = py.detach(|| lock(&self.server).compiled_battle(battle));
        let bout = copy.expect("a `Battle` keeps its handle open");
        Rollout::of(&bout, [first, second], self.lang).map_err(|refusal| refusal.raise(py, self.lang))
    }
}

/// The work goes to another thread, because Python handles signals only on its main one.
fn answer_on_thread(
    server: &Mutex<protocol::Server>,
    request: &str,
    on_progress: &Py<PyAny>,
) -> PyResult<String> {
    let cancel = Cancel::default();
    let (sender, lines) = mpsc::channel();
    let notify = move |line| _ = sender.send(line);
    thread::scope(|scope| {
        let work = || lock(server).answer_with(request.as_bytes(), cancel.clone(), notify);
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        let watched = watch(&lines, on_progress);
        if watched.is_err() {
            cancel.cancel();
        }
        let response = worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
        watched.map(|()| response)
    })
}

/// Passes on each line of progress. The work has ended when it drops the sender.
fn watch(lines: &Receiver<String>, on_progress: &Py<PyAny>) -> PyResult<()> {
    loop {
        let line = match lines.recv_timeout(SIGNAL_DELAY) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        Python::attach(|py| {
            if let Some(line) = line {
                on_progress.call1(py, (line,))?;
            }
            py.check_signals()
        })?;
    }
}
