//! What the caller knows about a game beyond its PBS files: from its scripts, rule files or configuration.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::Schemas;
use crate::{LayerId, ParameterKind};

/// Names and limits to accept besides those that the pack's layers declare.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Known {
    /// The game's whole script set was searched, so a name that is not known does not exist.
    /// Without this, a name that a script could define is given the benefit of the doubt.
    pub scripts_searched: bool,
    /// Function codes.
    pub function_codes: BTreeSet<String>,
    /// Function codes that rule files define. They do not count in `scripted_layers`, whose games run on scripts.
    pub rule_codes: BTreeSet<String>,
    /// The layers whose scripts were all searched. There even a stock function code must be found in them.
    pub scripted_layers: BTreeSet<LayerId>,
    /// Words that the scripts hold. One may be a function code that they only compare against.
    pub script_words: BTreeSet<String>,
    /// Flags of any kind of record. Case is ignored, and `Name` also covers `Name_argument`.
    pub flags: BTreeSet<String>,
    /// Keys of any kind of record.
    pub keys: BTreeSet<String>,
    /// Names that scripts register, by table: `habitats`, `encounter_types`, `evolution_methods` and so on.
    pub names: BTreeMap<String, BTreeSet<String>>,
    /// Evolution methods whose parameter is known. They need not be in `names` too.
    pub evolution_methods: BTreeMap<String, ParameterKind>,
    /// Limits in place of the pack's, by their key in `limits.txt`: `MaxLevel`, `Pockets` and so on.
    pub limits: BTreeMap<String, u32>,
    /// Limits that scripts set. They replace the built-in ones, but not those that a pack states.
    pub script_limits: BTreeMap<String, u32>,
    /// Whether the game reads the singular `Evolution` key, if its scripts tell.
    pub reads_singular_evolution: Option<bool>,
    /// Report a file that Essentials could not decode as a warning, not an error. It is read either way.
    pub tolerate_encodings: bool,
    /// The layouts and lists of names that the scripts give the game's compiler.
    pub(crate) schemas: Schemas,
}
