//! The report of `coverage`, as text.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::Gap;

use super::safe;
use crate::query::{CoverageReport, CoverageTotals, CoveredShare, EffectUser, MissingEffect};

/// How many gaps of each kind, and how many users of each sort, a short report shows.
const GAPS_SHOWN: usize = 10;
const USERS_SHOWN: usize = 3;

/// The most used gaps of each kind, with their first few users.
pub fn coverage(report: &CoverageReport, lang: Lang) -> String {
    write(report, GAPS_SHOWN, USERS_SHOWN, lang)
}

/// Every gap, with all who use it.
pub fn coverage_in_full(report: &CoverageReport, lang: Lang) -> String {
    write(report, usize::MAX, usize::MAX, lang)
}

fn write(report: &CoverageReport, gaps_shown: usize, users_shown: usize, lang: Lang) -> String {
    let mut lines = Vec::new();
    for of_one_kind in report.gaps.chunk_by(|first, second| first.gap.section() == second.gap.section()) {
        lines.push(heading(&of_one_kind[0].gap, of_one_kind.len()));
        for effect in of_one_kind.iter().take(gaps_shown) {
            lines.extend(entry(effect, users_shown));
        }
        let more = of_one_kind.len().saturating_sub(gaps_shown);
        if more > 0 {
            lines.push(text!("  and {more} more; --all lists them", "  y {more} más; --all los muestra"));
        }
        lines.push(Text::default());
    }
    lines.extend(totals(&report.totals));
    if report.gaps.is_empty() {
        lines.push(text!("Nothing is missing.", "No falta nada."));
    } else {
        lines.push(text!(
            "To close a gap, put its [header] in a file under rules/, with its effect or with `Inert = the reason`.",
            "Para cubrir un hueco, pon su [cabecera] en un archivo de rules/, con su efecto o con `Inert = el motivo`."
        ));
    }
    lines.iter().map(|line| format!("{}\n", safe(line.get(lang)))).collect()
}

fn heading(gap: &Gap, count: usize) -> Text {
    match gap {
        Gap::Code(_) => {
            text!("Function codes with no effect: {count}", "Códigos de función sin efecto: {count}")
        }
        Gap::Ability(_) => text!("Abilities with no effect: {count}", "Habilidades sin efecto: {count}"),
        _ => text!("Items with no effect: {count}", "Objetos sin efecto: {count}"),
    }
}

fn totals(totals: &CoverageTotals) -> Vec<Text> {
    let mut lines = vec![text!("Covered by the rules:", "Cubierto por las reglas:")];
    for (kind, CoveredShare { covered, total }) in [
        (text!("moves", "movimientos"), totals.moves),
        (text!("abilities", "habilidades"), totals.abilities),
        (text!("items", "objetos"), totals.items),
        (text!("trainers' teams", "equipos de entrenadores"), totals.trainers),
    ] {
        // Rounded down, so that 100% means all.
        if let Some(percent) = (100 * covered).checked_div(total) {
            lines.push(text!(
                "  {percent:3}%  {covered} of {total} {kind}",
                "  {percent:3}%  {covered} de {total} {kind}";
                kind
            ));
        }
    }
    lines
}

fn entry(effect: &MissingEffect, users_shown: usize) -> Vec<Text> {
    let mut details = advice(effect);
    details.extend(users(text!("moves", "movimientos"), &effect.moves, users_shown));
    details.extend(users(text!("species", "especies"), &effect.species, users_shown));
    details.extend(users(text!("trainers", "entrenadores"), &effect.trainers, users_shown));

    let MissingEffect { gap, file, line, .. } = effect;
    let mut lines = vec![Text::same(format!("  [{},{}]  {file}:{line}", gap.section(), gap.id()))];
    lines.extend(details.iter().map(|detail| detail.prefixed("      ")));
    lines
}

fn advice(effect: &MissingEffect) -> Vec<Text> {
    let mut lines = Vec::new();
    if let Some(similar) = &effect.similar {
        lines.push(text!(
            "the rules have `{similar}`; is it a misspelling?",
            "las reglas tienen `{similar}`; ¿es una errata?"
        ));
    }
    if effect.needs_data {
        lines.push(text!(
            "the rules have this effect, but the game's files lack the data that its `On HasData` line asks for",
            "las reglas tienen este efecto, pero a los archivos del juego les faltan los datos que pide su línea `On HasData`"
        ));
        lines.push(text!(
            "add that data, or accept the effect as it is with `On HasData = stop` under this header",
            "añade esos datos, o acepta el efecto tal cual con `On HasData = stop` bajo esta cabecera"
        ));
    }
    if !effect.can_be_header
        && let Some(EffectUser { id, .. }) = effect.moves.first()
    {
        lines.push(text!(
            "a header cannot hold this code; write one for each of its moves, such as [Move,{id}]",
            "una cabecera no admite este código; escribe una para cada movimiento, como [Move,{id}]"
        ));
    }
    lines
}

fn users(label: Text, users: &[EffectUser], shown: usize) -> Option<Text> {
    if users.is_empty() {
        return None;
    }
    let ids: Vec<_> = users.iter().take(shown).map(|user| user.id.as_str()).collect();
    let list = ids.join("; ");
    Some(match users.len() - ids.len() {
        0 => text!("{label}: {list}", "{label}: {list}"; label),
        more => text!("{label}: {list} and {more} more", "{label}: {list} y {more} más"; label),
    })
}
