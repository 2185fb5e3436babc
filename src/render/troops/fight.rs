//! Fights, break-evens and counters as text.

use rulepack_base::{Lang, text};

use super::hit;
use super::words::{BLANK, amount, army, columns, headings, line, list, name_of, seconds};
use crate::query::{FewestToWin, FightReport, SampleMatchup, TroopsCountersReport, TroopsFightReport};

/// A fight, or the fewest that win and their fight.
pub fn troops_fight(answer: &TroopsFightReport, lang: Lang) -> String {
    match answer {
        TroopsFightReport::Fight(report) => whole_fight(report, lang),
        TroopsFightReport::BreakEven(report) => {
            let head = line(verdict(&report.verdict, lang));
            match &report.fight {
                Some(fight) => format!("{head}\n{}", whole_fight(fight, lang)),
                None => head,
            }
        }
    }
}

/// A table of the troops that can win, and a line for each that cannot.
pub fn troops_counters(report: &TroopsCountersReport, lang: Lang) -> String {
    let titles = [
        text!("Troop", "Tropa"),
        text!("Fewest that win", "Mínimo para ganar"),
        text!("Their cost", "Su coste"),
        text!("At equal cost", "A igual coste"),
        text!("Time to kill", "Tiempo en matar"),
    ];
    let mut winners = Vec::new();
    let mut hopeless = String::new();
    for counter in &report.counters {
        let Some(count) = counter.verdict.break_even else {
            hopeless += &line(format!("  {}", verdict(&counter.verdict, lang)));
            continue;
        };
        winners.push(vec![
            counter.verdict.troop.name.clone(),
            count.to_string(),
            counter.verdict.cost.unwrap_or_default().to_string(),
            counter.equal_count.to_string(),
            counter.seconds.map_or(BLANK.into(), |time| seconds(time, lang)),
        ]);
    }

    let enemy = army(&report.enemy);
    let cost = report.cost;
    let mut parts =
        vec![line(text!("Against {enemy} (cost {cost})", "Contra {enemy} (coste {cost})").get(lang))];
    if !winners.is_empty() {
        winners.insert(0, headings(titles, lang));
        parts.push(columns(winners));
    }
    if !hopeless.is_empty() {
        parts.push(hopeless);
    }
    parts.join("\n")
}

/// One match-up in a few lines.
pub fn troops_sample(sample: &SampleMatchup, lang: Lang) -> String {
    let mut out = String::from_iter(sample.hits.iter().map(|report| hit::troops_hit(report, lang)));
    let [own, enemy] = sample.fight.sent.each_ref().map(army);
    out +=
        &line(text!("At equal cost, {own} meet {enemy}.", "A igual coste: {own} contra {enemy}.").get(lang));
    out += &line(outcome(&sample.fight, lang));
    let revenge = verdict(&sample.revenge, lang);
    out + &line(text!("And the other way round? {revenge}", "¿Y al revés? {revenge}").get(lang))
}

/// A break-even in one line.
fn verdict(verdict: &FewestToWin, lang: Lang) -> String {
    let name = &verdict.troop.name;
    let sentence = if let Some(count) = verdict.break_even {
        text!("It takes {count} × {name} to win.", "Para ganar hace falta un ejército de {count} × {name}.")
    } else if let Some(target) = &verdict.cannot_hurt {
        text!("{name} cannot hurt {}.", "{name} no puede herir a {}.", target.name)
    } else if let Some(count) = verdict.more_than {
        text!("{name} does not win even with {count}.", "{name} no gana ni con {count}.")
    } else {
        text!("{name} does not win.", "{name} no gana.")
    };
    sentence.say(lang)
}

/// How a fight ended, in one line.
pub(super) fn outcome(fight: &FightReport, lang: Lang) -> String {
    let time = seconds(fight.seconds, lang);
    let Some(side) = fight.winner else {
        let why = &fight.ending.name;
        return text!("A draw after {time}: {why}.", "Empate a los {time}: {why}.").say(lang);
    };
    let winner = army(&fight.sent[side]);
    let left = fight.survivors[side];
    text!(
        "{winner} win after {time}, with {left} left.",
        "Victoria de {winner} en {time}; supervivientes: {left}."
    )
    .say(lang)
}

fn whole_fight(fight: &FightReport, lang: Lang) -> String {
    [line(outcome(fight, lang)), one_army(fight, 0, lang), one_army(fight, 1, lang)].join("\n")
}

fn one_army(fight: &FightReport, side: usize, lang: Lang) -> String {
    let number = side + 1;
    let cost = fight.sent[side].cost;
    let mut title = text!("Army {number} (cost {cost})", "Ejército {number} (coste {cost})").say(lang);
    if fight.winner == Some(side) {
        title += text!(", the winner", ", el ganador").get(lang);
    }

    let titles = [
        text!("Troop", "Tropa"),
        text!("Sent", "Enviadas"),
        text!("Left", "Quedan"),
        text!("HP left", "PV restantes"),
        text!("Kills", "Bajas causadas"),
        text!("Damage", "Daño"),
        text!("Extra by type", "Extra por tipo"),
    ];
    let mut rows = vec![headings(titles, lang)];
    let mut notes = String::new();
    for squad in &fight.armies[side] {
        let name = &squad.troop.name;
        rows.push(vec![
            name.clone(),
            squad.count.to_string(),
            squad.survivors.to_string(),
            amount(squad.hp, lang),
            squad.kills.to_string(),
            amount(squad.damage, lang),
            amount(squad.extra_damage, lang),
        ]);
        if !squad.effects.is_empty() {
            let each = list(squad.effects.iter().map(|(effect, count)| format!("{} ({count})", effect.name)));
            notes +=
                &line(text!("  Active on {name}: {each}", "  Efectos activos en {name}: {each}").get(lang));
        }
    }
    let best = name_of(fight.best_counter[side].as_ref());
    notes += &line(text!("  Best counter: {best}", "  Mejor contra: {best}").get(lang));
    format!("{title}\n{}{notes}", columns(rows))
}
