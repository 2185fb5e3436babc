//! How two teams meet.

use std::ops::RangeInclusive;

use rulepack_base::text;
use rulepack_rules::battle::{Setup, Team};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::query::QueryError;

const SIZES: RangeInclusive<u8> = 1..=3;

/// How two teams meet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Terms {
    /// Slots a side, from 1 to 3, or as many as the smaller team can fill. The default is 1.
    pub size: Option<u8>,
    /// Puts every member at this level.
    pub level: Option<u32>,
    /// The battle rules in force, such as one that allows an option.
    pub battle_rules: Vec<String>,
    /// Empties both bags, so that the `trainer` policy uses no items.
    pub no_bag: bool,
}

impl Terms {
    /// Terms with this size and this level.
    pub fn new(size: Option<u8>, level: Option<u32>) -> Self {
        Self { size, level, battle_rules: Vec::new(), no_bag: false }
    }

    /// Refuses a size that no battle has. The battle itself checks the level, against the pack's limit.
    pub fn check(&self) -> Result<(), QueryError> {
        if self.size.is_some_and(|size| !SIZES.contains(&size)) {
            let reason = text!("a side has 1, 2 or 3 slots", "un bando tiene 1, 2 o 3 puestos");
            return Err(QueryError::argument("size", reason));
        }
        Ok(())
    }

    /// A battle between these two teams.
    pub fn setup(&self, [first, second]: [&Team; 2]) -> Setup {
        let mut setup = Setup::new(first.clone(), second.clone());
        let smaller = first.members().count().min(second.members().count());
        setup.size = usize::from(self.size.unwrap_or(1)).min(smaller).max(1);
        setup.rules.clone_from(&self.battle_rules);
        if self.no_bag {
            for team in &mut setup.sides {
                team.empty_bags();
            }
        }
        if let Some(level) = self.level {
            for member in setup.sides.iter_mut().flat_map(Team::members_mut) {
                member.level = level;
            }
        }
        setup
    }
}
