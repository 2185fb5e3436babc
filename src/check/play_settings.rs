//! The lines of `rulepack.txt` that say how a game is played: `[Player]`, `[Tools]`, `[Maps]` and `[Trainers]`.
//!
//! - Only their form is checked here. The commands that use them check their names and levels against the game.

use super::bad_setting::BadSetting;
use super::config::{items, one_of};

/// The keys of `[Player]` that take a number, each with its lowest value and its highest.
const NUMBERS: [(&str, u32, u32); 8] = [
    ("CasualSkill", 0, HIGHEST),
    ("CarefulSkill", 0, HIGHEST),
    ("CasualItems", 0, MOST_ITEMS),
    ("CarefulItems", 0, MOST_ITEMS),
    ("LevelsPerMember", 1, HIGHEST),
    ("CatchMargin", 0, HIGHEST),
    ("GiftChance", 1, 100),
    ("OtherEvolutionLevel", 1, HIGHEST),
];
const LISTS: [&str; 4] = ["Route", "Starters", "Medicine", "NeverEvolves"];
/// No number of these sections has a use for more.
const HIGHEST: u32 = 10_000;
/// What a bag holds in a battle.
const MOST_ITEMS: u32 = 255;
const MOST_SLOTS: u32 = 3;

/// One line, and its place as `file:line`.
#[derive(Clone, Debug)]
pub(crate) struct PlayLine {
    pub place: String,
    pub setting: PlaySetting,
}

#[derive(Clone, Debug)]
pub(crate) enum PlaySetting {
    Number(&'static str, u32),
    Names(&'static str, Vec<String>),
    Route(Vec<u32>),
    /// An encounter type, and the items and moves that open it.
    Tools(String, Vec<String>),
    Map(u32, Correction),
    Trainer(String, Correction),
}

/// What a maker says of a map or a trainer, in place of a guess.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Correction {
    pub skip: bool,
    /// The player's level there.
    pub level: Option<u32>,
    /// The slots on each side.
    pub size: Option<u32>,
    /// Where a trainer stands.
    pub map: Option<u32>,
}

impl PlaySetting {
    pub(super) fn read(section: &str, key: &str, value: &str) -> Result<Self, BadSetting> {
        let names = || items(value).map(String::from).collect();
        match section {
            "Tools" => Ok(Self::Tools(key.to_owned(), names())),
            "Maps" => {
                let correction = Correction::read(value, &["skip", "level", "size"])?;
                Ok(Self::Map(number(key, 1, HIGHEST)?, correction))
            }
            "Trainers" => {
                let correction = Correction::read(value, &["skip", "level", "size", "map"])?;
                Ok(Self::Trainer(key.to_owned(), correction))
            }
            _ => {
                let keys: Vec<_> = NUMBERS.iter().map(|&(key, ..)| key).chain(LISTS).collect();
                let key = one_of(key, &keys)?;
                if let Some(&(_, lowest, highest)) = NUMBERS.iter().find(|(known, ..)| *known == key) {
                    return Ok(Self::Number(key, number(value, lowest, highest)?));
                }
                if key == "Route" {
                    let maps = items(value).map(|map| number(map, 1, HIGHEST));
                    return Ok(Self::Route(maps.collect::<Result<_, _>>()?));
                }
                Ok(Self::Names(key, names()))
            }
        }
    }
}

impl Correction {
    /// Takes in a later line. What that line does not mention stays as it is.
    pub fn merge(&mut self, later: Self) {
        self.skip |= later.skip;
        self.level = later.level.or(self.level);
        self.size = later.size.or(self.size);
        self.map = later.map.or(self.map);
    }

    /// Reads a list such as `map 7, level 14`.
    fn read(value: &str, allowed: &[&'static str]) -> Result<Self, BadSetting> {
        let mut correction = Self::default();
        for item in items(value) {
            let (word, rest) = item.split_once(char::is_whitespace).unwrap_or((item, ""));
            let rest = rest.trim();
            match one_of(word, allowed)? {
                "level" => correction.level = Some(number(rest, 1, HIGHEST)?),
                "size" => correction.size = Some(number(rest, 1, MOST_SLOTS)?),
                "map" => correction.map = Some(number(rest, 1, HIGHEST)?),
                _ if rest.is_empty() => correction.skip = true,
                _ => return Err(BadSetting::Name(item.to_owned())),
            }
        }
        Ok(correction)
    }
}

fn number(value: &str, lowest: u32, highest: u32) -> Result<u32, BadSetting> {
    let fitting = value.parse().ok().filter(|number| (lowest..=highest).contains(number));
    fitting.ok_or_else(|| BadSetting::Range { value: value.to_owned(), lowest, highest })
}
