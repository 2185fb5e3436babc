//! The two ways to talk to a player: menus for a person, and one JSON object a line for a program.
//!
//! - Both read and write whole lines, so they work in any terminal and through a pipe.

use std::io::{BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;

use rulepack::json;
use rulepack::pbs::{Lang, Text, text};
use rulepack::query::{MenuReply, PlayAnswer, PlayMenus, PlaySession, QueryError};
use rulepack::render::{PlayScreen, safe};
use rulepack::rules::battle::Choice;
use serde::Deserialize;

use crate::cli::common::{message, print_json, stdout, stdout_is_closed, use_colour};

/// The longest line of input that is kept, in bytes.
const MAX_LINE: u64 = 1 << 16;

/// What the player wants.
pub enum Order {
    Answer(PlayAnswer),
    Save(Option<PathBuf>),
    Quit,
}

pub trait Player {
    /// Tells what has just happened.
    fn tell(&mut self, session: &PlaySession) -> anyhow::Result<()>;
    /// Gets the answer to what the battle is waiting for.
    fn ask(&mut self, session: &PlaySession) -> anyhow::Result<Order>;
    fn refuse(&mut self, reason: &Text) -> anyhow::Result<()>;
    fn remark(&mut self, remark: &Text) -> anyhow::Result<()>;
    /// Tells how it ended.
    fn finish(&mut self, session: &PlaySession) -> anyhow::Result<()>;
}

/// The next line of standard input, trimmed, or nothing at its end.
fn read_line() -> Option<String> {
    if stdout_is_closed() {
        return None;
    }
    let mut input = std::io::stdin().lock();
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
    if length as u64 == MAX_LINE && line.last() != Some(&b'\n') {
        input.skip_until(b'\n').ok()?;
    }
    (length > 0).then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned())
}

fn print(lines: impl IntoIterator<Item = impl AsRef<str>>) -> anyhow::Result<()> {
    let mut out = stdout();
    for line in lines {
        writeln!(out, "{}", line.as_ref().trim_end())?;
    }
    Ok(out.flush()?)
}

fn prompt() -> anyhow::Result<Option<String>> {
    let mut out = stdout();
    write!(out, "> ")?;
    out.flush()?;
    let line = read_line();
    // Piped input is shown, so that the output reads as a terminal would.
    if line.is_none() || !std::io::stdin().is_terminal() {
        print([safe(line.as_deref().unwrap_or_default())])?;
    }
    Ok(line)
}

pub struct Terminal {
    lang: Lang,
    last_round_shown: Option<u32>,
}

impl Terminal {
    pub fn new(lang: Lang) -> Self {
        Self { lang, last_round_shown: None }
    }

    fn screen<'s>(&self, session: &'s PlaySession) -> PlayScreen<'s> {
        PlayScreen::new(session, self.lang, use_colour(&std::io::stdout()))
    }
}

impl Player for Terminal {
    fn tell(&mut self, session: &PlaySession) -> anyhow::Result<()> {
        let screen = self.screen(session);
        if self.last_round_shown.is_none() {
            print(screen.title())?;
        }
        print(screen.events(self.last_round_shown))?;
        self.last_round_shown = Some(session.battle().rounds());
        Ok(())
    }

    fn ask(&mut self, session: &PlaySession) -> anyhow::Result<Order> {
        let screen = self.screen(session);
        let mut menus = PlayMenus::new(session, self.lang);
        print(screen.field())?;
        print(screen.menu(&menus.menu()))?;
        while let Some(line) = prompt()? {
            match menus.read(&line).map_err(QueryError::from)? {
                MenuReply::Answer(answer) => return Ok(Order::Answer(answer)),
                MenuReply::Save(name) => return Ok(Order::Save(name.map(PathBuf::from))),
                MenuReply::Quit => break,
                MenuReply::ShowTeam => print(screen.team())?,
                MenuReply::NotUnderstood(hint) => self.refuse(&hint)?,
                MenuReply::Refused(reason) => {
                    self.refuse(&reason)?;
                    print(screen.menu(&menus.menu()))?;
                }
                _ => print(screen.menu(&menus.menu()))?,
            }
        }
        Ok(Order::Quit)
    }

    fn refuse(&mut self, reason: &Text) -> anyhow::Result<()> {
        print(reason.get(self.lang).lines().map(|line| format!("! {}", safe(line))))
    }

    fn remark(&mut self, remark: &Text) -> anyhow::Result<()> {
        print(remark.get(self.lang).lines().map(safe))
    }

    fn finish(&mut self, session: &PlaySession) -> anyhow::Result<()> {
        print(self.screen(session).ending())
    }
}

/// A line that a program sends.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    Choices(Vec<Choice>),
    Send(usize),
    Save(Option<PathBuf>),
}

/// Every line that it writes wants one answer, except the last.
pub struct Program {
    lang: Lang,
    has_new_events: bool,
    /// What the next line has to report.
    error: Option<String>,
}

impl Program {
    pub fn new(lang: Lang) -> Self {
        Self { lang, has_new_events: false, error: None }
    }

    fn write(&mut self, session: &PlaySession) -> anyhow::Result<()> {
        let mut report = session.report(self.lang);
        report.error = self.error.take();
        if !self.has_new_events {
            report.events.clear();
        }
        self.has_new_events = false;
        print_json(&report)
    }
}

impl Player for Program {
    fn tell(&mut self, _: &PlaySession) -> anyhow::Result<()> {
        self.has_new_events = true;
        Ok(())
    }

    fn ask(&mut self, session: &PlaySession) -> anyhow::Result<Order> {
        self.write(session)?;
        for line in std::iter::from_fn(read_line).filter(|line| !line.is_empty()) {
            match json::parse(&line).and_then(|value| json::read(&value)) {
                Ok(Line::Choices(choices)) => return Ok(Order::Answer(PlayAnswer::Choices(choices))),
                Ok(Line::Send(member)) => return Ok(Order::Answer(PlayAnswer::Send(member))),
                Ok(Line::Save(path)) => return Ok(Order::Save(path)),
                Err(error) => {
                    let why = error.text();
                    self.refuse(&text!(
                        "answer with an object that has `choices`, `send` or `save`: {why}",
                        "responde con un objeto que tenga `choices`, `send` o `save`: {why}";
                        why
                    ))?;
                }
            }
            self.write(session)?;
        }
        Ok(Order::Quit)
    }

    fn refuse(&mut self, reason: &Text) -> anyhow::Result<()> {
        self.error = Some(reason.say(self.lang));
        Ok(())
    }

    fn remark(&mut self, remark: &Text) -> anyhow::Result<()> {
        message(&safe(remark.get(self.lang)));
        Ok(())
    }

    fn finish(&mut self, session: &PlaySession) -> anyhow::Result<()> {
        self.write(session)
    }
}
