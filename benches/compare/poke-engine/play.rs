//! Plays random battles in poke-engine for compare.py: `play TEAMS BATTLES`.
//!
//! - poke-engine lists the ways that a round can go, and this draws one by its chance.
//! - It is asked for average damage, without its branches for rolls and critical hits. That is its faster way.

use std::error::Error;
use std::str::FromStr;

use poke_engine::choices::{Choices, MOVES};
use poke_engine::engine::generate_instructions::generate_instructions_from_move_pair;
use poke_engine::state::{Move, Pokemon, PokemonMoveIndex, Side, State};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde::Deserialize;

const MAX_ROUNDS: u64 = 1_000;
/// Ends a battle that asks for replacements for ever.
const MAX_STEPS: u64 = 5 * MAX_ROUNDS;

#[derive(Deserialize)]
struct Member {
    species: String,
    level: i8,
    types: Vec<String>,
    weight: f32,
    ability: String,
    item: String,
    stats: Stats,
    moves: Vec<(String, i8)>,
}

#[derive(Deserialize)]
struct Stats {
    hp: i16,
    atk: i16,
    def: i16,
    spa: i16,
    spd: i16,
    spe: i16,
}

fn named<T: FromStr<Err = ()>>(name: &str) -> T {
    T::from_str(name).expect("poke-engine has a default for each name that it lacks")
}

fn fill(side: &mut Side, team: &[Member]) {
    use PokemonMoveIndex::{M0, M1, M2, M3};
    side.pokemon.pkmn.iter_mut().for_each(|absent| absent.hp = 0);
    for (place, member) in side.pokemon.pkmn.iter_mut().zip(team) {
        let types = (named(&member.types[0]), named(member.types.get(1).map_or("typeless", String::as_str)));
        *place = Pokemon {
            id: named(&member.species),
            level: member.level,
            types,
            base_types: types,
            hp: member.stats.hp,
            maxhp: member.stats.hp,
            ability: named(&member.ability),
            base_ability: named(&member.ability),
            item: named(if member.item.is_empty() { "none" } else { &member.item }),
            attack: member.stats.atk,
            defense: member.stats.def,
            special_attack: member.stats.spa,
            special_defense: member.stats.spd,
            speed: member.stats.spe,
            weight_kg: member.weight,
            ..Pokemon::default()
        };
        for (at, index) in [M0, M1, M2, M3].iter().enumerate() {
            let known = member.moves.get(at).and_then(|(name, pp)| {
                let id: Choices = named(name);
                Some(Move { id, disabled: false, pp: *pp, choice: MOVES.get(&id)?.clone() })
            });
            place.moves[index] = known.unwrap_or(Move { pp: 0, ..Move::default() });
        }
    }
}

/// Plays to the end, and gives the rounds. Sending in a replacement is part of a round, as in the other engines.
fn play(mut state: State, dice: &mut SmallRng) -> u64 {
    let replaces = |side: &Side| side.force_switch || side.get_active_immutable().hp <= 0;
    let mut rounds = 0;
    for _ in 0..MAX_STEPS {
        if rounds == MAX_ROUNDS || state.battle_is_over() != 0.0 {
            break;
        }
        rounds += u64::from(!replaces(&state.side_one) && !replaces(&state.side_two));
        let (first, second) = state.get_all_options();
        let [first, second] = [first, second].map(|options| options[dice.random_range(0..options.len())]);
        let ways = generate_instructions_from_move_pair(&mut state, &first, &second, false);
        let mut left = dice.random::<f32>() * 100.0;
        let drawn = ways.iter().find(|way| {
            left -= way.percentage;
            left < 0.0
        });
        if let Some(way) = drawn.or(ways.last()) {
            state.apply_instructions(&way.instruction_list);
        }
    }
    rounds
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, battles] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: compare-poke-engine TEAMS BATTLES".into());
    };
    let pairs: Vec<[Vec<Member>; 2]> = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    let build = |[first, second]: &[Vec<Member>; 2]| {
        let mut state = State::default();
        fill(&mut state.side_one, first);
        fill(&mut state.side_two, second);
        state.set_conditional_mechanics();
        state
    };
    let (states, battles): (Vec<State>, usize) = (pairs.iter().map(build).collect(), battles.parse()?);
    let mut dice = SmallRng::seed_from_u64(1);
    let mut rounds = 0;
    // As in rulepack, the battles of one pair come together, which the processor is quicker at.
    for (index, state) in states.iter().enumerate() {
        for _ in (index..battles).step_by(states.len()) {
            rounds += play(state.clone(), &mut dice);
        }
    }
    println!("{}", serde_json::json!({"battles": battles, "rounds": rounds}));
    Ok(())
}
