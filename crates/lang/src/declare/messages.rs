//! Reads the `[Messages]` sections, and checks their placeholders.

use rulepack_base::{Lang, Role, Span, text};
use rustc_hash::FxHashMap;

use super::Declarer;
use super::keys::words;
use crate::Ty;
use crate::merge::Setting;
use crate::message::{Message, Part};
use crate::report::{Checked, SYNTAX, Sought};
use crate::syntax::{Head, Name};

impl<'s> Declarer<'s, '_> {
    pub(super) fn messages(&mut self) {
        let mut sections = Vec::new();
        for section in self.merged.of_kind("Messages") {
            if let Some(language) = section.header.name {
                sections.push((language.text, section));
            }
        }
        // The first language that has a message stands in for those that lack it.
        sections.sort_by_key(|(language, _)| *language != "en");
        // A modder writes the parameters once, in the language that they think in.
        let mut with_params = FxHashMap::default();
        for (name, setting) in sections.iter().flat_map(|(_, section)| words(section)) {
            if matches!(setting.head, Head::Word(_, Some(_))) {
                with_params.entry(name).or_insert(setting);
            }
        }
        for (language, section) in sections {
            for (name, setting) in words(section) {
                if !self.decls.messages.contains_key(name) {
                    let params = self.message_params(with_params.get(name).unwrap_or(&setting));
                    self.declare_message(language, setting.name, params);
                }
                let (_, wording) = setting.parts[0];
                if let Ok(parts) = self.parts(name, wording) {
                    self.decls.messages[name].texts.push((language.into(), parts));
                }
            }
        }
        self.mark_translated_names();
    }

    fn mark_translated_names(&mut self) {
        let kinds = &self.decls.kinds;
        for (name, message) in &mut self.decls.messages {
            let Some((kind, id)) = name.split_once('_') else { continue };
            let is_games =
                kinds.get(kind).is_some_and(|kind| kind.registry.is_some() && kind.find(id).is_some());
            message.only_translates_name = is_games && !message.speaks(Lang::default().code());
        }
    }

    fn declare_message(&mut self, language: &str, name: Name<'s>, params: Vec<(String, Ty)>) {
        if language != "en" {
            // An editor that asks what could stand here is told of the messages that there are to translate.
            self.report.mentions.offer(name.text, "English message", self.decls.messages.keys().copied());
            self.report.mentions.note(Role::Defines, "message", name.span);
            self.decls.without_english.push(name);
        }
        let message =
            Message { name: name.text.into(), params, texts: Vec::new(), only_translates_name: false };
        self.decls.messages.insert(name.text, message);
    }

    fn message_params(&mut self, setting: &Setting<'s>) -> Vec<(String, Ty)> {
        let Head::Word(_, Some(params)) = &setting.head else { return Vec::new() };
        let mut typed = Vec::new();
        for param in params {
            if let Ok(ty) = self.decls.resolve_scalar(param.ty, self.report) {
                typed.push((param.name.text.into(), ty));
            }
        }
        typed
    }

    /// Splits the wording of a message into text and `{placeholders}`. Its lines are joined with a space.
    fn parts(&mut self, message: &str, wording: Span) -> Checked<Vec<Part>> {
        let mut parts = Vec::new();
        let mut line_start = wording.start as usize;
        for whole in self.sources.slice(wording).split_inclusive(['\n', '\r']) {
            let line = whole.split('#').next().unwrap_or_default();
            let end = line_start + line.trim_end().len();
            let start = end - line.trim().len();
            line_start += whole.len();
            if !parts.is_empty() && start < end {
                parts.push(Part::Text(" ".into()));
            }
            self.add_line(message, Span::new(wording.file, start, end), &mut parts)?;
        }
        Ok(parts)
    }

    fn add_line(&mut self, message: &str, line: Span, parts: &mut Vec<Part>) -> Checked<()> {
        let params = &self.decls.messages[message].params;
        let mut rest = self.sources.slice(line);
        while let Some((before, opened)) = rest.split_once('{') {
            let start = line.end as usize - opened.len();
            let Some((word, after)) = opened.split_once('}') else {
                let brace = Span::new(line.file, start - 1, start);
                let problem = text!("this `{{` is never closed", "esta `{{` no se cierra");
                let help = text!(
                    "write `}}` after the name, on the same line",
                    "escribe `}}` tras el nombre, en la misma línea"
                );
                return Err(self.report.advise(SYNTAX, brace, problem, help));
            };
            let name = Name { text: word, span: Span::new(line.file, start, start + word.len()) };
            let known = params.iter().map(|(param, _)| param.as_str());
            let index = self.report.position(Sought::Placeholder, name, known)?;
            parts.push(Part::Text(before.into()));
            parts.push(Part::Value(index));
            rest = after;
        }
        parts.push(Part::Text(rest.into()));
        Ok(())
    }
}
