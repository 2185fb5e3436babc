//! Puts events into words, with the pack's own messages and names.

use rulepack_lang::MessageId;
use rulepack_pbs::Lang;

use super::{Battle, Effect, Event, EventKind, Language, MemberRef, Value};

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
        self.word_in(event, &lang.into())
    }

    /// As [`word`](Self::word), in any language of the pack.
    pub fn word_in(&self, event: &Event, language: &Language) -> Option<String> {
        self.sentence(&event.kind, 0, language)
    }

    /// The sentence as the side `reader` gets it.
    pub(super) fn sentence(&self, event: &EventKind, reader: usize, language: &Language) -> Option<String> {
        let name = |value: &Value| self.name_for(reader, value, language);
        let filled = match event {
            EventKind::Message { id, values } => {
                let message = self.rules.program().message_named(id)?;
                self.fill(message, values.values().map(name), language)
            }
            EventKind::MoveUsed { who, id, .. } => {
                let used = Value::Id(Effect { kind: "Move".into(), id: id.clone() });
                self.fill(self.rules.battle.messages.used, [name(who), name(&used)], language)
            }
            _ => return None,
        };
        Some(capitalised(&self.join_words(filled, language)))
    }

    /// Joins the pairs of words that the message `JoinedWords` lists for the language.
    fn join_words(&self, mut sentence: String, language: &Language) -> String {
        let pairs = self.fill(self.rules.battle.messages.joined_words, [], language);
        for (apart, joined) in pairs.split(';').filter_map(|pair| pair.split_once('>')) {
            sentence = sentence.replace(&format!(" {} ", apart.trim()), &format!(" {} ", joined.trim()));
        }
        sentence
    }

    pub(super) fn fill(
        &self,
        message: MessageId,
        names: impl IntoIterator<Item = String>,
        language: &Language,
    ) -> String {
        let names: Vec<String> = names.into_iter().collect();
        // A message takes cells, so each name goes by its index.
        let indexes: Vec<i64> = (0..).take(names.len()).collect();
        let name_at = |_, index: i64| names.get(index as usize).cloned().unwrap_or_default();
        let message = self.rules.program().message(message);
        message.word(language.code_for(message), &indexes, name_at)
    }

    /// What messages call a value.
    pub fn name_of(&self, value: &Value, lang: Lang) -> String {
        self.name_for(0, value, &lang.into())
    }

    pub(super) fn name_for(&self, reader: usize, value: &Value, language: &Language) -> String {
        let messages = &self.rules.battle.messages;
        match *value {
            Value::Member(member) | Value::Battler { seems: member, .. } if member.side == reader => {
                self.member_name_in(member, language)
            }
            Value::Member(member) | Value::Battler { seems: member, .. } => {
                self.fill(messages.foe_name, [self.member_name_in(member, language)], language)
            }
            Value::Side(place) | Value::Slot(place) => {
                let message = if place % 2 == reader { messages.own_side } else { messages.foe_side };
                self.fill(message, [], language)
            }
            Value::Id(Effect { ref kind, ref id }) => self.rules.display_name_in(kind, id, language),
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Num(value) => {
                value.to_string().replace('.', &language.fallback().decimal_mark().to_string())
            }
            Value::Field | Value::None => "-".into(),
        }
    }

    /// A member's nickname, or else the name of its species.
    pub fn member_name(&self, member: MemberRef, lang: Lang) -> String {
        self.member_name_in(member, &lang.into())
    }

    fn member_name_in(&self, MemberRef { side, index }: MemberRef, language: &Language) -> String {
        let Some(entered) = self.setup.sides.get(side).and_then(|team| team.members().nth(index)) else {
            return String::new();
        };
        if let Some(nickname) = &entered.name {
            return nickname.clone();
        }
        let board = self.board();
        let species = board.party(side).get(index).and_then(|&row| board.name(board.member.species, row));
        species.map(|id| self.rules.display_name_in("Species", &id, language)).unwrap_or_default()
    }
}
