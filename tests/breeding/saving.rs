//! Saves: by name, with a version, and refused when they don't fit.

use rulepack::rules::breeding::{BreedingError, DayCare, DayCareSave};
use serde_json::{Value, json};

use crate::breeding::support::*;

/// Written by the first release, on the demo pack. It must load for ever.
const FORMAT_1: &str = include_str!("fixtures/day_care_1.json");

fn edited(edit: impl FnOnce(&mut Value)) -> Result<DayCare, BreedingError> {
    let mut save = serde_json::from_str(FORMAT_1).unwrap();
    edit(&mut save);
    DayCare::load(&DEMO, &serde_json::from_value(save).unwrap())
}

#[test]
fn a_loaded_day_care_has_the_same_future() {
    let mut care = boarding(&STANDARD, 4, [knowing("CUB:f", "EGGA"), all_ivs("CUB:m@DESTINYKNOT", 31)]);
    care.walk(100).unwrap();
    let save: DayCareSave = serde_json::from_str(&json!(care.save()).to_string()).unwrap();
    let mut loaded = DayCare::load(&STANDARD, &save).unwrap();
    let future = |care: &mut DayCare| (care.walk(5000).unwrap(), care.collect().unwrap(), care.save());
    assert_eq!(future(&mut loaded), future(&mut care));
}

#[test]
fn a_save_of_format_1_loads() {
    let mut care = edited(|_| ()).unwrap();
    assert_eq!((care.steps(), care.count(), care.egg_waiting()), (6000, 2, true));
    assert_eq!(boarder(&care, 0).item.as_deref(), Some("EVERSTONE"));
    assert_eq!(care.party()[0].hatch_steps, 2120);
    let egg = care.collect().unwrap();
    assert_eq!((&egg.species[..], egg.nature.as_deref()), ("PUDDLEPUP", Some("BOLD")));
}

#[test]
fn a_save_holds_only_the_day_cares_tables() {
    let save = json!(boarding(&ESSENTIALS, 0, [mon("CUB:f")]).save());
    assert_eq!(Vec::from_iter(save["tables"].as_object().unwrap().keys()), ["Nursery", "Creature"]);
}

#[test]
fn an_empty_day_care_saves_and_loads() {
    let mut loaded = DayCare::load(&ESSENTIALS, &boarding(&ESSENTIALS, 0, []).save()).unwrap();
    (0..6).for_each(|place| assert_eq!(loaded.join(&mon("BLOB")), Ok(place)));
}

#[test]
fn a_save_from_other_rules_is_refused_until_it_is_migrated() {
    let save = boarding(&ESSENTIALS, 0, [mon("CUB:f")]).save();
    assert_eq!(DayCare::load(&STANDARD, &save).err(), Some(BreedingError::OtherPack));
    let mut care = DayCare::migrate(&STANDARD, &save).unwrap();
    care.walk(5).unwrap();
    assert_eq!(boarder(&care, 0).exp, Some(5));
    assert!(DayCare::load(&STANDARD, &care.save()).is_ok());
}

#[test]
fn migrating_names_what_the_pack_lacks() {
    let error = DayCare::migrate(&DEMO, &boarding(&ESSENTIALS, 0, [mon("CUB:f")]).save()).err().unwrap();
    assert!(error.to_string().contains("`Creature[0].species` does not fit"), "{error}");
}

#[test]
fn a_later_format_is_refused_for_its_number() {
    let error = edited(|save| *save = json!({"format": 2, "rooms": []})).err().unwrap();
    assert!(error.to_string().contains("format 2"), "{error}");
}

#[test]
fn a_damaged_save_is_refused() {
    let edits: [fn(&mut Value); 7] = [
        |save| save["tables"] = Value::Null,
        |save| save["dice"]["s"] = json!([0, 0, 0, 0]),
        |save| save["tables"]["Nursery"] = json!([]),
        |save| save["tables"]["Nursery"][0]["slots"] = json!([0, 0]),
        |save| save["tables"]["Nursery"][0]["slots"] = json!([0, 99]),
        |save| save["tables"]["Nursery"][0]["party"] = json!([null]),
        |save| save["tables"]["Creature"][0] = json!({}),
    ];
    for (at, edit) in edits.into_iter().enumerate() {
        assert!(matches!(edited(edit), Err(BreedingError::Save(_))), "edit {at}");
    }
}
