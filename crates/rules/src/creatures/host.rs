//! Puts a creature and the state of its game into the tables of a battle that never opens, and fires hooks on them.
//!
//! - The first side's party is that of the [`GameState`], and then the creature. A trade's partner is on the other side.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Dice, Entry, Field, Machine, Mode, State, Stop};
use rulepack_pbs::{Lang, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::event::Listener;
use super::{Creature, CreatureError, CreatureEvent, Result};
use crate::Rules;
use crate::battle::{Growth, Setup, Team};

/// What only the game knows. All of it may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GameState {
    /// Numbers by `GameFact` ID, such as the hour. 1 stands for yes.
    pub facts: IndexMap<String, u32>,
    /// The flags of the map, in any case.
    pub map_flags: Vec<String>,
    /// What is underfoot.
    pub environment: Option<String>,
    /// The weather of the map.
    pub weather: Option<String>,
    /// The player's party. Its first member can change a wild creature, and some evolutions look at the others.
    pub party: Vec<Creature>,
}

/// Who is laid out beside the party.
#[derive(Clone, Copy, Default)]
pub(super) struct Cast<'a> {
    /// The one that the request is about.
    pub creature: Option<&'a Creature>,
    /// What it was traded for.
    pub partner: Option<&'a Creature>,
    /// How many rows of `EncounterLine` there are.
    pub encounter_lines: usize,
}

pub(super) struct Host<'r> {
    pub rules: &'r Rules,
    pub state: State,
    setup: Setup,
    /// The creature's place in the party, which is after all the others.
    place: usize,
}

impl<'r> Host<'r> {
    /// Lays everyone out, and builds all but the creature itself.
    pub fn open(rules: &'r Rules, cast: Cast<'_>, game: &GameState) -> Result<Self> {
        require_rules(rules)?;
        let place = game.party.len();
        let most = rules.battle.side.party.bound() - 1;
        if place > most {
            let reason =
                text!("a party has at most {most} members", "un equipo tiene como mucho {most} miembros");
            return Err(CreatureError::invalid("game.party", reason));
        }
        let party = game.party.iter().chain(cast.creature).map(Creature::without_day_care_keys);
        let partner = cast.partner.map(Creature::without_day_care_keys);
        let mut setup = Setup::new(Team::new(party), Team::new(partner));
        setup.growth = Some(Growth { facts: game.facts.clone(), map_flags: game.map_flags.clone() });
        setup.environment.clone_from(&game.environment);
        setup.weather.clone_from(&game.weather);

        let state =
            rules.lay_out_aside(&setup, cast.encounter_lines).map_err(|error| placed(error, place))?;
        let mut host = Self { rules, state, setup, place };
        for row in [&host.party(0)[..place], host.party(1)].concat() {
            rules.build_member(&mut host.state, row)?;
        }
        Ok(host)
    }

    fn party(&self, side: usize) -> &[Cell] {
        let sides = &self.rules.battle.side;
        sides.party.list(&self.state, self.rules.program().rows(&self.state, sides.table).get(side))
    }

    /// The creature's row of `Member`.
    pub fn row(&self) -> Cell {
        self.party(0)[self.place]
    }

    /// The partner's row, or `none`.
    pub fn partner_row(&self) -> Cell {
        self.party(1).first().copied().unwrap_or(0)
    }

    /// A field of the creature's row of `Progress`.
    pub fn progress(&self, field: Field) -> Cell {
        field.get(&self.state, self.rules.battle.member.progress.get(&self.state, self.row()))
    }

    /// The creature as it was given.
    pub fn entered(&self) -> &Creature {
        &self.setup.sides[0].party[self.place]
    }

    /// The creature as it is now.
    pub fn creature(&self) -> Creature {
        self.rules.creature_in(&self.state, self.row(), self.entered())
    }

    /// Has the rules fill in what the creature was not given.
    pub fn build(&mut self) -> Result<()> {
        let row = self.row();
        self.rules.build_member(&mut self.state, row)
    }

    /// Refuses HP, PP or experience that a battle would refuse. Everyone must have been built.
    pub fn require_fit(&self) -> Result<()> {
        self.rules.require_fit(&self.state, &self.setup).map_err(|error| placed(error, self.place))
    }

    /// Fires a hook, and gives its result and what it said.
    pub fn fire(
        &mut self,
        hook: Entry,
        args: &[Cell],
        lang: Lang,
        dice: &mut dyn Dice,
    ) -> Result<(Cell, Vec<CreatureEvent>)> {
        let rules = self.rules;
        let members = self.setup.sides.iter().flat_map(|team| &team.party).collect();
        let mut world = Listener { rules, dice, lang, members, events: Vec::new() };
        match Machine::default().call(
            rules.program(),
            Mode::Narrated,
            hook,
            args,
            &mut self.state,
            &mut world,
        ) {
            Err(Stop::Fault(fault)) => Err(CreatureError::fault(rules, fault)),
            given => Ok((given.unwrap_or(0), world.events)),
        }
    }
}

/// A rule set that was ejected before these hooks existed has no step in them, and would seem to do nothing.
fn require_rules(rules: &Rules) -> Result<()> {
    if rules.exp_at_level(0, 1)? >= 0 {
        return Ok(());
    }
    let reason = text!(
        "its rule set has no rules for a creature outside battle; extend `essentials`, or eject it again",
        "su conjunto de reglas no tiene reglas para una criatura fuera de combate; extiende `essentials` o vuelve a extraerlo"
    );
    Err(CreatureError::invalid("pack", reason))
}

/// The error with its place in the request, in place of that in the setup. The creature is at `index` in the party.
fn placed(mut error: CreatureError, index: usize) -> CreatureError {
    if let CreatureError::Invalid { place, .. } | CreatureError::UnknownKey { place, .. } = &mut error {
        let creature = format!("sides[0].party[{index}]");
        let renamings = [
            (creature.as_str(), "creature"),
            ("sides[0].", "game."),
            ("sides[1].party[0]", "action.evolve.trade"),
            ("growth.", "game."),
            ("", "game."),
        ];
        let renamed =
            renamings.iter().find_map(|(old, new)| Some(format!("{new}{}", place.strip_prefix(old)?)));
        *place = renamed.unwrap_or_default();
    }
    error
}
