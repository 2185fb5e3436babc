//! `explain`: what a check finds.

use rulepack_base::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, QueryError};
use crate::check::{checks, find_check};

/// Which check to explain.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExplainRequest {
    /// A check's name. Without one, every check is listed.
    pub name: Option<String>,
}

impl ExplainRequest {
    /// A request for one check, or for all.
    pub fn new(name: Option<String>) -> Self {
        Self { name }
    }
}

/// One check, or all of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum ExplainReport {
    /// The check that was asked for.
    One(ExplainedCheck),
    /// Every check.
    All {
        /// The checks, sorted by name.
        checks: Vec<ExplainedCheck>,
    },
}

/// A check, and what it finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ExplainedCheck {
    /// Its name, which never changes.
    pub name: &'static str,
    /// What it finds, and why that matters.
    pub explanation: String,
}

/// Says what a check finds, or lists them all.
pub fn explain(request: &ExplainRequest, context: &Context) -> Result<ExplainReport, QueryError> {
    let explained = |name, about: &Text| ExplainedCheck { name, explanation: about.say(context.lang()) };
    let Some(name) = &request.name else {
        let checks = checks().iter().map(|(&name, about)| explained(name, about)).collect();
        return Ok(ExplainReport::All { checks });
    };
    let (name, about) = find_check(name).map_err(|error| QueryError::argument("name", error.text()))?;
    Ok(ExplainReport::One(explained(name, about)))
}
