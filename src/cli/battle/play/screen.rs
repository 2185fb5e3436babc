//! What the terminal shows of a battle: HP bars, the team, and the labels of menus.
//!
//! - Of a foe it shows what a player would see: no moves, no item, and a disguise in place of its wearer.

use rulepack::pbs::{Lang, text};
use rulepack::rules::battle::{Battle, Choice, MemberRef, MemberView, MoveOption, View};

use crate::cli::render::safe;

/// The width of a full HP bar.
const BAR: i64 = 20;

pub struct Screen<'a> {
    battle: &'a Battle,
    view: View,
    lang: Lang,
    colour: bool,
}

impl<'a> Screen<'a> {
    pub fn new(battle: &'a Battle, lang: Lang, colour: bool) -> Self {
        Self { battle, view: battle.view(), lang, colour }
    }

    pub fn named(&self, kind: &str, id: &str) -> String {
        safe(&self.battle.rules().display_name(kind, id, self.lang)).into_owned()
    }

    pub fn member_name(&self, side: usize, index: usize) -> String {
        safe(&self.battle.member_name(MemberRef { side, index }, self.lang)).into_owned()
    }

    /// The name of whoever is at a position.
    pub fn name_at(&self, position: usize) -> String {
        let (side, slot) = (position % 2, position / 2);
        let Some(Some(active)) = self.view.sides[side].active.get(slot) else {
            return text!("an empty place", "un puesto vacío").get(self.lang).into();
        };
        let name = self.member_name(side, active.disguise.filter(|_| side == 1).unwrap_or(active.party));
        if side == 0 { name } else { text!("{name} (foe)", "{name} (rival)").get(self.lang).into() }
    }

    /// A bar that is full only at full HP, and empty only at none.
    fn bar(&self, &MemberView { hp, max_hp, .. }: &MemberView) -> String {
        let filled = match hp {
            ..=0 => 0,
            _ if hp >= max_hp => BAR,
            _ => (hp.saturating_mul(BAR) / max_hp).clamp(1, BAR - 1),
        };
        let (full, empty) = ("#".repeat(filled as usize), "-".repeat((BAR - filled) as usize));
        let shade = if 2 * filled > BAR {
            32
        } else if 5 * filled > BAR {
            33
        } else {
            31
        };
        if self.colour { format!("[\x1b[{shade}m{full}\x1b[0m{empty}]") } else { format!("[{full}{empty}]") }
    }

    fn health(&self, name: &str, member: &MemberView) -> String {
        let MemberView { level, hp, max_hp, .. } = member;
        let status = member.status.as_ref().map(|id| format!("  {}", self.named("Status", id)));
        let level = text!("Lv {level:<3}", "Nv {level:<3}");
        format!(
            "{name:22} {} {} {hp:3}/{max_hp:<3}{}",
            level.get(self.lang),
            self.bar(member),
            status.unwrap_or_default()
        )
    }

    pub fn member(&self, index: usize) -> String {
        let member = self.view.sides[0].party.get(index);
        member.map(|member| self.health(&self.member_name(0, index), member)).unwrap_or_default()
    }

    pub fn party(&self) -> std::ops::Range<usize> {
        0..self.view.sides[0].party.len()
    }

    /// Who is on the field, the foe first.
    pub fn field(&self, names: &[String; 2]) -> Vec<String> {
        let mut lines = Vec::new();
        for (side, seen) in self.view.sides.iter().enumerate().rev() {
            let (name, all) = (safe(&names[side]), seen.party.len());
            let able = seen.party.iter().filter(|member| member.hp > 0).count();
            lines.push(
                text!("{name}: {able} of {all} left", "{name}: {able} de {all} en pie").get(self.lang).into(),
            );
            for (position, active) in (side..).step_by(2).zip(&seen.active) {
                let Some(active) = active else { continue };
                let stages =
                    active.stages.iter().map(|(stat, by)| format!("  {} {by:+}", self.named("Stat", stat)));
                let health = self.health(&self.name_at(position), &seen.party[active.party]);
                lines.push(format!("  {health}{}", String::from_iter(stages)));
            }
        }
        let weather = self.view.weather.iter().map(|id| self.named("Weather", id));
        let around: Vec<_> =
            weather.chain(self.view.terrain.iter().map(|id| self.named("Terrain", id))).collect();
        if !around.is_empty() {
            lines.push(text!("Field: {}", "Campo: {}", around.join(", ")).get(self.lang).into());
        }
        lines
    }

    /// The player's team, with items and moves.
    pub fn team(&self) -> Vec<String> {
        let entry = |(index, member): (usize, &MemberView)| {
            let moves = member.moves.iter().zip(&member.pp);
            let moves: Vec<_> = moves.map(|(id, pp)| format!("{} ({pp})", self.named("Move", id))).collect();
            let item = member.item.as_ref().map(|id| format!("  @ {}", self.named("Item", id)));
            [
                format!("  {}", self.member(index)),
                format!("      {}{}", moves.join(", "), item.unwrap_or_default()),
            ]
        };
        self.view.sides[0].party.iter().enumerate().flat_map(entry).collect()
    }

    pub fn move_label(&self, option: &MoveOption) -> String {
        let (data, MoveOption { id, pp, max_pp, .. }) = (self.battle.rules().data(), option);
        let record = data.moves.get(id);
        let sort = record.and_then(|it| it.r#type).map(|id| self.named("Type", data.types.key(id)));
        // A power of 1 stands for one that varies.
        let power = record.map(|it| it.power).filter(|&power| power > 1);
        let power = power.map(|power| text!("power {power}", "potencia {power}")).unwrap_or_default();
        let barred = if option.selectable { Default::default() } else { text!("(not now)", "(ahora no)") };
        let (name, sort) = (self.named("Move", id), sort.unwrap_or_default());
        format!(
            "{name:19} {sort:10} PP {pp:2}/{max_pp:<2}  {:12} {}",
            power.get(self.lang),
            barred.get(self.lang)
        )
    }

    /// The name and the label of whom or what a use of an item is for.
    pub fn item_use(&self, choice: &Choice) -> (String, String) {
        match choice {
            Choice::Item { on: Some(index), on_move: Some(id), .. } => {
                let label = format!("{}: {}", self.member_name(0, *index), self.named("Move", id));
                (self.named("Move", id), label)
            }
            Choice::Item { on: Some(index), .. } => (self.member_name(0, *index), self.member(*index)),
            Choice::Item { target: Some(position), .. } => (self.name_at(*position), self.name_at(*position)),
            _ => Default::default(),
        }
    }
}
