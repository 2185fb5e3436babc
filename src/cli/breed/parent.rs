//! Creatures and the player, as people type them.

use rulepack::pbs::{Data, Lang, text};
use rulepack::rules::breeding::{Creature, Gender, Player};

use crate::cli::common::Failure;

/// How to write a parent, for `--help`.
pub const SYNTAX: &str = "\
A creature is SPECIES[_FORM][:GENDER][@ITEM][,KEY=VALUE...], and GENDER is m or f.
The keys are level, nature, ability, slot, ball, ot, language, moves=A/B/C, ivs=N or ivs=N/N/N/N/N/N, and iv.STAT=N.";

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// Items in the player's bag, such as charms
    #[arg(long, value_name = "ITEM", value_delimiter = ',')]
    bag: Vec<String>,
    /// The number of the region
    #[arg(long, value_name = "N", default_value_t)]
    region: u32,
    /// What is underfoot
    #[arg(long, value_name = "ID")]
    environment: Option<String>,
    /// The player's secret ID
    #[arg(long, value_name = "N", default_value_t)]
    secret_id: u32,
}

impl PlayerArgs {
    pub fn player(&self) -> Player {
        let mut player = Player::default();
        (player.items, player.environment) = (self.bag.clone(), self.environment.clone());
        (player.region, player.secret_id) = (self.region, self.secret_id);
        player
    }
}

/// Reads [`SYNTAX`]. The names are checked later, by the rules.
pub fn parse(data: &Data, typed: &str) -> Result<Creature, Failure> {
    let unreadable = |part: &str| {
        Failure(text!(
            "cannot read `{part}` in `{typed}`; write SPECIES:f@ITEM, then any of ,level=N ,nature=X ,ability=X ,slot=N ,ball=X ,ot=N ,language=N ,moves=A/B ,ivs=N ,iv.STAT=N",
            "no se entiende `{part}` en `{typed}`; escribe ESPECIE:f@OBJETO y después lo que quieras de ,level=N ,nature=X ,ability=X ,slot=N ,ball=X ,ot=N ,language=N ,moves=A/B ,ivs=N ,iv.STAT=N"
        ))
    };
    let mut parts = typed.split(',').map(str::trim);
    let head = parts.next().unwrap_or_default();
    let (head, item) =
        head.split_once('@').map_or((head, None), |(head, item)| (head, Some(item.to_owned())));
    let (species, gender) = head.split_once(':').map_or((head, None), |(head, gender)| (head, Some(gender)));
    let mut creature = Creature::new(species);
    creature.item = item;
    creature.gender = gender.map(|word| Gender::parse(word).ok_or_else(|| unreadable(word))).transpose()?;
    for part in parts {
        let (key, value) = part.split_once('=').ok_or_else(|| unreadable(part))?;
        let number = |text: &str| text.parse::<u32>().map_err(|_| unreadable(part));
        match key.to_lowercase().as_str() {
            "level" => creature.level = Some(number(value)?),
            "slot" => creature.ability_index = Some(number(value)?),
            "ot" => creature.ot = Some(number(value)?),
            "language" => creature.language = Some(number(value)?),
            "nature" => creature.nature = Some(value.into()),
            "ability" => creature.ability = Some(value.into()),
            "ball" => creature.ball = Some(value.into()),
            "moves" => creature.moves = Some(value.split_terminator('/').map(String::from).collect()),
            "ivs" => {
                let stats: Vec<_> = data.stats.iter().filter(|(_, stat)| stat.main).collect();
                let ivs = value.split('/').map(number).collect::<Result<Vec<_>, _>>()?;
                if ivs.len() != 1 && ivs.len() != stats.len() {
                    return Err(unreadable(part));
                }
                let keys = stats.iter().map(|(id, _)| data.stats.key(*id).to_owned());
                creature.ivs.extend(keys.zip(ivs.into_iter().cycle()));
            }
            key => {
                let stat = key.strip_prefix("iv.").ok_or_else(|| unreadable(part))?;
                creature.ivs.insert(stat.to_owned(), number(value)?);
            }
        }
    }
    Ok(creature)
}

/// A species with its gender and item, such as `SPECIES (female) @ ITEM`.
pub fn label(species: &str, gender: Option<Gender>, item: Option<&str>, lang: Lang) -> String {
    let gender = gender.map_or_else(String::new, |gender| format!(" ({})", gender.text().get(lang)));
    format!("{species}{gender}{}", item.map_or_else(String::new, |item| format!(" @ {item}")))
}

/// All that is known of a creature, on one line.
pub fn describe(creature: &Creature, lang: Lang) -> String {
    let mut parts = vec![label(&creature.key(), creature.gender, creature.item.as_deref(), lang)];
    let (steps, level) = (creature.hatch_steps, creature.level.unwrap_or_default());
    let stage = match steps {
        0 => text!("level {level}", "nivel {level}"),
        _ => text!("egg, {steps} steps", "huevo, {steps} pasos"),
    };
    parts.push(stage.get(lang).to_owned());
    parts.extend([&creature.nature, &creature.ability, &creature.ball].into_iter().flatten().cloned());
    let ivs = Vec::from_iter(creature.ivs.values().map(u32::to_string)).join("/");
    parts.extend((!ivs.is_empty()).then(|| format!("IV {ivs}")));
    parts.extend(creature.moves.iter().filter(|moves| !moves.is_empty()).map(|moves| moves.join("/")));
    parts.extend(creature.shiny.then(|| text!("shiny", "variocolor").get(lang).to_owned()));
    parts.join(", ")
}
