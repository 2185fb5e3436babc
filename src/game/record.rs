//! One record of any of the kinds that events and other records name.

use rulepack_base::{Span, Text, text};
use rulepack_pbs::{Ability, Data, Id, Item, Move, Nature, Ribbon, Species, Trainer, TrainerType, Type};

/// A record, by its kind and its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Record {
    pub kind: Kind,
    index: u16,
}

macro_rules! kinds {
    ($($kind:ident: $table:ident,)*) => {
        /// A kind of record. Where one name fits several kinds, the first is taken.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Kind {
            $($kind,)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// Its name in rule files and in `whole_game.txt`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($kind),)*
                }
            }

            /// Its table in an export.
            pub fn table(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($table),)*
                }
            }

            /// The record with exactly this ID.
            pub fn find(self, data: &Data, id: &str) -> Option<Record> {
                match self {
                    $(Self::$kind => data.$table.find(id).map(Record::from),)*
                }
            }

            /// Every record of this kind, in order.
            pub fn records(self, data: &Data) -> impl Iterator<Item = Record> + use<> {
                let count = match self {
                    $(Self::$kind => data.$table.len(),)*
                };
                (0..count as u16).map(move |index| Record { kind: self, index })
            }
        }

        impl Record {
            pub fn id(self, data: &Data) -> &str {
                match self.kind {
                    $(Kind::$kind => data.$table.key(self.typed()),)*
                }
            }

            /// Where it is defined. A record that only scripts define has no place.
            pub fn header(self, data: &Data) -> Option<Span> {
                match self.kind {
                    $(Kind::$kind => data.$table[self.typed()].origin.header,)*
                }
            }

            fn written_name(self, data: &Data) -> &str {
                match self.kind {
                    $(Kind::$kind => &data.$table[self.typed()].name,)*
                }
            }
        }

        $(impl From<Id<$kind>> for Record {
            fn from(id: Id<$kind>) -> Self {
                Self { kind: Kind::$kind, index: id.index() as u16 }
            }
        })*
    };
}

kinds! {
    Species: species,
    Item: items,
    Move: moves,
    Ability: abilities,
    Type: types,
    TrainerType: trainer_types,
    Trainer: trainers,
    Nature: natures,
    Ribbon: ribbons,
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    pub fn of_table(table: &str) -> Option<Self> {
        let table = if table == "forms" { "species" } else { table };
        Self::ALL.iter().copied().find(|kind| kind.table() == table)
    }

    /// One such record. The Spanish has its article.
    pub fn noun(self) -> Text {
        match self {
            Self::Species => text!("species", "la especie"),
            Self::Item => text!("item", "el objeto"),
            Self::Move => text!("move", "el movimiento"),
            Self::Ability => text!("ability", "la habilidad"),
            Self::Type => text!("type", "el tipo"),
            Self::TrainerType => text!("trainer type", "el tipo de entrenador"),
            Self::Trainer => text!("trainer", "el entrenador"),
            Self::Nature => text!("nature", "la naturaleza"),
            Self::Ribbon => text!("ribbon", "la cinta"),
        }
    }
}

impl Record {
    /// Its ID in its own registry. The caller has looked at its kind.
    pub fn typed<T>(self) -> Id<T> {
        Id::from_index(self.index)
    }

    /// What players call it.
    pub fn name(self, data: &Data) -> String {
        let written = self.written_name(data);
        let name = if written.is_empty() { self.id(data) } else { written };
        match self.kind {
            Kind::Species => {
                let species = &data.species[self.typed()];
                match &species.form_name {
                    _ if species.form == 0 => name.to_owned(),
                    Some(form_name) if form_name.contains(name) => form_name.clone(),
                    Some(form_name) => format!("{name} ({form_name})"),
                    None => format!("{name} ({})", species.form),
                }
            }
            Kind::Trainer => {
                let name = crate::trainers::name(data, self.typed());
                match data.trainers[self.typed()].version {
                    0 => name,
                    version => format!("{name} ({version})"),
                }
            }
            _ => name.to_owned(),
        }
    }

    /// Whether it is one of a rule set's own moves, which are no part of the game.
    pub fn is_hidden(self, data: &Data) -> bool {
        self.kind == Kind::Move && data.moves[self.typed()].hidden
    }
}
