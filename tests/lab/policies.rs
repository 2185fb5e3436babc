//! The policies play moves that they have never heard of, and cannot cheat.

use rulepack::lab::{Lab, Plan};
use rulepack::lang::Prng;
use rulepack::rules::battle::Policy::{self, Greedy, Random, Search};
use rulepack::rules::battle::{Battle, Choice, Chooser, Pairing, Setup, Simulator, Team};

use crate::lab::{RULES, team};

fn start(own: Team, foe: Team) -> Battle {
    Battle::start(RULES.clone(), Setup::new(own, foe), &mut Prng::new(0)).unwrap().0
}

fn choice(battle: &Battle, side: usize, policy: Policy) -> Choice {
    Chooser::new(Prng::new(0)).choices(battle, side, policy).remove(0)
}

fn using(id: &str) -> Choice {
    Choice::Move { id: id.into(), target: None, mega: false }
}

#[test]
fn a_new_move_is_used_when_it_helps_and_not_after() {
    for policy in [Greedy, Search] {
        let own = team(&[("COBBLECRAB", &["GLITCH", "NUDGE", "WITHER"])]);
        let mut battle = start(own, team(&[("COBBLECRAB", &["NUDGE"])]));
        assert_eq!(choice(&battle, 0, policy), using("WITHER"), "{policy:?}");
        battle.submit([&[using("WITHER")], &[using("NUDGE")]], &mut Prng::new(0)).unwrap();
        assert_eq!(choice(&battle, 0, policy), using("NUDGE"), "{policy:?}");
    }
}

#[test]
fn search_switches_to_a_member_that_cannot_be_hurt() {
    let own = team(&[("PIPLOVER", &["NUDGE"]), ("FOGWRAITH", &["WINGCLIP"])]);
    let battle = start(own, team(&[("MOONHARE", &["HEADLONG"])]));
    assert_eq!([Greedy, Search].map(|it| choice(&battle, 0, it)), [using("NUDGE"), Choice::Switch(1)]);
}

/// A policy that saw the dice would never gamble and miss. One that saw the foe's choice, which is made first,
/// would never gamble on a member that is immune.
#[test]
fn a_choice_depends_on_neither_the_rolls_to_come_nor_the_foes_choice() {
    let foe = team(&[("PIPLOVER", &["NUDGE"]), ("FOGWRAITH", &["NUDGE"])]);
    let own = team(&[("PIPLOVER", &["WINGCLIP", "GAMBLE"])]);
    let pairing = Pairing::new(&RULES, &Setup::new(foe, own)).unwrap();
    let mut worker = Simulator::interpreted(RULES.clone()).worker();
    for policy in [Greedy, Search] {
        // Rounds in which the gamble was taken and came to nothing, by whether the foe had switched.
        let mut wasted = [0, 0];
        for number in 0..16 {
            let after = &worker.trace(&pairing, [Random, policy], 0, number).unwrap()[1];
            let (foe, gambled) = (&after.sides[0], after.sides[1].party[0].pp[1] < 30);
            let is_unhurt = foe.party.iter().all(|member| member.hp == member.max_hp);
            if gambled && is_unhurt {
                wasted[foe.active[0].as_ref().unwrap().party] += 1;
            }
        }
        assert!(wasted.iter().all(|&count| count > 0), "{policy:?}: {wasted:?}");
    }
}

#[test]
fn greedy_beats_random_with_either_team() {
    let data = RULES.data();
    let [first, second] = ["HARBOURMASTER,Sable,0", "CHAMPION,Alder,0"]
        .map(|id| Team::of_trainer(data, data.trainers.find(id).unwrap()));
    let pairings = [Pairing::new(&RULES, &Setup::new(first, second)).unwrap()];
    let mut plan = Plan::new(0, [Greedy, Random]);
    plan.mirror = true;
    let tally = Lab::new(Simulator::interpreted(RULES.clone()), 1).run(&pairings, &plan, 0..30, |_| ()).tally;
    assert!(tally.interval(0)[0] > 0.6, "{tally:?}");
}
