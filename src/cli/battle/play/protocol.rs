//! `battle play --format json`: one JSON object a line, each way.
//!
//! - Every line that it writes wants one answer, except the last.

use std::path::PathBuf;

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::battle::{Choice, Event};
use serde::Deserialize;
use serde_json::{Value, json};

use super::session::Session;
use super::{Order, Player, read_line};
use crate::cli::battle::narrate;
use crate::cli::common::{message, print_json};
use crate::cli::render::safe;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Choices(Vec<Choice>),
    Send(usize),
    Save(Option<PathBuf>),
}

pub struct Protocol {
    lang: Lang,
    /// What the next line has to tell.
    events: Option<Value>,
    error: Option<String>,
}

impl Protocol {
    pub fn new(lang: Lang) -> Self {
        Self { lang, events: None, error: None }
    }

    fn write(&mut self, Session { battle, table }: &Session) -> anyhow::Result<()> {
        let options = (0..battle.slots(0)).map(|slot| battle.options(2 * slot));
        print_json(&json!({
            "round": battle.rounds(),
            "error": self.error.take(),
            "events": self.events.take().unwrap_or(json!([])),
            "next": battle.request(),
            "options": Vec::from_iter(options),
            "bag": table.bag,
            "state": battle.view(),
            "seed": table.seed,
            "exact": battle.gaps().is_empty(),
            "gaps": battle.gaps(),
        }))
    }
}

impl Player for Protocol {
    fn tell(&mut self, session: &Session, events: &[Event]) -> anyhow::Result<()> {
        self.events = Some(narrate::events_json(&session.battle, events, self.lang));
        Ok(())
    }

    fn ask(&mut self, session: &Session) -> anyhow::Result<Order> {
        loop {
            self.write(session)?;
            let Some(line) = std::iter::from_fn(read_line).find(|line| !line.is_empty()) else {
                return Ok(Order::Quit);
            };
            match serde_json::from_str(&line) {
                Ok(Answer::Choices(choices)) => return Ok(Order::Choices(choices)),
                Ok(Answer::Send(member)) => return Ok(Order::Send(member)),
                Ok(Answer::Save(path)) => return Ok(Order::Save(path)),
                Err(error) => self.refuse(&text!(
                    "answer with an object that has `choices`, `send` or `save`: {error}",
                    "responde con un objeto que tenga `choices`, `send` o `save`: {error}"
                ))?,
            }
        }
    }

    fn refuse(&mut self, reason: &Text) -> anyhow::Result<()> {
        self.error = Some(reason.get(self.lang).to_owned());
        Ok(())
    }

    fn remark(&mut self, remark: &Text) -> anyhow::Result<()> {
        message(&safe(remark.get(self.lang)));
        Ok(())
    }

    fn finish(&mut self, session: &Session) -> anyhow::Result<()> {
        self.write(session)
    }
}
