//! What `battle_watch`, `battle_play` and `members` give a screen.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rulepack::Pack;
use rulepack::pbs::Lang;
use rulepack::query::{self, Button, Context, Frame};
use rulepack::rules::battle::View;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

static DEMO: LazyLock<Pack> = LazyLock::new(|| Pack::load("demo").unwrap());

fn request<T: DeserializeOwned>(fields: Value) -> T {
    serde_json::from_value(fields).unwrap()
}

fn english() -> Context {
    Context::new(Lang::En)
}

fn assert_shows(frame: &Frame, view: &View) {
    for (shown, side) in frame.sides.iter().zip(&view.sides) {
        for (shown, member) in shown.party.iter().zip(&side.party) {
            assert_eq!((shown.hp, shown.max_hp), (member.hp, member.max_hp));
            assert_eq!(shown.status.is_some(), member.status.is_some());
        }
        for (battler, active) in shown.slots.iter().zip(&side.active) {
            let standing = battler.as_ref().filter(|battler| shown.party[battler.member].hp > 0);
            assert_eq!(
                standing.map(|one| (one.member, &one.types, one.stages.len(), one.conditions.len())),
                active.as_ref().map(|one| (one.party, &one.types, one.stages.len(), one.conditions.len()))
            );
        }
        assert_eq!(shown.conditions.len(), side.conditions.len());
    }
    let around = view.weather.iter().chain(&view.terrain).chain(&view.conditions);
    assert_eq!(frame.field.len(), around.count());
}

#[test]
fn a_film_has_the_lines_of_the_story_and_ends_each_round_as_the_battle_stands() {
    for seed in 0..12 {
        let lineup = json!({"first": "Sable", "second": "Alder", "terms": {"size": 1 + seed % 3}});
        let asked = json!({"lineup": lineup, "seed": seed, "policy": ["random", "trainer"], "film": true});
        let report = query::battle_watch(&DEMO, &request(asked), &english()).unwrap();
        let film = report.film.unwrap();
        for round in &report.log {
            let frames = Vec::from_iter(film.frames.iter().filter(|frame| frame.round == round.round));
            let told = Vec::from_iter(round.told.iter().map(|line| line.trim()));
            assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.text.as_str())), told);
            assert_shows(frames.last().unwrap(), &round.state);
        }
        for pair in film.frames.windows(2) {
            let (Some(change), Some(position)) = (pair[1].hp_change, pair[1].hp_of) else { continue };
            let member = pair[1].sides[position % 2].slots[position / 2].as_ref().unwrap().member;
            let [before, after] = [0, 1].map(|frame| pair[frame].sides[position % 2].party[member].hp);
            assert_eq!(after - before, change, "{}", pair[1].text);
        }
        assert!(film.verdict.is_some());
    }
}

#[test]
fn a_film_names_conditions_in_its_language() {
    let mut shown = BTreeSet::new();
    for seed in 1..=8 {
        let lineup = json!({"first": "Sable", "second": "Alder"});
        let asked = json!({"lineup": lineup, "seed": seed, "policy": ["random", "random"], "film": true});
        let report = query::battle_watch(&DEMO, &request(asked), &Context::new(Lang::Es)).unwrap();
        for side in report.film.unwrap().frames.into_iter().flat_map(|frame| frame.sides) {
            shown.extend(side.conditions);
            shown.extend(side.slots.into_iter().flatten().flat_map(|battler| battler.conditions));
        }
    }
    assert_eq!(Vec::from_iter(shown), ["Pantalla física", "Semillas parásitas", "Sobresalto"]);
}

/// The buttons that end a slot's choice.
fn last_buttons(buttons: Vec<Button>) -> Vec<Button> {
    let open = buttons.into_iter().filter(|button| button.refusal.is_none());
    open.flat_map(|button| if button.then.is_empty() { vec![button] } else { last_buttons(button.then) })
        .collect()
}

#[test]
fn the_buttons_play_a_double_battle_to_its_end_and_none_is_refused() {
    let asked = json!({"player": "Sable", "foe": "Alder", "terms": {"size": 2}, "screen": true});
    let mut asked: query::BattlePlayRequest = request(asked);
    for press in 0.. {
        let report = query::battle_play(&DEMO, &asked, &english()).unwrap();
        let screen = report.screen.unwrap();
        assert_eq!((report.error, screen.answered), (None, asked.answers.len()));
        assert_shows(screen.film.frames.last().unwrap(), &report.state);
        let Some(menu) = screen.menu else {
            assert!(press > 3 && screen.film.verdict.is_some());
            break;
        };
        let mut buttons = last_buttons([menu.moves, menu.members, menu.items].concat());
        let button = buttons.swap_remove(press * 7 % buttons.len());
        assert_ne!(button.answer.is_some(), button.chosen.is_some());
        asked.answers.extend(button.answer);
        asked.chosen = button.chosen.unwrap_or_default();
    }
}

#[test]
fn a_button_says_why_it_is_refused() {
    let asked = json!({"player": "Sable", "foe": "Alder", "screen": true, "chosen": [{"run": true}]});
    let menu = query::battle_play(&DEMO, &request(asked), &english()).unwrap().screen.unwrap().menu.unwrap();
    let refused = |buttons: &[Button]| Vec::from_iter(buttons.iter().map(|one| one.refusal.is_some()));
    assert_eq!(menu.title, "What will Tidereeve do?");
    assert_eq!(refused(&menu.members), [true, false, false]);
    assert_eq!(refused(&menu.items), [true, true], "nobody is hurt yet");
}

#[test]
fn a_members_line_gives_the_same_creature() {
    let members = |asked| query::members(&DEMO, &request(asked), &english()).unwrap().members;
    let mut all = members(json!({"team": "Sable"}));
    all.extend(members(json!({"creature": "COBBLECRAB, form 1, ivs SPEED 0, ability none"})));
    all.extend(members(json!({"creature": "PUTTYKIN"})));
    all.extend(members(json!({"creature": "BOXHARE"})));
    for member in &all {
        let mut again = members(json!({"creature": member.line})).remove(0).creature;
        again.ability_index = member.creature.ability_index;
        assert_eq!(again, member.creature, "{}", member.line);
    }
    assert_eq!(all[3].species, "COBBLECRAB_1");
    let genders = json!([all[0].genders, all[4].genders, all[5].genders]);
    assert_eq!(genders, json!([["female", "male"], ["genderless"], ["male"]]));
    assert!(query::members(&DEMO, &request(json!({})), &english()).is_err());
}

#[test]
fn odds_and_chains_come_with_words_when_asked() {
    let asked = json!({"parents": ["REEDLET:f", "REEDLET:m"], "words": true});
    let words = query::breed_odds(&DEMO, &request(asked), &english()).unwrap().words.unwrap();
    assert_eq!(words.move_origins, ["known from birth", "known from birth"]);
    let asked = json!({"species": "REEDLET", "move": "DRONE"});
    let chains = query::breed_chain_worded(&DEMO, &request(asked), &english()).unwrap();
    assert_eq!(chains.starts, ["learns Drone at level 26"]);
}
