//! Reads a team member: `SPECIES, level 30, moves A B`.

use indexmap::IndexMap;
use rulepack_pbs::{Data, Sources, Text, text};
use rulepack_rules::battle::Creature;

use super::Parsed;
use super::words::{Notes, Words};

/// The level of a member that states none.
const USUAL_LEVEL: u32 = 50;
const PARTS: &[&str] = &[
    "moves",
    "level",
    "ability",
    "item",
    "nature",
    "status",
    "gender",
    "form",
    "hp",
    "pp",
    "happiness",
    "ivs",
    "evs",
    "traded",
];

/// Reads a creature as a scenario writes one. Its names are checked when a battle starts.
pub fn read_creature(typed: &str, data: &Data) -> Result<Creature, Text> {
    let file = Sources::default().add("", typed);
    read(Words::new(file, 0, typed, &Notes::default()), data).map_err(|error| {
        let (at, Text { en, es }) = (typed.get(error.span.range()).unwrap_or_default(), &error.message);
        if at.is_empty() || en.contains(&format!("`{at}`")) {
            error.message.clone()
        } else {
            text!("`{at}`: {en}", "`{at}`: {es}")
        }
    })
}

pub(super) fn read(mut line: Words<'_>, data: &Data) -> Parsed<Creature> {
    let parts = line.list();
    let species = parts.first().map_or_else(|| line.word(), |first| first.only())?;
    let mut creature = Creature::new(species.naming("Species"), USUAL_LEVEL.min(data.limits.max_level));
    for mut part in parts.into_iter().skip(1) {
        let key = part.word()?;
        let name = move |kind| part.only().map(|word| Some(word.naming(kind)).filter(|name| name != "none"));
        match key.text {
            "moves" => {
                creature.moves.extend(std::iter::from_fn(|| part.next()).map(|word| word.naming("Move")))
            }
            "pp" => {
                creature.pp = std::iter::from_fn(|| part.next()).map(Words::number).collect::<Parsed<_>>()?
            }
            "level" => creature.level = part.number()?,
            "form" => creature.form = part.number()?,
            "hp" => creature.hp = Some(part.number()?),
            "happiness" => creature.happiness = Some(part.number()?),
            "ability" => creature.ability = Some(name("Ability")?),
            "item" => creature.item = name("Item")?,
            "nature" => creature.nature = name("Nature")?,
            "status" => creature.status = name("Status")?,
            "gender" => creature.gender = name("Gender")?,
            "ivs" => by_stat(part, data, &mut creature.ivs)?,
            "evs" => by_stat(part, data, &mut creature.evs)?,
            "traded" => creature.traded = part.finished().map(|()| true)?,
            _ => return Err(key.not_among(PARTS)),
        }
    }
    Ok(creature)
}

/// One number for every stat, or pairs of a stat and a number.
fn by_stat(mut part: Words<'_>, data: &Data, values: &mut IndexMap<String, u32>) -> Parsed<()> {
    if let Ok(all) = part.number() {
        values.extend(
            data.stats
                .iter()
                .filter(|(_, stat)| stat.main)
                .map(|(id, _)| (data.stats.key(id).to_owned(), all)),
        );
        return Ok(());
    }
    while let Some(stat) = part.next() {
        values.insert(stat.naming("Stat"), part.word()?.number()?);
    }
    Ok(())
}
