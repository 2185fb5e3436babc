//! The `trainer` policy. The scenarios in `tests/packs/proving/tests/opponent` pin what it chooses.

use std::sync::Arc;

use rulepack::Loader;
use rulepack::lang::Prng;
use rulepack::pbs::PackSource;
use rulepack::rules::Rules;
use rulepack::rules::battle::Policy::Trainer;
use rulepack::rules::battle::{Battle, Choice, Chooser, Pairing, Request, Setup, Simulator, Team, seeded};
use serde_json::json;

use super::engine::{drawn, step_by_step};
use crate::lab::{Desk, PACK, RULES, team};
use crate::rules::packs::{ground, rules_of};

fn start(rules: &Arc<Rules>, player: Team, trainer: Team) -> Battle {
    Battle::start(rules.clone(), Setup::new(player, trainer), &mut Prng::new(0)).unwrap().0
}

fn chance_of(battle: &Battle, id: &str) -> f64 {
    let odds = battle.trainer_odds(1, &[]).unwrap();
    odds.iter().find(|odds| odds.choice == Choice::fight(id)).unwrap().chance
}

/// A battle in which the trainer knows a weak attack and a gamble, under a mod with these rules.
fn modded(text: &str) -> Battle {
    let files = [("pack.txt", "Format = 1"), ("rules/a.txt", text)];
    let rules = rules_of(&Loader::new().mods([PackSource::memory("mod", files)]).load(PACK).unwrap());
    start(&rules, team(&[("PIPLOVER", &["NUDGE"])]), team(&[("PIPLOVER", &["NUDGE", "GAMBLE"])]))
}

/// Teams drawn from all of a pack, with every sort of skill, and with bags.
fn drawn_with_bags(rules: &Rules, number: u64) -> Setup {
    let mut setup = drawn(rules, number, 1 + number as usize % 3);
    for (side, team) in setup.sides.iter_mut().enumerate() {
        team.skill = Some([100, 0, 16, 48, 32][(number as usize + side) % 5]);
        team.items = ["POTION", "FULLRESTORE", "REVIVE", "XATTACK"].map(String::from).into();
    }
    setup
}

#[test]
fn a_partner_has_its_own_skill_and_bag() {
    let hurt = || {
        let mut team = team(&[("COBBLECRAB", &["NUDGE", "WITHER"])]);
        team.party[0].hp = Some(1);
        team
    };
    let side = |skill, items: &[&str]| {
        let mut partner = hurt();
        partner.skill = Some(skill);
        partner.items = items.iter().map(|&item| item.to_owned()).collect();
        let mut side = hurt();
        side.partners.push(partner.into());
        let player = team(&[("COBBLECRAB", &["NUDGE"]), ("COBBLECRAB", &["NUDGE"])]);
        start(&RULES, player, side)
    };
    let battle = side(100, &["POTION"]);
    let heals = |position| {
        let odds = battle.trainer_odds(position, &[]).unwrap();
        odds.iter().any(|odds| matches!(odds.choice, Choice::Item { .. }))
    };
    assert_eq!([heals(1), heals(3)], [false, true]);

    let battle = side(0, &[]);
    let is_even = |position| {
        let odds = battle.trainer_odds(position, &[]).unwrap();
        odds.iter().all(|one| one.chance == odds[0].chance && one.score == Some(100))
    };
    assert_eq!([is_even(1), is_even(3)], [false, true]);
}

#[test]
fn a_new_move_is_used_when_it_helps_and_not_after() {
    let trainer = team(&[("COBBLECRAB", &["NUDGE", "WITHER"])]);
    let mut battle = start(&RULES, team(&[("COBBLECRAB", &["NUDGE"])]), trainer);
    assert_eq!(chance_of(&battle, "WITHER"), 1.0);
    battle.submit([&[Choice::fight("NUDGE")], &[Choice::fight("WITHER")]], &mut Prng::new(0)).unwrap();
    assert_eq!(chance_of(&battle, "WITHER"), 0.0);
}

#[test]
fn a_pack_can_change_a_score() {
    assert_eq!(chance_of(&modded(""), "GAMBLE"), 1.0);
    assert_eq!(chance_of(&modded("[Move,NUDGE]\nOn ScoreMove = points += 100"), "NUDGE"), 1.0);
}

#[test]
fn a_command_that_is_not_legal_is_passed_over() {
    let battle = modded(
        "[Hook,ChooseInstead]\nStep Bag =\n    who.command.action = Switch\n    who.command.member = who.member",
    );
    assert_eq!(Chooser::new(Prng::new(0)).choices(&battle, 1, Trainer), [Choice::fight("GAMBLE")]);
}

#[test]
fn a_move_whose_rule_stops_is_avoided_and_the_odds_name_the_rule() {
    let battle =
        start(&RULES, team(&[("PIPLOVER", &["NUDGE"])]), team(&[("PIPLOVER", &["GLITCH", "NUDGE"])]));
    assert_eq!(Chooser::new(Prng::new(0)).choices(&battle, 1, Trainer), [Choice::fight("NUDGE")]);
    let error = battle.trainer_odds(1, &[]).unwrap_err().to_string();
    assert!(error.contains("moves.txt:5"), "{error}");
}

#[test]
fn it_chooses_as_often_as_its_odds_say() {
    let mut trainer = team(&[("PIPLOVER", &["NUDGE", "HEADLONG"])]);
    trainer.skill = Some(10);
    trainer.items.push("POTION".into());
    trainer.party[0].hp = Some(45);
    let battle = start(&RULES, team(&[("COBBLECRAB", &["NUDGE"])]), trainer);
    let mut chooser = Chooser::new(Prng::new(1));
    let made = Vec::from_iter((0..400).flat_map(|_| chooser.choices(&battle, 1, Trainer)));
    let all_odds = battle.trainer_odds(1, &[]).unwrap();
    assert_eq!(all_odds.iter().filter(|odds| odds.chance > 0.2).count(), 3, "{all_odds:?}");
    for odds in all_odds {
        let share = made.iter().filter(|&choice| *choice == odds.choice).count() as f64 / 400.0;
        assert!((share - odds.chance).abs() < 0.07, "{share} for {odds:?}");
    }
}

#[test]
fn under_every_rule_set_its_choices_are_legal_and_among_its_odds() {
    let mut options_taken = 0;
    for name in ["proving", "generation-3", "generation-9", "plugins-together", "dynamax"] {
        let rules = &ground(name).rules;
        for number in 0..6 {
            let mut setup = drawn_with_bags(rules, number);
            setup.rules.extend((name == "dynamax").then(|| "Dynamax".into()));
            let (mut dice, mut chooser) = seeded(3, number);
            let (mut battle, _) = Battle::start(rules.clone(), setup, &mut dice).unwrap();
            while battle.rounds() < 5 && !matches!(battle.request(), Request::Over { .. }) {
                if let Some(member) = chooser.replacement(&battle, Trainer) {
                    battle.replace(member, &mut dice).unwrap();
                    continue;
                }
                let [first, second] = [0, 1].map(|side| chooser.choices(&battle, side, Trainer));
                for (slot, choice) in second.iter().enumerate() {
                    let odds = battle.trainer_odds(2 * slot + 1, &second).unwrap();
                    let total: f64 = odds.iter().map(|odds| odds.chance).sum();
                    let is_listed = odds.iter().any(|odds| odds.choice == *choice && odds.chance > 0.0);
                    let has_no_choice = odds.is_empty() && *choice == Choice::Auto;
                    assert!(
                        has_no_choice || (is_listed && (total - 1.0).abs() < 1e-9),
                        "{name} {number}: {odds:?}"
                    );
                    options_taken += usize::from(choice.option().is_some());
                }
                battle.submit([&first, &second], &mut dice).unwrap();
            }
        }
    }
    assert!(options_taken > 0);
}

#[test]
fn machine_code_plays_the_same_battles_and_allocates_nothing() {
    let rules = &ground("proving").rules;
    let mut worker = Simulator::compiled(rules.clone()).worker();
    for number in 0..6 {
        let setup = drawn_with_bags(rules, number);
        let pairing = Pairing::new(rules, &setup).unwrap();
        let views = step_by_step(rules, setup, [Trainer; 2], 7, number);
        assert_eq!(worker.trace(&pairing, [Trainer; 2], 7, number).unwrap(), views, "battle {number}");
        let used = allocation_counter::measure(|| drop(worker.play(&pairing, [Trainer; 2], 7, number)));
        assert_eq!(used.count_total, 0, "battle {number}");
    }
}

#[test]
fn battle_run_gives_the_odds_of_each_round_with_reasons() {
    let desk = Desk::new();
    let member = json!({"species": "PIPLOVER", "level": 50, "moves": ["NUDGE"], "hp": 25});
    let round = json!({"luck": 500, "choices": [[{"move": "NUDGE"}], [{"item": "POTION", "on": 0}]]});
    let sides = json!([{"party": [member]}, {"party": [member], "skill": 48, "items": ["POTION"]}]);
    let line = json!({"sides": sides, "rounds": [round]}).to_string();
    desk.write("a.jsonl", &line);
    let odds =
        json!({"choice": {"item": "POTION", "on": 0}, "chance": 1.0, "reasons": ["It has little HP."]});
    assert_eq!(desk.json("battle run PACK a.jsonl --odds trainer")["odds"], json!([{"1": [odds]}]));
    assert_eq!(desk.json("battle run PACK a.jsonl").get("odds"), None);

    desk.write("b.jsonl", &line.replace("[\"POTION\"]", "[\"POTON\"]"));
    let refused = desk.run("battle run PACK b.jsonl --odds trainer");
    assert!(refused.status == 1 && refused.out.contains("sides[1].items"), "{}", refused.out);
}

#[test]
fn watching_with_reasons_shows_the_same_battle() {
    let desk = Desk::new();
    let line = "battle watch PACK Sable Alder --policy trainer --size 2";
    let mut explained = desk.json(&format!("{line} --why"));
    assert!(explained["log"][1]["odds"]["3"][0]["reasons"][0].is_string());
    for round in explained["log"].as_array_mut().unwrap() {
        round.as_object_mut().unwrap().remove("odds");
    }
    assert_eq!(explained, desk.json(line));
    assert!(desk.run(&format!("{line} --why --lang es")).out.contains("Las opciones de"));
    desk.refuses("battle watch PACK --why", "only the policy `trainer`");
}

#[test]
fn a_result_says_what_random_means_and_when_bags_were_left_unused() {
    let desk = Desk::new();
    for command in ["sim PACK Sable Alder --battles 2", "battle watch PACK Sable Alder"] {
        let notes = |options: &str| {
            let out = desk.run(&format!("{command}{options}")).out;
            [out.contains("Add `--policy trainer`"), out.contains("left unused")]
        };
        assert_eq!(notes(""), [true, true]);
        assert_eq!(notes(" --policy trainer"), [false, false]);
        assert_eq!(notes(" --policy trainer --no-bag"), [false, true]);
    }
    let tournament =
        |options: &str| desk.run(&format!("tournament PACK Sable Alder --battles 2{options}")).out;
    assert!(tournament("").contains("left unused"));
    assert!(!tournament(" --policy trainer").contains("left unused"));
}

#[test]
fn a_trainer_uses_the_bag_of_its_record_unless_told_not_to() {
    let desk = Desk::new();
    let uses_an_item = |options: &str| {
        let watch = |seed| {
            desk.run(&format!("battle watch PACK Sable Alder --policy trainer --seed {seed}{options}"))
        };
        (0..2).any(|seed| watch(seed).out.contains("takes out"))
    };
    assert!(uses_an_item(""));
    assert!(!uses_an_item(" --no-bag"));
}
