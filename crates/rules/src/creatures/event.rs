//! What the rules say about a creature, as values and as a sentence.

use indexmap::IndexMap;
use rulepack_lang::{self as lang, Cell, Dice, EventKind, MessageId, Site, SiteKind, Ty, World};
use rulepack_pbs::Lang;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Creature;
use crate::Rules;
use crate::names::language;

/// Something that happened to a creature, or the reason why nothing would.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureEvent {
    /// The name of the rules' message, which a game can branch on.
    pub id: String,
    /// The message's values, by parameter: numbers, `true` or `false`, and IDs. A creature is given by its species.
    pub values: IndexMap<String, Value>,
    /// The message as a sentence.
    pub text: String,
}

/// Rolls the dice, and words each message as it is said, while a creature is still what the message is about.
pub(super) struct Listener<'a> {
    pub rules: &'a Rules,
    pub dice: &'a mut dyn Dice,
    pub lang: Lang,
    /// The record of each row of `Member`, for its nickname.
    pub members: Vec<&'a Creature>,
    pub events: Vec<CreatureEvent>,
}

impl Dice for Listener<'_> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.dice.roll(n, site)
    }
}

impl World for Listener<'_> {
    fn event(&mut self, event: lang::Event<'_>, cells: &[Cell]) {
        if event.kind == EventKind::Emit
            && let SiteKind::Say(message) = self.rules.program().site(event.site).kind
        {
            self.events.push(self.worded(message, event.values, cells));
        }
    }
}

impl Listener<'_> {
    fn worded(&self, id: MessageId, said: &[Cell], cells: &[Cell]) -> CreatureEvent {
        let message = self.rules.program().message(id);
        let mut values = IndexMap::new();
        for ((name, ty), &cell) in message.params().iter().zip(said) {
            values.insert(name.clone(), self.value(*ty, cell, cells));
        }
        let text = message.word(language(self.lang), said, |ty, cell| self.name(ty, cell, cells));
        CreatureEvent { id: message.name().to_owned(), values, text }
    }

    /// A member stands for its species, and a known move for the move.
    fn plain(&self, ty: Ty, cell: Cell, cells: &[Cell]) -> (Ty, Cell) {
        let layout = &self.rules.battle;
        let field = match ty {
            Ty::Row(table) if table == layout.member.table => layout.member.species,
            Ty::Row(table) if table == layout.known.table => layout.known.id,
            _ => return (ty, cell),
        };
        (field.ty, field.get(cells, cell))
    }

    fn value(&self, ty: Ty, cell: Cell, cells: &[Cell]) -> Value {
        match self.plain(ty, cell, cells) {
            (Ty::Bool, cell) => (cell != 0).into(),
            (Ty::Int, cell) => cell.into(),
            (Ty::Num, cell) => f64::from_bits(cell as u64).into(),
            (Ty::Id(kind), id) => self.rules.program().id_name(kind, id).into(),
            (Ty::Row(_), _) => Value::Null,
        }
    }

    fn name(&self, ty: Ty, cell: Cell, cells: &[Cell]) -> String {
        if let Some(nickname) = self.nickname(ty, cell, cells) {
            return nickname.to_owned();
        }
        match (self.plain(ty, cell, cells).0, self.value(ty, cell, cells)) {
            (Ty::Id(kind), Value::String(id)) => {
                self.rules.display_name(self.rules.program().kind_name(kind), &id, self.lang)
            }
            (_, Value::Null) => "-".to_owned(),
            (_, number) => number.to_string().replace('.', &self.lang.decimal_mark().to_string()),
        }
    }

    fn nickname(&self, ty: Ty, row: Cell, cells: &[Cell]) -> Option<&str> {
        let table = self.rules.battle.member.table;
        if ty != Ty::Row(table) {
            return None;
        }
        let index = self.rules.program().rows(cells, table).index_of(row)?;
        self.members.get(index)?.name.as_deref()
    }
}
