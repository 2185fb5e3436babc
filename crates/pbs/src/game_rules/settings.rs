//! Works out a game's settings in load order, and the constants that they change.
//!
//! - A setting keeps the value that it had when its line ran. If a plugin changes the generation later, the
//!   switches that depend on it stay as they were, as they do in the game.

use std::collections::HashMap;
use std::mem::discriminant;

use indexmap::IndexMap;

use super::declaration::{Declaration, Entry};
use super::ruby::{Value, evaluate};
use crate::scripts::{is_constant, words};
use crate::syntax::{self, Body};
use crate::{GamePlace, GameRules, GameSetting, Layer, Scripts, SettingStatus, Stack, Version};

/// What all the layers declare. A later layer replaces what an earlier one says of the same name.
#[derive(Default)]
struct Declared<'a> {
    settings: IndexMap<&'a str, &'a (Entry, bool)>,
    /// Each constant, and the layer that declares it.
    constants: IndexMap<&'a str, (&'a Entry, usize)>,
    defaults: Vec<&'a Entry>,
}

impl<'a> Declared<'a> {
    fn new(declarations: &'a [(usize, Declaration)], version: Version) -> Self {
        let mut all = Self::default();
        for (layer, declaration) in declarations {
            for setting in &declaration.settings {
                let name = &setting.0.key;
                all.defaults.retain(|default| default.key != *name);
                all.settings.insert(name, setting);
            }
            for constant in &declaration.constants {
                all.constants.insert(&constant.key, (constant, *layer));
            }
            let defaults = declaration.defaults.iter().filter(|(versions, _)| versions.contains(&version));
            all.defaults.extend(defaults.map(|(_, default)| default));
        }
        all
    }
}

/// The last value that a game gives a setting.
struct Given<'a> {
    /// There is none if it cannot be read.
    value: Option<Value>,
    code: &'a str,
    place: GamePlace,
}

type GivenSettings<'a> = HashMap<&'a str, Given<'a>>;

fn value_of(code: &str, given: &GivenSettings) -> Option<Value> {
    evaluate(code, &|name| given.get(name)?.value.clone())
}

/// Fills in the settings of `rules`, and gives a line for each constant that they change.
pub(super) fn apply(
    stack: &Stack,
    declarations: &[(usize, Declaration)],
    scripts: &[Option<Scripts>],
    rules: &mut GameRules,
) -> String {
    let games = stack.layers.iter().filter(|layer| !layer.built_in);
    let version = games.map(|game| game.version).min().unwrap_or(Version::V21);
    let declared = Declared::new(declarations, version);
    if declared.settings.is_empty() {
        return String::new();
    }
    let mut given = GivenSettings::new();
    for scripts in scripts.iter().flatten() {
        run_assignments(scripts, version, &mut given);
        let damaged = scripts.loaded().files.iter().filter(|file| file.is_damaged);
        rules.unread_scripts.extend(damaged.map(|file| file.shown.clone()));
    }
    add_defaults(&declared.defaults, &mut given);

    let overrides = overrides(stack, &declared);
    let mut in_force: HashMap<&str, Value> = HashMap::new();
    for (&name, (entry, in_battle)) in &declared.settings {
        let Some(usual) = evaluate(&entry.value, &|other| in_force.get(other).cloned()) else { continue };
        let Some(own) = given.get(name) else {
            in_force.insert(name, usual);
            continue;
        };
        let value = own.value.clone().and_then(|value| of_same_type(value, &usual));
        let constants = declared.constants.values().filter(|(constant, _)| constant.mentions(name));
        let constants: Vec<_> = constants.map(|(constant, _)| constant.key.clone()).collect();
        let overridden: Vec<_> = constants.iter().filter_map(|key| overrides.get(key.as_str())).collect();
        let status = match &value {
            _ if !constants.is_empty() && overridden.len() == constants.len() => SettingStatus::Overridden,
            // The usual expression over a setting that cannot be read. That setting is the one to tell of.
            None if is_same_code(own.code, &entry.value) => SettingStatus::Usual,
            None => SettingStatus::Unread,
            Some(value) if *value == usual => SettingStatus::Usual,
            Some(_) if constants.is_empty() => SettingStatus::NotModelled,
            Some(_) => SettingStatus::Applied,
        };
        rules.settings.push(GameSetting {
            name: name.to_owned(),
            value: value.as_ref().map(Value::to_json).unwrap_or_default(),
            usual: usual.to_json(),
            status,
            place: own.place.clone(),
            overridden_at: overridden.first().map(|&place| place.clone()),
            constants,
            in_battle: *in_battle,
        });
        in_force.insert(name, value.unwrap_or(usual));
    }

    let mut lines = String::new();
    for (name, (constant, _)) in declared.constants.iter().filter(|(name, _)| !overrides.contains_key(*name))
    {
        let mut applied = rules.settings.iter().filter(|setting| setting.status == SettingStatus::Applied);
        if let Some(cause) = applied.find(|setting| constant.mentions(&setting.name)) {
            let place = cause.place.to_string().replace(char::is_control, " ");
            lines += &format!("{name} = {}  # {place}\n", with_values(&constant.value, &in_force));
        }
    }
    lines
}

fn run_assignments<'a>(scripts: &'a Scripts, version: Version, given: &mut GivenSettings<'a>) {
    // Since version 19 the game looks for its settings only in the module. One of them may use any constant.
    let mut globals = GivenSettings::new();
    for (place, assignment) in scripts.loaded().assignments() {
        let code = assignment.value.as_deref().unwrap_or_default();
        let value = evaluate(code, &|name| given.get(name).or(globals.get(name))?.value.clone());
        let is_setting = !assignment.is_global || version < Version::V19;
        let scope = if is_setting { &mut *given } else { &mut globals };
        scope.insert(&assignment.name, Given { value, code, place: place.to_place() });
    }
}

fn add_defaults<'a>(defaults: &[&'a Entry], given: &mut GivenSettings<'a>) {
    for default in defaults {
        let mut inputs = words(&default.value).filter(|word| is_constant(word));
        if given.contains_key(default.key.as_str()) || !inputs.all(|input| given.contains_key(input)) {
            continue;
        }
        // A setting that had another name in this version is shown at the line of that name.
        let input = words(&default.value).find_map(|word| given.get(word));
        let place = input.map_or(&default.place, |input| &input.place).clone();
        let value = value_of(&default.value, given);
        given.insert(&default.key, Given { value, code: &default.value, place });
    }
}

/// The game uses a switch only as a condition, so any value will do for one.
fn of_same_type(value: Value, usual: &Value) -> Option<Value> {
    match usual {
        Value::Bool(_) => Some(Value::Bool(value.is_true())),
        _ => (discriminant(&value) == discriminant(usual)).then_some(value),
    }
}

fn is_same_code(first: &str, second: &str) -> bool {
    let counts = |sign: &char| !sign.is_whitespace() && !matches!(sign, '(' | ')');
    first.chars().filter(counts).eq(second.chars().filter(counts))
}

/// `code` with the value of each setting in place of its name.
fn with_values(code: &str, values: &HashMap<&str, Value>) -> String {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut text = String::new();
    for piece in code.split_inclusive(|letter| !is_in_word(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        match values.get(word) {
            Some(value) => text += &format!("{value}{}", &piece[word.len()..]),
            None => text += piece,
        }
    }
    text
}

/// For each declared constant that a layer above its declaration sets, the last line that does.
fn overrides<'a>(stack: &Stack, declared: &Declared<'a>) -> HashMap<&'a str, GamePlace> {
    let mut found = HashMap::new();
    let lowest = declared.constants.values().map(|&(_, layer)| layer).min().unwrap_or(usize::MAX);
    for (index, layer) in stack.layers.iter().enumerate().filter(|&(index, _)| index > lowest) {
        for (key, place) in constants_set_by(layer, stack) {
            if let Some((&name, &(_, declared_in))) = declared.constants.get_key_value(key)
                && index > declared_in
            {
                found.insert(name, place);
            }
        }
    }
    found
}

fn constants_set_by<'s>(layer: &Layer, stack: &'s Stack) -> Vec<(&'s str, GamePlace)> {
    const HEADER: &str = "Constants";
    let mut found = Vec::new();
    for &file in layer.rule_files.iter().filter(|&&file| stack.sources.text(file).contains(HEADER)) {
        let mut is_in_section = false;
        for (line, number) in syntax::lines(stack.sources.text(file)).zip(1..) {
            match line.body {
                Body::Header { inside } if line.indent.is_empty() => is_in_section = inside.trim() == HEADER,
                Body::Entry { key, .. } if is_in_section => {
                    found.push((key, GamePlace::at_line(stack.sources.path(file), number)));
                }
                _ => {}
            }
        }
    }
    found
}
