//! A stretch of a scenario's text that knows where it is.

use std::str::FromStr;

use rulepack_pbs::{Diagnostic, FileId, MentionLog, Role, Span, closest, text};
use rulepack_rules::Rules;
pub(super) use rulepack_rules::notation::is_space;

use super::{Parsed, unreadable};

/// Where to note the names that are read, and the rules that give a path's type.
#[derive(Debug, Default)]
pub(super) struct Notes<'a> {
    pub log: MentionLog,
    pub rules: Option<&'a Rules>,
}

/// It is always trimmed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Words<'s> {
    pub text: &'s str,
    pub span: Span,
    pub notes: &'s Notes<'s>,
}

impl<'s> Words<'s> {
    pub fn new(file: FileId, start: usize, text: &'s str, notes: &'s Notes<'s>) -> Self {
        let start = start + text.len() - text.trim_start_matches(is_space).len();
        let text = text.trim_matches(is_space);
        Self { text, span: Span::new(file, start, start + text.len()), notes }
    }

    /// The text, noted as a name of `kind`.
    pub fn naming(self, kind: &str) -> String {
        if self.text != "none" {
            self.notes.log.note_with(Role::Uses, || kind.into(), self.span);
            // For completion, an empty name stands for every name of the kind.
            self.notes.log.offer(self.text, kind, [""]);
        }
        self.text.into()
    }

    pub fn part(self, from: usize, to: usize) -> Self {
        Self::new(self.span.file, self.span.start as usize + from, &self.text[from..to], self.notes)
    }

    pub fn split_once(self, separator: &str) -> Option<(Self, Self)> {
        let at = self.text.find(separator)?;
        Some((self.part(0, at), self.part(at + separator.len(), self.text.len())))
    }

    /// The parts between commas. Those inside square brackets don't count.
    pub fn list(self) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut from = 0;
        let mut depth = 0;
        for (at, letter) in self.text.char_indices() {
            match letter {
                '[' => depth += 1,
                ']' => depth -= 1,
                ',' if depth <= 0 => {
                    parts.push(self.part(from, at));
                    from = at + 1;
                }
                _ => {}
            }
        }
        parts.push(self.part(from, self.text.len()));
        parts.retain(|part| !part.text.is_empty());
        parts
    }

    /// Takes the first word, if there is one.
    pub fn next(&mut self) -> Option<Self> {
        let end = self.text.find(is_space).unwrap_or(self.text.len());
        let word = self.part(0, end);
        *self = self.part(end, self.text.len());
        (end > 0).then_some(word)
    }

    pub fn word(&mut self) -> Parsed<Self> {
        self.next()
            .ok_or_else(|| unreadable(self.span, text!("a value is missing here", "aquí falta un valor")))
    }

    /// The one word that it must be.
    pub fn only(mut self) -> Parsed<Self> {
        let word = self.word()?;
        self.finished()?;
        Ok(word)
    }

    pub fn finished(self) -> Parsed<()> {
        let extra = text!("this is left over; is a comma missing?", "esto sobra; ¿falta una coma?");
        if self.text.is_empty() { Ok(()) } else { Err(unreadable(self.span, extra)) }
    }

    pub fn number<T: FromStr>(self) -> Parsed<T> {
        let not_a_number =
            |_| unreadable(self.span, text!("a whole number goes here", "aquí va un número entero"));
        self.text.parse().map_err(not_a_number)
    }

    /// A party member counted from 1, as an index.
    pub fn member(self) -> Parsed<usize> {
        let number: usize = self.number()?;
        if number == 0 {
            let message = text!("party members count from 1", "los miembros del equipo se cuentan desde 1");
            return Err(unreadable(self.span, message));
        }
        Ok(number - 1)
    }

    /// The position of a slot such as `foe2`.
    pub fn position(self) -> Parsed<usize> {
        SLOTS.iter().position(|slot| *slot == self.text).ok_or_else(|| self.not_among(&SLOTS))
    }

    pub fn not_among(self, known: &[&str]) -> Box<Diagnostic> {
        self.notes.log.offer(self.text, "key", known.iter().copied());
        let word = self.text;
        let all = known.join(", ");
        let message = text!("`{word}` is not one of: {all}", "`{word}` no está entre: {all}");
        Box::new(unreadable(self.span, message).suggest(closest(word, known.iter().copied())))
    }
}

/// The names of the slots, by position.
pub(super) const SLOTS: [&str; 6] = ["ally", "foe", "ally2", "foe2", "ally3", "foe3"];
