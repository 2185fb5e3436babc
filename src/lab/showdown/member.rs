//! Gathers what a team says about one member, and then completes it as Showdown's validator does.

use std::sync::Arc;

use rulepack_pbs::{Ability, Data, Id, Item, Move, Species, Type, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::Creature;

use super::forms::{self, Need};
use super::move_type::WantedType;
use super::names::{self, bare};
use super::{Mistake, TeamError, facts};

/// The level of a member that states none.
pub(super) const LEVEL: u32 = 100;

pub(super) struct Member<'a> {
    pub data: &'a Data,
    /// All but what the fields below hold, which goes in at the end.
    pub creature: Creature,
    /// The number of its first line.
    line: usize,
    /// Its species and form, as the team names them.
    written: String,
    form: Id<Species>,
    need: Option<Need>,
    item: Option<Id<Item>>,
    /// `Some(None)` if the team says that it has none.
    ability: Option<Option<Id<Ability>>>,
    moves: Vec<Id<Move>>,
    wanted_type: Option<WantedType>,
}

impl<'a> Member<'a> {
    pub fn new(written: &str, line: usize, data: &'a Data) -> Result<Self, Mistake> {
        let start = forms::start_of(written, data)?;
        let species = data.species.key(data.species[start.form].base);
        let mut creature = Creature::new(species, LEVEL.min(data.limits.max_level));
        creature.gender = facts::values("Genders", written).first().map(|&gender| gender.to_owned());
        Ok(Self {
            data,
            creature,
            line,
            written: written.to_owned(),
            form: start.form,
            need: start.need,
            item: None,
            ability: None,
            moves: Vec::new(),
            wanted_type: None,
        })
    }

    pub fn set_nickname(&mut self, nickname: &str) {
        self.creature.name = (!nickname.is_empty()).then(|| nickname.to_owned());
    }

    pub fn set_item(&mut self, written: &str) -> Result<(), Mistake> {
        if !["", "noitem"].contains(&bare(written).as_str()) {
            self.item = Some(names::items(self.data).require(written)?);
        }
        Ok(())
    }

    pub fn set_nature(&mut self, written: &str) -> Result<(), Mistake> {
        // Old versions of Showdown wrote this for a member that had no nature.
        if written != "undefined" {
            let nature = names::natures(self.data).require(written)?;
            self.creature.nature = Some(self.data.natures.key(nature).to_owned());
        }
        Ok(())
    }

    pub fn set_ability(&mut self, written: &str) -> Result<(), Mistake> {
        let wanted = bare(written);
        let abilities = names::abilities(self.data);
        // Two abilities can share a name, and then the species' own is the one that is meant.
        let own = self.own_abilities().find(|&id| bare(&self.data.abilities[id].name) == wanted);
        match own.or_else(|| abilities.find(written)) {
            Some(ability) => self.ability = Some(Some(ability)),
            None if wanted == "noability" || wanted == "none" => self.ability = Some(None),
            None if wanted.is_empty() => {}
            None => return Err(abilities.unknown(written)),
        }
        Ok(())
    }

    fn own_abilities(&self) -> impl Iterator<Item = Id<Ability>> + use<'a> {
        let record = &self.data.species[self.form];
        record.abilities.iter().chain(&record.hidden_abilities).copied()
    }

    /// Adds a move, which may be followed by a type, with or without brackets.
    pub fn learn(&mut self, written: &str, line: usize) -> Result<(), Mistake> {
        // The team builder writes `- ` for each slot that is empty.
        if written.is_empty() {
            return Ok(());
        }
        let most = self.data.limits.max_moves;
        if self.moves.len() >= most as usize {
            return Err(Mistake(text!(
                "a member knows at most {most} moves; remove one",
                "un miembro conoce como mucho {most} movimientos; quita uno"
            )));
        }
        let moves = names::moves(self.data);
        if let Some(id) = moves.find(written) {
            self.moves.push(id);
            return Ok(());
        }
        let (id, move_type) = self.move_with_type(written).ok_or_else(|| moves.unknown(written))?;
        self.moves.push(id);
        self.note_type(WantedType { move_type, of_move: Some(id), line })
    }

    fn move_with_type(&self, written: &str) -> Option<(Id<Move>, Id<Type>)> {
        let whole = bare(written);
        self.data.types.iter().find_map(|(move_type, record)| {
            let endings = [bare(self.data.types.key(move_type)), bare(&record.name)];
            let name = endings.iter().find_map(|ending| whole.strip_suffix(ending))?;
            Some((names::moves(self.data).find(name)?, move_type))
        })
    }

    /// Notes the type of whichever of its moves takes one from the IVs.
    pub fn want_type(&mut self, written: &str, line: usize) -> Result<(), Mistake> {
        let move_type = names::types(self.data).require(written)?;
        self.note_type(WantedType { move_type, of_move: None, line })
    }

    fn note_type(&mut self, mut wanted: WantedType) -> Result<(), Mistake> {
        if let Some(earlier) = &self.wanted_type {
            if earlier.move_type != wanted.move_type {
                let line = earlier.line;
                return Err(Mistake(text!(
                    "line {line} gives this member's move another type; keep one of the two",
                    "la línea {line} da otro tipo al movimiento de este miembro; deja solo uno de los dos"
                )));
            }
            wanted.of_move = wanted.of_move.or(earlier.of_move);
        }
        self.wanted_type = Some(wanted);
        Ok(())
    }

    pub fn finish(mut self, rules: Option<&Arc<Rules>>) -> Result<Creature, TeamError> {
        let data = self.data;
        self.meet_need().map_err(|mistake| mistake.on_line(self.line))?;
        self.take_form_of_ability();
        self.drop_ability_of_later_form();
        let happiness = self.usual_happiness();

        let mut creature = self.creature;
        creature.form = data.species[self.form].form;
        creature.item = self.item.map(|id| data.items.key(id).to_owned());
        creature.ability = self.ability.map(|stated| stated.map(|id| data.abilities.key(id).to_owned()));
        creature.moves = self.moves.iter().map(|&id| data.moves.key(id).to_owned()).collect();
        creature.happiness.get_or_insert(happiness);
        if let Some(rules) = rules {
            add_default_inputs(&mut creature, rules);
            if let Some((_, key)) = forms::split_ending(&self.written, data)
                && let Some(input) = rules.member_input(key)
            {
                creature.inputs.entry(input.name.clone()).or_insert(true.into());
            }
        }
        if let Some(wanted) = self.wanted_type {
            wanted.fit_ivs(&mut creature, data, rules).map_err(|mistake| mistake.on_line(wanted.line))?;
        }
        Ok(creature)
    }

    /// Gives it the item or the ability that its written form needs, unless the team states another.
    fn meet_need(&mut self) -> Result<(), Mistake> {
        let data = self.data;
        let advice = match self.need {
            Some(Need::Item(item)) if *self.item.get_or_insert(item) != item => {
                let name = &data.items[item].name;
                text!("give it the item `{name}`", "dale el objeto `{name}`")
            }
            Some(Need::Ability(ability)) if *self.ability.get_or_insert(Some(ability)) != Some(ability) => {
                let name = &data.abilities[ability].name;
                text!("give it the ability `{name}`", "dale la habilidad `{name}`")
            }
            Some(Need::Move(id)) if !self.moves.contains(&id) => {
                let name = &data.moves[id].name;
                text!("give it the move `{name}`", "dale el movimiento `{name}`")
            }
            _ => return Ok(()),
        };
        let written = &self.written;
        Err(Mistake(text!(
            "`{written}` takes that form during the battle, and this one cannot; {advice}",
            "`{written}` toma esa forma durante el combate, y este no puede; {advice}";
            advice
        )))
    }

    fn take_form_of_ability(&mut self) {
        let data = self.data;
        for (name, number) in facts::numbered("AbilityForms", &self.written) {
            let has_it = names::abilities(data).find(name).is_some_and(|id| self.ability == Some(Some(id)));
            if has_it && let Some(form) = data.form(self.form, number) {
                self.form = form;
            }
        }
    }

    /// Teams often state the ability that a member has after it changes form. It starts with its own first one.
    fn drop_ability_of_later_form(&mut self) {
        let Some(Some(stated)) = self.ability else { return };
        if self.own_abilities().any(|own| own == stated) {
            return;
        }
        let data = self.data;
        let changes_by_item = self.item.is_some_and(|item| forms::changes_by_item(self.form, item, data));
        let is_later = |form: &Species| {
            let has_stone = form.mega_stone.is_some() && form.mega_stone == self.item;
            let knows_move = form.mega_move.is_some_and(|id| self.moves.contains(&id));
            changes_by_item || has_stone || knows_move
        };
        let mut later_forms = forms::family(self.form, data).filter(|(_, form)| is_later(form));
        if later_forms.any(|(_, form)| form.abilities.contains(&stated)) {
            self.ability = Some(self.own_abilities().next());
        }
    }

    fn usual_happiness(&self) -> u32 {
        let by_move = self.moves.iter().find_map(|&id| facts::number("Happiness", self.data.moves.key(id)));
        by_move.unwrap_or(self.data.limits.max_happiness)
    }
}

/// Showdown leaves out a line that has its usual value, and the rules may have another default.
fn add_default_inputs(creature: &mut Creature, rules: &Rules) {
    for fact in facts::section("Defaults") {
        if let Some(input) = rules.member_input(fact.name) {
            creature.inputs.entry(input.name.clone()).or_insert_with(|| fact.values[0].into());
        }
    }
}
