//! Reads the `[Messages]` sections, and checks their placeholders.

use rulepack_base::{Role, Span, text};

use super::Declarer;
use super::keys::words;
use crate::merge::Setting;
use crate::message::{Message, Part};
use crate::report::{Checked, SYNTAX};
use crate::syntax::{Head, Name};

impl<'s> Declarer<'s, '_> {
    pub(super) fn messages(&mut self) {
        let mut sections: Vec<_> =
            self.merged.of_kind("Messages").filter_map(|s| Some((s.header.name?.text, s))).collect();
        // The first language that has a message declares its parameters, and stands in for those that lack it.
        sections.sort_by_key(|(language, _)| *language != "en");
        for (language, section) in sections {
            for (name, setting) in words(section) {
                let index = self.decls.messages.get_index_of(name).unwrap_or(self.decls.messages.len());
                if index == self.decls.messages.len() {
                    self.declare_message(language, setting);
                }
                if let Ok(parts) = self.parts(index, setting.parts[0].1) {
                    self.decls.messages[index].texts.push((language.into(), parts));
                }
            }
        }
    }

    fn declare_message(&mut self, language: &str, setting: &Setting<'s>) {
        let name = setting.name;
        // An editor that asks what could stand here is told of the messages that there are to translate.
        if language != "en" && self.report.mentions.is_probe(name.text) {
            self.report.mentions.offer(name.text, "English message", self.decls.messages.keys().copied());
        }
        if language != "en" {
            self.report.mentions.note(Role::Defines, "message", name.span);
            self.decls.without_english.push(name);
        }
        let message =
            Message { name: name.text.into(), params: self.message_params(setting), texts: Vec::new() };
        self.decls.messages.insert(name.text, message);
    }

    fn message_params(&mut self, setting: &Setting<'s>) -> Vec<(String, crate::Ty)> {
        let Head::Word(_, Some(params)) = &setting.head else { return Vec::new() };
        let typed = params
            .iter()
            .map(|param| Ok((param.name.text.into(), self.decls.resolve_scalar(param.ty, self.report)?)));
        typed.filter_map(Checked::ok).collect()
    }

    fn parts(&mut self, message: usize, span: Span) -> Checked<Vec<Part>> {
        let params = &self.decls.messages[message].params;
        let mut parts = Vec::new();
        let mut next = span.start as usize;
        for whole in self.sources.slice(span).split_inclusive(['\n', '\r']) {
            let line = whole.split('#').next().unwrap_or_default();
            let (mut rest, end) = (line.trim(), next + line.trim_end().len());
            next += whole.len();
            if !parts.is_empty() && !rest.is_empty() {
                parts.push(Part::Text(" ".into()));
            }
            while let Some((before, after)) = rest.split_once('{') {
                let start = end - after.len();
                let Some((word, after)) = after.split_once('}') else {
                    let brace = Span::new(span.file, start - 1, start);
                    return Err(self.report.error(
                        SYNTAX,
                        brace,
                        text!("this `{{` is never closed", "esta `{{` no se cierra"),
                    ));
                };
                let index = params.iter().position(|(name, _)| name == word).ok_or_else(|| {
                    let name = Name { text: word, span: Span::new(span.file, start, start + word.len()) };
                    let known = params.iter().map(|(name, _)| name.as_str());
                    self.report.unknown(
                        text!("parameter of this message", "un parámetro de este mensaje"),
                        name,
                        known,
                    )
                })?;
                parts.extend([Part::Text(before.into()), Part::Value(index)]);
                rest = after;
            }
            parts.push(Part::Text(rest.into()));
        }
        Ok(parts)
    }
}
