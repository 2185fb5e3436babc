//! The part of a damage report that is for people: display names, and outcomes grouped into rows.

use std::collections::BTreeSet;

use rulepack_base::Lang;
use rulepack_rules::battle::{Battle, Damage, MemberRef, Trial};

use super::DamageRange;
use crate::render::narrate;

/// Who meets whom, and what can come of it. Names are those that players see.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DamageSummary {
    /// Who uses the move.
    pub attacker: CombatantSummary,
    /// Who takes it.
    pub defender: CombatantSummary,
    /// The move's name.
    pub move_name: String,
    /// The weather and the terrain, where there are any.
    pub conditions: Vec<String>,
    /// What a spectator reads of the time before the move, if other moves were used first.
    pub before: Option<Vec<String>>,
    /// The hits that can land: first those that are not critical, each by their number of strikes.
    pub rows: Vec<DamageRow>,
}

/// The attacker or the defender, just before the move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CombatantSummary {
    /// Its name.
    pub name: String,
    /// Its level.
    pub level: i64,
    /// Its HP.
    pub hp: i64,
    /// Its full HP.
    pub max_hp: i64,
    /// Its ability, item and status, where it has them.
    pub effects: Vec<String>,
    /// Each stat whose stage is not 0.
    pub stages: Vec<(String, i64)>,
}

/// The outcomes that have the same number of strikes, and are either all critical or all not.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DamageRow {
    /// How many strikes land.
    pub hits: i64,
    /// Whether any of them is critical.
    pub critical: bool,
    /// Their damage and their chance.
    pub range: DamageRange,
}

impl DamageSummary {
    pub(super) fn new(trial: &Trial, damage: &Damage, lang: Lang) -> Self {
        let battle = &damage.battle;
        let view = battle.view();
        let name = |kind: &str, id: &str| battle.rules().display_name(kind, id, lang);
        let mut conditions = Vec::new();
        conditions.extend(view.weather.iter().map(|id| name("Weather", id)));
        conditions.extend(view.terrain.iter().map(|id| name("Terrain", id)));
        let acts_earlier = trial.sides.iter().any(|side| !side.used.is_empty() || side.option.is_some());
        Self {
            attacker: CombatantSummary::new(battle, 0, lang),
            defender: CombatantSummary::new(battle, 1, lang),
            move_name: name("Move", &trial.r#move),
            conditions,
            before: acts_earlier.then(|| narrate::story(battle, &damage.events, lang)),
            rows: rows(damage),
        }
    }
}

impl CombatantSummary {
    fn new(battle: &Battle, side: usize, lang: Lang) -> Self {
        let name = |kind: &str, id: &str| battle.rules().display_name(kind, id, lang);
        let view = battle.view();
        let member = &view.sides[side].party[0];
        let mut effects = Vec::new();
        let mut stages = Vec::new();
        if let Some(active) = &view.sides[side].active[0] {
            effects.extend(active.ability.iter().map(|id| name("Ability", id)));
            stages.extend(active.stages.iter().map(|(stat, &stage)| (name("Stat", stat), stage)));
        }
        effects.extend(member.item.iter().map(|id| name("Item", id)));
        effects.extend(member.status.iter().map(|id| name("Status", id)));
        Self {
            name: battle.member_name(MemberRef { side, index: 0 }, lang),
            level: member.level,
            hp: member.hp,
            max_hp: member.max_hp,
            effects,
            stages,
        }
    }
}

fn rows(damage: &Damage) -> Vec<DamageRow> {
    let kinds: BTreeSet<_> = damage.blows.iter().map(|outcome| (outcome.critical, outcome.hits)).collect();
    let mut rows = Vec::new();
    for (critical, hits) in kinds {
        // Outcomes in which nothing lands have no range, and so no row.
        let range = DamageRange::of(damage, |outcome| outcome.hits == hits && outcome.critical == critical);
        if let Some(range) = range {
            rows.push(DamageRow { hits, critical, range });
        }
    }
    rows
}
