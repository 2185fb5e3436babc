//! Where teams come from, and the terms on which two of them meet.
//!
//! - Every command builds its [`Setup`] through [`Terms::setup`], so that one can replay another's battle.

use rulepack::lang::Prng;
use rulepack::pbs::{Data, Id, Text, Trainer, closest, text};
use rulepack::rules::battle::{Setup, Team};

use super::common::Failure;

/// How many trainers an error lists.
const LISTED: usize = 12;

/// A team, and what to call it.
#[derive(Clone)]
pub struct Entrant {
    /// What to type to get it again.
    pub id: String,
    /// What players call it.
    pub name: String,
    pub team: Team,
    /// The items in its bag.
    pub items: Vec<String>,
}

impl Entrant {
    pub fn of_trainer(data: &Data, id: Id<Trainer>) -> Self {
        let (trainer, key) = (&data.trainers[id], data.trainers.key(id));
        let class = trainer.trainer_type.map_or("", |id| &data.trainer_types[id].name);
        Self {
            id: key.strip_suffix(",0").unwrap_or(key).to_owned(),
            name: format!("{class} {}", trainer.name).trim().to_owned(),
            team: Team::of_trainer(data, id),
            items: trainer.items.iter().map(|&item| data.items.key(item).to_owned()).collect(),
        }
    }

    /// The team that a user has named.
    pub fn find(data: &Data, typed: &str) -> Result<Self, Failure> {
        find_trainer(data, typed).map(|id| Self::of_trainer(data, id))
    }

    fn top_level(&self) -> u32 {
        self.team.party.iter().map(|member| member.level).max().unwrap_or(0)
    }
}

/// Every trainer that has a team, in file order.
pub fn trainers(data: &Data) -> Vec<Entrant> {
    let all = data.trainers.ids().map(|id| Entrant::of_trainer(data, id));
    all.filter(|entrant| !entrant.team.party.is_empty()).collect()
}

/// Two teams. For one that is not named, it takes the trainer nearest in level to the other, or one by the seed.
pub fn pair(data: &Data, named: [Option<&str>; 2], seed: u64) -> Result<[Entrant; 2], Failure> {
    let [first, second] = named.map(|typed| typed.map(|typed| Entrant::find(data, typed)).transpose());
    Ok(match (first?, second?) {
        (Some(first), Some(second)) => [first, second],
        (None, Some(second)) => [rival(data, &second)?, second],
        (first, None) => {
            let all = trainers(data);
            let drawn = || all.get(Prng::new(seed).pick(all.len() as u32) as usize).cloned();
            let first = first.or_else(drawn).ok_or_else(no_trainers)?;
            let second = rival(data, &first)?;
            [first, second]
        }
    })
}

/// The trainer whose team is most like this one in level and in number.
pub fn rival(data: &Data, of: &Entrant) -> Result<Entrant, Failure> {
    let distance = |other: &Entrant| {
        let members = other.team.party.len().abs_diff(of.team.party.len());
        (other.name == of.name, other.top_level().abs_diff(of.top_level()) as usize + members)
    };
    trainers(data).into_iter().min_by_key(distance).ok_or_else(no_trainers)
}

fn no_trainers() -> Failure {
    Failure(text!(
        "this pack has no trainer with a team; add one to PBS/trainers.txt",
        "este paquete no tiene ningún entrenador con equipo; añade uno a PBS/trainers.txt"
    ))
}

/// A name without its case, accents, brackets and commas.
pub fn plain(name: &str) -> String {
    let unaccented = |letter| match letter {
        'á' | 'à' | 'â' | 'ä' => 'a',
        'é' | 'è' | 'ê' | 'ë' => 'e',
        'í' | 'ì' | 'î' | 'ï' => 'i',
        'ó' | 'ò' | 'ô' | 'ö' => 'o',
        'ú' | 'ù' | 'û' | 'ü' => 'u',
        ',' | '[' | ']' => ' ',
        other => other,
    };
    let letters: String = name.to_lowercase().chars().map(unaccented).collect();
    letters.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The trainer that a person means by `TYPE,Name,version`, `Type Name`, `Name` or `TYPE`, in any case.
/// Without a version it is the lowest.
pub fn find_trainer(data: &Data, typed: &str) -> Result<Id<Trainer>, Failure> {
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
        _ if known.is_empty() => return Err(no_trainers()),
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
        listed.iter().take(LISTED).map(|&id| format!("\n  {}", Entrant::of_trainer(data, id).id)).collect();
    Err(Failure(match listed.len().saturating_sub(LISTED) {
        0 => text!("{en}{lines}", "{es}{lines}"),
        more => text!(
            "{en}{lines}\n  and {more} more, which `rulepack battle trainers PACK` lists",
            "{es}{lines}\n  y {more} más, que puedes ver con `rulepack battle trainers PACK`"
        ),
    }))
}

/// How two teams meet.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Terms {
    /// Slots a side, or as many as the smaller team can fill [default: 1]
    #[arg(long, value_name = "1..3", value_parser = clap::value_parser!(u8).range(1..=3))]
    pub size: Option<u8>,
    /// Put every member at this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub level: Option<u32>,
}

impl Terms {
    pub fn setup(self, teams: [&Team; 2]) -> Setup {
        let mut setup = Setup::new(teams[0].clone(), teams[1].clone());
        let smaller = teams[0].party.len().min(teams[1].party.len());
        setup.size = usize::from(self.size.unwrap_or(1)).min(smaller).max(1);
        for member in setup.sides.iter_mut().flat_map(|team| &mut team.party) {
            member.level = self.level.unwrap_or(member.level);
        }
        setup
    }
}
