//! The menus of `battle play`, which turn typed lines into an answer.
//!
//! - An entry is picked by its number, its name or the start of its name.
//! - Whatever is on a menu can be tried, and the rules say why it is refused.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::{BattleError, Choice, MemberRef, MoveOption, Options, Request};
use rulepack_rules::notation::plain;

use super::{MenuWord, PlayAnswer, PlaySession};
use crate::render::narrate;

/// What to show the player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayMenu {
    /// The question.
    pub title: Text,
    /// The entries, which are numbered from 1.
    pub entries: Vec<MenuEntry>,
    /// The commands to list under them.
    pub words: Vec<MenuWord>,
}

/// A numbered entry of a menu.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MenuEntry {
    /// What the player may type in place of its number.
    pub name: String,
    /// What it stands for.
    pub kind: MenuEntryKind,
}

/// What an entry of a menu stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MenuEntryKind {
    /// A move, which may still need a target.
    Move(MoveOption),
    /// An item of the bag, by its ID, and how many are left.
    Item(String, u32),
    /// A slot's whole choice.
    Choice(Choice),
    /// The party index of a member to send in.
    Send(usize),
}

/// What a typed line led to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MenuReply {
    /// Show the menu, which may be another one.
    ShowMenu,
    /// Say why that cannot be done, and then show the menu.
    Refused(Text),
    /// The line is not on the menu. Give this hint.
    NotUnderstood(Text),
    /// Show the player's team.
    ShowTeam,
    /// Save the battle, under this name if one was typed.
    Save(Option<String>),
    /// Stop playing.
    Quit,
    /// The answer is complete.
    Answer(PlayAnswer),
}

/// Which menu is open.
#[derive(Clone, Debug)]
enum Page {
    /// The party indexes that can replace a member.
    Replacement(Vec<usize>),
    /// No slot has a choice. Asking all the same keeps such a battle from running on unseen.
    GoOn,
    Main,
    Targets(MoveOption),
    Switch,
    Bag,
    /// The ways to use the item that was picked.
    ItemUses(Vec<Choice>),
}

/// The menus for one question of a battle. Make new ones for the next question.
#[derive(Clone, Debug)]
pub struct PlayMenus<'s> {
    session: &'s PlaySession,
    lang: Lang,
    /// What each of the player's slots may choose.
    slots: Vec<Options>,
    /// The choices of the slots before the one that is being asked.
    chosen: Vec<Choice>,
    /// The option that the player has asked for, to go with the next move.
    option: Option<String>,
    page: Page,
}

impl<'s> PlayMenus<'s> {
    /// The menus for what a session is waiting for.
    pub fn new(session: &'s PlaySession, lang: Lang) -> Self {
        let battle = session.battle();
        let slots = (0..battle.slots(0)).map(|slot| battle.options(2 * slot)).collect();
        let mut menus = Self { session, lang, slots, chosen: Vec::new(), option: None, page: Page::GoOn };
        if let Request::Replacement { options, .. } = battle.request() {
            menus.page = Page::Replacement(options);
        } else if (0..menus.slots.len()).any(|slot| menus.has_choice(slot)) {
            menus.open_next_slot();
        }
        menus
    }

    /// Goes on from the choices of the first slots. Choices that leave nothing to ask are passed over.
    pub(super) fn after(self, chosen: &[Choice]) -> Self {
        if !matches!(self.page, Page::Main) {
            return self;
        }
        let mut later = Self { chosen: chosen.to_vec(), ..self.clone() };
        if matches!(later.open_next_slot(), MenuReply::ShowMenu) { later } else { self }
    }

    /// The choices of the slots before the one that is being asked.
    pub(super) fn chosen(&self) -> &[Choice] {
        &self.chosen
    }

    /// The menu that is open.
    pub fn menu(&self) -> PlayMenu {
        let mut words = match self.page {
            Page::Replacement(_) | Page::GoOn => Vec::new(),
            Page::Main => self.main_words(),
            _ => vec![MenuWord::Back],
        };
        words.extend([MenuWord::Team, MenuWord::Save, MenuWord::Quit]);
        PlayMenu { title: self.title(), entries: self.entries(), words }
    }

    /// Takes a line that the player typed.
    pub fn read(&mut self, line: &str) -> Result<MenuReply, BattleError> {
        let command = MenuWord::read(line, self.session.battle().rules(), self.lang);
        // An entry may start like a command, as a move called "Quit Stalling" would.
        let is_bare_command = command.as_ref().is_some_and(|(_, rest)| rest.is_empty());
        if !is_bare_command && let Some(entry) = find(self.entries(), line) {
            return self.pick(entry.kind);
        }
        match command {
            Some((MenuWord::Quit, _)) => Ok(MenuReply::Quit),
            Some((MenuWord::Team, _)) => Ok(MenuReply::ShowTeam),
            Some((MenuWord::Save, rest)) => {
                let name = rest.trim_matches('"');
                Ok(MenuReply::Save((!name.is_empty()).then(|| name.to_owned())))
            }
            Some((MenuWord::Back, _)) => {
                self.go_back();
                Ok(MenuReply::ShowMenu)
            }
            Some((word, rest)) if matches!(self.page, Page::Main) => self.main_command(word, rest),
            _ if matches!(line, "" | "?" | "help" | "ayuda") => Ok(MenuReply::ShowMenu),
            _ => Ok(MenuReply::NotUnderstood(text!(
                "Type a number or a word from the menu; ? shows it again.",
                "Escribe un número o una palabra del menú; ? lo muestra de nuevo."
            ))),
        }
    }

    /// The position that is being asked.
    fn position(&self) -> usize {
        2 * self.chosen.len()
    }

    fn has_choice(&self, slot: usize) -> bool {
        !self.slots[slot].moves.is_empty()
    }

    fn name_at(&self, position: usize) -> String {
        narrate::name_at(self.session.battle(), position, self.lang)
    }

    fn title(&self) -> Text {
        let name = self.name_at(self.position());
        match self.page {
            Page::GoOn => {
                text!("There is nothing to choose this round.", "En este turno no hay nada que elegir.")
            }
            Page::Main => match &self.option {
                Some(option) => {
                    let prompt = self.session.battle().option_prompt(option, &name);
                    text!("{prompt} With which move?", "{prompt} ¿Con qué movimiento?"; prompt)
                }
                None => text!("What will {name} do?", "¿Qué hace {name}?"),
            },
            Page::Targets(_) => text!("At whom?", "¿A quién?"),
            Page::Switch | Page::Replacement(_) => text!("Who comes in?", "¿Quién entra?"),
            Page::Bag => text!("Which item?", "¿Qué objeto?"),
            Page::ItemUses(_) => text!("On whom?", "¿Para quién?"),
        }
    }

    fn main_words(&self) -> Vec<MenuWord> {
        let Some(options) = self.slots.get(self.chosen.len()) else { return Vec::new() };
        let mut words = vec![MenuWord::Switch];
        if !self.session.bag.left_after(&self.chosen).is_empty() {
            words.push(MenuWord::Bag);
        }
        for word in MenuWord::of_options(self.session.battle().rules()) {
            let MenuWord::BattleOption { name, .. } = &word else { continue };
            let ally_takes_it = self.chosen.iter().any(|choice| choice.option() == Some(name));
            if !ally_takes_it && options.offers().any(|(offered, _)| offered == name) {
                words.push(word);
            }
        }
        if options.shift {
            words.push(MenuWord::Shift);
        }
        if options.run {
            words.push(MenuWord::Run);
        }
        if self.chosen.iter().any(|choice| *choice != Choice::Auto) {
            words.push(MenuWord::Back);
        }
        words
    }

    fn entries(&self) -> Vec<MenuEntry> {
        let kinds = match &self.page {
            Page::Replacement(members) => members.iter().copied().map(MenuEntryKind::Send).collect(),
            Page::GoOn => vec![MenuEntryKind::Choice(Choice::Auto)],
            Page::Main => self.moves(),
            Page::Targets(option) => {
                // Foes come first.
                let mut targets = option.targets.clone();
                targets.sort_by_key(|&position| (position % 2 == 0, position));
                let aimed_at = |target| MenuEntryKind::Choice(self.aimed(option, Some(target)));
                targets.into_iter().map(aimed_at).collect()
            }
            Page::Switch => {
                let members = 0..self.session.battle().setup().sides[0].party.len();
                members.map(|member| MenuEntryKind::Choice(Choice::Switch(member))).collect()
            }
            Page::Bag => {
                let items = self.session.bag.left_after(&self.chosen);
                items.into_iter().map(|(id, count)| MenuEntryKind::Item(id.to_owned(), count)).collect()
            }
            Page::ItemUses(uses) => uses.iter().cloned().map(MenuEntryKind::Choice).collect(),
        };
        kinds.into_iter().map(|kind| MenuEntry { name: self.name_of(&kind), kind }).collect()
    }

    fn moves(&self) -> Vec<MenuEntryKind> {
        let Some(options) = self.slots.get(self.chosen.len()) else { return Vec::new() };
        let with_option = options.offers().find(|(name, _)| Some(*name) == self.option.as_deref());
        let moves = with_option.map_or(options.moves.as_slice(), |(_, moves)| moves);
        let mut kinds: Vec<_> = moves.iter().cloned().map(MenuEntryKind::Move).collect();
        if options.auto {
            kinds.push(MenuEntryKind::Choice(Choice::Auto));
        }
        kinds
    }

    fn name_of(&self, kind: &MenuEntryKind) -> String {
        let battle = self.session.battle();
        let named = |kind, id| battle.rules().display_name(kind, id, self.lang);
        let member = |index| battle.member_name(MemberRef { side: 0, index }, self.lang);
        let choice = match kind {
            MenuEntryKind::Move(option) => return named("Move", &option.id),
            MenuEntryKind::Item(id, _) => return named("Item", id),
            MenuEntryKind::Send(index) => return member(*index),
            MenuEntryKind::Choice(choice) => choice,
        };
        match choice {
            Choice::Item { on_move: Some(id), .. } => named("Move", id),
            Choice::Item { on: Some(index), .. } | Choice::Switch(index) => member(*index),
            Choice::Item { target: Some(position), .. }
            | Choice::Move { target: Some(position), .. }
            | Choice::MoveWith { target: Some(position), .. } => self.name_at(*position),
            Choice::Auto if matches!(self.page, Page::GoOn) => text!("go on", "seguir").say(self.lang),
            Choice::Auto => text!("fight without a move", "luchar sin movimientos").say(self.lang),
            _ => String::new(),
        }
    }

    fn aimed(&self, option: &MoveOption, target: Option<usize>) -> Choice {
        Choice::fight_with(&option.id, target, self.option.as_deref())
    }

    pub(super) fn pick(&mut self, kind: MenuEntryKind) -> Result<MenuReply, BattleError> {
        match kind {
            MenuEntryKind::Send(member) => Ok(MenuReply::Answer(PlayAnswer::Send(member))),
            MenuEntryKind::Choice(_) if matches!(self.page, Page::GoOn) => Ok(self.open_next_slot()),
            MenuEntryKind::Choice(choice) => self.choose(choice),
            MenuEntryKind::Move(option) if option.targets.len() > 1 => self.open(Page::Targets(option), ""),
            MenuEntryKind::Move(option) => self.choose(self.aimed(&option, option.targets.first().copied())),
            MenuEntryKind::Item(id, _) => match self.session.battle().item_choices(self.position(), &id) {
                Ok(mut uses) if uses.len() == 1 => self.choose(uses.remove(0)),
                Ok(uses) => self.open(Page::ItemUses(uses), ""),
                Err(error) => self.refuse_if_illegal(error),
            },
        }
    }

    /// `rest` is what followed the command on its line. It may answer the next menu too.
    pub(super) fn main_command(&mut self, word: MenuWord, rest: &str) -> Result<MenuReply, BattleError> {
        let is_offered = self.main_words().contains(&word);
        match word {
            MenuWord::Switch => self.open(Page::Switch, rest),
            MenuWord::Bag if is_offered => self.open(Page::Bag, rest),
            MenuWord::Bag => Ok(self.refuse(text!("The bag is empty.", "La bolsa está vacía."))),
            MenuWord::BattleOption { name, .. } if is_offered => {
                let undoes_it = self.option.as_ref() == Some(&name);
                self.option = (!undoes_it).then_some(name);
                Ok(MenuReply::ShowMenu)
            }
            MenuWord::BattleOption { name, .. } => {
                let who = self.name_at(self.position());
                Ok(self.refuse(self.session.battle().option_refusal(&name, &who)))
            }
            MenuWord::Shift => self.choose(Choice::Shift),
            MenuWord::Run => self.choose(Choice::Run),
            _ => Ok(MenuReply::ShowMenu),
        }
    }

    /// Opens a menu, unless `typed` already picks one of its entries.
    fn open(&mut self, page: Page, typed: &str) -> Result<MenuReply, BattleError> {
        self.page = page;
        match find(self.entries(), typed) {
            Some(entry) => self.pick(entry.kind),
            None => Ok(MenuReply::ShowMenu),
        }
    }

    fn choose(&mut self, choice: Choice) -> Result<MenuReply, BattleError> {
        if matches!(choice, Choice::Switch(_)) && self.chosen.contains(&choice) {
            return Ok(self.refuse(text!("That one is already coming in.", "Ese ya va a entrar.")));
        }
        if let Err(error) = self.session.battle().check(self.position(), &choice) {
            return self.refuse_if_illegal(error);
        }
        self.chosen.push(choice);
        Ok(self.open_next_slot())
    }

    /// Goes to the next slot that has a choice. If there is none, the answer is complete.
    fn open_next_slot(&mut self) -> MenuReply {
        self.page = Page::Main;
        self.option = None;
        while self.chosen.len() < self.slots.len() {
            if self.has_choice(self.chosen.len()) {
                return MenuReply::ShowMenu;
            }
            self.chosen.push(Choice::Auto);
        }
        MenuReply::Answer(PlayAnswer::Choices(self.chosen.clone()))
    }

    fn go_back(&mut self) {
        match self.page {
            Page::Replacement(_) | Page::GoOn => {}
            Page::Main => {
                let earlier_slot = (0..self.chosen.len()).rfind(|&slot| self.has_choice(slot));
                self.chosen.truncate(earlier_slot.unwrap_or(0));
                self.open_next_slot();
            }
            _ => self.page = Page::Main,
        }
    }

    fn refuse(&mut self, reason: Text) -> MenuReply {
        self.page = Page::Main;
        MenuReply::Refused(reason)
    }

    fn refuse_if_illegal(&mut self, error: BattleError) -> Result<MenuReply, BattleError> {
        match error {
            BattleError::Illegal { reason, .. } => Ok(self.refuse(reason)),
            other => Err(other),
        }
    }
}

/// The entry that has this number or this name, or else the only one whose name starts so.
fn find(entries: Vec<MenuEntry>, typed: &str) -> Option<MenuEntry> {
    if let Ok(number) = typed.parse::<usize>() {
        return entries.into_iter().nth(number.checked_sub(1)?);
    }
    let wanted = plain(typed);
    if wanted.is_empty() {
        return None;
    }
    if let Some(entry) = entries.iter().find(|entry| plain(&entry.name) == wanted) {
        return Some(entry.clone());
    }
    let mut started: Vec<_> =
        entries.into_iter().filter(|entry| plain(&entry.name).starts_with(&wanted)).collect();
    // One letter is too easy to type by mistake, and the commands use them.
    if wanted.len() > 1 && started.len() == 1 { started.pop() } else { None }
}
