//! What a terminal shows of `battle play`: HP bars, the team, and the menus.
//!
//! - Of a foe it shows what a player would see: no moves, no item, and a disguise in place of its wearer.

use rulepack_base::{Lang, text};
use rulepack_rules::battle::{Choice, MemberRef, MemberView, MoveOption, View};

use super::{Table, narrate, safe};
use crate::query::{MenuEntry, MenuEntryKind, MenuWord, PlayMenu, PlaySession};

/// The width of a full HP bar.
const BAR: i64 = 20;
const GREEN: &str = "\x1b[32m";
const YELLOW: &str = "\x1b[33m";
const RED: &str = "\x1b[31m";
const NO_COLOUR: &str = "\x1b[0m";

/// The lines that show a session as it stands.
#[derive(Debug)]
pub struct PlayScreen<'s> {
    session: &'s PlaySession,
    view: View,
    lang: Lang,
    has_colour: bool,
}

impl<'s> PlayScreen<'s> {
    /// With `has_colour`, the HP bars have a terminal's colour codes.
    pub fn new(session: &'s PlaySession, lang: Lang, has_colour: bool) -> Self {
        Self { session, view: session.battle().view(), lang, has_colour }
    }

    /// Who plays whom, to show once at the start.
    pub fn title(&self) -> Vec<String> {
        let [you, foe] = self.session.names().map(safe);
        let seed = self.session.seed();
        let title =
            text!("You are {you}, against {foe}. Seed {seed}.", "Eres {you}, contra {foe}. Semilla {seed}.");
        let mut lines = vec![title.say(self.lang)];
        lines.extend(self.warning());
        lines
    }

    /// The latest events. They get their round's heading unless it is `last_round_shown`.
    pub fn events(&self, last_round_shown: Option<u32>) -> Vec<String> {
        let battle = self.session.battle();
        let events = self.session.events();
        let mut lines = Vec::new();
        if last_round_shown != Some(battle.rounds()) && !events.is_empty() {
            lines.push(String::new());
            lines.push(format!("== {} ==", narrate::heading(battle.rounds()).get(self.lang)));
        }
        lines.extend(narrate::story(battle, events, self.lang));
        lines
    }

    /// How the battle ended.
    pub fn ending(&self) -> Vec<String> {
        let mut lines = vec![String::new()];
        if let Some(outcome) = self.view.outcome {
            let rounds = self.session.battle().rounds();
            lines.push(narrate::verdict(outcome, self.session.names(), rounds).say(self.lang));
        }
        lines.extend(self.warning());
        lines
    }

    /// Who is on the field, the foe first.
    pub fn field(&self) -> Vec<String> {
        let mut lines = vec![String::new()];
        for (side, seen) in self.view.sides.iter().enumerate().rev() {
            let name = safe(self.session.names()[side]);
            let all = seen.party.len();
            let able = seen.party.iter().filter(|member| member.hp > 0).count();
            lines
                .push(text!("{name}: {able} of {all} left", "{name}: {able} de {all} en pie").say(self.lang));
            for (slot, active) in seen.active.iter().enumerate() {
                let Some(active) = active else { continue };
                let name = narrate::name_at(self.session.battle(), 2 * slot + side, self.lang);
                let mut line = format!("  {}", self.health(&name, &seen.party[active.party]));
                for (stat, stage) in &active.stages {
                    line += &format!("  {} {stage:+}", self.named("Stat", stat));
                }
                lines.push(line);
            }
        }
        let weather = self.view.weather.iter().map(|id| self.named("Weather", id));
        let terrain = self.view.terrain.iter().map(|id| self.named("Terrain", id));
        let around = weather.chain(terrain).collect::<Vec<_>>().join(", ");
        if !around.is_empty() {
            lines.push(text!("Field: {around}", "Campo: {around}").say(self.lang));
        }
        lines
    }

    /// The player's team, with items and moves.
    pub fn team(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, member) in self.view.sides[0].party.iter().enumerate() {
            let with_pp = |(id, pp): (&String, _)| format!("{} ({pp})", self.named("Move", id));
            let moves: Vec<_> = member.moves.iter().zip(&member.pp).map(with_pp).collect();
            let mut details = format!("      {}", moves.join(", "));
            if let Some(item) = &member.item {
                details += &format!("  @ {}", self.named("Item", item));
            }
            lines.push(format!("  {}", self.member(index)));
            lines.push(details);
        }
        lines
    }

    /// A menu's question, its numbered entries and its commands.
    pub fn menu(&self, menu: &PlayMenu) -> Vec<String> {
        let mut lines = vec![String::new(), safe(menu.title.get(self.lang)).into_owned()];
        for (number, entry) in (1..).zip(&menu.entries) {
            lines.push(format!("  {number}) {}", self.label(entry)));
        }
        let words: Vec<_> = menu.words.iter().map(|word| self.word_label(word)).collect();
        lines.push(format!("  {}", words.join("   ")));
        lines
    }

    fn warning(&self) -> Option<String> {
        narrate::inexact(self.session.battle().gaps()).map(|warning| warning.say(self.lang))
    }

    fn named(&self, kind: &str, id: &str) -> String {
        safe(&self.session.battle().rules().display_name(kind, id, self.lang)).into_owned()
    }

    fn member_name(&self, index: usize) -> String {
        safe(&self.session.battle().member_name(MemberRef { side: 0, index }, self.lang)).into_owned()
    }

    fn label(&self, entry: &MenuEntry) -> String {
        let name = safe(&entry.name);
        match &entry.kind {
            MenuEntryKind::Move(option) => self.move_label(&name, option),
            MenuEntryKind::Item(_, count) => format!("{name} x{count}"),
            MenuEntryKind::Choice(Choice::Item { on: Some(index), on_move: Some(_), .. }) => {
                format!("{}: {name}", self.member_name(*index))
            }
            MenuEntryKind::Send(index)
            | MenuEntryKind::Choice(Choice::Switch(index) | Choice::Item { on: Some(index), .. }) => {
                self.member(*index)
            }
            MenuEntryKind::Choice(_) => name.into_owned(),
        }
    }

    fn word_label(&self, word: &MenuWord) -> String {
        let whole = word.word().say(self.lang);
        match word.initial().get(self.lang) {
            "" => whole,
            initial => format!("{initial}) {whole}"),
        }
    }

    fn move_label(&self, name: &str, option: &MoveOption) -> String {
        let data = self.session.battle().rules().data();
        let mut type_name = String::new();
        let mut power = String::new();
        if let Some(record) = data.moves.get(&option.id) {
            if let Some(id) = record.r#type {
                type_name = self.named("Type", data.types.key(id));
            }
            // In PBS files, a power of 1 stands for one that varies.
            if record.power > 1 {
                power = text!("power {}", "potencia {}", record.power).say(self.lang);
            }
        }
        let MoveOption { pp, max_pp, .. } = option;
        let barred =
            if option.selectable { String::new() } else { text!("(not now)", "(ahora no)").say(self.lang) };
        format!("{} {} PP {pp:2}/{max_pp:<2}  {power:12} {barred}", padded(name, 19), padded(&type_name, 10))
    }

    /// One of the player's members, with its HP.
    fn member(&self, index: usize) -> String {
        match self.view.sides[0].party.get(index) {
            Some(member) => self.health(&self.member_name(index), member),
            None => String::new(),
        }
    }

    fn health(&self, name: &str, member: &MemberView) -> String {
        let MemberView { level, hp, max_hp, .. } = member;
        let level_label = text!("Lv {level:<3}", "Nv {level:<3}").say(self.lang);
        let mut line = format!("{} {level_label} {} {hp:3}/{max_hp:<3}", padded(name, 22), self.bar(member));
        if let Some(status) = &member.status {
            line += &format!("  {}", self.named("Status", status));
        }
        line
    }

    /// A bar that is full only at full HP, and empty only at none.
    fn bar(&self, &MemberView { hp, max_hp, .. }: &MemberView) -> String {
        let filled = match hp {
            ..=0 => 0,
            _ if hp >= max_hp => BAR,
            _ => (hp.saturating_mul(BAR) / max_hp).clamp(1, BAR - 1),
        };
        let full = "#".repeat(filled as usize);
        let empty = "-".repeat((BAR - filled) as usize);
        if !self.has_colour {
            return format!("[{full}{empty}]");
        }
        let colour = match filled {
            _ if 2 * filled > BAR => GREEN,
            _ if 5 * filled > BAR => YELLOW,
            _ => RED,
        };
        format!("[{colour}{full}{NO_COLOUR}{empty}]")
    }
}

/// The text, made safe, with spaces after it up to this width in a terminal.
fn padded(text: &str, width: usize) -> String {
    Table::new([[text]]).least_widths(&[width]).cells().concat().concat()
}
