//! One line of progress on standard error, if that is a terminal. It is wiped at the end.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rulepack::pbs::{Lang, text};

const PAUSE: Duration = Duration::from_millis(200);
const BAR: usize = 20;

pub struct Progress {
    total: u64,
    lang: Lang,
    began: Instant,
    line: Option<Mutex<Line>>,
}

struct Line {
    done: u64,
    drawn: Instant,
    width: usize,
}

impl Progress {
    pub fn new(total: u64, lang: Lang) -> Self {
        let began = Instant::now();
        let line = io::stderr().is_terminal().then(|| Mutex::new(Line { done: 0, drawn: began, width: 0 }));
        Self { total, lang, began, line }
    }

    /// Counts more battles as played.
    pub fn advance(&self, battles: u64) {
        let Some(Ok(mut line)) = self.line.as_ref().map(Mutex::lock) else { return };
        line.done += battles;
        if line.drawn.elapsed() < PAUSE {
            return;
        }
        let (done, total, share) = (line.done, self.total, line.done as f64 / self.total as f64);
        let left = (self.began.elapsed().as_secs_f64() * (1.0 - share) / share) as u64;
        let (bar, minutes, seconds) = ("#".repeat((share * BAR as f64) as usize), left / 60, left % 60);
        let shown = text!(
            "[{bar:BAR$}] {done} of {total} battles, {minutes}:{seconds:02} left",
            "[{bar:BAR$}] {done} de {total} combates, faltan {minutes}:{seconds:02}"
        );
        (line.drawn, line.width) = (Instant::now(), line.width.max(shown.get(self.lang).len()));
        let _ = write!(io::stderr(), "\r{:1$}", shown.get(self.lang), line.width);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Ok(Line { width: width @ 1.., .. })) = self.line.as_mut().map(Mutex::get_mut) {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(*width));
        }
    }
}
