//! Reads one line of `[Calls]`, such as `$bag.add(Item) crashes from 19`.

use std::ops::Range;

use rulepack_base::text;
use rulepack_maps::ruby::Call;

use super::{BadLine, one_of, versions};
use crate::game::record::Kind;

/// What an event does with a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Gives,
    Sells,
    Trades,
    Makes,
    WildBattle,
    TrainerBattle,
    /// A trainer joins the player.
    Partner,
    Teaches,
    Names,
    /// It asks whether the record exists.
    Asks,
    /// It takes the player to a map, or calls a common event.
    Leads,
    /// The ID stands outside any known call, so it may be doing any of these.
    Unknown,
}

const ROLES: [(&str, Role); 11] = [
    ("Gives", Role::Gives),
    ("Sells", Role::Sells),
    ("Trades", Role::Trades),
    ("Makes", Role::Makes),
    ("WildBattle", Role::WildBattle),
    ("TrainerBattle", Role::TrainerBattle),
    ("Partner", Role::Partner),
    ("Teaches", Role::Teaches),
    ("Names", Role::Names),
    ("Asks", Role::Asks),
    ("Leads", Role::Leads),
];

impl Role {
    pub(super) fn read(word: &str) -> Result<Self, BadLine> {
        let found = ROLES.iter().find(|(name, _)| *name == word);
        found.map(|&(_, role)| role).ok_or_else(|| {
            let headers = ROLES.map(|(name, _)| format!("[Calls,{name}]"));
            one_of(&headers.each_ref().map(String::as_str))
        })
    }
}

/// What one argument is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// An ID, or a list of them.
    Record(Kind),
    /// The level of the species before it.
    Level,
    /// The name of a trainer of the type before it.
    Name,
    /// That trainer's version.
    Version,
    Map,
    CommonEvent,
    Other,
}

const SLOTS: [(&str, Slot); 6] = [
    ("Level", Slot::Level),
    ("Name", Slot::Name),
    ("Version", Slot::Version),
    ("Map", Slot::Map),
    ("CommonEvent", Slot::CommonEvent),
    ("_", Slot::Other),
];

impl Slot {
    pub(super) fn read(word: &str) -> Result<Self, BadLine> {
        // A trainer has no ID of its own. It is a type, a name and a version.
        let kinds = Kind::ALL.iter().filter(|&&kind| kind != Kind::Trainer);
        let known: Vec<_> = kinds.map(|&kind| (kind.name(), Self::Record(kind))).chain(SLOTS).collect();
        let found = known.iter().find(|(name, _)| *name == word);
        found
            .map(|&(_, slot)| slot)
            .ok_or_else(|| one_of(&Vec::from_iter(known.iter().map(|&(name, _)| name))))
    }
}

/// One call that names records.
#[derive(Clone, Debug)]
pub(crate) struct CallPattern {
    /// `*` stands for any.
    receiver: Option<String>,
    assigns: bool,
    pub role: Role,
    pub slots: Vec<Slot>,
    /// The slots may come again, with or without the brackets of a list around each group.
    pub repeats: bool,
    /// The versions in which a missing record stops the game.
    pub crashes_in: Range<u32>,
}

impl CallPattern {
    /// The method's name, and the pattern.
    pub(super) fn read(line: &str, role: Role) -> Result<(String, Self), BadLine> {
        let (rest, stated_versions) = versions(line);
        let (call, crashes_in) = match rest.strip_suffix("crashes") {
            Some(call) => (call.trim_end(), stated_versions),
            None => (line, 0..0),
        };
        let in_brackets = call.strip_suffix(')').and_then(|call| call.split_once('('));
        let (name, arguments) = in_brackets.or(call.split_once('=')).ok_or_else(example)?;
        let (receiver, method) = match name.trim().rsplit_once('.') {
            // Only the last word before the dot is compared, so `GameData::Item` and `Item` are the same.
            Some((path, method)) => (path.rsplit(['.', ':']).next().map(String::from), method),
            None => (None, name.trim()),
        };
        if method.is_empty() || method.contains(char::is_whitespace) {
            return Err(example());
        }

        let mut words: Vec<_> = arguments.split(',').map(str::trim).collect();
        let repeats = words.pop_if(|last| *last == "...").is_some();
        let slots = words.into_iter().map(Slot::read).collect::<Result<_, _>>()?;
        let pattern = Self { receiver, assigns: in_brackets.is_none(), role, slots, repeats, crashes_in };
        Ok((method.to_owned(), pattern))
    }

    /// Whether it describes a call of its method.
    pub fn fits(&self, call: &Call) -> bool {
        let has_receiver = match self.receiver.as_deref() {
            Some("*") => call.receiver.is_some(),
            // Old games call every function through `Kernel`.
            None => matches!(call.receiver, None | Some("Kernel")),
            receiver => receiver == call.receiver,
        };
        has_receiver && self.assigns == call.assigns
    }
}

fn example() -> BadLine {
    BadLine(text!(
        "write a call as `myGift(Species, Level)`, with `crashes` after it if a missing record stops the game",
        "escribe una llamada como `miRegalo(Species, Level)`, seguida de `crashes` si el juego se cierra cuando falta el registro"
    ))
}
