//! The exact odds against rolled eggs, described eggs, and the limit on paths.

use rulepack::lang::Prng;
use rulepack::rules::breeding::{BreedingCreature, BreedingError, CreatureGender, Want};
use serde_json::json;

use crate::breeding::support::*;

const EGGS: usize = 3000;

#[test]
fn rolled_eggs_agree_with_the_exact_odds() {
    let rich = |typed, iv| {
        let mut parent = all_ivs(typed, iv);
        (parent.ability_index, parent.nature, parent.ball) =
            (Some(2), Some("BOLD".into()), Some("NETBALL".into()));
        parent
    };
    for (rules, one, other) in [
        (&ESSENTIALS, rich("STAG@POWERBELT", 31), all_ivs("BLOB", 0)),
        (&ESSENTIALS, rich("TOXEL:f@EVERSTONE", 31), all_ivs("PUMPKABOO:m@EVERSTONE", 0)),
        (&STANDARD, rich("CUB:f@DESTINYKNOT", 31), with("BEAR:m", json!({"moves": ["EGGB", "MACHINEA"]}))),
    ] {
        let (mut pairing, mut dice) = (pair(rules, one, other), Prng::new(5));
        let exact = pairing.odds().unwrap();
        let eggs = Vec::from_iter((0..EGGS).map(|_| pairing.lay(&mut dice).unwrap()));
        let count = |fits: &dyn Fn(&BreedingCreature) -> bool| eggs.iter().filter(|egg| fits(egg)).count();
        for (chances, read) in [
            (&exact.species, BreedingCreature::key as fn(&BreedingCreature) -> String),
            (&exact.moves, moves_of),
            (&exact.ability, |egg| egg.ability.clone().unwrap()),
            (&exact.ability_index, |egg| egg.ability_index.unwrap().to_string()),
            (&exact.nature, |egg| egg.nature.clone().unwrap()),
            (&exact.ball, |egg| egg.ball.clone().unwrap()),
            (&exact.hatch_steps, |egg| egg.hatch_steps.to_string()),
        ] {
            assert_near(chances.values().sum(), 1.0);
            assert!(eggs.iter().all(|egg| chances.contains_key(&read(egg))));
            chances
                .iter()
                .for_each(|(key, &chance)| assert_rate(count(&|egg| read(egg) == *key), EGGS, chance, key));
        }
        for (&gender, &chance) in &exact.gender {
            assert_rate(count(&|egg| egg.gender == Some(gender)), EGGS, chance, "gender");
        }
        for (stat, chances) in &exact.ivs {
            (0..)
                .zip(chances)
                .for_each(|(iv, &chance)| assert_rate(count(&|egg| egg.ivs[stat] == iv), EGGS, chance, stat));
        }
        let fits = |egg: &BreedingCreature| {
            egg.gender == Some(CreatureGender::Female)
                && egg.ivs.values().filter(|&&iv| iv == 31).count() >= 2
        };
        assert_rate(
            count(&fits),
            EGGS,
            chance(rules, &mut pairing, "gender=f,perfect=2+"),
            "a described egg",
        );
    }
}

#[test]
fn a_described_egg_counts_traits_that_depend_on_each_other() {
    let rules = &*ESSENTIALS;
    let mut hares = pair(rules, mon("DOE"), mon("BUCK"));
    assert_near(chance(rules, &mut hares, "species=DOE,gender=f"), 0.5);
    assert_eq!(chance(rules, &mut hares, "species=DOE,gender=m"), 0.0);
    // Exactly five stats are inherited, so only one is left to luck.
    let mut perfect = pair(rules, all_ivs("CUB:f@DESTINYKNOT", 31), all_ivs("CUB:m", 31));
    assert_near(chance(rules, &mut perfect, "ivs=31"), 1.0 / 32.0);
    assert_near(chance(rules, &mut perfect, "perfect=5+"), 1.0);
    assert_eq!(chance(rules, &mut perfect, "iv.HP=0,iv.SPEED=0-30"), 0.0);
}

#[test]
fn a_described_egg_comes_with_the_eggs_and_steps_to_expect() {
    let want =
        Want::parse(&ESSENTIALS, "nature=bold/calm, ability=SECOND, gender=f, shiny, move=BIRTH").unwrap();
    let found = pair(&ESSENTIALS, mon("CUB:f"), mon("CUB:m")).odds_of(&want).unwrap();
    let eggs = 12.5 * 5.0 * 2.0 * 4096.0;
    assert_near(found.expected_eggs.unwrap(), eggs);
    assert_near(found.expected_steps.unwrap(), eggs * 512.0);
    let never = pair(&ESSENTIALS, mon("HOUND:f"), mon("CUB:m")).odds_of(&want).unwrap();
    assert_eq!((never.chance, never.expected_eggs, never.expected_steps), (0.0, None, None));
}

#[test]
fn a_description_that_cannot_be_read_is_refused() {
    for want in
        ["", "colour=red", "nature=BOLDD", "ivs=9-3", "perfect=x", "iv.ACCURACY=3", "shiny=maybe", "gender=x"]
    {
        assert!(matches!(Want::parse(&ESSENTIALS, want), Err(BreedingError::Input(_))), "{want}");
    }
}

#[test]
fn passing_the_cap_on_paths_is_an_error_and_eggs_can_still_be_rolled() {
    let rules = overlaid("[Hook,LayEgg]\nStep Pokerus = egg.pokerus = roll(1000000000) mod 7 == 0\n");
    let mut pairing = pair(&rules, mon("CUB:f"), mon("CUB:m"));
    let Err(BreedingError::Rule(text)) = pairing.odds() else { panic!("there were odds") };
    assert!(text.en.contains("more than 4000000 paths"), "{text}");
    assert_eq!(pairing.lay(&mut Prng::new(0)).unwrap().species, "CUB");
}
