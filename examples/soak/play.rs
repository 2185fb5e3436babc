//! Plays one random battle through the step API, checking at every request what must always hold.

use std::error::Error;
use std::sync::Arc;

use rulepack::lang::{Mode, Prng};
use rulepack::rules::Rules;
use rulepack::rules::battle::{Battle, BattleError, Choice, Event, Request};

use super::teams::{any, below, setup};

const MAX_ROUNDS: u32 = 100;
const MAX_STAGE: i64 = 6;
/// Allies choose separately, so two may want the same member. They choose again, this many times at most.
const MAX_TRIES: usize = 200;

type Checked<T> = Result<T, Box<dyn Error>>;

/// Plays battle `number`. After each step `watch` gets its events, and the battle, which it may swap for an equal one.
pub fn battle(
    rules: &Arc<Rules>,
    number: u64,
    mode: Mode,
    mut watch: impl FnMut(&mut Battle, Vec<Event>),
) -> Checked<Battle> {
    let [mut dice, mut picks] = [0, 1].map(|stream| Prng::stream(number, stream));
    let (mut battle, mut events) =
        Battle::start_in(mode, rules.clone(), setup(rules, &mut picks), &mut dice)?;
    loop {
        watch(&mut battle, events);
        check_ranges(&battle)?;
        check_newcomers(&battle)?;
        events = match battle.request() {
            Request::Choices if battle.rounds() < MAX_ROUNDS => round(&mut battle, &mut dice, &mut picks)?,
            Request::Replacement { position, options } => {
                let member = any(&mut picks, options).ok_or("no replacement is on offer")?;
                replace(&mut battle, position, member, &mut dice)?
            }
            _ => return Ok(battle),
        };
    }
}

/// Answers a request for a member. A fainted one is only asked for to be revived, so it must then have HP.
fn replace(battle: &mut Battle, position: usize, member: usize, dice: &mut Prng) -> Checked<Vec<Event>> {
    let side = position % 2;
    let had_fainted = battle.view().sides[side].party[member].hp == 0;
    let events = battle.replace(member, dice)?;
    let is_still_fainted = battle.view().sides[side].party[member].hp == 0;
    if had_fainted && is_still_fainted {
        return Err(format!("in round {}, a member with no HP was picked in vain", battle.rounds()).into());
    }
    Ok(events)
}

fn round(battle: &mut Battle, dice: &mut Prng, picks: &mut Prng) -> Checked<Vec<Event>> {
    for _ in 0..MAX_TRIES {
        let mut side = |side: usize| -> Checked<Vec<Choice>> {
            (0..battle.slots(side)).map(|slot| choice(battle, 2 * slot + side, picks)).collect()
        };
        let (own, other) = (side(0)?, side(1)?);
        match battle.submit([&own, &other], dice) {
            Err(BattleError::Illegal { position, .. }) if battle.slots(position % 2) > 1 => {}
            played => return Ok(played?),
        }
    }
    Err("no choices on offer go together".into())
}

fn choice(battle: &Battle, position: usize, picks: &mut Prng) -> Checked<Choice> {
    if below(picks, 6) == 0
        && let Some(item) = bag_item(battle, position, picks)
    {
        match battle.check(position, &item) {
            Ok(()) => return Ok(item),
            Err(fault @ BattleError::Fault { .. }) => return Err(fault.into()),
            Err(_) => {}
        }
    }
    // Fleeing and switching are made rarer, so that battles last and moves meet.
    let restless = below(picks, 4) == 0;
    let mut offered = battle.options(position).choices();
    offered.retain(|choice| restless || !matches!(choice, Choice::Run | Choice::Switch(_)));
    let choice = any(picks, offered).ok_or_else(|| format!("position {position} has no way to fight"))?;
    battle.check(position, &choice).map_err(|error| format!("{choice:?} is on offer, but: {error}"))?;
    Ok(choice)
}

/// Any item for battle, on any member: it is often of no use.
fn bag_item(battle: &Battle, position: usize, picks: &mut Prng) -> Option<Choice> {
    let (items, party) = (&battle.rules().data().items, &battle.setup().sides[position % 2].party);
    let (id, _) = any(picks, items.iter().filter(|(_, item)| item.battle_use.is_some()))?;
    let on = any(picks, 0..party.len()).filter(|_| below(picks, 3) > 0);
    let on_move = on.and_then(|on| any(picks, &party[on].moves)).filter(|_| below(picks, 2) == 0).cloned();
    Some(Choice::Item { id: items.key(id).into(), on, on_move, target: None })
}

fn check_ranges(battle: &Battle) -> Checked<()> {
    let (view, moves) = (battle.view(), &battle.rules().data().moves);
    let require = |holds: bool, broken: &str| {
        if holds { Ok(()) } else { Err(format!("in round {}, {broken}", battle.rounds())) }
    };
    for side in &view.sides {
        for member in &side.party {
            require((0..=member.max_hp).contains(&member.hp), "HP is out of range")?;
            for (id, pp) in member.moves.iter().zip(&member.pp) {
                let most = moves.find(id).map_or(0, |id| i64::from(moves[id].total_pp));
                require((0..=most).contains(pp), "PP is out of range")?;
            }
        }
        let active = Vec::from_iter(side.active.iter().flatten());
        for (index, battler) in active.iter().enumerate() {
            require(
                battler.stages.values().all(|stage| stage.abs() <= MAX_STAGE),
                "a stage is out of range",
            )?;
            require(
                active[..index].iter().all(|other| other.party != battler.party),
                "a member is in two slots",
            )?;
            require(side.party[battler.party].hp > 0, "a battler stands with no HP")?;
        }
        require(battle.request() != Request::Choices || !active.is_empty(), "a side fights on with nobody")?;
    }
    Ok(())
}

/// Nobody with 0 HP is sent in: none is on offer, as a replacement or for a switch.
/// Moves that drag a member in draw from the same reserves, and `check_ranges` looks at those who stand.
fn check_newcomers(battle: &Battle) -> Checked<()> {
    let view = battle.view();
    let mut on_offer: Vec<(usize, usize)> = Vec::new();
    match battle.request() {
        Request::Replacement { position, options } => {
            let side = position % 2;
            // A move that revives offers the fainted, and nobody else. `replace` checks what comes of that.
            let is_for_revival = options.iter().all(|&member| view.sides[side].party[member].hp == 0);
            if !is_for_revival {
                on_offer.extend(options.into_iter().map(|member| (side, member)));
            }
        }
        Request::Choices => {
            for side in 0..2 {
                for slot in 0..battle.slots(side) {
                    for choice in battle.options(2 * slot + side).choices() {
                        if let Choice::Switch(member) = choice {
                            on_offer.push((side, member));
                        }
                    }
                }
            }
        }
        _ => {}
    }
    if on_offer.iter().any(|&(side, member)| view.sides[side].party[member].hp == 0) {
        return Err(format!("in round {}, a member with no HP can be sent in", battle.rounds()).into());
    }
    Ok(())
}
