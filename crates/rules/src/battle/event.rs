//! What happens in a battle, as typed values. [`Battle::word`](super::Battle::word) puts one into words.

use indexmap::IndexMap;
use rulepack_lang::{self as lang, Cell, EffectId, MessageId, Shape, SiteKind, Ty};
use schemars::JsonSchema;
use serde::Serialize;

use super::board::Board;
use super::exposure::Veil;
use super::narrator::Aside;
use super::{ActiveFoe, ActiveView, SeenView, Sighting, View};

/// Something that happened, and the effect that caused it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
    /// The effect whose handler was running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Effect>,
    /// For a move being used: the positions that it goes for. It is empty for a move on its user alone, on a side or on the field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targets: Option<Vec<usize>>,
    /// For a change to a member that is on the field: its position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
    /// For a change of HP: what it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip)]
    pub(super) veil: Veil,
    #[serde(skip)]
    pub(super) asides: Vec<Aside>,
}

impl Event {
    pub(super) fn new(kind: EventKind, cause: Option<Effect>) -> Self {
        Self {
            kind,
            cause,
            targets: None,
            position: None,
            source: None,
            veil: Veil::default(),
            asides: Vec::new(),
        }
    }
}

/// What an [`Event`] reports.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// A battler began a move, having passed all that could stop it.
    MoveUsed {
        /// The battler.
        who: Value,
        /// The position that it had as it began.
        position: usize,
        /// The move.
        id: String,
    },
    /// The rules said a message.
    Message {
        /// The message's name in the rule files.
        id: String,
        /// Its values, by parameter.
        values: IndexMap<String, Value>,
    },
    /// A watched field changed: HP, a stage, the weather.
    Changed {
        /// Whose field it is.
        subject: Value,
        /// The field's name.
        field: String,
        /// The ID that picks one value of the field, such as a stat.
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<String>,
        /// What it was.
        old: Value,
        /// What it is now.
        new: Value,
    },
    /// A condition began.
    ConditionAdded {
        /// Its holder.
        subject: Value,
        /// The condition.
        id: String,
    },
    /// A condition was removed, expired or reached the end of its lifetime, or its battler is leaving.
    ConditionRemoved {
        /// Its holder.
        subject: Value,
        /// The condition.
        id: String,
    },
    /// A handler of the event's cause began. Only [`Mode::Explained`](lang::Mode::Explained) reports it.
    Handled {
        /// The hook.
        hook: String,
    },
    /// The battle begins. It is the first event, and every later one changes its view.
    #[non_exhaustive]
    Opened {
        /// The battle before anything has happened in it.
        view: Scene,
    },
    /// A battler has taken an empty slot.
    #[non_exhaustive]
    Entered {
        /// The slot's position.
        position: usize,
        /// The battler, as a view lists it under `active`. Its conditions follow, each as an event.
        active: Entrant,
    },
    /// A slot is now empty. Its battler has no HP left, or was withdrawn or caught.
    #[non_exhaustive]
    Left {
        /// The slot's position.
        position: usize,
    },
    /// Two slots of a side have exchanged their battlers. One of them may be empty.
    #[non_exhaustive]
    Swapped {
        /// The positions of the two.
        positions: [usize; 2],
    },
    /// A key of the view has changed, and no other event says so: PP, types, full HP, the outcome.
    #[non_exhaustive]
    Updated {
        /// Whose key it is.
        subject: Value,
        /// The key.
        field: String,
        /// Its whole value, as the view has it. It is left out if the view no longer has the key.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<serde_json::Value>,
    },
    /// A foe is seen for the first time. Only the events of one side have it.
    #[non_exhaustive]
    Sighted {
        /// Its place in the foe's `seen`, which is the end.
        index: usize,
        /// What is seen of it.
        sighting: Box<Sighting>,
    },
}

/// A view for whoever gets an event.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Scene {
    /// With nothing hidden.
    Whole(Box<View>),
    /// As one side sees it.
    Seen(Box<SeenView>),
}

/// A battler that comes in, for whoever gets the event.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Entrant {
    /// With nothing hidden.
    Known(Box<ActiveView>),
    /// As the other side sees it.
    Foe(Box<ActiveFoe>),
}

/// What changed a member's HP: a move that hit it, or any other effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Source {
    /// The move, or the effect.
    #[serde(flatten)]
    pub effect: Effect,
    /// For a move that hit: the position of its user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
}

/// An ID, with its kind as rule files name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct Effect {
    /// Its kind.
    pub kind: String,
    /// Its ID.
    pub id: String,
}

/// A member of a party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct MemberRef {
    /// 0 for the player's side, 1 for the other.
    pub side: usize,
    /// Its party index.
    pub index: usize,
}

/// A value in an event.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// The whole battle.
    Field,
    /// A side.
    Side(usize),
    /// A place on the field, by position.
    Slot(usize),
    /// A member of a party.
    Member(MemberRef),
    /// A member on the field.
    Battler {
        /// Its position.
        position: usize,
        /// The member that it appears to be, which a disguise can falsify.
        seems: MemberRef,
    },
    /// An ID.
    #[serde(untagged)]
    Id(Effect),
    /// True or false.
    #[serde(untagged)]
    Bool(bool),
    /// A whole number.
    #[serde(untagged)]
    Int(i64),
    /// A fraction.
    #[serde(untagged)]
    Num(f64),
    /// Nothing, or a row that is the rules' own business.
    #[serde(untagged)]
    None,
}

impl Value {
    /// The member that it is, or that it seems to be.
    pub(super) fn member(&self) -> Option<MemberRef> {
        match *self {
            Self::Member(member) | Self::Battler { seems: member, .. } => Some(member),
            _ => None,
        }
    }

    /// Its name, if it is an ID.
    pub(super) fn id(&self) -> Option<String> {
        if let Self::Id(effect) = self { Some(effect.id.clone()) } else { None }
    }
}

impl Board<'_> {
    pub fn effect(self, EffectId { kind, id }: EffectId) -> Option<Effect> {
        let program = self.rules.program();
        Some(Effect { id: program.id_name(kind, id)?.into(), kind: program.kind_name(kind).into() })
    }

    fn value(self, ty: Ty, cell: Cell) -> Value {
        match ty {
            Ty::Bool => Value::Bool(cell != 0),
            Ty::Int => Value::Int(cell),
            Ty::Num => Value::Num(f64::from_bits(cell as u64)),
            Ty::Id(kind) => self.effect(EffectId { kind, id: cell }).map_or(Value::None, Value::Id),
            Ty::Row(_) => self.subject(cell).unwrap_or(Value::None),
        }
    }

    /// A row of any table. No two tables share an address.
    fn subject(self, row: Cell) -> Option<Value> {
        let within = |table| self.rows(table).index_of(row);
        if within(self.battler.table).is_some() {
            self.battler_value(row)
        } else if within(self.member.table).is_some() {
            self.member_ref(row).map(Value::Member)
        } else if within(self.slot.table).is_some() {
            Some(Value::Slot(self.position(row)))
        } else if within(self.field.table).is_some() {
            Some(Value::Field)
        } else if within(self.known.table).is_some() {
            Some(self.value(self.known.id.ty, self.get(self.known.id, row)))
        } else {
            within(self.side.table).map(Value::Side)
        }
    }

    /// The row whose field or condition has changed. The stand-in is in no view, and only borrows its position.
    fn holder(self, row: Cell) -> Option<Value> {
        self.subject(row).filter(|_| row != self.get(self.field.stand_in, self.field_row()))
    }

    /// A battler, as the member that it seems to be.
    fn battler_value(self, row: Cell) -> Option<Value> {
        let member = match self.get(self.battler.looks_like, row) {
            0 => self.get(self.battler.member, row),
            disguise => disguise,
        };
        let seems = self.member_ref(member)?;
        Some(match self.get(self.battler.slot, row) {
            // The stand-in acts for a member that is not on the field.
            0 => Value::Member(seems),
            slot => Value::Battler { position: self.position(slot), seems },
        })
    }

    pub fn message(self, id: MessageId, cells: &[Cell]) -> EventKind {
        let message = self.rules.program().message(id);
        let mut values = IndexMap::new();
        for ((name, ty), &cell) in message.params().iter().zip(cells) {
            values.insert(name.clone(), self.value(*ty, cell));
        }
        EventKind::Message { id: message.name().into(), values }
    }

    /// The event that the language reported, unless it is of no interest outside the rules.
    pub fn event(self, event: &lang::Event<'_>) -> Option<Event> {
        let program = self.rules.program();
        let mut cause = event.cause;
        let kind = match (&program.site(event.site).kind, event.kind, event.values) {
            (&SiteKind::Say(id), _, &[who, used, slot]) if id == self.messages.used => EventKind::MoveUsed {
                who: self.subject(who)?,
                position: self.position(slot),
                id: self.id_name(self.known.id, used)?,
            },
            (SiteKind::Say(_), ..) if self.cue(event).is_some() => return None,
            (&SiteKind::Say(id), _, values) => self.message(id, values),
            (SiteKind::Changed, _, &[address, old, new]) if old != new => {
                let at = program.locate(self.cells, address)?;
                let (key, ty) = match (at.field.shape, at.within) {
                    (Shape::One, _) => (None, at.field.ty),
                    (Shape::Per(kind), id) => (program.id_name(kind, id).map(String::from), at.field.ty),
                    // A list's first cell is its length, and its elements follow.
                    (Shape::List(_), 0) => (Some("count".to_owned()), Ty::Int),
                    (Shape::List(_), place) => (Some((place - 1).to_string()), at.field.ty),
                };
                EventKind::Changed {
                    subject: self.holder(at.row)?,
                    field: at.name.into(),
                    key,
                    old: self.value(ty, old),
                    new: self.value(ty, new),
                }
            }
            (&SiteKind::Added(effect), _, &[holder]) => {
                EventKind::ConditionAdded { subject: self.holder(holder)?, id: self.effect(effect)?.id }
            }
            (&SiteKind::Removed(effect), _, &[holder]) => {
                EventKind::ConditionRemoved { subject: self.holder(holder)?, id: self.effect(effect)?.id }
            }
            (SiteKind::Handler(_, hook), lang::EventKind::Enter, _) => {
                cause = Some(event.site);
                EventKind::Handled { hook: hook.to_string() }
            }
            _ => return None,
        };
        let effect = match cause.map(|site| &program.site(site).kind) {
            Some(&SiteKind::Handler(effect, _)) => self.effect(effect),
            _ => None,
        };
        Some(Event::new(kind, effect))
    }
}
