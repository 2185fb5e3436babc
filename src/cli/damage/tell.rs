//! The text of `rulepack damage`.

use std::collections::BTreeSet;

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::battle::{Blow, Damage, Explanation, Factor, MemberRef, Trial};

use crate::cli::battle::narrate;

/// A number with at most this many decimals.
fn rounded(number: f64, decimals: usize, lang: Lang) -> String {
    let digits = format!("{number:.decimals$}");
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    if lang == Lang::Es { digits.replace('.', ",") } else { digits.to_owned() }
}

/// A probability, which shows as 0% or 100% only if it is.
fn percent(chance: f64, lang: Lang) -> String {
    match chance * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.01 => format!("<{}%", rounded(0.01, 2, lang)),
        near if near > 99.99 && chance < 1.0 => format!(">{}%", rounded(99.99, 2, lang)),
        other => format!("{}%", rounded(other, 2, lang)),
    }
}

/// Rows as lines, with their columns lined up.
fn table(rows: &[Vec<String>]) -> Vec<String> {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|it| it.chars().count()).max();
    let cell = |(column, cell): (usize, &String)| format!("  {cell:0$}", width(column).unwrap_or(0));
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect()
}

pub fn lines(
    trial: &Trial,
    damage: &Damage,
    explained: Option<&(&Blow, Explanation)>,
    lang: Lang,
) -> Vec<String> {
    let mut lines = scene(trial, damage, lang);
    lines.push(String::new());
    if damage.range(|_| true).is_some() {
        lines.extend(table(&odds(damage, lang)));
        let knockout = percent(damage.chance(|blow| blow.hp_left == 0), lang);
        let total = text!("Chance to knock out: {knockout}", "Probabilidad de debilitar: {knockout}");
        lines.extend([String::new(), total.get(lang).to_owned()]);
    } else {
        lines.push(text!("It lands no damaging hit:", "No da ningún golpe que haga daño:").get(lang).into());
    }
    if let Some((blow, how)) = explained {
        lines.extend(working(blow, how, lang));
        lines
            .extend(narrate::story(&damage.battle, &how.events, lang).iter().map(|line| format!("  {line}")));
    }
    lines.extend(narrate::inexact(damage.battle.gaps()).map(|warning| warning.get(lang).to_owned()));
    lines
}

/// Who meets whom, and what happened first.
fn scene(trial: &Trial, damage: &Damage, lang: Lang) -> Vec<String> {
    let (battle, view) = (&damage.battle, damage.battle.view());
    let name = |kind: &str, id: &str| battle.rules().display_name(kind, id, lang);
    let [attacker, defender] = [0, 1].map(|side| {
        let (member, active) = (&view.sides[side].party[0], view.sides[side].active[0].as_ref());
        let (level, hp, most) = (member.level, member.hp, member.max_hp);
        let mut parts =
            vec![text!("level {level}, {hp}/{most} HP", "nivel {level}, {hp}/{most} PS").get(lang).into()];
        parts.extend(active.and_then(|it| it.ability.as_ref()).map(|id| name("Ability", id)));
        parts.extend(member.item.as_ref().map(|id| name("Item", id)));
        parts.extend(member.status.as_ref().map(|id| name("Status", id)));
        let stages = active.into_iter().flat_map(|it| &it.stages);
        parts.extend(stages.map(|(stat, stage)| format!("{} {stage:+}", name("Stat", stat))));
        format!("{} ({})", battle.member_name(MemberRef { side, index: 0 }, lang), parts.join(", "))
    });
    let mut used = vec![name("Move", &trial.r#move)];
    used.extend(view.weather.iter().map(|id| name("Weather", id)));
    used.extend(view.terrain.iter().map(|id| name("Terrain", id)));
    let rows = [
        (text!("Attacker", "Atacante"), attacker),
        (text!("Move", "Movimiento"), used.join(", ")),
        (text!("Defender", "Defensor"), defender),
    ];
    let mut lines = table(&rows.map(|(label, what)| vec![label.get(lang).to_owned(), what]));
    if trial.sides.iter().any(|side| !side.used.is_empty()) {
        lines.extend([String::new(), text!("Before it:", "Antes:").get(lang).into()]);
        lines.extend(narrate::story(battle, &damage.events, lang).iter().map(|line| format!("  {line}")));
    }
    lines
}

fn odds(damage: &Damage, lang: Lang) -> Vec<Vec<String>> {
    let most = damage.battle.view().sides[1].party[0].max_hp as f64;
    let span = |low: String, high: String| if low == high { low } else { format!("{low}-{high}") };
    let row = |label: Text, test: &dyn Fn(&Blow) -> bool| {
        let chance = Some(damage.chance(test)).filter(|&chance| chance > 0.0)?;
        let mut cells = vec![label.get(lang).to_owned(), percent(chance, lang)];
        if let Some((low, high)) = damage.range(test) {
            let share = |amount: i64| rounded(100.0 * amount as f64 / most, 1, lang);
            let knockout = damage.chance(|blow| test(blow) && blow.hp_left == 0) / chance;
            cells.push(span(low.to_string(), high.to_string()));
            cells.extend([span(share(low), share(high)) + "%", percent(knockout, lang)]);
        }
        Some(cells)
    };
    let heads = text!("|Chance|Damage|Of full HP|Knocks out", "|Probabilidad|Daño|De sus PS|Debilita");
    let mut rows = vec![heads.get(lang).split('|').map(String::from).collect()];
    let counts: BTreeSet<i64> = damage.blows.iter().map(|blow| blow.hits).filter(|&hits| hits > 0).collect();
    for critical in [false, true] {
        for &hits in &counts {
            let label = match (hits, critical) {
                (1, false) if counts.len() == 1 => text!("Hit", "Golpe"),
                (1, true) if counts.len() == 1 => text!("Critical hit", "Golpe crítico"),
                (1, false) => text!("1 hit", "1 golpe"),
                (1, true) => text!("1 hit, critical", "1 golpe, crítico"),
                (_, false) => text!("{hits} hits", "{hits} golpes"),
                (_, true) => text!("{hits} hits, some critical", "{hits} golpes, alguno crítico"),
            };
            rows.extend(row(label, &|blow| blow.hits == hits && blow.critical == critical));
        }
    }
    rows.extend(row(text!("Miss", "Fallo"), &|blow| blow.hits == 0 && blow.missed));
    rows.extend(row(text!("No damage", "Sin daño"), &|blow| blow.hits == 0 && !blow.missed));
    rows
}

/// The working of each strike. One that repeats the last is left out.
fn working(blow: &Blow, how: &Explanation, lang: Lang) -> Vec<String> {
    let number = |value: f64| rounded(value, 4, lang);
    let row = |factor: &Factor| {
        let (name, new) = (&factor.name, number(factor.new));
        let what = match (factor.times, factor.old) {
            (Some(times), _) => format!("{name} x {}", number(times)),
            (None, Some(old)) => format!("{name} {} -> {new}", number(old)),
            (None, None) if name == "give" => format!("= {new}"),
            (None, None) => format!("{name} = {new}"),
        };
        vec![what, factor.source.clone(), format!("{}:{}", factor.file, factor.line)]
    };
    let (mut lines, total) = (Vec::new(), blow.damage);
    for (count, alike) in (1..).zip(how.strikes.chunk_by(|a, b| a == b)) {
        let Text { en, es } = match (count, alike.len()) {
            (1, _) => text!("How it comes to {total}", "Cómo se llega a {total}"),
            _ => text!("Then", "Después"),
        };
        let title = match alike.len() {
            1 => text!("{en}:", "{es}:"),
            times => text!("{en}, {times} times over:", "{es}, {times} veces:"),
        };
        lines.extend([String::new(), title.get(lang).to_owned()]);
        lines.extend(table(&Vec::from_iter(alike[0].iter().map(row))));
    }
    lines.extend((!lines.is_empty()).then(String::new));
    lines
}
