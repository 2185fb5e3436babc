//! Every function code, ability and item that the rules know is pinned by a scenario, or declared inert.

use std::collections::BTreeSet;

use rulepack::lang::{Coverage, Mode, SiteKind};
use rulepack::rules::battle::{EventKind, gaps};
use rulepack::scenario::Scenario;

use crate::rules::packs::{Ground, assert_none, ground};

/// The packs whose scenarios prove `essentials`. The first has all its effects.
const ESSENTIALS: &[&str] = &["proving", "fixes"];

/// The same for each rule set of a plugin.
const PLUGINS: &[&[&str]] = &[
    &["generation-9", "fixes-generation-9", "champions", "legends"],
    &["z-moves"],
    &["dynamax"],
    &["terastallization"],
];

/// The kind and the ID of each effect whose handlers run in a scenario, and of each code whose move is used in one.
fn seen_in_scenarios(packs: &[&str]) -> [BTreeSet<(String, String)>; 2] {
    let (mut handled, mut used) = (BTreeSet::new(), BTreeSet::new());
    for ground in packs.iter().map(|name| ground(name)) {
        let moves = &ground.pack.data.moves;
        let verdicts = ground.scenarios.iter().map(|scenario| scenario.play(&ground.rules, Mode::Explained));
        for event in verdicts.flat_map(|verdict| verdict.rounds).flatten() {
            match (event.kind, event.cause) {
                (EventKind::Handled { .. }, Some(cause)) => handled.insert((cause.kind, cause.id)),
                (EventKind::MoveUsed { id, .. }, _) => {
                    used.insert(("Code".into(), moves[moves.find(&id).unwrap()].function_code.clone()))
                }
                _ => false,
            };
        }
    }
    [handled, used]
}

/// Whether the scenario stops passing once nobody has this ability or item.
fn depends_on(proving: &Ground, scenario: &Scenario, kind: &str, id: &str) -> bool {
    let members = || scenario.setup.sides.iter().flat_map(|team| &team.party);
    let ability = Some(Some(id.to_owned()));
    if !members().any(|member| member.ability == ability || member.item.as_deref() == Some(id)) {
        return false;
    }
    let mut stripped = scenario.clone();
    for member in stripped.setup.sides.iter_mut().flat_map(|team| &mut team.party) {
        if kind == "Ability" && member.ability == ability {
            member.ability = Some(None);
        }
        member.item.take_if(|item| kind == "Item" && item == id);
    }
    !stripped.play(&proving.rules, Mode::Narrated).failures.is_empty()
}

fn is_used_from_the_bag(proving: &Ground, item: &str) -> bool {
    let (pack, choice) = (&proving.pack, format!("Round = item {item} "));
    pack.stack
        .layers
        .last()
        .unwrap()
        .test_files
        .iter()
        .any(|&file| pack.sources().text(file).contains(&choice))
}

/// Whether `essentials` has rules for this effect on the proving ground.
fn is_stock(kind_name: &str, name: &str) -> bool {
    let program = ground("proving").rules.program();
    let kind = program.kind(kind_name).unwrap();
    program.ids(kind).any(|(id, other)| other == name && program.coverage(kind, id) == Coverage::Defined)
}

/// The kind and the ID of each effect of the first pack that no scenario of these packs pins.
fn unproved(packs: &[&str]) -> Vec<(&'static str, String)> {
    let proving = ground(packs[0]);
    let [handled, used] = seen_in_scenarios(packs);
    let program = proving.rules.program();
    let with_handlers = BTreeSet::from_iter(program.sites().filter_map(|(_, site)| match site.kind {
        SiteKind::Handler(effect, _) => Some((effect.kind, effect.id)),
        _ => None,
    }));
    let mut unproved = Vec::new();
    for kind_name in ["Code", "Ability", "Item"] {
        let kind = program.kind(kind_name).unwrap();
        for (id, name) in program.ids(kind).filter(|&(id, _)| program.coverage(kind, id) == Coverage::Defined)
        {
            let effect = (kind_name.to_owned(), name.to_owned());
            let proved = match kind_name {
                _ if with_handlers.contains(&(kind, id)) => handled.contains(&effect),
                "Code" => used.contains(&effect),
                "Item" if is_used_from_the_bag(proving, name) => true,
                _ => proving.scenarios.iter().any(|scenario| depends_on(proving, scenario, kind_name, name)),
            };
            if !proved {
                unproved.push((kind_name, name.to_owned()));
            }
        }
    }
    unproved
}

#[test]
fn each_code_ability_and_item_has_a_scenario_or_is_inert() {
    assert_eq!(unproved(ESSENTIALS), []);
}

#[test]
fn each_effect_that_a_plugin_adds_has_a_scenario_or_is_inert() {
    for packs in PLUGINS {
        let mut unproved = unproved(packs);
        unproved.retain(|(kind, name)| !is_stock(kind, name));
        assert_eq!(unproved, [], "in {}", packs[0]);
    }
}

/// A section for an ID that the pack lacks is dormant, and the tests above would not see it.
#[test]
fn the_proving_packs_have_every_ability_and_item_that_is_not_inert() {
    assert_none(&absent_from(ESSENTIALS[0]));
    for packs in PLUGINS {
        assert_none(&absent_from(packs[0]));
    }
}

/// The abilities and items that have rules and are not in this pack.
fn absent_from(name: &str) -> Vec<String> {
    let pack = &ground(name).pack;
    let mut absent = Vec::new();
    let rule_files = pack.stack.layers.iter().flat_map(|layer| &layer.rule_files);
    // Items that only the day care reads have their tests there.
    let rule_files = rule_files.filter(|&&file| !pack.sources().path(file).contains("breeding"));
    let sections = Vec::from_iter(rule_files.flat_map(|&file| pack.sources().text(file).split("\n[")));
    let says_inert = |section: &str| section.contains("\nInert = ");
    let templates = sections.iter().filter(|section| says_inert(section));
    let templates =
        Vec::from_iter(templates.filter_map(|section| section.strip_prefix("Template,")?.split_once(']')));
    for section in &sections {
        let like_inert =
            section.lines().any(|line| templates.iter().any(|(name, _)| line == format!("Like = {name}")));
        let header = section.split_once(']').and_then(|(header, _)| header.split_once(','));
        let present = match header {
            Some(("Ability", id)) => pack.data.abilities.find(id).is_some(),
            Some(("Item", id)) => pack.data.items.find(id).is_some(),
            _ => true,
        };
        if !present && !says_inert(section) && !like_inert {
            absent.extend(header.map(|(kind, id)| format!("{kind} {id}")));
        }
    }
    absent
}

#[test]
fn the_rules_know_every_effect_of_the_demo() {
    assert_eq!(gaps(&ground("demo").rules), []);
}
