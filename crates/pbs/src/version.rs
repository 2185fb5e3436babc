//! The versions of Essentials, which differ in how their files are written.

use serde::{Deserialize, Serialize};

/// The version of Essentials that a layer's files are written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Version {
    /// Version 16 or earlier.
    V16,
    /// Version 17.
    V17,
    /// Version 18.
    V18,
    /// Version 19.
    V19,
    /// Version 20.
    V20,
    /// Version 21 or later, and every pack made for this engine.
    V21,
}

impl Version {
    /// Its number, such as 19.
    pub fn number(self) -> u32 {
        match self {
            Self::V16 => 16,
            Self::V17 => 17,
            Self::V18 => 18,
            Self::V19 => 19,
            Self::V20 => 20,
            Self::V21 => 21,
        }
    }
}
