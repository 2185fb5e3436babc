//! Lets one record of a creature be sent to a battle and to the day care, whose own types differ a little.

use rulepack_pbs::text;
use rulepack_rules::Rules;
use serde_json::{Map, Value};

use super::{Args, Error, ErrorCode, Result};

/// The keys that the day care has no use for. They hold nothing of the creature itself.
const NOT_FOR_DAY_CARE: &[&str] = &["pick_form", "from_trainer", "trainer_keys", "fee"];

pub(super) fn into_battle(creature: &mut Value) {
    lift_inputs(creature);
    let Some(fields) = creature.as_object_mut() else { return };
    fields.shift_remove("fee");
    if fields.shift_remove("fainted").is_some_and(|fainted| fainted == true) {
        fields.insert("hp".into(), 0.into());
    }
}

/// Gives a party that has nothing but eggs its own error code. `args` are those of `start`.
pub(super) fn refuse_party_of_eggs(args: &Args) -> Result<()> {
    let sides = args.fields.get("setup").and_then(|setup| setup["sides"].as_array());
    for (at, side) in sides.into_iter().flatten().enumerate() {
        refuse_eggs_alone(side, &format!("setup.sides[{at}]"))?;
        for (index, partner) in side["partners"].as_array().into_iter().flatten().enumerate() {
            refuse_eggs_alone(partner, &format!("setup.sides[{at}].partners[{index}]"))?;
        }
    }
    Ok(())
}

fn refuse_eggs_alone(trainer: &Value, place: &str) -> Result<()> {
    let Some(party) = trainer["party"].as_array().filter(|party| !party.is_empty()) else { return Ok(()) };
    if party.iter().all(|member| member["hatch_steps"].as_u64() > Some(0)) {
        let reason = text!(
            "an egg cannot battle; add a member that has hatched",
            "un huevo no puede combatir; añade un miembro que haya eclosionado"
        );
        return Err(Error::at(ErrorCode::IsEgg, &format!("{place}.party[0]"), reason));
    }
    Ok(())
}

/// There are no `rules` if the request has a bad handle, which is reported later.
pub(super) fn into_day_care(rules: Option<&Rules>, creature: &mut Value) {
    let Some(fields) = creature.as_object_mut() else { return };
    fields.retain(|key, _| !NOT_FOR_DAY_CARE.contains(&key.as_str()));
    let is_input = |key: &str| rules.is_some_and(|rules| rules.member_input(key).is_some());
    let (inputs, others): (Map<_, _>, _) =
        std::mem::take(fields).into_iter().partition(|(key, _)| is_input(key));
    *fields = others;
    if !inputs.is_empty() {
        fields.insert("inputs".into(), inputs.into());
    }
}

/// Writes each creature in the state of a day care as every other operation does.
pub(super) fn out_of_day_care(mut state: Value) -> Value {
    for list in ["slots", "party"] {
        for creature in state[list].as_array_mut().into_iter().flatten() {
            lift_inputs(creature);
        }
    }
    state
}

/// Puts the pack's inputs beside a creature's other keys. The day care's own type has them under one key.
fn lift_inputs(creature: &mut Value) {
    if let Value::Object(fields) = creature
        && let Some(Value::Object(inputs)) = fields.shift_remove("inputs")
    {
        fields.extend(inputs);
    }
}
