//! What is assumed of a player: the built-in settings, and a game's own over them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rulepack_base::{Text, text};
use rulepack_pbs::{EncounterType, EvolutionMethod, Id, Item, Registry, Sources, Species, Trainer};

use crate::check::{Config, Correction, PlaySetting};
use crate::game::Game;
use crate::game::record::{Kind, Record};
use crate::query::QueryError;
use crate::trainers;

static BUILT_IN: LazyLock<Config> = LazyLock::new(|| {
    let settings = include_bytes!("../../../data/player.txt");
    Config::read("player.txt", settings, &mut Sources::default()).expect("the built-in settings are valid")
});

/// How one sort of player plays.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub skill: u32,
    /// How many healing items it takes into a battle.
    pub items: u32,
}

#[derive(Default)]
pub(crate) struct Assumptions {
    pub casual: Style,
    pub careful: Style,
    pub levels_per_member: u32,
    pub catch_margin: u32,
    /// In percent.
    pub gift_chance: u32,
    pub other_evolution_level: u32,
    pub never_evolves: Vec<Id<EvolutionMethod>>,
    /// From the weakest to the strongest.
    pub medicine: Vec<Id<Item>>,
    pub starters: Vec<Id<Species>>,
    /// Maps that come in this order.
    pub route: Vec<u32>,
    tools: BTreeMap<Id<EncounterType>, Vec<Record>>,
    maps: BTreeMap<u32, Correction>,
    trainers: BTreeMap<Id<Trainer>, Correction>,
    /// The names and levels of the line in hand that the game lacks.
    faults: Vec<Text>,
}

impl Assumptions {
    /// Those of a game. It fails if its own settings name something that it lacks.
    pub fn of(game: &Game) -> Result<Self, QueryError> {
        // The built-in lines name things of Essentials, which a game need not have.
        let mut all = Self::borrowed(game, &Config::default());
        for line in &game.pack.config.play {
            all.apply(game, &line.setting);
            if let Some(fault) = all.faults.first() {
                return Err(QueryError::argument("settings", fault.prefixed(format!("{}: ", line.place))));
            }
        }
        Ok(all)
    }

    /// Those of another edition of the game. What this edition lacks is passed over.
    pub fn borrowed(game: &Game, config: &Config) -> Self {
        let mut all = Self::default();
        for line in BUILT_IN.play.iter().chain(&config.play) {
            all.apply(game, &line.setting);
        }
        all.faults.clear();
        all
    }

    /// The items and moves that open an encounter type. There are none if walking is enough.
    pub fn tools(&self, kind: Id<EncounterType>) -> &[Record] {
        self.tools.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub fn map(&self, map: u32) -> Correction {
        self.maps.get(&map).copied().unwrap_or_default()
    }

    pub fn trainer(&self, trainer: Id<Trainer>) -> Correction {
        self.trainers.get(&trainer).copied().unwrap_or_default()
    }

    fn apply(&mut self, game: &Game, setting: &PlaySetting) {
        let data = game.data;
        match setting {
            &PlaySetting::Number(key, number) => *self.number(key) = number,
            PlaySetting::Names("Starters", names) => self.starters = self.find_all(&data.species, names),
            PlaySetting::Names("Medicine", names) => self.medicine = self.find_all(&data.items, names),
            PlaySetting::Names(_, names) => {
                self.never_evolves = self.find_all(&data.evolution_methods, names);
            }
            PlaySetting::Route(maps) => {
                for &map in maps {
                    self.expect_map(game, map);
                }
                self.route.clone_from(maps);
            }
            PlaySetting::Tools(kind, names) => self.set_tools(game, kind, names),
            &PlaySetting::Map(map, correction) => {
                self.expect_map(game, map);
                self.expect_level(game, correction.level);
                self.maps.entry(map).or_default().merge(correction);
            }
            PlaySetting::Trainer(name, correction) => {
                if let Some(map) = correction.map {
                    self.expect_map(game, map);
                }
                self.expect_level(game, correction.level);
                match trainers::matching(data, name) {
                    Ok(found) => {
                        for trainer in found {
                            self.trainers.entry(trainer).or_default().merge(*correction);
                        }
                    }
                    Err(error) => self.faults.push(error.text()),
                }
            }
        }
    }

    fn number(&mut self, key: &str) -> &mut u32 {
        match key {
            "CasualSkill" => &mut self.casual.skill,
            "CarefulSkill" => &mut self.careful.skill,
            "CasualItems" => &mut self.casual.items,
            "CarefulItems" => &mut self.careful.items,
            "LevelsPerMember" => &mut self.levels_per_member,
            "CatchMargin" => &mut self.catch_margin,
            "GiftChance" => &mut self.gift_chance,
            _ => &mut self.other_evolution_level,
        }
    }

    fn set_tools(&mut self, game: &Game, kind: &str, names: &[String]) {
        let mut tools = Vec::new();
        for name in names {
            match [Kind::Item, Kind::Move].iter().find_map(|kind| kind.find(game.data, name)) {
                Some(tool) => tools.push(tool),
                None => self.faults.push(text!(
                    "there is no item or move `{name}`; write its ID, in capitals",
                    "no existe el objeto ni el movimiento `{name}`; escribe su ID, en mayúsculas"
                )),
            }
        }
        if let Some(kind) = self.find(&game.data.encounter_types, kind) {
            self.tools.insert(kind, tools);
        }
    }

    fn find_all<T>(&mut self, registry: &Registry<T>, names: &[String]) -> Vec<Id<T>> {
        names.iter().filter_map(|name| self.find(registry, name)).collect()
    }

    fn find<T>(&mut self, registry: &Registry<T>, name: &str) -> Option<Id<T>> {
        let found = registry.find_ignoring_case(name);
        if found.is_none() {
            self.faults.push(match registry.closest(name) {
                Some(near) => text!(
                    "the game has no `{name}`; did you mean `{near}`?",
                    "el juego no tiene `{name}`; ¿querías decir `{near}`?"
                ),
                None => text!(
                    "the game has no `{name}`; write an ID from its PBS files",
                    "el juego no tiene `{name}`; escribe un ID de sus archivos PBS"
                ),
            });
        }
        found
    }

    fn expect_level(&mut self, game: &Game, level: Option<u32>) {
        let highest = game.data.limits.max_level;
        if let Some(level) = level.filter(|&level| level > highest) {
            self.faults.push(text!(
                "the game has no level {level}; give a level from 1 to {highest}",
                "el juego no tiene nivel {level}; indica un nivel de 1 a {highest}"
            ));
        }
    }

    fn expect_map(&mut self, game: &Game, map: u32) {
        if game.world.lacks_map(map) {
            self.faults.push(text!(
                "there is no map {map}; use the number that RPG Maker shows",
                "no existe el mapa {map}; usa el número que muestra RPG Maker"
            ));
        }
    }
}
