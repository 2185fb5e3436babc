//! Several trainers on one side.
//!
//! - Party indexes run through a side: its first trainer's members, and then each partner's.
//! - A side's first trainer has no row of `PartnerTrainer`, so a battle without partners has no rows at all.
//! - Trainers count from 0, which is the side's first.

use rulepack_lang::{Cell, Entry, State};
use rulepack_pbs::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::{Battle, BattleError, BattleKind, Creature, Setup, Team, opening};
use crate::contract::{Contract, Found, table};
use crate::{Rules, catalog};

/// A trainer who shares a side with the trainer of a [`Team`]. `From` makes one of a team's own trainer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Partner {
    /// Its members. The first that is able starts in battle.
    pub party: Vec<Creature>,
    /// Its type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trainer_type: Option<String>,
    /// How well the `trainer` policy plays it. The default is the skill of its type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<u32>,
    /// Its bag, with one entry for each copy of an item. It can use no other items.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<String>,
}

impl From<Team> for Partner {
    fn from(team: Team) -> Self {
        Self { party: team.party, trainer_type: team.trainer_type, skill: team.skill, items: team.items }
    }
}

/// One trainer of a side that has several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainerView {
    /// Its type.
    pub trainer_type: Option<String>,
    /// The party indexes of its members.
    pub party: Vec<usize>,
    /// The positions of its slots.
    pub positions: Vec<usize>,
}

table!(PartnerRow = "PartnerTrainer" { side, trainer, base_money });
table!(SideRow = "Side" { has_partners });
table!(SlotRow = "Slot" { partner_trainer });
table!(MemberRow = "Member" { partner_trainer });

/// Where the declarations for partners lie in one compiled program.
pub(crate) struct PartnerLayout {
    pub row: PartnerRow,
    pub side: SideRow,
    pub slot: SlotRow,
    pub member: MemberRow,
    knows_partners: Entry,
    trainer_of_slot: Entry,
    partners_fit: Entry,
}

impl PartnerLayout {
    pub fn find(contract: Contract<'_>) -> Found<Self> {
        Ok(Self {
            row: PartnerRow::find(contract)?,
            side: SideRow::find(contract)?,
            slot: SlotRow::find(contract)?,
            member: MemberRow::find(contract)?,
            knows_partners: contract.hook("KnowsPartners")?,
            trainer_of_slot: contract.hook("TrainerOfSlot")?,
            partners_fit: contract.hook("PartnersFit")?,
        })
    }
}

impl Team {
    /// The members of all its trainers, by party index.
    pub fn members(&self) -> impl Iterator<Item = &Creature> {
        self.parties().flatten()
    }

    /// As [`members`](Self::members), to change them.
    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Creature> {
        self.party.iter_mut().chain(self.partners.iter_mut().flat_map(|partner| &mut partner.party))
    }

    /// Takes every item out of the bags of all its trainers.
    pub fn empty_bags(&mut self) {
        self.items.clear();
        for partner in &mut self.partners {
            partner.items.clear();
        }
    }

    /// The party of each trainer.
    fn parties(&self) -> impl Iterator<Item = &Vec<Creature>> {
        std::iter::once(&self.party).chain(self.partners.iter().map(|partner| &partner.party))
    }

    pub(super) fn trainer_count(&self) -> usize {
        1 + self.partners.len()
    }

    /// The trainer of each member, and the member's place in that trainer's party.
    fn owners(&self) -> impl Iterator<Item = (usize, usize)> {
        self.parties().enumerate().flat_map(|(trainer, party)| (0..party.len()).map(move |at| (trainer, at)))
    }

    /// Where the member with this party index stands in a setup.
    pub(super) fn place_of_member(&self, side: usize, index: usize) -> String {
        let (trainer, at) = self.owners().nth(index).unwrap_or((0, index));
        format!("{}.party[{at}]", place_of_trainer(side, trainer))
    }
}

/// Where a trainer stands in a setup.
pub(super) fn place_of_trainer(side: usize, trainer: usize) -> String {
    match trainer.checked_sub(1) {
        None => format!("sides[{side}]"),
        Some(partner) => format!("sides[{side}].partners[{partner}]"),
    }
}

fn able_in(party: &[Creature]) -> usize {
    party.iter().filter(|creature| creature.is_able()).count()
}

/// Fires a hook that reads only its arguments.
fn ask(rules: &Rules, hook: Entry, args: &[usize]) -> Result<Cell, BattleError> {
    let args = Vec::from_iter(args.iter().map(|&number| number as Cell));
    opening::fire(rules, hook, &args, &mut rules.program().new_state(&[]))
}

/// The trainer of each slot, if the team had this many.
fn slot_owners(rules: &Rules, team: &Team, slots: usize) -> Result<Vec<usize>, BattleError> {
    let owner = |index| {
        let given = ask(rules, rules.battle.partners.trainer_of_slot, &[index, slots, team.trainer_count()])?;
        Ok(given.clamp(0, team.partners.len() as Cell) as usize)
    };
    (0..slots).map(owner).collect()
}

/// How many of a team's members count towards its slots. A trainer cannot fill another's.
pub(super) fn able_for_slots(rules: &Rules, team: &Team) -> Result<usize, BattleError> {
    if team.partners.is_empty() {
        return Ok(team.able());
    }
    for slots in (team.trainer_count()..=rules.battle.side.slots.bound()).rev() {
        let owners = slot_owners(rules, team, slots)?;
        let needed = |trainer| owners.iter().filter(|&&owner| owner == trainer).count();
        if team.parties().enumerate().all(|(trainer, party)| needed(trainer) <= able_in(party)) {
            return Ok(slots);
        }
    }
    Ok(team.trainer_count())
}

/// Refuses partners that no battle could have.
pub(super) fn check_side(rules: &Rules, setup: &Setup, side: usize) -> Result<(), BattleError> {
    let team = &setup.sides[side];
    if team.partners.is_empty() {
        return Ok(());
    }
    let refuse = |key: &str, reason| Err(BattleError::invalid(format!("sides[{side}].{key}"), reason));
    if ask(rules, rules.battle.partners.knows_partners, &[])? == 0 {
        let reason = text!(
            "these rules know only one trainer on each side; eject the built-in rule set again, or extend it",
            "estas reglas solo admiten un entrenador por bando; vuelve a extraer las reglas incorporadas, o extiéndelas"
        );
        return refuse("partners", reason);
    }
    if side == 1 && setup.kind == BattleKind::Wild {
        let reason = text!(
            "wild creatures have no trainers; put them all in `party`",
            "las criaturas salvajes no tienen entrenadores; ponlas todas en `party`"
        );
        return refuse("partners", reason);
    }
    let trainers = team.trainer_count();
    let most = rules.battle.side.slots.bound();
    if trainers > most {
        let reason = text!(
            "a side has at most {most} trainers, not {trainers}",
            "un bando tiene como mucho {most} entrenadores, no {trainers}"
        );
        return refuse("partners", reason);
    }
    if team.slots.is_some_and(|slots| slots < trainers) {
        let reason = text!(
            "each trainer needs a slot; give {trainers} or more, or leave `slots` out",
            "cada entrenador necesita un puesto; indica {trainers} o más, u omite `slots`"
        );
        return refuse("slots", reason);
    }
    let Some(trainer) = team.parties().position(|party| able_in(party) == 0) else { return Ok(()) };
    let reason = text!(
        "this trainer has no member that is able to battle; add one, or give one some HP",
        "este entrenador no tiene ningún miembro capaz de combatir; añade uno o dale PS a alguno"
    );
    Err(BattleError::invalid(format!("{}.party", place_of_trainer(side, trainer)), reason))
}

/// Refuses numbers of slots that the rules do not allow with these trainers.
pub(super) fn check_slots(rules: &Rules, setup: &Setup, slots: [usize; 2]) -> Result<(), BattleError> {
    if row_count(setup) == 0 {
        return Ok(());
    }
    let trainers = setup.sides.each_ref().map(Team::trainer_count);
    if ask(rules, rules.battle.partners.partners_fit, &[slots, trainers].concat())? != 0 {
        return Ok(());
    }
    let [own, other] = slots;
    let reason = text!(
        "the rules do not allow {own} slots against {other} with these partners; use fewer slots, or fewer partners",
        "las reglas no permiten {own} puestos contra {other} con estos compañeros; usa menos puestos o menos compañeros"
    );
    Err(BattleError::invalid("size", reason))
}

/// How many rows of `PartnerTrainer` a battle needs.
pub(super) fn row_count(setup: &Setup) -> usize {
    setup.sides.iter().map(|team| team.partners.len()).sum()
}

/// Fills in the partners, and gives them their slots and their members. Those must be there already.
pub(super) fn fill(rules: &Rules, setup: &Setup, state: &mut State) -> Result<(), BattleError> {
    let layout = &rules.battle.partners;
    let types = &rules.data().trainer_types;
    let mut rows = rules.program().rows(state, layout.row.table).iter();
    for (side, team) in setup.sides.iter().enumerate().filter(|(_, team)| !team.partners.is_empty()) {
        let board = Board { rules, cells: state };
        let side_row = board.side_row(side);
        let slots = board.slots(side).to_vec();
        let members = board.party(side).to_vec();
        layout.side.has_partners.set(state, side_row, true.into());
        for (trainer, (partner, row)) in (1..).zip(team.partners.iter().zip(&mut rows)) {
            layout.row.side.set(state, row, side_row);
            let Some(name) = &partner.trainer_type else { continue };
            let id = rules.lookup(layout.row.trainer.ty, name).map_err(|error| {
                BattleError::unknown_name(format!("{}.trainer_type", place_of_trainer(side, trainer)), &error)
            })?;
            let base_money = catalog::id(types, id).map_or(0, |id| types[id].base_money);
            layout.row.trainer.set(state, row, id);
            layout.row.base_money.set(state, row, base_money.into());
        }
        let trainers = Vec::from_iter(Board { rules, cells: state }.trainer_rows(side));
        for (&slot, trainer) in slots.iter().zip(slot_owners(rules, team, slots.len())?) {
            layout.slot.partner_trainer.set(state, slot, trainers[trainer]);
        }
        for (&member, (trainer, _)) in members.iter().zip(team.owners()) {
            layout.member.partner_trainer.set(state, member, trainers[trainer]);
        }
    }
    Ok(())
}

impl<'a> Board<'a> {
    /// The `partner_trainer` of each of a side's trainers. That of the first is 0, which is `none`.
    pub fn trainer_rows(self, side: usize) -> impl Iterator<Item = Cell> + 'a {
        let side_row = self.side_row(side);
        let partners = self.rows(self.partners.row.table).iter();
        std::iter::once(0)
            .chain(partners.filter(move |&row| self.get(self.partners.row.side, row) == side_row))
    }

    /// The `partner_trainer` of a slot.
    #[inline]
    pub fn slot_owner(self, slot: Cell) -> Cell {
        self.get(self.partners.slot.partner_trainer, slot)
    }

    fn member_owner(self, member: Cell) -> Cell {
        self.get(self.partners.member.partner_trainer, member)
    }

    /// Which of its side's trainers has a member.
    pub fn trainer_of_member(self, member: Cell) -> usize {
        let Some(found) = self.member_ref(member) else { return 0 };
        self.trainer_rows(found.side).position(|row| row == self.member_owner(member)).unwrap_or(0)
    }

    /// The members of a battler's trainer that could come in.
    #[inline]
    pub fn own_reserves(self, battler: Cell) -> &'a [Cell] {
        let side = self.get(self.battler.side, battler);
        let reserves = self.list(self.side.reserves, side);
        if self.is(self.partners.side.has_partners, side) {
            self.share_of(battler, reserves)
        } else {
            reserves
        }
    }

    /// Reserves are in party order, so those of one trainer lie together.
    #[cold]
    fn share_of(self, battler: Cell, reserves: &'a [Cell]) -> &'a [Cell] {
        let owner = self.slot_owner(self.get(self.battler.slot, battler));
        let mut shares = reserves.chunk_by(|&one, &next| self.member_owner(one) == self.member_owner(next));
        shares.find(|share| self.member_owner(share[0]) == owner).unwrap_or_default()
    }

    /// A side's trainers, if it has more than one.
    pub fn trainer_views(self, side: usize) -> Vec<TrainerView> {
        let side_row = self.side_row(side);
        if !self.is(self.partners.side.has_partners, side_row) {
            return Vec::new();
        }
        let party = self.party(side);
        let view = |row| {
            let slots = self.slots(side).iter().filter(|&&slot| self.slot_owner(slot) == row);
            TrainerView {
                trainer_type: match row {
                    0 => self.name(self.side.trainer, side_row),
                    _ => self.name(self.partners.row.trainer, row),
                },
                party: (0..party.len()).filter(|&index| self.member_owner(party[index]) == row).collect(),
                positions: slots.map(|&slot| self.position(slot)).collect(),
            }
        };
        self.trainer_rows(side).map(view).collect()
    }
}

impl Battle {
    /// Which of its side's trainers has the slot at a position. It is 0 for the first, and 1 for the first partner.
    pub fn trainer_at(&self, position: usize) -> usize {
        let board = self.board();
        let owner = board.slot_owner(board.slot_at(position));
        board.trainer_rows(position % 2).position(|row| row == owner).unwrap_or(0)
    }
}
