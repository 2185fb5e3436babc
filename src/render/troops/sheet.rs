//! The sheets of troops, buildings and factions as text.

use rulepack_base::{Lang, Text, text};

use super::words::{self, BLANK, columns, figure, headings, line, list, name_of, names};
use crate::query::{MadeTroop, MatchupNames, OpeningFigures, TroopAbility, TroopSheet, TroopsShowReport};

/// One sheet as labelled lines, or many as a table.
pub fn troops_show(report: &TroopsShowReport, lang: Lang) -> String {
    match report {
        TroopsShowReport::Troop(sheet) => {
            let rows = facts(sheet, lang).into_iter().map(|(label, value)| vec![label.say(lang), value]);
            heading(&sheet.name, &sheet.id, &sheet.description) + &columns(rows)
        }
        TroopsShowReport::Faction(faction) => {
            heading(&faction.name, &faction.id, &faction.description) + &roster(&faction.members, lang)
        }
        TroopsShowReport::Everyone(all) => {
            let factions =
                list(all.factions.iter().map(|faction| format!("{} ({})", faction.id, faction.name)));
            let last = text!("Factions: {factions}", "Facciones: {factions}");
            format!("{}\n{}", roster(&all.members, lang), line(last.get(lang)))
        }
    }
}

fn heading(name: &str, id: &str, description: &str) -> String {
    let mut out = line(format!("{name} ({id})"));
    if !description.is_empty() {
        out += &line(description);
    }
    out + "\n"
}

/// A row for each member, and then a line for each that has timed conditions.
fn roster(members: &[TroopSheet], lang: Lang) -> String {
    let titles = [
        text!("ID", "ID"),
        text!("Name", "Nombre"),
        text!("Kind", "Clase"),
        text!("Cost", "Coste"),
        text!("Health", "Vida"),
        text!("Armour", "Armadura"),
        text!("Attack", "Ataque"),
        text!("Hits flyers", "Antiaéreo"),
        text!("Strong against", "Fuerte contra"),
    ];
    let mut rows = vec![headings(titles, lang)];
    let mut notes = String::new();
    for sheet in members {
        let hits_flyers = if sheet.hits_flyers { text!("yes", "sí") } else { text!("no", "no") };
        rows.push(vec![
            sheet.id.clone(),
            sheet.name.clone(),
            kind(sheet).say(lang),
            sheet.cost.to_string(),
            figure(sheet.hp, lang),
            armor(sheet),
            attack(sheet, lang).unwrap_or(BLANK.into()),
            hits_flyers.say(lang),
            names(&sheet.strong.armor),
        ]);
        if let Some(figures) = &sheet.opening {
            let name = &sheet.name;
            let opening = opening(sheet, figures, lang);
            notes += &line(
                text!("  {name}, at the start: {opening}", "  {name}, al empezar: {opening}").get(lang),
            );
        }
    }
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!("{}{gap}{notes}", columns(rows))
}

fn kind(sheet: &TroopSheet) -> Text {
    if sheet.is_building {
        text!("building", "edificio")
    } else if sheet.flies {
        text!("flying", "voladora")
    } else {
        text!("on foot", "a pie")
    }
}

/// Each label with its value. What does not apply is left out.
pub(super) fn facts(sheet: &TroopSheet, lang: Lang) -> Vec<(Text, String)> {
    let mut facts = vec![
        (text!("Health", "Vida"), figure(sheet.hp, lang)),
        (text!("Cost", "Coste"), sheet.cost.to_string()),
        (text!("Armour", "Armadura"), armor(sheet)),
    ];
    if sheet.resistance != 0.0 {
        let percent = format!("{}%", figure(sheet.resistance, lang));
        facts.push((text!("Resistance to magic", "Resistencia mágica"), percent));
    }
    if !sheet.is_building {
        let way = if sheet.flies { text!("flying", "volando") } else { text!("on foot", "a pie") };
        facts
            .push((text!("Speed", "Velocidad"), format!("{}, {}", figure(sheet.speed, lang), way.get(lang))));
    }
    if let Some(attack) = attack(sheet, lang) {
        let rate = figure(sheet.attack_rate, lang);
        let range = figure(sheet.range, lang);
        let damage = text!(
            "{attack}; {rate} a second; range {range}",
            "{attack}; {rate} por segundo; distancia {range}"
        );
        facts.push((text!("Damage", "Daño"), damage.say(lang)));
        facts.push((text!("Reach", "Alcanza"), names(&sheet.reach)));
        facts.push((text!("Strong against", "Fuerte contra"), matchups(&sheet.strong)));
        facts.push((text!("Weak against", "Débil contra"), matchups(&sheet.weak)));
    }
    facts.push((text!("Threatened by", "Amenazas"), names(&sheet.threats)));
    for line in &sheet.abilities {
        facts.push((text!("Ability", "Habilidad"), ability(line)));
    }
    if !sheet.effects.is_empty() {
        facts.push((text!("Active effects", "Efectos activos"), names(&sheet.effects)));
    }
    if let Some(figures) = &sheet.opening {
        facts.push((text!("At the start", "Al empezar"), opening(sheet, figures, lang)));
    }
    if let Some(building) = &sheet.building {
        facts.push((text!("Made in", "Se crea en"), building.name.clone()));
    }
    for troop in &sheet.makes {
        facts.push((text!("Makes", "Crea"), made(troop, lang)));
    }
    facts
}

/// Its damage and attack type, if it has an attack.
fn attack(sheet: &TroopSheet, lang: Lang) -> Option<String> {
    let kind = sheet.attack.as_ref()?;
    Some(format!("{} {}", figure(sheet.damage, lang), kind.name))
}

fn armor(sheet: &TroopSheet) -> String {
    format!("{} {}", name_of(sheet.armor.as_ref()), sheet.points)
}

fn matchups(matchups: &MatchupNames) -> String {
    let types = names(&matchups.armor);
    if matchups.troops.is_empty() { types } else { format!("{types} ({})", names(&matchups.troops)) }
}

fn ability(line: &TroopAbility) -> String {
    match &line.about {
        Some(about) => format!("{}: {about}", line.ability.name),
        None => line.ability.name.clone(),
    }
}

/// The timed conditions, and each figure that differs while they hold.
fn opening(sheet: &TroopSheet, figures: &OpeningFigures, lang: Lang) -> String {
    let spans =
        figures.conditions.iter().map(|span| format!("{} {}", span.id.name, words::duration(span, lang)));
    let mut parts = vec![list(spans)];
    if figures.damage != sheet.damage {
        let damage = figure(figures.damage, lang);
        parts.push(text!("damage {damage}", "daño {damage}").say(lang));
    }
    if figures.points != sheet.points {
        let points = figures.points;
        parts.push(text!("armour points {points}", "puntos de armadura {points}").say(lang));
    }
    parts.join("; ")
}

fn made(troop: &MadeTroop, lang: Lang) -> String {
    let mut parts = vec![troop.id.name.clone()];
    if !troop.strong.armor.is_empty() {
        let types = names(&troop.strong.armor);
        parts.push(text!("strong against {types}", "fuerte contra {types}").say(lang));
    }
    if !troop.weak.armor.is_empty() {
        let types = names(&troop.weak.armor);
        parts.push(text!("weak against {types}", "débil contra {types}").say(lang));
    }
    parts.join("; ")
}
