//! The items that the player has left. The battle itself keeps no count.

use indexmap::IndexMap;
use rulepack_base::text;
use rulepack_pbs::Data;
use rulepack_rules::battle::Choice;
use serde::{Deserialize, Serialize};

use crate::query::QueryError;

/// How many there are of each item, by its ID.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bag(pub IndexMap<String, u32>);

impl Bag {
    /// Adds `ITEM` or `ITEM:N`.
    pub fn add(&mut self, typed: &str, data: &Data) -> Result<(), QueryError> {
        let (name, count) = typed.split_once(':').unwrap_or((typed, "1"));
        let Some(item) = data.items.find_ignoring_case(name.trim()) else {
            let reason = match data.items.closest(name) {
                Some(near) => text!(
                    "there is no item `{name}`; did you mean `{near}`?",
                    "no existe el objeto `{name}`; ¿querías decir `{near}`?"
                ),
                None => text!(
                    "there is no item `{name}` in this pack",
                    "en este paquete no existe el objeto `{name}`"
                ),
            };
            return Err(QueryError::argument("bag", reason));
        };
        let Ok(count) = count.trim().parse::<u32>() else {
            let reason = text!(
                "in `{typed}`, a whole number goes after `:`",
                "en `{typed}`, tras `:` va un número entero"
            );
            return Err(QueryError::argument("bag", reason));
        };
        let held = self.0.entry(data.items.key(item).to_owned()).or_default();
        *held = held.saturating_add(count);
        Ok(())
    }

    /// How many of an item are left once the `chosen` have taken theirs.
    pub fn spare(&self, item: &str, chosen: &[Choice]) -> u32 {
        let Some((_, held)) = self.0.iter().find(|(id, _)| id.eq_ignore_ascii_case(item)) else { return 0 };
        let takes_one =
            |choice: &&Choice| matches!(choice, Choice::Item { id, .. } if id.eq_ignore_ascii_case(item));
        held.saturating_sub(chosen.iter().filter(takes_one).count() as u32)
    }

    /// Each item of which the `chosen` leave some, and how many.
    pub fn left_after(&self, chosen: &[Choice]) -> Vec<(&str, u32)> {
        let all = self.0.keys().map(|item| (item.as_str(), self.spare(item, chosen)));
        all.filter(|&(_, count)| count > 0).collect()
    }

    /// Takes one away, unless the item can be used again and again.
    pub fn spend(&mut self, item: &str, data: &Data) {
        if let Some(id) = data.items.find_ignoring_case(item)
            && data.items[id].consumable
            && let Some(count) = self.0.get_mut(data.items.key(id))
        {
            *count = count.saturating_sub(1);
        }
    }
}
