//! Where a record and each of its values were written.

use serde::{Deserialize, Serialize};

use crate::Span;

/// How a record came by a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Provenance {
    /// One of its own sections gives it.
    Written,
    /// A form takes it from its species.
    Inherited,
    /// Nothing gives it.
    Default,
    /// It is worked out from other values.
    Derived,
}

/// An entry whose key the schema lacks, such as a plugin's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extra {
    /// The key.
    pub key: String,
    /// The value, as written.
    pub value: String,
    /// Where the value is.
    pub span: Span,
}

/// Where a record comes from. A span's file tells its layer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The header of the first section that defines the record. `None` if only scripts define it.
    pub header: Option<Span>,
    /// The entries that the schema has no key for. If a key repeats, the last one counts.
    pub extras: Vec<Extra>,
    /// By position in the schema.
    places: Vec<Option<(Span, Provenance)>>,
}

impl Origin {
    /// The value of a key that the schema lacks.
    pub fn extra(&self, key: &str) -> Option<&str> {
        self.extras.iter().rev().find(|extra| extra.key == key).map(|extra| extra.value.as_str())
    }

    pub(crate) fn place(&self, key: usize) -> Option<(Span, Provenance)> {
        self.places.get(key).copied().flatten()
    }

    /// Makes room for the places of so many keys.
    pub(crate) fn expect_keys(&mut self, count: usize) {
        self.places.reserve_exact(count.saturating_sub(self.places.len()));
    }

    pub(crate) fn set_place(&mut self, key: usize, place: Option<(Span, Provenance)>) {
        if self.places.len() <= key {
            self.places.resize(key + 1, None);
        }
        self.places[key] = place;
    }

    /// Makes this the origin of a copy, which has the written values for another reason.
    pub(crate) fn pass_on(&mut self, provenance: Provenance) {
        self.extras.clear();
        for (_, how) in self.places.iter_mut().flatten() {
            if *how == Provenance::Written {
                *how = provenance;
            }
        }
    }

    /// Whether any value comes from another record, as a form's values come from its species.
    pub(crate) fn inherits(&self) -> bool {
        self.places.iter().flatten().any(|(_, how)| *how == Provenance::Inherited)
    }
}
