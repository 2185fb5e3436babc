//! What each battler may choose in the coming round.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field};
use schemars::JsonSchema;
use serde::Serialize;

use super::board::Board;
use super::choice::FLAGGED_OPTION;
use super::{Battle, Choice, Request};

/// What one battler may choose. Bag items are not listed: ask [`Battle::check`] about those that the player has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// Whether [`Choice::Auto`] is legal: the slot is empty, or it is locked in, or it can select no move.
    pub auto: bool,
    /// Its moves. An empty or locked-in slot lists none.
    pub moves: Vec<MoveOption>,
    /// The party indexes that it can switch to.
    pub switches: Vec<usize>,
    /// Whether it may take its Mega form with its move.
    pub mega: bool,
    /// Whether it may try to flee.
    pub run: bool,
    /// Whether it may shift.
    pub shift: bool,
    /// The pack's other options that it may take now, each with its moves as they are with that option.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub with: IndexMap<String, Vec<MoveOption>>,
}

/// One move on the menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MoveOption {
    /// The move.
    pub id: String,
    /// The PP left.
    pub pp: i64,
    /// The most PP that it can have.
    pub max_pp: i64,
    /// Whether it may be chosen.
    pub selectable: bool,
    /// The positions that it may aim at. Empty if it takes no target.
    pub targets: Vec<usize>,
}

/// What a battler that has a choice to make is kept from choosing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Barred {
    /// Moves that have PP left and cannot be selected.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    /// A member could come in, but the battler may not leave.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub switch: bool,
    /// It leads the player's side in a wild battle, and may not flee.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub run: bool,
}

impl Options {
    /// Every choice that these options allow, with each target spelt out.
    pub fn choices(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        if self.auto {
            choices.push(Choice::Auto);
        }
        add_moves(&self.moves, None, &mut choices);
        for (option, moves) in self.offers() {
            add_moves(moves, Some(option), &mut choices);
        }
        choices.extend(self.switches.iter().copied().map(Choice::Switch));
        if self.run {
            choices.push(Choice::Run);
        }
        if self.shift {
            choices.push(Choice::Shift);
        }
        choices
    }

    /// Every option that it may take now, `mega` included, with its moves as they are with that option.
    pub fn offers(&self) -> impl Iterator<Item = (&str, &[MoveOption])> {
        let flagged = self.mega.then_some((FLAGGED_OPTION, self.moves.as_slice()));
        let others = self.with.iter().map(|(name, moves)| (name.as_str(), moves.as_slice()));
        flagged.into_iter().chain(others)
    }
}

fn add_moves(moves: &[MoveOption], option: Option<&str>, choices: &mut Vec<Choice>) {
    for known in moves.iter().filter(|known| known.selectable) {
        let aimed_at = |target| Choice::fight_with(&known.id, target, option);
        if known.targets.is_empty() {
            choices.push(aimed_at(None));
        }
        choices.extend(known.targets.iter().map(|&target| aimed_at(Some(target))));
    }
}

impl Board<'_> {
    fn move_options(self, battler: Cell, selectable: Field, targets: Field) -> Vec<MoveOption> {
        let rows = self.list(self.battler.moves, battler);
        rows.iter().map(|&row| self.move_option(row, self.is(selectable, row), targets)).collect()
    }

    fn move_option(self, row: Cell, selectable: bool, targets: Field) -> MoveOption {
        let slots = if selectable { self.list(targets, row) } else { &[] };
        MoveOption {
            id: self.name(self.known.id, row).unwrap_or_default(),
            pp: self.get(self.known.pp, row),
            max_pp: self.get(self.known.max_pp, row),
            selectable,
            targets: slots.iter().map(|&slot| self.position(slot)).collect(),
        }
    }
}

impl Battle {
    /// What the battler at a position may choose. It is empty unless the battle is asking for choices.
    pub fn options(&self, position: usize) -> Options {
        let board = self.board();
        let fields = &self.rules.battle.battler;
        let battler = board.battler_at(position);
        if battler == 0 || self.request() != Request::Choices {
            return Options::default();
        }
        if !board.is(fields.alive, battler) || board.is(fields.locked, battler) {
            return Options { auto: true, ..Options::default() };
        }
        let reserves = board.own_reserves(battler).iter().filter(|_| board.is(fields.may_switch, battler));
        let mut with = IndexMap::new();
        for option in board.declared.options.iter().filter(|option| board.is(option.offered, battler)) {
            with.insert(option.name.clone(), board.move_options(battler, option.selectable, option.targets));
        }
        let mega = with.shift_remove(FLAGGED_OPTION).is_some();
        Options {
            auto: !board.is(fields.may_fight, battler),
            moves: board.move_options(battler, board.known.selectable, board.known.targets),
            switches: reserves.filter_map(|&member| Some(board.member_ref(member)?.index)).collect(),
            mega,
            with,
            run: board.is(fields.may_flee, battler),
            shift: board.is(fields.may_shift, battler),
        }
    }

    /// What the battler at a position is kept from choosing, if anything.
    pub fn barred(&self, position: usize) -> Option<Barred> {
        let board = self.board();
        let options = self.options(position);
        if options.moves.is_empty() {
            return None;
        }
        let refused = options.moves.iter().filter(|option| option.pp > 0 && !option.selectable);
        let has_reserves = !board.own_reserves(board.battler_at(position)).is_empty();
        let is_wild = board.is(board.field.wild, board.field_row());
        let barred = Barred {
            moves: refused.map(|option| option.id.clone()).collect(),
            switch: has_reserves && options.switches.is_empty(),
            run: is_wild && position == 0 && !options.run,
        };
        (barred != Barred::default()).then_some(barred)
    }
}
