//! Wild battles.

use rulepack::rules::battle::{BattleKind, Bout, BoutDice, Choice, Growth, Policy, Request, Setup, Team};
use rulepack::rules::creatures::{self, Habitat};

use super::game::{Game, LANG, Result};

const MARSH: u32 = 1;
const BALL: &str = "POKEBALL";

impl Game {
    pub fn explore(&mut self) -> Result<()> {
        if self.party.iter().all(|member| member.is_egg() || member.hp == Some(0)) {
            return Err("Nobody can battle. Choose a `starter`, or `heal`.".into());
        }
        let met =
            creatures::encounter(&self.rules, &Habitat::new(MARSH, "Land"), &self.state(), &mut self.dice)?;
        let gender = met.creature.gender.clone().unwrap_or_default();
        self.lines
            .push(format!("You meet {}, {gender}, level {}.", met.creature.species, met.creature.level));

        let mut setup = Setup::new(Team::new(self.party.clone()), Team::new([met.creature]));
        setup.kind = BattleKind::Wild;
        setup.growth = Some(Growth::default());
        let dice = BoutDice::of_streams(self.dice.next_u64());
        let bout = Bout::start_with(&self.rules, setup, [None, Some(Policy::Random)], dice)?;
        self.go_on(bout)
    }

    pub fn battle_command(&mut self, words: &[&str]) -> Result<()> {
        let Some(mut bout) = self.battle.clone() else { return Ok(()) };
        let choice = match *words {
            ["fight", id] => Choice::fight(id.to_uppercase()),
            // This is for a creature that is locked into a move, or has no PP left.
            ["fight"] => Choice::Auto,
            ["run"] => Choice::Run,
            ["throw"] => {
                self.require_item(BALL)?;
                if !self.has_room() {
                    return Err("Your party is full.".into());
                }
                bout.battle().item_choices(0, BALL)?.remove(0)
            }
            _ => return Err("Type `fight MOVE`, `throw` or `run`.".into()),
        };
        let is_throw = matches!(choice, Choice::Item { .. });
        bout.submit([Some(&[choice]), None])?;
        if is_throw {
            self.spend_item(BALL);
        }
        self.go_on(bout)
    }

    /// Tells what has just happened, and plays on until the player must choose or the battle is over.
    fn go_on(&mut self, mut bout: Bout) -> Result<()> {
        loop {
            let seen = bout.battle().seen_by(0);
            self.lines.extend(seen.events(bout.events()).iter().filter_map(|event| seen.word(event, LANG)));
            match bout.battle().request() {
                Request::Replacement { options, .. } => bout.replace(Some(options[0]))?,
                Request::Choices => break,
                _ => return self.finish(&bout),
            }
        }
        let view = bout.battle().view();
        for side in &view.sides {
            for member in side.active.iter().flatten().map(|active| &side.party[active.party]) {
                let moves = member.moves.join(", ");
                self.lines.push(format!("  {}, {}/{} HP: {moves}", member.species, member.hp, member.max_hp));
            }
        }
        self.battle = Some(bout);
        Ok(())
    }

    fn finish(&mut self, bout: &Bout) -> Result<()> {
        self.battle = None;
        let [own, foes] = bout.battle().aftermath()?;
        for (member, after) in own.into_iter().enumerate() {
            self.party[member] = after.creature;
            self.queue_questions(member, after.evolution, &after.moves_due);
        }
        self.party.extend(foes.into_iter().filter(|foe| foe.caught).map(|foe| foe.creature));
        self.lines.push("The battle is over.".to_owned());
        Ok(())
    }
}
