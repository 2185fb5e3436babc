//! Rewrites a team in Showdown's packed format as the lines of its text format.
//!
//! A packed team has `]` between members, and `|` between the fields of a member.

use rulepack_pbs::{Data, text};

use super::{Mistake, facts, names};

const FIELDS: usize = 12;

pub(super) fn is_packed(line: &str) -> bool {
    line.matches('|').count() >= FIELDS - 1
}

pub(super) fn unpack(line: &str, data: &Data) -> Result<Vec<String>, Mistake> {
    let mut lines = Vec::new();
    for member in line.split(']').filter(|member| !member.is_empty()) {
        lines.extend(unpack_member(member, data)?);
        lines.push(String::new());
    }
    Ok(lines)
}

fn unpack_member(member: &str, data: &Data) -> Result<Vec<String>, Mistake> {
    let fields: Vec<&str> = member.split('|').collect();
    let [nickname, species, item, ability, moves, nature, evs, gender, ivs, _shiny, level, rest] = fields[..]
    else {
        return Err(Mistake(text!(
            "cannot read the packed member `{member}`; export the team as text from Showdown's team builder",
            "no se entiende el miembro comprimido `{member}`; exporta el equipo como texto desde el \
             constructor de equipos de Showdown"
        )));
    };

    // The species is left empty when it is the same as the nickname.
    let mut heading =
        if species.is_empty() { nickname.to_owned() } else { format!("{nickname} ({species})") };
    if gender == "M" || gender == "F" {
        heading += &format!(" ({gender})");
    }
    let mut lines = vec![format!("{heading} @ {item}")];
    let evs = spread(evs, data);
    let ivs = spread(ivs, data);
    let mut labelled = vec![("Ability", ability), ("Level", level), ("EVs", &evs), ("IVs", &ivs)];
    let marks = facts::values("Lines", "Marks");
    for (label, value) in facts::values("Lines", "Packed").into_iter().zip(rest.split(',')) {
        let is_marked = marks.contains(&label) && !value.is_empty();
        labelled.push((label, if is_marked { "Yes" } else { value }));
    }
    for (label, value) in labelled {
        if !value.is_empty() {
            lines.push(format!("{label}: {value}"));
        }
    }
    if !nature.is_empty() {
        lines.push(format!("{nature} Nature"));
    }
    lines.extend(moves.split(',').map(|name| format!("- {name}")));
    Ok(lines)
}

/// Labels the numbers of `252,,4,,,`. An empty one is the default.
fn spread(numbers: &str, data: &Data) -> String {
    let mut parts = Vec::new();
    for (number, (_, stat)) in numbers.split(',').zip(names::stats(data)) {
        if !number.is_empty() {
            parts.push(format!("{number} {}", stat.showdown_name));
        }
    }
    parts.join(" / ")
}
