//! One state of the breeding tables, and the calls into the rules that every question is made of.

use std::sync::Arc;

use rulepack_lang::{
    Cell, Dice, Entry, Event, EventKind, Field, Machine, MessageId, Mode, Outcomes, Prng, Rows, Site,
    SiteKind, State, Ty, World,
};
use rulepack_pbs::{Lang, Text};

use super::creature::Player;
use super::error::{BreedingError, Result};
use crate::Rules;
use crate::names::language;

/// Rolls the dice and keeps what the rules say.
#[derive(Clone, Debug)]
pub(super) struct Listener {
    pub dice: Prng,
    heard: Vec<(Site, Vec<Cell>)>,
}

impl Dice for Listener {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.dice.roll(n, site)
    }
}

impl World for Listener {
    fn event(&mut self, event: Event<'_>, _: &[Cell]) {
        if event.kind == EventKind::Emit {
            self.heard.push((event.site, event.values.to_vec()));
        }
    }
}

/// One thing that a rule said with `say`.
#[derive(Clone, Debug)]
pub(super) struct Said {
    pub message: MessageId,
    pub values: Vec<Cell>,
}

/// How the rules write `none`: no item, or no creature in a slot.
pub(super) const NONE: Cell = 0;
/// What two parents hold when neither holds anything.
pub(super) const NO_ITEMS: [Cell; 2] = [NONE; 2];

/// A day care and its creatures, as rows that the rules can read and change.
#[derive(Clone, Debug)]
pub(super) struct Host {
    pub rules: Arc<Rules>,
    pub state: State,
    pub world: Listener,
    pub care: Cell,
    pub creatures: Rows,
    /// The state before anything was written.
    blank: State,
    machine: Machine,
}

impl Host {
    /// A state with that many creatures, all blank. No rule has run.
    pub fn blank(rules: &Arc<Rules>, creatures: usize, dice: Prng) -> Self {
        let program = rules.program();
        let layout = &rules.breeding;
        let state = program.new_state(&[(layout.care.table, 1), (layout.who.table, creatures)]);
        Self {
            rules: rules.clone(),
            care: program.rows(&state, layout.care.table).get(0),
            creatures: program.rows(&state, layout.who.table),
            blank: state.clone(),
            state,
            world: Listener { dice, heard: Vec::new() },
            machine: Machine::default(),
        }
    }

    /// A new day care with rows for that many creatures, at least two.
    pub fn open(rules: &Arc<Rules>, creatures: usize, player: &Player, seed: u64) -> Result<Self> {
        let mut host = Self::blank(rules, creatures, Prng::new(seed));
        host.write_player(player)?;
        host.fire(rules.breeding.open, &[host.care])?;
        Ok(host)
    }

    /// A field of the day care.
    pub fn get(&self, field: Field) -> Cell {
        field.get(&self.state, self.care)
    }

    /// Puts a creature's row back to its defaults.
    pub fn clear(&mut self, row: Cell) {
        let row_width = self.creatures.get(1) - self.creatures.get(0);
        let cells = row as usize..(row + row_width) as usize;
        self.state[cells.clone()].copy_from_slice(&self.blank[cells]);
    }

    /// Replaces a list. What is past its bound is left out.
    pub fn set_list(&mut self, field: Field, row: Cell, values: &[Cell]) {
        // The first cell of a list is its length.
        field.set(&mut self.state, row, 0);
        for &value in values {
            field.push(&mut self.state, row, value);
        }
    }

    fn call(&mut self, mode: Mode, entry: Entry, args: &[Cell]) -> Result<()> {
        let result =
            self.machine.call(self.rules.program(), mode, entry, args, &mut self.state, &mut self.world);
        result.map(drop).map_err(|stop| BreedingError::stopped(&self.rules, &stop))
    }

    /// Fires a hook, and ignores what it says.
    pub fn fire(&mut self, entry: Entry, args: &[Cell]) -> Result<()> {
        self.call(Mode::Quiet, entry, args)
    }

    /// Fires a hook, and gives what it said.
    pub fn listen(&mut self, entry: Entry, args: &[Cell]) -> Result<Vec<Said>> {
        self.world.heard.clear();
        self.call(Mode::Narrated, entry, args)?;
        let program = self.rules.program();
        let mut said = Vec::new();
        for (site, values) in self.world.heard.drain(..) {
            if let SiteKind::Say(message) = program.site(site).kind {
                said.push(Said { message, values });
            }
        }
        Ok(said)
    }

    /// Whether the two can breed. It also makes them the parents of the next egg.
    pub fn court(&mut self, [one, other]: [Cell; 2]) -> Result<bool> {
        self.fire(self.rules.breeding.courtship, &[self.care, one, other])?;
        Ok(self.get(self.rules.breeding.care.compatibility) > 0)
    }

    /// Rolls an egg into a row.
    pub fn lay(&mut self, egg: Cell) -> Result<()> {
        self.clear(egg);
        self.fire(self.rules.breeding.lay, &[self.care, egg])
    }

    /// Gives the rules a random number, and leaves the dice as they are, so that a seed keeps its later eggs.
    pub fn draw_spare_luck(&mut self) {
        // Dice of its own keep the number from telling what the next roll will be.
        let mut own_dice = Prng::new(self.world.dice.clone().next_u64());
        let luck = own_dice.next_u64() as u32;
        self.rules.breeding.care.spare_luck.set(&mut self.state, self.care, luck.into());
    }

    /// All that a hook could make of a blank egg.
    pub fn outcomes(&mut self, entry: Entry, egg: Cell) -> Result<Outcomes> {
        self.clear(egg);
        Outcomes::of(self.rules.program(), entry, &[self.care, egg], &self.state, Outcomes::USUAL_CAP)
            .map_err(|error| BreedingError::inexact(&self.rules, &error))
    }

    /// The ID in a cell of this type, unless it is `none`.
    pub fn id_name(&self, ty: Ty, id: Cell) -> Option<String> {
        let Ty::Id(kind) = ty else { return None };
        self.rules.program().id_name(kind, id).map(String::from)
    }

    /// A value of a message: its ID or number, or with a language what players call it.
    pub fn show(&self, ty: Ty, value: Cell, lang: Option<Lang>) -> String {
        let who = &self.rules.breeding.who;
        match ty {
            Ty::Row(table) if table == who.table => {
                self.show(who.species.ty, who.species.get(&self.state, value), lang)
            }
            Ty::Id(kind) => {
                let id = self.id_name(ty, value).unwrap_or_default();
                match lang {
                    Some(lang) => self.rules.display_name(self.rules.program().kind_name(kind), &id, lang),
                    None => id,
                }
            }
            Ty::Num => f64::from_bits(value as u64).to_string(),
            _ => value.to_string(),
        }
    }

    /// What a rule said, as a sentence.
    pub fn word(&self, said: &Said) -> Text {
        let message = self.rules.program().message(said.message);
        Text::each(|lang| {
            message.word(language(lang), &said.values, |ty, value| self.show(ty, value, Some(lang)))
        })
    }
}
