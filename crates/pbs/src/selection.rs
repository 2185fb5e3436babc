//! What a game's plugins and settings select, as plain data.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::FileId;

/// What the games in a [`Stack`](crate::Stack) have selected.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GameRules {
    /// Their plugins, in load order.
    pub plugins: Vec<GamePlugin>,
    /// The built-in rule sets whose plugins they have. `Extends` or `--rules` may have left one out.
    pub recognised: Vec<RecognisedRuleSet>,
    /// Every setting that a rule set declares and a game gives.
    pub settings: Vec<GameSetting>,
    /// The damaged script files, in which any setting may have been.
    pub unread_scripts: Vec<String>,
    /// A rule file with the constants that the settings change, if they change any.
    pub constants: Option<FileId>,
}

/// A place in a game's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GamePlace {
    /// The file.
    pub file: String,
    /// The title of the script, if the file is an archive of scripts.
    pub script: Option<String>,
    /// The line of the file or script, counted from 1. There is none if the whole file is meant.
    pub line: Option<u32>,
}

impl GamePlace {
    pub(crate) fn whole_file(file: impl Into<String>) -> Self {
        Self { file: file.into(), script: None, line: None }
    }

    pub(crate) fn at_line(file: impl Into<String>, line: u32) -> Self {
        Self { line: Some(line), ..Self::whole_file(file) }
    }
}

impl fmt::Display for GamePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(script) = &self.script {
            write!(f, " ({script})")?;
        }
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// A plugin of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GamePlugin {
    /// Its name.
    pub name: String,
    /// The version in its `meta.txt`.
    pub version: Option<String>,
    /// Where its name is.
    pub place: GamePlace,
}

/// A built-in rule set for a plugin that a game has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecognisedRuleSet {
    /// The name that `Extends` takes.
    pub name: String,
    /// What shows that the game has the plugin.
    pub place: GamePlace,
}

/// One of a game's settings.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GameSetting {
    /// Its name in Ruby.
    pub name: String,
    /// Its value, or `null` if that cannot be read.
    pub value: serde_json::Value,
    /// The value that the rule set has for it, given the game's other settings.
    pub usual: serde_json::Value,
    /// What becomes of it.
    pub status: SettingStatus,
    /// The line that gives it its value. For the default of an old version, that is a line of the rule set.
    pub place: GamePlace,
    /// The constants that stand for it in the rules.
    pub constants: Vec<String>,
    /// The line of a later layer that sets one of those constants.
    pub overridden_at: Option<GamePlace>,
    /// Whether it can change a battle, and not only breeding.
    pub in_battle: bool,
}

/// What becomes of a game's setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SettingStatus {
    /// It has its usual value, so nothing changes.
    Usual,
    /// Its value changes constants.
    Applied,
    /// A later layer sets its constants, and that wins.
    Overridden,
    /// Only running the scripts would tell its value, so the usual one is used.
    Unread,
    /// It has an unusual value, and the rules have no constant for it.
    NotModelled,
}
