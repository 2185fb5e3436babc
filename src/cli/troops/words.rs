//! Names and figures as a player reads them.

use rulepack::pbs::{ArmorType, AttackType, Id, Lang, Text, text};
use rulepack::rules::troops::{Army, TroopId, Troops};

/// What stands in a cell that has nothing to say.
pub const BLANK: &str = "-";

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub troops: &'a Troops<'a>,
    pub lang: Lang,
}

impl Words<'_> {
    pub fn say(self, Text { en, es }: Text) -> String {
        if self.lang == Lang::Es { es } else { en }
    }

    pub fn row(self, cells: impl IntoIterator<Item = Text>) -> Vec<String> {
        cells.into_iter().map(|cell| self.say(cell)).collect()
    }

    /// A number with exactly this many decimals.
    pub fn fixed(self, number: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", number + 0.0);
        if self.lang == Lang::Es { digits.replace('.', ",") } else { digits }
    }

    /// Damage or HP in a fight.
    pub fn amount(self, number: f64) -> String {
        self.fixed(number, 2)
    }

    /// A number with the decimals that it needs, up to four.
    pub fn number(self, number: f64) -> String {
        self.fixed(number, 4).trim_end_matches('0').trim_end_matches(['.', ',']).to_owned()
    }

    pub fn seconds(self, seconds: f64) -> String {
        format!("{} s", self.fixed(seconds, 1))
    }

    pub fn troop(self, id: TroopId) -> String {
        self.troops.name(id, self.lang)
    }

    pub fn attack(self, id: Option<Id<AttackType>>) -> String {
        id.map_or_else(|| BLANK.into(), |id| self.troops.attack_name(id, self.lang))
    }

    pub fn armor(self, id: Option<Id<ArmorType>>) -> String {
        id.map_or_else(|| BLANK.into(), |id| self.troops.armor_name(id, self.lang))
    }

    /// The name of an ID of one of the rules' kinds.
    pub fn named(self, kind: &str, id: &str) -> String {
        self.troops.rules().display_name(kind, id, self.lang)
    }

    pub fn army(self, army: &Army) -> String {
        self.list(army.squads().iter().map(|&(troop, count)| format!("{count} × {}", self.troop(troop))))
    }

    pub fn list(self, items: impl IntoIterator<Item = String>) -> String {
        let items = Vec::from_iter(items);
        if items.is_empty() { BLANK.into() } else { items.join(", ") }
    }

    pub fn yes(self, yes: bool) -> String {
        self.say(if yes { text!("yes", "sí") } else { text!("no", "no") })
    }

    /// Why a troop has no hit on another.
    pub fn no_hit(self) -> String {
        self.say(text!("unreachable", "fuera de alcance"))
    }
}
