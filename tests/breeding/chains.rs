//! Chains of parents: that they are short, and that following one gives the move.

use std::sync::Arc;

use rulepack::Loader;
use rulepack::lang::Prng;
use rulepack::rules::Rules;
use rulepack::rules::breeding::{Breeder, BreedingCreature, Chain, Pedigree, Player};

use crate::breeding::support::*;

/// No egg of a chain is rarer than about 1 in 100.
const PATIENCE: usize = 5000;

fn parent(breeder: &Breeder, moves: Vec<String>) -> BreedingCreature {
    let mut parent = BreedingCreature::new(&breeder.species);
    (parent.gender, parent.item, parent.moves) = (Some(breeder.gender), breeder.item.clone(), Some(moves));
    parent
}

/// Checks each evolution against the records, and gives the last stage.
fn evolved<'c>(rules: &Rules, first: &'c str, stages: &'c [String]) -> &'c str {
    let species = &rules.data().species;
    let record = |name| &species[species.find(name).unwrap()];
    stages.iter().fold(first, |from, into| {
        assert!(
            record(from).evolutions.iter().any(|way| species[way.species].base == record(into).base),
            "{from} to {into}"
        );
        into
    })
}

/// Follows a chain with real eggs, each carrier knowing only what the last egg did. Gives the eggs that it kept.
fn breed(rules: &Arc<Rules>, chain: &Chain) -> usize {
    let (data, mut dice, mut known) = (rules.data(), Prng::new(0), vec![chain.r#move.clone()]);
    let (first, wanted) = (
        &data.species[data.species.find(&chain.start.species).unwrap()],
        data.moves.find(&chain.r#move).unwrap(),
    );
    match &chain.start.way[..] {
        "CouldLearn" => assert!(first.moves.iter().any(|learnt| learnt.1 == wanted), "{chain:?}"),
        "CouldBeTaught" => assert!(first.tutor_moves.contains(&wanted), "{chain:?}"),
        way => assert!(["CouldCopy", "CouldHatchWith"].contains(&way), "{chain:?}"),
    }
    let mut holder = evolved(rules, &chain.start.species, &chain.start.evolves_into);
    for step in &chain.steps {
        assert_eq!(holder, step.carrier.species, "{chain:?}");
        let mut pairing = pair(rules, parent(&step.carrier, known), parent(&step.partner, Vec::new()));
        // A form that has no record of its own stands for its species.
        let record = |egg: &BreedingCreature| {
            Some(egg.key()).filter(|key| data.species.find(key).is_some()).unwrap_or(egg.species.clone())
        };
        let mut eggs = (0..PATIENCE).map(|_| pairing.lay(&mut dice).unwrap());
        let egg = eggs.find(|egg| record(egg) == step.egg.species && egg.gender == Some(step.egg.gender));
        known = egg.unwrap_or_else(|| panic!("no such egg: {chain:?}")).moves.unwrap();
        assert!(known.contains(&chain.r#move), "{chain:?}");
        holder = evolved(rules, &step.egg.species, &step.evolves_into);
    }
    assert_eq!(holder, chain.species, "{chain:?}");
    chain.steps.len()
}

/// The chains found, the eggs kept in following them, and the egg moves with no chain.
fn breed_all(rules: &Arc<Rules>) -> [usize; 3] {
    let found = Pedigree::new(rules, &Player::default()).unwrap().all_chains().unwrap();
    [found.chains.len(), found.chains.iter().map(|chain| breed(rules, chain)).sum(), found.unreachable.len()]
}

#[test]
fn every_chain_of_the_demo_pack_gives_its_move() {
    let [chains, eggs, _] = breed_all(&DEMO);
    assert!(chains >= 30 && eggs > chains, "{chains} chains, {eggs} eggs");
}

#[test]
fn every_chain_of_the_nursery_gives_its_move() {
    for rules in both() {
        assert!(breed_all(rules)[0] >= 15);
    }
}

#[test]
#[ignore = "needs a game: set PBS_GAME to its folder"]
fn every_chain_of_a_real_game_gives_its_move() {
    let game = std::env::var("PBS_GAME").unwrap();
    for name in ["essentials", "standard"] {
        let [chains, eggs, unreachable] =
            breed_all(&Loader::new().rules([name]).load(&game).unwrap().rules.unwrap());
        println!("{name}: {chains} chains, {eggs} eggs, {unreachable} egg moves with no chain");
        assert!(chains > 0);
    }
}

/// The chain, once it has been bred, as `LEARNER, CARRIER + PARTNER = EGG > STAGE, ...`.
fn told(rules: &Arc<Rules>, species: &str, name: &str) -> Option<String> {
    let chain = Pedigree::new(rules, &Player::default())
        .unwrap()
        .chains_to(species, Some(name))
        .unwrap()
        .chains
        .pop()?;
    breed(rules, &chain);
    let line = |first: &str, stages: &[String]| {
        stages.iter().fold(first.to_owned(), |line, stage| format!("{line} > {stage}"))
    };
    let holding =
        |who: &Breeder| who.item.iter().fold(who.species.clone(), |name, item| format!("{name}@{item}"));
    let steps = chain.steps.iter().map(|step| {
        format!(
            ", {} + {} = {}",
            holding(&step.carrier),
            holding(&step.partner),
            line(&step.egg.species, &step.evolves_into)
        )
    });
    Some(line(&chain.start.species, &chain.start.evolves_into) + &String::from_iter(steps))
}

#[test]
fn a_move_crosses_egg_groups_in_as_few_eggs_as_it_can() {
    assert_eq!(told(&ESSENTIALS, "HOUND", "FAR").unwrap(), "FISH, FISH + HOUND = HOUND");
    assert_eq!(told(&ESSENTIALS, "PUP", "FAR").unwrap(), "FISH, FISH + HOUND = HOUND, HOUND + PUP = PUP");
    assert_eq!(told(&ESSENTIALS, "PUP", "LOST"), None);
}

#[test]
fn a_learner_evolves_to_reach_another_egg_group() {
    assert_eq!(told(&ESSENTIALS, "BIRD", "BUZZ").unwrap(), "GRUB > MOTH, MOTH + BIRD = BIRD");
}

#[test]
fn a_baby_comes_from_its_adult_with_incense_where_the_rules_need_it() {
    assert_eq!(told(&ESSENTIALS, "SEAL", "EGGA").unwrap(), "HOUND, HOUND + SEAL@SEAINCENSE = TOT > SEAL");
    assert_eq!(told(&STANDARD, "TOT", "EGGA").unwrap(), "HOUND, HOUND + SEAL = TOT");
}

#[test]
fn a_female_line_carries_a_move_only_where_mothers_pass_moves() {
    assert_eq!(told(&ESSENTIALS, "NYMPH", "GRACE").unwrap(), "QUEEN, QUEEN + ELF = NYMPH");
    assert_eq!(told(&STANDARD, "NYMPH", "GRACE"), None);
}

#[test]
fn a_male_or_genderless_line_gets_only_what_it_brings_to_ditto() {
    assert_eq!(told(&ESSENTIALS, "ELF", "PRANK").unwrap(), "KING, KING + BLOB = ELF");
    assert_eq!([told(&ESSENTIALS, "ELF", "GRACE"), told(&ESSENTIALS, "GEAR", "EGGA")], [None, None]);
}

#[test]
fn a_form_is_kept_with_an_everstone_or_reached_by_evolving() {
    assert_eq!(told(&ESSENTIALS, "CUB_1", "EGGE").unwrap(), "HOUND, HOUND + CUB_1@EVERSTONE = CUB_1");
    assert_eq!(
        told(&ESSENTIALS, "RAICHU_1", "EGGA").unwrap(),
        "HOUND, HOUND + PIKACHU = PICHU > PIKACHU > RAICHU_1"
    );
    assert_eq!(
        told(&ESSENTIALS, "MEOWSTIC_1", "EGGA").unwrap(),
        "HOUND, HOUND + ESPURR = ESPURR > MEOWSTIC_1"
    );
}

#[test]
fn a_chain_can_start_with_a_copied_move_or_one_from_a_held_item() {
    assert_eq!(told(&ESSENTIALS, "DRAKE", "LOST").unwrap(), "PAINTER, PAINTER + DRAKE = DRAKE");
    assert_eq!(told(&ESSENTIALS, "PIKACHU", "VOLTTACKLE").unwrap(), "PICHU > PIKACHU");
}

#[test]
fn without_a_move_a_species_is_asked_about_the_egg_moves_of_its_line() {
    let found = Pedigree::new(&ESSENTIALS, &Player::default()).unwrap().chains_to("king", None).unwrap();
    assert_eq!((found.chains.len(), &found.chains[0].r#move[..]), (1, "PRANK"));
    assert_eq!((found.unreachable.len(), &found.unreachable[0].r#move[..]), (1, "GRACE"));
}
