//! What players call troops, types and factions, and which one a typed name means.

use rulepack_lang::Cell;
use rulepack_pbs::{ArmorType, AttackType, Faction, Id, Lang, Text, TroopWeapon, closest, text};

use super::{TroopError, TroopId, Troops};

/// How many IDs an error lists when none is near.
const LISTED: usize = 12;

impl Troops<'_> {
    /// What players call it: the message `Troop_ID`, its `Name`, or else its ID.
    pub fn name(&self, id: TroopId, lang: Lang) -> String {
        let key = self.key(id);
        let own_name = &self.record(id).name;
        let worded = self.rules.display_name("Troop", key, lang);
        let has_message = worded != key;
        if has_message || own_name.is_empty() { worded } else { own_name.clone() }
    }

    /// What players call an attack type: its `Name`, the message `AttackType_ID`, or else its ID.
    pub fn attack_name(&self, id: Id<AttackType>, lang: Lang) -> String {
        let all = &self.rules.data().attack_types;
        self.type_name("AttackType", all.key(id), &all[id].name, lang)
    }

    /// What players call an armour type: its `Name`, the message `ArmorType_ID`, or else its ID.
    pub fn armor_name(&self, id: Id<ArmorType>, lang: Lang) -> String {
        let all = &self.rules.data().armor_types;
        self.type_name("ArmorType", all.key(id), &all[id].name, lang)
    }

    /// What players call a weapon: its `Name`, the message `TroopWeapon_ID`, or else its ID.
    pub fn weapon_name(&self, id: Id<TroopWeapon>, lang: Lang) -> String {
        let all = &self.rules.data().troop_weapons;
        self.type_name("TroopWeapon", all.key(id), &all[id].name, lang)
    }

    fn type_name(&self, kind: &str, key: &str, name: &str, lang: Lang) -> String {
        if name.is_empty() { self.rules.display_name(kind, key, lang) } else { name.to_owned() }
    }

    /// The troop or building with this ID or name, in any case and language.
    pub fn find(&self, name: &str) -> Result<TroopId, TroopError> {
        // A batch of live hits names thousands of troops, nearly always by their exact IDs.
        if let Some(at) = self.roster.get_index_of(name) {
            return Ok(TroopId(at));
        }
        let keys = Vec::from_iter(self.roster.keys().map(String::as_str));
        let name_at = |at, lang| self.name(TroopId(at), lang);
        look_up(name, &keys, name_at, text!("troop or building", "ninguna tropa ni edificio")).map(TroopId)
    }

    /// The attack type with this ID or name, in any case and language.
    pub fn attack_type(&self, name: &str) -> Result<Id<AttackType>, TroopError> {
        let keys = Vec::from_iter(self.rules.data().attack_types.keys());
        let name_at = |at, lang| self.attack_name(record_id(at), lang);
        look_up(name, &keys, name_at, text!("attack type", "ningún tipo de ataque")).map(record_id)
    }

    /// The armour type with this ID or name, in any case and language.
    pub fn armor_type(&self, name: &str) -> Result<Id<ArmorType>, TroopError> {
        let keys = Vec::from_iter(self.rules.data().armor_types.keys());
        let name_at = |at, lang| self.armor_name(record_id(at), lang);
        look_up(name, &keys, name_at, text!("armour type", "ningún tipo de armadura")).map(record_id)
    }

    /// The weapon with this ID or name, in any case and language.
    pub fn weapon(&self, name: &str) -> Result<Id<TroopWeapon>, TroopError> {
        let keys = Vec::from_iter(self.rules.data().troop_weapons.keys());
        let name_at = |at, lang| self.weapon_name(record_id(at), lang);
        look_up(name, &keys, name_at, text!("weapon", "ninguna arma")).map(record_id)
    }

    /// The faction with this ID or name, in any case and language.
    pub fn faction(&self, name: &str) -> Result<Id<Faction>, TroopError> {
        let keys = Vec::from_iter(self.rules.data().factions.keys());
        let name_at = |at: usize, lang| self.rules.display_name("Faction", keys[at], lang);
        look_up(name, &keys, name_at, text!("faction", "ninguna facción")).map(record_id)
    }

    /// The rules' ID of the obstacle with this ID or name, in any case and language.
    pub(super) fn obstacle(&self, name: &str) -> Result<Cell, TroopError> {
        let (ids, keys): (Vec<_>, Vec<_>) = self.rules.program().ids(self.rules.troops.obstacles).unzip();
        let name_at = |at: usize, lang| self.rules.display_name("Obstacle", keys[at], lang);
        let at = look_up(name, &keys, name_at, text!("terrain", "ningún terreno"))?;
        Ok(ids[at])
    }
}

/// The ID at a place in a registry, which never outgrows an ID.
fn record_id<T>(at: usize) -> Id<T> {
    Id::from_index(at as u16)
}

/// The place of `wanted` among `keys`, or else among the names that `name_at` gives for those places.
pub(super) fn look_up(
    wanted: &str,
    keys: &[&str],
    name_at: impl Fn(usize, Lang) -> String,
    sort: Text,
) -> Result<usize, TroopError> {
    let lower = wanted.to_lowercase();
    let has_name = |&at: &usize| Lang::ALL.iter().any(|&lang| name_at(at, lang).to_lowercase() == lower);

    // An exact ID comes first, since two IDs may differ only in case.
    let exact = keys.iter().position(|key| *key == wanted);
    let in_any_case = || keys.iter().position(|key| key.to_lowercase() == lower);
    let by_name = || (0..keys.len()).find(has_name);
    exact.or_else(in_any_case).or_else(by_name).ok_or_else(|| {
        let shown = wanted.escape_debug();
        let help = next_step(wanted, keys);
        TroopError::Input(text!(
            "there is no {sort} named `{shown}`; {help}",
            "no hay {sort} con el nombre `{shown}`; {help}";
            sort, help
        ))
    })
}

fn next_step(wanted: &str, keys: &[&str]) -> Text {
    if let Some(near) = closest(wanted, keys.iter().copied()) {
        return text!("did you mean `{near}`?", "¿querías decir `{near}`?");
    }
    if keys.is_empty() {
        return text!(
            "this pack defines none; the pack `demo` shows how",
            "este paquete no tiene ninguna definición; el paquete `demo` muestra cómo escribirlas"
        );
    }
    let first = keys[..keys.len().min(LISTED)].join(", ");
    let more = if keys.len() > LISTED { ", ..." } else { "" };
    text!("choose from {first}{more}", "elige entre {first}{more}")
}
