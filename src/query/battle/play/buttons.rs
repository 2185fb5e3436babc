//! The menus of a session as one tree, for a screen with buttons.
//!
//! - Every entry is tried on a copy of the typed menus, so both kinds of menu allow the same things.

use rulepack_base::Lang;
use rulepack_rules::battle::{BattleError, Choice, MoveOption};
use schemars::JsonSchema;
use serde::Serialize;

use super::{MenuEntry, MenuEntryKind, MenuReply, MenuWord, PlayAnswer, PlayMenus, PlaySession};

/// All that the player can do for one slot, or the members that can come in.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ButtonMenu {
    /// The question.
    pub title: String,
    /// The moves, and then any other way to go on.
    pub moves: Vec<Button>,
    /// Each option that is on offer. Its `then` has the moves as they are with it.
    pub options: Vec<Button>,
    /// The members, to switch to or to send in.
    pub members: Vec<Button>,
    /// The items that are left.
    pub items: Vec<Button>,
    /// Fleeing and shifting, where they are on offer.
    pub others: Vec<Button>,
}

/// One entry of a menu. It has one of `answer`, `chosen`, `then` and `refusal`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Button {
    /// What it says. For an option, that is its name in the rules.
    pub name: String,
    /// The move that it stands for.
    pub r#move: Option<ButtonMove>,
    /// The party index of the member that it stands for.
    pub member: Option<usize>,
    /// How many are left of the item that it stands for.
    pub count: Option<u32>,
    /// The answer that it completes.
    pub answer: Option<PlayAnswer>,
    /// If another slot has still to choose, what to give as `chosen` to get that slot's menu.
    pub chosen: Option<Vec<Choice>>,
    /// The question that it leads to.
    pub question: Option<String>,
    /// The entries for that question.
    pub then: Vec<Button>,
    /// Why it cannot be chosen now.
    pub refusal: Option<String>,
}

/// What a button says of its move.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ButtonMove {
    /// Its ID.
    pub id: String,
    /// The ID of its type.
    pub r#type: Option<String>,
    /// Its power, unless it has none or that varies.
    pub power: Option<u32>,
    /// The PP left.
    pub pp: i64,
    /// The most PP that it can have.
    pub max_pp: i64,
    /// What the game says of it.
    pub description: String,
}

impl ButtonMenu {
    /// The menu of the first slot that has a choice to make, after those whose choices are in `chosen`.
    pub(super) fn new(session: &PlaySession, chosen: &[Choice], lang: Lang) -> Result<Self, BattleError> {
        let presser = Presser { session, lang };
        let menus = PlayMenus::new(session, lang).after(chosen);
        let first = menus.menu();
        let mut menu = Self { title: first.title.say(lang), ..Self::default() };
        for entry in first.entries {
            let is_member = matches!(entry.kind, MenuEntryKind::Send(_));
            let list = if is_member { &mut menu.members } else { &mut menu.moves };
            list.push(presser.entry(&menus, entry)?);
        }
        for word in first.words {
            let press = || presser.word(&menus, &word);
            match word {
                MenuWord::Switch => menu.members = press()?.then,
                MenuWord::Bag => menu.items = press()?.then,
                MenuWord::BattleOption { .. } => menu.options.push(press()?),
                MenuWord::Shift | MenuWord::Run => menu.others.push(press()?),
                _ => {}
            }
        }
        Ok(menu)
    }
}

/// Finds what each entry leads to.
struct Presser<'s> {
    session: &'s PlaySession,
    lang: Lang,
}

impl Presser<'_> {
    fn word(&self, menus: &PlayMenus, word: &MenuWord) -> Result<Button, BattleError> {
        let button = Button { name: word.word().say(self.lang), ..Button::default() };
        self.press(menus, button, |copy| copy.main_command(word.clone(), ""))
    }

    fn entry(&self, menus: &PlayMenus, entry: MenuEntry) -> Result<Button, BattleError> {
        let mut button = Button { name: entry.name, ..Button::default() };
        match &entry.kind {
            MenuEntryKind::Move(option) => button.r#move = Some(self.about_move(option)),
            MenuEntryKind::Item(_, count) => button.count = Some(*count),
            MenuEntryKind::Send(index)
            | MenuEntryKind::Choice(Choice::Switch(index) | Choice::Item { on: Some(index), .. }) => {
                button.member = Some(*index);
            }
            MenuEntryKind::Choice(_) => {}
        }
        let mut button = self.press(menus, button, |copy| copy.pick(entry.kind))?;
        // A move that has no PP is refused only once it has a target.
        if !button.then.is_empty() && button.then.iter().all(|next| next.refusal.is_some()) {
            button.refusal = button.then.swap_remove(0).refusal;
            button.question = None;
            button.then.clear();
        }
        Ok(button)
    }

    fn press(
        &self,
        menus: &PlayMenus,
        mut button: Button,
        action: impl FnOnce(&mut PlayMenus) -> Result<MenuReply, BattleError>,
    ) -> Result<Button, BattleError> {
        let mut after = menus.clone();
        match action(&mut after)? {
            MenuReply::Answer(answer) => button.answer = Some(answer),
            MenuReply::Refused(reason) => button.refusal = Some(reason.say(self.lang)),
            _ if after.chosen() != menus.chosen() => button.chosen = Some(after.chosen().to_vec()),
            _ => {
                let next = after.menu();
                button.question = Some(next.title.say(self.lang));
                for entry in next.entries {
                    button.then.push(self.entry(&after, entry)?);
                }
            }
        }
        Ok(button)
    }

    fn about_move(&self, option: &MoveOption) -> ButtonMove {
        let data = self.session.battle().rules().data();
        let record = data.moves.get(&option.id);
        ButtonMove {
            id: option.id.clone(),
            r#type: record.and_then(|record| record.r#type).map(|id| data.types.key(id).to_owned()),
            // In PBS files, a power of 1 stands for one that varies.
            power: record.map(|record| record.power).filter(|&power| power > 1),
            pp: option.pp,
            max_pp: option.max_pp,
            description: record.map(|record| record.description.clone()).unwrap_or_default(),
        }
    }
}
