//! A pack's trainers, by the names that people give them.

use rulepack_pbs::{Data, Id, Text, Trainer, closest, text};
pub use rulepack_rules::notation::plain;

/// How many trainers an error lists.
const LISTED: usize = 12;

/// What to give [`find`] to get this trainer: `TYPE,Name`, and the version unless it is 0.
pub fn id(data: &Data, trainer: Id<Trainer>) -> &str {
    let key = data.trainers.key(trainer);
    key.strip_suffix(",0").unwrap_or(key)
}

/// What players call a trainer.
pub fn name(data: &Data, trainer: Id<Trainer>) -> String {
    let trainer = &data.trainers[trainer];
    let class = trainer.trainer_type.map_or("", |id| &data.trainer_types[id].name);
    format!("{class} {}", trainer.name).trim().to_owned()
}

/// What to say when a pack has no trainer to battle.
pub fn none() -> Text {
    text!(
        "this pack has no trainer with a team; add one to PBS/trainers.txt",
        "este paquete no tiene ningún entrenador con equipo; añade uno a PBS/trainers.txt"
    )
}

/// The trainer that a person means by `TYPE,Name,version`, `Type Name`, `Name` or `TYPE`, in any case.
/// Without a version it is the lowest.
pub fn find(data: &Data, typed: &str) -> Result<Id<Trainer>, Text> {
    if let Some(id) = data.trainers.find(typed).or_else(|| data.trainers.find(&format!("{typed},0"))) {
        return Ok(id);
    }
    // From the most exact spelling to the least.
    let spellings = |id: Id<Trainer>| {
        let Trainer { trainer_type, name, version, .. } = &data.trainers[id];
        let (key, class) = trainer_type
            .map_or(("", ""), |id| (data.trainer_types.key(id), data.trainer_types[id].name.as_str()));
        let full = [format!("{key} {name}"), format!("{class} {name}"), name.clone()];
        let versions = full.clone().map(|name| format!("{name} {version}"));
        let all = versions.into_iter().chain(full).chain([key.to_owned(), class.to_owned()]);
        all.map(|name| plain(&name)).collect::<Vec<_>>()
    };
    let known: Vec<_> = data.trainers.ids().map(|id| (id, spellings(id))).collect();
    let meant_by = |wanted: &str| {
        let ranked =
            known.iter().map(|(id, names)| Some((names.iter().position(|name| name == wanted)?, *id)));
        let mut ranked: Vec<_> = ranked.flatten().collect();
        ranked.sort_by_key(|&(rank, id)| (rank, data.trainers[id].version));
        let mut people: Vec<Id<Trainer>> = Vec::new();
        let person = |id: Id<Trainer>| (data.trainers[id].trainer_type, &data.trainers[id].name);
        for &(_, id) in ranked.iter().take_while(|(rank, _)| *rank == ranked[0].0) {
            if people.iter().all(|&other| person(other) != person(id)) {
                people.push(id);
            }
        }
        people
    };
    let wanted = plain(typed);
    let names = known.iter().flat_map(|(_, names)| names).map(String::as_str);
    let (Text { en, es }, listed) = match (meant_by(&wanted).as_slice(), closest(&wanted, names)) {
        (&[id], _) => return Ok(id),
        _ if known.is_empty() => return Err(none()),
        ([], Some(near)) => (
            text!(
                "there is no trainer `{typed}`; did you mean:",
                "no existe el entrenador `{typed}`; quizá querías:"
            ),
            meant_by(near),
        ),
        ([], None) => (
            text!(
                "there is no trainer `{typed}`; this pack has:",
                "no existe el entrenador `{typed}`; este paquete tiene:"
            ),
            data.trainers.ids().collect(),
        ),
        (several, _) => (
            text!(
                "`{typed}` could be any of these; name one in full:",
                "`{typed}` puede ser cualquiera de estos; nombra uno entero:"
            ),
            several.to_vec(),
        ),
    };
    let lines: String =
        listed.iter().take(LISTED).map(|&trainer| format!("\n  {}", id(data, trainer))).collect();
    Err(match listed.len().saturating_sub(LISTED) {
        0 => text!("{en}{lines}", "{es}{lines}"),
        more => text!(
            "{en}{lines}\n  and {more} more, which `rulepack battle trainers PACK` lists",
            "{es}{lines}\n  y {more} más, que puedes ver con `rulepack battle trainers PACK`"
        ),
    })
}
