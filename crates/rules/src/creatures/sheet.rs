//! Reads what follows from a creature's record.

use indexmap::IndexMap;
use rulepack_lang::Cell;
use rulepack_pbs::Lang;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::host::{Cast, Host};
use super::{Creature, GameState, Result};
use crate::Rules;
use crate::catalog::{self, cell};

/// What a summary screen shows of a creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sheet {
    /// The creature, with what was left out filled in as a battle would. An egg is as it was given.
    pub creature: Creature,
    /// Its nickname, or else the name of its species.
    pub name: String,
    /// The name of its form, if that has one.
    pub form_name: Option<String>,
    /// Its types, the first type first.
    pub types: Vec<String>,
    /// Its full HP.
    pub max_hp: u32,
    /// Its stats, by ID.
    pub stats: IndexMap<String, u32>,
    /// The experience at which its level starts.
    pub exp_at_level: u32,
    /// The experience at which the next level starts. There is none at the highest level.
    pub exp_at_next_level: Option<u32>,
    /// The experience that it lacks for the next level.
    pub exp_to_next_level: Option<u32>,
}

/// A creature's stats and its way to the next level. Its name is in `lang`.
pub fn read(rules: &Rules, creature: &Creature, lang: Lang) -> Result<Sheet> {
    let data = rules.data();
    let member = &rules.battle.member;
    let mut host =
        Host::open(rules, Cast { creature: Some(creature), ..Cast::default() }, &GameState::default())?;
    host.build()?;
    host.require_fit()?;
    let row = host.row();
    let creature = host.creature();
    let whole = |number: Cell| u32::try_from(number.max(0)).unwrap_or(u32::MAX);

    let mut stats = IndexMap::new();
    for (id, _) in data.stats.iter().filter(|(_, stat)| stat.main) {
        stats.insert(data.stats.key(id).to_owned(), whole(member.stats.at(&host.state, row, cell(id))));
    }

    let species = member.species.get(&host.state, row);
    let form = whole(member.form.get(&host.state, row));
    let base = catalog::id(&data.species, species);
    let own_record = base.and_then(|base| data.form(base, form));
    // A form with no section of its own has the data of its species.
    let types = own_record.or(base).into_iter().flat_map(|record| &data.species[record].types);
    let species_key = base.map_or("", |base| data.species.key(base));

    let level = Cell::from(creature.level);
    let start = rules.exp_at_level(species, level)?;
    let next = Some(rules.exp_at_level(species, level + 1)?).filter(|&next| next > start);
    let exp = host.progress(rules.battle.progress.exp);
    Ok(Sheet {
        name: creature.name.clone().unwrap_or_else(|| rules.display_name("Species", species_key, lang)),
        form_name: own_record.and_then(|record| data.species[record].form_name.clone()),
        types: types.map(|&id| data.types.key(id).to_owned()).collect(),
        max_hp: whole(member.max_hp.get(&host.state, row)),
        stats,
        exp_at_level: whole(start),
        exp_at_next_level: next.map(whole),
        exp_to_next_level: next.map(|next| whole(next - exp)),
        creature,
    })
}
