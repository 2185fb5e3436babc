//! Finds what one script names, by the calls that `whole_game.txt` describes.

use std::collections::HashSet;

use rulepack_maps::Script;
use rulepack_maps::ruby::{Argument, Code, Fault, Value};

use super::{Finder, Named};
use crate::game::facts::{CallPattern, Role, Slot};
use crate::game::record::Kind;

/// From this version on, events write IDs as symbols, and the modules of constants are gone.
const FIRST_WITH_SYMBOLS: u32 = 19;

/// The ID that an argument is, if it is one.
fn id_of<'a>(argument: &Argument<'a>) -> Option<&'a str> {
    match argument.value {
        Value::Symbol(id) => Some(id),
        // A string in capitals is an ID too. Any other is for a call that the game has changed, or a second use of it.
        Value::Text(id)
            if id.starts_with(char::is_uppercase) && !id.contains(|c: char| c.is_lowercase() || c == ' ') =>
        {
            Some(id)
        }
        Value::Constant { name, .. } if name.starts_with(char::is_uppercase) => Some(name),
        _ => None,
    }
}

/// Splits the arguments of a call that takes any number of foes. Each starts at an ID, or is a list of its own.
fn groups<'s, 'a>(arguments: &'s [Argument<'a>]) -> impl Iterator<Item = &'s [Argument<'a>]> {
    let starts_group =
        |next: &Argument| matches!(next.value, Value::Symbol(_) | Value::Constant { .. } | Value::List(_));
    let groups = arguments.chunk_by(move |_, next| !starts_group(next)).map(|group| match &group[0].value {
        Value::List(inside) => inside,
        _ => group,
    });
    // A lone symbol is an option of some plugin.
    groups.filter(|group| group.len() > 1)
}

impl Finder<'_> {
    pub(super) fn read_script(&mut self, script: &Script) {
        let code = Code::new(script.text());
        match code.fault() {
            Some(&Fault::Unclosed(at)) => {
                self.add(script, at..at + 1, Named::Unclosed, Role::Names).crashes = true
            }
            Some(&Fault::Unopened(at)) => {
                self.add(script, at..at + 1, Named::Unopened, Role::Names).crashes = true
            }
            _ => {}
        }

        let first_of_script = self.found.len();
        for call in code.calls() {
            let patterns = self.facts.calls.get(call.method).into_iter().flatten();
            let Some(pattern) = patterns.rev().find(|pattern| pattern.fits(&call)) else { continue };
            let arguments = code.arguments(&call);
            if pattern.repeats {
                for group in groups(&arguments) {
                    self.read_arguments(script, pattern, group);
                }
            } else {
                self.read_arguments(script, pattern, &arguments);
            }
        }

        let in_calls: HashSet<_> =
            self.found[first_of_script..].iter().map(|mention| mention.range.start).collect();
        for name in code.names().filter(|name| !in_calls.contains(&name.range.start)) {
            self.read_loose_name(script, &name);
        }
    }

    fn read_arguments(&mut self, script: &Script, pattern: &CallPattern, arguments: &[Argument]) {
        let crashes = pattern.crashes_in.contains(&self.version);
        for (index, (&slot, argument)) in pattern.slots.iter().zip(arguments).enumerate() {
            let range = argument.range.clone();
            let details = Details::after(index, pattern, arguments);
            match (slot, &argument.value) {
                (Slot::Record(kind), Value::List(elements)) => {
                    for element in elements {
                        self.read_id(script, pattern, kind, element, None);
                    }
                }
                (Slot::Record(kind), _) => {
                    self.read_id(script, pattern, kind, argument, details.level());
                    if let Some((trainer, name)) = details.trainer(argument) {
                        self.add(script, name.range.clone(), trainer, pattern.role).crashes = crashes;
                    }
                }
                (Slot::Map, &Value::Number(map)) => {
                    self.add(script, range, Named::Map(map), pattern.role).crashes = crashes
                }
                (Slot::CommonEvent, &Value::Number(number)) => {
                    self.add(script, range, Named::CommonEvent(number), pattern.role);
                }
                _ => {}
            }
        }
    }

    fn read_id(
        &mut self,
        script: &Script,
        pattern: &CallPattern,
        kind: Kind,
        argument: &Argument,
        level: Option<u32>,
    ) {
        let Some(id) = id_of(argument) else { return };
        let mut crashes = pattern.crashes_in.contains(&self.version);
        if let Value::Constant { module, .. } = argument.value {
            // Any other module is the game's own, and its constant could hold anything.
            if self.facts.modules.get(module) != Some(&kind) {
                return;
            }
            crashes |= self.version < FIRST_WITH_SYMBOLS;
        }
        let mention =
            self.add(script, argument.range.clone(), Named::Record { kind, id: id.to_owned() }, pattern.role);
        mention.level = level;
        mention.crashes = crashes;
    }

    /// Notes a name outside the known calls. A symbol counts only for the kinds that have such a record.
    fn read_loose_name(&mut self, script: &Script, name: &Argument) {
        let Some(id) = id_of(name) else { return };
        let range = name.range.clone();
        match name.value {
            Value::Constant { module, .. } => {
                let Some(&kind) = self.facts.modules.get(module) else { return };
                let is_old = self.version < FIRST_WITH_SYMBOLS;
                self.add(script, range, Named::Record { kind, id: id.to_owned() }, Role::Unknown).crashes =
                    is_old;
            }
            Value::Symbol(_) => {
                for &kind in Kind::ALL {
                    if kind.find(self.data, id).is_some() {
                        self.add(
                            script,
                            range.clone(),
                            Named::Record { kind, id: id.to_owned() },
                            Role::Unknown,
                        );
                    }
                }
            }
            _ => {}
        }
    }
}

/// The slots between one record and the next, and the arguments from the first of them on.
struct Details<'s, 'a> {
    slots: &'s [Slot],
    arguments: &'s [Argument<'a>],
}

impl<'s, 'a> Details<'s, 'a> {
    fn after(index: usize, pattern: &'s CallPattern, arguments: &'s [Argument<'a>]) -> Self {
        let later_slots = &pattern.slots[index + 1..];
        let count = later_slots.iter().take_while(|slot| !matches!(slot, Slot::Record(_))).count();
        Self { slots: &later_slots[..count], arguments: &arguments[index + 1..] }
    }

    fn get(&self, wanted: Slot) -> Option<&'s Argument<'a>> {
        self.arguments.get(self.slots.iter().position(|&slot| slot == wanted)?)
    }

    fn level(&self) -> Option<u32> {
        if let Value::Number(level) = self.get(Slot::Level)?.value { Some(level) } else { None }
    }

    /// The trainer of this type, and the argument that has its name.
    fn trainer(&self, trainer_type: &Argument) -> Option<(Named, &'s Argument<'a>)> {
        let name_argument = self.get(Slot::Name)?;
        let Value::Text(name) = name_argument.value else { return None };
        let version = match self.get(Slot::Version).map(|argument| &argument.value) {
            Some(&Value::Number(version)) => Some(version),
            None if self.slots.contains(&Slot::Version) => Some(0),
            _ => None,
        };
        let trainer_type = id_of(trainer_type)?.to_owned();
        Some((Named::Trainer { trainer_type, name: name.to_owned(), version }, name_argument))
    }
}
