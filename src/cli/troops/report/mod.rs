//! `troops report`: the table, every match-up and the bestiary, as a page, as CSV or as JSON.

mod page;
mod sheets;

use std::io::Write;
use std::path::PathBuf;

use rulepack::pbs::text;
use rulepack::rules::troops::{Army, Blow, Fight, FightOptions, Hit, TroopError, TroopId, Troops};
use serde_json::{Value, json};

use super::matrix::Matrix;
use super::{Job, Words, show, table};
use crate::cli::common::{Failure, message, stdout};
use crate::cli::output::{Inputs, Reports};
use crate::cli::render::safe;

/// The most troops and buildings in one report. Its size grows with the square of their number.
const MAX_MEMBERS: usize = 300;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write one part as CSV [default for a file that ends in .csv: matchups]
    #[arg(long, value_enum, value_name = "PART", num_args = 0..=1, default_missing_value = "matchups")]
    csv: Option<sheets::Part>,
    /// Only this faction's troops and buildings; repeat it for more
    #[arg(long, value_name = "ID")]
    faction: Vec<String>,
}

/// A fight of two kinds of troop at equal cost.
struct Duel {
    armies: [Army; 2],
    fight: Fight,
    /// The share of its HP that the winner keeps: above 0 if that is the first army, and 0 for a draw.
    margin: f64,
}

impl Duel {
    fn play(troops: &Troops, pair: [TroopId; 2]) -> Result<Self, TroopError> {
        let armies = troops.at_equal_cost(pair)?;
        let fight = troops.fight(armies.each_ref(), &FightOptions::default())?;
        let margin = fight.winner.map_or(0.0, |side| {
            let squad = &fight.squads[side][0];
            let share = squad.hp / (f64::from(squad.count) * troops.record(squad.troop).hit_points);
            if side == 0 { share } else { -share }
        });
        Ok(Self { armies, fight, margin })
    }
}

/// The troops and buildings that a report covers, and what it works out about them.
struct Report<'a> {
    words: Words<'a>,
    members: Vec<TroopId>,
    /// Those with an attack.
    attackers: Vec<TroopId>,
    /// Those that can be sent to a fight.
    fighters: Vec<TroopId>,
}

impl Report<'_> {
    fn matrix<T>(
        &self,
        rows: &[TroopId],
        columns: &[TroopId],
        cell: impl Fn(TroopId, TroopId) -> Result<T, TroopError>,
    ) -> Result<Matrix<T>, TroopError> {
        let names = |ids: &[TroopId]| ids.iter().map(|&id| self.words.troop(id)).collect();
        Matrix::new(names(rows), names(columns), |row, column| cell(rows[row], columns[column]))
    }

    /// Each attacker's hit on each member.
    fn hits(&self) -> Result<Matrix<Option<Hit>>, TroopError> {
        self.matrix(&self.attackers, &self.members, |row, column| {
            self.words.troops.hit(Blow::Troops(row, column))
        })
    }

    /// Each fighter against each.
    fn duels(&self) -> Result<Matrix<Duel>, TroopError> {
        self.matrix(&self.fighters, &self.fighters, |row, column| {
            Duel::play(self.words.troops, [row, column])
        })
    }

    fn to_json(&self) -> Result<Value, TroopError> {
        let troops = self.words.troops;
        let keyed = |ids: &[TroopId], values: Vec<Value>| {
            Value::from_iter(ids.iter().map(|&id| troops.key(id)).zip(values))
        };
        let hits = |row: &Vec<Option<Hit>>| {
            keyed(&self.members, row.iter().map(|hit| troops.hit_json(hit.as_ref())).collect())
        };
        let duels =
            |row: &Vec<Duel>| keyed(&self.fighters, row.iter().map(|duel| json!(duel.margin)).collect());
        Ok(json!({
            "table": table::to_json(troops, &table::read(self.words)?),
            "hits": keyed(&self.attackers, self.hits()?.cells.iter().map(hits).collect()),
            "margins": keyed(&self.fighters, self.duels()?.cells.iter().map(duels).collect()),
            "members": show::sheets(self.words, &self.members)?,
        }))
    }
}

fn members(args: &Args, troops: &Troops) -> anyhow::Result<Vec<TroopId>> {
    let factions = args.faction.iter().map(|name| troops.faction(name).map(|id| troops.members(id)));
    let chosen = factions.collect::<Result<Vec<_>, _>>()?.concat();
    let members: Vec<_> = troops.ids().filter(|id| args.faction.is_empty() || chosen.contains(id)).collect();
    if members.len() > MAX_MEMBERS {
        return Err(Failure(text!(
            "a report holds {MAX_MEMBERS} troops and buildings, and there are {}; choose some with `--faction`",
            "un informe admite {MAX_MEMBERS} tropas y edificios, y hay {}; elige algunos con `--faction`",
            members.len()
        ))
        .into());
    }
    Ok(members)
}

pub fn run(args: &Args, job: &Job) -> anyhow::Result<()> {
    let (troops, words) = (job.troops, job.words);
    let members = members(args, troops)?;
    let those = |test: &dyn Fn(TroopId) -> bool| members.iter().copied().filter(|&id| test(id)).collect();
    let attackers = those(&|id| troops.record(id).attack_type.is_some());
    let fighters = those(&|id| !troops.is_building(id) && troops.record(id).hit_points > 0.0);
    let report = Report { words, members, attackers, fighters };

    let path = args.out.as_deref().filter(|path| path.as_os_str() != "-");
    let mut reports = Reports::plan(path, &Inputs::of([job.pack]), words.lang)?;
    let is_csv_file = path.and_then(|path| path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("csv"));
    let text = match (args.csv.or(is_csv_file.then_some(sheets::Part::Matchups)), job.wants_json) {
        (Some(_), true) => {
            let fault = text!("choose either CSV or `--format json`", "elige entre CSV y `--format json`");
            return Err(Failure(fault).into());
        }
        // Without the byte order mark, Excel misreads accents.
        (Some(part), _) => {
            format!("{}{}", if path.is_some() { "\u{FEFF}" } else { "" }, sheets::csv(&report, part)?)
        }
        (None, true) => format!("{}\n", report.to_json()?),
        (None, false) => page::html(&report, job.pack_name)?,
    };
    let Some(path) = path else {
        let mut out = stdout();
        out.write_all(text.as_bytes())?;
        return Ok(out.flush()?);
    };
    reports.write(path, &text);
    reports.finish()?;
    message(&safe(&words.say(text!("wrote {}", "se ha escrito {}", path.display()))));
    Ok(())
}
