//! Recognises the schemas of a game's PBS compiler, and the lists of names of versions before 19.
//!
//! - Nothing tracks where a Ruby class ends. It is taken to last until the next one starts.

use super::tokens::Token::{self, Arrow, Quoted, Scope, Sign, Word};
use super::tokens::before_next_register;
use crate::ParameterKind;
use crate::formats::{SLOT_KEY, Schemas};

const EVOLUTION_METHODS: &str = "evolution_methods";

/// How many tokens after `SCHEMA["Key"][2]` may hold the names that are added.
const PUSH_REACH: usize = 12;

/// The table whose names a module of constants holds, before version 19.
fn table_of_module(module: &str) -> Option<&'static str> {
    Some(match module {
        "EncounterTypes" => "encounter_types",
        "PBColors" => "colors",
        "PBEggGroups" => "egg_groups",
        "PBEnvironment" => "environments",
        "PBEvolution" => EVOLUTION_METHODS,
        "PBFieldWeather" => "map_weathers",
        "PBGenderRates" => "gender_ratios",
        "PBGrowthRates" => "growth_rates",
        "PBHabitats" => "habitats",
        "PBNatures" => "natures",
        "PBTargets" => "targets",
        _ => return None,
    })
}

/// The table whose names a schema may list beside a key.
fn table_of_key(key: &str) -> Option<&'static str> {
    Some(match key {
        "BattleUse" => "battle_uses",
        "Category" => "categories",
        "Color" => "colors",
        "Compatibility" | "EggGroups" => "egg_groups",
        "Environment" => "environments",
        "FieldUse" => "field_uses",
        "GenderRate" | "GenderRatio" => "gender_ratios",
        "GrowthRate" => "growth_rates",
        "Habitat" => "habitats",
        "Weather" => "map_weathers",
        _ => return None,
    })
}

/// What a format with no key is for. Only its letters tell, and these are the parts that games keep.
fn row_of_format(letters: &str) -> Option<&'static str> {
    if letters.starts_with("vev") {
        return Some(SLOT_KEY);
    }
    // The other rows start with a number, an ID and a name.
    let rest = letters.strip_prefix(['v', 'u', 's'])?.strip_prefix("ns")?;
    Some(if rest.contains("ee") {
        "moves"
    } else if rest.contains("usu") {
        "items"
    } else if rest.starts_with("US") {
        "trainer_types"
    } else {
        "abilities"
    })
}

/// Reads one script, token by token.
#[derive(Default)]
pub(super) struct SchemaSearch<'a> {
    /// The class or module that was last opened.
    class: &'a str,
    /// The class in `Class::SCHEMA`, which stands in for the open one until its format is read.
    named_class: Option<&'a str>,
}

impl<'a> SchemaSearch<'a> {
    /// Notes what the tokens at the start of `ahead` define.
    pub fn recognise(&mut self, ahead: &[Token<'a>], found: &mut Schemas) {
        match *ahead {
            [Word("class" | "module"), Word(outer), ref rest @ ..] => {
                self.class = if let [Scope, Word(inner), ..] = *rest { inner } else { outer };
                self.named_class = None;
                found.complete_tables.extend(table_of_module(self.class));
            }
            // `GameData::Move::SCHEMA["Key"] = [...]`
            [
                Word(class),
                Scope,
                Word("SCHEMA" | "SUB_SCHEMA"),
                Sign(b'['),
                Quoted(_),
                Sign(b']'),
                Sign(b'='),
                ..,
            ] => {
                self.named_class = Some(class);
            }
            // `SCHEMA["Key"] = [:field, "letters", ...]` or `"Key" => [:field, "letters", ...]`
            [Sign(b'['), Quoted(key), Sign(b']'), Sign(b'='), Sign(b'['), ref rest @ ..]
            | [Quoted(key), Arrow, Sign(b'['), ref rest @ ..] => self.entry(key, rest, found),
            // `SCHEMA["Key"][2].push("Name")`, and other ways of adding to the names there.
            [Sign(b'['), Quoted(key), Sign(b']'), Sign(b'['), Word("2"), Sign(b']'), ref rest @ ..] => {
                if let Some(table) = table_of_key(key) {
                    let reach = rest.len().min(PUSH_REACH);
                    for name in strings(&rest[..reach]) {
                        found.add_name(table, name);
                    }
                }
            }
            // `[0, "letters", ...]`
            [Sign(b'['), Word("0" | "nil"), Sign(b','), Quoted(letters), ref rest @ ..] => {
                row(letters, rest, found);
            }
            [
                Word("PBEvolution"),
                Sign(b'.'),
                Word("register"),
                Sign(b'('),
                Sign(b':'),
                Word(name),
                ref rest @ ..,
            ] => {
                registered_method(name, rest, found);
            }
            // `PBEvolution::Name = 40`
            [Word(module), Scope, Word(name), Sign(b'='), ref value @ ..] => {
                constant(module, name, value, found)
            }
            [Word(name), Sign(b'='), ref value @ ..] => constant(self.class, name, value, found),
            _ => {}
        }
    }

    /// `rest` starts inside the brackets of the schema's entry for `key`.
    fn entry(&mut self, key: &str, rest: &[Token], found: &mut Schemas) {
        let class = self.named_class.take().unwrap_or(self.class);
        let mut strings = strings(rest);
        let Some(letters) = strings.next().filter(|letters| is_format(letters)) else { return };
        found.add_format(key, class, letters);
        if let Some(table) = table_of_key(key) {
            for name in strings {
                found.add_name(table, name);
            }
        }
    }
}

fn is_format(text: &str) -> bool {
    let letters = text.trim_start_matches(['^', '*']);
    !letters.is_empty()
        && letters.chars().all(|letter| "bcefgimnqsuvwxy".contains(letter.to_ascii_lowercase()))
}

/// The strings from here up to the bracket that closes the present one.
fn strings<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'a str> + 't {
    let mut depth = 1;
    let inside = tokens.iter().take_while(move |token| {
        match token {
            Sign(b'[') => depth += 1,
            Sign(b']') => depth -= 1,
            _ => {}
        }
        depth > 0
    });
    inside.filter_map(|token| if let Quoted(text) = token { Some(*text) } else { None })
}

fn row(letters: &str, rest: &[Token], found: &mut Schemas) {
    let Some(row) = row_of_format(letters).filter(|_| is_format(letters)) else { return };
    found.add_format(row, "", letters);
    // The only names that the schema of a move's row spells out are the categories.
    if row == "moves" {
        for name in strings(rest) {
            found.add_name("categories", name);
        }
    }
}

/// Reads `name = value` in `module`.
fn constant(module: &str, name: &str, value: &[Token], found: &mut Schemas) {
    let Some(table) = table_of_module(module).filter(|_| name.starts_with(char::is_uppercase)) else {
        return;
    };
    match (name, value) {
        // This is the first half of `==`.
        (_, [Sign(b'='), ..]) => {}
        ("EVOPARAM", [Sign(b'['), list @ ..]) => found.parameters_by_number = numbered_parameters(list),
        ("EVONAMES" | "Names", [Sign(b'['), list @ ..]) => {
            for (number, name) in strings(list).enumerate() {
                found.add_name(table, name);
                if table == EVOLUTION_METHODS {
                    found.method_numbers.entry(name.to_owned()).or_insert(number);
                }
            }
        }
        _ => {
            found.add_name(table, name);
            if let [Word(number), ..] = value
                && let Ok(number) = number.parse()
                && table == EVOLUTION_METHODS
            {
                found.method_numbers.insert(name.to_owned(), number);
            }
        }
    }
}

fn numbered_parameters(list: &[Token]) -> Vec<ParameterKind> {
    let inside = list.iter().take_while(|token| **token != Sign(b']'));
    let numbers = inside.filter(|token| **token != Sign(b','));
    let parameter = |number: &Token| match number {
        Word("0") => ParameterKind::None,
        Word("1") => ParameterKind::Number,
        Word("2") => ParameterKind::Item,
        Word("3") => ParameterKind::Move,
        Word("4") => ParameterKind::Species,
        Word("5") => ParameterKind::Type,
        // Games give higher numbers meanings of their own.
        _ => ParameterKind::Any,
    };
    numbers.map(parameter).collect()
}

/// Reads version 18's `PBEvolution.register(:Name, { "parameterType" => :PBItems, ... })`.
fn registered_method(name: &str, rest: &[Token], found: &mut Schemas) {
    found.add_name(EVOLUTION_METHODS, name);
    let module = before_next_register(rest).windows(4).find_map(|tokens| match tokens {
        [Quoted("parameterType"), Arrow, Sign(b':'), Word(module)] => Some(*module),
        _ => None,
    });
    let parameter = match module {
        Some("PBItems") => ParameterKind::Item,
        Some("PBMoves") => ParameterKind::Move,
        Some("PBSpecies") => ParameterKind::Species,
        Some("PBTypes") => ParameterKind::Type,
        Some("PBAbilities") => ParameterKind::Ability,
        _ => ParameterKind::Any,
    };
    found.parameters_by_name.insert(name.to_owned(), parameter);
}
