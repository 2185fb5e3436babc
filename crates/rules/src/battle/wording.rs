//! Puts events into words, with the pack's own messages and names.

use rulepack_lang::MessageId;
use rulepack_pbs::Lang;

use super::{Battle, Effect, Event, EventKind, MemberRef, Value};
use crate::names::language;

impl Battle {
    /// The sentence for an event that has one: a message, or a move being used.
    pub fn word(&self, event: &Event, lang: Lang) -> Option<String> {
        self.sentence(&event.kind, 0, lang)
    }

    /// The sentence as the side `reader` gets it.
    pub(super) fn sentence(&self, event: &EventKind, reader: usize, lang: Lang) -> Option<String> {
        let worded = match event {
            EventKind::Message { id, values } => self.fill(
                self.rules.program().message_named(id)?,
                values.values().map(|value| self.name_for(reader, value, lang)),
                lang,
            ),
            EventKind::MoveUsed { who, id, .. } => {
                let used = Value::Id(Effect { kind: "Move".into(), id: id.clone() });
                self.fill(
                    self.rules.battle.messages.used,
                    [who, &used].map(|value| self.name_for(reader, value, lang)),
                    lang,
                )
            }
            _ => return None,
        };
        let worded = if lang == Lang::Es {
            worded.replace(" de el ", " del ").replace(" a el ", " al ")
        } else {
            worded
        };
        let (lead, rest) = worded.split_at(worded.find(char::is_alphanumeric).unwrap_or(0));
        let mut letters = rest.chars();
        Some(
            lead.chars()
                .chain(letters.next().into_iter().flat_map(char::to_uppercase))
                .chain(letters)
                .collect(),
        )
    }

    fn fill(&self, message: MessageId, names: impl IntoIterator<Item = String>, lang: Lang) -> String {
        let names: Vec<String> = names.into_iter().collect();
        let places: Vec<i64> = (0..).take(names.len()).collect();
        let message = self.rules.program().message(message);
        message
            .word(language(lang), &places, |_, place| names.get(place as usize).cloned().unwrap_or_default())
    }

    /// What messages call a value.
    pub fn name_of(&self, value: &Value, lang: Lang) -> String {
        self.name_for(0, value, lang)
    }

    pub(super) fn name_for(&self, reader: usize, value: &Value, lang: Lang) -> String {
        let messages = &self.rules.battle.messages;
        match *value {
            Value::Member(member) | Value::Battler { seems: member, .. } if member.side == reader => {
                self.member_name(member, lang)
            }
            Value::Member(member) | Value::Battler { seems: member, .. } => {
                self.fill(messages.foe_name, [self.member_name(member, lang)], lang)
            }
            Value::Side(place) | Value::Slot(place) => {
                self.fill(if place % 2 == reader { messages.own_side } else { messages.foe_side }, [], lang)
            }
            Value::Id(Effect { ref kind, ref id }) => self.rules.display_name(kind, id, lang),
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Num(value) => value.to_string(),
            Value::Field | Value::None => "-".into(),
        }
    }

    /// A member's nickname, or else the name of its species.
    pub fn member_name(&self, MemberRef { side, index }: MemberRef, lang: Lang) -> String {
        let board = self.board();
        let nickname = self.setup.sides.get(side).and_then(|team| team.party.get(index)?.name.clone());
        let species = || board.name(board.member.species, *board.party(side).get(index)?);
        nickname
            .or_else(|| species().map(|id| self.rules.display_name("Species", &id, lang)))
            .unwrap_or_default()
    }
}
