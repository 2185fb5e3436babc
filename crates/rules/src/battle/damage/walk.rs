//! Goes down every path of a trial's dice.
//!
//! - The rules pause between strikes. Paths that reach the same state there go on as one, so the work grows with
//!   the number of strikes and not as a power of it.

use indexmap::IndexMap;
use rulepack_lang::{
    Cell, Dice, Machine, Mode, PathError, Paths, Question, Site, SiteKind, State, Stop, World,
};
use rulepack_pbs::text;

use super::Blow;
use crate::Rules;
use crate::battle::board::Board;
use crate::battle::{Battle, BattleError};

/// The most states that may be kept at one pause, which bounds the memory.
const MAX_STATES: usize = 20_000;

/// Dice that give the rolls already in `rolls`, and add to them from `fresh`. A chance is 1 if it came up.
pub(super) struct Replay<D> {
    rolls: Vec<u32>,
    rolled: usize,
    fresh: D,
}

impl<D> Replay<D> {
    pub fn new(rolls: &[u32], fresh: D) -> Self {
        Self { rolls: rolls.to_vec(), rolled: 0, fresh }
    }

    fn next(&mut self, fresh: impl FnOnce(&mut D) -> u32) -> u32 {
        if self.rolled == self.rolls.len() {
            self.rolls.push(fresh(&mut self.fresh));
        }
        self.rolled += 1;
        self.rolls[self.rolled - 1]
    }
}

impl<D: Dice> Dice for Replay<D> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.next(|dice| dice.roll(n, site))
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.next(|dice| dice.below(k, n, site).into()) != 0
    }
}

/// Goes through the pauses that are behind it, and stops at the next.
struct Walker<'a> {
    rules: &'a Rules,
    dice: Replay<&'a mut Paths>,
    pauses_behind: usize,
}

impl Dice for Walker<'_> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.dice.roll(n, site)
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.dice.below(k, n, site)
    }
}

impl World for Walker<'_> {
    fn ask(&mut self, question: Question<'_>, _: &[Cell]) -> Option<usize> {
        let pause = self.rules.battle.messages.between_strikes;
        if matches!(self.rules.program().site(question.site).kind, SiteKind::Ask(asked, _) if asked == pause)
        {
            // With no pause left behind it, there is no answer, and the rules stop here.
            self.pauses_behind = self.pauses_behind.checked_sub(1)?;
        }
        Some(0)
    }
}

pub(super) fn blows(battle: &Battle, call: [Cell; 4], cap: u64) -> Result<Vec<Blow>, BattleError> {
    let rules = &*battle.rules;
    let mut machine = Machine::default();
    let mut state = battle.state.clone();
    let defender = battle.board().get(rules.battle.battler.member, call[1]);
    let too_many = |_: PathError| {
        let reason = text!(
            "this move can go too many ways to follow them all; if it calls another move, ask about that one, and otherwise raise `--max-paths`",
            "este movimiento tiene demasiados resultados para seguirlos todos; si llama a otro, pregunta por ese y, si no, sube `--max-paths`"
        );
        BattleError::invalid("move", reason)
    };
    let mut ends = IndexMap::<_, Blow>::new();
    let mut walked = 0;
    // The rolls that lead to each state at the latest pause, and that state's chance.
    let mut frontier = vec![(Vec::new(), 1.0)];
    for pauses_behind in 0.. {
        let mut paused = IndexMap::<State, (Vec<u32>, f64)>::new();
        for (rolls, so_far) in &frontier {
            let mut paths = Paths::new(cap);
            while paths.next_path().map_err(too_many)? {
                walked += 1;
                if walked > cap || paused.len() > MAX_STATES {
                    return Err(too_many(PathError::TooMany(walked - 1)));
                }
                state.clone_from(&battle.state);
                let mut world = Walker { rules, dice: Replay::new(rolls, &mut paths), pauses_behind };
                let hook = rules.battle.hooks.trial;
                let ended = machine.call(rules.program(), Mode::Quiet, hook, &call, &mut state, &mut world);
                let rolls = world.dice.rolls;
                let chance = so_far * paths.weight().map_err(too_many)?.to_f64();
                match ended {
                    Err(Stop::Fault(fault)) => return Err(BattleError::fault(rules, fault)),
                    Err(Stop::Paused) => {
                        let (_, total) = paused.entry(state.clone()).or_insert((rolls, 0.0));
                        *total += chance;
                    }
                    Ok(_) => {
                        let blow = Board { rules, cells: &state }.blow(defender, rolls);
                        // Of the paths that end alike, the last has the highest rolls, and is the one to explain.
                        let chance = chance + ends.get(&blow.key()).map_or(0.0, |alike| alike.chance);
                        ends.insert(blow.key(), Blow { chance, ..blow });
                    }
                }
            }
        }
        frontier = paused.into_values().collect();
        if frontier.is_empty() {
            break;
        }
    }
    ends.sort_keys();
    Ok(ends.into_values().collect())
}

impl Blow {
    fn key(&self) -> (i64, i64, bool, bool, i64) {
        (self.damage, self.hits, self.critical, self.missed, self.hp_left)
    }
}

impl Board<'_> {
    fn blow(self, defender: Cell, rolls: Vec<u32>) -> Blow {
        let field = &self.rules.battle.field;
        let row = self.field_row();
        Blow {
            damage: self.get(field.trial_damage, row),
            hits: self.get(field.trial_hits, row),
            critical: self.is(field.trial_critical, row),
            missed: self.is(field.trial_missed, row),
            hp_left: self.get(self.member.hp, defender),
            chance: 0.0,
            rolls,
        }
    }
}
