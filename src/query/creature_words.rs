//! Creatures and pairs in words. Reports have these in their sentences, and the renderers use them too.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::breeding::{BreedingCreature, BreedingPair, CreatureGender};

/// A species with its gender and item, such as `SPECIES (female) @ ITEM`.
pub fn label(species: &str, gender: Option<CreatureGender>, item: Option<&str>, lang: Lang) -> String {
    let mut label = species.to_owned();
    if let Some(gender) = gender {
        label += &format!(" ({})", gender.text().get(lang));
    }
    if let Some(item) = item {
        label += &format!(" @ {item}");
    }
    label
}

/// The [`label`] of a creature.
pub fn label_of(creature: &BreedingCreature, lang: Lang) -> String {
    label(&creature.key(), creature.gender, creature.item.as_deref(), lang)
}

/// All that is known of a creature, on one line.
pub fn describe(creature: &BreedingCreature, lang: Lang) -> String {
    let stage = match creature.hatch_steps {
        0 => text!("level {}", "nivel {}", creature.level.unwrap_or_default()),
        steps => text!("egg, {steps} steps", "huevo, {steps} pasos"),
    };
    let mut parts = vec![label_of(creature, lang), stage.say(lang)];
    parts.extend(creature.nature.clone());
    parts.extend(creature.ability.clone());
    parts.extend(creature.ball.clone());
    if !creature.ivs.is_empty() {
        let ivs = Vec::from_iter(creature.ivs.values().map(u32::to_string));
        parts.push(format!("IV {}", ivs.join("/")));
    }
    if let Some(moves) = &creature.moves
        && !moves.is_empty()
    {
        parts.push(moves.join("/"));
    }
    if creature.shiny {
        parts.push(text!("shiny", "variocolor").say(lang));
    }
    parts.join(", ")
}

/// How well a pair gets on, or why it cannot breed.
pub fn courtship(pairing: &BreedingPair) -> Text {
    if let Some(reason) = pairing.reason() {
        return text!("They cannot breed. {reason}", "No pueden criar. {reason}"; reason);
    }
    let level = pairing.compatibility();
    let chance = pairing.egg_chance();
    let steps = pairing.check_steps();
    text!(
        "Compatibility {level}: a {chance}% chance of an egg every {steps} steps.",
        "Compatibilidad {level}: un {chance}% de probabilidad de huevo cada {steps} pasos."
    )
}
