//! Finds all that a game's events name: records, trainers, maps and common events.

mod comments;
mod scripts;

use std::ops::Range;

use rulepack_maps::{Script, Step};
use rulepack_pbs::{Data, Trainer};

use super::facts::{Facts, Role};
use super::record::{Kind, Record};
use super::world::World;

/// One page of one event, by positions in a [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub file: usize,
    pub event: usize,
    pub page: usize,
}

/// What a mention is about. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    Record {
        kind: Kind,
        id: String,
    },
    /// Without a version, it is any trainer of that type and name.
    Trainer {
        trainer_type: String,
        name: String,
        version: Option<u32>,
    },
    Map(u32),
    CommonEvent(u32),
    /// A bracket or a quote mark that is never closed.
    Unclosed,
    /// A bracket that closes nothing.
    Unopened,
}

/// One name in one event.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub site: Site,
    /// The script, comment or event name that it is in.
    pub script: Script,
    pub range: Range<usize>,
    pub named: Named,
    pub role: Role,
    /// The level of a species.
    pub level: Option<u32>,
    /// Whether the game stops here if what it names is missing.
    pub crashes: bool,
}

impl Mention {
    /// The line of the script that it is on: its number, counted from 1, and its text.
    pub fn line(&self) -> (u32, &str) {
        let text = self.script.text();
        let lines_before = text[..self.range.start].matches('\n').count();
        (lines_before as u32 + 1, text.lines().nth(lines_before).unwrap_or_default())
    }

    /// The records that it names. There are none if it names something that is missing.
    pub fn records(&self, data: &Data) -> Vec<Record> {
        match &self.named {
            Named::Record { kind, id } => Vec::from_iter(kind.find(data, id)),
            Named::Trainer { trainer_type, name, version } => {
                let key = version.map(|version| format!("{trainer_type},{name},{version}"));
                if let Some(found) = key.and_then(|key| data.trainers.find(&key)) {
                    return vec![found.into()];
                }
                // Before version 21 a header may have the name in quote marks, which its key then has too.
                let trainer_type = data.trainer_types.find(trainer_type);
                let fits = |trainer: &Trainer| {
                    let has_version = version.is_none_or(|version| version == trainer.version);
                    trainer.trainer_type == trainer_type
                        && has_version
                        && trainer.name.trim_matches('"') == name
                };
                data.trainers.iter().filter(|(_, trainer)| fits(trainer)).map(|(id, _)| id.into()).collect()
            }
            _ => Vec::new(),
        }
    }
}

struct Finder<'a> {
    facts: &'a Facts,
    data: &'a Data,
    /// The number of the game's version of Essentials.
    version: u32,
    /// The page in hand.
    site: Site,
    found: Vec<Mention>,
}

pub(super) fn find(world: &World, facts: &Facts, data: &Data, version: u32) -> Vec<Mention> {
    let mut finder =
        Finder { facts, data, version, site: Site { file: 0, event: 0, page: 0 }, found: Vec::new() };
    for (file_index, file) in world.files.iter().enumerate() {
        for (event_index, event) in file.events.iter().enumerate() {
            finder.site = Site { file: file_index, event: event_index, page: 0 };
            // The game's compiler looks only at the events of maps, and at their first page.
            if file.map.is_some() {
                finder.read_event_name(&event.name);
                finder.read_trainer_comments(event.pages.first().map_or(&[], Vec::as_slice));
            }
            for (page, steps) in event.pages.iter().enumerate() {
                finder.site.page = page;
                for step in steps {
                    finder.read_step(step);
                }
            }
        }
    }
    finder.found
}

impl Finder<'_> {
    fn read_step(&mut self, step: &Step) {
        match *step {
            Step::Script(ref script) => self.read_script(script),
            Step::Transfer(map) => {
                // A transfer has no text, so it is shown as RPG Maker names the command.
                let shown = Script::from(format!("Transfer Player: {map:03}"));
                self.add(&shown, 0..shown.text().len(), Named::Map(map), Role::Leads).crashes = true;
            }
            _ => {}
        }
    }

    fn add(&mut self, script: &Script, range: Range<usize>, named: Named, role: Role) -> &mut Mention {
        let mention = Mention {
            site: self.site,
            script: script.clone(),
            range,
            named,
            role,
            level: None,
            crashes: false,
        };
        self.found.push_mut(mention)
    }
}
