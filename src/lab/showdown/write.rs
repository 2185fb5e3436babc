//! Writes a team in Pokémon Showdown's text format, in words that the reader takes back.

use indexmap::IndexMap;
use rulepack_pbs::{Data, Id, Species};
use rulepack_rules::battle::Creature;

use super::names::{self, Names, bare};
use super::{facts, forms, member};

/// One team, under a line with its name.
pub(crate) fn team_text(name: &str, party: &[Creature], data: &Data) -> String {
    let members: Vec<_> = party.iter().map(|creature| member_lines(creature, data).join("\n")).collect();
    format!("=== {name} ===\n\n{}\n", members.join("\n\n"))
}

fn member_lines(creature: &Creature, data: &Data) -> Vec<String> {
    let mut lines = vec![heading(creature, data)];
    if let Some(Some(ability)) = &creature.ability {
        lines.push(format!("Ability: {}", names::abilities(data).shown(ability)));
    }
    if creature.level != member::LEVEL {
        lines.push(format!("Level: {}", creature.level));
    }
    lines.extend(creature.happiness.map(|happiness| format!("Happiness: {happiness}")));
    for label in facts::values("Lines", "Optional") {
        let input = creature.inputs.iter().find(|(name, _)| bare(name) == bare(label));
        match input.map(|(_, value)| value) {
            Some(serde_json::Value::Bool(true)) => lines.push(format!("{label}: Yes")),
            Some(serde_json::Value::String(id)) => {
                lines.push(format!("{label}: {}", names::types(data).shown(id)))
            }
            Some(serde_json::Value::Number(number)) => lines.push(format!("{label}: {number}")),
            _ => {}
        }
    }
    lines.extend(spread(&creature.evs, 0, data).map(|amounts| format!("EVs: {amounts}")));
    lines.extend(creature.nature.as_ref().map(|id| format!("{} Nature", names::natures(data).shown(id))));
    lines.extend(spread(&creature.ivs, data.limits.max_iv, data).map(|amounts| format!("IVs: {amounts}")));
    lines.extend(creature.moves.iter().map(|id| format!("- {}", names::moves(data).shown(id))));
    lines
}

fn heading(creature: &Creature, data: &Data) -> String {
    let form = data.species.find(&creature.species).and_then(|species| data.form(species, creature.form));
    let species =
        form.map_or_else(|| names::species(data).shown(&creature.species), |form| form_name(form, data));
    let mut line = match &creature.name {
        Some(nickname) => format!("{nickname} ({species})"),
        None => species,
    };
    match creature.gender.as_deref() {
        Some("male") => line += " (M)",
        Some("female") => line += " (F)",
        _ => {}
    }
    if let Some(item) = &creature.item {
        line += &format!(" @ {}", names::items(data).shown(item));
    }
    line
}

/// The plainest name that is read back as this form. Its number always is.
fn form_name(form: Id<Species>, data: &Data) -> String {
    let record = &data.species[form];
    let key = data.species.key(record.base);
    let species = names::species(data).shown(key);
    let mut endings: Vec<_> =
        facts::numbered("FormNumbers", key).into_iter().map(|(label, _)| label).collect();
    endings.extend(facts::values("Lines", "Regions"));
    endings.extend(record.form_name.iter().flat_map(|name| name.split_whitespace()));
    let candidates = endings.into_iter().map(|ending| format!("{species}-{ending}"));
    let is_read_back = |name: &String| forms::start_of(name, data).is_ok_and(|start| start.form == form);
    let found = std::iter::once(species.clone()).chain(candidates).find(is_read_back);
    found.unwrap_or_else(|| format!("{species}-{}", record.form))
}

/// The amounts that are not the `usual` one, if there are any.
fn spread(amounts: &IndexMap<String, u32>, usual: u32, data: &Data) -> Option<String> {
    let mut parts = Vec::new();
    for (id, stat) in names::stats(data) {
        if let Some(amount) = amounts.get(data.stats.key(id)).filter(|&&amount| amount != usual) {
            parts.push(format!("{amount} {}", stat.showdown_name));
        }
    }
    (!parts.is_empty()).then(|| parts.join(" / "))
}

impl<T> Names<'_, T> {
    /// What a team calls the record with this ID.
    ///
    /// Showdown knows only English names, but it takes any spelling of their letters. So in a translated
    /// game the ID is written, which is still the English name.
    fn shown(&self, id: &str) -> String {
        let name = self.all.get(id).map(self.name).filter(|name| bare(name) == bare(id));
        let in_showdown =
            || facts::section(self.section).find(|fact| fact.values == [id] && !self.is_other(fact.name, id));
        let plain_name = name.map(|name| name.replace('♀', "-F").replace('♂', "-M"));
        plain_name.or_else(|| Some(in_showdown()?.name.to_owned())).unwrap_or_else(|| id.to_owned())
    }

    /// Whether `written` names another record than the one with this ID.
    fn is_other(&self, written: &str, id: &str) -> bool {
        self.find(written) != self.all.find(id)
    }
}
