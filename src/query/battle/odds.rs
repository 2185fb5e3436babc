//! The odds of the `trainer` policy's choices, as `battle run --odds` and `battle watch --why` give them.

use std::collections::BTreeMap;

use rulepack_base::Lang;
use rulepack_rules::battle::{Battle, BattleError, Choice, MemberRef};
use schemars::JsonSchema;
use serde::Serialize;

/// The odds of each battler that has a choice to make, by position.
pub type OddsByPosition = BTreeMap<usize, Vec<WordedOdds>>;

/// How likely the `trainer` policy is to make one choice, and why.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WordedOdds {
    /// The choice.
    pub choice: Choice,
    /// From 0 to 1. It is 0 for a move that was scored too low to be drawn.
    pub chance: f64,
    /// What the rules scored it, if it is a move that they weighed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// Why, as sentences.
    pub reasons: Vec<String>,
    /// What players call the battler that chooses.
    #[serde(skip)]
    pub who: String,
    /// What players call the move, the item, or the member that would come in.
    #[serde(skip)]
    pub what: String,
    /// What players call the move's target, if it has one.
    #[serde(skip)]
    pub whom: Option<String>,
}

/// The odds of one side in the coming round. Each slot takes the choices in `made` of the slots before it as made.
pub fn trainer_odds(
    battle: &Battle,
    side: usize,
    made: &[Choice],
    lang: Lang,
) -> Result<OddsByPosition, BattleError> {
    let view = battle.view();
    let member_name = |side, index| battle.member_name(MemberRef { side, index }, lang);
    let name_at = |position: usize| {
        let active = view.sides[position % 2].active.get(position / 2)?.as_ref()?;
        Some(member_name(position % 2, active.party))
    };
    let mut all = OddsByPosition::new();
    for slot in 0..battle.slots(side) {
        let position = 2 * slot + side;
        for odds in battle.trainer_odds(position, made)? {
            let (what, target) = match &odds.choice {
                Choice::Move { id, target, .. } | Choice::MoveWith { id, target, .. } => {
                    (battle.rules().display_name("Move", id, lang), *target)
                }
                Choice::Item { id, .. } => (battle.rules().display_name("Item", id, lang), None),
                Choice::Switch(index) => (member_name(side, *index), None),
                _ => (String::new(), None),
            };
            all.entry(position).or_default().push(WordedOdds {
                choice: odds.choice,
                chance: odds.chance,
                score: odds.score,
                reasons: odds.reasons.iter().filter_map(|event| battle.word(event, lang)).collect(),
                who: name_at(position).unwrap_or_default(),
                what,
                whom: target.and_then(name_at),
            });
        }
    }
    Ok(all)
}
