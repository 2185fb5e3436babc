//! Messages that are for the host and not for players: `defaults.txt` describes them.
//!
//! - A message costs nothing in a quiet battle, which a field that the rules had to write would.

use rulepack_lang::{self as lang, Cell, Field, MessageId, Program, Shape, SiteKind, TableId, Ty};

use super::board::Board;
use super::{EventKind, Source, Value};

pub(super) enum Cue {
    /// The positions that the latest move goes for.
    Targets(Vec<usize>),
    /// What the next change of HP comes from.
    Hit(Source),
}

/// The message `TargetsChosen`, and the list of battlers in the row that it gives.
pub(crate) struct TargetsCue {
    message: MessageId,
    targets: Field,
}

impl TargetsCue {
    pub fn find(program: &Program, battler: TableId) -> Option<Self> {
        let message = program.message_named("TargetsChosen")?;
        let [(_, Ty::Row(table))] = program.message(message).params() else { return None };
        let targets = program.field(*table, "targets")?;
        let lists_battlers = targets.ty == Ty::Row(battler) && matches!(targets.shape, Shape::List(_));
        lists_battlers.then_some(Self { message, targets })
    }
}

impl Board<'_> {
    pub(super) fn cue(self, event: &lang::Event<'_>) -> Option<Cue> {
        let SiteKind::Say(said) = self.rules.program().site(event.site).kind else { return None };
        if said == self.messages.hit_by {
            return self.hit(said, event.values).map(Cue::Hit);
        }
        let cue = self.targets_cue.as_ref().filter(|cue| cue.message == said)?;
        let battlers = self.list(cue.targets, *event.values.first()?);
        let slots = battlers.iter().map(|&battler| self.get(self.battler.slot, battler));
        Some(Cue::Targets(slots.map(|slot| self.position(slot)).collect()))
    }

    fn hit(self, message: MessageId, cells: &[Cell]) -> Option<Source> {
        let EventKind::Message { values, .. } = self.message(message, cells) else { return None };
        let mut values = values.into_values();
        let (Value::Slot(position), Value::Id(effect)) = (values.next()?, values.next()?) else {
            return None;
        };
        Some(Source { effect, position: Some(position) })
    }
}
