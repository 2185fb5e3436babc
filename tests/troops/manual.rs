//! The examples of `docs/troops.md`, loaded as one pack.

use rulepack::check::{Options, check};

use crate::troops::packs::{fight, hit, load, troops};

#[test]
fn the_manuals_pack_checks_clean_and_its_abilities_act() {
    let blocks = include_str!("../../docs/troops.md").split("```ini\n# ").skip(1);
    let files =
        Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap().split_once('\n').unwrap()));
    let pack = load("standard", &files);
    let findings = check(&pack, &Options::default()).findings;
    assert!(findings.is_empty(), "{findings:#?}");
    let troops = troops(&pack);
    let hit = hit(&troops, "ARCHER", "DRUMMER").unwrap();
    assert_eq!((hit.percent, hit.points, hit.damage), (200.0, 2, 25.0));
    assert!(fight(&troops, "SHAMAN", "ARCHER").squads[0][0].damage >= 40.0);
}
