//! Renames an ID, a hook, a function or the like in every file, and changes no other byte.
//!
//! - It is refused, with the place to blame, if the name is written anywhere that cannot be changed or that
//!   loading did not understand.
//! - The result is loaded before it is offered: every name must mean what it did, with no new finding.

use std::collections::{BTreeMap, BTreeSet};

use rulepack::pbs::syntax::{self, Body};
use rulepack::pbs::{Edit, FileId, MentionLog, Role, Severity, Span, Text, text};
use serde_json::{Value, json};

use super::diagnostics::marks;
use super::index::{FLAG, Index, Name, Symbol};
use super::project::{Analysis, Grammar, grammar};
use super::protocol::Cursor;
use super::requests::points;
use super::workspace::{Edits, View, Workspace};
use super::{outside, server, words};

/// A name to change in one pack.
struct Target<'w> {
    view: View<'w>,
    index: &'w Index,
    symbol: Symbol<'w>,
}

pub fn prepare(workspace: &Workspace, cursor: &Cursor) -> Result<Value, Text> {
    let (target, span) = target(workspace, cursor)?;
    target.places()?;
    Ok(json!({ "range": target.view.range(span), "placeholder": target.symbol.name }))
}

pub fn rename(workspace: &Workspace, cursor: &Cursor, new: &str) -> Result<Value, Text> {
    let (first, _) = target(workspace, cursor)?;
    let (symbol, mut edits) = (first.symbol, Edits::new());
    first.places()?;
    if new == symbol.name {
        return Ok(workspace.edit(edits));
    }
    check_spelling(symbol, new)?;
    // Another open pack may extend the one that defines the name.
    let homes = first.index.definitions(symbol).filter_map(|span| first.view.analysis.on_disk(span.file));
    let homes: Vec<_> = homes.map(|home| &home.real).collect();
    let mut has_maps = false;
    for view in
        workspace.views().filter(|view| homes.iter().any(|home| view.analysis.file_at(home).is_some()))
    {
        let target = Target { view, index: view.project.index().ok_or_else(not_loaded)?, symbol };
        let places = target.places()?;
        target.check_free(new)?;
        target.check_all_understood()?;
        if target.is_known_to_games() {
            has_maps |= outside::check(view, symbol.name)?;
        }
        target.try_out(&places, new)?;
        places
            .into_iter()
            .for_each(|span| view.add_edit(&mut edits, &Edit { span, replacement: new.into() }));
    }
    if has_maps {
        let old = symbol.name;
        let warning = text!(
            "graphics and sounds named after `{old}` keep their names, and saved games keep the old ID",
            "los gráficos y sonidos que se llaman como `{old}` conservan su nombre, y las partidas guardadas, el ID antiguo"
        );
        server::tell("window/showMessage", &warning, workspace.lang);
    }
    Ok(workspace.edit(edits))
}

fn not_loaded() -> Text {
    text!(
        "this file is not part of a pack that loads; run `rulepack check` to see why",
        "este archivo no forma parte de un pack que se pueda cargar; ejecuta `rulepack check` para ver por qué"
    )
}

fn target<'w>(workspace: &'w Workspace, cursor: &Cursor) -> Result<(Target<'w>, Span), Text> {
    let point = points(workspace, cursor).next().ok_or_else(not_loaded)?;
    let (symbol, span) = point.symbol().ok_or_else(|| {
        text!(
            "only IDs, hooks, functions, templates, traits, messages, constants and fields can be renamed; put the cursor on one",
            "solo se pueden renombrar IDs, ganchos, funciones, plantillas, rasgos, mensajes, constantes y campos; pon el cursor sobre uno"
        )
    })?;
    Ok((Target { view: point.view, index: point.index, symbol }, span))
}

fn check_spelling(symbol: Symbol, new: &str) -> Result<(), Text> {
    if !new.chars().all(words::is_word) || !new.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(text!(
            "`{new}` cannot be a name: start with a letter, and use only plain letters, digits and `_`",
            "`{new}` no vale como nombre: empieza por una letra y usa solo letras sin tilde, cifras y `_`"
        ));
    }
    match (symbol.is_id() || symbol.name.starts_with(char::is_uppercase), new.starts_with(char::is_uppercase))
    {
        (true, false) => {
            Err(text!("this name must start with a capital", "este nombre debe empezar por mayúscula"))
        }
        (false, true) => {
            Err(text!("this name must start with a small letter", "este nombre debe empezar por minúscula"))
        }
        _ => Ok(()),
    }
}

impl Target<'_> {
    /// Whether records name it, so that a game's scripts and maps may too.
    fn is_known_to_games(&self) -> bool {
        self.index
            .of(self.symbol)
            .any(|name| grammar(&self.view.analysis.pack, name.span.file) == Grammar::Records)
    }

    /// Every place of the name, if all of them can be changed.
    fn places(&self) -> Result<BTreeSet<Span>, Text> {
        let (analysis, Symbol { kind, name }) = (self.view.analysis, self.symbol);
        if kind == "Form" {
            return Err(text!(
                "a form is named after its species; rename the species",
                "una forma toma el nombre de su especie; renombra la especie"
            ));
        }
        if kind == FLAG || self.index.definitions(self.symbol).next().is_none() {
            return Err(text!(
                "no file of this pack defines `{name}`, so it cannot be renamed here",
                "ningún archivo de este pack define `{name}`, así que no se puede renombrar aquí"
            ));
        }
        let places: BTreeSet<_> = self.index.of(self.symbol).map(|name| name.span).collect();
        for &span in &places {
            let place = || analysis.place(span);
            if analysis.is_built_in(span) {
                return Err(text!(
                    "the built-in rules name `{name}` at {}, and would lose track of it; change its `Name` instead, or add a new one",
                    "las reglas integradas nombran `{name}` en {}, y dejarían de encontrarlo; cambia su `Name` o añade otro",
                    place()
                ));
            }
            if !self.view.keeps_encoding(span.file) {
                return Err(text!(
                    "`{name}` is at {}, in a file that is not UTF-8, which the editor could damage; save that file as UTF-8 first",
                    "`{name}` está en {}, en un archivo que no es UTF-8 y que el editor podría dañar; guárdalo antes como UTF-8",
                    place()
                ));
            }
            let is_rival = |other: &&Name| {
                other.span == span && other.role != Role::Opaque && self.index.symbol(other) != self.symbol
            };
            if self.index.over(span).any(|other| is_rival(&other)) {
                return Err(text!(
                    "at {}, `{name}` also stands for something else; write the two uses apart first",
                    "en {}, `{name}` también designa otra cosa; separa antes los dos usos",
                    place()
                ));
            }
        }
        Ok(places)
    }

    fn check_free(&self, new: &str) -> Result<(), Text> {
        let analysis = self.view.analysis;
        let mut taken = self.index.of(Symbol { name: new, ..self.symbol });
        match taken.find(|name| name.role == Role::Defines || analysis.is_built_in(name.span)) {
            Some(name) => Err(text!(
                "`{new}` is already taken, at {}; choose another name",
                "`{new}` ya está en uso, en {}; elige otro nombre",
                analysis.place(name.span)
            )),
            None => Ok(()),
        }
    }

    /// Refuses if the name is written in a place whose meaning loading did not settle.
    fn check_all_understood(&self) -> Result<(), Text> {
        let (analysis, name) = (self.view.analysis, self.symbol.name);
        let (sources, in_records) = (analysis.sources(), self.is_known_to_games());
        let marks =
            analysis.findings.iter().filter(|finding| finding.severity != Severity::Note).flat_map(marks);
        let faulty: BTreeSet<_> = marks.map(|mark| sources.line_span(mark.span)).collect();
        for file in sources.files().filter(|&file| !analysis.is_built_in(Span::new(file, 0, 0))) {
            let (text, grammar) = (sources.text(file), grammar(&analysis.pack, file));
            for found in words::find(text, name).filter(|_| in_records || grammar != Grammar::Records) {
                let span = Span::new(file, found.start, found.end);
                let before = words::line_around(text, found.start).0;
                let (mut is_named, mut is_opaque) = (false, false);
                for other in self.index.over(span) {
                    let is_for_scripts = other.role == Role::Opaque || other.kind == FLAG;
                    (is_named, is_opaque) = (is_named || !is_for_scripts, is_opaque || is_for_scripts);
                }
                let is_whole = words::around(text, found.start) == found;
                let line = sources.line_span(span);
                let is_text = match grammar {
                    _ if before.contains('#') || is_named => true,
                    Grammar::Records if is_opaque => false,
                    _ if !is_whole => true,
                    Grammar::Records => !faulty.contains(&line) && is_free_text(sources.slice(line), before),
                    Grammar::Rules => words::is_rule_prose(text, found.start),
                    Grammar::Scenarios => before.trim_start().starts_with('['),
                };
                if !is_text {
                    return Err(text!(
                        "it is not clear what `{name}` means at {}; mend that line, or change it by hand first",
                        "no está claro qué significa `{name}` en {}; corrige esa línea o cámbiala antes a mano",
                        analysis.place(span)
                    ));
                }
            }
        }
        Ok(())
    }

    /// Loads the pack as it would be, and compares.
    fn try_out(&self, places: &BTreeSet<Span>, new: &str) -> Result<(), Text> {
        let before = self.view.analysis;
        let mut texts = BTreeMap::<FileId, String>::new();
        for span in places.iter().rev() {
            let text = texts.entry(span.file).or_insert_with(|| before.sources().text(span.file).into());
            text.replace_range(span.range(), new);
        }
        let changed =
            texts.into_iter().filter_map(|(file, text)| Some((before.pack.stack.disk_path(file)?, text)));
        let log = MentionLog::recording();
        let pack = self.view.project.load(changed, Some(&log)).map_err(|error| error.text())?;
        let (index, after) = (Index::new(&pack, &log), Analysis::new(pack));

        let line_of = |analysis: &Analysis, span: Span| (span.file, analysis.sources().line(span));
        let old_marks = before.findings.iter().flat_map(marks);
        let known: BTreeSet<_> =
            old_marks.map(|mark| (mark.finding.code, line_of(before, mark.span))).collect();
        let new_marks =
            after.findings.iter().filter(|finding| finding.severity != Severity::Note).flat_map(marks);
        let caused =
            new_marks.filter(|mark| !known.contains(&(mark.finding.code, line_of(&after, mark.span))));
        // A place in the user's own files says the most.
        if let Some(mark) = caused.min_by_key(|mark| after.pack.stack.disk_path(mark.span.file).is_none()) {
            let (place, Text { en, es }) = (after.place(mark.span), &mark.finding.message);
            return Err(text!(
                "`{new}` would cause a mistake at {place} ({en}); choose another name",
                "`{new}` causaría un error en {place} ({es}); elige otro nombre"
            ));
        }
        let meanings = |analysis: &Analysis, index: &Index, only: &dyn Fn(&Name) -> bool| {
            let mut counts = BTreeMap::<_, usize>::new();
            for name in index.names.iter().filter(|name| only(name)) {
                *counts.entry((line_of(analysis, name.span), name.kind.to_string())).or_default() += 1;
            }
            counts
        };
        let was = meanings(before, self.index, &|name| {
            [self.symbol.name, new].contains(&self.index.symbol(name).name)
        });
        let is = meanings(&after, &index, &|name| [self.symbol.name, new].contains(&index.symbol(name).name));
        match was.iter().chain(&is).find(|(key, _)| was.get(key) != is.get(key)) {
            Some((((file, line), _), _)) => {
                let path = before.sources().path(*file);
                Err(text!(
                    "`{new}` would change the meaning of {path}:{line}; choose another name",
                    "`{new}` cambiaría el significado de {path}:{line}; elige otro nombre"
                ))
            }
            None => Ok(()),
        }
    }
}

/// Whether a sound line of records holds only text after `before`, given that no name was noted there.
fn is_free_text(line: &str, before: &str) -> bool {
    match syntax::lines(line).next().map(|line| line.body) {
        Some(Body::Entry { .. }) => true,
        // A trainer's own name.
        Some(Body::Header { .. }) => before.contains(','),
        _ => false,
    }
}
