//! The figures that the rules set on the way to a hit's damage.

use rulepack_lang::{EventKind, Mode, SiteKind, TraceNode, Traced, Ty};
use schemars::JsonSchema;
use serde::Serialize;

use super::lane::fixed_dice;
use super::{HitSetup, TroopError, Troops};

/// A figure that a rule changed on the way to a hit's damage.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Working {
    /// The step or handler.
    pub rule: String,
    /// Its file and line.
    pub place: String,
    /// The figure's name.
    pub name: String,
    /// Its new value.
    pub value: f64,
}

impl Troops<'_> {
    /// Each figure that the rules set in working out a hit.
    pub fn explain(&self, setup: HitSetup) -> Result<Vec<Working>, TroopError> {
        let mut lane = self.stage(setup, Traced::new(self.rules.program(), fixed_dice()))?;
        lane.outlast_timed_conditions()?;
        lane.runner.mode = Mode::Explained;
        lane.fire(self.rules.troops.quoted, lane.quote_row())?;

        let mut workings = Vec::new();
        for node in lane.runner.world.trace.take() {
            self.gather_workings(&node, "", &mut workings);
        }
        Ok(workings)
    }

    fn gather_workings(&self, node: &TraceNode, rule: &str, workings: &mut Vec<Working>) {
        let site = self.rules.program().site(node.site);
        if node.kind == EventKind::Set
            && let SiteKind::Assigned(Ty::Num) = site.kind
            && let [_old, new] = node.values[..]
        {
            workings.push(Working {
                rule: rule.to_owned(),
                place: self.rules.place(node.site),
                name: self.rules.sources().slice(site.span).to_owned(),
                value: f64::from_bits(new as u64),
            });
        }
        for child in &node.children {
            self.gather_workings(child, &self.rules.describe(node.site), workings);
        }
    }
}
