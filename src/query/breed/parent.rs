//! A creature in a request, as a short text or as an object.

use std::fmt;
use std::sync::Arc;

use rulepack_base::text;
use rulepack_pbs::Data;
use rulepack_rules::Rules;
use rulepack_rules::breeding::{BreedingCreature, BreedingError, BreedingPair, Player};
use rulepack_rules::notation;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A parent or a member of the party.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum GivenCreature {
    /// As on the command line: `SPECIES:f@ITEM,level=5`.
    Written(String),
    /// With a field for each trait.
    Described(Box<BreedingCreature>),
}

impl GivenCreature {
    /// The creature. Its names are checked later, by the rules.
    pub(crate) fn read(&self, data: &Data) -> Result<BreedingCreature, BreedingError> {
        match self {
Self::Written(typed) => notation::for_breeding(typed, data).map_err(|error| {
    let shown = typed.escape_debug();
    let cause = error.text();
    BreedingError::Input(text!(
        "cannot read `{shown}`: {cause}\nwrite a creature as SPECIES:f@ITEM,level=5,moves=A/B",
        "no se entiende `{shown}`: {cause}\nuna criatura se escribe así: ESPECIE:f@OBJETO,level=5,moves=A/B";
        cause
    ))
}),
            Self::Described(creature) => Ok(BreedingCreature::clone(creature)),
        }
    }
}

impl From<&str> for GivenCreature {
    fn from(typed: &str) -> Self {
        Self::Written(typed.to_owned())
    }
}

impl From<BreedingCreature> for GivenCreature {
    fn from(creature: BreedingCreature) -> Self {
        Self::Described(Box::new(creature))
    }
}

// serde's own reader of untagged enums would say only that neither form fits, and not which field is wrong.
impl<'de> Deserialize<'de> for GivenCreature {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherForm)
    }
}

struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = GivenCreature;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a creature, as a string or an object")
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<GivenCreature, E> {
        Ok(typed.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<GivenCreature, A::Error> {
        BreedingCreature::deserialize(MapAccessDeserializer::new(fields)).map(GivenCreature::from)
    }
}

pub(super) fn pair(
    rules: &Arc<Rules>,
    parents: &[GivenCreature; 2],
    player: &Player,
) -> Result<BreedingPair, BreedingError> {
    let one = parents[0].read(rules.data())?;
    let other = parents[1].read(rules.data())?;
    BreedingPair::new(rules, [&one, &other], player)
}
