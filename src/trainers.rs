//! A pack's trainers, by the names that people give them.

use rulepack_pbs::{Data, Id, Text, Trainer, closest, text};
pub use rulepack_rules::notation::plain;

/// How many trainers an error lists.
const LISTED: usize = 12;

/// What to give [`lookup`] to get this trainer: `TYPE,Name`, and the version unless it is 0.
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

/// As [`lookup`], with the error in words.
#[deprecated(note = "use `lookup`, whose error is a type")]
pub fn find(data: &Data, typed: &str) -> Result<Id<Trainer>, Text> {
    lookup(data, typed).map_err(|error| error.text())
}

/// Why no one trainer has a name. Each list holds what [`id`] gives.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum TrainerError {
    /// The pack has no trainers.
    NoTrainers,
    /// Nobody has the name, but these have one like it.
    Near(String, Vec<String>),
    /// Nobody has the name or one like it. These are all that there are.
    Unknown(String, Vec<String>),
    /// All of these have the name.
    Several(String, Vec<String>),
}

impl TrainerError {
    /// The error, worded for users.
    pub fn text(&self) -> Text {
        let (problem, ids) = match self {
            Self::NoTrainers => return none(),
            Self::Near(typed, ids) => (
                text!(
                    "there is no trainer `{typed}`; did you mean:",
                    "no existe el entrenador `{typed}`; quizá querías:"
                ),
                ids,
            ),
            Self::Unknown(typed, ids) => (
                text!(
                    "there is no trainer `{typed}`; this pack has:",
                    "no existe el entrenador `{typed}`; este paquete tiene:"
                ),
                ids,
            ),
            Self::Several(typed, ids) => (
                text!(
                    "`{typed}` could be any of these; name one in full:",
                    "`{typed}` puede ser cualquiera de estos; nombra uno entero:"
                ),
                ids,
            ),
        };
        let lines: String = ids.iter().take(LISTED).map(|id| format!("\n  {id}")).collect();
        match ids.len().saturating_sub(LISTED) {
            0 => text!("{problem}{lines}", "{problem}{lines}"; problem),
            more => text!(
                "{problem}{lines}\n  and {more} more, which `rulepack battle trainers PACK` lists",
                "{problem}{lines}\n  y {more} más, que puedes ver con `rulepack battle trainers PACK`";
                problem
            ),
        }
    }
}

/// The trainer that a person means by `TYPE,Name,version`, `Type Name`, `Name` or `TYPE`, in any case.
/// Without a version it is the lowest.
pub fn lookup(data: &Data, typed: &str) -> Result<Id<Trainer>, TrainerError> {
    if let Some(id) = data.trainers.find(typed).or_else(|| data.trainers.find(&format!("{typed},0"))) {
        return Ok(id);
    }
    if data.trainers.is_empty() {
        return Err(TrainerError::NoTrainers);
    }
    let ids = |trainers: Vec<Id<Trainer>>| trainers.into_iter().map(|it| id(data, it).to_owned()).collect();
    let wanted = plain(typed);
    let meant = meant_by(data, &wanted);
    match meant[..] {
        [trainer] => return Ok(trainer),
        [_, _, ..] => return Err(TrainerError::Several(typed.to_owned(), ids(meant))),
        [] => {}
    }
    let all_spellings: Vec<_> = data.trainers.ids().flat_map(|trainer| spellings(data, trainer)).collect();
    Err(match closest(&wanted, all_spellings.iter().map(String::as_str)) {
        Some(near) => TrainerError::Near(typed.to_owned(), ids(meant_by(data, near))),
        None => TrainerError::Unknown(typed.to_owned(), ids(data.trainers.ids().collect())),
    })
}

/// As [`lookup`], but a name with `*`, which stands for anything, gives every trainer whose [`id`] fits it.
pub(crate) fn matching(data: &Data, typed: &str) -> Result<Vec<Id<Trainer>>, TrainerError> {
    if !typed.contains('*') {
        return Ok(vec![lookup(data, typed)?]);
    }
    let pattern = typed.to_lowercase();
    let fits = |&trainer: &Id<Trainer>| crate::check::matches(&pattern, &id(data, trainer).to_lowercase());
    let found: Vec<_> = data.trainers.ids().filter(fits).collect();
    if found.is_empty() {
        let all = data.trainers.ids().map(|trainer| id(data, trainer).to_owned());
        return Err(TrainerError::Unknown(typed.to_owned(), all.collect()));
    }
    Ok(found)
}

/// The ways to name a trainer, from the most exact to the least.
fn spellings(data: &Data, trainer: Id<Trainer>) -> Vec<String> {
    let Trainer { trainer_type, name, version, .. } = &data.trainers[trainer];
    let key = trainer_type.map_or("", |id| data.trainer_types.key(id));
    let class = trainer_type.map_or("", |id| data.trainer_types[id].name.as_str());
    let full = [format!("{key} {name}"), format!("{class} {name}"), name.clone()];
    let with_version = full.clone().map(|name| format!("{name} {version}"));
    let all = with_version.into_iter().chain(full).chain([key.to_owned(), class.to_owned()]);
    all.map(|name| plain(&name)).collect()
}

/// The people whom a plain name fits most exactly, each in their lowest version.
fn meant_by(data: &Data, wanted: &str) -> Vec<Id<Trainer>> {
    let mut ranked = Vec::new();
    for trainer in data.trainers.ids() {
        if let Some(rank) = spellings(data, trainer).iter().position(|name| name == wanted) {
            ranked.push((rank, trainer));
        }
    }
    ranked.sort_by_key(|&(rank, trainer)| (rank, data.trainers[trainer].version));
    let person = |trainer: Id<Trainer>| (data.trainers[trainer].trainer_type, &data.trainers[trainer].name);
    let mut people: Vec<Id<Trainer>> = Vec::new();
    for &(_, trainer) in ranked.iter().take_while(|(rank, _)| *rank == ranked[0].0) {
        if people.iter().all(|&other| person(other) != person(trainer)) {
            people.push(trainer);
        }
    }
    people
}
