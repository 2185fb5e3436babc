//! Finds who uses each effect that the rules lack.
//!
//! - A trainer counts by the team that the rules build, so moves and abilities that it gets by default count.

use indexmap::IndexMap;
use rulepack::Pack;
use rulepack::pbs::{Span, closest};
use rulepack::rules::battle::{Gap, Pairing, Setup, Team, gaps};
use rulepack::rules::{Rules, declared_codes};
use serde::Serialize;

use rulepack::query::Entrant;

#[derive(Serialize)]
pub struct Survey {
    /// By kind, and then the most used first.
    pub gaps: Vec<Lack>,
    pub totals: Totals,
}

#[derive(Serialize)]
pub struct Lack {
    #[serde(flatten)]
    pub gap: Gap,
    /// Where the game first names it.
    pub file: String,
    pub line: u32,
    /// A function code of nearly the same name that the rules have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similar: Option<String>,
    /// Whether the rules have the effect, and it is the game's files that lack what the effect reads.
    #[serde(skip)]
    pub needs_data: bool,
    /// Whether a rule file can name it. The numbered codes of old games cannot be named.
    #[serde(skip)]
    pub can_be_header: bool,
    pub moves: Vec<User>,
    /// Those that learn such a move, can have the ability, or hold the item in the wild.
    pub species: Vec<User>,
    /// Those whose team or bag has it.
    pub trainers: Vec<User>,
}

#[derive(Clone, Serialize)]
pub struct User {
    pub id: String,
    pub file: String,
    pub line: u32,
}

#[derive(Serialize)]
pub struct Totals {
    pub moves: Share,
    pub abilities: Share,
    pub items: Share,
    pub trainers: Share,
}

#[derive(Serialize)]
pub struct Share {
    pub covered: usize,
    pub total: usize,
}

impl Share {
    fn all_but(lacking: usize, total: usize) -> Self {
        Self { covered: total - lacking, total }
    }
}

type Lacks = IndexMap<Gap, Lack>;

fn user(rules: &Rules, id: &str, header: Option<Span>) -> User {
    let sources = rules.sources();
    let (file, line) = header.map_or(("", 0), |span| (sources.path(span.file), sources.line(span)));
    User { id: id.to_owned(), file: file.to_owned(), line }
}

/// Adds a user, once, to one list of each gap among `used`.
fn note(
    lacks: &mut Lacks,
    used: impl Iterator<Item = Gap>,
    user: &User,
    list: fn(&mut Lack) -> &mut Vec<User>,
) {
    for gap in used {
        let users = lacks.get_mut(&gap).map(list);
        if let Some(users) = users.filter(|users| users.last().is_none_or(|last| last.id != user.id)) {
            users.push(user.clone());
        }
    }
}

impl Survey {
    pub fn of(pack: &Pack, rules: &Rules) -> Self {
        let (data, codes) = (rules.data(), Vec::from_iter(declared_codes(&pack.stack)));
        let mut lacks: Lacks = gaps(rules)
            .into_iter()
            .filter_map(|gap| Some((gap.clone(), Lack::new(rules, gap, &codes)?)))
            .collect();
        let of_move: Vec<Option<Gap>> = data.moves.ids().map(|id| Gap::of_move(rules, id)).collect();
        for (id, record) in data.moves.iter() {
            let user = user(rules, data.moves.key(id), record.origin.header);
            note(&mut lacks, of_move[id.index()].iter().cloned(), &user, |lack| &mut lack.moves);
        }
        for (id, it) in data.species.iter() {
            let learnt = it.moves.iter().map(|(_, id)| id).chain(&it.tutor_moves).chain(&it.egg_moves);
            let abilities = it.abilities.iter().chain(&it.hidden_abilities);
            let held = it.wild_item_common.iter().chain(&it.wild_item_uncommon).chain(&it.wild_item_rare);
            let used = (learnt.filter_map(|id| of_move[id.index()].clone()))
                .chain(abilities.map(|&id| Gap::Ability(data.abilities.key(id).into())))
                .chain(held.map(|&id| Gap::Item(data.items.key(id).into())));
            let user = user(rules, data.species.key(id), it.origin.header);
            note(&mut lacks, used, &user, |lack| &mut lack.species);
        }
        let trainers = note_trainers(rules, &mut lacks);
        let count = |section: &str| lacks.keys().filter(|gap| gap.section() == section).count();
        let listed = data.moves.values().filter(|record| !record.hidden).count();
        let totals = Totals {
            moves: Share::all_but(of_move.iter().flatten().count().min(listed), listed),
            abilities: Share::all_but(count("Ability"), data.abilities.len()),
            items: Share::all_but(count("Item"), data.items.len()),
            trainers,
        };
        let mut gaps: Vec<Lack> = lacks.into_values().collect();
        for kind in gaps.chunk_by_mut(|a, b| a.gap.section() == b.gap.section()) {
            kind.sort_by_key(|lack| {
                std::cmp::Reverse((lack.trainers.len(), lack.species.len(), lack.moves.len()))
            });
        }
        Self { gaps, totals }
    }
}

/// Gives the share of teams that have no gap, among those that can be built.
fn note_trainers(rules: &Rules, lacks: &mut Lacks) -> Share {
    let (data, mut share) = (rules.data(), Share { covered: 0, total: 0 });
    for (id, record) in data.trainers.iter() {
        let Entrant { id, team, items, .. } = Entrant::of_trainer(data, id);
        let Ok(pairing) = Pairing::new(rules, &Setup::new(Team::clone(&team), team)) else { continue };
        share.total += 1;
        share.covered += usize::from(pairing.gaps().is_empty());
        let used = pairing.gaps().iter().cloned().chain(items.into_iter().map(Gap::Item));
        note(lacks, used, &user(rules, &id, record.origin.header), |lack| &mut lack.trainers);
    }
    share
}

impl Lack {
    fn new(rules: &Rules, gap: Gap, codes: &[&str]) -> Option<Self> {
        let data = rules.data();
        let needs_data = matches!(&gap, Gap::Code(code) if codes.contains(&code.as_str()));
        let is_word = gap.id().chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let can_be_header = is_word && !gap.id().starts_with(|c: char| c.is_ascii_digit());
        let (span, similar) = match &gap {
            Gap::Code(code) => {
                let first = data.moves.values().find(|record| record.function_code == *code)?;
                // Old layouts number their codes, and one number is no misspelling of the next.
                let is_named = |name: &&str| !name.contains(|letter: char| letter.is_ascii_digit());
                let near = closest(code, codes.iter().copied().filter(is_named))
                    .filter(|_| !needs_data && is_named(&&**code));
                (first.origin.header, near.map(String::from))
            }
            Gap::Ability(id) => (data.abilities.get(id)?.origin.header, None),
            other => (data.items.get(other.id())?.origin.header, None),
        };
        let User { file, line, .. } = user(rules, "", span);
        Some(Self {
            gap,
            file,
            line,
            similar,
            needs_data,
            can_be_header,
            moves: Vec::new(),
            species: Vec::new(),
            trainers: Vec::new(),
        })
    }
}
