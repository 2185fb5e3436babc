//! Reads a scenario file. A scenario with a mistake is reported and left out, and the rest are read.

use rulepack_pbs::{Data, Diagnostic, FileId, MentionLog, Sources, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::{BattleKind, Growth, Setup, Team};

use super::check::Check;
use super::odds::OddsCheck;
use super::words::{Notes, Words};
use super::{Parsed, Scenario, Step, choices, member, unreadable};
use crate::Pack;

/// The newest version of the scenario format that this release reads.
pub const SCENARIO_FORMAT: u32 = 1;

const MAX_LUCK: u32 = 999;
const KEYS: &[&str] = &[
    "Ally",
    "Foe",
    "Size",
    "Wild",
    "Growth",
    "Trainer",
    "Skill",
    "Bag",
    "Badges",
    "Rules",
    "Weather",
    "Terrain",
    "Environment",
    "Luck",
    "Round",
    "Refuse",
    "Send",
    "Expect",
    "Odds",
];

/// The scenarios of one of a pack's files, and the mistakes in it.
pub fn read_in(pack: &Pack, file: FileId) -> (Vec<Scenario>, Vec<Diagnostic>) {
    read_noting(pack.sources(), file, &pack.data, pack.rules.as_deref(), &MentionLog::default())
}

/// Like [`read_in`], without the rules. So it knows none of the options and inputs that a pack declares.
pub fn read(sources: &Sources, file: FileId, data: &Data) -> (Vec<Scenario>, Vec<Diagnostic>) {
    read_noting(sources, file, data, None, &MentionLog::default())
}

/// Like [`read_in`], and notes each name in `mentions`. The IDs in a check's path and value need `rules`.
pub fn read_noting(
    sources: &Sources,
    file: FileId,
    data: &Data,
    rules: Option<&Rules>,
    mentions: &MentionLog,
) -> (Vec<Scenario>, Vec<Diagnostic>) {
    let notes = Notes { log: mentions.clone(), rules };
    let mut drafts = Vec::new();
    let mut mistakes = Vec::new();
    let mut start = 0;
    for whole in sources.text(file).split_inclusive(['\n', '\r']) {
        let without_comment = whole.split('#').next().unwrap_or_default();
        let line = Words::new(file, start, without_comment, &notes);
        start += whole.len();
        if line.text.is_empty() {
            continue;
        }
        if let Some(title) = line.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let setup = Setup::new(Team::default(), Team::default());
            let scenario = Scenario { title: title.trim().into(), span: line.span, setup, steps: Vec::new() };
            drafts.push(Draft { scenario, has_mistake: false });
        } else if let Some(draft) = drafts.last_mut() {
            if let Err(mistake) = draft.scenario.read_line(line, data) {
                draft.has_mistake = true;
                mistakes.push(*mistake);
            }
        } else if let Err(mistake) = preamble(line) {
            // The rest may be in another format, or no scenarios at all.
            return (Vec::new(), vec![*mistake]);
        }
    }

    let mut scenarios = Vec::new();
    for Draft { scenario, .. } in drafts.into_iter().filter(|draft| !draft.has_mistake) {
        if scenario.steps.iter().any(|(_, step)| step.is_check()) {
            scenarios.push(scenario);
        } else {
            let message = text!("this scenario checks nothing", "este escenario no comprueba nada");
            let help = text!("add an `Expect` or a `Refuse` line", "añade una línea `Expect` o `Refuse`");
            mistakes.push(unreadable(scenario.span, message).help(help));
        }
    }
    (scenarios, mistakes)
}

/// A scenario that is being read.
struct Draft {
    scenario: Scenario,
    has_mistake: bool,
}

/// A line before the first title.
fn preamble(line: Words<'_>) -> Parsed<()> {
    let Some((_, version)) = line.split_once("=").filter(|(key, _)| key.text == "Format") else {
        return Err(unreadable(line.span, text!("start with a [title]", "empieza con un [título]")));
    };
    if (1..=SCENARIO_FORMAT).contains(&version.number()?) {
        return Ok(());
    }
    let message = text!(
        "this release reads scenarios up to format {SCENARIO_FORMAT}; update rulepack",
        "esta versión lee escenarios hasta el formato {SCENARIO_FORMAT}; actualiza rulepack"
    );
    Err(unreadable(version.span, message))
}

fn read_luck(value: Words<'_>) -> Parsed<Step> {
    let luck = value.number()?;
    if luck > MAX_LUCK {
        let message = text!("luck goes from 0 to {MAX_LUCK}", "la suerte va de 0 a {MAX_LUCK}");
        return Err(unreadable(value.span, message));
    }
    Ok(Step::Luck(luck))
}

fn read_refusal(value: Words<'_>) -> Parsed<Step> {
    let Some((slot, choice)) = value.split_once(":") else {
        return Err(unreadable(value.span, text!("write `ally: choice`", "escribe `ally: elección`")));
    };
    Ok(Step::Refuse(slot.position()?, choices::choice(choice)?))
}

impl Scenario {
    fn read_line(&mut self, line: Words<'_>, data: &Data) -> Parsed<()> {
        let Some((key, value)) = line.split_once("=") else {
            let message = text!("write `Key = value` or a [title]", "escribe `Clave = valor` o un [título]");
            return Err(unreadable(line.span, message));
        };
        match key.text {
            "Luck" => self.steps.push((value.span, read_luck(value)?)),
            "Round" => self.steps.push((value.span, Step::Round(choices::round(value)?))),
            "Refuse" => self.steps.push((value.span, read_refusal(value)?)),
            "Odds" => self.steps.push((value.span, Step::Odds(OddsCheck::read(value)?))),
            "Send" => {
                for part in value.list() {
                    self.steps.push((part.span, Step::Send(part.member()?)));
                }
            }
            "Expect" => {
                for part in value.list() {
                    self.steps.push((part.span, Step::Expect(Check::read(part)?)));
                }
            }
            _ => self.read_setting(key, value, data)?,
        }
        Ok(())
    }

    fn read_setting(&mut self, key: Words<'_>, value: Words<'_>, data: &Data) -> Parsed<()> {
        let setup = &mut self.setup;
        let name = || value.only().map(|word| Some(word.naming(key.text)));
        match key.text {
            "Ally" => setup.sides[0].party.push(member::read(value, data)?),
            "Foe" => setup.sides[1].party.push(member::read(value, data)?),
            "Size" => match value.split_once(",") {
                Some((own, other)) => {
                    setup.sides[0].slots = Some(own.number()?);
                    setup.sides[1].slots = Some(other.number()?);
                }
                None => setup.size = value.number()?,
            },
            "Wild" if value.text == "true" => setup.kind = BattleKind::Wild,
            "Wild" if value.text == "false" => setup.kind = BattleKind::Trainer,
            "Growth" if value.text == "true" => setup.growth = Some(Growth::default()),
            "Growth" if value.text == "false" => setup.growth = None,
            "Wild" | "Growth" => return Err(value.not_among(&["true", "false"])),
            "Rules" => setup.rules.extend(value.list().iter().map(|rule| rule.naming("BattleRule"))),
            "Trainer" => setup.sides[1].trainer_type = name()?,
            "Skill" => setup.sides[1].skill = Some(value.number()?),
            "Bag" => setup.sides[1].items.extend(value.list().iter().map(|item| item.naming("Item"))),
            "Badges" => setup.sides[0].badges = value.number()?,
            "Weather" => setup.weather = name()?,
            "Terrain" => setup.terrain = name()?,
            "Environment" => setup.environment = name()?,
            _ => return Err(key.not_among(KEYS)),
        }
        if self.steps.iter().any(|(_, step)| step.needs_battle()) {
            let message = text!(
                "the battle has already begun; move this line up",
                "el combate ya ha empezado; sube esta línea"
            );
            return Err(unreadable(key.span, message));
        }
        Ok(())
    }
}
