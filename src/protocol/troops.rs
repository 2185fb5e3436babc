//! `hit`: one hit of a troop. It is the released name of `troops_hit`, and has no `explain`.

use rulepack_pbs::text;
use serde::Deserialize;
use serde_json::Value;

use super::query_table::to_json;
use super::{Args, Error, ErrorCode, Handle, Result, Server};
use crate::query::{self, Context, TroopsHitRequest};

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
    points: i32,
    #[serde(default)]
    resistance: f64,
}

impl Server {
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
