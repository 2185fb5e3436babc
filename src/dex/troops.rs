//! The wiki's pages of troops, for a pack that has any.

use std::collections::BTreeMap;

use rulepack_base::{Text, text};
use rulepack_pbs::{Id, Troop, TroopWeapon};

use super::builder::Builder;
use super::page::{Cell, Page, Piece, Table, listed, plain};
use super::{Chapter, name_heading};

struct Roster<'b> {
    site: &'b Builder<'b>,
    files: BTreeMap<Id<Troop>, String>,
}

pub(super) fn chapter(site: &Builder) -> Chapter {
    let troops = &site.data.troops;
    let files = troops.ids().map(|id| (id, site.new_file("troop", troops.key(id), "html"))).collect();
    let roster = Roster { site, files };
    let rows = troops.iter().map(|(id, troop)| {
        [
            vec![roster.link(id)],
            roster.attack(troop),
            roster.armour(troop),
            roster.number(troop.hit_points),
            plain(troop.cost),
        ]
    });
    let headings = [
        name_heading(),
        text!("Attack", "Ataque"),
        text!("Armour", "Armadura"),
        text!("Hit points", "Vida"),
        text!("Cost", "Coste"),
    ];
    let list = site.table(Text::default(), headings, rows);
    Chapter {
        name: "troops",
        title: text!("Troops", "Tropas"),
        list,
        pages: troops.ids().map(|id| roster.page(id)).collect(),
    }
}

impl Roster<'_> {
    fn name(&self, id: Id<Troop>) -> String {
        let key = self.site.data.troops.key(id);
        let written = &self.site.data.troops[id].name;
        let in_rules = self.site.name_in_rules("Troop", key);
        if in_rules == key && !written.is_empty() { written.clone() } else { in_rules }
    }

    fn link(&self, id: Id<Troop>) -> Piece {
        Piece { link: Some(self.files[&id].clone()), ..self.name(id).into() }
    }

    fn number(&self, value: f64) -> Cell {
        plain(self.site.lang.rounded(value, 2))
    }

    fn damage(&self, troop: &Troop) -> Cell {
        let Some(most) = troop.max_damage.filter(|&most| most > troop.damage) else {
            return self.number(troop.damage);
        };
        plain(format!("{}-{}", self.site.lang.rounded(troop.damage, 2), self.site.lang.rounded(most, 2)))
    }

    fn weapon_name(&self, id: Id<TroopWeapon>) -> String {
        let all = &self.site.data.troop_weapons;
        if all[id].name.is_empty() {
            self.site.name_in_rules("TroopWeapon", all.key(id))
        } else {
            all[id].name.clone()
        }
    }

    fn attack(&self, troop: &Troop) -> Cell {
        let key = troop.attack_type.map(|id| self.site.data.attack_types.key(id));
        plain(key.map(|key| self.site.name_in_rules("AttackType", key)).unwrap_or_default())
    }

    fn armour(&self, troop: &Troop) -> Cell {
        let key = troop.armor_type.map(|id| self.site.data.armor_types.key(id));
        plain(key.map(|key| self.site.name_in_rules("ArmorType", key)).unwrap_or_default())
    }

    fn page(&self, id: Id<Troop>) -> Page {
        let site = self.site;
        let troop = &site.data.troops[id];
        let factions = site.data.factions.iter().filter(|(_, faction)| faction.troops.contains(&id));
        let faction_names =
            factions.map(|(id, _)| site.name_in_rules("Faction", site.data.factions.key(id)).into());
        let abilities =
            troop.abilities.iter().map(|ability| site.name_in_rules("TroopAbility", ability).into());
        let class_name = |class| site.name_in_rules("ArmorType", site.data.armor_types.key(class));
        let classes = troop.armor_classes.iter().map(|&class| class_name(class).into());
        let bonuses = troop.bonus_damage.iter();
        let bonuses = bonuses
            .map(|&(class, bonus)| format!("{} +{}", class_name(class), site.lang.rounded(bonus, 2)).into());
        let weapons = troop.weapons.iter().map(|&weapon| self.weapon_name(weapon).into());
        let facts = [
            (text!("Faction", "Facción"), listed(faction_names)),
            (text!("Cost", "Coste"), plain(troop.cost)),
            (text!("Hit points", "Vida"), self.number(troop.hit_points)),
            (text!("Damage", "Daño"), self.damage(troop)),
            (text!("Attack", "Ataque"), self.attack(troop)),
            (text!("Attack rate", "Ritmo de ataque"), self.number(troop.attack_rate)),
            (text!("Range", "Alcance"), self.number(troop.range)),
            (text!("Armour", "Armadura"), self.armour(troop)),
            (text!("Armour points", "Puntos de armadura"), self.number(troop.exact_armor_points)),
            (text!("Armour classes", "Clases de armadura"), listed(classes)),
            (text!("Bonus damage", "Daño adicional"), listed(bonuses)),
            (text!("Weapons", "Armas"), listed(weapons)),
            (text!("Speed", "Velocidad"), self.number(troop.move_speed)),
            (text!("Abilities", "Habilidades"), listed(abilities)),
        ];
        let description = troop.description.clone();
        let mut page =
            Page { file: self.files[&id].clone(), title: self.name(id), description, ..Page::default() };
        page.add(site.facts(text!("About", "Datos"), facts));
        page.add(self.matchups(text!("Damage dealt", "Daño causado"), |other| self.percent(troop, other)));
        page.add(self.matchups(text!("Damage taken", "Daño recibido"), |other| self.percent(other, troop)));
        page
    }

    /// The cell of the attack table for two troops.
    fn percent(&self, attacker: &Troop, defender: &Troop) -> Option<f64> {
        self.site.data.attack_types[attacker.attack_type?].percent(defender.armor_type?)
    }

    fn matchups(&self, title: Text, percent_of: impl Fn(&Troop) -> Option<f64>) -> Table {
        let troops = self.site.data.troops.iter();
        let mut others: Vec<_> = troops.filter_map(|(id, other)| Some((percent_of(other)?, id))).collect();
        others.sort_by(|first, second| second.0.total_cmp(&first.0));
        let rows = others.chunk_by(|first, second| first.0 == second.0).map(|group| {
            let label = self.site.lang.percent(group[0].0 / 100.0, 0);
            (Text::same(label), listed(group.iter().map(|&(_, id)| self.link(id))))
        });
        self.site.facts(title, rows)
    }
}
