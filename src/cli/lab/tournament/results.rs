//! A tournament's results as sentences and tables, which the terminal and the report share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rulepack::lab::{Change, Match, Tournament};
use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::battle::Gap;

use super::Args;
use super::field::Field;
use crate::cli::lab::{columns, headings, percent, stoppage};
use crate::cli::render::safe;

/// Follows the name of a team whose results are not exact.
pub const INEXACT: &str = "*";
/// The most rows in a table of changes.
const CHANGES_SHOWN: usize = 40;

/// The headings, and then the rows.
pub type Table = Vec<Vec<String>>;

pub struct Results<'a> {
    pub args: &'a Args,
    pub now: &'a Field,
    pub before: Option<&'a Field>,
    pub played: Tournament,
    /// The teams' indexes, the strongest first.
    pub ranking: Vec<usize>,
    pub lang: Lang,
}

impl<'a> Results<'a> {
    pub fn new(
        args: &'a Args,
        now: &'a Field,
        before: Option<&'a Field>,
        played: Tournament,
        lang: Lang,
    ) -> Self {
        let mut ranking: Vec<_> = (0..now.teams.len()).collect();
        ranking.sort_by_key(|&team| {
            (Reverse(played.standings[team].rating.points), &now.teams[team].entrant.id)
        });
        Self { args, now, before, played, ranking, lang }
    }

    pub fn id(&self, team: usize) -> &'a str {
        &self.now.teams[team].entrant.id
    }

    /// The effects that a team uses and the rules lack, in either pack.
    pub fn gaps(&self, team: usize) -> Vec<&'a Gap> {
        let old = self.before.iter().flat_map(|it| &it.teams).filter(|it| it.entrant.id == self.id(team));
        let mut gaps: Vec<_> = old.chain([&self.now.teams[team]]).flat_map(|it| &it.gaps).collect();
        gaps.sort();
        gaps.dedup();
        gaps
    }

    pub fn is_exact(&self, teams: &[usize]) -> bool {
        teams.iter().all(|&team| self.gaps(team).is_empty())
    }

    /// A team's ID, marked if its results are not exact.
    pub fn label(&self, team: usize) -> String {
        format!("{}{}", self.id(team), if self.is_exact(&[team]) { "" } else { INEXACT })
    }

    pub fn say(&self, text: &Text) -> String {
        text.get(self.lang).to_owned()
    }

    /// What was played.
    pub fn terms(&self) -> String {
        let Args { battles, terms, machine, .. } = self.args;
        let (count, seed, policy) = (self.ranking.len(), machine.seed, serde_json::json!(self.args.policy));
        let (policy, size) = (policy.as_str().unwrap_or_default(), terms.size.unwrap_or(1));
        let Text { en, es } = terms.level.map_or_else(
            || text!("at their own levels", "con sus propios niveles"),
            |level| text!("all at level {level}", "todos al nivel {level}"),
        );
        self.say(&text!(
            "{count} teams {en}, {size} a side. Each two played {battles} battles, with the {policy} policy and seed {seed}.",
            "{count} equipos {es}, {size} contra {size}. Cada pareja jugó {battles} combates, con la política {policy} \
             y la semilla {seed}."
        ))
    }

    pub fn standings(&self) -> Table {
        let head = text!("#|Rating|95%|Score|Level|Team", "#|Elo|95%|Puntos|Nivel|Equipo");
        let rows = (1..).zip(&self.ranking).map(|(rank, &team): (u32, _)| {
            let standing = &self.played.standings[team];
            vec![
                rank.to_string(),
                standing.rating.points.to_string(),
                format!("±{}", standing.rating.margin),
                percent(standing.tally.score()),
                format!("{:.1}", self.now.teams[team].level),
                self.label(team),
            ]
        });
        [headings(&head, self.lang)].into_iter().chain(rows).collect()
    }

    /// Each missing effect, with the teams that use it.
    pub fn missing(&self) -> BTreeMap<&'a Gap, Vec<&'a str>> {
        let mut users = BTreeMap::<_, Vec<_>>::new();
        for &team in &self.ranking {
            self.gaps(team).into_iter().for_each(|gap| users.entry(gap).or_default().push(self.id(team)));
        }
        users
    }

    /// How many of the results rest on missing effects.
    pub fn exactness(&self) -> String {
        let teams = self.ranking.iter().filter(|&&team| !self.is_exact(&[team])).count();
        let (exact, all) = (self.ranking.len() - teams, self.played.matches.len());
        let matches = all - exact * exact.saturating_sub(1) / 2;
        self.say(&match teams {
            0 => text!(
                "The rule set has every effect that these teams bring.",
                "Las reglas tienen todos los efectos que traen estos equipos."
            ),
            _ => text!(
                "Not exact: {matches} of the {all} matches have a team marked {INEXACT}, which uses an effect that the \
                 rule set lacks. Every rating draws on those matches.",
                "No es exacto: {matches} de los {all} enfrentamientos tienen un equipo marcado con {INEXACT}, que usa \
                 un efecto que falta en las reglas. Todos los Elo dependen de ellos."
            ),
        })
    }

    /// What `--against` found: sentences, each with the table that follows it.
    pub fn changes(&self) -> Vec<(String, Table)> {
        let Some(before) = self.before else { return Vec::new() };
        let teams =
            self.ranking.iter().filter_map(|&it| Some((self.played.standings[it].change?, self.label(it))));
        let matches = self.played.matches.iter().filter_map(|Match { teams: [a, b], change, .. }| {
            let change = change.filter(Change::is_felt)?;
            let (change, a, b) = if change.gain() < 0.0 { (change.reversed(), b, a) } else { (change, a, b) };
            Some((change, self.say(&text!("{} against {}", "{} contra {}", self.label(*a), self.label(*b)))))
        });
        let mut parts = vec![
            self.changed(&text!("Teams", "Equipos"), teams.filter(|it| it.0.is_felt()).collect()),
            self.changed(&text!("Matches", "Enfrentamientos"), matches.collect()),
        ];
        for (title, ids) in [
            (text!("Only in the new pack", "Solo en el paquete nuevo"), self.now.beyond(before)),
            (text!("Only in the old pack", "Solo en el paquete anterior"), before.beyond(self.now)),
        ] {
            if !ids.is_empty() {
                parts.push((format!("{}: {}.", self.say(&title), ids.join("; ")), Table::new()));
            }
        }
        parts
    }

    fn changed(&self, Text { en, es }: &Text, mut felt: Vec<(Change, String)>) -> (String, Table) {
        felt.sort_by(|(a, _), (b, _)| {
            b.beyond_noise.cmp(&a.beyond_noise).then(b.gain().abs().total_cmp(&a.gain().abs()))
        });
        let (count, real) = (felt.len(), felt.iter().filter(|it| it.0.beyond_noise).count());
        let mut title = self.say(&text!(
            "{en} whose results changed: {count}. Beyond noise: {real}.",
            "{es} cuyos resultados cambiaron: {count}. Más allá del azar: {real}."
        ));
        if count > CHANGES_SHOWN {
            title += &self.say(&text!(
                " Here are the first {CHANGES_SHOWN}; the CSV and the JSON have them all.",
                " Aquí van los {CHANGES_SHOWN} primeros; el CSV y el JSON los tienen todos."
            ));
        }
        let head =
            text!("Before|After|Change|Beyond noise|Who", "Antes|Después|Cambio|Más allá del azar|Quién");
        let rows = felt.into_iter().take(CHANGES_SHOWN).map(|(change, who)| {
            let verdict =
                self.say(&if change.beyond_noise { text!("yes", "sí") } else { text!("no", "no") });
            let gain = format!("{:+.1}", 100.0 * change.gain());
            vec![percent(change.before.score()), percent(change.after.score()), gain, verdict, who]
        });
        (title, (count > 0).then(|| headings(&head, self.lang)).into_iter().chain(rows).collect())
    }

    /// The first match in which a faulty rule stopped battles.
    pub fn stoppage(&self) -> Option<Text> {
        let mut all = self.played.matches.iter().filter_map(|it| Some((it, it.run.stopped.as_ref()?)));
        let ((Match { teams, seed, .. }, stopped), count) = (all.next()?, 1 + all.count());
        let ([a, b], Text { en, es }) = (teams.map(|team| self.id(team)), stoppage(stopped));
        Some(text!(
            "matches with stopped battles: {count}. In {a} against {b}, with seed {seed}, {en}",
            "enfrentamientos con combates detenidos: {count}. En {a} contra {b}, con la semilla {seed}, {es}"
        ))
    }

    pub fn text(&self) -> String {
        let mut told = format!("{}\n\n{}\n{}\n", self.terms(), columns(&self.standings()), self.exactness());
        for (gap, users) in self.missing() {
            told +=
                &format!("  {}\n", safe(&format!("[{},{}] {}", gap.section(), gap.id(), users.join("; "))));
        }
        for (title, table) in self.changes() {
            told += &format!("\n{}\n{}", safe(&title), columns(&table));
        }
        told
    }
}
