//! What the host asks the data, and a pack can change.

use rulepack::lang::Luck;
use rulepack::pbs::Lang;
use rulepack::rules::battle::{Battle, BattleKind, Choice, Creature, Event, EventKind, Setup, Team};

use crate::battle::saves::KEEPSAKE;
use crate::battle::{LUCK, patched};

fn team(size: usize) -> Team {
    Team::new(vec![Creature::new("PLAIN", 10); size])
}

#[test]
#[allow(deprecated)]
fn sides_shrink_as_they_did_in_the_first_release() {
    let rules = rulepack::Pack::load(KEEPSAKE).unwrap().rules.unwrap();
    let pairs = || (1..=3).flat_map(|first| (1..=3).map(move |second| [first, second]));
    for kind in [BattleKind::Trainer, BattleKind::Wild] {
        for (asked, able) in pairs().flat_map(|asked| pairs().map(move |able| (asked, able))) {
            let mut setup = Setup::new(team(able[0]), team(able[1]));
            setup.kind = kind;
            setup.sides[0].slots = Some(asked[0]);
            setup.sides[1].slots = Some(asked[1]);
            let (battle, _) = Battle::start(rules.clone(), setup.clone(), &mut Luck(LUCK)).unwrap();
            assert_eq!([battle.slots(0), battle.slots(1)], [setup.slots(0), setup.slots(1)]);
        }
    }
}

#[test]
fn a_pack_decides_slots_what_a_foe_sees_and_which_words_join() {
    let text = "[Hook,SlotsOfSide]\nStep Shrink = give if is_player then player_able else foe_able\n\
                [Kind,SeenByFoe]\nValues -= hp\n[Messages,en]\nJoinedWords = Plain uses > Plainuses\n";
    let rules = patched(KEEPSAKE, &[("rules/a.txt", text)]);
    let (mut battle, _) = Battle::start(rules, Setup::new(team(2), team(1)), &mut Luck(LUCK)).unwrap();
    assert_eq!([battle.slots(0), battle.slots(1)], [2, 1]);

    let tap = Choice::fight("TAP");
    let events = battle.submit([&[tap.clone(), tap.clone()], &[tap]], &mut Luck(LUCK)).unwrap();
    let changes = |events: &[Event]| {
        events.iter().filter(|event| matches!(event.kind, EventKind::Changed { .. })).count()
    };
    assert_eq!((changes(&events), changes(&battle.seen_by(0).events(&events))), (3, 1));
    let said: Vec<_> = events.iter().filter_map(|event| battle.word(event, Lang::En)).collect();
    assert!(said.iter().any(|line| line.ends_with(" Plainuses Tap.")), "{said:?}");
}

#[test]
fn a_pack_decides_which_of_a_trainers_moves_count() {
    for (keeps_first, kept) in [(false, "DASH"), (true, "TAINT")] {
        let limits = format!("[Limits]\nMaxMoves = 1\nTrainersKeepFirstMoves = {keeps_first}\n");
        let rules = patched(KEEPSAKE, &[("PBS/limits.txt", &limits)]);
        let fir = rulepack::trainers::lookup(rules.data(), "Fir").unwrap();
        assert_eq!(Team::of_trainer(rules.data(), fir).party[0].moves, [kept]);
    }
}

#[test]
fn a_trainers_creature_takes_the_form_of_its_item_only_with_fixes() {
    for (pack, form) in [("proving", 0), ("fixes", 1)] {
        let path = format!("{}/tests/packs/{pack}", env!("CARGO_MANIFEST_DIR"));
        let rules = rulepack::Pack::load(path).unwrap().rules.unwrap();
        let mut holder = Creature::new("GIRATINA", 50);
        holder.item = Some("GRISEOUSORB".into());
        holder.from_trainer = true;
        let setup = Setup::new(Team::new(vec![holder]), team(1));
        let (battle, _) = Battle::start(rules, setup, &mut Luck(LUCK)).unwrap();
        assert_eq!(battle.view().sides[0].party[0].form, form, "{pack}");
    }
}
