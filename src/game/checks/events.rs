//! Reports what events name that the game lacks, and scripts that Ruby could not run.
//!
//! - A finding is an error only if the game would crash and a player can get there.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use rulepack_base::{Decoded, Diagnostic, Severity, Span, Text, closest, text};
use rulepack_pbs::syntax::{self, Body};

use super::GameFindings;
use super::catalogue::{EVENT_NAME, EVENT_SYNTAX, MISSING_MAP, UNREADABLE_MAP};
use crate::game::Game;
use crate::game::facts::Role;
use crate::game::mentions::{Mention, Named};
use crate::game::record::Kind;

/// How many different names get a search for a near spelling. It bounds the time for a game with no true names.
const MOST_SEARCHES: usize = 500;

#[derive(Clone)]
struct Problem {
    check: &'static str,
    message: Text,
    help: Text,
    /// The name may be defined in a place that is not read.
    is_doubtful: bool,
}

pub(super) fn check(game: &Game, found: &mut GameFindings) {
    for (path, reason) in &game.world.unreadable {
        let message =
            text!("this file is not checked: {reason}", "este archivo no se comprueba: {reason}"; reason);
        let help = text!(
            "restore the file from a backup or, if Git LFS stores it, run `git lfs pull`",
            "restaura el archivo de una copia o, si lo guarda Git LFS, ejecuta `git lfs pull`"
        );
        let start = Span::new(found.pack.stack.add_excerpt(game.layer, path, ""), 0, 0);
        found.findings.push(Diagnostic::warning(UNREADABLE_MAP, start, message).help(help));
    }

    let mut judge = Judge::new(game);
    // An event often names one thing several times. It is reported once, where it matters most.
    let mut worst: IndexMap<_, (&Mention, Problem)> = IndexMap::new();
    for mention in &game.mentions {
        let Some(problem) = judge.problem(mention) else { continue };
        let key = (mention.site.file, mention.site.event, &mention.named);
        if worst.get(&key).is_none_or(|(earlier, _)| mention.crashes && !earlier.crashes) {
            worst.insert(key, (mention, problem));
        }
    }
    // By the address of a script's text, so that a script with many findings is kept once.
    let mut excerpts = HashMap::new();
    for (mention, problem) in worst.into_values() {
        let text = mention.script.text();
        let path = &game.world.files[mention.site.file].path;
        let file = *excerpts
            .entry(text.as_ptr())
            .or_insert_with(|| found.pack.stack.add_excerpt(game.layer, path, text));
        found.events.insert(file, game.event_place(mention.site));
        found.findings.push(finding(
            game,
            mention,
            problem,
            Span::new(file, mention.range.start, mention.range.end),
        ));
    }
}

fn finding(game: &Game, mention: &Mention, problem: Problem, span: Span) -> Diagnostic {
    let Problem { check, message, mut help, is_doubtful } = problem;
    let is_reached = game.is_reached(mention.site);
    if !is_reached {
        help = text!(
            "{help} (nothing seems to lead to this event, so it may be a leftover)",
            "{help} (nada parece llevar a este evento, así que puede que ya no se use)";
            help
        );
    }
    let severity =
        if mention.crashes && is_reached && !is_doubtful { Severity::Error } else { Severity::Warning };
    let place = game.event_place(mention.site).text();
    let message = text!("{message}, in {place}", "{message}, en: {place}"; message, place);
    Diagnostic::new(severity, check, span, message).help(help)
}

struct Judge<'g> {
    game: &'g Game<'g>,
    /// The IDs that each event asks about.
    asked: HashSet<(usize, usize, &'g str)>,
    problems: HashMap<&'g Named, Option<Problem>>,
    searches: usize,
    /// The headers in the `PBS` folder's files that are not read, each with its file.
    unread_headers: Option<HashMap<String, String>>,
}

/// The text by which an event would ask whether something exists.
fn spelling(named: &Named) -> Option<&str> {
    match named {
        Named::Record { id: spelling, .. } | Named::Trainer { name: spelling, .. } => Some(spelling),
        _ => None,
    }
}

impl<'g> Judge<'g> {
    fn new(game: &'g Game) -> Self {
        let asking = game.mentions.iter().filter(|mention| mention.role == Role::Asks);
        let asked = asking
            .filter_map(|mention| Some((mention.site.file, mention.site.event, spelling(&mention.named)?)));
        Self { game, asked: asked.collect(), problems: HashMap::new(), searches: 0, unread_headers: None }
    }

    fn problem(&mut self, mention: &'g Mention) -> Option<Problem> {
        let site = mention.site;
        if spelling(&mention.named).is_some_and(|name| self.asked.contains(&(site.file, site.event, name))) {
            return None;
        }
        if !self.problems.contains_key(&mention.named) {
            let problem = self.judge(mention);
            self.problems.insert(&mention.named, problem);
        }
        self.problems[&mention.named].clone()
    }

    fn judge(&mut self, mention: &Mention) -> Option<Problem> {
        let certain = |check, message, help| Some(Problem { check, message, help, is_doubtful: false });
        match &mention.named {
            Named::Unclosed => certain(
                EVENT_SYNTAX,
                text!("this is never closed", "esto no se cierra nunca"),
                text!(
                    "add the closing bracket or quote mark",
                    "añade el paréntesis o las comillas de cierre"
                ),
            ),
            Named::Unopened => certain(
                EVENT_SYNTAX,
                text!("this bracket closes nothing", "este paréntesis no cierra nada"),
                text!("remove it, or add the opening one", "quítalo o añade el de apertura"),
            ),
            Named::Map(map) if self.game.world.lacks_map(*map) => certain(
                MISSING_MAP,
                text!("there is no map {map} to go to", "no existe el mapa de destino {map}"),
                text!("choose another place in RPG Maker", "elige otro destino en RPG Maker"),
            ),
            _ if !mention.records(self.game.data).is_empty() => None,
            Named::Record { kind, id } => self.missing_record(*kind, id),
            Named::Trainer { trainer_type, name, version } => {
                self.missing_trainer(trainer_type, name, *version)
            }
            _ => None,
        }
    }

    /// Whether the game's files define any record of a kind. If not, the repository has left that file out.
    fn has_any(&self, kind: Kind) -> bool {
        let stack = &self.game.pack.stack;
        let mut headers = kind.records(self.game.data).filter_map(|record| record.header(self.game.data));
        kind == Kind::Nature
            || headers.any(|header| stack.layer_of(header).is_some_and(|layer| !layer.built_in))
    }

    fn near<'a>(&mut self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        self.searches += 1;
        if self.searches > MOST_SEARCHES { None } else { closest(name, candidates) }
    }

    fn missing_record(&mut self, kind: Kind, id: &str) -> Option<Problem> {
        if !self.has_any(kind) {
            return None;
        }
        let data = self.game.data;
        let noun = kind.noun();
        let message = text!("there is no {noun} `{id}`", "no existe {noun} `{id}`"; noun);
        let help = match self.near(id, kind.records(data).map(|record| record.id(data))) {
            Some(near) => text!("did you mean `{near}`?", "¿querías decir `{near}`?"),
            None => text!(
                "add it to the PBS files, or name another",
                "añádelo a los archivos PBS o usa otro nombre"
            ),
        };
        Some(self.unless_unread(id, message, help))
    }

    fn missing_trainer(&mut self, trainer_type: &str, name: &str, version: Option<u32>) -> Option<Problem> {
        let data = self.game.data;
        // A missing type has a finding of its own.
        data.trainer_types.find(trainer_type).filter(|_| self.has_any(Kind::Trainer))?;
        let header = match version {
            Some(version @ 1..) => format!("{trainer_type},{name},{version}"),
            _ => format!("{trainer_type},{name}"),
        };
        let message = text!("there is no trainer `{header}`", "no existe el entrenador `{header}`");
        let ids = || data.trainers.ids().map(|id| crate::trainers::id(data, id));
        let namesake = || ids().find(|id| id.split(',').nth(1) == Some(name));
        let help = match self.near(&header, ids()).or_else(namesake) {
            Some(near) => text!(
                "did you mean `{near}`? If not, add `[{header}]` to trainers.txt",
                "¿querías decir `{near}`? Si no, añade `[{header}]` a trainers.txt"
            ),
            None => text!("add `[{header}]` to trainers.txt", "añade `[{header}]` a trainers.txt"),
        };
        Some(self.unless_unread(&header, message, help))
    }

    /// A plugin can make the game compile a file that stock Essentials, and so rulepack, does not read.
    fn unless_unread(&mut self, header: &str, message: Text, help: Text) -> Problem {
        let game = self.game;
        let Some(file) = self.unread_headers.get_or_insert_with(|| unread_headers(game)).get(header) else {
            return Problem { check: EVENT_NAME, message, help, is_doubtful: false };
        };
        let help = text!(
            "it is in {file}, which only a plugin would read; if none does, move it to the usual file",
            "está en {file}, que solo leería un plugin; si ninguno lo lee, muévelo al archivo habitual"
        );
        Problem { check: EVENT_NAME, message, help, is_doubtful: true }
    }
}

fn unread_headers(game: &Game) -> HashMap<String, String> {
    let stack = &game.pack.stack;
    let layer = &stack.layers[game.layer.index()];
    let read: HashSet<_> = layer.record_files().filter_map(|file| stack.path_in_game(file)).collect();
    let mut headers = HashMap::new();
    let Some(folder) = game.folders.list("PBS") else { return headers };
    for path in folder.files.keys().filter(|name| name.ends_with(".txt")).filter_map(|name| folder.find(name))
    {
        if read.contains(&path) {
            continue;
        }
        let bytes = game.folders.game.read(&path).unwrap_or_default();
        for line in syntax::lines(Decoded::new(&bytes).text()) {
            if let Body::Header { inside } = line.body {
                let parts: Vec<_> = inside.split(',').map(str::trim).collect();
                headers.insert(parts.join(","), path.clone());
            }
        }
    }
    headers
}
