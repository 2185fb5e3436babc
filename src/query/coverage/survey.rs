//! Finds who uses each effect that the rules lack.
//!
//! - A trainer counts by the team that the rules build, so moves and abilities that it gets by default count.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rulepack_pbs::{Span, Stack, closest};
use rulepack_rules::battle::{Gap, Pairing, Setup, Team, gaps};
use rulepack_rules::{Rules, declared_codes};

use super::{CoverageReport, CoverageTotals, CoveredShare, EffectUser, MissingEffect};
use crate::query::{Context, QueryError};
use crate::trainers;

/// Picks one of an effect's lists of users.
type UserList = fn(&mut MissingEffect) -> &mut Vec<EffectUser>;

pub(super) struct Survey<'a> {
    rules: &'a Rules,
    missing: IndexMap<Gap, MissingEffect>,
    /// The gap that each move falls into, by the move's index.
    gap_of_move: Vec<Option<Gap>>,
}

impl<'a> Survey<'a> {
    pub fn new(rules: &'a Rules, stack: &Stack) -> Self {
        let known_codes: Vec<_> = declared_codes(stack).collect();
        let mut missing = IndexMap::new();
        for gap in gaps(rules) {
            if let Some(effect) = describe(rules, &gap, &known_codes) {
                missing.insert(gap, effect);
            }
        }
        let gap_of_move = rules.data().moves.ids().map(|id| Gap::of_move(rules, id)).collect();
        Self { rules, missing, gap_of_move }
    }

    pub fn note_moves(&mut self) {
        let moves = &self.rules.data().moves;
        for (id, record) in moves.iter() {
            let user = user(self.rules, moves.key(id), record.origin.header);
            let used = Vec::from_iter(self.gap_of_move[id.index()].clone());
            self.note(&user, &used, |effect| &mut effect.moves);
        }
    }

    pub fn note_species(&mut self) {
        let data = self.rules.data();
        for (id, species) in data.species.iter() {
            let mut used = Vec::new();
            let by_level = species.moves.iter().map(|(_, learnt)| learnt);
            for learnt in by_level.chain(&species.tutor_moves).chain(&species.egg_moves) {
                used.extend(self.gap_of_move[learnt.index()].clone());
            }
            for &ability in species.abilities.iter().chain(&species.hidden_abilities) {
                used.push(Gap::Ability(data.abilities.key(ability).to_owned()));
            }
            let held = [&species.wild_item_common, &species.wild_item_uncommon, &species.wild_item_rare];
            for &item in held.into_iter().flatten() {
                used.push(Gap::Item(data.items.key(item).to_owned()));
            }
            let user = user(self.rules, data.species.key(id), species.origin.header);
            self.note(&user, &used, |effect| &mut effect.species);
        }
    }

    /// Gives the share of teams that have no gap, among those that can be built.
    pub fn note_trainers(&mut self, context: &Context) -> Result<CoveredShare, QueryError> {
        let data = self.rules.data();
        let mut share = CoveredShare::default();
        for (id, trainer) in data.trainers.iter() {
            context.check_cancel()?;
            // A battle of the team against itself meets no gap but the team's own.
            let team = Team::of_trainer(data, id);
            let Ok(mirror_match) = Pairing::new(self.rules, &Setup::new(team.clone(), team)) else {
                continue;
            };
            let mut used = mirror_match.gaps().to_vec();
            used.retain(Gap::is_effect);
            share.total += 1;
            if used.is_empty() {
                share.covered += 1;
            }
            used.extend(trainer.items.iter().map(|&item| Gap::Item(data.items.key(item).to_owned())));
            let user = user(self.rules, trainers::id(data, id), trainer.origin.header);
            self.note(&user, &used, |effect| &mut effect.trainers);
        }
        Ok(share)
    }

    /// Adds a user, once, to one list of each missing effect among `used`.
    fn note(&mut self, user: &EffectUser, used: &[Gap], list: UserList) {
        for gap in used {
            let Some(effect) = self.missing.get_mut(gap) else { continue };
            let users = list(effect);
            if users.last().is_none_or(|last| last.id != user.id) {
                users.push(user.clone());
            }
        }
    }

    pub fn into_report(self, trainers: CoveredShare) -> CoverageReport {
        let data = self.rules.data();
        let all_but =
            |lacking: usize, total: usize| CoveredShare { covered: total.saturating_sub(lacking), total };
        let missing_in = |section: &str| self.missing.keys().filter(|gap| gap.section() == section).count();
        let listed_moves = data.moves.values().filter(|record| !record.hidden).count();
        let totals = CoverageTotals {
            moves: all_but(self.gap_of_move.iter().flatten().count(), listed_moves),
            abilities: all_but(missing_in("Ability"), data.abilities.len()),
            items: all_but(missing_in("Item"), data.items.len()),
            trainers,
        };
        let mut gaps: Vec<_> = self.missing.into_values().collect();
        for of_one_kind in gaps.chunk_by_mut(|first, second| first.gap.section() == second.gap.section()) {
            of_one_kind.sort_by_key(|effect| {
                Reverse((effect.trainers.len(), effect.species.len(), effect.moves.len()))
            });
        }
        CoverageReport { gaps, totals }
    }
}

fn user(rules: &Rules, id: &str, header: Option<Span>) -> EffectUser {
    let mut user = EffectUser { id: id.to_owned(), file: String::new(), line: 0 };
    if let Some(span) = header {
        user.file = rules.sources().path(span.file).to_owned();
        user.line = rules.sources().line(span);
    }
    user
}

/// A missing effect with no users yet, if the game has a record for it.
fn describe(rules: &Rules, gap: &Gap, known_codes: &[&str]) -> Option<MissingEffect> {
    let data = rules.data();
    let id = gap.id();
    let header = match gap {
        Gap::Code(_) => data.moves.values().find(|record| record.function_code == *id)?.origin.header,
        Gap::Ability(_) => data.abilities.get(id)?.origin.header,
        _ => data.items.get(id)?.origin.header,
    };
    let EffectUser { file, line, .. } = user(rules, id, header);
    let is_code = matches!(gap, Gap::Code(_));
    let needs_data = is_code && known_codes.contains(&id);
    let is_word = id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    Some(MissingEffect {
        gap: gap.clone(),
        file,
        line,
        similar: if is_code && !needs_data { similar_code(id, known_codes) } else { None },
        needs_data,
        can_be_header: is_word && !id.starts_with(|first: char| first.is_ascii_digit()),
        moves: Vec::new(),
        species: Vec::new(),
        trainers: Vec::new(),
    })
}

fn similar_code(code: &str, known_codes: &[&str]) -> Option<String> {
    // Old layouts number their codes, and one number is no misspelling of the next.
    let has_digit = |name: &str| name.contains(|letter: char| letter.is_ascii_digit());
    if has_digit(code) {
        return None;
    }
    closest(code, known_codes.iter().copied().filter(|known| !has_digit(known))).map(String::from)
}
