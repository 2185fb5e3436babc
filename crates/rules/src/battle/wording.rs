//! Puts events into words, with the pack's own messages and names.

use rulepack_lang::MessageId;
use rulepack_pbs::Lang;

use super::{Battle, Effect, Event, EventKind, MemberRef, Value};
use crate::names::language;

/// The sentence with a capital first letter, which may come after marks such as `¡`.
fn capitalised(sentence: &str) -> String {
    let (marks, words) = sentence.split_at(sentence.find(char::is_alphanumeric).unwrap_or(0));
    let mut letters = words.chars();
    let mut result = marks.to_owned();
    if let Some(first) = letters.next() {
        result.extend(first.to_uppercase());
    }
    result + letters.as_str()
}

impl Battle {
    /// The sentence for an event that has one: a message, or a move being used.
    pub fn word(&self, event: &Event, lang: Lang) -> Option<String> {
        self.sentence(&event.kind, 0, lang)
    }

    /// The sentence as the side `reader` gets it.
    pub(super) fn sentence(&self, event: &EventKind, reader: usize, lang: Lang) -> Option<String> {
        let name = |value: &Value| self.name_for(reader, value, lang);
        let filled = match event {
            EventKind::Message { id, values } => {
                let message = self.rules.program().message_named(id)?;
                self.fill(message, values.values().map(name), lang)
            }
            EventKind::MoveUsed { who, id, .. } => {
                let used = Value::Id(Effect { kind: "Move".into(), id: id.clone() });
                self.fill(self.rules.battle.messages.used, [name(who), name(&used)], lang)
            }
            _ => return None,
        };
        Some(capitalised(&self.join_words(filled, lang)))
    }

    /// Joins the pairs of words that the message `JoinedWords` lists for the language.
    fn join_words(&self, mut sentence: String, lang: Lang) -> String {
        let pairs = self.fill(self.rules.battle.messages.joined_words, [], lang);
        for (apart, joined) in pairs.split(';').filter_map(|pair| pair.split_once('>')) {
            sentence = sentence.replace(&format!(" {} ", apart.trim()), &format!(" {} ", joined.trim()));
        }
        sentence
    }

    pub(super) fn fill(
        &self,
        message: MessageId,
        names: impl IntoIterator<Item = String>,
        lang: Lang,
    ) -> String {
        let names: Vec<String> = names.into_iter().collect();
        // A message takes cells, so each name goes by its index.
        let indexes: Vec<i64> = (0..).take(names.len()).collect();
        let name_at = |_, index: i64| names.get(index as usize).cloned().unwrap_or_default();
        self.rules.program().message(message).word(language(lang), &indexes, name_at)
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
                let message = if place % 2 == reader { messages.own_side } else { messages.foe_side };
                self.fill(message, [], lang)
            }
            Value::Id(Effect { ref kind, ref id }) => self.rules.display_name(kind, id, lang),
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Num(value) => value.to_string().replace('.', &lang.decimal_mark().to_string()),
            Value::Field | Value::None => "-".into(),
        }
    }

    /// A member's nickname, or else the name of its species.
    pub fn member_name(&self, MemberRef { side, index }: MemberRef, lang: Lang) -> String {
        let Some(entered) = self.setup.sides.get(side).and_then(|team| team.party.get(index)) else {
            return String::new();
        };
        if let Some(nickname) = &entered.name {
            return nickname.clone();
        }
        let board = self.board();
        let species = board.party(side).get(index).and_then(|&row| board.name(board.member.species, row));
        species.map(|id| self.rules.display_name("Species", &id, lang)).unwrap_or_default()
    }
}
