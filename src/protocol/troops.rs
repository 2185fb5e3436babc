//! The hits of troops.
//!
//! - `hit` is the released name of `troops_hit`, and has no `explain`.
//! - `muster` and `live_hits` are for a game that moves its own units. The server keeps nothing for them.

use rulepack_pbs::text;
use rulepack_rules::troops::{HitBatch, HitResolver, TroopError};
use serde::Deserialize;
use serde_json::Value;

use super::operations::Operation;
use super::query_table::to_json;
use super::{Args, Error, ErrorCode, Handle, Result, Server};
use crate::query::{self, Context, TroopsHitRequest};

pub(super) const OPERATIONS: &[(&str, Operation)] =
    &[("hit", Server::hit), ("muster", Server::muster), ("live_hits", Server::live_hits)];

#[derive(Deserialize)]
struct Named {
    pack: Handle,
    attacker: String,
    defender: String,
}

#[derive(Deserialize)]
struct Figures {
    pack: Handle,
    attack: String,
    armor: String,
    damage: f64,
    #[serde(default)]
    points: f64,
    #[serde(default)]
    resistance: f64,
}

fn placed(error: TroopError) -> Error {
    match error {
        TroopError::InBatch { place, reason } => Error::at(ErrorCode::InvalidInput, &place, reason),
        other => other.into(),
    }
}

impl Server {
    fn muster(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Muster {
            pack: Handle,
            troop: String,
        }
        let Muster { pack, troop } = args.read()?;
        let resolver = HitResolver::new(self.packs.get(pack)?.rules())?;
        let unit = resolver.muster(resolver.troops().find(&troop)?)?;
        to_json(resolver.name_unit(&unit))
    }

    fn live_hits(&mut self, mut args: Args) -> Result<Value> {
        // A misspelt field is the better clue, so the batch is read before a missing handle is reported.
        let pack = args.take::<Handle>("pack");
        let batch: HitBatch = args.read()?;
        let mut resolver = HitResolver::new(self.packs.get(pack?)?.rules())?;
        to_json(resolver.resolve_batch(&batch).map_err(placed)?)
    }

    pub(super) fn hit(&mut self, args: Args) -> Result<Value> {
        let is_named = args.has("attacker") || args.has("defender");
        if is_named && ["attack", "armor", "damage", "points", "resistance"].iter().any(|key| args.has(key)) {
            let message = text!(
                "give `attacker` and `defender`, or else the figures of a hit, and not both",
                "indica `attacker` y `defender`, o bien las cifras de un golpe, pero no ambas cosas"
            );
            return Err(Error::new(ErrorCode::BadRequest, message));
        }
        let context = Context::new(args.lang);
        let mut request = TroopsHitRequest::default();
        let pack = if is_named {
            let named: Named = args.read()?;
            request.attacker = Some(named.attacker);
            request.defender = Some(named.defender);
            named.pack
        } else {
            let figures: Figures = args.read()?;
            request.attack = Some(figures.attack);
            request.armor = Some(figures.armor);
            request.damage = Some(figures.damage);
            request.points = figures.points;
            request.resistance = figures.resistance;
            figures.pack
        };
        to_json(query::troops_hit(self.packs.get(pack)?.pack(), &request, &context)?)
    }
}
