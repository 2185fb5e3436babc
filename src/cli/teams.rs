//! The arguments that name teams and policies, for every command that plays battles.

use std::path::{Path, PathBuf};

use rulepack::query::{LineupRequest, SkippedLine, TeamFile, TeamSource, Terms};
use rulepack::render::safe;
use rulepack::rules::battle::Policy;
use serde::Deserialize;
use serde::de::value::StringDeserializer;

use super::common::{Failure, message};
use super::input::read_text;

/// How two teams meet.
#[derive(Clone, clap::Args)]
pub struct TermsArgs {
    /// Slots a side, or as many as the smaller team can fill [default: 1]
    #[arg(long, value_name = "1..3", value_parser = clap::value_parser!(u8).range(1..=3))]
    pub size: Option<u8>,
    /// Put every member at this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub level: Option<u32>,
    /// The battle rules in force, such as one that allows an option
    #[arg(long, value_name = "ID,..", value_delimiter = ',')]
    pub battle_rules: Vec<String>,
    /// Leave the items in the trainers' bags unused
    #[arg(long)]
    pub no_bag: bool,
}

impl TermsArgs {
    pub fn terms(&self) -> Terms {
        let mut terms = Terms::new(self.size, self.level);
        terms.battle_rules.clone_from(&self.battle_rules);
        terms.no_bag = self.no_bag;
        terms
    }
}

#[derive(clap::Args)]
pub struct LineupArgs {
    /// The first side: a trainer, as `TYPE,Name` or just `Name`, or a file with a team in Showdown's format
    /// [default: a trainer drawn by the seed]
    first: Option<String>,
    /// The second side [default: the trainer nearest in level]
    second: Option<String>,
    /// Pairs of teams to take in rotation, as JSON Lines; or teams in Showdown's format, which all meet
    #[arg(long, value_name = "FILE", conflicts_with = "first")]
    teams: Option<PathBuf>,
    /// Play each pair of teams twice in a row, the two policies changing teams
    #[arg(long)]
    pub mirror: bool,
    #[command(flatten)]
    terms: TermsArgs,
}

impl LineupArgs {
    /// Reads the files that it names.
    pub fn request(&self) -> Result<LineupRequest, Failure> {
        let mut request = LineupRequest::default();
        request.first = self.first.as_deref().map(source).transpose()?;
        request.second = self.second.as_deref().map(source).transpose()?;
        request.teams = self.teams.as_deref().map(read_file).transpose()?;
        request.mirror = self.mirror;
        request.terms = self.terms.terms();
        Ok(request)
    }
}

/// A trainer, the teams of a file in Showdown's format, or one of them as `FILE#NAME` or `FILE#NUMBER`.
pub fn source(typed: &str) -> Result<TeamSource, Failure> {
    if typed == "-" || typed.ends_with(".txt") || Path::new(typed).is_file() {
        return Ok(TeamSource::File(read_file(Path::new(typed))?));
    }
    // The file's name and the team's may each have a `#` too.
    for (at, _) in typed.match_indices('#') {
        let path = Path::new(&typed[..at]);
        if path.is_file() {
            let mut file = read_file(path)?;
            file.pick = Some(typed[at + 1..].to_owned());
            return Ok(TeamSource::File(file));
        }
    }
    Ok(TeamSource::Trainer(typed.to_owned()))
}

fn read_file(path: &Path) -> Result<TeamFile, Failure> {
    Ok(TeamFile::new(path.display().to_string(), read_text(path)?))
}

/// Says what was wrong with each line of teams that was left out.
pub fn show_skipped(lines: &[SkippedLine]) {
    for line in lines {
        message(&format!("error: {}", safe(&line.error)));
    }
}

/// Reads a policy's name.
pub fn policy(name: &str) -> Result<Policy, &'static str> {
    let name = StringDeserializer::<serde::de::value::Error>::new(name.trim().to_lowercase());
    Policy::deserialize(name).map_err(|_| "use `random`, `greedy`, `search` or `trainer`")
}

/// Reads one policy for both sides, or two with a comma between.
pub fn policies(names: &str) -> Result<[Policy; 2], &'static str> {
    let (first, second) = names.split_once(',').unwrap_or((names, names));
    Ok([policy(first)?, policy(second)?])
}
