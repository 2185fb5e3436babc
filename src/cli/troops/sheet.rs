//! The sheet of a troop or a building, as labelled lines and as JSON.

use rulepack::pbs::{Text, text};
use rulepack::rules::troops::{Matchups, Sheet, TroopError, TroopId, Troops};
use serde_json::{Value, json};

use super::Words;
use super::words::BLANK;

/// Its damage and attack type, if it has an attack.
pub fn attack(words: Words, id: TroopId, sheet: &Sheet) -> Option<String> {
    let kind = words.troops.record(id).attack_type?;
    Some(format!("{} {}", words.number(sheet.damage), words.attack(Some(kind))))
}

/// Its armour type and points.
pub fn armor(words: Words, id: TroopId, sheet: &Sheet) -> String {
    format!("{} {}", words.armor(words.troops.record(id).armor_type), sheet.armor_points)
}

pub fn armor_types(words: Words, matchups: &Matchups) -> String {
    words.list(matchups.armor_types.iter().map(|&armor| words.armor(Some(armor))))
}

fn matchups(words: Words, matchups: &Matchups) -> String {
    let types = armor_types(words, matchups);
    if matchups.troops.is_empty() { types } else { format!("{types} ({})", names(words, &matchups.troops)) }
}

fn names(words: Words, troops: &[TroopId]) -> String {
    words.list(troops.iter().map(|&troop| words.troop(troop)))
}

fn ability(words: Words, id: &str) -> String {
    let (name, key) = (words.named("TroopAbility", id), format!("{id}_About"));
    match words.named("TroopAbility", &key) {
        about if about == key => name,
        about => format!("{name}: {about}"),
    }
}

/// Each label with its value. What does not apply is left out.
pub fn facts(words: Words, id: TroopId) -> Result<Vec<(String, String)>, TroopError> {
    let (troops, troop, sheet) = (words.troops, words.troops.record(id), words.troops.sheet(id)?);
    let mut facts = Vec::new();
    let mut add = |label: Text, value: String| facts.push((words.say(label), value));
    add(text!("Health", "Vida"), words.number(troop.hit_points));
    add(text!("Cost", "Coste"), troop.cost.to_string());
    add(text!("Armour", "Armadura"), armor(words, id, &sheet));
    if troop.magic_resistance != 0.0 {
        add(
            text!("Resistance to magic", "Resistencia mágica"),
            format!("{}%", words.number(troop.magic_resistance)),
        );
    }
    if !troops.is_building(id) {
        let speed = words.number(troop.move_speed);
        let way = if troop.flies {
            text!("{speed}, flying", "{speed}, volando")
        } else {
            text!("{speed}, on foot", "{speed}, a pie")
        };
        add(text!("Speed", "Velocidad"), words.say(way));
    }
    if let Some(attack) = attack(words, id, &sheet) {
        let (rate, range) = (words.number(troop.attack_rate), words.number(troop.range));
        let line = text!(
            "{attack}; {rate} a second; range {range}",
            "{attack}; {rate} por segundo; distancia {range}"
        );
        add(text!("Damage", "Daño"), words.say(line));
        add(
            text!("Reach", "Alcanza"),
            words.list(troop.reach.iter().map(|word| words.named("Altitude", word))),
        );
        add(text!("Strong against", "Fuerte contra"), matchups(words, &sheet.strong));
        add(text!("Weak against", "Débil contra"), matchups(words, &sheet.weak));
    }
    add(text!("Threatened by", "Amenazas"), names(words, &sheet.threats));
    for id in &troop.abilities {
        add(text!("Ability", "Habilidad"), ability(words, id));
    }
    if !sheet.effects.is_empty() {
        let effects = sheet.effects.iter().map(|effect| words.named("Condition", effect));
        add(text!("Active effects", "Efectos activos"), words.list(effects));
    }
    if let Some(building) = troop.building {
        add(text!("Made in", "Se crea en"), words.troop(troops.building(building)));
    }
    for &made in &sheet.makes {
        let (mut line, its) = (words.troop(made), troops.sheet(made)?);
        let edges = [
            (text!("strong against", "fuerte contra"), its.strong),
            (text!("weak against", "débil contra"), its.weak),
        ];
        for (label, types) in edges.map(|(label, against)| (words.say(label), armor_types(words, &against))) {
            if types != BLANK {
                line += &format!("; {label} {types}");
            }
        }
        add(text!("Makes", "Crea"), line);
    }
    Ok(facts)
}

pub fn to_json(words: Words, id: TroopId) -> Result<Value, TroopError> {
    let (troops, troop, sheet) = (words.troops, words.troops.record(id), words.troops.sheet(id)?);
    let data = troops.rules().data();
    let made = |&made: &TroopId| {
        let Sheet { strong, weak, .. } = troops.sheet(made)?;
        Ok(
            json!({"id": troops.key(made), "strong": matchups_json(troops, &strong), "weak": matchups_json(troops, &weak)}),
        )
    };
    Ok(json!({
        "id": troops.key(id),
        "name": words.troop(id),
        "description": troop.description,
        "is_building": troops.is_building(id),
        "hp": troop.hit_points,
        "cost": troop.cost,
        "damage": sheet.damage,
        "attack": troop.attack_type.map(|id| data.attack_types.key(id)),
        "attack_rate": troop.attack_rate,
        "range": troop.range,
        "reach": troop.reach,
        "hits_flyers": sheet.hits_flyers,
        "armor": troop.armor_type.map(|id| data.armor_types.key(id)),
        "points": sheet.armor_points,
        "resistance": troop.magic_resistance,
        "speed": troop.move_speed,
        "flies": troop.flies,
        "abilities": troop.abilities,
        "effects": sheet.effects,
        "strong": matchups_json(troops, &sheet.strong),
        "weak": matchups_json(troops, &sheet.weak),
        "threats": keys(troops, &sheet.threats),
        "building": troop.building.map(|id| troops.key(troops.building(id))),
        "makes": sheet.makes.iter().map(made).collect::<Result<Value, TroopError>>()?,
    }))
}

fn keys(troops: &Troops, ids: &[TroopId]) -> Value {
    ids.iter().map(|&id| troops.key(id)).collect()
}

fn matchups_json(troops: &Troops, matchups: &Matchups) -> Value {
    let armors = matchups.armor_types.iter().map(|&id| troops.rules().data().armor_types.key(id));
    json!({"armor": Value::from_iter(armors), "troops": keys(troops, &matchups.troops)})
}
