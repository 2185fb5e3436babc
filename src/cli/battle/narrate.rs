//! Words the errors of a battle.

use rulepack::pbs::Lang;
pub use rulepack::protocol::battle_events as events_json;
pub use rulepack::render::narrate::*;
use rulepack::rules::battle::BattleError;

use crate::cli::common::{self, Failure};

/// Words a [`BattleError`] that stopped a command. A rule that faults is an error in the data.
pub fn conclude(result: anyhow::Result<common::Outcome>, lang: Lang) -> anyhow::Result<common::Outcome> {
    result.or_else(|error| match error.downcast::<BattleError>()? {
        fault @ BattleError::Fault { .. } => {
            common::report_failure(&Failure(fault.text()).into(), lang);
            Ok(common::Outcome::Failed)
        }
        other => Err(Failure(other.text()).into()),
    })
}
