//! One hit of a troop.

use rulepack_pbs::text;
use rulepack_rules::troops::{Blow, Troops};
use serde::Deserialize;
use serde_json::Value;

use super::{Args, Error, ErrorCode, Handle, Result, Server};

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
        let (troops, blow);
        if is_named {
            let Named { pack, attacker, defender } = args.read()?;
            troops = Troops::new(self.packs.get(pack)?.rules())?;
            blow = Blow::Troops(troops.find(&attacker)?, troops.find(&defender)?);
        } else {
            let Figures { pack, attack, armor, damage, points, resistance } = args.read()?;
            troops = Troops::new(self.packs.get(pack)?.rules())?;
            let (attack, armor) = (troops.attack_type(&attack)?, troops.armor_type(&armor)?);
            blow = Blow::Figures { attack, armor, damage, points, resistance };
        }
        Ok(troops.hit_json(troops.hit(blow)?.as_ref()))
    }
}
