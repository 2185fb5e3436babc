//! Events that can drive a screen.

use std::collections::BTreeSet;
use std::sync::Arc;

use rulepack::Pack;
use rulepack::lang::{Luck, Mode};
use rulepack::pbs::Lang;
use rulepack::rules::Rules;
use rulepack::rules::battle::{
    Battle, BattleKind, Bout, Choice, Creature, Event, Growth, Language, Policy, Setup, Team,
};
use serde_json::{Value, json};

use crate::battle::screen::Screens;
use crate::battle::{LUCK, PACK, RULES, patched, round, setup, start};
use crate::rules::packs::ground;
use crate::rules::play;

/// Follows random battles by their events. Gives the numbers of slots and the kinds of event that it met.
fn follow_random_battles(rules: &Arc<Rules>, count: u64) -> (BTreeSet<usize>, BTreeSet<String>) {
    let mut sizes = BTreeSet::new();
    let mut kinds = BTreeSet::new();
    let mut steps = 0;
    for number in 0..count {
        let mut screens = Screens::default();
        let played = play::battle(rules, number, Mode::Narrated, |battle, events| {
            screens.follow(battle, &events).unwrap_or_else(|why| panic!("battle {number}, {why}"));
            let seen = battle.seen_by(0).events(&events);
            kinds.extend(seen.iter().map(|event| json!(event)["event"].as_str().unwrap().to_owned()));
            steps += 1;
        });
        sizes.insert(played.unwrap().slots(0));
    }
    println!("{count} battles, {steps} steps");
    (sizes, kinds)
}

/// `RULEPACK_EVENT_BATTLES` sets the number of battles, and `RULEPACK_EVENT_PACK` another pack.
fn rules_and_count() -> (Arc<Rules>, u64) {
    let count = std::env::var("RULEPACK_EVENT_BATTLES").map_or(16, |count| count.parse().unwrap());
    let rules = match std::env::var("RULEPACK_EVENT_PACK") {
        Ok(path) => Pack::load(path).unwrap().rules.unwrap(),
        Err(_) => ground("proving").rules.clone(),
    };
    (rules, count)
}

#[test]
fn a_client_built_from_events_alone_equals_the_view_after_each_step() {
    let (rules, count) = rules_and_count();
    let (sizes, kinds) = follow_random_battles(&rules, count);
    assert_eq!(sizes, BTreeSet::from([1, 2, 3]));
    for kind in ["opened", "entered", "left", "swapped", "sighted", "updated", "condition_removed"] {
        assert!(kinds.contains(kind), "no battle had `{kind}`");
    }
}

/// Shares out the members of one side or of both among two trainers, where there are enough.
fn with_partners(mut setup: Setup, number: u64) -> Setup {
    let [player, foe] = [[false, true], [true, false], [true, true]][number as usize % 3];
    let is_shared = [player, foe && setup.kind == BattleKind::Trainer];
    for (team, is_shared) in setup.sides.iter_mut().zip(is_shared) {
        team.slots = None;
        if is_shared && team.party.len() > 1 {
            let half = team.party.split_off(team.party.len().div_ceil(2));
            team.partners.push(Team::new(half).into());
        }
    }
    setup.size = if is_shared == [true; 2] { 2 } else { 3 };
    setup
}

/// It takes `RULEPACK_EVENT_BATTLES` and `RULEPACK_EVENT_PACK` too.
#[test]
fn a_client_built_from_events_follows_battles_with_partners() {
    let (rules, count) = rules_and_count();
    let mut shared_sides = BTreeSet::new();
    for number in 0..count {
        let mut screens = Screens::default();
        let mut is_opening = true;
        let played = play::battle(&rules, number, Mode::Narrated, |battle, mut events| {
            // The random battle gives way to one with the same members.
            if std::mem::take(&mut is_opening) {
                let shared = with_partners(battle.setup().clone(), number);
                (*battle, events) = Battle::start(rules.clone(), shared, &mut Luck(LUCK)).unwrap();
            }
            screens.follow(battle, &events).unwrap_or_else(|why| panic!("battle {number}, {why}"));
            for (side, view) in battle.view().sides.iter().enumerate() {
                for trainer in &view.trainers {
                    shared_sides.insert(side);
                    let mut standing =
                        trainer.positions.iter().flat_map(|position| &view.active[position / 2]);
                    assert!(standing.all(|active| trainer.party.contains(&active.party)), "battle {number}");
                }
            }
        });
        played.unwrap_or_else(|why| panic!("battle {number}, {why}"));
    }
    assert_eq!(shared_sides, BTreeSet::from([0, 1]));
}

#[test]
fn a_client_follows_the_fields_that_a_pack_shows() {
    follow_random_battles(&ground("plugins-together").rules, 3);
}

#[test]
fn a_client_follows_a_pack_that_watches_and_reveals_other_fields() {
    let text = "[Table,Member]\nWatch -= status\nWatch += max_hp\n[Table,Battler]\nWatch += types\n\
                [Kind,SeenByFoe]\nValues -= hp\nValues += item, ability\n[Kind,SeenByBoth]\nValues -= weather\n";
    follow_random_battles(&patched(PACK, &[("rules/a.txt", text)]), 4);
}

#[test]
fn a_client_follows_new_levels_and_moves() {
    let mut growing = setup(&["SPROUT, level 5"], &["PREY, level 30, hp 1", "PREY, level 30, hp 1"]);
    growing.growth = Some(Growth::default());
    let mut bout = Bout::start(&RULES, growing, [Policy::Greedy; 2], 1, 0).unwrap();
    let mut screens = Screens::default();
    screens.follow(bout.battle(), bout.events()).unwrap();
    let mut last_stats = None;
    while bout.advance().unwrap() {
        screens.follow(bout.battle(), bout.events()).unwrap();
        last_stats = those(bout.events(), "id", "NewStats").pop();
    }
    let grown = &bout.battle().view().sides[0].party[0];
    assert_eq!(grown.moves, ["HIT", "JAB", "THROW"]);
    assert_eq!(last_stats.unwrap()["values"]["max_hp"], grown.max_hp);
}

/// The events that have this value under this key.
fn those(events: &[Event], key: &str, value: &str) -> Vec<Value> {
    events.iter().map(|event| json!(event)).filter(|event| event[key] == value).collect()
}

fn column(events: &[Value], key: &str) -> Value {
    events.iter().map(|event| event[key].clone()).collect()
}

#[test]
fn a_condition_that_lasts_one_round_ends_with_an_event_for_both_sides() {
    let mut battle = start(setup(&["PLAIN, moves PROTECT"], &["PLAIN"]));
    let events = round(&mut battle, "PROTECT", "HIT");
    for events in [battle.seen_by(1).events(&events), events] {
        let kinds = column(&those(&events, "id", "Protect"), "event");
        assert_eq!(kinds, json!(["condition_added", "condition_removed"]));
    }
}

#[test]
fn a_move_has_its_targets_and_a_change_of_hp_its_position_and_source() {
    let allies = ["SWIFT, moves SWEEP", "PLAIN, moves HONE"];
    let mut double = setup(&allies, &["SLOW, moves HIT, item LEFTOVERS", "SLOW, moves IDLE, status POISON"]);
    double.size = 2;
    let mut battle = start(double);
    let own = [Choice::fight("SWEEP"), Choice::fight("HONE")];
    let other = [Choice::fight_with("HIT", Some(2), None), Choice::fight("IDLE")];
    let events = battle.submit([&own, &other], &mut Luck(LUCK)).unwrap();

    for events in [&battle.seen_by(0).events(&events), &events] {
        let targets = |id| those(events, "id", id)[0]["targets"].clone();
        assert_eq!(
            [targets("SWEEP"), targets("HONE"), targets("HIT")],
            [json!([1, 3]), json!([]), json!([2])]
        );
        let changes = Vec::from_iter(events.iter().filter(|it| it.source.is_some()).map(|it| json!(it)));
        assert_eq!(column(&changes, "position"), json!([1, 3, 2, 1, 3]));
        let sweep = json!({"kind": "Move", "id": "SWEEP", "position": 0});
        let hit = json!({"kind": "Move", "id": "HIT", "position": 1});
        let (item, status) =
            (json!({"kind": "Item", "id": "LEFTOVERS"}), json!({"kind": "Status", "id": "POISON"}));
        assert_eq!(column(&changes, "source"), json!([sweep, sweep, hit, item, status]));
    }
}

#[test]
fn a_side_is_told_nothing_of_the_hp_that_a_foe_regains_as_it_leaves() {
    let mut battle = start(setup(&["PLAIN, moves IDLE"], &["SLOW, hp 10, ability REGENERATOR", "SWIFT"]));
    let events = battle.submit([&[Choice::fight("IDLE")], &[Choice::Switch(1)]], &mut Luck(LUCK)).unwrap();
    assert_eq!(those(&events, "field", "hp").len(), 1);
    assert_eq!(those(&battle.seen_by(0).events(&events), "field", "hp_percent"), [] as [Value; 0]);
}

#[test]
fn a_source_that_no_message_names_is_kept_from_both_sides() {
    let text = "[Item,LEFTOVERS]\nOn RoundStart = lose_hp(self, 5)\nOn EndOfRound at HealItem =\n";
    let rules = patched(PACK, &[("rules/a.txt", text)]);
    let teams = setup(&["PLAIN, moves IDLE"], &["SLOW, moves IDLE, item LEFTOVERS, status BURN"]);
    let (mut battle, _) = Battle::start(rules, teams, &mut Luck(LUCK)).unwrap();
    let events = round(&mut battle, "IDLE", "IDLE");
    assert_eq!(those(&events, "field", "hp")[0]["source"]["id"], "LEFTOVERS");
    assert!(!json!(battle.seen_by(0).events(&events)).to_string().contains("LEFTOVERS"));
}

#[test]
fn views_have_genders_and_nicknames_and_a_disguise_borrows_both() {
    let mut teams = setup(&["PLAIN:f"], &["SLOW:m, ability ILLUSION", "SWIFT:f"]);
    teams.sides[1].party[0].name = Some("Fox".into());
    teams.sides[1].party[1].name = Some("Dash".into());
    let battle = start(teams);
    let real = &battle.view().sides[1].party[0];
    assert_eq!((real.gender.as_deref(), real.name.as_deref()), (Some("male"), Some("Fox")));
    let seen = &battle.seen_by(0).view().foe.seen[0];
    assert_eq!((seen.gender.as_deref(), seen.name.as_deref()), (Some("female"), Some("Dash")));
}

/// Each foe that the first side has seen, with its HP and its moves.
fn sightings(battle: &Battle) -> Value {
    let seen = battle.seen_by(0).view().foe.seen;
    seen.iter().map(|seen| json!([seen.species, seen.hp_percent, seen.moves])).collect()
}

fn disguised(hp: u32) -> Setup {
    let fox = format!("SLOW, ability ILLUSION, moves BEAM JAB IDLE, hp {hp}");
    setup(&["PLAIN, moves IDLE HIT TAINT"], &[&fox, "SWIFT, moves THROW IDLE"])
}

fn switch_foe(battle: &mut Battle, member: usize) {
    battle.submit([&[Choice::fight("IDLE")], &[Choice::Switch(member)]], &mut Luck(LUCK)).unwrap();
}

#[test]
fn a_hit_that_breaks_a_disguise_and_takes_the_last_hp_gives_the_moves_to_their_owner() {
    let mut battle = start(disguised(1));
    round(&mut battle, "IDLE", "BEAM");
    assert_eq!(sightings(&battle), json!([["SWIFT", 1, ["BEAM"]]]));
    let events = round(&mut battle, "HIT", "BEAM");
    assert_eq!(sightings(&battle), json!([["SWIFT", 100, []], ["SLOW", 0, ["BEAM"]]]));
    assert_eq!(those(&battle.seen_by(0).events(&events), "id", "Unmasked").len(), 1);
}

#[test]
fn a_disguise_that_breaks_gives_back_the_moves_of_every_stay_even_after_a_save() {
    let mut teams = disguised(160);
    teams.sides[1].party.insert(1, Creature::new("PLAIN", 50));
    let mut battle = start(teams);
    round(&mut battle, "IDLE", "BEAM");
    switch_foe(&mut battle, 1);
    switch_foe(&mut battle, 0);
    let saved = serde_json::from_value(json!(battle.save())).unwrap();
    let mut battle = Battle::resume(RULES.clone(), &saved).unwrap();
    round(&mut battle, "IDLE", "JAB");
    assert_eq!(sightings(&battle), json!([["SWIFT", 100, ["BEAM", "JAB"]], ["PLAIN", 100, []]]));
    round(&mut battle, "HIT", "JAB");
    assert_eq!(
        sightings(&battle),
        json!([["SWIFT", 100, []], ["PLAIN", 100, []], ["SLOW", 86, ["BEAM", "JAB"]]])
    );
}

#[test]
fn one_that_comes_back_as_itself_takes_its_moves_and_leaves_those_of_its_model() {
    let mut battle = start(disguised(160));
    round(&mut battle, "IDLE", "BEAM");
    round(&mut battle, "IDLE", "IDLE");
    switch_foe(&mut battle, 1);
    round(&mut battle, "IDLE", "IDLE");
    round(&mut battle, "IDLE", "THROW");
    // It is now the last of its party, so it has nobody to pass for.
    switch_foe(&mut battle, 0);
    assert_eq!(
        sightings(&battle),
        json!([["SWIFT", 100, ["IDLE", "THROW"]], ["SLOW", 100, ["BEAM", "IDLE"]]])
    );
}

#[test]
fn one_that_faints_in_disguise_leaves_no_moves_on_its_model_once_that_comes_out() {
    let mut battle = start(disguised(1));
    round(&mut battle, "TAINT", "BEAM");
    assert_eq!(sightings(&battle), json!([["SWIFT", 0, ["BEAM"]]]));
    battle.replace(1, &mut Luck(LUCK)).unwrap();
    assert_eq!(sightings(&battle), json!([["SWIFT", 100, []]]));
}

#[test]
fn a_disguise_in_a_save_of_the_first_release_still_gives_back_its_moves() {
    let mut battle = start(disguised(160));
    round(&mut battle, "IDLE", "BEAM");
    let mut saved = json!(battle.save());
    let guises = saved["shown"][1].as_object_mut().unwrap().remove("guises").unwrap();
    saved["shown"][1]["fronts"][0]["model"] = guises[0]["model"].clone();
    let mut battle = Battle::resume(RULES.clone(), &serde_json::from_value(saved).unwrap()).unwrap();
    round(&mut battle, "HIT", "BEAM");
    assert_eq!(sightings(&battle), json!([["SWIFT", 100, []], ["SLOW", 86, ["BEAM"]]]));
}

#[test]
fn a_pack_adds_a_language_and_the_built_in_ones_fill_its_gaps() {
    let text = "[Messages,pt_BR]\nUsed = {who} usou {move}!\nFoeName = {who} inimigo\nMove_HIT = Golpe\n";
    let patch = rulepack::pbs::PackSource::memory("patch", [("rules/pt.txt", text)]);
    let pack = rulepack::Loader::new().mods([patch]).load(PACK).unwrap();
    assert!(!pack.diagnostics.iter().any(|found| found.message.en.contains("Move_HIT")));
    let rules = pack.rules.unwrap();
    assert_eq!(rules.languages(), ["en", "es", "pt_BR"]);

    let (mut battle, _) =
        Battle::start(rules.clone(), setup(&["SLOW, hp 1"], &["SWIFT"]), &mut Luck(LUCK)).unwrap();
    let events = round(&mut battle, "HIT", "HIT");
    let story =
        |language: Language| Vec::from_iter(events.iter().filter_map(|it| battle.word_in(it, &language)));
    let brazilian = Language::of_pack(&rules, "pt-br", Lang::Es).unwrap();
    assert_eq!(story(brazilian), ["Swift inimigo usou Golpe!", "Slow se debilita."]);
    assert_eq!(story(Lang::En.into()), ["The foe Swift uses Hit.", "Slow faints."]);
    assert!(Language::of_pack(&rules, "fr", Lang::En).unwrap_err().to_string().contains("en, es, pt_BR"));
}
