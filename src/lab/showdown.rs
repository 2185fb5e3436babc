//! Reads teams in Pokémon Showdown's text format.
//!
//! - A name matches a record's ID or its `Name`, whatever the case, accents and punctuation.
//! - A line that is not understood is an error. Only the lines in `IGNORED` are passed over.

use indexmap::IndexMap;
use rulepack_pbs::{Data, Id, Registry, Species, Text, closest, text};
use rulepack_rules::battle::{Creature, Team};

use crate::trainers::plain;

/// The level of a member that states none.
const LEVEL: u32 = 100;
/// What the format can say that a battle's setup has no place for.
const IGNORED: [&str; 6] = ["shiny", "pokeball", "teratype", "dynamaxlevel", "gigantamax", "hiddenpower"];

/// A team, with the name in its `=== [format] Name ===` line if it has one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedTeam {
    /// Its name.
    pub name: Option<String>,
    /// Its members.
    pub team: Team,
}

/// The first line that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct TeamError {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong, and what to do.
    pub reason: Text,
}

/// Reads every team that has a member.
pub fn read(written: &str, data: &Data) -> Result<Vec<NamedTeam>, TeamError> {
    let (mut teams, mut is_open) = (Vec::new(), false);
    let mut current = NamedTeam { name: None, team: Team::default() };
    for (number, line) in (1..).zip(written.lines().map(str::trim)) {
        let failed = |reason| TeamError { line: number, reason };
        if line.is_empty() || line == "---" {
            is_open = false;
        } else if let Some(title) = line.strip_prefix("===") {
            let name = title.trim_end_matches('=').trim();
            let name =
                name.strip_prefix('[').and_then(|it| it.split_once(']')).map_or(name, |it| it.1).trim();
            let name = (!name.is_empty()).then(|| name.to_owned());
            teams.push(std::mem::replace(&mut current, NamedTeam { name, team: Team::default() }));
            is_open = false;
        } else if let Some(member) = current.team.party.last_mut().filter(|_| is_open) {
            detail(member, line, data).map_err(failed)?;
        } else if current.team.party.len() >= data.limits.max_party as usize {
            let most = data.limits.max_party;
            return Err(failed(text!(
                "a team has at most {most} members; start another with a line `=== Name ===`",
                "un equipo tiene como mucho {most} miembros; empieza otro con una línea `=== Nombre ===`"
            )));
        } else {
            current.team.party.push(heading(line, data).map_err(failed)?);
            is_open = true;
        }
    }
    teams.push(current);
    teams.retain(|it| !it.team.party.is_empty());
    Ok(teams)
}

/// Reads `Nickname (Species) (F) @ Item`.
fn heading(line: &str, data: &Data) -> Result<Creature, Text> {
    let (who, item) = line.rsplit_once('@').map_or((line, ""), |(who, item)| (who.trim_end(), item.trim()));
    let marked = [("(M)", "male"), ("(F)", "female")]
        .into_iter()
        .find_map(|(mark, gender)| Some((who.strip_suffix(mark)?.trim_end(), gender)));
    let who = marked.map_or(who, |marked| marked.0);
    let nicknamed = who.strip_suffix(')').and_then(|who| who.rsplit_once('('));
    let record = &data.species[species(nicknamed.map_or(who, |it| it.1), data)?];
    let mut member = Creature::new(data.species.key(record.base), LEVEL.min(data.limits.max_level));
    member.form = record.form;
    member.name = nicknamed.map(|it| it.0.trim().to_owned()).filter(|name| !name.is_empty());
    member.gender = marked.map(|marked| marked.1.to_owned());
    member.happiness = Some(data.limits.max_happiness);
    if !["", "noitem"].contains(&bare(item).as_str()) {
        member.item = Some(key(&data.items, |it| &it.name, item, "items.txt")?);
    }
    Ok(member)
}

fn detail(member: &mut Creature, line: &str, data: &Data) -> Result<(), Text> {
    let limits = &data.limits;
    if let Some(name) = line.strip_prefix(['-', '~']) {
        return learn(member, name.trim(), data);
    }
    if let Some((name, _)) = line.rsplit_once(' ').filter(|(_, last)| bare(last) == "nature") {
        member.nature = Some(key(&data.natures, |it| &it.name, name, "natures.txt")?);
        return Ok(());
    }
    let (label, value) = line.split_once(':').map_or(("", line), |(label, value)| (label, value.trim()));
    match bare(label).as_str() {
        "ability" | "trait" if bare(value) == "noability" => member.ability = Some(None),
        "ability" | "trait" => {
            member.ability = Some(Some(key(&data.abilities, |it| &it.name, value, "abilities.txt")?));
        }
        "level" => member.level = number(value, 1, limits.max_level)?,
        "happiness" => member.happiness = Some(number(value, 0, limits.max_happiness)?),
        "evs" => member.evs.extend(by_stat(value, limits.max_ev, data)?),
        "ivs" => member.ivs.extend(by_stat(value, limits.max_iv, data)?),
        label if IGNORED.contains(&label) => {}
        _ => {
            return Err(text!(
                "cannot read `{line}`; start a move with `-`, and leave a blank line before the next member",
                "no se entiende `{line}`; empieza cada movimiento con `-` y deja una línea en blanco antes del \
                 siguiente miembro"
            ));
        }
    }
    Ok(())
}

fn learn(member: &mut Creature, written: &str, data: &Data) -> Result<(), Text> {
    let (name, most) = (written.split('[').next().unwrap_or(written).trim(), data.limits.max_moves);
    if name != written {
        return Err(text!(
            "the type in `{written}` is not kept, since this pack's rules work it out from the IVs; write `{name}` alone",
            "el tipo de `{written}` no se conserva, porque las reglas del paquete lo calculan a partir de los IV; escribe solo `{name}`"
        ));
    }
    if member.moves.len() >= most as usize {
        return Err(text!(
            "a member knows at most {most} moves; remove one",
            "un miembro conoce como mucho {most} movimientos; quita uno"
        ));
    }
    member.moves.push(key(&data.moves, |it| &it.name, name, "moves.txt")?);
    Ok(())
}

fn number(written: &str, least: u32, most: u32) -> Result<u32, Text> {
    written.parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        text!(
            "in place of `{written}`, write a number from {least} to {most}",
            "en lugar de `{written}`, escribe un número de {least} a {most}"
        )
    })
}

/// Reads `252 Atk / 4 Spe`.
fn by_stat(written: &str, most: u32, data: &Data) -> Result<IndexMap<String, u32>, Text> {
    let read = |part: &str| {
        let (amount, label) = part.split_once(' ').unwrap_or((part, ""));
        let labelled = || data.stats.iter().filter(|(_, stat)| !stat.showdown_name.is_empty());
        let Some((stat, _)) = labelled().find(|(_, it)| it.showdown_name.eq_ignore_ascii_case(label.trim()))
        else {
            let all = Vec::from_iter(labelled().map(|(_, stat)| stat.showdown_name.as_str())).join(", ");
            return Err(text!(
                "cannot read `{part}`; write a number and one of {all}",
                "no se entiende `{part}`; escribe un número y uno de {all}"
            ));
        };
        Ok((data.stats.key(stat).to_owned(), number(amount, 0, most)?))
    };
    written.split('/').map(str::trim).map(read).collect()
}

/// A name's letters and digits. The format spells the signs of gender as letters.
fn bare(name: &str) -> String {
    plain(&name.replace('♀', "f").replace('♂', "m")).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn find<T>(all: &Registry<T>, name: fn(&T) -> &str, written: &str) -> Option<Id<T>> {
    let wanted = bare(written);
    all.find_ignoring_case(&wanted)
        .or_else(|| all.ids().find(|&id| bare(all.key(id)) == wanted))
        .or_else(|| all.ids().find(|&id| bare(name(&all[id])) == wanted))
        .filter(|_| !wanted.is_empty())
}

fn key<T>(all: &Registry<T>, name: fn(&T) -> &str, written: &str, file: &str) -> Result<String, Text> {
    let found = find(all, name, written).ok_or_else(|| unknown(all, name, written, file))?;
    Ok(all.key(found).to_owned())
}

fn unknown<T>(all: &Registry<T>, name: fn(&T) -> &str, written: &str, file: &str) -> Text {
    match closest(written, all.values().map(name).chain(all.keys())) {
        Some(near) => {
            text!(
                "{file} has no `{written}`; did you mean `{near}`?",
                "{file} no tiene `{written}`; ¿querías `{near}`?"
            )
        }
        None => text!(
            "{file} has no `{written}`; use a name or an ID from that file",
            "{file} no tiene `{written}`; usa un nombre o un ID de ese archivo"
        ),
    }
}

/// Reads `Species` or `Species-Form`. The form is a number, or the start of some words of its `FormName`.
fn species(written: &str, data: &Data) -> Result<Id<Species>, Text> {
    let all = &data.species;
    let base = |name: &str| find(all, |it| &it.name, name);
    if let Some(id) = base(written) {
        return Ok(id);
    }
    let (id, suffix) = (written.rmatch_indices('-'))
        .find_map(|(at, _)| Some((base(&written[..at])?, &written[at + 1..])))
        .ok_or_else(|| unknown(all, |it| &it.name, written, "pokemon.txt"))?;
    let words = |name: &str| name.split([' ', '-']).map(bare).collect::<Vec<_>>();
    let (wanted, forms) = (words(suffix), all.iter().filter(|(_, form)| form.base == all[id].base));
    // The form with the fewest words to spare.
    let mut fitting: Vec<_> = (forms.clone())
        .filter_map(|(id, form)| {
            let has = words(form.form_name.as_deref().unwrap_or_default());
            let fits = |part: &String| !part.is_empty() && has.iter().any(|word| word.starts_with(part));
            let is_numbered = suffix.parse() == Ok(form.form);
            (is_numbered || wanted.iter().all(fits)).then_some((if is_numbered { 0 } else { has.len() }, id))
        })
        .collect();
    fitting.sort_by_key(|fit| fit.0);
    match fitting[..] {
        [(_, id)] => Ok(id),
        [(best, id), (next, _), ..] if best < next => Ok(id),
        _ => {
            let show = |(_, form): (_, &Species)| {
                let name = form.form_name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
                format!("{}-{}{name}", all[id].name, form.form)
            };
            let list = forms.map(show).collect::<Vec<_>>().join(", ");
            Err(text!(
                "cannot tell which form `{written}` is; name one by its number: {list}",
                "no se sabe qué forma es `{written}`; indícala por su número: {list}"
            ))
        }
    }
}
