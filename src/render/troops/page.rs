//! The report of a pack's troops as one HTML page.

use indexmap::IndexMap;
use rulepack_base::{Lang, Text, text};

use super::words::{amount, army, figure};
use super::{fight, hit, sheet};
use crate::query::{
    AttackCell, EqualCostFight, FactionGroup, NamedGrid, NamedId, TroopSheet, TroopsHitReport, TroopsReport,
};
use crate::render::html::{self, Heat, Html};

/// The page: three heat maps and the bestiary. It has no script, and makes no request.
pub fn troops_report_page(report: &TroopsReport, lang: Lang) -> String {
    let mut body = attack_table(&report.table, lang);
    body.push(hits(&report.hits, lang));
    body.push(duels(&report.margins, lang));
    for group in &report.groups {
        body.push(bestiary(group, &report.members, lang));
    }
    let pack = &report.pack_name;
    html::page(text!("{pack}: troops", "{pack}: tropas").get(lang), lang, &body)
}

/// A heading, a note on how to read what follows, and that.
fn section(title: &str, note: &str, content: Html) -> Html {
    Html::from_iter([Html::element("h2", title), Html::element("p", note), content])
}

/// The words around a heat map.
struct Captions {
    title: Text,
    note: Text,
    corner: Text,
}

/// A section with a heat map, or nothing if the grid is empty. `heat` also takes the row and the column.
fn heat_map<T>(
    grid: &NamedGrid<T>,
    captions: &Captions,
    lang: Lang,
    heat: impl Fn(&T, &str, &str) -> Heat,
) -> Html {
    let name = |named: &NamedId| named.name.clone();
    let rows = Vec::from_iter(grid.keys().map(name));
    let columns = Vec::from_iter(grid.values().take(1).flat_map(IndexMap::keys).map(name));
    if columns.is_empty() {
        return Html::default();
    }
    let map = html::heat_map(captions.corner.get(lang), &rows, &columns, |row, column| {
        heat(&grid[row][column], &rows[row], &columns[column])
    });
    section(captions.title.get(lang), captions.note.get(lang), map)
}

/// The heat of a multiplier: full blue at double, and full orange at nothing.
fn level(multiplier: f64) -> Option<f64> {
    Some(multiplier - 1.0)
}

fn attacker_and_defender() -> Text {
    text!("attacker ↓  defender →", "atacante ↓  defensor →")
}

fn attack_table(table: &NamedGrid<AttackCell>, lang: Lang) -> Html {
    let captions = Captions {
        title: text!("Attack table", "Tabla de ataques"),
        note: text!(
            "The share of its damage that each attack type does to each armour type. Blue is more and orange is less.",
            "La parte de su daño que cada tipo de ataque hace a cada tipo de armadura. El azul es más y el naranja, menos."
        ),
        corner: attacker_and_defender(),
    };
    heat_map(table, &captions, lang, |cell, attack, armor| {
        let Some(percent) = cell.percent else { return Heat::default() };
        Heat {
            label: format!("{}%", figure(percent, lang)),
            hint: text!("{attack} on {armor}", "{attack} contra {armor}").say(lang),
            level: level(percent / 100.0),
        }
    })
}

fn hits(hits: &NamedGrid<TroopsHitReport>, lang: Lang) -> Html {
    let mut note = text!(
        "The damage of one hit, after the table and armour points. Blue is more than the attacker's own figure and orange is less; × is unreachable. Point at a cell for the time to kill.",
        "El daño de un golpe, tras la tabla y los puntos de armadura. El azul es más que la cifra del atacante y el naranja, menos; × es fuera de alcance. Señala una casilla para ver cuánto tarda en matar."
    );
    if hits.values().flat_map(IndexMap::values).any(starts_differently) {
        note = text!(
            "{note} A hit with * is different at the start of a fight, while a timed condition holds.",
            "{note} Un golpe con * es distinto al empezar un combate, mientras dura un efecto temporal.";
            note
        );
    }
    let captions = Captions {
        title: text!("Troop against troop: one hit", "Tropa contra tropa: un golpe"),
        note,
        corner: attacker_and_defender(),
    };
    heat_map(hits, &captions, lang, |report, _, _| hit_cell(report, lang))
}

fn starts_differently(report: &TroopsHitReport) -> bool {
    report.opening.as_ref().is_some_and(|opening| opening.damage != report.hit.damage)
}

fn hit_cell(report: &TroopsHitReport, lang: Lang) -> Heat {
    let mut hint = hit::summary(report, lang);
    if let Some(opening) = hit::opening(report, lang) {
        hint = format!("{hint}. {opening}");
    }
    let star = if starts_differently(report) { "*" } else { "" };
    let (Some(damage), Some(figures)) = (report.hit.damage, &report.hit.figures) else {
        return Heat { label: format!("×{star}"), hint, level: None };
    };
    let multiplier = if figures.base > 0.0 { damage / figures.base } else { 0.0 };
    Heat { label: amount(damage, lang) + star, hint, level: level(multiplier) }
}

fn duels(duels: &NamedGrid<EqualCostFight>, lang: Lang) -> Html {
    let captions = Captions {
        title: text!(
            "Troop against troop: a fight at equal cost",
            "Tropa contra tropa: un combate a igual coste"
        ),
        note: text!(
            "The share of its HP that the winner keeps, on open ground and with abilities. The row wins in blue and loses in orange; = is a draw. A row that is mostly blue is a bargain.",
            "La parte de sus PV que conserva el ganador, en campo abierto y con habilidades. La fila gana en azul y pierde en naranja; = es un empate. Una fila casi toda azul es una ganga."
        ),
        corner: text!("troop ↓  foe →", "tropa ↓  rival →"),
    };
    heat_map(duels, &captions, lang, |duel, _, _| {
        let [own, foe] = duel.fight.sent.each_ref().map(army);
        let outcome = fight::outcome(&duel.fight, lang);
        let label = match duel.fight.winner {
            Some(0) => format!("+{}", lang.percent(duel.margin, 0)),
            Some(_) => lang.percent(duel.margin, 0),
            None => "=".into(),
        };
        let hint = text!("{own} against {foe}. {outcome}", "{own} contra {foe}. {outcome}").say(lang);
        Heat { label, hint, level: Some(duel.margin) }
    })
}

fn bestiary(group: &FactionGroup, members: &[TroopSheet], lang: Lang) -> Html {
    let title = match &group.faction {
        Some(faction) => text!("Bestiary: {}", "Bestiario: {}", faction.name),
        None => text!("Bestiary", "Bestiario"),
    };
    let cards = Html::from_iter(group.members.iter().map(|&at| card(&members[at], lang)));
    section(title.get(lang), &group.description, Html::element("div class=\"cards\"", cards))
}

fn card(member: &TroopSheet, lang: Lang) -> Html {
    let mut facts = Html::default();
    for (label, value) in sheet::facts(member, lang) {
        facts.push(Html::element("dt", label.get(lang)));
        facts.push(Html::element("dd", value));
    }
    let parts = [
        Html::element("h3", &member.name),
        Html::element("p", &member.description),
        Html::element("dl", facts),
    ];
    Html::element("article", Html::from_iter(parts))
}
