//! Reads teams in Pokémon Showdown's text format, and in its packed format of one line.
//!
//! - A name matches a record's ID or its `Name`, whatever the case, accents and punctuation.
//! - A line that is not understood is an error. Only lines that cannot matter in a battle are passed over.
//! - What Showdown calls each form, and which forms exist only in battle, is data: see `data/showdown.txt`.

mod facts;
mod forms;
mod lines;
mod member;
mod move_type;
mod names;
mod packed;
mod write;

use std::sync::Arc;

use rulepack_pbs::{Data, Text, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::Team;

use self::member::Member;
pub(crate) use self::write::team_text;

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

/// Why a line cannot be used, before its number is known.
struct Mistake(Text);

impl Mistake {
    fn on_line(self, line: usize) -> TeamError {
        TeamError { line, reason: self.0 }
    }
}

/// Reads every team that has a member. A move that is written with a type gets the IVs that give that type.
pub fn read_with_rules(written: &str, rules: &Arc<Rules>) -> Result<Vec<NamedTeam>, TeamError> {
    Reader::new(rules.data(), Some(rules)).read(written)
}

/// As [`read_with_rules`], but it refuses a move with a type, since only the rules know which IVs give it.
pub fn read(written: &str, data: &Data) -> Result<Vec<NamedTeam>, TeamError> {
    Reader::new(data, None).read(written)
}

struct Reader<'a> {
    data: &'a Data,
    rules: Option<&'a Arc<Rules>>,
    finished: Vec<NamedTeam>,
    current: NamedTeam,
    /// The member whose lines are being read.
    member: Option<Member<'a>>,
}

impl<'a> Reader<'a> {
    fn new(data: &'a Data, rules: Option<&'a Arc<Rules>>) -> Self {
        let current = NamedTeam { name: None, team: Team::default() };
        Self { data, rules, finished: Vec::new(), current, member: None }
    }

    fn read(mut self, written: &str) -> Result<Vec<NamedTeam>, TeamError> {
        for (number, line) in (1..).zip(with_plain_spaces(written).lines()) {
            let line = line.trim();
            if packed::is_packed(line) {
                self.packed_team(line, number)?;
            } else {
                self.line(line, number)?;
            }
        }
        self.start_team(None)?;
        Ok(self.finished)
    }

    fn packed_team(&mut self, line: &str, number: usize) -> Result<(), TeamError> {
        let unpacked = packed::unpack(line, self.data).map_err(|mistake| mistake.on_line(number))?;
        // The line is a whole team. It keeps the name of a `===` line just above it.
        if self.member.is_some() || !self.current.team.party.is_empty() {
            self.start_team(None)?;
        }
        for line in &unpacked {
            self.line(line, number)?;
        }
        self.start_team(None)
    }

    fn line(&mut self, line: &str, number: usize) -> Result<(), TeamError> {
        if line.is_empty() || line == "---" {
            return self.finish_member();
        }
        if line.starts_with("===") {
            return self.start_team(lines::team_name(line));
        }
        let read = match &mut self.member {
            Some(member) => lines::detail(member, line, number, self.rules.map(Arc::as_ref)),
            None => self.start_member(line, number),
        };
        read.map_err(|mistake| mistake.on_line(number))
    }

    fn start_member(&mut self, line: &str, number: usize) -> Result<(), Mistake> {
        let most = self.data.limits.max_party;
        if self.current.team.party.len() >= most as usize {
            return Err(Mistake(text!(
                "a team has at most {most} members; start another with a line `=== Name ===`",
                "un equipo tiene como mucho {most} miembros; empieza otro con una línea `=== Nombre ===`"
            )));
        }
        self.member = Some(lines::heading(line, number, self.data)?);
        Ok(())
    }

    fn finish_member(&mut self) -> Result<(), TeamError> {
        if let Some(member) = self.member.take() {
            self.current.team.party.push(member.finish(self.rules)?);
        }
        Ok(())
    }

    fn start_team(&mut self, name: Option<String>) -> Result<(), TeamError> {
        self.finish_member()?;
        let previous = std::mem::replace(&mut self.current, NamedTeam { name, team: Team::default() });
        if !previous.team.party.is_empty() {
            self.finished.push(previous);
        }
        Ok(())
    }
}

/// The text with one kind of line end and one kind of space. Teams are often copied from web pages.
fn with_plain_spaces(written: &str) -> String {
    let plain = |letter: char| match letter {
        '\r' | '\n' | '\u{2028}' => Some('\n'),
        '\u{200B}' | '\u{FEFF}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    };
    written.replace("\r\n", "\n").chars().filter_map(plain).collect()
}
