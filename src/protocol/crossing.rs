//! Lets a creature that one host gave be sent to the other. What the receiver has no use for is passed over.

use rulepack_pbs::text;
use rulepack_rules::Rules;
use serde_json::Value;

use super::{Error, ErrorCode, Result};

const DAY_CARE_ONLY: &[&str] = &["ot", "language", "ball", "shiny", "pokerus", "shadow", "fee"];
const BATTLE_ONLY: &[&str] = &[
    "name",
    "evs",
    "pp",
    "max_pp",
    "status",
    "status_turns",
    "facts",
    "traded",
    "pick_form",
    "from_trainer",
    "trainer_keys",
];

pub(super) fn into_battle(rules: &Rules, creature: &mut Value, place: &str) -> Result<()> {
    let Some(fields) = creature.as_object_mut() else { return Ok(()) };
    if fields.shift_remove("hatch_steps").is_some_and(|steps| steps != 0) {
        let reason = text!("an egg cannot battle; leave it out", "un huevo no puede combatir; quítalo");
        return Err(Error::at(ErrorCode::IsEgg, place, reason));
    }
    if fields.shift_remove("fainted").is_some_and(|fainted| fainted == true) {
        fields.insert("hp".into(), 0.into());
    }
    fields.retain(|key, _| !DAY_CARE_ONLY.contains(&key.as_str()) || rules.member_input(key).is_some());
    Ok(())
}

/// There are no `rules` if the request has a bad handle, which is reported later.
pub(super) fn into_day_care(rules: Option<&Rules>, creature: &mut Value) {
    let Some(fields) = creature.as_object_mut() else { return };
    if fields.shift_remove("hp").is_some_and(|hp| hp == 0) {
        fields.insert("fainted".into(), true.into());
    }
    let is_input = |key: &str| {
        rules.is_some_and(|rules| rules.member_input(key).is_some()) && !DAY_CARE_ONLY.contains(&key)
    };
    fields.retain(|key, _| !BATTLE_ONLY.contains(&key.as_str()) && !is_input(key));
}
