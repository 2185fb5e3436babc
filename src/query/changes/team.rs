//! `team export` and `team import`: trainers as Showdown's text, and back.

use indexmap::IndexMap;
use rulepack_base::text;
use rulepack_pbs::write::{MEMBER_KEY, TableWriter, stats_in_file_order};
use rulepack_pbs::{Data, Version};
use rulepack_rules::battle::{Creature, Team, as_built};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{ChangeDetail, ChangeReport, ExportedText};
use crate::changes::Note;
use crate::changes::records::{RecordEdits, new_mistakes};
use crate::ide::Project;
use crate::lab::showdown::{self, NamedTeam};
use crate::query::{Context, QueryError};
use crate::{Pack, trainers};

/// Which trainers to give as Showdown's text.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TeamExportRequest {
    /// Each as `TYPE,Name,version`, or by name. If it is empty, all.
    pub trainers: Vec<String>,
}

/// Gives trainers' teams as the game builds them, with every default filled in.
pub fn team_export(
    pack: &Pack,
    request: &TeamExportRequest,
    context: &Context,
) -> Result<ExportedText, QueryError> {
    let rules = pack.playable_rules()?;
    let data = &pack.data;
    let mut chosen = Vec::new();
    for typed in &request.trainers {
        chosen.push(
            trainers::lookup(data, typed).map_err(|error| QueryError::argument("trainers", error.text()))?,
        );
    }
    if chosen.is_empty() {
        chosen.extend(data.trainers.ids().filter(|&id| !data.trainers[id].team.is_empty()));
    }
    let mut teams = Vec::new();
    for trainer in chosen {
        context.check_cancel()?;
        let party = as_built(rules, &Team::of_trainer(data, trainer))?;
        teams.push(showdown::team_text(trainers::id(data, trainer), &party, data));
    }
    Ok(ExportedText { text: teams.join("\n") })
}

/// Teams in Showdown's text, and whose they are.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TeamImportRequest {
    /// The teams. A line `=== TYPE,Name ===` says whose the next one is.
    pub text: String,
    /// The trainer of a single team, as `TYPE,Name` or `TYPE,Name,version`.
    #[serde(default)]
    pub trainer: Option<String>,
    /// Whether a trainer that exists may lose its team to the new one.
    #[serde(default)]
    pub replace: bool,
    /// How much to tell of the files.
    #[serde(default)]
    pub with: ChangeDetail,
}

/// Works out the edits that give each team an entry in `trainers.txt`.
pub fn team_import(
    project: &Project,
    request: &TeamImportRequest,
    context: &Context,
) -> Result<ChangeReport, QueryError> {
    let pack = project.load()?;
    let teams = showdown::read_with_rules(&request.text, pack.playable_rules()?).map_err(|error| {
        let showdown::TeamError { line, reason } = error;
        QueryError::argument("text", text!("line {line}: {reason}", "línea {line}: {reason}"; reason))
    })?;
    if teams.is_empty() || request.trainer.is_some() && teams.len() > 1 {
        let count = teams.len();
        let reason = text!(
            "the text has {count} teams; give one, or start each with a line `=== TYPE,Name ===` and leave out `--trainer`",
            "el texto tiene {count} equipos; indica uno, o empieza cada uno con una línea `=== TIPO,Nombre ===` y omite `--trainer`"
        );
        return Err(QueryError::argument("text", reason));
    }

    let mut edits = RecordEdits::new(&pack);
    let mut notes = Vec::new();
    for team in &teams {
        notes.extend(write_team(&pack.data, team, request, &mut edits)?);
    }
    let changes = edits.finish()?;
    let after = project.after(&changes).load()?;
    if let Some(&(_, finding)) = new_mistakes(&pack, &after).first() {
        let mistake = finding.message.clone();
        let help = finding.help.clone().unwrap_or_default();
        let reason = text!(
            "nothing was imported, because the game would refuse it: {mistake}; {help}",
            "no se ha importado nada, porque el juego lo rechazaría: {mistake}; {help}";
            mistake, help
        );
        return Err(QueryError::argument("text", reason));
    }
    Ok(ChangeReport::new((changes, notes), request.with, context))
}

fn write_team(
    data: &Data,
    team: &NamedTeam,
    request: &TeamImportRequest,
    edits: &mut RecordEdits,
) -> Result<Option<Note>, QueryError> {
    let table = TableWriter::of("trainers").expect("the table exists");
    let Some(typed) = request.trainer.as_ref().or(team.name.as_ref()).filter(|name| name.contains(','))
    else {
        let reason = text!(
            "say whose team it is, with `--trainer TYPE,Name` or a line `=== TYPE,Name ===` above it",
            "indica de quién es el equipo, con `--trainer TIPO,Nombre` o con una línea `=== TIPO,Nombre ===` encima"
        );
        return Err(QueryError::argument("trainer", reason));
    };
    let header = table.header(&Vec::from_iter(typed.split(',').map(str::trim)).join(","));
    if edits.version() < Version::V19 {
        let reason = text!(
            "before version 19 a trainer cannot hold all that a team says; first run `rulepack upgrade`",
            "antes de la versión 19 un entrenador no admite todo lo que dice un equipo; ejecuta antes `rulepack upgrade`"
        );
        return Err(QueryError::argument("pack", reason));
    }
    let members: Vec<_> = team.team.party.iter().map(|creature| member_fields(creature, data)).collect();

    let existing = data.trainers.iter().find(|&(id, _)| table.header(data.trainers.key(id)) == header);
    let Some((_, trainer)) = existing else {
        edits.add(&table, &header, &members.concat())?;
        let reminder = text!(
            "`{header}` is new, and has no `LoseText` yet",
            "`{header}` es nuevo y aún no tiene `LoseText`"
        );
        return Ok(Some(Note::general(reminder)));
    };
    if !request.replace {
        let reason = text!(
            "`{header}` has a team already; add `--replace`, or give it another version, as in `TYPE,Name,1`",
            "`{header}` ya tiene equipo; añade `--replace` o dale otra versión, como en `TIPO,Nombre,1`"
        );
        return Err(QueryError::argument("replace", reason));
    }
    let own = trainer.origin.header.map(|span| edits.at(span)).transpose()?.flatten();
    let place = own.map_or_else(|| edits.overriding(&table, &header), Ok)?;
    let editor = edits.editor(place);
    for member in editor.members(place.part) {
        editor.remove(member);
    }
    for fields in &members {
        editor.add_member(place.part, fields)?;
    }
    Ok(None)
}

/// A member's lines. Showdown's defaults are not a trainer's, so they are written out.
fn member_fields(creature: &Creature, data: &Data) -> Vec<(String, String)> {
    let in_file_order = |amounts: &IndexMap<String, u32>, usual: u32| {
        let amount = |stat| amounts.get(stat).copied().unwrap_or(usual).to_string();
        Vec::from_iter(stats_in_file_order(data).into_iter().map(amount)).join(",")
    };
    let is_neutral = |id: &_| data.natures[*id].stat_changes.is_empty();
    let neutral_nature = || Some(data.natures.key(data.natures.ids().find(is_neutral)?).to_owned());
    let stated = [
        (MEMBER_KEY, Some(format!("{},{}", creature.species, creature.level))),
        ("Form", (creature.form > 0).then(|| creature.form.to_string())),
        ("Name", creature.name.clone()),
        ("Moves", (!creature.moves.is_empty()).then(|| creature.moves.join(","))),
        ("Ability", creature.ability.clone().flatten()),
        ("Item", creature.item.clone()),
        ("Gender", creature.gender.clone()),
        ("Nature", creature.nature.clone().or_else(neutral_nature)),
        ("IV", Some(in_file_order(&creature.ivs, data.limits.max_iv))),
        ("EV", Some(in_file_order(&creature.evs, 0))),
        ("Happiness", creature.happiness.map(|happiness| happiness.to_string())),
    ];
    let mut fields: Vec<_> =
        stated.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    for (name, value) in &creature.inputs {
        let key = name.split('_').map(capitalised).collect();
        fields.push((key, input_text(value, data)));
    }
    fields
}

/// An input as a PBS file has it. A team gives a type by its name.
fn input_text(value: &Value, data: &Data) -> String {
    let Value::String(text) = value else { return value.to_string() };
    data.types.find_ignoring_case(text).map_or(text.as_str(), |id| data.types.key(id)).to_owned()
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
