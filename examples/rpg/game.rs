//! The game's state, and its commands outside battle.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use rulepack::lang::Prng;
use rulepack::pbs::Lang;
use rulepack::rules::Rules;
use rulepack::rules::battle::Bout;
use rulepack::rules::breeding::{BreedingError, DayCare, Player};
use rulepack::rules::creatures::{self, Action, Change, Creature, Evolution, GameState, Origin};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const HELP: &str = "\
starter REEDLET | EMBEREFT | PUDDLEPUP    choose your first creature
party                      look at your party and your bag
explore                    look for a wild creature; then `fight MOVE`, `throw`, or `run`
use ITEM N [MOVE]          use an item on member N
heal                       heal the party
leave N, take N            leave member N at the day care, or take back the one in slot N
walk STEPS                 walk, and pick up an egg if there is one
save, load                 write or read the save file
patch FOLDER               lay a mod over the data, and load the save file under it
quit";

const STARTERS: [&str; 3] = ["REEDLET", "EMBEREFT", "PUDDLEPUP"];
const STARTER_LEVEL: u32 = 5;
const FIRST_BAG: [(&str, u32); 4] = [("POKEBALL", 30), ("POTION", 10), ("RARECANDY", 20), ("TM01", 1)];
pub const LANG: Lang = Lang::En;

/// Something that the player must decide about the member at this place in the party.
pub enum Question {
    Evolve(usize, Box<Evolution>),
    Learn(usize, String),
}

pub struct Game {
    pub rules: Arc<Rules>,
    pub dice: Prng,
    pub party: Vec<Creature>,
    pub bag: BTreeMap<String, u32>,
    pub day_care: DayCare,
    pub battle: Option<Bout>,
    pub questions: VecDeque<Question>,
    pub save_file: PathBuf,
    /// What the command that is running has to say.
    pub lines: Vec<String>,
}

impl Game {
    pub fn new(save_file: PathBuf, seed: u64) -> Result<Self> {
        let rules = super::pack::load(None)?.playable_rules()?.clone();
        Ok(Self {
            day_care: DayCare::new(&rules, &Player::default(), seed)?,
            rules,
            dice: Prng::stream(seed, 1),
            party: Vec::new(),
            bag: FIRST_BAG.into_iter().map(|(item, count)| (item.to_owned(), count)).collect(),
            battle: None,
            questions: VecDeque::new(),
            save_file,
            lines: Vec::new(),
        })
    }

    /// Carries out a line that the player typed, and gives the lines to show.
    pub fn command(&mut self, line: &str) -> Result<Vec<String>> {
        self.lines.clear();
        let words = Vec::from_iter(line.split_whitespace());
        match words[..] {
            ["help"] => self.lines.push(HELP.to_owned()),
            ["party"] => self.show_party()?,
            _ if self.battle.is_some() => self.battle_command(&words)?,
            _ if !self.questions.is_empty() => self.answer(&words)?,
            ["starter", species] => self.choose_starter(&species.to_uppercase())?,
            ["explore"] => self.explore()?,
            ["use", item, member] => self.use_item(item, member, None)?,
            ["use", item, member, on_move] => self.use_item(item, member, Some(on_move))?,
            ["heal"] => {
                for member in 0..self.party.len() {
                    self.act(member, &Action::Heal)?;
                }
            }
            ["leave", member] => self.leave(self.member(member)?)?,
            ["take", slot] => self.take(slot.parse::<usize>()?.wrapping_sub(1))?,
            ["walk", steps] => self.walk(steps.parse()?)?,
            ["save"] => self.save()?,
            ["load"] => self.load(self.rules.clone())?,
            // The name of a folder may have spaces.
            ["patch", _, ..] => self.patch(line.trim().trim_start_matches("patch").trim())?,
            _ => return Err("That is not a command. Type `help`.".into()),
        }
        self.ask()?;
        Ok(std::mem::take(&mut self.lines))
    }

    /// The place in the party of a member whose number the player typed.
    fn member(&self, typed: &str) -> Result<usize> {
        let number = typed.parse().ok().filter(|number| (1..=self.party.len()).contains(number));
        Ok(number.ok_or("Give the number of a member. `party` lists them.")? - 1)
    }

    /// What the rules may want to know of the game.
    pub fn state(&self) -> GameState {
        let mut state = GameState::default();
        state.party.clone_from(&self.party);
        state
    }

    fn choose_starter(&mut self, species: &str) -> Result<()> {
        let has_a_creature = !self.party.is_empty() || self.day_care.slots().iter().any(Option::is_some);
        if has_a_creature || !STARTERS.contains(&species) {
            return Err(format!("You get one starter, of {}.", STARTERS.join(", ")).into());
        }
        let mut wanted = Creature::new(species, STARTER_LEVEL);
        // A field of the game's own. It stays with the creature wherever it goes.
        wanted.custom.insert("met".into(), "the harbour".into());
        self.party.push(creatures::make(&self.rules, &wanted, Origin::Gift, &self.state(), &mut self.dice)?);
        self.show_party()
    }

    fn show_party(&mut self) -> Result<()> {
        for (creature, number) in self.party.iter().zip(1..) {
            if creature.is_egg() {
                self.lines.push(format!("{number}. An egg, {} steps from hatching", creature.hatch_steps));
                continue;
            }
            let sheet = creatures::read(&self.rules, creature, LANG)?;
            self.lines.push(format!(
                "{number}. {}, {}, level {} ({} to the next), {}/{} HP: {}",
                sheet.name,
                sheet.creature.gender.unwrap_or_default(),
                creature.level,
                sheet.exp_to_next_level.unwrap_or(0),
                sheet.creature.hp.unwrap_or(0),
                sheet.max_hp,
                creature.moves.join(", "),
            ));
        }
        let items = Vec::from_iter(self.bag.iter().map(|(item, count)| format!("{item} x{count}")));
        self.lines.push(format!("Bag: {}", items.join(", ")));
        Ok(())
    }

    /// Does something to a member, and tells the player what came of it.
    fn act(&mut self, member: usize, action: &Action) -> Result<Change> {
        let state = self.state();
        let change =
            creatures::change(&self.rules, &self.party[member], action, &state, LANG, &mut self.dice)?;
        self.lines.extend(change.events.iter().chain(&change.refusal).map(|event| event.text.clone()));
        self.party[member] = change.creature.clone();
        self.queue_questions(member, change.evolution.clone(), &change.moves_due);
        Ok(change)
    }

    fn use_item(&mut self, item: &str, member: &str, on_move: Option<&str>) -> Result<()> {
        let item = item.to_uppercase();
        self.require_item(&item)?;
        let action = Action::UseItem { item: item.clone(), on_move: on_move.map(String::from), choice: None };
        if self.act(self.member(member)?, &action)?.used_up {
            self.spend_item(&item);
        }
        Ok(())
    }

    pub fn require_item(&self, item: &str) -> Result<()> {
        if self.bag.contains_key(item) { Ok(()) } else { Err(format!("You have no {item}.").into()) }
    }

    pub fn spend_item(&mut self, item: &str) {
        self.bag.entry(item.to_owned()).and_modify(|count| *count -= 1);
        self.bag.retain(|_, count| *count > 0);
    }

    /// The evolution comes first, since its record takes the place of the member's and would undo a change of moves.
    pub fn queue_questions(&mut self, member: usize, evolution: Option<Evolution>, moves_due: &[String]) {
        self.questions.extend(evolution.map(|evolution| Question::Evolve(member, Box::new(evolution))));
        self.questions.extend(moves_due.iter().map(|id| Question::Learn(member, id.clone())));
    }

    fn ask(&mut self) -> Result<()> {
        let name =
            |member: usize| creatures::read(&self.rules, &self.party[member], LANG).map(|sheet| sheet.name);
        let question = match self.questions.front() {
            None => return Ok(()),
            Some(Question::Evolve(member, _)) => {
                format!("Let {} evolve? Type `yes` or `no`.", name(*member)?)
            }
            Some(Question::Learn(member, id)) => {
                let known = self.party[*member].moves.join(", ");
                format!("Teach {} {id}? Type `forget` and one of {known}, or `no`.", name(*member)?)
            }
        };
        self.lines.push(question);
        Ok(())
    }

    fn answer(&mut self, words: &[&str]) -> Result<()> {
        match (self.questions.front(), words) {
            (_, ["no"]) => {}
            (Some(Question::Evolve(member, evolution)), ["yes"]) => {
                let member = *member;
                let evolution = evolution.clone();
                self.party[member] = evolution.creature;
                let species = self.rules.display_name("Species", &self.party[member].species, LANG);
                self.lines.push(format!("It has evolved into {species}."));
                self.queue_questions(member, None, &evolution.moves_due);
            }
            (Some(Question::Learn(member, id)), ["forget", old]) => {
                let action =
                    Action::Learn { id: id.clone(), forget: Some((*old).to_owned()), if_able: false };
                self.act(*member, &action)?;
            }
            // The question is put again.
            _ => return Ok(()),
        }
        self.questions.pop_front();
        Ok(())
    }

    /// Takes the party to the day care, does something there, and takes it away again. An error changes nothing.
    fn visit<T>(
        &mut self,
        errand: impl FnOnce(&mut DayCare) -> std::result::Result<T, BreedingError>,
    ) -> Result<T> {
        let mut care = self.day_care.clone();
        for creature in &self.party {
            care.join(&creature.clone().into())?;
        }
        let result = errand(&mut care)?;
        let mut party = Vec::new();
        for _ in 0..care.party().len() {
            party.push(care.release(0)?.into());
        }
        self.party = party;
        self.day_care = care;
        Ok(result)
    }

    fn leave(&mut self, member: usize) -> Result<()> {
        let slot = self.visit(|care| care.deposit(member))?;
        self.lines.push(format!("It is in slot {}.", slot + 1));
        Ok(())
    }

    fn take(&mut self, slot: usize) -> Result<()> {
        let fee = self.visit(|care| care.withdraw(slot))?.fee;
        self.lines.push(format!("That would cost {fee}, but today it is free."));
        // The data may have been patched during its stay.
        self.lines.extend(super::saving::refit(&self.rules, &mut self.party, &mut self.dice)?);
        Ok(())
    }

    fn walk(&mut self, steps: u64) -> Result<()> {
        let events = self.visit(|care| care.walk(steps))?;
        self.lines.push(format!("You walk {steps} steps."));
        self.lines.extend(events.iter().map(|event| event.text.say(LANG)));
        if self.day_care.egg_waiting() && self.has_room() {
            self.visit(DayCare::collect)?;
            self.lines.push("You pick up the egg.".to_owned());
        }
        Ok(())
    }

    pub fn has_room(&self) -> bool {
        self.party.len() < self.rules.data().limits.max_party as usize
    }
}
