//! The sheets of troops, buildings and factions as text.

use indexmap::IndexMap;
use rulepack_base::{Lang, Text, text};

use super::words::{self, columns, figure, headings, line, list, name_of, names};
use crate::query::{
    MadeTroop, MatchupNames, NamedId, OpeningFigures, TroopAbility, TroopSheet, TroopsShowReport, WeaponLine,
};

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
            armor(sheet, lang),
            attacks(sheet, lang),
            hits_flyers.say(lang),
            in_short(&sheet.strong),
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
        (text!("Armour", "Armadura"), armor(sheet, lang)),
    ];
    if !sheet.armor_against.is_empty() {
        facts.push((text!("Armour against", "Armadura contra"), additions(&sheet.armor_against, lang)));
    }
    if !sheet.classes.is_empty() {
        facts.push((text!("Armour classes", "Clases de armadura"), additions(&sheet.classes, lang)));
    }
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
        facts.push((text!("Damage", "Daño"), with_pace(&attack, sheet.attack_rate, sheet.range, lang)));
        if !sheet.bonuses.is_empty() {
            facts.push((text!("Bonus damage", "Daño adicional"), additions(&sheet.bonuses, lang)));
        }
        facts.push((text!("Reach", "Alcanza"), names(&sheet.reach)));
    }
    for line in &sheet.weapons {
        facts.push((text!("Weapon", "Arma"), weapon(line, lang)));
    }
    if sheet.attack.is_some() || !sheet.weapons.is_empty() {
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
    Some(format!("{} {}", damage(sheet.damage, sheet.damage_range, lang), kind.name))
}

/// The damage and attack type of each attack that it has.
fn attacks(sheet: &TroopSheet, lang: Lang) -> String {
    list(attack(sheet, lang).into_iter().chain(sheet.weapons.iter().map(|line| weapon_attack(line, lang))))
}

fn damage(middle: f64, range: Option<[f64; 2]>, lang: Lang) -> String {
    match range {
        Some([least, most]) => format!("{}-{}", figure(least, lang), figure(most, lang)),
        None => figure(middle, lang),
    }
}

fn with_pace(attack: &str, rate: f64, range: f64, lang: Lang) -> String {
    let rate = figure(rate, lang);
    let range = figure(range, lang);
    text!("{attack}; {rate} a second; range {range}", "{attack}; {rate} por segundo; distancia {range}")
        .say(lang)
}

fn weapon_attack(line: &WeaponLine, lang: Lang) -> String {
    format!("{} {}", damage(line.damage, line.damage_range, lang), name_of(line.attack.as_ref()))
}

fn weapon(line: &WeaponLine, lang: Lang) -> String {
    let mut parts =
        vec![with_pace(&weapon_attack(line, lang), line.attack_rate, line.range, lang), names(&line.reach)];
    if !line.bonuses.is_empty() {
        parts.push(additions(&line.bonuses, lang));
    }
    format!("{}: {}", line.id.name, parts.join("; "))
}

/// Each name, with its number and that number's sign unless it is 0.
fn additions(all: &IndexMap<NamedId, f64>, lang: Lang) -> String {
    list(all.iter().map(|(named, &number)| {
        let sign = if number > 0.0 { "+" } else { "" };
        if number == 0.0 {
            named.name.clone()
        } else {
            format!("{} {sign}{}", named.name, figure(number, lang))
        }
    }))
}

fn armor(sheet: &TroopSheet, lang: Lang) -> String {
    format!("{} {}", name_of(sheet.armor.as_ref()), figure(sheet.points.0, lang))
}

/// The armour types, or the troops if a rule's bonus is all that there is.
fn in_short(matchups: &MatchupNames) -> String {
    names(if matchups.armor.is_empty() { &matchups.troops } else { &matchups.armor })
}

fn matchups(matchups: &MatchupNames) -> String {
    if matchups.armor.is_empty() || matchups.troops.is_empty() {
        return in_short(matchups);
    }
    format!("{} ({})", names(&matchups.armor), names(&matchups.troops))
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
        let points = figure(figures.points.0, lang);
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
