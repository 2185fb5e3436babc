//! Recognises the ways in which scripts define function codes, flags, keys, names and limits.
//!
//! - Each pattern looks a bounded way ahead, so time and memory grow in proportion to the text.

use std::collections::BTreeSet;

use super::Scripts;
use super::schemas::SchemaSearch;
use super::tokens::Token::{self, Arrow, Quoted, Scope, Sign, Word};
use super::tokens::{before_next_register, is_word, tokens};
use crate::ParameterKind;

/// How many tokens a pattern may span.
const REACH: usize = 256;
/// How many tokens are held at once.
const BATCH: usize = 64 * REACH;

/// The classes under `GameData` that scripts register names with, and the table of each.
const REGISTRIES: [(&str, &str); 13] = [
    ("BodyColor", "colors"),
    ("BodyShape", "shapes"),
    ("EggGroup", "egg_groups"),
    ("EncounterType", "encounter_types"),
    ("Environment", "environments"),
    ("Evolution", "evolution_methods"),
    ("GenderRatio", "gender_ratios"),
    ("GrowthRate", "growth_rates"),
    ("Habitat", "habitats"),
    ("Nature", "natures"),
    ("Stat", "stats"),
    ("Target", "targets"),
    ("Weather", "map_weathers"),
];

/// The key in `limits.txt` that a constant sets.
fn limit_of(constant: &str) -> Option<&'static str> {
    Some(match constant {
        "MAXIMUM_LEVEL" | "MAXIMUMLEVEL" => "MaxLevel",
        "IV_STAT_LIMIT" => "MaxIV",
        "EV_STAT_LIMIT" | "EVSTATLIMIT" => "MaxEV",
        "EV_LIMIT" | "EVLIMIT" => "MaxTotalEV",
        "MAX_MOVES" => "MaxMoves",
        "MAX_PARTY_SIZE" => "MaxParty",
        "MAX_NAME_SIZE" => "MaxNickname",
        _ => return None,
    })
}

/// Adds a name. It is copied only if it is new, since most names come many times.
fn note(set: &mut BTreeSet<String>, name: &str) {
    if !name.is_empty() && !set.contains(name) {
        set.insert(name.to_owned());
    }
}

impl Scripts {
    pub(super) fn scan(&mut self, text: &str, is_plugin: bool) {
        let mut stream = tokens(text);
        let mut held = Vec::new();
        let mut schema_search = SchemaSearch::default();
        loop {
            held.extend(stream.by_ref().take(BATCH));
            // The last tokens wait for the next batch, so that no pattern is cut in two.
            let ready = if held.len() < BATCH { held.len() } else { held.len() - REACH };
            if ready == 0 {
                return;
            }
            for at in 0..ready {
                let ahead = &held[at..held.len().min(at + REACH)];
                self.recognise_definition(ahead, is_plugin);
                self.recognise_word(ahead);
                schema_search.recognise(ahead, &mut self.schemas);
            }
            held.drain(..ready);
        }
    }

    /// Notes the class, name, limit or key that the tokens at the start of `ahead` define.
    fn recognise_definition(&mut self, ahead: &[Token], is_plugin: bool) {
        match *ahead {
            [Word("class"), ref rest @ ..] => self.class(rest, is_plugin),
            [Word("Move"), Scope, Word(name), Sign(b'='), ..] => note(&mut self.classes, name),
            [Word(class), Sign(b'.'), Word("register"), ref rest @ ..] => self.register(class, rest),
            [Word("BAG_MAX_POCKET_SIZE"), ref rest @ ..] => self.pockets(rest),
            [Word(constant), Sign(b'='), Word(number), ..] if constant.starts_with(char::is_uppercase) => {
                let Ok(number) = number.replace('_', "").parse() else { return };
                match limit_of(constant) {
                    Some(key) => self.raise(key, number),
                    // A plugin says which pocket is its own.
                    None if constant.ends_with("_POCKET") && self.limits.contains_key("Pockets") => {
                        self.raise("Pockets", number);
                    }
                    None => {}
                }
            }
            // `SCHEMA["Key"] = [...]` or `"Key" => [...]`
            [Sign(b'['), Quoted(key), Sign(b']'), Sign(b'='), Sign(b'['), ..]
            | [_, Quoted(key), Arrow, Sign(b'['), ..] => {
                note(&mut self.schema_keys, key);
                note(&mut self.keys, key);
            }
            // `values["Key"]` or `when "Key"`
            [Sign(b'['), Quoted(key), Sign(b']'), ..] | [Word("when"), Quoted(key), ..] => {
                note(&mut self.keys, key);
            }
            _ => {}
        }
    }

    /// Notes a word that the scripts could be comparing with a flag or a function code.
    fn recognise_word(&mut self, ahead: &[Token]) {
        match *ahead {
            // The start of a string or of a regular expression: `"Name"`, `"Name_#{x}"`, `/^Name_(\d+)$/`.
            [Quoted(start), ..] | [Sign(b'/' | b'^' | b'|'), Word(start), ..] => {
                let end = start.bytes().position(|byte| !is_word(byte)).unwrap_or(start.len());
                if end == start.len() || start[end..].starts_with(['#', '{']) {
                    note(&mut self.words, start[..end].trim_end_matches('_'));
                }
            }
            [Word("has_flag"), Sign(b'?'), Sign(b'('), Sign(b':'), Word(flag), ..] => {
                note(&mut self.words, flag)
            }
            // An ID, which a flag may hold for the scripts to look up.
            [Sign(b':'), Word(id), ..] if id.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                note(&mut self.words, id)
            }
            // A list of words: `%w[One Two]`.
            [Sign(b'%'), Word("w" | "W" | "i"), Sign(b'[' | b'(' | b'{'), ref rest @ ..] => {
                for token in rest {
                    let Word(word) = token else { break };
                    note(&mut self.words, word);
                }
            }
            _ => {}
        }
    }

    /// Of two values for one limit, the higher counts: which of them the game ends up with is not known.
    fn raise(&mut self, key: &'static str, number: u32) {
        if number > 0 {
            let limit = self.limits.entry(key).or_default();
            *limit = number.max(*limit);
        }
    }

    /// Counts the pockets that a script lists or adds.
    fn pockets(&mut self, rest: &[Token]) {
        match rest {
            [Sign(b'='), Sign(b'['), list @ ..] => {
                let sizes = list.iter().take_while(|token| **token != Sign(b']'));
                self.raise("Pockets", sizes.filter(|token| matches!(token, Word(_))).count() as u32);
            }
            [Sign(b'.'), Word("push" | "insert"), ..] | [Sign(b'<'), Sign(b'<'), ..] => {
                self.added_pockets += 1
            }
            _ => {}
        }
    }

    /// A class is a function code if it, or the class that it extends, is named after moves.
    fn class(&mut self, rest: &[Token], is_plugin: bool) {
        let (own, rest) = path(rest);
        let parent = if let [Sign(b'<'), rest @ ..] = rest { path(rest).0 } else { &[] };
        let [outer @ .., Word(name)] = own else { return };
        let is_about_moves = |token: &Token| matches!(token, Word(word) if word.contains("Move"));
        if let Some(code) = name.strip_prefix("PokeBattle_Move_") {
            note(&mut self.classes, code);
        } else if outer.iter().chain(parent).any(is_about_moves) {
            note(&mut self.classes, name);
        } else {
            // A plugin's own namespace may hold effects too.
            note(&mut self.words, name);
        }
        // Only the engine has the class for a move whose effect is not written.
        let is_fallback = *name == "PokeBattle_UnimplementedMove"
            || *name == "Unimplemented" && parent.iter().any(is_about_moves);
        self.has_engine |= is_fallback && !is_plugin;
    }

    /// Reads `Class.register({ :id => :Name, ... })`.
    fn register(&mut self, class: &str, rest: &[Token]) {
        let Some(&(_, table)) = REGISTRIES.iter().find(|(known, _)| *known == class) else { return };
        let rest = before_next_register(rest);
        let Some([Sign(b':'), Word(name) | Quoted(name), ..]) = option(rest, "id") else {
            self.has_computed_names = true;
            return;
        };
        self.has_computed_names |= !name.bytes().all(is_word);
        note(self.names.entry(table).or_default(), name);
        if class == "Evolution" {
            let parameter = match option(rest, "parameter") {
                Some([Word("Integer"), ..]) => ParameterKind::Number,
                Some([Word("String"), ..]) => ParameterKind::Text,
                Some([Sign(b':'), Word("Move"), ..]) => ParameterKind::Move,
                Some([Sign(b':'), Word("Type"), ..]) => ParameterKind::Type,
                Some([Sign(b':'), Word("Item"), ..]) => ParameterKind::Item,
                Some([Sign(b':'), Word("Species"), ..]) => ParameterKind::Species,
                Some([Sign(b':'), Word("Ability"), ..]) => ParameterKind::Ability,
                _ => ParameterKind::Any,
            };
            self.methods.insert((*name).to_owned(), parameter);
        }
    }
}

/// The tokens of `A::B::C` at the start, and the rest.
fn path<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    let mut end = usize::from(matches!(tokens, [Word(_), ..]));
    while let [Scope, Word(_), ..] = tokens[end..] {
        end += 2;
    }
    tokens.split_at(end)
}

/// What follows `:key =>` or `key:`.
fn option<'t, 'a>(tokens: &'t [Token<'a>], key: &str) -> Option<&'t [Token<'a>]> {
    (0..tokens.len()).find_map(|at| match &tokens[at..] {
        [Sign(b':'), Word(word), Arrow, value @ ..]
        | [Sign(b'{' | b'(' | b','), Word(word), Sign(b':'), value @ ..] => (*word == key).then_some(value),
        _ => None,
    })
}
