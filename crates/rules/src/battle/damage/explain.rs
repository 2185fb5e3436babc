//! Plays one path of a trial again, and reads from its trace what made the damage.

use rulepack_lang::{
    Cell, Dice, Entry, EventKind, Machine, Mode, Site, SiteKind, Stop, TraceNode, Traced, Ty,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::walk::Replay;
use super::{Blow, Damage, MIDDLING};
use crate::Rules;
use crate::battle::tape::{Recorder, Tape};
use crate::battle::{Battle, BattleError, Event};

/// The hook whose trace explains a strike.
const DAMAGE_HOOK: &str = "Damage";

/// How a [`Blow`] came about.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// For each time that damage was worked out, the numbers that went into it. The last is the result.
    pub strikes: Vec<Vec<Factor>>,
    /// What happened.
    pub events: Vec<Event>,
}

/// A number that a rule set or changed while damage was being worked out.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Factor {
    /// The step or the handler, as a rule file names it.
    pub source: String,
    /// The variable, or `give` for a result.
    pub name: String,
    /// What it was, unless it is new.
    pub old: Option<f64>,
    /// What it became.
    pub new: f64,
    /// What it was multiplied by, if it is a multiplier.
    pub times: Option<f64>,
    /// The rule file.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
}

impl Damage {
    /// Explains one of its blows.
    pub fn explain(&self, blow: &Blow) -> Result<Explanation, BattleError> {
        let mut battle = self.battle.clone();
        let rules = &*self.battle.rules;
        let dice = &mut Replay::new(&blow.rolls, MIDDLING);
        let (events, trace) = battle.traced(Mode::Explained, rules.battle.hooks.trial, &self.call, dice)?;
        let mut strikes = Vec::new();
        find_strikes(rules, &trace, &mut strikes);
        Ok(Explanation { strikes, events })
    }
}

impl Battle {
    /// Fires a hook outside any round.
    pub(super) fn aside(
        &mut self,
        hook: Entry,
        args: &[Cell],
        dice: &mut dyn Dice,
    ) -> Result<Vec<Event>, BattleError> {
        self.traced(Mode::Narrated, hook, args, dice).map(|(events, _)| events)
    }

    fn traced(
        &mut self,
        mode: Mode,
        hook: Entry,
        args: &[Cell],
        dice: &mut dyn Dice,
    ) -> Result<(Vec<Event>, Vec<TraceNode>), BattleError> {
        let rules = &*self.rules;
        let program = self.rules.program();
        let mut world = Traced::new(program, Recorder::new(rules, Tape::default(), dice));
        if let Err(Stop::Fault(fault)) =
            Machine::default().call(program, mode, hook, args, &mut self.state, &mut world)
        {
            return Err(BattleError::fault(rules, fault));
        }
        let trace = world.trace.take();
        let events = world.world.events;
        self.note_gaps([], &events);
        Ok((events, trace))
    }
}

fn find_strikes(rules: &Rules, nodes: &[TraceNode], strikes: &mut Vec<Vec<Factor>>) {
    for node in nodes {
        if matches!(&rules.program().site(node.site).kind, SiteKind::Hook(name) if &**name == DAMAGE_HOOK) {
            let mut factors = Vec::new();
            for scope in &node.children {
                collect(rules, scope, true, &mut factors);
            }
            strikes.push(factors);
        } else {
            find_strikes(rules, &node.children, strikes);
        }
    }
}

/// New variables count only in the `outermost` scopes: further in they are a handler's own working.
fn collect(rules: &Rules, scope: &TraceNode, outermost: bool, factors: &mut Vec<Factor>) {
    for node in &scope.children {
        match (node.kind, node.values.as_slice()) {
            (EventKind::Enter, _) => collect(rules, node, false, factors),
            (EventKind::Set, &[old, new]) => {
                let Some(found) = factor(rules, scope.site, node.site, old, new) else { continue };
                let is_worth_showing = match found.old {
                    Some(old) => old != found.new,
                    None => outermost,
                };
                if is_worth_showing {
                    factors.push(found);
                }
            }
            _ => {}
        }
    }
}

fn factor(rules: &Rules, scope: Site, site: Site, old: Cell, new: Cell) -> Option<Factor> {
    let info = rules.program().site(site);
    let sources = rules.sources();
    let (ty, old) = match info.kind {
        SiteKind::Assigned(ty) => (ty, Some(old)),
        // A function that the scope calls has working of its own too.
        SiteKind::Declared(ty) if info.span.file == rules.program().site(scope).span.file => (ty, None),
        SiteKind::Declared(ty)
            if sources.slice(info.span).starts_with("give") && is_handler(rules, scope) =>
        {
            (ty, None)
        }
        _ => return None,
    };
    let number = |cell: Cell| match ty {
        Ty::Int => Some(cell as f64),
        Ty::Num => Some(f64::from_bits(cell as u64)),
        _ => None,
    };
    let old = old.and_then(number);
    let new = number(new)?;
    Some(Factor {
        source: rules.describe(scope),
        name: sources.slice(info.span).split_whitespace().next()?.to_owned(),
        times: old.filter(|&old| ty == Ty::Num && old != 0.0).map(|old| new / old),
        old,
        new,
        file: sources.path(info.span.file).to_owned(),
        line: sources.line(info.span),
    })
}

fn is_handler(rules: &Rules, scope: Site) -> bool {
    matches!(rules.program().site(scope).kind, SiteKind::Handler(..))
}
